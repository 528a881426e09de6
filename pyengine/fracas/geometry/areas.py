"""Areas of effect. A cell is in when half of it is covered and a line of effect reaches it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, hypot, sqrt
from typing import Literal, NamedTuple

from fracas.geometry.board import Board
from fracas.geometry.grid import Body, Cell, Cells, Footprint
from fracas.geometry.segments import meeting

Point = tuple[float, float]

_HALF = 0.5 - 1e-9
_NUDGE = 2.0**-10
_NEAR = (-1, 0, 1)


class Shape(NamedTuple):
    kind: Literal["sphere", "cylinder", "cube", "cone", "line", "emanation", "box", "wall", "ring"]
    size: int
    """The radius, side or length."""
    width: int = 1
    """Of a line."""
    spread: int = 0
    """The far end of a narrow cone, which starts a cell wide. Others are as wide as long."""
    square: bool = False
    """Whether a radius is counted like reach, so that a sphere or cylinder covers a square."""
    heading: Cell | None = None
    """The step along which a wall runs. With none, it runs across the caster's line to it."""
    inner: bool = False
    """Whether an emanation takes in the caster's own cells, for those who share them."""

    @property
    def from_caster(self) -> bool:
        return self.kind in ("cone", "line", "emanation")


def area(board: Board, shape: Shape, caster: Body, aim: Cell) -> Cells:
    """The cells that the shape catches.

    A sphere or cylinder is centred on the top-left corner of `aim`, and a cube has its own
    top-left corner there. A cone or line leaves the caster's edge toward the middle of `aim`.
    An emanation is measured like reach. The last three spare the caster. A wall has its middle on
    `aim`, and a ring goes round the sphere of its size; no diagonal step slips through either.
    """
    placed = not shape.from_caster and shape.kind != "wall"
    return _area(board, shape, aim if placed else caster.at, 1 if placed else caster.size, aim)


@lru_cache(maxsize=4096)
def _area(board: Board, shape: Shape, at: Cell, size: int, aim: Cell) -> Cells:
    grid, (x, y), caster = board.grid, aim, Footprint(at, size)
    across = ceil(hypot(grid.width, grid.height)) + 2
    if shape.kind not in ("cone", "line"):  # past this, a larger one covers no more of the map
        most = 2 * (grid.width + grid.height) if shape.kind == "wall" else across
        shape = shape._replace(size=min(shape.size, most), width=min(shape.width, most))
    if shape.kind == "emanation":
        spared = 0 if shape.inner else grid.covered(caster)
        near = grid.unpack(grid.around(caster, shape.size) & board.floor & ~spared)
        return grid.pack(cell for cell in near if board.sight.sees(caster, Footprint(cell)))
    if shape.kind == "box":  # a square that no wall stops
        return grid.box(x, y, x + shape.size - 1, y + shape.size - 1)
    if shape.kind == "wall":
        return _reached(board, (x + 0.5, y + 0.5), _wall(shape, caster, aim))
    if not shape.from_caster:
        if shape.kind == "ring":
            disc = {(x + dx, y + dy) for dx, dy in _disc(shape.size)}
            cells = [*{(i + a, j + b) for i, j in disc for a in _NEAR for b in _NEAR} - disc]
        elif shape.kind == "cube":
            cells = list(grid.unpack(grid.box(x, y, x + shape.size - 1, y + shape.size - 1)))
        elif shape.square:
            far = shape.size
            cells = list(grid.unpack(grid.box(x - far, y - far, x + far - 1, y + far - 1)))
        else:
            cells = [(x + dx, y + dy) for dx, dy in _disc(shape.size)]
        left, top, i, j = board.sight.corners(x, y)[0]
        return _reached(board, (left + i * _NUDGE, top + j * _NUDGE), cells)
    return _thrown(board, shape, caster, aim)


