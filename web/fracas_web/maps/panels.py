"""The settings of each of the map editor's tools."""

from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.geometry.maps import MAX_SIDE, TERRAIN, Backdrop, Ground, Map
from fracas_web.maps.props import PROPS
from fracas_web.maps.strokes import FLAT, Kit
from fracas_web.widgets import (
    PICTURES,
    button,
    field,
    flag,
    glyph,
    icon,
    line_art,
    markup,
    switch,
    tool,
)

_RULES = {"difficult": "Difficult", "cover": "Low cover", "blocked": "Blocked"}
_LAMPS = {"Candle": (1, 1), "Torch": (4, 4), "Lantern": (6, 6)}
_ERASES = {
    "all": "Everything",
    "terrain": "Floor and terrain",
    "walls": "Walls and doors",
    "heights": "Height",
    "things": "Lights and props",
}
_UNDER_A_PICTURE = {
    "floor": "The picture covers the floor, which shows only where the picture is missing.",
    "terrain": "On a picture, terrain shows as a tint.",
}
_ARROWS = {
    "left": ("left", "m14 6-6 6 6 6"),
    "top": ("up", "m6 14 6-6 6 6"),
    "bottom": ("down", "m6 10 6 6 6-6"),
    "right": ("right", "m10 6 6 6-6 6"),
}


def _group(label: str, *content: Node) -> Node:
    return h.div(".field", role="group", aria_label=label)[h.span[label], content]


def _choice(label: str, verb: str, name: str, chosen: object, options: Iterable[str]) -> Node:
    listed = ((f"{name} {option}", option.capitalize()) for option in options)
    return h.div(".field")[h.span[label], switch(label, verb, f"{name} {chosen}", listed)]


def _stepper(label: str, shown: object, verb: str, less: str, more: str) -> Node:
    return h.div(".counter")[
        h.span[label],
        tool("minus", f"{label}: less", verb, less),
        shown != "" and h.b[str(shown)],
        tool("plus", f"{label}: more", verb, more),
    ]


def _number(label: str, kit: Kit, name: str) -> Node:
    value = getattr(kit, name)
    return _stepper(label, value, "kit", f"{name} {value - 1}", f"{name} {value + 1}")


def _tile(picture: Node, label: str, verb: str, arg: str, *, chosen: bool) -> Node:
    return h.button(data_do=verb, data_arg=arg, aria_pressed=flag(chosen))[picture, label]


def _swatch(name: str, ground: str) -> Node:
    under = name if name in FLAT else ground
    return h.svg(".swatch", viewBox="-.1 -.1 1.2 1.2", aria_hidden="true")[
        h.rect(x=-1, y=-1, width=3, height=3, fill=f"url(#t-{under})"),
        name != under and h.use(href=f"#t-{name}", x=".5", y=".5"),
    ]


def _marks(label: str, rule: str, kit: Kit, ground: str) -> Node:
    tiles = [
        _tile(
            _swatch(ground if mark == "." else kind.name, ground),
            "Thicket" if kind.name == "brush" else kind.name.capitalize(),
            "kit",
            f"{kit.tool} {mark}",
            chosen=mark == kit.mark,
        )
        for mark, kind in TERRAIN.items()
        if kind.rule == rule
    ]
    return _group(label, h.div(".tiles")[tiles])


def _shape(kit: Kit) -> Node:
    sized = kit.shape == "brush" and (kit.tool, kit.erases) != ("erase", "walls")
    return [
        _choice("Shape", "kit", "shape", kit.shape, ("brush", "box", "fill")),
        sized and _number("Brush size", kit, "size"),
    ]


def _snap(kit: Kit) -> Node:
    return _choice("Snap to", "kit", "snap", kit.snap, ("corners", "halves", "free"))


def _note(text: str) -> Node:
    return h.p[h.small[text]]


def _file(label: Node, verb: str, kind: str = "") -> Node:
    accept = PICTURES if verb == "picture" else None
    chooser = h.input(".sr-only", type="file", accept=accept, data_file=verb)
    return h.label(class_=f"button {kind}")[label, chooser]


