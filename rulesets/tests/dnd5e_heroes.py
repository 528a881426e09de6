"""Heroes and scenes that the tests of 5e's characters share."""

from importlib import import_module

from dnd5e_scenes import block, scene

from fracas.parties import Party
from fracas.testing import Scene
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


class Duel(Scene):
    """A `bout` that has begun. Unless told, a d20 shows 10 and any other die 2."""

    def __init__(self, ada, foe=DUMMY, at=(3, 2), *more, pools=None, **fields):
        super().__init__("dnd5e", **fields)
        self.add("ada", ada, "party", (2, 2), initiative=20, pools=pools or {})
        for place, (name, stats, where) in enumerate((("foe", foe, at), *more)):
            side = "party" if name[0] == "a" else "foes"
            self.add(name, stats, side, where, initiative=19 - place)
        self.party = None
        for sides in (4, 6, 8, 10, 12, 20):
            self.table.do(f"dice d{sides} always {10 if sides == 20 else 2}")
        go(self)

    def roll(self, **dice):
        for die, faces in dice.items():
            self.table.do(f"dice {die} {' '.join(map(str, faces))}")
        return self

    def rested(self, activity, *answers, **values):
        """Ada's pools after that, and after any earlier ones."""
        party = self.party or Party.of(self.table.fight, self.table.arena.encounter, "party", "Us")
        self.party, self.happened = party.do(activity, values, answers=answers, seed=1)
        return self.party.members[0].pools


def lost(table, name="foe"):
    return table[name].stats.hp - table[name].pools["hp"]


def proves(*features):
    """Names the features that a test shows at work, for the test that none lacks one."""

    def mark(test):
        test.proves = features
        return test

    return mark


def unproven(tests, classes, groups=(), kinds=()):
    """The features of those classes, groups of options and kinds of entry that no test names.

    Besides those `tests`, each class has a file of its own.
    """
    library, tests = Dnd5e().library(), [*tests.values()]
    tests += [
        test for each in classes for test in vars(import_module(f"test_dnd5e_{each}")).values()
    ]
    sources = [library.get("classes", each) for each in classes]
    sources += [library.get("subclasses", each.subclass) for each in sources]
    sources += [each for each in library.all("options") if each.group in groups]
    sources += [each for kind in kinds for each in library.all(kind)]
    shown = {name for test in tests for name in getattr(test, "proves", ())}
    return {feature.name for each in sources for feature in each.features} - shown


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
