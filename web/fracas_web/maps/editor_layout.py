"""Draws the map editor."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.geometry.grid import Grid
from fracas.geometry.maps import TERRAIN, Light, Map
from fracas_web.board import stage, terrain, weather
from fracas_web.board.textures import definition
from fracas_web.maps.panels import panel
from fracas_web.maps.ready import ready_maps
from fracas_web.maps.strokes import FLAT, Kit
from fracas_web.screen import Keyed, Regions
from fracas_web.widgets import button, dialog, flag, glyph, line_art, markup, saved_mark, tool

if TYPE_CHECKING:
    from fracas_web.maps.editor import MapEditor

TOOLS = {
    "map": ("Map", "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14"),
    "picture": ("Picture", "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01"),
    "floor": ("Floor", "M4 4h16v16H4zM4 12h16M12 4v16"),
    "terrain": ("Terrain", "M12 3 6 11h3l-4 6h14l-4-6h3zM12 17v4"),
    "wall": ("Walls", "M3 5h18v14H3zM3 12h18M12 5v7M8 12v7M16 12v7"),
    "door": ("Doors", "M6 21V3h12v18M3 21h18M14.5 12.5h.01"),
    "height": ("Height", "M3 20h18V5h-6v5H9v5H3z"),
    "light": (
        "Lights",
        "M12 3c1 4 6 6 6 11a6 6 0 0 1-12 0c0-2 1-4 2.5-5 .5 1.5 1 2 2 2.5C10 8 10 5 12 3z",
    ),
    "prop": ("Props", "M4 19V9a4 4 0 0 1 4-4h8a4 4 0 0 1 4 4v10zM4 11h16M12 10v4"),
    "erase": ("Erase", "m9 20-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h12"),
    "pan": ("Pan", "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3"),
}
_HINTS = {
    "map": "Pick a tool to draw with, or start from a picture or a ready map.",
    "picture": "The blue grid should lie on the picture’s own.",
    "wall": "Drag to draw a wall, or tap the side of a square.",
    "door": "Tap a wall to put a door in it. Tap a door to open or shut it.",
    "light": "Tap a square to place a light. Tap again to take it away.",
    "prop": "Tap a square to place it. Tap again to take it away.",
    "pan": "Drag to move about. With any tool, two fingers or the right button do too.",
}
_SHAPE_HINTS = {
    "brush": "Drag over squares.",
    "box": "Drag from corner to corner.",
    "fill": "Tap an area. It reaches as far as the walls.",
}


def frame() -> Node:
    names = sorted({*FLAT, *(kind.name for kind in TERRAIN.values())} - {"ground"})
    return h.main(".map-editor")[
        h.svg(".paints", aria_hidden="true")[Markup("".join(map(definition, names)))],
        h.header(".top")[
            tool("back", "Back", "cancel"),
            h.h1["Edit map"],
            h.div("#hint"),
            h.div("#tools"),
            button([glyph("check"), "Done"], "done", kind="primary"),
        ],
        h.nav("#rail", aria_label="Tools"),
        h.aside("#kit", aria_label="The tool’s settings"),
        stage.frame(),
    ]


@lru_cache(maxsize=16)
def _rail(chosen: str) -> Markup:
    return markup(
        [
            h.button(data_do="kit", data_arg=f"tool {name}", aria_pressed=flag(name == chosen))[
                line_art(path), label
            ]
            for name, (label, path) in TOOLS.items()
        ]
    )


@lru_cache(maxsize=8)
def _history(can_undo: bool, can_redo: bool, unsaved: bool) -> Markup:
    return markup(
        [
            saved_mark(failed=unsaved),
            tool("undo", "Undo", "undo", disabled=not can_undo),
            tool("redo", "Redo", "redo", disabled=not can_redo),
        ]
    )


@lru_cache(maxsize=32)
def _hint(kit: Kit, *, pictured: bool) -> Markup:
    text = _HINTS.get(kit.tool) or f"{_SHAPE_HINTS[kit.shape]} Two fingers or the right button pan."
    if kit.tool == "picture" and not pictured:
        text = "Drop a picture anywhere, or paste one."
    elif kit.aligning:
        text = f"Zoom in, then drag over {kit.squares} by {kit.squares} of the picture’s squares."
    return markup(h.p[text])


@lru_cache(maxsize=2)
def _gloom(width: int, height: int, ambient: str, lights: tuple[Light, ...]) -> Markup:
    """Each light's full reach. In a fight the game judges it, and walls cast shadows."""
    grid, bright, dim = Grid(width, height), 0, 0
    for light in lights:
        (x, y), near, far = light.at, light.bright, light.bright + light.dim
        bright |= grid.box(x - near, y - near, x + near, y + near)
        dim |= grid.box(x - far, y - far, x + far, y + far)
    dark = grid.all & ~dim if ambient == "dark" else 0
    return weather.lasting(grid, (grid.all & ~bright & ~dark, dark), ())


