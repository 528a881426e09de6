"""What happened, as typed records. Creatures are named by id; `by` is who caused it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from fracas.geometry.grid import Cell
from fracas.models import STRICT

Standing = Literal["up", "down", "dead", "fled"]
Tone = Literal["", "success", "failure", "critical"]


class Modifier(NamedTuple):
    """A labelled change to a roll. `edge` counts for it (+) or against it (-) as the game says."""

    label: str
    value: int = 0
    edge: int = 0


class Part(NamedTuple):
    """Like dice within a roll. `value` is what they add to the total."""

    label: str
    sides: int
    faces: list[int]
    value: int


class _Record:
    __slots__ = ()
    __pydantic_config__ = STRICT


@dataclass(slots=True)
class Roll(_Record):
    by: str | None
    purpose: str
    parts: list[Part]
    modifiers: list[Modifier]
    total: int
    target: str | None = None
    against: str = ""
    number: int | None = None
    result: str = ""
    tone: Tone = ""
    type: Literal["roll"] = "roll"

    @property
    def natural(self) -> int:
        """What the first dice show."""
        return self.parts[0].value

    def add(self, modifier: Modifier) -> None:
        self.modifiers.append(modifier)
        self.total += modifier.value

    def judge(self, against: str, number: int | None, result: str, tone: Tone) -> None:
        """Record the target number and the result. A reaction may have it judged again."""
        self.against, self.number, self.result, self.tone = against, number, result, tone


@dataclass(slots=True)
class Acted(_Record):
    by: str
    action: str
    targets: list[str] = field(default_factory=list)
    area: list[Cell] = field(default_factory=list)
    type: Literal["acted"] = "acted"


@dataclass(slots=True)
class Moved(_Record):
    by: str | None
    target: str
    path: list[Cell]
    length: str
    """In the game's units; empty when the creature was put there."""
    type: Literal["moved"] = "moved"


@dataclass(slots=True)
class Damaged(_Record):
    by: str | None
    target: str
    amount: int
    kind: str
    note: str
    type: Literal["damaged"] = "damaged"


@dataclass(slots=True)
class Healed(_Record):
    by: str | None
    target: str
    amount: int
    type: Literal["healed"] = "healed"


@dataclass(slots=True)
class PoolChanged(_Record):
    """`target` is None for a pool that belongs to the whole fight."""

    by: str | None
    target: str | None
    pool: str
    change: int
    left: int
    phrase: str
    type: Literal["pool"] = "pool"


@dataclass(slots=True)
class ConditionChanged(_Record):
    by: str | None
    target: str
    condition: str
    name: str
    gained: bool
    type: Literal["condition"] = "condition"


@dataclass(slots=True)
class StateChanged(_Record):
    by: str | None
    target: str
    state: Standing
    phrase: str
    type: Literal["state"] = "state"


@dataclass(slots=True)
class Phase(_Record):
    """A heading in the log: a round, a step or someone's turn."""

    by: str | None
    text: str
    type: Literal["phase"] = "phase"


@dataclass(slots=True)
class Note(_Record):
    by: str | None
    text: str
    ruling: bool = False
    """The game master stepped in, or must."""
    type: Literal["note"] = "note"


Event = Annotated[
    Roll
    | Acted
    | Moved
    | Damaged
    | Healed
    | PoolChanged
    | ConditionChanged
    | StateChanged
    | Phase
    | Note,
    Field(discriminator="type"),
]
