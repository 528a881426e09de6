"""Whom a technique can be aimed at, and whom it catches."""

from functools import lru_cache, partial
from math import atan2

from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.offers import Area, Targets
from fracas_dc20 import conditions
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import Technique


def aim(fight: Fight, me: Combatant, made: Technique) -> Targets[Combatant] | Area | None:
    """A diagonal is 1 Space, so a sphere is a square on the map."""
    match made.area:
        case "sphere":
            return Area(Shape("cube", made.across), made.range)
        case "aura":
            return Area(Shape("emanation", made.across))
        case "cone" | "line":
            return Area(Shape(made.area, made.across))
    if made.does == "rush":
        return None
    return Targets(partial(why_not, fight, me, made), made.range)


def span(made: Technique) -> int:
    """How far off the furthest creature that it can catch may be."""
    if made.area == "one" or made.area == "arc":
        return made.long_range or made.range
    return made.range + made.across - 1 if made.area == "sphere" else made.across


def why_not(fight: Fight, me: Combatant, made: Technique, target: Combatant) -> str:
    if made.hostile:
        return why_not_harm(fight, me, made.long_range or made.range, target)
    return "" if target is me else fight.out_of_reach(me, target, made.range)


def why_not_harm(fight: Fight, me: Combatant, reach: int, target: Combatant) -> str:
    if target is me:
        return "the attacker"
    if target in conditions.sources(fight, me, "charmed"):
        return f"the one who has {me.name} Charmed"
    return fight.out_of_reach(me, target, reach)


def caught(fight: Fight, me: Combatant, made: Technique, aimed: list[Combatant]) -> list[Combatant]:
    """Enemies first. An aura, and an area swept with a weapon, spare allies."""
    if made.area == "one" or not aimed:
        return aimed
    found = _arc(fight, me, made.across, aimed[0]) if made.area == "arc" else aimed
    spared = conditions.sources(fight, me, "charmed")
    choosy = made.weapon or made.area == "aura"
    found = [c for c in found if c not in spared and (c.side != me.side or not choosy)]
    return sorted(found, key=lambda each: each.side == me.side)


@lru_cache(maxsize=32)
def _runs(size: int, reach: int) -> list[frozenset[Cell]]:
    """Each run of Spaces as long as one side of the ring round a footprint at 0,0."""
    span, middle, body = range(-reach, size + reach), (size - 1) / 2, Footprint((0, 0), size)
    ring = [(i, j) for i in span for j in span if distance(body, Footprint((i, j)))]
    ring.sort(key=lambda at: atan2(at[1] - middle, at[0] - middle))
    length = len(ring) // 4 + 1
    return [frozenset((ring + ring)[start : start + length]) for start in range(len(ring))]


def _arc(fight: Fight, me: Combatant, reach: int, target: Combatant) -> list[Combatant]:
    """Of the runs that hold the target, the one with most other enemies."""
    near = (c for c in fight.creatures if c.side != me.side and distance(me, c) <= reach)
    others = [c for c in near if c is not target and c.present and fight.sees(me, c)]
    best, (x, y) = [target], me.at
    cells = {
        c: [(c.at[0] + i - x, c.at[1] + j - y) for i in range(c.size) for j in range(c.size)]
        for c in (target, *others)
    }
    for run in _runs(me.size, reach) if others else ():
        if not run.isdisjoint(cells[target]):
            inside = [c for c in others if not run.isdisjoint(cells[c])]
            best = [target, *inside] if len(inside) >= len(best) else best
    return best
