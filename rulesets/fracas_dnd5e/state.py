"""What a 5e fight remembers."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from fracas import fight
from fracas.geometry.grid import Cell
from fracas.models import Model, Name, at_most
from fracas.state import Creature, Saved
from fracas.turns import TurnOrder
from fracas_dnd5e.schema.blocks import Block

Params = dict[str, int | str]


class Scene(Model):
    lair: bool = Field(default=False, description="Legendary creatures are in their lair")
    rolled_hp: bool = Field(
        default=False, title="Rolled HP", description="Monsters roll Hit Points"
    )
    surprised: Annotated[tuple[Name, ...], at_most(200)] = Field(
        default=(), description="Sides or creatures whose Initiative has Disadvantage"
    )
    sunlight: bool = Field(default=False, description="Bright Light here is sunlight")
    underwater: bool = Field(default=False, description="Everyone is swimming")


@dataclass(slots=True, eq=False, kw_only=True)
class Combatant(Creature[Block]):
    moved: int = 0
    """Feet of movement spent this turn."""
    dashes: int = 0
    diagonals: int = 0
    run_up: list[Cell] = field(default_factory=list)
    """The places of its last move, until it does something else."""
    attacks_made: list[str] = field(default_factory=list)
    """The keys of what it has used so far in this turn's action."""
    interacted: bool = False
    """Whether it has had this turn's free object interaction."""
    death_successes: int = 0
    death_failures: int = 0
    temp_hp: int = 0
    max_hp_change: int = 0
    """From rolled Hit Points and from draining."""
    true_form: str | None = None
    """The id of its own stat block, while `stats` is a form that it has taken."""
    memory: Params = field(default_factory=dict)
    """For behaviours, each under keys that start with its own name."""
    moving: Annotated[str, Field(exclude=True)] = ""
    """How it is travelling, in the middle of a move."""
    book: Annotated[Any, Field(exclude=True)] = None
    """See `book.of`."""


@dataclass(slots=True, eq=False)
class Interlude(Saved):
    """A creature acts out of turn, or beyond its turn's allowance, with only a few offers."""

    who: str
    label: str
    kind: Literal["legendary", "lair", "granted"] = "granted"
    movement: int = 0
    move: str = ""
    """The written `move` step that gave the movement."""
    teleport: int = 0
    of: list[str] = field(default_factory=list)
    cast: str = ""
    """A written `cast` step."""
    count: int = 0
    """How many more of `of`, or of `cast`, it may take."""
    passed: list[str] = field(default_factory=list)
    """Those whose space it has moved through."""
    after: str = ""
    """Written steps that wait for it to finish."""
    params: Params = field(default_factory=dict)


@dataclass(slots=True)
class Flow(TurnOrder):
    interludes: list[Interlude] = field(default_factory=list)
    """The last is under way."""
    waiting: list[str] = field(default_factory=list)
    """Who may yet take a Legendary Action before the next turn."""
    lair_round: int = 0
    gnawed: dict[str, int] = field(default_factory=dict)
    """The damage that each has taken this turn from those inside it."""
    once: list[str] = field(default_factory=list)
    """What has happened this turn that can happen only once in a turn."""
    depth: Annotated[int, Field(exclude=True)] = 0
    """How many triggers are running inside each other."""
    summoner: Annotated[str | None, Field(exclude=True)] = None
    """Whose creature is joining just now."""
    delayed: list[str] = field(default_factory=list)
    up_next: str | None = None
    """Whose turn follows one that was delayed."""
    links: int = 0
    """Numbers each use whose effects end together."""
    snuffed: list[int] = field(default_factory=list)
    """Which of the map's lights have been put out."""

    def first_time(self, key: str) -> bool:
        """True once in each turn, whoever's turn it is."""
        if key in self.once:
            return False
        self.once.append(key)
        return True

    def is_turn_of(self, me: Combatant) -> bool:
        return self.under_way and self.current == me.id


Fight = fight.Fight[Combatant, Flow]
