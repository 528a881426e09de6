"""Cheapest paths, by flooding the board one ring of cost at a time."""

from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from fracas.geometry.board import Board
from fracas.geometry.grid import Cell, Cells

_ASKEW = 1 << 20
"""More than any place is."""
_FLOODS_KEPT, _CELLS_KEPT, _ROUTES_KEPT = 1000, 500_000, 8
"""These keep a board's floods within a few megabytes."""
SHORT = 24
"""The largest budget of a flood that is worth keeping."""


class Route(NamedTuple):
    cells: list[Cell]
    """Each place in turn, the start included."""
    costs: list[int]
    """What it has cost to get to each."""

    @property
    def cost(self) -> int:
        return self.costs[-1]


class Flood:
    """`rings[n]` holds the places that cost exactly n to reach from `start`.

    `solid` cells cannot be entered and `slow` cells count as difficult terrain, while the map's
    own does not in `eased` cells. Entering a place costs `cost`, or `rough_cost` if any cell of
    the footprint is difficult. The flood stops at `budget`, or once it touches `until`.
    """

    __slots__ = ("_cost", "_gait", "_grid", "_rough", "_rough_cost", "_routes", "reached", "rings")

    def __init__(
        self,
        board: Board,
        start: Cells,
        size: int = 1,
        *,
        budget: int = 1 << 30,
        until: Cells = 0,
        solid: Cells = 0,
        slow: Cells = 0,
        cost: int = 1,
        rough_cost: int = 2,
        eased: Cells = 0,
    ) -> None:
        self._grid = grid = board.grid
        self._gait = gait = board.gait(size)
        rough = gait.rough
        if slow or eased:
            rough = grid.touching(board.difficult & ~eased | slow, size)
        self._rough, self._cost, self._rough_cost = rough, cost, rough_cost
        unseen = allowed = gait.places & ~grid.touching(solid, size) & ~start
        easy, step, is_even = grid.all & ~rough, gait.step, cost == 1 and not rough
        self.rings = rings = [ring := start]
        wait = cost if cost > rough_cost else rough_cost
        beyond = [0] * wait  # what lies one step past each ring, padded for the first rings
        idle = 0
        for _ in range(budget):
            if ring & until or idle == wait:
                break
            ring = step(ring) if ring else 0
            if not is_even:
                beyond.append(ring)
                ring = beyond[-cost] & easy | beyond[-rough_cost] & rough
                del beyond[0]
            rings.append(ring := ring & unseen)
            unseen ^= ring
            idle = 0 if ring else idle + 1
        self.reached: Cells = allowed ^ unseen | start
        self._routes: dict[Cell, Route | None] = {}

    def cost_of(self, cells: Cells) -> int | None:
        """The cost of the cheapest of `cells`."""
        if cells & self.reached:
            for cost, ring in enumerate(self.rings):
                if ring & cells:
                    return cost
        return None

    def route(self, goal: Cell) -> Route | None:
        """A cheapest way to the goal; among equals, the one that looks straightest."""
        if goal not in self._routes:
            if len(self._routes) >= _ROUTES_KEPT:
                self._routes.clear()
            self._routes[goal] = self._trace(goal)
        return self._routes[goal]

    def _trace(self, goal: Cell) -> Route | None:
        grid, rings, stride = self._grid, self.rings, self._grid.stride
        spent = self.cost_of(grid.one(goal)) if grid.inside(goal) else None
        if spent is None:
            return None
        top, left = divmod(rings[0].bit_length() - 1, stride)
        x, y = goal
        across, down = x - left, y - top
        cells, costs, rough, steps_into = [goal], [spent], self._rough, self._gait.steps_into
        askew = 0  # how far it is to one side of the straight line
        while spent:
            index = y * stride + x
            spent -= self._rough_cost if rough and rough >> index & 1 else self._cost
            least = _ASKEW
            for i, j in steps_into(rings[spent], index):
                if (off := abs(askew + i * down - j * across)) < least:
                    least, dx, dy = off, i, j
            x, y, askew = x + dx, y + dy, askew + dx * down - dy * across
            cells.append((x, y))
            costs.append(spent)
        return Route(cells[::-1], costs[::-1])


def flood_from(
    board: Board,
    at: Cell,
    size: int,
    budget: int,
    solid: Cells,
    slow: Cells,
    cost: int,
    rough_cost: int,
    eased: Cells,
    until: Cells,
) -> Flood:
    return Flood(
        board,
        board.grid.one(at),
        size,
        budget=budget,
        until=until,
        solid=solid,
        slow=slow,
        cost=cost,
        rough_cost=rough_cost,
        eased=eased,
    )


def kept_floods(board: Board) -> Callable[..., Flood]:
    """`flood_from` with a memory, since fights on one map repeat most of their moves.

    What it gives is shared, and never to be changed.
    """
    if not board.floods:
        most = min(_FLOODS_KEPT, _CELLS_KEPT // board.grid.all.bit_length())
        board.floods = lru_cache(most)(flood_from)
    return board.floods


class PricedFlood(Flood):
    """A slower flood from one place, for when a step's price depends on where it is from.

    `toll` adds to the cost of a step between two places. With `diagonals`, the number taken so
    far, every second diagonal step costs double.
    """

    __slots__ = ("_best", "_from")

    def __init__(
        self,
        plain: Flood,
        budget: int,
        toll: Callable[[Cell, Cell], int] | None,
        diagonals: int | None,
    ) -> None:
        """It stays within what `plain` reached, since no price is lower than that flood's."""
        self._grid = grid = plain._grid
        start = (next(grid.unpack(plain.rings[0])), (diagonals or 0) % 2)
        self._from: dict[tuple[Cell, int], tuple[int, tuple[Cell, int] | None]] = {}
        self._best: dict[Cell, tuple[Cell, int]] = {}
        self.rings, self.reached = [], 0
        queue: list[tuple[int, tuple[int, int], tuple[Cell, int], tuple[Cell, int]]]
        # Among equals, it prefers to leave the next diagonal cheap, and then to go straight.
        queue = [(0, (0, 0), start, start)]
        while queue:
            spent, (_, slanted), node, before = heappop(queue)
            if node in self._from:
                continue
            self._from[node] = spent, None if node == start else before
            at, odd = node
            if self._best.setdefault(at, node) == node:
                self.rings += [0] * (spent + 1 - len(self.rings))
                self.rings[spent] |= grid.one(at)
                self.reached |= grid.one(at)
            for to in grid.unpack(plain._gait.step(grid.one(at)) & plain.reached):
                slant = to[0] != at[0] and to[1] != at[1]
                price = plain._rough_cost if grid.has(plain._rough, to) else plain._cost
                counted = slant and diagonals is not None
                price = price * (1 + (counted and odd)) + (toll(at, to) if toll else 0)
                if spent + price <= budget and (to, odd ^ counted) not in self._from:
                    heappush(
                        queue,
                        (
                            spent + price,
                            (odd ^ counted, slanted + slant),
                            (to, odd ^ counted),
                            node,
                        ),
                    )

    def route(self, goal: Cell) -> Route | None:
        cells, costs, node = [], [], self._best.get(goal)
        while node:
            cells.append(node[0])
            spent, node = self._from[node]
            costs.append(spent)
        return Route(cells[::-1], costs[::-1]) if cells else None
