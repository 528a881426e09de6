"""The menu, Share, and the list of keys."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas import Table
from fracas_web.about import theme_switch
from fracas_web.board.tokens import portrait
from fracas_web.widgets import button, dialog, field, glyph, icon, switch

if TYPE_CHECKING:
    from fracas_web.play.session import Session

_CHAT_LIMIT = 2000
_KEYS = (
    ("1 – 9", "Choose an action, or answer a question"),
    ("Arrows", "Pick a square, or step through the lit targets"),
    ("Enter", "Confirm"),
    ("Esc", "Cancel"),
    ("N", "End the turn"),
    ("C", "Switch to another creature that may act"),
    ("Tab", "Go through tokens and buttons"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+Shift+Z", "Redo"),
    ("?", "This list"),
)


def _seat(session: "Session", number: int, side: str) -> Node:
    seats = session.table.seats

    def choice(label: str, which: str, chosen: bool, no: str, yes: str) -> Node:
        options = ((f"{which} {number} no", no), (f"{which} {number} yes", yes))
        return switch(f"{side}: {label}", "seat", options[chosen][0], options)

    picture = next(token.icon for token in session.view.tokens.values() if token.side == number)
    return h.div(".seat")[
        h.strong[portrait(number, picture), side],
        choice("played by", "app", side in seats.app, "Person", "App"),
        choice("dice", "dice", side in seats.real_dice, "App dice", "Real dice"),
        button("Save as party", "keep-party", str(number), "quiet"),
    ]


def menu(session: "Session") -> Markup:
    paces = (("slow", "Slow"), ("steady", "Steady"), ("quick", "Quick"))
    encounter = session.table.arena.encounter
    body = [
        encounter.description and h.p(".muted")[encounter.description],
        h.h3["Who plays"],
        [_seat(session, number, side) for number, side in enumerate(session.view.sides)],
        h.div(".setting")[h.span["The app’s pace"], switch("Pace", "pace", session.pace, paces)],
        h.div(".setting")[
            h.span["Theme"], theme_switch(session.app.shelf.setting("theme", "system"))
        ],
        h.footer(".spread")[
            button([glyph("back"), "Home"], "home", kind="primary"),
            button("Start again", "restart"),
            button([glyph("download"), "Download"], "download"),
            button("Keys", "keys"),
            button("About", "about"),
        ],
    ]
    return dialog(encounter.name, body, "wide")


def conditions(table: Table, creature_id: str) -> Markup:
    rows = [
        h.li[
            h.button(".record", data_do="send", data_arg=f"gm add {creature_id} {kind}")[
                icon(each.icon), h.span[h.strong[each.name], " ", h.small[each.text]]
            ]
        ]
        for kind, each in sorted(table.rules.conditions.items(), key=lambda each: each[1].name)
    ]
    return dialog(f"Give {table[creature_id].name} a condition", h.ul(".choices")[rows], "wide")


def share(link: str, *, copied: bool) -> Markup:
    hint = "The whole fight is inside the link. Whoever opens it gets their own copy."
    if len(link) > _CHAT_LIMIT:
        hint += f" At {len(link):,} characters it is too long for some chat apps; a file is safer."
    body = [
        field("Link to this fight, as it stands", h.input(readonly=True, value=link), hint),
        h.footer[
            button([glyph("download"), "Download a file"], "download"),
            button([glyph("check"), "Copied"] if copied else "Copy link", "copy", link, "primary"),
        ],
    ]
    return dialog("Share this fight", body)


def keys() -> Markup:
    return dialog("Keys", h.dl(".keys")[[[h.dt[h.kbd[key]], h.dd[does]] for key, does in _KEYS]])
