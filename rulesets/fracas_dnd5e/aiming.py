"""Where to put an area so that it catches the most that is worth catching."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cell
from fracas_dnd5e.state import Combatant

PLACED = ("sphere", "cylinder", "cube")
_FINEST = 4
"""A larger area is tried at every second, third or later cell."""
_LEANING = 0.004
"""Of two aims that catch the same creatures, the one with them nearer its middle is better."""


@lru_cache(maxsize=128)
def _catching(shape: Shape, size: int) -> tuple[tuple[int, int, float], ...]:
    """The aims that would catch a creature at 0,0 on open ground, each with a weight near 1."""
    is_cube = shape.kind == "cube"
    half = shape.size / 2 if is_cube else shape.size

    def gap(aim: int) -> float:
        return min(abs(cell + 0.5 - aim - half * is_cube) for cell in range(size))

    span = range(-shape.size, size + shape.size + 1)
    gaps = ((x, y, gap(x), gap(y)) for x in span for y in span)
    return tuple(
        (x, y, 1 - _LEANING * (across + down))
        for x, y, across, down in gaps
        if (max(across, down) < half if is_cube or shape.square else across**2 + down**2 <= half**2)
    )


def promising(shape: Shape, worths: Iterable[tuple[Combatant, float]]) -> list[Cell]:
    """Aims, the best first. Walls are ignored, so each has still to be checked."""
    votes: dict[Cell, float] = defaultdict(float)
    stride = max(1, shape.size // _FINEST)
    for who, worth in worths:
        left, top = who.at
        for x, y, weight in _catching(shape, who.size) if worth else ():
            if stride == 1 or not ((left + x) % stride or (top + y) % stride):
                votes[left + x, top + y] += worth * weight
    return sorted((at for at, vote in votes.items() if vote > 0), key=lambda at: -votes[at])
