"""Where each stat block starts, and its lines sorted into fields and named parts."""

import re
from dataclasses import dataclass, field

from fracas.errors import BadInput, quoted
from fracas.lines import Line, joined

MAX_PART = 6000
"""Characters in one trait, action or field."""

SIZES = "tiny|small|medium|large|huge|gargantuan"
ABILITY = (
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
NAME = r"[A-Z][\w'’-]{0,20}(?: (?:[A-Z][\w'’-]{0,20}|of|the|and)){0,4}(?: \([^()]{1,60}\))?"
"""Of a trait or an action, at its plainest."""
LATER_LABELS = (
    "Saving Throws|Skills|Senses|Languages|"
    "(?:Damage |Condition )?(?:Vulnerabilities|Resistances|Immunities)"
)

_LABELS = {
    "ac": "armou?r class|ac",
    "hp": "hit points|hp",
    "speed": "speed",
    "initiative": "initiative",
    "saves": "saving throws|saves",
    "skills": "skills",
    "vulnerabilities": "(?:damage )?vulnerabilit(?:ies|y)",
    "resistances": "(?:damage )?resistances?",
    "immunities": "(?:damage |condition )?immunit(?:ies|y)",
    "gear": "gear",
    "senses": "senses",
    "languages": "languages?",
    "cr": "challenge(?: rating)?|cr",
    "pb": r"proficiency(?: bonus)?(?: \(pb\))?",
}
_FIELD = re.compile(
    "(?:" + "|".join(f"(?P<{key}>{label})" for key, label in _LABELS.items()) + r")(?::| |$) ?",
    re.I,
)
_SECOND_FIELD = re.compile(
    r" (?=(?i:initiative|proficiency bonus|hit points|hp|speed|challenge|cr):? [-+]?\d)"
    rf"|(?<!Damage)(?<!Condition) (?=(?:{LATER_LABELS}):? )"
)
_SECTIONS = {
    "trait": "(?:special )?traits",
    "action": "actions?",
    "bonus": "bonus actions?",
    "reaction": "reactions?",
    "legendary": "legendary actions?",
    "lair": "lair actions?",
    "other": "(?:mythic|villain) actions?|regional effects",
    "lore": "description|lore",
}
SECTION = re.compile(
    "(?:" + "|".join(f"(?P<{key}>{label})" for key, label in _SECTIONS.items()) + "):?", re.I
)
_ARMOR = re.compile(r"(?:armou?r class|ac):?(?: \d|$)", re.I)
_KIND = re.compile(rf"(?:{SIZES})(?: or (?:{SIZES}))? [a-z]", re.I)
_SCORES = re.compile(rf"(?:(?:{ABILITY}|mod|save|score|ability)\b|[-+\d\s(),:;/])+", re.I)
_OTHER_GAME = re.compile(r"flat-footed|thac0|\bfort:? \+\d|\bfortitude \d", re.I)
_TITLE = re.compile(r"([^\W\d][\w'’/&!, -]{0,60}?(?: ?\([^()]{1,90}\))?)[.:](?: |$)")
# What a site prints between a creature's name and its kind.
_BYLINE = re.compile(r"Legacy(?: This doesn.*)?|(?i:source):? .*|(?:\S{2,8} )?p\.? ?\d{1,3}")
_RATED = re.compile(r"(.+?)[ ,(-]+(?:CR|Challenge) (\d[\d/]{0,2})\)?")
_POINTS = re.compile(r"(?:Hit Points|HP):? \d{1,4} \(\d{1,3}d\d")
_SMALL_WORDS = {"of", "the", "and", "or", "with", "to", "in", "a", "an", "from", "on", "for", "by"}
# Words that head a piece of an action, which Markdown may set in bold like a name.
_NOT_A_NAME = re.compile(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failures?(?: or success| by .*)?|success|trigger|response"
    r"|at will|cantrips.*|\w+ saving throw|(?:melee|ranged) .*attack(?: roll)?"
    r"|legendary action uses)$",
    re.I,
)
_ROLL = re.compile(r"(?:melee|ranged) [\w ]{0,25}attack|\w+ saving throw:", re.I)
# A sentence, a list's heading, or a list of spells, which has no full stop.
_ENDED = re.compile(
    r"(?:[.!]\)?|(?<!throw)(?<!hit)(?<!failure):|(?:at will\)?|/day(?:"
    r" each)?|slots?\)):[^.]*[^.,])$",
    re.I,
)


@dataclass
class Part:
    """A trait or an action. What a section says before its first name has no name."""

    section: str
    name: str
    text: str
    line: int


@dataclass
class Layout:
    name: str
    line: int
    kind: str
    """Such as `Large Dragon, Chaotic Evil`; empty if the line is missing."""
    fields: dict[str, Line] = field(default_factory=dict)
    scores: str = ""
    parts: list[Part] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)


