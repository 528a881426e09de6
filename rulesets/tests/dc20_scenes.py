"""The creatures and scenes that the DC20 tests share."""

import pytest

import fracas
from fracas.testing import Scene
from fracas_dc20 import DC20

# Elorea. The bow needs no hand, so that all three weapons are ready.
SWORD = {"name": "Sword", "damage": "d8"}
KNIFE = {"name": "Knife", "damage": "d4"}
BOW = {"name": "Bow", "damage": "d6", "hands": 0, "ranged": True, "range": 5, "long_range": 10}
HERO = {  # +3 to hit, PD 12, MD 10, 10 HP, 2 Grit, 2 SP, Save DC 13
    "kind": "hero",
    "attributes": {"might": 2, "agility": 2, "intelligence": 1},
    "weapons": [SWORD, KNIFE, BOW],
}
BRUTE = {  # saves at +1
    "kind": "npc",
    "pd": 12,
    "md": 8,
    "hp": 30,
    "attack": 3,
    "weapons": [{"name": "Club", "damage": "d10"}],
}
NO_GRIT = {"grit": 0}

# Beta 0.10
BETA = "beta-0.10"
BLADE = {"name": "Blade", "damage": 2}
CHAMPION = {  # +4 to hit, PD 12, AD 13, 11 HP, 3 Grit, 2 SP, Save DC 14
    "kind": "hero",
    "attributes": {"might": 3, "agility": 2, "charisma": 1, "intelligence": 1},
    "weapons": [BLADE],
}
OGRE = {  # +4 to hit, PD and AD 12, saves at +1, Save DC 14
    "kind": "monster",
    "hp": 30,
    "weapons": [{"name": "Club", "damage": 2, "damage_type": "bludgeoning"}],
}


def scene(hero=None, brute=None, pools=None, brute_at=(3, 2), **fields):
    """The turns go Mira, the brute beside her, then Finn, who stands well off."""
    made = Scene("dc20", **fields)
    made.add("mira", HERO | (hero or {}), "heroes", (2, 2), initiative=20, pools=pools or {})
    made.add("brute", BRUTE | (brute or {}), "foes", brute_at, initiative=10)
    made.add("finn", HERO, "heroes", (0, 9), initiative=5)
    return made


def beta(hero=None, ogre=None, pools=None, ogre_at=(3, 2), **fields):
    """The turns go Mira, the ogre beside her, then Finn. Nobody has Grit unless it is given."""
    made = Scene("dc20", profile=BETA, **fields)
    mine = NO_GRIT | (pools or {})
    made.add("mira", CHAMPION | (hero or {}), "heroes", (2, 2), initiative=20, pools=mine)
    made.add("ogre", OGRE | (ogre or {}), "foes", ogre_at, initiative=10)
    made.add("finn", CHAMPION, "heroes", (0, 9), initiative=5, pools=NO_GRIT)
    return made


def caster(*spells, **fields):
    return {"calling": "Wizard", "spells": list(spells), **fields}


def idle(*ids):
    """The lines for Elorea turns in which nothing that matters is done."""
    return [line for each in ids for line in (f"{each} use disengage", f"{each} end")]


def ends(*ids):
    return [f"{each} end" for each in ids]


def refused(table, line, why):
    with pytest.raises(fracas.Refused, match=why):
        table.play(line)


def block(profile="elorea", base=HERO, **fields):
    return DC20(profile).library().read("creatures", {"name": "Someone", **base, **fields})


def hp(table, who):
    return table[who].pools["hp"]


def left(table, who, *pools):
    return tuple(table[who].pools[pool] for pool in pools)


def edge(preview):
    """The net ADV of a roll to come."""
    return sum(modifier.edge for modifier in preview.modifiers)


def log(table):
    return "\n".join(event["text"] for event in fracas.status(table.table)["log"])


def party(table):
    return fracas.Party.of(table.table.fight, table.table.arena.encounter, "heroes", "Ours")
