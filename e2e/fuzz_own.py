"""The fuzz run's rows for Fracas's own formats."""

from fuzz import Parser

from fracas.dice import Dice


def dice(text):
    read = Dice.parse(text)
    assert Dice.parse(str(read)) == read


PARSERS = [
    Parser("dice", lambda: ["2d6+3", "d20", "2d20kh1", "1d20-2d6kl1+4", "d%", "7"], dice, 20),
]
