"""Moving, closing to melee, the two ways out of it, and moves that were declared earlier."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fracas.fight import AnyFight
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas.geometry.paths import Flood, Route
from fracas.movement import Walk, spread
from fracas_bx.state import Combatant, Fight, Move


def in_melee_with(fight: Fight, me: Combatant) -> list[Combatant]:
    """The foes beside it that can fight."""
    return [
        foe
        for foe in fight.creatures
        if foe.side != me.side and distance(me, foe) <= 1 and foe.able and fight.sees(me, foe)
    ]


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
    """A walk among friends who stand where they have declared. It may not end in `barred`."""

    barred: Cells = 0

    def flood(
        self, fight: AnyFight, me: Combatant, budget: int, until: Cells = 0
    ) -> tuple[Flood, Cells]:
        with as_declared(fight, me.side):
            flood, ends = Walk.flood(self, fight, me, budget, until)
        return flood, ends & ~self.barred

    def route(self, fight: AnyFight, me: Combatant, goal: Cell) -> tuple[Route | None, str]:
        with as_declared(fight, me.side):
            route, why_not = Walk.route(self, fight, me, goal)
        if route and fight.board.grid.has(self.barred, goal):
            return route, "a move out of melee must end clear of the foes that it leaves"
        return route, why_not


def planned_walk(fight: Fight, me: Combatant, budget: int, foes: list[Combatant]) -> PlannedWalk:
    """A walk that backs away from the `foes`, if there are any."""
    barred = 0
    for foe in foes:
        barred |= fight.board.grid.around(foe, 1, me.size)
    return PlannedWalk(budget, lambda other: other.side != me.side, moved=me.moved, barred=barred)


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


def resolve(fight: Fight, me: Combatant, move: Move) -> None:
    """Make a declared move, or as much of it as can still be made."""
    foe = fight.by_id[move.closing_on] if move.closing_on else None
    if not move.leaves_melee and (foes := in_melee_with(fight, me)):
        fight.note(f"{me.name} is caught in melee by {foes[0].name}, and stays put", me)
        return
    walk: Walk[Combatant] = Walk(move.budget, lambda other: other.side != me.side)
    goal = move.path[-1]
    if foe and foe.present:
        route = walk.route_to(fight, me, foe, 1) or towards(fight, me, walk, foe)
    elif fight.board.grid.has(walk.reach(fight, me)[1], goal):
        route = walk.reach(fight, me)[0].route(goal)
    else:
        fight.note(f"{me.name} can no longer get to {goal[0]},{goal[1]}", me)
        route = towards(fight, me, walk, Footprint(goal))
    if route:
        walk.travel(fight, me, route)
