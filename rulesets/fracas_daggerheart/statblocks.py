"""Heroes, adversaries, environments and a scene's settings, as packs and homebrew write them."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas.content import Automation, StatBlock, Temperament, by_id
from fracas.models import Model, Name, Text, at_most
from fracas_daggerheart import roles
from fracas_daggerheart.kit import Kit, adversary_kit, hero_kit
from fracas_daggerheart.options import (
    Armor,
    Card,
    Class,
    Consumable,
    Domain,
    Featured,
    Heritage,
    Names,
    Subclass,
    Threshold,
    Tier,
    Weapon,
    automation_of,
)
from fracas_daggerheart.vocabulary import (
    Amount,
    Apply,
    DamageType,
    Features,
    Loop,
    Range,
    Trait,
)

Score = Annotated[int, Field(ge=-20, le=20)]
LOADOUT = 5
MOST_GOLD = 199
"""In handfuls: one chest, nine bags and nine handfuls."""

Advancement = Literal[
    "traits", "hp", "stress", "experiences", "card", "evasion", "subclass", "proficiency",
    "multiclass",
]  # fmt: skip
Role = Literal[
    "standard", "bruiser", "horde", "leader", "minion", "ranged", "skulk", "social", "solo",
    "support",
]  # fmt: skip
_TEMPERAMENTS: dict[Role, Temperament] = {
    "bruiser": "brute", "horde": "brute", "minion": "brute", "ranged": "skirmisher",
    "skulk": "skirmisher", "support": "caster", "social": "coward",
}  # fmt: skip


def tier_of(level: int) -> int:
    return 1 + sum(level >= first for first in (2, 5, 8))


class Traits(Model):
    agility: Score = 0
    strength: Score = 0
    finesse: Score = 0
    instinct: Score = 0
    presence: Score = 0
    knowledge: Score = 0

    def of(self, trait: Trait) -> int:
        score: int = getattr(self, trait)
        return score


class Experience(Model):
    name: Name
    bonus: Score = 2


class Multiclass(Model):
    calling: Annotated[Class, by_id("classes")] = Field(title="Class")
    subclass: Annotated[Subclass, by_id("subclasses")] | None = None
    domain: Domain


class Advance(Model):
    """A marked slot among a tier's advancements."""

    tier: Tier
    kind: Advancement


class Project(Model):
    name: Name
    left: int = Field(ge=0, le=99)


Experiences = Annotated[tuple[Experience, ...], at_most(8)]
_Weapon = Annotated[Weapon, by_id("weapons")]
_Card = Annotated[Card, by_id("cards")]


class Hero(StatBlock):
    kind: Literal["hero"]
    level: int = Field(default=1, ge=1, le=10)
    calling: Annotated[Class, by_id("classes")] | None = Field(default=None, title="Class")
    subclass: Annotated[Subclass, by_id("subclasses")] | None = None
    rank: int = Field(default=1, ge=1, le=3, description="Foundation, specialization or mastery")
    ancestry: Annotated[Heritage, by_id("ancestries")] | None = None
    community: Annotated[Heritage, by_id("communities")] | None = None
    traits: Traits = Traits()
    evasion: int = Field(ge=0, le=40, description="Before armor and features")
    hp: int = Field(ge=1, le=12, title="Hit Points")
    stress: int = Field(default=6, ge=1, le=12)
    proficiency: int = Field(default=1, ge=1, le=6)
    experiences: Experiences = ()
    weapons: Annotated[tuple[_Weapon, ...], at_most(2)] = ()
    stowed: Annotated[tuple[_Weapon, ...], at_most(4)] = ()
    armor: Annotated[Armor, by_id("armor")] | None = None
    loadout: Annotated[tuple[_Card, ...], at_most(LOADOUT)] = ()
    vault: Annotated[tuple[_Card, ...], at_most(30)] = ()
    items: Annotated[tuple[Annotated[Consumable, by_id("consumables")], ...], at_most(30)] = ()
    gold: int = Field(default=1, ge=0, le=MOST_GOLD, description="In handfuls")
    features: Features = Field(default=(), title="Other features")
    multiclass: Multiclass | None = None
    advances: Annotated[tuple[Advance, ...], at_most(30)] = Field(default=(), title="Advancements")
    marked_traits: Annotated[tuple[Trait, ...], at_most(6)] = ()
    projects: Annotated[tuple[Project, ...], at_most(12)] = ()
    spent: Names = Field(default=(), description="A feature's id for each use that is spent")
    lingering: Annotated[tuple[Apply, ...], at_most(20)] = Field(
        default=(), description="Effects that last until a rest or the session's end"
    )
    rally: int = Field(default=0, ge=0, le=20, description="The sides of a Rally Die in hand")
    short_rests: int = Field(default=0, ge=0, le=3, description="Taken in a row")

    @model_validator(mode="after")
    def _can_be_carried(self) -> Self:
        if why_not := self.kit.overburdened:
            raise ValueError(why_not)
        for owned in (self.loadout + self.vault, self.weapons + self.stowed):
            ids = [each.id for each in owned]
            if twice := [each for each in ids if ids.count(each) > 1]:
                raise ValueError(f"{twice[0]} is listed twice")
        return self

    def changed(self, **fields: Any) -> "Hero":
        """A copy that keeps nothing worked out from the old fields."""
        kept = {name: getattr(self, name) for name in Hero.model_fields}
        return Hero.model_construct(**(kept | fields))

    @cached_property
    def kit(self) -> Kit:
        return hero_kit(self, self.loadout, self.weapons)

    @cached_property
    def _kits(self) -> dict[tuple[str, ...], Kit]:
        return {}

    def kit_with(self, loadout: list[str], held: list[str]) -> Kit:
        """Its kit after cards or weapons have been swapped in a fight."""
        key = (*loadout, "", *held)
        if key not in self._kits:
            cards = {card.id: card for card in self.loadout + self.vault}
            arms = {weapon.id: weapon for weapon in self.weapons + self.stowed}
            chosen = tuple(cards[each] for each in loadout), tuple(arms[each] for each in held)
            self._kits[key] = hero_kit(self, *chosen)
        return self._kits[key]

    @property
    def is_hero(self) -> bool:
        return True

    @property
    def tier(self) -> int:
        return tier_of(self.level)

    @property
    def major(self) -> int:
        return self.level + (self.armor.major if self.armor else 0)

    @property
    def severe(self) -> int:
        return self.level + (self.armor.severe if self.armor else self.level)

    @property
    def defence(self) -> tuple[str, int]:
        return "Evasion", self.evasion

    @cached_property
    def spellcast(self) -> Trait | None:
        """The better one, where two subclasses differ."""
        subclasses = (self.subclass, self.multiclass and self.multiclass.subclass)
        found = [each.spellcast for each in subclasses if each and each.spellcast]
        return max(found, key=self.traits.of, default=None)

    @property
    def automation(self) -> Automation:
        return _block_automation(self, self.kit)

    def figures(self) -> dict[str, JsonValue]:
        kit = self.kit
        evasion = self.evasion + kit.fixed("defence")
        return {"level": self.level, "evasion": evasion, "hp": kit.hp, "stress": kit.stress}


