"""What a DC20 fight remembers, and the moments that conditions hook into."""

from dataclasses import dataclass, field

from fracas import fight
from fracas.hooks import Hooks
from fracas.state import Creature
from fracas.turns import TurnOrder
from fracas_dc20.statblocks import Hero, Npc, Weapon

DEATH_SAVES = "death-saves"
"""The pool of Death Saves that a hero has left to fail."""
FATAL_FAILURES = 3


@dataclass(slots=True, eq=False, kw_only=True)
class Combatant(Creature[Hero | Npc]):
    moved: int = 0
    """Spaces of movement spent this turn."""
    taken: list[str] = field(default_factory=list)
    """The actions that it has spent AP on this turn."""
    provoked: list[str] = field(default_factory=list)
    """Enemies who had their opportunity attack on a walk that then stopped inside their range."""


Fight = fight.Fight[Combatant, TurnOrder]
hooks = Hooks()


@dataclass(slots=True)
class AttackMade:
    attacker: Combatant
    target: Combatant
    weapon: Weapon


def half(amount: int) -> int:
    """Halves round up."""
    return (amount + 1) // 2
