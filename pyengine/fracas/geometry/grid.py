"""Cells, footprints, and sets of cells held in one integer."""

from collections.abc import Iterable, Iterator
from typing import Protocol

Cell = tuple[int, int]
"""Column and row, from 0."""

Cells = int
"""A set of cells on one `Grid`. Combine with `&`, `|` and `& ~`; the grid does the rest."""


class Body(Protocol):
    """Anything that covers a square of cells."""

    @property
    def at(self) -> Cell: ...
    @property
    def size(self) -> int: ...


class Footprint:
    __slots__ = ("at", "size")

    def __init__(self, at: Cell, size: int = 1) -> None:
        self.at = at
        self.size = size


def distance(a: Body, b: Body) -> int:
    """Cells between the nearest edges, a diagonal counting as one. Neighbours are 1 apart."""
    ax, ay = a.at
    bx, by = b.at
    across = bx - ax - a.size if bx > ax else ax - bx - b.size
    down = by - ay - a.size if by > ay else ay - by - b.size
    gap = across if across > down else down
    return gap + 1 if gap >= 0 else 0


class Raised(Body, Protocol):
    @property
    def height(self) -> int: ...


def rise(a: Raised, b: Raised) -> int:
    """Like `distance`, but up and down. A body is as tall as it is wide."""
    gap = b.height - a.height - a.size if b.height > a.height else a.height - b.height - b.size
    return max(0, gap + 1)


class Grid:
    """Row after row of bits. One spare bit ends each row, so that a shift never wraps round."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self._column = sum(1 << y * self.stride for y in range(height))
        self.all: Cells = self._column * ((1 << width) - 1)

    def inside(self, cell: Cell, size: int = 1) -> bool:
        x, y = cell
        return x >= 0 and y >= 0 and x + size <= self.width and y + size <= self.height

    def has(self, cells: Cells, cell: Cell) -> bool:
        return self.inside(cell) and bool(cells >> cell[1] * self.stride + cell[0] & 1)

    def one(self, cell: Cell) -> Cells:
        return 1 << cell[1] * self.stride + cell[0]

    def pack(self, cells: Iterable[Cell]) -> Cells:
        rows, width, height = [0] * self.height, self.width, self.height
        for x, y in cells:
            if 0 <= x < width and 0 <= y < height:
                rows[y] |= 1 << x
        return sum(row << y * self.stride for y, row in enumerate(rows) if row)

    def unpack(self, cells: Cells) -> Iterator[Cell]:
        """The cells in reading order."""
        if not cells:
            return
        first = (cells & -cells).bit_length() - 1
        bits, stride, index = bin(cells >> first)[:1:-1], self.stride, 0
        while index >= 0:
            yield (first + index) % stride, (first + index) // stride
            index = bits.find("1", index + 1)

    def box(self, left: int, top: int, right: int, bottom: int) -> Cells:
        """The rectangle between those cells, both included, cut to the grid."""
        left, top = left if left > 0 else 0, top if top > 0 else 0
        right = right if right < self.width else self.width - 1
        bottom = bottom if bottom < self.height else self.height - 1
        if left > right or top > bottom:
            return 0
        rows = self._column >> (self.height - 1 - bottom + top) * self.stride
        return rows * ((1 << right - left + 1) - 1) << top * self.stride + left

    def rim(self, size: int) -> Cells:
        """Where a footprint of that size touches the edge, or would overhang it."""
        return self.all & ~self.box(1, 1, self.width - size - 1, self.height - size - 1)

    def covered(self, body: Body) -> Cells:
        x, y = body.at
        if body.size == 1:
            return 1 << y * self.stride + x
        return self.box(x, y, x + body.size - 1, y + body.size - 1)

    def around(self, body: Body, reach: int, size: int = 1) -> Cells:
        """Where a footprint of `size` would be within `reach` of the body, walls aside."""
        x, y = body.at
        before, after = reach + size - 1, reach + body.size - 1
        return self.box(x - before, y - before, x + after, y + after)

    def wholly_in(self, cells: Cells, across: int, down: int) -> Cells:
        """Top-left cells of the rectangles of that size that lie wholly in `cells`."""
        for _ in range(across - 1):
            cells &= cells >> 1
        for _ in range(down - 1):
            cells &= cells >> self.stride
        return cells

    def touching(self, cells: Cells, size: int) -> Cells:
        """Top-left cells of the footprints of that size that overlap `cells`."""
        while size > 1:
            cells = (cells | cells >> 1) & self.all
            cells |= cells >> self.stride
            size -= 1
        return cells
