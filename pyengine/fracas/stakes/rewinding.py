"""Puts a fight back as it was, in place, so that the offers made on it stay good."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any

from fracas.fight import AnyFight


@cache
def _layout(kind: type) -> tuple[tuple[str, ...], Callable[[Any], Any]] | None:
    """The fields of a dataclass that can change, and what reads them all."""
    if not is_dataclass(kind) or kind.__dataclass_params__.frozen or not fields(kind):  # type: ignore[attr-defined]
        return None
    names = tuple(each.name for each in fields(kind))
    return names, attrgetter(*names, names[0])


class Bookmark:
    def __init__(self, fight: AnyFight) -> None:
        self._fight, self._own = fight, dict(vars(fight))
        self._records: list[tuple[Any, tuple[str, ...], Callable[[Any], Any], Any]] = []
        own = (each for each in self._own.values() if isinstance(each, list | dict | set))
        self._collections: list[tuple[Any, Any]] = [(each, each.copy()) for each in own]
        self._note(fight.state)

    def _note(self, thing: Any) -> None:
        kind: type = type(thing)
        if kind is list or kind is dict or kind is set:
            self._collections.append((thing, thing.copy()))
            held = thing.values() if kind is dict else thing
        elif layout := _layout(kind):
            held = layout[1](thing)
            self._records.append((thing, *layout, held))
            held = held[:-1]
        else:
            return
        for each in held:
            if type(each) not in (int, str, bool, tuple) and each is not None:
                self._note(each)

    def rewind(self) -> None:
        for record, names, read, values in self._records:
            if read(record) != values:
                for name, value in zip(names, values, strict=False):
                    setattr(record, name, value)
        for collection, held in self._collections:
            if type(collection) is list:
                collection[:] = held
            elif collection != held or list(collection) != list(held):
                collection.clear()
                collection.update(held)
        vars(self._fight).clear()
        vars(self._fight).update(self._own)
