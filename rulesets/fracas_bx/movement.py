"""Moving, closing to melee, the two ways out of it, and flight."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from fracas.fight import AnyFight
from fracas.geometry.grid import Body, Cell, Cells, Footprint
from fracas.geometry.paths import Flood, Route
from fracas.movement import Walk, spread
from fracas.zones import Zone
from fracas_bx import classes, gear, saving, senses, wounds, zones
from fracas_bx.state import Combatant, Fight, Move


def declared_place(fight: Fight, me: Combatant) -> Body:
    move = fight.flow.moves.get(me.id)
    return Footprint(move.path[-1], me.size) if move else me


@contextmanager
def as_declared(fight: Fight, side: str) -> Iterator[None]:
    """Stand a side where it has declared that it will be, to plan from there."""
    moves = fight.flow.moves
    homes = [(me, me.at) for who in moves if (me := fight.by_id[who]).side == side]
    for me, _ in homes:
        me.at = moves[me.id].path[-1]
    try:
        yield
    finally:
        for me, home in homes:
            me.at = home


@dataclass(slots=True)
class PlannedWalk(Walk[Combatant]):
    """A walk among friends who stand where they have declared. It may not end in `shunned`."""

    shunned: Cells = 0

    def flood(
        self, fight: AnyFight, me: Combatant, budget: int, until: Cells = 0
    ) -> tuple[Flood, Cells]:
        with as_declared(fight, me.side):
            flood, ends = Walk.flood(self, fight, me, budget, until)
        return flood, ends & ~self.shunned

    def route(self, fight: AnyFight, me: Combatant, goal: Cell) -> tuple[Route | None, str]:
        with as_declared(fight, me.side):
            route, why_not = Walk.route(self, fight, me, goal)
        if route and fight.board.grid.has(self.shunned, goal):
            return route, "a move out of melee must end clear of the foes that it leaves"
        return route, why_not


def _barring(me: Combatant) -> Callable[[Combatant], bool]:
    passes = "flying" in me.body.tags or "blinks" in me.tags or "flying" in me.conditions
    return lambda other: other.side != me.side and not passes


def planned_walk(fight: Fight, me: Combatant, budget: int, foes: list[Combatant]) -> PlannedWalk:
    """A walk that backs away from the `foes`, if there are any."""
    shunned = 0
    for foe in foes:
        shunned |= fight.board.grid.around(foe, 1, me.size)
    return PlannedWalk(budget, _barring(me), shunned=shunned)


def towards(fight: Fight, me: Combatant, walk: Walk[Combatant], goal: Body) -> Route | None:
    """The route within the budget that ends nearest to the goal, by the real way round."""
    grid = fight.board.grid
    flood, ends = walk.reach(fight, me)
    there = grid.touching(grid.covered(goal), me.size) & fight.board.gait(me.size).places
    here = grid.one(me.at)
    for ring in Flood(fight.board, there, me.size, until=here).rings:
        if ring & here:
            break
        if ring & ends:
            places = grid.unpack(ring & ends)
            return flood.route(min(places, key=lambda at: (spread(at, goal.at), spread(at, me.at))))
    return None


def _caught_by(fight: Fight, me: Combatant, move: Move) -> list[Combatant]:
    unseen = "hidden" in me.conditions or "invisible" in me.conditions
    return [] if move.leaves_melee or unseen else senses.in_melee_with(fight, me)


def wanted(fight: Fight, me: Combatant, move: Move) -> bool:
    """A move to close is dropped once the foe, or another, has come to it."""
    if move.closing_on is None:
        return True
    foe = fight.by_id[move.closing_on]
    there = foe.present and not fight.out_of_reach(me, foe, move.reach)
    return not there and not _caught_by(fight, me, move)


def resolve(fight: Fight, me: Combatant, move: Move) -> None:
    """Make a declared move, or as much of it as can still be made."""
    if foes := _caught_by(fight, me, move):
        fight.note(f"{me.name} is caught in melee by {foes[0].name}, and stays put", me)
        return
    foe = fight.by_id[move.closing_on] if move.closing_on else None
    walk = _walk(me, move.budget if gear.pace(fight, me) else 0)
    goal = move.path[-1]
    if foe and not foe.present:
        others = [each for each in fight.enemies(me) if each.fighting]
        foe = min(others, key=lambda each: spread(each.at, goal), default=None)
    if hazards := zones.hazards(fight, me):  # it goes round them, if it gets there all the same
        careful = replace(walk, barred=hazards)
        if foe and not walk.route_to(fight, me, foe, move.reach):
            walk = careful
        elif foe:
            walk = careful if careful.route_to(fight, me, foe, move.reach) else walk
        elif fight.board.grid.has(careful.reach(fight, me)[1], goal):
            walk = careful
    if foe:
        route = walk.route_to(fight, me, foe, move.reach) or towards(fight, me, walk, foe)
    elif fight.board.grid.has(walk.reach(fight, me)[1], goal):
        route = walk.reach(fight, me)[0].route(goal)
    else:
        fight.note(f"{me.name} finds the way blocked", me)
        route = towards(fight, me, walk, Footprint(goal))
    if route:
        _travel(fight, me, walk, route)


def _walk(me: Combatant, budget: int) -> Walk[Combatant]:
    return Walk(budget, _barring(me), mobility=lambda: me.conditions)


def _leads_elemental(fight: Fight, me: Combatant, route: Route) -> bool:
    """That alone of what needs concentration survives a move at half rate."""
    servants = gear.holding(fight, me, "conjured")
    slow = 2 * route.cost <= gear.pace(fight, me)
    return slow and any("elemental" in each.stats.id and each.side == me.side for each in servants)


def _travel(fight: Fight, me: Combatant, walk: Walk[Combatant], route: Route) -> None:
    if "hidden" in me.conditions:
        skill = classes.MOVE_SILENTLY[min(14, me.level) - 1] * ("thief" in me.tags)
        if not skill or not saving.chance_in(fight, me, "Move silently", skill, 100):
            wounds.lift(fight, me, "hidden")
    if "concentrating" in me.conditions and not _leads_elemental(fight, me, route):
        wounds.lift(fight, me, "concentrating")
    met: list[Zone] = []
    each_step = (lambda: zones.entered(fight, me, met)) if fight.state.zones else None
    walk.travel(fight, me, route, each_step=each_step)
    me.turn.ran += len(route.cells) - 1


def flee(fight: Fight, me: Combatant) -> None:
    """Run from the foes. It is gone once it is off the map's edge or out of their sight."""
    me.last_used["flee"] = fight.state.round
    foes, grid, pace = (
        [f for f in fight.enemies(me) if f.fighting],
        fight.board.grid,
        gear.pace(fight, me),
    )
    if not pace or "idle" in me.flags:
        return
    if fight.theater or "escapes" in me.tags or not foes:
        _leave(fight, me)
        return
    walk = _walk(me, pace)
    flood, ends = walk.reach(fight, me)
    near = 0
    for foe in foes:
        near |= grid.covered(foe)
    # Rings round the foes, by the real way: the last that it can reach is the farthest.
    rings = Flood(fight.board, grid.touching(near, me.size), me.size, rough_cost=1).rings
    best = next((ring & ends for ring in reversed(rings) if ring & ends), ends)
    edge = grid.all & ~grid.box(1, 1, grid.width - me.size - 1, grid.height - me.size - 1)
    exits = ends & edge & ~grid.touching(fight.board.gait(1).step(near), me.size)
    start = me.at
    at = min(grid.unpack(exits or best), key=lambda cell: spread(cell, start), default=start)
    if at != start and (route := flood.route(at)):
        _travel(fight, me, walk, route)
    if not me.present:
        return
    if (exits and me.at == at) or not any(fight.sees(foe, me) for foe in foes):
        _leave(fight, me)
    elif me.at == start and not {"turned", "afraid"}.intersection(me.conditions):
        fight.note(f"{me.name} is cornered", me)
        wounds.afflict(fight, me, "surrendered")
        wounds.lift(fight, me, "fleeing")


def _leave(fight: Fight, me: Combatant) -> None:
    fight.set_state(me, "fled", None, "gets away")
    wounds.release_holds(fight)
