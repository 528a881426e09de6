"""Converts other tools' files, and looks at the creatures that they give."""

import json

from foreign_files import (
    FOUNDRY_3,
    FOUNDRY_5,
    INITIATIVE,
    NOTE,
    REEK,
    SCORES,
    TETRA,
)

import fracas

JSON = {"initiative": INITIATIVE, "tetra": TETRA, "foundry3": FOUNDRY_3, "foundry5": FOUNDRY_5}
FILES = {name: json.dumps(each, indent=1) for name, each in JSON.items()} | {"note": NOTE}


def convert(given):
    return fracas.convert(given if isinstance(given, str | bytes) else json.dumps(given))


def block(given):
    (made,) = convert(given).entries()["creatures"]
    return made


def action(made, key):
    return next(each for each in made.actions if each.key == key)


def attack(made, key):
    (step,) = action(made, key).steps
    return step.bonus, [(str(each.dice), each.type) for each in step.on_hit]


def is_the_stalker(made):
    assert (made.size, made.type, made.cr, made.scores) == ("large", "monstrosity", 5, SCORES)
    assert (made.ac, made.hp, str(made.hit_dice), made.initiative_bonus) == (15, 85, "10d10", 2)
    assert (made.speed, made.speeds.swim, made.senses.darkvision) == (30, 40, 60)
    assert (made.saves, made.skills) == ({"con": 6}, {"stealth": 8})
    assert (made.immunities, made.resistances) == (("acid",), ("cold",))
    assert made.nonmagical_resistances == ("bludgeoning", "piercing", "slashing")
    assert made.condition_immunities == ("prone",)
    assert (attack(made, "bite"), action(made, "bite").reach) == ((7, [("2d8+4", "piercing")]), 10)
    assert [(each.count, each.of) for each in made.multiattack] == [(2, ("bite",))]
    bile, snap = action(made, "bile"), action(made, "snap")
    (save,) = bile.steps
    assert (bile.recharge, bile.area.shape, bile.area.size) == (5, "cone", 30)
    assert (save.ability, save.dc, save.half, str(save.on_fail[0].dice)) == ("con", 14, True, "6d6")
    assert (made.legendary.uses, snap.cost, snap.price) == (3, "legendary", 2)
    assert made.manual == (f"Reek: {REEK}",)
