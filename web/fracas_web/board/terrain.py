"""A map as one SVG, in units of a cell. Each kind of ground is a single path."""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from fracas.fight import AnyFight
from fracas.geometry.grid import Cell
from fracas.geometry.maps import TERRAIN, Map, Prop, Segment
from fracas_web.board.contours import flowing, noise, squared
from fracas_web.board.textures import definition
from fracas_web.widgets import picture, symbol

_LIGHT = (
    '<radialGradient id="t-glow"><stop stop-color="#ffd27a" stop-opacity=".7"/>'
    '<stop offset=".35" stop-color="#ffab45" stop-opacity=".28"/>'
    '<stop offset="1" stop-color="#ff9a30" stop-opacity="0"/></radialGradient>'
    '<radialGradient id="t-dusk" r=".75"><stop offset=".5" stop-color="#0b0d18" stop-opacity="0"/>'
    '<stop offset="1" stop-color="#0b0d18" stop-opacity=".42"/></radialGradient>'
)
_DOTS = ("#4f9cf0", "#e5544b", "#58b868", "#b47be8")


def _past_the_edge(cells: Set[Cell], width: int, height: int) -> set[Cell]:
    """Water and tracks that reach the edge run on, rather than ending in a curve."""

    def beyond(at: int, length: int) -> list[int]:
        return [at] + [-1] * (at == 0) + [length] * (at == length - 1)

    rim = [(x, y) for x, y in cells if x in (0, width - 1) or y in (0, height - 1)]
    return {*cells, *((i, j) for x, y in rim for i in beyond(x, width) for j in beyond(y, height))}


def _bridged(water: set[Cell], planks: set[Cell]) -> set[Cell]:
    """Water runs on under planks that have it on both sides."""

    def wet(x: int, y: int, dx: int, dy: int) -> bool:
        while (x, y) in planks:
            x, y = x + dx, y + dy
        return (x, y) in water

    ways = ((1, 0), (0, 1))
    return {c for c in planks if any(wet(*c, i, j) and wet(*c, -i, -j) for i, j in ways)} | water


def _edged(path: str, name: str, *edges: tuple[str, float]) -> str:
    """Filled with the pattern, over bands of colour that show round its outside."""
    bands = "".join(
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
        for colour, width in edges
    )
    return f'{bands}<path d="{path}" fill="url(#t-{name})" fill-rule="evenodd"/>'


@lru_cache(maxsize=20_000)
def _thing(name: str, x: int, y: int) -> str:
    natural, spin = name in ("tree", "rock", "brush", "rubble"), noise(x, y, 3)
    turn = 360 if name in ("brush", "rubble") else 70 * natural
    return (
        f'<use href="#t-{name}" transform="translate({x}.5 {y}.5) rotate({(spin - 0.5) * turn:.0f})'
        f' scale({1 + natural * (spin * 7 % 1 - 0.45) / 4:.2f})"/>'
    )


def _things(name: str, cells: Set[Cell]) -> str:
    spots, shadows = sorted(cells), ""
    if name not in ("brush", "rubble"):
        dots = "".join(f"M{x}.58 {y}.62h0" for x, y in spots)
        shadows = (
            f'<path d="{dots}" stroke="#0007" stroke-width="{1.2 if name == "tree" else 1}"'
            ' stroke-linecap="round" opacity=".6"/>'
        )
    return shadows + "".join(_thing(name, x, y) for x, y in spots)


def _barricades(cells: Set[Cell]) -> str:
    """Each lies along its neighbours."""

    def turn(x: int, y: int) -> int:
        ways = {0: (1, 0), 90: (0, 1), 45: (1, 1), -45: (1, -1)}
        return max(
            ways,
            key=lambda a: sum((x + ways[a][0] * s, y + ways[a][1] * s) in cells for s in (1, -1)),
        )

    return "".join(
        f'<use href="#t-barricade" transform="translate({x}.5 {y}.5) rotate({turn(x, y)})"/>'
        for x, y in sorted(cells)
    )


_EDGES = {
    "earth": (("#6e5a4055", 0.22),),
    "stone": (("#0003", 0.1),),
    "water": (("#0002", 0.36), ("#a8996f", 0.2), ("#a6d8dc", 0.07)),
    "wood": (("#0003", 0.24), ("#3e2a18", 0.1)),
    "carpet": (("#c99a52", 0.08),),
    "masonry": (("#0002", 0.6), ("#0003", 0.3), ("#15161a", 0.1), ("#9b978c", 0.05)),
}


