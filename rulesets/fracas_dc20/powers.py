"""Maneuvers, spells and items, written with the published costs and flat damage."""

from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas.content import Entry
from fracas.models import at_most
from fracas_dc20.gear import Attribute, DamageType, Defence, Enhancement, Rider

Does = Literal["attack", "afflict", "heal", "restore", "bless", "rush", "guard", "sidestep"]
Spread = Literal["one", "arc", "aura", "sphere", "cone", "line"]
REACTIONS = ("guard", "sidestep")


class Power(Entry):
    does: Does = Field(
        default="attack",
        description="afflict: only the effect. heal, bless: a DC 15 check. restore: HP with no"
        " check. rush: a move with an attack. guard, sidestep: reactions to an attack",
    )
    ap: int = Field(default=1, ge=1, le=4, title="AP")
    range: int = Field(default=1, ge=0, le=100, description="In Spaces; 0 for oneself")
    against: Defence | None = Field(
        default=None, description="Attacked or raised. Blank: PD, or MD for a spell in Elorea"
    )
    amount: int = Field(default=0, ge=0, le=30, description="Of damage, HP or defence")
    damage_type: DamageType = "bludgeoning"
    area: Spread = "one"
    across: int = Field(default=1, ge=1, le=12, description="The area's width, length or reach")
    effect: Rider | None = None
    enhancements: Annotated[tuple[Enhancement, ...], at_most(4)] = ()

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.does == "afflict" and not (self.effect and self.effect.save):
            raise ValueError("afflict needs an effect with a save")
        if self.area != "one" and self.does not in ("attack", "afflict"):
            raise ValueError("only attack and afflict can have an area")
        return self

    def figures(self) -> dict[str, JsonValue]:
        return {"does": self.does, "ap": self.ap, "range": self.range, "amount": self.amount}


class Maneuver(Power):
    sp: int = Field(default=0, ge=0, le=10, title="SP")
    weapon: Literal["melee", "any", "none"] = Field(
        default="melee", description="An attack takes its range from it, and adds its damage"
    )

    def figures(self) -> dict[str, JsonValue]:
        return super().figures() | {"sp": self.sp}


class Spell(Power):
    mp: int = Field(default=0, ge=0, le=10, title="MP")
    attribute: Attribute = Field(default="intelligence", description="What an Elorea hero adds")
    sustained: bool = Field(default=False, description="What it leaves lasts while 1 AP is paid")

    def figures(self) -> dict[str, JsonValue]:
        return super().figures() | {"mp": self.mp}


class Item(Power):
    """Used up by one use."""
