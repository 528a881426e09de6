"""Storage, the address bar, the clipboard and downloads."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from fracas_web import bundles
from fracas_web.screen import Journal, Part, StorageError, Store, Worker

if TYPE_CHECKING:
    from fracas_web.browser.gallery import BrowserGallery

_MOST_WORKERS = 4
_BLOCKED = (JsException, AttributeError)
"""Some browsers throw when storage is off, and some leave it out."""


class LocalStore:
    """Reads as empty, and refuses writes, where the browser blocks storage."""

    def get(self, key: str) -> str | None:
        try:
            value = js.localStorage.getItem(key)
        except _BLOCKED:
            return None
        return value if isinstance(value, str) else None

    def put(self, key: str, value: str) -> None:
        try:
            js.localStorage.setItem(key, value)
        except _BLOCKED as error:
            raise StorageError(str(error)) from None

    def remove(self, key: str) -> None:
        with suppress(*_BLOCKED):
            js.localStorage.removeItem(key)

    def names(self) -> Iterable[str]:
        try:
            return list(js.Object.keys(js.localStorage))
        except _BLOCKED:
            return []


def settled(request: Any) -> "asyncio.Future[Any]":
    """An IndexedDB request's result, or None if it failed."""
    future: asyncio.Future[Any] = asyncio.get_event_loop().create_future()
    request.onsuccess = request.onerror = create_once_callable(
        lambda event: future.set_result(request.result if event.type == "success" else None)
    )
    return future


class Database:
    """An IndexedDB database of one table."""

    def __init__(self, name: str, table: str) -> None:
        self._name, self._table = name, table
        self._opening: asyncio.Future[Any] | None = None

    async def table(self, mode: str) -> Any:
        """In a transaction of its own; None where storage is blocked."""
        for _ in range(2):  # Safari closes the connection of a tab that has been in the background
            with suppress(*_BLOCKED):
                self._opening = self._opening or self._open()
                if database := await self._opening:
                    return database.transaction(self._table, mode).objectStore(self._table)
            self._opening = None
        return None

    def _open(self) -> "asyncio.Future[Any]":
        request = js.indexedDB.open(self._name, 1)
        request.onupgradeneeded = create_once_callable(
            lambda _: request.result.createObjectStore(self._table)
        )
        return settled(request)

    async def write(self, rows: Iterable[tuple[Any, Any]]) -> None:
        """Store each value under its key, all or none. Raises `StorageError`."""
        if not (table := await self.table("readwrite")):
            raise StorageError("blocked")
        # A full disk shows only when the transaction ends, after its requests have succeeded.
        ended: asyncio.Future[str] = asyncio.get_event_loop().create_future()
        table.transaction.oncomplete = table.transaction.onabort = create_once_callable(
            lambda event: ended.set_result(event.type)
        )
        try:
            for key, value in rows:
                table.put(to_js(value), to_js(key))
        except JsException as error:
            raise StorageError(error.name) from None
        if await ended != "complete":
            raise StorageError("full")


class IndexedJournal:
    """The fight itself never depends on this, so a failure here only shortens its history."""

    def __init__(self) -> None:
        self._database = Database("fracas-journal", "parts")
        self._table = self._database.table
        self._writes: set[asyncio.Future[None]] = set()

    def _write(self, method: str, *arguments: Any) -> None:
        async def write() -> None:
            if table := await self._table("readwrite"):
                with suppress(JsException):
                    getattr(table, method)(*arguments)

        task = asyncio.ensure_future(write())
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)

    def put(self, fight: str, part: str, index: int, text: str) -> None:
        self._write("put", to_js([index, text]), to_js([fight, part, index]))

    async def put_all(self, fight: str, parts: Sequence[Part]) -> None:
        await self._database.write(([fight, part, n], [n, text]) for part, n, text in parts)

    async def whole(self, fight: str) -> list[Part]:
        parts = {part: await self.before(fight, part, 2**31) for part in ("log", "past")}
        return [(part, n, text) for part, texts in parts.items() for n, text in texts.items()]

    async def before(self, fight: str, part: str, index: int) -> dict[int, str]:
        keys = js.IDBKeyRange.bound(to_js([fight, part, 0]), to_js([fight, part, index - 1]))
        table = await self._table("readonly")
        found = table and await settled(table.getAll(keys))
        return dict(found.to_py()) if found else {}

    def remove(self, fight: str) -> None:
        self._write("delete", js.IDBKeyRange.bound(to_js([fight]), to_js([fight, []])))


class BrowserHost:
    def __init__(self) -> None:
        self.store: Store = LocalStore()
        self.journal: Journal = IndexedJournal()
        self.address: str = js.location.href.partition("#")[0]
        self._workers: dict[str, list[Worker]] = {}
        self._guarded = False
        self._object = create_proxy(lambda event: event.preventDefault())

    @property
    def width(self) -> int:
        return int(js.innerWidth)

    @cached_property
    def gallery(self) -> "BrowserGallery":
        from fracas_web.browser.gallery import BrowserGallery

        return BrowserGallery()

    @property
    def can_share(self) -> bool:
        return hasattr(js.navigator, "share")

    async def share(self, title: str, link: str) -> bool:
        try:
            await js.navigator.share(title=title, url=link)
        except JsException as error:
            return bool(error.name == "AbortError")
        return True

    @cached_property
    def evicts(self) -> bool:
        installed = getattr(js.navigator, "standalone", False)
        installed = installed or js.matchMedia("(display-mode: standalone)").matches
        return str(js.navigator.vendor).startswith("Apple") and not installed

    @staticmethod
    async def _storage_says(question: str) -> bool:
        try:
            return bool(await getattr(js.navigator.storage, question)())
        except _BLOCKED:
            return False

    def persist(self) -> "asyncio.Future[bool]":
        self._persisting = asyncio.ensure_future(self._storage_says("persist"))
        return self._persisting

    async def persisted(self) -> bool:
        return await self._storage_says("persisted")

    def guard(self, unsaved: bool) -> None:
        if unsaved != self._guarded:  # a listener that stayed would slow Back and Forward
            self._guarded = unsaved
            change = js.addEventListener if unsaved else js.removeEventListener
            change("beforeunload", self._object)

    def workers(self, game: str) -> list[Worker]:
        from fracas_web.browser.workers import BrowserWorker

        if game not in self._workers:
            cores = int(js.navigator.hardwareConcurrency)
            count = min(cores, max(2, cores // 2), _MOST_WORKERS)
            self._workers[game] = [BrowserWorker(game) for _ in range(count)]
        return self._workers[game]

    async def load(self, bundle: str) -> None:
        await bundles.load(bundle)

    async def copy(self, text: str) -> bool:
        try:
            await js.navigator.clipboard.writeText(text)
        except (JsException, AttributeError):  # refused, or not a secure page
            return False
        return True

    def set_fragment(self, fragment: str, *, replace: bool) -> None:
        change = js.history.replaceState if replace else js.history.pushState
        change(None, "", f"{self.address}#{fragment}" if fragment else self.address)

    def set_theme(self, theme: str) -> None:
        js.document.documentElement.setAttribute("data-theme", theme)

    def download(self, name: str, text: str) -> None:
        link = js.document.createElement("a")
        link.href = js.URL.createObjectURL(
            js.Blob.new(to_js([text]), type="application/octet-stream")
        )
        link.download = name
        link.click()
        js.setTimeout(js.URL.revokeObjectURL, 60_000, link.href)
