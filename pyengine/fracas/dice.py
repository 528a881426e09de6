"""Dice notation, and the seeded draw behind every roll."""

import re
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from pydantic_core import CoreSchema, core_schema

from fracas.errors import BadInput, quoted

MAX_DICE = 200
MAX_SIDES = 1000
# Past these, exact odds take long enough to freeze a screen.
MAX_TOTAL = 2000
MAX_KEEP_POOL = (20, 400)  # dice, and their highest sum

_BLANK = blake2b(digest_size=8)
_TERM = re.compile(r"([+-])(?:(\d{0,6})d(\d{1,6}|%)(?:k([hl])(\d{0,6}))?|(\d{1,6}))(?=[+-]|$)")


class Term(NamedTuple):
    """Like dice rolled together. `keep` counts the highest, or the lowest when negative."""

    number: int
    sides: int
    keep: int = 0
    sign: int = 1
    label: str = ""

    def value(self, faces: list[int]) -> int:
        if self.keep:
            ordered = sorted(faces)
            faces = ordered[-self.keep :] if self.keep > 0 else ordered[: -self.keep]
        return self.sign * sum(faces)

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{keep}"


@dataclass(frozen=True, slots=True)
class Dice:
    """An expression such as `2d6+3`, `2d20kh1` or `1d20-2d6kh1`. In a model it is a string."""

    terms: tuple[Term, ...] = ()
    bonus: int = 0

    @staticmethod
    def of(number: int, sides: int, *, keep: int = 0, label: str = "") -> "Dice":
        return Dice((Term(number, sides, keep, 1, label),) if number else ())

    @staticmethod
    @lru_cache(maxsize=2048)
    def parse(text: str) -> "Dice":
        if len(text) > 200 or re.search(r"\d\s+\d", text):
            raise _not_dice(text)
        rest = "".join(text.lower().replace("−", "-").split())
        rest = rest if rest[:1] in ("+", "-") else "+" + rest
        terms, bonus, at = [], 0, 0
        while at < len(rest):
            if not (found := _TERM.match(rest, at)):
                raise _not_dice(text)
            at = found.end()
            mark, number, sides, end, kept, flat = found.groups()
            sign = -1 if mark == "-" else 1
            if flat:
                bonus += sign * int(flat)
                continue
            keep = int(kept or 1) * (1 if end == "h" else -1) if end else 0
            term = Term(int(number or 1), 100 if sides == "%" else int(sides), keep, sign)
            if not term.number or not term.sides or (end and not 0 < abs(keep) <= term.number):
                raise _not_dice(text)
            if keep and (
                term.number > MAX_KEEP_POOL[0] or term.number * term.sides > MAX_KEEP_POOL[1]
            ):
                raise BadInput(f"{quoted(text)} keeps from a pool larger than 20d20")
            terms.append(term)
        if sum(t.number for t in terms) > MAX_DICE or any(t.sides > MAX_SIDES for t in terms):
            raise BadInput(f"{quoted(text)} is over {MAX_DICE} dice or {MAX_SIDES} sides")
        if sum(t.number * t.sides for t in terms) > MAX_TOTAL:
            raise BadInput(f"{quoted(text)} has dice that can add up to more than {MAX_TOTAL}")
        return Dice(tuple(terms), bonus)

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return Dice(self.terms, self.bonus + other)
        return Dice(self.terms + other.terms, self.bonus + other.bonus)

    def __neg__(self) -> "Dice":
        return Dice(tuple(t._replace(sign=-t.sign) for t in self.terms), -self.bonus)

    def __sub__(self, other: "Dice | int") -> "Dice":
        return self + -other

    def times(self, factor: int) -> "Dice":
        """That many times the dice, with the flat bonus once."""
        return Dice(
            tuple(t._replace(number=t.number * factor, keep=t.keep * factor) for t in self.terms),
            self.bonus,
        )

    def labelled(self, label: str) -> "Dice":
        return Dice(tuple(t._replace(label=label) for t in self.terms), self.bonus)

    @property
    def maximum(self) -> int:
        best = (t.value([t.sides if t.sign > 0 else 1] * t.number) for t in self.terms)
        return sum(best) + self.bonus

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.terms else ""
        return ("".join(map(str, self.terms)) + bonus).removeprefix("+")

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, Dice) else Dice.parse(str(value)),
            serialization=core_schema.to_string_ser_schema(when_used="always"),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: Any) -> dict[str, str]:
        return {"type": "string", "format": "dice"}


def _not_dice(text: str) -> BadInput:
    return BadInput(f"{quoted(text)} is not dice; write it like 2d6+3")


def draw(seed: int, step: int, number: int, sides: int) -> int:
    """The face of a step's nth die.

    A hash rather than a generator: there is no state to save, nothing to seed on each step, and
    the faces are the same on every Python.
    """
    hashed = _BLANK.copy()
    hashed.update(b"%d %d %d" % (seed, step, number))
    return int.from_bytes(hashed.digest()) % sides + 1
