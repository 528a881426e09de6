"""Pictures: decoded and shrunk by the browser, kept in IndexedDB, and shown only as blobs."""

import asyncio
from contextlib import suppress
from typing import Any

import htpy as h
import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from fracas.errors import BadInput
from fracas.pictures import MAX_PIXELS, media_type
from fracas_web.browser.host import Database, settled
from fracas_web.screen import Picture

_SMALL_ENOUGH = 6_000_000
_QUALITY = 0.86


def _blob(data: bytes) -> Any:
    return js.Blob.new(to_js([data]), type=media_type(data))


async def _encode(canvas: Any, kind: str) -> Any:
    made: asyncio.Future[Any] = asyncio.get_event_loop().create_future()
    canvas.toBlob(create_once_callable(made.set_result), kind, _QUALITY)
    return await made


async def _pixels(blob: Any) -> int:
    """An image element reads the size, and decodes nothing until it is drawn. 0 if it cannot."""
    loaded: asyncio.Future[Any] = asyncio.get_event_loop().create_future()
    image, done = js.Image.new(), create_proxy(loaded.set_result)
    image.onload = image.onerror = done
    image.src = js.URL.createObjectURL(blob)
    await loaded
    done.destroy()
    js.URL.revokeObjectURL(image.src)
    return int(image.naturalWidth * image.naturalHeight)


async def _redrawn(bitmap: Any, scale: float) -> bytes | None:
    canvas = js.document.createElement("canvas")
    canvas.width, canvas.height = (max(1, round(n * scale)) for n in (bitmap.width, bitmap.height))
    if not (context := canvas.getContext("2d")):
        return None
    context.imageSmoothingQuality = "high"
    context.fillStyle = "#1c1f28"  # under whatever is see-through, since JPEG has no such thing
    context.fillRect(0, 0, canvas.width, canvas.height)
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height)
    blob = await _encode(canvas, "image/webp")
    if blob and blob.type != "image/webp":  # Safari gives a PNG instead, ten times the size
        blob = await _encode(canvas, "image/jpeg")
    canvas.width = 0  # Safari frees it no other way
    return (await blob.arrayBuffer()).to_bytes() if blob else None


class BrowserGallery:
    def __init__(self) -> None:
        self._database = Database("fracas-pictures", "pictures")
        self._table = self._database.table
        self._shown: set[str] = set()
        self._unsaved: dict[str, bytes] = {}

    async def shrink(self, data: bytes, longest: int, *, anew: bool) -> Picture | None:
        if await _pixels(blob := _blob(data)) > MAX_PIXELS:
            raise BadInput(f"its picture has more than {MAX_PIXELS // 10**6} million pixels")
        try:
            bitmap = await js.createImageBitmap(blob)
        except JsException:
            return None
        try:
            width, height = bitmap.width, bitmap.height
            scale = min(1, longest / max(width, height))
            as_it_is = not anew and scale == 1 and len(data) <= _SMALL_ENOUGH
            made = data if as_it_is else await _redrawn(bitmap, scale)
        except JsException:
            return None
        finally:
            bitmap.close()
        return Picture(made, width, height) if made else None

    def _define(self, picture_id: str, data: bytes) -> None:
        """Whatever on the page refers to it is drawn as soon as this is there."""
        if picture_id in self._shown or not media_type(data):
            return
        self._shown.add(picture_id)
        url, whole = js.URL.createObjectURL(_blob(data)), {"width": 1, "height": 1}
        stretched, covering = ({"preserveAspectRatio": way} for way in ("none", "xMidYMid slice"))
        unit = {"viewBox": "0 0 1 1"}
        symbol = h.symbol(unit, stretched, id=f"p-{picture_id}")[
            h.image(whole, stretched, href=url)
        ]
        fill = h.pattern(unit, whole, covering, id=f"p-{picture_id}-fill")[
            h.image(whole, covering, href=url)
        ]
        js.document.getElementById("sprite").insertAdjacentHTML("beforeend", f"{symbol}{fill}")

    async def show(self, picture_id: str) -> None:
        if picture_id not in self._shown and (data := await self.get(picture_id)):
            self._define(picture_id, data)

    async def put(self, picture_id: str, data: bytes) -> None:
        self._define(picture_id, data)
        self._unsaved[picture_id] = data
        await self._database.write([(picture_id, data)])
        self._unsaved.pop(picture_id, None)

    async def get(self, picture_id: str) -> bytes | None:
        table = await self._table("readonly")
        found = table and await settled(table.get(picture_id))
        return found.to_bytes() if found else self._unsaved.get(picture_id)

    async def ids(self, *, lasting: bool = False) -> list[str]:
        table = await self._table("readonly")
        stored = list((table and await settled(table.getAllKeys())) or ())
        return stored if lasting else list(dict.fromkeys([*stored, *self._unsaved]))

    async def remove(self, picture_id: str) -> None:
        if table := await self._table("readwrite"):
            with suppress(JsException):
                await settled(table.delete(picture_id))
