"""Named traits and reactions, as a stat block writes them. Their hooks are in `traits.py`."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from fracas.models import Model, Name
from fracas_dnd5e.terms import CommonAction


class PackTactics(Model):
    behaviour: Literal["pack-tactics"]
    name: ClassVar[str] = "Pack Tactics"
    section: ClassVar[str] = "Traits"

    def describe(self) -> str:
        return "Advantage on attacks against anyone within 5 ft of an ally who can act."


class UndeadFortitude(Model):
    behaviour: Literal["undead-fortitude"]
    name: ClassVar[str] = "Undead Fortitude"
    section: ClassVar[str] = "Traits"

    def describe(self) -> str:
        return (
            "Stays at 1 HP instead of 0 on a Constitution save of DC 5 + the damage."
            " Radiant damage and Critical Hits allow no save."
        )


class QuickActions(Model):
    behaviour: Literal["quick-actions"]
    name: Name = Field(description="Such as Nimble Escape")
    actions: tuple[CommonAction, ...] = Field(min_length=1, max_length=4)
    section: ClassVar[str] = "Bonus Actions"

    def describe(self) -> str:
        return f"{' or '.join(action.title() for action in self.actions)}."


class Parry(Model):
    behaviour: Literal["parry"]
    bonus: int = Field(ge=1, le=20, title="Bonus to AC")
    name: ClassVar[str] = "Parry"
    section: ClassVar[str] = "Reactions"

    def describe(self) -> str:
        return f"When a melee attack roll hits, +{self.bonus} AC against that attack."


Behaviour = Annotated[
    PackTactics | UndeadFortitude | QuickActions | Parry, Field(discriminator="behaviour")
]
