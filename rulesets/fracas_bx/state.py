"""What a B/X fight remembers."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from fracas import fight
from fracas.geometry.grid import Cell
from fracas.models import Model
from fracas.state import BY_ID, Creature, Saved
from fracas_bx import tables
from fracas_bx.conditions import flags
from fracas_bx.statblocks import Character, Monster, Saves

ROUND_END = "round-end"

StepKind = Literal[
    "intent", "initiative", "declare", "disruption", "presence", "movement", "missiles",
    "melee", "spells", "results", "morale", "slow", "effects",
]  # fmt: skip
_DISABLING = frozenset(("helpless", "idle", "out"))
_HALVED_BY = {"strength": "enfeebled", "dexterity": "clumsy", "wisdom": "foolish"}
_BEATEN = frozenset(("helpless", "out"))


class Scene(Model):
    surprise: Literal["none", "party", "monsters", "both", "roll"] = Field(
        default="none", title="Who is surprised"
    )
    surprise_rounds: int = Field(default=1, ge=1, le=10, title="Rounds of surprise")
    daylight: bool = Field(default=False, title="Full daylight")
    lair: bool = Field(default=False, title="In the monsters’ lair, with their leader")
    storm: bool = Field(default=False, title="In a storm")
    morale: int = Field(default=0, ge=-2, le=2, title="Morale adjustment")


@dataclass(slots=True)
class Turn(Saved):
    """What a creature has been told, and has done, this round."""

    begun: bool = False
    closed: bool = False
    moved: bool = False
    passed: bool = False
    """Whether it had nothing to declare before the rest."""
    used: list[str] = field(default_factory=list)
    hits: list[str] = field(default_factory=list)
    """Each as the attack's id and the target's."""
    ran: int = 0
    jolted: bool = False
    """Whether it has been hit, or has failed a save."""


@dataclass(slots=True, eq=False, kw_only=True)
class Combatant(Creature[Character | Monster]):
    home: str = ""
    """The side that it began on."""
    unrolled: bool = False
    """Whether its hit points are still to be rolled."""
    turn: Turn = field(default_factory=Turn)
    form: Annotated[Monster, BY_ID] | None = None
    spells: list[str] = field(default_factory=list)
    """A monster's, rolled at the start."""
    spent: dict[str, int] = field(default_factory=dict)
    """Uses of whatever comes back after the fight, such as a breath or a thrown spear."""
    last_used: dict[str, int] = field(default_factory=dict)
    """The round of each action's latest use."""
    last_order: list[str] = field(default_factory=list)
    """Its latest attack and target, to repeat."""
    faced: list[str] = field(default_factory=list)
    """The powers that can try it only once."""
    enchanted: str = ""
    """The weapon that Striking is on."""
    rounds_attacking: int = 0
    wounded_in: int = 0
    burned: int = 0
    """Damage that it cannot regenerate."""
    bitten: int = 0
    subdual: int = 0
    death: str = ""
    died_in: int = 0
    ruined: list[str] = field(default_factory=list)
    """Gear that is lost for good, once for each copy."""
    dulled: list[str] = field(default_factory=list)
    """Gear that has lost a plus, once for each."""
    levels: int = 0
    """Like the next three, a change to its sheet."""
    extra_hp: int = 0
    extra_xp: int = 0
    loot: dict[str, int] = field(default_factory=dict)

    @property
    def flags(self) -> frozenset[str]:
        return flags(self.conditions)

    @property
    def helpless(self) -> bool:
        return "helpless" in flags(self.conditions)

    @property
    def able(self) -> bool:
        """Whether it can be given orders."""
        return self.state == "up" and not (self.conditions and flags(self.conditions) & _DISABLING)

    @property
    def fighting(self) -> bool:
        """Whether its side can still count on it."""
        return self.state == "up" and not (self.conditions and flags(self.conditions) & _BEATEN)

    @property
    def nature(self) -> Character | Monster:
        """Whose attack rolls, saves and defences it has."""
        return self.form if self.form and "polymorphed" in self.conditions else self.stats

    @property
    def body(self) -> Character | Monster:
        """Whose armour, attacks and movement it has."""
        return self.form or self.stats

    @property
    def tags(self) -> frozenset[str]:
        return self.nature.tags if self.form else self.stats.tags

    @property
    def casts(self) -> bool:
        """Whether it came with any spells."""
        return bool(self.stats.spells if isinstance(self.stats, Character) else self.spells)

    @property
    def max_hp(self) -> int:
        if isinstance(self.stats, Character):
            return max(1, self.stats.hp + self.extra_hp)
        return self.pools["max-hp"]

    @property
    def level(self) -> int:
        """Or its whole Hit Dice."""
        stats = self.stats
        own = stats.level if isinstance(stats, Character) else max(1, stats.hit_dice)
        return max(0, own + self.levels)

    @property
    def rank(self) -> float:
        if isinstance(stats := self.stats, Character):
            return self.level
        return tables.rank(stats.hit_dice + self.levels, stats.hit_modifier)

    @property
    def thac0(self) -> int:
        nature = self.nature
        if not self.levels or nature is not self.stats:
            return nature.own_thac0
        if isinstance(nature, Character):
            return nature.thac0_at(self.level)
        return tables.monster_thac0(self.level + (nature.hit_modifier > 0))

    @property
    def saves(self) -> Saves:
        nature = self.nature
        if not self.levels or nature is not self.stats:
            return nature.own_saves
        if isinstance(nature, Character):
            return nature.saves_at(self.level)
        return Saves.of(tables.monster_saves(self.level))

    def modifier(self, ability: str) -> int:
        body = self.body
        if not isinstance(body, Character):
            return 0
        lost = self.spent.get("strength", 0) if ability == "strength" else 0
        score = getattr(body.abilities, ability)
        if self.conditions and _HALVED_BY.get(ability) in self.conditions:
            score //= 2
        return tables.ability_modifier(score - lost)


