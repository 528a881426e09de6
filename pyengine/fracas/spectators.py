"""What the players may see. Nothing else of a fight reaches their screen."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from fracas import events, markers
from fracas.display import Group, Meter, Slot
from fracas.events import Event
from fracas.fight import AnyFight
from fracas.geometry.grid import Cell, Cells
from fracas.geometry.horizon import Horizon
from fracas.geometry.segments import Line
from fracas.state import Creature
from fracas.table import Table
from fracas.view import Token, View, apart

SOMETHING = "?"
"""The id given in the log to whoever acted unseen."""
_STEPS_SHOWN = 12


class Spectacle(NamedTuple):
    view: View
    horizons: tuple[Horizon, ...] | None
    """What each of the party has in sight; None if sight hides nothing."""
    covered: Cells
    """Painted over, or too dark for any of them."""
    steps: list[tuple[int, list[Event]]]
    """The end of the log, each step with its number."""


@lru_cache(maxsize=64)
def _horizon(at: Cell, size: int, walls: tuple[Line, ...]) -> Horizon:
    return Horizon(at[0] + size / 2, at[1] + size / 2, walls)


def _vague(token: Token) -> Token:
    """A foe shows only whether it has lost half."""
    health = 2 if 2 * token.hp.value > token.hp.maximum else int(token.hp.value > 0)
    badges = tuple(badge._replace(text="") for badge in token.badges)
    return token._replace(hp=Meter("hp", "", health, 2, "vague"), badges=badges, beside="")


def _told(event: Event, party: set[str], seen: set[str]) -> Event | None:
    """The event as the players would learn of it."""
    target = getattr(event, "target", None)
    if isinstance(event, events.Note) or (target and target not in seen):
        return None
    if event.by and event.by not in seen:
        if not isinstance(event, events.Damaged | events.ConditionChanged | events.StateChanged):
            return None
        event = replace(event, by=SOMETHING)
    match event:
        case events.Acted():
            return replace(event, targets=[each for each in event.targets if each in seen], area=[])
        case events.Roll() if event.by in party:
            return replace(event, against="", number=None)
        case events.Roll():
            told = f"{event.purpose}: {event.result}"
            return events.Note(event.by, told) if event.by and event.result else None
        case events.Damaged() if target not in party:
            return replace(event, note="")
        case events.Healed() | events.PoolChanged() if target not in party:
            return None
    return event


def _lit(fight: AnyFight, eyes: list[Creature[Any]], dark: Cells) -> Cells:
    for me in eyes if dark else ():
        dark &= ~fight.board.grid.around(me, fight.rules.dark_sight(fight, me))
    return dark


def spectacle(table: Table) -> Spectacle:
    """For the first side, which is the players'."""
    fight, view = table.fight, table.view()
    ours = [me for me in fight.creatures if me.side == fight.sides[0]]
    eyes = [me for me in ours if me.present] or ours
    eyes = [*eyes, *(each for me in eyes for each in fight.rules.lookouts(fight, me))]
    covered, horizons = markers.veiled(fight), None
    if fight.state.fog and not fight.theater:
        walls = tuple(fight.board.sight.lines)
        horizons = tuple(_horizon(me.at, me.size, walls) for me in eyes)
        covered |= _lit(fight, eyes, view.gloom[1])

    def is_seen(other: Creature[Any]) -> bool:
        if other.hidden or not fight.board.grid.covered(other) & ~covered:
            return False
        return any(
            (horizons is None or horizons[index].shows(other))
            and (not other.present or fight.rules.notices(fight, me, other))
            for index, me in enumerate(eyes)
        )

    party = {me.id for me in ours}
    seen = party | {me.id for me in fight.creatures if me.id not in party and is_seen(me)}
    tokens = {k: t if k in party else _vague(t) for k, t in view.tokens.items() if k in seen}
    groups = tuple(
        Group(
            group.label,
            tuple(
                slot if slot.creature in party else Slot(slot.creature, "", slot.done)
                for slot in group.slots
                if slot.creature in seen
            ),
        )
        for group in view.strip.groups
    )
    zones = zip(fight.state.zones, view.zones, strict=False)
    shown = view._replace(
        tokens=apart(token._replace(beside="") for token in tokens.values()),
        strip=view.strip._replace(groups=groups, prompt=""),
        meters=tuple(meter for meter in view.meters if meter.public),
        plans=tuple(p for p in view.plans if p.by in party and (p.target or p.by) in seen),
        acting=tuple(each for each in view.acting if each in seen),
        asked=view.asked if view.asked in party else None,
        question=None,
        zones=(
            *(patch for zone, patch in zones if not zone.around or zone.around in seen),
            *view.zones[len(fight.state.zones) :],
        ),
    )
    numbered = list(enumerate(table.steps, table.history.log_start))[-_STEPS_SHOWN:]
    told = [(n, [e for each in step if (e := _told(each, party, seen))]) for n, step in numbered]
    return Spectacle(shown, horizons, covered, [(n, step) for n, step in told if step])
