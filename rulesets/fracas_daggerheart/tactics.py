"""Whom the app puts in the spotlight, what it does there, and what it spends Fear on."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import fsum
from typing import Any

from fracas.geometry.grid import Footprint, distance
from fracas.movement import Walk
from fracas.offers import Offer, Order
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_daggerheart import actions, aims, declaring, forecast, moves, resources, spotlight
from fracas_daggerheart.kit import Power
from fracas_daggerheart.plans import A_COUNTDOWN, Mind, Plan, choose, price
from fracas_daggerheart.state import MAX_FEAR, Character, Fight, scene

_SPOTLIGHTS_BOUGHT = 2
"""In one GM turn, so that the players are not left watching."""
_HEROES, _FOES = 1, 2
"""How many of those who have waited longest are weighed for the spotlight."""
_MOST_WEIGHED = 10
"""In a crowd, only those nearest to the enemy are."""
_KEPT_BY_THE_NEXT_IN_LINE = 0.85
_WORTH_GETTING_READY, _WORTH_A_MOVE_OF_THE_PLACE = 0.7, 1.0
_SURE_ENOUGH = 0.85


def decide(fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
    order = _choose(fight, actors, policy)
    if policy is smart and order.targets and order.offer.role == "attack" and order.offer.settings:
        _back_up(fight, order)
    return order


def _back_up(fight: Fight, order: Order[Character]) -> None:
    """Hope or Fear that is about to overflow buys an Experience, or a friend's help."""
    me, offer = order.actor, order.offer
    wanted: dict[str, str] = {}
    if best := max(me.stats.experiences, key=lambda each: each.bonus, default=None):
        brimming = _brimming(me) if me.stats.is_hero else fight.state.pools["fear"] >= MAX_FEAR - 1
        wanted |= {declaring.key(best): "yes"} if brimming and best.bonus > 0 else {}
    offered = {setting.key: [each.id for each in setting.options] for setting in offer.settings}
    helpers = (c.id for c in fight.allies(me) if c.id in offered.get("help", ()) and _brimming(c))
    if helper := next(helpers, None):
        wanted["help"] = helper
    if wanted and offer.preview and set(wanted) <= set(offered) and not offer.under(wanted).why_not:
        chance = offer.preview(order, order.targets[0]).chance
        if chance is not None and chance < _SURE_ENOUGH:
            order.settings |= wanted


def _brimming(hero: Character) -> bool:
    """Whether it could pay a Hope, and still have enough for its class's feature and one more."""
    return hero.pools["hope"] >= min(5, max(1, resources.hope_slots(hero)))


