"""Walking: where a creature can get to, whom it provokes, and the walk itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import itemgetter
from typing import Generic

from fracas import events
from fracas.fight import AnyFight
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas.geometry.maps import MAX_SIDE
from fracas.geometry.paths import SHORT, Flood, PricedFlood, Route, flood_from, kept_floods
from fracas.state import PRESENT, C
from fracas.zones import Zone


@dataclass(slots=True)
class Walk(Generic[C]):
    """The aim of a move. The callables say how each other creature on the map bears on it."""

    budget: int
    blocks: Callable[[C], bool]
    """Whether its space cannot be entered."""
    slows: Callable[[C], bool] | None = None
    """Whether its space is difficult terrain."""
    threat: Callable[[C], int] | None = None
    """The reach that the mover provokes it by leaving; 0 if it cannot strike."""
    cost: int = 1
    rough_cost: int = 2
    moved: bool = False
    """Whether the mover has already moved this turn."""
    mobility: Callable[[], object] | None = None
    """Whatever its price depends on, such as speed. A strike that changes that ends the walk."""
    barred: Cells = 0
    """Cells that it may not enter."""
    eased: Cells = 0
    """Cells whose own difficult terrain does not slow it."""
    clears: Sequence[Zone] = ()
    """Zones that neither slow nor stop it."""
    toll: Callable[[Cell, Cell], int] | None = None
    """What a step between two places costs on top, such as for a climb."""
    diagonals: int | None = None
    """How many it has taken so far, where every second diagonal step costs double."""
    wary: bool = False
    """Whether it goes round enemies' reach where that costs no more."""
    longest: int = MAX_SIDE
    """No `threat` is more than this."""
    friendly: bool = False
    """Whether those of its own side neither block nor slow it, so need not be asked about."""
    _found: tuple[Cell, Flood, Cells] | None = field(default=None, init=False)
    _clear: Route | None = field(default=None, init=False)
    """A route that is already known to provoke nobody."""

    def flood(self, fight: AnyFight, me: C, budget: int, until: Cells = 0) -> tuple[Flood, Cells]:
        """The places within the budget, and those of them where the move may end."""
        grid, (x, y) = fight.board.grid, me.at
        solid, slow, taken = self.barred, 0, 0
        span, inside, hosts = budget + me.size, fight.state.inside, fight.rules.may_share(fight, me)
        for zone in fight.state.zones:
            if (zone.solid or zone.difficult) and not (me.id in zone.spares or zone in self.clears):
                solid |= fight.zone_cells(zone) * zone.solid
                slow |= fight.zone_cells(zone) * zone.difficult
        left, top, right, bottom = x - span, y - span, x + span, y + span
        friends = me.side if self.friendly else None
        for other in fight.creatures:
            if other.state not in PRESENT:
                continue
            ox, oy = other.at
            if ox < right and ox + other.size > left and oy < bottom and oy + other.size > top:
                if other is me or other.id in inside:
                    continue
                cells = grid.covered(other)
                if other not in hosts:
                    taken |= cells
                if other.side == friends:
                    continue
                if self.blocks(other):
                    solid |= cells
                elif self.slows and self.slows(other):
                    slow |= cells
        priced = self.toll or self.diagonals is not None
        flood = (kept_floods(fight.board) if budget <= SHORT else flood_from)(
            fight.board,
            me.at,
            me.size,
            budget,
            solid,
            slow,
            self.cost,
            self.rough_cost,
            self.eased,
            0 if priced else until,
        )
        if priced:
            flood = PricedFlood(flood, budget, self.toll, self.diagonals)
        return flood, flood.reached & ~grid.touching(taken, me.size)

    def reach(self, fight: AnyFight, me: C) -> tuple[Flood, Cells]:
        """The flood for this move's own budget."""
        if self._found is None or self._found[0] != me.at:
            self._found = (me.at, *self.flood(fight, me, self.budget))
        return self._found[1], self._found[2]

    def route(self, fight: AnyFight, me: C, goal: Cell) -> tuple[Route | None, str]:
        """The cheapest route if there is one at any price, and why it may not be taken."""
        grid = fight.board.grid
        flood, ends = self.reach(fight, me)
        if goal == me.at:
            return None, f"{me.name} is already there"
        if grid.has(ends, goal):
            route = flood.route(goal)
            return self._safest(fight, me, route) if self.wary and route else route, ""
        if why_not := no_room(fight, me, goal):
            return None, why_not
        far, _ = self.flood(fight, me, grid.width * grid.height * self.rough_cost, grid.one(goal))
        if (route := far.route(goal)) is None:
            return None, f"there is no way to {goal[0]},{goal[1]}"
        length = fight.rules.length
        return route, f"too far: it takes {length(route.cost)}, with {length(self.budget)} to spend"

    def _safest(self, fight: AnyFight, me: C, route: Route) -> Route:
        """A way of the same cost that provokes fewer, by keeping in or out of each one's reach."""
        if len(route.cells) < 3 or not self.threat:
            return route
        if not (now := self.provoked(fight, me, route)):
            self._clear = route
            return route
        grid, goal, barred = fight.board.grid, route.cells[-1], self.barred
        ends = grid.covered(me), grid.covered(Footprint(goal, me.size))
        tried: list[C] = []
        while enemy := next((each for _, each in now if each not in tried), None):
            tried.append(enemy)
            near = grid.around(enemy, self.threat(enemy))
            starts_in, ends_in = (bool(near & end) for end in ends)
            if starts_in != ends_in:
                continue
            far = grid.all & ~grid.around(enemy, self.threat(enemy) + me.size - 1)
            careful = replace(self, barred=barred | (far if starts_in else near))
            other = careful.flood(fight, me, route.cost)[0].route(goal)
            if other and len(then := self.provoked(fight, me, other)) <= len(now):
                route, now, barred = other, then, careful.barred
        return route

    def route_to(self, fight: AnyFight, me: C, target: Body, reach: int) -> Route | None:
        """The cheapest route within the budget to a place that has the target in reach."""
        flood, ends = self.reach(fight, me)
        grid = fight.board.grid
        places = ends & grid.around(target, reach, me.size)
        for ring in flood.rings if places else ():
            for at in sorted(grid.unpack(ring & places), key=lambda c: spread(c, me.at)):
                if fight.sees(Footprint(at, me.size), target):
                    return flood.route(at)
        return None

    def provoked(self, fight: AnyFight, me: C, route: Route) -> list[tuple[int, C]]:
        """Each enemy whose reach the route leaves, with the index of the last place inside it."""
        if self.threat is None or len(route.cells) < 2:
            return []
        found, steps, side = [], len(route.cells) - 1, me.side
        xs, ys = zip(*route.cells[:-1], strict=True)  # only a place that it leaves can provoke
        left, right = min(xs) - self.longest, max(xs) + me.size + self.longest
        top, bottom = min(ys) - self.longest, max(ys) + me.size + self.longest
        for enemy in fight.creatures:
            if enemy.side == side or enemy.state not in PRESENT:
                continue
            x, y = enemy.at
            near = x < right and x + enemy.size > left and y < bottom and y + enemy.size > top
            if not (near and (reach := self.threat(enemy))):
                continue
            here, was_inside = Footprint(route.cells[0], me.size), False
            for index in range(max(0, distance(enemy, here) - reach), steps + 1):
                here.at = route.cells[index]
                inside = distance(enemy, here) <= reach
                if was_inside and not inside:
                    found.append((index - 1, enemy))
                was_inside = inside and fight.sees(enemy, here)
        return sorted(found, key=itemgetter(0)) if found else found

    def travel(
        self,
        fight: AnyFight,
        me: C,
        route: Route,
        strike: Callable[[C], None] | None = None,
        each_step: Callable[[], None] | None = None,
    ) -> int:
        """Walk the route, calling `strike` with each enemy just before its reach is left, and
        `each_step` in each new place.

        The walk stops if either moves or fells the walker, or changes its `mobility`, since the
        rest of the route was priced without that. Returns the movement spent.
        """

        def provoke(enemy: C) -> None:
            if strike and enemy.present and self.threat and self.threat(enemy):
                strike(enemy)

        halts = [(index, each_step) for index in range(1, len(route.cells))] if each_step else []
        for index, enemy in (
            self.provoked(fight, me, route) if strike and route is not self._clear else ()
        ):
            halts.append((index, partial(provoke, enemy)))
        done = 0
        for index, halt in sorted(halts, key=itemgetter(0)) if halts else ():
            self._advance(fight, me, route, done, index)
            done = index
            before = self._footing(me)
            halt()
            if self._footing(me) != before:
                self._step_back(fight, me, route, done)
                return route.costs[done]
        self._advance(fight, me, route, done, len(route.cells) - 1)
        if done:  # someone may have been put on the goal while a question was open
            self._step_back(fight, me, route, len(route.cells) - 1)
        return route.cost

    def _footing(self, me: C) -> object:
        return me.at, me.state, self.mobility and self.mobility()

    @staticmethod
    def _advance(fight: AnyFight, me: C, route: Route, start: int, stop: int) -> None:
        if stop > start:
            fight.shift(me, route.cells[stop])
            if (log := fight.log) is not None and not fight.theater:
                last = log[-1] if log and start else None
                if isinstance(last, events.Moved) and last.target == me.id and last.length:
                    start -= len(log.pop().path) - 1  # type: ignore[union-attr]
                length = fight.rules.length(route.costs[stop] - route.costs[start])
                fight.emit(events.Moved(me.id, me.id, route.cells[start : stop + 1], length))

    @staticmethod
    def _step_back(fight: AnyFight, me: C, route: Route, index: int) -> None:
        """A walker stopped in someone's space ends in the last free place that it passed."""
        if me.present and no_room(fight, me, me.at):
            for at in reversed(route.cells[:index]):
                if not no_room(fight, me, at):
                    fight.place(me, at)
                    return


