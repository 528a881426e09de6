"""A fight on screen: it sends commands to the table, saves, and lets the app take its turns."""

import re
from typing import TYPE_CHECKING, Any

from htpy import Node

import fracas
from fracas import FracasError, Table, gm
from fracas.events import Event, Moved
from fracas.geometry.grid import Cell
from fracas.offers import END
from fracas.tape import Seats
from fracas_web.board.tokens import element_id
from fracas_web.library import copy_sides, party_key
from fracas_web.play import keys
from fracas_web.play.autosave import Autosave
from fracas_web.play.choosing import Choosing
from fracas_web.play.controls import Controls
from fracas_web.play.layout import Layout, verdict
from fracas_web.play.master import Master
from fracas_web.play.menu import Menu
from fracas_web.play.rulings import Rulings
from fracas_web.play.sharing import Sharing
from fracas_web.screen import Regions, Reply, Screen, Stage, find_handler
from fracas_web.shelf import FIGHT, Label, new_id
from fracas_web.widgets import button

if TYPE_CHECKING:
    from fracas_web.app import App

PACES = {"slow": 1500, "steady": 800, "quick": 30}
"""Milliseconds between the app's commands."""
_A_PAINT = 40
_RECENT = 2
_REPLAY = re.compile(r": the (worst|typical) fight$")
_IN_THE_DRAWER = {"h": ".hp input", "l": ".log-pane"}


