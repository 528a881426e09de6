"""Reads other tools' files and pasted text. Each game knows its own formats."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

from fracas import pictures, registry
from fracas.arena import Arena
from fracas.content import Entry, Homebrew, Library
from fracas.encounter import Encounter, MapFile
from fracas.errors import BadInput, quoted
from fracas.models import one_line, reading, slug
from fracas.namesakes import Namesakes
from fracas.packs import Pack
from fracas.parties import Party
from fracas.records import Record

MAX_BYTES = 20_000_000
"""Of JSON in a game's formats. A map may be as large as `pictures.MAX_FILE`."""
MAX_TEXT = 5_000_000
MAX_LINES = 50_000
"""These two are of anything else."""
MAX_CREATURES = 2000
"""As many as a pack holds."""
LEFT = "left to the game master: "
"""In a warning, after a creature's name. Its stat block says the same."""
MAP_FORMATS = "Universal VTT maps (.dd2vtt, .uvtt, .df2vtt)"


class Source(NamedTuple):
    text: str
    """With no byte-order mark, and `\\n` between lines."""
    raw: str
    """Exactly as it came, for a file that is to be written back."""
    party: Party | None = None
    """The party that the user picked to go with it."""


class Imported(NamedTuple):
    """What a game's `read` understood."""

    what: str
    """The kind of input, such as `A 2014 stat block`."""
    document: Pack | Party | Encounter | MapFile
    warnings: tuple[str, ...] = ()
    """Whatever was guessed, left out or left to the game master."""
    takes_party: bool = False
    """Whether `Source.party` would have a part in it."""
    checked: dict[str, list[Entry]] | None = None
    """Its `entries`, once they have been read. A thousand creatures take a second."""
    references: Mapping[str, str] = {}
    """The keys under which one of its entries may give another's id, each with that one's kind."""

    def entries(self) -> dict[str, list[Entry]]:
        """The content that it brings, by kind."""
        if self.checked is not None:
            return self.checked
        document = self.document
        if isinstance(document, MapFile):
            return {}
        library = registry.ruleset(document.ruleset)(document.profile).library(document.homebrew)
        return {kind: library.own(kind) for kind in document.homebrew}


Reading = Generator[float, None, Imported]
"""A long file on its way in. It yields the share that is done, often enough to keep a page live."""


def pack(ruleset_id: str, name: str, homebrew: Homebrew) -> Pack:
    with reading():
        return Pack.model_validate({"ruleset": ruleset_id, "name": name, "homebrew": homebrew})


def some(names: Sequence[str], most: int = 12) -> str:
    """The first names, and how many more there are."""
    rest = len(names) - most
    return one_line(", ".join(names[:most])) + f" and {rest:,} more" * (rest > 0)


def not_given(missing: Iterable[str]) -> list[str]:
    """A warning, if there is something that the file's tool always writes and the file lacks."""
    names = list(dict.fromkeys(missing))
    return [f"not in the file, so taken to be none or the usual: {some(names, 20)}"] * bool(names)


class Gathering:
    """A file's creatures, on their way into a pack. One that cannot be read spoils no other."""

    def __init__(self, ruleset_id: str, tool: str, library: Library, expected: int = 0) -> None:
        """`tool` ends the title, as in `A creature from Foundry`."""
        if expected > MAX_CREATURES:
            raise BadInput(f"this has {expected:,} creatures; the limit is {MAX_CREATURES:,}")
        self._ruleset_id, self._tool, self._library = ruleset_id, tool, library
        self._written: dict[str, dict[str, Any]] = {}
        self._numbers = defaultdict[str, Iterator[int]](lambda: count(2))
        self._blocks: list[Entry] = []
        self._failures: list[str] = []
        self._warnings: list[tuple[str, str]] = []
        self._unkept: dict[str, list[str]] = {}

    @contextmanager
    def entry(self, given: object, place: str) -> Iterator[None]:
        """A failure inside is noted, under the creature's name or else its place."""
        try:
            with reading():
                yield
        except BadInput as error:
            name = Record(given).get("name") if isinstance(given, dict) else None
            self._failures.append(f"{quoted(name) if isinstance(name, str) else place}: {error}")

    def keep(self, written: dict[str, Any], doubts: Iterable[str], unkept: Iterable[str]) -> None:
        """`unkept` names what a stat block has no place for, such as `picture`."""
        said, name = [*doubts], written["name"]
        if slug(name) in self._written:
            names = (f"{name} ({n})" for n in self._numbers[slug(name)])
            written = written | {"name": next(n for n in names if slug(n) not in self._written)}
            said.append("an earlier creature has its name, so it is numbered")
        block = self._library.read("creatures", written)
        self._written[block.id] = written
        self._blocks.append(block)
        if left := list(dict.fromkeys(each.partition(":")[0][:60] for each in block.manual)):
            said.append(f"{LEFT}{', '.join(left)}")
        self._warnings += [(block.name, each) for each in dict.fromkeys(said)]
        for each in dict.fromkeys(unkept):
            self._unkept.setdefault(each, []).append(block.name)

    def _said(self) -> Iterator[str]:
        """A doubt that several creatures share is told once."""
        whose: dict[str, list[str]] = {}
        for name, said in self._warnings:
            whose.setdefault(said, []).append(name)
        for name, said in self._warnings:
            if len(whose[said]) == 1 or said.startswith(LEFT):
                yield f"{name}: {said}"
            elif name == whose[said][0]:
                yield f"{said} ({some(whose[said])})"

    def imported(self, remarks: Iterable[str] = ()) -> Imported:
        names = [str(each["name"]) for each in self._written.values()]
        if not names:
            raise BadInput(next(iter([*self._failures, *remarks]), "this holds no creatures"))
        first = [*(f"Left out, {each}" for each in self._failures), *remarks]
        what, name = f"A creature from {self._tool}", names[0]
        if len(names) > 1:
            what = f"{len(names):,} creatures from {self._tool}"
            name = f"{names[0][:60]} and {len(names) - 1:,} more"
            first += [f"Not kept: {part} ({some(whose)})" for part, whose in self._unkept.items()]
        elif self._unkept:
            first.append(f"Not kept: {'; '.join(self._unkept)}")
        made = pack(self._ruleset_id, name, {"creatures": list(self._written.values())})
        return Imported(what, made, (*first, *self._said()), checked={"creatures": self._blocks})


