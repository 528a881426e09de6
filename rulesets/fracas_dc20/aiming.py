"""Whom a technique can be aimed at, and whom it catches."""

from functools import partial
from math import atan2

from fracas.geometry.areas import Shape
from fracas.geometry.grid import Footprint, distance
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


def _arc(fight: Fight, me: Combatant, reach: int, target: Combatant) -> list[Combatant]:
    """Of the runs of Spaces as long as one side of its ring, the one with most other enemies."""
    grid, (x, y), middle = fight.board.grid, me.at, (me.size - 1) / 2
    span = range(-reach, me.size + reach)
    ring = [(x + i, y + j) for i in span for j in span if distance(me, Footprint((x + i, y + j)))]
    ring.sort(key=lambda at: atan2(at[1] - y - middle, at[0] - x - middle))
    length, best = len(ring) // 4 + 1, [target]
    for start in range(len(ring)):
        inside = fight.within(grid.pack((ring + ring)[start : start + length]))
        others = [c for c in inside if c is not target and c.side != me.side and fight.sees(me, c)]
        if target in inside and len(others) >= len(best):
            best = [target, *others]
    return best
