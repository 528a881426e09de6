"""Stat blocks, as packs and homebrew write them."""

import builtins
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Self, TypeVar, get_args

from pydantic import Field, JsonValue, model_validator

from fracas.content import StatBlock
from fracas.dice import Dice
from fracas.errors import quoted, unknown
from fracas.models import Id, Model, Name, at_most, slug
from fracas_dnd5e.behaviours import Behaviour, QuickActions
from fracas_dnd5e.steps import MAX_STEPS, Attack, Step, describe
from fracas_dnd5e.terms import (
    SIZE_RANK,
    Ability,
    Bonus,
    CommonAction,
    ConditionName,
    Cost,
    CreatureType,
    DamageType,
    Feet,
    Size,
    Skill,
)

B = TypeVar("B")
Score = Annotated[int, Field(ge=1, le=30)]
DamageTypes = Annotated[tuple[DamageType, ...], at_most(13)]

# An action's id names its offer, and its pool if it is thrown.
_RESERVED = (
    *get_args(CommonAction),
    *("move", "end", "stand", "drop-prone", "search"),
    *("hp", "hit-dice", "action", "bonus-action", "reaction", "movement"),
)


class Abilities(Model):
    strength: Score = Field(default=10, alias="str")
    dexterity: Score = Field(default=10, alias="dex")
    constitution: Score = Field(default=10, alias="con")
    intelligence: Score = Field(default=10, alias="int")
    wisdom: Score = Field(default=10, alias="wis")
    charisma: Score = Field(default=10, alias="cha")


class Action(Model):
    """With both a `reach` and a `range`, it is melee within reach and ranged beyond."""

    name: Name
    cost: Cost = "action"
    reach: Feet | None = Field(default=None, description="In feet, for melee")
    range: Feet | None = Field(default=None, description="In feet")
    long_range: Feet | None = None
    carried: int | None = Field(
        default=None, ge=1, le=99, description="How many it has; each throw uses one up"
    )
    steps: tuple[Step, ...] = Field(min_length=1, max_length=MAX_STEPS)

    @model_validator(mode="after")
    def _can_be_aimed(self) -> Self:
        if not self.id:
            raise ValueError("its name needs a letter or a digit")
        if not (self.reach or self.range):
            raise ValueError("give it a reach, a range or both")
        if self.long_range and not 0 < (self.range or 0) <= self.long_range:
            raise ValueError("a long range needs a range at or below it")
        if self.carried and not self.range:
            raise ValueError("only what has a range can be used up by throwing")
        return self

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @cached_property
    def furthest(self) -> int:
        return max(self.reach or 0, self.long_range or self.range or 0)

    @cached_property
    def is_melee_attack(self) -> bool:
        return bool(self.reach) and isinstance(self.steps[0], Attack)

    def melee_at(self, feet: int) -> bool:
        return not self.range or feet <= (self.reach or 0)

    def describe(self) -> str:
        spans = [f"reach {self.reach} ft"] if self.reach else []
        if self.range:
            spans.append(f"range {self.range}{f'/{self.long_range}' if self.long_range else ''} ft")
        carried = f" Carries {self.carried}." if self.carried else ""
        return f"{' or '.join(spans).capitalize()}. {describe(self.steps)}.{carried}"


class Attacks(Model):
    """One part of a Multiattack: `count` attacks, each with any action that it names."""

    count: int = Field(ge=1, le=10)
    of: tuple[Id, ...] = Field(min_length=1, max_length=8)


