"""What a drag does with each tool, and how it looks before the finger lifts."""

from itertools import pairwise
from math import ceil, dist, floor
from typing import NamedTuple

from fracas.geometry.grid import Cell
from fracas.geometry.maps import TERRAIN, Light, Map, Prop
from fracas.geometry.segments import Line
from fracas_web.board.terrain import lines
from fracas_web.maps import aligning, sketch
from fracas_web.maps.props import GLOWING
from fracas_web.maps.sketch import Spot

_STEP = 0.25
"""Cells between the spots of a stroke, however fast the pointer went."""


class Kit(NamedTuple):
    """The tool in hand, and the settings of each."""

    tool: str = "map"
    floor: str = "_"
    terrain: str = "#"
    shape: str = "brush"
    size: int = 1
    wall: str = "line"
    snap: str = "corners"
    level: int = 1
    bright: int = 4
    dim: int = 4
    prop: str = "campfire"
    erases: str = "all"
    aligning: bool = False
    squares: int = 3

    @property
    def draws(self) -> bool:
        return self.aligning if self.tool == "picture" else self.tool not in ("map", "pan")

    @property
    def mark(self) -> str:
        return {"floor": self.floor, "terrain": self.terrain}.get(self.tool, "")

    @property
    def field(self) -> str:
        return "heights" if self.tool == "height" else "rows"


def _cell(spot: Spot) -> Cell:
    return floor(spot[0]), floor(spot[1])


