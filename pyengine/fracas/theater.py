"""Theater of the mind: there is no map, and range is the game master's to judge.

Everyone sits far apart on open ground, so that nobody is flanked, sheltered or caught by accident.
While an action is weighed or taken, its targets stand at a distance from which it works well.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from fracas.fight import AnyFight
from fracas.movement import Walk
from fracas.offers import Area, Offer, Order, Preview, Targets
from fracas.state import C

NO_MAP = "there is no map in theater of the mind"
_MELEE = 3


@contextmanager
def _staged(me: C, targets: Sequence[C], reach: int) -> Iterator[None]:
    others = [target for target in dict.fromkeys(targets) if target is not me]
    seats = [target.at for target in others]
    (x, y), gap = me.at, 0 if reach <= _MELEE else 1
    for index, target in enumerate(others):
        far, near = me.size + gap, max(0, min(x, y) - target.size - gap) - min(x, y)
        dx, dy = ((far, 0), (0, far), (near, 0), (0, near))[index % 4]
        target.at = x + dx, y + dy
    try:
        yield
    finally:
        for target, seat in zip(others, seats, strict=True):
            target.at = seat


def without_map(fight: AnyFight, me: C, offer: Offer[C]) -> Offer[C]:
    """The offer with any creature in range, and a list of targets in place of an area."""
    aim = offer.aim
    if isinstance(aim, Walk):
        return replace(offer, why_not=NO_MAP)
    if aim is None:
        return offer
    reach = max(aim.reach, aim.shape.size) if isinstance(aim, Area) else aim.reach

    def why_not(target: C) -> str:
        if isinstance(aim, Area) and aim.shape.from_caster and target is me:
            return "the one using it"
        with _staged(me, [target], reach):
            return aim.why_not(target) if aim.why_not else ""

    def as_made(order: Order[C]) -> Order[C]:
        if not isinstance(aim, Area):
            return replace(order, offer=offer)
        cells = 0
        for target in order.targets:
            cells |= fight.board.grid.covered(target)
        return replace(order, offer=offer, cell=(order.targets or [me])[0].at, area=cells)

    def perform(order: Order[C]) -> None:
        # An area stays where its targets sit, so that they are still in whatever it leaves behind.
        with _staged(me, order.targets if isinstance(aim, Targets) else (), reach):
            offer.perform(as_made(order))
        fight.seat_everyone()

    def preview(order: Order[C], target: C) -> Preview:
        assert offer.preview is not None
        with _staged(me, [target], reach):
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
    return without_map(fight, me, offer.under(settings))
