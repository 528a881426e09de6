"""The steps that leave something behind: an effect on a creature, or a zone on the map."""

import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from fracas.content import Library
from fracas.errors import unknown
from fracas.models import Id, Model, Name, Text, at_most, slug
from fracas_dnd5e.schema import sayings
from fracas_dnd5e.schema.actions import Region, Step, Steps, describe
from fracas_dnd5e.schema.rules import ConditionRules, Ground, Rules
from fracas_dnd5e.schema.steps import DC, Ids, Summon
from fracas_dnd5e.terms import ROUNDS, Ability, Cost, Duration, Feet, Size, Skill, titled

Ending = Literal[
    "damaged", "attacks", "deals-damage", "casts", "shaken", "healed",
    "source-dies", "source-incapacitated", "incapacitated", "unconscious", "leaves",
]  # fmt: skip
"""`shaken`: someone within 5 ft takes an action to end it. `leaves`: its spell's zone."""


@cache
def condition_pack() -> dict[str, dict[str, Any]]:
    pack: dict[str, dict[str, Any]] = {}
    for path in sorted((Path(__file__).parent.parent / "content").glob("conditions*.toml")):
        pack |= tomllib.loads(path.read_text(encoding="utf-8"))
    return pack


@cache
def condition_rules(kind: str) -> ConditionRules:
    return ConditionRules.model_validate(condition_pack()[kind])


def lasts(until: Duration | None) -> str:
    if not until:
        return ""
    return f" {'for' if until in ROUNDS else 'until the'} {until.replace('-', ' ')}"


class Against(Model):
    ability: Ability
    dc: DC = None


class Escape(Model):
    """An action and a check end the effect. With an `ability`, the skills are left out."""

    dc: DC = None
    skills: Annotated[tuple[Skill, ...], at_most(4)] = ("athletics", "acrobatics")
    ability: Ability | None = None
    by_others: bool = Field(default=False, description="Someone within 5 ft may try too")


class Apply(Step, Rules):
    """One lasting effect: a listed `condition`, or one of its own with a `name`."""

    do: Literal["apply"]
    condition: Id | None = None
    name: Name | None = None
    icon: Id | None = Field(default=None, json_schema_extra={"format": "icon"})
    also: Ids = Field(default=(), description="Conditions that it has for as long as this lasts")
    until: Duration | None = None
    ends_on: Annotated[tuple[Ending, ...], at_most(9)] = ()
    repeat_save: Literal["turn-end", "turn-start", "damaged"] | None = None
    save: Against | None = Field(default=None, description="To repeat, if not the one it failed")
    on_repeat_fail: Steps = Field(default=(), description="These replace the effect")
    escape: Escape | None = None
    limit: int | None = Field(default=None, ge=1, le=20, description="How many it can hold so")
    stacks: bool = Field(default=False, description="It adds to others of its name")
    form: Id | None = Field(default=None, description="A creature whose statistics it takes")
    size: Size | None = None
    grows: int = Field(default=0, ge=-1, le=1, description="Sizes, up or down")
    masks: bool = Field(default=False, description="Its creature type is the option picked")
    worth: float | None = Field(
        default=None, ge=0, le=999, description="In Hit Points, to the app; at 0 it never picks it"
    )
    controlled: bool = Field(default=False, description="It joins the user’s side")
    away: bool = Field(default=False, description="It is on another plane, beyond reach")
    place: Name | None = Field(
        default=None, description="Where it is away, as in “inside the stone”; others there meet it"
    )
    summary: Text = Field(default="", description="For its badge, in place of the rules’ wording")
    note: Text = ""

    @model_validator(mode="after")
    def _is_something(self) -> Self:
        if not self.kind:
            raise ValueError("give it a condition or a name")
        for kind in filter(None, (self.condition, *self.also)):
            if kind not in condition_pack():
                raise ValueError(str(unknown("condition", kind, condition_pack())))
        return self

    @cached_property
    def kind(self) -> str:
        return self.condition or slug(self.name or "")

    @property
    def reshapes(self) -> bool:
        return bool(self.form or self.size or self.grows)

    @cached_property
    def is_bare(self) -> bool:
        """Whether the listed condition and a duration say it all."""
        plain = {"do", "condition", "until", "when", "to", "worth"}
        return bool(self.condition) and not set(self.model_dump(exclude_defaults=True)) - plain

    @cached_property
    def written(self) -> str:
        """An effect carries its own rules, so it outlives its maker's stat block."""
        return f"[{self.model_dump_json(exclude_defaults=True)}]"

    @cached_property
    def details(self) -> str:
        parts = (
            ", ".join(map(titled, self.also)),
            self.rules_text,
            f"takes the form of {titled(self.form)}" if self.form else "",
            f"is {self.size.title()}" if self.size else "",
            f"is one size {'larger' if self.grows > 0 else 'smaller'}" * bool(self.grows),
            "counts as the chosen creature type" * self.masks,
            "changes sides" * self.controlled + "is out of reach" * self.away,
            f"repeats the save {sayings.event(self.repeat_save)}" if self.repeat_save else "",
            f"at most {self.limit} at a time" * bool(self.limit),
            f"on a second failure, {describe(self.on_repeat_fail)}" * bool(self.on_repeat_fail),
            f"escape DC {self.escape.dc or 'as the spell’s'}" if self.escape else "",
            f"ends on: {', '.join(self.ends_on)}".replace("-", " ") * bool(self.ends_on),
            self.note.removesuffix("."),
        )
        return self.summary.removesuffix(".") or "; ".join(filter(None, parts))

    def describe(self) -> str:
        name = titled(self.condition) if self.condition else self.name
        return f"{name}{lasts(self.until)}{f' ({self.details})' * bool(self.details)}"


