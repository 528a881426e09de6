"""Stat blocks, as packs and homebrew write them. A fight reads them through `numbers`."""

import builtins
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import Field, JsonValue, ValidationInfo, model_validator

from fracas.content import Library, StatBlock, Temperament
from fracas.dice import Dice
from fracas.errors import quoted, unknown
from fracas.models import Id, Model, Name, Text, at_most, slug
from fracas_dnd5e.schema.actions import Action, Step
from fracas_dnd5e.schema.lasting import check_creatures_named
from fracas_dnd5e.schema.multiattack import Attacks, Multiattack
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.rules import Rules, Traits
from fracas_dnd5e.schema.spells import Spellcasting
from fracas_dnd5e.schema.steps import Cast, UseAction
from fracas_dnd5e.terms import (
    SIZE_RANK,
    Ability,
    Bonus,
    CommonAction,
    ConditionName,
    CreatureType,
    DamageType,
    Feet,
    Period,
    Size,
    Skill,
    titled,
)

B = TypeVar("B")
Score = Annotated[int, Field(ge=1, le=30)]
DamageTypes = Annotated[tuple[DamageType, ...], at_most(13)]

# An action's key names its offer, and its pool if it has one.
RESERVED = (
    *get_args(CommonAction),
    *("move", "end", "stand", "drop-prone", "search", "help", "ready", "escape"),
    *(
        "help-check",
        "first-aid",
        "free",
        "let-go",
        "drop-concentration",
        "dismiss-spell",
        "take-readied",
        "delay",
    ),
    *("rise", "dig", "long-jump", "high-jump", "flee", "spare"),
    *("hp", "hit-dice", "action", "bonus-action", "reaction", "movement", "legendary"),
)
UNARMED = ("grapple", "shove", "shove-prone")
_NO_SPELL = "{}: the game master runs this spell"


class Abilities(Model):
    strength: Score = Field(default=10, alias="str")
    dexterity: Score = Field(default=10, alias="dex")
    constitution: Score = Field(default=10, alias="con")
    intelligence: Score = Field(default=10, alias="int")
    wisdom: Score = Field(default=10, alias="wis")
    charisma: Score = Field(default=10, alias="cha")


class Speeds(Model):
    fly: Feet = 0
    hover: bool = False
    swim: Feet = 0
    climb: Feet = 0
    burrow: Feet = 0


class Senses(Model):
    darkvision: Feet = 0
    blindsight: Feet = 0
    tremorsense: Feet = 0
    truesight: Feet = 0


class Legendary(Model):
    uses: int = Field(ge=1, le=9)
    in_lair: int | None = Field(default=None, ge=1, le=9)


class Resource(Model):
    """A pool that actions name in `spends`, such as Focus Points."""

    name: Name
    count: int = Field(ge=1, le=999)
    per: Period | Literal["never", "earned"] = Field(
        default="day", description="One that is `earned` starts empty, and no rest fills it"
    )
    short_rest: int = Field(default=0, ge=0, le=99, description="How many a Short Rest gives back")
    tally: str = Field(
        default="", max_length=40, description="Its label, if it is shown counting up from 0"
    )


class Pool(NamedTuple):
    label: str
    size: int
    per: str
    """A `Period`, `recharge`, `carried`, `earned` or `never`."""
    short_rest: int = 0
    counts_up: bool = False


MAX_EXPERIENCE = 9_999_999
Experience = Annotated[
    int, Field(ge=0, le=MAX_EXPERIENCE, title="XP earned", description="If more than its level’s")
]


