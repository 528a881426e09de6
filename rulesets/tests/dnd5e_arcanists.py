"""What the tests of the Wizard, Sorcerer and Warlock share.

Every hero here is a Dwarf Criminal with 18 in its casting ability (+4), whatever its level. Unless
told, a d20 shows 10 and any other die 2.
"""

from dnd5e_heroes import built, hero
from dnd5e_scenes import block

_IMPROVEMENTS = (4, 8, 12, 16)
SURE = block(hp=200, ac=30, saves=dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 30))
FAR = (12, 2)


def mage(of, level, *spells, **choices):
    """Its increases go where they change nothing."""
    own = "int" if of == "wizard" else "cha"
    spare = ["str", "str", "wis", "wis"] * 3
    count = 2 * sum(level >= each for each in _IMPROVEMENTS)
    scores = {"str": 8, "dex": 12, "con": 12, "int": 10, "wis": 8, "cha": 10, own: 18}
    increases = ["dex", "dex", "con", *spare[:count], *["wis"] * (level >= 19)]
    return hero(of, level, abilities=scores, increases=increases, spells=[*spells]) | choices


def wizard(level, *spells, **choices):
    return mage("wizard", level, *spells, **choices)


def sorcerer(level, *spells, meta=(), **choices):
    return mage("sorcerer", level, *spells, options=[f"{m}-spell" for m in meta]) | choices


def warlock(level, *options, spells=(), **choices):
    return mage("warlock", level, *spells, options=[*options], **choices)


def sheet(written):
    return built(**{"of": written["class"]} | {k: v for k, v in written.items() if k != "class"})


def known(written):
    return [each for casting in sheet(written).spellcasting for each in casting.spells]


def points(table):
    return table["ada"].pools["sorcery-points"]


def settings(table, offer, key):
    found = (each for each in table.offer("ada", offer).settings if each.key == key)
    return [option.id for each in found for option in each.options]
