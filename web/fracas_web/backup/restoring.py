"""Adds a backup to what is here. Where the two differ, both are kept."""

import json
from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import fracas
from fracas import packs, pictures, registry
from fracas.content import written_id
from fracas_web import library
from fracas_web.backup import panel
from fracas_web.backup.file import Backup, Record, read
from fracas_web.maps import album
from fracas_web.prepare import collection
from fracas_web.prepare.draft import Draft
from fracas_web.screen import StorageError
from fracas_web.shelf import ENCOUNTER, FIGHT, KINDS, Label, compact, new_id, portraits_in

if TYPE_CHECKING:
    from fracas_web.app import App

_FROM_BACKUP, _BEFORE = " (from backup)", " (before restoring)"
_TRIES = 10
"""A write that fails is slow, since it looks through all of storage for room."""
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def _marked(name: object, mark: str) -> str:
    return str(name).removesuffix(mark)[: 80 - len(mark)] + mark


def _digest(value: Any) -> str:
    return pictures.identify(json.dumps(value, sort_keys=True).encode())[:10]


def _homebrew_to_add(here: packs.Written, theirs: packs.Written) -> tuple[packs.Written, int]:
    """The entries that are new here, and how many of them are second versions under a new id."""
    added: packs.Written = {}
    twins = 0
    for kind, entries in theirs.items():
        known = {written_id(entry): entry for entry in here.get(kind, [])}
        for entry in entries:
            if known.get(entry_id := written_id(entry), entry) != entry:
                entry_id, name = f"{entry_id[:69]}-{_digest(entry)}", entry.get("name", entry_id)
                entry = entry | {"id": entry_id, "name": _marked(name, _FROM_BACKUP)}
                twins += entry_id not in known
            if entry_id not in known:
                added.setdefault(kind, []).append(entry)
    return added, twins


