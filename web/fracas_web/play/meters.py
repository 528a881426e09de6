"""A meter as pips, a bar or a number."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from fracas.display import Meter
from fracas_web.board.tokens import amount, health, share
from fracas_web.widgets import markup

_MOST_PIPS = 12


@lru_cache(maxsize=512)
def bar(left: int, condition: str) -> Markup:
    return markup(h.span(".bar")[h.span(class_=condition, style=f"width:{left}%")])


@lru_cache(maxsize=1024)
def gauge(meter: Meter) -> Markup:
    if meter.style == "pips" and 0 < meter.maximum <= _MOST_PIPS:
        full = max(0, min(meter.shown, 2 * _MOST_PIPS))
        pips = Markup('<i class="on"></i>' * full + "<i></i>" * (meter.maximum - full))
        shown = markup(h.span(".pips", role="img", aria_label=amount(meter))[pips])
    else:
        line = (
            meter.style in ("bar", "vague") and not meter.turn and bar(share(meter), health(meter))
        )
        shown = markup([line, h.b[amount(meter)]])
    return markup(h.span(".gauge")[h.span(".gauge-label")[meter.label], shown])
