"""Exact chances, from the same dice and outcome functions that a roll uses.

Add floats with `fsum`, here and in rules: `sum` rounds them differently on each Python.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import fsum, prod

from fracas.dice import Dice, Term


@lru_cache(maxsize=512)
def distribution(term: Term) -> tuple[tuple[int, float], ...]:
    """Each value that the term can take, with its probability."""
    if not term.keep:
        return _plain_sum(term)
    import icepool  # not needed to draw the first screen

    die = icepool.d(term.sides)
    total = (die.highest if term.keep > 0 else die.lowest)(term.number, abs(term.keep))
    ways = total.denominator()
    return tuple((term.sign * value, count / ways) for value, count in total.items())


def _plain_sum(term: Term) -> tuple[tuple[int, float], ...]:
    """By running sums: a general convolution takes most of a second for 100d20."""
    counts, pad = [1], [0] * (term.sides - 1)
    for _ in range(term.number):
        sums = list(accumulate([0, *pad, *counts, *pad]))
        counts = [high - low for low, high in zip(sums, sums[term.sides :], strict=False)]
    ways = term.sides**term.number
    return tuple((term.sign * n, count / ways) for n, count in enumerate(counts, term.number))


def expected(dice: Dice, outcome: Callable[..., float]) -> float:
    """The mean of `outcome`, which takes the value of each term. A test gives its chance."""
    return fsum(
        outcome(*(value for value, _ in row)) * prod(share for _, share in row)
        for row in product(*map(distribution, dice.terms))
    )


def totals(dice: Dice) -> dict[int, float]:
    """Each total that the dice can come to, with its probability."""
    found = {dice.bonus: 1.0}
    for term in dice.terms:
        before, found = found, defaultdict(float)
        for (total, share), (value, chance) in product(before.items(), distribution(term)):
            found[total + value] += share * chance
    return found


@lru_cache(maxsize=2048)
def mean(dice: Dice) -> float:
    return dice.bonus + fsum(
        fsum(value * share for value, share in distribution(term))
        if term.keep
        else term.sign * term.number * (term.sides + 1) / 2
        for term in dice.terms
    )


Spread = tuple[tuple[float, float], ...]
"""Values, each with its probability."""


def spread(values: Iterable[float], shares: Iterable[float]) -> Spread:
    """With the shares of equal values added up."""
    found: dict[float, float] = defaultdict(float)
    for value, share in zip(values, shares, strict=True):
        found[value] += share
    return tuple(found.items())


@lru_cache(maxsize=64)
def added(one: Spread, other: Spread) -> Spread:
    """The sum of two independent numbers."""
    found: dict[float, float] = defaultdict(float)
    for value, share in one:
        for more, chance in other:
            found[value + more] += share * chance
    return tuple(found.items())


def tally(faces: Sequence[int], score: Callable[[int], int]) -> int:
    """The scores of a roll's faces, added up. Odds follow this far sooner than each die."""
    whole: Callable[[Callable[[int], int]], int] | None = getattr(faces, "tally", None)
    return whole(score) if whole else sum(map(score, faces))


@lru_cache(maxsize=64)
def tallies(number: int, scores: tuple[int, ...]) -> dict[int, dict[int, float]]:
    """For each total of that many dice, the chance of each tally. `scores` is by face."""
    ways = Counter({(0, 0): 1})
    for _ in range(number):
        before, ways = ways, Counter()
        for ((total, had), count), (face, score) in product(before.items(), enumerate(scores, 1)):
            ways[total + face, had + score] += count
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for (total, had), count in ways.items():
        found[total][had] = count
    return {t: {had: n / sum(by.values()) for had, n in by.items()} for t, by in found.items()}