class Block(StatBlock):
    hero: bool = Field(default=False, description="A player character")
    death_saves: bool = Field(
        default=False, description="A monster that falls unconscious at 0 HP, as heroes do"
    )
    size: Size = "medium"
    type: CreatureType = "humanoid"
    cr: float = Field(default=0, ge=0, le=30, multiple_of=0.125, title="Challenge Rating")
    ac: int = Field(ge=0, le=40, title="Armor Class")
    hp: int = Field(ge=1, le=9999, title="Hit Points")
    hit_dice: Dice | None = Field(default=None, description="Such as 8d8; spent on a Short Rest")
    initiative: Bonus | None = Field(default=None, description="If not its Dexterity modifier")
    speed: int = Field(default=30, ge=0, le=300)
    abilities: Abilities = Abilities()
    saves: dict[Ability, Bonus] = Field(default_factory=dict)
    skills: dict[Skill, Bonus] = Field(default_factory=dict)
    vulnerabilities: DamageTypes = ()
    resistances: DamageTypes = ()
    immunities: DamageTypes = ()
    condition_immunities: Annotated[tuple[ConditionName, ...], at_most(15)] = ()
    traits: Annotated[tuple[Behaviour, ...], at_most(20)] = ()
    multiattack: Annotated[tuple[Attacks, ...], at_most(4)] = ()
    actions: Annotated[tuple[Action, ...], at_most(30)] = ()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        ids = [action.id for action in self.actions] + [each[0] for each in self.quick_actions]
        for name, count in Counter([*_RESERVED, *ids]).items():
            if count > 1 or name.startswith("door-"):
                raise ValueError(f"actions: the name {quoted(name)} is taken")
        if len(set(self.behaviours())) < len(self.traits):
            raise ValueError("traits: a behaviour is given twice")
        usable = [action.id for action in self.actions if action.cost == "action"]
        for name in self._parts_open_to:
            if name not in usable:
                raise ValueError(f"multiattack: {unknown('action', name, usable)}")
        if self.hit_dice and [(t.keep, t.sign) for t in self.hit_dice.terms] != [(0, 1)]:
            raise ValueError("hit_dice: write one kind of die, such as 8d8")
        return self

    @property
    def footprint(self) -> int:
        return max(1, SIZE_RANK[self.size] - 1)

    @property
    def is_hero(self) -> bool:
        return self.hero

    @property
    def makes_death_saves(self) -> bool:
        return self.hero or self.death_saves

    @property
    def hit_dice_count(self) -> int:
        return self.hit_dice.terms[0].number if self.hit_dice else 0

    @cached_property
    def scores(self) -> dict[Ability, int]:
        return dict(zip(get_args(Ability), (score for _, score in self.abilities), strict=True))

    def modifier(self, ability: Ability) -> int:
        return (self.scores[ability] - 10) // 2

    @property
    def initiative_bonus(self) -> int:
        return self.modifier("dex") if self.initiative is None else self.initiative

    @cached_property
    def quick_actions(self) -> tuple[tuple[str, str, CommonAction], ...]:
        """The id, label and action of each common action that it can take as a Bonus Action."""
        return tuple(
            (
                slug(f"{trait.name} {action}" if index else trait.name) or f"quick-{action}",
                f"{trait.name}: {action.title()}",
                action,
            )
            for trait in self.traits
            if isinstance(trait, QuickActions)
            for index, action in enumerate(trait.actions)
        )

    @cached_property
    def melee_attacks(self) -> tuple[Action, ...]:
        """Those that an Opportunity Attack can use, the longest reach first."""
        usable = (a for a in self.actions if a.is_melee_attack and a.cost == "action")
        return tuple(sorted(usable, key=lambda action: -(action.reach or 0)))

    @cached_property
    def _parts_open_to(self) -> dict[str, int]:
        """For each action in its Multiattack, the parts that name it, as bits."""
        found: dict[str, int] = {}
        for index, part in enumerate(self.multiattack):
            for name in part.of:
                found[name] = found.get(name, 0) | 1 << index
        return found

    @cached_property
    def _room(self) -> tuple[int, ...]:
        """How many attacks each set of parts holds."""
        return tuple(
            sum(part.count for index, part in enumerate(self.multiattack) if parts >> index & 1)
            for parts in range(1 << len(self.multiattack))
        )

    def attacks_with(self, action_id: str) -> int:
        """How many attacks there are in an action that begins with this one."""
        return self._room[-1] if action_id in self._parts_open_to else 1

    def multiattack_allows(self, action_ids: Sequence[str]) -> bool:
        """They fit unless some set of parts has too little room for those that only it names."""
        needs = [self._parts_open_to.get(name, 0) for name in action_ids]
        return all(
            sum(not need & ~parts for need in needs) <= room
            for parts, room in enumerate(self._room)
        )

    def behaviours(self) -> tuple[str, ...]:
        return tuple(trait.behaviour for trait in self.traits)

    def trait(self, kind: builtins.type[B]) -> B:
        """The parameters of a behaviour that it is known to have."""
        return next(trait for trait in self.traits if isinstance(trait, kind))

    def figures(self) -> dict[str, JsonValue]:
        cr = int(self.cr) if self.cr == int(self.cr) else self.cr
        return {"ac": self.ac, "hp": self.hp, "initiative": self.initiative_bonus, "cr": cr}
