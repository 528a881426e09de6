"""The layers of the map on a screen, and the doors among them."""

from functools import lru_cache
from math import atan2, degrees, hypot

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.geometry.maps import Map, Segment
from fracas_web.screen import Keyed
from fracas_web.widgets import markup, tool


def frame(*floating: Node) -> Node:
    """One cell is 1em wide inside `#world`, so zooming only changes its font size."""
    # As an application, it is given the letters and arrows that a screen reader would keep.
    return h.section("#viewport", role="application", tabindex=0, aria_label="Battle map")[
        h.div("#world")[
            h.div("#terrain"),
            h.div("#weather"),
            h.div("#overlay"),
            h.div("#doors"),
            h.div("#tokens"),
            h.div("#labels"),
        ],
        h.div(".map-tools")[
            tool("plus", "Zoom in", "camera", "in"),
            tool("minus", "Zoom out", "camera", "out"),
            tool("fit", "Fit the map", "camera", "fit"),
        ],
        floating,
    ]


@lru_cache(maxsize=2048)
def _door(index: int, at: Segment, is_open: bool) -> Markup:
    x1, y1, x2, y2 = at
    length, angle = hypot(x2 - x1, y2 - y1), degrees(atan2(y2 - y1, x2 - x1))
    return markup(
        h.button(
            id=f"door-{index}",
            class_="door open" if is_open else "door",
            style=f"left:{x1:g}em;top:{y1:g}em;width:{length:.2f}em;rotate:{angle:.0f}deg",
            aria_label=f"Door {index + 1}, {'open' if is_open else 'closed'}",
            data_door=index,
        )
    )


def doors(drawn: Map, open_doors: list[int] | None = None) -> Keyed:
    """As the map has them, unless a fight says which are open."""
    return [
        (f"door-{n}", _door(n, door.at, door.open if open_doors is None else n in open_doors))
        for n, door in enumerate(drawn.doors)
    ]
