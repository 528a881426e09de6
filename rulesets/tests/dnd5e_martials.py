"""What the tests of the Barbarian, Fighter, Monk and Rogue share.

Every hero there is a Dwarf Criminal. With the standard array, a Barbarian or Fighter has Str 15 at
level 1, 16 at level 4 and 18 at its next increase; a Monk or Rogue has Dex 17, 18 and 20.
"""

from dnd5e_heroes import (
    DUMMY,
)
from dnd5e_scenes import DEX_SAVE, block, damage, scene, spell, weapon

ALLY = ("aid", DUMMY, (4, 2))
BLASTER = block(spell(DEX_SAVE | {"half": True}), hp=200)


def hitter(amount, kind="slashing", **aim):
    return block(weapon(damage(str(amount), kind), **aim), hp=200)


def wounded(ada, foe=DUMMY, **pools):
    table = scene()
    table.add("ada", ada, "party", (2, 2), initiative=20, pools=pools)
    table.add("foe", foe, "foes", (3, 2), initiative=5)
    return table


def strength(table):
    return table["ada"].stats.modifier("str")
