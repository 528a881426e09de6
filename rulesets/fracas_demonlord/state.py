"""What a Demon Lord fight remembers, and the moments that talents and afflictions hook into."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, cast

from fracas import fight
from fracas.effects import Until
from fracas.events import Modifier
from fracas.geometry.grid import Cell
from fracas.hooks import Hooks
from fracas.state import Creature, Saved
from fracas_demonlord.gear import Weapon
from fracas_demonlord.statblocks import Hero, Monster, Rolled
from fracas_demonlord.terms import Words

if TYPE_CHECKING:
    from fracas_demonlord.ruleset import DemonLord

ROUND_END = "round-end"


class Phase(IntEnum):
    PLAYER_FAST = 0
    GM_FAST = 1
    PLAYER_SLOW = 2
    GM_SLOW = 3
    END = 4


@dataclass(slots=True, eq=False, kw_only=True)
class Character(Creature[Hero | Monster]):
    waiting: bool = False
    """Whether its turn this round is a slow one."""
    gone: bool = False
    """Whether it has begun this round's turn."""
    encore: Literal["", "owed", "had"] = ""
    """This round's second turn, from Exploit Opportunity."""
    complex_used: bool = False
    """In a turn that is over. The preview allows one a round, however many turns there are."""
    fate_rolls: int = 0
    """How many in a row have left it disabled."""
    held: list[str] = field(default_factory=list)
    """The weapons in its hands."""
    dropped: dict[str, Cell] = field(default_factory=dict)
    unloaded: list[str] = field(default_factory=list)
    potion_at_hand: bool = True
    faced: list[str] = field(default_factory=list)
    """The stat blocks of the horrors that it has already rolled against."""


@dataclass(slots=True)
class Onward(Saved):
    """Movement that an action has earned."""

    yards: int
    safe: bool = False
    towing: str = ""


@dataclass(slots=True)
class Turn(Saved):
    by: str
    fast: bool
    actions: int = 0
    """What is left of them."""
    complex_used: bool = False
    may_move: bool = False
    minors: int = 0
    moved: bool = False
    walked: int = 0
    onward: Onward | None = None
    struck: str = ""
    """Whom it attacked, while it is owed a second attack on someone else."""


@dataclass(slots=True)
class Round(Saved):
    phase: Phase = Phase.PLAYER_FAST
    turn: Turn | None = None

    @property
    def fast(self) -> bool:
        return self.phase <= Phase.GM_FAST

    def turn_of(self, me: Character) -> Turn | None:
        return self.turn if self.turn and self.turn.by == me.id else None


Fight = fight.Fight[Character, Round]
hooks = Hooks()


def game(fight: Fight) -> "DemonLord":
    return cast("DemonLord", fight.rules)


def words(fight: Fight) -> Words:
    return game(fight).words


def lasting(rounds: int) -> Until:
    """One round is through the end of the next one."""
    return Until(ROUND_END, count=rounds + 1)


def sources(fight: Fight, me: Character, kind: str) -> list[Character]:
    """Who has put that condition on it."""
    if kind not in me.conditions:
        return []
    return [fight.by_id[effect.source] for effect in fight.effects_on(me, kind) if effect.source]


@dataclass(slots=True)
class RollMade:
    """Any roll of a d20. It is an attack if it has a target."""

    roller: Character
    attribute: Rolled
    target: Character | None = None
    against: Rolled | Literal["defense"] = "defense"
    weapon: Weapon | None = None
    resisting: bool = False
    seeking: bool = False
    """It has a target, but is no attack."""


@dataclass(slots=True)
class Rolling:
    """A d20 is about to be rolled, and others may still add to its modifiers."""

    made: RollMade
    number: int
    modifiers: list[Modifier]


@dataclass(slots=True)
class Harmed:
    target: Character


@dataclass(slots=True)
class Missed:
    """By a melee weapon."""

    attacker: Character
    target: Character


@dataclass(slots=True)
class Deed:
    """Something that a prepared action may be waiting for."""

    by: Character
    kind: Literal["moves", "attacks"]


class Settled:
    """An action is over, or a round begins: whatever depends on positions is looked at again."""


@dataclass(slots=True)
class RoundEnding:
    """For each creature in turn, the players' first."""

    who: Character
