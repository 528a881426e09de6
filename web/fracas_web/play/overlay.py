"""What is drawn over the terrain: reach, a path, an area, declared plans, and floating results."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, degrees, hypot

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas import events
from fracas.events import Event
from fracas.fight import GM
from fracas.geometry.grid import Cell, Cells
from fracas.markers import veiled
from fracas.movement import Walk
from fracas.view import Token, View
from fracas_web.board.contours import squared
from fracas_web.board.tokens import nook, side_class
from fracas_web.board.weather import bands, outline
from fracas_web.play import figures
from fracas_web.play.controls import Controls
from fracas_web.screen import Keyed
from fracas_web.widgets import icon, markup

_MOST_FLOATS = 24


def _centre(at: Cell, size: int) -> tuple[float, float]:
    return at[0] + size / 2, at[1] + size / 2


def _through(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in points)


def _walk(cells: Sequence[Cell], size: int, kind: str) -> Iterator[tuple[str, str]]:
    if len(cells) > 1:
        x, y = cells[-1]
        yield f"trail {kind}", _through(_centre(cell, size) for cell in cells)
        yield (
            f"goal {kind}",
            f"M{x + 0.1:g} {y + 0.1:g}h{size - 0.2:g}v{size - 0.2:g}h{0.2 - size:g}z",
        )


def _reach(controls: Controls) -> Cells:
    """Where the chosen way of walking can go; with nothing chosen, the plain move."""
    fight, me, walk = controls.table.fight, controls.actor, controls.aim
    if not controls.proposal:
        walk = next((o.aim for o in controls.offers if o.role == "move" and not o.why_not), None)
    if not me or not isinstance(walk, Walk):
        return 0
    grid, places = fight.board.grid, walk.reach(fight, me)[0].reached
    for _ in range(me.size - 1):
        places |= places << 1
        places |= places << grid.stride
    return places


def _paths(view: View, controls: Controls) -> Iterator[tuple[str, str]]:
    grid, proposal, intent = controls.table.fight.board.grid, controls.proposal, controls.intent
    if reach := _reach(controls):
        yield "reach", outline(grid, reach)
    for plan in view.plans:
        by = view.tokens[plan.by]
        kind = f"plan {side_class(by.side)}"
        yield from _walk(plan.path, by.size, kind)
        if plan.target and (target := view.tokens[plan.target]):
            start = _centre(plan.path[-1] if plan.path else by.at, by.size)
            yield f"aim {kind}", _through((start, _centre(target.at, target.size)))
    for x, y in controls.ruler or ():
        yield "goal", f"M{x + 0.1:g} {y + 0.1:g}h.8v.8h-.8z"
    if controls.ruler:
        yield "trail", _through(_centre(cell, 1) for cell in controls.ruler)
    if veil := veiled(controls.table.fight):
        yield "veil", outline(grid, veil)
    if not proposal or not intent:
        return
    me, kind = controls.table[intent.actor], "" if proposal.line else "refused"
    if proposal.area:
        yield f"area {kind}", outline(grid, proposal.area)
    elif proposal.route:
        yield from _walk(proposal.route.cells, me.size, kind)
    elif intent.cell and me.id != GM:
        yield from list(_walk((me.at, intent.cell), me.size, kind))[1:]
    path = next((preview.path for _, preview in proposal.previews if preview.path), ())
    yield from _walk(path, me.size, kind)
    start = (
        path[-1]
        if path
        else next((p.path[-1] for p in view.plans if p.by == me.id and p.path), me.at)
    )
    for target in (view.tokens[each] for each in dict.fromkeys(intent.targets) if me.id != GM):
        yield f"aim {kind}", _through((_centre(start, me.size), _centre(target.at, target.size)))


def drawing(view: View, controls: Controls) -> Markup:
    grid, merged = controls.table.fight.board.grid, dict[str, str]()
    for classes, path in _paths(view, controls):
        merged[classes] = merged.get(classes, "") + path
    shapes = [h.path(class_=classes, d=path) for classes, path in merged.items()]
    me, fight = controls.actor, controls.table.fight
    rings = (
        me
        and (listed := fight.rules.rings(fight, me))
        and bands(grid, me.at, me.size, tuple(listed))
    )
    box = f"0 0 {grid.width} {grid.height}"
    return markup(h.svg(viewBox=box, aria_hidden="true")[rings or None, shapes])


def _tag(
    key: str, classes: str, at: tuple[float, float], size: float, text: Node, delay: int = 0
) -> tuple[str, Markup]:
    style = f"left:{at[0] + size / 2:g}em;top:{at[1]:g}em;--order:{delay}"
    return key, markup(h.div(id=key, class_=classes, style=style)[h.span[text]])


def _drawn_at(token: Token) -> tuple[tuple[float, float], float]:
    """Its corner and its width, which are those of its nook if it shares its space."""
    if not token.nook:
        return token.at, token.size
    (x, y), (across, down, scale) = token.at, nook(token)
    spare = token.size * (1 - scale)
    return (x + spare * across, y + spare * down), token.size * scale


def labels(view: View, controls: Controls) -> Keyed:
    """A path's cost and where it provokes, and the odds on each creature aimed at."""
    proposal, found = controls.proposal, Keyed()
    if not proposal or not controls.intent:
        return found
    me = controls.table[controls.intent.actor]
    size = me.size
    for number, (at, _) in enumerate(proposal.provoked):
        key, style = f"provokes-{number}", "left:{:g}em;top:{:g}em".format(*_centre(at, size))
        found.append((key, markup(h.div(".provokes", id=key, style=style)[icon("crossed-swords")])))
    if route := proposal.route:
        classes = "tag" if proposal.line else "tag refused"
        length = controls.table.rules.length(route.cost)
        found.append(_tag("cost", classes, route.cells[-1], size, length))
    aimed = zip(dict.fromkeys(proposal.caught), proposal.previews, strict=False)
    for number, (target, (_, preview)) in enumerate(aimed):
        token, key = view.tokens[target], f"chance-{number}"
        if (stakes := proposal.stakes.get(target)) and (
            proposal.area or len(proposal.previews) > 1
        ):
            lines = figures.tag(preview, stakes)
            classes = f"tag staked {side_class(token.side)}{' nook' * bool(token.nook)}"
            found.append(_tag(key, classes, *_drawn_at(token), lines))
        elif preview.chance is not None:
            (x, y), width = _drawn_at(token)
            under = me.at[1] + size == y and x - size < me.at[0] < x + width  # or it would hide me
            classes, spot = ("tag under", (x, y + width)) if under else ("tag", (x, y))
            found.append(_tag(key, classes, spot, width, figures.percent(preview.chance)))
    return found


