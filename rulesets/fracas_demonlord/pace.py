"""How the app chooses between a fast turn and a slow one, and spends its actions."""

from collections.abc import Sequence
from functools import partial

from fracas.offers import MOVE, Offer, Order, Targets
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_demonlord import economy, moves
from fracas_demonlord.charge import CHARGE
from fracas_demonlord.state import Character, Fight
from fracas_demonlord.wounds import INJURED

_KEPT_BY_GOING_FIRST = 0.7
"""Striking first is worth giving up the rest of what a slow turn would do."""


def decide(fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
    me = actors[0]
    if not (left := economy.actions_left(fight, me)):
        return Order(me, economy.end_offer(fight, me))
    choosing = fight.flow.fast and not me.gone
    if policy is not smart:
        order = policy(fight, me)
        return _wait(fight, me) if choosing and order.offer.role != "attack" else order
    planner: Planner[Character] = Planner(fight, me)
    if planner.engaged:
        _drop_charges(planner)
    else:
        _spare_free_attacks(fight, planner)
    if choosing:
        return _fast(planner) or _wait(fight, me)
    return (_first_of_two(planner) if left > 1 else _last(planner)) or planner.finish()


def _wait(fight: Fight, me: Character) -> Order[Character]:
    return Order(me, economy.wait_offer(fight, me))


def _is_charge(offer: Offer[Character]) -> bool:
    return offer.id.partition("-")[0] == CHARGE


def _drop_charges(planner: Planner[Character]) -> None:
    planner.offers = [offer for offer in planner.offers if not _is_charge(offer)]


def _spare_free_attacks(fight: Fight, planner: Planner[Character]) -> None:
    """Narrow each charge to the targets that it reaches without running past an enemy."""
    me, way = planner.me, moves.walk(fight, planner.me)

    def why_not(reach: int, target: Character) -> str:
        route = way.route_to(fight, me, target, reach)
        return "" if route and not way.provoked(fight, me, route) else "not safe to charge"

    for offer in filter(_is_charge, planner.offers):
        assert isinstance(offer.aim, Targets)
        offer.aim.why_not = partial(why_not, offer.aim.reach)


def _after_advancing(planner: Planner[Character]) -> tuple[float, Order[Character]] | None:
    _drop_charges(planner)
    move = next((offer for offer in planner.enabled("move") if offer.id == MOVE), None)
    return planner.best_position(move) if move else None


def _fast(planner: Planner[Character]) -> Order[Character] | None:
    """Go fast to attack now, unless a second action would make much more of the turn."""
    me, now = planner.me, planner.best_action()
    if not now or now[1].offer.role != "attack":
        return None
    if stand := planner.simple("ready"):
        return stand if economy.has_extra(me) else None
    if INJURED.holds(me):  # it may not live to take a slow turn
        return now[1]
    if planner.enabled("aid"):
        return None
    later = _after_advancing(planner)
    return None if later and now[0] < later[0] * _KEPT_BY_GOING_FIRST else now[1]


def _first_of_two(planner: Planner[Character]) -> Order[Character] | None:
    """If the attack needs no advance, the spare action goes first, on aid."""
    order = planner.best()
    if order and order.offer.role == "attack":
        planner.offers = [offer for offer in planner.enabled("aid") if offer.cost == "Simple"]
        if aid := planner.best_action():
            return aid[1]
    return order


def _last(planner: Planner[Character]) -> Order[Character] | None:
    """No action will follow this one, so an attack beats a move to a better place."""
    if economy.has_extra(planner.me) and (stand := planner.simple("ready")):
        return stand
    now = planner.best_action()
    return now[1] if now else planner.best()
