"""Heroes and adversaries, as packs and homebrew write them."""

from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas.content import StatBlock
from fracas.dice import Dice
from fracas.models import Model, Name, slug

Range = Literal["melee", "very-close", "close", "far", "very-far"]
SQUARES: dict[Range, int] = {"melee": 1, "very-close": 3, "close": 6, "far": 12, "very-far": 60}

Trait = Literal["agility", "strength", "finesse", "instinct", "presence", "knowledge"]
Score = Annotated[int, Field(ge=-20, le=20)]
Threshold = Annotated[int, Field(ge=1, le=999)]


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


class Attack(Model):
    name: Name
    range: Range = "melee"
    damage: Dice
    type: Literal["physical", "magic"] = "physical"

    @property
    def id(self) -> str:
        return slug(self.name)


class Weapon(Attack):
    damage: Dice = Field(
        description="One die, such as d8+3; it is rolled once for each Proficiency"
    )
    trait: Trait
    bonus: Score = Field(default=0, title="Bonus to hit")


class AdversaryAttack(Attack):
    stress: int = Field(default=0, ge=0, le=12, title="Stress cost")
    direct: bool = Field(default=False, description="Armor Slots cannot reduce it")
    inflicts: Literal["restrained", "vulnerable"] | None = Field(
        default=None, description="A temporary condition, on a hit"
    )


class Hero(StatBlock):
    kind: Literal["hero"]
    calling: Name = Field(default="Adventurer", title="Class")
    level: int = Field(default=1, ge=1, le=10)
    proficiency: int = Field(default=1, ge=1, le=6)
    traits: Traits = Traits()
    evasion: int = Field(ge=0, le=40)
    major: Threshold = Field(title="Major threshold")
    severe: Threshold = Field(title="Severe threshold")
    hp: int = Field(ge=1, le=12, title="Hit Points")
    stress: int = Field(default=6, ge=1, le=12)
    armor: int = Field(default=0, ge=0, le=12, title="Armor Score")
    weapons: tuple[Weapon, ...] = Field(min_length=1, max_length=2)

    @property
    def is_hero(self) -> bool:
        return True

    @property
    def tier(self) -> int:
        return 1 + sum(self.level >= first for first in (2, 5, 8))

    @property
    def defence(self) -> tuple[str, int]:
        return "Evasion", self.evasion

    def behaviours(self) -> tuple[str, ...]:
        return ("armor",)

    def figures(self) -> dict[str, JsonValue]:
        return {"evasion": self.evasion, "hp": self.hp, "stress": self.stress}


class Adversary(StatBlock):
    kind: Literal["adversary"]
    tier: int = Field(default=1, ge=1, le=4)
    role: Literal[
        "standard", "bruiser", "horde", "leader", "minion",
        "ranged", "skulk", "social", "solo", "support",
    ] = "standard"  # fmt: skip
    squares: int = Field(default=1, ge=1, le=6, title="Squares across")
    difficulty: int = Field(ge=1, le=40)
    major: Threshold | None = Field(default=None, title="Major threshold")
    severe: Threshold | None = Field(default=None, title="Severe threshold")
    hp: int = Field(ge=1, le=99, title="Hit Points")
    stress: int = Field(default=3, ge=1, le=20)
    attack: Score = Field(default=0, title="Attack modifier")
    attacks: tuple[AdversaryAttack, ...] = Field(min_length=1, max_length=8)
    horde: Dice | None = Field(default=None, description="Its damage once half its HP are marked")
    relentless: int = Field(default=1, ge=1, le=6, description="Spotlights in one GM turn")
    momentum: bool = Field(default=False, description="The GM gains a Fear when it hits a hero")

    @model_validator(mode="after")
    def _major_comes_first(self) -> Self:
        if self.severe and (self.major is None or self.major > self.severe):
            raise ValueError("the Severe threshold needs a Major threshold at or below it")
        return self

    @property
    def footprint(self) -> int:
        return self.squares

    @property
    def defence(self) -> tuple[str, int]:
        return "Difficulty", self.difficulty

    def behaviours(self) -> tuple[str, ...]:
        return ("momentum",) * self.momentum

    def figures(self) -> dict[str, JsonValue]:
        return {"difficulty": self.difficulty, "hp": self.hp, "stress": self.stress}


Block = Annotated[Hero | Adversary, Field(discriminator="kind")]
