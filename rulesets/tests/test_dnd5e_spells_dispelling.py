"""Dispel Magic on a creature, when the spell on it has left something elsewhere too."""

import pytest
from dnd5e_casters import Casting, mage

DISPELLER = mage("dispel-magic")


@pytest.mark.parametrize(("spell", "aim"), [("mislead", ""), ("eyebite", "foe option=sickened")])
def test_a_spell_with_a_range_of_self_is_on_its_caster(spell, aim):
    table = Casting(spell, foe=DISPELLER, gap=3).cast(aim)
    table.turn("foe", "use dispel-magic mage slot=6")
    assert not (table.badges("mage") or table.badges("foe") or table.zones)


def test_antipathy_frightens_nobody_once_it_is_dispelled():
    table = Casting("antipathy-sympathy", pal=DISPELLER).cast("mage time=before")
    assert table.has("foe", "frightened")
    assert not table.turn("pal", "use dispel-magic mage slot=8").badges("foe")
