"""Reads other tools' files and pasted text. Each game knows its own formats."""

from collections.abc import Iterable
from typing import NamedTuple

from fracas import registry
from fracas.arena import Arena
from fracas.content import Entry, Homebrew
from fracas.encounter import Encounter
from fracas.errors import BadInput
from fracas.models import reading
from fracas.packs import Pack
from fracas.parties import Party

MAX_BYTES = 5_000_000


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
    document: Pack | Party | Encounter
    warnings: tuple[str, ...] = ()
    """Whatever was guessed, left out or left to the game master."""
    takes_party: bool = False
    """Whether `Source.party` would have a part in it."""

    def entries(self) -> dict[str, list[Entry]]:
        """The content that it brings, by kind."""
        document = self.document
        library = registry.ruleset(document.ruleset)(document.profile).library(document.homebrew)
        return {kind: library.own(kind) for kind in document.homebrew}


def pack(ruleset_id: str, name: str, homebrew: Homebrew) -> Pack:
    with reading():
        return Pack.model_validate({"ruleset": ruleset_id, "name": name, "homebrew": homebrew})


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
    known = "; ".join(f"for {game.name}, {game.formats}" for game in rules if game.formats)
    if not known:
        return BadInput(f"{rules[0].name} has no formats to import")
    return BadInput(f"this is in no format that Fracas imports. It reads, {known}")


def convert(
    data: bytes | str, ruleset_id: str | None = None, party: Party | None = None
) -> Imported:
    """Another tool's file as a pack, a party or an encounter. Any game may claim it."""
    source, games = source_of(data, party), [ruleset_id] if ruleset_id else list(registry.index())
    for game in games:
        if found := read_as(game, source):
            return found
    raise not_understood(games)
