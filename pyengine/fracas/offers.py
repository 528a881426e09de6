"""Offers are the only check of what is legal. Buttons, scripts, tactics and odds all use them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple
from urllib.parse import quote, unquote

from fracas.errors import Refused, look_up
from fracas.events import Modifier
from fracas.fight import GM, AnyFight
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas.geometry.paths import Route
from fracas.models import one_line
from fracas.movement import Walk
from fracas.narration import count
from fracas.questions import Option
from fracas.state import C

MOVE, END = "move", "end"
"""The ids of the offers behind `ID move` and `ID end`."""

Role = Literal["attack", "aid", "move", "dash", "ready", "door", "flee", "end", "other"]
"""What an offer is for, so that tactics and the screen can use it without knowing the game.

`aid` helps a friend, `dash` buys more ground, and `ready` is worth doing first (standing up).
`flee` leaves the fight.
"""


@dataclass(slots=True)
class Targets(Generic[C]):
    """The aim of an action on creatures."""

    why_not: Callable[[C], str]
    """Why that creature is no legal target, or empty. It reads positions when it is called."""
    reach: int = 1
    """The distance from which it works well, for tactics to close to."""
    count: int = 1
    repeat: bool = False
    """Whether one creature may be picked more than once."""
    why_not_all: Callable[[list[C]], str] | None = None
    """Why they may not be picked together and in that order, or empty."""


@dataclass(slots=True)
class Area:
    """The aim of an action on a shape. `reach` limits how far off a placed shape may be."""

    shape: Shape
    reach: int = 0
    why_not: Callable[[Any], str] | None = None
    """Why it may not catch that creature, or empty."""
    origin: Body | None = None
    """Where a cone or a line starts, if not at the actor."""
    why_not_at: Callable[[Cell], str] | None = None
    """Why it may not be aimed at that cell, or empty."""
    blind: bool = False
    """Whether it may be placed beyond a wall."""


class Setting(NamedTuple):
    """A choice made beforehand, written `KEY=VALUE`. The first option is the default."""

    key: str
    label: str
    options: tuple[Option, ...] = ()
    """With none, the value is a few words of the user's own, percent-encoded in a script."""

    @property
    def default(self) -> str:
        return self.options[0].id if self.options else ""

    def read(self, value: str) -> str:
        if not self.options:
            return one_line(unquote(value))[:80]
        return look_up(self.key, value, {option.id: option.id for option in self.options})


class Preview(NamedTuple):
    """What an order would do to one creature. It never reveals the coming roll."""

    chance: float | None
    """Of success; None when nothing is rolled for it."""
    worth: float
    """The hit points that it is expected to take or give."""
    summary: str
    """Such as `+5 against AC 16 · 2d6+3 slashing`."""
    modifiers: Sequence[Modifier] = ()
    verb: str = "to hit"
    path: Sequence[Cell] = ()
    """Where the actor would move on the way."""
    alone: bool = True
    """Whether it would fare the same if it were the order's only target."""


@dataclass(slots=True)
class Offer(Generic[C]):
    id: str
    label: str
    perform: Callable[["Order[C]"], None]
    """Pays the cost and does it. A waived order gets here with nothing left to pay with."""
    role: Role = "other"
    cost: str = ""
    aim: Targets[C] | Walk[C] | Area | None = None
    why_not: str = ""
    icon: str = ""
    text: str = ""
    preview: Callable[["Order[C]", C], Preview] | None = None
    """Pure, and safe to call on any creature at any distance."""
    settings: tuple[Setting, ...] = ()
    any_time: bool = False
    """Whether it may be taken by a creature that is not acting."""
    afterwards: bool = False
    """Whether it is for when the fight is over, and only then."""
    group: str = ""
    """Its heading in a long list, which is otherwise its cost."""
    quiet: bool = False
    """Whether `perform` heads the log's card itself."""
    tailor: "Callable[[dict[str, str]], Offer[C]] | None" = None
    """The offer as it is with those settings, where they change its cost, aim or legality."""

    def under(self, settings: dict[str, str]) -> "Offer[C]":
        if not (self.tailor and settings):
            return self
        made = self.tailor(settings)
        made.why_not, made.settings = self.why_not or made.why_not, self.settings
        return made


@dataclass(slots=True)
class Order(Generic[C]):
    """An offer, taken. `check` fills in a walk's `route`, and a shape's `area` and `targets`."""

    actor: C
    offer: Offer[C]
    targets: list[C] = field(default_factory=list)
    cell: Cell | None = None
    settings: dict[str, str] = field(default_factory=dict)
    waived: bool = False
    route: Route | None = None
    area: Cells = 0
    checked: bool = False
    """Whether a policy has just had its offer's word that it is legal, with nothing to fill in."""

    @property
    def target(self) -> C:
        return self.targets[0]

    def setting(self, key: str) -> str:
        """The option chosen, or the default; empty if the offer has no such setting."""
        if key in self.settings:
            return self.settings[key]
        return next((s.default for s in self.offer.settings if s.key == key), "")

    def line(self) -> str:
        """The command that gives this order."""
        verb = self.offer.id if self.offer.id in (MOVE, END) else f"use {self.offer.id}"
        aimed = [f"{self.cell[0]},{self.cell[1]}"] if self.cell else [t.id for t in self.targets]
        settings = [f"{key}={quote(value, '+:')}" for key, value in self.settings.items() if value]
        return " ".join([self.actor.id, verb, *aimed, *settings, *["anyway=yes"] * self.waived])


def as_played(fight: AnyFight, me: C, listed: Iterable[Offer[C]]) -> list[Offer[C]]:
    """A game's offers, adapted if there is no map."""
    if not fight.theater:
        return list(listed)
    from fracas.theater import adapted  # which builds on this module

    return list(adapted(fight, me, listed))


