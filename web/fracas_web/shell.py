"""Connects the page's events to the app, and paints after each."""

import asyncio
import gc
import traceback
from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import Any

import htpy as h
from pyodide.ffi import JsException, create_proxy
from pyscript import document, window

from fracas_web import bundles
from fracas_web.app import App
from fracas_web.browser.host import BrowserHost
from fracas_web.browser.keyboard import Keyboard
from fracas_web.browser.painter import Painter
from fracas_web.browser.viewport import Viewport
from fracas_web.screen import Screen, Upload
from fracas_web.widgets import ICONS, drawn_icons, drawn_pictures, markup


class Shell:
    def __init__(self) -> None:
        self._host = BrowserHost()
        self._app = App(self._host, bundles.catalog())
        self._painter = Painter()
        self._viewport = Viewport(self._dispatch)
        self._keyboard = Keyboard(self._viewport)
        self._screen: Screen | None = None
        self._followed = ""
        self._busy = 0
        self._timer: int | None = None
        self._tick = create_proxy(self._on_tick)
        self._tasks: set[asyncio.Future[None]] = set()
        self._on_map = {
            "pointerdown": create_proxy(self._viewport.down),
            "pointermove": create_proxy(self._viewport.move),
            "pointerup": create_proxy(self._viewport.up),
            "pointercancel": create_proxy(self._viewport.up),
            "wheel": create_proxy(self._viewport.wheel),
            "pointerleave": create_proxy(self._viewport.leave),
            "touchmove": create_proxy(self._viewport.hold),
            "contextmenu": create_proxy(self._viewport.menu),
        }
        self._closed = create_proxy(self._on_cancel)

    async def start(self) -> None:
        on_page: dict[str, Callable[[Any], None]] = {
            "click": self._on_click,
            "change": self._on_change,
            "input": self._on_input,
            "submit": self._on_submit,
            "keydown": self._on_key,
            "dragover": lambda event: event.preventDefault(),
            "drop": lambda event: self._on_files(event, event.dataTransfer),
            "paste": self._on_paste,
            "hashchange": lambda _: self._later(self._visit()),
            "storage": lambda event: self._dispatch("stored", event.key),
            "resize": self._on_resize,
        }
        await self._finish(self._visit())
        for name, listener in on_page.items():
            window.addEventListener(name, create_proxy(listener))
        document.documentElement.setAttribute("data-ready", "")
        self._later(self._warm_up(), busy=False)

    def _visit(self) -> Awaitable[None]:
        return self._app.visit(window.location.hash.removeprefix("#"))

    async def _warm_up(self) -> None:
        """Import what the first taps will need while the user is still reading the screen."""
        await asyncio.sleep(0.1)
        await self._app.engine()
        for module in ("fracas_web.play.session", "icepool"):
            await asyncio.sleep(0.02)
            __import__(module)
        gc.freeze()  # all of that stays for good, so the collector need not walk it during taps
        await self._app.tidy()

    # Running handlers

    def _dispatch(self, verb: str, *arguments: Any) -> None:
        try:
            reply: object = self._app.handle(verb, *arguments)
            if isawaitable(reply):
                self._later(reply)
            elif reply is not False and (reply or verb != "point"):
                self._paint()
        except Exception as error:
            self._fault(error)

    def _later(self, work: Awaitable[None], *, busy: bool = True, paint: bool = True) -> None:
        def count(change: int) -> None:
            self._busy += change
            document.documentElement.toggleAttribute("data-busy", bool(self._busy))

        count(busy)
        task = asyncio.ensure_future(self._finish(work) if paint else work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: count(-busy))

    async def _finish(self, work: Awaitable[None]) -> None:
        try:
            await work
            self._paint()
        except ConnectionError as error:
            self._app.complain("Fracas is not all here yet", error)
            self._paint()
        except Exception as error:
            self._fault(error)

    def _fault(self, error: Exception) -> None:
        from fracas_web import faults

        window.console.error(traceback.format_exc())
        self._screen = None  # a paint may have stopped half-way, so the next one starts afresh
        faults.meet(self._app, error, self._paint)

    def _paint(self) -> None:
        app, screen = self._app, self._app.screen
        if screen is not self._screen:
            self._enter(screen)
        regions = app.regions()
        if wanted := [name for name in drawn_icons if name not in ICONS]:
            document.getElementById("sprite").insertAdjacentHTML(
                "beforeend", bundles.symbols(wanted)
            )
        drawn_icons.clear()
        while drawn_pictures:
            self._later(self._host.gallery.show(drawn_pictures.pop()), busy=False, paint=False)
        changed = self._painter.paint(regions)
        if "dialog" in changed:
            modal = document.getElementById("dialog")
            if bool(app.dialog) != modal.open:
                modal.showModal() if app.dialog else modal.close()
                if app.dialog:
                    self._keyboard.opened(modal)
        self._keyboard.settle(screen)
        self._viewport.show(screen.stage())
        if (row := document.querySelector("#roster .actor")) and row.id != self._followed:
            self._followed = row.id
            row.scrollIntoView(block="nearest", inline="nearest")
        wait = screen.wait()
        if wait is not None and self._timer is None:
            self._timer = window.setTimeout(self._tick, wait)
        while app.chores:
            self._later(app.chores.pop(), busy=False)

    def _enter(self, screen: Screen) -> None:
        self._screen, self._followed, document.title = screen, "", screen.title
        modal = h.dialog("#dialog", aria_labelledby="dialog-title")
        self._painter.reset(
            "app", str(markup([screen.frame(), modal, h.div("#toast", role="status")]))
        )
        document.getElementById("dialog").addEventListener("close", self._closed)
        self._viewport.reset()
        if viewport := document.getElementById("viewport"):
            for name, listener in self._on_map.items():
                viewport.addEventListener(name, listener, passive=False)

    # Events

    def _on_tick(self) -> None:
        self._timer = None
        if self._app.screen.wait() is not None:
            self._dispatch("tick")

    def _on_cancel(self, event: Any) -> None:
        if self._app.dialog and not event.target.open and event.target.isConnected:
            self._dispatch("close")

    def _on_resize(self, _: Any) -> None:
        self._viewport.reset()
        self._paint()

    def _on_click(self, event: Any) -> None:
        target = event.target
        if element := target.closest("[data-do]"):
            verb, arg = element.dataset.do, element.getAttribute("data-arg") or ""
            if event.detail:  # by mouse or touch: leave Enter free to confirm
                (target.closest("button") or element).blur()
            if verb == "camera":
                self._viewport.command(arg)
            elif not self._busy and not (verb == "delete" and event.detail > 1):
                self._dispatch(verb, arg)
        elif target.id == "dialog" and not target.querySelector("form"):
            self._dispatch("close")
        elif not event.detail and (element := target.closest("[data-token], [data-door]")):
            verb = "token" if element.hasAttribute("data-token") else "door"
            self._dispatch(verb, element.getAttribute(f"data-{verb}"))

    def _on_change(self, event: Any) -> None:
        target = event.target
        if verb := target.getAttribute("data-file"):
            self._take_file(target.files, verb, target.getAttribute("data-arg") or "")
            target.value = ""
        elif verb := target.getAttribute("data-change"):
            value = str(target.checked).lower() if target.type == "checkbox" else target.value
            if target.hasAttribute("data-reset"):
                target.value = ""
            self._dispatch(verb, target.getAttribute("data-arg") or "", value)

    def _on_input(self, event: Any) -> None:
        if verb := event.target.getAttribute("data-input"):
            self._dispatch(verb, event.target.getAttribute("data-arg") or "", event.target.value)

    def _on_submit(self, event: Any) -> None:
        event.preventDefault()
        form = event.target
        values = dict(window.Array.from_(window.FormData.new(form, event.submitter)).to_py())
        if not form.closest("dialog"):
            form.reset()
            document.activeElement.blur()
        self._dispatch(form.dataset.submit, form.getAttribute("data-arg") or "", values)

    def _on_files(self, event: Any, transfer: Any) -> None:
        if transfer and transfer.files.length:
            event.preventDefault()
            self._take_file(transfer.files)

    def _on_paste(self, event: Any) -> None:
        """Text that is copied from a document often comes with a picture of itself."""
        if (transfer := event.clipboardData) and not (
            event.target.closest("input, textarea") and transfer.getData("text/plain")
        ):
            self._on_files(event, transfer)

    def _take_file(self, files: Any, verb: str = "file", arg: str = "") -> None:
        async def read() -> bytes:
            try:
                data: bytes = (await file.arrayBuffer()).to_bytes()
            except JsException as error:  # a folder, or a file that has gone
                raise OSError(error.message) from None
            return data

        async def take() -> None:
            """One that comes while the page is busy waits its turn."""
            await asyncio.gather(*earlier, return_exceptions=True)
            await self._app.take_file(verb, arg, Upload(file.name, file.size, read))

        if files.length:
            file, earlier = files.item(0), [*self._tasks] if self._busy else []
            self._later(take())

    def _on_key(self, event: Any) -> None:
        try:
            if self._keyboard.press(event, self._app.screen):
                self._paint()
        except Exception as error:
            self._fault(error)


async def start() -> None:
    await Shell().start()
