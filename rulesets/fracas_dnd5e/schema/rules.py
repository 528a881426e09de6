"""Standing rules. A trait, a condition, a spell's effect and a zone all carry the same kinds."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args

from pydantic import Field, model_validator

from fracas.dice import Dice
from fracas.errors import unknown
from fracas.models import Id, Model, Name, Text, at_most
from fracas.zones import Look
from fracas_dnd5e.schema import sayings
from fracas_dnd5e.schema.actions import Action, Amount, Cue, Event, Steps, Whose, describe
from fracas_dnd5e.schema.phrases import When, said
from fracas_dnd5e.schema.vocabulary import Register, Tagged
from fracas_dnd5e.terms import (
    ABILITIES,
    DAMAGE_TYPES,
    Ability,
    ConditionName,
    DamageType,
    Feet,
    Mode,
    Skill,
    titled,
)

Stat = Literal[
    "attack", "attacked", "save", "check", "d20", "initiative", "ac", "damage", "damage-taken",
    "critical", "reach", "speed", "max-hp", "healing", "save-dc", "score", "sense", "light",
    "resistance", "vulnerability", "immunity", "cannot", "has", "jump",
]  # fmt: skip
Ban = Literal[
    "action", "bonus-action", "reaction", "attack", "cast", "verbal", "see", "hear", "heal",
    "temp-hp", "move", "provoke", "shape-shift", "action-and-bonus-action", "move-and-action",
    "stand", "multiattack", "harm", "wield",
    "opportunity-attack", "be-moved", "teleport", "magic", "lose-max-hp",
]  # fmt: skip

_TESTS = (*get_args(Ability), *get_args(Skill))
_HARMS = (*DAMAGE_TYPES, "all")
_OF: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("attack", "save", "check", "d20"), _TESTS),
    **dict.fromkeys(("resistance", "vulnerability", "damage-taken"), _HARMS),
    "immunity": (*_HARMS, *get_args(ConditionName)),
    "speed": get_args(Mode),
    "score": get_args(Ability),
    "sense": ("darkvision", "blindsight", "tremorsense", "truesight"),
    "cannot": get_args(Ban),
}
_NEEDS_OF = ("resistance", "vulnerability", "immunity", "score", "sense", "cannot", "has")
_CALLED = {
    "attack": "its attack rolls",
    "attacked": "attack rolls against it",
    "save": "saves",
    "check": "checks",
    "d20": "D20 Tests",
    "ac": "AC",
    "speed": "Speed",
    "jump": "Long Jump, in feet",
    "initiative": "Initiative",
    "max-hp": "Hit Point maximum",
    "critical": "least roll for a Critical Hit",
}


class Clause(Amount):
    """A modifier. Its amount is added; `set` and `times` are for numbers such as Speed."""

    on: Stat
    of: Annotated[tuple[Id, ...], at_most(30)] = Field(
        default=(), description="Which abilities, skills, damage types, conditions or speeds"
    )
    when: When = ()
    grant: Literal["advantage", "disadvantage", "fail", "succeed", "critical"] | None = None
    set: int | None = Field(default=None, ge=0, le=5280)
    least: int | None = Field(default=None, ge=0, le=5280, description="After all else is added")
    times: float | None = Field(default=None, ge=0, le=10)
    type: DamageType | None = Field(default=None, description="Of added damage, if not the hit’s")
    once: bool = Field(default=False, description="The effect ends once this has applied to a roll")

    @model_validator(mode="after")
    def _names_the_right_things(self) -> Self:
        if self.on in _NEEDS_OF and not self.of:
            raise ValueError(f"of: say what the {self.on!r} is of")
        for each in self.of if self.on != "has" else ():
            if each not in _OF.get(self.on, ()):
                raise ValueError(f"of: {unknown('word', each, _OF.get(self.on, ()))}")
        return self

    def describe(self) -> str:
        of = ", ".join(ABILITIES.get(each, titled(each)) for each in self.of)  # type: ignore[call-overload]
        if self.of == ("damage-roll",):
            return f"its damage rolls: {self.amount_text}{said(self.when)}"
        if self.on in ("cannot", "has"):
            words = sayings.flags(self.of) if self.on == "has" else sayings.bans(self.of)
            return words + said(self.when)
        if self.on in ("resistance", "vulnerability", "immunity"):
            return f"{self.on.title()} to {of.replace('All', 'all damage')}{said(self.when)}"
        if self.on == "light" and self.set:
            text = f"sheds Bright Light for {self.set} ft, and Dim Light for as far again"
            return text + said(self.when)
        changes = [self.grant.title()] if self.grant else []
        if self.dice != Dice() or self.plus:
            sign = "+" * (not self.amount_text.startswith("-"))
            changes.append(f"{sign}{self.amount_text} {self.type or ''}".strip())
        changes += [f"×{self.times:g}" if self.times else "0"] if self.times is not None else []
        changes += [str(self.set)] if self.set is not None else []
        changes += [f"at least {self.least}"] if self.least else []
        changes = changes or ["as its walking Speed"] * (self.on == "speed")
        called = _CALLED.get(self.on, self.on.replace("-", " "))
        what = f"{of} {called.removeprefix('its ')}" if of else called
        what = of if self.on == "sense" else what
        return f"{what}: {', '.join(changes)}{', once' * self.once}{said(self.when)}"


clause = lru_cache(maxsize=256)(Clause)
"""For a behaviour that makes the same one at every roll, since checking it is slow."""


class Trigger(Cue):
    """Happens by itself. The steps' user is the trait's owner, or the maker of the effect."""

    to: Literal["bearer", "other", "source"] = Field(default="bearer", title="Target")
    also_on: Annotated[tuple[Event, ...], at_most(6)] = ()
    once_per_turn: bool = False
    steps: Steps = Field(min_length=1)

    def describe(self) -> str:
        to = {"bearer": "", "other": ", to the other", "source": ", to the source"}[self.to]
        events = " or ".join(sayings.event(each, self.whose) for each in (self.on, *self.also_on))
        once = ", once a turn" * self.once_per_turn
        return f"{events}{said(self.when, ', if ')}{to}{once}: {describe(self.steps)}"


BEHAVIOURS: Register[type["Behaviour"]] = Register("behaviour")
Method = TypeVar("Method", bound=Callable[..., Any])


def _marks(key: str) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method).setdefault("hooked", []).append(key)
        return method

    return mark


def on(event: Event, whose: Whose = "own") -> Callable[[Method], Method]:
    """Marks a behaviour's method `(self, context)` as a trigger: it may roll, ask and change."""
    return _marks(f"{whose} {event}")


