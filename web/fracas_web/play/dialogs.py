"""The table's plain dialogs: the menu, the rolls to edit, and the list of keys."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas import Table
from fracas.events import Roll
from fracas.narration import narrate
from fracas_web.about import theme_switch
from fracas_web.board.tokens import portrait
from fracas_web.widgets import button, choice, choices, dialog, glyph, switch

if TYPE_CHECKING:
    from fracas_web.play.session import Session

_KEYS = {
    "Choosing": (
        ("Arrows", "Move, aim, or step through the lit targets. With Shift, five squares"),
        ("T", "Attack the nearest enemy; again for the next"),
        ("1 – 9", "An action, or an answer"),
        ("A", "Search all the actions"),
        ("Space", "Keep this target and add another; Backspace drops one"),
        ("O", "The action’s options"),
        ("S", "Suggest a move"),
        ("C", "Another creature that may act"),
    ),
    "Doing": (
        ("Enter", "Confirm"),
        ("Shift+Enter", "Do it anyway"),
        ("Esc", "Cancel, or back to the map"),
        ("N", "End the turn"),
        ("Ctrl+Z", "Undo; with Shift, redo"),
        ("P", "Pause the app, or let it play on"),
    ),
    "Running the table": (
        ("H", "Change hit points"),
        ("L", "Read the log"),
        ("G", "The game master’s panel"),
        ("M", "Measure; Space moves the start"),
        ("+ − F", "Zoom in, zoom out, fit the map"),
        ("?", "This list"),
    ),
}


def _seat(session: "Session", number: int, side: str) -> Node:
    seats = session.table.seats

    def either(label: str, which: str, chosen: bool, no: str, yes: str) -> Node:
        options = ((f"{which} {number} no", no), (f"{which} {number} yes", yes))
        return switch(f"{side}: {label}", "seat", options[chosen][0], options)

    icons = (token.icon for token in session.view.tokens.values() if token.side == number)
    return h.div(".seat")[
        h.strong[portrait(number, next(icons, "cowled")), side],
        either("played by", "app", side in seats.app, "Person", "App"),
        either("dice", "dice", side in seats.real_dice, "App dice", "Real dice"),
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


def rolls(table: Table, lines: dict[str, Roll]) -> Markup:
    """Each roll with the line that edits it."""
    names = {me.id: me.name for me in table.fight.creatures}
    rows = [choice(r.purpose, narrate(r, names), "rule", line) for line, r in lines.items()]
    hint = h.p(".muted")["The fight goes back to that roll, and you give its faces."]
    return dialog("Edit which roll?", [hint, choices(rows)])


def keys() -> Markup:
    groups = [
        h.section[h.h3[heading], h.dl(".keys")[[[h.dt[h.kbd[key]], h.dd[to]] for key, to in rows]]]
        for heading, rows in _KEYS.items()
    ]
    return dialog("Keys", h.div(".key-groups")[groups], "wide")
