"""The budget for a fight, and what its adversaries cost."""

from collections import Counter

from fracas.display import Budget
from fracas_daggerheart.statblocks import Adversary, Hero, Role
from fracas_daggerheart.state import Fight, scene

_POINTS: dict[Role, int] = {
    "minion": 1, "social": 1, "support": 1, "horde": 2, "ranged": 2, "skulk": 2, "standard": 2,
    "leader": 3, "bruiser": 4, "solo": 5,
}  # fmt: skip


def budget(fight: Fight) -> Budget | None:
    """Ruling: each adjustment applies once, and part of a group of Minions costs a whole one."""
    heroes = [me.stats for me in fight.creatures if isinstance(me.stats, Hero)]
    foes = [me.stats for me in fight.creatures if isinstance(me.stats, Adversary)]
    if not heroes:
        return None
    roles, settings = Counter(foe.role for foe in foes), scene(fight)
    tier, heavy = max(hero.tier for hero in heroes), {"bruiser", "horde", "leader", "solo"}
    adjustments = (
        (settings.challenge == "easier", -1, "for an easier fight"),
        (settings.challenge == "harder", 2, "for a harder fight"),
        (roles["solo"] >= 2, -2, "for two or more Solos"),
        (settings.extra_damage, -2, "for 1d4 more damage"),
        (any(foe.tier < tier for foe in foes), 1, "for an adversary of a lower tier"),
        (foes and not heavy & set(roles), 1, "with no Bruiser, Horde, Leader or Solo"),
    )
    allowed, spent = 3 * len(heroes) + 2, 0
    lines = [f"{allowed} for {len(heroes)} hero{'es' * (len(heroes) > 1)}"]
    for holds, points, why in adjustments:
        if holds:
            allowed += points
            lines.append(f"{points:+} {why}")
    for role, number in roles.items():
        points = _POINTS[role] * (-(-number // len(heroes)) if role == "minion" else number)
        spent += points
        lines.append(f"{number} × {role.title()}: {points}")
    over = spent - allowed
    verdict = f"{over} over" if over > 0 else f"{-over} to spend" if over else "On budget"
    return Budget("Battle points", spent, allowed, verdict, tuple(lines))
