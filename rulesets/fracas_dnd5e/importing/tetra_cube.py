"""tetra-cube's .monster files, which hold the editor's state and few finished numbers."""

import re
from fractions import Fraction
from functools import partial
from typing import Any

from fracas.content import Library
from fracas.errors import BadInput, quoted
from fracas.imports import Reading
from fracas.models import slug
from fracas.records import Record
from fracas_dnd5e.importing.armor import armor_named
from fracas_dnd5e.importing.batch import gathered
from fracas_dnd5e.importing.sheet import Sheet, proficiency
from fracas_dnd5e.reader.scores import ABILITIES
from fracas_dnd5e.terms import SKILL_ABILITY

_HIT_DIE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
_DEFENCES = {"v": "vulnerabilities", "r": "resistances", "i": "immunities"}
_SECTIONS = (
    ("abilities", "trait", "", ""),
    ("actions", "action", "", ""),
    ("bonusActions", "bonus", "", ""),
    ("reactions", "reaction", "", ""),
    ("legendaries", "legendary", "isLegendary", "legendariesDescription"),
    ("mythics", "other", "isMythic", "mythicDescription"),
    ("lairs", "lair", "isLair", "lairDescription"),
    ("regionals", "other", "isRegional", "regionalDescription"),
)
_USUAL = {
    "creature tags": "tag",
    "shield": "shieldBonus",
    "whether Hit Points or Speed are custom": "customHP customSpeed",
    "speeds": "burrowSpeed climbSpeed flySpeed swimSpeed hover",
    "senses": "blindsight blind darkvision tremorsense truesight",
    "languages": "languages.*.name telepathy",
    "saving throws": "sthrows.*.name",
    "skills": "skills.*.name",
    "damage defences": "damagetypes.*.name specialdamage.*.name",
    "condition immunities": "conditions.*.name",
    "traits": "abilities.*.name",
    "actions": "actions.*.name",
    "reactions": "reactions.*.name",
    "legendary actions": "legendaries.*.name",
}
"""What every version of the editor writes."""
_TAG = re.compile(
    rf"\[(?:({'|'.join(ABILITIES)}) ?)?(atk|save|(\d{{0,3}})d(\d{{1,3}}))?"
    r" ?(?:([-+]) ?(\d{1,3}))?\]",
    re.I,
)


def read(given: Any, library: Library) -> Reading:
    return gathered("tetra-cube", given, partial(_sheet, library), library)


def _sheet(library: Library, state: Record) -> Sheet:
    sheet = Sheet(state.text("name"))
    sheet.missing += state.lacks(_USUAL)
    sheet.kind = f"{state.text('size')} {state.text('type')} ({state.text('tag')})"
    sheet.set_scores(state.whole(f"{each}Points") for each in ABILITIES)
    bonus = _rating(sheet, state)
    _armor(sheet, state, library)
    _hit_points(sheet, state)
    _movement_and_senses(sheet, state)
    _training(sheet, state, bonus)
    kinds = state.parts("damagetypes") + state.parts("specialdamage")
    for letter, key in _DEFENCES.items():
        names = [each.text("name") for each in kinds if each.text("type").lower() == letter]
        names += [each.text("name") for each in state.parts("conditions") if letter == "i"]
        sheet.set_defences(key, *names)
    sheet.left += [
        f"Damage: {each.text('name')} {each.text('note')}"
        for each in kinds
        if each.text("type").lower() not in _DEFENCES
    ]
    for key, section, switch, preamble in _SECTIONS:
        parts = state.parts(key)
        if parts and switch and not state.flag(switch, default=True):
            sheet.doubts.append(f"its {key} are switched off in the file, so they are left out")
        elif parts:
            texts = [("", state.text(preamble))] if preamble else []
            texts += [(each.text("name"), each.text("desc")) for each in parts]
            texts += [("", state.text(f"{preamble}End"))] if preamble else []
            for name, text in texts:
                sheet.add(section, name, _expanded(text, sheet, state, bonus))
    return sheet


def _rating(sheet: Sheet, state: Record) -> int:
    """Returns its Proficiency Bonus."""
    custom = state.text("cr") == "*"
    sheet.fields["cr"] = rating = state.text("customCr" if custom else "cr")
    found = re.match(r"1/[248]|\d{1,2}", rating)
    usual = proficiency(float(Fraction(found[0])) if found else 0)
    return state.whole("customProf", default=usual) if custom or not found else usual


