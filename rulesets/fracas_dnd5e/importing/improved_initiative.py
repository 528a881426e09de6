"""Improved Initiative: a creature, a list of them, or the backup of a whole account."""

import re
from collections import Counter
from typing import Any

from fracas import documents
from fracas.content import Library
from fracas.errors import BadInput, quoted
from fracas.imports import MAX_CREATURES, Reading
from fracas.records import Record
from fracas_dnd5e.importing.batch import gathered
from fracas_dnd5e.importing.sheet import Sheet
from fracas_dnd5e.reader.scores import ABILITIES

_TOOL = "Improved Initiative"
_STORED = re.compile(r"(?:improvedinitiative\.)?(\w+)\.(.+)", re.S)
_CREATURES = ("creatures", "persistentcharacters", "playercharacters")
_OTHERS = {"savedencounters": "saved encounters", "spells": "spells"}
_SECTIONS = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "other",
}
_USUAL = {
    "Hit Dice": "HP.Notes",
    "armor": "AC.Notes",
    "speeds": "Speed",
    "senses": "Senses",
    "languages": "Languages",
    "saving throws": "Saves.*.Name Saves.*.Modifier",
    "skills": "Skills.*.Name Skills.*.Modifier",
    "damage defences": "DamageVulnerabilities DamageResistances DamageImmunities",
    "condition immunities": "ConditionImmunities",
    "traits": "Traits.*.Name",
    "actions": "Actions.*.Name",
    "reactions": "Reactions.*.Name",
    "legendary actions": "LegendaryActions.*.Name",
}
"""What every version of the tool writes."""


def read(given: Any, library: Library) -> Reading:
    if not (isinstance(given, dict) and any("." in key for key in given)):
        return gathered(_TOOL, given, _sheet, library)
    entries, remarks, others = list[Any](), [], Counter[str]()
    for key, value in given.items():
        found = _STORED.fullmatch(key.strip().lower())
        if found and found[1] in _OTHERS:
            others[_OTHERS[found[1]]] += 1
        elif found and found[1] in _CREATURES and value:
            try:
                wrapped = isinstance(value, str) and len(entries) <= MAX_CREATURES
                entries.append(documents.json_of(value) if wrapped else value)
            except BadInput as error:
                remarks.append(f"Left out, {quoted(key)}: {error}")
    remarks += [f"Not kept: the backup’s {what} ({count:,})" for what, count in others.items()]
    return gathered(f"an {_TOOL} backup", entries, _sheet, library, remarks)


def _bonuses(block: Record, key: str) -> str:
    stated = (each for each in block.parts(key) if each.get("Modifier") is not None)
    return ", ".join(f"{each.text('Name')} {each.whole('Modifier'):+}" for each in stated)


def _sheet(entry: Record) -> Sheet:
    block = entry.part("StatBlock") or entry
    if not any(block.get(key) is not None for key in ("HP", "AC", "Abilities")):
        raise BadInput("this is no creature: it has no HP, AC or Abilities")
    sheet = Sheet(entry.text("Name") or block.text("Name"))
    sheet.missing += block.lacks(_USUAL)
    sheet.kind = block.text("Type")
    sheet.set_scores(block.whole(f"Abilities.{each}") for each in ABILITIES)
    for key, put in (("AC", sheet.set_armor), ("HP", sheet.set_hit_points)):
        whole = isinstance(block.get(key), Record)
        put(block.text(f"{key}.Value" if whole else key), block.text(f"{key}.Notes"))
    sheet.fields |= {key: ", ".join(block.texts(key)) for key in ("speed", "senses", "languages")}
    sheet.fields |= {key: _bonuses(block, key) for key in ("saves", "skills")}
    for key in ("vulnerabilities", "resistances", "immunities"):
        conditions = block.texts("ConditionImmunities") if key == "immunities" else []
        sheet.set_defences(key, ", ".join(block.texts(f"Damage{key}")), ", ".join(conditions))
    sheet.fields["cr"] = block.text("Challenge")
    if block is not entry or block.text("Player").lower() == "player":
        _character(sheet, entry, block)
    _initiative(sheet, block)
    for key, section in _SECTIONS.items():
        for each in block.parts(key):
            usage = each.text("Usage").strip("() ")
            sheet.add(
                section, each.text("Name") + f" ({usage})" * bool(usage), each.text("Content")
            )
    for key, what in (("Description", "description"), ("ImageURL", "picture"), ("Notes", "notes")):
        sheet.unkept += [what] * bool(block.get(key) or entry.get(key))
    return sheet


def _character(sheet: Sheet, entry: Record, block: Record) -> None:
    """A character's Challenge is its level. A persistent monster has no Player."""
    if block is not entry and block.text("Player").lower() not in ("", "player"):
        return
    levels = [int(each) for each in re.findall(r"\b\d{1,2}\b", block.text("Challenge"))]
    if not levels:
        sheet.doubts.append("it has no level; 1 is used")
    sheet.make_hero(sum(levels))
    if not sheet.fields["speed"]:
        sheet.fields["speed"] = "30 ft."
        sheet.doubts.append("it has no Speed; 30 ft is used")
    now = entry.number("CurrentHP")
    if now is not None and now != block.number("HP.Value"):
        sheet.doubts.append(f"it was at {now:g} HP, and comes in unhurt")


def _initiative(sheet: Sheet, block: Record) -> None:
    if extra := block.whole("InitiativeModifier"):
        sheet.fields["initiative"] = f"{sheet.modifier('dex') + extra:+}"
    roll = block.text("InitiativeSpecialRoll").lower()
    roll = roll or "advantage" * block.flag("InitiativeAdvantage")
    if roll in ("advantage", "disadvantage"):
        edge = {"on": "initiative", "grant": roll}
        sheet.give(traits=[{"name": f"{roll.title()} on Initiative", "modifiers": [edge]}])
    elif roll:
        sheet.left.append(f"Initiative: {roll.replace('-', ' ')}")
