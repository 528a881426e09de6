"""Weapons and armor, as packs and homebrew write them."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from fracas.content import Entry, by_id
from fracas.dice import Dice
from fracas.models import Model
from fracas.narration import count
from fracas_demonlord.terms import Words

Attribute = Literal["strength", "agility", "intellect", "will"]
Yards = Annotated[int, Field(ge=1, le=500, description="In yards")]
Affliction = Literal[
    "prone", "asleep", "blinded", "charmed", "compelled", "dazed", "deafened", "defenseless",
    "diseased", "fatigued", "frightened", "grabbed", "immobilized", "impaired", "poisoned",
    "slowed", "stunned", "insanity",
]  # fmt: skip


class Rider(Model):
    """What a hit also does, unless the target resists."""

    affliction: Affliction
    resisted_by: Attribute | None = Field(default=None, description="Empty if it gets no roll")
    rounds: int = Field(default=1, ge=1, le=60, description="1 lasts through the next round")

    def text(self, words: Words) -> str:
        result = {"prone": "falls prone", "insanity": "gains 1 Insanity"}.get(
            self.affliction, f"is {self.affliction} for {count(self.rounds, 'round')}"
        )
        if not self.resisted_by:
            return f"The target {result}."
        return f"A target that fails its {self.resisted_by.title()} {words.resistance} {result}."


class Weapon(Entry):
    damage: Dice
    hands: Literal["one", "two", "off", "none"] = Field(
        default="one", description="Off: light enough for the off hand. None: teeth and the like"
    )
    range: Yards | None = Field(default=None, description="In yards; empty for a melee weapon")
    reach: int = Field(default=0, ge=0, le=5, description="Yards added to the wielder's reach")
    finesse: bool = Field(default=False, description="Uses Agility in melee if that is higher")
    reload: bool = Field(default=False, description="Must be reloaded after each shot")
    boons: int = Field(
        default=0, ge=-5, le=5, title="Boons (assets)", description="Negative for banes"
    )
    on_20: Dice | None = Field(default=None, title="Extra damage on 20+")
    drains: bool = Field(default=False, description="The wielder heals half of the damage")
    inflicts: Rider | None = None

    def figures(self) -> dict[str, JsonValue]:
        return {"damage": str(self.damage), "hands": self.hands, "range": self.range or "melee"}


class Armor(Entry):
    base: int | None = Field(
        default=None, ge=1, le=25, description="Replaces the wearer's Agility; empty to keep it"
    )
    bonus: int = Field(default=0, ge=0, le=10, description="Added to that")
    shield: bool = Field(default=False, description="Takes up a hand")

    def figures(self) -> dict[str, JsonValue]:
        return {"base": self.base or "Agility", "bonus": self.bonus}


UNARMED = Weapon(id="unarmed", name="Unarmed", damage=Dice(bonus=1), hands="none", finesse=True)

Carried = Annotated[Weapon, by_id("weapons")]
Worn = Annotated[Armor, by_id("armor")]
