"""What the map tests and benchmarks share: pictures to open, and fingers to drag."""

import base64

from playwright.sync_api import Page

_PAINT = """([width, height, square, colour]) => {
    const canvas = Object.assign(document.createElement("canvas"), {width, height});
    const pen = canvas.getContext("2d");
    pen.fillStyle = colour;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#222";
    for (let at = 0; square && at < width; at += square) pen.fillRect(at - 1, 0, 2, height);
    for (let at = 0; square && at < height; at += square) pen.fillRect(0, at - 1, width, 2);
    return canvas.toDataURL("image/png").split(",")[1];
}"""
_COLOUR = """async (png) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(bitmap, 0, 0);
    return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}"""


def picture(page: Page, width: int, height: int, square: float = 0, colour: str = "#f0f") -> bytes:
    """A PNG of one colour, ruled in squares of that many pixels."""
    return base64.b64decode(page.evaluate(_PAINT, [width, height, square, colour]))


def upload(name: str, data: bytes) -> dict:
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def shows(page: Page, point: tuple[float, float], colour: tuple[int, int, int]) -> bool:
    """Whether the screen has about that colour there, now or within a moment."""
    for _ in range(20):
        png = page.screenshot(clip={"x": point[0], "y": point[1], "width": 1, "height": 1})
        seen = page.evaluate(_COLOUR, list(png))
        if all(abs(a - b) < 60 for a, b in zip(seen, colour, strict=True)):
            return True
        page.wait_for_timeout(100)
    return False


def idle(page: Page) -> None:
    page.wait_for_selector("html:not([data-busy])", state="attached")


def drag(page: Page, *points: tuple[float, float], touch: bool = False) -> None:
    if touch:
        fingers(page, *([point] for point in points))
        return
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=3)
    page.mouse.up()


def fingers(page: Page, *moments: list[tuple[float, float]]) -> None:
    """Each moment gives the place of every finger."""
    session = page.context.new_cdp_session(page)
    for index, points in enumerate([*moments, []]):
        kind = "touchStart" if not index else "touchMove" if points else "touchEnd"
        places = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})
    session.detach()
