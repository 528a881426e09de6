"""A hand-written `summary` stands in for generated wording, so it must agree with the mechanics."""

import re

import pytest

from fracas.dice import Dice
from fracas.models import Model
from fracas_dnd5e import Dnd5e
from fracas_dnd5e.schema.lasting import Against
from fracas_dnd5e.schema.steps import Damage, Heal, Save, Summon
from fracas_dnd5e.spells.dooms import SaveAgain
from fracas_dnd5e.terms import ABILITIES, DAMAGE_TYPES

LIBRARY = Dnd5e().library()
DICE, SCORES = r"\d+d\d+(?:\+\d+)?", "|".join(ABILITIES.values())
HARMS = "|".join(DAMAGE_TYPES)
CLAIMS = {
    "dice": rf"(?<![+\d])({DICE})",
    "upcast": rf"\+({DICE}) a level",
    "damage": rf"(?<![+\d])({DICE})(?: \([^)]+\))?(?: \+ your modifier)? ({HARMS})",
    "feet": r"(\d+) ft",
    "save": rf"({SCORES})(?: save\b|\):)",
}
IN_NO_FIELD = {
    "delayed-blast-fireball": {"dice 1d6"},
    "disintegrate": {"feet 10"},
    "earthquake": {"dice 1d10"},
    "etherealness": {"feet 60"},
    "faerie-fire": {"feet 10"},
    "forcecage": {"save Charisma"},
    "heat-metal": {"save Constitution"},
    "knock": {"feet 300"},
    "magic-circle": {"save Charisma"},
    "magic-jar": {"save Charisma"},
    "passwall": {"feet 20"},
    "phantom-steed": {"feet 100"},
    "prismatic-wall": {"dice 12d6", "damage 12d6 fire", "save Dexterity"},
    "produce-flame": {"feet 40"},
    "starry-wisp": {"feet 10"},
    "teleport": {"dice 3d10", "damage 3d10 force"},
    "wall-of-stone": {"save Dexterity"},
    "wish": {"dice 1d10", "dice 2d4"},
}
"""The SRD's figures that a named step holds as constants, or that are the game master's."""
IMPLIED = {"tsunami": {"dice 4d10", "dice 3d10", "dice 2d10", "dice 1d10"}}
NOT_FEET = {"ac", "after", "dc", "hp", "level", "material_cost", "minutes", "targets", "upto"}


def parts(held, summoned=True):
    """Every model within it, and within the actions of whatever it summons."""
    if isinstance(held, Model):
        yield held
        for name in held.creatures if summoned and isinstance(held, Summon) else ():
            yield from parts(LIBRARY.creature(name).actions)
        held = tuple(value for _, value in held)
    if type(held) is tuple:
        for each in held:
            yield from parts(each, summoned)


def facts(holder):
    """What its fields bear out. No wording is read."""
    for part in parts(holder):
        for name, value in part:
            if isinstance(value, Dice) and value.terms:
                yield f"{'upcast' if name == 'upcast' else 'dice'} {str(value).lstrip('-')}"
            elif type(value) is int and name not in NOT_FEET:
                yield f"feet {value}"
            elif name in ("when", "affects", "requires"):
                yield from (f"feet {n}" for n in re.findall(r":(\d+)", " ".join(value)))
        if isinstance(part, Save | Against | SaveAgain):
            yield f"save {ABILITIES[part.ability]}"
        kinds = getattr(part, "types", (getattr(part, "type", None),))
        if getattr(part, "chosen", False):
            kinds = [each.key for each in getattr(holder, "options", ())]
        for kind in kinds:
            yield f"damage {getattr(part, 'dice', '')} {kind}"


def claims(text):
    found = ((kind, each) for kind, form in CLAIMS.items() for each in re.finditer(form, text))
    return {" ".join((kind, *each.groups())) for kind, each in found}


@pytest.mark.parametrize("spell", LIBRARY.all("spells"), ids=lambda each: each.id)
def test_a_summary_names_the_dice_distances_and_saves_that_are_played(spell):
    said = claims(" | ".join(getattr(part, "summary", "") for part in parts(spell)))
    assert said - set(facts(spell)) - IN_NO_FIELD.get(spell.id, set()) == set()

    rolls = [
        each for each in parts(spell, summoned=False) if isinstance(each, Damage | Heal | Save)
    ]
    played = {fact for fact in facts(tuple(rolls)) if fact.startswith(("dice", "upcast", "save"))}
    if spell.summary:
        assert played - claims(spell.summary) - IMPLIED.get(spell.id, set()) == set()
