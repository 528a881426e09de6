"""Policies that pick among a creature's offers, and so can play any game."""

from collections.abc import Iterator
from functools import partial
from math import fsum
from typing import Any, Generic

from fracas.errors import Refused
from fracas.fight import ARMS_LENGTH, AnyFight
from fracas.geometry.grid import Cell, Cells, Footprint, distance
from fracas.geometry.paths import Flood
from fracas.movement import Walk, spread
from fracas.offers import Area, Offer, Order, Role, Targets, check, own_offers
from fracas.ruleset import Policy
from fracas.state import C

_TARGETS_WEIGHED = 6
_TARGETS_APPROACHED = 3
_PLACES_TRIED = 30
_WORTH_MOVING_FOR = 1.2
_KEPT_AFTER_PROVOKING = 0.7
_FRIENDLY_FIRE = 2.0


class Planner(Generic[C]):
    """The pieces of `smart`, for a ruleset's `decide` to weigh in its own turn structure."""

    def __init__(self, fight: AnyFight, me: C) -> None:
        self.fight, self.me = fight, me
        self.offers: list[Offer[C]] = own_offers(fight, me)
        self.enemies: list[C] = sorted(fight.enemies(me), key=lambda enemy: distance(me, enemy))

    def enabled(self, role: Role) -> list[Offer[C]]:
        return [offer for offer in self.offers if offer.role == role and not offer.why_not]

    def simple(self, role: Role) -> Order[C] | None:
        """The first enabled offer of that role that needs no aim."""
        return next((Order(self.me, o) for o in self.enabled(role) if o.aim is None), None)

    def best_action(self) -> tuple[float, Order[C]] | None:
        """The attack or aid that is worth most from where the creature stands."""
        offers = self.enabled("attack") + self.enabled("aid")
        scored = (each for offer in offers for each in self._options(offer))
        return max((each for each in scored if each[0] > 0), key=lambda e: e[0], default=None)

    def _options(self, offer: Offer[C]) -> Iterator[tuple[float, Order[C]]]:
        fight, me, aim = self.fight, self.me, offer.aim
        hostile = offer.role == "attack"
        pool = self.enemies if hostile else [c for c in fight.creatures if c.side == me.side]
        weighed = 0
        for other in pool if aim else [me]:
            if not other.present or (isinstance(aim, Targets) and aim.why_not(other)):
                continue
            order = Order(me, offer, [other] if aim else [])
            if isinstance(aim, Area):
                try:
                    check(fight, order)
                except Refused:
                    continue
            elif isinstance(aim, Targets) and aim.repeat:
                order.targets *= aim.count
            yield fsum(self._score(order, each) for each in order.targets or [me]), order
            if (weighed := weighed + 1) == _TARGETS_WEIGHED:
                return

    def _score(self, order: Order[C], target: C) -> float:
        worth = order.offer.preview(order, target).worth if order.offer.preview else 0.0
        if (target.side == self.me.side) == (order.offer.role == "attack"):
            return -_FRIENDLY_FIRE * worth
        if order.offer.role == "attack":  # finishing someone off counts for more
            return worth * (1 + min(1, worth / max(1, target.pools["hp"])) / 2)
        return worth

    def best_position(self, move: Offer[C]) -> tuple[float, Order[C]] | None:
        """The move after which an attack is worth most, judged by the real rules from there."""
        fight, me, walk = self.fight, self.me, move.aim
        assert isinstance(walk, Walk)
        best, home = None, me.at
        for offer in self.enabled("attack"):
            if not isinstance(offer.aim, Targets):
                continue
            for enemy in self.enemies[:_TARGETS_APPROACHED]:
                for at in self._vantages(walk, enemy, offer.aim.reach):
                    route = walk.reach(fight, me)[0].route(at)
                    assert route is not None
                    risk = _KEPT_AFTER_PROVOKING ** len(walk.provoked(fight, me, route))
                    me.at = at
                    try:
                        legal = not offer.aim.why_not(enemy)
                        score = self._score(Order(me, offer, [enemy]), enemy) if legal else 0
                    finally:
                        me.at = home
                    score *= risk * (1 - route.cost / 1000)
                    if score > (best[0] if best else 0):
                        best = score, Order(me, move, cell=at)
        return best

    def _vantages(self, walk: Walk[C], enemy: C, reach: int) -> Iterator[Cell]:
        """The cheapest place with the enemy in reach and sight, then one with no cover either."""
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        flood, ends = walk.reach(fight, me)
        places = ends & grid.around(enemy, reach, me.size)
        tried, settled = 0, False
        for ring in flood.rings[1:] if places else ():
            for at in sorted(grid.unpack(ring & places), key=lambda cell: spread(cell, enemy.at)):
                there = Footprint(at, me.size)
                if not fight.cover(there, enemy):
                    yield at
                    return
                if not settled and fight.sees(there, enemy):
                    settled = True
                    yield at
                if (tried := tried + 1) == _PLACES_TRIED:
                    return

    def _ways_in(self, barred: Cells) -> Flood:
        """The distance to an enemy's side from everywhere nearer than here, doors being open."""
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        board = fight.field.board(range(len(fight.field.map.doors)))
        held: Cells = 0
        for enemy in self.enemies:
            held |= grid.covered(enemy)
        beside = grid.touching(board.gait(1).step(held), me.size) & board.gait(me.size).places
        beside &= ~grid.touching(held, me.size)
        free = beside & ~grid.touching(fight.occupied(but=me), me.size)
        here = grid.one(me.at)
        for zone in fight.state.zones:
            barred |= fight.zone_cells(zone) * (zone.solid and me.id not in zone.spares)
        round_it = [(free & ~barred, held | barred)] * bool(barred)
        for goals, solid in (*round_it, (free, held), (beside, 0)):
            flood = Flood(board, goals, me.size, until=here, solid=solid)
            if flood.reached & here:
                break
        return flood

    def approach(self, move: Offer[C]) -> Order[C] | None:
        """The move that gets nearest to an enemy by the real way round, if any gets nearer."""
        fight, me, grid, walk = self.fight, self.me, self.fight.board.grid, move.aim
        assert isinstance(walk, Walk)
        if not self.enemies:
            return None
        ends, here, nearest = walk.reach(fight, me)[1], grid.one(me.at), self.enemies[0]
        ways = self._ways_in(walk.barred)
        if ways.reached & here:
            rings = ways.rings
        else:  # no way through: get as near as the ground allows
            rings = [grid.around(nearest, r, me.size) for r in range(distance(me, nearest) + 1)]
        for ring in rings:
            if ring & here:
                break
            if ring & ends:
                at = min(grid.unpack(ring & ends), key=lambda cell: spread(cell, nearest.at))
                return Order(me, move, cell=at)
        return None

    @property
    def engaged(self) -> bool:
        """Whether an enemy is right beside it."""
        me = self.me
        return any(distance(me, e) <= 1 and self.fight.sees(me, e) for e in self.enemies[:8])

    def prefers_melee(self) -> bool:
        """Whether its shortest-reaching attacks are clearly its best, used up or not."""
        worth = {True: 0.0, False: 0.0}
        for offer in self.offers if self.enemies else ():
            if offer.role == "attack" and isinstance(offer.aim, Targets) and offer.preview:
                enemy, melee = self.enemies[0], offer.aim.reach <= ARMS_LENGTH
                value = offer.preview(Order(self.me, offer, [enemy]), enemy).worth
                worth[melee] = max(worth[melee], value)
        return worth[True] > 1.1 * worth[False]

    def finish(self) -> Order[C]:
        """End the turn; or, where the game wants something done first, anything simple."""
        return self.simple("end") or self.simple("other") or self._end_anyway()

    def _end_anyway(self) -> Order[C]:
        return Order(self.me, next(o for o in self.offers if o.role == "end"), waived=True)

    def best(self) -> Order[C] | None:
        """The most useful thing left to do."""
        if ready := self.simple("ready"):
            return ready
        now = self.best_action()
        move = next((o for o in self.enabled("move") if isinstance(o.aim, Walk)), None)
        later = move and self.best_position(move)
        if later and later[0] > (now[0] * _WORTH_MOVING_FOR if now else 0):
            return later[1]
        if self.engaged or not self.enemies:
            return now and now[1]
        stuck = not now and bool(self.enabled("attack"))
        if not stuck and not self.prefers_melee():
            return now and now[1]
        step = move and self.approach(move)
        if step or now:
            return step or (now and now[1])
        if door := self.simple("door"):
            return door
        for dash in self.enabled("dash"):
            if isinstance(dash.aim, Walk):
                if step := self.approach(dash):
                    return step
            elif move is None or self._out_of_movement(move):
                return Order(self.me, dash)
        return None

    def _out_of_movement(self, move: Offer[C]) -> bool:
        return isinstance(move.aim, Walk) and move.aim.budget < move.aim.rough_cost + 2


