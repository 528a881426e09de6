"""Policies that pick among a creature's offers, and so can play any game."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from math import fsum
from typing import Generic

from fracas.content import Temperament
from fracas.errors import Refused
from fracas.fight import AnyFight
from fracas.geometry.grid import Cell, Cells, Footprint, distance
from fracas.geometry.paths import Flood
from fracas.ground import ARMS_LENGTH
from fracas.movement import Walk, spread
from fracas.offers import Area, Offer, Order, Role, Targets, as_played, check
from fracas.state import C

_TARGETS_WEIGHED = 6
_TARGETS_APPROACHED = 3
_PLACES_TRIED = 30
_WORTH_MOVING_FOR = 1.2
_KEPT_AFTER_PROVOKING = 0.7
_KEPT_FOR_EACH_FOE_NEAR = 0.93
_FRIENDLY_FIRE, _FELLING_A_FRIEND, _LIKELY_TO_FELL = 2.0, 6.0, 0.6
_ROOM_WANTED: dict[Temperament, int] = {"brute": 0, "skirmisher": 7, "caster": 9, "coward": 9}
"""In cells. Beyond that, backing off only drags the fight out."""

Scored = tuple[float, Order[C]]


class Planner(Generic[C]):
    """The pieces of `smart`, for a ruleset's `decide` to weigh in its own turn structure.

    It knows what previews tell, and never the dice to come. It overlooks those who lie hidden, for
    as long as there is anyone else to fight.
    """

    def __init__(self, fight: AnyFight, me: C, offers: Iterable[Offer[C]] | None = None) -> None:
        """`offers` are those worth weighing, where listing them all would be slow."""
        self.fight, self.me = fight, me
        listed = fight.rules.offers(fight, me) if offers is None else offers
        self.offers: list[Offer[C]] = as_played(fight, me, listed)
        enemies = sorted(fight.enemies(me), key=partial(distance, me))
        self.enemies: list[C] = [each for each in enemies if not each.hidden] or enemies

    @property
    def _stated_temperament(self) -> Temperament | None:
        stated: Temperament | None = self.me.temperament or self.me.stats.temperament
        return stated

    @cached_property
    def temperament(self) -> Temperament:
        return self._stated_temperament or ("brute" if self.prefers_melee() else "skirmisher")

    def enabled(self, role: Role) -> list[Offer[C]]:
        return [offer for offer in self.offers if offer.role == role and not offer.why_not]

    def simple(self, role: Role) -> Order[C] | None:
        """The first enabled offer of that role that needs no aim."""
        return next((Order(self.me, o) for o in self.enabled(role) if o.aim is None), None)

    def best_action(self) -> Scored[C] | None:
        """The attack or aid that is worth most from where the creature stands."""
        offers = self.enabled("attack") + self.enabled("aid")
        scored = (each for offer in offers for each in self._options(offer))
        return max((each for each in scored if each[0] > 0), key=lambda e: e[0], default=None)

    def _options(self, offer: Offer[C]) -> Iterator[Scored[C]]:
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
            fells = target.side == self.me.side and worth >= _LIKELY_TO_FELL * target.pools["hp"]
            return -(_FELLING_A_FRIEND if fells else _FRIENDLY_FIRE) * worth
        if order.offer.role == "attack":  # finishing someone off counts for more
            return worth * (1 + min(1, worth / max(1, target.pools["hp"])))
        return worth

    def best_position(self, move: Offer[C]) -> Scored[C] | None:
        """The move after which an attack is worth most, judged by the real rules from there."""
        me, walk = self.me, move.aim
        assert isinstance(walk, Walk)
        found, home = list[tuple[float, Cell]](), me.at
        places: dict[tuple[C, int], list[Cell]] = {}
        for offer in self.enabled("attack"):
            if not isinstance(aim := offer.aim, Targets):
                continue
            for enemy in self.enemies[:_TARGETS_APPROACHED]:
                if (enemy, aim.reach) not in places:
                    wanted = self._could_gain(walk, enemy, aim.reach)
                    places[enemy, aim.reach] = (
                        [*self._vantages(walk, enemy, aim.reach)] if wanted else []
                    )
                for at in places[enemy, aim.reach]:
                    me.at = at
                    try:
                        if not aim.why_not(enemy):
                            found.append((self._score(Order(me, offer, [enemy]), enemy), at))
                    finally:
                        me.at = home
        best: Scored[C] | None = None
        for score, at in sorted(found, key=lambda each: -each[0]):
            if score <= (best[0] if best else 0):
                break
            if (score := score * self.safety(walk, at)) > (best[0] if best else 0):
                best = score, Order(me, move, cell=at)
        return best

    def _could_gain(self, walk: Walk[C], enemy: C, reach: int) -> bool:
        """Whether a move could bring the enemy into reach, or clear the way to one who is."""
        if (apart := distance(self.me, enemy)) > reach:
            return apart <= reach + walk.budget
        return (reach > ARMS_LENGTH and self.engaged) or bool(self.fight.cover(self.me, enemy))

    def safety(self, walk: Walk[C], at: Cell) -> float:
        """What is left of a move's worth, for the blows on the way and the crowd at its end."""
        fight, me, there = self.fight, self.me, Footprint(at, self.me.size)
        route = walk.reach(fight, me)[0].route(at)
        assert route is not None
        near = sum(distance(there, each) <= 2 for each in self.enemies[:12])
        kept = _KEPT_AFTER_PROVOKING ** len(walk.provoked(fight, me, route))
        return kept * _KEPT_FOR_EACH_FOE_NEAR ** max(0, near - 1) * (1 - route.cost / 1000)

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

    def _reaches(self) -> list[int]:
        aims = (offer.aim for offer in self.offers if offer.role == "attack")
        return [aim.reach for aim in aims if isinstance(aim, Targets)]

    def withdraw(self, move: Offer[C]) -> Order[C] | None:
        """With its attacks made: the move, provoking nobody, that gains most room from the enemy.

        It keeps the nearest in sight and in range, behind cover if there is any at no more cost.
        """
        fight, me, grid, walk = self.fight, self.me, self.fight.board.grid, move.aim
        reach = max(self._reaches(), default=0)
        if reach <= ARMS_LENGTH or not self.enemies or not isinstance(walk, Walk) or self.engaged:
            return None
        room = distance(me, nearest := self.enemies[0])
        if room >= min(reach, max(_ROOM_WANTED.values())):
            return None
        wanted = min(reach, _ROOM_WANTED[self.temperament], room + walk.budget)
        for gap in range(wanted, room + 1, -1):
            flood, places = walk.reach(fight, me)
            places &= grid.around(nearest, reach, me.size)
            for enemy in self.enemies[:8]:
                places &= ~grid.around(enemy, gap - 1, me.size)
            cheapest = (at for ring in flood.rings for at in grid.unpack(ring & places))
            spots = [Footprint(at, me.size) for at in islice(cheapest, 6)] if places else ()
            for spot in sorted(spots, key=lambda each: -fight.cover(nearest, each)):
                if not fight.cover(spot, nearest) and self.safety(walk, spot.at) > 0.9:
                    return Order(me, move, cell=spot.at)
        return None

    @property
    def afraid(self) -> bool:
        """Whether it is a coward that has lost half its hit points."""
        if self._stated_temperament != "coward":
            return False
        hp = self.fight.rules.health(self.fight, self.me)
        return 2 * hp.value <= hp.maximum

    def run_away(self) -> Order[C] | None:
        """Flee, or else make for the map's edge. None if it is cornered, and so fights on."""
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        if flee := self.simple("flee"):
            return flee
        if not any(offer.role == "flee" for offer in self.offers):
            return None
        rim = grid.rim(me.size) & fight.board.gait(me.size).places
        rim &= ~grid.touching(fight.occupied(me), me.size)
        ways = Flood(fight.board, rim, me.size, until=grid.one(me.at))
        if not ways.reached & grid.one(me.at):
            return None
        for move in (*self.enabled("move"), *self.enabled("dash")):
            ends = move.aim.reach(fight, me)[1] if isinstance(move.aim, Walk) else 0
            if nearer := next((ring & ends for ring in ways.rings[:-1] if ring & ends), 0):
                return Order(me, move, cell=next(grid.unpack(nearer)))
        return self.simple("dash")

    @cached_property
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
        if self.afraid and (away := self.run_away()):
            return away
        now = self.best_action()
        move = next((o for o in self.enabled("move") if isinstance(o.aim, Walk)), None)
        if move and not now and not self.enabled("attack") and (back := self.withdraw(move)):
            return back
        later = move and not self._stands_its_ground(now) and self.best_position(move)
        if later and later[0] > (now[0] * _WORTH_MOVING_FOR if now else 0):
            return later[1]
        if self.engaged or not self.enemies:
            return now and now[1]
        stuck = not now and bool(self.enabled("attack"))
        if not stuck and (
            min(self._reaches(), default=0) > ARMS_LENGTH or self.temperament != "brute"
        ):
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

    def _stands_its_ground(self, now: Scored[C] | None) -> bool:
        """One who is trading blows stays; one who keeps its distance never moves in to trade."""
        if not now:
            return False
        if self._stated_temperament in ("caster", "coward"):
            return not self.engaged
        aim = now[1].offer.aim
        return self.engaged and isinstance(aim, Targets) and aim.reach <= ARMS_LENGTH

    def _out_of_movement(self, move: Offer[C]) -> bool:
        return isinstance(move.aim, Walk) and move.aim.budget < move.aim.rough_cost + 2


def smart(fight: AnyFight, me: C) -> Order[C]:
    """Attack where it pays most; failing that, close in round walls, through doors, at a dash."""
    planner = Planner(fight, me)
    return planner.best() or planner.finish()
