"""Which weapons are in hand, stowed or on the ground."""

from fracas.geometry.grid import Cell
from fracas_dc20.gear import Weapon
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import Technique


def free(me: Combatant) -> int:
    return me.stats.hands - sum(weapon.hands for weapon in holding(me))


def holding(me: Combatant) -> list[Weapon]:
    arm = me.stats.arm
    return [arm[key] for key in me.held if key in arm]


def arm(me: Combatant) -> None:
    for weapon in me.stats.arms:
        if 0 < weapon.hands <= free(me):
            me.held.append(weapon.id)


def wields(me: Combatant, weapon: Weapon | None) -> bool:
    return weapon is None or not weapon.hands or weapon.id in me.held


def stowed(me: Combatant) -> list[Weapon]:
    """Those that it could draw. A shield leaves no room for a two-handed one."""
    away = (w for w in me.stats.arms if 0 < w.hands <= me.stats.hands and w.id not in me.held)
    return [weapon for weapon in away if weapon.id not in me.dropped]


def take(fight: Fight, me: Combatant, weapon: Weapon, verb: str) -> None:
    """Whatever is in the way is stowed."""
    while me.held and free(me) < weapon.hands:
        me.held.pop()
    me.dropped.pop(weapon.id, None)
    me.held.append(weapon.id)
    fight.note(f"{me.name} {verb} the {weapon.name}", me)


def drop(fight: Fight, me: Combatant, key: str, at: Cell | None = None) -> None:
    if key in me.held:
        me.held.remove(key)
        x, y = me.dropped[key] = at or me.at
        fight.note(f"{me.name}’s {me.stats.arm[key].name} falls at {x},{y}", me)


def melee(me: Combatant) -> Technique:
    """What it makes opportunity attacks with."""
    return next(each for each in me.stats.strikes if wields(me, each.weapon))


def form(me: Combatant, forms: tuple[Technique, ...]) -> Technique:
    """A maneuver is made with the hardest weapon in hand."""
    return next((each for each in forms if wields(me, each.weapon)), forms[0])
