"""Finds the stat blocks in an Obsidian note, which Fantasy Statblocks writes as YAML."""

import re
import textwrap
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from fracas.errors import BadInput, quoted
from fracas.models import one_line

MAX_BLOCKS = 300
MAX_BLOCK = 50_000
"""Characters in one block."""
MAX_YAML = 1_000_000
"""Characters in all of a note's blocks."""
_MAX_VALUES = 10_000
_MAX_DEPTH = 20

_FOR_OBSIDIAN = {
    *("layout", "statblock", "source", "tags", "aliases", "cssclass", "cssclasses", "dice"),
    *("columns", "columnwidth", "columnheight", "forcecolumns", "bestiary", "obsidianuimode"),
}
_FENCE = re.compile(r"^([ \t>]{0,20})(`{3,9}|~{3,9})[ \t]{0,9}statblock[ \t]{0,99}$", re.M | re.I)
_FRONT = re.compile(r"\s{0,99}---[ \t]{0,99}\n(.*?\n)---", re.S)
_MARKED = re.compile(r"^statblock: {0,9}[\"']?(?:true|yes)\b", re.M | re.I)
_BARE = re.compile(r"^(?:stats: {0,9}(?:\[|$)|thaco:)", re.M)
_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n,]{0,200}\|)?([^\[\]|\n,]{1,200})\]\]")
_PROSE = re.compile(r"^([ -]{0,20}(?:desc|text): +)([^\s\"'|>\[{].*: .*)$", re.M)


class Block(NamedTuple):
    line: int
    fields: dict[str, Any]
    """Text, lists and objects only. Numbers stay text, so that `1-1` and `010` are as typed."""
    warnings: tuple[str, ...]


def is_note(text: str) -> bool:
    """Whether reading it needs the YAML library."""
    return bool(_spans(text))


def _spans(text: str) -> list[tuple[int, str]]:
    """Each block's first line number and its YAML."""
    if text.lstrip()[:1] in "{[" and not text.lstrip().startswith("[["):
        return []
    found, at = [], 0
    front = _FRONT.match(text[: MAX_BLOCK + 999])
    if front and _MARKED.search(front[1]):
        found.append((text.count("\n", 0, front.start(1)) + 1, front[1]))
    while len(found) <= MAX_BLOCKS and (fence := _FENCE.search(text, at)):
        close = re.compile(rf"^[ \t>]{{0,20}}{fence[2]}", re.M).search(text, fence.end())
        body = text[fence.end() + 1 : close.start() if close else len(text)]
        if depth := fence[1].count(">"):  # inside a callout
            body = re.sub(rf"(?m)^(?: {{0,9}}>){{{depth}}} ?", "", body)
        found.append((text.count("\n", 0, fence.end()) + 2, body))
        at = close.end() if close else len(text)
    if not found and _BARE.search(text[:MAX_BLOCK]) and re.search("^name:", text[:MAX_BLOCK], re.M):
        found.append((1, front[1] if front and _BARE.search(front[1]) else text))
    return found


@lru_cache(maxsize=1)  # each game is asked in turn
def blocks(text: str) -> tuple[Block, ...]:
    spans = _spans(text)
    if len(spans) > MAX_BLOCKS or sum(len(body) for _, body in spans) > MAX_YAML:
        limit = f"{MAX_BLOCKS} stat blocks and {MAX_YAML:,} characters in them"
        raise BadInput(f"this is too much at once; the limit is {limit}")
    return tuple(_block(line, body) for line, body in spans)


def _block(line: int, body: str) -> Block:
    import yaml

    if len(body) > MAX_BLOCK:
        raise BadInput(f"line {line}: this stat block runs past {MAX_BLOCK:,} characters")
    body = _LINK.sub(r"\1", textwrap.dedent(body.replace("\u00a0", " ").expandtabs(2)))
    builder = _Builder(line)
    try:
        try:
            fields = builder.built(body)
        except yaml.YAMLError:
            # The usual slip is a description with `Hit:` in it, and no quotes around it.
            builder = _Builder(line)
            fields = builder.built(_PROSE.sub(_in_quotes, body))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = one_line(str(getattr(error, "problem", "") or "it has a control character"))
        where = line + (mark.line if mark else 0)
        raise BadInput(f"line {where}: this is not valid YAML ({cause[:200]})") from None
    if not isinstance(fields, dict):
        raise BadInput(f"line {line}: a stat block should be lines such as “name: Imp”")
    return Block(line, fields, tuple(builder.warnings))


