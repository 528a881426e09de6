"""Scenes for the Daggerheart tests."""

import json

import fracas
from fracas import imports
from fracas.events import Note
from fracas.testing import Scene

MAIL = {"name": "Mail", "major": 6, "severe": 13, "score": 3}
BARE = {"armor": MAIL | {"score": 0}}
SWORD = {"name": "Sword", "trait": "agility", "damage": "d8+3"}
HERO = {
    "kind": "hero",
    "evasion": 10,
    "hp": 6,
    "armor": MAIL,
    "traits": {"agility": 1},
    "weapons": [SWORD],
}
BRUTE = {
    "kind": "adversary",
    "difficulty": 15,
    "major": 8,
    "severe": 20,
    "hp": 9,
    "attack": 1,
    "attacks": [{"name": "Club", "damage": "2d8"}],
}


def scene(hero=None, brute=None, pools=None, friend=(0, 9), **fields):
    """Mira beside a brute, with a friend of each standing well off. Her thresholds are 7/14."""
    made = Scene("daggerheart", **fields)
    made.add("mira", HERO | (hero or {}), "heroes", (2, 2), pools=pools or {})
    made.add("finn", HERO, "heroes", friend)
    made.add("brute", BRUTE | (brute or {}), "foes", (3, 2))
    made.add("other", BRUTE, "foes", (1, 9))
    return made


def having(*features):
    return {"features": [{"name": "Trick"} | each for each in features]}


def passive(*bonuses):
    return having({"trigger": "passive", "bonuses": list(bonuses)})


def card(text):
    """A loadout of one card, Trick, read from its text."""
    written = {"name": "Trick", "domain": "bone", "level": 1, "type": "Ability", "recallCost": 0}
    made = imports.convert(json.dumps(written | {"text": text}), "daggerheart")
    return {"loadout": made.document.homebrew["cards"]}


def fear(table):
    return table.table.fight.state.pools["fear"]


def left(table, who, *pools):
    found = tuple(table[who].pools[pool] for pool in pools)
    return found if pools[1:] else found[0]


def rulings(table):
    return " ".join(e.text for e in table.table.log if isinstance(e, Note) and e.ruling)


def party_of(table):
    return fracas.Party.of(table.table.fight, table.table.arena.encounter, "heroes", "Us")


def member(party, who):
    return party.camp().fight().by_id[who]


def next_fight(party):
    """Mira and Finn beside a fresh brute."""
    places = {"mira": (2, 2), "finn": (2, 3)}
    creatures = [m.model_dump() | {"side": "heroes", "at": places[m.id]} for m in party.members]
    homebrew = {"creatures": [*party.homebrew["creatures"], BRUTE | {"name": "Brute"}]}
    written = {
        "ruleset": "daggerheart",
        "map": {"width": 9, "height": 9},
        "pools": party.pools,
        "homebrew": homebrew,
        "creatures": [*creatures, {"id": "brute", "from": "brute", "side": "foes", "at": (3, 2)}],
    }
    table = fracas.Table(fracas.Encounter.model_validate(written))
    table.start()
    return table
