"""Homebrew with a built-in id replaces it everywhere, so an imported namesake gets its own id."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from fracas import registry
from fracas.content import Entry
from fracas.packs import Pack


class Namesakes:
    """A pack's `homebrew` and `entries` with those ids changed, and the references to them."""

    def __init__(
        self, pack: Pack, entries: Mapping[str, list[Entry]], references: Mapping[str, str]
    ) -> None:
        game = registry.ruleset(pack.ruleset)
        self._rules, self._references = game(pack.profile), references
        self._libraries = [game(profile).library() for profile in game.profiles]
        self._ids: dict[tuple[str, str], str] = {}
        self.homebrew = {kind: [*listed] for kind, listed in pack.homebrew.items()}
        self.entries = {kind: [*listed] for kind, listed in entries.items()}
        self.names: list[str] = []

    def part(self) -> Iterator[None]:
        """Does the work, and yields after each built-in entry that it has had to read."""
        yield from self._rename()
        while self._follow():  # a copy of a built-in entry is no longer one once it has changed
            yield from self._rename()

    def _built_in(self, kind: str, entry_id: str) -> Entry | None:
        kinds = [kind] + ["summons"] * (kind == "creatures" and "summons" in self._rules.kinds)
        places = ((each, of) for of in kinds for each in self._libraries)
        return next((each.get(of, entry_id) for each, of in places if each.has(of, entry_id)), None)

    def _rename(self) -> Iterator[None]:
        """An exact copy keeps its id."""
        for kind, listed in self.entries.items():
            taken = {each.id for each in listed}
            for index, entry in enumerate(listed):
                if not (namesake := self._built_in(kind, entry.id)):
                    continue
                change = {"icon": namesake.icon}
                if entry.model_copy(update=change).model_dump() != namesake.model_dump():
                    ids = (f"{entry.id}-imported" + f"-{n}" * (n > 1) for n in count(1))
                    free = next(e for e in ids if e not in taken and not self._built_in(kind, e))
                    change["id"] = self._ids[kind, entry.id] = free
                    self.names.append(entry.name)
                self.homebrew[kind][index] = {**self.homebrew[kind][index], **change}
                listed[index] = entry.model_copy(update=change)
                yield

    def _follow(self) -> bool:
        """Whether any reference changed."""
        if not self._references or (pointed := self._pointed(self.homebrew)) == self.homebrew:
            return False
        library = self._rules.library(pointed)
        self.homebrew, self.entries = pointed, {kind: library.own(kind) for kind in pointed}
        return True

    def _pointed(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._pointed(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self._pointed(each, key) for each in value]
        if isinstance(value, str) and key in self._references:
            return self._ids.get((self._references[key], value), value)
        return value
