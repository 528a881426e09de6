"""The log, and the points that undo and redo return to."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from fracas.errors import BadInput
from fracas.events import Event
from fracas.models import SMALL, at_most
from fracas.state import Saved
from fracas.tape import Mark

MAX_SNAPSHOT = 5_000_000
MAX_MARKS = 10_000

_Count = Annotated[int, Field(ge=0, le=10**9)]
_LONG = at_most(1_000_000)
_Step = Annotated[list[Annotated[Event, SMALL]], _LONG]


@dataclass(slots=True)
class Pending(Saved):
    """A step that is waiting for an answer. An empty line is a step of the ruleset's own."""

    line: str
    marks: Annotated[list[Annotated[Mark, SMALL]], at_most(MAX_MARKS)] = field(default_factory=list)
    asked: str = ""
    """The key of the mark that it is waiting for."""


@dataclass(slots=True)
class Point(Saved):
    snapshot: str
    """The state before any pending step: JSON, deflated, in base 64."""
    logged: _Count
    """How many steps the log had then."""
    pending: Pending | None = None

    @staticmethod
    def of(snapshot: bytes, logged: int, pending: Pending | None) -> "Point":
        return Point(b64encode(zlib.compress(snapshot, 1)).decode(), logged, pending)

    def is_after(self, logged: int) -> bool:
        """Whether it is later than the start of the step that follows that many."""
        return self.logged > logged or (self.logged == logged and self.pending is not None)

    def state(self) -> bytes:
        """No more is inflated than shows that it is too large."""
        try:
            return zlib.decompressobj().decompress(b64decode(self.snapshot), MAX_SNAPSHOT + 1)
        except (ValueError, zlib.error):
            raise BadInput("this part of the undo history is damaged") from None


@dataclass(slots=True)
class History(Saved):
    """It may hold only the latest part: the `_start` fields count what came before."""

    log: Annotated[list[_Step], _LONG] = field(default_factory=list)
    """The events of each step that had any. Those past `logged` are there for redo."""
    logged: _Count = 0
    log_start: _Count = 0
    past: Annotated[list[Point], _LONG] = field(default_factory=list)
    past_start: _Count = 0
    future: Annotated[list[Point], _LONG] = field(default_factory=list)

    @property
    def is_overrun(self) -> bool:
        """Whether a count is beyond any real fight's, and leaves no room to play on."""
        points = (point.logged for point in (*self.past, *self.future))
        return max(self.logged, self.log_start, self.past_start, *points) > 10**8

    def shown(self) -> list[list[Event]]:
        return self.log[: max(0, self.logged - self.log_start)]

    def branch(self) -> None:
        """Play goes on from here, so what was undone is gone."""
        self.future.clear()
        self.log = self.shown()
        self.log_start = self.logged - len(self.log)

    def write(self, steps: list[list[Event]]) -> None:
        self.log += steps
        self.logged += len(steps)

    def latest(self, steps: int, undos: int, redos: int) -> "History":
        """A copy of bounded size, so that saving costs the same however long the fight."""
        future = self.future[max(0, len(self.future) - redos) :]
        first = max(self.log_start, self.logged - steps)
        last = max([self.logged, *(point.logged for point in future)])
        skipped = max(0, len(self.past) - undos)
        log = self.log[first - self.log_start : max(0, last - self.log_start)]
        past = self.past[skipped:]
        return History(log, self.logged, first, past, self.past_start + skipped, future)

    def copy(self) -> "History":
        return self.latest(self.logged, len(self.past), len(self.future))

    def prepend(self, log: list[list[Event]], past: list[Point]) -> None:
        """Put back the parts that come just before these."""
        self.log[:0], self.past[:0] = log, past
        self.log_start -= len(log)
        self.past_start -= len(past)
