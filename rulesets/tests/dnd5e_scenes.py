"""Stat blocks and scenes that the 5e tests share."""

import pytest

import fracas
from fracas.testing import Scene


def damage(dice, kind="slashing"):
    return {"do": "damage", "dice": dice, "type": kind}


def weapon(*on_hit, name="Sword", mastery=None, **aim):
    attack = {"do": "attack", "bonus": 5, "on_hit": [*on_hit] or [damage("1d8+3")]}
    near = {} if "range" in aim else {"reach": 5}
    return {"name": name, "mastery": mastery, **near, **aim, "steps": [attack]}


def apply(condition, **more):
    return {"do": "apply", "condition": condition, **more}


def save(*on_fail, ability="wis", **more):
    return {"do": "save", "ability": ability, "dc": 13, "on_fail": [*on_fail], **more}


def caster(*spells, slots=(4, 3, 3, 1), **fields):
    """Spell save DC 15, and +7 to hit."""
    known = [each if isinstance(each, dict) else {"spell": each} for each in spells]
    casting = {"ability": "int", "dc": 15, "slots": [*slots], "spells": known}
    return block(spellcasting=[casting], **fields)


def block(*actions, **fields):
    return {"ac": 10, "hp": 30, "actions": [*actions] or [weapon()]} | fields


def spell(*steps, **more):
    return {"name": "Hex", "range": 60, "steps": [*steps], **more}


HERO = block(hero=True, hp=12)
DEX_SAVE = {"do": "save", "ability": "dex", "dc": 13, "on_fail": [damage("2d6", "fire")]}


def scene(*cast, **fields):
    """Each is `(id, block, at)`, in Initiative order. Ids starting with `a` are one side."""
    made = Scene("dnd5e", **fields)
    for place, (name, stats, at) in enumerate(cast):
        made.add(name, stats, "party" if name[0] == "a" else "foes", at, initiative=20 - place)
    return made


def duel(ada="knight", foe="ogre", at=(3, 2), **fields):
    return scene(("ada", ada, (2, 2)), ("foe", foe, at), **fields)


def hp(table, name):
    return table[name].pools["hp"]


def edges(table, attacker, action, target):
    return {m.label: m.edge for m in table.preview(attacker, action, target).modifiers if m.edge}


def refused(table, line, cause):
    table.table.start()
    before = fracas.status(table.table)
    with pytest.raises(fracas.Refused, match=cause):
        table.play(line)
    assert fracas.status(table.table) == before
