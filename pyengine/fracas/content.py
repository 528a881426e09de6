"""Content is data: packs of entries, built in or homebrew, read by one loader."""

import re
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

Temperament = Literal["brute", "skirmisher", "caster", "coward"]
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

    @property
    def temperament(self) -> Temperament | None:
        """How the app plays it, unless the encounter says. With none, its attacks decide."""
        return None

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
_ENTRY = re.compile(r"^\[([\w-]+)\]", re.MULTILINE)
_NAME = re.compile(r'\[.*\n(?:\w.*\n)*?name = "([^"\\]+)"')


def written_id(written: Mapping[str, JsonValue]) -> str:
    """The id that an entry will have once it is read."""
    if isinstance(entry_id := written.get("id"), str) and entry_id:
        return slug(entry_id)
    given = {key.strip().lower(): value for key, value in written.items()}
    return slug(str(given.get("id") or given.get("name") or ""))


@cache
def _pack(folders: Folders, kind: str) -> dict[str, str]:
    """The text of each entry of `<kind>.toml` and `<kind>-*.toml`, to be parsed when needed.

    An entry runs from the line `[its-id]` to the next such line.
    """
    entries: dict[str, str] = {}
    for folder in folders:
        for path in sorted([*folder.glob(f"{kind}.toml"), *folder.glob(f"{kind}-*.toml")]):
            top, *parts = _ENTRY.split(path.read_text(encoding="utf-8"))
            entries |= dict.fromkeys(tomllib.loads(top), top)
            for entry_id, body in zip(parts[::2], parts[1::2], strict=True):
                entries[entry_id] = f"[{entry_id}]{body}"
    return entries


@cache
def _glance(folders: Folders, kind: str, field: str) -> dict[str, str]:
    line = re.compile(rf'^{field} = "?([^"\n]*)', re.MULTILINE)
    heads = ((key, text.partition("\n[")[0]) for key, text in _pack(folders, kind).items())
    return {key: found[1] for key, head in heads if (found := line.search(head))}


@cache
def _built_in(folders: Folders, kinds: Kinds, kind: str, entry_id: str) -> Entry:
    written = tomllib.loads(_pack(folders, kind)[entry_id])[entry_id] | {"id": entry_id}
    with reading(kind, entry_id):
        return Library(folders, dict(kinds), {}).read(kind, written)


class Library:
    """A game's content, with an encounter's homebrew laid over it. Packs are parsed when needed."""

    def __init__(self, folders: Folders, kinds: Mapping[str, Any], homebrew: Homebrew) -> None:
        self._folders = folders
        self._kinds = kinds
        self._homebrew: dict[tuple[str, str], Entry] = {}
        self._unread: dict[tuple[str, str], tuple[int, Mapping[str, JsonValue]]] = {}
        self._own: dict[tuple[str, str], None] = {}
        for kind, entries in homebrew.items():
            with reading("homebrew"):
                self._model(kind)
            for index, written in enumerate(entries):
                key = kind, written_id(written)
                with reading("homebrew", kind, index):
                    if key in self._unread:
                        self.read(kind, written)  # it may only lack a name
                        raise BadInput(f"two entries have the id {key[1]!r}")
                self._unread[key] = index, written
        self._own = dict.fromkeys(self._unread)
        for key in self._own:  # entries name each other, in any order
            self.get(*key)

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
        own = [entry_id for of, entry_id in self._own if of == kind]
        return list(dict.fromkeys([*own, *_pack(self._folders, kind)]))

    def has(self, kind: str, entry_id: str) -> bool:
        return entry_id in _pack(self._folders, kind) or (kind, entry_id) in self._own

    def names(self, kind: str) -> dict[str, str]:
        """Each entry's name by its id, with no more of the pack parsed than that takes."""
        pack, found = _pack(self._folders, kind), {}
        for entry_id in self.ids(kind):
            plain = (kind, entry_id) not in self._homebrew and _NAME.match(pack[entry_id])
            found[entry_id] = plain[1] if plain else self.get(kind, entry_id).name
        return found

    def glance(self, kind: str, field: str) -> dict[str, str]:
        """One plain field of each entry that gives it, as text, with none of the pack parsed."""
        own = {each.id: str(getattr(each, field)) for each in self.own(kind)}
        return _glance(self._folders, kind, field) | own

    def glance_at(self, kind: str, entry_id: str, field: str) -> str | None:
        """That field of one entry, in the same way."""
        if entry := self._homebrew.get((kind, entry_id)):
            return str(getattr(entry, field))
        if (kind, entry_id) in self._unread:
            return str(getattr(self.get(kind, entry_id), field))
        return _glance(self._folders, kind, field).get(entry_id)

    def own(self, kind: str) -> list[Entry]:
        """The homebrew of that kind."""
        return [self._homebrew[key] for key in self._own if key[0] == kind]

    def get(self, kind: str, entry_id: str) -> Entry:
        if unread := self._unread.pop((kind, entry_id), None):
            with reading("homebrew", kind, unread[0]):
                self._homebrew[kind, entry_id] = self.read(kind, unread[1])
        if entry := self._homebrew.get((kind, entry_id)):
            return entry
        if entry_id not in _pack(self._folders, kind):
            raise unknown(kind.removesuffix("s"), entry_id, self.ids(kind))
        return _built_in(self._folders, tuple(self._kinds.items()), kind, entry_id)

    def all(self, kind: str) -> list[Entry]:
        return [self.get(kind, entry_id) for entry_id in self.ids(kind)]

    def creature(self, entry_id: str) -> StatBlock:
        """A game may keep those that only its rules bring in apart, as `summons`."""
        own = self.has("creatures", entry_id)
        apart = not own and "summons" in self._kinds and self.has("summons", entry_id)
        block = self.get("summons" if apart else "creatures", entry_id)
        assert isinstance(block, StatBlock)
        return block
