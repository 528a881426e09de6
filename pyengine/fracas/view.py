"""What any screen needs, as plain values that can be compared and cached."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas import own_conditions
from fracas.display import Meter, Plan, Strip
from fracas.events import Standing
from fracas.fight import AnyFight
from fracas.geometry.grid import Cell, Cells
from fracas.questions import Question
from fracas.state import Creature

if TYPE_CHECKING:
    from fracas.table import Table


_NAMED = "sands-of-time"


class Badge(NamedTuple):
    id: str
    name: str
    text: str
    icon: str
    removable: bool


class Token(NamedTuple):
    id: str
    name: str
    kind: str
    """Its stat block's name."""
    side: int
    """Its side's place in `View.sides`."""
    icon: str
    at: Cell
    size: int
    state: Standing
    hp: Meter
    badges: tuple[Badge, ...]
    height: str = ""
    """How far above the ground it is, if at all."""
    inside: bool = False
    beside: str = ""
    """In theater of the mind, whom it is next to."""
    hidden: bool = False
    picture: str = ""
    """The id of the user's own picture for it."""
    nook: int = 0
    """From 1: the part of its space that it is drawn in, where it shares that space."""
    nooks: int = 0
    """How many such parts there are."""


class Patch(NamedTuple):
    """A zone."""

    name: str
    cells: Cells
    look: str
    icon: str


class View(NamedTuple):
    tokens: dict[str, Token]
    sides: tuple[str, ...]
    strip: Strip
    meters: tuple[Meter, ...]
    plans: tuple[Plan, ...]
    acting: tuple[str, ...]
    asked: str | None
    question: Question | None
    outcome: str | None
    zones: tuple[Patch, ...]
    gloom: tuple[Cells, Cells]
    theater: bool


def badges(fight: AnyFight, me: Creature[Any]) -> tuple[Badge, ...]:
    """Its conditions, then its statuses."""
    rules = fight.rules
    found = [Badge(kind, *fight.condition(me, kind)[:3], True) for kind in me.conditions]
    for effect in fight.state.effects if found else ():
        if effect.target == me.id and (told := effect.params.get("text")):
            found = [b._replace(text=str(told)) if b.id == effect.kind else b for b in found]
    for each in fight.state.reminders:
        if each.target == me.id:
            ends = f"Ends in round {each.due}." if each.due else ""
            timed = [b._replace(text=f"{b.text} {ends}") if b.id == each.kind else b for b in found]
            own = own_conditions.find(fight.library, each.kind[1:]) if each.name else None
            _, text, icon = own.shown(rules.conditions)[:3] if own else ("", "", _NAMED)
            named = Badge(each.kind, each.name, f"{text} {ends}".strip(), icon, True)
            found = [*found, named] if each.name else timed
    if me.present:
        found += [Badge(k, *s[:3], False) for k, s in rules.statuses.items() if s.holds(me)]
    return tuple(found)


def _beside(fight: AnyFight, me: Creature[Any]) -> str:
    from fracas.theater import neighbours  # seldom needed

    return ", ".join(other.name for other in neighbours(fight, me) if other.side != me.side)


def token(fight: AnyFight, me: Creature[Any]) -> Token:
    above = me.height and me.height - fight.field.map.ground_at(me.at)
    return Token(
        me.id,
        me.name,
        me.stats.name,
        fight.sides.index(me.side),
        me.stats.icon,
        me.at,
        me.size,
        me.state,
        fight.rules.health(fight, me),
        badges(fight, me),
        ("−" * (above < 0) + fight.rules.length(abs(above))) if above else "",
        me.id in fight.state.inside,
        _beside(fight, me) if fight.theater and me.present else "",
        me.hidden,
        fight.portraits.get(me.stats.id, ""),
    )


def _cells(token: Token) -> list[Cell]:
    (x, y), span = token.at, range(token.size)
    return [(x + i, y + j) for i in span for j in span]


def _rank(token: Token) -> tuple[bool, bool, int]:
    return token.state != "dead", not token.inside, token.size


def apart(tokens: Iterable[Token]) -> dict[str, Token]:
    """By id. Of those who share a space, all but the one largest move aside, each to its nook.

    The dead give way only when they would be wholly covered.
    """
    made, at = {each.id: each for each in tokens}, defaultdict[Cell, list[Token]](list)
    for each in made.values():
        if each.nook:
            made[each.id] = each._replace(nook=0, nooks=0)
        if each.state != "fled":
            for cell in (each.at,) if each.size == 1 else _cells(each):
                at[cell].append(each)
    crowd = {each.id: each for held in at.values() if len(held) > 1 for each in held}
    places: dict[str, int] = {}
    for me in sorted(crowd.values(), key=_rank, reverse=True):
        over = [any(o is not me and _rank(o) >= _rank(me) for o in at[c]) for c in _cells(me)]
        if all(over) if me.state == "dead" else any(over):
            taken = {places.get(other.id) for cell in _cells(me) for other in at[cell]}
            places[me.id] = next(n for n in count(1) if n not in taken)
    for key, nook in places.items():
        most = max(places.get(other.id, 0) for cell in _cells(made[key]) for other in at[cell])
        made[key] = made[key]._replace(nook=nook, nooks=most)
    return made


def view(table: "Table") -> View:
    fight, rules, asking = table.fight, table.rules, table.asking
    drawn = [*fight.state.zones, *(() if fight.theater else fight.state.markers)]
    return View(
        apart(token(fight, me) for me in fight.creatures),
        tuple(fight.sides),
        rules.strip(fight),
        tuple(rules.shared_meters(fight)),
        tuple(rules.plans(fight)),
        tuple(me.id for me in table.acting),
        asking.who if asking else None,
        asking.question if asking else None,
        table.outcome,
        tuple(Patch(z.name, fight.zone_cells(z), z.look, z.icon) for z in drawn),
        (0, 0) if fight.theater else rules.gloom(fight),
        fight.theater,
    )
