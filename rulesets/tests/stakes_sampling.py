"""Checks the figures: resolves an order many times with drawn dice, and compares."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import fsum, sqrt
from typing import Any, NamedTuple

from fracas.arena import Arena
from fracas.offers import Order
from fracas.stakes import Stakes
from fracas.stakes.rehearsal import is_critical, resolutions


class Comparison(NamedTuple):
    target: str
    figure: str
    shown: float
    found: float
    error: float
    """The standard error of what was found."""
    largest: int
    """Of the values that were seen."""

    @property
    def deviation(self) -> float:
        """In standard errors."""
        gap = abs(self.shown - self.found)
        return 0 if gap < 1e-9 else gap / self.error if self.error else float("inf")


def compare(
    arena: Arena, snapshot: bytes, order: Order[Any], shown: dict[str, Stakes], trials: int
) -> Iterator[Comparison]:
    """Each figure that is shown, beside the mean of the trials."""
    assert order.offer.preview is not None
    previews = {each.id: order.offer.preview(order, each) for each in order.targets}
    first = next((each.id for each in order.targets if each is not order.actor), None)
    seen: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for fight in resolutions(arena, snapshot, order, trials):
        for who in shown:
            seen[who, "damage"][fight.taken[who]] += 1
            seen[who, "lost"][fight.lost[who]] += 1
            seen[who, "drop"][fight.dropped(who)] += 1
            if who == first:
                seen[who, "critical"][is_critical(fight.first_test(order.actor))] += 1
            if (result := fight.came_off(order, who, previews[who])) is not None:
                seen[who, "chance"][result] += 1
    for (who, figure), counts in seen.items():
        if (expected := getattr(shown[who], figure)) is None or counts.total() < trials:
            continue
        found = fsum(value * count for value, count in counts.items()) / trials
        variance = fsum((value - found) ** 2 * count for value, count in counts.items()) / trials
        if figure not in ("damage", "lost"):
            variance = abs(expected * (1 - expected))
        yield Comparison(who, figure, expected, found, sqrt(variance / trials), max(counts))
