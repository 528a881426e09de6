"""Paying in Action, Stamina and Mana Points."""

from fracas_dc20 import conditions
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import FREE, Price


def forget_turn(me: Combatant) -> None:
    me.moved = me.bought = me.minor = 0
    me.taken, me.checks, me.swung, me.provoked = [], [], [], []


def why_not_pay(fight: Fight, me: Combatant, price: Price = FREE, *, fleeing: bool = False) -> str:
    """`fleeing` marks what a Terrified creature may still do."""
    if me.conditions:
        if name := conditions.flagged(fight, me, conditions.NO_ACTIONS):
            return name
        if not fleeing and conditions.sources(fight, me, "terrified"):
            return "Terrified: it can only flee"
    if (left := me.pools["ap"]) < price.ap:
        return f"it takes {price.ap} AP, with {left} left"
    for pool, cost in (("sp", price.sp), ("mp", price.mp)) if price.sp or price.mp else ():
        if cost > (limit := me.stats.mastery):
            return f"{cost} {pool.upper()} is over the spend limit of {limit}"
        if cost > (left := me.pools.get(pool, 0)):
            return f"it takes {cost} {pool.upper()}, with {left} left"
    return ""


def pay(fight: Fight, me: Combatant, price: Price, action: str = "") -> None:
    """A reaction has no `action`, and its AP are logged, since they come out of the next turn."""
    if action:
        me.pools["ap"] = max(0, me.pools["ap"] - price.ap)
        if price.ap:
            me.taken.append(action)
    elif price.ap:
        fight.change(me, "ap", -price.ap, "spends {} AP")
    for pool, cost in (("sp", price.sp), ("mp", price.mp)):
        if cost and pool in me.pools:
            fight.change(me, pool, -cost, f"spends {{}} {pool.upper()}")