def layouts(lines: list[Line]) -> list[Layout]:
    """Every stat block in the lines: none, if they are about something else."""
    try:
        return _layouts(lines)
    except BadInput:
        if any(_OTHER_GAME.search(line.text) for line in lines):
            return []
        raise


def _layouts(lines: list[Line]) -> list[Layout]:
    anchors = [at for at in range(len(lines)) if _is_anchor(lines, at)]
    heads = [_head(lines, at) for at in anchors]
    found = []
    for index, (start, block) in enumerate(heads):
        stop = heads[index + 1][0] if index + 1 < len(heads) else len(lines)
        block.skipped = [] if index else [line for line in lines[:start] if not line.heading]
        body = lines[anchors[index] : stop]
        _read_parts(block, body[_read_fields(block, body) :])
        if rated := _RATED.fullmatch(block.name):
            block.name = rated[1]
            block.fields.setdefault("cr", Line(block.line, rated[2], False, ""))
        found.append(block)
    return found if any(re.search(ABILITY, block.scores, re.I) for block in found) else []


def _is_anchor(lines: list[Line], at: int) -> bool:
    """An Armor Class with Hit Points close behind."""
    if not _ARMOR.match(lines[at].text):
        return False
    near = "\n".join(line.text[:200] for line in lines[at : at + 6])
    points = re.search(r"(?:^|[\d)] )(?:hit points|hp)\b", near, re.I | re.M)
    in_prose = at and lines[at - 1].text.endswith(("(", " has"))
    return bool(points) and not in_prose and not _OTHER_GAME.search(near)


def _head(lines: list[Line], anchor: int) -> tuple[int, Layout]:
    """The block's name and kind, and the index of its first line."""
    kinds = [at for at in range(max(0, anchor - 3), anchor) if _KIND.match(lines[at].text)]
    first = next((at for at in reversed(kinds) if at), kinds[0] if kinds else anchor)
    start = first - 1
    while start > 0 and _BYLINE.fullmatch(lines[start].text):
        book = start > 1 and lines[start].text[0] == "p" and lines[start - 1].text[:2].isupper()
        start -= 2 if book and len(lines[start - 1].text) < 7 else 1
    if not first or lines[start].text.endswith(".") or len(lines[start].text) > 80:
        raise BadInput(f"line {lines[first].number}: the creature's name should come before this")
    title = lines[start]
    name = title.text.title().replace("'S", "'s") if title.text.isupper() else title.text
    while start and lines[start - 1].text.casefold() == name.casefold():
        start -= 1
    kind = " ".join(line.text for line in lines[first:anchor])
    return start, Layout(name, title.number, kind)


def _read_fields(block: Layout, body: list[Line]) -> int:
    """Returns how many lines the fields take."""
    key = ""
    for index, line in enumerate(body):
        waiting = key and not block.fields[key].text
        if SECTION.fullmatch(line.text):
            return index
        if _is_field(line.text):
            key = _add_labelled(block, line, _SECOND_FIELD.split(line.text))
        elif not waiting and _is_scores(block, line.text, key):
            block.scores += f" {line.text}"
            key = ""
        elif not waiting and block.scores and _name_in(line):
            return index
        elif key and (waiting or not _is_page_number(line, block.fields[key].text)):
            rest, *more = _SECOND_FIELD.split(line.text)
            _add(block, key, line, rest, "")
            key = _add_labelled(block, line, more) or key
        else:
            block.skipped.append(line)
    return len(body)