def _map(ground: str, width: int, height: int) -> Node:
    lengths = [
        field(
            side.title(),
            h.input(
                type="number", min=1, max=MAX_SIDE, value=n, data_change="resize", data_arg=side
            ),
        )
        for side, n in (("width", width), ("height", height))
    ]
    grounds = [
        _tile(
            _swatch(name, name), name.capitalize(), "set", f"ground {name}", chosen=name == ground
        )
        for name in get_args(Ground)
    ]
    edges = [_stepper(edge.title(), "", "edge", f"{edge} -1", f"{edge} 1") for edge in _ARROWS]
    return [
        button([glyph("map"), "Ready maps"], "ready-maps"),
        _file([glyph("open"), "Open a map file"], "file"),
        _group("Ground", h.div(".tiles")[grounds]),
        h.div(".pair")[lengths],
        _group("Trim or grow one edge", edges),
        h.div(".pair")[
            button([glyph("download"), "Export"], "download", kind="quiet"),
            button([glyph("trash"), "Clear"], "blank", kind="quiet"),
        ],
    ]


def _picture(kit: Kit, picture: Backdrop | None) -> Node:
    if not picture:
        return [
            _file([glyph("picture"), "Choose a picture"], "picture", "primary"),
            _note(
                "A size in its name, such as “crypt 30x20”, sets the grid."
                " Otherwise you drag over a few of its squares."
            ),
            _note("It stays on this device."),
        ]
    across = h.input(
        type="number", step="any", value=f"{round(picture.width, 2):g}", data_change="across"
    )
    arrows = [
        button(line_art(path), "nudge", way, aria_label=f"Move the grid {word}")
        for way, (word, path) in _ARROWS.items()
    ]
    return [
        button("Stop aligning", "kit", "aligning no")
        if kit.aligning
        else button("Align by dragging", "kit", "aligning yes", "primary"),
        _number("Squares to drag over", kit, "squares"),
        field("Squares across the picture", across),
        _group("Move the grid", h.div(".arrows")[arrows]),
        _file([glyph("picture"), "Another picture"], "picture"),
        button([glyph("trash"), "Remove the picture"], "no-picture", kind="quiet"),
    ]


def _lights(kit: Kit, ambient: str) -> Node:
    lamps = ((f"bright {bright} dim {dim}", name) for name, (bright, dim) in _LAMPS.items())
    return [
        _choice("The whole map is", "set", "light", ambient, ("bright", "dim", "dark")),
        h.div(".field")[
            h.span["Place a"],
            switch("Kind of light", "kit", f"bright {kit.bright} dim {kit.dim}", lamps),
        ],
        _number("Bright squares", kit, "bright"),
        _number("Dim beyond that", kit, "dim"),
        _note("Lights count where the map is dim or dark, in games that have rules for light."),
    ]


def _options(kit: Kit, ground: str, ambient: str) -> Node:
    match kit.tool:
        case "floor":
            return [_marks("Floor", "open", kit, ground), _shape(kit)]
        case "terrain":
            return [
                [_marks(label, rule, kit, ground) for rule, label in _RULES.items()],
                _shape(kit),
            ]
        case "wall":
            return [
                _choice("Shape", "kit", "wall", kit.wall, ("line", "room", "trace")),
                kit.wall != "trace" and _snap(kit),
                _note(
                    "Walls are thin, and stop movement and sight."
                    " For a whole square of stone, paint Masonry under Terrain."
                ),
            ]
        case "door":
            return [
                _snap(kit),
                _note(
                    "Drag for a wider door. A door starts the fight open or shut, as it is here."
                ),
            ]
        case "height":
            note = "In squares above the lowest ground. Paint 0 to level it again."
            return [_number("Height", kit, "level"), _shape(kit), _note(note)]
        case "light":
            return _lights(kit, ambient)
        case "prop":
            tiles = [
                _tile(icon(name), label, "kit", f"prop {name}", chosen=name == kit.prop)
                for name, label in PROPS.items()
            ]
            return [
                h.div(".tiles.props")[tiles],
                _note("Props are scenery. Those that burn also give light."),
            ]
        case "erase":
            kinds = ((f"erases {what}", label) for what, label in _ERASES.items())
            return [
                h.div(".stacked")[switch("What to erase", "kit", f"erases {kit.erases}", kinds)],
                _shape(kit),
            ]
    return _note("Drag the map to move it. Pinch, or turn the wheel, to zoom.")


@lru_cache(maxsize=32)
def _panel(
    kit: Kit, ground: str, ambient: str, size: tuple[int, int], picture: Backdrop | None
) -> Markup:
    if kit.tool == "map":
        return markup(_map(ground, *size))
    if kit.tool == "picture":
        return markup(_picture(kit, picture))
    covered = picture and _UNDER_A_PICTURE.get(kit.tool)
    return markup([_options(kit, ground, ambient), covered and _note(covered)])


def panel(kit: Kit, drawn: Map) -> Markup:
    return _panel(kit, drawn.ground, drawn.light, (drawn.width, drawn.height), drawn.picture)
