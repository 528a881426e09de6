"""The traits that are known by their whole wording. A name alone proves nothing."""

from collections.abc import Callable

from fracas_dnd5e.reader.clauses import read_clauses
from fracas_dnd5e.reader.wording import Json, Speaker, damage, listed, pattern


def _rules(*modifiers: Json) -> Json:
    return {"modifiers": list(modifiers)}


def _edge(grant: str, on: str, *when: str) -> Json:
    return _rules(*({"on": each, "grant": grant, "when": list(when)} for each in on.split()))


def _has(what: str) -> Json:
    return _rules({"on": "has", "of": [what]})


def _passes(through: str) -> Json:
    return {"behaviour": "passage", "through": through}


def _on(event: str, *steps: Json, **more: object) -> Json:
    return {"triggers": [{"on": event, **more, "steps": list(steps)}]}


def _burst(feet: str | int, steps: list[Json], affects: list[str]) -> Json:
    area = {"shape": "emanation", "size": int(feet)}
    return {"do": "burst", "area": area, "affects": affects, "steps": steps}


def _hampered(kind: str, name: str, modifiers: Json) -> Json:
    effect = {"do": "apply", "name": name, "until": "end-of-its-next-turn", **modifiers}
    return _on("damaged", effect, when=[f"damage:{kind}"])


def _scorches(chosen: str, feet: str, words: str, awake: str, ignites: str) -> Json:
    steps = damage(words) + [{"do": "apply", "condition": "burning"}] * bool(ignites)
    burst = _burst(feet, steps, ["enemy"] * bool(chosen))
    return _on("turn-end", burst, when=["self.can-act"] * bool(awake))


_NARROW = (
    "(?:@|it) can move through a space as narrow as 1 inch(?: wide)? without"
    " (?:squeezing|expending extra movement to do so)"
)
_SIGHT = r"(?:, as well as on wisdom \(perception\) checks that rely on sight)"

