"""The record of one step's rolls and answers, which lets the step be run again."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fracas import gm
from fracas.commands import number
from fracas.dice import Dice
from fracas.errors import BadInput
from fracas.fight import AnyFight
from fracas.narration import count
from fracas.questions import NO, Option, Pause, Question
from fracas.state import Creature, Saved

ROLL = "roll"
"""The answer that has the app roll dice that were asked for."""


class Mark(NamedTuple):
    kind: Literal["roll", "answer", "edit"]
    key: str
    """What was rolled or asked, and of whom. A mark is used only for the same thing."""
    value: str


@dataclass(slots=True)
class Seats(Saved):
    """Who makes each side's decisions and rolls its dice. Undo leaves this alone."""

    app: list[str] = field(default_factory=list)
    real_dice: list[str] = field(default_factory=list)
    standing: dict[str, dict[str, Literal["always", "never"]]] = field(default_factory=dict)
    """Standing answers to reactions, by creature and then by the question's key."""

    def copy(self) -> "Seats":
        standing = {who: dict(answers) for who, answers in self.standing.items()}
        return Seats(list(self.app), list(self.real_dice), standing)


def mark_for(pause: Pause, value: str) -> Mark:
    kind: Literal["roll", "answer"] = "roll" if pause.question.dice else "answer"
    return Mark(kind, f"{pause.who or ''} {pause.question.key}", value)


def read_faces(dice: Dice, text: str) -> list[list[int]]:
    """Typed faces, one for each die in order, split by term."""
    faces = [number(word, "a face") for word in text.replace(",", " ").split()]
    wanted = sum(term.number for term in dice.terms)
    if len(faces) != wanted:
        raise BadInput(f"{dice} needs {count(wanted, 'face')}, not {len(faces)}")
    split = []
    for term in dice.terms:
        shown, faces = faces[: term.number], faces[term.number :]
        if wrong := [face for face in shown if not 1 <= face <= term.sides]:
            raise BadInput(f"a d{term.sides} cannot show {wrong[0]}")
        split.append(shown)
    return split


def _use_queued(fight: AnyFight, dice: Dice, drawn: list[list[int]], edits: list[str]) -> None:
    """Dice that were queued while this very roll was being asked for are used on it."""
    queues, named = fight.state.dice, [edit.lower().split()[:2] for edit in edits]
    for term, faces in zip(dice.terms, drawn, strict=True):
        for index in range(term.number if ["dice", f"d{term.sides}"] in named else 0):
            if queued := queues.get(term.sides):
                faces[index] = queued.faces[0] if queued.always else queued.faces.pop(0)
                if not queued.faces:
                    del queues[term.sides]


class Tape:
    """The question keyed `asked` is put to a person again, whoever has since taken the seat."""

    def __init__(self, marks: list[Mark], seats: Seats, asked: str = "") -> None:
        self._asked = asked
        self.marks = list(marks)
        self._seats = seats
        self._next = 0

    def _replay(self, fight: AnyFight, kind: str, key: str) -> str | None:
        """The recorded value, after any edits made at this point. A mismatch drops the rest."""
        while self._next < len(self.marks):
            mark = self.marks[self._next]
            if mark.kind != "edit" and (mark.kind, mark.key) != (kind, key):
                self._forget()
                continue
            self._next += 1
            if mark.kind != "edit":
                return mark.value
            gm.edit(fight, mark.value.split())
        return None

    def _forget(self) -> None:
        """Drop the answers that no longer fit. The game master's edits are kept."""
        self.marks[self._next :] = [m for m in self.marks[self._next :] if m.kind == "edit"]

    def _record(self, mark: Mark) -> None:
        self.marks.insert(self._next, mark)
        self._next += 1

    def finish(self, fight: AnyFight) -> None:
        """Carry out edits that were made during a question that is no longer asked."""
        while self._next < len(self.marks):
            self._replay(fight, "", "")

    def faces(
        self,
        fight: AnyFight,
        dice: Dice,
        drawn: list[list[int]],
        purpose: str,
        by: Creature[Any] | None,
        side: str,
    ) -> list[list[int]]:
        who, name = by.id if by else None, str(Dice(dice.terms))
        key = f"{who or ''} {name}"
        before = self._next
        recorded = self._replay(fight, "roll", key)
        if edits := [m.value for m in self.marks[before : self._next] if m.kind == "edit"]:
            _use_queued(fight, dice, drawn, edits)
        if recorded is not None:
            return drawn if recorded == ROLL else read_faces(dice, recorded)
        if key == self._asked or (side in self._seats.real_dice and side not in self._seats.app):
            options = (Option(ROLL, "Roll for me"),)
            raise Pause(who, Question(name, purpose, f"Roll {name}.", options, ROLL, dice))
        self._record(Mark("roll", key, " ".join(str(face) for term in drawn for face in term)))
        return drawn

    def answer(self, fight: AnyFight, who: Creature[Any], question: Question) -> str:
        key, state = f"{who.id} {question.key}", who.state
        recorded = self._replay(fight, "answer", key)
        if recorded is not None:
            if any(option.id == recorded for option in question.options):
                return recorded
            self._next -= 1
            self._forget()
            return self.answer(fight, who, question)
        if key == self._asked:
            raise Pause(who.id, question)
        standing = self._seats.standing.get(who.id, {}).get(question.key)
        if question.optional and who.state != state and who.state != "up":
            value = NO  # the game master took it out of the fight while it was being asked
        elif who.side in self._seats.app:
            value = question.advice
        elif standing and question.is_reaction:
            value = question.yes if standing == "always" else NO
        else:
            raise Pause(who.id, question)
        self._record(Mark("answer", key, value))
        return value
