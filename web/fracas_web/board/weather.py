"""What lies over the ground for a while: darkness, zones, and bands of range."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.display import Ring
from fracas.geometry.grid import Cell, Cells, Grid
from fracas.view import Patch
from fracas_web.board.contours import squared
from fracas_web.widgets import markup, symbol

_VAST = 80
"""A zone of more squares than this is tinted lightly, so that the map still shows."""


@lru_cache(maxsize=32)
def outline(grid: Grid, cells: Cells) -> str:
    return squared(grid.unpack(cells))


def _zone(grid: Grid, zone: Patch) -> Node:
    if not zone.cells:
        return None
    x, y = next(grid.unpack(zone.cells))
    place = {"x": f"{x}.2", "y": f"{y}.2", "width": ".6", "height": ".6"}
    picture = zone.icon and h.use(place, href=symbol(zone.icon))
    return h.g(class_=f"zone {zone.look}{' vast' * (zone.cells.bit_count() > _VAST)}")[
        h.path(d=outline(grid, zone.cells)),
        picture,
        h.text(x=f"{x + 0.08:g}", y=f"{max(0.3, y - 0.08):g}")[zone.name],
    ]


@lru_cache(maxsize=2)
def lasting(grid: Grid, gloom: tuple[Cells, Cells], zones: tuple[Patch, ...]) -> Markup:
    if not (zones or any(gloom)):
        return Markup()
    shades = zip(("dim", "dark"), gloom, strict=True)
    return markup(
        h.svg(viewBox=f"0 0 {grid.width} {grid.height}", aria_hidden="true")[
            [h.path(class_=f"gloom {name}", d=outline(grid, cells)) for name, cells in shades],
            [_zone(grid, zone) for zone in zones],
        ]
    )


@lru_cache(maxsize=64)
def bands(grid: Grid, at: Cell, size: int, rings: Sequence[Ring]) -> Markup:
    """Each is labelled inside a corner that is on the map, if it has one."""
    drawn: list[Node] = []
    x: float
    for ring in rings:
        left, top, side = at[0] - ring.cells, at[1] - ring.cells, size + 2 * ring.cells
        x, y = max(0, left), top if top >= 0 else top + side - 0.42
        if y >= grid.height:
            x, y = left if left >= 0 else left + side - 1.6, 0
        drawn += [
            h.rect(x=left, y=top, width=side, height=side, rx=".2"),
            h.text(x=f"{x + 0.12:g}", y=f"{y + 0.32:g}")[f"{ring.label} · {ring.cells}"],
        ]
    return markup(h.g(".bands")[drawn])
