"""Each kind of entry in the SRD's JSON lists, as homebrew. Keys are already in lower case."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from fracas.errors import BadInput
from fracas.models import slug
from fracas_daggerheart.importing import prose
from fracas_daggerheart.importing.draft import Draft, Written

Known = dict[str, str]
_NO_THRESHOLD, _LONGEST = 1000, 6000
_ROLE_ICONS = {
    "bruiser": "troll", "horde": "rat", "leader": "queen-crown", "minion": "goblin-head",
    "ranged": "bowman", "skulk": "hooded-assassin", "social": "spectacles", "solo": "sea-dragon",
    "standard": "black-knight-helm", "support": "witch-face",
}  # fmt: skip
_SPELL = re.compile(r"([A-Z][^:.\n]{1,40}): (.*)", re.DOTALL)
_ROLLED_MODIFIER = re.compile(
    r"When the [\w -]{1,60} attacks, roll (\dd\d{1,2}) and use the result as their"
    r" attack modifier\."
)


def need(entry: Written, key: str, shape: Any = str | int | float) -> Any:
    if (found := entry.get(key.lower())) is None:
        raise BadInput(f"{key} is missing")
    if not isinstance(found, shape):
        wanted = {list: "a list", dict: "an object"}.get(shape, "text or a number")
        raise BadInput(f"{key} should be {wanted}")
    return found


def _text(entry: Written, key: str) -> str:
    return str(need(entry, key)).strip()


def _objects(entry: Written, key: str) -> list[Written]:
    found = entry.get(key.lower()) or []
    found = [found] if isinstance(found, dict) else found
    if (
        not isinstance(found, list)
        or len(found) > 24
        or not all(isinstance(e, dict) for e in found)
    ):
        raise BadInput(f"{key} should be a list of up to 24 objects")
    return found


def _feature(name: str, text: str, draft: Draft, owner: str = "") -> list[Written]:
    if len(text) > _LONGEST:
        raise BadInput(f"the text of {name} is longer than {_LONGEST:,} characters")
    return prose.features(name, text, draft, owner)


def _flat(listed: Iterable[list[Written]]) -> list[Written]:
    return [each for parts in listed for each in parts]


def _gm_features(entry: Written, known: Known, standard: str = "") -> list[Written]:
    return _flat(
        _feature(
            _text(each, "name"),
            _text(each, "text"),
            Draft(str(each.get("kind", "")).strip().lower(), False, known, standard),
            _text(entry, "name"),
        )
        for each in _objects(entry, "features")
    )


def _hero_features(entry: Written, key: str) -> list[Written]:
    listed = _objects(entry, key)
    return _flat(_feature(_text(e, "name"), _text(e, "text"), Draft("", True, {})) for e in listed)


def _titled(text: str, name: str, kind: str = "") -> list[Written]:
    """A grimoire, a weapon or armor names each of its features before a colon."""
    parts: list[list[str]] = []
    for paragraph in filter(None, map(str.strip, text.split("\n\n"))):
        if found := _SPELL.fullmatch(paragraph):
            parts.append([found[1], found[2]])
        elif parts:
            parts[-1][1] += f"\n{paragraph}"
        else:
            parts.append([name, paragraph])
    return _flat(_feature(title, said, Draft(kind, True, {})) for title, said in parts[:24])


def _equipment_features(entry: Written) -> list[Written]:
    """What follows a semicolon is a feature of its own."""
    title, _, text = str(entry.get("feature") or "").partition(":")
    parts = text.split(";")[:4] if text else [title] * bool(title.strip())
    name = title.strip() if text else _text(entry, "name")
    return _flat(_feature(name, part.strip(), Draft("", True, {})) for part in parts)


def _base(entry: Written, icon: str) -> Written:
    return {
        "id": slug(str(entry.get("id") or _text(entry, "name"))),
        "name": _text(entry, "name"),
        "icon": icon,
    }


def _type(entry: Written) -> str:
    found = re.findall("phy|mag", written := _text(entry, "damageType").lower())
    if not found:
        raise BadInput(f"damageType should be phy or mag, not {written[:40]!r}")
    return "both" if len(set(found)) > 1 else {"phy": "physical", "mag": "magic"}[found[0]]


def _whole(value: Any, key: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,20}(\.0+)?", text := str(value).strip().replace("−", "-")):
        raise BadInput(f"{key} should be a whole number, not {text[:40]!r}")
    return int(text.partition(".")[0])


def _thresholds(entry: Written, key: str) -> Written:
    given = entry.get(key.lower()) or []
    if not isinstance(given, list) or len(given) > 2:
        raise BadInput(f"{key} should be a list of two numbers")
    numbers = [_whole(each, key) for each in given if each is not None]
    return {k: n for k, n in zip(("major", "severe"), numbers, strict=False) if n < _NO_THRESHOLD}


def adversary(entry: Written, known: Known) -> Written:
    role, attack = slug(_text(entry, "role")), need(entry, "attack", dict)
    damage, bonus = _text(attack, "damage"), _text(entry, "attackBonus")
    features = _gm_features(entry, known, damage)
    for index, each in enumerate(features):
        if rolled := _ROLLED_MODIFIER.fullmatch(each["text"]):
            bonus = "0"
            made = {"trigger": "passive", "bonuses": [{"to": "attack", "amount": rolled[1]}]}
            features[index] = {"name": each["name"], "text": each["text"], **made}
    motives = entry.get("motives") or []
    return {
        **_base(entry, _ROLE_ICONS.get(role, "cowled")),
        "kind": "adversary",
        "role": role,
        **{key: need(entry, key) for key in ("tier", "difficulty", "hp", "stress")},
        **_thresholds(entry, "thresholds"),
        **({"attack_dice": bonus} if "d" in bonus else {"attack": _whole(bonus, "attackBonus")}),
        "attacks": [
            {
                "name": _text(attack, "name"),
                "range": slug(_text(attack, "range")),
                "damage": damage,
                "type": _type(attack),
            }
        ],
        "experiences": [
            {"name": _text(each, "name"), "bonus": need(each, "bonus")}
            for each in _objects(entry, "experiences")
        ],
        "motives": ", ".join(map(str, motives)) if isinstance(motives, list) else str(motives),
        "features": features,
    }


def environment(entry: Written, known: Known) -> Written:
    return {
        **_base(entry, "pine-tree"),
        **{key: need(entry, key) for key in ("tier", "difficulty")},
        "type": slug(_text(entry, "type")),
        "impulses": str(entry.get("impulses") or ""),
        "features": _gm_features(entry, known),
    }


def card(entry: Written, _: Known) -> Written:
    kind, name, text = slug(_text(entry, "type")), _text(entry, "name"), _text(entry, "text")
    return {
        **_base(entry, "spell-book" if kind == "grimoire" else "sparkles"),
        "domain": slug(_text(entry, "domain")),
        "level": need(entry, "level"),
        "recall": need(entry, "recallCost"),
        "type": kind,
        "features": _titled(text, name)
        if kind == "grimoire"
        else _feature(name, text, Draft("", True, {})),
    }


def weapon(entry: Written, _: Known) -> Written:
    return {
        **_base(entry, "broadsword"),
        **{key: need(entry, key) for key in ("tier", "burden", "damage")},
        **{key: slug(_text(entry, key)) for key in ("trait", "range")},
        "type": _type(entry),
        "secondary": slug(str(entry.get("slot"))) == "secondary",
        "features": _equipment_features(entry),
    }


def armor(entry: Written, _: Known) -> Written:
    return {
        **_base(entry, "chest-armor"),
        **_thresholds(entry, "baseThresholds"),
        "tier": need(entry, "tier"),
        "score": need(entry, "baseScore"),
        "features": _equipment_features(entry),
    }


def calling(entry: Written, _: Known) -> Written:
    return {
        **_base(entry, "cowled"),
        "domains": [slug(str(each)) for each in need(entry, "domains", list)[:3]],
        "evasion": need(entry, "startingEvasion"),
        "hp": need(entry, "startingHitPoints"),
        "hope_feature": _hero_features(entry, "hopeFeature"),
        "features": _hero_features(entry, "classFeatures"),
    }


def subclass(entry: Written, _: Known) -> Written:
    return {
        **_base(entry, "sparkles"),
        "of": slug(_text(entry, "classRef")),
        "spellcast": slug(str(entry.get("spellcasttrait") or "")) or None,
        "features": _hero_features(entry, "foundationFeatures"),
        "specialization": _hero_features(entry, "specializationFeatures"),
        "mastery": _hero_features(entry, "masteryFeatures"),
    }


def heritage(entry: Written, _: Known) -> Written:
    features = _hero_features(entry, "features") + _hero_features(entry, "feature")
    return {**_base(entry, "person"), "features": features}


def consumable(entry: Written, _: Known) -> Written:
    made = _feature(_text(entry, "name"), _text(entry, "text"), Draft("item", True, {}))[0]
    if made.get("trigger") == "passive":  # it would never be used up
        made = {
            "name": made["name"],
            "trigger": "called",
            "text": made["text"],
            "manual": made["text"],
        }
    return {**_base(entry, "potion-ball"), "features": [made]}


Reader = Callable[[Written, Known], Written]
