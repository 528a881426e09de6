"""An Elorea turn: 4 fresh AP, half Speed for free, and what happens as the round ends."""

from fracas.effects import Until
from fracas_dc20 import conditions, economy, health, moves
from fracas_dc20.elorea import deaths_door
from fracas_dc20.elorea.statblocks import ATTACK_AP
from fracas_dc20.profile import Pace, Turns
from fracas_dc20.state import Combatant, Fight, half, spaces
from fracas_dc20.techniques import ONE_AP


def speed(fight: Fight, me: Combatant) -> int:
    if conditions.flagged(fight, me, conditions.NO_MOVEMENT):
        return 0
    return half(me.stats.speed) if "slowed" in me.conditions else me.stats.speed


def _allowance(fight: Fight, me: Combatant) -> int:
    """Half its Speed is free, and a Sprint makes that its full Speed."""
    full = speed(fight, me)
    return full and me.bought + (full if "sprint" in me.taken else half(full))


def _start(fight: Fight, me: Combatant) -> None:
    me.pools["ap"], me.ap_cut = deaths_door.max_ap(me), 0
    deaths_door.settle(fight, me)
    if health.on_deaths_door(me):
        deaths_door.death_save(fight, me)


def _end_round(fight: Fight) -> None:
    for me in fight.creatures:
        for kind in ("bleeding", "burning"):
            if kind in me.conditions and me.pools["hp"]:
                amount = fight.roll(me.stats.point, kind.title(), me).total
                deaths_door.harm(fight, me, amount, "", None, kind.title())


def _duration(fight: Fight, target: Combatant, source: Combatant) -> Until:
    """To the end of the round in which the target next takes a turn."""
    return Until("round-end", count=1 if target.id in fight.flow.to_come() else 2)


def _why_not_end(fight: Fight, me: Combatant) -> str:
    if me.taken or economy.why_not_pay(fight, me, ONE_AP):
        return ""
    return "at least 1 AP must be spent each turn; Dodge will do"


def _prompt(fight: Fight, me: Combatant) -> str:
    ap, left = me.pools["ap"], moves.left(fight, me)
    if not ap:
        return f"has no AP left: {f'move up to {spaces(left)}, or ' * bool(left)}end the turn"
    has = f"has {ap} AP and {spaces(left)} of movement" if left else f"has {ap} AP"
    if ap < ATTACK_AP:
        return f"{has}: enough to Dodge, Help, Hide or Ready"
    return f"{has}: an attack or a spell takes 2 AP, and other actions 1"


PACE = Pace(
    speed,
    _allowance,
    for_sale=lambda fight, me: 0,
    costs=lambda fight, me: (1, 2),
    text="Move half your Speed for free, split around your actions as you like.",
)
TURNS = Turns(_start, lambda fight, me: None, _end_round, _duration, _why_not_end, _prompt)
