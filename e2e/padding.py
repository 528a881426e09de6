"""Pads an importer's input with one short piece, over and over, which is what slows a pattern."""

import json
import re
from random import Random

from mutating import copied, json_in, spots

_PIECES = (
    *(
        " ",
        "\n",
        " \n",
        "\t",
        "a",
        "a ",
        "A ",
        "A.\n",
        "a\n",
        "1",
        "1 ",
        "1,",
        ", ",
        ". ",
        ": ",
        "; ",
    ),
    *("(", "(a) ", "[", "[[", "]", "{", "*", "**a", "_", "#", "-", "- ", "|", ">", "<", "<a>", "&"),
    *("`", '"', "'", "/", "+", "1d6+", "1d6 ", "@", "@a[", "\\", "=", "a and ", "a or ", "the "),
)
SIZES = (1900, 3900, 5900, 5900, 5900, 45_000, 240_000, 990_000, 4_900_000)
"""Each is just within some limit."""


def _in_text(text: str, size: int, rng: Random) -> tuple[str, str]:
    parts = re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) or [""]
    at = rng.randrange(len(parts) + 1)
    own = "".join(parts[at : at + rng.choice((1, 2, 3, 5, 9, 30))])
    piece = own if own and rng.random() < 0.5 else rng.choice(_PIECES)
    padding = piece * (max(0, size - len(text) * (len(text) < 900)) // len(piece))
    return "".join([*parts[:at], padding, *parts[at:]]), piece


def padded(seed: str, rng: Random) -> tuple[str, str]:
    """The input, and what was done to it."""
    size = rng.choice(SIZES)
    if not (written := json_in(seed)):
        text, piece = _in_text(seed, size, rng)
        return text, f"{piece!r} to {size:,}"
    made = copied(written)
    owner, key, name = rng.choice([s for s in spots(made) if isinstance(s[0][s[1]], str | list)])
    if isinstance(old := owner[key], list):
        owner[key], piece = old * (size // len(json.dumps(old))), "its items"
    else:
        owner[key], piece = _in_text(old, size, rng)
    return json.dumps(made), f"{name}: {piece!r} to {size:,}"
