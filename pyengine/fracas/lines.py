"""Pasted text as plain lines, whether it came from a PDF, a web page, Markdown or HTML."""

import html
import re
import unicodedata
from typing import NamedTuple

_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "‑": "-", "‐": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "|": " "}
    | dict.fromkeys("\ufeff\u200b\u200e\u00ad", "")
)
_CONTROL = re.compile(r"\x1b\[[0-9;]{0,40}m|[\x00-\x08\x0e-\x1b\x7f]")
"""A terminal's colour codes, and padding."""
_BREAK = re.compile(r"<(?:br|hr|/p|/div|/h\d|/li|/tr)\b[^<>]{0,200}>", re.I)
_HEADING = re.compile(r"<h\d\b[^<>]{0,200}>", re.I)
_BOLD = re.compile(r"</?(?:b|strong)\b[^<>]{0,200}>", re.I)
_CELL = re.compile(r"</?t[dh]\b[^<>]{0,200}>", re.I)
_TAG = re.compile(r"<[a-zA-Z/!][^<>]{0,400}>")
_LINK = re.compile(r"!?\[([^\[\]]{0,100})\]\([^()]{0,400}\)")
# Quotes and bullets, and the fences and page breaks of Homebrewery and GM Binder.
_MARGIN = re.compile(
    r"^(?:[>\s]|[-*+•](?=\s(?!\d{1,3}\b(?!/)))|\{\{[\w,:-]*|\\(?:page|column)\w*|```\w*)+"
)
_NAMED = re.compile(r"[*_]{2,3}([^*_]{1,120})[*_]{2,3}([.:]?)")
_COPIED = (
    (r"(\b[a-z]{0,12}(?:f[il]|[ﬁﬂ])|ff[il]|[ﬃﬄ]|(?<=\w{3}i)(?:fi|ﬁ)) (?=[a-z])", r"\1"),  # a gap
    (r"\xad(?=\n)", "-"),
    (r"(?<=\w{3}i)[\0\ufffd](?=ed)|[\0\ufffd](?=re\b)", "fi"),  # a ligature that was lost
    (r"[\0\ufffd](?=y \d)", "fl"),
    (r"\[\[(?:[^\[\]|\n]{0,100}\|)?([^\[\]|\n]{1,100})\]\]", r"\1"),
    (r"\[![\w-]{1,30}\][-+]?|(?<!`)`(?!`)", ""),
)
"""What a PDF does to hyphens and ligatures, and a note's own markup."""


class Line(NamedTuple):
    number: int
    text: str
    heading: bool
    bold: str
    """What it starts with in bold, with the full stop that may follow."""


def lines_of(text: str) -> list[Line]:
    """Those that say something."""
    lines = []
    for number, written in enumerate(_CONTROL.sub("", text).splitlines(), 1):
        marked = _BOLD.sub("**", _HEADING.sub("\n# ", _BREAK.sub("\n", written)))
        bare = html.unescape(_TAG.sub("", _CELL.sub(" ", marked)))
        for piece in unicodedata.normalize("NFKC", bare).translate(_PLAIN).split("\n"):
            piece = _MARGIN.sub("", _LINK.sub(r"\1", piece))
            words = " ".join(re.sub(r"[*_\\]|::|\}\}", "", piece).split()).strip("# ")
            if any(character.isalnum() for character in words):
                named = _NAMED.match(piece)
                bold = " ".join("".join(named.groups()).split()) if named else ""
                lines.append(Line(number, words, piece.startswith("#"), bold))
    return lines


def copied_lines(text: str) -> list[Line]:
    """Of what a person has pasted, which needs more mending than another tool's file."""
    for written, plain in _COPIED:
        text = re.sub(written, plain, text)
    return lines_of(text)


def joined(start: str, rest: str) -> str:
    """Mend a wrapped line, and the word that a PDF broke across it."""
    if not re.search(r"\w-$", start[-2:]):
        return f"{start} {rest}".strip()
    compound = re.search(r"(\d|foot|shape|non)-$", start[-6:], re.I) or not rest[0].islower()
    return start + rest if compound else start[:-1] + rest
