"""The clauses that say what the creature itself does: moves, other actions, spells, reactions."""

from fracas_dnd5e.reader.clauses import Draft, clause
from fracas_dnd5e.reader.spells import spell_named
from fracas_dnd5e.reader.wording import Json, Unread, count, listed

_COMMON = "(?:dash|disengage|dodge|hide)"
_MODES = {"fly": "fly", "flies": "fly", "swims": "swim", "swim": "swim"}


def _itself(draft: Draft, step: Json) -> None:
    if draft.aimed:
        raise Unread
    draft.add(step)


@clause("SELF(?:makes|can make) COUNT NAME attacks?")
def _attacks(draft: Draft, times: str, names: str) -> None:
    keys = [draft.speaker.action(name) for name in listed(names)]
    _itself(draft, {"do": "use", "of": keys, "count": count(times)})


@clause(r"@ (?:uses(?! spellcasting)|makes one attack with) NAME(?=\.)")
def _uses(draft: Draft, name: str) -> None:
    _itself(draft, {"do": "use", "of": [draft.speaker.action(name)]})


@clause(
    f"SELF(?:takes|can take) the ({_COMMON}(?:(?:,? or |, ){_COMMON}){{0,3}}) action"
    "( as a bonus action(?: on each of its turns)?)?"
)
def _common_action(draft: Draft, names: str, bonus: str) -> None:
    _itself(draft, {"do": "use", "of": listed(names)})
    if bonus:
        draft.action["cost"] = "bonus-action"


@clause(
    r"SELF(?:can )?(moves?|fly|flies|swims?) up to (half )?its (?:(fly|swim)(?:m?ing)? )?speed"
    "( without provoking opportunity attacks)?"
)
def _moves(draft: Draft, verb: str, half: str, mode: str, safely: str) -> None:
    step: Json = {"do": "move", "share": 0.5 if half else 1, "provokes": not safely}
    if mode := mode or _MODES.get(verb, ""):
        step["mode"] = mode
    if draft.aimed:
        draft.action.setdefault("then", []).append(step)
    else:
        draft.add(step)


@clause(
    "(as a bonus action, )?@ (?:can move|moves|(swims)) up to (half )?its (?:swim )?speed"
    " (?:straight )?toward (?:an enemy|a hostile creature)(?: that)? it can see"
)
def _rushes(draft: Draft, bonus: str, swims: str, half: str) -> None:
    _itself(draft, {"do": "rush", "share": 0.5 if half else 1, "swims": bool(swims)})
    draft.action |= {"range": 300, "affects": ["enemy", "seen"]}
    if swims:
        draft.action["requires"] = ["self.in-water"]
    if bonus:
        draft.action["cost"] = "bonus-action"


@clause("@ jumps up to N ft by spending N ft of movement")
def _jumps(draft: Draft, feet: str, spends: str) -> None:
    _itself(draft, {"do": "move", "mode": "jump", "feet": int(feet), "spends": int(spends)})


@clause(
    "@ (?:magically )?(?:can teleport|teleports)(?:, along with any equipment it is wearing or"
    " carrying,)? up to N ft to an unoccupied space it can see"
)
def _teleports(draft: Draft, feet: str) -> None:
    _itself(draft, {"do": "teleport", "feet": int(feet)})


@clause("at the end of this movement, @ can take the hide action")
def _hides(draft: Draft) -> None:
    _itself(draft, {"do": "use", "of": ["hide"]})


@clause("while underwater(?=, @)")
def _underwater(draft: Draft) -> None:
    draft.action["requires"] = ["self.underwater"]


@clause("while in dim light or darkness(?=, @)")
def _unlit(draft: Draft) -> None:
    draft.action["requires"] = ["not self.light:bright"]


@clause("@ can't take this action again until the start of its next turn")
def _once_a_round(draft: Draft) -> None:
    draft.action |= {"uses": 1, "per": "round"}


@clause(
    "immediately after dealing damage to a creature that (?:is|was) already bloodied(?=, @)",
)
def _rampage(draft: Draft) -> None:
    draft.action["trigger"] = {"on": "dealt", "when": ["self.its-turn", "was-bloodied"]}


@clause(
    r"@ (?:uses spellcasting to cast|casts) (?:the )?([\w', /-]{1,160}?(?: \(level \d version\)"
    r"(?:, [\w', ]{1,80}?)??)?)(?: spell)?( on itself)?( in response to the spell's trigger)?"
    r"(?=\.|, (?:and it|requiring|using))"
    r"(?:, requiring no (spell|material) components)?(?:(?:,| and) using"
    r" (?:the same spellcasting ability as spellcasting|ABILITY as (?:the )?spellcasting ability)"
    r"(?: \(spell save dc N\))?)?"
)
def _casts(
    draft: Draft, names: str, itself: str, _: str, waived: str, ability: str, dc: str
) -> None:
    spells = [spell_named(name) for name in listed(names)]
    steps: list[Json] = []
    for level in dict.fromkeys(spell.get("level") for spell in spells):
        step: Json = {
            "do": "cast",
            "spells": [s["spell"] for s in spells if s.get("level") == level],
        }
        given = {
            "level": level,
            "ability": ability,
            "dc": dc and int(dc),
            "self_only": bool(itself),
        }
        step |= {key: value for key, value in given.items() if value}
        steps.append(step | {"components": waived != "spell"})
    if len(steps) == 1:
        _itself(draft, steps[0])
    else:
        draft.action["options"] = [
            {"name": " or ".join(step["spells"]).replace("-", " ").title(), "steps": [step]}
            for step in steps
        ]


@clause(
    r"trigger: @ is hit by a melee attack roll while holding a weapon\. response: @ adds N to its"
    " ac against that attack, possibly causing it to miss"
)
@clause(
    r"@ adds N to its ac against one melee attack that would hit it\. to do so, @ must see the"
    " attacker and be wielding a melee weapon"
)
def _parry(draft: Draft, bonus: str) -> None:
    draft.action["trigger"] = {"on": "was-hit", "when": ["melee", "self.armed"]}
    _itself(draft, {"do": "adjust", "what": "ac", "dice": bonus})