def _beside_built_in(found: Imported, document: Pack) -> Reading:
    parted = Namesakes(document, found.entries(), found.references)
    yield from (1.0 for _ in parted.part())
    said = [f"Listed beside the built-in entry of the same name: {some(parted.names)}"]
    return found._replace(
        document=document.model_copy(update={"homebrew": parted.homebrew}),
        warnings=(*found.warnings, *said * bool(parted.names)),
        checked=parted.entries,
    )


def is_uvtt(data: bytes | str) -> bool:
    """Whether it is meant to be a Universal VTT map. Its picture may come first or last."""
    ends = (data[:50_000], data[-50_000:])
    text = "".join(end if isinstance(end, str) else end.decode(errors="ignore") for end in ends)
    text = text.replace("\0", "").lstrip("\ufeff \t\r\n")
    keys = r'"(map_size|map_origin|pixels_per_grid|line_of_sight)"\s{0,9}:'
    return text.startswith("{") and bool(re.search(keys, text, re.IGNORECASE))


def _map_file(data: bytes | str, name: str) -> Imported:
    from fracas import uvtt

    found, picture = uvtt.read(data, name)
    assert isinstance(found.document, MapFile)
    backdrop = found.document.map.picture
    held = {backdrop.id: pictures.encoded(picture)} if backdrop else {}
    return found._replace(document=found.document.model_copy(update={"pictures": held}))


def source_of(data: bytes | str, party: Party | None = None) -> Source:
    start = data[:99] if isinstance(data, str) else data[:99].decode(errors="ignore")
    most = MAX_BYTES if re.match(r"[\s\0\ufeff]*[{\[]", start) else MAX_TEXT
    if len(data) > most:
        raise BadInput(f"this is larger than {most // 1_000_000} MB")
    wide = isinstance(data, bytes) and data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    try:
        raw = data if isinstance(data, str) else data.decode("utf-16" if wide else "utf-8")
        raw.encode()
    except UnicodeError:
        raise BadInput("this is not UTF-8 text; save it as UTF-8") from None
    text = raw.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise BadInput("this is empty")
    if most == MAX_TEXT and len(text.splitlines()) > MAX_LINES:
        raise BadInput(f"this has more than {MAX_LINES:,} lines")
    return Source(text, raw, party)


def _checked(begun: Imported | Reading) -> Reading:
    with reading():
        found = begun if isinstance(begun, Imported) else (yield from begun)
    if isinstance(found.document, Encounter):
        Arena(found.document)
    elif isinstance(found.document, Party):
        found.document.camp()
    elif isinstance(found.document, Pack):
        return (yield from _beside_built_in(found, found.document))
    return found


def begin(ruleset_id: str, source: Source) -> Reading | None:
    """That game's reading of it; None if it is in none of the game's formats."""
    game = registry.ruleset(ruleset_id)
    if source.party and source.party.ruleset != game.id:
        return None
    with reading():
        begun = game().read(source)
    return _checked(begun) if begun else None


def advance(work: Reading, seconds: float = inf) -> Imported | float:
    """Read on for about that long. If that does not finish it, the share that is done."""
    until = perf_counter() + seconds
    try:
        while True:
            share = next(work)
            if perf_counter() >= until:
                return share
    except StopIteration as end:
        found: Imported = end.value
        return found


def read_as(ruleset_id: str, source: Source) -> Imported | None:
    """What that game makes of it, checked; None if it is in none of the game's formats."""
    found = (work := begin(ruleset_id, source)) and advance(work)
    return found if isinstance(found, Imported) else None


def not_understood(games: Iterable[str]) -> BadInput:
    rules = [registry.ruleset(game) for game in games]
    known = [MAP_FORMATS, *(f"for {game.name}, {game.formats}" for game in rules if game.formats)]
    return BadInput(f"this is in no format that Fracas imports. It reads {'; '.join(known)}")


def convert(
    data: bytes | str, ruleset_id: str | None = None, party: Party | None = None, name: str = ""
) -> Imported:
    """Another tool's file as a pack, a party, an encounter or a map. `name` is the file's."""
    if is_uvtt(data):
        return _map_file(data, name)
    source, games = source_of(data, party), [ruleset_id] if ruleset_id else list(registry.index())
    for game in games:
        if found := read_as(game, source):
            return found
    raise not_understood(games)
