"""What the user is told about the safety of their work. None of it needs the engine."""

import time
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas_web.shelf import KINDS, UNUSED_PICTURES, Shelf
from fracas_web.widgets import button, dialog, glyph, tool

if TYPE_CHECKING:
    from fracas_web.app import App

BACKED_UP, ASKED, WARNED = "backed-up", "asked-to-persist", "warned-of-eviction"
"""Settings that say when each last happened."""
LOOKED_AT = "looked-at"
DRAFTS = ("draft", "map-in-progress")
DAY = 86400

_OF_THIS_BROWSER = (BACKED_UP, ASKED, WARNED, LOOKED_AT, UNUSED_PICTURES)
_WITH_A_RECORD = (*KINDS, "thumbnail", "party-of")
_QUIET_FOR = 30 * DAY


class Outcome(NamedTuple):
    """Of restoring. The counts are by what they count."""

    added: Counter[str]
    no_room: Counter[str]
    both: list[str]
    notes: list[str]


def is_portable(name: str) -> bool:
    """Whether it is a setting that belongs in a backup."""
    return name.partition(":")[0] not in (*_OF_THIS_BROWSER, *_WITH_A_RECORD)


def ago(seconds: float) -> str:
    for size, unit in ((DAY, "day"), (3600, "hour"), (60, "minute")):
        if (number := int(seconds // size)) >= 1:
            return f"{count(number, unit)} ago"
    return "just now"


def count(number: int, thing: str) -> str:
    many = f"{thing[:-1]}ies" if thing.endswith(("ty", "ry")) else f"{thing}s"
    return f"{number:,} {thing if number == 1 else many}"


def _counts(counted: Counter[str]) -> str:
    *first, last = [count(number, thing) for thing, number in counted.items() if number] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def set_aside(shelf: Shelf) -> list[str]:
    """The names of homebrew that no longer reads."""
    return sorted(name for name in shelf.names("homebrew:") if name.count(":") == 3)


def _back_up(kind: str = "primary") -> h.Element:
    return button([glyph("download"), "Back up everything"], "back-up", kind=kind)


def _notice(title: str, text: str, buttons: Node, *, urgent: bool = False) -> Node:
    return h.div(class_=["notice", {"urgent": urgent}], role="alert" if urgent else None)[
        h.p[h.strong[title], " ", text], h.div(".spread")[buttons]
    ]


def notices(app: "App", *, crowded: bool) -> Node:
    shelf, found = app.shelf, []
    if shelf.unsaved:
        text = (
            "This browser’s storage is full or blocked, so your latest work will go when the page"
            " closes. Back it up, then delete what you no longer need."
        )
        found.append(_notice("Not saved.", text, _back_up(), urgent=True))
    elif crowded:
        text = "Back up, then delete the fights that you have finished."
        found.append(_notice("Storage is nearly full.", text, _back_up()))
    elif (
        app.host.evicts
        and time.time() - shelf.time_of(WARNED) > _QUIET_FOR
        and any(shelf.names(f"{kind}:") for kind in (*KINDS, "homebrew"))
    ):
        buttons = [
            button("Install", "install", kind="primary"),
            _back_up(""),
            tool("close", "Not now", "not-now"),
        ]
        text = "Install Fracas, or back up."
        found.append(_notice("Safari erases a site’s saves after a week away.", text, buttons))
    if set_aside(shelf):
        text = "It could not be read, and is kept for you to download."
        found.append(_notice("Some homebrew is set aside.", text, button("Show", "backup")))
    return found


def _fact(good: bool, text: Node, action: Node = None, kind: str = "") -> Node:
    mark = glyph("check" if good else "minus")
    return h.li(class_=[kind, {"good": good}])[mark, h.span[text], action]


def _aside(app: "App", name: str) -> Node:
    game = name.split(":")[1]
    title = f"Unreadable {app.games.get(game, {}).get('name', game)} homebrew"
    tools = [
        tool("download", f"Download {title}", "download-aside", name),
        tool("trash", f"Download and remove {title}", "remove-aside", name),
    ]
    return _fact(False, title, tools)


def overview(app: "App", *, persistent: bool) -> Markup:
    shelf, last = app.shelf, app.shelf.time_of(BACKED_UP)
    held = _counts(Counter({kind: len(shelf.names(f"{kind}:")) for kind in KINDS}))
    if app.host.evicts:
        lasting = _fact(False, "Safari erases it after a week away", button("Install", "install"))
    elif persistent:
        lasting = _fact(True, "The browser will not clear it to make room")
    else:
        ask = button("Ask it not to", "persist")
        lasting = _fact(False, "The browser may clear it if the disk fills", ask)
    facts = [
        _fact(
            not shelf.unsaved,
            "Your latest work is not saved: storage is full or blocked"
            if shelf.unsaved
            else f"Saved in this browser: {held or 'no fights yet'}",
        ),
        lasting,
        _fact(bool(last), f"Backed up {ago(time.time() - last)}" if last else "Never backed up"),
        _fact(True, "Ready to play offline", kind="if-offline"),
        _fact(False, "Not yet ready to play offline", kind="unless-offline"),
        [_aside(app, name) for name in set_aside(shelf)],
    ]
    chooser = h.input(".sr-only", type="file", data_file="file")
    body = [
        h.p[
            "One file holds all your fights with their history, your parties, encounters, homebrew"
            " and pictures. Restoring adds it to what is here, and overwrites nothing."
        ],
        h.ul(".facts-of-storage")[facts],
        h.footer[h.label(".button")[glyph("open"), "Restore a backup", chooser], _back_up()],
    ]
    return dialog("Backup", body)


def installing() -> Markup:
    steps = [
        ("Back up.", " The installed app has storage of its own, and starts empty."),
        ("Install.", " Tap Share, then Add to Home Screen. On a Mac, choose File, Add to Dock."),
        ("Restore.", " Open Fracas from its new icon, and choose Backup, Restore a backup."),
    ]
    body = [
        h.p["Once it is installed, Safari keeps your saves however long you are away."],
        h.ol(".install-steps")[[h.li[h.strong[title], text] for title, text in steps]],
        h.footer[button([glyph("download"), "Back up everything"], "back-up", "stay", "primary")],
    ]
    return dialog("Install Fracas", body)


def restored(outcome: Outcome) -> Markup:
    added, no_room = _counts(outcome.added), _counts(outcome.no_room)
    more = [f"{len(outcome.both) - 5} more"] * (len(outcome.both) > 5)
    both = ", ".join(outcome.both[:5] + more)
    full = (
        f"There was no room for {no_room}. Keep the file. Delete what you no longer need, then"
        " restore it again."
    )
    nothing = "Nothing was added." if no_room or outcome.notes else "All of it was here already."
    body: Node = [
        h.p[f"Added {added}." if added else nothing],
        both and h.p[f"Both versions are kept of what differed: {both}."],
        [h.p(".muted")[note] for note in dict.fromkeys(outcome.notes)],
        no_room and h.p(".cause", role="alert")[full],
        h.footer[button("OK", "close", kind="primary", autofocus=True)],
    ]
    return dialog("Backup restored in part" if no_room else "Backup restored", body)