def modifies(stat: Stat) -> Callable[[Method], Method]:
    """Marks a behaviour's method `(self, context)` as a query: pure, giving a Clause or None."""
    return _marks(stat)


rearms = _marks("weapon")
"""Marks a behaviour's method `(self, context)`: pure, giving the attack `context.use.action`
as it is to be made, or None."""
recasts = _marks("recast")
"""Marks a behaviour's method `(self, context)`: pure, changing the `actions.Recast` that is
`context.moment`."""
releases = _marks("release")
"""Marks a behaviour's method `(self, context)`: a readied spell has been aimed, and is about to
take effect. `context.moment` is an `Attempt`."""


class Behaviour(Model):
    """A named trait. Subclassing it with a `behaviour: Literal[...]` adds it to the vocabulary."""

    name: Name
    section: ClassVar[str] = "Traits"
    hooked: ClassVar[tuple[tuple[str, str], ...]] = ()
    """The key and the name of each marked method."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.hooked += tuple(
            (key, name)
            for name, member in vars(cls).items()
            if callable(member)
            for key in getattr(member, "__dict__", {}).get("hooked", ())
        )
        if "behaviour" in get_annotations(cls):
            BEHAVIOURS.add(get_args(cls.model_fields["behaviour"].annotation)[0], cls)

    def describe(self) -> str:
        raise NotImplementedError

    def rules(self) -> "Rules | None":
        """What it comes to in data, where its parameters fill in modifiers, triggers or actions."""
        return None


Traits = Annotated[
    tuple[Annotated[Behaviour, Tagged(BEHAVIOURS, "behaviour", "trait")], ...], at_most(80)
]


class Rules(Model):
    modifiers: Annotated[tuple[Clause, ...], at_most(16)] = ()
    triggers: Annotated[tuple[Trigger, ...], at_most(8)] = ()
    traits: Traits = ()
    actions: Annotated[tuple[Action, ...], at_most(8)] = Field(
        default=(), description="That the bearer can take meanwhile"
    )

    @cached_property
    def rules_text(self) -> str:
        held: list[Clause | Trigger | Behaviour] = [*self.modifiers, *self.triggers, *self.traits]
        parts = [each.describe() for each in held]
        parts += [f"{each.name}: {each.text}" for each in self.actions]
        return "; ".join(part.removesuffix(".") for part in parts)


class Ground(Rules):
    """What a zone or an aura is like. Whoever is inside, and is affected, has its rules."""

    affects: When = ()
    difficult: bool = False
    solid: bool = False
    obscures: Literal["light", "heavy"] | None = None
    light: Literal["bright", "dim", "dark", "magical-dark"] | None = None
    sunlight: bool = False
    gas: bool = Field(default=False, description="A strong wind disperses it")
    look: Look = "plain"

    @property
    def ground_text(self) -> str:
        parts = (
            "Difficult Terrain" * self.difficult,
            "cannot be entered" * self.solid,
            {"light": "Lightly Obscured", "heavy": "Heavily Obscured", None: ""}[self.obscures],
            f"light: {titled(self.light)}" if self.light else "",
            "sunlight" * self.sunlight,
            self.rules_text + said(self.affects, ", where "),
        )
        return "; ".join(filter(None, parts))


class Aura(Ground):
    size: Feet = Field(ge=0, le=1000, description="Of the Emanation, in feet")
    while_active: bool = Field(
        default=True, description="It stops while the owner is Incapacitated"
    )


class Trait(Behaviour, Rules):
    """A trait that is all data. With only a note, it has no part in a fight."""

    behaviour: Literal["trait"]
    aura: Aura | None = None
    card: Text = Field(default="", description="In place of all that its card would say")
    note: Text = ""

    def describe(self) -> str:
        if self.card:
            return self.card
        aura = f"Within {self.aura.size} ft: {self.aura.ground_text}" if self.aura else ""
        parts = (self.rules_text, aura, self.note.removesuffix("."))
        return " ".join(f"{each[0].upper()}{each[1:]}." for each in parts if each)

    def rules(self) -> Rules:
        return self


class ConditionRules(Rules):
    """An entry of `content/conditions*.toml`."""

    name: Name
    icon: Id
    text: Text
    implies: tuple[Id, ...] = ()
    ends_on: tuple[str, ...] = ()
