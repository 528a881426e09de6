"""The game's tables. They are Open Game Content: see LICENSE-OGL.md."""

from bisect import bisect_left

FEET_A_SQUARE = 5
ROUNDS_A_TURN = 60

ARMOUR_CLASS = {"none": 9, "leather": 7, "chainmail": 5, "plate": 3}
MOVEMENT_IN_ARMOUR = {"none": 40, "leather": 30, "chainmail": 20, "plate": 20}

_MONSTER_SAVES = {
    0: (14, 15, 16, 17, 18),
    3: (12, 13, 14, 15, 16),
    6: (10, 11, 12, 13, 14),
    9: (8, 9, 10, 10, 12),
    12: (6, 7, 8, 8, 10),
    15: (4, 5, 6, 5, 8),
    18: (2, 3, 4, 3, 6),
    21: (2, 2, 2, 2, 4),
}


def ability_modifier(score: int) -> int:
    return bisect_left((3, 5, 8, 12, 15, 17), score) - 3


def monster_thac0(hit_dice: int) -> int:
    return 19 - bisect_left((1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21), hit_dice)


def monster_saves(hit_dice: int) -> tuple[int, ...]:
    """Death, wands, paralysis, breath and spells. A normal human has 0 Hit Dice."""
    return next((row for most, row in _MONSTER_SAVES.items() if hit_dice <= most), (2,) * 5)


def attack_matrix(thac0: int, armour_class: int) -> int:
    """The total that an attack roll must reach."""
    return min(20, max(2, thac0 - armour_class))


def turning(level: int, hit_dice: int, stars: int) -> int | None:
    """What 2d6 must reach: 0 turns with no roll, -1 destroys, and None cannot be done."""
    if hit_dice > 9:
        return None
    column = (
        min(7, hit_dice) if hit_dice > 2 else max(0, hit_dice - 1) + (hit_dice == 2 and stars > 0)
    )
    gap = column - level + 1
    if gap > 2:
        return None
    return 7 + 2 * gap if gap >= 0 else -(gap < -2)


_XP = (
    (0.9, 5, 1), (1, 10, 3), (1.9, 15, 4), (2, 20, 5), (2.9, 25, 10), (3, 35, 15), (3.9, 50, 25),
    (4, 75, 50), (4.9, 125, 75), (5, 175, 125), (5.9, 225, 175), (6, 275, 225), (6.9, 350, 300),
    (7.9, 450, 400), (8.9, 650, 550), (10.9, 900, 700), (12.9, 1100, 800), (16.9, 1350, 950),
    (20.9, 2000, 1150), (99, 2500, 2000),
)  # fmt: skip


def rank(hit_dice: int, modifier: int) -> float:
    """Hit Dice as one number: 4+1 is 4.1, and anything under one die is below 1."""
    if hit_dice < 1 or (hit_dice == 1 and modifier < 0):
        return 0.5
    return hit_dice + max(0, min(8, modifier)) / 10


def monster_xp(hit_dice: int, modifier: int, stars: int) -> int:
    _, base, bonus = next(row for row in _XP if rank(hit_dice, modifier) <= row[0])
    return base + bonus * stars + 250 * max(0, hit_dice - 21) * (1 + stars)
