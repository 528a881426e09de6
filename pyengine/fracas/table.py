"""The table takes commands, pauses for questions and keeps the history."""

import io
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic_core import from_json, to_json

from fracas import commands, gm, reminders, tactics
from fracas.arena import Arena
from fracas.encounter import RESERVED, Encounter
from fracas.errors import BadInput, FracasError, Refused, one_of
from fracas.events import Event, Note, Roll
from fracas.faults import Fault
from fracas.fight import GM, AnyFight
from fracas.history import MAX_MARKS, History, Pending, Point
from fracas.models import reading
from fracas.offers import END, Offer, carry_out, offers
from fracas.questions import Pause
from fracas.saves import Save, checked, overgrown, suspect
from fracas.stalemate import Lull
from fracas.state import Creature
from fracas.tape import ROLL, Mark, Seats, Tape, mark_for, read_faces
from fracas.view import View, view

MAX_IDLE_STEPS = 20_000
_EDITABLE_STEPS = 40
_REPORTED_STEPS = 30


class Table:
    """One fight being played.

    `fight` is what to show: while a question is open, it is the state part-way through the step.
    It is replaced whenever a step is run again, so look creatures up anew after each command.
    """

    arena: Arena

    def __init__(
        self, source: Encounter | Save, *, seed: int | None = None, like: "Table | None" = None
    ) -> None:
        """`like` is an earlier table of the same fight, whose map need not be worked out again."""
        if isinstance(source, Encounter):
            self.arena = Arena(source)
        elif like and like.arena.encounter == source.encounter:
            self.arena = like.arena
        else:
            with reading("encounter"):
                self.arena = Arena(source.encounter)
        self.rules = self.arena.rules
        self.asking: Pause | None = None
        self._pending: Pending | None = None
        self._so_far: list[Event] = []
        self._lull = Lull()
        self._command = ""
        self._before: tuple[bytes, Pending | None, int, int] | None = None
        """The checkpoint, the pending step, and the lengths of the log and undo, before it."""
        self._rolled: deque[tuple[list[Event], bytes, Pending]] = deque(maxlen=_EDITABLE_STEPS)
        """The latest steps that rolled dice: each one's log, and all it takes to run it again."""
        if isinstance(source, Encounter):
            self.seats, self.history, self.held = Seats(self.arena.app_sides), History(), False
            self.fight: AnyFight = self.arena.fight(seed)
            self._checkpoint = self.arena.snapshot(self.fight)
        else:
            self._resume(source)

    def _resume(self, save: Save) -> None:
        self.seats, self.held, past = save.seats.copy(), save.held, save.history
        if past.is_overrun:
            raise BadInput("history: its counts are out of range")
        self.history = past.copy()
        with suspect("state"):
            self._open(to_json(save.state), save.pending)

    def _open(self, snapshot: bytes, pending: Pending | None) -> None:
        """Go to a state that came from outside, and try all that a screen would ask of it."""
        snapshot = self.arena.snapshot(checked(self.arena, snapshot))  # with its defaults stated
        try:
            self._go_to(snapshot, pending)
        except FracasError as error:  # the rules have changed, and no longer allow or know it
            self._go_to(snapshot, None)
            self.history.branch()
            told = f"What was under way when this was saved is taken back: {error}"
            self.history.write([[Note(None, told, ruling=True)]])
        if self.started and not (self.asking or self.outcome or self.acting):
            self._go_to(snapshot, Pending(""))
        self.view()
        for me in self.acting[:1]:
            self.offers(me.id)

    # Reading

    @property
    def started(self) -> bool:
        return self.fight.state.step > 0

    @property
    def outcome(self) -> str | None:
        """The winning side or `draw`, once the fight is over."""
        return self.rules.outcome(self.fight) if self.started and not self.asking else None

    @property
    def acting(self) -> list[Creature[Any]]:
        return list(self.rules.acting(self.fight)) if self.started and not self.outcome else []

    @property
    def app_to_play(self) -> bool:
        """Whether the next decision is the app's, and it is free to make it."""
        if self.asking:
            deciding = [self[self.asking.who]] if self.asking.who else []
        else:
            deciding = self.acting
        return not self.held and any(creature.side in self.seats.app for creature in deciding)

    def __getitem__(self, creature_id: str) -> Creature[Any]:
        if creature_id == GM:
            return self.fight.gm
        found: Creature[Any] = commands.creature(self.fight, creature_id)
        return found

    def offers(self, creature_id: str) -> list[Offer[Any]]:
        return offers(self.fight, self[creature_id]) if self.started and not self.asking else []

    def open_offers(self) -> list[tuple[Creature[Any], Offer[Any]]]:
        """Those of whoever is acting and of the game master; afterwards, what is left to do."""
        over = bool(self.outcome)
        return [
            (me, offer)
            for me in [*(self.fight.creatures if over else self.acting), self.fight.gm]
            for offer in self.offers(me.id)
            if offer.afterwards == over
        ]

    @property
    def steps(self) -> list[list[Event]]:
        """The log, step by step, with what has happened so far in a paused one."""
        return self.history.shown() + [self._so_far] * bool(self._so_far)

    @property
    def log(self) -> list[Event]:
        return [event for step in self.steps for event in step]

    def view(self) -> View:
        return view(self)

    def save(self, history: History | None = None) -> Save:
        """The fight as a document, with its whole history unless a part of it is given."""
        return Save.model_construct(
            encounter=self.arena.encounter,
            state=from_json(self._checkpoint),
            pending=self._pending,
            seats=self.seats.copy(),
            held=self.held,
            history=history or self.history.copy(),
        )

    def dump(self, history: History) -> str:
        """The JSON of `save(history)`, made from the parts that are JSON already."""
        rest = Save.model_construct(
            pending=self._pending, seats=self.seats, held=self.held, history=history
        ).model_dump_json(exclude={"encounter", "state"})
        return f'{rest[:-1]},"encounter":{self.arena.written},"state":{self._checkpoint.decode()}}}'

    # Commands

    def start(self) -> None:
        """Begin the fight, if it has not begun. Any command but `dice` does this too."""
        if not self.started:
            with self._running(""):
                self._play(Pending(""), by_person=False)

    def do(self, line: str) -> None:
        """Carry out one line of a script. If it raises, the line has changed nothing."""
        if not (words := commands.words_of(line)):
            return
        first = words[0].lower()
        if first != "dice":
            self.start()
        with self._running(" ".join(words)):
            self._do(first, words)

    def _do(self, first: str, words: list[str]) -> None:
        if first in ("undo", "redo", "auto") and len(words) > 1:
            raise BadInput(f"{first} takes nothing after it")
        if first not in ("auto", "answer"):  # the app calls off only what it plays alone
            self._lull = Lull()
        if first == "undo":
            self._travel(self.history.past, self.history.future, "undo")
        elif first == "redo":
            self._travel(self.history.future, self.history.past, "redo")
        elif [word.lower() for word in words[:2]] == ["gm", "edit"]:
            self.edit_roll(self._counted_back(words[2:]))
        elif self.asking and self._pending:
            mark = self._mark(self.asking, first, words)
            self._play(Pending(self._pending.line, [*self._pending.marks, mark]))
        elif first == "answer":
            raise Refused("there is no question to answer")
        elif first == "auto":
            self._play(Pending(self._decide(self.acting)))
        else:
            self._play(Pending(" ".join(words)))

    def run(self, script: str) -> None:
        """Play a whole script, which plays every side. An error names its line."""
        with self.unseated():
            for number, line in enumerate(io.StringIO(script, newline=None), 1):
                try:
                    words = commands.words_of(line.lower())
                    if words and words[0] != "dice":
                        self.start()
                    if not self._is_spare(words):
                        self.do(line)
                except FracasError as error:
                    raise type(error)(f"line {number}: {error}") from None
            self.start()

    def _is_spare(self, words: list[str]) -> bool:
        """A script cannot know which blow will end the fight, or the one who is acting."""
        if words[1:] == [END] and words[0] not in RESERVED and not self.asking:
            return not self[words[0]].present or bool(self.outcome)
        return words == ["auto"] and bool(self.outcome)

    @contextmanager
    def unseated(self) -> Iterator[Seats]:
        """For a while, ask every question and roll every die. Yields the seats set aside."""
        seats, self.seats = self.seats, Seats()
        try:
            yield seats
        finally:
            self.seats = seats

    def _counted_back(self, words: list[str]) -> Roll:
        rolls = [event for event in self.log if isinstance(event, Roll) and event.parts]
        back = commands.number(" ".join(words) or "1", "the count of rolls back")
        if not 1 <= back <= len(rolls):
            raise Refused(f"the log has {len(rolls)} rolls, so there is no number {back}")
        return rolls[-back]

    def edit_roll(self, roll: Roll) -> None:
        """Go back to a recent roll of the log, and ask for its faces. Until then, redo returns."""
        history = self.history
        place, events = next((n, s) for n, s in enumerate(self.steps) if any(e is roll for e in s))
        if not (known := next((each for each in self._rolled if each[0] is events), None)):
            raise Refused("that roll is too long ago to edit; use undo")
        _, checkpoint, step = known
        rolls = [event for event in events if isinstance(event, Roll) and event.parts]
        marks = [index for index, mark in enumerate(step.marks) if mark.kind == "roll"]
        index = marks[next(n for n, each in enumerate(rolls) if each is roll)]
        logged = history.log_start + place
        history.future.append(self._point())
        while history.past and history.past[-1].is_after(logged):
            history.future.append(history.past.pop())
        history.logged = logged
        self._go_to(checkpoint, Pending(step.line, step.marks[:index], step.marks[index].key))
        self.held = True

    def play_app(self) -> None:
        """Let the app make one decision for a side that it plays. Undo passes over these."""
        with self._running(""):
            if self._pending:  # the side was handed to the app while it was being asked
                step = replace(self._pending, asked="")
            else:
                step = Pending(self._decide([c for c in self.acting if c.side in self.seats.app]))
            self._play(step, by_person=not self.history.past)

    def _decide(self, actors: list[Creature[Any]]) -> str:
        if not actors:
            raise Refused("the fight is over" if self.outcome else "there is nothing to decide")
        fight, lull = self.fight, self._lull
        if fight.state.round > lull.round and lull.is_hopeless(fight):
            return "gm draw"
        order = self.rules.decide(fight, actors, tactics.smart)
        if lull.quiet:
            lull.count(order)
        return order.line()

    def _mark(self, asking: Pause, first: str, words: list[str]) -> Mark:
        question = asking.question
        options = [option.id for option in question.options]
        if gm.is_edit(words) and not gm.needs_a_lull(words):
            return Mark("edit", "", " ".join(words))
        if first == "auto":
            return mark_for(asking, question.advice)
        if first != "answer" or len(words) < 2:
            choices = "its faces" if question.dice else " or ".join(options)
            raise Refused(f"{question.title} is waiting: answer {choices}")
        given = " ".join(words[1:]).lower()
        if question.dice and given != ROLL:
            read_faces(question.dice, given)
            return mark_for(asking, given)
        if given == "yes" and question.is_reaction:
            given = question.yes
        return mark_for(asking, one_of("answer", given, options))

    # Faults

    @contextmanager
    def _running(self, command: str) -> Iterator[None]:
        self._command, self._before = command, None
        try:
            yield
        except FracasError:
            raise
        except Exception as error:
            raise self._fault(error, command) from error

    def fault(self, error: Exception, *, take_back: bool = False) -> Fault:
        """For an error that was met in reading the fight, which may have been left half changed.

        With `take_back`, the last command is held to be the cause, and is gone without a trace.
        """
        if not (take_back and self._before):
            return error if isinstance(error, Fault) else self._fault(error, None)
        self._checkpoint, self._pending, self.history.logged, undos = self._before
        self._before = None
        del self.history.past[undos:]
        self.history.branch()
        return self._fault(error, self._command)

    def _fault(self, error: Exception, command: str | None) -> Fault:
        self._go_to(self._checkpoint, self._pending)
        return Fault.of(error, self.dump(self.history.latest(_REPORTED_STEPS, 1, 0)), command)

    # Running steps

    def _point(self) -> Point:
        return Point.of(self._checkpoint, self.history.logged, self._pending)

    def _play(self, step: Pending, *, by_person: bool = True) -> None:
        checkpoint, pending = self._checkpoint, self._pending
        queueing = (step.marks[-1].value if step.marks else step.line).lower().startswith("dice ")
        before = self._point() if by_person and not queueing else None
        try:
            if pending:
                self.fight = self.arena.restore(checkpoint)
            written = self._run_from(step)
        except BaseException:  # an interrupt too, so that what is saved next is whole
            self._go_to(checkpoint, pending)
            raise
        self._before = checkpoint, pending, self.history.logged, len(self.history.past)
        self.history.branch()
        self.history.write(written)
        self.held = self.held and queueing
        if before:
            self.history.past.append(before)

    def _run_from(self, step: Pending) -> list[list[Event]]:
        """Run a step, then the ruleset's own steps until someone is needed. Returns their logs."""
        written = []
        for _ in range(MAX_IDLE_STEPS):
            events = self._run(step)
            if self.asking:
                break
            written += [events] * bool(events)
            if not self.started or self.outcome or self.rules.acting(self.fight):
                break
            step = Pending("")
        else:
            raise FracasError("nobody in this fight can act any more")
        return written

    def _run(self, step: Pending) -> list[Event]:
        fight, words, before = self.fight, step.line.split(), self._checkpoint
        first = words[0].lower() if words else ""
        fight.tape = tape = Tape(step.marks, self.seats, step.asked)
        events: list[Event] = []
        fight.log = events
        self.asking, self._pending, self._so_far = None, None, []
        try:
            if first != "dice":
                fight.begin_step()
            if gm.is_edit(words):
                gm.edit(fight, words)
            elif words:
                carry_out(fight, commands.order(fight, words))
            elif fight.state.step == 1:
                self.rules.setup(fight)
            else:
                self.rules.advance(fight)
            tape.finish(fight)
            reminders.run_out(fight)
        except Pause as pause:
            self.asking = pause.with_traceback(None)
            self._pending = Pending(step.line, tape.marks, mark_for(pause, "").key)
            self._so_far = events
        else:
            self._checkpoint = self.arena.snapshot(fight)
            if too_much := overgrown(self._checkpoint, fight):
                raise Refused(f"the fight would have {too_much}, and could not be saved")
        finally:
            fight.tape = fight.log = None
        if self.asking and len(tape.marks) >= MAX_MARKS:
            raise Refused(f"this takes more than {MAX_MARKS:,} rolls and answers")
        if any(mark.kind == "roll" for mark in tape.marks):
            self._rolled.append((events, before, Pending(step.line, tape.marks)))
        return events

    def _go_to(self, checkpoint: bytes, pending: Pending | None) -> None:
        self.fight, self._checkpoint = self.arena.restore(checkpoint), checkpoint
        self.asking, self._pending, self._so_far = None, None, []
        if pending is None:
            return
        if written := self._run_from(pending):  # the rules have changed, and no longer ask
            self.history.branch()
            self.history.write(written)

    def _travel(self, source: list[Point], other: list[Point], verb: str) -> None:
        if not source:
            raise Refused(f"there is nothing to {verb}")
        here, there, checkpoint = self._point(), source[-1], self._checkpoint
        source.pop()
        other.append(here)
        self.history.logged = there.logged
        try:
            with suspect("history"):
                self._open(there.state(), there.pending)
        except BadInput:
            source.append(there)
            del other[-1:]
            self.history.logged = here.logged
            self._go_to(checkpoint, here.pending)
            raise
        self.held = True
