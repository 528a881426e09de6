"""The paint box: a pattern for each kind of ground, and a picture of each thing standing on it.

Patterns are drawn at 100 units a cell, and repeat every four cells. No filters are used, since
they would be worked out again on every zoom.
"""

from collections.abc import Callable, Iterator
from functools import cache

from fracas_web.board.contours import noise

_TILE = 400


def _scatter(count: int, salt: int, margin: int = 14) -> Iterator[tuple[int, int, float]]:
    span = _TILE - 2 * margin
    for n in range(count):
        x, y = margin + noise(n, salt) * span, margin + noise(n, salt, 1) * span
        yield round(x), round(y), noise(n, salt, 2)


def _strokes(path: str, colour: str, width: float, opacity: float = 1) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        f' stroke-linecap="round" opacity="{opacity}"/>'
    )


def _specks(count: int, salt: int, colour: str, width: float, opacity: float = 1) -> str:
    dots = "".join(f"M{x} {y}h{size * 3:.0f}" for x, y, size in _scatter(count, salt))
    return _strokes(dots, colour, width, opacity)


def _mottle(light: str, dark: str) -> str:
    """Soft patches, repeated across the tile's edges so that it has no seam."""
    fades = "".join(
        f'<radialGradient id="m{c[1:]}"><stop stop-color="{c}" stop-opacity=".34"/>'
        f'<stop offset="1" stop-color="{c}" stop-opacity="0"/></radialGradient>'
        for c in (light, dark)
    )
    return fades + "".join(
        f'<circle cx="{x + dx}" cy="{y + dy}" r="{radius}"'
        f' fill="url(#m{(light, dark)[n % 2][1:]})"/>'
        for n, (x, y, size) in enumerate(_scatter(9, 5, 0))
        for radius in [round(70 + size * 60)]
        for dx in (-_TILE, 0, _TILE)
        for dy in (-_TILE, 0, _TILE)
        if -radius < x + dx < _TILE + radius and -radius < y + dy < _TILE + radius
    )


def _grass() -> str:
    tufts = [
        "".join(
            f"M{x} {y}l-4 -9M{x + 3} {y}v-12M{x + 6} {y}l4 -8" for x, y, _ in _scatter(26, salt)
        )
        for salt in (1, 2)
    ]
    blades = _strokes(tufts[0], "#3f6132", 2, 0.7) + _strokes(tufts[1], "#86a85a", 2, 0.6)
    return _mottle("#76954c", "#456a38") + blades + _specks(7, 3, "#e9e2b0", 4, 0.7)


