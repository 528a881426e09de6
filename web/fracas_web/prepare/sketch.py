"""A small, plain picture of an encounter for the library. Local storage has little room."""

from urllib.parse import quote

from fracas.fight import AnyFight
from fracas.geometry.grid import Cell
from fracas_web.board.contours import squared

_COLOURS = {
    "grass": "#5d7f45",
    "stone": "#85827a",
    "earth": "#8a6a45",
    "sand": "#cdb581",
    "wood": "#9a6f3e",
    "snow": "#dde5ec",
    "water": "#3f7fa6",
    "tree": "#2c5230",
    "difficult": "#0003",
    "blocked": "#2b2d36",
    "carpet": "#7d2f35",
}
_SIDES = ("#3d8bff", "#ff4b3e", "#58d26b")
_LONGEST_PATH = 4000


def sketch(fight: AnyFight) -> str:
    """As a URL that needs no other file."""
    drawn, groups = fight.field.map, dict[str, list[Cell]]()
    for cell, terrain in drawn.terrain():
        groups.setdefault(
            _COLOURS.get(terrain.name) or _COLOURS.get(terrain.rule, "#0003"), []
        ).append(cell)
    paths = [(f"fill='{colour}'", squared(cells)) for colour, cells in groups.items()]
    walls = "".join("M{:.3g} {:.3g} {:.3g} {:.3g}".format(*wall) for wall in drawn.walls)
    paths.append(("stroke='#1c1d22' stroke-width='.25'", walls))
    for number, side in enumerate(fight.sides):
        dots = "".join(
            f"M{me.at[0] + me.size / 2:g} {me.at[1] + me.size / 2:g}h0"
            for me in fight.creatures
            if me.side == side
        )
        paths.append((f"stroke='{_SIDES[number % len(_SIDES)]}' stroke-linecap='round'", dots))
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {drawn.width} {drawn.height}'"
        f" fill-rule='evenodd' style='background:{_COLOURS[drawn.ground]}'>"
        + "".join(f"<path {look} d='{d}'/>" for look, d in paths if len(d) <= _LONGEST_PATH)
        + "</svg>"
    )
    return "data:image/svg+xml," + quote(svg, safe=" '=/:.<>")
