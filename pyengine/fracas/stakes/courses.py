"""Follows every course that an order can take, by running the real rules on unrolled dice.

Between one attack roll and the next, courses that differ only in the harm done are joined into
one, so that the work grows with the number of rays and not with its power.
"""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from math import fsum
from typing import Any, NamedTuple

from pydantic_core import PydanticSerializationError

from fracas.dice import Dice, Term
from fracas.events import Modifier, Part, Roll
from fracas.offers import Order
from fracas.stakes.knowledge import Knowledge, Unfathomable
from fracas.stakes.rehearsal import Rehearsal
from fracas.stakes.rewinding import Bookmark
from fracas.stakes.unknown import Course, Faces, Lead, Unknown, as_sum
from fracas.state import Creature

_Slot = tuple[str, str]
"""Where a number about a creature is kept: a `pool`, a `field` or a `tally`, and its name."""
_Rows = dict[tuple[float, ...], float]
_ALWAYS = (("pool", "hp"), ("tally", "taken"), ("tally", "lost"))


class _Junction(BaseException):
    """A course has come to another attack roll."""

    def __init__(self, *about: object) -> None:
        self.about = about


class _Over(BaseException):
    """No target is left to be harmed."""


class _Harm(NamedTuple):
    """How a creature can stand at a junction."""

    who: str
    slots: tuple[_Slot, ...]
    rows: _Rows


@dataclass(slots=True)
class Detail:
    """How closely the dice are followed. It is raised only when a rule needs it."""

    most_rows: int
    apart: tuple[Term, ...] = ()
    """The terms whose dice are followed one by one."""


class Unrolled(Rehearsal):
    """Its rolls are `Unknown`."""

    declining = True
    course: Course
    detail: Detail
    _watched: Sequence[Creature[Any]] = ()
    """Once all of them have left the fight, the course need be followed no further."""

    def roll(
        self,
        dice: Dice,
        purpose: str,
        by: Any,
        modifiers: Iterable[Modifier] = (),
        *,
        target: Any = None,
        side: str = "",
    ) -> Roll:
        if self._watched and not any(each.present for each in self._watched):
            raise _Over
        first = next((roll for roll in self.rolls if roll.target), None) if target else None
        if first and by and (first.purpose, first.by) == (purpose, by.id):
            modifiers = list(modifiers)
            self._pass_junction(repr((dice, modifiers, target.id)))
        made = super().roll(Dice((), dice.bonus), purpose, by, modifiers, target=target)
        for term in dice.terms:
            if term in self.detail.apart:
                faces = [self.course.unknown(Term(1, term.sides)) for _ in range(term.number)]
                value = term.value(faces)
            else:
                faces = whole = Faces(self.course, term)
                value = whole.value
            made.parts.append(Part(term.label, term.sides, faces, value))
            made.total += value
        return made

    def _read(self, who: str, slot: _Slot) -> Any:
        kind, name = slot
        if kind == "tally":
            return getattr(self, name)[who]
        return self.by_id[who].pools[name] if kind == "pool" else getattr(self.by_id[who], name)

    def _write(self, who: str, slot: _Slot, value: Any) -> None:
        kind, name = slot
        if kind == "tally":
            getattr(self, name)[who] = value
        elif kind == "pool":
            self.by_id[who].pools[name] = value
        else:
            setattr(self.by_id[who], name, value)

    def _pass_junction(self, about: str) -> None:
        """Stop, if the course is new here. Otherwise take up the harm of those that it joined."""
        course = self.course
        if (joined := course.recall()) is None:
            raise _Junction(about)
        if not joined:
            return
        fresh = joined is course.verdicts[-1]
        if fresh:
            course.known = Knowledge(self.detail.most_rows)
            course.known.variables, course.known.forgotten = course.variables, len(course.variables)
        for who, slots, rows in joined:
            start = len(course.variables)
            for slot, values in zip(slots, zip(*rows, strict=True), strict=True):
                unknown = course.unknown(None)
                self._write(who, slot, unknown if len(set(values)) > 1 else values[0])
            if fresh:
                course.known.tabulate(range(start, len(course.variables)), rows)

    def _harm(self, targets: Iterable[Creature[Any]]) -> list[_Harm]:
        """Take the numbers that hang on dice out of the state, leaving what can be compared."""
        found, tables = [], []
        for me in dict.fromkeys(targets):
            slots = [("pool", name) for name in me.pools] + [("field", f.name) for f in fields(me)]
            unsettled = (slot for slot in slots if type(self._read(me.id, slot)) is Unknown)
            kept = tuple(dict.fromkeys((*_ALWAYS, *unsettled)))
            table, rows = self.course.known.together([as_sum(self._read(me.id, s)) for s in kept])
            if table is not None and table in tables:
                raise Unfathomable
            tables.append(table)
            found.append(_Harm(me.id, kept, rows))
            for slot in kept:
                self._write(me.id, slot, 0)
        return found

    def _standing(self, about: object, harm: list[_Harm]) -> object:
        """Equal for courses that can be joined."""
        try:
            state = self._arena.snapshot(self)
        except PydanticSerializationError:  # it holds some other unknown
            return object()
        return about, state, frozenset(self.fallen), tuple(each[:2] for each in harm)

    def courses(
        self,
        order: Order[Any],
        targets: Sequence[Creature[Any]],
        area: int,
        start: Bookmark,
        detail: Detail,
        *,
        to_the_end: bool,
    ) -> Generator[tuple[Course, bool, bool], None, None]:
        """Each course, while the fight stands as it left it.

        With it come whether it has yet to pass a junction, and whether it has ended.
        """
        leads, is_first = [Lead((), 1.0, Knowledge(detail.most_rows))], True
        while leads:
            waiting: dict[object, list[tuple[Course, list[_Harm]]]] = {}
            while leads:
                self.course = course = Course(leads.pop())
                self.detail, self._watched = detail, () if to_the_end else targets
                try:
                    try:
                        with suppress(_Over):
                            self.play(order, targets, area)
                    except _Junction as junction:
                        yield course, is_first, False
                        harm = self._harm(targets)
                        course.over = True
                        standing = self._standing(junction.about, harm)
                        waiting.setdefault(standing, []).append((course, harm))
                    else:
                        yield course, is_first, True
                finally:
                    course.over = True
                    start.rewind()
                leads += course.untaken
            leads, is_first = [_joined(alike) for alike in waiting.values()], False


def _joined(alike: list[tuple[Course, list[_Harm]]]) -> Lead:
    """The most eventful course stands for all: a rule that looks back at its dice then fails."""
    course, harm = max(alike, key=lambda each: len(each[0].variables))
    if len(alike) == 1:
        return Lead((*course.verdicts, ()), course.chance, course.known)
    mixed = [_Harm(each.who, each.slots, {}) for each in harm]
    for other, theirs in alike:
        for (_, _, rows), (_, _, more) in zip(mixed, theirs, strict=True):
            for row, share in more.items():
                rows[row] = rows.get(row, 0) + share * other.chance
    chance = fsum(other.chance for other, _ in alike)
    return Lead((*course.verdicts, mixed), chance, course.known)
