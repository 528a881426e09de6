"""The 5e layouts of Fantasy Statblocks, the Obsidian plugin."""

import re
from collections.abc import Sequence
from typing import Any

from fracas import notes
from fracas.content import Library
from fracas.errors import BadInput, quoted
from fracas.imports import Reading
from fracas.records import Record
from fracas_dnd5e.importing.batch import gathered
from fracas_dnd5e.importing.sheet import Sheet
from fracas_dnd5e.reader.scores import ABILITIES

_SECTIONS = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "lair_actions": "lair",
    "mythic_actions": "other",
    "regional_effects": "other",
}
_PREAMBLES = {"legendary_actions": "legendary_description", "mythic_actions": "mythic_description"}
_DEFENCES = ("vulnerabilities", "resistances", "immunities")
_READ = {
    *("name", "size", "type", "subtype", "alignment", "ac", "ac_class", "hp", "hit_dice", "speed"),
    *("stats", "saves", "skillsaves", "senses", "languages", "cr", "spells", "spellsnotes", "gear"),
    *("modifier", "initiative", "condition_immunities", "level", "player"),
    *(*_SECTIONS, *_PREAMBLES.values(), *(f"damage_{each}" for each in _DEFENCES)),
}
_USUAL = {"Hit Dice": "hit_dice", "senses": "senses", "languages": "languages"}
"""Every printed block has them. A note is typed, and leaves out what a creature does not have."""
_OTHER_GAMES = {"thaco", "jds", "moral", "thresholds", "abilitymods", "attributes", "fate"}


def _is_5e(block: notes.Block) -> bool:
    given = Record(block.fields)
    if re.search("5e|5th|d&d|dnd", layout := notes.flat(given.get("layout")).lower()):
        return True
    scored = len(given.items("stats")) == len(ABILITIES)
    return not given.fields.keys() & _OTHER_GAMES and (scored or not layout)


def read(blocks: Sequence[notes.Block], library: Library) -> Reading | None:
    if not (ours := [each for each in blocks if _is_5e(each)]):
        return None
    remarks = [f"Line {each.line}: {said}" for each in ours for said in each.warnings]
    remarks += [f"Left out, line {b.line}: it is not a 5e layout" for b in blocks if not _is_5e(b)]
    return gathered("Fantasy Statblocks", [b.fields for b in ours], _sheet, library, remarks)


def _bonuses(given: Any) -> str:
    """From `- dexterity: 9`, `- {name: Dex, desc: +9}`, one map of them all, or text."""
    entries = given if isinstance(given, list) else [given]
    named = (
        notes.named(each) if "desc" in notes.flat(each) else (notes.flat(each),) for each in entries
    )
    text = ", ".join(" ".join(each) for each in named).replace(":", "").replace("_", " ")
    return re.sub(r"(?<=[a-zA-Z] )(?=\d)", "+", text)


def _scores(note: Record) -> list[int]:
    if isinstance(stats := note.get("stats"), Record):
        short = Record({key[:3]: value for key, value in stats.fields.items()}, "stats")
        return [short.whole(each) for each in ABILITIES]
    text = re.sub(r"\([^()]*\)", "", notes.flat(stats))
    scores = re.split(r"[,\s]+", text.strip()) if text else ["0"] * len(ABILITIES)
    if len(scores) != len(ABILITIES) or not all(re.fullmatch(r"\d{1,3}|[-–—]", s) for s in scores):
        raise BadInput(f"stats should be six scores, Strength to Charisma, not {quoted(text)}")
    return [int(each) if each.isdigit() else 0 for each in scores]


def _sheet(note: Record) -> Sheet:
    def text(*keys: str) -> str:
        return notes.flat(note.get(*keys))

    base = text("monster", "creature", "extends")
    if base and not all(map(text, ("ac", "hp", "stats"))):
        raise BadInput(
            f"it takes its numbers from {quoted(base)} in the plugin’s bestiary, which the note"
            " does not hold; write them out, or copy that creature in New Encounter"
        )
    if not any(map(text, ("ac", "hp", "stats"))):
        raise BadInput("this is no creature: it has no ac, hp or stats")
    sheet = Sheet(text("name") or base)
    sheet.missing += [] if note.flag("player") else note.lacks(_USUAL)
    sheet.kind = f"{text('size')} {text('type')} ({text('subtype')})"
    sheet.set_scores(_scores(note))
    sheet.set_armor(text("ac"), text("ac_class"))
    sheet.set_hit_points(text("hp"), text("hit_dice"))
    sheet.fields |= {key: text(key).replace(":", "") for key in ("speed", "senses")}
    sheet.fields |= {key: text(key) for key in ("languages", "cr", "gear")}
    sheet.fields |= {
        "saves": _bonuses(note.get("saves")),
        "skills": _bonuses(note.get("skillsaves")),
    }
    if initiative := re.match(r"[-+]?\d{1,2}\b", text("initiative", "modifier")):
        sheet.fields["initiative"] = initiative[0]
    for key in _DEFENCES:
        conditions = text("condition_immunities") if key == "immunities" else ""
        sheet.set_defences(key, text(f"damage_{key}"), conditions)
    if note.flag("player"):
        sheet.make_hero(note.whole("level"))
    if spells := [notes.flat(each) for each in note.items("spells")]:
        sheet.add("trait", "Spellcasting", "\n".join(spells))
    sheet.left += [f"Spellcasting: {said}"] if (said := text("spellsNotes")) else []
    for key, section in _SECTIONS.items():
        if (parts := note.items(key)) and key in _PREAMBLES:
            sheet.add(section, "", text(_PREAMBLES[key]))
        for each in parts:
            sheet.add(section, *notes.named(each))
    if not (note.get("actions") or note.flag("player")):
        sheet.doubts.append("it has no actions")
    sheet.unkept += notes.other_keys(note.fields, _READ)
    return sheet
