"""Cuts walls to a rectangle."""

from fracas.geometry.segments import Line

Span = tuple[float, float]
"""A stretch of a line, from 0 at its start to 1 at its end."""


def inside(line: Line, box: Line) -> Span | None:
    """The stretch that is in the box or on its edge. The box is left, top, right, bottom."""
    start, end = 0.0, 1.0
    for axis in (0, 1):
        at, change = line[axis], line[axis + 2] - line[axis]
        low, high = box[axis] - at, box[axis + 2] - at
        if change:
            enters, leaves = sorted((low / change, high / change))
            start, end = max(start, enters), min(end, leaves)
        elif low > 0 or high < 0:
            return None
    return (start, end) if start < end else None


def stretch(line: Line, start: float, end: float) -> Line | None:
    """That part of the line, to a thousandth of a cell; None if that leaves it no length."""
    x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
    ends = (x + dx * start, y + dy * start, x + dx * end, y + dy * end)
    x1, y1, x2, y2 = (round(each, 3) + 0.0 for each in ends)  # adding makes -0.0 plain 0.0
    return None if (x1, y1) == (x2, y2) else (x1, y1, x2, y2)


def clipped(line: Line, width: int, height: int) -> Line | None:
    """The part that is on a map of that size."""
    span = inside(line, (0, 0, width, height))
    return span and stretch(line, *span)
