"""A number that hangs on dice that have not been rolled. Rules use it as they would an `int`."""

import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from fracas.dice import Term
from fracas.stakes.knowledge import (
    Coarse,
    Derived,
    Face,
    Knowledge,
    Sum,
    Tally,
    Unfathomable,
    Variable,
)

_MOST_CASES = 20


class Lead(NamedTuple):
    """A course of events that is yet to be followed to its end."""

    verdicts: tuple[Any, ...]
    """The answer to each thing that the rules have asked about the dice so far."""
    chance: float
    known: Knowledge


class Course:
    """One run of the rules. It replays a lead, then takes one way at each fork."""

    def __init__(self, lead: Lead) -> None:
        self.verdicts, self.chance, self.known = list(lead.verdicts), lead.chance, lead.known
        self.variables: list[Variable] = []
        self.known.variables = self.variables
        self.untaken: list[Lead] = []
        self.over = False
        self._asked = 0

    def unknown(self, variable: Variable) -> Any:
        self.variables.append(variable)
        return Unknown(self, Sum(0, {len(self.variables) - 1: 1}))

    def recall(self) -> Any:
        """The next verdict of the lead, or None once they are used up."""
        if self.over:
            raise Unfathomable
        self._asked += 1
        return self.verdicts[self._asked - 1] if self._asked <= len(self.verdicts) else None

    def settle(self, total: Sum, judge: Callable[[Any], Hashable], *, by_sign: bool = False) -> Any:
        """What `judge` makes of the sum. `by_sign` promises that only its sign matters."""
        if (verdict := self.recall()) is not None:
            return verdict
        if by_sign:
            least, most = self.known.bounds(total)
            verdict = judge(least)
            if verdict == judge(most) and (least > 0 or most < 0 or verdict == judge(0)):
                self.verdicts.append(verdict)
                return verdict
        (verdict, share, known), *others = self.known.cases(total, judge)
        if len(others) >= _MOST_CASES:
            raise Unfathomable
        for other, chance, then in others:
            self.untaken.append(Lead((*self.verdicts, other), self.chance * chance, then))
        self.verdicts.append(verdict)
        self.chance, self.known, known.variables = self.chance * share, known, self.variables
        return verdict


def as_sum(number: Any) -> Sum:
    return number.sum if type(number) is Unknown else Sum(number, {})


def _is_number(other: object) -> bool:
    return isinstance(other, (int, float))


class Unknown:
    """Arithmetic gives another. A comparison gives a plain answer, and may fork the course."""

    __slots__ = ("_course", "sum")

    def __init__(self, course: Course, total: Sum) -> None:
        self._course, self.sum = course, total

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that a rule's `isinstance` takes the branch that it would for a real roll."""
        return int

    def _plus(self, other: Any, sign: int) -> Any:
        constant, weights = self.sum
        if type(other) is not Unknown:
            if not _is_number(other):
                return NotImplemented
            return Unknown(self._course, Sum(constant + sign * other, weights))
        if other._course is not self._course:
            raise Unfathomable
        weights, constant = dict(weights), constant + sign * other.sum.constant
        for number, weight in other.sum.weights.items():
            if left := weights.pop(number, 0) + sign * weight:
                weights[number] = left
        return Unknown(self._course, Sum(constant, weights)) if weights else constant

    def __add__(self, other: Any) -> Any:
        return self._plus(other, 1)

    def __sub__(self, other: Any) -> Any:
        return self._plus(other, -1)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __neg__(self) -> Any:
        return self * -1

    def __mul__(self, other: Any) -> Any:
        if not _is_number(other):
            return NotImplemented
        if not (factor := _plain(other)):
            return 0
        weights = {number: weight * factor for number, weight in self.sum.weights.items()}
        return Unknown(self._course, Sum(self.sum.constant * factor, weights))

    __radd__, __rmul__ = __add__, __mul__

    def _through(self, function: Callable[[Any], float]) -> Any:
        return self._course.unknown(Derived(function, self.sum))

    def __floordiv__(self, other: Any) -> Any:
        by = _plain(other)
        return self if by == 1 else self._through(lambda value: value // by)

    def __truediv__(self, other: Any) -> Any:
        by = _plain(other)
        return self._through(lambda value: value / by)

    def __mod__(self, other: Any) -> Any:
        by = _plain(other)
        return self._through(lambda value: value % by)

    def __rfloordiv__(self, other: Any) -> Any:
        return self._through(lambda value: other // value)

    def __rtruediv__(self, other: Any) -> Any:
        return self._through(lambda value: other / value)

    def __abs__(self) -> Any:
        return self._through(abs)

    def __ceil__(self) -> Any:
        return self._through(math.ceil)

    def __floor__(self) -> Any:
        return self._through(math.floor)

    def __round__(self) -> Any:
        return self._through(round)

    def _compare(self, other: Any, judge: Callable[[Any], bool]) -> Any:
        gap = self._plus(other, -1)
        if type(gap) is Unknown:
            return self._course.settle(gap.sum, judge, by_sign=True)
        return gap if gap is NotImplemented else judge(gap)

    def __lt__(self, other: Any) -> Any:
        return self._compare(other, lambda gap: gap < 0)

    def __le__(self, other: Any) -> Any:
        return self._compare(other, lambda gap: gap <= 0)

    def __gt__(self, other: Any) -> Any:
        return self._compare(other, lambda gap: gap > 0)

    def __ge__(self, other: Any) -> Any:
        return self._compare(other, lambda gap: gap >= 0)

    def __eq__(self, other: object) -> Any:
        if self._course.over or (type(other) is Unknown and other._course.over):
            return self is other  # it may have been left in a cache
        return self._compare(other, lambda gap: gap == 0)

    def __bool__(self) -> bool:
        return not self._compare(0, lambda gap: gap == 0)

    def __index__(self) -> int:
        found: int = self._course.settle(self.sum, int)
        return found

    def __float__(self) -> float:
        found: float = self._course.settle(self.sum, float)
        return found

    def __hash__(self) -> int:
        return hash(float(self))

    def __format__(self, _: str) -> str:
        return "?"

    def __repr__(self) -> str:
        return "?"


def _plain(number: Any) -> Any:
    return (
        number._course.settle(number.sum, lambda value: value)
        if type(number) is Unknown
        else number
    )


class Faces(list[Any]):
    """Those of a term that is followed as a whole. `odds.tally` can still read them, once."""

    def __init__(self, course: Course, term: Term) -> None:
        self._course, self._term, self._number = course, term, len(course.variables)
        self.value = course.unknown(term)
        self._tallied = False
        if term.number == 1:
            self.append(self.value * term.sign)
        else:
            self.extend(course.unknown(Face(term)) for _ in range(term.number))

    def tally(self, score: Callable[[int], int]) -> Any:
        term = self._term
        if self._tallied or term.keep:
            raise Coarse(term)
        self._tallied = True
        scores = tuple(int(score(face)) for face in range(1, term.sides + 1))
        return self._course.unknown(Tally(term, self._number, scores))
