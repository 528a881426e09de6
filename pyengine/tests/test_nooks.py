"""Tokens that share a space are drawn apart."""

from fracas.display import Meter
from fracas.view import Token, apart


def token(name, at=(0, 0), size=1, state="up", **more):
    hp = Meter("hp", "HP", 1, 1, "bar")
    return Token(name, name, name, 0, "cowled", at, size, state, hp, (), **more)


def nooks(*tokens):
    return [each.nook for each in apart(tokens).values()]


def test_each_of_a_crowd_has_a_nook_of_its_own():
    crowd = apart(token(f"rat-{n}") for n in range(6)).values()
    assert [(each.nook, each.nooks) for each in crowd] == [(n, 6) for n in range(1, 7)]


def test_the_largest_stays_put():
    assert nooks(token("rider", (1, 1)), token("horse", size=2), token("far", (5, 5))) == [1, 0, 0]


def test_those_inside_another_are_apart_and_leave_it_as_it_is():
    assert nooks(token("toad"), token("a", inside=True), token("b", inside=True)) == [0, 1, 2]


def test_the_dead_give_way_only_when_wholly_covered():
    assert nooks(token("corpse", state="dead"), token("ada")) == [1, 0]
    assert nooks(token("ogre", size=2, state="dead"), token("ada")) == [0, 0]
    assert nooks(token("coward", state="fled"), token("ada")) == [0, 0]
