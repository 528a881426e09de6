"""Fights and parties in local storage. One key holds a whole record, so a write is atomic."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from fracas_web.screen import StorageError, Store
from fracas_web.squeezing import SqueezingStore

PREFIX = "fracas:"
KINDS = FIGHT, PARTY, ENCOUNTER = "fight", "party", "encounter"
UNUSED_PICTURES = "unused-pictures"
"""A setting that is there from when the first picture is kept."""
LATEST_TIME = 1e11


class Label(NamedTuple):
    """A record's first line, which is all that the home screen reads."""

    id: str
    name: str
    ruleset: str
    status: str
    saved_at: float
    revision: str


class _Held(NamedTuple):
    text: str
    over: str | None
    """What storage had under its key when the first write failed."""


def new_id() -> str:
    return os.urandom(5).hex()


def compact(value: object) -> str:
    """As JSON that takes the least room."""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _label(record_id: str, first: str) -> Label:
    with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
        read = json.loads(first)
        name, ruleset, status = (str(read[part]) for part in ("name", "ruleset", "status"))
        if 0 <= (at := float(read["at"])) <= LATEST_TIME:
            return Label(record_id, name, ruleset, status, at, str(read["revision"]))
    return Label(record_id, "Damaged record", "", "", 0, "")


def _record(label: Label, document: str) -> str:
    first = {"name": label.name, "ruleset": label.ruleset, "status": label.status}
    return f"{json.dumps(first | {'at': label.saved_at, 'revision': label.revision})}\n{document}"


class Shelf:
    """Work that the browser refuses is held in memory, and reads as if it were stored."""

    def __init__(self, store: Store, written: Callable[[str], None] = lambda _: None) -> None:
        """`written` hears the name of whatever has been stored, held or removed."""
        self._store, self._written = SqueezingStore(store, PREFIX), written
        self._held: dict[str, _Held] = {}

    @staticmethod
    def key(kind: str, record_id: str) -> str:
        return f"{PREFIX}{kind}:{record_id}"

    def _read(self, key: str) -> str | None:
        return self._held[key].text if key in self._held else self._store.get(key)

    def _write(self, key: str, text: str, held: str | None = None) -> None:
        try:
            self._store.put(key, text)
            self._held.pop(key, None)
        except StorageError:
            if held is not None:
                over = self._held[key].over if key in self._held else self._store.get(key)
                self._held[key] = _Held(held, over)
            raise
        finally:
            self._written(key.removeprefix(PREFIX))

    def names(self, start: str = "") -> list[str]:
        """Of the records, as `KIND:ID`, and the settings."""
        keys = dict.fromkeys([*self._store.names(), *self._held])
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX + start)]

    # Records

    def get(self, kind: str, record_id: str) -> tuple[Label, str] | None:
        """The label and the document. A damaged label still leaves the rest to export."""
        if (record := self._read(self.key(kind, record_id))) is None:
            return None
        first, _, document = record.partition("\n")
        return _label(record_id, first), document or record

    def revision(self, kind: str, record_id: str) -> str | None:
        """Of the record that storage has, whatever is held."""
        first = self._store.first_line(self.key(kind, record_id))
        return None if first is None else _label(record_id, first).revision

    def put(
        self, kind: str, record_id: str, name: str, ruleset: str, status: str, document: str
    ) -> str:
        """Returns the new revision. Raises `StorageError`, leaving the old record as it was."""
        label = Label(record_id, name, ruleset, status, time.time(), new_id())
        self.place(kind, label, document)
        return label.revision

    def place(self, kind: str, label: Label, document: str) -> None:
        """As `put`, with the label's own time and revision."""
        self._write(self.key(kind, label.id), _record(label, document))

    def put_or_hold(self, kind: str, label: Label, document: str) -> str:
        """The label has the revision that this follows. Returns the one that is now stored."""
        stored = label._replace(revision=new_id())
        try:
            self._write(
                self.key(kind, label.id), _record(stored, document), _record(label, document)
            )
        except StorageError:
            return label.revision
        return stored.revision

    def labels(self, kind: str) -> list[Label]:
        """The latest first."""
        found = []
        for name in self.names(f"{kind}:"):
            held = self._held.get(PREFIX + name)
            first = held.text.partition("\n")[0] if held else self._store.first_line(PREFIX + name)
            if first is not None:
                found.append(_label(name.partition(":")[2], first))
        return sorted(found, key=lambda label: -label.saved_at)

    def remove(self, kind: str, record_id: str) -> None:
        self.forget(f"{kind}:{record_id}")

    # What is held

    @property
    def unsaved(self) -> bool:
        return bool(self._held)

    def holds(self, kind: str, record_id: str) -> bool:
        return self.key(kind, record_id) in self._held

    def let_go(self, kind: str, record_id: str) -> None:
        self._held.pop(self.key(kind, record_id), None)

    def retry(self) -> None:
        """Store what is held, if there is room now, but never over another tab's work."""
        for key, held in list(self._held.items()):
            kind, _, record_id = key.removeprefix(PREFIX).partition(":")
            overtaken = self._store.get(key) not in (held.over, None)
            with suppress(StorageError):
                if kind in KINDS and (record := self.get(kind, record_id)):
                    label = record[0]._replace(id=new_id()) if overtaken else record[0]
                    self.place(kind, label._replace(revision=new_id()), record[1])
                    self.let_go(kind, record_id)
                    self._written(f"{kind}:{record_id}")
                elif not overtaken:
                    self._write(key, held.text)

    @property
    def crowded(self) -> bool:
        return self._store.crowded

    # Settings

    def portraits(self, game: str) -> dict[str, str]:
        """The id of the user's own picture for each stat block that has one."""
        return portraits_in(self.setting(f"portraits:{game}"))

    def set_portrait(self, game: str, block: str, picture_id: str) -> None:
        chosen = self.portraits(game) | {block: picture_id}
        self.set(
            f"portraits:{game}", json.dumps({key: name for key, name in chosen.items() if name})
        )

    def everything(self, but: str) -> Iterator[str]:
        """The text of every record and setting but one, both as stored and as held."""
        yield from (self._store.get(PREFIX + name) or "" for name in self.names() if name != but)
        yield from (held.text for held in self._held.values())

    def setting(self, name: str, default: str = "") -> str:
        return self._read(PREFIX + name) or default

    def time_of(self, name: str) -> float:
        """A setting that says when something last happened; 0 if it never has."""
        text = self.setting(name)
        return int(text) if re.fullmatch("[0-9]{1,11}", text) else 0

    def forget(self, name: str) -> None:
        self._held.pop(PREFIX + name, None)
        self._store.remove(PREFIX + name)
        self._written(name)

    def set(self, name: str, value: str, *, hold: bool = True) -> None:
        """Raises `StorageError` if it will not outlast the page."""
        self._write(PREFIX + name, value, value if hold else None)


def portraits_in(text: str) -> dict[str, str]:
    """Only those that an encounter can name, or a fight that took one up would not open again."""
    try:
        return {
            block: name
            for block, name in json.loads(text).items()
            if re.fullmatch(r"[^\W_][\w-]{0,79}", block) and re.fullmatch("[0-9a-f]{16}", name)
        }
    except (ValueError, TypeError, AttributeError, RecursionError):
        return {}
