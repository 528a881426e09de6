"""Fights and parties in local storage. One key holds a whole record, so a write is atomic."""

import json
import os
import time
from collections.abc import Iterator
from typing import NamedTuple

from fracas_web.screen import Store

PREFIX = "fracas:"
FIGHT, PARTY = "fight", "party"
UNUSED_PICTURES = "unused-pictures"
"""A setting that is there from when the first picture is kept."""


class Label(NamedTuple):
    """A record's first line, which is all that the home screen reads."""

    id: str
    name: str
    ruleset: str
    status: str
    saved_at: float
    revision: str


def new_id() -> str:
    return os.urandom(5).hex()


class Shelf:
    def __init__(self, store: Store) -> None:
        self._store = store

    @staticmethod
    def key(kind: str, record_id: str) -> str:
        return f"{PREFIX}{kind}:{record_id}"

    def get(self, kind: str, record_id: str) -> tuple[Label, str] | None:
        """The label and the document. A damaged label still leaves the rest to export."""
        if (record := self._store.get(self.key(kind, record_id))) is None:
            return None
        first, _, document = record.partition("\n")
        try:
            read = json.loads(first)
            texts = (str(read[name]) for name in ("name", "ruleset", "status"))
            name, ruleset, status = texts
            label = Label(record_id, name, ruleset, status, float(read["at"]), read["revision"])
        except (ValueError, LookupError, TypeError):
            label = Label(record_id, "Damaged record", "", "", 0, "")
        return label, document or record

    def put(
        self, kind: str, record_id: str, name: str, ruleset: str, status: str, document: str
    ) -> str:
        """Returns the new revision. Raises `StorageError`, leaving the old record as it was."""
        revision = new_id()
        label = {"name": name, "ruleset": ruleset, "status": status}
        first = json.dumps(label | {"at": time.time(), "revision": revision})
        self._store.put(self.key(kind, record_id), f"{first}\n{document}")
        return revision

    def labels(self, kind: str) -> list[Label]:
        """The latest first."""
        start = self.key(kind, "")
        ids = [key.removeprefix(start) for key in self._store.names() if key.startswith(start)]
        found = (self.get(kind, record_id) for record_id in ids)
        return sorted((each[0] for each in found if each), key=lambda label: -label.saved_at)

    def remove(self, kind: str, record_id: str) -> None:
        self._store.remove(self.key(kind, record_id))

    def portraits(self, game: str) -> dict[str, str]:
        """The id of the user's own picture for each stat block that has one."""
        try:
            return dict(json.loads(self.setting(f"portraits:{game}", "{}")))
        except (ValueError, TypeError):
            return {}

    def set_portrait(self, game: str, block: str, picture_id: str) -> None:
        chosen = self.portraits(game) | {block: picture_id}
        self.set(
            f"portraits:{game}", json.dumps({key: name for key, name in chosen.items() if name})
        )

    def everything(self, but: str) -> Iterator[str]:
        """The text of every record and setting but one."""
        ours = (key for key in self._store.names() if key.startswith(PREFIX))
        return (self._store.get(key) or "" for key in ours if key != PREFIX + but)

    def setting(self, name: str, default: str = "") -> str:
        return self._store.get(PREFIX + name) or default

    def forget(self, name: str) -> None:
        self._store.remove(PREFIX + name)

    def set(self, name: str, value: str) -> None:
        self._store.put(PREFIX + name, value)