def _in_quotes(found: re.Match[str]) -> str:
    return found[1] + "'" + found[2].replace("'", "''") + "'"


class _Builder:
    """Builds from the parser's events, to stop at a limit before an alias has been expanded."""

    def __init__(self, line: int) -> None:
        self._line, self._count = line, 0
        self._anchors: dict[str, tuple[Any, int]] = {}
        self.warnings: list[str] = []

    def built(self, body: str) -> Any:
        import yaml

        self._events = yaml.parse(body, yaml.BaseLoader)
        first = next((e for e in self._events if isinstance(e, yaml.NodeEvent)), None)
        value = self._value(first, 0) if first else None
        for event in self._events:
            if isinstance(event, yaml.CollectionStartEvent):
                raise BadInput(f"line {self._line}: give each creature a statblock of its own")
        return value

    def _spend(self, values: int, depth: int) -> None:
        self._count += values
        if self._count > _MAX_VALUES or depth > _MAX_DEPTH:
            limit = f"{_MAX_VALUES:,} values, with its aliases, or {_MAX_DEPTH} levels"
            raise BadInput(f"line {self._line}: this stat block has more than {limit}")

    def _value(self, event: Any, depth: int) -> Any:
        import yaml

        before = self._count
        self._spend(1, depth)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                where = self._line + getattr(event.start_mark, "line", 0)
                raise BadInput(f"line {where}: put quotes around text that begins with *")
            value, size = self._anchors[event.anchor]
            self._spend(size, depth)
            return value
        if isinstance(event, yaml.ScalarEvent):
            self._spend(len(event.value) // 50, depth)
            value = None if not event.style and event.value in ("null", "~") else event.value
        else:
            value = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                value.append(self._value(inner, depth + 1))
            if isinstance(event, yaml.MappingStartEvent):
                value = self._mapping(value[::2], value[1::2])
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before
        return value

    def _mapping(self, keys: list[Any], values: list[Any]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in zip(map(str, keys), values, strict=True):
            if key == "<<" and isinstance(value, dict):
                found = value | found
                continue
            if found.get(key, value) != value and "<<" not in keys:
                self.warnings.append(f"{quoted(key)} is given twice; the later one is used")
            found[key] = value
        return found


def other_keys(fields: dict[str, Any], read: Collection[str]) -> list[str]:
    """Those that say something which has not been read, as a warning names them."""
    keys = [key.strip().lower() for key, value in fields.items() if value]
    others = [key for key in keys if key not in read and key not in _FOR_OBSIDIAN]
    return ["picture" if key == "image" else quoted(key) for key in others[:40]]


def named(block_part: Any) -> tuple[str, str]:
    """A trait or an action, as `{name, desc}`, `[name, desc]`, `{Name: desc}` or bare text."""
    if isinstance(block_part, list) and block_part:
        name, *rest = block_part
        return flat(name), " ".join(map(flat, rest))
    given = getattr(block_part, "fields", block_part)
    if not isinstance(given, dict):
        return "", flat(given)
    lower = {key.strip().lower(): value for key, value in given.items()}
    if not lower.keys() & {"name", "desc", "text"}:
        return flat(list(given)[:1]), " ".join(map(flat, given.values()))
    return flat(lower.get("name")), flat(lower.get("desc") or lower.get("text"))


def flat(value: Any) -> str:
    """As one piece of text, however YAML has split it at its commas and colons."""
    value = getattr(value, "fields", value)
    if isinstance(value, dict):
        return ", ".join(f"{key}: {flat(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(filter(None, map(flat, value)))
    return "" if value is None else str(value).strip()
