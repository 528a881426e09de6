"""Tokens. Sides differ by shape as well as colour."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from fracas.display import Meter
from fracas.view import Token
from fracas_web.widgets import icon, markup, picture, symbol

_SHAPES = (
    "M50 7a43 43 0 1 1 0 86a43 43 0 1 1 0-86z",
    "M50 4 91 27v46L50 96 9 73V27z",
    "M50 9h27q14 0 14 14v54q0 14-14 14H23Q9 91 9 77V23Q9 9 23 9z",
    "M50 6 90 17v35Q88 82 50 96 12 82 10 52V17z",
    "M50 4 95 38 78 92H22L5 38z",
    "M50 2 98 50 50 98 2 50z",
)
_CORNERS = ((0, 0), (1, 1), (1, 0), (0, 1))
_STATE_ICONS = {"down": "knocked-out-stars", "dead": "death-skull", "fled": "run"}


def element_id(creature_id: str) -> str:
    return f"token-{creature_id}"


def side_class(side: int) -> str:
    return f"side-{side % len(_SHAPES)}"


def share(meter: Meter) -> int:
    """What is left, out of 100."""
    return max(0, min(100, round(100 * meter.value / max(1, meter.maximum))))


def health(meter: Meter) -> str:
    left = share(meter)
    return "hale" if left > 50 else "hurt" if left > 25 else "dire"


def amount(meter: Meter) -> str:
    """`12/20`, counted the way that the game counts."""
    if meter.style == "vague":
        return ("down", "hurt", "")[meter.value]
    if meter.style == "number":
        return f"{meter.shown} {meter.unit}".strip()
    return f"{meter.shown}/{meter.maximum} {meter.unit}".strip()


@lru_cache(maxsize=1024)
def portrait(
    side: int, name: str, left: int = 100, condition: str = "plain", own: str = ""
) -> Markup:
    """The shape, its icon, and a ring that runs down with its hit points.

    The user's `own` picture covers the icon, which shows if this browser does not have it.
    """
    shape = _SHAPES[side % len(_SHAPES)]
    return markup(
        h.svg(class_=f"portrait {side_class(side)}", viewBox="0 0 100 100", aria_hidden="true")[
            h.path(".body", d=shape),
            h.use(href=symbol(name), x=21, y=21, width=58, height=58),
            own and h.path(".own", d=shape, fill=f"url({picture(own)}-fill) none"),
            h.path(
                class_=f"ring {condition}", d=shape, pathLength=100, stroke_dasharray=f"{left} 100"
            ),
        ]
    )


def face(token: Token) -> Markup:
    gone = token.state in ("dead", "fled")
    name, own = (_STATE_ICONS[token.state], "") if gone else (token.icon, token.picture)
    return portrait(token.side, name, share(token.hp), health(token.hp), own)


def number(token: Token) -> str:
    """What tells it from others of its kind: its number, or the initial of its own name."""
    last = token.name.rpartition(" ")[2]
    if last.isdigit() and len(last) <= 3:
        return last
    return "" if token.name == token.kind else last[:1].upper()


def standing(token: Token) -> str:
    state: list[str] = [] if token.state == "up" else [token.state]
    hp = f"{token.hp.label} {amount(token.hp)}"
    state += [f"at a height of {token.height}"] * bool(token.height)
    return ", ".join([hp, *state, *(badge.name for badge in token.badges)])


def spoken(token: Token) -> str:
    return f"{token.name}, {standing(token)}"


@lru_cache(maxsize=1024)
def _inside(drawn: Markup, count: str, marks: tuple[str, ...], height: str) -> Markup:
    badges = marks and h.span(".badges")[[icon(mark) for mark in marks[:3]]]
    above = height and h.span(".height")[height]
    return markup([drawn, count and h.span(".count")[count], badges or None, above])


def nook(token: Token) -> tuple[float, float, float]:
    """Where in its space it is drawn, from 0 to 1 across and down, and at what scale."""
    if token.nooks <= len(_CORNERS):
        scale = 0.45 if token.state == "dead" else 0.6 if token.nooks <= 2 else 0.5
        return *_CORNERS[token.nook - 1], scale
    across = isqrt(token.nooks - 1) + 1
    row, column = divmod(token.nook - 1, across)
    return column / (across - 1), row / (across - 1), 1.1 / across


class _Look(NamedTuple):
    """What of a token shows on the map, so that spending an action redraws nothing."""

    id: str
    label: str
    state: str
    at: tuple[int, int]
    size: int
    inside: Markup
    aside: str


@lru_cache(maxsize=2048)
def _button(look: _Look) -> Markup:
    x, y = look.at
    return markup(
        h.button(
            id=element_id(look.id),
            class_=f"token {look.state}",
            style=f"translate:{x}em {y}em;--size:{look.size}{look.aside}",
            aria_label=look.label,
            data_token=look.id,
            data_at=f"{x},{y}",
        )[look.inside]
    )


@lru_cache(maxsize=2048)
def draw(token: Token) -> tuple[str, Markup]:
    badges = tuple(badge.icon for badge in token.badges)
    badges = (_STATE_ICONS["down"], *badges) if token.state == "down" else badges
    inside = _inside(face(token), number(token), badges, token.height)
    state = token.state + " inside" * token.inside + " aloft" * bool(token.height)
    state += " unseen" * token.hidden + " nook" * bool(token.nook)
    aside = (
        ";transform-origin:{:.0%} {:.0%};scale:{:.2f}".format(*nook(token)) if token.nook else ""
    )
    look = _Look(token.id, spoken(token), state, token.at, token.size, inside, aside)
    return element_id(token.id), _button(look)
