"""A pack: homebrew on its own, to keep and to pass on."""

from collections.abc import Iterable, Iterator, Mapping

from pydantic import JsonValue

from fracas.content import Homebrew, written_id
from fracas.encounter import Versioned, WrittenHomebrew
from fracas.models import Id, Name, slug

Written = dict[str, list[dict[str, JsonValue]]]


class Pack(Versioned):
    ruleset: Id
    name: Name = "Homebrew"
    profile: Name | None = None
    homebrew: WrittenHomebrew


def merged(older: Homebrew, newer: Homebrew) -> Written:
    """Both, with each entry stating its id. Of two with one id, the newer is kept."""
    kinds: dict[str, dict[str, dict[str, JsonValue]]] = {}
    for homebrew in (older, newer):
        for kind, entries in homebrew.items():
            for entry in entries:
                rest = {key: value for key, value in entry.items() if slug(key) != "id"}
                entry_id = written_id(entry)
                kinds.setdefault(kind, {})[entry_id] = {"id": entry_id, **rest}
    return {kind: list(entries.values()) for kind, entries in kinds.items()}


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        if len(value) <= 80:
            yield slug(value)
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _names_in(part)


def used(homebrew: Homebrew, by: Iterable[object]) -> Written:
    """The entries that are named anywhere in `by`, and those that they name in turn."""
    unused: dict[str, list[Mapping[str, JsonValue]]] = {}
    ids = {kind: [written_id(entry) for entry in entries] for kind, entries in homebrew.items()}
    for kind, entries in homebrew.items():
        for entry_id, entry in zip(ids[kind], entries, strict=True):
            unused.setdefault(entry_id, []).append(entry)
    waiting = list(by) if unused else []
    while waiting:
        for name in _names_in(waiting.pop()):
            waiting += unused.pop(name, ())
    kept = {
        kind: [dict(e) for e, name in zip(entries, ids[kind], strict=True) if name not in unused]
        for kind, entries in homebrew.items()
    }
    return {kind: entries for kind, entries in kept.items() if entries}
