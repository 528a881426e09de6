"""The turn list. On a tablet the same elements lie along the top as a strip."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from fracas.view import Badge, Token, View
from fracas_web.board import tokens
from fracas_web.play.meters import bar
from fracas_web.screen import Keyed, Marks
from fracas_web.widgets import button, cover, flag, icon, markup

_FOLD_FROM = 12
"""With more creatures than this, like monsters that follow each other fold into one line."""


@lru_cache(maxsize=64)
def _heading(number: int, label: str, note: str) -> Markup:
    return markup(h.h3(id=f"group-{number}")[label, note and h.small[note]])


@lru_cache(maxsize=1024)
def _details(name: str, note: str, hp: str, line: Markup, badges: tuple[Badge, ...]) -> Markup:
    marks = [h.span(".mark", title=badge.name)[icon(badge.icon)] for badge in badges[:3]]
    return markup(
        h.span(".row-text")[
            h.span(".row-line")[h.strong[name], marks, note and h.span(".note")[note]],
            h.span(".row-line")[line, h.small[hp]],
        ]
    )


@lru_cache(maxsize=2048)
def _row(key: str, classes: str, label: str, face: Markup, count: str, details: Markup) -> Markup:
    return markup(
        h.div(id=f"row-{key}", class_=classes, data_do="inspect", data_arg=key)[
            cover(label), face, count and h.span(".count")[count], details
        ]
    )


@lru_cache(maxsize=2048)
def _entry(token: Token, note: str, *, folded: bool) -> tuple[str, Markup]:
    details = Markup()
    if not folded:
        hp = token.hp
        counted = f"{tokens.amount(hp)} {hp.label.lower()}" if hp.marked else tokens.amount(hp)
        standing = counted if token.state in ("up", "down") else token.state
        line = bar(tokens.share(hp), tokens.health(hp))
        details = _details(token.name, note, standing, line, token.badges)
    classes = f"row {token.state}{' folded' * folded}"
    label = f"Show {token.name}" + (note and f": {note}")
    drawn = _row(token.id, classes, label, tokens.face(token), tokens.number(token), details)
    return f"row-{token.id}", drawn


def marks(view: View, leading: str) -> Marks:
    slots = (slot for group in view.strip.groups for slot in group.slots)
    found = {f"row-{slot.creature}": "done" for slot in slots if slot.done}
    return found | {f"row-{leading}": "actor"} if leading else found


def sharers(view: View, creature_id: str) -> Markup:
    """Those in its space, whose tokens are too small for a finger, as buttons that are not."""
    if not (me := view.tokens.get(creature_id)) or view.theater:
        return Markup()

    def overlaps(other: Token) -> bool:
        return all(-other.size < b - a < me.size for a, b in zip(me.at, other.at, strict=True))

    found = [t for t in view.tokens.values() if t.state in ("up", "down") and overlaps(t)]
    return markup(
        len(found) > 1
        and [
            button([tokens.face(t), t.name], "token", t.id, "pick", aria_pressed=flag(t is me))
            for t in found
        ]
    )


def _run(token: Token, crowded: bool) -> str:
    """What it must share with a neighbour to fold. Foes who are gone make room for the rest."""
    if token.side and token.state in ("dead", "fled"):
        return "gone"
    return f"{token.side} {token.kind}" if crowded and token.name.startswith(token.kind) else ""


def rows(view: View, leading: str) -> Keyed:
    found: Keyed = []
    crowded = len(view.tokens) > _FOLD_FROM
    for number, group in enumerate(view.strip.groups):
        if group.slots and group.label:
            found.append((f"group-{number}", _heading(number, group.label, group.note)))
        listed = [view.tokens[slot.creature] for slot in group.slots]
        runs = ["", *("" if t.id == leading else _run(t, crowded) for t in listed), ""]
        for index, (slot, token) in enumerate(zip(group.slots, listed, strict=True)):
            folded = bool(run := runs[index + 1]) and run in (runs[index], runs[index + 2])
            found.append(_entry(token, slot.note, folded=folded))
    return found
