"""Whom an action may be aimed at, and whom its area catches."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import fracas_dnd5e.use as uses
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Cell, rise
from fracas.offers import Area, Targets
from fracas_dnd5e import numbers, space
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.actions import Action, Region
from fracas_dnd5e.schema.phrases import holds, said
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL


def _forbidden(fight: Fight, me: Combatant, action: Action, target: Combatant) -> str:
    """One who is Charmed can neither attack the charmer nor aim harm at them."""
    if me.conditions and not action.helpful and "charmed" in me.conditions:
        for effect in fight.state.effects:
            kinds = (effect.kind, *(effect.look.implies if effect.look else ()))
            if effect.target == me.id and effect.source == target.id and "charmed" in kinds:
                return "its charmer"
    return ""


def furthest(fight: Fight, me: Combatant, action: Action) -> int:
    """In cells."""
    if action.reach and not action.range and action.is_attack:
        return numbers.reach(fight, me, action.reach) // CELL
    return action.furthest // CELL


def why_not(fight: Fight, me: Combatant, deed: Deed, target: Combatant) -> str:
    action = deed.action
    if target is me and not action.helpful:
        return "the attacker"
    if found := space.out_of_reach(fight, me, target, furthest(fight, me, action)):
        return found
    if action.affects:
        context = Context(fight, me, target, held=deed.held)
        for phrase in action.affects:
            if not holds((phrase,), context):
                return said((phrase,), "no legal target: only if ")
    if action.is_attack and (ban := numbers.cannot(fight, me, "attack", target)):
        return f"no legal target, because of {ban}"
    return _forbidden(fight, me, action, target)


def shape_of(fight: Fight, me: Combatant, region: Region, upcast: int = 0) -> Shape:
    """Ruling: creatures never stop in one space, so its own space reaches those beside it."""
    if region.shape == "space":
        return Shape("cube", 1)
    cells = max(1, (region.size + upcast * region.upcast) // CELL)
    return Shape(region.shape, cells, region.width // CELL, "square-areas" in fight.rules.chosen)


def aim(
    fight: Fight, me: Combatant, deed: Deed, upcast: int = 0, level: int = 1
) -> Targets[Combatant] | Area | None:
    action = deed.action
    if deed.known and deed.known.self_only:
        return None
    if region := action.area:
        barred = partial(_forbidden, fight, me, action) if "charmed" in me.conditions else None
        if region.shape == "space":
            if fight.theater:
                return None
            size = me.size if action.teleports else 1
            taken = partial(in_the_way, me)
            return Area(Shape("cube", size), action.furthest // CELL, taken)
        return Area(shape_of(fight, me, region, upcast), max(1, action.furthest // CELL), barred)
    if not action.furthest:
        return None
    count = action.targets + upcast * action.upcast_targets
    count += uses.cantrip_tier(level) * action.cantrip_targets
    near = (action.range or action.furthest) // CELL
    return Targets(partial(why_not, fight, me, deed), near, count, action.repeat)


def in_the_way(me: Combatant, other: Combatant) -> str:
    return "" if other is me else "in that space"


def caught(
    use: uses.Use,
    region: Region,
    affects: Iterable[str],
    among: Iterable[Combatant],
    centre: Combatant | None,
) -> list[Combatant]:
    """Those whom an area really touches: not too far above or below it, nor cut off from it."""
    fight, me = use.fight, use.me
    tall = shape_of(fight, me, region, use.upcast).size
    found = []
    for other in among:
        gap = rise(centre, other) if centre else abs(other.height - floor_at(fight, use.cell))
        near = fight.theater or gap <= tall or region.shape == "cylinder"
        context = Context(fight, me, other, use.moment, use, use.held)
        if near and not space.cut_off(fight, centre or me, other) and holds(affects, context):
            found.append(other)
    return found


def floor_at(fight: Fight, cell: Cell | None) -> int:
    """Ruling: a point is aimed at the height of whoever is there, or else at the ground."""
    if cell is None:
        return 0
    there = fight.within(fight.board.grid.one(cell))
    return there[0].height if there else space.ground(fight, cell)


def aim_at(use: uses.Use, centre: Combatant) -> None:
    """Place the action's area with no one to ask: on that creature, or toward it."""
    fight, region = use.fight, use.action.area
    if region and region.shape != "space":
        use.cell = centre.at
        use.area = area(fight.board, shape_of(fight, use.me, region, use.upcast), use.me, centre.at)
        use.targets = fight.within(use.area)
