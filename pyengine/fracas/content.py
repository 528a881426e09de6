"""Content is data: packs of entries, built in or homebrew, read by one loader."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, TypeAdapter, ValidationInfo
from pydantic_core import CoreSchema, core_schema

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


def _with_id(entry: Entry) -> Entry:
    if not (entry.id or slug(entry.name)):
        raise BadInput("name: needs a letter or a digit")
    return entry if entry.id else entry.model_copy(update={"id": slug(entry.name)})


class by_id:
    """Annotates a field that holds an entry of that kind, given by its id or written out."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def _find(self, written: Any, info: ValidationInfo) -> Any:
        assert isinstance(info.context, Library)
        return info.context.get(self._kind, slug(written)) if isinstance(written, str) else written

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        named = core_schema.no_info_after_validator_function(_with_id, handler(source))
        return core_schema.with_info_before_validator_function(self._find, named)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        return {**handler(schema), "listed": self._kind}


Folders = tuple[Path, ...]
Kinds = tuple[tuple[str, Any], ...]


@cache
def _pack(folders: Folders, kind: str) -> dict[str, dict[str, Any]]:
    """The entries of `<kind>.toml` and `<kind>-*.toml`, each a table named by its id."""
    entries: dict[str, dict[str, Any]] = {}
    for folder in folders:
        for path in sorted([*folder.glob(f"{kind}.toml"), *folder.glob(f"{kind}-*.toml")]):
            entries |= tomllib.loads(path.read_text(encoding="utf-8"))
    return entries


@cache
def _built_in(folders: Folders, kinds: Kinds, kind: str, entry_id: str) -> Entry:
    written = _pack(folders, kind)[entry_id] | {"id": entry_id}
    with reading(kind, entry_id):
        return Library(folders, dict(kinds), {}).read(kind, written)


class Library:
    """A game's content, with an encounter's homebrew laid over it. Packs are parsed when needed."""

    def __init__(self, folders: Folders, kinds: Mapping[str, Any], homebrew: Homebrew) -> None:
        self._folders = folders
        self._kinds = kinds
        self._homebrew: dict[tuple[str, str], Entry] = {}
        for kind in sorted(homebrew, key="creatures".__eq__):  # last, as they name the others
            with reading("homebrew"):
                self._model(kind)
            for index, written in enumerate(homebrew[kind]):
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
            entry: Entry = adapter(self._model(kind)).validate_python(written, context=self)
        return _with_id(entry)

    def ids(self, kind: str) -> list[str]:
        self._model(kind)
        own = [entry_id for of, entry_id in self._homebrew if of == kind]
        return list(dict.fromkeys([*own, *_pack(self._folders, kind)]))

    def get(self, kind: str, entry_id: str) -> Entry:
        if entry := self._homebrew.get((kind, entry_id)):
            return entry
        if entry_id not in _pack(self._folders, kind):
            raise unknown(kind.removesuffix("s"), entry_id, self.ids(kind))
        return _built_in(self._folders, tuple(self._kinds.items()), kind, entry_id)

    def all(self, kind: str) -> list[Entry]:
        return [self.get(kind, entry_id) for entry_id in self.ids(kind)]

    def creature(self, entry_id: str) -> StatBlock:
        block = self.get("creatures", entry_id)
        assert isinstance(block, StatBlock)
        return block
