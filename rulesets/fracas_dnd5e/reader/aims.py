"""The clauses that say what is rolled, against whom, and on what terms."""

import re

from fracas_dnd5e.reader.clauses import Draft, clause
from fracas_dnd5e.reader.wording import Json, Unread, count, damage, listed, pattern

_FACTS = {
    "it is a creature": "",
    "it is (?:a )?SIZE or smaller(?: creature)?": "size:{}",
    "it is an? KINDS": "type:{}",
    "it is a non-KINDS creature": "not type:{}",
    "it is a creature (?:that isn't|other than) an? KINDS": "not type:{}",
    "it is grappled by @": "held-by-me",
    "it is bloodied": "bloodied",
    "it is CONDITIONS": "has:{}",
    "it doesn't have all its hp": "hurt",
    "it has N hp or fewer": "hp:{}",
    "@ is bloodied|@ has half of its hp or fewer": "self.bloodied",
    "@ had advantage on the attack roll|the attack roll had advantage": "advantage",
    r"@ moved N\+ ft straight toward it immediately before the hit": "charged:{}",
    "(?:this|the) damage reduces it to 0 hp|it is reduced to 0 hp by this attack": "dropped",
    "the save fails by N or more": "failed-by:{}",
    "during the first round of each combat": "round:1",
    "it is a creature or a flammable object(?: that isn't being worn or carried)?": "",
}
_SHAPES = {
    "(?:in )?an? N-foot (cone|cube)": ("size", "shape"),
    "(?:in )?an? N-foot (emanation)(?: originating from @)?": ("size", "shape"),
    "(?:in )?an? N-foot-long, N-foot-wide (line)": ("size", "width", "shape"),
    "(?:in )?an? N-foot (line) that is N ft wide": ("size", "shape", "width"),
    "(?:in )?a (line) that is N ft long and N ft wide": ("shape", "size", "width"),
    "in an? N-foot-radius (sphere|cylinder) (?:centered on|originating from) a point": (
        "size",
        "shape",
    ),
    "in an? N-foot-radius, N-foot-(?:high|tall) (cylinder) (?:centered on|originating from)"
    " a point": ("size", "height", "shape"),
}
_QUALIFIERS = {
    "(?:that )?@ can see": "seen",
    "(?:that |and )?can see @": "sees-me",
    "(?:that |and )?can hear (?:@|it)": "hears",
    "of @'s choice": "enemy",
    "(?:that |and )?isn't an? KINDS": "not type:{}",
    "(?:that is )?grappled by @": "held-by-me",
    "(?:that is )?CONDITIONS by @": "has-mine:{}",
    "that is (?:willing or that is )?CONDITIONS": "has:{}",
    "that has 0 hp": "down",
    "that isn't currently affected by this breath": "not has:{name}",
    "in @'s space": "in-space",
    "(?:and )?aware of it|in (?:that|the) (?:area|line|cone)|that is": "",
    "and each object that isn't being worn or carried": "",
}
_WHO = "(one|each|any) (?:SIZE or smaller )?(?:CONDITIONS )?(?:(creature|enemy|target)|KINDS)"


def _filled(predicate: str, found: re.Match[str], name: str = "") -> list[str]:
    words = "|".join(listed("".join(found.groups(""))))
    return [predicate.format(words, name=name)] if predicate else []


def facts(words: str) -> list[str]:
    """The predicates for what follows an `if`."""
    for written, predicate in _FACTS.items():
        if found := pattern(written).fullmatch(words):
            return _filled(predicate, found)
    first, joint, rest = words.partition(" and ")
    if not joint:
        raise Unread
    return facts(first) + facts(rest)


def _qualify(draft: Draft, words: str, affects: list[str]) -> int:
    """Read the qualifier that the words start with, and return its length."""
    for written, names in _SHAPES.items():
        if found := pattern(written).match(words):
            values = (int(each) if each.isdigit() else each for each in found.groups())
            draft.action["area"] = dict(zip(names, values, strict=True))
            return found.end()
    if found := pattern("within N ft(?: of (?:@|itself|it))?").match(words):
        draft.action["range"] = int(found[1])
        return found.end()
    for written, predicate in _QUALIFIERS.items():
        if found := pattern(written).match(words):
            affects += _filled(predicate, found, draft.name.lower())
            return found.end()
    raise Unread


def aim(draft: Draft, words: str) -> None:
    """Such as `each enemy in a 30-foot cone that can see @`."""
    action, found = draft.action, pattern(_WHO).match(words)
    if not found or action["steps"]:
        raise Unread
    many, size, having, noun, kinds = found.groups("")
    affects = [f"size:{size}"] * bool(size) + [f"has:{having}"] * bool(having)
    affects += ["enemy"] * (noun == "enemy") + [f"type:{'|'.join(listed(kinds))}"] * bool(kinds)
    rest = words[found.end() :].strip()
    while rest:
        rest = rest[_qualify(draft, rest, affects) :].strip()
    if not draft.aimed:
        if not {"held-by-me", "in-space"} & set(affects):
            raise Unread
        action["range"] = draft.speaker.reach if "held-by-me" in affects else 5
    if many != "one" and "area" not in action:
        action["area"] = {"shape": "emanation", "size": action.pop("range")}
        if "in-space" in affects:
            action["area"]["size"] = 0
            affects.remove("in-space")
    if action.get("area", {}).get("shape") in ("sphere", "cylinder"):
        affects = [each for each in affects if each != "seen"]  # it is the point that is seen
    if affects:
        action["affects"] = affects