def _outcome(event: Event) -> tuple[str, str, str] | None:
    """Whom a result floats over, its kind and its text."""
    if isinstance(event, events.Damaged):
        return event.target, "harm", f"−{event.amount}"
    if isinstance(event, events.Healed):
        return event.target, "heal", f"+{event.amount}"
    if isinstance(event, events.ConditionChanged) and event.gained:
        return event.target, "word", event.name
    if isinstance(event, events.Roll) and event.target and event.tone in ("failure", "critical"):
        return event.target, "word", event.result.capitalize()
    return None


def _streak(key: str, by: Token, target: Token) -> tuple[str, Markup]:
    (x, y), (tx, ty) = _centre(by.at, by.size), _centre(target.at, target.size)
    length, angle = hypot(tx - x, ty - y), degrees(atan2(ty - y, tx - x))
    style = f"left:{x:g}em;top:{y:g}em;width:{length:.2f}em;rotate:{angle:.0f}deg"
    return key, markup(h.div(".streak", id=key, style=style))


def floats(view: View, news: list[list[Event]], command: int) -> Keyed:
    """What the last command did. Each has a new id, so that its animation plays once."""
    found, stacked = Keyed(), dict[str, int]()
    for number, event in enumerate(event for step in news for event in step):
        key = f"float-{command}-{number}"
        if len(found) >= _MOST_FLOATS:
            break
        if isinstance(event, events.Acted) and event.area:
            path = h.path(d=squared(event.area))
            found.append((key, markup(h.svg(".blast", id=key, viewBox="0 0 1 1")[path])))
        elif (
            isinstance(event, events.Acted)
            and event.targets
            and event.by != event.targets[0]
            and event.by in view.tokens
        ):
            found.append(_streak(key, view.tokens[event.by], view.tokens[event.targets[0]]))
        elif result := _outcome(event):
            token = view.tokens[result[0]]
            order = stacked[token.id] = stacked.get(token.id, -1) + 1
            found.append(_tag(key, f"float {result[1]}", *_drawn_at(token), result[2], order))
    return found
