"""Walking and standing up, and the opportunity attacks and readied actions a walk sets off."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from fracas.fight import AnyFight
from fracas.geometry.grid import Cell, Cells
from fracas.geometry.paths import Flood, Route
from fracas.movement import Walk, no_room
from fracas.offers import MOVE, Offer, Order
from fracas_dc20 import attacks, conditions, economy, readying
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight, Triggered, hooks, spaces
from fracas_dc20.techniques import ONE_AP

_STANDING_UP = 2
_BINDING = ("frightened", "terrified", "tethered")


@dataclass(slots=True)
class BoundWalk(Walk[Combatant]):
    """A walk that fear or a tether keeps from some places."""

    def reach(self, fight: AnyFight, me: Combatant) -> tuple[Flood, Cells]:
        if self._found is None or self._found[0] != me.at:
            (flood, ends), grid = self.flood(fight, me, self.budget), fight.board.grid
            routes = filter(None, map(flood.route, grid.unpack(ends)))
            allowed = (
                route.cells[-1] for route in routes if not conditions.bars(fight, me, route.cells)
            )
            self._found = me.at, flood, grid.pack(allowed)
        return self._found[1], self._found[2]

    def route(self, fight: AnyFight, me: Combatant, goal: Cell) -> tuple[Route | None, str]:
        route, why_not = Walk.route(self, fight, me, goal)
        return route, (route and conditions.bars(fight, me, route.cells)) or why_not


def left(fight: Fight, me: Combatant) -> int:
    """The Spaces that it can still move with no more AP."""
    return max(0, profile(fight).pace.allowance(fight, me) - me.moved)


def walk(fight: Fight, me: Combatant, budget: int) -> Walk[Combatant]:
    pace = profile(fight).pace

    def threat(enemy: Combatant) -> int:
        if enemy.id in me.provoked or "skirmisher" in me.stats.traits:
            return 0
        return attacks.threat(fight, me, enemy)

    def mobility() -> object:
        bound = [kind for kind in _BINDING if kind in me.conditions]
        return pace.speed(fight, me), pace.costs(fight, me), "prone" in me.conditions, bound

    cost, rough = pace.costs(fight, me)
    kind = BoundWalk if me.conditions and any(k in me.conditions for k in _BINDING) else Walk
    return kind(
        budget,
        lambda other: other.side != me.side,
        None,
        threat,
        cost,
        rough,
        me.moved > 0,
        mobility,
    )


def can_flee(fight: Fight, me: Combatant) -> bool:
    if not conditions.sources(fight, me, "terrified"):
        return False
    budget = left(fight, me) + profile(fight).pace.for_sale(fight, me)
    return bool(walk(fight, me, budget).reach(fight, me)[1])


def move_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    pace = profile(fight).pace
    free, more = left(fight, me), pace.for_sale(fight, me)
    rooted = conditions.flagged(fight, me, conditions.NO_MOVEMENT)
    price = f"{more and more // pace.speed(fight, me)} AP"
    cost = "Free" if not more else f"{price} past {spaces(free)}" if free else price
    yield Offer(
        MOVE,
        "Move",
        partial(_move, fight),
        "move",
        cost,
        walk(fight, me, free + more),
        rooted or ("" if free + more else "no movement is left"),
        "walking-boot",
        pace.text,
    )
    if "prone" in me.conditions:
        short = f"it takes {_STANDING_UP} Spaces of movement, with {free + more} left"
        yield Offer(
            "stand",
            "Stand up",
            partial(_stand, fight),
            "ready",
            price if more and free < _STANDING_UP else spaces(_STANDING_UP),
            why_not=rooted or (short if free + more < _STANDING_UP else ""),
            icon="person",
            text=f"Stop being Prone, for {spaces(_STANDING_UP)} of movement.",
        )


def flee_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """Listed at the map's edge, and anywhere for a coward."""
    grid, pace = fight.board.grid, profile(fight).pace
    at_edge = fight.theater or grid.has(grid.rim(me.size), me.at)
    if not (at_edge or me.temperament == "coward"):
        return
    step, way = pace.costs(fight, me)[0], walk(fight, me, 0)

    def flee(_: Order[Combatant]) -> None:
        assert way.threat and way.mobility
        _buy(fight, me, step)
        me.moved, footing = me.moved + step, (me.at, way.mobility())
        for enemy in fight.enemies(me):
            if me.present and way.threat(enemy) and attacks.in_reach(fight, enemy, me):
                attacks.opportunity_attack(fight, enemy, me, "fleeing")
        if me.present and (me.at, way.mobility()) == footing:
            fight.set_state(me, "fled")

    why_not = conditions.flagged(fight, me, conditions.NO_MOVEMENT)
    if "tethered" in me.conditions:
        why_not = why_not or "Tethered"
    elif not at_edge:
        why_not = why_not or "it is not at the map’s edge"
    elif left(fight, me) + pace.for_sale(fight, me) < step:
        why_not = why_not or "no movement is left"
    text = "Step off the map’s edge, and out of the fight. It provokes opportunity attacks."
    yield Offer("flee", "Flee", flee, "flee", spaces(step), None, why_not, "run", text)