def spread(a: Cell, b: Cell) -> int:
    """The squared straight distance, for choosing among places that cost the same."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def no_room(fight: AnyFight, me: C, at: Cell) -> str:
    """Why the creature cannot stand there; empty if it can."""
    grid, where = fight.board.grid, f"{at[0]},{at[1]}"
    if not grid.inside(at):
        return f"{where} is off the {grid.width}x{grid.height} map"
    if not fight.board.fits(at, me.size):
        return f"{where} is blocked" if me.size == 1 else f"{me.name} does not fit at {where}"
    return next((f"{where} is taken by {other.name}" for other in _in_the_way(fight, me, at)), "")


def misplaced(fight: AnyFight, me: C) -> str:
    """Why it cannot have begun where it is. Either of two may have come to the other."""
    for other in _in_the_way(fight, me, me.at):
        if me in _in_the_way(fight, other, other.at):
            return f"{me.at[0]},{me.at[1]} is taken by {other.name}"
    return ""


def _in_the_way(fight: AnyFight, me: C, at: Cell) -> list[C]:
    there, inside = Footprint(at, me.size), fight.state.inside
    others = (c for c in fight.creatures if c is not me and c.present and c.id not in inside)
    found = [other for other in others if not distance(there, other)]
    hosts = fight.rules.may_share(fight, me) if found else ()
    return [other for other in found if other not in hosts]


def push(fight: AnyFight, target: C, source: C, cells: int) -> None:
    """Move the target straight away from the source, until something is in the way."""
    dx, dy = (2 * (target.at[i] - source.at[i]) + target.size - source.size for i in (0, 1))
    longest = max(abs(dx), abs(dy), 1)
    grid, gait = fight.board.grid, fight.board.gait(target.size)
    (x, y), at = target.at, target.at
    for step in range(1, cells + 1):
        onward = (x + round(dx * step / longest), y + round(dy * step / longest))
        if not grid.has(gait.step(grid.one(at)), onward) or no_room(fight, target, onward):
            break
        at = onward
    if at != target.at:
        fight.place(target, at, source)
