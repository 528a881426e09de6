"""Opening and closing doors, at whatever price a game sets."""

from collections.abc import Callable, Iterator
from functools import partial

from fracas.fight import AnyFight
from fracas.offers import Offer, Order
from fracas.state import C

ICON = "wooden-door"


def offer_id(index: int) -> str:
    return f"door-{index + 1}"


def why_it_cannot_shut(fight: AnyFight, index: int) -> str:
    shut = fight.field.board(door for door in fight.state.open_doors if door != index)
    for creature in fight.creatures:
        if creature.present and not shut.fits(creature.at, creature.size):
            return f"{creature.name} is in the doorway"
    return ""


def door_offers(
    fight: AnyFight,
    me: C,
    cost: str = "Free",
    why_not: str = "",
    pay: Callable[[], None] | None = None,
) -> Iterator[Offer[C]]:
    """An offer for each door that the creature can touch, unless someone stands in it."""

    def swing(index: int, is_open: bool, _: Order[C]) -> None:
        if pay:
            pay()
        fight.set_door(index, is_open)

    for index in fight.field.doors_beside(me) if fight.field.map.doors else ():
        if index not in fight.state.open_doors:
            opening = partial(swing, index, True)
            yield Offer(offer_id(index), "Open door", opening, "door", cost, None, why_not, ICON)
        elif not why_it_cannot_shut(fight, index):
            closing = partial(swing, index, False)
            yield Offer(offer_id(index), "Close door", closing, "other", cost, None, why_not, ICON)
