"""The preview's action economy: complex, simple and extra actions. Nothing else prices an offer.

A fast turn has one action. A slow turn has two, of which one may be complex.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from fracas.display import Meter
from fracas.offers import END, MOVE, Offer, Order, Setting
from fracas.questions import Option
from fracas_demonlord import afflictions
from fracas_demonlord.state import Character, Fight, Turn

Cost = Literal["complex", "simple", "minor"]
"""A minor activity takes the extra action or a simple one, as the actor picks."""

WAIT = "wait"
_LABELS = {"complex": "Complex", "simple": "Simple", "minor": "Extra or simple"}
_EXTRA, _SIMPLE = Option("extra", "The extra action"), Option("simple", "A simple action")


def actions_left(fight: Fight, me: Character) -> int:
    if turn := fight.flow.turn_of(me):
        return turn.actions
    return 0 if me.gone else 1 if fight.flow.fast and not me.waiting else 2


def has_moved(fight: Fight, me: Character) -> bool:
    return bool((turn := fight.flow.turn_of(me)) and turn.moved)


def has_extra(me: Character) -> bool:
    return (
        me.pools["extra"] > 0
        and me.state == "up"
        and not afflictions.among(me, afflictions.NO_ACTIONS)
    )


def spend_extra(me: Character) -> None:
    me.pools["extra"] = 0


def priced(fight: Fight, me: Character, cost: Cost, offer: Offer[Character]) -> Offer[Character]:
    """Give the offer its cost, the reason if that cannot be paid, and the paying of it."""
    left = actions_left(fight, me)
    if cost == "minor":
        ways = (_EXTRA,) * has_extra(me) + (_SIMPLE,) * bool(left)
        offer.settings += (Setting("action", "Spend", ways or (_EXTRA,)),)
        left = len(ways)
    offer.why_not = _why_not(fight, me, cost, left, advance=offer.id == MOVE) or offer.why_not
    offer.cost, offer.quiet = _LABELS[cost], True
    offer.perform = partial(_pay, fight, cost, offer.perform)
    return offer


def _why_not(fight: Fight, me: Character, cost: Cost, left: int, *, advance: bool) -> str:
    # Ruling: a creature that can use no actions may still advance once, if it can move.
    cause = me.conditions and afflictions.among(me, afflictions.NO_ACTIONS)
    if cause and (not advance or has_moved(fight, me)):
        return f"{me.name} is {cause}"
    if not left:
        return "a fast turn has only one action" if fight.flow.fast else "both actions are spent"
    if cost == "complex" and (turn := fight.flow.turn_of(me)) and turn.complex_used:
        return "only one action a round may be complex"
    return ""


def _take_turn(fight: Fight, me: Character) -> Turn:
    flow = fight.flow
    if not (turn := flow.turn_of(me)):
        turn = flow.turn = Turn(me.id, actions_left(fight, me))
        me.gone, me.waiting = True, not flow.fast
        fight.begin_turn(me, f"{me.name}’s {'fast' if flow.fast else 'slow'} turn")
    return turn


def _pay(
    fight: Fight, cost: Cost, perform: Callable[[Order[Character]], None], order: Order[Character]
) -> None:
    me, offer = order.actor, order.offer
    turn = _take_turn(fight, me)
    if offer.id == MOVE:
        turn.moved = True
    else:
        fight.acted(me, offer.label, order.targets, order.area)
    if cost == "minor" and order.setting("action") == _EXTRA.id:
        spend_extra(me)
    else:
        turn.actions = max(0, turn.actions - 1)
        turn.complex_used |= cost == "complex"
    perform(order)


def wait_offer(fight: Fight, me: Character) -> Offer[Character]:
    if me.gone:
        why_not = "the turn has begun"
    else:
        why_not = "" if fight.flow.fast else "the fast turns are over"
    return Offer(
        WAIT,
        "Go slow",
        partial(_wait, fight),
        cost="Free",
        why_not=why_not,
        icon="sands-of-time",
        text="Let the fast turns go by, then take a slow turn of two actions.",
        quiet=True,
    )


def end_offer(fight: Fight, me: Character) -> Offer[Character]:
    if fight.flow.fast and not me.gone:
        text = "With nothing done, this waits for a slow turn."
        return Offer(END, "End turn", partial(_wait, fight), "end", text=text)
    return Offer(END, "End turn", partial(_end, fight), "end", text="Give up any action left.")


def _wait(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    me.waiting, fight.flow.turn = True, None
    fight.note(f"{me.name} waits for a slow turn", me)


def _end(fight: Fight, order: Order[Character]) -> None:
    _take_turn(fight, order.actor)
    fight.flow.turn = None


def meters(fight: Fight, me: Character) -> Iterator[Meter]:
    left = actions_left(fight, me)
    most = 1 if fight.flow.fast and left < 2 else 2
    yield Meter("actions", "Actions", left, most, turn=True)
    yield Meter("extra", "Extra action", me.pools["extra"], 1, turn=True)