def _armor(sheet: Sheet, state: Record, library: Library) -> None:
    name, shield = state.text("armorName").lower(), state.whole("shieldBonus")
    dex = sheet.modifier("dex")
    value, notes = 10 + dex + shield, [name] * (name != "none") + ["shield"] * bool(shield)
    if armor := armor_named(library, name):
        value = armor.ac + {"heavy": 0, "medium": min(2, dex)}.get(armor.weight, dex) + shield
    elif name == "natural armor":
        value += state.whole("natArmorBonus")
        sheet.missing += state.lacks({"natural armor bonus": "natArmorBonus"})
    elif name == "mage armor":
        notes = [f"{value + 3} with mage armor"]
    elif name != "none":
        if name != "other":
            sheet.doubts.append(f"its armor {quoted(name)} is unknown; its written AC is used")
        sheet.set_armor(state.text("otherArmorDesc"))
        return
    sheet.set_armor(str(value), ", ".join(notes))


def _hit_points(sheet: Sheet, state: Record) -> None:
    count, size = state.whole("hitDice"), state.text("size").lower() or "medium"
    if state.flag("customHP") or not count:
        if not state.flag("customHP"):
            sheet.doubts.append("it has no Hit Dice; its written Hit Points are used")
        sheet.set_hit_points(state.text("hpText"))
    elif size not in _HIT_DIE:
        raise BadInput(f"size {quoted(size)} has no Hit Die; use one of {', '.join(_HIT_DIE)}")
    else:
        points = count * (_HIT_DIE[size] + 1) // 2 + count * sheet.modifier("con")
        sheet.set_hit_points(str(max(1, points)), f"{count}d{_HIT_DIE[size]}")


def _movement_and_senses(sheet: Sheet, state: Record) -> None:
    speeds = [f"{state.whole('speed')} ft."] if state.get("speed") is not None else []
    for mode in ("burrow", "climb", "fly", "swim"):
        hover = " (hover)" * (mode == "fly" and state.flag("hover"))
        speeds += [f"{mode} {feet} ft.{hover}"] if (feet := state.whole(f"{mode}Speed")) else []
    custom = state.flag("customSpeed")
    sheet.fields["speed"] = state.text("speedDesc") if custom else ", ".join(speeds)
    blind = {"blindsight": " (blind beyond this radius)" * state.flag("blind")}
    sheet.fields["senses"] = ", ".join(
        f"{sense} {feet} ft.{blind.get(sense, '')}"
        for sense in ("blindsight", "darkvision", "tremorsense", "truesight")
        if (feet := state.whole(sense))
    )
    tongues = [
        "understands " * (not each.flag("speaks", default=True)) + each.text("name")
        for each in state.parts("languages")
        if each.get("name")
    ]
    tongues += [f"but {but}"] if (but := state.text("understandsBut")) else []
    tongues += [f"telepathy {feet} ft."] if (feet := state.whole("telepathy")) else []
    sheet.fields["languages"] = ", ".join(tongues)


def _training(sheet: Sheet, state: Record, bonus: int) -> None:
    saves = [each.text("name").lower()[:3] for each in state.parts("sthrows")]
    sheet.fields["saves"] = ", ".join(
        f"{each} {sheet.modifier(each) + bonus:+}" if each in ABILITIES else each for each in saves
    )
    usual = {str(skill): str(ability) for skill, ability in SKILL_ABILITY.items()}
    skills = []
    for each in state.parts("skills"):
        name, ability = each.text("name"), each.text("stat").lower()
        ability = ability if ability in ABILITIES else usual.get(slug(name), "")
        times = 2 if "ex" in each.text("note").lower() else 1
        skills.append(f"{name} {sheet.modifier(ability) + bonus * times:+}" if ability else name)
    sheet.fields["skills"] = ", ".join(skills)


def _expanded(text: str, sheet: Sheet, state: Record, bonus: int) -> str:
    """With the editor's tags, such as `[STR ATK]`, worked out."""

    def number(found: re.Match[str]) -> str:
        ability, what, count, sides, sign, extra = (each.lower() for each in found.groups(""))
        if not (ability or sides):
            return found[0]
        total = (sheet.modifier(ability) if ability else 0) + int(sign + extra or 0)
        if sides:
            average = max(1, int(count or 1) * (int(sides) + 1) // 2 + total)
            return f"{average} ({count or 1}d{sides}{f'{total:+}' * bool(total)})"
        return str(8 + bonus + total) if what == "save" else f"{total + bonus * bool(what):+}"

    one = state.text("shortName") or sheet.name.lower()
    names = {"[mon]": one, "[mons]": state.text("pluralName") or f"{one}s"}
    return _TAG.sub(number, re.sub(r"(?i)\[mons?\]", lambda tag: names[tag[0].lower()][:80], text))
