"""A good player's touches: a clear shot, cover, a teleport out of trouble, Help and Ready."""

from functools import lru_cache
from itertools import islice

from fracas.geometry.board import Battlefield
from fracas.geometry.grid import Cells, Footprint, distance
from fracas.ground import ARMS_LENGTH
from fracas.offers import Area, Order, Targets
from fracas_dnd5e import common, ploys, readying, space
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL
from fracas_dnd5e.weighing import Weigher

_WATCHED, _SPOTS_TRIED, _LANDINGS_TRIED = 6, 6, 12
_SIDESTEPS = (1, -1, 3, -3)
_ROOM = 7
"""In cells: more than most enemies cover in a move."""
_HELD = {"grappled", "restrained"}


@lru_cache(maxsize=8)
def sheltered(field: Battlefield) -> Cells:
    """The cells beside a wall or an obstacle."""
    grid, (east, south, *_) = field.grid, field.exits
    across, down = grid.all & ~east | field.low, grid.all & ~south | field.low
    walled = across | across << 1 | down | down << grid.stride
    return (walled | field.low >> 1 | field.low >> grid.stride) & ~grid.rim(1)


def _no_nearer(turn: Weigher) -> Cells:
    """The places that give up none of the room that it needs."""
    me, grid, near = turn.me, turn.fight.board.grid, 0
    room = min(_ROOM, distance(me, turn.enemies[0]))
    for enemy in turn.enemies[:_WATCHED]:
        near |= grid.around(enemy, max(1, room - 1), me.size)
    return ~near


def sidestep(turn: Weigher, order: Order[Combatant]) -> Order[Combatant] | None:
    """Before a shot at one who has cover, even behind a friend: a few steps across the line."""
    fight, me, aim = turn.fight, turn.me, order.offer.aim
    if me.moved or me.attacks_made or fight.theater or not isinstance(aim, Targets) or turn.engaged:
        return None
    target = order.target
    if target.height != me.height or "hidden" in me.conditions:
        return None
    bodies = [each for each in fight.creatures if each.state == "up" and each is not me]
    (x, y), grid, cover = me.at, fight.board.grid, fight.board.sight.cover
    if not cover(me, target, bodies):
        return None
    places = fight.board.gait(me.size).places & grid.around(target, aim.reach, me.size)
    places &= _no_nearer(turn)
    is_across = abs(target.at[0] - x) >= abs(target.at[1] - y)
    for steps in _SIDESTEPS:
        at = (x, y + steps) if is_across else (x + steps, y)
        is_open = grid.inside(at) and grid.has(places, at)
        if is_open and not cover(Footprint(at, me.size), target, bodies):
            ends = turn.walk.reach(fight, me)[1] if turn.walk else 0
            if grid.has(ends, at) and not turn.provokers(at):
                return turn.go(at)
    return None


def take_cover(turn: Weigher) -> Order[Combatant] | None:
    """With its attacks made: a place that shelters it from a shooter, with a clear shot back."""
    fight, me, grid = turn.fight, turn.me, turn.fight.board.grid
    near = sheltered(fight.field) and sheltered(fight.field) & grid.around(me, _ROOM)
    if not near or not turn.enemies or turn.engaged or turn.temperament == "brute":
        return None
    shooters = (e for e in turn.enemies[:_WATCHED] if ploys.of(fight, e).shots)
    shooter = next((e for e in shooters if e.height == me.height), None)
    if not shooter or fight.cover(shooter, me) or not (walk := turn.walk):
        return None
    flood, ends = walk.reach(fight, me)
    ends &= near & _no_nearer(turn) & grid.around(shooter, max(turn.known.reaches, default=0))
    for at in islice(
        (at for ring in flood.rings[1:] for at in grid.unpack(ring & ends)), _SPOTS_TRIED
    ):
        there = Footprint(at, me.size)
        is_covered = fight.cover(shooter, there) and not fight.cover(there, shooter)
        if is_covered and not turn.provokers(at):
            return turn.go(at)
    return None


def teleport_away(turn: Weigher) -> Order[Combatant] | None:
    """One who fights from afar leaves a hold or a melee. For a slot, it has to be a bad one."""
    fight, me, grid = turn.fight, turn.me, turn.fight.board.grid
    if fight.theater or not me.pools["bonus-action"] or not turn.engaged:
        return None
    if me.moved and me.pools["action"]:  # it came here to do something
        return None
    if turn.temperament == "brute" or any(
        each.state == "down" for each in fight.creatures if each.side == me.side
    ):
        return None
    beside = [each for each in turn.enemies[:_WATCHED] if distance(me, each) <= 1]
    is_dire = len(beside) > 1 or 2 * me.pools["hp"] <= me.stats.hp or _HELD & {*me.conditions}
    for deed in turn.known.blinks:
        if (deed.takes_slot and not is_dire) or (offer := turn.offer(deed)).why_not:
            continue
        assert isinstance(offer.aim, Area)
        free = fight.board.gait(me.size).places & ~grid.touching(fight.occupied(me), me.size)
        for zone in fight.state.zones:
            free &= ~grid.touching(fight.zone_cells(zone), me.size) if turn.harm(zone, me) else -1
        free &= grid.around(Footprint(me.at), offer.aim.reach)
        for room in range(offer.aim.reach, 2, -1):
            places = free
            for enemy in turn.enemies[:_WATCHED]:
                places &= ~grid.around(enemy, room - 1, me.size)
            for at in islice(grid.unpack(places), _LANDINGS_TRIED):
                in_sight = fight.sees(Footprint(at, me.size), turn.enemies[0])
                if in_sight and turn.is_legal(order := Order(me, offer, cell=at)):
                    return order
    return None


def bide(turn: Weigher) -> Order[Combatant] | None:
    """With an action and nothing to aim it at: Help a friend, or Ready a blow for who comes."""
    fight, me = turn.fight, turn.me
    if not turn.enemies or fight.theater or 2 * me.pools["hp"] <= me.stats.hp:
        return None
    enemy = turn.enemies[0]
    if turn.engaged:
        order = turn.take(common.offers(fight, me, {}), "help")
        in_use = any(distance(each, enemy) <= 1 for each in fight.allies(me))
        if not order or not in_use or "distracted" in enemy.conditions:
            return None
        order.targets = [enemy]
        return order if turn.is_legal(order) else None
    row, theirs = turn.known.against(enemy.stats), ploys.of(fight, enemy).against(me.stats)
    speed = max(enemy.stats.speed, enemy.stats.speeds.fly or 0) // CELL
    if not (theirs.prefers_melee and me.pools["reaction"]) or space.apart(me, enemy) > 2 * speed:
        return None
    if space.cut_off(fight, me, enemy) or not fight.sees(me, enemy):
        return None
    blows = (p for p in turn.known.weapons if p.reach <= ARMS_LENGTH and row[p])
    if not (blow := max(blows, key=row.__getitem__, default=None)):
        return None
    if turn.offer(blow.deed).why_not:
        return None
    return turn.take(
        readying.offers(fight, me), "ready", action=blow.deed.key, trigger="approaches"
    )
