"""Checks the figures: resolves an order many times with drawn dice, and compares."""

from collections.abc import Iterator
from math import fsum, sqrt
from statistics import pvariance
from typing import Any, NamedTuple

from fracas.arena import Arena
from fracas.offers import Order
from fracas.stakes import Stakes
from fracas.stakes.rehearsal import Rehearsal
from fracas.stakes.rewinding import Bookmark


class Comparison(NamedTuple):
    target: str
    figure: str
    shown: float
    found: float
    error: float
    """The standard error of what was found."""

    @property
    def deviation(self) -> float:
        """In standard errors."""
        gap = abs(self.shown - self.found)
        return 0 if gap < 1e-9 else gap / self.error if self.error else float("inf")


def resolutions(
    arena: Arena, snapshot: bytes, order: Order[Any], trials: int, *, afresh: bool = False
) -> Iterator[Rehearsal]:
    """The fight after each, with all of the order's targets. `afresh` loads it anew each time."""
    start = None
    for trial in range(trials):
        if start and not afresh:
            start.rewind()
        else:
            fight = Rehearsal(arena, snapshot)
            own = fight.own(order)
            if own.offer.preview:  # which fills the caches that a bookmark keeps
                own.offer.preview(own, own.target)
            start = Bookmark(fight)
        fight.state.step += trial
        fight.play(own, own.targets, own.area)
        yield fight


def compare(
    arena: Arena,
    snapshot: bytes,
    order: Order[Any],
    shown: dict[str, Stakes],
    trials: int,
    *,
    afresh: bool = False,
) -> Iterator[Comparison]:
    """Each of the stakes, and the preview's chance where the first roll shows what came of it."""
    seen: dict[tuple[str, str], list[float]] = {}
    first = next((each.id for each in order.targets if each is not order.actor), None)
    for fight in resolutions(arena, snapshot, order, trials, afresh=afresh):
        test = fight.first_test(order.actor)
        for who in shown:
            figures = {"damage": fight.taken[who], "lost": fight.lost[who]}
            figures["drop"] = fight.dropped(who)
            if who == first:
                figures["critical"] = bool(test and test.target and test.tone == "critical")
            if test and test.target == who and len(shown) == 1:
                figures["to hit"] = test.tone in ("success", "critical")
            elif own := fight.first_test(fight.by_id[who]):
                figures["to fail"] = own.tone == "failure"
            for figure, value in figures.items():
                seen.setdefault((who, figure), []).append(value)
    targets = {target.id: target for target in order.targets}
    for (who, figure), values in seen.items():
        if figure.startswith("to "):
            preview = order.offer.preview(order, targets[who]) if order.offer.preview else None
            if not preview or preview.chance is None or not preview.verb.startswith(figure):
                continue
            expected = preview.chance
        else:
            expected = getattr(shown[who], figure)
        is_chance = figure not in ("damage", "lost")
        variance = abs(expected * (1 - expected)) if is_chance else pvariance(values)
        found = fsum(values) / len(values)
        yield Comparison(who, figure, expected, found, sqrt(variance / len(values)))
