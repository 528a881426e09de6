"""Sight and cover, by lines between the corners of two footprints."""

from array import array
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

from fracas.geometry.grid import Body, Cell, Cells, Footprint, Grid
from fracas.geometry.segments import (
    CLEAR,
    CROSSES,
    TOUCHES,
    Line,
    WallIndex,
    meeting,
    on_grid_lines,
)


class Cover(IntEnum):
    NONE = 0
    HALF = 1
    THREE_QUARTERS = 2
    TOTAL = 3


_BY_LINES_BLOCKED = (Cover.NONE, Cover.HALF, Cover.HALF, Cover.THREE_QUARTERS, Cover.TOTAL)
# How far a corner is eased in. The ratio is over any map's side, and _FAR squared is under _NEAR.
_FAR, _NEAR = 2.0**-16, 2.0**-26
_EASED = ((_FAR, _NEAR), (_NEAR, _FAR))
_NUDGES = tuple((*eye, *aim) for eye in _EASED for aim in _EASED)
_COVERS = tuple(Cover)
_SLOTS = 65_521  # a prime

Corner = tuple[float, float, int, int]
"""A point, and the signs that lead from it into its own footprint."""


def _corners(x: int, y: int, size: int) -> tuple[Corner, ...]:
    far_x, far_y = x + size, y + size
    return (x, y, 1, 1), (far_x, y, -1, 1), (x, far_y, 1, -1), (far_x, far_y, -1, -1)


def _short_of(corner: Corner, walls: Sequence[Line]) -> Corner:
    """The corner of a cell, drawn in to the centre's side of any wall that cuts it off."""
    x, y, i, j = corner
    cx, cy = x + i / 2, y + j / 2
    eased = ((x + i * _FAR, y + j * _NEAR), (x + i * _NEAR, y + j * _FAR))
    if meeting(cx, cy, x, y, walls) != CROSSES and not any(
        meeting(cx, cy, *point, walls) for point in eased
    ):
        return corner
    out = 0.0
    for halvings in range(2, 10):
        further = out + 2.0**-halvings
        if not meeting(cx, cy, cx - i * further, cy - j * further, walls):
            out = further
    return cx - i * out, cy - j * out, 0, 0


def _blocked(eye: Corner, aim: Corner, walls: Sequence[Line]) -> bool:
    """A line that only grazes a wall is clear if it can be eased past from inside both squares.

    So a line along a wall is clear, and one through the seam between two walls is not.
    """
    (ax, ay, ai, aj), (bx, by, bi, bj) = eye, aim
    met = meeting(ax, ay, bx, by, walls)
    if met != TOUCHES:
        return met != CLEAR
    for p, q, r, s in _NUDGES:
        if not meeting(ax + ai * p, ay + aj * q, bx + bi * r, by + bj * s, walls):
            return False
    return True


def _through(eye: Corner, aim: Corner, at: Cell, size: int) -> bool:
    """Whether the line passes through that square, and not just along it."""
    enter, leave = 0.0, 1.0
    for start, end, low in ((eye[0], aim[0], at[0]), (eye[1], aim[1], at[1])):
        if start == end:
            if not low < start < low + size:
                return False
            continue
        one, other = (low - start) / (end - start), (low + size - start) / (end - start)
        enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
    return enter < leave


@lru_cache(maxsize=4096)
def _shadow(size: int, x: int, y: int, across: int, bx: int, by: int, wide: int) -> int:
    """A bit for each viewpoint that a body stands in the way of. The viewer is at 0,0."""
    cells = [_corners(x + i, y + j, 1) for j in range(across) for i in range(across)]
    viewpoints = ((eye, aims) for eye in _corners(0, 0, size) for aims in cells)
    return sum(
        any(_through(eye, aim, (bx, by), wide) for aim in aims) << index
        for index, (eye, aims) in enumerate(viewpoints)
    )


def _bounds(a: Body, b: Body) -> tuple[int, int, int, int]:
    (ax, ay), (bx, by) = a.at, b.at
    return min(ax, bx), min(ay, by), max(ax + a.size, bx + b.size), max(ay + a.size, by + b.size)


def _in_the_way(a: Body, b: Body, walls: list[Line]) -> list[Line] | None:
    """Those of the walls that a line between the two may meet; None if one stops every line."""
    (ax, ay), (bx, by), a_size, b_size = a.at, b.at, a.size, b.size
    dx, dy = bx - ax, by - ay
    size = a_size if a_size > b_size else b_size
    low = high = dx * ay - dy * ax
    low += size * ((dx if dx < 0 else 0) - (dy if dy > 0 else 0))
    high += size * ((dx if dx > 0 else 0) - (dy if dy < 0 else 0))
    near = []
    for wall in walls:
        x1, y1, x2, y2 = wall
        one, other = dx * y1 - dy * x1, dx * y2 - dy * x2
        if (one < low and other < low) or (one > high and other > high):
            continue
        if x1 == x2 or y1 == y2:
            edge, first, second = (x1, ax, bx) if x1 == x2 else (y1, ay, by)
            sides = (first >= edge) - (first + a_size <= edge)
            sides *= (second >= edge) - (second + b_size <= edge)
            if sides > 0:
                continue
            if sides and (one < low or other < low) and (one > high or other > high):
                return None
        near.append(wall)
    return near


