"""SVG paths round sets of cells."""

from collections.abc import Iterable, Iterator, Set

from fracas_web.screen import Cell


def noise(x: int, y: int, salt: int = 0) -> float:
    """A fixed number from 0 to 1 for each place, so that a map always looks the same."""
    mixed = (x * 374761393 + y * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) / 2**32


def _loops(cells: Set[Cell]) -> Iterator[list[Cell]]:
    """Each boundary, as the grid points that it passes, with the cells on its right."""
    onward: dict[Cell, list[Cell]] = {}
    for x, y in sorted(cells):
        for outside, start, end in (
            ((x, y - 1), (x, y), (x + 1, y)),
            ((x + 1, y), (x + 1, y), (x + 1, y + 1)),
            ((x, y + 1), (x + 1, y + 1), (x, y + 1)),
            ((x - 1, y), (x, y + 1), (x, y)),
        ):
            if outside not in cells:
                onward.setdefault(start, []).append(end)
    for first, exits in onward.items():
        while exits:
            loop, point = [first], exits.pop()
            while point != first:
                loop.append(point)
                point = onward[point].pop()
            yield loop


def squared(cells: Iterable[Cell]) -> str:
    """The exact outline."""
    paths = []
    for loop in _loops(set(cells)):
        turns = zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True)
        corners = (f"{x} {y}" for a, (x, y), b in turns if a[0] != b[0] and a[1] != b[1])
        paths.append(f"M{' '.join(corners)}Z")
    return "".join(paths)


def flowing(cells: Iterable[Cell]) -> str:
    """A rounded and slightly uneven outline, for water and worn ground."""
    paths = []
    for loop in _loops(set(cells)):
        bent = [(x + (noise(x, y) - 0.5) / 4, y + (noise(x, y, 1) - 0.5) / 4) for x, y in loop]
        curves = [
            (f"{x:.2f} {y:.2f}", f"{(x + nx) / 2:.2f} {(y + ny) / 2:.2f}")
            for (x, y), (nx, ny) in zip(bent, bent[1:] + bent[:1], strict=True)
        ]
        paths.append(f"M{curves[-1][1]}{''.join(f'Q{pull} {end}' for pull, end in curves)}Z")
    return "".join(paths)
