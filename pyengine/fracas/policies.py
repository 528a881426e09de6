"""The plain policies that `smart` is measured against."""

from functools import partial
from typing import Any

from fracas.errors import Refused
from fracas.fight import AnyFight
from fracas.geometry.grid import Cell, distance
from fracas.movement import Walk, spread
from fracas.offers import Order, Targets, check
from fracas.ruleset import Policy
from fracas.state import C
from fracas.tactics import Planner, smart


def nearest(fight: AnyFight, me: C) -> Order[C]:
    """The plain policy for benchmarks: one move straight at the nearest enemy, then strike it."""
    end = other = target = None
    weighed = walked = False
    for offer in fight.rules.offers(fight, me):
        if offer.role == "attack":
            if not weighed and isinstance(offer.aim, Targets):
                weighed = True
                if not offer.why_not and (enemies := fight.enemies(me)):
                    target = min(enemies, key=partial(distance, me))
                    if not offer.aim.why_not(target):
                        return Order(me, offer, [target])
        elif offer.why_not:
            walked |= offer.role == "move"
        elif offer.role == "move":
            walk, walked = offer.aim, True
            if target and isinstance(walk, Walk) and not walk.moved:
                at, target = _closest_place(fight, me, walk, target), None
                if at != me.at:
                    return Order(me, offer, cell=at)
        elif offer.role == "end":
            end = offer
            if weighed and (walked or not target):  # nothing later could be taken instead
                break
        elif offer.role == "other" and offer.aim is None:
            other = other or offer
    last = end or other
    return Order(me, last) if last else Planner(fight, me).finish()


def _closest_place(fight: AnyFight, me: C, walk: Walk[Any], target: C) -> Cell:
    grid, apart = fight.board.grid, distance(me, target)
    flood, ends = walk.reach(fight, me)
    for reach in range(max(1, apart - walk.budget), apart):
        if places := ends & grid.around(target, reach, me.size):
            cheapest = next(ring & places for ring in flood.rings if ring & places)
            return min(grid.unpack(cheapest), key=lambda at: (spread(at, target.at), at))
    return me.at


def greedy(fight: AnyFight, me: C) -> Order[C]:
    """Use the most damaging legal action on the nearest enemy; failing that, path to it."""
    planner, found = Planner(fight, me), list[tuple[float, Order[C]]]()
    for enemy in planner.enemies[:1]:
        for offer in planner.enabled("attack"):
            rays = offer.aim.count if isinstance(offer.aim, Targets) and offer.aim.repeat else 1
            try:
                check(fight, order := Order(me, offer, [enemy] * rays))
            except Refused:
                continue
            if offer.preview and enemy in order.targets:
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