class Session(Screen):
    def __init__(self, app: "App", table: Table, autosave: Autosave) -> None:
        self.app, self.table, self.autosave = app, table, autosave
        self.title = f"{table.arena.encounter.name} · Fracas"
        self.pace = app.shelf.setting("pace", "steady")
        self.inspected = ""
        """Whose stat block is shown, when it is not simply the actor's."""
        self.came_from = ""
        """For one of a forecast's fights, the fragment of the screen that asked for it."""
        self.drawer = False
        self.news: list[list[Event]] = []
        """The steps that the last command added to the log."""
        self.unread = 0
        """How many steps there have been since a person's last command, that one included."""
        self.commands = 0
        self.line = ""
        """The last of them, if a person gave it."""
        self.recent: dict[str, list[str]] = {}
        """Each creature's last few actions, which keep their place in the dock."""
        self._glides: dict[str, list[Cell]] = {}
        self.controls = Controls(table, self.send)
        self.view = table.view()
        self.layout = Layout(self)
        self._choosing, self._menu, self._master = Choosing(self), Menu(self), Master(self)
        self._parts = (self._choosing, self, self._menu, self._master, Rulings(self), Sharing(self))

    @staticmethod
    def begin(
        app: "App",
        source: fracas.Encounter | fracas.Save,
        seats: Seats | None = None,
        *,
        replace: bool = False,
        party: str = "",
        held: bool = False,
        came_from: str = "",
    ) -> None:
        """`party` is the record of the saved party that fights in it."""
        table = Table(source)
        table.seats = seats or table.seats
        table.start()
        table.held = table.held or held
        session = Session(app, table, Autosave(app.shelf, app.host.journal, new_id()))
        session.came_from = came_from
        session.save()
        if party:
            app.remember(party_key(session.autosave.id), party)
        app.show(session, f"play/{session.autosave.id}", replace=replace)

    @staticmethod
    def again(app: "App", encounter: fracas.Encounter, seats: Seats) -> None:
        """With fresh dice, as a new record, so that the earlier fight is kept."""
        fresh = {"seed": None, "name": _REPLAY.sub("", encounter.name) or encounter.name}
        Session.begin(app, encounter.model_copy(update=fresh), seats.copy())

    @staticmethod
    def replay(app: "App", save: fracas.Save, which: str) -> None:
        """A forecast's worst or typical fight, as a new record, with the app waiting."""
        name = f"{_REPLAY.sub('', save.encounter.name)[:60]}: the {which} fight"
        named = {"encounter": save.encounter.model_copy(update={"name": name})}
        Session.begin(app, save.model_copy(update=named), held=True, came_from=app.fragment)

    @staticmethod
    def resume(
        app: "App", source: fracas.Encounter | fracas.Save, label: Label, *, replace: bool
    ) -> None:
        table = Table(source)
        table.start()
        autosave = Autosave(app.shelf, app.host.journal, label.id, label.revision)
        app.show(Session(app, table, autosave), f"play/{label.id}", replace=replace)
        app.chores.append(autosave.recall(table))

    # What the shell reads

    def handler(self, verb: str) -> Any:
        found = (find_handler(owner, verb) for owner in self._parts)
        return next(filter(None, found), None)

    def frame(self) -> Node:
        return self.layout.frame()

    def regions(self) -> Regions:
        return self.layout.regions()

    def stage(self) -> Stage:
        drawn, controls, view = self.table.arena.encounter.map, self.controls, self.view
        ids = [controls.actor.id] if controls.actor else [view.asked or "", *view.acting[:1]]
        focus = [view.tokens[each].at for each in ids if each in view.tokens][:1]
        if not controls.actor and self._glides:
            focus = [path[-1] for path in self._glides.values()]
        if controls.intent:
            focus = [view.tokens[target].at for target in controls.intent.targets]
        focus = [controls.cursor] if controls.cursor else focus
        glides, self._glides = self._glides, {}
        if view.theater:
            return Stage(drawn.width, drawn.height)
        return Stage(drawn.width, drawn.height, focus, glides)

    def home(self) -> str:
        table, question = self.table, self.view.question
        if self.controls.proposal or self.controls.actor or table.app_to_play:
            return "#viewport"
        if question and not question.dice:
            return "#actions .advised, #actions .primary"
        return "#viewport" if question else "#actions button"

    def wait(self) -> int | None:
        if self.controls.proposal and self.controls.proposal.reckoning:
            return 0 if self.controls.proposal.is_begun else _A_PAINT
        if not self.table.app_to_play or self.app.dialog or self.controls.proposal:
            return None
        pace = PACES.get(self.pace, PACES["steady"])
        return pace if any(len(step) > 1 for step in self.news) else pace // 2

    # Commands

    def send(self, line: str) -> None:
        """Run one command, or with no line the app's next one; then save."""
        table = self.table
        if table.asking and line and gm.needs_a_lull(line.split()):
            self.app.say(f"Answer the question first: {table.asking.question.title}")
            return
        logged, seen = table.history.logged, self._events_past_log()
        try:
            table.do(line) if line else table.play_app()
        except FracasError as error:
            table.held = table.held or not line
            self.app.say(str(error))
            self._refresh()
            return
        if line:
            self.app.played(self.autosave.id)
            self._note_action()
        self.news = []
        if line not in ("undo", "redo") and not line.startswith("gm edit"):
            added = table.history.logged - logged + bool(self._events_past_log())
            self.news = table.steps[len(table.steps) - added :]
            self.news[:1] = [step[seen:] for step in self.news[:1]]
        self.unread = len(self.news) + (0 if line else self.unread)
        self.commands, self.line = self.commands + 1, line
        for event in (event for step in self.news for event in step):
            if isinstance(event, Moved):
                self._glides.setdefault(element_id(event.target), []).extend(event.path)
        if not line.startswith("gm"):
            self.inspected = ""
        self._refresh()
        if line.endswith(f" {END}"):
            self.controls.pass_on(line.split()[0])
        self.save()

    def _note_action(self) -> None:
        intent, proposal = self.controls.intent, self.controls.proposal
        if intent and proposal and proposal.offer and proposal.offer.role in ("attack", "aid"):
            others = [each for each in self.recent.get(intent.actor, ()) if each != intent.offer]
            self.recent[intent.actor] = [intent.offer, *others][:_RECENT]

    def _events_past_log(self) -> int:
        """How many events the paused step has shown so far."""
        steps, table = self.table.steps, self.table
        return len(steps[-1]) if table.asking and len(steps) > len(table.history.shown()) else 0

    def _refresh(self) -> None:
        actor = self.controls.actor
        self.controls = Controls(self.table, self.send, actor.id if actor else "")
        self.view = self.table.view()

    def recover(self) -> None:
        self.table.held, self.inspected, self.news = True, "", []
        self._refresh()

    def save(self) -> None:
        before = self.autosave.id
        self.autosave.save(
            self.table, verdict(self.view, self.table.seats.app) or self.view.strip.title
        )
        if self.autosave.id != before:
            copy_sides(self.app, before, self.autosave.id)
            self.app.host.set_fragment(f"play/{self.autosave.id}", replace=True)
            self.app.say("Another tab changed this fight, so yours goes on as a copy")

    def key(self, name: str) -> bool:
        if name in ("ctrl+z", "ctrl+shift+z", "ctrl+y"):
            self.send("undo" if name == "ctrl+z" else "redo")
        elif name == "?":
            self._menu.on_keys()
        elif name == "g":
            self._master.on_master("")
        elif name in ("/", "a") and self.controls.actor:
            self._choosing.on_more("")
        elif name == "o" and self.controls.proposal:
            self.controls.unfolded, self.summons = True, "#prompt :is(select, input)"
        elif name == "p" and (self.table.held or self.table.app_to_play):
            self.on_hold("no" if self.table.held else "yes")
        elif name in _IN_THE_DRAWER:
            self.drawer, self.summons = True, _IN_THE_DRAWER[name]
        else:
            self.drawer = self.drawer and name != "escape"
            aimed_at, taken = self.controls.aimed_at, keys.press(self.controls, name)
            if self.controls.aimed_at != aimed_at:
                self.inspected = self.controls.aimed_at
            return taken
        return True

    def on_tick(self) -> None:
        if self.controls.proposal and self.controls.proposal.reckoning:
            self.controls.proposal.reckon()
        elif self.table.app_to_play:
            self.send("")

    def on_send(self, line: str) -> None:
        if line.startswith("answer") and (asking := self.table.asking):
            # Being asked despite a standing answer means that it was undone.
            self.table.seats.standing.get(asking.who or "", {}).pop(asking.question.key, None)
        self.send(line)

    # Who plays

    def reseat(self) -> None:
        self._refresh()
        self.save()

    def on_hold(self, held: str) -> None:
        self.table.held = held == "yes"
        self.reseat()

    def on_step(self, _: str) -> None:
        """The app makes one move, which undo takes back, and waits again."""
        self.send("auto")
        self.on_hold("yes")

    def on_standing(self, choice: str) -> None:
        """Set a reaction to `always`, `never` or `ask`, and answer it if it is being asked."""
        creature_id, key, answer = choice.split()
        standing = self.table.seats.standing.setdefault(creature_id, {})
        standing.pop(key, None)
        if answer != "ask":
            standing[key] = "always" if answer == "always" else "never"
        asking = self.table.asking
        if asking and answer != "ask" and (asking.who, asking.question.key) == (creature_id, key):
            self.send("answer yes" if answer == "always" else "answer no")
            again = button("Ask again", "standing", f"{creature_id} {key} ask", "quiet")
            self.app.say(f"{asking.question.title}: {answer}", again)
        else:
            self.reseat()

    # Around the fight

    def on_drawer(self, _: str) -> None:
        self.drawer = not self.drawer

    def on_earlier(self, _: str) -> None:
        self.layout.log.show_more()

    def on_stored(self, key: str) -> Reply:
        """Follow another tab that is playing this fight, leaving the app's turns to it."""
        record_id = self.autosave.id
        if key != self.app.shelf.key(FIGHT, record_id) or self.autosave.failed:
            return None
        if not (self.autosave.overtaken() and (record := self.app.shelf.get(FIGHT, record_id))):
            return None
        try:
            if not isinstance(saved := fracas.parse(record[1]), fracas.Save):
                raise fracas.BadInput("this is not a fight")
            self.table, self.news = Table(saved, like=self.table), []
        except FracasError:  # it is damaged, or from a newer Fracas
            self.table.held = True
            self.app.say("Another tab saved this fight in a way that this one cannot read. Reload")
            return None
        self.table.held, self.autosave.revision = True, record[0].revision
        self._refresh()
        return self.autosave.recall(self.table)