def _choose(fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
    """The spotlight goes to one who has waited long, and has something to do with it."""
    flow = fight.flow
    if mover := next((me for me in actors if me.id == flow.mover), None):
        if policy is not smart:
            return _plainly(fight, mover, policy)
        return _smart(fight, [mover], may_close=False) or _end(fight, mover)
    waiting = sorted(actors, key=lambda me: me.last_spotlight)
    piling_up = fight.state.pools["fear"] > MAX_FEAR // 2
    buying = resources.fear_to_spare(fight) and (flow.bought < _SPOTLIGHTS_BOUGHT or piling_up)
    paid = [me for me in waiting if flow.free or not spotlight.cost(fight, me).fear]
    if policy is smart:
        order = _environment(fight) if flow.gm and (flow.free or buying) else None
        order = order or _smart(fight, paid, may_close=True)
        if order and not flow.gm and order.offer.role == "attack":
            order = _catch_up(fight, waiting, order.actor) or order
        if buying and not paid:
            order = order or _smart(fight, waiting, may_close=piling_up)
    else:
        orders = (_plainly(fight, me, policy) for me in paid or (waiting if buying else ()))
        order = next((each for each in orders if each.offer.role != "end"), None)
    return order or _end(fight, waiting[0])


def _catch_up(fight: Fight, waiting: list[Character], keen: Character) -> Order[Character] | None:
    """A hero does not go on fighting alone while a friend has yet to get there."""
    if keen is waiting[0] or keen is not waiting[-1] or not keen.last_spotlight:
        return None
    return _close_in(_moving(fight, waiting[0]))


def _end(fight: Fight, me: Character) -> Order[Character]:
    return Order(me, moves.end_offer(fight, me))


def _moving(fight: Fight, me: Character) -> Planner[Character]:
    return Planner(fight, me, [*moves.move_offers(fight, me), moves.flee_offer(fight, me)])


def _plainly(fight: Fight, me: Character, policy: Policy) -> Order[Character]:
    ready = _moving(fight, me).simple("ready") if actions.why_not_act(fight, me) else None
    return ready or policy(fight, me)


def _smart(fight: Fight, waiting: list[Character], *, may_close: bool) -> Order[Character] | None:
    """A spotlight spent only on closing in risks a roll or costs a Fear, so it comes last."""
    if len(waiting) > _MOST_WEIGHED:
        foes, ranks = fight.enemies(waiting[0]), {me: n for n, me in enumerate(waiting)}
        near = sorted(waiting, key=lambda me: min(map(partial(distance, me), foes), default=0))
        waiting = sorted(near[:_MOST_WEIGHED], key=ranks.__getitem__)
    found, weighed = list[Plan](), 0
    for me in waiting:
        mind = Mind(fight, me, _KEPT_BY_THE_NEXT_IN_LINE**weighed)
        if mind.afraid and (away := _moving(fight, me).run_away()):
            return away
        slow = actions.why_not_act(fight, me)
        if not slow and (order := mind.at_once()):
            return order
        own = [] if slow else mind.plans()
        if not own and (slow or (may_close and me.conditions)):
            planner = _moving(fight, me)
            if order := planner.simple("ready") or planner.simple("dash"):
                own = [Plan(mind.keen * _WORTH_GETTING_READY, partial(_as_it_is, order))]
        found += own
        if (weighed := weighed + bool(own)) >= (_HEROES if me.stats.is_hero else _FOES):
            if order := choose(found):
                return order
            weighed = 0
    order = choose(found)
    if order or not may_close:
        return order
    return next(filter(None, (_close_in(_moving(fight, me)) for me in waiting)), None)


def _as_it_is(order: Order[Character]) -> Order[Character]:
    return order


def _close_in(planner: Planner[Character]) -> Order[Character] | None:
    """Sprint by the real way round, but an archer only until it has a clear shot."""
    fight, me = planner.fight, planner.me
    sprint = next((each for each in planner.enabled("dash") if each.aim), None)
    order = planner.simple("door") or (planner.approach(sprint) if sprint else None)
    if not (order and order.cell and isinstance(walk := order.offer.aim, Walk)):
        return order
    flood, ends = walk.reach(fight, me)
    route, reach = flood.route(order.cell), aims.reach(me, me.kit.actions[0])
    foe = min(planner.enemies, key=partial(distance, Footprint(order.cell, me.size)))
    for at in reversed(route.cells[1:-1] if route else ()):
        there = Footprint(at, me.size)
        if distance(there, foe) > reach or fight.cover(there, foe):
            break
        if fight.board.grid.has(ends, at):
            order.cell = at
    return order


def _environment(fight: Fight) -> Order[Character] | None:
    """The place acts at most once in three of the GM's turns."""
    place = scene(fight).environment
    if not place or fight.state.round % 3 != 2 or not fight.flow.free:
        return None
    found = []
    for power in place.kit.actions:
        offer = actions.environment_offer(fight, power)
        if power.feature.trigger == "action" and not offer.why_not:
            uses = _uses_of_the_place(fight, power, offer)
            found += [(value - price(fight, None, power), order) for value, order in uses]
    best = max(found, key=lambda each: each[0], default=None)
    return best[1] if best and best[0] > _WORTH_A_MOVE_OF_THE_PLACE else None


def _uses_of_the_place(
    fight: Fight, power: Power, offer: Offer[Character]
) -> Iterator[tuple[float, Order[Character]]]:
    @cache
    def worth(target: Character) -> float:
        found = forecast.likely(aims.Use(fight, None, power, [target], action=True), target).worth
        harms_its_own = power.feature.aim.whom == "anyone" and not target.stats.is_hero
        return -2 * found if harms_its_own else found

    gm: Any = fight.gm
    at = power.feature.aim.at
    if power.feature.countdown:
        yield A_COUNTDOWN, Order(gm, offer)
    elif at == "none":
        yield fsum(map(worth, aims.foes(fight, None)[:1])), Order(gm, offer)
    else:
        for toward in aims.candidates(fight, None, power)[: 1 if at == "all" else 4]:
            caught = aims.caught(fight, None, power, toward)[0]
            yield fsum(map(worth, caught)), Order(gm, offer, [toward] * bool(offer.aim))
