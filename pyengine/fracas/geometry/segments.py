"""Straight lines against walls."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil, floor
from operator import or_

from fracas.geometry.grid import Cell, Cells, Grid

Line = tuple[float, float, float, float]

CLEAR, TOUCHES, CROSSES = 0, 1, 2


def meeting(ax: float, ay: float, bx: float, by: float, walls: Sequence[Line]) -> int:
    """Whether the line from a to b crosses any of the walls, only touches one, or is clear."""
    dx, dy = bx - ax, by - ay
    worst = CLEAR
    for x1, y1, x2, y2 in walls:
        first, second = dx * (y1 - ay) - dy * (x1 - ax), dx * (y2 - ay) - dy * (x2 - ax)
        if first * second > 0:
            continue
        wx, wy = x2 - x1, y2 - y1
        ends = (wx * (ay - y1) - wy * (ax - x1)) * (wx * (by - y1) - wy * (bx - x1))
        if ends > 0:
            continue
        if ends and first and second:
            return CROSSES
        if first or second or (_overlap(ax, bx, x1, x2) and _overlap(ay, by, y1, y2)):
            worst = TOUCHES
    return worst


def _overlap(a: float, b: float, c: float, d: float) -> bool:
    return min(a, b) <= max(c, d) and min(c, d) <= max(a, b)


def cells_beside(wall: Line) -> Iterator[Cell]:
    """The cells from which a single step could meet the wall, and a few more."""
    x1, y1, x2, y2 = wall
    for y in range(floor(min(y1, y2) - 1.5), ceil(max(y1, y2) + 0.5) + 1):
        xs = [x1, x2]
        if y1 != y2:
            shares = (min(1, max(0, (edge - y1) / (y2 - y1))) for edge in (y - 0.5, y + 1.5))
            xs = [x1 + (x2 - x1) * share for share in shares]
        for x in range(floor(min(xs) - 1.5), ceil(max(xs) + 0.5) + 1):
            yield x, y


def outline(grid: Grid, cells: Cells) -> list[Line]:
    """The edges between `cells` and the rest, joined into straight runs."""
    runs: list[Line] = []
    for along, across in ((1, grid.stride), (grid.stride, 1)):
        for side, edges in ((0, cells & ~(cells << across)), (1, cells & ~(cells >> across))):
            starts = grid.unpack(edges & ~(edges << along))
            ends = grid.unpack(edges & ~(edges >> along))
            if along == 1:
                pairs = zip(starts, ends, strict=True)
                runs += [(x, y + side, last + 1, y + side) for (x, y), (last, _) in pairs]
            else:
                pairs = zip(sorted(starts), sorted(ends), strict=True)
                runs += [(x + side, y, x + side, last + 1) for (x, y), (_, last) in pairs]
    return runs


class WallIndex:
    """Finds the walls whose bounds meet a rectangle, in four look-ups."""

    def __init__(self, grid: Grid, walls: Sequence[Line]) -> None:
        self._walls = walls
        self._begun: list[list[int]] = []
        self._unfinished: list[list[int]] = []
        for axis, length in enumerate((grid.width, grid.height)):
            begins, ends = [0] * (length + 1), [0] * (length + 1)
            for index, wall in enumerate(walls):
                begins[ceil(min(wall[axis], wall[axis + 2]))] |= 1 << index
                ends[floor(max(wall[axis], wall[axis + 2]))] |= 1 << index
            self._begun.append(list(accumulate(begins, or_)))
            self._unfinished.append(list(accumulate(reversed(ends), or_))[::-1])

    def within(self, left: int, top: int, right: int, bottom: int) -> list[Line]:
        found = self._begun[0][right] & self._unfinished[0][left]
        found &= self._begun[1][bottom] & self._unfinished[1][top]
        walls = []
        while found:
            index = found.bit_length() - 1
            walls.append(self._walls[index])
            found ^= 1 << index
        return walls
