"""A map with its doors in one position: where a footprint can stand and step."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import ceil
from typing import Any

from fracas.geometry.grid import Body, Cell, Cells, Grid
from fracas.geometry.maps import Map
from fracas.geometry.segments import (
    CROSSES,
    Line,
    WallIndex,
    cells_beside,
    meeting,
    on_grid_lines,
    outline,
    steps_across,
)
from fracas.geometry.sight import Sight

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))
"""Half of the eight. A step that is open one way is open the other way too."""


class Gait:
    """Where footprints of one size can stand, and which way each of those can step."""

    __slots__ = ("_around", "_steps", "exits", "places", "rough", "shifts")

    def __init__(self, board: "Board", size: int) -> None:
        grid, (east, south, *_) = board.grid, board.exits
        self.places = grid.wholly_in(board.floor, size, size)
        if size > 1:  # no thin wall may run through the footprint
            self.places &= grid.wholly_in(east, size - 1, size)
            self.places &= grid.wholly_in(south, size, size - 1)
            for diagonal, offset in zip(board.exits[2:], (0, 1), strict=True):
                self.places &= grid.wholly_in(diagonal >> offset, size - 1, size - 1)
        self.rough = grid.touching(board.difficult, size)
        self.shifts = tuple(dy * grid.stride + dx for dx, dy in DIRECTIONS)
        self.exits = tuple(
            grid.wholly_in(exits, size, size) & self.places & self.places >> shift
            for exits, shift in zip(board.exits, self.shifts, strict=True)
        )
        self._around: dict[int, int] = {}
        self._steps: dict[int, list[Cell]] = {}

    def steps_into(self, cells: Cells, index: int) -> list[Cell]:
        """Each step, as across and down, from the place with that bit into `cells`."""
        corner = self.shifts[2]  # the eight round a place are read from its top-left one
        if (around := self._around.get(index)) is None:
            around = self._around[index] = self.step(1 << index) << corner >> index
        around &= cells << corner >> index
        if (steps := self._steps.get(around)) is None:
            ways = zip(DIRECTIONS, self.shifts, strict=True)
            steps = self._steps[around] = [
                (dx * sign, dy * sign)
                for (dx, dy), shift in ways
                for sign in (-1, 1)
                if around >> corner + shift * sign & 1
            ]
        return steps

    def step(self, cells: Cells) -> Cells:
        """Every place one step from any of `cells`."""
        e, s, se, sw = self.exits
        _, down, right, left = self.shifts
        onward = (cells & e) << 1 | (cells & s) << down | (cells & se) << right
        onward |= (cells & sw) << left
        return (
            onward | cells >> 1 & e | cells >> down & s | cells >> right & se | cells >> left & sw
        )


class Board:
    """Immutable, so that its caches serve every fight on the map."""

    def __init__(self, field: "Battlefield", open_doors: frozenset[int]) -> None:
        self.grid = field.grid
        self.difficult = field.difficult
        self._field = field
        doors = enumerate(field.map.doors)
        self._shut: list[Line] = [door.at for index, door in doors if index not in open_doors]
        self.floor = field.floor & ~_centred_on(self.grid, self._shut)
        self.exits = _cut(self.grid, field.exits, self._shut)
        self._gaits: dict[int, Gait] = {}
        self.floods: Callable[..., Any] | None = None
        """See `paths.kept_floods`."""

    def gait(self, size: int) -> Gait:
        return self._gaits.get(size) or self._gaits.setdefault(size, Gait(self, size))

    def fits(self, at: Cell, size: int) -> bool:
        return self.grid.has(self.gait(size).places, at)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.grid, self._field.opaque + self._shut, self._field.low)


class Battlefield:
    """A map, worked out once. It hands out a `Board` for each position of its doors."""

    def __init__(self, drawn: Map) -> None:
        self.map = drawn
        self.grid = grid = Grid(drawn.width, drawn.height)
        terrain = list(drawn.terrain())
        blocked = grid.pack(cell for cell, kind in terrain if kind.rule == "blocked")
        floor = grid.all & ~blocked
        self.floor = floor & ~_centred_on(grid, drawn.walls)
        self.low = grid.pack(cell for cell, kind in terrain if kind.rule == "cover")
        rough = grid.pack(cell for cell, kind in terrain if kind.rule == "difficult")
        self.difficult = rough | self.low
        self.opaque: list[Line] = [*outline(grid, blocked), *drawn.walls]
        square = grid.wholly_in(floor, 2, 2)  # a diagonal may not cut a blocked corner
        exits = (floor & floor >> 1, floor & floor >> grid.stride, square, square << 1)
        self.exits = _cut(grid, exits, drawn.walls)
        self._boards: dict[frozenset[int], Board] = {}

    def board(self, open_doors: Iterable[int]) -> Board:
        key = frozenset(open_doors)
        if key not in self._boards:
            if len(self._boards) >= 16:
                del self._boards[next(iter(self._boards))]
            self._boards[key] = Board(self, key)
        return self._boards[key]

    @cached_property
    def _doorways(self) -> list[Cells]:
        walls = WallIndex(self.grid, self.opaque)
        return [self.grid.pack(self._doorway(door.at, walls)) for door in self.map.doors]

    def _doorway(self, door: Line, walls: WallIndex) -> Iterable[Cell]:
        """The cells one step from the door, but for those in another room."""
        x1, y1, x2, y2 = door
        for x, y in filter(self.grid.inside, cells_beside(door)):
            cx, cy = x + 0.5, y + 0.5
            steps = ((cx + dx * way, cy + dy * way) for dx, dy in DIRECTIONS for way in (1, -1))
            if any(meeting(cx, cy, *there, (door,)) for there in steps):
                handle = (x1 + x2) / 2, (y1 + y2) / 2
                (left, right), (top, bottom) = sorted((cx, handle[0])), sorted((cy, handle[1]))
                near = walls.within(int(left), int(top), ceil(right), ceil(bottom))
                if meeting(cx, cy, *handle, near) != CROSSES:
                    yield x, y

    def doors_beside(self, body: Body) -> list[int]:
        """The doors that the body could touch, by their place in the map's list."""
        here = self.grid.covered(body)
        return [index for index, cells in enumerate(self._doorways) if cells & here]


def _centred_on(grid: Grid, walls: Sequence[Line]) -> Cells:
    """The cells that a wall cuts in half. They are on neither side, so nobody stands there."""
    through = (wall for wall in walls if not on_grid_lines(wall))
    return grid.pack(cell for wall in through for cell in steps_across(wall, 1, 0, length=0))


def _cut(grid: Grid, exits: tuple[Cells, ...], walls: Sequence[Line]) -> tuple[Cells, ...]:
    return tuple(
        way & ~grid.pack(cell for wall in walls for cell in steps_across(wall, dx, dy))
        for way, (dx, dy) in zip(exits, DIRECTIONS, strict=True)
    )
