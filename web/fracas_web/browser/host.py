"""Storage, the address bar, the clipboard and downloads."""

import asyncio
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException, create_once_callable, to_js

from fracas_web import bundles
from fracas_web.screen import Journal, StorageError, Store, Worker

if TYPE_CHECKING:
    from fracas_web.browser.gallery import BrowserGallery

_MOST_WORKERS = 4


class LocalStore:
    """Reads as empty, and refuses writes, where the browser blocks storage."""

    def get(self, key: str) -> str | None:
        try:
            value = js.localStorage.getItem(key)
        except JsException:
            return None
        return value if isinstance(value, str) else None

    def put(self, key: str, value: str) -> None:
        try:
            js.localStorage.setItem(key, value)
        except JsException as error:
            raise StorageError(error.name) from None

    def remove(self, key: str) -> None:
        js.localStorage.removeItem(key)

    def names(self) -> Iterable[str]:
        try:
            return list(js.Object.keys(js.localStorage))
        except JsException:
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
        try:
            if self._opening is None:
                request = js.indexedDB.open(self._name, 1)
                request.onupgradeneeded = create_once_callable(
                    lambda _: request.result.createObjectStore(self._table)
                )
                self._opening = settled(request)
            database = await self._opening
            return database and database.transaction(self._table, mode).objectStore(self._table)
        except JsException:
            return None


class IndexedJournal:
    """The fight itself never depends on this, so a failure here only shortens its history."""

    def __init__(self) -> None:
        self._table = Database("fracas-journal", "parts").table
        self._writes: set[asyncio.Future[None]] = set()

    def _write(self, method: str, *arguments: Any) -> None:
        async def write() -> None:
            if table := await self._table("readwrite"):
                getattr(table, method)(*arguments)

        task = asyncio.ensure_future(write())
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)

    def put(self, fight: str, part: str, index: int, text: str) -> None:
        self._write("put", to_js([index, text]), to_js([fight, part, index]))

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