class Sight:
    def __init__(self, grid: Grid, walls: Sequence[Line], low: Cells = 0) -> None:
        self._open = not walls
        self._grid, self._low = grid, low
        self.lines = walls
        self.walls = WallIndex(grid, walls)
        self._known = array("q", bytes(8 * _SLOTS * bool(walls)))
        """Pairs of footprints with their cover. A newer one takes an older one's slot."""
        cutting = [wall for wall in walls if not on_grid_lines(wall)]
        self._cutting = WallIndex(grid, cutting) if cutting else None
        self._drawn_in: dict[Cell, tuple[Corner, ...]] = {}

    def corners(self, x: int, y: int, size: int = 1) -> tuple[Corner, ...]:
        """A footprint's corners, the top-left first. None pokes through a wall."""
        if self._cutting is None:
            return _corners(x, y, size)
        if size > 1:
            cells = ((x + i, y + j) for j in (0, size - 1) for i in (0, size - 1))
            return tuple(self.corners(*cell)[index] for index, cell in enumerate(cells))
        if (x, y) not in self._drawn_in:
            walls = self._cutting.within(x, y, x + 1, y + 1)
            self._drawn_in[x, y] = tuple(_short_of(each, walls) for each in _corners(x, y, 1))
        return self._drawn_in[x, y]

    def sees(self, viewer: Body, target: Body) -> bool:
        """The same both ways."""
        return self._open or self._wall_cover(viewer, target) != Cover.TOTAL

    def cover(self, viewer: Body, target: Body, bodies: Sequence[Body] = ()) -> Cover:
        """The target's cover from the viewer's best corner, against its best cell.

        One or two blocked lines are half cover, three are three-quarters and four are total.
        Other `bodies` in the way, and low cover, give half cover at most.
        """
        if not self._open and (from_walls := self._wall_cover(viewer, target)):
            return from_walls
        if self._low:
            bodies = (*bodies, *self._low_between(viewer, target))
        if not bodies:
            return Cover.NONE
        (left, top, right, bottom), (x, y) = _bounds(viewer, target), viewer.at
        size, dx, dy, shaded = viewer.size, target.at[0] - x, target.at[1] - y, 0
        margin = (abs(dx) + abs(dy)) * (size + target.size)
        for body in bodies:
            (bx, by), wide = body.at, body.size
            if left - wide < bx < right and top - wide < by < bottom:
                near_the_line = abs((bx - x) * dy - (by - y) * dx) <= margin * wide
                if near_the_line and body is not viewer and body is not target:
                    shaded |= _shadow(size, dx, dy, target.size, bx - x, by - y, wide)
        if not shaded:
            return Cover.NONE
        lit = ~shaded & (1 << 4 * target.size**2) - 1
        if lit and (self._open or Cover.NONE in self._viewpoints(viewer, target, lit)):
            return Cover.NONE
        return Cover.HALF

    def _low_between(self, viewer: Body, target: Body) -> list[Footprint]:
        """One shoots freely over what one stands at, unless the target is right behind it too."""
        grid, (left, top, right, bottom) = self._grid, _bounds(viewer, target)
        leant_on = grid.around(viewer, 1) & ~grid.around(target, 1)
        low = self._low & grid.box(left, top, right - 1, bottom - 1) & ~leant_on
        low &= ~grid.covered(viewer) & ~grid.covered(target)
        return [Footprint(cell) for cell in grid.unpack(low)] if low else []

    def _wall_cover(self, viewer: Body, target: Body) -> Cover:
        (ax, ay), (bx, by) = viewer.at, target.at
        key = (ax << 8 | ay) << 16 | bx << 8 | by | (viewer.size << 8 | target.size) << 32
        if (known := self._known[key % _SLOTS]) >> 2 == key:
            return _COVERS[known & 3]
        best = Cover.TOTAL
        for cover in self._viewpoints(viewer, target):
            if not (best := min(best, cover)):
                break
        # A large viewer's middle may face a gap that its corners miss. What sees it, it sees.
        if best == Cover.TOTAL and viewer.size > 1 and min(self._viewpoints(target, viewer)) < best:
            best = Cover.THREE_QUARTERS
        self._known[key % _SLOTS] = key << 2 | best
        return best

    def _viewpoints(self, viewer: Body, target: Body, wanted: int = -1) -> Iterator[Cover]:
        """The cover from each of the viewer's corners of each of the target's cells."""
        near = self.walls.within(*_bounds(viewer, target))
        if not (walls := near and _in_the_way(viewer, target, near)):
            yield Cover.TOTAL if walls is None else Cover.NONE
            return
        left, top = target.at
        for eye in self.corners(*viewer.at, viewer.size):
            for y in range(top, top + target.size):
                for x in range(left, left + target.size):
                    if wanted & 1:
                        lines = 0
                        for aim in self.corners(x, y):
                            lines += _blocked(eye, aim, walls)
                        yield _BY_LINES_BLOCKED[lines]
                    wanted >>= 1
