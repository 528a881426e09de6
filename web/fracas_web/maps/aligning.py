"""Fits the grid to a picture. The picture is measured in squares, and is never rounded to them."""

import re
from math import ceil, floor

from fracas import BadInput
from fracas.geometry.maps import MAX_SIDE, Backdrop
from fracas.geometry.segments import Line

_USUAL_PIXELS = (140, 70, 100, 128, 72, 150, 200, 256, 300, 50)
_SLIVER = 0.2
"""A square at the edge counts if it lacks no more than this."""


def from_name(name: str, width: int, height: int) -> tuple[float, float] | None:
    """Squares across and down, from a name like `Crypt [30x20].jpg` or `crypt_140ppi.png`."""
    name = name[:300]
    for found in re.finditer(r"(?<!\d)(\d{1,3})[ _]?(?:x|×|by)[ _]?(\d{1,3})(?!\d)", name, re.I):
        first, second = map(int, found.groups())
        for across, down in ((first, second), (second, first)):
            sized = 0 < across <= MAX_SIDE and 0 < down <= MAX_SIDE and width / across >= 8
            if sized and abs(width * down / (height * across) - 1) < 0.02:
                return across, down
    for found in re.finditer(r"(?<![\dx×])(\d{2,3})[ _-]?(?:px|pp[igs]|dpi)(?![a-z])", name, re.I):
        if (pixels := int(found[1])) and 2 <= max(width, height) / pixels <= MAX_SIDE:
            return width / pixels, height / pixels
    return None


def guess(width: int, height: int) -> tuple[float, float]:
    """A usual size of square that divides both sides, or else 30 squares along the longer."""
    longer = max(width, height)
    even = (n for n in _USUAL_PIXELS if width % n == height % n == 0 and 8 <= longer / n <= 100)
    pixels = next(even, longer / 30)
    return width / pixels, height / pixels


def placed(
    picture_id: str, width: float, height: float, left: float = 0, top: float = 0
) -> Backdrop:
    if max(left + width, top + height) >= MAX_SIDE + 1 - _SLIVER:
        raise BadInput(f"that would make the map more than {MAX_SIDE} squares long")
    width, height = (max(0.01, round(side, 4)) for side in (width, height))
    return Backdrop(
        id=picture_id, left=round(left, 4), top=round(top, 4), width=width, height=height
    )


def squares(picture: Backdrop) -> tuple[int, int]:
    """The size of the map that it covers."""
    across, down = picture.left + picture.width, picture.top + picture.height
    return max(1, floor(across + _SLIVER)), max(1, floor(down + _SLIVER))


def stretched(picture: Backdrop, across: float) -> Backdrop:
    height = picture.height * across / picture.width
    return placed(picture.id, across, height, picture.left, picture.top)


def dragged(picture: Backdrop, box: Line, count: int) -> Backdrop:
    """The box, in today's squares, lies over `count` of the picture's squares across."""
    (left, right), (top, bottom) = sorted(box[::2]), sorted(box[1::2])
    if (side := (right - left) / count) < picture.width / 1000:
        raise BadInput(f"drag from one corner to the other of {count} by {count} squares")
    rows = round((bottom - top) / side)
    side = (right - left + (bottom - top) * bool(rows)) / (count + rows)
    xs, ys = (left - picture.left, right - picture.left), (top - picture.top, bottom - picture.top)
    across = picture.width / side

    # A hand is a little out, which adds up along the map. Most pictures are whole squares from
    # edge to edge, so a grid of that kind wins if the box agrees with it.
    def miss(columns: int) -> float:
        scale = columns / picture.width
        down = picture.height * scale
        if abs(down - round(down)) > 0.04:
            return 1
        return max(abs(at * scale - round(at * scale)) for at in (*xs, *ys))

    slack = 0.15 / count
    whole = range(max(1, floor(across * (1 - slack))), ceil(across * (1 + slack)) + 1)
    if miss(columns := min(whole, key=lambda n: (miss(n) > 0.12, abs(n - across)))) <= 0.12:
        return placed(picture.id, columns, round(picture.height * columns / picture.width) or 1)

    def offset(ends: tuple[float, float], spanned: int) -> float:
        first_line = (sum(ends) / 2 / side - spanned / 2) % 1
        return 1 - first_line if first_line > 1 - _SLIVER else -first_line

    return placed(picture.id, across, picture.height / side, offset(xs, count), offset(ys, rows))
