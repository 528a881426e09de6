"""Reads another tool's file between paints, and says how far it has got."""

import asyncio

import htpy as h
from markupsafe import Markup

from fracas import FracasError, imports, notes
from fracas_web.app import App
from fracas_web.prepare.importing import Preview
from fracas_web.widgets import button, dialog

_AT_ONCE, _SLICE = 0.2, 0.08
"""Seconds of reading before any progress is shown, and between paints after that."""
_BREATH = 0.004
"""A real pause between slices, without which the browser puts off all its other work."""


class Progress:
    def __init__(self, app: App, source: imports.Source, work: imports.Reading) -> None:
        self._app, self._source, self._work = app, source, work
        self._share = 0.0

    @staticmethod
    async def open(app: App, data: bytes | str) -> bool:
        """Ask each game in turn, the one last used first. False if none knows the format."""
        source, last = imports.source_of(data), app.shelf.setting("game").partition(":")[0]
        if notes.is_note(source.text):
            await app.host.load("yaml")
        for game in sorted(app.games, key=last.__ne__):
            await app.engine(game)
            if work := imports.begin(game, source):
                Progress(app, source, work)._read(_AT_ONCE)
                return True
        return False

    def _read(self, seconds: float) -> None:
        app, got = self._app, imports.advance(self._work, seconds)
        while got == 1 and not self._share:  # a lone creature has no progress to show
            got = imports.advance(self._work, 0)
        if isinstance(got, imports.Imported):
            preview = Preview(app, self._source, got)
            app.dialog, app.asker = preview.show, preview
        else:
            self._share, app.dialog, app.asker = got, self._show, None
            app.chores.append(self._go_on())

    async def _go_on(self) -> None:
        await asyncio.sleep(_BREATH)
        try:
            if self._app.dialog == self._show:
                self._read(_SLICE)
        except FracasError as error:
            self._app.complain("This cannot be imported", error)

    def _show(self) -> Markup:
        done = int(100 * self._share)
        bar = h.div(".track", role="progressbar", aria_label="Read", aria_valuenow=done)
        body = [
            h.p(".muted")["Nothing is kept until you have seen what was understood."],
            bar[h.span(style=f"width: {done}%")],
            h.footer[h.small[f"{done}%"], button("Cancel", "close", id="stop-reading")],
        ]
        return dialog("Reading the file", body, "reading")
