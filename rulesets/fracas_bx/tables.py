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
