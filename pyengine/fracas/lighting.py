"""Light: which cells are bright, dim or dark, with walls and doors casting shadows."""

from collections.abc import Container, Iterable
from functools import lru_cache

from fracas.fight import AnyFight
from fracas.geometry.areas import Shape, area
from fracas.geometry.board import Board
from fracas.geometry.grid import Cell, Cells, Footprint

Source = tuple[Cell, int, int, int]
"""Where it is, the side of its footprint, how far it is bright, and how much further dim."""


@lru_cache(maxsize=1024)
def _shone_on(board: Board, at: Cell, size: int, reach: int) -> Cells:
    lamp = Footprint(at, size)
    return area(board, Shape("emanation", reach), lamp, at) | board.grid.covered(lamp)


def gloom(
    fight: AnyFight, carried: Iterable[Source] = (), out: Container[int] = ()
) -> tuple[Cells, Cells]:
    """The dim cells and the dark ones, by the map's own lights and those that are `carried`.

    `out` numbers those of the map's lights that shed none just now.
    """
    drawn, board = fight.field.map, fight.board
    if drawn.light == "bright":
        return 0, 0
    bright, lit = 0, board.grid.all * (drawn.light == "dim")
    burning = (light for n, light in enumerate(drawn.lights) if n not in out)
    fixed = ((light.at, 1, light.bright, light.dim) for light in burning)
    for at, size, near, further in (*fixed, *carried):
        bright |= _shone_on(board, at, size, near) if near else 0
        lit |= _shone_on(board, at, size, near + further)
    return lit & ~bright, board.grid.all & ~lit
