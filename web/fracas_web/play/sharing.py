"""Gives a fight to someone else: as a link, a QR code, through the share sheet, or as a file."""

from typing import TYPE_CHECKING

from fracas import documents

if TYPE_CHECKING:
    from fracas.table import Table
    from fracas_web.play.session import Session


class Sharing:
    def __init__(self, session: "Session") -> None:
        self._session, self.app = session, session.app

    @property
    def table(self) -> "Table":
        return self._session.table

    def on_share(self, _: str) -> None:
        from fracas_web.play.share_sheet import ShareSheet

        ShareSheet(self.app, self.table.arena.encounter, self.table).open()

    def on_download(self, _: str) -> None:
        name = self.table.arena.encounter.name
        self.app.download(f"{name}.json", documents.fitted(self.table))
