"""Storage, the address bar, the clipboard and downloads."""

import asyncio
from collections.abc import Iterable
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, to_js

from fracas_web import bundles
from fracas_web.screen import Journal, StorageError, Store

_DATABASE, _TABLE = "fracas-journal", "parts"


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


def _settled(request: Any) -> "asyncio.Future[Any]":
    """An IndexedDB request's result, or None if it failed."""
    future: asyncio.Future[Any] = asyncio.get_event_loop().create_future()
    request.onsuccess = request.onerror = create_once_callable(
        lambda event: future.set_result(request.result if event.type == "success" else None)
    )
    return future


class IndexedJournal:
    """The fight itself never depends on this, so a failure here only shortens its history."""

    def __init__(self) -> None:
        self._opening: asyncio.Future[Any] | None = None
        self._writes: set[asyncio.Future[None]] = set()

    async def _table(self, mode: str) -> Any:
        try:
            if self._opening is None:
                request = js.indexedDB.open(_DATABASE, 1)
                request.onupgradeneeded = create_once_callable(
                    lambda _: request.result.createObjectStore(_TABLE)
                )
                self._opening = _settled(request)
            database = await self._opening
            return database and database.transaction(_TABLE, mode).objectStore(_TABLE)
        except JsException:
            return None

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
        found = table and await _settled(table.getAll(keys))
        return dict(found.to_py()) if found else {}

    def remove(self, fight: str) -> None:
        self._write("delete", js.IDBKeyRange.bound(to_js([fight]), to_js([fight, []])))


class BrowserHost:
    def __init__(self) -> None:
        self.store: Store = LocalStore()
        self.journal: Journal = IndexedJournal()
        self.address: str = js.location.href.partition("#")[0]

    @property
    def width(self) -> int:
        return int(js.innerWidth)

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
