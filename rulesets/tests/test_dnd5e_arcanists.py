"""The spells and slots of the Wizard, Sorcerer and Warlock."""

import pytest
from dnd5e_arcanists import (
    known,
    warlock,
)
from dnd5e_heroes import Duel, built, go, hero, lost, unproven

from fracas import BadInput


def test_every_feature_that_works_in_a_fight_has_a_test():
    left = unproven(globals(), ("wizard", "sorcerer", "warlock"), ("metamagic", "invocation"))
    assert left == {"Memorize Spell", "Evocation Savant"}


@pytest.mark.parametrize(
    ("of", "level", "cantrips", "prepared", "slots"),
    [
        ("wizard", 1, 3, 4, (2,)),
        ("wizard", 5, 4, 9, (4, 3, 2)),
        ("wizard", 16, 5, 21, (4, 3, 3, 3, 2, 1, 1, 1)),
        ("wizard", 20, 5, 25 + 2 + 2, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
        ("sorcerer", 1, 4, 2, (2,)),
        ("sorcerer", 3, 4, 6 + 4, (4, 2)),
        ("sorcerer", 11, 6, 16 + 10, (4, 3, 3, 3, 2, 1)),
        ("sorcerer", 20, 6, 22 + 10, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
    ],
)
def test_a_default_caster_has_all_its_spells(of, level, cantrips, prepared, slots):
    table = Duel(hero(of, level))
    ids = {k.spell for k in known(hero(of, level)) if not k.ritual_only}
    levels = [table.table.fight.library.get("spells", each).level for each in ids]
    assert (levels.count(0), len(levels) - levels.count(0)) == (cantrips, prepared)
    assert (table["ada"].stats.spellcasting[0].slots, max(levels)) == (slots, len(slots))


@pytest.mark.parametrize(
    ("level", "count", "slot"), [(1, 1, 1), (2, 2, 1), (5, 2, 3), (11, 3, 5), (17, 4, 5)]
)
def test_pact_slots_come_back_on_a_short_rest(level, count, slot):
    table = Duel(warlock(level), pools={"pact-slot": 0})
    assert table["ada"].stats.spellcasting[0].pact_level == slot
    assert table.rested("short-rest")["pact-slot"] == count


def test_multiclass_slots_are_shared_and_pact_slots_cast_any_spell():
    others = [{"class": "sorcerer", "level": 2}, {"class": "warlock", "level": 3}]
    table = Duel(hero("wizard", 3, multiclass=others, spells=["magic-missile"]))
    assert [table["ada"].pools[f"slot-{n}"] for n in (1, 2, 3)] == [4, 3, 2]
    go(table, "ada use magic-missile foe slot=pact")
    assert (lost(table), table["ada"].pools["pact-slot"]) == (4 * 3, 1)
    with pytest.raises(BadInput, match="Fireball is of level 3, which it cannot prepare yet"):
        built("wizard", 3, multiclass=others[:1], spells=["fireball"])
