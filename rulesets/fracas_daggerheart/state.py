"""What a Daggerheart fight remembers, and the moments that features take part in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fracas import fight
from fracas.geometry.grid import Cell
from fracas.state import Creature, Saved
from fracas_daggerheart.kit import Kit
from fracas_daggerheart.options import Weapon
from fracas_daggerheart.statblocks import Adversary, Hero, Scene, Strike
from fracas_daggerheart.vocabulary import Bonus, DamageType, Loop, Ticks

MAX_HOPE, MAX_FEAR, TOKENS = 6, 12, 3


@dataclass(slots=True, eq=False, kw_only=True)
class Character(Creature[Hero | Adversary]):
    last_spotlight: int = 0
    """The step at which it last acted, so that the app shares the spotlight round."""
    used: dict[str, int] = field(default_factory=dict)
    """How often each limited feature, and each consumable, has been used."""
    swapped: tuple[list[str], list[str]] | None = None
    """Its loadout and the weapons in its hands, once they differ from its stat block's."""
    primed: bool = False
    """Whether a Slow adversary has spent a spotlight getting ready."""
    tokens: int = TOKENS

    @property
    def kit(self) -> Kit:
        if self.swapped and isinstance(self.stats, Hero):
            return self.stats.kit_with(*self.swapped)
        return self.stats.kit


@dataclass(slots=True)
class Call(Saved):
    """Spotlights that a feature has already paid for: `left` of them, one each, among `ids`."""

    ids: list[str]
    left: int
    half_damage: bool = False


@dataclass(slots=True, eq=False)
class Countdown(Saved):
    name: str
    start: int
    left: int
    ticks: Ticks = "standard"
    loop: Loop = "once"
    owner: str | None = None
    power: str = ""
    """The feature that it sets off: its owner's, or the environment's."""


@dataclass(slots=True)
class Spotlight(Saved):
    gm: bool = False
    """Whether it is the GM's turn."""
    free: bool = False
    """Whether the GM's next move costs no Fear."""
    taken: dict[str, int] = field(default_factory=dict)
    """How often each adversary has been spotlighted in this GM turn."""
    bought: int = 0
    """How many moves the GM has paid for in this turn."""
    calls: list[Call] = field(default_factory=list)
    mover: str | None = None
    """Who is in the spotlight and has yet to act."""
    moved_from: Cell | None = None
    moved: int = 0
    half_damage: bool = False
    just_acted: str | None = None
    """Whose spotlight the last order finished."""
    fear_spent: int = 0
    countdowns: list[Countdown] = field(default_factory=list)
    used: dict[str, int] = field(default_factory=dict)
    """The environment's limited features."""
    busy: list[str] = field(default_factory=list)
    """The reactions under way, which cannot set themselves off again."""


Fight = fight.Fight[Character, Spotlight]


def scene(fight: Fight) -> Scene:
    found: Scene = fight.scene
    return found


class Outcome(NamedTuple):
    success: bool
    with_hope: bool
    critical: bool
    total: int = 0

    @property
    def keeps_spotlight(self) -> bool:
        return self.success and self.with_hope

    def beats(self, number: int) -> bool:
        return self.critical or self.total >= number


@dataclass(slots=True)
class Blow:
    """One roll or one hurt, between two creatures, filled in as it is resolved."""

    by: Character | None
    target: Character | None
    weapon: Weapon | Strike | None = None
    """Set for a standard or weapon attack."""
    attack: bool = False
    reach: int = 0
    edge: int = 0
    outcome: Outcome | None = None
    amount: int = 0
    rolled: int = 0
    """The damage as it was rolled, before anything lessened it."""
    type: DamageType = "physical"
    direct: bool = False
    severity: int = 0
    marked: int = 0
    armored: bool = False
    extra: list[tuple[str, Bonus]] = field(default_factory=list)
    """What features add to this one roll or hurt."""
