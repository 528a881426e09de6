"""What a 5e fight remembers, and the moments that traits and conditions hook into."""

from dataclasses import dataclass, field

from fracas import fight
from fracas.events import Roll
from fracas.hooks import Hooks
from fracas.state import Creature
from fracas.turns import TurnOrder
from fracas_dnd5e.statblocks import Block
from fracas_dnd5e.terms import Ability


@dataclass(slots=True, eq=False, kw_only=True)
class Combatant(Creature[Block]):
    moved: int = 0
    """Feet of movement spent this turn."""
    dashes: int = 0
    attacks_made: list[str] = field(default_factory=list)
    """The stat block's actions used so far in this turn's action."""
    interacted: bool = False
    """Whether it has had this turn's free object interaction."""
    death_successes: int = 0
    death_failures: int = 0


Fight = fight.Fight[Combatant, TurnOrder]
hooks = Hooks()


@dataclass(slots=True)
class AttackRoll:
    roller: Combatant
    target: Combatant
    melee: bool


@dataclass(slots=True)
class SavingThrow:
    roller: Combatant
    ability: Ability | None
    """None for a Death Saving Throw."""


@dataclass(slots=True)
class AbilityCheck:
    roller: Combatant
    ability: Ability
    purpose: str
    """A skill, or `initiative`."""


D20Test = AttackRoll | SavingThrow | AbilityCheck


@dataclass(slots=True)
class AttackHit:
    """An attack roll has hit, and a reaction may still raise `ac`."""

    attacker: Combatant
    target: Combatant
    melee: bool
    roll: Roll
    ac: int


@dataclass(slots=True)
class DroppedToZero:
    """One hit has taken the last Hit Point. A hook that gives one back prevents the fall."""

    target: Combatant
    taken: dict[str, int]
    critical: bool