def _add_labelled(block: Layout, line: Line, pieces: list[str]) -> str:
    """Returns the last one's key."""
    key = ""
    for piece in pieces:
        if found := _FIELD.match(piece):
            key = found.lastgroup or ""
            _add(block, key, line, piece[found.end() :], "; ")
    return key


def _is_page_number(line: Line, before: str) -> bool:
    return line.text.isdigit() and not re.search(r"(?i)(?:perception:?|xp|[-+(,])$", before)


def _is_field(text: str) -> bool:
    """Not a trait such as `Speed Burst.`, nor the wrapped end of `and two other languages`."""
    start = text[:90].partition(". ")[0]
    trait = start != text and not re.search(r"[\d,;:]", start) and _titled(start)
    return bool(_FIELD.match(text)) and not trait and not re.match("languages?($|[,;]| but)", text)


def _is_scores(block: Layout, text: str, key: str) -> bool:
    if len(text) > 300 or (key in ("saves", "skills") and block.scores):
        return False
    return bool(_SCORES.fullmatch(text)) and (not key or text[0].isalpha())


def _add(block: Layout, key: str, line: Line, text: str, separator: str) -> None:
    if before := block.fields.get(key):
        line = before
        text = before.text + separator + text if separator else joined(before.text, text)
    block.fields[key] = line._replace(text=_bounded(text, line.number))


def _bounded(text: str, line: int) -> str:
    if len(text) > MAX_PART:
        raise BadInput(f"line {line}: {quoted(text)} runs past {MAX_PART:,} characters")
    return text


def _titled(name: str) -> bool:
    words = name.partition("(")[0].split()
    return 0 < len(words) <= 7 and all(not w[0].islower() or w in _SMALL_WORDS for w in words)


def _name_in(line: Line) -> str:
    """The name of the trait or action that the line starts, if it looks like one."""
    found = _TITLE.match(line.text)
    if not found or _NOT_A_NAME.match(found[1]) or found[1][0].islower():
        return ""
    name, rest = found[1], line.text[found.end() :]
    short = len(name.partition("(")[0].split()) <= 3 and not re.match("(The|It|If|On|A) ", name)
    plain = _titled(name) or _ROLL.match(rest) or (short and rest and found[0].endswith(". "))
    return name if plain or line.bold.startswith(name.partition("(")[0].strip()) else ""


def _mended(body: list[Line]) -> list[Line]:
    """Join a name whose brackets were wrapped, such as `Phantasms (Recharge after a`."""
    mended: list[Line] = []
    for line in body:
        start = mended[-1].text if mended else ""
        if len(start) < 90 and "(" in start and not {".", ")", ":"} & set(start) and _titled(start):
            mended[-1] = mended[-1]._replace(text=joined(start, line.text))
        else:
            mended.append(line)
    return mended


def _is_furniture(text: str) -> bool:
    """A page's number or its running title."""
    return text.isdigit() or (text.isupper() and len(text) > 5 and not re.search("[.:()+]", text))


def _read_parts(block: Layout, body: list[Line]) -> None:
    section, part = "trait", None
    headed = any(re.fullmatch("(?i)actions?:?", line.text) for line in body)
    for line in _mended(body):
        ended = not part or _ENDED.search(part.text[-400:])
        name = _name_in(line) if ended or line.bold else ""
        if heading := SECTION.fullmatch(line.text):
            section, part = heading.lastgroup or "", None
        elif line.heading and not name:
            section, part = "lore", None
        elif _POINTS.match(line.text):
            raise BadInput(f"line {line.number}: an Armor Class should come before this")
        elif section == "lore" or (ended and not name and _is_furniture(line.text)):
            block.skipped.append(line)
        elif name:
            text = line.text[len(name) + 1 :].strip()
            if section == "trait" and not headed and (name == "Multiattack" or _ROLL.match(text)):
                section = "action"
            block.parts.append(
                part := Part(section, name, _bounded(text, line.number), line.number)
            )
        elif part:
            part.text = _bounded(joined(part.text, line.text), part.line)
        else:
            block.parts.append(
                part := Part(section, "", _bounded(line.text, line.number), line.number)
            )
