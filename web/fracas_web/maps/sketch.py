"""Changes to a map. Each returns a new one, or raises `BadInput` if that would pass a limit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from math import dist, floor
from typing import Any

from fracas.geometry.board import Battlefield
from fracas.geometry.clipping import Span, clipped, inside, stretch
from fracas.geometry.grid import Cell, Grid
from fracas.geometry.maps import Backdrop, Door, Light, Map, Prop
from fracas.geometry.segments import Line
from fracas.models import reading
from fracas_web.maps.aligning import squares

Spot = tuple[float, float]
_CLOSE = 0.01


def changed(drawn: Map, **fields: Any) -> Map:
    with reading():
        return Map.model_validate(dict(drawn) | fields)


def with_picture(drawn: Map, picture: Backdrop) -> Map:
    """The map takes the picture's size."""
    return changed(resized(drawn, *squares(picture)), picture=picture)


def written(drawn: Map) -> dict[str, Any]:
    return drawn.model_dump(mode="json", exclude_defaults=True)


def opened(source: object) -> Map:
    """The map with all of its terrain in `rows`."""
    with reading("map"):
        drawn = Map.model_validate(source)
    drawn = painted(painted(drawn, drawn.difficult, ":"), drawn.blocked, "#")
    return changed(drawn, difficult=(), blocked=())


# Cells


def _rows(drawn: Map, field: str) -> tuple[tuple[str, ...], str]:
    """`rows` or `heights` written out, and the letter that stands for nothing there."""
    blank = "." if field == "rows" else "0"
    return getattr(drawn, field) or (blank * drawn.width,) * drawn.height, blank


def painted(drawn: Map, cells: Iterable[Cell], mark: str, field: str = "rows") -> Map:
    rows, blank = _rows(drawn, field)
    touched: dict[int, list[str]] = {}
    for x, y in cells:
        if 0 <= x < drawn.width and 0 <= y < drawn.height:
            if y not in touched:
                touched[y] = list(rows[y])
            touched[y][x] = mark
    rows = tuple("".join(touched[y]) if y in touched else row for y, row in enumerate(rows))
    return drawn.model_copy(update={field: rows if any(row.strip(blank) for row in rows) else ()})