@lru_cache(maxsize=32)
def _kind(name: str, cells: frozenset[Cell], width: int, height: int) -> str:
    if not cells:
        return ""
    if name in ("earth", "water"):
        return _edged(flowing(_past_the_edge(cells, width, height)), name, *_EDGES[name])
    if name in _EDGES:
        return _edged(squared(cells), name, *_EDGES[name])
    return _barricades(cells) if name == "barricade" else _things(name, cells)


_RAISED = (
    '<path d="{0}" fill="none" stroke="#0005" stroke-width=".2" transform="translate(.04 .07)"/>'
    '<path d="{0}" fill="#fff2" fill-rule="evenodd" stroke="#fff9" stroke-width=".05"/>'
)


@lru_cache(maxsize=2)
def _raised(heights: tuple[str, ...]) -> str:
    high = [(x, y, n) for y, row in enumerate(heights) for x, n in enumerate(row) if n != "0"]
    levels = ({(x, y) for x, y, digit in high if digit >= level} for level in "123456789")
    return "".join(_RAISED.format(squared(cells)) for cells in levels if cells)


def lines(segments: Iterable[Segment]) -> str:
    return "".join(f"M{x1:g} {y1:g}L{x2:g} {y2:g}" for x1, y1, x2, y2 in segments)


def grid_lines(drawn: Map) -> str:
    down = (f"M{x} 0V{drawn.height}" for x in range(1, drawn.width))
    return "".join((*down, *(f"M0 {y}H{drawn.width}" for y in range(1, drawn.height))))


@lru_cache(maxsize=4)
def _walls(walls: tuple[Segment, ...], *, faint: bool) -> str:
    path = lines(walls)
    strokes = (("#0003", 0.4), ("#1c1d22", 0.22), ("#a7a396", 0.12))
    return "".join(
        f'<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'
        for colour, width in ((("#15161a99", 0.1), ("#e8e2d0b3", 0.04)) if faint else strokes)
        if path
    )


def _lights(drawn: Map) -> str:
    glows = [(prop.at, 3.0) for prop in drawn.props if prop.glow]
    glows += [(light.at, min(4.0, light.bright + 1.0)) for light in drawn.lights]
    return "".join(
        f'<circle cx="{x}.5" cy="{y}.5" r="{reach:g}" fill="url(#t-glow)"/>'
        for (x, y), reach in dict(glows).items()
    )


def _flames(drawn: Map) -> str:
    """For each light that is not a prop's."""
    props = {prop.at for prop in drawn.props}
    dots = "".join(f"M{x}.5 {y}.5h0" for x, y in {light.at for light in drawn.lights} - props)
    return "".join(
        f'<path d="{dots}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'
        for colour, width in (("#2a2118", 0.36), ("#f08a24", 0.26), ("#fff1b8", 0.14))
        if dots
    )


_WASHES = {
    "difficult": 'fill="#e8b04b2e" stroke="#f3cf87" stroke-dasharray=".06 .12"',
    "cover": 'fill="#7fc4ff2e" stroke="#bfe2ff" stroke-dasharray=".25 .12"',
    "blocked": 'fill="#0b0d1859" stroke="#15161a"',
}


_outline = lru_cache(maxsize=6)(squared)


def _over_a_picture(kinds: dict[str, set[Cell]]) -> str:
    """The picture shows what is there, so only what it does in a fight is marked."""
    marked: dict[str, set[Cell]] = defaultdict(set)
    for kind in TERRAIN.values():
        marked[kind.rule] |= kinds[kind.name]
    return "".join(
        f'<path d="{_outline(frozenset(marked[rule]))}" {paint}'
        ' fill-rule="evenodd" stroke-width=".04"/>'
        for rule, paint in _WASHES.items()
        if marked[rule]
    )


def _floor_under_things(kinds: dict[str, set[Cell]]) -> None:
    """A pillar or rubble in a paved room stands on the paving, not on a square of grass."""
    standing = kinds["pillar"] | kinds["crate"] | kinds["rubble"] | kinds["barricade"]
    for floor in ("stone", "wood", "earth"):
        cells = kinds[floor]
        for _ in range(2 * bool(cells)):
            cells |= {
                (x, y)
                for x, y in standing
                if len(cells & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}) >= 2
            }


@lru_cache(maxsize=512)
def _row(y: int, row: str) -> list[tuple[str, list[Cell]]]:
    marks = sorted(set(row) - {"."})
    return [(TERRAIN[m].name, [(x, y) for x, at in enumerate(row) if at == m]) for m in marks]


