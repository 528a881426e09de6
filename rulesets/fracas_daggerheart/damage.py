"""Damage against thresholds, and Armor Slots."""

from functools import lru_cache
from math import fsum

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas_daggerheart.state import Character, DamageRated, Fight, hooks

SEVERITIES = ("No", "Minor", "Major", "Severe")


def severity(amount: int, major: int | None, severe: int | None) -> int:
    """The Hit Points that the damage marks."""
    return sum(threshold is not None and amount >= threshold for threshold in (1, major, severe))


@lru_cache(maxsize=512)
def mean_severity(dice: Dice, major: int | None, severe: int | None) -> float:
    totals = odds.totals(dice)
    return fsum(share * severity(total, major, severe) for total, share in totals.items())


def roll_damage(fight: Fight, me: Character, dice: Dice, *, critical: bool) -> int:
    """A critical adds the most that the dice could show; the flat bonus counts once."""
    extra = [Modifier("Critical", dice.maximum - dice.bonus)] if critical and dice.terms else []
    return max(0, fight.roll(dice, "Damage", me, extra).total)


def mark_hit_points(
    fight: Fight, target: Character, amount: int, kind: str, by: Character | None, *, direct: bool
) -> None:
    stats = target.stats
    rated = DamageRated(target, amount, severity(amount, stats.major, stats.severe), direct)
    name = SEVERITIES[rated.severity]
    hooks.fire(fight, rated)
    marked = min(rated.severity, target.pools["hp"])
    lowered = f", lowered by {rated.lowered_by}" if rated.lowered_by else ""
    note = f"{name} damage{lowered}: marks {marked} HP"
    fight.hurt(target, amount, by, kind, note=note, lost=marked)


@hooks.on(DamageRated, "target", "armor")
def armor_slot(fight: Fight, me: Character, damage: DamageRated) -> None:
    """Mark an Armor Slot to lower the severity by one threshold."""
    if damage.direct or not damage.severity or not me.pools["armor"] or me.state != "up":
        return
    stakes = (
        f"{damage.amount} damage is {SEVERITIES[damage.severity]}: {me.name} would mark"
        f" {damage.severity} of {me.pools['hp']} Hit Points left, or {damage.severity - 1} with"
        f" one of {me.pools['armor']} Armor Slots."
    )
    if fight.confirm(me, "armor-slot", "Mark an Armor Slot", stakes):
        fight.change(me, "armor", -1, "marks an Armor Slot")
        damage.severity -= 1
        damage.lowered_by = "armor"
