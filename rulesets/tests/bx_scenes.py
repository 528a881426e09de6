"""Scenes for the tests of B/X."""

from pathlib import Path

import pytest

import fracas
from fracas.narration import narrate
from fracas.testing import Scene

SWORD = {"name": "Sword", "damage": "1d8"}
RANGES = {"short": 50, "medium": 100, "long": 150}
BOW = {"name": "Bow", "damage": "1d4", "melee": False, "ranges": RANGES}
GREAT_SWORD = {"name": "Great Sword", "damage": "1d10", "qualities": ["slow", "two-handed"]}
HERO = {"kind": "character", "hp": 8, "armour": "chainmail", "weapons": [SWORD, BOW, GREAT_SWORD]}
WON, LOST, TIED = (5, 2), (2, 5), (3, 3)
SHARED = Path(__file__).parents[2].parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="the reference is not at hand")


def scene(initiative=WON, hero=None, foe="orc", at=(3, 2), hp=5, friend=False, more=(), **fields):
    """Hilda (AC 5, 20 ft) and a monster, by default side by side."""
    made = Scene("bx", **fields)
    made.add("hilda", HERO | (hero or {}), "party", (2, 2), initiative=initiative[0])
    if friend:
        made.add("finn", HERO | (friend if isinstance(friend, dict) else {}), "party", (2, 3))
    made.add("foe", foe, "monsters", at, initiative=initiative[1], pools={"hp": hp})
    for number, (block, place) in enumerate(more, 2):
        made.add(f"foe{number}", block, "monsters", place, pools={"hp": 5})
    return made


def caster(*spells, calling="magic-user", level=1, **fields):
    return {"calling": calling, "level": level, "spells": list(spells), "hp": 30, **fields}


def rolls(table, purpose):
    return [roll for roll in table.rolls if roll.purpose.startswith(purpose)]


def hp(table, *ids):
    return [table[each].pools["hp"] for each in ids]


def lasts(table, who, kind):
    """The rounds that are left of that effect; None if it has no end."""
    (effect,) = table.table.fight.effects_on(table[who], kind)
    return effect.until and effect.until.count


def told(table):
    names = {me.id: me.name for me in table.table.fight.creatures}
    return "\n".join(narrate(event, names) for event in table.table.log)


def report(table, report_id):
    table = getattr(table, "table", table)
    return next(each for each in table.rules.reports(table.fight) if each.id == report_id).write()


def finish_round(table, **dice):
    """Everyone who has yet to declare does nothing."""
    table.play()
    now = table.table.fight.state.round
    for die, faces in dice.items():
        table.table.do(f"dice {die} {' '.join(map(str, faces))}")
    while table.acting and table.table.fight.state.round == now:
        table.table.do(f"{table.acting[0]} end")
    table.play()


def refused(table, line, why):
    with pytest.raises(fracas.FracasError, match=why):
        table.play(line)
