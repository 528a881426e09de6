"""What a DC20 fight remembers, and the moments that traits and readied actions hook into."""

from dataclasses import dataclass, field

from fracas import fight
from fracas.dice import Dice
from fracas.geometry.grid import Cell
from fracas.hooks import Hooks
from fracas.state import Creature
from fracas.turns import TurnOrder
from fracas_dc20.statblocks import Block
from fracas_dc20.techniques import NO_DICE, Technique

EXHAUSTION, FATAL_EXHAUSTION = "exhaustion", 6
"""Its X is a pool, which a party takes from fight to fight. The condition follows the pool."""


@dataclass(slots=True, eq=False, kw_only=True)
class Combatant(Creature[Block]):
    full_hp: int = 1
    """Its stat block's, unless it was rolled."""
    hp_given: bool = False
    held: list[str] = field(default_factory=list)
    dropped: dict[str, Cell] = field(default_factory=dict)
    unloaded: list[str] = field(default_factory=list)
    at_deaths_door: bool = False
    """Whether it has had the Exhaustion for this visit."""
    ap_cut: int = 0
    """How far its maximum AP is lowered."""
    ap_withheld: int = 0
    """The current AP that this has taken, which return with the maximum."""
    stamina_round: int = 0
    """When its class trigger last gave it SP."""

    # Forgotten when its turn ends.
    moved: int = 0
    bought: int = 0
    """Spaces of movement paid for."""
    taken: list[str] = field(default_factory=list)
    """The actions that it has spent AP on."""
    minor: int = 0
    """The parts of its minor action that are used."""
    checks: list[str] = field(default_factory=list)
    """The kind of each check that counts towards the Multiple Check Penalty."""
    swung: list[str] = field(default_factory=list)
    """The weapon of each attack."""
    provoked: list[str] = field(default_factory=list)
    """Enemies who had their opportunity attack on a walk that then stopped inside their range."""

    @property
    def exhaustion(self) -> int:
        return FATAL_EXHAUSTION - self.pools.get(EXHAUSTION, FATAL_EXHAUSTION)


@dataclass(slots=True)
class Flow(TurnOrder):
    teams: bool = False
    swapped: bool = False
    """Whether `current` has been given a teammate's slot, and has yet to begin."""
    begun: list[str] = field(default_factory=list)
    """Those who began a turn and then gave its slot to a teammate."""


Fight = fight.Fight[Combatant, Flow]
hooks = Hooks()


@dataclass(slots=True)
class Attack:
    attacker: Combatant
    technique: Technique
    target: Combatant
    """The one being resolved, of several."""
    bonus: Dice
    """Damage that it takes only if it is `singled_out`."""
    singled_out: bool
    """Whether it is the one target that takes bonus damage."""
    reaction: bool = False
    rolled: int | None = None
    """The damage dice, which serve every target."""

    @property
    def added(self) -> Dice:
        return self.bonus if self.singled_out else NO_DICE


@dataclass(slots=True)
class Wounded:
    attacker: Combatant | None
    target: Combatant
    amount: int
    kind: str


@dataclass(slots=True)
class Landed:
    attacker: Combatant
    technique: Technique


@dataclass(slots=True)
class TurnStarted:
    who: Combatant


@dataclass(slots=True)
class Triggered:
    """Something that a readied action may be waiting for."""

    trigger: str
    who: Combatant


def half(amount: int) -> int:
    """Halves round up."""
    return (amount + 1) // 2


def spaces(count: int) -> str:
    return f"{count} Space{'s' * (count != 1)}"
