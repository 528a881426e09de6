"""Scenes for the tests of Shadow of the Demon Lord."""

import pytest

import fracas
from fracas.testing import Scene

SWORD = {"name": "Sword", "damage": "1d6+2"}
BOW = {"name": "Bow", "damage": "1d6", "range": 100, "hands": "two"}
HERO = {"kind": "hero", "path": "priest", "defense": 16, "health": 12, "weapons": [SWORD, BOW]}
BRUTE = {"kind": "creature", "defense": 12, "health": 30, "weapons": [SWORD]}
CASTER = {"power": 1, "spells": ["mystic-darts", "prayer", "fire-blast"]}
ALL_WAIT = ("ada end", "bo end", "brute end", "other end")
TO_THE_GM = ("ada end", "bo end")

both_profiles = pytest.mark.parametrize("profile", ["preview", "core"])


def scene(hero=None, brute=None, at=(3, 2), bo=None, **fields):
    """Ada beside a brute, with a friend of each standing well off. Every attribute is 10."""
    made = Scene("demonlord", **fields)
    made.add("ada", HERO | (hero or {}), "heroes", (2, 2))
    made.add("bo", HERO | (bo or {}), "heroes", (0, 19))
    made.add("brute", BRUTE | (brute or {}), "foes", at)
    made.add("other", BRUTE, "foes", (19, 19))
    return made


def core(*args, **fields):
    return scene(*args, profile="core", **fields)


def damage(table, who):
    return table[who].stats.health - table[who].pools["hp"]


def edge(table, who, action, target, **settings):
    """The boons, less the banes, that the roll would have."""
    table.play()
    return sum(each.edge for each in table.preview(who, action, target, **settings).modifiers)


def rolled_edge(roll):
    return sum(each.edge for each in roll.modifiers)


def offered(table, who):
    return {offer.id for offer in table.table.offers(who) if not offer.why_not}


def finish_round(table, **dice):
    table.play()
    this_round = table.table.fight.state.round
    for die, faces in dice.items():
        table.table.do(f"dice {die} {' '.join(map(str, faces))}")
    while table.table.fight.state.round == this_round and not table.question:
        table.table.do(f"{table.acting[0]} end")
    table.play()


def rounds_with(table, who, kind):
    """How many ends of a round it takes for the condition to pass."""
    for ended in range(12):
        if kind not in table[who].conditions:
            return ended
        finish_round(table)
    return None


def refused(table, line, why):
    with pytest.raises(fracas.Refused, match=why):
        table.play(line)
