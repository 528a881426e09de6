"""Saves a fight after every command, at a cost that does not grow with the fight."""

from contextlib import suppress
from typing import Any

import fracas
from fracas.content import adapter
from fracas.events import Event
from fracas.history import Point
from fracas_web.screen import Journal, StorageError
from fracas_web.shelf import FIGHT, Shelf, new_id

_STEPS, _UNDOS, _REDOS = 30, 6, 50
_PARTS: dict[str, Any] = {"log": list[Event], "past": Point}


class Autosave:
    """The state and the latest history go on the shelf; what falls out goes to the journal."""

    def __init__(self, shelf: Shelf, journal: Journal, record_id: str, revision: str = "") -> None:
        self._shelf, self._journal = shelf, journal
        self.id, self.revision = record_id, revision
        self.failed = False
        self._filed = {"log": 0, "past": 0}

    def overtaken(self) -> bool:
        """Whether another tab has saved this fight since this one did."""
        record = self._shelf.get(FIGHT, self.id)
        return record is not None and record[0].revision != self.revision

    def save(self, table: fracas.Table, status: str) -> None:
        """If another tab got there first, its fight is kept and this one goes on as a copy."""
        if self.overtaken():
            self.id, self._filed = new_id(), {"log": 0, "past": 0}
        whole, encounter = table.history, table.arena.encounter
        latest = whole.latest(_STEPS, _UNDOS, _REDOS)
        document = table.dump(latest)
        try:
            self.revision = self._shelf.put(
                FIGHT, self.id, encounter.name, encounter.ruleset, status, document
            )
        except StorageError:
            self.failed = True
            return
        self.failed = False
        self._file("log", whole.log, whole.log_start, latest.log_start)
        self._file("past", whole.past, whole.past_start, latest.past_start)

    def _file(self, part: str, items: list[Any], start: int, kept_from: int) -> None:
        for index in range(max(self._filed[part], start), kept_from):
            text = adapter(_PARTS[part]).dump_json(items[index - start]).decode()
            self._journal.put(self.id, part, index, text)
        self._filed[part] = kept_from

    async def recall(self, table: fracas.Table) -> None:
        """Give a reopened fight its older log and undo history back."""
        history = table.history
        starts = {"log": history.log_start, "past": history.past_start}
        self._filed = dict(starts)
        older: dict[str, list[Any]] = {"log": [], "past": []}
        for part, start in starts.items():
            texts = await self._journal.before(self.id, part, start) if start else {}
            with suppress(KeyError, ValueError):  # a gap ends it: the tab died before filing
                for index in range(start - 1, -1, -1):
                    older[part].append(adapter(_PARTS[part]).validate_json(texts[index]))
        if (history.log_start, history.past_start) == (starts["log"], starts["past"]):
            history.prepend(older["log"][::-1], older["past"][::-1])