@dataclass(slots=True)
class Step(Saved):
    """One part of the round, for the creatures that take it."""

    kind: StepKind
    who: list[str] = field(default_factory=list)
    tied: bool = False
    """Whether what it does is held back until the next `results`."""
    headed: bool = False
    """Whether the log has its heading."""


@dataclass(slots=True)
class Move(Saved):
    """A declared move. The way is found again when it is made, since others may move first."""

    path: list[Cell]
    budget: int
    closing_on: str | None = None
    """The foe that it makes for, wherever that foe then is."""
    reach: int = 1
    leaves_melee: bool = False


@dataclass(slots=True)
class Deed(Saved):
    """A declared attack, spell or other action."""

    by: str
    action: str
    label: str
    step: StepKind
    targets: list[str] = field(default_factory=list)
    cell: Cell | None = None
    follows: str | None = None
    """The creature at which an area was aimed."""
    choice: str = ""
    spell: bool = False
    waived: bool = False


@dataclass(slots=True)
class Result(Saved):
    """One thing that an attack or a spell does to a creature."""

    what: Literal["damage", "subdue", "heal", "apply", "end", "slay", "drain", "engulf"]
    by: str | None
    target: str
    amount: int = 0
    """Hit points, levels or rounds."""
    kind: str = ""
    params: dict[str, int | str] = field(default_factory=dict)


@dataclass(slots=True)
class Arrival(Saved):
    creature: str
    by: str
    count: int
    round: int


@dataclass(slots=True)
class Round(Saved):
    initiative: dict[str, int] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    cursor: int = 0
    moves: dict[str, Move] = field(default_factory=dict)
    """By creature. Like `deeds`, in the order declared, and removed once done."""
    deeds: list[Deed] = field(default_factory=list)
    held: list[Result] = field(default_factory=list)
    """What has been done on tied initiative, and has yet to land."""
    shaken: dict[str, list[str]] = field(default_factory=dict)
    """The causes for which each side has checked morale in this fight."""
    passes: dict[str, int] = field(default_factory=dict)
    """Morale checks passed, by side and kind."""
    arrivals: list[Arrival] = field(default_factory=list)
    just_closed: str | None = None
    """Whose turn the last order finished, so that an `end` after it changes nothing."""
    last_blood: int = 0
    """The latest round in which anyone was harmed."""
    victor: str | None = None
    """Set once the fight has been wound up."""
    awarded: bool = False
    searched: bool = False

    @property
    def step(self) -> Step | None:
        return self.steps[self.cursor] if self.cursor < len(self.steps) else None


Fight = fight.Fight[Combatant, Round]
