"""Content is data: packs of entries, built in or homebrew, read by one loader."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, TypeAdapter

from fracas.errors import BadInput, unknown
from fracas.models import Id, Model, Name, Text, at_most, reading, slug

Homebrew = Mapping[str, Sequence[Mapping[str, JsonValue]]]
"""Entries by kind, as they are written in a file."""

Automation = Literal["full", "partial", "manual", "narrative"]


class Entry(Model):
    """A creature, a spell, or whatever else a game lists."""

    id: Id = ""
    name: Name
    icon: Id = Field(default="cowled", json_schema_extra={"format": "icon"})
    manual: Annotated[tuple[Text, ...], at_most(40)] = Field(
        default=(),
        title="Left to the game master",
        description="Name each part, with a line on running it",
    )

    @property
    def automation(self) -> Automation:
        return "partial" if self.manual else "full"

    def figures(self) -> dict[str, JsonValue]:
        """The numbers that `fracas list` shows."""
        return {}


class StatBlock(Entry):
    """Immutable, and shared by every creature made from it."""

    @property
    def footprint(self) -> int:
        """The side of its square, in cells."""
        return 1

    @property
    def is_hero(self) -> bool:
        """Whether it is meant for a player. It only sorts the lists in the interface."""
        return False

    def behaviours(self) -> tuple[str, ...]:
        """The names under which hooks apply to it."""
        return ()

    @cached_property
    def hook_keys(self) -> tuple[str, ...]:
        return self.behaviours()


@cache
def adapter(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(model)


@cache
def _pack(folder: Path, kind: str) -> dict[str, dict[str, Any]]:
    """The entries of `<kind>.toml` and `<kind>-*.toml`, each a table named by its id."""
    entries: dict[str, dict[str, Any]] = {}
    for path in sorted([*folder.glob(f"{kind}.toml"), *folder.glob(f"{kind}-*.toml")]):
        entries |= tomllib.loads(path.read_text(encoding="utf-8"))
    return entries


@cache
def _built_in(folder: Path, kind: str, model: Any, entry_id: str) -> Entry:
    with reading(kind, entry_id):
        entry: Entry = adapter(model).validate_python(
            _pack(folder, kind)[entry_id] | {"id": entry_id}
        )
    return entry


class Library:
    """A game's content, with an encounter's homebrew laid over it. Packs are parsed when needed."""

    def __init__(self, folder: Path, kinds: Mapping[str, Any], homebrew: Homebrew) -> None:
        self._folder = folder
        self._kinds = kinds
        self._homebrew: dict[tuple[str, str], Entry] = {}
        for kind, entries in homebrew.items():
            with reading("homebrew"):
                self._model(kind)
            for index, written in enumerate(entries):
                with reading("homebrew", kind, index):
                    entry = self.read(kind, written)
                    if (kind, entry.id) in self._homebrew:
                        raise BadInput(f"two entries have the id {entry.id!r}")
                self._homebrew[kind, entry.id] = entry

    def _model(self, kind: str) -> Any:
        if kind not in self._kinds:
            raise unknown("kind", kind, self._kinds)
        return self._kinds[kind]

    def read(self, kind: str, written: Mapping[str, JsonValue]) -> Entry:
        """Validate one entry. Its id defaults to its name's."""
        with reading():
            entry: Entry = adapter(self._model(kind)).validate_python(written)
        if not (entry.id or slug(entry.name)):
            raise BadInput("name: needs a letter or a digit")
        return entry if entry.id else entry.model_copy(update={"id": slug(entry.name)})

    def ids(self, kind: str) -> list[str]:
        self._model(kind)
        own = [entry_id for of, entry_id in self._homebrew if of == kind]
        return list(dict.fromkeys([*own, *_pack(self._folder, kind)]))

    def get(self, kind: str, entry_id: str) -> Entry:
        if entry := self._homebrew.get((kind, entry_id)):
            return entry
        if entry_id not in _pack(self._folder, kind):
            raise unknown(kind.removesuffix("s"), entry_id, self.ids(kind))
        return _built_in(self._folder, kind, self._kinds[kind], entry_id)

    def all(self, kind: str) -> list[Entry]:
        return [self.get(kind, entry_id) for entry_id in self.ids(kind)]

    def creature(self, entry_id: str) -> StatBlock:
        block = self.get("creatures", entry_id)
        assert isinstance(block, StatBlock)
        return block