def region(drawn: Map, start: Cell, field: str = "rows") -> set[Cell]:
    """The cells like this one that join it, as far as any wall or door."""
    grid = Grid(drawn.width, drawn.height)
    if not grid.inside(start):
        return set()
    rows, _ = _rows(drawn, field)
    like = rows[start[1]][start[0]]
    same = grid.pack((x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == like)
    east, south, *_ = Battlefield(drawn.model_copy(update={"rows": ()})).board(()).exits
    found, last, down = grid.pack([start]), 0, grid.stride
    while found != last:
        last = found
        onward = (found & east) << 1 | (found & south) << down
        found |= same & (onward | found >> 1 & east | found >> down & south)
    return set(grid.unpack(found))


def with_light(drawn: Map, light: Light) -> Map:
    """Placing the very same one again takes it away."""
    others = [each for each in drawn.lights if each.at != light.at]
    return changed(drawn, lights=others + [light] * (light not in drawn.lights))


def with_prop(drawn: Map, prop: Prop) -> Map:
    """The same again takes it away. One that glows comes, and goes, with a torch's light."""
    others, lights = [each for each in drawn.props if each.at != prop.at], list(drawn.lights)
    if any(each.at == prop.at and each.glow for each in drawn.props):
        lights = [light for light in lights if light.at != prop.at]
    if prop in drawn.props:
        return changed(drawn, props=others, lights=lights)
    if prop.glow and all(light.at != prop.at for light in lights):
        lights.append(Light(at=prop.at, bright=4, dim=4))
    return changed(drawn, props=[*others, prop], lights=lights)


# Walls and doors


def _share(line: Line, spot: Spot) -> float:
    """How far along the line the spot is; 0 at its start and 1 at its end."""
    dx, dy = line[2] - line[0], line[3] - line[1]
    return ((spot[0] - line[0]) * dx + (spot[1] - line[1]) * dy) / (dx * dx + dy * dy or 1)


def _point(line: Line, share: float) -> Spot:
    return line[0] + (line[2] - line[0]) * share, line[1] + (line[3] - line[1]) * share


def _nearest(line: Line, spot: Spot) -> Spot:
    return _point(line, min(1, max(0, _share(line, spot))))


def _bounds(spots: Sequence[Spot], margin: float) -> Line:
    xs, ys = [x for x, _ in spots], [y for _, y in spots]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _may_meet(line: Line, box: Line) -> bool:
    x1, y1, x2, y2 = line
    left, top, right, bottom = box
    beside = (x1 < left and x2 < left) or (x1 > right and x2 > right)
    return not (beside or (y1 < top and y2 < top) or (y1 > bottom and y2 > bottom))


def _along(line: Line, other: Line) -> Span | None:
    """Where `other` lies on the line, if the two run together and touch."""
    ends = (other[:2], other[2:])
    start, end = sorted(_share(line, at) for at in ends)
    in_line = all(dist(at, _point(line, _share(line, at))) < _CLOSE for at in ends)
    return (start, end) if in_line and start <= 1 and end >= 0 else None


def _without(line: Line, gaps: Iterable[Span | None]) -> list[Line]:
    pieces, at = [], 0.0
    for start, end in (*sorted(filter(None, gaps)), (1, 1)):
        if start > at:
            pieces.append(stretch(line, at, start))
        at = max(at, end)
    return [piece for piece in pieces if piece and dist(piece[:2], piece[2:]) > _CLOSE]


def _cut(walls: Iterable[Line], gap: Line) -> list[Line]:
    box, kept = _bounds((gap[:2], gap[2:]), _CLOSE), list[Line]()
    for wall in walls:
        span = _may_meet(wall, box) and _along(wall, gap)
        kept += _without(wall, [span]) if span else [wall]
    return kept


def with_walls(drawn: Map, lines: Iterable[Line]) -> Map:
    """Walls that run together become one, and doors keep their gaps."""
    walls: list[Line] = list(drawn.walls)
    for line in filter(None, (clipped(each, drawn.width, drawn.height) for each in lines)):
        box = _bounds((line[:2], line[2:]), _CLOSE)
        joined = {w: span for w in walls if _may_meet(w, box) and (span := _along(line, w))}
        shares = [0, 1, *(share for span in joined.values() for share in span)]
        whole = (
            clipped(stretch(line, min(shares), max(shares)) or line, drawn.width, drawn.height)
            or line
        )
        walls = [wall for wall in walls if wall not in joined] if joined else walls
        walls += _without(whole, (_along(whole, door.at) for door in drawn.doors))
    return changed(drawn, walls=walls)


def edge_at(spot: Spot) -> Line:
    """The nearest side of a square."""
    x, y = spot
    if abs(x - round(x)) < abs(y - round(y)):
        return round(x), floor(y), round(x), floor(y) + 1
    return floor(x), round(y), floor(x) + 1, round(y)


def _closest(lines: Iterable[Line], spot: Spot, reach: float) -> Line | None:
    box = _bounds([spot], reach)
    near = [(dist(spot, _nearest(line, spot)), line) for line in lines if _may_meet(line, box)]
    return min(near)[1] if near and min(near)[0] <= reach else None


def doorway_at(drawn: Map, spot: Spot) -> Line:
    """The door that is there; or else a square's width of the wall there, or the nearest edge."""
    if door := _closest((door.at for door in drawn.doors), spot, 0.25):
        return door
    if not (wall := _closest(drawn.walls, spot, 0.35)):
        return edge_at(spot)
    if _along(wall, edge := edge_at(_nearest(wall, spot))):
        return edge
    half = min(0.5, 0.5 / max(_CLOSE, dist(wall[:2], wall[2:])))
    middle = min(1 - half, max(half, _share(wall, spot)))
    return stretch(wall, middle - half, middle + half) or edge


def with_door(drawn: Map, line: Line) -> Map:
    """It takes the place of any wall there. The same door again is opened, or shut."""
    if any(door.at == line for door in drawn.doors):
        doors = [Door(at=d.at, open=not d.open) if d.at == line else d for d in drawn.doors]
        return changed(drawn, doors=doors)
    if not (at := clipped(line, drawn.width, drawn.height)):
        return drawn
    doors = [door for door in drawn.doors if not _overlap(door.at, at)]
    return changed(drawn, walls=_cut(drawn.walls, at), doors=[*doors, Door(at=at)])


def _overlap(line: Line, other: Line) -> bool:
    span = _along(line, other)
    return bool(span and min(1, span[1]) - max(0, span[0]) > _CLOSE)


# Erasing


def _rubbed(drawn: Map, gaps: dict[Line, list[Span | None]], doors: Set[Line]) -> Map:
    pieces = (
        _without(wall, gaps[wall]) if any(gaps.get(wall, ())) else [wall] for wall in drawn.walls
    )
    kept = [door for door in drawn.doors if door.at not in doors]
    return changed(drawn, walls=[piece for each in pieces for piece in each], doors=kept)


def without_walls_at(drawn: Map, spots: Sequence[Spot]) -> Map:
    """Each spot takes the nearest door, or a square's length of the nearest wall."""
    box, doors = _bounds(spots, 0.5), {door.at for door in drawn.doors}
    lines = [line for line in (*doors, *drawn.walls) if _may_meet(line, box)]
    gaps: dict[Line, list[Span | None]] = defaultdict(list)
    for spot in spots:
        if line := _closest(lines, spot, 0.3):
            x, y = map(floor, _point(line, min(0.999, max(0.001, _share(line, spot)))))
            gaps[line].append(inside(line, (x, y, x + 1, y + 1)))
    return _rubbed(drawn, gaps, doors & gaps.keys())


def without_walls_in(drawn: Map, cells: Set[Cell]) -> Map:
    """Those in the cells, and round their edges."""

    def gaps(line: Line) -> list[Span | None]:
        left, top, right, bottom = map(floor, _bounds((line[:2], line[2:]), _CLOSE))
        near = ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
        return [inside(line, (x, y, x + 1, y + 1)) for x, y in near if (x, y) in cells]

    box = _bounds(list(cells), 1.1)
    walls = {wall: gaps(wall) for wall in drawn.walls if _may_meet(wall, box)}
    return _rubbed(drawn, walls, {door.at for door in drawn.doors if any(gaps(door.at))})


def erased(drawn: Map, cells: Set[Cell], what: str) -> Map:
    """`what` is `all`, `terrain`, `walls`, `heights`, or `things` for lights and props."""
    if cells and what in ("all", "walls"):
        drawn = without_walls_in(drawn, cells)
    if what in ("all", "terrain"):
        drawn = painted(drawn, cells, ".")
    if what in ("all", "heights"):
        drawn = painted(drawn, cells, "0", "heights")
    if what in ("all", "things"):
        lights = [light for light in drawn.lights if light.at not in cells]
        drawn = changed(drawn, lights=lights, props=[p for p in drawn.props if p.at not in cells])
    return drawn


# The whole map


def resized(drawn: Map, width: int, height: int, shift: Cell = (0, 0)) -> Map:
    """All that is on it moves by `shift`, and what is then off the map goes."""
    dx, dy = shift

    def rows(field: str) -> tuple[str, ...]:
        old, blank = _rows(drawn, field)
        kept = (old[y - dy] if 0 <= y - dy < len(old) else "" for y in range(height))
        new = tuple((blank * dx + row[max(0, -dx) :]).ljust(width, blank)[:width] for row in kept)
        return new if any(row.strip(blank) for row in new) else ()

    def line(at: Line) -> Line | None:
        return clipped((at[0] + dx, at[1] + dy, at[2] + dx, at[3] + dy), width, height)

    def things(listed: Iterable[Light | Prop]) -> list[Light | Prop]:
        moved = (
            each.model_copy(update={"at": (each.at[0] + dx, each.at[1] + dy)}) for each in listed
        )
        return [each for each in moved if 0 <= each.at[0] < width and 0 <= each.at[1] < height]

    picture = drawn.picture
    return changed(
        drawn,
        width=width,
        height=height,
        rows=rows("rows"),
        heights=rows("heights"),
        walls=list(filter(None, map(line, drawn.walls))),
        doors=[Door(at=at, open=door.open) for door in drawn.doors if (at := line(door.at))],
        lights=things(drawn.lights),
        props=things(drawn.props),
        picture=picture and dict(picture) | {"left": picture.left + dx, "top": picture.top + dy},
    )
