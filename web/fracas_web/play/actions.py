"""A creature's actions as tiles: those that fit in the dock, and all of them in a list."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas import Table
from fracas.fight import GM
from fracas.movement import Walk
from fracas.offers import Offer
from fracas_web.play.controls import Controls
from fracas_web.widgets import (
    NOTHING_FOUND,
    button,
    dialog,
    flag,
    icon,
    markup,
    search_box,
    sentence,
    shortened,
)

_TABLET, _UPRIGHT = 1180, 860  # the widths at which the style sheet rearranges the dock
_DEEDS = ("attack", "aid")
_SEARCH_FROM, _CHIPS_FROM = 14, 24


@lru_cache(maxsize=512)
def tile(
    key: int, label: str, under: str, picture: str, hint: str, do: str, arg: str, state: str
) -> Markup:
    """A disabled action can still be tapped, to learn why and to waive it."""
    return markup(
        h.button(
            class_=f"action {state}",
            data_do=do,
            data_arg=arg,
            title=hint or None,
            aria_pressed=flag(state == "chosen") if do == "action" else None,
            aria_description="Not available now" if state == "off" else None,
        )[_face(key, label, under, picture)]
    )


@lru_cache(maxsize=256)
def _face(key: int, label: str, under: str, picture: str) -> Markup:
    words = h.span[h.strong[label], under and [" ", h.small[under]]]
    number = 0 < key <= 9 and h.kbd(aria_hidden="true")[key]
    return markup([picture and icon(picture), words, number])


def _told(offer: Offer[Any]) -> str:
    return sentence(offer.why_not) if offer.why_not else offer.text


def action(key: int, actor: str, offer: Offer[Any], chosen: str = "") -> Markup:
    state = "chosen" if offer.id == chosen else "off" if offer.why_not else ""
    arg = f"{actor} {offer.id}"
    return tile(key, offer.label, offer.cost, offer.icon, _told(offer), "action", arg, state)


@lru_cache(maxsize=64)
def _more(count: int) -> Markup:
    rest = h.small(aria_hidden="true")[f"+{count}"]
    return markup(count > 0 and button(["More", rest], "more", kind="more", data_key="A"))


def fitting(actor: str, controls: Controls, width: int, recent: Container[str] = ()) -> Markup:
    """As many as fit beside End turn, those that matter most first, and More for the rest."""
    chosen, numbered = controls.intent.offer if controls.intent else "", controls.actions

    def urgency(offer: Offer[Any]) -> tuple[bool, ...]:
        pressing = offer.role in ("ready", "door", "move") and not offer.why_not
        idle = bool(offer.why_not) and offer is not numbered[0]
        usual = offer.id in recent or offer is numbered[0]
        return offer.id != chosen, not pressing, idle, not usual, offer.role not in _DEEDS

    wide = {o.id: 66 + max(7.4 * len(o.label), 5.7 * len(o.cost)) for o in numbered}
    room: float = width - (440 if width > _TABLET else 210 if width > _UPRIGHT else 20)
    ids = set(wide)
    if sum(wide.values()) > room:
        ids, room = set(), room - 70
        for offer in sorted(numbered, key=urgency):
            if (room := room - wide[offer.id]) < 0 and len(ids) >= 2:
                break
            ids.add(offer.id)
    tiles = [action(n, actor, o, chosen) for n, o in enumerate(numbered, 1) if o.id in ids]
    return Markup().join(tiles) + _more(len(numbered) - len(ids))


@lru_cache(maxsize=512)
def _row(drawn: Markup, told: str) -> Markup:
    return markup(h.li[drawn, h.small[told]])


def _heading(offer: Offer[Any]) -> str:
    cost = offer.cost.partition(",")[0]  # without such as ", 2 left"
    return offer.group or ("Moving" if isinstance(offer.aim, Walk) else cost)


def _headings(offers: list[Offer[Any]]) -> list[str]:
    """As they first appear, but those that differ only by a number go together, in its order."""
    found = list(dict.fromkeys(map(_heading, offers)))
    kinds = [re.sub(r"\d+", "", each) for each in found]
    return sorted(found, key=lambda each: (kinds.index(kinds[found.index(each)]), len(each), each))


def listed(
    actor: str, offers: list[Offer[Any]], wanted: str = "", only: str = "", *, keys: bool = True
) -> Node:
    """The actions under their headings, each with what it does or why it cannot be done.

    Those that a search finds by name come first.
    """
    groups: dict[str, list[Markup]] = {each: [] for each in _headings(offers)}
    named: list[tuple[bool, Markup]] = []
    for key, offer in enumerate(offers, 1):
        heading, words = _heading(offer), f"{offer.label} {offer.group} {offer.cost} {offer.text}"
        if wanted in words.casefold() and only in ("", heading):
            row, label = (
                _row(action(key * keys, actor, offer), _told(offer)),
                offer.label.casefold(),
            )
            if wanted and wanted in label:
                named.append((not label.startswith(wanted), row))
            else:
                groups[heading].append(row)
    first = [row for _, row in sorted(named, key=lambda each: each[0])]
    headed = len(offers) >= _SEARCH_FROM or any(offer.group for offer in offers)
    return [
        [headed and heading and h.h3[heading], h.ul(".all-actions")[Markup().join(rows)]]
        for heading, rows in [("", first), *groups.items()]
        if rows
    ]


def afterwards(table: Table) -> Markup:
    """What each creature may still do, now that the fight is over."""
    rows: dict[str, list[Markup]] = {}
    for me, offer in table.open_offers():
        if me.id != GM and not offer.why_not:
            rows.setdefault(me.id, []).append(_row(action(0, me.id, offer), _told(offer)))
    body = [[h.h3[table[who].name], h.ul(".all-actions")[each]] for who, each in rows.items()]
    return dialog("After the fight", body, "wide")


def everything(controls: Controls, search: str, only: str) -> Markup:
    """`only` is the one heading to show, unless there is a search."""
    assert controls.actor is not None
    offers = controls.actions
    box = len(offers) >= _SEARCH_FROM and search_box("find", search)
    only = "" if (wanted := search.casefold().strip()) else only
    headings = ["", *filter(None, _headings(offers))]
    chips = (
        len(offers) >= _CHIPS_FROM
        and h.div(".spread.headings")[
            [
                button(
                    short or "All",
                    "only",
                    each,
                    "pick",
                    aria_pressed=flag(each == only),
                    aria_label=each if each != short else None,
                )
                for each, short in zip(headings, shortened(headings), strict=True)
            ]
        ]
    )
    found = listed(controls.actor.id, offers, wanted, only)
    body = [box, chips, found or NOTHING_FOUND]
    return dialog(f"{controls.actor.name}’s actions", body, "wide tall" if box else "wide")
