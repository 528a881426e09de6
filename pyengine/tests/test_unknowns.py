"""Sums on unrolled dice give what trying every face of every die gives."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from fracas import odds
from fracas.dice import Dice
from fracas.stakes.knowledge import MANY_ROWS, Coarse, Knowledge
from fracas.stakes.unknown import Course, Faces, Lead, as_sum

TERMS = Dice.parse("2d4+1d6-2d3").terms


def halved_then_cushioned(a, b, c, _):
    taken = a // 2 + b * 2 + 7 + c
    return taken - min(3, taken)


def better_of_two(a, b, c, _):
    return max(a, b) + (10 if a == b else abs(c + 4))


def by_thresholds(a, b, c, _):
    return (1, 2, 4)[(a + b >= 7) + (a + b >= 11)] if c != -4 else a % 3


def low_faces_lifted(a, b, c, faces):
    more = odds.tally(faces, lambda face: max(0, 3 - face))
    return a + more if more and a + b > 6 else c


def a_part_after_the_whole(a, b, c, _):
    return a if a + b > 8 else 0


def followed(rule, most_rows):
    leads, mean, whole = [Lead((), 1.0, Knowledge(most_rows))], 0, 0
    while leads:
        course = Course(leads.pop())
        faces = [Faces(course, term) for term in TERMS]
        result = rule(*(each.value for each in faces), faces[0])
        mean += course.chance * course.known.mean(as_sum(result))
        whole += course.chance
        leads += course.untaken
    assert whole == pytest.approx(1)
    return mean


def counted(rule):
    results = Counter()
    for faces in product(*(product(range(1, t.sides + 1), repeat=t.number) for t in TERMS)):
        values = (term.value(list(each)) for term, each in zip(TERMS, faces, strict=True))
        results[rule(*values, faces[0])] += 1
    return Fraction(sum(value * count for value, count in results.items()), results.total())


@pytest.mark.parametrize(
    "rule",
    [halved_then_cushioned, better_of_two, by_thresholds, low_faces_lifted, a_part_after_the_whole],
)
def test_the_mean_is_exact(rule):
    assert followed(rule, MANY_ROWS) == pytest.approx(float(counted(rule)))


def test_large_tables_are_kept_as_their_sum():
    assert followed(halved_then_cushioned, 1) == pytest.approx(counted(halved_then_cushioned))


def test_a_part_of_such_a_sum_is_never_guessed():
    with pytest.raises(Coarse):
        followed(a_part_after_the_whole, 1)
