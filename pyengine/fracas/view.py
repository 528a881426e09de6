"""What any screen needs, as plain values that can be compared and cached."""

from typing import TYPE_CHECKING, Any, NamedTuple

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
    """From 1 to 4: the corner that it is drawn in, where it shares its space."""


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
            found = (
                [*found, Badge(each.kind, each.name, ends, _NAMED, True)] if each.name else timed
            )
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


def nooks(fight: AnyFight) -> dict[str, int]:
    """Of those who share a space, all but the one largest move aside."""
    covered, taken, shared = fight.board.grid.covered, 0, 0
    standing = [c for c in fight.creatures if c.present and c.id not in fight.state.inside]
    for me in standing:
        shared |= taken & covered(me)
        taken |= covered(me)
    crowd, found = [me for me in standing if covered(me) & shared], {}
    for me in crowd:
        others = [c for c in crowd if c is not me and covered(c) & covered(me)]
        if any(other.size >= me.size for other in others):
            found[me.id] = 1 + sum(c.id in found for c in others) % 4
    return found


def view(table: "Table") -> View:
    fight, rules, asking = table.fight, table.rules, table.asking
    drawn = [*fight.state.zones, *(() if fight.theater else fight.state.markers)]
    tokens = {me.id: token(fight, me) for me in fight.creatures}
    return View(
        tokens | {key: tokens[key]._replace(nook=n) for key, n in nooks(fight).items()},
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
