"""A published turn: movement costs AP, and AP come back as the turn ends."""

from math import ceil

from fracas.effects import Until
from fracas_dc20 import conditions, health, moves
from fracas_dc20.beta import deaths_door, hits
from fracas_dc20.profile import Pace, Turns
from fracas_dc20.state import Combatant, Fight, spaces


def speed(fight: Fight, me: Combatant) -> int:
    if conditions.flagged(fight, me, conditions.NO_MOVEMENT):
        return 0
    return max(0, me.stats.numbers.speed - me.exhaustion)


def _costs(fight: Fight, me: Combatant) -> tuple[int, int]:
    cost = 1 + conditions.stacks(fight, me, "slowed") + ("prone" in me.conditions)
    return cost + ("blinded" in me.conditions), cost + 1


def _for_sale(fight: Fight, me: Combatant) -> int:
    """One Move's worth, or as many as it takes to stand up or to go a single Space."""
    if not (each := speed(fight, me)):
        return 0
    short = _costs(fight, me)[0] - moves.left(fight, me)
    return each * min(me.pools["ap"], max(1, ceil(short / each)))


def sees(fight: Fight, viewer: Combatant, me: Combatant) -> bool:
    unseen = "blinded" in viewer.conditions or "invisible" in me.conditions
    return not unseen and fight.sees(viewer, me)


def _start(fight: Fight, me: Combatant) -> None:
    for kind, damage_type in (("bleeding", "true"), ("burning", "fire")):
        if count := conditions.stacks(fight, me, kind):
            amount = hits.resisted(me, count, damage_type)
            health.wound(fight, me, amount, damage_type, None, kind.title())
    if health.on_deaths_door(me):
        deaths_door.death_save(fight, me)


def _end(fight: Fight, me: Combatant) -> None:
    me.pools["ap"], me.ap_withheld = deaths_door.max_ap(me), me.ap_cut
    if "hidden" in me.conditions:
        watchers = (enemy for enemy in fight.enemies(me) if "blinded" not in enemy.conditions)
        if any(fight.sees(enemy, me) for enemy in watchers):
            fight.clear(me, "hidden")


def _why_not_end(fight: Fight, me: Combatant) -> str:
    return "Terrified: it must flee while it can" if moves.can_flee(fight, me) else ""


def _prompt(fight: Fight, me: Combatant) -> str:
    ap, left = me.pools["ap"], moves.left(fight, me)
    if conditions.sources(fight, me, "terrified"):
        return "is Terrified, and must move away while it can"
    if not ap:
        return f"has no AP left: {f'move up to {spaces(left)}, or ' * bool(left)}end the turn"
    if made := me.checks.count("attack"):
        return f"has {ap} AP: another attack has DisADV {made}, but AP can buy ADV or damage"
    return f"has {ap} AP: a move or an attack takes 1, and all return as the turn ends"


PACE = Pace(
    speed,
    allowance=lambda fight, me: speed(fight, me) and me.bought,
    for_sale=_for_sale,
    costs=_costs,
    text="1 AP buys your Speed in Spaces, split around your actions as you like.",
)
TURNS = Turns(
    _start,
    _end,
    None,
    lambda fight, target, source: Until("turn-start", source.id),
    _why_not_end,
    _prompt,
)
