"""A map as it is written in an encounter file."""

from collections.abc import Iterator
from math import dist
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


class Map(Model):
    width: int = Field(ge=1, le=MAX_SIDE)
    height: int = Field(ge=1, le=MAX_SIDE)
    ground: Annotated[Ground, BeforeValidator(lambda word: str(word).strip().lower())] = "stone"
    rows: Annotated[tuple[str, ...], at_most(MAX_SIDE)] = ()
    """A picture of the terrain, one letter of `TERRAIN` a cell."""
    blocked: Annotated[tuple[Cell, ...], at_most(MAX_SIDE**2)] = ()
    difficult: Annotated[tuple[Cell, ...], at_most(MAX_SIDE**2)] = ()
    walls: Annotated[tuple[Segment, ...], at_most(MAX_WALLS)] = ()
    doors: Annotated[tuple[Door, ...], at_most(1000)] = ()
    props: Annotated[tuple[Prop, ...], at_most(1000)] = ()

    @model_validator(mode="after")
    def _on_the_map(self) -> Self:
        size = f"the {self.width}x{self.height} map"
        if self.rows and len(self.rows) != self.height:
            raise ValueError(f"rows has {len(self.rows)} lines, but this is {size}")
        for y, row in enumerate(self.rows):
            if len(row) != self.width:
                raise ValueError(f"rows[{y}] has {len(row)} letters, but this is {size}")
            if strange := sorted(set(row) - TERRAIN.keys()):
                raise ValueError(f"rows[{y}] has {quoted(strange[0])}; use {' '.join(TERRAIN)}")
        cells = {"blocked": self.blocked, "difficult": self.difficult}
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

    def terrain(self) -> Iterator[tuple[Cell, Terrain]]:
        """Every cell that is not plain ground."""
        for y, row in enumerate(self.rows):
            yield from (((x, y), TERRAIN[mark]) for x, mark in enumerate(row) if mark != ".")
        yield from ((cell, TERRAIN[":"]) for cell in self.difficult)
        yield from ((cell, TERRAIN["#"]) for cell in self.blocked)
