"""The board worked out the slow and obvious way, in exact numbers, to compare the real one with."""

import heapq
from fractions import Fraction
from functools import cache
from itertools import product

from fracas.geometry.board import Battlefield
from fracas.geometry.maps import Map

HALF = Fraction(1, 2)
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def board_of(width=12, height=12, open_doors=(), **drawn):
    return Battlefield(Map(width=width, height=height, **drawn)).board(open_doors)


def square(at, size):
    return [(at[0] + i, at[1] + j) for i in range(size) for j in range(size)]


def centre(cell):
    return cell[0] + HALF, cell[1] + HALF


def _turn(a, b, c):
    area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (area > 0) - (area < 0)


def meet(a, b, c, d):
    """Whether the segments ab and cd share any point."""
    for axis in (0, 1):
        if max(a[axis], b[axis]) < min(c[axis], d[axis]):
            return False
        if max(c[axis], d[axis]) < min(a[axis], b[axis]):
            return False
    return _turn(a, b, c) * _turn(a, b, d) <= 0 and _turn(c, d, a) * _turn(c, d, b) <= 0


def random_wall(rng, width, height, slanting):
    if slanting:
        parts = rng.choice([1, 2, 3, 10])
        ends = [Fraction(rng.randint(0, side * parts), parts) for side in (width, height) * 2]
        return tuple(ends)
    x, y, length = rng.randrange(width), rng.randrange(height), rng.randint(1, 4)
    return rng.choice([(x, y, min(width, x + length), y), (x, y, x, min(height, y + length))])


class PlainBoard:
    def __init__(self, rng, width, height, *, slanting=True, blocked=0.08, walls=4):
        self.width, self.height = width, height
        self.cells = list(product(range(width), range(height)))
        self.blocked = {cell for cell in self.cells if rng.random() < blocked}
        self.difficult = {cell for cell in self.cells if rng.random() < 0.2}
        lines = [
            random_wall(rng, width, height, slanting and rng.random() < 0.5)
            for _ in range(rng.randint(1, walls) + 2)
        ]
        lines = [line for line in lines if line[:2] != line[2:]]
        doors, fixed = lines[:2], lines[2:]
        opened = [index for index in range(len(doors)) if rng.random() < 0.5]
        shut = [door for index, door in enumerate(doors) if index not in opened]
        self.walls = [(line[:2], line[2:]) for line in fixed + shut]
        self.real = board_of(
            width,
            height,
            opened,
            blocked=sorted(self.blocked),
            difficult=sorted(self.difficult),
            walls=[tuple(map(float, line)) for line in fixed],
            doors=[{"at": tuple(map(float, line))} for line in doors],
        )
        self.walled, self.fits = cache(self._walled), cache(self._fits)

    def _walled(self, one, other):
        return any(meet(centre(one), centre(other), *wall) for wall in self.walls)

    def is_floor(self, cell):
        inside = 0 <= cell[0] < self.width and 0 <= cell[1] < self.height
        return inside and cell not in self.blocked

    def _fits(self, at, size):
        cells = square(at, size)
        return all(map(self.is_floor, cells)) and not any(
            self.walled(a, b)
            for a in cells
            for b in cells
            if a <= b and abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1
        )

    def can_step(self, at, to, size):
        """Every cell of the footprint takes the step, and none cuts a blocked corner."""
        dx, dy = to[0] - at[0], to[1] - at[1]
        return (
            (dx, dy) in STEPS
            and self.fits(to, size)
            and all(
                self.is_floor((x + dx, y))
                and self.is_floor((x, y + dy))
                and not self.walled(*sorted([(x, y), (x + dx, y + dy)]))
                for x, y in square(at, size)
            )
        )

    def price(self, to, size, slow, cost, rough_cost):
        rough = any(cell in self.difficult or cell in slow for cell in square(to, size))
        return rough_cost if rough else cost

    def dijkstra(self, start, size, solid, slow, cost, rough_cost):
        best, queue = {}, [(0, start)]
        while queue:
            spent, at = heapq.heappop(queue)
            if at in best:
                continue
            best[at] = spent
            for dx, dy in STEPS:
                to = (at[0] + dx, at[1] + dy)
                if (
                    to not in best
                    and self.can_step(at, to, size)
                    and not solid & {*square(to, size)}
                ):
                    price = self.price(to, size, slow, cost, rough_cost)
                    heapq.heappush(queue, (spent + price, to))
        return best

    @property
    def opaque(self):
        """The walls, and the four sides of every blocked cell."""
        sides = []
        for x, y in self.blocked:
            ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
            sides += zip(ring, ring[1:] + ring[:1], strict=True)
        return self.walls + sides