def _blocks(wide: int, tall: int, shades: tuple[str, ...], gap: int) -> str:
    """Courses of slabs or planks, each course shifted along."""
    paths = dict.fromkeys(shades, "")
    count = _TILE // wide
    for row in range(_TILE // tall):
        shift = wide // 2 * (row % 2)
        for column in range(-1, count):
            shade = shades[int(noise(column % count, row, wide) * len(shades))]
            x, y = column * wide + shift + gap / 2, row * tall + gap / 2
            paths[shade] += f"M{x:g} {y:g}h{wide - gap}v{tall - gap}h{gap - wide}z"
    return "".join(f'<path d="{path}" fill="{shade}"/>' for shade, path in paths.items())


def _stone() -> str:
    cracks = "".join(f"M{x} {y}l9 7 -3 9 10 8" for x, y, _ in _scatter(6, 7, 30))
    slabs = _blocks(50, 50, ("#8b887f", "#858279", "#908c82", "#807e77"), 3)
    return slabs + _mottle("#9a958a", "#6c6c68") + _strokes(cracks, "#55544f", 1.5, 0.6)


def _ripples(count: int, salt: int, colour: str, opacity: float) -> str:
    waves = "".join(f"M{x - 20} {y}q10 -7 20 0t20 0" for x, y, _ in _scatter(count, salt, 24))
    return _strokes(waves, colour, 2.5, opacity)


def _carpet() -> str:
    diamonds = "".join(
        f"M{x} {y - 16}l16 16 -16 16 -16 -16z"
        for x in range(50, 400, 100)
        for y in range(50, 400, 100)
    )
    return _mottle("#8d3438", "#5e1f28") + _strokes(diamonds, "#c99a52", 2, 0.55)


_GROUNDS: dict[str, tuple[str, Callable[[], str]]] = {
    "grass": ("#5c7f42", _grass),
    "stone": ("#66645e", _stone),
    "earth": (
        "#87704f",
        lambda: (
            _mottle("#9a8460", "#6e5a40")
            + _specks(45, 1, "#5d4b35", 4, 0.55)
            + _specks(30, 2, "#b5a17d", 4, 0.6)
        ),
    ),
    "sand": (
        "#c9ab76",
        lambda: (
            _mottle("#dcc28f", "#b39260")
            + _ripples(16, 4, "#a5854f", 0.4)
            + _specks(30, 2, "#8f7346", 3, 0.5)
        ),
    ),
    "snow": (
        "#cdd6df",
        lambda: (
            _mottle("#eef3f7", "#adbccd")
            + _ripples(10, 4, "#9fb0c4", 0.4)
            + _specks(30, 2, "#ffffff", 4, 0.8)
        ),
    ),
    "wood": (
        "#4e3722",
        lambda: (
            _blocks(200, 25, ("#94693f", "#8a6139", "#9c7146", "#835b36"), 2)
            + _specks(20, 3, "#4e3722", 3, 0.5)
        ),
    ),
    "carpet": ("#782a31", _carpet),
    "water": (
        "#3d7f96",
        lambda: _mottle("#55a0b0", "#2d6583") + _ripples(26, 6, "#c4ecf0", 0.45),
    ),
    "masonry": ("#1f2026", lambda: _blocks(50, 25, ("#35373f", "#30323a", "#3a3c44"), 3)),
}


def _blobs(colour: str, *circles: tuple[int, int, int]) -> str:
    shapes = "".join(f'<circle cx="{x}" cy="{y}" r="{r}"/>' for x, y, r in circles)
    return f'<g fill="{colour}">{shapes}</g>'


def _facets(*faces: tuple[str, str]) -> str:
    return "".join(f'<path d="M{points}z" fill="{colour}"/>' for colour, points in faces)


_THINGS = {
    "tree": _blobs(
        "#1f3d26", (-26, -20, 30), (22, -26, 30), (32, 14, 27), (0, 30, 28), (-30, 18, 27)
    )
    + _blobs("#2f5a31", (-22, -20, 24), (18, -24, 24), (26, 10, 21), (-2, 22, 23), (-26, 12, 20))
    + _blobs("#43753c", (-16, -18, 17), (12, -18, 16), (14, 8, 14), (-12, 8, 15))
    + _blobs("#63964c", (-14, -20, 8), (6, -12, 9), (-10, 2, 6)),
    "rock": _facets(
        ("#45474c", "-44 -12 -24 -42 16 -45 43 -18 45 20 18 44 -26 41 -45 16"),
        ("#6f7176", "-40 -11 -22 -38 14 -41 38 -17 34 16 12 33 -24 30"),
        ("#92949a", "-31 -12 -18 -32 10 -34 24 -14 12 10 -18 12"),
        ("#a9abb0", "-26 -13 -16 -28 4 -29 -4 -10"),
    ),
    "pillar": _facets(
        ("#3b3c42", "-46 -46 46 -46 46 46 -46 46"), ("#77767a", "-43 -43 43 -43 43 43 -43 43")
    )
    + _blobs("#45464c", (2, 3, 39))
    + _blobs("#b3b0a8", (0, 0, 35))
    + _blobs("#96948e", (0, 0, 26))
    + _blobs("#c2bfb6", (-1, -1, 22)),
    "crate": _facets(
        ("#3e2a18", "-44 -44 44 -44 44 44 -44 44"), ("#8d6238", "-41 -41 41 -41 41 41 -41 41")
    )
    + _strokes("M-20 -36v72M0 -36v72M20 -36v72", "#5d3f22", 2)
    + _strokes("M-35 -35h70v70h-70zl70 70", "#b5854f", 10),
    "barricade": _strokes("M-50 8H50", "#0004", 46)
    + _strokes("M-30 -30l10 60M-20 -30l-10 60M20 -30l10 60M30 -30l-10 60", "#2f2012", 12)
    + _strokes("M-30 -30l10 60M-20 -30l-10 60M20 -30l10 60M30 -30l-10 60", "#86603a", 7)
    + _strokes("M-47 -7H47M-47 8H47", "#2f2012", 17)
    + _strokes("M-47 -7H47", "#b5854f", 11)
    + _strokes("M-47 8H47", "#9c7146", 11)
    + _strokes("M-25 -12v25M25 -12v25", "#dcc9a0", 4),
    "brush": _blobs(
        "#2c4f2c", (-22, -18, 19), (20, -20, 16), (22, 20, 19), (-18, 24, 15), (0, 2, 15)
    )
    + _blobs("#4c7a3a", (-24, -21, 14), (18, -22, 12), (20, 17, 14), (-20, 22, 11), (-2, 0, 10))
    + _blobs("#7ba650", (-27, -24, 5), (15, -25, 4), (17, 13, 5), (-22, 19, 4)),
    "rubble": _blobs("#00000012", (0, 0, 46))
    + _facets(
        ("#4a4944", "-38 -20 -24 -36 -6 -28 -8 -8 -28 -4"),
        ("#a7a398", "-36 -21 -24 -34 -9 -28 -12 -13 -28 -9"),
        ("#4a4944", "6 8 26 0 40 16 30 36 10 32"),
        ("#9a968c", "8 8 25 2 36 15 27 30 11 27"),
        ("#b4b0a4", "12 -30 26 -34 32 -20 18 -14"),
        ("#8b887f", "-32 18 -16 12 -10 28 -26 34"),
    )
    + _blobs("#5d5b55", (-2, -2, 4), (36, -6, 3), (-2, 38, 3), (-38, 6, 3), (2, -38, 3)),
}


@cache
def definition(name: str) -> str:
    """The SVG that defines `#t-NAME`: a pattern to fill with, or a group to use."""
    if name in _THINGS:
        return f'<g id="t-{name}" transform="scale(.01)">{_THINGS[name]}</g>'
    colour, detail = _GROUNDS[name]
    return (
        f'<pattern id="t-{name}" width="4" height="4" viewBox="0 0 {_TILE} {_TILE}"'
        f' patternUnits="userSpaceOnUse"><path d="M-1 -1h402v402h-402z" fill="{colour}"/>'
        f"{detail()}</pattern>"
    )
