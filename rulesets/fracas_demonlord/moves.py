"""Advancing, running, withdrawing, standing up and opening doors."""

from collections.abc import Iterator
from functools import partial

from fracas.doors import door_offers
from fracas.geometry.paths import Route
from fracas.movement import Walk
from fracas.offers import MOVE, Offer, Order
from fracas_demonlord import afflictions, attacks, economy
from fracas_demonlord.state import Character, Fight


def _blocks(me: Character, other: Character) -> bool:
    """Friend or foe, only the prone, the tiny and the much larger can be passed through."""
    size = other.stats.size
    return not ("prone" in other.conditions or size <= 0.25 or size >= me.stats.size + 2)


def walk(fight: Fight, me: Character, speeds: int = 1) -> Walk[Character]:
    cost = 2 if "prone" in me.conditions else 1
    return Walk(
        afflictions.speed(me) * speeds,
        partial(_blocks, me),
        threat=attacks.threat,
        cost=cost,
        rough_cost=2 * cost,
        moved=economy.has_moved(fight, me),
        mobility=lambda: (afflictions.speed(me), "prone" in me.conditions),
    )


def why_held(me: Character) -> str:
    if afflictions.speed(me):
        return ""
    cause = afflictions.among(me, afflictions.NO_MOVING)
    return f"{me.name} is {cause}" if cause else f"{me.name}’s Speed is 0"


def travel(fight: Fight, me: Character, way: Walk[Character], route: Route) -> None:
    way.travel(fight, me, route, partial(attacks.free_attack, fight, me))


def move_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    held, go, priced = why_held(me), partial(_go, fight), partial(economy.priced, fight, me)
    text = "Move up to your Speed."
    way = walk(fight, me)
    yield priced("simple", Offer(MOVE, "Advance", go, "move", "", way, held, "walking-boot", text))
    text = "Move up to twice your Speed."
    way = walk(fight, me, 2)
    yield priced("complex", Offer("run", "Run", go, "dash", "", way, held, "sprint", text))
    # Ruling: the yard is a whole step, on any ground.
    text = "Move 1 yard without triggering free attacks."
    way = Walk(1, partial(_blocks, me), rough_cost=1)
    yield priced(
        "simple", Offer("withdraw", "Withdraw", go, "other", "", way, held, "dodging", text)
    )
    if "prone" in me.conditions:
        stand, text = partial(_stand, fight), "Get up from prone."
        yield priced(
            "minor", Offer("stand", "Stand up", stand, "ready", icon="body-balance", text=text)
        )
    for door in door_offers(fight, me):
        yield priced("minor", door)


def _go(fight: Fight, order: Order[Character]) -> None:
    assert isinstance(order.offer.aim, Walk) and order.route
    travel(fight, order.actor, order.offer.aim, order.route)


def _stand(fight: Fight, order: Order[Character]) -> None:
    fight.clear(order.actor, "prone")
