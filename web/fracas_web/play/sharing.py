"""Gives a fight to someone else, as a link or a file."""

from typing import TYPE_CHECKING

import htpy as h
from markupsafe import Markup

import fracas
from fracas_web.widgets import button, dialog, field, glyph

if TYPE_CHECKING:
    from fracas_web.play.session import Session

_CHAT_LIMIT = 2000


def _panel(link: str, *, copied: bool) -> Markup:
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


class Sharing:
    def __init__(self, session: "Session") -> None:
        self._session, self.app = session, session.app

    @property
    def table(self) -> fracas.Table:
        return self._session.table

    def on_share(self, _: str) -> None:
        link = fracas.link(self.table, self.app.host.address)
        self.app.dialog = lambda: _panel(link, copied=False)
        self.app.chores.append(self.on_copy(link))

    async def on_copy(self, link: str) -> None:
        if await self.app.host.copy(link) and self.app.dialog:
            self.app.dialog = lambda: _panel(link, copied=True)

    def on_download(self, _: str) -> None:
        name = self.table.arena.encounter.name
        self.app.host.download(f"{name}.json", fracas.dump(self.table.save()))
