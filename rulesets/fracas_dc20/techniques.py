"""A weapon, maneuver, spell or item as one creature uses it, in its profile's costs and damage."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from fracas.dice import Dice
from fracas_dc20.gear import Attribute, Enhancement, Rider, Weapon
from fracas_dc20.powers import Does, Maneuver, Power, Spell, Spread

OFF_HAND, THROW = "off-hand-", "throw-"
"""These start the ids of a weapon's other attacks."""
NO_DICE = Dice()


class Price(NamedTuple):
    ap: int = 0
    sp: int = 0
    mp: int = 0

    def __str__(self) -> str:
        return _in_words(self)


@lru_cache(maxsize=256)
def _in_words(price: Price) -> str:
    parts = (f"{n} {pool.upper()}" for pool, n in zip(price._fields, price, strict=True) if n)
    return " + ".join(parts) or "Free"


FREE, ONE_AP = Price(), Price(1)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Technique:
    id: str
    name: str
    icon: str
    source: Literal["weapon", "maneuver", "spell", "item"]
    does: Does = "attack"
    price: Price
    against: str = "PD"
    damage: Dice = NO_DICE
    damage_type: str = ""
    amount: int = 0
    """Of HP given, or of defence."""
    ranged: bool = False
    range: int = 1
    long_range: int = 0
    area: Spread = "one"
    across: int = 1
    attribute: Attribute = "might"
    weapon: Weapon | None = None
    impact: bool = False
    sustained: bool = False
    effects: tuple[Rider, ...] = ()
    enhancements: tuple[Enhancement, ...] = ()
    bonus: Dice = NO_DICE
    """Damage for one target only."""
    accuracy: Dice = NO_DICE
    manual: tuple[str, ...] = ()
    hostile: bool = field(init=False)
    martial: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "hostile", self.does in ("attack", "afflict"))
        object.__setattr__(self, "martial", self.source in ("weapon", "maneuver"))


def published_attack(
    weapon: Weapon, ap: int, damage: Dice, against: str, enhancements: tuple[Enhancement, ...] = ()
) -> Technique:
    return Technique(
        id=weapon.id,
        name=weapon.name,
        icon=weapon.icon,
        source="weapon",
        price=Price(ap),
        against=against,
        damage=damage,
        damage_type=weapon.damage_type,
        ranged=weapon.ranged,
        range=weapon.range,
        long_range=weapon.long_range or 0,
        attribute=weapon.attribute,
        weapon=weapon,
        effects=_listed(weapon.effect),
        enhancements=enhancements,
        manual=weapon.manual,
    )


def _listed(effect: Rider | None) -> tuple[Rider, ...]:
    return (effect,) if effect else ()


def published_power(power: Power) -> Technique:
    spell, maneuver = isinstance(power, Spell), isinstance(power, Maneuver)
    return Technique(
        id=power.id,
        name=power.name,
        icon=power.icon,
        source="spell" if spell else "maneuver" if maneuver else "item",
        does=power.does,
        price=Price(power.ap, getattr(power, "sp", 0), getattr(power, "mp", 0)),
        against=power.against or "",
        damage=Dice(bonus=power.amount if power.does == "attack" else 0),
        damage_type=power.damage_type,
        amount=power.amount,
        ranged=power.range > 1,
        range=power.range,
        area=power.area,
        across=power.across,
        attribute=getattr(power, "attribute", "might"),
        sustained=getattr(power, "sustained", False),
        effects=_listed(power.effect),
        enhancements=power.enhancements,
        manual=power.manual,
    )
