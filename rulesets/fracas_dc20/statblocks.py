"""Heroes and NPCs, as packs and homebrew write them."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas import odds
from fracas.content import StatBlock
from fracas.dice import Dice
from fracas.errors import quoted
from fracas.events import Modifier
from fracas.models import Model, Name, slug

Attribute = Literal["might", "agility", "charisma", "intelligence"]
Score = Annotated[int, Field(ge=-5, le=8)]

_OTHER_ACTIONS = re.compile(r"move|end|sprint|stand|dodge|disengage|help|door-\d+|off-hand-.*")


class Attributes(Model):
    might: Score = 0
    agility: Score = 0
    charisma: Score = 0
    intelligence: Score = 0

    def of(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score


class Weapon(Model):
    name: Name
    damage: Dice = Field(description="No attribute is added")
    ranged: bool = False
    range: int = Field(default=1, ge=1, le=250, description="Its reach or normal range, in Spaces")
    long_range: int | None = Field(
        default=None, ge=1, le=250, description="How far it shoots with DisADV"
    )
    attribute: Attribute = Field(default="might", description="What a hero adds to hit")
    against: Literal["PD", "MD"] = "PD"
    off_hand: bool = Field(default=False, description="Held as a second weapon")
    inflicts: (
        Literal["blinded", "dazed", "exposed", "impaired", "poisoned", "prone", "slowed", "stunned"]
        | None
    ) = Field(default=None, description="A condition, on a hit or better")

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if not self.id or _OTHER_ACTIONS.fullmatch(self.id):
            raise ValueError(f"{quoted(self.name)} cannot be told apart from the other actions")
        if self.long_range and not (self.ranged and self.long_range > self.range):
            raise ValueError("long_range needs a ranged weapon, and must be beyond its range")
        return self

    @cached_property
    def id(self) -> str:
        return slug(self.name)


class Block(StatBlock):
    """What heroes and NPCs have in common."""

    level: int = Field(default=1, ge=0, le=20)
    attributes: Attributes = Attributes()
    speed: int = Field(default=5, ge=0, le=30, description="In Spaces")
    ap: int = Field(default=4, ge=1, le=10, title="Action Points")
    weapons: tuple[Weapon, ...] = Field(default=(), max_length=8)

    @model_validator(mode="after")
    def _distinct_weapons(self) -> Self:
        ids = [weapon.id for weapon in self.attacks]
        if twice := [each for each in ids if ids.count(each) > 1]:
            raise ValueError(f"two weapons are called {quoted(twice[0])}")
        return self

    @cached_property
    def attacks(self) -> tuple[Weapon, ...]:
        """Its weapons, and its bare hands if none of them is for melee."""
        if any(not weapon.ranged for weapon in self.weapons):
            return self.weapons
        return (*self.weapons, Weapon(name="Unarmed Strike", damage=Dice.of(1, 4)))

    @cached_property
    def melee(self) -> Weapon:
        """What it makes opportunity attacks with: its longest reach, then its best damage."""
        held = (weapon for weapon in self.attacks if not weapon.ranged)
        return max(held, key=lambda weapon: (weapon.range, odds.mean(weapon.damage)))

    @property
    def dodge(self) -> int:
        """What Dodge adds to its PD."""
        return max(0, self.attributes.agility)

    @property
    def help_die(self) -> int:
        return 4 + 2 * sum(self.level >= first for first in (5, 9, 13))


class Hero(Block):
    kind: Literal["hero"]
    level: int = Field(default=1, ge=1, le=20)
    calling: Name = Field(default="Adventurer", title="Class")
    class_hp: int = Field(default=8, ge=1, le=200, title="Class HP", description="Might is added")
    armor: int = Field(default=0, ge=0, le=10, title="PD from armor and shield")

    @property
    def is_hero(self) -> bool:
        return True

    @property
    def mastery(self) -> int:
        return (self.level + 1) // 2

    @property
    def hp(self) -> int:
        return max(1, self.class_hp + self.attributes.might)

    @property
    def pd(self) -> int:
        scores = self.attributes
        return 8 + self.mastery + scores.agility + scores.intelligence + self.armor

    @property
    def md(self) -> int:
        return 8 + self.mastery + self.attributes.charisma + self.attributes.intelligence

    @property
    def grit(self) -> int:
        return max(1, self.attributes.might)

    def to_hit(self, weapon: Weapon) -> list[Modifier]:
        score = self.attributes.of(weapon.attribute)
        return [Modifier("Combat Mastery", self.mastery), Modifier(weapon.attribute.title(), score)]

    def figures(self) -> dict[str, JsonValue]:
        return {"level": self.level, "pd": self.pd, "md": self.md, "hp": self.hp}


class Npc(Block):
    kind: Literal["npc"]
    spaces: int = Field(default=1, ge=1, le=6, title="Spaces across")
    pd: int = Field(ge=1, le=40, title="Physical Defence")
    md: int = Field(ge=1, le=40, title="Mystical Defence")
    hp: int = Field(ge=1, le=999, title="Hit Points")
    attack: int = Field(default=0, ge=-10, le=30, title="Bonus to hit")

    @property
    def footprint(self) -> int:
        return self.spaces

    def to_hit(self, weapon: Weapon) -> list[Modifier]:
        return [Modifier("Attack", self.attack)]

    def figures(self) -> dict[str, JsonValue]:
        return {"level": self.level, "pd": self.pd, "md": self.md, "hp": self.hp}


AnyBlock = Annotated[Hero | Npc, Field(discriminator="kind")]
