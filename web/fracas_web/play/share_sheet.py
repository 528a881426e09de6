"""The Share dialog."""

from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import htpy as h
from htpy import Node
from markupsafe import Markup

import fracas
from fracas import documents
from fracas_web.widgets import button, dialog, field, glyph, switch

if TYPE_CHECKING:
    from fracas_web.app import App

_CHAT_LIMIT, _QR_LIMIT = 2000, 2953
_QUIET = 4
"""The margin that a scanner needs, in modules."""


def qr_code(link: str) -> Markup:
    from segno.encoder import encode

    # A link is as good as random, so any mask will do, and trying all eight takes seconds.
    matrix = encode(link, error="L", mode="byte", mask=2, micro=False, boost_error=False).matrix
    runs = []
    for y, row in enumerate(matrix):
        steps = (
            f"{'h' if dark else 'm'}{len(list(run))}{'' if dark else ' 0'}"
            for dark, run in groupby(row)
        )
        runs.append(f"M0 {y}.5{''.join(steps)}")
    box = f"{-_QUIET} {-_QUIET} {len(matrix) + 2 * _QUIET} {len(matrix) + 2 * _QUIET}"
    svg = h.svg(".qr", viewBox=box, role="img", aria_label="QR code of the link")
    return Markup(svg[h.path(d="".join(runs))])


class ShareSheet:
    """With no table, there is only the set-up to share."""

    def __init__(
        self, app: "App", encounter: fracas.Encounter, table: fracas.Table | None = None
    ) -> None:
        self.app, self._encounter, self._table = app, encounter, table
        self._choose("fight" if table else "set-up")

    def _choose(self, what: str) -> None:
        self._what, self._copied, self._code = what, False, Markup()
        self._source = (what == "fight" and self._table) or self._encounter
        self._link = fracas.link(self._source, self.app.host.address)

    def open(self) -> None:
        self.app.dialog, self.app.asker = self._show, self
        self.app.chores.append(self.on_copy(""))

    def _notes(self) -> list[str]:
        notes, length = [], len(self._link)
        if self._encounter.picture_ids:
            notes.append(
                "Pictures do not fit in a link, so it opens without them. A file holds everything."
            )
        if length > _CHAT_LIMIT:
            too_long = "some chat apps" + " and for a QR code" * (length > _QR_LIMIT)
            notes.append(
                f"At {length:,} characters the link is too long for {too_long}. A file is safer."
            )
        if urlsplit(self._link).hostname in ("127.0.0.1", "localhost", "::1"):
            notes.append(
                "Fracas is running on this computer. On another, paste the link into Open."
            )
        return notes

    def _show(self) -> Markup:
        if self._code:
            footer = h.footer[
                h.small["Point a camera at it."], button("Back", "qr", autofocus=True)
            ]
            return dialog(self._encounter.name, [self._code, footer], "qr-sheet")
        whole = self._what == "fight"
        hint = "It is all inside the link. Whoever opens it gets their own copy"
        hint += ", without the log." if whole else ", from the start."
        label = "Link to this fight, as it stands" if whole else "Link to the set-up"
        options = (("fight", "As it stands"), ("set-up", "The set-up"))
        notes, pictured = self._notes(), bool(self._encounter.picture_ids)
        copy: Node = [glyph("check"), "Copied"] if self._copied else "Copy link"
        body = [
            bool(self._table) and switch("What to share", "what", self._what, options),
            field(label, h.input(readonly=True, value=self._link), hint),
            bool(notes) and h.ul(".notes.share-notes")[[h.li[note] for note in notes]],
            h.div(".ways")[
                button([glyph("qr"), "QR code"], "qr", disabled=len(self._link) > _QR_LIMIT),
                button(
                    [glyph("download"), "Download a file"], "download", kind="wanted" * pictured
                ),
                self.app.host.can_share and button([glyph("share"), "Send with…"], "send-with"),
            ],
            button(copy, "copy", kind="primary", autofocus=True),
        ]
        return dialog("Share this fight" if self._table else "Share this encounter", body)

    def on_what(self, what: str) -> None:
        self._choose(what)

    async def on_copy(self, _: str) -> None:
        link = self._link
        self._copied = await self.app.host.copy(link) and link == self._link

    async def on_qr(self, _: str) -> None:
        await self.app.host.load("qr")
        self._code = Markup() if self._code else qr_code(self._link)

    async def on_send_with(self, _: str) -> None:
        if not await self.app.host.share(self._encounter.name, self._link):
            self.app.complain(
                "The link was not sent", "the browser would not share it; copy it instead"
            )

    def on_download(self, _: str) -> None:
        source = self._source
        text = documents.fitted(source) if isinstance(source, fracas.Table) else fracas.dump(source)
        self.app.download(f"{self._encounter.name}.json", text)
