"""Everything about a fight that changes. It is plain data, and all of it is saved."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, GetPydanticSchema
from pydantic_core import core_schema

from fracas.content import StatBlock, Temperament
from fracas.effects import Effect
from fracas.events import Standing
from fracas.geometry.grid import Cell
from fracas.models import STRICT
from fracas.zones import Zone

S = TypeVar("S", bound=StatBlock, covariant=True)

# A stat block is saved as its id, and found again in the library that is the validation context.
BY_ID = GetPydanticSchema(
    lambda *_: core_schema.with_info_after_validator_function(
        lambda entry_id, info: info.context.creature(entry_id),
        core_schema.str_schema(),
        serialization=core_schema.plain_serializer_function_ser_schema(lambda block: block.id),
    )
)
_DERIVED = Field(exclude=True)
PRESENT = frozenset(("up", "down"))


class Saved:
    """The base of a ruleset's saved dataclasses."""

    __slots__ = ()
    __pydantic_config__ = STRICT


@dataclass(slots=True, eq=False, kw_only=True)
class Creature(Saved, Generic[S]):
    """A ruleset subclasses this, and gives each field that it adds a default."""

    id: str
    name: str
    side: str
    stats: Annotated[S, BY_ID]
    at: Cell
    size: int
    height: int = 0
    """Of its feet, in cells above the lowest ground."""
    initiative: int | None = None
    state: Standing = "up"
    hidden: bool = False
    """Kept from the players' view until it acts on someone. Only tactics read this."""
    temperament: Temperament | None = None
    pools: dict[str, int] = field(default_factory=dict)
    """What is left of each. Every game has `hp`."""
    conditions: Annotated[tuple[str, ...], _DERIVED] = ()
    """Worked out from the fight's effects, implied ones included. Never set by a ruleset."""

    @property
    def present(self) -> bool:
        """Whether it takes up room on the map and can be a target."""
        return self.state in PRESENT


C = TypeVar("C", bound=Creature[Any])
F = TypeVar("F")


@dataclass(slots=True)
class Queued(Saved):
    """Faces that one kind of die will show before the seed is used again."""

    faces: list[int]
    always: bool = False


@dataclass(slots=True)
class Reminder(Saved):
    """A named effect with no rules; or, with no name, the clock on a condition."""

    target: str
    kind: str
    name: str
    due: int | None
    """The round in which it ends."""
    whose: str | None
    """On whose turn in that round."""
    brought: tuple[str, ...] = ()
    """The game's conditions that came with one of the user's own, and end with it."""


@dataclass(slots=True)
class State(Saved, Generic[C, F]):
    seed: int
    creatures: list[C]
    flow: F
    """The ruleset's place in the round."""
    step: int = 0
    """How many steps have run. The first is the set-up."""
    round: int = 0
    pools: dict[str, int] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    inside: dict[str, str] = field(default_factory=dict)
    """Whose space each swallowed or carried creature shares."""
    open_doors: list[int] = field(default_factory=list)
    parked: dict[str, Cell] | None = None
    """In theater of the mind, where everyone stood when the map was put away."""
    dice: dict[int, Queued] = field(default_factory=dict)
    reminders: list[Reminder] = field(default_factory=list)
    markers: list[Zone] = field(default_factory=list)
    called_off: bool = False
    """Whether it was ended as a draw, with more than one side still standing."""
    fog: bool = True
    """Whether the players' view shows only what their side has in sight."""
    veil: Annotated[str, Field(pattern="^[0-9a-f]{0,16000}$")] = ""
    """The cells that are painted over in the players' view, as a bit set in hexadecimal."""
