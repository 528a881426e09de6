"""The seven classes at every level. The tables are Open Game Content: see LICENSE-OGL.md."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fracas.dice import Dice

Calling = Literal["cleric", "dwarf", "elf", "fighter", "halfling", "magic-user", "thief"]


class _Class(NamedTuple):
    hit_die: int
    later_hp: int
    """For each level past the ninth."""
    xp: tuple[int, ...]
    bands: tuple[tuple[int, int, tuple[int, ...]], ...]
    """The first level of each, its THAC0 and its saves."""
    slots: str
    """A word for each level, with a digit for each spell level."""


CLASSES = {
    "cleric": _Class(
        6, 1,
        (0, 1500, 3000, 6000, 12000, 25000, 50000, 100000,
         200000, 300000, 400000, 500000, 600000, 700000),
        ((1, 19, (11, 12, 14, 16, 15)),
         (5, 17, (9, 10, 12, 14, 12)),
         (9, 14, (6, 7, 9, 11, 9)),
         (13, 12, (3, 5, 7, 8, 7))),
        "0 1 2 21 22 2211 22211 33221 33322 44332 44433 55443 55544 65554",
    ),
    "dwarf": _Class(
        8, 3,
        (0, 2200, 4400, 8800, 17000, 35000, 70000, 140000,
         270000, 400000, 530000, 660000),
        ((1, 19, (8, 9, 10, 13, 12)),
         (4, 17, (6, 7, 8, 10, 10)),
         (7, 14, (4, 5, 6, 7, 8)),
         (10, 12, (2, 3, 4, 4, 6))),
        "",
    ),
    "elf": _Class(
        6, 2,
        (0, 4000, 8000, 16000, 32000, 64000, 120000, 250000,
         400000, 600000),
        ((1, 19, (12, 13, 13, 15, 15)),
         (4, 17, (10, 11, 11, 13, 12)),
         (7, 14, (8, 9, 9, 10, 10)),
         (10, 12, (6, 7, 8, 8, 8))),
        "1 2 21 22 221 222 3221 3322 33321 33332",
    ),
    "fighter": _Class(
        8, 2,
        (0, 2000, 4000, 8000, 16000, 32000, 64000, 120000,
         240000, 360000, 480000, 600000, 720000, 840000),
        ((1, 19, (12, 13, 14, 15, 16)),
         (4, 17, (10, 11, 12, 13, 14)),
         (7, 14, (8, 9, 10, 10, 12)),
         (10, 12, (6, 7, 8, 8, 10)),
         (13, 10, (4, 5, 6, 5, 8))),
        "",
    ),
    "halfling": _Class(
        6, 0,
        (0, 2000, 4000, 8000, 16000, 32000, 64000,
         120000,),
        ((1, 19, (8, 9, 10, 13, 12)),
         (4, 17, (6, 7, 8, 10, 10)),
         (7, 14, (4, 5, 6, 7, 8))),
        "",
    ),
    "magic-user": _Class(
        4, 1,
        (0, 2500, 5000, 10000, 20000, 40000, 80000, 150000,
         300000, 450000, 600000, 750000, 900000, 1050000),
        ((1, 19, (13, 14, 13, 16, 15)),
         (6, 17, (11, 12, 11, 14, 12)),
         (11, 14, (8, 9, 8, 11, 8))),
        "1 2 21 22 221 222 3221 3322 33321 33332 433321 443332 444333 444433",
    ),
    "thief": _Class(
        4, 2,
        (0, 1200, 2400, 4800, 9600, 20000, 40000, 80000,
         160000, 280000, 400000, 520000, 640000, 760000),
        ((1, 19, (13, 14, 13, 16, 15)),
         (5, 17, (12, 13, 11, 14, 13)),
         (9, 14, (10, 11, 9, 12, 10)),
         (13, 12, (8, 9, 7, 10, 8))),
        "",
    ),
}  # fmt: skip

PRIME = {"cleric": "wisdom", "magic-user": "intelligence", "thief": "dexterity"}
MINIMUMS = {
    "dwarf": ("constitution",),
    "elf": ("intelligence",),
    "halfling": ("constitution", "dexterity"),
}
"""The scores that must be 9 or more."""
HIDE_IN_SHADOWS = (10, 15, 20, 25, 30, 36, 45, 55, 65, 75, 85, 90, 95, 99)
MOVE_SILENTLY = (20, 25, 30, 35, 40, 45, 55, 65, 75, 85, 95, 96, 98, 99)


def top_level(calling: str) -> int:
    return len(CLASSES[calling].xp)


def threshold(calling: str, level: int) -> int | None:
    """The XP for that level; None past the class's last."""
    return CLASSES[calling].xp[level - 1] if level <= top_level(calling) else None


def _band(calling: str, level: int) -> tuple[int, int, tuple[int, ...]]:
    return next(band for band in reversed(CLASSES[calling].bands) if band[0] <= max(1, level))


def thac0(calling: str, level: int) -> int:
    return _band(calling, level)[1]


def saves(calling: str, level: int) -> tuple[int, ...]:
    return _band(calling, level)[2]


def slots(calling: str, level: int) -> tuple[int, ...]:
    """How many spells it can memorise of each level."""
    words = CLASSES[calling].slots.split()
    return tuple(map(int, words[level - 1].rstrip("0"))) if words and level > 0 else ()


def magic(calling: str) -> str:
    return "divine" if calling == "cleric" else "arcane"


def hit_die(calling: str, level: int, constitution: int) -> Dice:
    """What is rolled on reaching that level, given the CON modifier."""
    row = CLASSES[calling]
    return Dice.of(1, row.hit_die) + constitution if level <= 9 else Dice(bonus=row.later_hp)


def xp_bonus(calling: str, scores: Mapping[str, int]) -> int:
    """The prime requisite's percentage."""
    strong = scores["strength"] >= 13
    if calling == "elf":
        return strong * 5 * ((scores["intelligence"] >= 13) + (scores["intelligence"] >= 16))
    if calling == "halfling":
        return 5 * (strong + (scores["dexterity"] >= 13))
    score = scores[PRIME.get(calling, "strength")]
    return next(p for least, p in ((16, 10), (13, 5), (9, 0), (6, -10), (0, -20)) if score >= least)
