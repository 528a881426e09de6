"""Areas in three dimensions: how high one is placed, and how a Cone or a Line is tilted.

An order names only a cell. The area goes toward whoever is there, or else where it does most good.
"""

from collections.abc import Callable, Iterable
from math import sqrt
from typing import TypeVar

from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Cell, distance, rise
from fracas_dnd5e import space
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

Way = TypeVar("Way")
Slope = tuple[int, int]
"""Cells along, and cells up."""
Catches = Callable[[Combatant], bool]


def matters(fight: Fight, me: Combatant) -> bool:
    """Whether anything is above or below it, or it is off the ground."""
    if fight.theater:
        return False
    return bool(me.height or fight.field.map.heights) or any(c.height for c in fight.creatures)


def _occupant(fight: Fight, cell: Cell) -> Combatant | None:
    return next(iter(fight.within(fight.board.grid.one(cell))), None)


def floor_at(fight: Fight, cell: Cell | None) -> int:
    """The height of whoever is there, or else of the ground."""
    if cell is None:
        return 0
    there = _occupant(fight, cell)
    return there.height if there else space.ground(fight, cell)


def _gap(me: Combatant, height: int) -> int:
    return max(0, me.height - height, height - me.height - me.size + 1)


def out_of_range(fight: Fight, me: Combatant, height: int, cells: int) -> str:
    if (gap := _gap(me, height)) <= cells:
        return ""
    length, way = fight.rules.length, "up" if height > me.height else "down"
    return f"that spot is out of range ({length(gap)} {way}, reaches {length(cells)})"


def _best(
    me: Combatant,
    action: Action,
    ways: Iterable[Way],
    among: list[Combatant],
    catches: Callable[[Way, Combatant], bool],
) -> Way:
    """The first of those that catch most of whom it is meant for, and fewest of the rest."""

    def gain(way: Way) -> int:
        meant = ((c.side == me.side) == action.helpful for c in among if catches(way, c))
        return sum(1 if each else -1 for each in meant)

    return max(dict.fromkeys(ways), key=gain)


def tall(action: Action, shape: Shape) -> int:
    return action.area.height // CELL if action.area and shape.kind == "cylinder" else shape.size


def height_of(fight: Fight, me: Combatant, action: Action, shape: Shape, cell: Cell) -> int:
    """Of a placed area. A Cylinder, or one that lasts, is not raised to find a flier."""
    steps = action.steps or (action.options[0].steps if action.options else ())
    if "not airborne" in action.affects or any(_lies_flat(step) for step in steps):
        return space.ground(fight, cell)
    if shape.kind == "cylinder" or all(step.once for step in steps) or _occupant(fight, cell):
        return floor_at(fight, cell)
    among, far = fight.within(area(fight.board, shape, me, cell)), tall(action, shape)
    meant = (c.height for c in among if (c.side == me.side) == action.helpful)
    heights = [space.ground(fight, cell), *meant]
    near = [each for each in heights if _gap(me, each) <= action.furthest // CELL]
    return _best(me, action, near or heights[:1], among, lambda at, c: abs(c.height - at) <= far)


def why_not_place(fight: Fight, me: Combatant, action: Action, shape: Shape, cell: Cell) -> str:
    far = max(1, action.furthest // CELL)
    if max(_gap(me, floor_at(fight, cell)), _gap(me, space.ground(fight, cell))) <= far:
        return ""  # so there is no need to see whom it would catch
    return out_of_range(fight, me, height_of(fight, me, action, shape, cell), far)


def _lies_flat(step: object) -> bool:
    return bool(getattr(step, "difficult", False)) and getattr(step, "height", 0) == CELL


def _slope(me: Combatant, other: Combatant) -> Slope:
    up = rise(me, other) * (1 if other.height > me.height else -1)
    return distance(me, other) or int(not up), up


def tilted(fight: Fight, me: Combatant, action: Action, shape: Shape, cell: Cell) -> Catches:
    """Whom a Cone or a Line meets, of those whose cells it covers."""

    def meets(axis: Slope, other: Combatant) -> bool:
        (a, b), (x, z) = axis, _slope(me, other)
        length = sqrt(a * a + b * b)
        along, aside = (a * x + b * z) / length, abs(a * z - b * x) / length
        width = along if shape.kind == "cone" else shape.width
        return along > 0 and 2 * aside <= width + other.size

    among = fight.within(area(fight.board, shape, me, cell))
    axes = [(1, 0), *(_slope(me, each) for each in among if rise(me, each))]
    if (there := _occupant(fight, cell)) and there in among:
        axes = [axis for axis in axes if meets(axis, there)]
    axis = _best(me, action, axes, among, meets)
    return lambda other: meets(axis, other)


def landing(fight: Fight, me: Combatant, cell: Cell, feet: int) -> int:
    """After a teleport: the ground, unless it is in the air and that is too far down."""
    ground = space.ground(fight, cell, me.size)
    stays = me.height - ground > feet // CELL and space.altitude(fight, me) > 0
    return me.height if stays else ground


def why_not_land(fight: Fight, me: Combatant, feet: int, cell: Cell) -> str:
    if not fight.board.grid.inside((cell[0] + me.size - 1, cell[1] + me.size - 1)):
        cell = fight.room_near(cell, me.size, me) or me.at
    return out_of_range(fight, me, landing(fight, me, cell, feet), feet // CELL)