def _levels(heights: tuple[str, ...]) -> str:
    """A number in the top-left corner of each raised part."""
    padded = ["0" + row for row in ("0" * len(heights[0]), *heights)] if heights else []
    return "".join(
        f'<text x="{x}.5" y="{y}.68">{level}</text>'
        for y, row in enumerate(heights)
        for x, level in enumerate(row)
        if level not in ("0", padded[y + 1][x], padded[y][x + 1])
    )


class Layout:
    def __init__(self, editor: "MapEditor") -> None:
        self._editor = editor
        self._drawn: tuple[Map | None, Kit | None, Regions] = (None, None, {})

    def _map(self, drawn: Map, kit: Kit) -> Regions:
        """Each layer is an element of its own, so that a stroke redraws only what it changed."""
        layers = terrain.layers(drawn)
        if kit.aligning:
            layers.pop("marks")
        elif kit.tool == "picture" and drawn.picture:
            layers["guide"] = f'<path class="guide" d="{terrain.grid_lines(drawn)}"/>'
        elif kit.tool == "height":
            layers["levels"] = _levels(drawn.heights)
        if drawn.picture and kit.tool not in ("picture", "pan"):
            layers["plan"] = terrain.plan(drawn)
        sheets: Keyed = [
            (f"layer-{name}", terrain.sheet(drawn, inside, f"layer-{name}"))
            for name, inside in layers.items()
            if inside
        ]
        shaded = kit.tool == "light" and drawn.light != "bright"
        return {
            "terrain": sheets,
            "weather": _gloom(drawn.width, drawn.height, drawn.light, drawn.lights)
            if shaded
            else Markup(),
            "doors": stage.doors(drawn),
            "kit": panel(kit, drawn),
        }

    def regions(self) -> Regions:
        editor = self._editor
        drawn, kit = editor.map, editor.kit
        if self._drawn[0] is not drawn or self._drawn[1] != kit:
            self._drawn = (drawn, kit, self._map(drawn, kit))
        return {
            **self._drawn[2],
            "overlay": terrain.sheet(drawn, editor.preview) if editor.preview else Markup(),
            "rail": _rail(kit.tool),
            "tools": _history(bool(editor.past), bool(editor.future), editor.unsaved),
            "hint": _hint(kit, pictured=bool(drawn.picture)),
            "marks": {"viewport": "drawing"} if kit.draws else {},
        }


@cache
def ready_dialog() -> Markup:
    cards = [
        h.button(data_do="ready", data_arg=name)[
            h.img(src=terrain.miniature(drawn), alt=""),
            h.span[h.strong[name], h.small[f"{drawn.width} × {drawn.height}"]],
        ]
        for name, drawn in ready_maps().items()
    ]
    note = h.p(".muted")["One of these takes the place of your map. Undo brings yours back."]
    return dialog("Ready maps", [h.div(".ready-maps")[cards], note], "wide")


def discard_dialog() -> Markup:
    buttons = [
        button("Discard them", "discard"),
        button("Keep them", "done", kind="primary", autofocus=True),
    ]
    body = [h.p["You have made changes to this map."], h.footer[buttons]]
    return dialog("Keep your changes?", body)
