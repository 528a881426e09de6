"""Reads the SRD's JSON lists, one object from them, or a pasted stat block."""

import json
import unicodedata
from collections import Counter
from typing import Any

from fracas.errors import BadInput
from fracas.imports import Imported, Reading, Source, pack
from fracas.models import reading, slug
from fracas_daggerheart.importing import entries, pasted, prose
from fracas_daggerheart.importing.draft import Written
from fracas_daggerheart.ruleset import Daggerheart

MOST_ENTRIES = 2000
_Shape = tuple[str, entries.Reader]
_SHAPES: tuple[tuple[set[str], str, entries.Reader], ...] = (
    ({"tier", "role", "stress"}, "creatures", entries.adversary),
    ({"tier", "difficulty", "attackbonus"}, "creatures", entries.adversary),
    ({"tier", "impulses"}, "environments", entries.environment),
    ({"domain", "recallcost"}, "cards", entries.card),
    ({"trait", "burden"}, "weapons", entries.weapon),
    ({"basethresholds"}, "armor", entries.armor),
    ({"startingevasion"}, "classes", entries.calling),
    ({"foundationfeatures"}, "subclasses", entries.subclass),
    ({"traits", "feature", "sourcepage"}, "communities", entries.heritage),
    ({"description", "features", "sourcepage"}, "ancestries", entries.heritage),
)
_SECTIONS = ("hope_feature", "features", "specialization", "mastery")
_REFERENCES = {"creature": "creatures", "of": "classes"}


def _lower(value: Any, depth: int = 0) -> Any:
    if isinstance(value, dict) and depth < 5:
        return {key.strip().lower(): _lower(each, depth + 1) for key, each in value.items()}
    return [_lower(e, depth + 1) for e in value] if isinstance(value, list) and depth < 5 else value


def _shape(entry: Any) -> _Shape | None:
    if not isinstance(entry, dict):
        return None
    kind = str(entry.get("kind")).strip().lower()
    if kind == "consumable" and {"roll", "text"} <= set(entry):
        return "consumables", entries.consumable
    return next(((kind, read) for keys, kind, read in _SHAPES if keys <= set(entry)), None)


def _refuse_the_rest(entry: Any) -> None:
    """The SRD's other lists are Daggerheart's, but hold nothing that a sheet has a place for."""
    if not isinstance(entry, dict) or "sourcepage" not in entry:
        return
    if "evasionbonus" in entry or entry.get("kind") == "loot":
        what = "beastforms" if "evasionbonus" in entry else "loot"
        raise BadInput(
            f"Daggerheart {what} cannot be imported. Add what a hero uses under Other features"
        )
    if set(entry) == {"id", "name", "description", "sourcepage"}:
        raise BadInput("Daggerheart’s nine domains are built in. Import the domain cards instead")


def _listed(text: str) -> tuple[list[Any], bool] | None:
    """The objects, and whether they were pasted as a stat block."""
    if (bare := text.strip()).startswith("```") and bare.endswith("```"):
        text = "\n" + bare.partition("\n")[2].removesuffix("```")
    if text.lstrip()[:1] not in "[{/":
        return (found, True) if (found := pasted.blocks(text)) else None
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and any(
            key in text for key in ('"recallCost"', '"motives"', '"impulses"', '"burden"')
        ):
            raise BadInput(f"line {error.lineno}: this is not valid JSON ({error.msg})") from None
        return None
    return _lower(given if isinstance(given, list) else [given]), False


def _known(names: dict[str, str]) -> entries.Known:
    """A summons names a creature in the plural as often as not."""
    known: entries.Known = {}
    for entry_id, name in names.items():
        stem = slug(name)
        known |= dict.fromkeys((stem, f"{stem}s", f"{stem}es", f"{stem[:-1]}ies"), entry_id)
    return known


def _automation(features: list[Written]) -> list[str]:
    """Of each printed feature, whose parts count as one."""
    printed: list[list[Written]] = []
    for each in features:
        if each["name"].endswith(prose.SECOND_PART) and printed:
            printed[-1].append(each)
        else:
            printed.append([each])
    return [
        "full"
        if not any(part.get("manual") for part in parts)
        else "partial"
        if any(part.get("steps") or part.get("bonuses") for part in parts)
        else "manual"
        for parts in printed
    ]


def read(source: Source) -> Reading | None:
    if not (found := _listed(unicodedata.normalize("NFC", source.text))):
        return None
    listed, was_pasted = found
    shapes = [_shape(entry) for entry in listed]
    if not any(shapes):
        for entry in listed[:1]:
            _refuse_the_rest(entry)
        return None
    if len(listed) > MOST_ENTRIES:
        raise BadInput(f"this has more than {MOST_ENTRIES:,} entries")
    return _entries(listed, shapes, was_pasted=was_pasted)


def _entries(listed: list[Any], shapes: list[_Shape | None], *, was_pasted: bool) -> Reading:
    library = Daggerheart().library()
    foes = [e for e, shape in zip(listed, shapes, strict=True) if shape and shape[0] == "creatures"]
    known = _known({slug(str(e.get("id") or e.get("name"))): str(e.get("name")) for e in foes})
    homebrew: dict[str, list[Written]] = {}
    warnings, counts = [], Counter[str]()
    for number, (entry, shape) in enumerate(zip(listed, shapes, strict=True), 1):
        if shape is None:
            raise BadInput(f"entry {number} is no Daggerheart entry, or lacks its main fields")
        with reading(f"entry {number} ({str(entry.get('name', 'no name'))[:80]})"):
            made = shape[1](entry, known)
            features = [each for section in _SECTIONS for each in made.get(section, ())]
            left = (f["name"].removesuffix(prose.SECOND_PART) for f in features if f.get("manual"))
            made["manual"] = list(dict.fromkeys(left))
            library.read(shape[0], made)
        counts.update(_automation(features))
        if "or" in str(entry.get("damagetype")).split():
            warnings.append(f"{made['name']} may deal either type of damage, and counts as both")
        homebrew.setdefault(shape[0], []).append(made)
        yield number / len(listed)
    if counts["partial"] or counts["manual"]:
        warnings.append(
            f"Features: {counts['full']} automatic, {counts['partial']}"
            f" partly so, and {counts['manual']} left to the game master"
        )
    kinds = " and ".join(homebrew).replace("creatures", "adversaries")
    name = next(iter(homebrew.values()))[0]["name"] if len(listed) == 1 else kinds.capitalize()[:80]
    what = "A Daggerheart stat block" if was_pasted else f"Daggerheart {kinds}"
    made_pack = pack(Daggerheart.id, name, homebrew)
    return Imported(what, made_pack, tuple(warnings), references=_REFERENCES)
