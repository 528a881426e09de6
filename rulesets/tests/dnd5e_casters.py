"""A caster, `mage`, with a `foe` and a `pal`. Unless told, a d20 shows 10 and any other die 2."""

import pytest
from dnd5e_lab import ABILITIES, DUMMY, STOUT, Lab

from fracas.errors import BadInput
from fracas.testing import Scene
from fracas_dnd5e import numbers

WEAK = DUMMY | {"ac": 10, "hp": 500}
"""Fails every save, and is hit by the mage's 10. Its `sword` and `bow` roll 20 and deal 10."""
TOUGH = STOUT | {"ac": 30, "hp": 500}
"""Makes every save, and is missed."""
PLAIN = WEAK | {"saves": dict.fromkeys(ABILITIES, 0)}
"""Saves on a 15."""
FAR_OFF = {"orc": (WEAK, (35, 25))}
"""Keeps the fight going when `foe` is gone."""


def mage(*spells, level=1, **fields):
    """DC 15, +7 to hit, a spellcasting modifier of +4, and four slots of every level."""
    known = [each if isinstance(each, dict) else {"spell": each} for each in spells]
    casting = {"ability": "int", "dc": 15, "level": level, "slots": [4] * 9, "spells": known}
    own = {"hp": 100, "abilities": {"int": 18}, "saves": {"con": 30}, "spellcasting": [casting]}
    return WEAK | own | fields


class Casting(Lab):
    """On a map of 40 by 30, `mage` is at 10,10 and `pal` at 9,10; `foe` is `gap` cells east.

    They act in the order mage, foe, pal, then `others`, each of which is `name: (block, at)`
    and is on the mage's side if its name starts with `pal`. `caster` adds to the mage's block.
    """

    def __init__(
        self, *spells, foe=WEAK, pal=WEAK, gap=1, level=1, caster=None, others=None, **more
    ):
        Scene.__init__(
            self, "dnd5e", **more | {"map": {"width": 40, "height": 30} | more.get("map", {})}
        )
        own = mage(*spells, level=level) | (caster or {})
        self.add("mage", own, "party", (10, 10), initiative=30)
        self.add("foe", foe, "foes", (10 + gap, 10), initiative=25)
        self.add("pal", pal, "party", (9, 10), initiative=20)
        for place, (name, (block, at)) in enumerate((others or {}).items()):
            side = "party" if name.startswith("pal") else "foes"
            self.add(name, block, side, at, initiative=15 - place)
        self.spell = spells[0] if spells and isinstance(spells[0], str) else None
        self._steady(4, 6, 8, 10, 12, 20)
        self.table.start()

    def cast(self, aim="", **dice):
        """The first of its spells, as in `cast("foe slot=3 option=fire", d20=[20])`."""
        self.play(f"mage use {self.spell} {aim}".strip(), **dice)
        return self

    def turn(self, who, *lines, **dice):
        """Go on to that creature's next turn, and give it orders such as `"use sword mage"`."""
        self.until(who)
        self.play(*(f"{who} {line}" for line in lines), **dice)
        return self

    def lacks(self, line, setting):
        """The line picks something that is not on offer for that setting."""
        with pytest.raises(BadInput, match=f"unknown {setting}"):
            self.table.do(line)

    def number(self, what, who, *more):
        """Such as `number("ac", "pal")` or `number("speed", "pal", "fly")`."""
        return getattr(numbers, what)(self.table.fight, self[who], *more)

    def has(self, who, condition):
        return condition in self[who].conditions

    @property
    def zones(self):
        return self.table.fight.state.zones
