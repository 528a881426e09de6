"""Cheapest paths, by flooding the board one ring of cost at a time."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from fracas.geometry.board import DIRECTIONS, Board
from fracas.geometry.grid import Cell, Cells


class Route(NamedTuple):
    cells: list[Cell]
    """Each place in turn, the start included."""
    costs: list[int]
    """What it has cost to get to each."""

    @property
    def cost(self) -> int:
        return self.costs[-1]


def _rough(board: Board, size: int, slow: Cells, eased: Cells) -> Cells:
    if eased:
        return board.grid.touching(board.difficult & ~eased | slow, size)
    return board.gait(size).rough | board.grid.touching(slow, size)


class Flood:
    """`rings[n]` holds the places that cost exactly n to reach from `start`.

    `solid` cells cannot be entered and `slow` cells count as difficult terrain, while the map's
    own does not in `eased` cells. Entering a place costs `cost`, or `rough_cost` if any cell of
    the footprint is difficult. The flood stops at `budget`, or once it touches `until`.
    """

    __slots__ = ("_cost", "_gait", "_grid", "_rough", "_rough_cost", "reached", "rings")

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
        self._rough = rough = _rough(board, size, slow, eased)
        self._cost, self._rough_cost = cost, rough_cost
        unseen = allowed = gait.places & ~grid.touching(solid, size) & ~start
        easy, step = grid.all & ~rough, gait.step
        self.rings = rings = [ring := start]
        wait = max(cost, rough_cost)
        beyond = [0] * wait  # what lies one step past each ring, padded for the first rings
        idle = 0
        while len(rings) <= budget and not ring & until and idle < wait:
            beyond.append(step(ring) if ring else 0)
            ring = (beyond[-cost] & easy | beyond[-rough_cost] & rough) & unseen
            unseen ^= ring
            rings.append(ring)
            idle = 0 if ring else idle + 1
            del beyond[0]
        self.reached: Cells = allowed ^ unseen | start

    def cost_of(self, cells: Cells) -> int | None:
        """The cost of the cheapest of `cells`."""
        if cells & self.reached:
            for cost, ring in enumerate(self.rings):
                if ring & cells:
                    return cost
        return None

    def route(self, goal: Cell) -> Route | None:
        """A cheapest way to the goal; among equals, the one that looks straightest."""
        grid, rings, stride = self._grid, self.rings, self._grid.stride
        spent = self.cost_of(grid.one(goal)) if grid.inside(goal) else None
        if spent is None:
            return None
        top, left = divmod(rings[0].bit_length() - 1, stride)
        x, y = goal
        across, down = x - left, y - top
        cells, costs = [goal], [spent]
        ways = tuple(zip(DIRECTIONS, self._gait.shifts, self._gait.exits, strict=True))
        while spent:
            here = 1 << y * stride + x
            spent -= self._rough_cost if self._rough & here else self._cost
            ring, options = rings[spent], []
            for (dx, dy), shift, exits in ways:
                if here >> shift & ring & exits:
                    options.append((x - dx, y - dy))
                if (here & exits) << shift & ring:
                    options.append((x + dx, y + dy))
            if len(options) > 1:
                options.sort(key=lambda c: abs((c[0] - left) * down - (c[1] - top) * across))
            x, y = options[0]
            cells.append((x, y))
            costs.append(spent)
        return Route(cells[::-1], costs[::-1])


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
