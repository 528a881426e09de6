"""Elorea's 1 AP actions."""

from collections.abc import Iterator
from functools import partial

from fracas.effects import Until
from fracas.offers import Offer, Order, Targets
from fracas_dc20 import contests, economy, moves, objects, readying
from fracas_dc20.elorea import turns
from fracas_dc20.elorea.statblocks import dodge, help_die
from fracas_dc20.state import Combatant, Fight, half, spaces
from fracas_dc20.techniques import ONE_AP, Price

_COST = str(ONE_AP)
_GRAPPLING = contests.grappling("might", ("might", "agility"))


def offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    why_not, speed = economy.why_not_pay(fight, me, ONE_AP), turns.speed(fight, me)
    if "sprint" in me.taken:
        pointless = "it is once a turn"
    else:
        pointless = "" if speed > half(speed) else f"it adds nothing at Speed {speed}"
    yield Offer(
        "sprint",
        "Sprint",
        partial(_sprint, fight),
        "dash",
        _COST,
        why_not=why_not or pointless,
        icon="sprint",
        text=f"Move up to {speed} Spaces in all this turn, instead of {half(speed)}.",
    )
    dodging, helping, hide, *others = plain = list(holdable(fight, me, ONE_AP))
    yield dodging
    yield Offer(
        "disengage",
        "Disengage",
        partial(_take_stance, fight, "disengaged", "turn-end", ONE_AP),
        cost=_COST,
        why_not=why_not or ("it already lasts all turn" if "disengage" in me.taken else ""),
        icon="run",
        text="Provoke no opportunity attacks for the rest of this turn.",
    )
    yield from (helping, hide)
    yield from readying.offers(fight, me, "ready", "Ready", plain)
    yield from others
    yield from contests.release_offers(fight, me)
    yield from objects.offers(fight, me)


def holdable(fight: Fight, me: Combatant, price: Price) -> Iterator[Offer[Combatant]]:
    why_not = economy.why_not_pay(fight, me, price)
    yield Offer(
        "dodge",
        "Dodge",
        partial(_take_stance, fight, "dodging", "turn-start", price),
        cost=str(price),
        why_not=why_not or ("Dodge does not stack" if "dodge" in me.taken else ""),
        icon="dodging",
        text=f"Add your Agility (+{dodge(me.stats)}) to PD until your next turn.",
    )
    yield Offer(
        "help",
        "Help",
        partial(_help, fight, price),
        "aid",
        str(price),
        Targets(partial(contests.why_not_help, fight, me)),
        why_not,
        "high-five",
        f"An ally in sight adds a d{help_die(me.stats)} to their next d20 on their own turn.",
    )
    yield contests.offer(fight, me, contests.HIDE, price, "", {})
    yield from contests.grapple_offers(fight, me, price, *_GRAPPLING)
    yield objects.device(fight, me, price, "interact", "Interact")


def _sprint(fight: Fight, order: Order[Combatant]) -> None:
    me = order.actor
    economy.pay(fight, me, ONE_AP, "sprint")
    fight.note(f"{me.name} can move {spaces(moves.left(fight, me))}", me)


def _take_stance(
    fight: Fight, kind: str, until: str, price: Price, order: Order[Combatant]
) -> None:
    me = order.actor
    economy.pay(fight, me, price, order.offer.id)
    fight.apply(me, kind, me, Until(until, me.id))


def _help(fight: Fight, price: Price, order: Order[Combatant]) -> None:
    me, ally = order.actor, order.target
    economy.pay(fight, me, price, "help")
    if "helped" in ally.conditions:
        fight.note(f"{ally.name} keeps only the largest Help Die", me)
    fight.apply(ally, "helped", me, Until("turn-start", me.id), sides=help_die(me.stats))
