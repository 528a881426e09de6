"""The offers of an interlude: Legendary Actions, lair actions, and whatever a step has granted."""

from collections.abc import Iterator
from functools import partial

from fracas.geometry.areas import Shape
from fracas.offers import END, Area, Offer, Order
from fracas_dnd5e import (
    actions,
    book,
    common,
    deeds,
    economy,
    elevation,
    forced,
    lasting,
    movement,
    targeting,
)
from fracas_dnd5e.schema.steps import Cast
from fracas_dnd5e.state import Combatant, Fight, Interlude
from fracas_dnd5e.terms import CELL


def has_any(fight: Fight, me: Combatant, cost: str) -> bool:
    """Whether it has an action of that cost that it could take."""
    return any(
        deed.payer.cost == cost
        and me.pools.get(cost, deed.payer.price) >= deed.payer.price
        and not economy.used_up(fight, me, deed.payer, deed.held)
        for deed in book.of(fight, me).deeds
    )


def _teleport(fight: Fight, now: Interlude, order: Order[Combatant]) -> None:
    feet, now.teleport = now.teleport, 0
    forced.teleport(fight, order.actor, order.cell or order.actor.at, feet)
    actions.tidy(fight)


def _finish(fight: Fight, _: Order[Combatant]) -> None:
    actions.close_interlude(fight)
    actions.tidy(fight)


def _granted(fight: Fight, me: Combatant, now: Interlude) -> Iterator[Offer[Combatant]]:
    def pay() -> None:
        now.count -= 1

    if now.count > 0:
        own = book.of(fight, me).deeds
        found = [each for each in own if each.key in now.of or each.payer.key in now.of]
        found += [
            d for d in actions.unarmed() if d.key in now.of and all(d.key != o.key for o in own)
        ]
        for step in book.read_steps(now.cast) if now.cast else ():
            assert isinstance(step, Cast)
            found += deeds.cast_by(fight.library, me.stats, step)
        yield from (actions.offer(fight, me, deed) for deed in found)
        for key, what in common.COMMON.items():
            if key in now.of:
                yield common.offer(fight, me, key, what.label, what, "Free", "", pay)
    if now.movement:
        yield movement.move_offer(fight, me, now)
        yield from movement.height_offers(fight, me, now)
    if now.teleport:
        aim = Area(Shape("cube", me.size), now.teleport // CELL, partial(targeting.in_the_way, me))
        aim.why_not_at = partial(elevation.why_not_land, fight, me, now.teleport)
        yield Offer(
            "teleport",
            "Teleport",
            partial(_teleport, fight, now),
            "other",
            f"{now.teleport} ft",
            aim,
            icon=lasting.ICON,
        )


def offers(fight: Fight, me: Combatant, now: Interlude) -> Iterator[Offer[Combatant]]:
    if now.kind == "granted":
        yield from _granted(fight, me, now)
    else:
        own = book.of(fight, me).deeds
        yield from (actions.offer(fight, me, deed) for deed in own if deed.payer.cost == now.kind)
    label = "Done" if now.kind == "granted" else "Pass"
    yield Offer(END, label, partial(_finish, fight), "end", text="Let the round go on.")
