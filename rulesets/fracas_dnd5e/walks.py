"""What a walk costs, by each kind of speed, and who is in its way."""

from __future__ import annotations

from functools import partial
from typing import get_args

from fracas.geometry.grid import Cell, Cells, Footprint, distance, rise
from fracas.movement import Walk
from fracas.zones import Zone
from fracas_dnd5e import (
    barriers,
    book,
    lasting,
    numbers,
    reactions,
    sharing,
    space,
)
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.steps import Move
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, SIZE_RANK, Mode


def modes(fight: Fight, me: Combatant) -> list[Mode]:
    """How it can move from where it is, the most natural way first."""
    if not (me.conditions or me.stats.has_other_speeds):
        return ["walk"]
    aloft = space.altitude(fight, me)
    found: list[Mode] = [m for m in get_args(Mode) if m == "walk" or numbers.speed(fight, me, m)]
    if "prone" in me.conditions and aloft <= 0:
        found = [mode for mode in found if mode in ("walk", "swim")]
    if aloft:
        found = [mode for mode in found if mode == ("fly" if aloft > 0 else "burrow")] or found
    found = [m for m in found if m != "climb" and (m != "swim" or space.in_water(fight, me))]
    return sorted(found, key=lambda m: (m == "burrow", -numbers.speed(fight, me, m), m != "fly"))


def dragged_by(fight: Fight, me: Combatant) -> list[Combatant]:
    held = lasting.holding(fight, me) if fight.state.effects else ()
    return [fight.by_id[each] for each in dict.fromkeys(e.target for e in held)] if held else []


def _feared(fight: Fight, me: Combatant) -> Cells:
    """Where it would be nearer to something that frightens it."""
    cells = 0
    for effect in lasting.imposing(fight, me, "frightened"):
        if numbers.immune(fight, me, "frightened"):
            break
        if (source := fight.by_id.get(effect.source or "")) and source.present:
            cells |= fight.board.grid.around(source, distance(me, source) - 1)
    for _, fear in book.clauses(fight, me, "has:fears-conjured"):
        for zone in fight.state.zones:
            if zone.params.get("link", "") == fear.held.params.get("link"):
                spirit = Footprint(zone.cells[0])
                cells |= fight.board.grid.around(spirit, max(0, distance(me, spirit) - 1))
    return cells


def _climb(fight: Fight, me: Combatant, price: int, start: Cell, end: Cell) -> int:
    """Ruling: a step up or down costs the climb, if that is more than the step."""
    low, high = (space.ground(fight, at, me.size) for at in (start, end))
    if start == me.at and "leaping" in me.conditions:
        low = max(low, min(me.height, high))
    return max(0, price * abs(high - low) - 1)


def _clears(fight: Fight, me: Combatant, zone: Zone, mode: str) -> bool:
    """Whether it goes over or under the zone, or is never slowed by Difficult Terrain."""
    if zone.solid:
        return not book.is_level_with(fight, me, zone)
    if mode == "burrow" or numbers.has(fight, me, "sure-footed"):
        return True
    if mode not in ("fly", "jump"):
        return False
    return not (book.ground_of(zone).fills and book.is_level_with(fight, me, zone))


def walk_of(
    fight: Fight, me: Combatant, feet: int, mode: str, step: Move | None = None
) -> Walk[Combatant]:
    side, rank, grid = me.side, numbers.size(fight, me), fight.board.grid
    special = bool(me.conditions or me.stats.traits)
    passes, through = mode in ("burrow", "jump"), step.through if step else ()
    ghostly = special and (numbers.has(fight, me, "incorporeal") or sharing.enters_any(fight, me))

    def slows(other: Combatant) -> bool:
        if other.side == side or passes or other.stats.size == "tiny":
            return False
        if through and any(holds(each.when, Context(fight, me, other)) for each in through):
            return False  # it goes through only those on whom a step would fall
        if other.height != me.height and rise(me, other):
            return False
        if "has:no-obstacle" in fight.at_work and numbers.has(fight, other, "no-obstacle"):
            return False
        return not (other.conditions and space.is_away(fight, other))

    def blocks(other: Combatant) -> bool:
        if ghostly or not slows(other) or numbers.incapacitated(other) or not distance(me, other):
            return False
        theirs = numbers.size(fight, other) if other.conditions else SIZE_RANK[other.stats.size]
        if theirs > rank and special and numbers.has(fight, me, "nimble"):
            return False
        shares = "has:shares-space" in fight.at_work and numbers.has(fight, other, "shares-space")
        return -2 < theirs - rank < 2 and not shares

    safe = step is not None and not step.provokes
    if special:
        safe = (
            safe
            or bool(numbers.cannot(fight, me, "provoke"))
            or (mode == "fly" and numbers.has(fight, me, "flyby"))
        )
    cost = 1 + ("prone" in me.conditions)
    if (dragged := dragged_by(fight, me)) and not numbers.has(fight, me, "strong-drag"):
        easy = rank if special and numbers.has(fight, me, "wrestler") else rank - 2
        cost += any(0 < numbers.size(fight, each) > easy for each in dragged)
    walk = Walk(
        feet // CELL,
        blocks,
        slows,
        None if safe else partial(reactions.threat, fight, me),
        cost,
        cost + 1,
        me.moved > 0 and not step,
        lambda: (
            numbers.speed(fight, me),
            "prone" in me.conditions,
            len(fight.flow.interludes),
            me.size,
        ),
    )
    walk.wary, walk.friendly, walk.longest = True, True, reactions.longest_reach(fight)
    if mode in ("fly", "burrow", "jump") or (special and numbers.has(fight, me, "sure-footed")):
        walk.eased = grid.all
    elif me.stats.speeds.swim or (me.conditions and numbers.speed(fight, me, "swim")):
        walk.eased = space.water(fight)
    elif fight.scene.underwater:
        walk.cost, walk.rough_cost = cost + 1, cost + 2
    if special and numbers.has(fight, me, "water-walk"):
        walk.eased |= space.water(fight)
    if mode == "swim":
        walk.barred = grid.all & ~space.water(fight) & ~grid.covered(me)
    if "frightened" in me.conditions:
        walk.barred |= _feared(fight, me)
    if fight.field.map.heights and mode not in ("fly", "jump"):
        nimble = numbers.speed(fight, me, "climb") or numbers.has(fight, me, "spider-climb")
        walk.toll = partial(_climb, fight, me, 1 if nimble else 2)
    if fight.state.zones:
        awkward = (zone for zone in fight.state.zones if zone.difficult or zone.solid)
        walk.clears = [zone for zone in awkward if _clears(fight, me, zone, mode)]
        barriers.hinder(fight, me, walk)
    if "alternate-diagonals" in fight.rules.chosen:
        walk.diagonals = me.diagonals
    return walk
