"""Reads the character blocks of a PARTY.md, remembering where each field is."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from fracas.content import Library
from fracas.encounter import RESERVED
from fracas.errors import BadInput, quoted
from fracas.models import slug
from fracas_bx import classes, equipment
from fracas_bx.conditions import RULES
from fracas_bx.downtime import KITS
from fracas_bx.equipment import Piece
from fracas_bx.statblocks import Abilities, Character, Saves

MAX_TEXT, MAX_LINE, MAX_SHEETS = 250_000, 4000, 60
N = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
_BULLET = re.compile(r"[\s\ufeff]*(?:[-*+•–]\s+|#{1,6}\s+)?")
_SCORES = {name[:3]: name for name in Abilities.model_fields}
_CALLINGS = {name.replace("-", ""): name for name in classes.CLASSES} | {"mu": "magic-user"}
_SIGNED = r"[+-]? ?\d{1,3}"
_FIELDS = {
    "ac": rf"(-? ?\d{{1,2}})(?: ?[\[(] ?{_SIGNED} ?[\])])?",
    "hp": r"(-?\d{1,4})(?: ?/ ?(\d{1,4}))?",
    "thac0": rf"(\d{{1,2}})(?: ?[\[(] ?{_SIGNED} ?[\])])?",
    "xp": rf"{N}(?: ?/ ?(?:{N}|max|-|—))?(?: ?\( ?({_SIGNED}) ?% ?\))?",
    "mv": r"(\d{1,3}) ?['’]?(?: ?\( ?(\d{1,3}) ?['’]? ?\))?",
    "enc": r".*",
    **dict.fromkeys(_SCORES, rf"(\d{{1,2}})(?: ?[\[(] ?{_SIGNED} ?[\])])?"),
}
_FIELD = re.compile(rf"({'|'.join(_FIELDS)})(?![a-z]) ?:? ?(.*)")
_LABEL = re.compile(
    r"[*_]{0,2}([A-Za-z][A-Za-z '’/-]{0,40}?)[*_]{0,2}\s{0,9}(?:\([^()]{0,40}\))?\s{0,9}:[*_]{0,2}"
)
COINS = re.compile(rf"{N}\s*(pp|gp|ep|sp|cp)\b", re.I)


@dataclass(slots=True)
class Sheet:
    """One character: its stat block as written, and the line of each field."""

    written: dict[str, Any]
    lines: dict[str, int]
    last: int
    hp: int = 0
    dead: bool = False
    equipment: list[Piece] = field(default_factory=list)
    spells: list[Piece] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.written["name"])

    @property
    def id(self) -> str:
        made = slug(self.name)[:60]
        return f"{made}-1" if made in RESERVED else made

    @property
    def pools(self) -> dict[str, int]:
        left: Counter[str] = Counter()
        for piece in self.spells:
            if piece.kind == "spell":
                left[piece.id] += piece.count * (not equipment.USED.search(piece.text))
        return {"hp": self.hp, **left}


def lines_of(raw: str) -> list[str]:
    """With their endings, so that joining them gives the text again."""
    if len(raw) > MAX_TEXT:
        raise BadInput(f"this is longer than {MAX_TEXT:,} characters")
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", raw)


def body_start(line: str) -> int:
    found = _BULLET.match(line)
    return found.end() if found else 0


def tidy(line: str) -> str:
    """With no bullet, emphasis, escapes or spare spaces."""
    text = line[body_start(line) :].replace("−", "-").replace("–", "-")
    return " ".join(re.sub(r"\*\*|__|`|\\(?=[<`\[\]:.])", "", text).split())


def number(text: str) -> int:
    return int(text.replace(",", "").replace(" ", ""))


@contextmanager
def at_line(index: int, line: str) -> Iterator[None]:
    try:
        if len(line) > MAX_LINE:
            raise BadInput(f"it is longer than {MAX_LINE:,} characters")
        yield
    except BadInput as error:
        raise BadInput(f"line {index + 1} ({quoted(line.strip())}): {error}") from None


def is_head(line: str) -> bool:
    """Whether it begins a character: a name, then a class or a level."""
    first, *rest = (part.strip().lower() for part in tidy(line[:MAX_LINE]).split("|"))
    if not first or not rest or ":" in first or re.match(rf"({'|'.join(_FIELDS)}) ?-?\d", first):
        return False
    return any(
        re.match(r"(level|lvl|lv)\b|(level|lvl)\d", p) or slug(p).replace("-", "") in _CALLINGS
        for p in rest
    )


def _head(line: str, index: int) -> Sheet:
    name, *parts = (part.strip() for part in tidy(line).split("|"))
    if not slug(name):
        raise BadInput("the name needs a letter or a digit")
    title = re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), name.lower())
    sheet = Sheet({"kind": "character", "name": title}, {"head": index}, index)
    for part in filter(None, parts):
        low = part.lower()
        if level := re.fullmatch(r"(?:level|lvl|lv)\.? ?:? ?(\d{1,3})", low):
            sheet.written["level"] = int(level[1])
        elif calling := _CALLINGS.get(slug(low).replace("-", "")):
            sheet.written |= {"calling": calling, "icon": KITS[calling][0]}
        elif alignment := next(
            (a for a in ("lawful", "neutral", "chaotic") if low in (a, a[0], a[:3], a[:4] + "s")),
            "",
        ):
            sheet.written["alignment"] = alignment
        elif status := re.fullmatch(r"status ?: ?(.+)|(dead)", low):
            _status(sheet, status[1] or status[2])
        elif (
            ("calling" in sheet.written or "/" in low)
            and "pronouns" not in sheet.written
            and not re.search(r"\d", low)
        ):
            sheet.written["pronouns"] = re.sub(" ?/ ?", "/", low).title()
        else:
            wanted = "a class, a level, an alignment, pronouns or a status"
            raise BadInput(
                f"{quoted(part)} is not {wanted}. The classes are {', '.join(classes.CLASSES)}"
            )
    if "calling" not in sheet.written:
        raise BadInput("it names no class")
    return sheet


def _status(sheet: Sheet, text: str) -> None:
    for word in map(slug, text.split(",")):
        if word == "dead":
            sheet.dead = True
        elif word in RULES and "lasts" in RULES[word].flags:
            sheet.written.setdefault("afflictions", []).append(word)
        elif word not in ("alive", "ok"):
            sheet.warnings.append(f"the status {quoted(word)} is kept, but has no rules")


def _numbers(sheet: Sheet, text: str, index: int) -> None:
    written = sheet.written
    for part in filter(None, (part.strip() for part in re.split(r"\||, (?=[a-z])", text.lower()))):
        if not (named := _FIELD.fullmatch(part)):
            raise BadInput(f"{quoted(part)} is no ability score, AC, HP, THAC0, XP or MV")
        key = named[1]
        if not (found := re.fullmatch(_FIELDS[key], named[2])):
            raise BadInput(f"{quoted(named[2])} is not understood as {key.upper()}")
        if key in sheet.lines:
            raise BadInput(f"{sheet.name} has {key.upper()} twice")
        sheet.lines[key] = index
        if key in _SCORES:
            written.setdefault("abilities", {})[_SCORES[key]] = int(found[1])
        elif key == "hp":
            sheet.hp, written["hp"] = max(0, int(found[1])), int(found[2] or max(1, int(found[1])))
            if sheet.hp > written["hp"]:
                raise BadInput("the current HP are above the maximum")
        elif key == "xp":
            stated = zip(("xp", "next_level", "xp_bonus"), found.groups(), strict=True)
            written |= {name: number(value) for name, value in stated if value}
        elif key == "mv":
            written["movement"] = int(found[2] or int(found[1]) // 3)
        elif key != "enc":
            written[key] = number(found[1])


def _saves(sheet: Sheet, text: str) -> None:
    found = re.findall(r"([a-z])[a-z/ ]{0,30}:? ?(\d{1,2})\b", text.lower())
    initials = {name[0]: name for name in Saves.model_fields}
    if sorted(letter for letter, _ in found) != sorted(initials):
        raise BadInput("it needs a number each for Death, Wands, Paralysis, Breath and Spells")
    sheet.written["saves"] = {initials[letter]: int(value) for letter, value in found}


def _equip(sheet: Sheet, library: Library) -> None:
    written, weapons, supplies = sheet.written, dict[str, dict[str, Any]](), Counter[str]()
    for piece in sheet.equipment:
        equipment.classify(piece, library)
        if piece.doubt:
            line = sheet.lines["equipment"] + 1
            sheet.warnings.append(f"on line {line}, {quoted(piece.text)} {piece.doubt}")
        if piece.kind == "armour" and "armour" not in written:
            written |= {"armour": piece.id, "armour_bonus": piece.bonus}
        elif piece.kind == "shield" and "shield" not in written:
            written |= {"shield": True, "shield_bonus": piece.bonus}
        elif piece.kind == "item":
            supplies[piece.id] += piece.count
        elif piece.kind == "weapon" and piece.id in weapons:
            weapons[piece.id]["count"] = min(99, weapons[piece.id]["count"] + piece.count)
        elif piece.kind == "weapon" and piece.count:
            weapons[piece.id] = dict(piece.data)
        else:
            written.setdefault("gear", []).append(piece.text.lower()[:80])
            if not piece.doubt and re.search(
                r"\b(potion|scroll|wand|ring|rod)s? of\b", piece.text, re.I
            ):
                sheet.warnings.append(f"{quoted(piece.text)} is left to the referee")
    written["weapons"] = sorted(weapons.values(), key=lambda weapon: not weapon.pop("listed"))
    written["supplies"] = [{"item": item, "count": count} for item, count in supplies.items()]
    for weapon in weapons.values():
        if (ammo := weapon.get("ammo")) and ammo not in supplies and ammo != "sling-stones":
            sheet.warnings.append(f"no {ammo} are listed, so they are not counted")


def _memorise(sheet: Sheet, library: Library) -> None:
    names = equipment.spell_names(library, sheet.written["calling"]) if sheet.spells else {}
    for piece in sheet.spells:
        equipment.read_spell(piece, names)
        if piece.kind == "spell":
            sheet.written.setdefault("spells", []).extend([piece.data] * min(41, piece.count))
        elif not piece.text.lower().startswith("none"):
            sheet.warnings.append(
                f"{quoted(piece.text)} is no known spell, and is left to the referee"
            )
            sheet.written.setdefault("manual", []).append(f"Spell: {piece.text}")


def _detail(sheet: Sheet, line: str, index: int, library: Library) -> None:
    text, start = tidy(line), body_start(line)
    label = _LABEL.match(line, start) or re.compile(
        r"(spells|saves|equipment|money)\b", re.I
    ).match(line, start)
    key = slug(label[1]) if label else ""
    sheet.last = index
    if label is None or key in _FIELDS:
        _numbers(sheet, text, index)
        return
    key = {"saving-throws": "saves", "gear": "equipment", "spell": "spells"}.get(key, key)
    if key in sheet.lines:
        raise BadInput(f"{sheet.name} has {key.upper()} twice")
    rest = line[label.end() :]
    if key in ("saves", "equipment", "spells", "money"):
        sheet.lines[key] = index
    if key == "saves":
        _saves(sheet, tidy(rest))
    elif key == "equipment":
        sheet.equipment = equipment.pieces(line.rstrip(), label.end())
        _equip(sheet, library)
    elif key == "spells":
        sheet.spells = equipment.pieces(line.rstrip(), label.end())
        _memorise(sheet, library)
    elif key == "money":
        sheet.written["money"] = {
            coin.lower(): number(count) for count, coin in COINS.findall(rest)
        }
    elif key == "status":
        _status(sheet, tidy(rest).lower())


def sheets(lines: list[str], library: Library, span: range | None = None) -> list[Sheet]:
    """Titles and remarks before the first character, and under later headings, are passed over."""
    found: list[Sheet] = []
    aside = True
    for index in range(len(lines)) if span is None else span:
        line = lines[index]
        with at_line(index, line):
            if is_head(line):
                found.append(_head(line, index))
                aside = False
                if len(found) > MAX_SHEETS:
                    raise BadInput(f"a party has at most {MAX_SHEETS} characters")
                if any(other.id == found[-1].id for other in found[:-1]):
                    raise BadInput(f"two characters are named {found[-1].name}")
            elif line.lstrip().startswith("#"):
                aside = True
            elif aside and re.search(r"\b(hp|thac0) ?:? ?\d", tidy(line), re.I):
                raise BadInput("these numbers belong to nobody; begin with NAME | Class | Level 1")
            elif not aside and slug(line) and not line.lstrip().startswith("```"):
                _detail(found[-1], line, index, library)
    for sheet in found:
        with at_line(sheet.lines["head"], lines[sheet.lines["head"]]):
            if "hp" not in sheet.written:
                raise BadInput(f"{sheet.name} has no HP")
            _note_gaps(sheet, block(sheet, library))
    return found


def _note_gaps(sheet: Sheet, made: Character) -> None:
    if sheet.dead:
        return
    if "level" not in sheet.written:
        sheet.warnings.append("no Level is given, so it is level 1")
    if unstated := [key.upper() for key in _SCORES if key not in sheet.lines]:
        sheet.warnings.append(f"no {', '.join(unstated)} is given, so it is average")
    if "xp" not in sheet.lines and made.level > 1:
        sheet.warnings.append("no XP is given, so it has the least for its level")
    if "equipment" not in sheet.lines:
        sheet.warnings.append("no EQUIPMENT is listed, so it has no weapon")
    if "spells" not in sheet.lines and any(classes.slots(made.calling, made.level)):
        sheet.warnings.append("no SPELLS are listed, so none is memorised")


def block(sheet: Sheet, library: Library) -> Character:
    made = library.read("creatures", sheet.written)
    assert isinstance(made, Character)
    return made
