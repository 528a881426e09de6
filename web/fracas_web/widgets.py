"""Small pieces that every screen uses."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

ICONS = (
    *("crossed-swords", "dice-twenty-faces-twenty", "laurel-crown", "death-skull", "run"),
    *("knocked-out-stars", "three-friends", "wooden-door", "cowled", "sands-of-time", "gavel"),
    "scales",
)
"""The game-icons.net pictures that the interface itself draws."""

PORTRAITS = (
    *("visored-helm", "barbarian", "archer", "dwarf-face", "monk-face", "witch-face"),
    *("cloak-dagger", "orc-head", "goblin-head", "ogre", "troll", "minotaur", "lizardman"),
    *("skeleton", "shambling-zombie", "ghost", "vampire-dracula", "imp-laugh", "dragon-head"),
    *("golem-head", "slime", "wolf-head", "bear-head", "boar", "snake", "spider-face", "rat"),
    *("bat", "cowled"),
)
"""Offered for a creature of your own."""

TEMPERAMENTS = (
    ("usual", "As suits its attacks"),
    ("brute", "Brute: closes in"),
    ("skirmisher", "Skirmisher: keeps its range"),
    ("caster", "Caster: stays well back"),
    ("coward", "Coward: runs when hurt"),
)

PICTURES = "image/png,image/jpeg,image/webp,image/gif,image/avif"
"""What a file input for a picture accepts."""

_GLYPHS = {
    "menu": "M4 7h16M4 12h16M4 17h16",
    "undo": "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
    "redo": "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
    "share": "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
    "close": "m6 6 12 12M18 6 6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "fit": "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    "panel": "M4 5h16v14H4zM14 5v14",
    "back": "m14 5-7 7 7 7",
    "open": "M3 6h6l2 3h10v10H3z",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "download": "M12 4v11M8 11l4 4 4-4M5 20h14",
    "edit": "M4 20h4L19 9l-4-4L4 16zM13 7l4 4",
    "tag": "M3 4h9l9 9-8 8-10-9zM12 10v5M9.5 12.5h5",
    "picture": "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
    "map": "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    "qr": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v3M14 20h2M20 20h-.5",
    "more": "M11.5 5h1v1h-1zM11.5 11.5h1v1h-1zM11.5 18h1v1h-1z",
    "ruler": "m3 16 13-13 5 5L8 21zM7.5 11.5l2 2M11.5 7.5l2 2",
    "chart": "M4 20h16M7 20v-7M12 20V5M17 20V10",
    "bulb": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
    "check": "m5 13 4 4L19 7",
}


def markup(node: Node) -> Markup:
    return Markup(h.fragment[node])


drawn_icons: list[str] = []
"""The icons that have been used, for the shell to put on the page."""


@cache
def symbol(name: str) -> str:
    drawn_icons.append(name)
    return f"#i-{name}"


drawn_pictures: list[str] = []
"""The same for the user's own pictures, which the shell has to fetch from storage."""


@cache
def picture(picture_id: str) -> str:
    """A symbol that stretches to fit. With `-fill` after it, a pattern that covers a shape."""
    drawn_pictures.append(picture_id)
    return f"#p-{picture_id}"


@lru_cache(maxsize=512)
def icon(name: str) -> Markup:
    return markup(h.svg(".icon", aria_hidden="true")[h.use(href=symbol(name))])


def line_art(path: str) -> h.Element:
    return h.svg(".glyph", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=path)]


@lru_cache(maxsize=32)
def glyph(name: str) -> Markup:
    return markup(line_art(_GLYPHS[name]))


def button(content: Node, verb: str, arg: str = "", kind: str = "", **attributes: Any) -> h.Element:
    classes = f"button {kind}".strip()
    made = h.button(type="button", class_=classes, data_do=verb, data_arg=arg or None, **attributes)
    return made[content]


def tool(name: str, label: str, verb: str, arg: str = "", **attributes: Any) -> h.Element:
    """A button that shows only a glyph."""
    return button(glyph(name), verb, arg, "tool", aria_label=label, title=label, **attributes)


