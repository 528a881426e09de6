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
