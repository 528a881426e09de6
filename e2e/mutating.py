"""Damages an input: its bytes, its words, or the structure of its JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

NUMBERS = (
    0,
    -1,
    1,
    2,
    3,
    7,
    20,
    21,
    99,
    250,
    1000,
    5280,
    -1000,
    99_999,
    10**6,
    10**9,
    10**30,
    0.5,
    1e308,
)
WORDS = (
    *("", " ", "0", "-1", "999999", "9" * 5000, "x" * 3000, "1d0", "200d10", "2d1000", "1d6-99"),
    *("gm", "draw", "a b", "{}", "{0.x}", "%s", "<b>", "\\", '"', "\0", "\n", "\x1b[2J"),
    *("²", "٣", "İ", "ß", "🐉", "\u202e", "\ufeff", "\ud800", "(" * 900, "1/0", "1,1", "=", "#"),
)
DICE = ("200d10", "2d1000", "20d20kh10", "1d1", "0", "-9d6", "1d4+999999", "+".join(["1d20"] * 30))
SHAPES = (None, True, False, [], {}, [[]], [None], {"": None}, "text", 1)

Spot = tuple[Any, Any, str]
"""A list or an object, an index or a key in it, and the name of the field that this is."""


def spots(value: Any, field: str = "") -> Iterator[Spot]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            name = key if isinstance(key, str) else f"{field}[]"
            yield value, key, name
            yield from spots(part, name)


def donors(values: Sequence[Any]) -> dict[str, list[Any]]:
    """What each field holds elsewhere. Grafting these gets past validation, into the rules."""
    found = defaultdict(list)
    for value in values:
        for owner, key, name in spots(value):
            found[name].append(owner[key])
    return found


def copied(value: Any) -> Any:
    return json.loads(json.dumps(value))


def in_bytes(data: bytes, rng: Random) -> bytes:
    at, length = rng.randint(0, len(data)), rng.choice((1, 1, 2, 8, 100))
    before, part, after = data[:at], data[at : at + length], data[at + length :]
    match rng.randrange(5):
        case 0:
            return before
        case 1:
            return before + after
        case 2:
            return before + part * rng.choice((2, 3, 1000)) + after
        case 3:
            return before + bytes(byte ^ 1 << rng.randrange(8) for byte in part) + after
    return before + rng.randbytes(length) + part + after


def in_text(text: str, rng: Random) -> str:
    parts = re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) or [""]
    at = rng.randrange(len(parts))
    figures = [index for index, part in enumerate(parts) if part.isdigit()]
    match rng.randrange(8):
        case 0:
            del parts[at:]
        case 1:
            del parts[at : at + rng.choice((1, 1, 5, 50))]
        case 2:
            parts[at:at] = parts[at : at + rng.randint(1, 9)] * rng.choice((1, 2, 30, 3000))
        case 3:
            parts[at] = rng.choice(parts)
        case 4 | 5 if figures:
            parts[rng.choice(figures)] = str(rng.choice(NUMBERS))
        case _:
            parts[at : at + rng.randrange(2)] = [rng.choice(WORDS)]
    return "".join(parts)


def in_structure(value: Any, rng: Random, others: dict[str, list[Any]]) -> Any:
    """Each field's name is as likely as another, however many times it occurs."""
    named = defaultdict(list)
    for spot in spots(value := copied(value)):
        named[spot[2]].append(spot)
    if not named:
        return rng.choice(SHAPES)
    owner, key, name = rng.choice(rng.choice([*named.values()]))
    old, donor, way = owner[key], copied(rng.choice(others.get(name) or [None])), rng.randrange(12)
    if way == 0:
        del owner[key]
    elif way == 1:
        owner[key] = copied(rng.choice(SHAPES))
    elif way == 2 and isinstance(old, dict | list):
        for _ in range(rng.choice((1, 30, 300))):
            owner[key] = [owner[key]] if isinstance(old, list) else old | {name: owner[key]}
    elif way < 6:
        owner[key] = donor
    elif isinstance(old, bool):
        owner[key] = not old
    elif isinstance(old, int | float):
        owner[key] = rng.choice(NUMBERS)
    elif isinstance(old, str) and (inner := json_in(old)):
        owner[key] = json.dumps(in_structure(inner, rng, others))
    elif isinstance(old, str) and re.search(r"\dd\d", old) and way < 10:
        owner[key] = rng.choice(DICE)
    elif isinstance(old, str):
        owner[key] = in_text(old, rng) if way < 10 else rng.choice(WORDS)
    elif isinstance(old, list) and way < 9:
        owner[key] = old * rng.choice((0, 2, 10, 200) if len(str(old)) < 2000 else (0, 2))
    elif isinstance(old, list) and isinstance(donor, list):
        owner[key] = old + donor
    elif isinstance(old, dict) and isinstance(donor, dict):
        owner[key] = donor | old
    else:
        owner[key] = rng.choice(NUMBERS)
    return value


def mutated(seed: Any, rng: Random, others: dict[str, list[Any]]) -> Any:
    """Bytes stay bytes and text stays text. Where either holds JSON, that is mostly kept valid."""
    if isinstance(seed, dict | list):
        return in_structure(seed, rng, others)
    if (written := json_in(seed)) and rng.random() < 0.85:
        text = json.dumps(in_structure(written, rng, others))
    elif isinstance(seed, bytes) and (rng.random() < 0.5 or not seed.isascii()):
        return in_bytes(seed, rng)
    else:
        text = in_text(seed if isinstance(seed, str) else seed.decode(), rng)
    return text if isinstance(seed, str) else text.encode(errors="surrogatepass")


def json_in(seed: Any) -> Any:
    """None, unless it is or holds a list or an object."""
    try:
        written = json.loads(seed) if isinstance(seed, str | bytes) else seed
    except (ValueError, RecursionError):
        return None
    return written if isinstance(written, dict | list) else None
