"""What both action economies share. Nothing else prices an offer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Literal

from fracas.display import Meter
from fracas.offers import END, MOVE, Offer, Order, Setting
from fracas.questions import Option
from fracas_demonlord import afflictions
from fracas_demonlord.state import Character, Fight, Settled, Turn, game, hooks, words

Cost = Literal["complex", "simple", "move", "minor", "stand", "mount", "free"]
"""What kind of thing is done. Each economy has its own ways of paying for each."""

WAIT = "wait"
FREE = Option("free", "Free")


class Economy(ABC):
    ways: ClassVar[Mapping[Cost, tuple[Option, ...]]]
    """Where there are several, the actor picks."""
    move: ClassVar[str]
    dash: ClassVar[str]
    disengage: ClassVar[str]
    """What it calls moving at Speed, at twice that, and clear of free attacks."""
    slow_turn: ClassVar[str]
    fast_turn: ClassVar[str]
    """What each holds."""
    charge_lingers: ClassVar[bool]
    """Whether a charge hinders every roll of the round, and may go on past its target."""
    potions_wait: ClassVar[bool]
    """Whether they take effect only as the round ends."""

    @abstractmethod
    def fresh(self, me: Character, *, fast: bool) -> Turn: ...

    @abstractmethod
    def why_not(self, fight: Fight, me: Character, turn: Turn, way: str) -> str: ...

    @abstractmethod
    def spend(self, me: Character, turn: Turn, way: str) -> None: ...

    @abstractmethod
    def yards(self, speed: int, turn: Turn) -> int:
        """How far its next ordinary move may go."""

    @abstractmethod
    def safe_yards(self, speed: int) -> int | None:
        """How far it may disengage; None for a single step, on any ground."""

    @abstractmethod
    def can_move_then_act(self, turn: Turn) -> bool: ...

    @abstractmethod
    def meters(self, fight: Fight, me: Character, turn: Turn) -> Iterator[Meter]: ...

    @abstractmethod
    def left(self, turn: Turn) -> str:
        """What remains of the turn, in words; empty if nothing does."""


def of(fight: Fight) -> Economy:
    return game(fight).economy


def takes_slow_turn(me: Character) -> bool:
    return me.waiting or bool(afflictions.among(me, afflictions.NO_FAST_TURNS))


def turn(fight: Fight, me: Character) -> Turn:
    """The turn that it is taking, or would take."""
    if current := fight.flow.turn_of(me):
        return current
    if me.gone:
        return Turn(me.id, not me.waiting)
    return of(fight).fresh(me, fast=fight.flow.fast and not takes_slow_turn(me))


def why_unable(me: Character) -> str:
    cause = afflictions.among(me, afflictions.NO_ACTIONS)
    return cause and f"{me.name} is {cause}"


def has_extra(me: Character) -> bool:
    return me.pools["extra"] > 0 and afflictions.able(me)


def spend_extra(me: Character) -> None:
    me.pools["extra"] = 0


def why_no_extra(fight: Fight, me: Character) -> str:
    spent = "" if me.pools["extra"] else f"this round’s {words(fight).triggered} is spent"
    return why_unable(me) or spent


def priced(fight: Fight, me: Character, cost: Cost, offer: Offer[Character]) -> Offer[Character]:
    """Give the offer its cost, the reason if that cannot be paid, and the paying of it."""
    economy, now = of(fight), turn(fight, me)
    ways = economy.ways[cost]
    why_not = economy.why_not(fight, me, now, ways[0].id)
    offer.cost = ways[0].label
    if len(ways) > 1:
        offer.cost += f" or {ways[1].label.lower()}"
        usable = tuple(way for way in ways if not economy.why_not(fight, me, now, way.id))
        offer.settings += (Setting("action", "Spend", usable or ways),)
        why_not = "" if usable else why_not
    offer.perform = _Bill(fight, ways[0].id if len(ways) == 1 else "", offer.perform, offer.why_not)
    offer.why_not, offer.quiet = why_not or offer.why_not, True
    return offer


def unpriced(offer: Offer[Character]) -> Offer[Character]:
    """Take the price off again, for an action that is paid for in some other way."""
    if isinstance(bill := offer.perform, _Bill):
        offer.perform, offer.why_not, offer.quiet = bill.perform, bill.why_not, False
    return offer


def why_no_minor(fight: Fight, me: Character) -> str:
    """For a minor activity that is folded into another action, and paid for in the first way."""
    economy = of(fight)
    return economy.why_not(fight, me, turn(fight, me), economy.ways["minor"][0].id)


def spend_minor(fight: Fight, me: Character) -> None:
    economy = of(fight)
    economy.spend(me, turn(fight, me), economy.ways["minor"][0].id)


def close_turn(fight: Fight) -> None:
    if last := fight.flow.turn:
        me = fight.by_id[last.by]
        me.complex_used = last.complex_used
        if me.encore == "owed":
            me.encore, me.gone = "had", False
    fight.flow.turn = None


def _take_turn(fight: Fight, me: Character) -> Turn:
    flow = fight.flow
    if not (now := flow.turn_of(me)):
        close_turn(fight)
        now = flow.turn = turn(fight, me)
        me.gone, me.waiting = True, not now.fast
        fight.begin_turn(me, f"{me.name}’s {'fast' if now.fast else 'slow'} turn")
    return now


@dataclass(slots=True)
class _Bill:
    """Pays for an offer, then performs it. It keeps what the offer was before it had a price."""

    fight: Fight
    way: str
    perform: Callable[[Order[Character]], None]
    why_not: str

    def __call__(self, order: Order[Character]) -> None:
        fight, me, offer = self.fight, order.actor, order.offer
        now = _take_turn(fight, me)
        if offer.id != MOVE:
            fight.acted(me, offer.label, order.targets, order.area)
        now.onward = None if offer.id != "onward" else now.onward
        of(fight).spend(me, now, self.way or order.setting("action"))
        self.perform(order)
        hooks.fire(fight, Settled())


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
        text=f"Let the fast turns go by, then take a slow turn of {of(fight).slow_turn}.",
        quiet=True,
    )


def end_offer(fight: Fight, me: Character) -> Offer[Character]:
    if fight.flow.fast and not me.gone:
        text = "With nothing done, this waits for a slow turn."
        return Offer(END, "End turn", partial(_wait, fight), "end", text=text)
    return Offer(END, "End turn", partial(_end, fight), "end", text="Give up whatever is left.")


def _wait(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    close_turn(fight)
    me.waiting = True
    fight.note(f"{me.name} waits for a slow turn", me)


def _end(fight: Fight, order: Order[Character]) -> None:
    _take_turn(fight, order.actor)
    close_turn(fight)
