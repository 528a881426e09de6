"""The plain policies that `smart` is measured against."""

from fracas.fight import AnyFight
from fracas.geometry.grid import Cell, distance
from fracas.geometry.maps import MAX_SIDE
from fracas.movement import Walk, spread
from fracas.offers import Order, Targets, is_legal
from fracas.ruleset import Policy
from fracas.state import C
from fracas.tactics import Planner, smart


def nearest(fight: AnyFight, me: C) -> Order[C]:
    """The plain policy for benchmarks: one move straight at the nearest enemy, then strike it."""
    rules = fight.rules
    if attack := rules.first_offer(fight, me, "attack"):
        target, apart = _nearest_enemy(fight, me)
        if target and isinstance(aim := attack.aim, Targets):
            if apart <= aim.reach and not aim.why_not(target):
                return _checked(Order(me, attack, [target]))
            move = rules.first_offer(fight, me, "move")
            if move and (at := _closest_place(fight, me, move.aim, target, apart)) != me.at:
                return Order(me, move, [], at)
            if apart > aim.reach > 1 and not aim.why_not(target):  # at long range
                return Order(me, attack, [target])
    if end := rules.first_offer(fight, me, "end"):
        return _checked(Order(me, end))
    others = (o for o in rules.offers(fight, me) if o.role == "other" and not (o.why_not or o.aim))
    return Order(me, other) if (other := next(others, None)) else Planner(fight, me).finish()


def _checked(order: Order[C]) -> Order[C]:
    order.checked = True
    return order


def _nearest_enemy(fight: AnyFight, me: C) -> tuple[C | None, int]:
    """The first listed among equals. None is nearer than one who is adjacent."""
    found, least, side = None, MAX_SIDE, me.side
    left, right = -MAX_SIDE, 2 * MAX_SIDE  # one who is nearer has a column between these
    for other in fight.creatures:
        if other.side != side and other.state == "up":
            x = other.at[0]
            if x < right and x + other.size - 1 > left and (apart := distance(me, other)) < least:
                if apart <= 1:
                    return other, apart
                found, least = other, apart
                left, right = me.at[0] - least, me.at[0] + me.size - 1 + least
    return found, least


def _closest_place(fight: AnyFight, me: C, walk: object, target: C, apart: int) -> Cell:
    if not isinstance(walk, Walk) or walk.moved:
        return me.at
    grid = fight.board.grid
    flood, ends = walk.reach(fight, me)
    for reach in range(max(1, apart - walk.budget), apart):
        if places := ends & grid.around(target, reach, me.size):
            for ring in flood.rings:
                if cheapest := ring & places:
                    return min([(spread(at, target.at), at) for at in grid.unpack(cheapest)])[1]
    return me.at


def greedy(fight: AnyFight, me: C) -> Order[C]:
    """Use the most damaging legal action on the nearest enemy; failing that, path to it."""
    planner, found = Planner(fight, me), list[tuple[float, Order[C]]]()
    # In some games one who fights on at 0 hit points can be harmed no further.
    planner.enemies = [each for each in planner.enemies if each.pools["hp"] > 0] or planner.enemies
    for enemy in planner.enemies[:1]:
        for offer in planner.enabled("attack"):
            rays = offer.aim.count if isinstance(offer.aim, Targets) and offer.aim.repeat else 1
            order = Order(me, offer, [enemy] * rays)
            if is_legal(fight, order) and offer.preview and enemy in order.targets:
                found.append((rays * offer.preview(order, enemy).worth, order))
    worth, best = max(found, key=lambda each: each[0], default=(0, None))
    if chosen := planner.simple("ready") or (worth > 0 and best):
        return chosen
    if not planner.engaged and planner.enabled("attack"):
        moves = (o for o in planner.enabled("move") if isinstance(o.aim, Walk))
        if step := next(filter(None, map(planner.approach, moves)), None) or planner.simple("door"):
            return step
    return planner.finish()


POLICIES: dict[str, Policy] = {"smart": smart, "nearest": nearest}