def held_move(fight: Fight, me: Combatant) -> Offer[Combatant]:
    """Its AP buys its Speed, as a Move or a Sprint would."""
    speed = profile(fight).pace.speed(fight, me)

    def perform(order: Order[Combatant]) -> None:
        me.bought += speed
        _move(fight, order)
        economy.forget_turn(me)

    rooted = conditions.flagged(fight, me, conditions.NO_MOVEMENT)
    aim, text = walk(fight, me, speed), f"Move up to {spaces(speed)}."
    return Offer(MOVE, "Move", perform, "move", "Free", aim, rooted, "walking-boot", text)


def _buy(fight: Fight, me: Combatant, needed: int) -> None:
    pace = profile(fight).pace
    while needed > left(fight, me) and pace.for_sale(fight, me):
        economy.pay(fight, me, ONE_AP, MOVE)
        me.bought += pace.speed(fight, me)


def _stand(fight: Fight, order: Order[Combatant]) -> None:
    _buy(fight, order.actor, _STANDING_UP)
    order.actor.moved += _STANDING_UP
    fight.clear(order.actor, "prone")


def _move(fight: Fight, order: Order[Combatant]) -> None:
    me, way, route = order.actor, order.offer.aim, order.route
    assert isinstance(way, Walk) and way.mobility and route

    def strike(enemy: Combatant) -> None:
        me.provoked = [*me.provoked, enemy.id]
        attacks.opportunity_attack(fight, enemy, me, "moving away")

    _buy(fight, me, route.cost)
    start, footing = 0, way.mobility()
    for stop in _pauses(fight, me, route):
        costs = [cost - route.costs[start] for cost in route.costs[start : stop + 1]]
        me.moved += way.travel(fight, me, Route(route.cells[start : stop + 1], costs), strike)
        if me.at == route.cells[stop]:
            hooks.fire(fight, Triggered("moves", me))
        start = stop
        stopped = me.at != route.cells[stop] or not me.present or way.mobility() != footing
        if stopped or no_room(fight, me, route.cells[-1]):
            break
    # One attack for each departure: setting off again from where it was stopped is no new one.
    me.provoked = [each for each in me.provoked if attacks.in_reach(fight, fight.by_id[each], me)]


def _pauses(fight: Fight, me: Combatant, route: Route) -> Iterator[int]:
    """Each free place where it comes into a readied action's range, and then the goal."""
    last = len(route.cells) - 1
    if any(effect.kind == "readied" for effect in fight.state.effects):
        inside = False
        for index, at in enumerate(route.cells[1:last], 1):
            if not no_room(fight, me, at):
                if readying.watches(fight, me, at) and not inside:
                    yield index
                inside = readying.watches(fight, me, at)
    yield last
