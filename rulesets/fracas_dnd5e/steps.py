"""The closed vocabulary that actions are written in. Each step describes itself."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Model
from fracas.narration import signed
from fracas_dnd5e.terms import ABILITIES, Ability, Bonus, DamageType, Imposable, Size

MAX_STEPS = 8

Duration = Literal[
    "start-of-its-next-turn", "end-of-its-next-turn",
    "start-of-your-next-turn", "end-of-your-next-turn",
]  # fmt: skip
"""`its` is the target's, and `your` the user's."""


class Damage(Model):
    do: Literal["damage"]
    dice: Dice
    type: DamageType
    when: Literal["advantage"] | None = Field(
        default=None, description="Only if the attack roll had Advantage"
    )

    def describe(self) -> str:
        return f"{self.dice} {self.type}{' with Advantage' * bool(self.when)}"


class Apply(Model):
    do: Literal["apply"]
    condition: Imposable
    largest: Size = Field(default="gargantuan", title="Largest size affected")
    until: Duration | None = None

    def describe(self) -> str:
        text = self.condition.title()
        if self.until:
            text += f" until the {self.until.replace('-', ' ')}"
        if self.largest != "gargantuan":
            text += f" if {self.largest.title()} or smaller"
        return text


class Save(Model):
    do: Literal["save"]
    ability: Ability
    dc: int = Field(ge=1, le=40, title="DC")
    on_fail: tuple[Annotated[Damage | Apply, Field(discriminator="do")], ...] = Field(
        min_length=1, max_length=MAX_STEPS
    )
    half: bool = Field(default=False, description="A success still takes half the damage")

    def describe(self) -> str:
        text = f"DC {self.dc} {ABILITIES[self.ability]} save or {describe(self.on_fail)}"
        return text + " (half damage on a success)" * self.half


class Attack(Model):
    do: Literal["attack"]
    bonus: Bonus = Field(title="Bonus to hit")
    on_hit: tuple[Annotated[Damage | Apply | Save, Field(discriminator="do")], ...] = Field(
        min_length=1, max_length=MAX_STEPS
    )
    mastery: Literal["sap"] | None = None

    @cached_property
    def hit_text(self) -> str:
        return describe(self.on_hit) + (f", and {self.mastery.title()}" if self.mastery else "")

    def describe(self) -> str:
        return f"{signed(self.bonus)} to hit: {self.hit_text}"


Step = Annotated[Attack | Save | Damage | Apply, Field(discriminator="do")]


def describe(steps: Iterable[Step]) -> str:
    """Such as `2d6+3 slashing + 1d8 radiant, and Prone`."""
    text = ""
    for step in steps:
        if text:
            text += " + " if isinstance(step, Damage) else ", and "
        text += step.describe()
    return text
