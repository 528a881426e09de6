"""Movement that is not a walk: being pushed or pulled, teleporting and falling."""

from __future__ import annotations

from fracas.dice import Dice
from fracas.effects import Condition, Effect
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.movement import no_room
from fracas_dnd5e import barriers, damage, elevation, lasting, numbers, space, triggers, zones
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

_MOST_FALL_DICE = 20
PERCHED = "perched"
_PERCH = Condition("Perched", "It stands on a barrier, and falls once off it.", "falling")


def push(fight: Fight, target: Combatant, source: Combatant, feet: int) -> None:
    """Straight away from the source, or toward it if negative, until something is in the way."""
    dx, dy = (2 * (target.at[i] - source.at[i]) + target.size - source.size for i in (0, 1))
    slide(fight, target, source, (dx, dy) if dx or dy else (int(feet > 0), 0), feet)


def slide(fight: Fight, target: Combatant, source: Combatant, toward: Cell, feet: int) -> None:
    if target.id in fight.state.inside or numbers.cannot(fight, target, "be-moved"):
        return
    dx, dy = toward
    longest, way = max(abs(dx), abs(dy), 1), 1 if feet > 0 else -1
    grid, gait, (x, y), at = fight.board.grid, fight.board.gait(target.size), target.at, target.at
    barred = barriers.barred(fight, target)
    path: list[Cell] = []
    for step in range(1, abs(feet) // CELL + 1):
        onward = (x + way * round(dx * step / longest), y + way * round(dy * step / longest))
        there = Footprint(onward, target.size)
        if not grid.has(gait.step(grid.one(at)), onward):
            break
        met = (c for c in fight.within(grid.covered(there)) if distance(c, target))
        if no_room(fight, target, onward) and any(met):  # it may leave a space that it shares
            break
        if space.ground(fight, onward, target.size) > max(target.height, 0) or any(
            z.solid for z in fight.zones_at(there)
        ):
            break
        if barred & grid.covered(there):
            break
        path.append(at := onward)
        if way < 0 and distance(there, source) <= 1:
            break
    if at != target.at:
        fight.place(target, at, source)
        zones.drag_through(fight, target, path)
        keep_up(fight, target)
        lasting.settle(fight)


def may_teleport(fight: Fight, me: Combatant, to: Cell | None) -> bool:
    """It may roll, and the log says what stops it. With no cell, the way leads off the map."""
    if ban := numbers.cannot(fight, me, "teleport"):
        fight.note(f"{me.name} cannot teleport: {ban}", me)
    return me.present and not ban and barriers.let_teleport(fight, me, to)


def teleport_clear(fight: Fight, me: Combatant, feet: int) -> bool:
    """With no map: out of any grapple, stomach or cage, and beside nobody."""
    if not may_teleport(fight, me, None):
        return False
    fight.note(f"{me.name} teleports up to {feet} ft", me)
    fight.state.inside.pop(me.id, None)
    fight.seat(me)
    for effect in [*lasting.imposing(fight, me, "grappled"), *lasting.holding(fight, me)]:
        lasting.end(fight, effect)
    lasting.settle(fight)
    return True


def teleport(fight: Fight, me: Combatant, at: Cell, feet: int = 0) -> None:
    """To the nearest free place, if that one is taken. `feet` limits how far down it goes."""
    if not may_teleport(fight, me, at):
        return
    fight.state.inside.pop(me.id, None)
    at = fight.room_near(at, me.size, me) or me.at
    height = elevation.landing(fight, me, at, feet) if feet else space.ground(fight, at, me.size)
    fight.place(me, at, me)
    me.height = height
    keep_up(fight, me)
    lasting.settle(fight)


def _stays_aloft(fight: Fight, me: Combatant) -> bool:
    if me.stats.speeds.hover or numbers.has(fight, me, "hover") or fight.scene.underwater:
        return True
    if me.id in fight.state.inside:
        return True
    for effect in lasting.imposing(fight, me, "grappled"):
        if effect.source and space.altitude(fight, fight.by_id[effect.source]) > 0:
            return True
    grounded = "prone" in me.conditions or numbers.incapacitated(me)
    if grounded or numbers.speed(fight, me, "fly"):
        return not grounded
    is_held = "restrained" in me.conditions or "grappled" in me.conditions
    return bool(me.stats.speeds.fly) and not is_held and numbers.has(fight, me, "keeps-aloft")


def _perch(fight: Fight, me: Combatant, *, rests: bool) -> None:
    """The effect has `settle` look again whenever anything changes."""
    if rests and PERCHED not in me.conditions:
        fight.add_effect(Effect(PERCHED, me.id, None, None, {}, _PERCH))
    elif not rests and PERCHED in me.conditions:
        fight.end(fight.effects_on(me, PERCHED)[0])


def keep_up(fight: Fight, me: Combatant, *, jumped: int = 0) -> None:
    """It falls if it is in the air with nothing to keep it there. `jumped` cells do no harm."""
    if not me.present or (drop := space.altitude(fight, me)) <= 0 or _stays_aloft(fight, me):
        _perch(fight, me, rests=False)
        return
    drop = me.height - barriers.stopped_at(fight, me, me.height - drop)
    me.height -= drop
    _perch(fight, me, rests=space.altitude(fight, me) > 0)
    if drop <= jumped:
        return
    fight.note(f"{me.name} falls {drop * CELL} ft", me)
    if drop > 1:
        triggers.fire(fight, "falling", me, me)
    if (dice := min(_MOST_FALL_DICE, drop // 2)) and not numbers.has(fight, me, "feather-fall"):
        hurt = fight.roll(Dice.of(dice, 6), "Falling damage", me).total
        if any(damage.deal(fight, me, {"bludgeoning": hurt}, None).values()):
            lasting.impose(fight, me, "prone")
