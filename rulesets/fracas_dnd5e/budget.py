"""How hard an encounter is: the monsters' XP against the party's budget."""

from fracas.display import Budget
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.state import Fight

_XP_BELOW_1 = {0: 10, 0.125: 25, 0.25: 50, 0.5: 100}
_XP = (
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000,
    15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000,
    135000, 155000,
)  # fmt: skip
_GRADES = ("Low", "Moderate", "High")
_EACH = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500),
    (500, 750, 1100), (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100),
    (1300, 2000, 2600), (1600, 2300, 3100), (1900, 2900, 4100), (2200, 3700, 4700),
    (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800), (3800, 6100, 9800),
    (4500, 7200, 11700), (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000),
)  # fmt: skip
"""A character's budget for each grade, by level."""


def xp(stats: Block) -> int:
    if stats.xp is not None:
        return stats.xp
    return _XP[int(stats.cr) - 1] if stats.cr >= 1 else _XP_BELOW_1.get(stats.cr, 100)


def of(fight: Fight) -> Budget | None:
    """Ruling: one with no level counts as the level of its Challenge Rating, plus 2."""
    party = [me.stats for me in fight.creatures if me.side == fight.sides[0]]
    foes = [me.stats for me in fight.creatures if me.side != fight.sides[0]]
    if not party:
        return None
    levels = [each.level or min(20, int(each.cr) + 2 * (each.cr >= 1) or 1) for each in party]
    limits = [sum(_EACH[level - 1][grade] for level in levels) for grade in range(3)]
    spent = sum(map(xp, foes))
    verdict = next(
        (g for g, most in zip(_GRADES, limits, strict=True) if spent <= most), "Beyond High"
    )
    lines = (
        f"Levels: {', '.join(map(str, levels))}",
        *(f"{grade}: up to {most:,} XP" for grade, most in zip(_GRADES, limits, strict=True)),
    )
    return Budget("XP budget", spent, limits[-1], verdict, lines)
