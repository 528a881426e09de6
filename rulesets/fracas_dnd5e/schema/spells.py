"""Spells, and how a creature comes by them."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, ValidationInfo, model_validator

from fracas.content import Automation, Entry, Library
from fracas.models import Id, Model, Name, at_most
from fracas_dnd5e.schema.actions import Action, Steps
from fracas_dnd5e.schema.lasting import check_creatures_named
from fracas_dnd5e.schema.phrases import When
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.steps import Save
from fracas_dnd5e.terms import Ability, Bonus, Duration

Component = Literal["verbal", "somatic", "material"]
School = Literal[
    "abjuration", "conjuration", "divination", "enchantment",
    "evocation", "illusion", "necromancy", "transmutation",
]  # fmt: skip


class Longer(Model):
    slot: int = Field(ge=1, le=9, description="From this level up")
    lasts: Duration | None = Field(default=None, description="If not until it is dispelled")
    concentration: bool = True


class Spell(Entry, Action):
    icon: Id = Field(default="magic-swirl", json_schema_extra={"format": "icon"})
    level: int = Field(ge=0, le=9, description="0 for a cantrip")
    school: School = "evocation"
    classes: Annotated[tuple[Id, ...], at_most(12)] = ()
    components: Annotated[tuple[Component, ...], at_most(3)] = ("verbal", "somatic")
    material_cost: int = Field(default=0, ge=0, le=100_000, description="In GP")
    consumes: bool = Field(default=False, description="Its costly component is used up")
    ritual: bool = False
    longer: Annotated[tuple[Longer, ...], at_most(8)] = Field(
        default=(), description="Its duration with higher slots, the lowest first"
    )
    duration: Name | None = Field(default=None, description="For its card, if no step tracks it")
    distance: Name | None = Field(default=None, description="For its card, if over a mile")
    instantaneous: bool = Field(default=False, description="What it leaves cannot be dispelled")
    ruling: bool = Field(default=False, description="Its main effect is the game master’s")
    minutes: int = Field(default=0, ge=0, le=1440, description="To cast, if longer than an action")
    narrative: bool = Field(default=False, description="It has no effect in a fight")
    magical: bool = True

    @model_validator(mode="after")
    def _names_real_creatures(self, info: ValidationInfo) -> Self:
        if isinstance(info.context, Library):
            check_creatures_named(self.every_step(), info.context)
        return self

    @cached_property
    def key(self) -> str:
        return self.id

    @cached_property
    def reminder(self) -> str | None:
        return " ".join(self.manual) or (self.note if self.is_manual else None)

    @cached_property
    def grows(self) -> bool:
        """Whether a higher slot makes any difference to it."""
        written = self.model_dump_json(exclude_defaults=True)
        return "upcast" in written or '"slot' in written

    @cached_property
    def lasts_all_day(self) -> bool:
        """Whether it is a boon of the kind that is cast in the morning, as Mage Armor is."""
        spans = {getattr(step, "until", None) for step in self.steps}
        is_boon = self.helpful or not (self.furthest or self.area)
        return is_boon and bool(spans & {"8-hours", "24-hours"})

    @cached_property
    def lasts_an_hour(self) -> bool:
        """Whether it is a boon that may well be running as a fight begins, as Light is."""
        steps = [*self.steps, *(step for each in self.options for step in each.steps)]
        spans = {self.concentration, *(getattr(step, "until", None) for step in steps)}
        is_long = "1-hour" in spans or self.duration == "until dispelled"
        is_boon = self.helpful or not (self.furthest or self.area)
        return is_long and is_boon and not any(isinstance(step, Save) for step in steps)

    @property
    def automation(self) -> Automation:
        if self.narrative:
            return "narrative"
        return "manual" if self.is_manual or self.ruling else super().automation

    def figures(self) -> dict[str, JsonValue]:
        return {"level": self.level}


class Known(Model):
    """It takes a slot, unless it is a cantrip, at will or has uses of its own."""

    spell: Id
    level: int | None = Field(default=None, ge=1, le=9, description="If always cast higher")
    uses: int | None = Field(default=None, ge=1, le=9, description="A day")
    per: Literal["day", "short-rest"] = "day"
    or_slot: bool = Field(default=False, description="A slot can cast it, as well as its uses")
    at_will: bool = False
    self_only: bool = False
    ritual_only: bool = False
    concentration: bool = Field(default=True, description="If not, it needs no Concentration")
    steps: Steps = Field(default=(), description="In place of the spell’s own")

    def changed(self, spell: Spell) -> Spell:
        spell = revised(spell, steps=self.steps, summary="") if self.steps else spell
        return spell if self.concentration else revised(spell, concentration=None)


class Spellcasting(Model):
    """A creature may have several. Their slots are added together."""

    ability: Ability
    dc: int | None = Field(default=None, ge=1, le=40, title="DC", description="If not the usual")
    attack: Bonus | None = Field(default=None, description="If not its DC less 8")
    level: int | None = Field(default=None, ge=1, le=20, description="For cantrips; else its own")
    slots: Annotated[tuple[Annotated[int, Field(ge=0, le=9)], ...], at_most(9)] = Field(
        default=(), description="How many of each level, from 1"
    )
    pact_slots: int = Field(default=0, ge=0, le=9)
    pact_level: int = Field(default=1, ge=1, le=9)
    materials: int | None = Field(
        default=None, ge=0, le=999_999, description="GP of costly components, if they are counted"
    )
    requires: When = Field(default=(), description="When it can cast these, if not always")
    waives: Annotated[tuple[Component, ...], at_most(3)] = ()
    spells: Annotated[tuple[Known, ...], at_most(200)] = ()
