"""A game's reports, as buttons that download a file or show text to copy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from fracas.display import Report
from fracas_web.widgets import button, dialog, glyph

if TYPE_CHECKING:
    from fracas_web.app import App


def buttons(listed: Sequence[Report]) -> Node:
    return [
        button([report.file and glyph("download"), report.label], "report", report.id)
        for report in listed
    ]


def give(app: "App", listed: Sequence[Report], report_id: str) -> None:
    report = next(each for each in listed if each.id == report_id)
    text = report.write()
    if report.file:
        app.host.download(report.file, text)
        return

    def show(*, copied: bool) -> None:
        label = [glyph("check"), "Copied"] if copied else "Copy"
        again = button(label, "report", report_id, "primary")
        app.dialog = lambda: dialog(report.label, [h.pre(".report")[text], h.footer[again]], "wide")

    async def copy() -> None:
        if await app.host.copy(text) and app.dialog:
            show(copied=True)

    show(copied=False)
    app.chores.append(copy())
