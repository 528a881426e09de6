"""How far one can see in every direction from a point, for drawing fog."""

from collections.abc import Sequence
from math import atan2, ceil, cos, hypot, sin, tau

from fracas.geometry.grid import Body
from fracas.geometry.segments import Line

_RAYS = 1440
_STEP = tau / _RAYS
_WAYS = [(cos((ray + 0.5) * _STEP), sin((ray + 0.5) * _STEP)) for ray in range(_RAYS)]
_FAR = 400.0


class Horizon:
    """The nearest wall along each of many rays. Near walls go first, and hide the far ones."""

    def __init__(self, x: float, y: float, walls: Sequence[Line]) -> None:
        self._x, self._y = x, y
        self._depths = depths = [_FAR] * _RAYS
        self._walls = met = [-1] * _RAYS
        near = [
            (max(min(a, c) - x, x - max(a, c), min(b, d) - y, y - max(b, d)), a, b, c, d)
            for a, b, c, d in walls
        ]
        for number, (least, x1, y1, x2, y2) in enumerate(sorted(near)):
            ax, ay, bx, by = x1 - x, y1 - y, x2 - x, y2 - y
            if (area := ax * by - ay * bx) < 0:
                ax, ay, bx, by, area = bx, by, ax, ay, -area
            first = ceil(atan2(ay, ax) / _STEP - 0.5) % _RAYS
            last = ceil(atan2(by, bx) / _STEP - 0.5) % _RAYS
            if not area or (first <= last and max(depths[first:last], default=0) <= least):
                continue
            for ray in range(first - _RAYS * (first > last), last):
                dx, dy = _WAYS[ray]
                if (slant := dx * (by - ay) - dy * (bx - ax)) > 0 and area < depths[ray] * slant:
                    depths[ray], met[ray] = area / slant, number

    def shows(self, body: Body) -> bool:
        """Whether its middle, or a point just inside any corner, is in sight."""
        left, top, size = body.at[0] - self._x, body.at[1] - self._y, body.size
        low, high = 0.1, size - 0.1
        for i, j in ((size / 2, size / 2), (low, low), (high, low), (low, high), (high, high)):
            dx, dy = left + i, top + j
            if hypot(dx, dy) <= self._depths[int(atan2(dy, dx) % tau / _STEP) % _RAYS]:
                return True
        return False

    def outline(self, beyond: float) -> list[tuple[float, float]]:
        """The corners of what is in sight, and `beyond` that so that the walls themselves show."""
        met, points = self._walls, []
        for ray, (dx, dy) in enumerate(_WAYS):
            if not (met[ray - 1] == met[ray] == met[(ray + 1) % _RAYS] and ray % 60):
                depth = self._depths[ray] + beyond
                points.append((self._x + dx * depth, self._y + dy * depth))
        return points