_KNOWN: dict[str, Json | Callable[..., Json]] = {
    "@ has advantage on saves against spells and other magical effects": _edge(
        "advantage", "save", "magical"
    ),
    "@ has advantage on (?:an )?attack rolls? against a creature if at least one of @'s allies is"
    " within 5 ft of it and the ally isn't incapacitated": _edge(
        "advantage", "attack", "ally-beside"
    ),
    "@ has advantage on (melee )?attack rolls against any creature that doesn't have all its hp": (
        lambda melee: _edge("advantage", "attack", "hurt", *["melee"] * bool(melee))
    ),
    "while bloodied, @ has advantage on attack rolls( and saves)?": lambda saves: _edge(
        "advantage", "attack save" if saves else "attack", "self.bloodied"
    ),
    "@ has advantage on melee attack rolls while it is bloodied": _edge(
        "advantage", "attack", "self.bloodied", "melee"
    ),
    "@ has advantage on saves against being CONDITIONS": lambda names: _edge(
        "advantage", "save", f"against:{'|'.join(listed(names))}"
    ),
    r"@ has advantage on wisdom \(perception\) checks that rely on WORDS": _rules(
        {"on": "check", "of": ["perception"], "grant": "advantage"}
    ),
    "while in sunlight, @ has disadvantage on ability checks and attack rolls": _edge(
        "disadvantage", "attack check", "self.sunlight"
    ),
    f"while in sunlight, @ has disadvantage on attack rolls{_SIGHT}": _rules(
        {"on": "attack", "grant": "disadvantage", "when": ["self.sunlight"]},
        {"on": "check", "of": ["perception"], "grant": "disadvantage", "when": ["self.sunlight"]},
    ),
    "while in sunlight, @ has disadvantage on d20 tests": _edge(
        "disadvantage", "d20", "self.sunlight"
    ),
    "while in bright light, @ has disadvantage on attack rolls": _edge(
        "disadvantage", "attack", "self.light:bright"
    ),
    "attack rolls against @ are made with disadvantage unless @ is incapacitated": _edge(
        "disadvantage", "attacked", "self.can-act"
    ),
    "@'s weapon attacks are magical": _has("magic-weapons"),
    "magical darkness doesn't impede @'s darkvision": _has("devils-sight"),
    "@ doesn't provoke (?:an )?opportunity attacks? when it flies out of an enemy's reach": _has(
        "flyby"
    ),
    "@ doesn't provoke an opportunity attack when it moves out of an enemy's reach": _rules(
        {"on": "cannot", "of": ["provoke"]}
    ),
    "(?:if @ has a climb speed, )?@ can climb difficult surfaces, including (?:along|upside down"
    " on) ceilings, without needing to make an ability check": _has("spider-climb"),
    "@ deals double damage to objects and structures": _has("siege"),
    "@ needn't spend extra movement to move a creature it is grappling": _has("strong-drag"),
    "@ can take one reaction on every turn (?:of|in a|in) combat": _has("reactive"),
    "@ can't shape-shift|@ is immune to any spell or effect that would alter its form": _rules(
        {"on": "cannot", "of": ["shape-shift"]}
    ),
    "if @ is subjected to an effect that allows it to make a dexterity save to take only half"
    " damage, @ instead takes no damage if it succeeds on the save,? and only half damage if it"
    r" fails(?:\. it can't use this trait if it is incapacitated)?": _has("evasion"),
    _NARROW: _passes("cracks"),
    rf"@ can enter an? (?:hostile )?(?:creature|enemy)'s space and stop there\. {_NARROW}": _has(
        "enters-space"
    )
    | {"traits": [_passes("cracks")]},
    "@ can occupy another creature's space and vice versa, and @ can move through any opening"
    r" large enough for a tiny \w+\. @ can't regain hp or gain temporary hp": _rules(
        {"on": "has", "of": ["shares-space"]},
        {"on": "cannot", "of": ["heal", "temp-hp"]},
    )
    | {"traits": [_passes("gaps")]},
    "@ can move through other creatures and objects as if they were difficult terrain"
    r"\. it takes DAMAGE if it ends its turn inside an object": _passes("walls"),
    "@ ignores movement restrictions caused by (?:webbing|webs, and (?:@|it) knows the location"
    " of any other creature in contact with the same web)": {
        "behaviour": "sure-footing",
        "ground": "web",
    },
    "@ sheds bright light in a N-foot radius and dim light (?:for|in) an additional \\1 ft": (
        lambda feet: _rules({"on": "light", "set": int(feet)})
    ),
    "@'s long jump is up to N ft and its high jump is up to N ft,? with or"
    " without a running start": (
        lambda far, _: _rules(
            {"on": "jump", "set": int(far)}, {"on": "has", "of": ["standing-leap"]}
        )
    ),
    "with a 10-foot running start, @ can long jump up to N ft": lambda far: _rules(
        {"on": "jump", "set": int(far)}
    ),
    "the ground in a N-foot emanation originating from @ is difficult terrain": lambda feet: {
        "aura": {"size": int(feet), "difficult": True, "while_active": False}
    },
    "at the end of each of @'s turns, each creature( of @'s choice)? in a N-foot emanation"
    " originating from @ takes DAMAGE( unless @ is incapacitated)?"
    r"(\. creatures and flammable objects in the emanation start burning)?": _scorches,
    "a creature that touches @ or hits it with a melee attack while within"
    " 5 ft of it takes DAMAGE": (
        lambda words: _on("struck", *damage(words), when=["melee", "within:5"], to="other")
    ),
    "whenever @ is subjected to TYPE damage, it (?:takes no damage and instead )?regains a number"
    r" of hp equal to the \1 damage dealt": lambda kind: {"behaviour": "absorption", "type": kind},
    "if @ takes TYPE damage, it has disadvantage on attack rolls and ability checks until the end"
    " of its next turn": lambda kind: _hampered(
        kind, "Averse", _edge("disadvantage", "attack check")
    ),
    "if @ takes TYPE damage, its speed decreases by N ft until the end of its next turn": (
        lambda kind, feet: _hampered(kind, "Stiffened", _rules({"on": "speed", "dice": f"-{feet}"}))
    ),
    "@ regains N hp at the start of (?:each of its turns|its turn)( if it has at least 1 hp)?"
    r"(?:\. if @ takes TYPES damage, this trait doesn't function (?:on|at the start of) @'s next"
    r" turn)?(\. @ dies only if it starts its turn with 0 hp and doesn't regenerate)?": (
        lambda amount, _, kinds, undying: {
            "behaviour": "regeneration",
            "amount": int(amount),
            "stopped_by": listed(kinds),
            "undying": bool(undying),
        }
    ),
    r"if damage reduces @ to 0 hp, it (?:makes a constitution save \(dc 5 plus the damage taken\)"
    r"|must make a constitution save with a dc of 5 \+ the damage taken,) unless the damage is"
    r" radiant or from a critical hit\. on a success(?:ful save)?, @ drops to 1 hp instead": {
        "behaviour": "undead-fortitude"
    },
    # These have no part in a fight.
    "@ can breathe air and water": {"note": "Breathes both air and water"},
    r"@ can breathe only underwater(?:\. it can hold its breath for 1 hour outside water)?": {
        "note": "Breathes water only"
    },
    r"@ can hold its breath for (\d+ \w+)": lambda time: {"note": f"Goes {time} without air"},
    "if @ dies outside WORDS, its body WORDS, and it gains a new body (?:instantly|in 1d4 days),"
    " reviving with all its hp somewhere WORDS": {
        "note": "Slain abroad, it re-forms on its own plane"
    },
}


def _triggered(speaker: Speaker, name: str, text: str) -> Json | None:
    """A save that its death forces, or that those who start a turn near it make."""
    if dies := pattern(r"@ explodes when it dies\. ").match(text):
        draft, rest = read_clauses(speaker, name, text[dies.end() :])
        area = draft.action.get("area", {})
        if rest or area.get("shape") != "emanation":
            return None
        burst = _burst(area["size"], draft.action["steps"], draft.action.get("affects", []))
        return _on("dies", burst)
    near = pattern("any (.{1,40}?) that starts its turn (?=in an? |within )")
    if not near.search(text):
        return None
    draft, rest = read_clauses(speaker, name, near.sub(r"each \1 ", text, count=1))
    area = draft.action.get("area", {})
    if rest or area.get("shape") != "emanation":
        return None
    affects = ["not me", *draft.action.get("affects", ())]
    aura = {"size": area["size"], "affects": affects, "while_active": False}
    return {"aura": aura | _on("turn-start", *draft.action["steps"])}


def known_trait(speaker: Speaker, name: str, text: str) -> Json | None:
    for written, made in _KNOWN.items():
        if found := pattern(written).fullmatch(text.removesuffix(".")):
            return made(*found.groups("")) if callable(made) else made
    return _triggered(speaker, name, text)
