"""The commands for keeping work safe. They work on any screen."""

import json
import time
from typing import TYPE_CHECKING

from fracas_web.backup import panel
from fracas_web.shelf import ENCOUNTER, PARTY

if TYPE_CHECKING:
    from fracas_web.app import App


class Safekeeping:
    def __init__(self, app: "App") -> None:
        self.app = app
        self._asked = False

    def written(self, name: str) -> None:
        self.app.host.guard(self.app.shelf.unsaved)
        if name.partition(":")[0] in (PARTY, ENCOUNTER, "homebrew"):
            self.protect()

    def protect(self) -> None:
        """The user has work of their own. Firefox puts the request to them, so not every time."""
        if not self._asked:
            self._asked = True
            if time.time() - self.app.shelf.time_of(panel.ASKED) > 7 * panel.DAY:
                self._stamp(panel.ASKED)
                self.app.host.persist()

    def _stamp(self, name: str) -> None:
        self.app.remember(name, str(int(time.time())))

    async def on_backup(self, _: str = "") -> None:
        persistent = await self.app.host.persisted()
        self.app.dialog = lambda: panel.overview(self.app, persistent=persistent)

    def on_persist(self, _: str) -> None:
        async def hear() -> None:
            granted = await answer
            if self.app.dialog is shown:
                await self.on_backup()
            if not granted:
                self.app.dialog = None
                self.app.say("The browser said no. It may agree once Fracas is installed")

        answer, shown = self.app.host.persist(), self.app.dialog
        self.app.chores.append(hear())  # a prompt may never be answered, so nothing waits for it

    async def on_back_up(self, stay: str) -> None:
        await self.app.engine()
        from fracas_web.backup.making import back_up

        await back_up(self.app)
        if not stay:
            self.app.dialog = None

    def on_install(self, _: str) -> None:
        self.app.dialog = panel.installing

    def on_not_now(self, _: str) -> None:
        self._stamp(panel.WARNED)

    def on_download_aside(self, name: str) -> None:
        """As a pack, so that opening it names what is wrong, and it can be mended."""
        _, game, profile, _ = name.split(":")
        start = json.dumps({"ruleset": game, "profile": profile})[:-1]
        text = f'{start}, "homebrew": {self.app.shelf.setting(name)}}}'
        self.app.host.download(f"{game} homebrew.json", text)

    def on_remove_aside(self, name: str) -> None:
        self.on_download_aside(name)
        self.app.shelf.forget(name)
