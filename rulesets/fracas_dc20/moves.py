"""The free move, Sprint, standing up, and the opportunity attacks that a walk provokes."""

from collections.abc import Iterator
from functools import partial

from fracas.movement import Walk
from fracas.offers import MOVE, Offer, Order
from fracas_dc20 import attacks, economy
from fracas_dc20.state import Combatant, Fight, half

_STANDING_UP = 2


def walk(me: Combatant, budget: int) -> Walk[Combatant]:
    def threat(enemy: Combatant) -> int:
        if "disengaged" in me.conditions or "stunned" in enemy.conditions:
            return 0
        return 0 if enemy.id in me.provoked else enemy.stats.melee.range

    return Walk(
        budget,
        lambda other: other.side != me.side,
        threat=threat,
        moved=me.moved > 0,
        mobility=lambda: (economy.speed(me), "prone" in me.conditions),
    )


def move_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    left, speed = economy.movement_left(me), economy.speed(me)
    stunned = "Stunned" if "stunned" in me.conditions else ""
    yield Offer(
        MOVE,
        "Move",
        partial(_move, fight),
        "move",
        "Free",
        walk(me, left),
        stunned or ("" if left else "no movement is left"),
        "walking-boot",
        "Move half your Speed for free, split around your actions as you like.",
    )
    if "prone" in me.conditions:
        short = f"it takes {_STANDING_UP} Spaces of movement, with {left} left"
        yield Offer(
            "stand",
            "Stand up",
            partial(_stand, fight),
            "ready",
            f"{_STANDING_UP} Spaces",
            why_not=stunned or (short if left < _STANDING_UP else ""),
            icon="person",
            text="Stop being Prone.",
        )
    if "sprint" in me.taken:
        pointless = "it is once a turn"
    else:
        pointless = "" if speed > half(speed) else f"it adds nothing at Speed {speed}"
    yield Offer(
        "sprint",
        "Sprint",
        partial(_sprint, fight),
        "dash",
        f"{economy.ACTION} AP",
        why_not=economy.why_not_pay(me, economy.ACTION) or pointless,
        icon="sprint",
        text=f"Move up to {speed} Spaces in all this turn, instead of {half(speed)}.",
    )


def _sprint(fight: Fight, order: Order[Combatant]) -> None:
    me = order.actor
    economy.pay(me, "sprint", economy.ACTION)
    if fight.log is not None:
        fight.note(f"{me.name} can move {fight.rules.length(economy.movement_left(me))}", me)


def _stand(fight: Fight, order: Order[Combatant]) -> None:
    order.actor.moved += _STANDING_UP
    fight.clear(order.actor, "prone")


def _move(fight: Fight, order: Order[Combatant]) -> None:
    me, way = order.actor, order.offer.aim
    assert isinstance(way, Walk) and order.route

    def strike(enemy: Combatant) -> None:
        me.provoked = [*me.provoked, enemy.id]
        attacks.opportunity_attack(fight, enemy, me)

    me.moved += way.travel(fight, me, order.route, strike)
    # One attack for each departure: setting off again from where it was stopped is no new one.
    me.provoked = [each for each in me.provoked if _threatens(fight, fight.by_id[each], me)]


def _threatens(fight: Fight, enemy: Combatant, me: Combatant) -> bool:
    return not fight.out_of_reach(enemy, me, enemy.stats.melee.range)
