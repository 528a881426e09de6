"""Moves between screens, and holds what they share. It loads the engine only when one needs it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas_web import about
from fracas_web.backup.commands import Safekeeping
from fracas_web.backup.panel import LOOKED_AT
from fracas_web.home import Home
from fracas_web.screen import Host, Regions, Reply, Screen, StorageError, Upload, find_handler
from fracas_web.shelf import FIGHT, PARTY, UNUSED_PICTURES, Shelf
from fracas_web.widgets import button, dialog, field, glyph, markup, sentence

if TYPE_CHECKING:
    from fracas import Encounter, MapFile, Pack, Party, Save


class App:
    def __init__(self, host: Host, catalog: dict[str, Any]) -> None:
        self.host = host
        self.games: dict[str, dict[str, Any]] = {game["id"]: game for game in catalog["games"]}
        self.version: str = catalog["version"]
        self._safekeeping = Safekeeping(self)
        self.shelf = Shelf(host.store, self._safekeeping.written)
        self.screen: Screen = Home(self)
        self.dialog: Callable[[], Markup] | None = None
        self.asker: object = None
        """Whoever opened the dialog, if it takes that dialog's events before the screen does."""
        self.toast = Markup()
        self.toasts = 0
        self.fragment = ""
        self.chores: list[Awaitable[None]] = []
        """Work for the shell to await after the next paint."""

    def regions(self) -> Regions:
        shared: Regions = {"dialog": self.dialog() if self.dialog else Markup()}
        shared["toast"] = [(f"toast-{self.toasts}", self.toast)] if self.toast else []
        return self.screen.regions() | shared

    def handle(self, verb: str, *arguments: Any) -> Reply:
        self.asker = self.dialog and self.asker
        handler = find_handler(self.asker, verb) or self.screen.handler(verb)
        handler = handler or find_handler(self, verb) or find_handler(self._safekeeping, verb)
        reply: Reply = handler(*arguments) if handler else None
        return reply

    def say(self, text: str, extra: Node = None) -> None:
        self.toasts += 1
        self.toast = markup(h.div(f"#toast-{self.toasts}.toast")[h.span[sentence(text)], extra])

    def complain(self, title: str, cause: object, remedies: Node = None) -> None:
        body = [
            h.p(".cause", role="alert")[sentence(str(cause))],
            h.p(".muted")["Nothing that was saved has changed."],
            h.footer[remedies, button("OK", "close", kind="primary", autofocus=True)],
        ]
        self.dialog = lambda: dialog(title, body)

    def show(self, screen: Screen, fragment: str, *, replace: bool = False) -> None:
        self.screen.leave()
        if isinstance(screen, Home):
            self.shelf.retry()
        self.screen, self.dialog, self.toast = screen, None, Markup()
        self.fragment = fragment
        self.host.set_fragment(fragment, replace=replace)

    # Loading

    async def engine(self, ruleset_id: str = "kernel") -> None:
        """Make the kernel importable, and that game if there is one by that id."""
        await self.host.load(ruleset_id)

    async def read(self, data: bytes | str) -> "Encounter | Save | Party | Pack | MapFile":
        """A document, with its game loaded. Raises `FracasError`."""
        await self.engine()
        import fracas

        document = fracas.parse(data)
        named = document.encounter if isinstance(document, fracas.Save) else document
        if not isinstance(named, fracas.MapFile):
            await self.engine(named.ruleset)
        return document

    async def visit(self, fragment: str) -> None:
        """Show what the URL's fragment names: a link, a saved fight or party, or a screen."""
        place, _, record_id = fragment.partition("/")
        if place == "play":
            await self.on_resume(record_id, replace=True)
        elif place == "party":
            await self.on_party(record_id, replace=True)
        elif place == "watch":
            await self.engine()
            from fracas_web.watch.screen import Watch

            await Watch.open(self, record_id)
        elif place == "new":
            await self.on_new(replace=True)
        elif place == "map":
            await self.on_edit_map(replace=True)
        elif fragment:
            await self.open(f"{self.host.address}#{fragment}", "link", replace=True)
        else:
            self.show(Home(self), "", replace=True)

    async def open(
        self, data: bytes | str, what: str, *, replace: bool = False, name: str = ""
    ) -> None:
        """Take in a file or a link as a new record. No earlier record is touched."""
        await self.engine()
        import fracas

        game = self.shelf.setting("game")
        try:
            if what in ("file", "text") and await self._import(data, name):
                return
            document = await self.read(data)
            if isinstance(document, fracas.Party):
                from fracas_web.prepare.camp import Camp

                Camp.keep(self, document).enter()
            elif isinstance(document, fracas.Pack):
                from fracas_web.prepare.builder import Builder

                await Builder.take(self, document)
            elif isinstance(document, fracas.MapFile):
                from fracas_web.maps.opening import MapPreview

                await MapPreview.of_file(self, document)
            else:
                await self.begin(document, replace=replace)
        except fracas.FracasError as error:
            self.remember("game", game) if game else self.shelf.forget("game")
            self._cannot_open(f"This {what} cannot be opened", error, replace=replace)

    async def begin(self, document: "Encounter | Save", *, replace: bool = False) -> None:
        """Start a fight that came from outside, with its pictures and the user's own."""
        from fracas import Save
        from fracas.faults import FaultReport
        from fracas_web.play.session import Session

        encounter, note = document.encounter if isinstance(document, Save) else document, ""
        if encounter.picture_ids or encounter.pictures or self.shelf.portraits(encounter.ruleset):
            from fracas_web.maps import album

            document, note = await album.take_in(self, document)
        incident = document.fault if isinstance(document, FaultReport) else None
        Session.begin(self, document, replace=replace, held=bool(incident))
        if incident and isinstance(self.screen, Session):
            from fracas_web.faults import Repeating

            Repeating(self.screen, incident)
        if note:
            self.say(note)

    async def take_file(self, verb: str, arg: str, upload: Upload) -> None:
        """Give a file to `on_VERB`, with its argument, its name and its contents."""
        await self.engine()
        from fracas import FracasError
        from fracas.pictures import MAX_FILE

        try:
            if upload.size > MAX_FILE:
                raise FracasError(f"this is larger than {MAX_FILE // 1_000_000} MB")
            if reply := self.handle(verb, arg, upload.name, await upload.read()):
                await reply
        except ConnectionError:
            raise
        except (FracasError, OSError) as error:
            self.complain("This file cannot be opened", error)

    async def on_file(self, _: str, name: str, data: bytes) -> None:
        await self.open(data, "file", name=name)

    async def _import(self, data: bytes | str, name: str) -> bool:
        """Take in a picture, a backup or another tool's file. False if it is none of these."""
        from fracas import documents, imports, pictures
        from fracas_web.backup.file import is_backup

        if isinstance(data, bytes) and pictures.media_type(data):
            from fracas_web.maps.opening import edit

            await (await edit(self)).on_picture("", name, data)
            return True
        if is_backup(data):
            from fracas_web.backup.restoring import restore

            await restore(self, data)
            return True
        if imports.is_uvtt(data):
            from fracas_web.maps.opening import MapPreview

            await MapPreview.of_uvtt(self, data, name)
            return True
        if len(data) > imports.MAX_BYTES or documents.is_own(data):
            return False
        from fracas_web.prepare.reading import Progress

        if await Progress.open(self, data):
            return True
        if imports.source_of(data).text.lstrip().startswith("{"):
            return False
        raise imports.not_understood(self.games)

    def _cannot_open(
        self, title: str, cause: object, remedies: Node = None, *, replace: bool
    ) -> None:
        if replace:
            self.show(Home(self), "", replace=True)
        self.complain(title, cause, remedies)

    async def on_resume(self, record_id: str, *, replace: bool = False) -> None:
        await self._open_record(FIGHT, record_id, replace=replace)

    async def on_party(self, record_id: str, *, replace: bool = False) -> None:
        await self._open_record(PARTY, record_id, replace=replace)

    async def _open_record(self, kind: str, record_id: str, *, replace: bool) -> None:
        title = f"This {kind} cannot be opened"
        if not (record := self.shelf.get(kind, record_id)):
            cause = "it is not saved in this browser. To send a fight to someone, use Share"
            self._cannot_open(title, cause, replace=replace)
            return
        label, text = record
        await self.engine(label.ruleset)
        import fracas

        try:
            document = await self.read(text)
            if isinstance(document, fracas.Party):
                from fracas_web.prepare.camp import Camp

                Camp(self, record_id, document).enter(replace=replace)
            elif isinstance(document, fracas.Pack | fracas.MapFile):
                raise fracas.BadInput(f"this is not a {kind}")
            else:
                from fracas_web.play.session import Session

                Session.resume(self, document, label, replace=replace)
        except fracas.FracasError as error:
            remedies = [button("Download it", "download-record", f"{kind}/{record_id}")]
            if self._last_good(text):
                remedies.append(button("Go back a step", "salvage", record_id))
            self._cannot_open(title, error, remedies, replace=replace)

    @staticmethod
    def _last_good(text: str) -> "Save | None":
        import fracas
        from fracas_web.play.autosave import last_good

        with suppress(fracas.FracasError):
            if isinstance(saved := fracas.parse(text), fracas.Save):
                return last_good(saved)
        return None

    async def on_salvage(self, record_id: str) -> None:
        """Go on, as a new record, from the latest point of a fight that still opens."""
        if (record := self.shelf.get(FIGHT, record_id)) and (saved := self._last_good(record[1])):
            await self.begin(saved)

    def on_download_record(self, name: str) -> None:
        kind, _, record_id = name.partition("/")
        if record := self.shelf.get(kind, record_id):
            self.download(f"{record[0].name}.json", record[1])

    def on_stored(self, key: str) -> Reply:
        """Follow another tab's change to the party on screen, or the next edit would undo it."""
        place, _, record_id = self.fragment.partition("/")
        if place == PARTY and key == self.shelf.key(PARTY, record_id):
            kept = self.shelf.get(PARTY, record_id)
            return self.on_party(record_id, replace=True) if kept else None
        return None

    # Commands that work on any screen

    def on_close(self, _: str = "") -> None:
        self.dialog = None

    def on_home(self, _: str = "") -> None:
        self.show(Home(self), "")

    async def on_sample(self, name: str) -> None:
        ruleset_id, _, sample_id = name.partition("/")
        await self.engine(ruleset_id)
        from fracas import registry

        await self.open(registry.samples(ruleset_id)[sample_id].read_bytes(), "sample")
        # A sample that was only looked at gives way to the next, so as not to crowd Continue.
        if looked_at := self.shelf.setting(LOOKED_AT):
            self.shelf.remove(FIGHT, looked_at)
            self.host.journal.remove(looked_at)
        self.remember(LOOKED_AT, self.fragment.removeprefix("play/"))

    def played(self, record_id: str) -> None:
        """A person has given this fight a command, so it is theirs to keep."""
        self._safekeeping.protect()
        if self.shelf.setting(LOOKED_AT) == record_id:
            self.shelf.forget(LOOKED_AT)

    async def on_new(self, _: str = "", *, replace: bool = False) -> None:
        await self.engine()
        from fracas_web.prepare.builder import Builder

        self.show(await Builder.open(self), "new", replace=replace)

    async def on_edit_map(self, _: str = "", *, replace: bool = False) -> None:
        await self.engine()
        from fracas_web.maps.opening import edit

        await edit(self, replace=replace)

    async def on_portrait(self, block: str, _: str = "", data: bytes | None = None) -> None:
        from fracas_web.maps import album

        await album.set_portrait(self, block, data)

    on_no_portrait = on_portrait

    def download(self, name: str, text: str) -> None:
        """Save a document's JSON as a file, with any pictures that it names."""
        if '"picture":{' in text or '"portraits":{"' in text:
            self.chores.append(self._download_with_pictures(name, text))
        else:
            self.host.download(name, text)

    async def _download_with_pictures(self, name: str, text: str) -> None:
        await self.engine()
        from fracas_web.maps import album

        self.host.download(name, await album.with_pictures(self, text))

    async def tidy(self) -> None:
        """Clear out the pictures that nothing uses any more."""
        if self.shelf.setting(UNUSED_PICTURES):
            from fracas_web.maps import album

            await album.sweep(self)

    def on_ask_open(self, _: str) -> None:
        others = ["Maps: any picture, or a Universal VTT file (.dd2vtt, .uvtt, .df2vtt)."]
        others += [f"{g['name']}: {g['formats']}." for g in self.games.values() if g["formats"]]
        body = [
            h.label(".drop")[
                glyph("open"),
                h.strong["Choose a file, or drop it here"],
                h.small["An encounter, a fight, a party, a map, a backup, or a file to import."],
                h.input(".sr-only", type="file", data_file="file"),
            ],
            h.form(data_submit="paste")[
                field("Or paste a link or text", h.textarea(name="text", rows=4, required=True)),
                h.ul(".formats")[[h.li[h.small[line]] for line in others]],
                h.footer[h.button(".button.primary")["Open this"]],
            ],
        ]
        self.dialog = lambda: dialog("Open", body)

    async def on_paste(self, _: str, values: dict[str, str]) -> None:
        text = values["text"]
        if len(text.split()) == 1 and "://" in text and "#" not in text:
            cause = "it is cut short, or is not a Fracas link: those have #fight= in them"
            self.complain("This link cannot be opened", cause)
        else:
            await self.open(text, "link" if "#fight=" in text[:500] else "text")

    def on_about(self, _: str = "") -> None:
        self.dialog = lambda: about.panel(self.games.values())

    def on_theme(self, theme: str) -> None:
        self.host.set_theme(theme)
        self.remember("theme", theme)

    def remember(self, name: str, value: str) -> None:
        """Keep a preference. If storage is full, the fight's own warning says so."""
        with suppress(StorageError):
            self.shelf.set(name, value, hold=False)
