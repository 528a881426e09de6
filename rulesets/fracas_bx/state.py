"""What a B/X fight remembers, and the moments that features hook into."""

from dataclasses import dataclass, field
from typing import Literal

from fracas import fight
from fracas.geometry.grid import Cell
from fracas.hooks import Hooks
from fracas.state import Creature, Saved
from fracas_bx.statblocks import Attack, Character, Monster
from fracas_bx.tables import FEET_A_SQUARE

ROUND_END = "round-end"

StepKind = Literal[
    "declare", "monsters", "movement", "missiles", "melee", "results", "morale", "slow"
]


@dataclass(slots=True, eq=False, kw_only=True)
class Combatant(Creature[Character | Monster]):
    unrolled: bool = False
    """Whether its hit points are still to be rolled."""
    begun: bool = False
    """Whether it has been given an order this round."""
    closed: bool = False
    """Whether it has been given its last."""
    moved: bool = False
    used: list[str] = field(default_factory=list)
    """The attacks that it has declared or made this round."""

    @property
    def helpless(self) -> bool:
        return "paralysed" in self.conditions

    @property
    def able(self) -> bool:
        return self.state == "up" and "paralysed" not in self.conditions

    @property
    def max_hp(self) -> int:
        return self.stats.hp if isinstance(self.stats, Character) else self.pools["max-hp"]

    @property
    def pace(self) -> int:
        """Its encounter movement rate, in squares."""
        return self.stats.movement // FEET_A_SQUARE

    def attack(self, attack_id: str) -> Attack:
        return {attack.id: attack for attack in self.stats.attacks}[attack_id]


@dataclass(slots=True)
class Step(Saved):
    """One part of the round, for the sides that take it."""

    kind: StepKind
    sides: list[str]
    tied: bool = False
    """Whether its blows are held back until the next `results`."""
    headed: bool = False
    """Whether the log has its heading."""


@dataclass(slots=True)
class Move(Saved):
    """A declared move. The way is found again when it is made, since others may move first."""

    path: list[Cell]
    budget: int
    closing_on: str | None = None
    """The foe that it makes for, wherever that foe then is."""
    leaves_melee: bool = False


@dataclass(slots=True)
class Strike(Saved):
    """A declared attack."""

    by: str
    attack: str
    target: str
    step: StepKind
    waived: bool = False


@dataclass(slots=True)
class DoorUse(Saved):
    by: str
    offer: str
    label: str


@dataclass(slots=True)
class Blow(Saved):
    """What a hit does."""

    by: str | None
    target: str
    damage: int
    paralysis: int = 0
    """In rounds."""


@dataclass(slots=True)
class Round(Saved):
    initiative: dict[str, int] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    cursor: int = 0
    moves: dict[str, Move] = field(default_factory=dict)
    """By creature. Like `doors` and `strikes`, in the order declared, and removed once done."""
    doors: list[DoorUse] = field(default_factory=list)
    strikes: list[Strike] = field(default_factory=list)
    held: list[Blow] = field(default_factory=list)
    """Blows struck on tied initiative that have yet to land."""
    shaken: dict[str, list[str]] = field(default_factory=dict)
    """The causes for which each side has checked morale in this fight."""
    just_closed: str | None = None
    """Whose turn the last order finished, so that an `end` after it changes nothing."""

    @property
    def step(self) -> Step | None:
        return self.steps[self.cursor] if self.cursor < len(self.steps) else None


Fight = fight.Fight[Combatant, Round]
hooks = Hooks()


@dataclass(slots=True)
class AttackMade:
    """Its modifiers add to the attack roll."""

    attacker: Combatant
    target: Combatant
    attack: Attack


@dataclass(slots=True)
class ArmourTested:
    """Its modifiers are bonuses, so they lower the target's Armour Class."""

    attacker: Combatant
    target: Combatant
