"""What a creature is holding: drawing, dropping, picking up and reloading weapons."""

from collections.abc import Iterator
from functools import partial

from fracas.geometry.grid import Footprint, distance
from fracas.offers import Offer, Order, Setting
from fracas.questions import Option
from fracas_demonlord import economy
from fracas_demonlord.gear import UNARMED, Weapon
from fracas_demonlord.state import Character, Fight


def _fit_together(me: Character, one: Weapon, other: Weapon) -> bool:
    grips = {one.hands, other.hands}
    free = not (me.stats.has_shield or me.stats.two_handed)
    return free and "off" in grips and grips <= {"one", "off"}


def arm(me: Character) -> None:
    """It starts with its first weapon in hand, and a second if that fits."""
    carried = [weapon for weapon in me.stats.weapons if weapon.hands != "none"]
    beside = [weapon for weapon in carried[1:] if _fit_together(me, carried[0], weapon)]
    me.held = [weapon.id for weapon in carried[:1] + beside[:1]]


def at_hand(me: Character, weapon: Weapon) -> bool:
    return weapon.hands == "none" or weapon.id in me.held


def held(me: Character) -> list[Weapon]:
    return [weapon for weapon in me.stats.weapons if weapon.id in me.held]


def wielded_in_melee(me: Character) -> Weapon | None:
    for weapon in me.stats.weapons:
        if not weapon.range and at_hand(me, weapon):
            return weapon
    return None


def arsenal(me: Character) -> tuple[Weapon, ...]:
    """Its weapons, and its fists if it has lost one or has nothing for melee."""
    weapons = me.stats.weapons
    return (*weapons, UNARMED) if me.dropped or all(w.range for w in weapons) else weapons


def _why_out_of_reach(me: Character, weapon: Weapon) -> str:
    if (at := me.dropped.get(weapon.id)) and distance(me, Footprint(at)) > me.size:
        return f"{weapon.name} lies out of reach, at {at[0]},{at[1]}"
    return ""


def why_unready(fight: Fight, me: Character, weapon: Weapon) -> str:
    """Why it cannot attack with that weapon, even by drawing it first."""
    if weapon.id in me.unloaded:
        return f"{weapon.name} must be reloaded"
    if at_hand(me, weapon):
        return ""
    why = economy.why_no_minor(fight, me)
    return _why_out_of_reach(me, weapon) or (why and f"{weapon.name} is not in hand, and {why}")


def ready(fight: Fight, me: Character, weapon: Weapon) -> None:
    if not at_hand(me, weapon):
        economy.spend_minor(fight, me)
        _take(fight, me, weapon)


def _take(fight: Fight, me: Character, weapon: Weapon) -> None:
    """Ruling: whatever is in the way is stowed in the same minor activity."""
    kept = [other.id for other in held(me) if _fit_together(me, other, weapon)]
    me.held = [*kept[:1], weapon.id]
    verb = "picks up" if me.dropped.pop(weapon.id, None) else "draws"
    fight.note(f"{me.name} {verb} {weapon.name}", me)


def drop(fight: Fight, me: Character) -> None:
    for weapon in held(me)[:1]:
        me.held.remove(weapon.id)
        me.dropped[weapon.id] = me.at
        fight.note(f"{me.name} drops {weapon.name}", me)


def draw_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    stowed = {w.id: w for w in me.stats.weapons if not (at_hand(me, w) or _why_out_of_reach(me, w))}

    def draw(order: Order[Character]) -> None:
        _take(fight, me, stowed[order.setting("weapon")])

    if stowed:
        which = Setting("weapon", "Weapon", tuple(Option(w.id, w.name) for w in stowed.values()))
        text = "Take a weapon in hand, stowing another if need be."
        offer = Offer("draw", "Draw", draw, icon="switch-weapon", text=text, settings=(which,))
        yield economy.priced(fight, me, "minor", offer)


def reload_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    for weapon in [w for w in me.stats.weapons if w.id in me.unloaded and at_hand(me, w)][:1]:
        load, text = partial(_reload, weapon), f"Make {weapon.name} ready to shoot again."
        offer = Offer("reload", "Reload", load, "ready", icon="crossbow", text=text)
        yield economy.priced(fight, me, "simple", offer)


def _reload(weapon: Weapon, order: Order[Character]) -> None:
    order.actor.unloaded.remove(weapon.id)
