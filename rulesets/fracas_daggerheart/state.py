"""What a Daggerheart fight remembers, and the moments that features hook into."""

from dataclasses import dataclass, field

from fracas import fight
from fracas.geometry.grid import Cell
from fracas.hooks import Hooks
from fracas.state import Creature, Saved
from fracas_daggerheart.statblocks import Adversary, Hero

MAX_HOPE, MAX_FEAR = 6, 12


@dataclass(slots=True, eq=False, kw_only=True)
class Character(Creature[Hero | Adversary]):
    last_spotlight: int = 0
    """The step at which it last acted, so that the app shares the spotlight round."""


@dataclass(slots=True)
class Spotlight(Saved):
    gm: bool = False
    """Whether it is the GM's turn."""
    free: bool = False
    """Whether the GM's next move costs no Fear."""
    taken: dict[str, int] = field(default_factory=dict)
    """How often each adversary has been spotlighted in this GM turn."""
    mover: str | None = None
    """Who has moved and has yet to act."""
    moved_from: Cell | None = None
    moved: int = 0
    just_acted: str | None = None
    """Whose spotlight the last order finished."""


Fight = fight.Fight[Character, Spotlight]
hooks = Hooks()


@dataclass(slots=True)
class AttackMade:
    attacker: Character
    target: Character


@dataclass(slots=True)
class AttackHit:
    attacker: Character
    target: Character


@dataclass(slots=True)
class DamageRated:
    """Damage has been compared with the thresholds, and `severity` Hit Points will be marked."""

    target: Character
    amount: int
    severity: int
    direct: bool
    lowered_by: str = ""
