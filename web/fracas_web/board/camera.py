"""Which part of the map is in view. Lengths are in pixels, from the viewport's top-left corner."""

from collections.abc import Sequence
from math import floor

from fracas_web.screen import Cell

_MARGIN, _SLACK = 8, 64
_COMFORTABLE = 44
"""A cell that a finger can hit. A map that nearly fits at this size is shown whole instead."""
_NEARLY = 34
_LARGEST_FIT, _LARGEST = 84, 160


class Camera:
    def __init__(self, columns: int, rows: int, width: float, height: float) -> None:
        self.columns, self.rows = columns, rows
        self.width, self.height = width, height
        self.cell, self.x, self.y = 1.0, 0.0, 0.0
        self.fit()
        if self.cell < _NEARLY:
            self.zoom(_COMFORTABLE / self.cell, width / 2, height / 2)

    def _fitting(self) -> float:
        across, down = self.width - 2 * _MARGIN, self.height - 2 * _MARGIN
        return max(1, min(across / self.columns, down / self.rows, _LARGEST_FIT))

    def fit(self) -> None:
        self.cell = self._fitting()
        self.x = (self.width - self.columns * self.cell) / 2
        self.y = (self.height - self.rows * self.cell) / 2

    def pan(self, dx: float, dy: float) -> None:
        """The map goes just far enough to bring any cell out from under the map tools."""

        def held(offset: float, length: float, room: float) -> float:
            spare = room - length
            return min(max(0, spare) + _SLACK, max(min(0, spare) - _SLACK, offset))

        self.x = held(self.x + dx, self.columns * self.cell, self.width)
        self.y = held(self.y + dy, self.rows * self.cell, self.height)

    def zoom(self, factor: float, x: float, y: float) -> None:
        """Zoom about a point, which stays where it is."""
        cell = min(_LARGEST, max(self._fitting(), self.cell * factor))
        grown, self.cell = cell / self.cell - 1, cell
        self.pan((self.x - x) * grown, (self.y - y) * grown)

    def spot_at(self, x: float, y: float) -> tuple[float, float]:
        """In cells, and fractions of them."""
        return (x - self.x) / self.cell, (y - self.y) / self.cell

    def cell_at(self, x: float, y: float) -> Cell:
        column, row = self.spot_at(x, y)
        return floor(column), floor(row)

    def show(self, cells: Sequence[Cell]) -> None:
        """Centre on any of the cells that is out of view, or close to where the view cuts off."""
        for column, row in cells:
            x, y = self.x + (column + 0.5) * self.cell, self.y + (row + 0.5) * self.cell
            self.pan(
                self._shift(x, self.columns, self.width), self._shift(y, self.rows, self.height)
            )

    def _shift(self, at: float, cells: int, room: float) -> float:
        edge = self.cell / 2 if cells * self.cell <= room else min(2.5 * self.cell, room / 3)
        return 0 if edge <= at <= room - edge else room / 2 - at
