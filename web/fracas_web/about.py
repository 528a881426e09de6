"""The About panel: notices and credits."""

from collections.abc import Iterable
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas_web.widgets import dialog, switch


def theme_switch(chosen: str) -> h.Element:
    options = (("system", "System"), ("dark", "Dark"), ("light", "Light"))
    return switch("Theme", "theme", chosen, options)


def panel(games: Iterable[dict[str, Any]]) -> Markup:
    body: Node = [
        h.p[
            "Fracas runs wholly in your browser. Your fights stay on this device, and a shared"
            " link carries its fight inside itself. The code is under the MIT licence."
        ],
        h.p["Fracas is unofficial. The games’ names belong to their owners."],
        [[h.h3[game["name"]], h.p(".muted")[game["notice"]]] for game in games],
        h.h3["Pictures and type"],
        h.p(".muted")[
            "Icons by Lorc, Delapouite and the other artists of game-icons.net, under CC BY 3.0."
            " Atkinson Hyperlegible Next by the Braille Institute and Alegreya by Huerta"
            " Tipográfica, under the SIL Open Font License. Built on Pyodide, PyScript, pydantic,"
            " icepool, htpy and Idiomorph. ",
            h.a(href="licenses.txt", target="_blank")["Full licence texts"],
        ],
    ]
    return dialog("About Fracas", body)