class Swallow(Apply):
    """The target is inside the user, with Total Cover from all else. Engulfing is this too."""

    do: Literal["swallow"]  # type: ignore[assignment]
    name: Name | None = "Swallowed"
    also: Ids = ("blinded", "restrained")
    threshold: int | None = Field(
        default=None, ge=1, le=999, description="Damage from inside, in a turn, that forces a save"
    )
    dc: int = Field(default=10, ge=1, le=40, title="DC", description="Of that Constitution save")
    exit: Feet = Field(default=0, description="The movement that it takes to leave the corpse")

    def describe(self) -> str:
        cough = f"; {self.threshold} damage from inside in a turn forces a DC {self.dc} save"
        corpse = f"; leaving the corpse takes {self.exit} ft of movement" * bool(self.exit)
        return super().describe() + cough * bool(self.threshold) + corpse


class MakeZone(Step, Ground):
    """Write it in `first` or `then`, or as the only step of an area."""

    do: Literal["zone"]
    name: Name | None = Field(default=None, description="If not the action’s")
    icon: Id | None = Field(default=None, json_schema_extra={"format": "icon"})
    area: Region | None = Field(default=None, description="If not the action’s")
    follows: bool = Field(default=False, description="An Emanation that moves with its creature")
    until: Duration | None = None
    height: Feet = Field(default=0, description="If not as its shape has it")
    fills: bool = Field(default=False, description="Its Difficult Terrain is in the air too")
    mundane: bool = Field(default=False, description="Once made, no antimagic suppresses it")
    moves: Feet = Field(default=0, description="How far its maker can move it")
    strides: int = Field(default=0, ge=0, le=4, description="Or so many times its maker’s Speed")
    move_cost: Cost = "action"
    firm: bool = Field(default=False, description="It cannot be moved through a spell’s solid wall")
    rolls: bool = Field(default=False, description="It cannot be moved through a creature or wall")
    tether: Feet = Field(default=0, description="It cannot be moved further than this from them")
    margin: Feet = Field(default=0, le=120, description="It reaches this far round its area")
    shines: Feet = Field(default=0, description="Bright Light from it, and as much again Dim")
    arrives: Steps = Field(default=(), description="Once, whenever it is made or moved")
    once: ClassVar[bool] = True

    @cached_property
    def written(self) -> str:
        return f"[{self.model_dump_json(exclude_defaults=True)}]"

    def describe(self) -> str:
        where = self.area.describe() if self.area else "the area"
        far = f"{self.strides} × your Speed" if self.strides else f"{self.moves} ft"
        moved = f"; can be moved {far}" * bool(self.moves)
        moved += f"; sheds Bright Light for {self.shines} ft" * bool(self.shines)
        moved += f"; where it arrives, {describe(self.arrives)}" * bool(self.arrives)
        where += f" and {self.margin} ft round it" * bool(self.margin)
        return f"{where} lasts{lasts(self.until)} ({self.ground_text or 'marked'}{moved})"


def check_creatures_named(steps: Iterable[Step], library: Library) -> None:
    """So that a misspelt summons or form is refused when it is read, not in the fight."""
    for step in steps:
        form = (step.form,) if isinstance(step, Apply) and step.form else ()
        for name in step.creatures if isinstance(step, Summon) else form:
            if name not in (listed := library.ids("creatures") + library.ids("summons")):
                raise ValueError(str(unknown("creature", name, listed)))