def _thrown(board: Board, shape: Shape, caster: Body, aim: Cell) -> Cells:
    """A cone or a line."""
    grid, (left, top), half = board.grid, caster.at, caster.size / 2
    dx, dy = aim[0] - left + 0.5 - half, aim[1] - top + 0.5 - half
    if max(abs(dx), abs(dy)) < half:
        return 0
    to_edge, length = half / max(abs(dx), abs(dy)), hypot(dx, dy)
    ox, oy, ux, uy = half + dx * to_edge, half + dy * to_edge, dx / length, dy / length
    start, end = (0, shape.size / 2) if shape.kind == "cone" else (shape.width / 2,) * 2
    if shape.spread:
        start, end = 0.5, shape.spread / 2
    corners = ((0, -start), (shape.size, -end), (shape.size, end), (0, start))
    polygon = tuple((ox + ux * on - uy * off, oy + uy * on + ux * off) for on, off in corners)
    origin, middle = (left + ox - ux * _NUDGE, top + oy - uy * _NUDGE), (left + half, top + half)
    own = board.sight.walls.within(left, top, left + caster.size, top + caster.size)
    if meeting(*middle, *origin, own):  # that part of its edge is beyond a slanting wall
        origin = middle
    offsets = _half_covered(polygon, max(grid.width, grid.height))
    cells = ((left + x, top + y) for x, y in offsets)
    return _reached(board, origin, cells) & ~grid.covered(caster)


def heading(shape: Shape, caster: Body, aim: Cell) -> Cell:
    """The step along which a wall runs."""
    if shape.heading:
        return shape.heading
    dx, dy = (2 * (aim[i] - caster.at[i]) + 1 - caster.size for i in (0, 1))
    if 2 * min(abs(dx), abs(dy)) > max(abs(dx), abs(dy)):
        return 1, -1 if dx * dy > 0 else 1
    return (0, 1) if abs(dx) > abs(dy) else (1, 0)


def _wall(shape: Shape, caster: Body, aim: Cell) -> Iterable[Cell]:
    (dx, dy), (x, y) = heading(shape, caster, aim), aim
    thick = shape.width + bool(dx and dy)
    for on in range(-((shape.size - 1) // 2), shape.size // 2 + 1):
        for off in range(-((thick - 1) // 2), thick // 2 + 1):
            yield x + on * dx + off * bool(dy), y + on * dy + off * (not dy)


def _reached(board: Board, origin: Point, cells: Iterable[Cell]) -> Cells:
    grid, within, (fx, fy) = board.grid, board.sight.walls.within, origin
    ox, oy, found = floor(fx), floor(fy), grid.pack(cells) & board.floor
    for x, y in grid.unpack(found) if board.sight.lines else ():
        left, right = (x, ox) if x < ox else (ox, x)
        top, bottom = (y, oy) if y < oy else (oy, y)
        walls = within(left, top, right + 1, bottom + 1)
        if walls and meeting(fx, fy, x + 0.5, y + 0.5, walls):
            found ^= grid.one((x, y))
    return found


@lru_cache(maxsize=32)
def _disc(radius: int) -> list[Cell]:
    """Offsets of the cells that a circle round a grid point covers by half or more."""

    def covered(x: int, y: int) -> bool:
        if abs(gap := hypot(x + 0.5, y + 0.5) - radius) > 0.75:
            return gap < 0
        strips = 200
        heights = (sqrt(max(0, radius**2 - (x + (i + 0.5) / strips) ** 2)) for i in range(strips))
        return sum(min(1, max(0, height - y)) for height in heights) / strips >= _HALF

    quarter = [(x, y) for x in range(radius) for y in range(radius) if covered(x, y)]
    return [(i, j) for x, y in quarter for i in (x, -1 - x) for j in (y, -1 - y)]


@lru_cache(maxsize=512)
def _half_covered(polygon: tuple[Point, ...], furthest: int) -> list[Cell]:
    """Offsets, so that the same one serves wherever the caster stands."""
    found, ys = [], [y for _, y in polygon]
    for y in range(max(-furthest, floor(min(ys))), min(furthest, ceil(max(ys)))):
        row = _between([*polygon], 1, y)
        xs = [x for x, _ in row]
        left, right = floor(min(xs, default=0)), ceil(max(xs, default=0))
        for x in range(max(-furthest, left), min(furthest, right)):
            part = _between(row, 0, x)
            twice = sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(part + part[:1]))
            if abs(twice) / 2 >= _HALF:
                found.append((x, y))
    return found


def _between(polygon: list[Point], axis: int, low: int) -> list[Point]:
    """The part of a convex polygon between `low` and `low + 1` on one axis."""
    for edge, side in ((low, 1), (low + 1, -1)):
        kept = []
        for a, b in pairwise(polygon + polygon[:1]):
            here, there = (a[axis] - edge) * side, (b[axis] - edge) * side
            if here >= 0:
                kept.append(a)
            if here * there < 0:
                share = here / (here - there)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        polygon = kept
    return polygon
