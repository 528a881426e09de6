"""A map as it is written in an encounter file."""

from collections.abc import Iterator
from math import dist
from string import digits
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from fracas.errors import quoted
from fracas.geometry.grid import Cell
from fracas.models import Id, Model, at_most

MAX_SIDE = 250
MAX_WALLS = 10_000
MAX_WALL_LENGTH = 200_000
"""Of all walls together. Every edge of the largest map comes to 125,500."""
MAX_DOOR_LENGTH = 20

Coordinate = Annotated[float, Field(ge=0, le=MAX_SIDE)]
Segment = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
"""x1, y1, x2, y2, on grid lines: cell 0,0 lies between 0,0 and 1,1. Any angle will do."""

Ground = Literal["grass", "stone", "earth", "sand", "wood", "snow"]


class Terrain(NamedTuple):
    name: str
    rule: Literal["open", "difficult", "blocked"]


TERRAIN = {
    ".": Terrain("ground", "open"),
    ",": Terrain("earth", "open"),
    "_": Terrain("stone", "open"),
    "=": Terrain("wood", "open"),
    "+": Terrain("carpet", "open"),
    "~": Terrain("water", "difficult"),
    "%": Terrain("brush", "difficult"),
    ":": Terrain("rubble", "difficult"),
    "#": Terrain("masonry", "blocked"),
    "T": Terrain("tree", "blocked"),
    "R": Terrain("rock", "blocked"),
    "O": Terrain("pillar", "blocked"),
    "X": Terrain("crate", "blocked"),
}


class Door(Model):
    at: Segment
    open: bool = False


class Prop(Model):
    """Scenery with no effect on the rules."""

    icon: Id
    at: Cell
    glow: bool = False


class Light(Model):
    at: Cell
    bright: int = Field(ge=0, le=MAX_SIDE)
    """How many cells out it is bright."""
    dim: int = Field(default=0, ge=0, le=MAX_SIDE)
    """How many more it is dim."""


_ANY_CASE = BeforeValidator(lambda word: str(word).strip().lower())


class Map(Model):
    width: int = Field(ge=1, le=MAX_SIDE)
    height: int = Field(ge=1, le=MAX_SIDE)
    ground: Annotated[Ground, _ANY_CASE] = "stone"
    rows: Annotated[tuple[str, ...], at_most(MAX_SIDE)] = ()
    """A picture of the terrain, one letter of `TERRAIN` a cell."""
    blocked: Annotated[tuple[Cell, ...], at_most(MAX_SIDE**2)] = ()
    difficult: Annotated[tuple[Cell, ...], at_most(MAX_SIDE**2)] = ()
    walls: Annotated[tuple[Segment, ...], at_most(MAX_WALLS)] = ()
    doors: Annotated[tuple[Door, ...], at_most(1000)] = ()
    props: Annotated[tuple[Prop, ...], at_most(1000)] = ()
    heights: Annotated[tuple[str, ...], at_most(MAX_SIDE)] = ()
    """A picture of the ground's height in cells, one digit a cell."""
    light: Annotated[Literal["bright", "dim", "dark"], _ANY_CASE] = "bright"
    """Wherever none of `lights` reaches."""
    lights: Annotated[tuple[Light, ...], at_most(500)] = ()

    @model_validator(mode="after")
    def _on_the_map(self) -> Self:
        size = f"the {self.width}x{self.height} map"
        for name, rows, marks in (("rows", self.rows, TERRAIN), ("heights", self.heights, digits)):
            if rows and len(rows) != self.height:
                raise ValueError(f"{name} has {len(rows)} lines, but this is {size}")
            for y, row in enumerate(rows):
                if len(row) != self.width:
                    raise ValueError(f"{name}[{y}] has {len(row)} letters, but this is {size}")
                if strange := sorted(set(row) - set(marks)):
                    raise ValueError(f"{name}[{y}] has {quoted(strange[0])}; use {' '.join(marks)}")
        cells = {"blocked": self.blocked, "difficult": self.difficult}
        cells["lights"] = tuple(light.at for light in self.lights)
        for name, listed in (cells | {"props": tuple(p.at for p in self.props)}).items():
            for index, (x, y) in enumerate(listed):
                if not (0 <= x < self.width and 0 <= y < self.height):
                    raise ValueError(f"{name}[{index}] at {x},{y} is off {size}")
        for name, lines in (("walls", self.walls), ("doors", [d.at for d in self.doors])):
            for index, (x1, y1, x2, y2) in enumerate(lines):
                if max(x1, x2) > self.width or max(y1, y2) > self.height:
                    raise ValueError(f"{name}[{index}] runs off {size}")
        if sum(dist(wall[:2], wall[2:]) for wall in self.walls) > MAX_WALL_LENGTH:
            raise ValueError(f"walls add up to more than {MAX_WALL_LENGTH:,} cells in length")
        for index, door in enumerate(self.doors):
            if not 0 < dist(door.at[:2], door.at[2:]) <= MAX_DOOR_LENGTH:
                raise ValueError(f"doors[{index}] needs a length, of up to {MAX_DOOR_LENGTH} cells")
        return self

    def ground_at(self, cell: Cell) -> int:
        """The ground's height."""
        return int(self.heights[cell[1]][cell[0]]) if self.heights else 0

    def terrain(self) -> Iterator[tuple[Cell, Terrain]]:
        """Every cell that is not plain ground."""
        for y, row in enumerate(self.rows):
            yield from (((x, y), TERRAIN[mark]) for x, mark in enumerate(row) if mark != ".")
        yield from ((cell, TERRAIN[":"]) for cell in self.difficult)
        yield from ((cell, TERRAIN["#"]) for cell in self.blocked)