def _kinds(drawn: Map) -> dict[str, set[Cell]]:
    kinds: dict[str, set[Cell]] = defaultdict(set)
    for y, row in enumerate(drawn.rows):
        for name, cells in _row(y, row):
            kinds[name].update(cells)
    kinds["rubble"].update(drawn.difficult)
    kinds["masonry"].update(drawn.blocked)
    return kinds


@lru_cache(maxsize=1024)
def _prop(prop: Prop) -> str:
    x, y = prop.at
    place = {"x": f"{x}.14", "y": f"{y}.14", "width": ".72", "height": ".72"}
    return str(h.use(place, class_="prop lit" if prop.glow else "prop", href=symbol(prop.icon)))


def layers(drawn: Map, *, alone: bool = False) -> dict[str, str]:
    """From the ground up. To stand `alone`, away from the page, it has no picture or props.

    The drawn map lies under a picture, and is what shows where that picture is missing.
    """
    width, height, kinds = drawn.width, drawn.height, _kinds(drawn)
    backdrop = None if alone else drawn.picture
    used = sorted({drawn.ground, *(name for name, cells in kinds.items() if cells)})
    size, marks = f'width="{width}" height="{height}"', backdrop and _over_a_picture(kinds)
    _floor_under_things(kinds)
    if kinds["water"]:
        kinds["water"] = _bridged(kinds["water"], kinds["wood"])

    def each(*names: str) -> dict[str, str]:
        return {name: _kind(name, frozenset(kinds[name]), width, height) for name in names}

    grid = f'<path d="{grid_lines(drawn)}" stroke="#10131a" stroke-width=".025" opacity=".3"/>'
    found = {
        "paints": f"<defs>{''.join(map(definition, used))}{_LIGHT}</defs>",
        "ground": f'<rect {size} fill="url(#t-{drawn.ground})"/>',
        **each("earth", "stone", "water", "wood", "carpet"),
        "grid": "" if backdrop else grid,
        **each("brush", "rubble"),
        "lights": _lights(drawn),
        "heights": "" if backdrop else _raised(drawn.heights),
        **each("masonry"),
        "walls": "" if backdrop else _walls(drawn.walls, faint=False),
        **each("barricade", "pillar", "crate", "rock", "tree"),
        "flames": _flames(drawn),
    }
    if backdrop:
        found["picture"] = (
            f'<use href="{picture(backdrop.id)}" x="{backdrop.left:g}" y="{backdrop.top:g}"'
            f' width="{backdrop.width:g}" height="{backdrop.height:g}"/>'
        )
        found["marks"] = f"{grid}{marks}{_raised(drawn.heights)}{_walls(drawn.walls, faint=True)}"
    else:
        found["dusk"] = f'<rect {size} fill="url(#t-dusk)"/>'
    return found | {"props": "" if alone else "".join(map(_prop, drawn.props))}


def plan(drawn: Map) -> str:
    """Walls and lights picked out, to show them over a picture while it is being prepared."""
    return f'<path class="planned" d="{lines(drawn.walls)}"/>{_flames(drawn)}'


def sheet(drawn: Map, inside: str, element_id: str = "") -> Markup:
    """An SVG that covers the map. What is `inside` must be safe markup."""
    named = f' id="{element_id}"' * bool(element_id)
    return Markup(
        f'<svg{named} viewBox="0 0 {drawn.width} {drawn.height}" aria-hidden="true"'
        f' stroke-linejoin="round">{inside}</svg>'
    )


def terrain(drawn: Map) -> Markup:
    return sheet(drawn, "".join(layers(drawn).values()))


def miniature(drawn: Map, above: str = "") -> str:
    """A picture of the map, as a URL that needs no other file."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {drawn.width} {drawn.height}"'
        f' width="{drawn.width * 20}" height="{drawn.height * 20}" stroke-linejoin="round">'
        f"{''.join(layers(drawn, alone=True).values())}{above}</svg>"
    )
    return "data:image/svg+xml," + quote(svg.replace('"', "'"), safe=" '=/:.,()<>")


def thumbnail(fight: AnyFight) -> str:
    """The miniature, with a dot for each creature."""

    def dot(me: Any) -> str:
        x, y, colour = *(at + me.size / 2 for at in me.at), _DOTS[fight.sides.index(me.side) % 4]
        return f'<circle cx="{x}" cy="{y}" r="{me.size * 0.4:g}" fill="{colour}"/>'

    dots = f'<g stroke="#fff" stroke-width=".12">{"".join(map(dot, fight.creatures))}</g>'
    return miniature(fight.field.map, dots)
