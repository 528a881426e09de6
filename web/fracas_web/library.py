"""What can be done with a saved encounter, fight or party from the home screen."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import htpy as h

from fracas_web.screen import StorageError
from fracas_web.shelf import ENCOUNTER as ENCOUNTER
from fracas_web.shelf import FIGHT, Label, Shelf, compact, new_id
from fracas_web.widgets import button, dialog, field, glyph

if TYPE_CHECKING:
    from fracas_web.app import App


def thumbnail_key(record_id: str) -> str:
    return f"thumbnail:{record_id}"


def party_key(record_id: str) -> str:
    """Under this is the saved party that a record was made with: its id, then its members'."""
    return f"party-of:{record_id}"


def renamed(text: str, name: str) -> str:
    written: Any = json.loads(text)
    written.get("encounter", written)["name"] = name
    return compact(written)


def thumbnail(shelf: Shelf, record_id: str) -> str:
    """It may have come in a backup, so an address of any other kind is passed over."""
    address = shelf.setting(thumbnail_key(record_id))
    return address if address.startswith("data:image/") else ""


def copy_sides(app: "App", record_id: str, copy_id: str) -> None:
    """Give a copy what is kept beside the record."""
    for key in (thumbnail_key, party_key):
        if kept := app.shelf.setting(key(record_id)):
            app.remember(key(copy_id), kept)


def tidy(shelf: Shelf, record_id: str) -> None:
    """Drop what was kept beside a record that is gone for good."""
    for key in (thumbnail_key(record_id), party_key(record_id)):
        if shelf.setting(key):
            shelf.forget(key)


class Handling:
    """One record's dialog."""

    def __init__(self, app: "App", kind: str, label: Label, text: str) -> None:
        self.app, self._kind, self._label, self._text = app, kind, label, text
        body = [
            h.form(".inline", data_submit="rename")[
                field("Name", h.input(name="name", value=label.name, maxlength=80, required=True)),
                h.button(".button")["Rename"],
            ],
            h.footer(".spread")[
                kind == ENCOUNTER and button([glyph("edit"), "Edit"], "edit", kind="primary"),
                kind == FIGHT and button("Start again", "again"),
                button("Make a copy", "duplicate"),
            ],
        ]
        app.dialog, app.asker = lambda: dialog(label.name, body), self

    def _put(self, record_id: str, name: str) -> None:
        shelf, self.app.dialog = self.app.shelf, None
        # Another tab may have played on while the dialog was open.
        label, text = shelf.get(self._kind, self._label.id) or (self._label, self._text)
        try:
            text = renamed(text, name)
            shelf.put(self._kind, record_id, name, label.ruleset, label.status, text)
        except StorageError:
            self.app.say("Storage is full or blocked, so nothing has changed")
        except (ValueError, AttributeError, TypeError, RecursionError):
            self.app.say("This record is damaged, so it can only be downloaded")
        else:
            copy_sides(self.app, label.id, record_id)
            if self._kind == FIGHT and record_id != label.id:
                self.app.chores.append(self._copy_history(record_id))

    async def _copy_history(self, copy_id: str) -> None:
        journal = self.app.host.journal
        with suppress(StorageError):
            await journal.put_all(copy_id, await journal.whole(self._label.id))

    def on_rename(self, _: str, values: dict[str, str]) -> None:
        self.app.played(self._label.id)
        self._put(self._label.id, " ".join(values["name"].split())[:80] or self._label.name)

    def on_duplicate(self, _: str) -> None:
        self._put(new_id(), f"{self._label.name[:70]} (copy)")

    async def on_again(self, _: str) -> None:
        """With fresh dice, as a new record."""
        await self.app.engine(self._label.ruleset)
        import fracas
        from fracas_web.play.session import Session

        try:
            if isinstance(saved := fracas.parse(self._text), fracas.Save):
                Session.again(self.app, saved.encounter, saved.seats)
        except fracas.FracasError as error:
            self.app.complain("This fight cannot be opened", error)

    async def on_edit(self, _: str) -> None:
        await self.app.engine(self._label.ruleset)
        import fracas
        from fracas_web.prepare.builder import Builder

        try:
            if isinstance(encounter := fracas.parse(self._text), fracas.Encounter):
                await Builder.edit(self.app, encounter, self._label.id)
        except fracas.FracasError as error:
            self.app.complain("This encounter cannot be opened", error)