def own_offers(fight: AnyFight, me: C) -> list[Offer[C]]:
    """What the creature could do if it were acting."""
    if me.id != GM:
        return as_played(fight, me, fight.rules.offers(fight, me))
    from fracas import markers  # which builds on this module

    drawing = () if fight.theater else markers.offers(fight)
    return [*as_played(fight, me, fight.rules.gm_offers(fight)), *drawing]


def offers(fight: AnyFight, me: C) -> list[Offer[C]]:
    """All that the creature could do, with the reason on whatever it cannot do now."""
    if not me.present:
        return []
    over = fight.rules.outcome(fight) is not None
    listed = [offer for offer in own_offers(fight, me) if over or not offer.afterwards]
    if over or (me.id != GM and me not in fight.rules.acting(fight)):
        for offer in listed:
            if offer.afterwards:
                continue
            if over:
                offer.why_not = "the fight is over"
            elif not offer.any_time:
                offer.why_not = f"it is not {me.name}’s turn"
    return listed


def legal_targets(fight: AnyFight, aim: Targets[C]) -> Iterator[C]:
    return (c for c in fight.creatures if c.present and not aim.why_not(c))


def check(fight: AnyFight, order: Order[Any]) -> None:
    """Raise `Refused` unless the order is legal, or merely against the rules and waived."""
    offer = order.offer
    if order.settings:
        for key, value in list(order.settings.items()):
            setting = look_up("setting", key, {each.key: each for each in offer.settings})
            del order.settings[key]
            order.settings[setting.key] = setting.read(value)
        order.offer = offer = offer.under(order.settings)
    if offer.why_not and not order.waived:
        raise _refusal(order, offer.why_not)
    if isinstance(aim := offer.aim, Targets):
        why_not = _check_targets(fight, order, aim)
    elif isinstance(aim, Walk):
        why_not = _check_walk(fight, order, aim)
    elif isinstance(aim, Area):
        why_not = _check_area(fight, order, aim)
    elif order.targets or order.cell:
        raise _refusal(order, "it takes no target")
    else:
        why_not = ""
    if why_not and not order.waived:
        raise _refusal(order, why_not)


def is_legal(fight: AnyFight, order: Order[Any]) -> bool:
    """`check` as a question. It fills the order in just the same."""
    try:
        check(fight, order)
    except Refused:
        return False
    return True


def _refusal(order: Order[Any], why: str) -> Refused:
    what = {MOVE: "move", END: "end the turn"}.get(order.offer.id, f"use {order.offer.label}")
    return Refused(f"{order.actor.name} cannot {what}: {why}")


def _check_targets(fight: AnyFight, order: Order[Any], aim: Targets[Any]) -> str:
    if order.cell and fight.board.grid.inside(order.cell):
        order.targets, order.cell = fight.within(fight.board.grid.one(order.cell))[:1], None
    if order.cell or not order.targets:
        raise _refusal(order, "it needs a creature as its target")
    if len(order.targets) > aim.count:
        raise _refusal(order, f"it takes at most {count(aim.count, 'target')}")
    why_not = ""
    for target in order.targets:
        if not target.present:
            raise _refusal(order, f"{target.name} is out of the fight")
        if not aim.repeat and order.targets.count(target) > 1:
            raise _refusal(order, f"{target.name} is named twice")
        if not why_not and (reason := aim.why_not(target)):
            why_not = f"{target.name} is {reason}"
    return why_not or (aim.why_not_all(order.targets) if aim.why_not_all else "")


def _check_walk(fight: AnyFight, order: Order[Any], aim: Walk[Any]) -> str:
    if order.cell is None or order.targets:
        raise _refusal(order, "it needs one cell to go to, such as 3,4")
    order.route, why_not = aim.route(fight, order.actor, order.cell)
    if order.route is None:
        raise _refusal(order, why_not)
    return why_not


def _check_area(fight: AnyFight, order: Order[Any], aim: Area) -> str:
    me = order.actor
    if aim.shape.kind == "emanation":
        order.cell = me.at
    elif order.cell is None and len(order.targets) == 1:
        order.cell = order.target.at
    if order.cell is None or not fight.board.grid.inside(order.cell):
        raise _refusal(order, "it needs one cell on the map to aim at")
    order.area = area(fight.board, aim.shape, aim.origin or me, order.cell)
    if not order.area:
        raise _refusal(order, "it would cover nothing there")
    order.targets = [c for c in fight.within(order.area) if c is not me or not aim.shape.inner]
    for target in order.targets:
        if aim.why_not and (reason := aim.why_not(target)):
            return f"{target.name} is {reason}"
    if aim.why_not_at and (reason := aim.why_not_at(order.cell)):
        return reason
    if aim.shape.from_caster or me.id == GM:
        return ""
    if aim.blind and distance(me, Footprint(order.cell)) <= aim.reach:
        return ""
    why_not = fight.out_of_reach(me, Footprint(order.cell), aim.reach)
    return why_not and f"that spot is {why_not}"


def carry_out(fight: AnyFight, order: Order[Any]) -> None:
    if not order.checked:
        check(fight, order)
    offer = order.offer
    if fight.log is not None:
        if order.actor.id == GM and not offer.quiet:
            fight.note(f"Game master: {offer.label}", ruling=True)
        elif not offer.quiet and offer.id not in (MOVE, END):
            fight.acted(order.actor, offer.label, order.targets, order.area)
        if order.waived:
            fight.note("Allowed by the game master", order.actor, ruling=True)
    offer.perform(order)