def cover(label: str) -> h.Element:
    """A button over all of a `data_do` row. Being empty, its label hides none of the row's text."""
    return h.button(".cover", type="button", aria_label=label)


def flag(value: bool) -> str:
    return "true" if value else "false"


def switch(label: str, verb: str, chosen: str, options: Iterable[tuple[str, str]]) -> h.Element:
    """A row of buttons of which one is pressed. Each option is an argument and its label."""
    return h.div(".switch", role="group", aria_label=label)[
        [button(text, verb, arg, aria_pressed=flag(arg == chosen)) for arg, text in options]
    ]


def select(chosen: str, options: Iterable[tuple[str, str]], **attributes: Any) -> h.Element:
    return h.select(**attributes)[
        [h.option(value=value, selected=value == chosen)[text] for value, text in options]
    ]


def check(label: Node, verb: str, arg: str, checked: bool) -> h.Element:
    box = h.input(type="checkbox", checked=checked, data_change=verb, data_arg=arg)
    return h.label(".check")[box, h.span[label]]


def field(label: str, control: Node, hint: str = "") -> h.Element:
    return h.label(".field")[h.span[label], control, hint and h.small[hint]]


def search_box(verb: str, text: str, label: str = "Search") -> h.VoidElement:
    return h.input(type="search", placeholder=label, aria_label=label, data_input=verb, value=text)


NOTHING_FOUND = h.p(".muted")["Nothing by that name."]


def choice(title: Node, detail: str, verb: str, arg: str, face: Node = None) -> h.Element:
    """A row of `choices`."""
    words = h.span[h.strong[title], " ", h.small[detail]]
    return h.li[h.button(".record", data_do=verb, data_arg=arg)[face, words]]


def choices(rows: list[h.Element]) -> h.Element:
    return h.ul(".choices")[rows]


def saved_mark(*, failed: bool) -> h.Element:
    """When saving has failed, it calls the screen's `on_download`."""
    if failed:
        return button(["Not saved", glyph("download")], "download", kind="danger", role="alert")
    return h.span(".saved")[glyph("check"), h.span["Saved"]]


def own_picture(game: str, block: str, *, has_one: bool, face: Node = None) -> h.Element:
    """Sets the picture on a stat block's tokens. The screen hears of it in `on_pictured`."""
    name = f"{game}/{block}"
    chooser = h.input(".sr-only", type="file", accept=PICTURES, data_file="portrait", data_arg=name)
    return h.div(".own-picture")[
        face,
        h.label(".button")[not face and glyph("picture"), "Token picture", chooser],
        has_one and tool("trash", "Remove the token picture", "no-portrait", name),
    ]


def dialog(title: str, body: Node, kind: str = "") -> Markup:
    heading = h.header[h.h2("#dialog-title")[title], tool("close", "Close", "close")]
    return markup(h.div(class_=f"sheet-modal {kind}")[heading, h.div(".modal-body")[body]])


def shortened(labels: Iterable[str]) -> Iterator[str]:
    """Of a run that differs only by a number, all but the first are that number alone."""
    before = None
    for label in labels:
        parts = re.split(r"(\d+)", label)
        kind = parts[::2] if len(parts) == 3 else None
        yield parts[1] if kind and kind == before else label
        before = kind


def sentence(text: str) -> str:
    """A message from the engine, with a capital and a full stop."""
    first = text.split(" ", 1)[0]
    start = text[:1].upper() if first.rstrip(",").isalpha() else text[:1]
    return start + text[1:] + ("" if text[-1:] in ".?!" else ".")


def in_words(error: Exception) -> str:
    """Why a form's value was refused, with `attacks[0].damage` as `Attacks 1, damage`."""
    place, found, cause = str(error).partition(": ")
    if found and " " not in place:
        place = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", place)
        place = place.replace(".", ", ").replace("_", " ").capitalize()
    return sentence(place + found + cause)
