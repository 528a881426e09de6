"""Damage that is not simply dealt: the splash of a miss, and a curse that adds to other harm."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Name
from fracas_dnd5e import lasting, saves
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import FORETELLERS, foretells, performs
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.terms import DamageType


class Splash(Step):
    do: Literal["splash"]
    steps: Steps = Field(min_length=1)
    joins_blow: ClassVar[bool] = True

    def describe(self) -> str:
        return f"half of {describe(self.steps)}"


performs(Splash)(lambda step, use: saves.halved(use, step.steps))
foretells(Splash)(lambda step, use: use.worth(step.steps) / 2)


class Withering(Behaviour):
    """In an effect."""

    behaviour: Literal["withering"]
    name: Name = "Withering"
    dice: Dice
    type: DamageType = "necrotic"

    def describe(self) -> str:
        return f"the source’s attacks and spells deal it {self.dice} more {self.type}"

    @on("taking")
    def wither(self, c: Context) -> None:
        harm, use = c.moment, c.use
        counts = use and (harm.attack or "spell" in use.params)
        if c.other is c.source and counts and any(harm.parts.values()):
            dice = self.dice.times(1 + harm.critical)
            rolled = c.fight.roll(dice, f"{c.held.label} damage", c.source).total
            harm.parts[self.type] = harm.parts.get(self.type, 0) + rolled


class Brand(Apply):
    """In a smite: the effect begins without splitting the hit's damage in two."""

    do: Literal["brand"]  # type: ignore[assignment]
    joins_blow: ClassVar[bool] = True


performs(Brand)(lambda step, use: lasting.apply(use, step))
foretells(Brand)(lambda step, use: FORETELLERS[Apply](step, use))
