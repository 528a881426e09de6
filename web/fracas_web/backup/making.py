"""Gathers all that the browser keeps into a backup."""

import re
import time
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

import fracas
from fracas import pictures
from fracas_web.backup.file import MAX_ENTRIES, MAX_HISTORY, RECORD_ID, Backup, Record
from fracas_web.backup.panel import BACKED_UP, is_portable
from fracas_web.library import party_key, thumbnail_key
from fracas_web.shelf import FIGHT, KINDS, new_id

if TYPE_CHECKING:
    from fracas_web.app import App

PART_SIZE = 80_000_000
"""Characters. Beyond this a backup goes on in another file, so that a tablet can open each."""


def _writable(text: str) -> str:
    """Damage may have left half of a surrogate pair, which no file can hold."""
    return text.encode(errors="replace").decode()


async def _entries(app: "App") -> AsyncIterator[tuple[str, str, Any, int]]:
    """The field of a backup that each belongs in, its name there, itself, and its size."""
    shelf = app.shelf
    for name in sorted(filter(is_portable, shelf.names())):
        text = _writable(shelf.setting(name))
        yield "settings", _writable(name[:300]), text, len(text)
    for kind in KINDS:
        for listed in shelf.labels(kind):
            history = await app.host.journal.whole(listed.id) if kind == FIGHT else []
            if not (found := shelf.get(kind, listed.id)):
                continue
            label, document = found
            if shelf.holds(kind, label.id):  # its revision is that of the version before it
                label = label._replace(revision="")
            texts = {
                name: getattr(label, name)[:300]
                for name in ("name", "ruleset", "status", "revision")
            }
            texts |= {
                "kind": kind,
                "id": label.id if re.fullmatch(RECORD_ID, label.id, re.ASCII) else new_id(),
                "document": document,
                "thumbnail": shelf.setting(thumbnail_key(label.id)),
                "party": shelf.setting(party_key(label.id)),
            }
            latest = sorted(history, key=lambda part: part[1])[-MAX_HISTORY:]
            record = Record.model_validate(
                {name: _writable(text) for name, text in texts.items()}
                | {"saved_at": label.saved_at, "history": latest}
            )
            size = len(document) + sum(len(text) for *_, text in history)
            yield "records", f"{kind}:{record.id}", record, size
    for name in await app.host.gallery.ids():
        if data := await app.host.gallery.get(name):
            text = pictures.encoded(data)
            yield "pictures", name, text, len(text)


async def back_up(app: "App") -> None:
    now, number, size = int(time.time()), 1, 0
    title = time.strftime("Fracas backup %Y-%m-%d", time.localtime(now))
    held: dict[str, dict[str, Any]] = {"settings": {}, "records": {}, "pictures": {}}

    def download(name: str) -> None:
        fields = held | {"fracas_backup": now, "records": tuple(held["records"].values())}
        app.host.download(f"{name}.json", fracas.dump(Backup.model_validate(fields)))

    async for field, name, entry, its_size in _entries(app):
        if (size and size + its_size > PART_SIZE) or len(held[field]) == MAX_ENTRIES:
            download(f"{title} part {number}")
            held, number, size = {key: {} for key in held}, number + 1, 0
        held[field][name] = entry
        size += its_size
    download(f"{title} part {number}" if number > 1 else title)
    app.remember(BACKED_UP, str(now))
    files = f"{number} files. Keep them all" if number > 1 else f"“{title}”. Keep it somewhere safe"
    app.say(f"Everything is in {files}")
