"""Reads other tools' files and pasted text. Each game knows its own formats."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fracas import pictures, registry
from fracas.arena import Arena
from fracas.content import Entry, Homebrew
from fracas.encounter import Encounter, MapFile
from fracas.errors import BadInput
from fracas.models import reading
from fracas.packs import Pack
from fracas.parties import Party

MAX_BYTES = 5_000_000
"""Of a game's formats. A map may be as large as `pictures.MAX_FILE`."""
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

    def entries(self) -> dict[str, list[Entry]]:
        """The content that it brings, by kind."""
        document = self.document
        if isinstance(document, MapFile):
            return {}
        library = registry.ruleset(document.ruleset)(document.profile).library(document.homebrew)
        return {kind: library.own(kind) for kind in document.homebrew}


def pack(ruleset_id: str, name: str, homebrew: Homebrew) -> Pack:
    with reading():
        return Pack.model_validate({"ruleset": ruleset_id, "name": name, "homebrew": homebrew})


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
    if len(data) > MAX_BYTES:
        raise BadInput(f"this is larger than {MAX_BYTES // 1_000_000} MB")
    try:
        raw = data if isinstance(data, str) else data.decode()
        raw.encode()
    except UnicodeError:
        raise BadInput("this is not UTF-8 text; save it as UTF-8") from None
    text = raw.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise BadInput("this is empty")
    return Source(text, raw, party)


def read_as(ruleset_id: str, source: Source) -> Imported | None:
    """What that game makes of it, checked; None if it is in none of the game's formats."""
    game = registry.ruleset(ruleset_id)
    if source.party and source.party.ruleset != game.id:
        return None
    with reading():
        found = game().read(source)
    if found:
        if isinstance(found.document, Encounter):
            Arena(found.document)
        elif isinstance(found.document, Party):
            found.document.camp()
        else:
            found.entries()
    return found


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
