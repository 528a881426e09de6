"""Heroes and the game master's creatures, as packs and homebrew write them."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas.content import StatBlock, Temperament
from fracas.errors import quoted
from fracas.models import Name
from fracas_demonlord.gear import Affliction, Attribute, Carried, Weapon, Worn
from fracas_demonlord.spellbook import CASTINGS, Blast, Bolt, Darts, KnownSpell

ATTRIBUTES: tuple[Attribute, ...] = ("strength", "agility", "intellect", "will")
Rolled = Attribute | Literal["perception"]
Score = Annotated[int, Field(ge=1, le=30)]
Trait = Literal[
    "frightening", "horrifying", "pack-hunter", "frenzied", "regenerating", "volatile", "nimble",
    "ambusher", "riposte", "bodyguard", "double-attack", "steed",
]  # fmt: skip
Habit = Literal[
    "driving", "guarded", "shifting", "unbalancing", "staggering", "disarm", "distract", "feint",
    "knock-down", "shove", "hide",
]  # fmt: skip

MAX_DEFENSE = 25
_PATH_HEALTH = {"warrior": 5, "priest": 4, "rogue": 3, "magician": 2}
_PATH_LEVELS = (1, 2, 5, 8)
"""The levels at which a novice path gives its benefits."""

_TAKEN = (
    *("move", "end", "wait", "run", "rush", "withdraw", "retreat", "onward", "stand", "drop"),
    *("charge", "two-weapons", "unarmed", "maneuver", "escape", "pull", "defend", "help", "hide"),
    *("find", "prepare", "prepared", "stabilize", "wake", "concentrate", "end-effect", "reload"),
    *("draw", "retrieve", "potion", "mount", "dismount", "shove", "knock-down", "actions", "minor"),
    "flee",
    *("hp", "extra", "trickery", "potions", "fortune", "insanity"),
)


class _Block(StatBlock):
    strength: Score = 10
    agility: Score = 10
    intellect: Score = 10
    will: Score = 10
    weapons: tuple[Carried, ...] = Field(
        min_length=1, max_length=8, description="The first starts in hand"
    )
    two_handed: bool = Field(
        default=False, description="Grips a one-handed weapon in both hands, for 1 more damage"
    )
    armor: tuple[Worn, ...] = Field(default=(), max_length=2, title="Armor and shield")
    spells: tuple[KnownSpell, ...] = Field(default=(), max_length=20)
    potions: int = Field(default=0, ge=0, le=9, title="Healing potions")
    speed: int = Field(default=10, ge=0, le=40, description="In yards")
    size: float = Field(default=1, ge=0.25, le=6, description="Yards across: 0.25, 0.5, 1, 2...")
    given_defense: int | None = Field(
        default=None, ge=1, le=MAX_DEFENSE, alias="defense", title="Armor Rating",
        description="Empty to work it out from Agility and armor",
    )  # fmt: skip
    given_health: int | None = Field(
        default=None, ge=1, le=999, alias="health", title="Health",
        description="Empty to work it out from Strength and any path",
    )  # fmt: skip
    given_perception: Score | None = Field(
        default=None, alias="perception", title="Perception", description="Empty for its Intellect"
    )
    given_power: int | None = Field(
        default=None, ge=0, le=10, alias="power", title="Power",
        description="Sets the castings of each spell. Empty for what any path gives",
    )  # fmt: skip
    immune: tuple[Affliction, ...] = Field(default=(), max_length=18, title="Immune to")

    @model_validator(mode="after")
    def _usable(self) -> Self:
        taken = set(_TAKEN)
        for each in (*self.weapons, *self.spells):
            name = quoted(each.name)
            if not each.id:
                raise ValueError(f"{name} needs a letter or a digit")
            if each.id in taken or each.id.startswith("door-"):
                raise ValueError(f"{name} clashes with another action or pool; rename it")
            taken.add(each.id)
        for spell in self.spells:
            if spell.rank > self.power:
                raise ValueError(f"{quoted(spell.name)} needs Power {spell.rank}, not {self.power}")
        if len({worn.shield for worn in self.armor}) < len(self.armor):
            raise ValueError("armor may be one suit and one shield")
        if self.two_handed and self.has_shield:
            raise ValueError("a two-handed grip leaves no hand for the shield")
        return self

    @cached_property
    def footprint(self) -> int:
        return ceil(self.size)

    @cached_property
    def health(self) -> int:
        return self.given_health or self.strength

    @cached_property
    def power(self) -> int:
        return self.given_power or 0

    @cached_property
    def perception(self) -> int:
        return self.given_perception or self.intellect

    @cached_property
    def defense(self) -> int:
        base = next((worn.base for worn in self.armor if worn.base), self.agility)
        return self.given_defense or min(MAX_DEFENSE, base + sum(w.bonus for w in self.armor))

    @cached_property
    def has_shield(self) -> bool:
        return any(worn.shield for worn in self.armor)

    @property
    def healing_rate(self) -> int:
        return max(1, self.health // 4)

    @cached_property
    def castings(self) -> dict[str, int]:
        return {spell.id: CASTINGS[self.power][spell.rank] for spell in self.spells}

    def score(self, attribute: Rolled) -> int:
        score: int = getattr(self, attribute)
        return score

    def modifier(self, attribute: Rolled) -> int:
        return self.score(attribute) - 10

    @property
    def brawn_or_speed(self) -> Attribute:
        """The better of the two, for rolls that may use either."""
        return "agility" if self.agility > self.strength else "strength"

    def attribute_for(self, weapon: Weapon) -> Attribute:
        return "agility" if weapon.range else self.brawn_or_speed if weapon.finesse else "strength"

    def reach(self, weapon: Weapon) -> int:
        return weapon.range or self.footprint + weapon.reach

    @cached_property
    def temperament(self) -> Temperament | None:
        """One who fights well both hand to hand and from afar is left to its attacks."""
        strikes = any(isinstance(spell, Darts | Bolt | Blast) for spell in self.spells)
        if strikes and max(self.intellect, self.will) > max(self.strength, self.agility) + 1:
            return "caster"
        if self.weapons[0].range or "nimble" in self.hook_keys:
            return "skirmisher"
        return None if strikes or any(weapon.range for weapon in self.weapons) else "brute"

    def figures(self) -> dict[str, JsonValue]:
        return {"defense": self.defense, "health": self.health, "speed": self.speed}


class Hero(_Block):
    talents: ClassVar[Mapping[str, Mapping[str, int]]] = {
        "warrior": {"weapon-training": 1, "combat-prowess": 2, "swift-attack": 5},
        "rogue": {"trickery": 1},
    }
    """By path, with the level at which each is gained."""

    kind: Literal["hero"]
    path: Literal["warrior", "magician", "rogue", "priest"]
    level: int = Field(default=1, ge=1, le=10)
    ancestry: Name = "Human"
    extra_health: int = Field(default=0, ge=0, le=200, description="From ancestry and later paths")
    fortune: int = Field(default=0, ge=0, le=9, description="What it starts with")
    twenty_plus: tuple[Literal["forceful-strike", "exploit-opportunity"], ...] = Field(
        default=(), max_length=2, title="20+ talents", description="Besides any from its path"
    )

    @property
    def is_hero(self) -> bool:
        return True

    @cached_property
    def health(self) -> int:
        gained = _PATH_HEALTH[self.path] * sum(self.level >= level for level in _PATH_LEVELS)
        return self.given_health or self.strength + gained + self.extra_health

    @cached_property
    def power(self) -> int:
        if self.given_power is not None:
            return self.given_power
        return 1 + (self.level >= 5) if self.path in ("magician", "priest") else 0

    def behaviours(self) -> tuple[str, ...]:
        gained = self.talents.get(self.path, {})
        own = [talent for talent, level in gained.items() if self.level >= level]
        return tuple(dict.fromkeys((*own, *self.twenty_plus)))


class Monster(_Block):
    kind: Literal["creature"]
    descriptor: Name = Field(default="Monster", description="Such as Human, Undead or Demon")
    traits: tuple[Trait, ...] = Field(default=(), max_length=12)
    habit: Habit | None = Field(default=None, description="A move that the app favours for it")

    def behaviours(self) -> tuple[str, ...]:
        return self.traits


_Defense = Annotated[
    int | None,
    Field(
        ge=1, le=MAX_DEFENSE, alias="defense", title="Defense",
        description="Empty to work it out from Agility and armor",
    ),
]  # fmt: skip


class PublishedHero(Hero):
    talents: ClassVar[Mapping[str, Mapping[str, int]]] = {
        "warrior": {
            "weapon-training": 1,
            "combat-prowess": 2,
            "forceful-strike": 2,
            "combat-expertise": 5,
        },
        "rogue": {"trickery": 1, "tricky-strike": 1, "exploit-opportunity": 2},
        "priest": {"ready-prayer": 2},
    }

    given_defense: _Defense = None


class PublishedMonster(Monster):
    given_defense: _Defense = None


Block = Annotated[Hero | Monster, Field(discriminator="kind")]
PublishedBlock = Annotated[PublishedHero | PublishedMonster, Field(discriminator="kind")]
