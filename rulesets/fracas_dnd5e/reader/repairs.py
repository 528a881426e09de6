"""Undoes what copying does to a stat block: a PDF's slips, a page's furniture, a note's markup."""

import re
from functools import cache
from itertools import pairwise

from fracas.errors import BadInput
from fracas.lines import Line, copied_lines
from fracas_dnd5e.reader.layout import LATER_LABELS, NAME, SECTION, SIZES

_ATTACK = r"(?:Melee|Ranged) [\w ]{0,25}Attack"
_SLIPS = (
    (r"\b(?=S tr|D ex|C on|I nt|W is|C ha)(.) (..)(?= \d)", r"\1\2"),  # small capitals
    (r"(?<![\w).,])—(?=\d)", "-"),
    (r"(?<=\()[lI](?=\d?d\d)", "1"),
    (r"(?<=\d)O(?=\b|d\d)", "0"),
    (r"(?<=\d)(?=ft\b)", " "),
    (r"\bft(?= Hit:)", "ft."),
    (r"^((?:Armou?r Class|AC|Hit Points|HP|Challenge|CR) \d) (?=\d(?: |$))", r"\1"),
    (r"^((?:Challenge|CR) 1) ?/ ?(?=\d)", r"\1/"),
    (r"^(Hit Points|HP) (\d{1,3}d\d{1,3}[-+ \d]{0,8}?) \((\d{1,4})\)", r"\1 \3 (\2)"),
    (r"^STRDEXCONINTWISCHA$", "STR DEX CON INT WIS CHA"),
    (r"\b(\d{1,3} ft\.?) ((?i:fly|swim|climb|burrow))(?=,|$| \(hover)", r"\2 \1"),
    (r"(?<=\(Recharge )⚃ ?⚄ ?⚅", "4-6"),
    (r"(?<=\(Recharge )⚄ ?⚅", "5-6"),
    (r"(?<=\(Recharge )⚅", "6"),
    (rf"^({NAME})\. (\((?:Recharge|\d/Day)[^()]{{0,40}}\))\.?", r"\1 \2."),
    (r"^(?:Habitat|Environment|Monster Tags|Treasure):", "Description\n\\g<0>"),
    (r"^((?:BONUS |LEGENDARY )?(?:RE)?ACTIONS|TRAITS) (?=[A-Z][a-z])", "\\1\n"),
    (rf"(?<=[a-z]{{3}}\.) (?=(?={NAME}\. {_ATTACK})|[A-Z][\w' ]{{1,30}} \(Recharge )", "\n"),
    (rf"^([^.,]{{1,60}}), (?=(?i:{SIZES}) [A-Za-z]+(?: \([^()]{{1,40}}\))?, )", "\\1\n"),
)
_PATTERNS = [(re.compile(slip), right) for slip, right in _SLIPS]
_LABELS = rf"(?:Armou?r Class|AC|Hit Points|HP|Speed|Challenge|CR)(?=\.? ?\d)|{LATER_LABELS}"
_HABITS = (
    (r"(?:Armou?r Class|AC)\. \d", rf"^({_LABELS})\. ", r"\1 "),
    (r"(?:Armou?r Class|AC)\d", rf"^({_LABELS})(?=\w)", r"\1 "),
    (rf"{NAME}\.{_ATTACK}", rf"^({NAME})\.(?=[A-Z])", r"\1. "),
    (rf"{NAME} [-—] {_ATTACK}", rf"^({NAME}) [-—] (?=[A-Z])", r"\1. "),
    (rf"\d\d?[.)] {NAME}\. {_ATTACK}", rf"^\d\d?[.)] (?={NAME}\. )", ""),
)
"""A line that shows a source's way with labels or names, and how each of its lines is put right."""
_RUN_ON = re.compile(
    r"(?:Armou?r Class|AC) \d.{0,80} (?:Hit Points|HP) \d.{0,200} (?:STR DEX|Str \d)"
)


def pasted_lines(text: str) -> list[Line]:
    """None at all, if nothing in the text could be an Armor Class."""
    if not re.search(r"(?i)class|(?<![a-z])ac(?![a-z])", text):
        return []
    lines = copied_lines(text)
    mends, texts = list(_PATTERNS), {line.text for line in lines}
    for sign, slip, right in _HABITS:
        if any(map(re.compile(sign).match, texts)):
            mends.insert(0, (re.compile(slip), right))

    @cache
    def mended(text: str) -> list[str]:
        for pattern, right in mends:
            text = pattern.sub(right, text)
        return text.split("\n")

    made: list[Line] = []
    for line in lines:
        if len(line.text) > 400 and _RUN_ON.search(line.text[:2000]):
            cause = "this stat block has lost its line breaks; put each field on a line of its own"
            raise BadInput(f"line {line.number}: {cause}")
        for piece in mended(line.text):
            said = _heading(piece, made[-1].text if made else "")
            made.append(line if said == line.text else line._replace(text=said))
    return _named(_armor_first(made))


def _heading(text: str, before: str) -> str:
    """Such as `A C T I O N S` or `== Actions ==`. A sentence's last word is left as it is."""
    if not 5 < len(text) < 40 or (text.endswith((".", ",", ")")) and not _may_follow(text, before)):
        return text
    letters = re.sub(r"[-=~.:\[\]\s]", "", text)
    spaced = re.sub(r"(?i)(?<=[a-z]{4})(?=actions?$|effects$|traits$)", " ", letters)
    return spaced if SECTION.fullmatch(spaced) else text


def _may_follow(text: str, before: str) -> bool:
    return text[0].isupper() and text.endswith("s.") and not re.search(r"[a-z,]$", before)


def _armor_first(lines: list[Line]) -> list[Line]:
    armor, points = re.compile(r"(?i)(?:armou?r class|ac):? \d"), re.compile(r"(?i)hit points|hp")
    for at in range(1, len(lines)):
        if armor.match(lines[at].text) and points.match(lines[at - 1].text):
            lines[at - 1], lines[at] = lines[at], lines[at - 1]
    return lines


def _named(lines: list[Line]) -> list[Line]:
    """Give names their full stop, where a source sets them in bold or on a line of their own."""
    name, attack = re.compile(NAME), re.compile(_ATTACK)
    apart = any(
        name.fullmatch(a.text) and not SECTION.fullmatch(a.text) and attack.match(b.text)
        for a, b in pairwise(lines)
    )
    for at, (line, after) in enumerate(pairwise([*lines, Line(0, "", False, "")])):
        rest = line.text.removeprefix(line.bold)
        if not (apart or line.bold) or re.match(_LABELS, line.text) or SECTION.fullmatch(line.text):
            continue
        if name.fullmatch(line.bold) and re.match(rf" (?:{_ATTACK}|\w+ Saving|The |If )", rest):
            lines[at] = line._replace(text=f"{line.bold}.{rest}")
        elif apart and name.fullmatch(line.text) and re.match(r"[A-Z]\S* .{25}", after.text):
            is_title = re.match(rf"(?i)(?:{SIZES}) ", after.text)
            lines[at] = line if is_title else line._replace(text=f"{line.text}.")
    return lines
