"""A map as one SVG, in units of a cell. Each kind of ground is a single path."""

from collections import defaultdict
from typing import Any
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from fracas.fight import AnyFight
from fracas.geometry.maps import Map
from fracas_web.board.contours import Cell, flowing, noise, squared
from fracas_web.board.textures import definition
from fracas_web.widgets import symbol

_LIGHT = (
    '<radialGradient id="t-glow"><stop stop-color="#ffd27a" stop-opacity=".7"/>'
    '<stop offset=".35" stop-color="#ffab45" stop-opacity=".28"/>'
    '<stop offset="1" stop-color="#ff9a30" stop-opacity="0"/></radialGradient>'
    '<radialGradient id="t-dusk" r=".75"><stop offset=".5" stop-color="#0b0d18" stop-opacity="0"/>'
    '<stop offset="1" stop-color="#0b0d18" stop-opacity=".42"/></radialGradient>'
)
_DOTS = ("#4f9cf0", "#e5544b", "#58b868", "#b47be8")


def _past_the_edge(cells: set[Cell], drawn: Map) -> set[Cell]:
    """Water and tracks that reach the edge run on, rather than ending in a curve."""

    def beyond(at: int, length: int) -> list[int]:
        return [at] + [-1] * (at == 0) + [length] * (at == length - 1)

    return {
        (i, j) for x, y in cells for i in beyond(x, drawn.width) for j in beyond(y, drawn.height)
    }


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


def _things(name: str, cells: set[Cell]) -> str:
    natural = name in ("tree", "rock", "brush", "rubble")
    spots = [(x + 0.5, y + 0.5, noise(x, y, 3)) for x, y in sorted(cells)]
    shadows = ""
    if name not in ("brush", "rubble"):
        dots = "".join(f"M{x + 0.08:g} {y + 0.12:g}h0" for x, y, _ in spots)
        shadows = (
            f'<path d="{dots}" stroke="#0007" stroke-width="{1.2 if name == "tree" else 1}"'
            ' stroke-linecap="round" opacity=".6"/>'
        )
    turn = 360 if name in ("brush", "rubble") else 70 * natural
    return shadows + "".join(
        f'<use href="#t-{name}" transform="translate({x} {y}) rotate({(spin - 0.5) * turn:.0f})'
        f' scale({1 + natural * (spin * 7 % 1 - 0.45) / 4:.2f})"/>'
        for x, y, spin in spots
    )


def _layers(drawn: Map) -> str:
    kinds: dict[str, set[Cell]] = defaultdict(set)
    for cell, terrain in drawn.terrain():
        kinds[terrain.name].add(cell)
    used = dict.fromkeys((drawn.ground, *kinds))
    size = f'width="{drawn.width}" height="{drawn.height}"'
    _floor_under_things(kinds)
    parts = [
        f"<defs>{''.join(map(definition, used))}{_LIGHT}</defs>",
        f'<rect {size} fill="url(#t-{drawn.ground})"/>',
    ]
    if cells := kinds["earth"]:
        parts.append(_edged(flowing(_past_the_edge(cells, drawn)), "earth", ("#6e5a4055", 0.22)))
    if cells := kinds["stone"]:
        parts.append(_edged(squared(cells), "stone", ("#0003", 0.1)))
    if cells := kinds["water"]:
        path = flowing(_past_the_edge(_bridged(cells, kinds["wood"]), drawn))
        parts.append(_edged(path, "water", ("#0002", 0.36), ("#a8996f", 0.2), ("#a6d8dc", 0.07)))
    if cells := kinds["wood"]:
        parts.append(_edged(squared(cells), "wood", ("#0003", 0.24), ("#3e2a18", 0.1)))
    if cells := kinds["carpet"]:
        parts.append(_edged(squared(cells), "carpet", ("#c99a52", 0.08)))
    lines = [f"M{x} 0V{drawn.height}" for x in range(1, drawn.width)]
    lines += [f"M0 {y}H{drawn.width}" for y in range(1, drawn.height)]
    parts.append(f'<path d="{"".join(lines)}" stroke="#10131a" stroke-width=".025" opacity=".3"/>')
    parts += [_things(name, kinds[name]) for name in ("brush", "rubble") if kinds[name]]
    parts += [
        f'<circle cx="{prop.at[0] + 0.5}" cy="{prop.at[1] + 0.5}" r="3" fill="url(#t-glow)"/>'
        for prop in drawn.props
        if prop.glow
    ]
    for level in "123456789":
        rows = enumerate(drawn.heights)
        if cells := {(x, y) for y, row in rows for x, digit in enumerate(row) if digit >= level}:
            parts.append(_RAISED.format(squared(cells)))
    if cells := kinds["masonry"]:
        edges = (("#0002", 0.6), ("#0003", 0.3), ("#15161a", 0.1), ("#9b978c", 0.05))
        parts.append(_edged(squared(cells), "masonry", *edges))
    walls = "".join(f"M{x1:g} {y1:g}L{x2:g} {y2:g}" for x1, y1, x2, y2 in drawn.walls)
    parts += [
        f'<path d="{walls}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'
        for colour, width in (("#0003", 0.4), ("#1c1d22", 0.22), ("#a7a396", 0.12))
        if walls
    ]
    parts += [_things(n, kinds[n]) for n in ("pillar", "crate", "rock", "tree") if kinds[n]]
    parts.append(f'<rect {size} fill="url(#t-dusk)"/>')
    return f'<g stroke-linejoin="round">{"".join(parts)}</g>'


_RAISED = (
    '<path d="{0}" fill="none" stroke="#0005" stroke-width=".2" transform="translate(.04 .07)"/>'
    '<path d="{0}" fill="#fff2" fill-rule="evenodd" stroke="#fff9" stroke-width=".05"/>'
)


def _floor_under_things(kinds: dict[str, set[Cell]]) -> None:
    """A pillar or rubble in a paved room stands on the paving, not on a square of grass."""
    standing = kinds["pillar"] | kinds["crate"] | kinds["rubble"]
    for floor in ("stone", "wood"):
        cells = kinds[floor]
        for _ in range(2):
            cells |= {
                (x, y)
                for x, y in standing
                if len(cells & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}) >= 2
            }


def terrain(drawn: Map) -> Markup:
    props = [
        h.use(
            class_="prop lit" if prop.glow else "prop",
            href=symbol(prop.icon),
            x=f"{prop.at[0] + 0.14:g}",
            y=f"{prop.at[1] + 0.14:g}",
            width=".72",
            height=".72",
        )
        for prop in drawn.props
    ]
    box = f"0 0 {drawn.width} {drawn.height}"
    return Markup(h.svg(viewBox=box, aria_hidden="true")[Markup(_layers(drawn)), props])


def thumbnail(fight: AnyFight) -> str:
    """A picture of the map with a dot for each creature, as a URL that needs no other file."""
    drawn = fight.field.map

    def dot(me: Any) -> str:
        x, y, colour = *(at + me.size / 2 for at in me.at), _DOTS[fight.sides.index(me.side) % 4]
        return f'<circle cx="{x}" cy="{y}" r="{me.size * 0.4:g}" fill="{colour}"/>'

    dots = f'<g stroke="#fff" stroke-width=".12">{"".join(map(dot, fight.creatures))}</g>'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {drawn.width} {drawn.height}"'
        f' width="{drawn.width * 20}" height="{drawn.height * 20}">{_layers(drawn)}{dots}</svg>'
    )
    return "data:image/svg+xml," + quote(svg.replace('"', "'"), safe=" '=/:.,()<>")