class Stroke:
    """A tap is a stroke of one spot, and so is a mouse that only hovers."""

    def __init__(self, kit: Kit, drawn: Map, spot: Spot) -> None:
        self._kit, self._drawn, self._spots = kit, drawn, [spot]
        self._brushed: dict[Cell, None] = {}
        """The top-left cell of each dab."""
        self._corners: list[Cell] = []
        self._touch(spot)

    def reach(self, spot: Spot) -> None:
        if spot == (last := self._spots[-1]):
            return
        steps = min(2000, ceil(dist(last, spot) / _STEP))
        for n in range(1, steps + 1):
            at = (
                last[0] + (spot[0] - last[0]) * n / steps,
                last[1] + (spot[1] - last[1]) * n / steps,
            )
            self._spots.append(at)
            self._touch(at)

    def _touch(self, spot: Spot) -> None:
        back = (self._kit.size - 1) / 2
        self._brushed[_cell((spot[0] - back, spot[1] - back))] = None
        corner = (round(spot[0]), round(spot[1]))
        if self._corners[-1:] != [corner] and (dist(spot, corner) < 0.42 or not self._corners):
            for x, y in self._corners[-1:]:
                if x != corner[0] and y != corner[1]:  # keep to the grid lines
                    self._corners.append((corner[0], y))
            self._corners.append(corner)

    def _snapped(self, spot: Spot) -> Spot:
        step = {"corners": 1, "halves": 0.5, "free": 0.05}[self._kit.snap]
        sides = (self._drawn.width, self._drawn.height)
        x, y = (
            round(min(n, max(0, round(at / step) * step)), 2)
            for at, n in zip(spot, sides, strict=True)
        )
        if self._kit.snap == "free":  # a wall that nearly meets another leaves a gap to see through
            ends = (end for wall in self._drawn.walls for end in (wall[:2], wall[2:]))
            return next((end for end in ends if dist(end, spot) < 0.2), (x, y))
        return x, y

    def _lines(self) -> list[Line]:
        kit, first, last = self._kit, self._spots[0], self._spots[-1]
        (x1, y1), (x2, y2) = self._snapped(first), self._snapped(last)
        if kit.tool == "wall" and kit.wall == "trace" and len(self._corners) > 1:
            return [(*a, *b) for a, b in pairwise(self._corners)]
        if (x1, y1) == (x2, y2) or dist(first, last) < 0.3:
            return [
                sketch.doorway_at(self._drawn, first)
                if kit.tool == "door"
                else sketch.edge_at(first)
            ]
        if kit.tool == "wall" and kit.wall == "room":
            return [(x1, y1, x2, y1), (x2, y1, x2, y2), (x1, y2, x2, y2), (x1, y1, x1, y2)]
        return [(x1, y1, x2, y2)]

    @property
    def _shape(self) -> str:
        if self._kit.tool in ("light", "prop"):
            return "one"
        rubs = self._kit.tool == "erase" and self._kit.erases == "walls"
        return "rub" if rubs and self._kit.shape == "brush" else self._kit.shape

    def _blocks(self) -> list[tuple[int, int, int, int]]:
        """What it covers, as left, top, width and height."""
        (x1, y1), (x2, y2), size = _cell(self._spots[0]), _cell(self._spots[-1]), self._kit.size
        if self._shape == "box":
            return [(min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1)]
        return (
            [(x, y, size, size) for x, y in self._brushed]
            if self._shape == "brush"
            else [(x2, y2, 1, 1)]
        )

    def _cells(self) -> set[Cell]:
        drawn = self._drawn
        if self._shape == "fill":
            field = (
                "heights"
                if self._kit.tool == "erase" and self._kit.erases == "heights"
                else self._kit.field
            )
            return sketch.region(drawn, _cell(self._spots[-1]), field)
        return {
            (x, y)
            for left, top, wide, tall in self._blocks()
            for x in range(max(0, left), min(drawn.width, left + wide))
            for y in range(max(0, top), min(drawn.height, top + tall))
        }

    def result(self) -> Map:
        kit, drawn = self._kit, self._drawn
        if kit.tool == "picture":
            assert drawn.picture is not None
            picture = aligning.dragged(
                drawn.picture, (*self._spots[0], *self._spots[-1]), kit.squares
            )
            return sketch.with_picture(drawn, picture)
        if kit.tool == "wall":
            return sketch.with_walls(drawn, self._lines())
        if kit.tool == "door":
            return sketch.with_door(drawn, self._lines()[0])
        if self._shape == "rub":
            return sketch.without_walls_at(drawn, self._spots)
        if not (cells := self._cells()):
            return drawn
        if kit.tool == "erase":
            return sketch.erased(drawn, cells, kit.erases)
        if kit.tool == "light":
            return sketch.with_light(drawn, Light(at=min(cells), bright=kit.bright, dim=kit.dim))
        if kit.tool == "prop":
            return sketch.with_prop(
                drawn, Prop(icon=kit.prop, at=min(cells), glow=kit.prop in GLOWING)
            )
        return sketch.painted(drawn, cells, kit.mark or str(kit.level), kit.field)

    def preview(self) -> str:
        """SVG, in cells. It stays cheap however large the map is."""
        kit, (x1, y1), (x2, y2) = self._kit, self._spots[0], self._spots[-1]
        if kit.tool == "picture":
            parts = [n / kit.squares for n in range(kit.squares + 1)]
            path = "".join(
                f"M{x1 + (x2 - x1) * part:.3f} {y1:.3f}V{y2:.3f}"
                f"M{x1:.3f} {y1 + (y2 - y1) * part:.3f}H{x2:.3f}"
                for part in parts
            )
            return f'<path class="guide" d="{path}"/>' if len(self._spots) > 1 else ""
        if kit.tool in ("wall", "door"):
            path = lines(self._lines())
            return f'<path class="new-{kit.tool}" d="{path}"/>'
        if self._shape == "rub":
            path = " ".join(f"{x:.1f} {y:.1f}" for x, y in self._spots)
            return f'<path class="rub" d="M{path}h0"/>'
        path = "".join(f"M{x} {y}h{wide}v{tall}h-{wide}z" for x, y, wide, tall in self._blocks())
        name = TERRAIN[kit.mark].name if kit.mark else ""
        name = self._drawn.ground if name == "ground" else name
        paint = f'<path d="{path}" style="fill:url(#t-{name}) none"/>' if name in FLAT else ""
        return f'{paint}<path class="dab {kit.tool}" d="{path}"/>'


FLAT = ("grass", "stone", "earth", "sand", "wood", "snow", "carpet", "water", "masonry")
"""The kinds of terrain that are patterns, not things."""
