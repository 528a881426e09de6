"""Heroes and the game master's creatures, as packs and homebrew write them."""

from functools import cached_property
from math import ceil
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas.content import StatBlock
from fracas.dice import Dice
from fracas.errors import quoted
from fracas.models import Model, Name, slug
from fracas_demonlord.spellbook import CASTINGS, Attribute, KnownSpell, Yards

ATTRIBUTES: tuple[Attribute, ...] = ("strength", "agility", "intellect", "will")
Score = Annotated[int, Field(ge=1, le=30)]

_TALENTS = {
    "warrior": {"weapon-training": 1, "combat-prowess": 2, "swift-attack": 5},
    "rogue": {"trickery": 1},
}
"""By path, with the level at which each is gained."""

_TAKEN = ("move", "end", "wait", "run", "withdraw", "stand", "hp", "extra", "trickery")
_TAKEN_PREFIXES = ("charge", "door")


class Rider(Model):
    """What a hit also does, unless the target resists."""

    affliction: Literal["prone", "poisoned", "impaired", "slowed", "frightened", "dazed"]
    resisted_by: Attribute = "strength"


class Weapon(Model):
    name: Name
    damage: Dice
    range: Yards | None = Field(default=None, description="In yards; empty for a melee weapon")
    reach: int = Field(default=0, ge=0, le=5, description="Yards added to the wielder's reach")
    finesse: bool = Field(default=False, description="Uses Agility in melee if that is higher")
    assets: int = Field(default=0, ge=-5, le=5, description="Negative for complications")
    on_20: Dice | None = Field(default=None, title="Extra damage on 20+")
    inflicts: Rider | None = None

    @cached_property
    def id(self) -> str:
        return slug(self.name)


class _Block(StatBlock):
    strength: Score = 10
    agility: Score = 10
    intellect: Score = 10
    will: Score = 10
    defense: int = Field(ge=1, le=25, title="Armor Rating")
    health: int = Field(ge=1, le=999)
    speed: int = Field(default=10, ge=0, le=40, description="In yards")
    size: float = Field(default=1, ge=0.25, le=6, description="Yards across: 0.25, 0.5, 1, 2...")
    power: int = Field(default=0, ge=0, le=10, description="Sets the castings of each spell")
    weapons: tuple[Weapon, ...] = Field(min_length=1, max_length=8)
    spells: tuple[KnownSpell, ...] = Field(default=(), max_length=20)

    @model_validator(mode="after")
    def _usable(self) -> Self:
        named = [(w.name, w.id) for w in self.weapons] + [(s.name, s.key) for s in self.spells]
        taken = set(_TAKEN)
        for name, key in named:
            if not key:
                raise ValueError(f"{quoted(name)} needs a letter or a digit")
            if key in taken or key.partition("-")[0] in _TAKEN_PREFIXES:
                raise ValueError(f"{quoted(name)} clashes with another action or pool; rename it")
            taken.add(key)
        for spell in self.spells:
            if spell.rank > self.power:
                raise ValueError(f"{quoted(spell.name)} needs Power {spell.rank}, not {self.power}")
        return self

    @cached_property
    def footprint(self) -> int:
        return ceil(self.size)

    @property
    def healing_rate(self) -> int:
        return max(1, self.health // 4)

    @cached_property
    def melee(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range is None)

    @cached_property
    def castings(self) -> dict[str, int]:
        return {spell.key: CASTINGS[self.power][spell.rank] for spell in self.spells}

    def modifier(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score - 10

    def attribute_for(self, weapon: Weapon) -> Attribute:
        nimble = weapon.range or (weapon.finesse and self.agility > self.strength)
        return "agility" if nimble else "strength"

    def reach(self, weapon: Weapon) -> int:
        return weapon.range or self.footprint + weapon.reach

    def figures(self) -> dict[str, JsonValue]:
        return {"defense": self.defense, "health": self.health, "speed": self.speed}


class Hero(_Block):
    kind: Literal["hero"]
    ancestry: Name = "Human"
    path: Literal["warrior", "magician", "rogue", "priest"]
    level: int = Field(default=1, ge=1, le=10)

    @property
    def is_hero(self) -> bool:
        return True

    def behaviours(self) -> tuple[str, ...]:
        return tuple(t for t, level in _TALENTS.get(self.path, {}).items() if self.level >= level)


class Monster(_Block):
    kind: Literal["creature"]
    descriptor: Name = Field(default="Monster", description="Such as Human, Undead or Demon")


Block = Annotated[Hero | Monster, Field(discriminator="kind")]
