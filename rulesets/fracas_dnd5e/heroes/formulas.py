"""Numbers that grow with a hero, written in braces: `1d10+{level}`, `{5*level}`, `{wis|1}`."""

import re
from collections.abc import Mapping
from typing import Any

from fracas.errors import BadInput, quoted, unknown

Words = Mapping[str, int | str]
_BRACES = re.compile(r"\{([^{}]{1,60})\}")
_MOST_DEPTH = 40
_SAID = {"pb": "PB", "dc": "as its spells", "total": "total level"}
_SAID |= {each: each.title() for each in ("str", "dex", "con", "int", "wis", "cha")}


def _number(word: str, words: Words) -> int:
    if word.isascii() and word.isdigit():
        return int(word)
    if word not in words:
        raise unknown("number", word, words)
    if isinstance(found := words[word], str):
        raise BadInput(f"{quoted(word)} is not a number")
    return found


def _product(term: str, words: Words) -> int:
    first, *rest = re.split(r"([*/])", term)
    found = _number(first, words)
    for sign, word in zip(rest[::2], rest[1::2], strict=True):
        if not (by := _number(word, words)) and sign == "/":
            raise BadInput(f"{quoted(term)} divides by 0")
        found = found * by if sign == "*" else found // by
    return found


def _worked(formula: str, words: Words) -> str:
    """A sum of products. Division rounds down, and what follows `|` is the least it can be."""
    if formula in words:
        return str(words[formula])
    sums = (re.findall(r"([+-]?)([^+-]+)", part) for part in formula.replace(" ", "").split("|"))
    return str(
        max(sum(_product(t, words) * (-1 if s == "-" else 1) for s, t in terms) for terms in sums)
    )


def filled(written: Any, words: Words, depth: int = 0) -> Any:
    """The same data, with every formula worked out."""
    if depth > _MOST_DEPTH:
        raise BadInput("this is nested too deeply")
    if isinstance(written, str):
        if "{" not in written:
            return written
        return _BRACES.sub(lambda found: _worked(found[1], words), written).replace("+-", "-")
    if isinstance(written, Mapping):
        return {key: filled(each, words, depth + 1) for key, each in written.items()}
    if isinstance(written, list | tuple):
        return [filled(each, words, depth + 1) for each in written]
    return written


def count(formula: str, words: Words) -> int:
    text = filled(formula, words)
    if not re.fullmatch(r"-?[0-9]{1,4}", text):
        raise BadInput(f"{quoted(formula)} should come to a whole number")
    return int(text)


def spoken(text: str, columns: Mapping[str, Mapping[int, int | str]]) -> str:
    """For a card with no hero: each formula in words, or as the ends of its column."""

    def say(found: re.Match[str]) -> str:
        formula, _, least = found[1].partition("|")
        if column := [*columns.get(formula, {}).values()]:
            return f"({column[0]} to {column[-1]}, by level)" if column[1:] else str(column[0])
        words = re.sub(r"[a-z_]+", lambda word: _SAID.get(word[0], word[0]), formula)
        words = re.sub(r"([-+*/])", r" \1 ", words).replace("*", "×").replace("_", " ")
        return f"({words}{f', at least {least}' * bool(least)})"

    return _BRACES.sub(say, text)