def smart(fight: AnyFight, me: C) -> Order[C]:
    """Attack where it pays most; failing that, close in round walls, through doors, at a dash."""
    planner = Planner(fight, me)
    return planner.best() or planner.finish()


def nearest(fight: AnyFight, me: C) -> Order[C]:
    """The plain policy for benchmarks: one move straight at the nearest enemy, then strike it."""
    end = other = target = None
    weighed = walked = False
    for offer in fight.rules.offers(fight, me):
        if offer.role == "attack":
            if not weighed and isinstance(offer.aim, Targets):
                weighed = True
                if not offer.why_not and (enemies := fight.enemies(me)):
                    target = min(enemies, key=partial(distance, me))
                    if not offer.aim.why_not(target):
                        return Order(me, offer, [target])
        elif offer.why_not:
            walked |= offer.role == "move"
        elif offer.role == "move":
            walk, walked = offer.aim, True
            if target and isinstance(walk, Walk) and not walk.moved:
                at, target = _closest_place(fight, me, walk, target), None
                if at != me.at:
                    return Order(me, offer, cell=at)
        elif offer.role == "end":
            end = offer
            if weighed and (walked or not target):  # nothing later could be taken instead
                break
        elif offer.role == "other" and offer.aim is None:
            other = other or offer
    last = end or other
    return Order(me, last) if last else Planner(fight, me).finish()


def _closest_place(fight: AnyFight, me: C, walk: Walk[Any], target: C) -> Cell:
    grid, apart = fight.board.grid, distance(me, target)
    flood, ends = walk.reach(fight, me)
    for reach in range(max(1, apart - walk.budget), apart):
        if places := ends & grid.around(target, reach, me.size):
            cheapest = next(ring & places for ring in flood.rings if ring & places)
            return min(grid.unpack(cheapest), key=lambda at: (spread(at, target.at), at))
    return me.at


POLICIES: dict[str, Policy] = {"smart": smart, "nearest": nearest}
