"""Covers the ground that the players cannot see."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from fracas.geometry.grid import Cells, Grid
from fracas.geometry.horizon import Horizon
from fracas_web.board.weather import outline
from fracas_web.widgets import markup

_INTO_WALLS = 0.3


@lru_cache(maxsize=64)
def _in_sight(horizon: Horizon) -> str:
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in horizon.outline(_INTO_WALLS)) + "Z"


@lru_cache(maxsize=1)
def fog(grid: Grid, horizons: tuple[Horizon, ...] | None, covered: Cells) -> Markup:
    size = {"width": grid.width, "height": grid.height}
    unseen = horizons is not None and [
        h.mask(id="in-sight")[
            h.rect(size, fill="#fff"), h.path(".in-sight", d="".join(map(_in_sight, horizons)))
        ],
        h.rect(".fog", size, mask="url(#in-sight)"),
    ]
    box = f"0 0 {grid.width} {grid.height}"
    return markup(h.svg(viewBox=box)[unseen, h.path(".fog", d=outline(grid, covered))])
