"""Foundry's roll formulas, such as `1d6 + @mod`. Their arithmetic is parsed, and never run."""

import ast
import math
import operator
import re
from collections.abc import Callable

from fracas.errors import BadInput, quoted

Lookup = Callable[[str], str | None]

_SIGNS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor, "ceil": math.ceil, "round": round, "abs": abs, "min": min, "max": max,
}  # fmt: skip
_DICE = re.compile(r"(?:^|\+)(\d{0,3}|\((?:[^()]|\([^()]*\))*\))d(\d{1,3})(?=$|[-+])")


class Unworkable(BadInput):
    def __init__(self, formula: str) -> None:
        super().__init__(f"the formula {quoted(formula)} cannot be worked out")


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.BinOp(left, sign, right):
            return _SIGNS[type(sign)](_value(left), _value(right))
        case ast.UnaryOp(sign, operand):
            return _SIGNS[type(sign)](_value(operand))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError


def roll(formula: str, lookup: Lookup) -> tuple[list[str], int]:
    """Its dice, and its fixed part."""

    def filled(found: re.Match[str]) -> str:
        if (value := lookup(found[1])) is None:
            raise Unworkable(formula)
        return value

    def whole(text: str) -> int:
        return math.floor(_value(ast.parse(text or "0", mode="eval").body))

    if len(formula) > 200:
        raise Unworkable(formula)
    text = re.sub(r"@([\w.]*(?:-[a-z][\w.]*)*)", filled, formula.lower())
    text = re.sub(r"\[[^\[\]]*\]|\s", "", text)
    try:
        dice = [f"{whole(count or '1')}d{sides}" for count, sides in _DICE.findall(text)]
        rest = _DICE.sub("", text)
        if not re.fullmatch(r"(?:[-+*/().,\d]|[a-z]{3,5}\()*", rest):
            raise ValueError
        return dice, whole(rest)
    except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError, RecursionError):
        raise Unworkable(formula) from None


def number(formula: str, lookup: Lookup) -> int:
    dice, fixed = roll(formula, lookup)
    if dice:
        raise Unworkable(formula)
    return fixed
