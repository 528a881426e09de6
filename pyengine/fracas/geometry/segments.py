"""Straight lines against walls."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil, floor
from operator import or_

from fracas.geometry.grid import Cell, Cells, Grid

Line = tuple[float, float, float, float]

CLEAR, TOUCHES, CROSSES = 0, 1, 2

_SLACK = 1e-9  # so that rounding never opens a gap where two walls join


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


def steps_across(wall: Line, dx: int, dy: int, length: int = 1) -> Iterator[Cell]:
    """The cells whose step by dx, dy, from centre to centre, meets the wall.

    `dy` is 1, or else the step is due east. With a `length` of 0, the cells centred on the wall.
    """
    x1, y1, x2, y2 = (end - 0.5 for end in wall)
    # Such steps run in numbered lanes. The wall meets each lane once, or lies along one.
    lane1, on1, lane2, on2 = (x1 - y1 * dx, y1, x2 - y2 * dx, y2) if dy else (y1, x1, y2, x2)
    first, last = min(on1, on2), max(on1, on2)
    slope = (on2 - on1) / (lane2 - lane1) if abs(lane2 - lane1) > _SLACK else None
    for lane in range(ceil(min(lane1, lane2) - _SLACK), floor(max(lane1, lane2) + _SLACK) + 1):
        low, high = first, last
        if slope is not None:
            low = high = min(last, max(first, on1 + (lane - lane1) * slope))
        for on in range(ceil(low - length - _SLACK), floor(high + _SLACK) + 1):
            yield (lane + on * dx, on) if dy else (on, lane)


def on_grid_lines(wall: Line) -> bool:
    """Whether the wall runs between cells, and so through none."""
    x1, y1, x2, y2 = wall
    return (x1 == x2 and not x1 % 1) or (y1 == y2 and not y1 % 1)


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
