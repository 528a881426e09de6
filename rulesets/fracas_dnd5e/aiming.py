"""Where to put an area so that it catches the most that is worth catching."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cell, Cells, Grid
from fracas_dnd5e.state import Combatant

PLACED = ("sphere", "cylinder", "cube")
_REGIONS_KEPT = 4


@lru_cache(maxsize=128)
def _runs(shape: Shape, size: int) -> tuple[tuple[int, int, int], ...]:
    """The aims that would catch a creature at 0,0 on open ground: each row, and its two ends."""
    is_cube = shape.kind == "cube"
    half = shape.size / 2 if is_cube else shape.size
    span = range(-shape.size, size + shape.size + 1)
    gap = {aim: min(abs(cell + 0.5 - aim - half * is_cube) for cell in range(size)) for aim in span}

    def catches(across: float, down: float) -> bool:
        square = is_cube or shape.square
        return max(across, down) < half if square else across**2 + down**2 <= half**2

    rows = ((y, [x for x in span if catches(gap[x], gap[y])]) for y in span)
    return tuple((y, row[0], row[-1]) for y, row in rows if row)


@lru_cache(maxsize=4096)
def _catching(grid: Grid, shape: Shape, at: Cell, size: int) -> Cells:
    x, y = at
    return sum(grid.box(x + a, y + row, x + b, y + row) for row, a, b in _runs(shape, size))


def _core(grid: Grid, cells: Cells) -> Cells:
    """What is left of them when their edges are worn away, where a wall matters least."""
    down = grid.stride
    while inner := cells & cells << 1 & cells >> 1 & cells << down & cells >> down:
        cells = inner
    return cells


def promising(
    grid: Grid, shape: Shape, within: Cells, worths: Iterable[tuple[Combatant, float]]
) -> Iterator[tuple[float, Cell]]:
    """Aims with their worths, the best first. Walls are ignored, so each has to be checked."""
    regions = [(0.0, within)]
    for who, worth in sorted(worths, key=lambda each: -abs(each[1])):
        hit = _catching(grid, shape, who.at, who.size)
        split = [(total + worth, cells & hit) for total, cells in regions if cells & hit]
        split += [(total, rest) for total, cells in regions if (rest := cells & ~hit)]
        regions = sorted(split, reverse=True)[:_REGIONS_KEPT]
    for total, cells in regions:
        if total > 0:
            yield total, next(grid.unpack(_core(grid, cells)))
            for bit in (cells & -cells, 1 << cells.bit_length() - 1):
                yield total, next(grid.unpack(bit))
