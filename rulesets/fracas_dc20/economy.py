"""What a turn has to spend: Action Points, and Spaces of movement."""

from fracas_dc20.state import DEATH_SAVES, FATAL_FAILURES, Combatant, Fight, half

ATTACK, ACTION = 2, 1
"""The AP for an attack, and for any other action."""


def max_ap(me: Combatant) -> int:
    """Each failed Death Save takes one."""
    return max(0, me.stats.ap - FATAL_FAILURES + me.pools.get(DEATH_SAVES, FATAL_FAILURES))


def refill(fight: Fight, me: Combatant) -> None:
    me.pools["ap"] = max_ap(me)
    if "dazed" in me.conditions:
        fight.change(me, "ap", -1, "is Dazed, and loses {} AP")


def forget_turn(me: Combatant) -> None:
    me.moved, me.taken, me.provoked = 0, [], []


def why_not_pay(me: Combatant, cost: int) -> str:
    if "stunned" in me.conditions:
        return "Stunned"
    left = me.pools["ap"]
    return f"it takes {cost} AP, with {left} left" if left < cost else ""


def pay(me: Combatant, action: str, cost: int) -> None:
    me.pools["ap"] = max(0, me.pools["ap"] - cost)
    me.taken.append(action)


def why_not_end(me: Combatant) -> str:
    if me.taken or why_not_pay(me, ACTION):
        return ""
    return "at least 1 AP must be spent each turn; Dodge will do"


def speed(me: Combatant) -> int:
    if "stunned" in me.conditions:
        return 0
    return half(me.stats.speed) if "slowed" in me.conditions else me.stats.speed


def allowance(me: Combatant) -> int:
    """Half its Speed is free, and a Sprint makes that its full Speed."""
    return speed(me) if "sprint" in me.taken else half(speed(me))


def movement_left(me: Combatant) -> int:
    return max(0, allowance(me) - me.moved)
