"""Saves a fight after every command, at a cost that does not grow with the fight."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import fracas
from fracas.content import adapter
from fracas.events import Event
from fracas.history import Point
from fracas_web.screen import Journal
from fracas_web.shelf import FIGHT, Label, Shelf, new_id

_STEPS, _UNDOS, _REDOS = 30, 6, 50
_PARTS: dict[str, Any] = {"log": list[Event], "past": Point}


class Autosave:
    """The state and the latest history go on the shelf, and all of the history in the journal.

    The journal is slow, so it gets each part long before the shelf drops it. A tab that dies
    with a write on its way then leaves no gap.
    """

    def __init__(self, shelf: Shelf, journal: Journal, record_id: str, revision: str = "") -> None:
        self._shelf, self._journal = shelf, journal
        self.id, self.revision = record_id, revision
        self._filed = {"log": 0, "past": 0}

    @property
    def failed(self) -> bool:
        return self._shelf.holds(FIGHT, self.id)

    def overtaken(self) -> bool:
        """Whether another tab has saved this fight since this one did."""
        return self._shelf.revision(FIGHT, self.id) not in (None, self.revision)

    def save(self, table: fracas.Table, status: str) -> None:
        """If another tab got there first, its fight is kept and this one goes on as a copy."""
        if self.overtaken():
            self._shelf.let_go(FIGHT, self.id)
            self.id, self._filed = new_id(), {"log": 0, "past": 0}
        whole, encounter = table.history, table.arena.encounter
        document = table.dump(whole.latest(_STEPS, _UNDOS, _REDOS))
        label = Label(
            self.id, encounter.name, encounter.ruleset, status, time.time(), self.revision
        )
        self.revision = self._shelf.put_or_hold(FIGHT, label, document)
        self._file("log", whole.log, whole.log_start, whole.logged)
        self._file("past", whole.past, whole.past_start, whole.past_start + len(whole.past))

    def _file(self, part: str, items: list[Any], start: int, end: int) -> None:
        for index in range(max(self._filed[part], start), min(end, start + len(items))):
            text = adapter(_PARTS[part]).dump_json(items[index - start]).decode()
            self._journal.put(self.id, part, index, text)
        self._filed[part] = end

    async def recall(self, table: fracas.Table) -> None:
        """Give a reopened fight its older log and undo history back."""
        history = table.history
        starts = {"log": history.log_start, "past": history.past_start}
        self._filed = dict(starts)
        older: dict[str, list[Any]] = {"log": [], "past": []}
        for part, start in starts.items():
            texts = await self._journal.before(self.id, part, start) if start else {}
            with suppress(KeyError, ValueError):  # a gap ends it: the fight came as a file
                for index in range(start - 1, -1, -1):
                    older[part].append(adapter(_PARTS[part]).validate_json(texts[index]))
        if (history.log_start, history.past_start) == (starts["log"], starts["past"]):
            history.prepend(older["log"][::-1], older["past"][::-1])


def _earlier(save: fracas.Save) -> Iterator[fracas.Save]:
    history = replace(save.history, future=[])
    if save.pending:
        yield save.model_copy(update={"pending": None, "history": history})
    for index, point in list(enumerate(history.past))[: -_UNDOS - 1 : -1]:
        with suppress(ValueError, RecursionError):
            before = replace(history, past=history.past[:index], logged=point.logged)
            state = json.loads(point.state())
            yield save.model_copy(
                update={"state": state, "pending": point.pending, "history": before}
            )


def last_good(save: fracas.Save) -> fracas.Save | None:
    """For a save that does not open, the latest of its undo points that does."""
    for each in _earlier(save):
        with suppress(fracas.FracasError):
            fracas.Table(each)
            return each.model_copy(update={"held": True})
    return None