class Block(StatBlock):
    hero: bool = Field(default=False, description="A player character")
    death_saves: bool = Field(
        default=False, description="A monster that falls unconscious at 0 HP, as heroes do"
    )
    size: Size = "medium"
    type: CreatureType = "humanoid"
    tags: Annotated[tuple[Id, ...], at_most(8)] = Field(default=(), description="Such as demon")
    cr: float = Field(default=0, ge=0, le=30, multiple_of=0.125, title="Challenge Rating")
    xp: int | None = Field(
        default=None, ge=0, le=999_999, title="XP", description="If not its CR’s"
    )
    level: int | None = Field(default=None, ge=1, le=20, description="Of a hero")
    experience: Experience = 0
    ac: int = Field(ge=0, le=40, title="Armor Class")
    hp: int = Field(ge=1, le=9999, title="Hit Points")
    hit_dice: Dice | None = Field(default=None, description="Such as 8d8; spent on a Short Rest")
    initiative: Bonus | None = Field(default=None, description="If not its Dexterity modifier")
    speed: int = Field(default=30, ge=0, le=300)
    speeds: Speeds = Field(default_factory=Speeds, title="Other speeds")
    senses: Senses = Field(default_factory=Senses)
    abilities: Abilities = Field(default_factory=Abilities)
    saves: dict[Ability, Bonus] = Field(default_factory=dict)
    skills: dict[Skill, Bonus] = Field(default_factory=dict)
    vulnerabilities: DamageTypes = ()
    resistances: DamageTypes = ()
    immunities: DamageTypes = ()
    nonmagical_resistances: DamageTypes = Field(default=(), description="To nonmagical attacks")
    nonmagical_immunities: DamageTypes = Field(default=(), description="To nonmagical attacks")
    overcome_by: Literal["silvered", "adamantine"] | None = Field(
        default=None, description="Weapons that count as magical against it"
    )
    condition_immunities: Annotated[tuple[ConditionName, ...], at_most(15)] = ()
    languages: Text = ""
    gear: Annotated[tuple[Id, ...], at_most(40)] = Field(
        default=(), description="Armor and weapons, such as chain-mail"
    )
    hands: int = Field(default=2, ge=0, le=8, description="How many are free, to grapple and cast")
    exhaustion: int = Field(default=0, ge=0, le=5, description="The level that it starts with")
    flees: bool = Field(default=False, description="When the app plays it, it runs once Bloodied")
    legendary: Legendary | None = Field(default=None, title="Legendary Action uses")
    legendary_resistance: Legendary | None = None
    resources: Annotated[tuple[Resource, ...], at_most(30)] = ()
    spellcasting: Annotated[tuple[Spellcasting, ...], at_most(8)] = ()
    traits: Traits = ()
    multiattack: Annotated[tuple[Attacks, ...], at_most(8)] = ()
    actions: Annotated[tuple[Action, ...], at_most(80)] = ()

    @model_validator(mode="after")
    def _hangs_together(self, info: ValidationInfo) -> Self:
        keys = [action.key for action in self.all_actions]
        for name, count in Counter([*RESERVED, *keys]).items():
            if count > 1 or name.startswith("door-"):
                raise ValueError(f"actions: the name {quoted(name)} is taken")
        usable = [*keys, *self.spell_ids, *get_args(CommonAction), *UNARMED]
        named = [("multiattack", name) for part in self.multiattack for name in part.of]
        named += [("actions", n) for s in self._steps() if isinstance(s, UseAction) for n in s.of]
        for where, name in named:
            if name not in usable:
                raise ValueError(f"{where}: {unknown('action', name, usable)}")
        for action in self.all_actions:
            if action.spends and action.spends not in self.pools:
                raise ValueError(f"actions: {unknown('resource', action.spends, self.pools)}")
            if action.cost == "legendary" and not self.legendary:
                raise ValueError(f"legendary: give its uses, for {quoted(action.name)}")
        if self.hit_dice and {(t.keep, t.sign) for t in self.hit_dice.terms} != {(0, 1)}:
            raise ValueError("hit_dice: write plain dice, such as 8d8")
        if isinstance(info.context, Library):
            check_creatures_named(self._steps(), info.context)
        if self.spell_ids and isinstance(info.context, Library):
            self._name_missing_spells(info.context.ids("spells"))
        return self

    def _name_missing_spells(self, listed: list[str]) -> None:
        missing = (_NO_SPELL.format(titled(each)) for each in self.spell_ids if each not in listed)
        vars(self)["manual"] = tuple(dict.fromkeys([*self.manual, *missing]))[:40]

    def _steps(self) -> Iterator[Step]:
        for action in self.all_actions:
            yield from action.every_step()

    @cached_property
    def trait_rules(self) -> tuple[Rules, ...]:
        return tuple(rules for trait in self.traits if (rules := trait.rules()))

    @cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Its own, and those that its traits give."""
        return (*self.actions, *(each for rules in self.trait_rules for each in rules.actions))

    @cached_property
    def spell_ids(self) -> tuple[str, ...]:
        known = (each.spell for casting in self.spellcasting for each in casting.spells)
        cast = (each for step in self._steps() if isinstance(step, Cast) for each in step.spells)
        return tuple(dict.fromkeys([*known, *cast]))

    @cached_property
    def pools(self) -> dict[str, Pool]:
        """All that it can run out of, but for Hit Points and a turn's actions."""
        pools: dict[str, Pool] = {}
        for action in self.all_actions:
            if action.stock:
                per = "carried" if action.carried else "recharge" if action.recharge else action.per
                pools[action.key] = Pool(action.name, action.stock, per)
        for each in self.resources:
            label, counts_up = each.tally or each.name, bool(each.tally)
            pools[slug(each.name)] = Pool(label, each.count, each.per, each.short_rest, counts_up)
        if self.legendary:
            pools["legendary"] = Pool("Legendary Actions", self.legendary.uses, "round")
        if resistance := self.legendary_resistance:
            pools["legendary-resistance"] = Pool("Legendary Resistance", resistance.uses, "day")
        for casting in self.spellcasting:
            for level, count in enumerate(casting.slots, 1):
                if count:
                    had = pools[key].size if (key := f"slot-{level}") in pools else 0
                    pools[key] = Pool(f"Level {level} slots", had + count, "day")
            if casting.pact_slots:
                label = f"Pact slots (level {casting.pact_level})"
                pools["pact-slot"] = Pool(label, casting.pact_slots, "short-rest")
            if casting.materials is not None:
                pools["materials"] = Pool("Components (GP)", casting.materials, "never")
            for known in casting.spells:
                if known.uses:
                    pools[f"spell-{known.spell}"] = Pool(titled(known.spell), known.uses, known.per)
        if self.hit_dice:
            count = sum(term.number for term in self.hit_dice.terms)
            pools["hit-dice"] = Pool("Hit Point Dice", count, "day")
        return pools

    @cached_property
    def _pools_by_period(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, pool in self.pools.items():
            found.setdefault(pool.per, []).append(key)
        return found

    def pools_per(self, per: str) -> Sequence[str]:
        return self._pools_by_period.get(per, ())

    @cached_property
    def minded_damage(self) -> frozenset[str]:
        """The types that it may take more or less of."""
        mundane = (*self.nonmagical_resistances, *self.nonmagical_immunities)
        return frozenset((*self.vulnerabilities, *self.resistances, *self.immunities, *mundane))

    @cached_property
    def longest_reach(self) -> int:
        return max((action.reach or 0 for action in self.all_actions), default=0)

    @cached_property
    def light_weapons(self) -> tuple[Action, ...]:
        return tuple(action for action in self.actions if "light" in action.properties)

    @cached_property
    def is_eventful(self) -> bool:
        """Whether it might do anything but take plain actions on its turn."""
        special = any(action.trigger or action.per == "turn" for action in self.actions)
        return special or bool(self.traits or self.spell_ids or self.resources or self.legendary)

    @cached_property
    def has_other_speeds(self) -> bool:
        return self.speeds != Speeds() or bool(self.traits)

    @cached_property
    def routines(self) -> Multiattack:
        return Multiattack(self.multiattack)

    @cached_property
    def derived(self) -> dict[Any, Any]:
        """Where rules keep what they have worked out from this block alone."""
        return {}

    @property
    def footprint(self) -> int:
        return max(1, SIZE_RANK[self.size] - 1)

    @property
    def is_hero(self) -> bool:
        return self.hero

    @property
    def temperament(self) -> Temperament | None:
        if self.flees:
            return "coward"
        frail = self.spellcasting and self.ac <= 15 and self.scores["str"] <= 12
        return "caster" if frail else None

    @property
    def makes_death_saves(self) -> bool:
        return self.hero or self.death_saves

    @cached_property
    def scores(self) -> dict[Ability, int]:
        return dict(zip(get_args(Ability), (score for _, score in self.abilities), strict=True))

    def modifier(self, ability: Ability) -> int:
        return (self.scores[ability] - 10) // 2

    @property
    def proficiency(self) -> int:
        return 2 + (max(1, self.level or int(self.cr)) - 1) // 4

    @property
    def initiative_bonus(self) -> int:
        return self.modifier("dex") if self.initiative is None else self.initiative

    def revised(self, **fields: Any) -> Self:
        return revised(self, **fields)

    def wields(self, action: Action) -> bool:
        """Whether that is an attack with a weapon that it holds, as against its own body."""
        geared = action.is_attack and any(f"-{each}-" in f"-{action.key}-" for each in self.gear)
        return "unarmed" not in action.properties and (action.is_weapon or geared)

    def trait(self, kind: builtins.type[B]) -> B:
        """The parameters of a behaviour that it is known to have."""
        return next(trait for trait in self.traits if isinstance(trait, kind))

    def figures(self) -> dict[str, JsonValue]:
        cr = int(self.cr) if self.cr == int(self.cr) else self.cr
        rank: dict[str, JsonValue] = {"level": self.level} if self.hero else {"cr": cr}
        return {"ac": self.ac, "hp": self.hp, "initiative": self.initiative_bonus, **rank}
