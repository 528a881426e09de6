"""What a Demon Lord fight remembers, and the moment that talents and afflictions hook into."""

from dataclasses import dataclass
from enum import IntEnum

from fracas import fight
from fracas.hooks import Hooks
from fracas.state import Creature, Saved
from fracas_demonlord.spellbook import Attribute
from fracas_demonlord.statblocks import Hero, Monster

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
    fate_rolls: int = 0
    """How many in a row have left it disabled."""


@dataclass(slots=True)
class Turn(Saved):
    by: str
    actions: int
    """What is left of them."""
    complex_used: bool = False
    moved: bool = False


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


@dataclass(slots=True)
class RollMade:
    """Any roll of a d20. It is a weapon attack if it has a target."""

    roller: Character
    attribute: Attribute
    target: Character | None = None
    in_reach: bool = False
