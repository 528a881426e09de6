"""Weapons and armor, and the effects and enhancements that attacks of every kind can carry."""

from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from fracas.content import Entry
from fracas.dice import Dice
from fracas.models import Id, Model, Name, at_most

Attribute = Literal["might", "agility", "charisma", "intelligence"]
Save = Literal["might", "agility", "charisma", "intelligence", "physical", "mental"]
DamageType = Literal[
    "bludgeoning", "piercing", "slashing", "cold", "corrosion", "fire", "lightning", "poison",
    "psychic", "radiant", "umbral", "true",
]  # fmt: skip
Inflicted = Literal[
    "bleeding", "blinded", "burning", "charmed", "dazed", "deafened", "disoriented", "doomed",
    "exhaustion", "exposed", "frightened", "grappled", "hindered", "immobilized", "impaired",
    "incapacitated", "intimidated", "paralyzed", "petrified", "poisoned", "prone", "restrained",
    "slowed", "stunned", "taunted", "terrified", "tethered", "unconscious", "weakened",
]  # fmt: skip
Defence = Literal["PD", "AD", "MD"]
PHYSICAL = ("bludgeoning", "piercing", "slashing")


class Rider(Model):
    """What an attack does besides damage."""

    save: Save | None = Field(default=None, description="Without one, it follows a hit")
    inflicts: Annotated[tuple[Inflicted, ...], at_most(4)] = Field(
        default=(), description="A condition. Of several, the attacker picks one"
    )
    push: int = Field(default=0, ge=0, le=10, description="Spaces")
    further: bool = Field(default=False, title="Pushes 1 more for each 5 that the save fails by")
    repeated: bool = Field(default=False, title="Lasts until a save at the end of a turn")
    tether: int = Field(default=3, ge=1, le=30, description="How far Tethered lets it stray")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.inflicts or self.push):
            raise ValueError("an effect needs a condition to inflict, or a push")
        if (self.repeated or self.further) and not self.save:
            raise ValueError("repeated and further need a save")
        return self


class Enhancement(Model):
    """Bought before the roll. Damage, reach and width can be bought several times."""

    name: Name
    paid_in: Literal["AP", "MP"] = Field(default="AP", title="Costs 1")
    damage: int = Field(default=0, ge=0, le=5)
    reach: int = Field(default=0, ge=0, le=10, description="Spaces")
    width: int = Field(default=0, ge=0, le=2, description="Spaces")
    accuracy: Literal[0, 4, 6, 8] = Field(default=0, description="A die to hit, by its sides")
    effect: Rider | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.damage or self.reach or self.width or self.accuracy or self.effect):
            raise ValueError("an enhancement needs damage, reach, width, accuracy or an effect")
        return self


class Weapon(Entry):
    icon: Id = Field(default="broadsword", json_schema_extra={"format": "icon"})
    damage: Dice | None = Field(
        default=None, description="A number or dice. Leave it blank for a monster's usual damage"
    )
    damage_type: DamageType = "slashing"
    hands: int = Field(default=1, ge=0, le=2, description="0 for claws and the like")
    ranged: bool = False
    range: int = Field(default=1, ge=1, le=250, description="Its reach or normal range, in Spaces")
    long_range: int | None = Field(
        default=None, ge=1, le=250, description="How far it shoots with DisADV"
    )
    properties: Annotated[
        tuple[Literal["guard", "impact", "reload", "thrown", "versatile"], ...], at_most(5)
    ] = ()
    attribute: Attribute = Field(default="might", description="What an Elorea hero adds to hit")
    against: Defence = "PD"
    off_hand: bool = Field(default=False, description="A natural weapon that counts as a second")
    effect: Rider | None = Field(default=None, title="Effect of every attack")
    style: Enhancement | None = Field(default=None, title="Style enhancement")

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.long_range and not (self.ranged and self.long_range > self.range):
            raise ValueError("long_range needs a ranged weapon, and must be beyond its range")
        if "thrown" in self.properties and (self.ranged or not self.hands):
            raise ValueError("only a melee weapon that is held can be thrown")
        return self

    @property
    def die(self) -> Dice:
        """What Elorea rolls for a weapon that is listed with flat damage."""
        if self.ranged:
            return Dice.of(1, 10 if "reload" in self.properties else 6)
        return Dice.of(1, 8 if "versatile" in self.properties else (4, 6, 10)[self.hands])

    def figures(self) -> dict[str, JsonValue]:
        rolled = self.damage if self.damage and self.damage.terms else self.die
        return {
            "damage": str(self.damage or "by level"),
            "elorea": str(rolled),
            "hands": self.hands,
            "range": self.range,
            "properties": ", ".join(self.properties),
        }


UNARMED = Weapon(
    id="unarmed-strike",
    name="Unarmed Strike",
    icon="punch",
    damage=Dice(),
    damage_type="bludgeoning",
    hands=0,
)


class Armor(Entry):
    icon: Id = Field(default="breastplate", json_schema_extra={"format": "icon"})
    shield: bool = Field(default=False, description="It takes a hand")
    pd: int = Field(default=0, ge=0, le=10, title="PD")
    ad: int = Field(default=0, ge=0, le=10, title="AD")
    reduction: bool = Field(default=False, title="Physical Damage Reduction")
    slows: int = Field(default=0, ge=0, le=5, title="Speed lost")

    def figures(self) -> dict[str, JsonValue]:
        return {"pd": self.pd, "ad": self.ad, "reduction": self.reduction, "speed": -self.slows}
