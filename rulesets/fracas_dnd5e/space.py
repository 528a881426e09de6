"""Distance in three dimensions, and who can be reached at all."""

from functools import lru_cache

from fracas.events import Modifier
from fracas.geometry.board import Battlefield
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance, rise
from fracas.geometry.sight import Cover
from fracas_dnd5e import barriers, book
from fracas_dnd5e.state import Combatant, Fight

_COVER = {
    Cover.HALF: Modifier("Half Cover", 2),
    Cover.THREE_QUARTERS: Modifier("Three-Quarters Cover", 5),
}


def apart(a: Combatant, b: Combatant) -> int:
    """Ruling: the largest of the three axes, in cells."""
    return distance(a, b) if a.height == b.height else max(distance(a, b), rise(a, b))


def ground(fight: Fight, at: Cell, size: int = 1) -> int:
    """The highest ground under a footprint."""
    drawn = fight.field.map
    if not drawn.heights:
        return 0
    return max(drawn.ground_at((at[0] + i, at[1] + j)) for i in range(size) for j in range(size))


def altitude(fight: Fight, me: Combatant) -> int:
    """Cells above the ground; below it, for a burrower."""
    return me.height - ground(fight, me.at, me.size)


@lru_cache(maxsize=8)
def _water(field: Battlefield) -> Cells:
    return field.grid.pack(cell for cell, kind in field.map.terrain() if kind.name == "water")


def water(fight: Fight) -> Cells:
    return fight.board.grid.all if fight.scene.underwater else _water(fight.field)


def in_water(fight: Fight, me: Combatant) -> bool:
    wet = bool(water(fight) & fight.board.grid.covered(me))
    return wet and (fight.scene.underwater or altitude(fight, me) <= 0)


def is_away(fight: Fight, me: Combatant) -> bool:
    return bool(me.conditions) and "away" in book.of(fight, me).by


def _elsewhere(fight: Fight, me: Combatant, other: Combatant) -> str:
    """Two who are away meet only if they have gone to the same place."""
    if "away" not in book.roster(fight).keys:
        return ""
    mine, theirs = (
        next(iter(book.of(fight, c).by.get("away", ())), (None,))[0] for c in (me, other)
    )
    here, there = (rule and (rule.place or rule.name or rule.kind) for rule in (mine, theirs))
    return "" if here == there else (theirs and theirs.place) or "on another plane"


def cut_off(fight: Fight, me: Combatant, other: Combatant, origin: Body | None = None) -> str:
    """Why nothing that it does can touch the other, at any distance; empty if something can.

    Barriers are judged from the `origin`, if what it does spreads from elsewhere.
    """
    if me is other and not origin:
        return ""
    if inside := fight.state.inside:
        mine, theirs = inside.get(me.id), inside.get(other.id)
        if mine != theirs and mine != other.id and theirs != me.id:
            return "behind total cover"
    if (me.conditions or other.conditions) and (found := _elsewhere(fight, me, other)):
        return found
    if me.height != other.height and min(altitude(fight, me), altitude(fight, other)) < 0:
        return "behind total cover"
    return barriers.between(fight, origin or me, other) if fight.state.zones else ""


def any_cut_off(fight: Fight) -> bool:
    """False if `cut_off` is empty for every pair."""
    if fight.state.inside or fight.field.map.heights or "away" in book.roster(fight).keys:
        return True
    return any(me.height < 0 for me in fight.creatures) or bool(barriers.standing(fight))


def out_of_reach(fight: Fight, me: Combatant, other: Combatant, cells: int) -> str:
    if me.height != other.height and not fight.theater and (gap := apart(me, other)) > cells:
        length = fight.rules.length
        return f"out of range ({length(gap)} away, reaches {length(cells)})"
    return fight.out_of_reach(me, other, cells) or cut_off(fight, me, other)


def cover(fight: Fight, me: Combatant, target: Combatant, cells: int = 0) -> Modifier | None:
    """The bonus to the target's AC and Dexterity saves. Nobody is in the way of a flier.

    `cells` is how far apart they are, if that is known.
    """
    if me is target:
        return None
    if fight.theater:
        return _given_cover(fight, target)
    for barrier, zone in barriers.standing(fight) if fight.state.zones else ():
        if barrier.shelters(fight, zone, me, target):
            return _COVER[Cover.THREE_QUARTERS]
    crowded = me.height == target.height and (cells or distance(me, target)) > 1
    if crowded and ("away" in fight.at_work or "has:no-cover" in fight.at_work):
        found = _COVER.get(fight.board.sight.cover(me, target, _screens(fight, target)))
    else:
        found = _COVER.get(fight.cover(me, target, creatures=crowded))
    return found or (_given_cover(fight, target) if "has:half-cover" in fight.at_work else None)


def _screens(fight: Fight, target: Combatant) -> list[Combatant]:
    """Those whose bodies can be cover for it."""
    here = (c for c in fight.creatures if c.state == "up" and not is_away(fight, c))
    return [c for c in here if not book.clauses(fight, c, "has:no-cover", target)]


def _given_cover(fight: Fight, target: Combatant) -> Modifier | None:
    return _COVER[Cover.HALF] if book.clauses(fight, target, "has:half-cover") else None


def cover_at(fight: Fight, origin: Cell, target: Combatant) -> Modifier | None:
    """Against an effect that spreads from a point."""
    bodies = _screens(fight, target) if "has:no-cover" in fight.at_work else ()
    hands = [each for each in bodies if "interposing" in each.conditions]
    given = None if fight.theater else fight.board.sight.cover(Footprint(origin), target, hands)
    found = _COVER.get(given) if given else None
    return found or _given_cover(fight, target)


def opposite(a: Combatant, b: Combatant, target: Combatant) -> bool:
    """Whether the two are on opposite sides, or corners, of the target."""

    def side(me: Combatant, axis: int) -> int:
        low, start = target.at[axis], me.at[axis]
        return (start >= low + target.size) - (start + me.size <= low)

    return all(side(a, axis) == -side(b, axis) for axis in (0, 1))
