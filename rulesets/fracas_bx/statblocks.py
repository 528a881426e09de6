"""Characters and monsters, as packs and homebrew write them."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas.content import StatBlock
from fracas.dice import Dice
from fracas.models import Model, Name, slug
from fracas_bx import tables

MAX_HP = 999

Score = Annotated[int, Field(ge=3, le=18)]
SaveNumber = Annotated[int, Field(ge=2, le=20)]
Feet = Annotated[int, Field(ge=10, le=1000)]
Class = Literal["cleric", "dwarf", "elf", "fighter", "halfling", "magic-user", "thief"]

_OTHER_ACTIONS = ("move", "retreat", "hold", "end")


class Abilities(Model):
    strength: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    charisma: Score = 10


class Saves(Model):
    death: SaveNumber = 12
    wands: SaveNumber = 13
    paralysis: SaveNumber = 14
    breath: SaveNumber = 15
    spells: SaveNumber = 16


class Ranges(Model):
    short: Feet
    medium: Feet
    long: Feet

    @model_validator(mode="after")
    def _ascending(self) -> Self:
        if not self.short <= self.medium <= self.long:
            raise ValueError("the ranges must rise from short to long")
        return self


class Attack(Model):
    name: Name
    damage: Dice
    ranges: Ranges | None = Field(default=None, description="In feet; for a missile only")
    slow: bool = Field(default=False, description="It strikes last in the round")
    two_handed: bool = Field(default=False, description="No shield in a round that it is used")

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @cached_property
    def reach(self) -> int:
        """In squares."""
        return self.ranges.long // tables.FEET_A_SQUARE if self.ranges else 1


class MonsterAttack(Attack):
    count: int = Field(default=1, ge=1, le=12, title="Times a round")
    routine: int = Field(
        default=1, ge=1, le=8, description="Attacks with the same number are made in one round"
    )
    paralysis: Dice | None = Field(
        default=None, description="Turns of paralysis on a failed save, as from a ghoul"
    )


Routine = tuple[Attack, ...]
"""The attacks that can be made in one round, each as often as it can be made."""

_UNARMED = Attack.model_construct(name="Unarmed", damage=Dice.of(1, 2))


def _check_names(attacks: tuple[Attack, ...]) -> None:
    taken = ["", *_OTHER_ACTIONS]
    for attack in attacks:
        if attack.id in taken or attack.id.startswith("door-"):
            raise ValueError(f"the attack {attack.name!r} needs a name of its own")
        taken.append(attack.id)


class Character(StatBlock):
    kind: Literal["character"]
    calling: Class = Field(default="fighter", title="Class")
    level: int = Field(default=1, ge=1, le=14)
    abilities: Abilities = Abilities()
    hp: int = Field(ge=1, le=MAX_HP, title="Hit points")
    armour: Literal["none", "leather", "chainmail", "plate"] = "none"
    shield: bool = False
    thac0: int = Field(default=19, ge=1, le=20, title="THAC0")
    saves: Saves = Saves()
    weapons: tuple[Attack, ...] = Field(default=(), max_length=8)

    @model_validator(mode="after")
    def _distinct_weapons(self) -> Self:
        _check_names(self.attacks)
        return self

    @property
    def is_hero(self) -> bool:
        return True

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        return self.weapons + (_UNARMED,) * all(weapon.ranges for weapon in self.weapons)

    @cached_property
    def routines(self) -> tuple[Routine, ...]:
        return tuple((attack,) for attack in self.attacks)

    @cached_property
    def melee_modifier(self) -> int:
        return tables.ability_modifier(self.abilities.strength)

    @cached_property
    def missile_modifier(self) -> int:
        return tables.ability_modifier(self.abilities.dexterity)

    @cached_property
    def ac(self) -> int:
        dexterity = tables.ability_modifier(self.abilities.dexterity)
        return tables.ARMOUR_CLASS[self.armour] - self.shield - dexterity

    @property
    def movement(self) -> int:
        return tables.MOVEMENT_IN_ARMOUR[self.armour]

    def behaviours(self) -> tuple[str, ...]:
        return (self.calling,)

    def figures(self) -> dict[str, JsonValue]:
        return {"ac": self.ac, "thac0": self.thac0, "morale": None, "xp": None, "hp": self.hp}


class Monster(StatBlock):
    kind: Literal["monster"]
    ac: int = Field(ge=-10, le=9, title="Armour Class", description="Descending")
    hit_dice: int = Field(ge=1, le=40, title="Hit Dice")
    hit_modifier: int = Field(default=0, ge=-7, le=99, description="The +1 of 4+1 Hit Dice")
    attacks: tuple[MonsterAttack, ...] = Field(min_length=1, max_length=8)
    movement: int = Field(default=30, ge=0, le=300, description="Feet a round")
    saves_as: int | None = Field(
        default=None, ge=0, le=40, description="Hit Dice, if not its own; 0 is a normal human"
    )
    morale: int = Field(ge=2, le=12)
    xp: int = Field(default=0, ge=0, le=100_000, title="XP")
    bulk: Literal["human", "large", "huge"] = Field(
        default="human", description="Large is above human size; huge is above an ogre’s"
    )
    squares: int = Field(default=1, ge=1, le=6, title="Squares across")
    hates_the_sun: bool = Field(default=False, description="−1 to hit in full daylight")

    @model_validator(mode="after")
    def _distinct_attacks(self) -> Self:
        _check_names(self.attacks)
        return self

    @property
    def footprint(self) -> int:
        return self.squares

    @cached_property
    def routines(self) -> tuple[Routine, ...]:
        found: dict[int, Routine] = {}
        for attack in self.attacks:
            found[attack.routine] = found.get(attack.routine, ()) + (attack,) * attack.count
        return tuple(found.values())

    @cached_property
    def hp_dice(self) -> Dice:
        return Dice.of(self.hit_dice, 8) + self.hit_modifier

    @cached_property
    def thac0(self) -> int:
        return tables.monster_thac0(self.hit_dice + (self.hit_modifier > 0))

    @cached_property
    def saves(self) -> Saves:
        row = tables.monster_saves(self.hit_dice if self.saves_as is None else self.saves_as)
        return Saves(**dict(zip(Saves.model_fields, row, strict=True)))

    def behaviours(self) -> tuple[str, ...]:
        return ("hates-the-sun",) * self.hates_the_sun

    def figures(self) -> dict[str, JsonValue]:
        return {"ac": self.ac, "thac0": self.thac0, "morale": self.morale, "xp": self.xp}


Block = Annotated[Character | Monster, Field(discriminator="kind")]