@clause(
    r"(?:melee|ranged|melee or ranged) (?:(weapon|spell) )?attack(?: roll)?: ([-+]\d{1,2})"
    r"(?: to hit)?(?: \(with advantage (?:if )?([^()]{1,80})\))?,"
    r"(?: reach N ft)?(?:,? or)?(?: ranged? N(?: ft)?(?:/N ft)?)?(?:, (one [^.:]{1,80}))?[.,]? hit:"
)
def _attack(
    draft: Draft, kind: str, bonus: str, edge: str, reach: str, near: str, far: str, who: str
) -> None:
    if draft.aimed or not (reach or near):
        raise Unread
    spans = {"reach": reach, "range": near, "long_range": far}
    draft.action |= {key: max(5, int(feet)) for key, feet in spans.items() if feet}
    if who:
        aim(draft, who)
    if kind == "spell":
        draft.action["magical"] = True
    if edge:
        draft.action["advantage"] = facts(edge)
    draft.into = draft.add({"do": "attack", "bonus": int(bonus), "on_hit": []})["on_hit"]


def _saving(draft: Draft, ability: str, dc: str) -> Json:
    draft.save = draft.on_target({"do": "save", "ability": ability, "dc": int(dc), "on_fail": []})
    draft.into, draft.when = None, []
    return draft.save


@clause(
    "ABILITY save: dc N(?:, ([^.()]{1,200}[^.() ]))?"
    r"(?: \((?:@|it) can have (?:only|up to) COUNT creatures? swallowed at a time\))?"
)
def _save(draft: Draft, ability: str, dc: str, who: str, room: str) -> None:
    if who:
        aim(draft, who)
    draft.room = count(room) if room else 0
    _saving(draft, ability, dc)


@clause(
    r"IT(?:is subjected to the following effect|must make the following save)"
    r"\. ABILITY save: dc N"
)
def _rider(draft: Draft, ability: str, dc: str) -> None:
    _saving(draft, ability, dc)


@clause("(?:IT|((?:each|one) [^.]{1,160}?) )must (?:succeed on|make) a dc N ABILITY save( or)?")
def _older_save(draft: Draft, who: str, dc: str, ability: str, otherwise: str) -> None:
    if who:
        aim(draft, who)
    save = _saving(draft, ability, dc)
    if otherwise:
        draft.into, draft.closes = save["on_fail"], True


@clause(r"@ (?:exhales|breathes|spits|sprays|unleashes) WORDS in (an? [^.]{1,60})(?=\. each)")
def _breath(draft: Draft, shape: str) -> None:
    if draft.aimed or _qualify(draft, shape, []) != len(shape):
        raise Unread


@clause(r"@ targets (one [^.]{1,160})(?=\. it must)")
def _targets(draft: Draft, who: str) -> None:
    aim(draft, who.replace(" it can see", " @ can see"))


def _last_save(draft: Draft) -> Json:
    if draft.save is None:
        raise Unread
    return draft.save


@clause("(?:first )?failure:|on a (?:failed save|failure)")
def _failure(draft: Draft) -> None:
    draft.into, draft.throughout = _last_save(draft)["on_fail"], []


@clause("failure by N or more:")
def _bad_failure(draft: Draft, margin: str) -> None:
    draft.into, draft.throughout = _last_save(draft)["on_fail"], [f"failed-by:{margin}"]


@clause("second failure:")
def _second_failure(draft: Draft) -> None:
    if "repeat_save" not in draft.effect():
        raise Unread
    draft.into = draft.effect().setdefault("on_repeat_fail", [])


@clause("success:|on a (?:successful save|success)")
def _success(draft: Draft) -> None:
    draft.into, draft.throughout = _last_save(draft).setdefault("on_success", []), []


@clause("failure or success:|hit or miss:")
def _either_way(draft: Draft) -> None:
    draft.into, draft.throughout = draft.action["steps"], []


@clause(
    "(?:half damage(?: only)?|ITtakes half (?:as much|the) damage(?: only)?"
    "(?: and (?:isn't|is not) (?:knocked prone|pushed|CONDITIONS))?)"
)
def _half(draft: Draft, _: str) -> None:
    if draft.into is not _last_save(draft).get("on_success"):
        raise Unread
    _last_save(draft)["half"] = True


@clause(
    "(?:taking|ITtakes) DAMAGE on a (?:failed save|failure),?"
    " or half as much(?: damage)? on a (?:successful (?:one|save)|success)"
)
def _damage_or_half(draft: Draft, words: str) -> None:
    save = _last_save(draft)
    save["on_fail"] += damage(words)
    save["half"] = True


@clause(
    "(?:(if a creature's save is successful(?: or the effect ends for it)?), )?"
    "it is immune to @'s WORDS for (?:the next )?24 hours"
)
def _immune(draft: Draft, said_so: str) -> None:
    if not said_so and draft.into is not _last_save(draft).get("on_success"):
        raise Unread
    _last_save(draft)["immune_after"] = True


@clause("if ([^,.]{1,160})(?=,)")
def _if(draft: Draft, words: str) -> None:
    draft.when = facts(words)
    if draft.into is None and draft.save and words.startswith("the save fails"):
        draft.into, draft.closes = draft.save["on_fail"], True
