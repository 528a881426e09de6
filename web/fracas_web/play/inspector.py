"""One creature in full, with the game master's hand on every number."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from fracas.display import Meter
from fracas.offers import END
from fracas.view import Badge, Token
from fracas_web.board import tokens
from fracas_web.play.controls import Controls
from fracas_web.play.meters import gauge
from fracas_web.screen import Regions
from fracas_web.statblock import stat_block
from fracas_web.widgets import button, icon, markup, shortened, switch, tool

_CLOSE = markup(tool("close", "Close the panel", "drawer", id="close-drawer"))
_AMOUNT = markup(
    [
        h.input(name="amount", aria_label="Amount", placeholder="−6 +12 =30", autocomplete="off"),
        h.button(".sr-only", tabindex=-1, aria_hidden="true"),  # what Enter presses
        h.button(".button", name="sign", value="-")["Damage"],
        h.button(".button", name="sign", value="+")["Heal"],
    ]
)


@lru_cache(maxsize=512)
def stepper(owner: str, meter: Meter) -> Markup:
    """A pool with buttons to change it by one. `owner` is empty for the fight's own pools."""
    up = -1 if meter.marked else 1
    buttons = [
        tool(
            name,
            f"{verb} {meter.label}",
            "send",
            f"gm set {owner} {meter.id} {meter.value + step}",
            disabled=not meter.minimum <= meter.value + step <= meter.maximum,
        )
        for name, verb, step in (("minus", "Lower", -up), ("plus", "Raise", up))
    ]
    return markup(h.div(".stepper")[gauge(meter), buttons])


@lru_cache(maxsize=256)
def _heading(creature_id: str, face: Markup, name: str, hp: Meter) -> Markup:
    return markup(
        [
            h.header[
                face,
                h.div[h.h3[name], gauge(hp)],
                tool("tag", "Add a condition", "conditions", creature_id),
                tool("more", f"More for {name}", "handle", creature_id),
                _CLOSE,
            ],
            h.form(".hp", data_submit="hp", data_arg=creature_id)[_AMOUNT],
        ]
    )


@lru_cache(maxsize=256)
def _badge(creature_id: str, badge: Badge) -> Markup:
    remove = tool("close", f"Remove {badge.name}", "send", f"gm remove {creature_id} {badge.id}")
    return markup(
        h.div(".condition")[
            icon(badge.icon), h.p[h.b[badge.name], " ", badge.text], badge.removable and remove
        ]
    )


@lru_cache(maxsize=64)
def _stock(meters: tuple[Meter, ...]) -> Markup:
    """What is left, at a glance. Its buttons come after the stat block."""
    labels = shortened(meter.label for meter in meters)
    gauges = [gauge(m._replace(label=label)) for m, label in zip(meters, labels, strict=True)]
    return markup(bool(meters) and h.div(".stock")[gauges])


def regions(controls: Controls, token: Token) -> Regions:
    table, me = controls.table, controls.table[token.id]
    pools = [m for m in table.rules.meters(table.fight, me)[1:] if m.id in me.pools and not m.turn]
    out_of_turn = [
        button([icon(o.icon), f"{o.label} · {o.cost}"], "action", f"{me.id} {o.id}", title=o.text)
        for o in ([] if me.side in table.seats.app else controls.offers_of(me.id))
        if o.any_time and not o.why_not and o.id != END and me.id not in controls.playable
    ]
    answers = (("ask", "Ask"), ("always", "Always"), ("never", "Never"))
    standing = [
        h.div(".stepper")[
            h.span[(name := key.replace("-", " ").capitalize())],
            switch(
                name,
                "standing",
                f"{me.id} {key} {now}",
                ((f"{me.id} {key} {a}", t) for a, t in answers),
            ),
        ]
        for key, now in table.seats.standing.get(me.id, {}).items()
    ]
    vitals = [
        _heading(me.id, tokens.face(token), token.name, token.hp),
        *(_badge(me.id, badge) for badge in token.badges),
        markup([out_of_turn, standing]),
    ]
    rest = [
        _stock(tuple(meter for meter in pools if not meter.spendable)),
        stat_block(table.rules, table.rules.as_it_stands(table.fight, me)),
        *(stepper(me.id, meter) for meter in pools),
    ]
    return {"vitals": Markup().join(vitals), "stat-block": Markup().join(rest)}
