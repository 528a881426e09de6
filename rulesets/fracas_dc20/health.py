"""What the two kinds of Death's Door share: wounds, healing and the limits of HP."""

from fracas_dc20 import conditions
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight, Wounded, hooks


def on_deaths_door(me: Combatant) -> bool:
    return me.pools["hp"] <= 0 and me.present


def max_hp(fight: Fight, me: Combatant) -> int:
    return max(0, me.full_hp - conditions.stacks(fight, me, "doomed"))


def wound(
    fight: Fight, target: Combatant, amount: int, kind: str, by: Combatant | None, note: str = ""
) -> None:
    """Damage that nothing more can reduce."""
    if target.present:
        parts = profile(fight)
        shown = kind if parts.damage_types else ""
        fight.hurt(target, amount, by, shown, note=note, floor=parts.health.lowest(target.stats))
        parts.health.settle(fight, target, by)
        if amount:
            hooks.fire(fight, Wounded(by, target, amount, kind))


def heal(fight: Fight, target: Combatant, amount: int, by: Combatant | None) -> None:
    if target.present:
        amount = max(0, amount - conditions.stacks(fight, target, "doomed"))
        fight.restore(target, amount, max_hp(fight, target), by)
        if amount:
            fight.clear(target, "bleeding")
        profile(fight).health.settle(fight, target, by)
