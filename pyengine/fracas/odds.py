"""Exact chances, from the same dice and outcome functions that a roll uses."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import prod

from fracas.dice import Dice, Term


@lru_cache(maxsize=512)
def distribution(term: Term) -> tuple[tuple[int, float], ...]:
    """Each value that the term can take, with its probability."""
    import icepool  # not needed to draw the first screen

    die = icepool.d(term.sides)
    if term.keep > 0:
        total = die.highest(term.number, term.keep)
    elif term.keep < 0:
        total = die.lowest(term.number, -term.keep)
    else:
        total = term.number @ die
    ways = total.denominator()
    return tuple((term.sign * value, count / ways) for value, count in total.items())


def expected(dice: Dice, outcome: Callable[..., float]) -> float:
    """The mean of `outcome`, which takes the value of each term. A test gives its chance."""
    return sum(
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
    return dice.bonus + sum(
        sum(value * share for value, share in distribution(term))
        if term.keep
        else term.sign * term.number * (term.sides + 1) / 2
        for term in dice.terms
    )
