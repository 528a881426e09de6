"""Theater of the mind: each side's creatures as cards, in place of the map."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from fracas.view import Token, View
from fracas_web.board import tokens
from fracas_web.play.meters import gauge
from fracas_web.screen import Keyed
from fracas_web.widgets import icon, markup


@lru_cache(maxsize=512)
def _card(token: Token) -> tuple[str, Markup]:
    key = tokens.element_id(token.id)
    card = h.button(
        id=key,
        class_=f"player-card {token.state}",
        data_do="token",
        data_arg=token.id,
        data_token=token.id,
    )[
        tokens.face(token),
        h.strong[token.name],
        gauge(token.hp),
        token.beside and h.small[f"beside {token.beside}"],
        h.span(".marks")[[h.span(".mark", title=b.name)[icon(b.icon)] for b in token.badges]],
        token.state != "up" and h.span(".sr-only")[token.state],
    ]
    return key, markup(card)


def cards(view: View) -> Keyed:
    found = Keyed()
    for number, side in enumerate(view.sides):
        found.append((f"side-{number}", markup(h.h3(id=f"side-{number}")[side])))
        found += [_card(token) for token in view.tokens.values() if token.side == number]
    return found
