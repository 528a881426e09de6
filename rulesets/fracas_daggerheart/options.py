"""What a hero is made of: class, subclass, heritage, domain cards and equipment."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from fracas.content import Automation, Entry
from fracas.models import Id, at_most
from fracas_daggerheart.vocabulary import (
    Amount,
    DamageType,
    Feature,
    Features,
    Range,
    RollTrait,
    Trait,
)

Domain = Literal[
    "arcana", "blade", "bone", "codex", "grace", "midnight", "sage", "splendor", "valor"
]
DOMAINS: tuple[Domain, ...] = get_args(Domain)
Tier = Annotated[int, Field(ge=1, le=4)]
Threshold = Annotated[int, Field(ge=1, le=999)]


def automation_of(entry: Entry, features: tuple[Feature, ...]) -> Automation:
    found = {feature.automation for feature in features}
    if entry.manual or found & {"partial", "manual"}:
        return "manual" if found == {"manual"} else "partial"
    return "narrative" if found == {"narrative"} else "full"


class Featured(Entry):
    features: Features = ()

    @cached_property
    def every_feature(self) -> tuple[Feature, ...]:
        return self.features

    @property
    def automation(self) -> Automation:
        return automation_of(self, self.every_feature)


class Class(Featured):
    domains: tuple[Domain, ...] = Field(min_length=2, max_length=2)
    evasion: int = Field(ge=0, le=40)
    hp: int = Field(ge=1, le=12, title="Hit Points")
    trait: Trait | None = Field(default=None, description="The one that a new hero is best at")
    hope_feature: Features = ()

    @cached_property
    def every_feature(self) -> tuple[Feature, ...]:
        return self.hope_feature + self.features


class Subclass(Featured):
    """`features` are those of its foundation."""

    of: Id = Field(title="Class")
    spellcast: Trait | None = None
    specialization: Features = ()
    mastery: Features = ()

    @cached_property
    def every_feature(self) -> tuple[Feature, ...]:
        return self.up_to(3)

    def up_to(self, rank: int) -> tuple[Feature, ...]:
        return sum((self.features, self.specialization, self.mastery)[:rank], ())


class Heritage(Featured):
    """An ancestry or a community."""


class Consumable(Featured):
    """It is gone once one of its features is used."""


class Card(Featured):
    domain: Domain
    level: int = Field(default=1, ge=1, le=10)
    recall: int = Field(default=0, ge=0, le=6, title="Recall Cost")
    type: Literal["ability", "spell", "grimoire"] = "ability"


class Weapon(Featured):
    trait: RollTrait
    range: Range = "melee"
    damage: Amount = Field(description="One die, such as d8+3, rolled once for each Proficiency")
    type: DamageType = "physical"
    burden: int = Field(default=1, ge=0, le=2, description="Hands")
    secondary: bool = False
    tier: Tier = 1


class Armor(Featured):
    major: Threshold = Field(title="Base Major threshold")
    severe: Threshold = Field(title="Base Severe threshold")
    score: int = Field(ge=0, le=12, title="Base Armor Score")
    tier: Tier = 1


Names = Annotated[tuple[Id, ...], at_most(200)]
