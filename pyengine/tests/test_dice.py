from collections import Counter
from itertools import product

import pytest

from fracas import BadInput, odds
from fracas.dice import Dice, draw


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("2d6+3", "2d6+3"),
        (" D8 − 1 ", "1d8-1"),
        ("d%", "1d100"),
        ("2d20kh", "2d20kh1"),
        ("1d20-2d6kl1+1+2", "1d20-2d6kl1+3"),
        ("-1d4", "-1d4"),
        ("7", "7"),
        ("0", "0"),
    ],
)
def test_notation_is_read_and_written_back(text, tidy):
    assert str(Dice.parse(text)) == tidy
    assert Dice.parse(tidy) == Dice.parse(text)


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "0d6", "1d0", "2d6+", "2d6 3", "2d6*2", "1.5", "2d6kh3", "2d6kh0"]
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(BadInput, match="is not dice"):
        Dice.parse(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("201d2", "200 dice"), ("d1001", "1000 sides"), ("200d1000", "2000"), ("20d100kh19", "20d20")],
)
def test_dice_too_many_to_give_odds_for_are_refused(text, limit):
    with pytest.raises(BadInput, match=limit):
        Dice.parse(text)


def test_arithmetic():
    assert str(Dice.parse("2d6+3").times(2)) == "4d6+3"
    assert str(Dice.of(1, 20) + 2 - Dice.parse("1d4+1")) == "1d20-1d4+1"
    assert Dice.parse("4d6kh3-1d4+2").maximum == 18 - 1 + 2


@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("3d6+1", (6, 6, 6), lambda *faces: sum(faces) + 1),
        ("2d1", (1, 1), lambda a, b: a + b),
        ("2d20kh1", (20, 20), max),
        ("2d20kl1", (20, 20), min),
        ("4d6kh3", (6,) * 4, lambda *faces: sum(faces) - min(faces)),
        ("1d20-2d6kh1", (20, 6, 6), lambda die, a, b: die - max(a, b)),
        ("1d8-2d4", (8, 4, 4), lambda die, a, b: die - a - b),
    ],
)
def test_odds_agree_with_counting_every_roll(text, sides, total):
    rolls = [total(*faces) for faces in product(*(range(1, n + 1) for n in sides))]
    dice = Dice.parse(text)
    assert odds.totals(dice) == pytest.approx(
        {n: k / len(rolls) for n, k in Counter(rolls).items()}
    )
    assert odds.mean(dice) == pytest.approx(sum(rolls) / len(rolls))
    assert dice.maximum == max(rolls)


def test_an_outcome_sees_each_term_apart():
    assert odds.expected(Dice.parse("1d12+1d12"), lambda a, b: a == b) == pytest.approx(1 / 12)


def test_the_largest_pool_has_whole_odds():
    chances = odds.totals(Dice.parse("100d20"))
    assert (min(chances), max(chances), sum(chances.values())) == (100, 2000, pytest.approx(1))


@pytest.mark.parametrize("varied", range(3))
def test_draws_are_fair_across_seeds_steps_and_dice(varied):
    keys = ([n if place == varied else 1 for place in range(3)] for n in range(20_000))
    counts = Counter(draw(*key, 20) for key in keys)
    assert sorted(counts) == list(range(1, 21))
    # Chi-squared with 19 degrees of freedom passes 43.8 one time in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8
