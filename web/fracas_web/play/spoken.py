"""What a screen reader is told as a fight goes on: what has happened, and what is wanted next."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from markupsafe import Markup

from fracas import events
from fracas.events import Event
from fracas.fight import GM
from fracas.geometry.grid import Cell
from fracas.narration import against_text, narrate
from fracas.view import View
from fracas_web.board import tokens
from fracas_web.play.controls import Controls
from fracas_web.play.figures import percent
from fracas_web.screen import Keyed
from fracas_web.widgets import sentence


def _told(event: Event, names: Mapping[str, str]) -> str:
    """Without the arithmetic, which the log has."""
    if isinstance(event, events.Roll):
        said = (names.get(event.by or ""), event.purpose, str(event.total), against_text(event))
        return f"{' '.join(filter(None, said))}: {event.result}" if event.result else ""
    if isinstance(event, events.Moved):
        how = f"moves {event.length}" if event.length else "is moved"
        return f"{names.get(event.target, '')} {how}"
    return narrate(event, names)


def _said(parts: Iterator[str]) -> str:
    return " ".join(map(sentence, filter(None, parts))).replace(" → ", " at ")


def happened(view: View, news: list[list[Event]], line: str, command: int) -> Keyed:
    """Each command's has a new id, so that the same words are read out again."""
    names = {key: token.name for key, token in view.tokens.items()} | {GM: "Game master"}
    said = _said(_told(event, names) for step in news for event in step)
    said = said or {"undo": "Undone.", "redo": "Redone."}.get(line, "")
    return [(key := f"heard-{command}", Markup('<p id="%s">%s</p>') % (key, said))] if said else []


def bearing(start: Cell, to: Cell) -> str:
    """In squares, such as `3 right, 1 up`."""
    dx, dy = to[0] - start[0], to[1] - start[1]
    ways = ((dx, "right" if dx > 0 else "left"), (dy, "down" if dy > 0 else "up"))
    return ", ".join(f"{abs(far)} {way}" for far, way in ways if far) or "the same square"


def _proposed(view: View, controls: Controls) -> Iterator[str]:
    proposal, intent = controls.proposal, controls.intent
    assert proposal is not None
    yield proposal.title
    aimed = view.tokens.get(controls.aimed_at)
    if intent and (me := view.tokens.get(intent.actor)) and not view.theater:
        to = intent.cell or (aimed and aimed.at)
        yield bearing(me.at, to) if to else ""
    yield tokens.spoken(aimed) if aimed else ""
    if proposal.why_not:
        yield proposal.why_not
    elif proposal.previews and not proposal.area:
        preview = proposal.previews[0][1]
        yield "" if preview.chance is None else f"{percent(preview.chance)} {preview.verb}"
        yield preview.summary
    else:
        yield proposal.detail


@lru_cache(maxsize=64)
def _line(*parts: str) -> Markup:
    return Markup.escape(_said(iter(parts)))


def wanted(view: View, controls: Controls, ended: str) -> Markup:
    if controls.proposal:
        return _line() if controls.proposal.reckoning else _line(*_proposed(view, controls))
    if view.question and not controls.table.app_to_play:
        asked = view.tokens.get(view.asked or "")
        dice = "Type the faces, then Enter" if view.question.dice else ""
        return _line(asked.name if asked else "", view.question.title, view.question.text, dice)
    if controls.actor:
        me = view.tokens.get(controls.actor.id)
        return _line(f"{controls.actor.name} to act", tokens.standing(me) if me else "")
    return _line(ended or "The app is waiting for you" * controls.table.held)