class _Restoring:
    """Each write is whole in itself, so one that is cut off can simply be run again."""

    def __init__(self, app: "App") -> None:
        self.app, self.shelf = app, app.shelf
        self.outcome = panel.Outcome(Counter(), Counter(), [], [])
        self._revisions = {
            (kind, label.revision): label.id for kind in KINDS for label in app.shelf.labels(kind)
        }

    async def run(self, backup: Backup) -> None:
        await self._pictures(backup.pictures)
        # A draft may need the homebrew. If room runs out, it is the oldest fights that stay out.
        for name in sorted(backup.settings, key=lambda name: not name.startswith("homebrew:")):
            try:
                if panel.is_portable(name):
                    await self._setting(name, backup.settings[name])
            except StorageError:
                self.outcome.no_room["setting"] += 1
        for record in sorted(backup.records, key=lambda r: (r.kind == FIGHT, -r.saved_at)):
            try:
                await self._record(record)
            except StorageError:
                self.outcome.no_room[record.kind] += 1

    async def _pictures(self, held: dict[str, str]) -> None:
        here, damaged = set(await self.app.host.gallery.ids(lasting=True)), 0
        album.wanted(self.app, held)
        for name in sorted(held.keys() - here):
            try:
                if pictures.identify(data := pictures.decoded(held[name])) != name:
                    raise fracas.BadInput("this is not the picture that it was")
                await self.app.host.gallery.put(name, data)
                self.outcome.added["picture"] += 1
            except fracas.BadInput:
                damaged += 1
            except StorageError:
                self.outcome.no_room["picture"] += 1
        if damaged:
            self.outcome.notes.append(f"Damaged, and left out: {panel.count(damaged, 'picture')}.")

    # Records

    def _is_copied(self, record: Record) -> bool:
        """Whether this very version is here under another id."""
        if record.revision:
            return self._revisions.get((record.kind, record.revision), record.id) != record.id
        return (record.kind, record.document) in self._documents

    @cached_property
    def _documents(self) -> set[tuple[str, str]]:
        """Seldom needed: only a damaged or unsaved record has no revision."""
        found = (
            (kind, self.shelf.get(kind, x.id)) for kind in KINDS for x in self.shelf.labels(kind)
        )
        return {(kind, record[1]) for kind, record in found if record}

    async def _record(self, record: Record) -> None:
        kind, document = record.kind, record.document
        label = Label(
            record.id, record.name, record.ruleset, record.status, record.saved_at, record.revision
        )
        self.app.played(record.id)
        here = self.shelf.get(kind, record.id)
        if here and here[1] == document:
            await self._history(record, record.id)
            return
        if self._is_copied(record):
            return
        if sum(self.outcome.no_room[each] for each in KINDS) >= _TRIES:
            raise StorageError("full")
        if here and kind != FIGHT and here[0].saved_at < label.saved_at:
            # Encounters and fights name their party by its id, so the later one takes that.
            before, text = self._twin(*here, _BEFORE)
            self.shelf.place(kind, before, text)
            library.copy_sides(self.app, record.id, before.id)
        elif here:
            label, document = self._twin(label, document, _FROM_BACKUP)
        await self._history(record, label.id)
        try:
            if kind == FIGHT and self.shelf.get(kind, label.id):  # another tab, while that ran
                label, document = self._twin(label, document, _FROM_BACKUP)
            self.shelf.place(kind, label, document)
        except StorageError:
            self.app.host.journal.remove(label.id)
            raise
        self.outcome.added[kind] += 1
        self.outcome.both.extend([record.name] * bool(here))
        sides = {library.thumbnail_key: record.thumbnail, library.party_key: record.party}
        for key, text in sides.items():
            if text:
                self.app.remember(key(label.id), text)

    @staticmethod
    def _twin(label: Label, document: str, mark: str) -> tuple[Label, str]:
        """It keeps its revision, by which a second restoring knows it."""
        name = _marked(label.name, mark)
        with suppress(*_UNREADABLE):
            document = library.renamed(document, name) if label.revision else document
        return label._replace(id=new_id(), name=name), document

    async def _history(self, record: Record, record_id: str) -> None:
        if not record.history:
            return
        journal = self.app.host.journal
        here = {(part, index) for part, index, _ in await journal.whole(record_id)}
        try:
            await journal.put_all(record_id, [p for p in record.history if p[:2] not in here])
        except StorageError:
            self.outcome.no_room["older history"] += 1

    # Settings

    async def _setting(self, name: str, text: str) -> None:
        kind, *rest = name.split(":")
        here = self.shelf.setting(name)
        if here == text:
            return
        if kind == "homebrew" and len(rest) == 2:
            await self._homebrew(name, text)
        elif kind == "portraits":
            ours, theirs = portraits_in(here), portraits_in(text)
            self.shelf.set(name, json.dumps(theirs | ours), hold=False)
            if any(ours.get(block, picture) != picture for block, picture in theirs.items()):
                self.outcome.notes.append("Where a token has a picture here, that one stays.")
        elif not here:
            self.shelf.set(name, text, hold=False)
            self.outcome.added["draft"] += kind in panel.DRAFTS
            if name == "theme":
                self.app.host.set_theme(text)
        elif kind in panel.DRAFTS and not await self._shelve(text):
            self.outcome.notes.append("An unfinished draft stays in the file: there is one here.")

    async def _homebrew(self, name: str, text: str) -> None:
        """The whole must still read, or New Encounter would set the user's own aside with it."""
        _, game, profile = name.split(":")
        await self.app.engine(game)
        here = self.shelf.setting(name)
        try:
            ours = json.loads(here or "{}")
            added, twins = _homebrew_to_add(ours, json.loads(text))
            whole = packs.merged(ours, added)
            registry.ruleset(game)(profile).library(whole)
        except _UNREADABLE:
            self.shelf.set(f"{name}:{_digest(text)}", text, hold=False)
            self.outcome.notes.append(
                "Some homebrew could not be added. It is set aside, under Backup."
            )
            return
        if added:
            self.shelf.set(name, compact(whole), hold=False)
            self.outcome.added["homebrew entry"] += sum(map(len, added.values()))
            self.outcome.both.extend([panel.count(twins, "homebrew entry")] * bool(twins))

    async def _shelve(self, text: str) -> bool:
        """Put a draft that has a rival here in the library, if it makes an encounter."""
        try:
            written = json.loads(text)
            await self.app.engine(written["ruleset"])
            rules = registry.ruleset(written["ruleset"])(written["profile"])
            name = _marked(written["name"], _FROM_BACKUP)
            homebrew = collection.stored(self.shelf, rules)
            if not written["creatures"]:
                return not any(written["map"].get(part) for part in ("rows", "walls", "picture"))
            encounter = Draft(written | {"name": name, "homebrew": homebrew}).encounter()
        except (*_UNREADABLE, fracas.FracasError):
            return False
        if not self.shelf.get(ENCOUNTER, record_id := _digest(text)):
            status = f"{len(encounter.creatures)} creatures"
            self.shelf.put(ENCOUNTER, record_id, name, rules.id, status, fracas.dump(encounter))
            self.outcome.added[ENCOUNTER] += 1
        return True


async def restore(app: "App", data: bytes | str) -> None:
    try:
        backup = read(data)
    except fracas.FracasError as error:
        app.complain("This backup cannot be opened", error)
        return
    app.on_home()  # any other screen would go on from what it read before
    restoring = _Restoring(app)
    await restoring.run(backup)
    app.dialog = lambda: panel.restored(restoring.outcome)
