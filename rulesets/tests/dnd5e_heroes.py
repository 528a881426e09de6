"""Heroes and scenes that the tests of 5e's characters share."""

from dnd5e_scenes import block, scene

from fracas_dnd5e import Dnd5e

PLAIN = {"species": "dwarf", "background": "criminal"}
"""Origins that never roll or ask in a duel."""
DUMMY = block(hp=200)
"""AC 10, +0 on every save, and a Sword at +5 for 1d8+3."""


def hero(of, level=1, **choices):
    return {"class": of, "level": level} | PLAIN | choices


def built(of, level=1, **choices):
    return Dnd5e().library().read("creatures", {"name": "Ada"} | hero(of, level, **choices))


def bout(ada, foe=DUMMY, at=(3, 2), *more, **fields):
    """Ada acts first. Any question at Initiative is left open."""
    return scene(("ada", ada, (2, 2)), ("foe", foe, at), *more, **fields)


def lost(table, name="foe"):
    return table[name].stats.hp - table[name].pools["hp"]


def proves(*features):
    """Names the features that a test shows at work, for the test that none lacks one."""

    def mark(test):
        test.proves = features
        return test

    return mark


def go(table, *lines, **dice):
    """Play the lines, and say no to any question that is left."""
    table.play(*lines, **dice)
    while table.question:
        table.play("answer no")


def at_foes_turn(table):
    go(table)
    go(table, "ada end")
    return table


def edge(table, attacker, action, target):
    """1 with Advantage, and -1 with Disadvantage."""
    found = table.preview(attacker, action, target).modifiers
    levelled = any("no Advantage" in each.label for each in found)
    return (any(m.edge > 0 for m in found) and not levelled) - any(m.edge < 0 for m in found)


def d20s(table):
    """How many d20s the last D20 Test rolled."""
    return len(next(r for r in reversed(table.rolls) if r.parts).parts[0].faces)
