"""What sets heroes and foes apart, in either profile."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from fracas.content import by_id
from fracas.models import at_most
from fracas_dc20.gear import Armor
from fracas_dc20.statblocks import Block, Numbers

_CLASS_HP = {
    "Barbarian": (8, 2),
    "Champion": (8, 2),
    "Rogue": (8, 1),
    "Wizard": (7, 1),
    "Cleric": (7, 1),
}
"""At level 1, and for each level after."""


class Hero(Block):
    level: int = Field(default=1, ge=1, le=20)
    calling: Literal["Barbarian", "Champion", "Rogue", "Wizard", "Cleric"] = Field(
        default="Champion", title="Class", description="For another, take the nearest"
    )
    armor: Annotated[tuple[Annotated[Armor, by_id("armor")], ...], at_most(2)] = Field(
        default=(), title="Armor and shield"
    )
    class_hp: int | None = Field(
        default=None, ge=1, le=200, title="Class HP", description="Blank: by class and level"
    )
    sp: int | None = Field(
        default=None, ge=0, le=20, title="Stamina Points", description="Blank: 2 for a martial"
    )
    mp: int | None = Field(
        default=None, ge=0, le=60, title="Mana Points", description="Blank: 6 for a caster"
    )

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        if len({each.shield for each in self.armor}) < len(self.armor):
            raise ValueError("armor: one suit and one shield at most")
        return self

    @property
    def is_hero(self) -> bool:
        return True

    @property
    def role(self) -> str:
        return self.calling

    @property
    def martial(self) -> bool:
        return self.calling not in ("Wizard", "Cleric")

    @property
    def hands(self) -> int:
        return 2 - any(each.shield for each in self.armor)

    def hero_numbers(self, *, second: int, grit: int, speed: int) -> Numbers:
        scores, (first, each) = self.attributes, _CLASS_HP[self.calling]
        return Numbers(
            hp=max(1, (self.class_hp or first + each * (self.level - 1)) + scores.might),
            pd=8
            + self.mastery
            + scores.agility
            + scores.intelligence
            + sum(a.pd for a in self.armor),
            second=8 + self.mastery + second,
            save_dc=10 + self.prime + self.mastery,
            speed=speed,
            ap=self.ap,
            sp=2 * self.martial if self.sp is None else self.sp,
            mp=6 * (not self.martial) if self.mp is None else self.mp,
            grit=grit,
        )


class Foe(Block):
    """Any number left blank follows from its level."""

    spaces: int = Field(default=1, ge=1, le=6, title="Spaces across")
    hp: int | None = Field(default=None, ge=1, le=999, title="HP", description="Blank: by level")
    pd: int | None = Field(default=None, ge=1, le=40, title="PD", description="Blank: by level")
    attack: int | None = Field(
        default=None, ge=-10, le=30, title="Bonus to hit", description="Blank: by level"
    )
    sp: int = Field(default=0, ge=0, le=20, title="Stamina Points")
    mp: int = Field(default=0, ge=0, le=60, title="Mana Points")

    @property
    def footprint(self) -> int:
        return self.spaces
