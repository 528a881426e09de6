"""A saved party between fights: how it stands, and its game's rests and other commands."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import htpy as h
from htpy import Node
from markupsafe import Markup

import fracas
from fracas import forms, packs, view
from fracas.arena import fresh_seed
from fracas.narration import narrate
from fracas.questions import Pause
from fracas.ruleset import Activity
from fracas_web import reports, widgets
from fracas_web.board import tokens
from fracas_web.play.meters import gauge
from fracas_web.prepare import collection
from fracas_web.prepare.editor import Editing, Editor
from fracas_web.screen import Regions, Screen, StorageError
from fracas_web.shelf import PARTY, new_id
from fracas_web.statblock import stat_block
from fracas_web.widgets import button, choice, choices, dialog, glyph, markup, tool

if TYPE_CHECKING:
    from fracas_web.app import App


@dataclass
class _Doing:
    """An activity under way. It is run again from its start after each answer."""

    activity: Activity
    member: str
    seed: int = field(default_factory=fresh_seed)
    answers: list[str] = field(default_factory=list)


class Camp(Screen, Editing):
    _doing: _Doing

    def __init__(self, app: "App", record_id: str, party: fracas.Party) -> None:
        self.app, self.id, self.party = app, record_id, party
        self.title = f"{party.name} · Fracas"
        self._rules = party.camp().rules
        self._own = collection.stored(app.shelf, self._rules)
        self._fight = self._supplied(party).camp().fight(0)
        self._told: list[str] = []
        self._before: fracas.Party | None = None

    @staticmethod
    def keep(app: "App", party: fracas.Party) -> "Camp":
        """Save a party as a new record."""
        camp = Camp(app, new_id(), party)
        camp._store(party)
        return camp

    def _supplied(self, party: fracas.Party) -> fracas.Party:
        """With the user's own content to choose from. Only what it takes up is saved with it."""
        return party.model_copy(update={"homebrew": packs.merged(self._own, party.homebrew)})

    def _store(self, party: fracas.Party) -> None:
        count, fight = len(party.members), self._supplied(party).camp().fight(0)
        status = f"{count} member{'s' * (count > 1)}"
        try:
            self.app.shelf.put(
                PARTY, self.id, party.name, party.ruleset, status, fracas.dump(party)
            )
        except StorageError:
            raise fracas.Refused("this browser’s storage is full or blocked") from None
        self.party, self._fight = party, fight

    def enter(self, *, replace: bool = False) -> None:
        self.app.show(self, f"party/{self.id}", replace=replace)

    def frame(self) -> Node:
        name = h.input(value=self.party.name, maxlength=80, data_change="rename")
        shared = [each for each in self._rules.activities if not each.for_one]
        return h.main(".home.camp")[
            h.header[tool("back", "Home", "home"), h.h1[h.small[self._rules.name], "Party"]],
            widgets.field("Name", name),
            h.div(".spread")[
                button([glyph("plus"), "New encounter with this party"], "muster", kind="primary"),
                [button(each.label, "activity", each.id, title=each.text) for each in shared],
                reports.buttons(self._rules.reports(self._fight)),
            ],
            h.div("#told", role="log"),
            h.ul("#members"),
        ]

    def _member(self, me: Any) -> Node:
        token = view.token(self._fight, me)
        own = [
            button(each.label, "activity", f"{each.id} {me.id}", "quiet", title=each.text)
            for each in self._rules.activities
            if each.for_one and not each.for_one(self._fight, me)
        ]
        sheet = button("Sheet", "sheet", me.id, "quiet", aria_label=f"{me.name}’s sheet")
        return h.li[
            h.h2[tokens.face(token), token.name],
            [gauge(meter) for meter in self._rules.meters(self._fight, me) if not meter.turn],
            h.div(".spread")[sheet, own],
        ]

    def regions(self) -> Regions:
        members = [self._member(me) for me in self._fight.creatures]
        if shared := [gauge(meter) for meter in self._rules.shared_meters(self._fight)]:
            members.append(h.li[h.h2["The table"], shared])
        told = [h.p[line] for line in self._told]
        undo = self._before and button([glyph("undo"), "Undo"], "take-back", kind="quiet")
        return {
            "members": markup(members),
            "told": markup(bool(told) and h.div(".card")[told, undo]),
        }

    def change(self, party: fracas.Party, told: list[str]) -> None:
        """Raises `FracasError` if it cannot be saved. What is told can be undone."""
        before = self.party
        self._store(party)
        self._before, self._told = before if told else None, told

    def _change(self, party: fracas.Party, told: list[str]) -> None:
        try:
            self.change(party, told)
        except fracas.FracasError as error:
            self.app.say(f"Not saved: {error}")

    def on_rename(self, _: str, name: str) -> None:
        if name := " ".join(name.split()):
            self._change(self.party.model_copy(update={"name": name[:80]}), [])

    def on_take_back(self, _: str) -> None:
        if self._before:
            self._change(self._before, [])

    def on_report(self, report_id: str) -> None:
        reports.give(self.app, self._rules.reports(self._fight), report_id)

    def on_sheet(self, member: str) -> None:
        me = self._fight.by_id[member]
        edit = h.footer[button([glyph("edit"), "Change"], "edit-sheet", member)]
        self.app.dialog = lambda: dialog(me.name, [stat_block(self._rules, me.stats), edit], "wide")

    def on_edit_sheet(self, member: str) -> None:
        me, form = self._fight.by_id[member], forms.describe(self._rules.kinds["creatures"])
        self.editor = Editor(form, me.stats.model_dump(mode="json"), self._fight.library)
        self.app.dialog = lambda: self.editor.dialog(me.name, "keep-sheet", member, "Save")

    def on_keep_sheet(self, member: str, _: object) -> None:
        try:
            after = self._supplied(self.party).rewritten(member, self.editor.written())
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self.app.dialog = None
        self._change(after, [f"{self._fight.by_id[member].name}’s sheet is changed"])

    def on_activity(self, name: str) -> None:
        activity_id, _, member = name.partition(" ")
        activity = next(each for each in self._rules.activities if each.id == activity_id)
        self._doing = _Doing(activity, member)
        self.editor = Editor(forms.describe(activity.values), None, self._fight.library)
        self.app.dialog = self._form

    def _form(self) -> Markup:
        activity = self._doing.activity
        return self.editor.dialog(activity.label, "perform", "", "Go ahead", h.p[activity.text])

    def _question(self, pause: Pause) -> Markup:
        question, who = pause.question, self._fight.by_id[pause.who or ""]
        options = [
            choice([o.label, o.id == question.advice and _SUGGESTED], o.detail, "answer", o.id)
            for o in question.options
        ]
        rest = button("Use the suggestions for the rest", "suggest", kind="quiet")
        body = [h.p[h.b[f"{who.name}. "], question.text], choices(options), h.footer[rest]]
        return dialog(question.title, body, "wide")

    def on_answer(self, option: str) -> None:
        self._doing.answers.append(option)
        self.on_perform("", None)

    def on_suggest(self, _: str) -> None:
        self.on_perform("", None, suggested=True)

    def on_perform(self, _: str, __: object, *, suggested: bool = False) -> None:
        doing = self._doing
        try:
            after, events = self._supplied(self.party).do(
                doing.activity.id,
                self.editor.written(),
                member=doing.member,
                answers=doing.answers,
                ask=not suggested,
                seed=doing.seed,
            )
        except Pause as pause:
            asked = self._question(pause)
            self.app.dialog = lambda: asked
        except fracas.FracasError as error:
            doing.answers.clear()
            self.editor.refuse(error)
            self.app.dialog = self._form
        else:
            names = {me.id: me.name for me in self._fight.creatures}
            self.app.dialog = None
            self._change(after, [doing.activity.label, *(narrate(e, names) for e in events)])

    async def on_muster(self, _: str) -> None:
        from fracas_web.prepare.builder import Builder

        builder = await Builder.open(self.app, self.party.ruleset, self.party.profile)
        self.app.show(builder, "new")
        builder.on_add_party(self.id)


_SUGGESTED = h.span(".chip")["suggested"]