class Strike(Model):
    """An adversary's attack. Its first is its standard attack."""

    name: Name
    range: Range = "melee"
    damage: Amount
    type: DamageType = "physical"


class Adversary(StatBlock):
    kind: Literal["adversary"]
    tier: Tier = 1
    role: Role = "standard"
    squares: int = Field(default=1, ge=1, le=6, title="Squares across")
    difficulty: int = Field(ge=1, le=40)
    major: Threshold | None = Field(default=None, title="Major threshold")
    severe: Threshold | None = Field(default=None, title="Severe threshold")
    hp: int = Field(ge=1, le=99, title="Hit Points")
    stress: int = Field(default=3, ge=0, le=20)
    attack: Score = Field(default=0, title="Attack modifier")
    attack_dice: Amount | None = Field(default=None, description="Rolled, and added to it")
    attacks: tuple[Strike, ...] = Field(min_length=1, max_length=8)
    experiences: Experiences = ()
    minion: int = Field(default=0, ge=0, le=99, description="The damage that fells one more")
    horde: Amount | None = Field(default=None, description="Its damage with half its HP marked")
    relentless: int = Field(default=1, ge=1, le=6, description="Spotlights in one GM turn")
    momentum: bool = Field(default=False, description="The GM gains a Fear when it hits a hero")
    slow: bool = Field(default=False, description="It acts on every second spotlight")
    features: Features = ()
    motives: Text = ""

    @model_validator(mode="after")
    def _major_comes_first(self) -> Self:
        if self.severe and (self.major is None or self.major > self.severe):
            raise ValueError("the Severe threshold needs a Major threshold at or below it")
        return self

    @cached_property
    def kit(self) -> Kit:
        return adversary_kit(self, (*roles.features(self), *self.features))

    @property
    def footprint(self) -> int:
        return self.squares

    @property
    def temperament(self) -> Temperament | None:
        return _TEMPERAMENTS.get(self.role)

    @property
    def defence(self) -> tuple[str, int]:
        return "Difficulty", self.difficulty

    @property
    def automation(self) -> Automation:
        return _block_automation(self, self.kit)

    def figures(self) -> dict[str, JsonValue]:
        return {
            "tier": self.tier,
            "role": self.role,
            "difficulty": self.difficulty,
            "hp": self.hp,
            "stress": self.stress,
        }


def _block_automation(block: StatBlock, kit: Kit) -> Automation:
    found = automation_of(block, tuple(power.feature for power in kit.powers.values()))
    return "full" if found in ("full", "narrative") else "partial"


Block = Annotated[Hero | Adversary, Field(discriminator="kind")]


class Environment(Featured):
    """The game master's features that belong to the place."""

    tier: Tier = 1
    type: Literal["exploration", "social", "traversal", "event"] = "exploration"
    difficulty: int = Field(default=11, ge=0, le=40, description="0 for the adversaries' highest")
    impulses: Text = ""

    @cached_property
    def kit(self) -> Kit:
        kit = Kit()
        kit.add(self.name, self.features, icon=self.icon)
        return kit

    def figures(self) -> dict[str, JsonValue]:
        return {"tier": self.tier, "difficulty": self.difficulty}


class SceneCountdown(Model):
    name: Name
    start: int = Field(default=4, ge=1, le=99)
    ticks: Literal["standard", "progress", "consequence", "manual"] = "standard"
    loop: Loop = "once"


Tension = Literal["incidental", "minor", "standard", "major", "climactic"]
FEAR_BUDGETS: dict[Tension, tuple[int, int]] = {
    "incidental": (0, 1),
    "minor": (1, 3),
    "standard": (2, 4),
    "major": (4, 8),
    "climactic": (6, 12),
}


class Scene(Model):
    tension: Tension = Field(default="major", description="Sets the scene's Fear budget")
    environment: Annotated[Environment, by_id("environments")] | None = None
    ambush: bool = Field(default=False, description="The game master has the first turn")
    challenge: Literal["easier", "standard", "harder"] = "standard"
    extra_damage: bool = Field(default=False, description="Adversaries deal 1d4 more")
    countdowns: Annotated[tuple[SceneCountdown, ...], at_most(8)] = ()
