"""A saved party between fights: how it stands, and its game's rests and other commands."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

import fracas
from fracas import forms, view
from fracas.narration import narrate
from fracas.ruleset import Activity
from fracas_web.board import tokens
from fracas_web.play.meters import gauge
from fracas_web.prepare.editor import Editing, Editor
from fracas_web.screen import Regions, Screen, StorageError
from fracas_web.shelf import PARTY, new_id
from fracas_web.widgets import button, dialog, field, glyph, markup, tool

if TYPE_CHECKING:
    from fracas_web.app import App


class Camp(Screen, Editing):
    def __init__(self, app: "App", record_id: str, party: fracas.Party) -> None:
        self.app, self.id, self.party = app, record_id, party
        self.title = f"{party.name} · Fracas"
        self._rules = party.camp().rules
        self._told: list[str] = []
        self._before: fracas.Party | None = None

    @staticmethod
    def keep(app: "App", party: fracas.Party) -> "Camp":
        """Save a party as a new record."""
        camp = Camp(app, new_id(), party)
        camp._store(party)
        return camp

    def _store(self, party: fracas.Party) -> None:
        count = len(party.members)
        status = f"{count} member{'s' * (count > 1)}"
        try:
            self.app.shelf.put(
                PARTY, self.id, party.name, party.ruleset, status, fracas.dump(party)
            )
        except StorageError:
            raise fracas.Refused("this browser’s storage is full or blocked") from None
        self.party = party

    def enter(self, *, replace: bool = False) -> None:
        self.app.show(self, f"party/{self.id}", replace=replace)

    def frame(self) -> Node:
        name = h.input(value=self.party.name, maxlength=80, data_change="rename")
        return h.main(".home.camp")[
            h.header[tool("back", "Home", "home"), h.h1[h.small[self._rules.name], "Party"]],
            field("Name", name),
            h.ul("#members"),
            h.div(".spread")[
                [button(a.label, "activity", a.id, title=a.text) for a in self._rules.activities],
                button([glyph("plus"), "New encounter with this party"], "muster", kind="primary"),
            ],
            h.div("#told", role="log"),
        ]

    def regions(self) -> Regions:
        fight, members = self.party.camp().fight(0), []
        for token in (view.token(fight, me) for me in fight.creatures):
            gauges = [gauge(meter) for meter in token.meters if not meter.turn]
            members.append(h.li[h.h3[tokens.face(token), token.name], gauges])
        if shared := [gauge(meter) for meter in self._rules.shared_meters(fight)]:
            members.append(h.li[h.h3["The table"], shared])
        told = [h.p[line] for line in self._told]
        undo = self._before and button([glyph("undo"), "Undo"], "take-back", kind="quiet")
        return {
            "members": markup(members),
            "told": markup(bool(told) and h.div(".card")[told, undo]),
        }

    def _change(self, party: fracas.Party) -> bool:
        try:
            self._store(party)
        except fracas.FracasError as error:
            self.app.say(f"Not saved: {error}")
        return self.party is party

    def on_rename(self, _: str, name: str) -> None:
        if name := " ".join(name.split()):
            self._change(self.party.model_copy(update={"name": name[:80]}))

    def _activity(self, activity_id: str) -> Activity:
        return next(each for each in self._rules.activities if each.id == activity_id)

    def on_activity(self, activity_id: str) -> None:
        activity = self._activity(activity_id)
        self.editor = Editor(forms.describe(activity.values))

        def ask() -> Markup:
            form = h.form(data_submit="perform", data_arg=activity_id)[
                h.p[activity.text],
                self.editor.draw(),
                self.editor.error and h.p(".cause", role="alert")[self.editor.error],
                h.footer[h.button(".button.primary")["Go ahead"]],
            ]
            return dialog(activity.label, form)

        self.app.dialog = ask

    def on_perform(self, activity_id: str, _: object) -> None:
        before = self.party
        try:
            after, events = before.do(activity_id, self.editor.written())
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self.app.dialog = None
        if self._change(after):
            names = {me.id: me.name for me in before.camp().fight(0).creatures}
            self._told = [self._activity(activity_id).label, *(narrate(e, names) for e in events)]
            self._before = before

    def on_take_back(self, _: str) -> None:
        if self._before and self._change(self._before):
            self._before, self._told = None, []

    async def on_muster(self, _: str) -> None:
        from fracas_web.prepare.builder import Builder

        builder = await Builder.open(self.app, self.party.ruleset, self.party.profile)
        self.app.show(builder, "new")
        builder.on_add_party(self.id)
