"""Damage is dealt by the hit: its typed parts are adjusted apart, then taken as one amount."""

from collections.abc import Mapping

from fracas_dnd5e import dying
from fracas_dnd5e.conditions import RULES
from fracas_dnd5e.state import Combatant, DroppedToZero, Fight, hooks


def _resists(target: Combatant, kind: str) -> bool:
    return kind in target.stats.resistances or any(
        RULES[held].resists_all for held in target.conditions
    )


def share(target: Combatant, kind: str) -> float:
    """How much of that type gets through, rounding aside."""
    if kind in target.stats.immunities:
        return 0
    return (0.5 if _resists(target, kind) else 1) * (1 + (kind in target.stats.vulnerabilities))


def _adjusted(target: Combatant, kind: str, amount: int) -> tuple[int, str]:
    """What is taken of one type, and the reason if that differs."""
    amount, reasons = max(0, amount), []
    if kind in target.stats.immunities:
        return 0, "immune"
    if _resists(target, kind):
        amount //= 2
        reasons.append("resistant")
    if kind in target.stats.vulnerabilities:
        amount *= 2
        reasons.append("vulnerable")
    return amount, " and ".join(reasons)


def deal(
    fight: Fight,
    target: Combatant,
    parts: Mapping[str, int],
    by: Combatant | None,
    *,
    critical: bool = False,
) -> None:
    """`parts` holds one hit's damage by type. The empty type is untyped damage."""
    if not target.present:
        return
    taken, notes = {}, []
    for kind, amount in parts.items():
        taken[kind], reason = _adjusted(target, kind, amount)
        if len(parts) > 1:
            notes.append(f"{taken[kind]} {kind}" + (reason and f", {reason}"))
        elif reason:
            notes.append(reason)
    total, before = sum(taken.values()), target.pools["hp"]
    fight.hurt(target, total, by, next(iter(parts)) * (len(parts) == 1), note=" + ".join(notes))
    if not total or total < before:
        return
    if target.state == "down":
        dying.hurt_at_zero(fight, target, total, by, critical=critical)
        return
    hooks.fire(fight, DroppedToZero(target, taken, critical))
    if target.state == "up" and not target.pools["hp"]:
        dying.drop(fight, target, by, left_over=total - before)


def heal(fight: Fight, target: Combatant, amount: int, by: Combatant | None) -> None:
    fight.restore(target, amount, target.stats.hp, by)
    if target.pools["hp"]:
        dying.wake(fight, target)
