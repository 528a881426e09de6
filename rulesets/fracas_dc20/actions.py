"""Dodge, Disengage, Help, doors, and ending the turn."""

from collections.abc import Iterator
from functools import partial

from fracas.doors import door_offers
from fracas.effects import Until
from fracas.offers import END, Offer, Order, Targets
from fracas_dc20 import economy
from fracas_dc20.state import Combatant, Fight

_COST = f"{economy.ACTION} AP"


def action_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    why_not = economy.why_not_pay(me, economy.ACTION)
    yield Offer(
        "dodge",
        "Dodge",
        partial(_take_stance, fight, "dodging", "turn-start"),
        cost=_COST,
        why_not=why_not or ("Dodge does not stack" if "dodge" in me.taken else ""),
        icon="dodging",
        text=f"Add your Agility (+{me.stats.dodge}) to PD until your next turn.",
    )
    yield Offer(
        "disengage",
        "Disengage",
        partial(_take_stance, fight, "disengaged", "turn-end"),
        cost=_COST,
        why_not=why_not or ("it already lasts all turn" if "disengage" in me.taken else ""),
        icon="run",
        text="Provoke no opportunity attacks for the rest of this turn.",
    )
    yield Offer(
        "help",
        "Help",
        partial(_help, fight),
        "aid",
        _COST,
        Targets(partial(_why_not_help, fight, me)),
        why_not,
        "high-five",
        f"An ally in sight adds a d{me.stats.help_die} to their next d20 on their own turn.",
    )
    yield from door_offers(fight, me, why_not=economy.why_not_pay(me, 0))
    yield Offer(END, "End turn", partial(_end, fight), "end", why_not=economy.why_not_end(me))


def _take_stance(fight: Fight, kind: str, until: str, order: Order[Combatant]) -> None:
    me = order.actor
    economy.pay(me, order.offer.id, economy.ACTION)
    fight.apply(me, kind, me, Until(until, me.id))


def _why_not_help(fight: Fight, me: Combatant, target: Combatant) -> str:
    if target is me:
        return "the one helping"
    if target.side != me.side:
        return "not an ally"
    return "" if fight.sees(me, target) else "out of sight"


def _help(fight: Fight, order: Order[Combatant]) -> None:
    me, ally = order.actor, order.target
    economy.pay(me, "help", economy.ACTION)
    if "helped" in ally.conditions:
        fight.note(f"{ally.name} keeps only the largest Help Die", me)
    fight.apply(ally, "helped", me, Until("turn-start", me.id), sides=me.stats.help_die)


def _end(fight: Fight, _: Order[Combatant]) -> None:
    fight.flow.under_way = False
