"""Sight and cover, by lines between the corners of two footprints."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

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
_CACHED_PAIRS = 20_000

Corner = tuple[float, float, int, int]
"""A point, and the signs that lead from it into its own footprint."""

_Viewpoint = tuple[Cover, Corner, tuple[Corner, ...]]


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
    nudges = ((_FAR, _NEAR), (_NEAR, _FAR))
    return all(
        meeting(ax + ai * p, ay + aj * q, bx + bi * r, by + bj * s, walls)
        for p, q in nudges
        for r, s in nudges
    )


def _through(eye: Corner, aim: Corner, body: Body) -> bool:
    """Whether the line passes through the body's square, and not just along it."""
    enter, leave = 0.0, 1.0
    for start, end, low in ((eye[0], aim[0], body.at[0]), (eye[1], aim[1], body.at[1])):
        if start == end:
            if not low < start < low + body.size:
                return False
            continue
        one, other = (low - start) / (end - start), (low + body.size - start) / (end - start)
        enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
    return enter < leave


def _bounds(a: Body, b: Body) -> tuple[int, int, int, int]:
    (ax, ay), (bx, by) = a.at, b.at
    return min(ax, bx), min(ay, by), max(ax + a.size, bx + b.size), max(ay + a.size, by + b.size)


class Sight:
    def __init__(self, grid: Grid, walls: Sequence[Line], low: Cells = 0) -> None:
        self._open = not walls
        self._grid, self._low = grid, low
        self.lines = walls
        self.walls = WallIndex(grid, walls)
        self._known: dict[tuple[Cell, int, Cell, int], Cover] = {}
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

    def cover(self, viewer: Body, target: Body, bodies: Iterable[Body] = ()) -> Cover:
        """The target's cover from the viewer's best corner, against its best cell.

        One or two blocked lines are half cover, three are three-quarters and four are total.
        Other `bodies` in the way, and low cover, give half cover at most.
        """
        from_walls = Cover.NONE if self._open else self._wall_cover(viewer, target)
        if from_walls:
            return from_walls
        left, top, right, bottom = _bounds(viewer, target)
        between = [
            body
            for body in bodies
            if left - body.size < body.at[0] < right
            and top - body.size < body.at[1] < bottom
            and body is not viewer
            and body is not target
        ]
        if self._low:
            between += self._low_between(viewer, target)
        if between and all(
            cover or any(_through(eye, aim, body) for aim in aims for body in between)
            for cover, eye, aims in self._viewpoints(viewer, target)
        ):
            return Cover.HALF
        return Cover.NONE

    def _low_between(self, viewer: Body, target: Body) -> list[Footprint]:
        """One shoots freely over what one stands at, unless the target is right behind it too."""
        grid, (left, top, right, bottom) = self._grid, _bounds(viewer, target)
        leant_on = grid.around(viewer, 1) & ~grid.around(target, 1)
        low = self._low & grid.box(left, top, right - 1, bottom - 1) & ~leant_on
        low &= ~grid.covered(viewer) & ~grid.covered(target)
        return [Footprint(cell) for cell in grid.unpack(low)] if low else []

    def _wall_cover(self, viewer: Body, target: Body) -> Cover:
        key = (viewer.at, viewer.size, target.at, target.size)
        if (best := self._known.get(key)) is None:
            best = Cover.TOTAL
            for cover, _, _ in self._viewpoints(viewer, target):
                if not (best := min(best, cover)):
                    break
            if best == Cover.TOTAL and viewer.size > 1:
                # Its middle may face a gap that its corners miss. What sees it, it sees.
                back = self._viewpoints(target, viewer)
                if any(cover != Cover.TOTAL for cover, _, _ in back):
                    best = Cover.THREE_QUARTERS
            if len(self._known) >= _CACHED_PAIRS:
                self._known.clear()
            self._known[key] = best
        return best

    def _viewpoints(self, viewer: Body, target: Body) -> Iterable[_Viewpoint]:
        walls = self.walls.within(*_bounds(viewer, target))
        left, top = target.at
        for eye in self.corners(*viewer.at, viewer.size):
            for y in range(top, top + target.size):
                for x in range(left, left + target.size):
                    aims = self.corners(x, y)
                    lines = sum(_blocked(eye, aim, walls) for aim in aims) if walls else 0
                    yield _BY_LINES_BLOCKED[lines], eye, aims
