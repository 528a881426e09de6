"""A pack: homebrew on its own, to keep and to pass on."""

import re
from collections.abc import Iterable, Iterator, Mapping

from pydantic import JsonValue

from fracas.content import Homebrew, Library, written_id
from fracas.encounter import Versioned, WrittenHomebrew
from fracas.errors import BadInput, quoted
from fracas.models import Id, Name, slug
from fracas.ruleset import AnyRuleset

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


def laid_over(rules: AnyRuleset, older: Homebrew, newer: Homebrew) -> tuple[Written, Library]:
    """Both merged, and read. An error counts the entries as `newer` lists them."""
    both = merged(older, newer)

    def as_given(place: re.Match[str]) -> str:
        kind, index = place[1], int(place[2])
        if index >= len(both.get(kind, ())):  # the user's text only looks like a place
            return place[0]
        entry_id = written_id(both[kind][index])
        ids = [written_id(entry) for entry in newer.get(kind, ())]
        if entry_id in ids:
            return f"homebrew.{kind}[{len(ids) - 1 - ids[::-1].index(entry_id)}]"
        return f"your own {quoted(entry_id)} would no longer read, at {kind}.{entry_id}"

    try:
        return both, rules.library(both)
    except BadInput as error:
        place = r"(?:^|(?<=: ))homebrew\.([\w-]+)\[(\d+)\]"
        raise BadInput(re.sub(place, as_given, str(error))) from None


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
