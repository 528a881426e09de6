"""Theater of the mind: there is no map, and range is the game master's to judge.

Everyone starts far apart on hidden, open ground, so that nobody is flanked, sheltered or caught by
accident. Whoever acts at arm's length goes up to the target and stays there, so grapples hold and
allies help, until they step clear. Any other target is at a distance from which the action works.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from fracas.fight import GM, AnyFight
from fracas.geometry.grid import distance
from fracas.ground import ARMS_LENGTH
from fracas.movement import Walk, misplaced
from fracas.offers import MOVE, Area, Offer, Order, Preview, Targets
from fracas.state import C

NO_MAP = "there is no map in theater of the mind"


@contextmanager
def _staged(fight: AnyFight, me: C, targets: Sequence[C], reach: int) -> Iterator[None]:
    others = [each for each in dict.fromkeys(targets) if distance(me, each) > reach]
    seats = [target.at for target in others]
    earlier = fight.staged
    fight.staged = {target.id: target.at for target in others} | earlier
    (x, y), gap = me.at, 0 if reach <= ARMS_LENGTH else 1
    for index, target in enumerate(others):
        after, before = me.size + gap, -min(target.size + gap, x, y)
        dx, dy = ((after, 0), (0, after), (before, 0), (0, before))[index % 4]
        target.at = x + dx, y + dy
    try:
        yield
    finally:
        fight.staged = earlier
        for target, seat in zip(others, seats, strict=True):
            target.at = seat


def _reseat(fight: AnyFight, targets: Sequence[C]) -> None:
    """While a target was staged, it may have been swallowed, or another may have had its seat."""
    for target in targets:
        if host := fight.state.inside.get(target.id):
            fight.shift(target, fight.by_id[host].at)
        elif target.present and misplaced(fight, target):
            fight.make_room(target)


def _engage(fight: AnyFight, me: C, target: C) -> None:
    """One that holds a neighbour, or is held by one, stays put and has the target come."""
    links = ((e.source, e.target) for e in fight.state.effects if e.source not in (None, e.target))
    tied = any(
        me.id in pair and distance(*(fight.by_id[each or ""] for each in pair)) <= 1
        for pair in links
    )
    comer, host = (target, me) if tied or me.id in fight.state.inside else (me, target)
    if comer.id in fight.state.inside:
        return
    grid = fight.board.grid
    free = fight.board.gait(comer.size).places & ~grid.touching(fight.occupied(comer), comer.size)
    beside = grid.unpack(free & grid.around(host, 1, comer.size))
    fight.shift(comer, next(beside, None) or fight.room_near(host.at, comer.size) or comer.at)


def neighbours(fight: AnyFight, me: C) -> list[C]:
    return [c for c in fight.creatures if c is not me and c.present and distance(me, c) <= 1]


def _is_shut_in(fight: AnyFight, me: C, move: Offer[C]) -> bool:
    """Whether all that lies outside some zone that it is in is barred to it."""
    if not isinstance(move.aim, Walk):
        return False
    open_to_it = fight.board.grid.all & ~move.aim.barred
    return any(not open_to_it & ~fight.zone_cells(zone) for zone in fight.zones_at(me))


def _step_clear(fight: AnyFight, me: C, move: Offer[C]) -> Offer[C]:
    return Offer(
        "step-clear",
        "Step clear",
        lambda _: fight.seat(me),
        why_not=move.why_not or "it is shut in" * _is_shut_in(fight, me, move),
        icon=move.icon,
        text="Stop being beside anyone, or in any area. What that costs or provokes is the game"
        " master’s call.",
    )


def adapted(fight: AnyFight, me: C, offers: Iterable[Offer[C]]) -> Iterator[Offer[C]]:
    for offer in offers:
        yield _without_map(fight, me, offer)
        if offer.id == MOVE and (
            neighbours(fight, me) or any(zone.around != me.id for zone in fight.zones_at(me))
        ):
            yield _step_clear(fight, me, offer)


def _without_map(fight: AnyFight, me: C, offer: Offer[C]) -> Offer[C]:
    """The offer with any creature in range, and a list of targets in place of an area."""
    aim = offer.aim
    if isinstance(aim, Walk):
        return replace(offer, why_not=NO_MAP)
    if aim is None:  # a setting may yet give it one
        return replace(offer, tailor=offer.tailor and partial(_tailored, fight, me, offer))
    reach = max(aim.reach, aim.shape.size) if isinstance(aim, Area) else aim.reach

    def why_not(target: C) -> str:
        if isinstance(aim, Area) and aim.shape.from_caster and target is me:
            return "" if aim.shape.inner else "the one using it"
        with _staged(fight, me, [target], reach):
            return aim.why_not(target) if aim.why_not else ""

    def as_made(order: Order[C]) -> Order[C]:
        if not isinstance(aim, Area):
            return replace(order, offer=offer)
        cells = 0
        for target in order.targets:
            cells |= fight.board.grid.covered(target)
        return replace(order, offer=offer, cell=(order.targets or [me])[0].at, area=cells)

    def perform(order: Order[C]) -> None:
        melee = isinstance(aim, Targets) and reach <= ARMS_LENGTH and me.id != GM
        if melee and distance(me, order.target) > reach:
            _engage(fight, me, order.target)
        # An area stays where its targets sit, so that they are still in whatever it leaves behind.
        with _staged(fight, me, order.targets if isinstance(aim, Targets) else (), reach):
            offer.perform(as_made(order))
        _reseat(fight, order.targets)

    def preview(order: Order[C], target: C) -> Preview:
        assert offer.preview is not None
        with _staged(fight, me, [target], reach):
            return offer.preview(as_made(order), target)._replace(path=())

    if isinstance(aim, Targets):
        targets = replace(aim, why_not=why_not)
    else:
        targets = Targets(why_not, reach, len(fight.creatures))
    return replace(
        offer,
        aim=targets,
        perform=perform,
        preview=offer.preview and preview,
        tailor=offer.tailor and partial(_tailored, fight, me, offer),
    )


def _tailored(fight: AnyFight, me: C, offer: Offer[C], settings: dict[str, str]) -> Offer[Any]:
    return _without_map(fight, me, offer.under(settings))
