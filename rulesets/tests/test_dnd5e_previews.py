"""A save that is written inside a zone or another step still shows its chance."""

import pytest
from dnd5e_features import company
from dnd5e_scenes import block, caster

from fracas.offers import Order, check
from fracas.stakes import stakes


@pytest.mark.parametrize(
    ("spell", "dice"),
    [
        ("moonbeam", 11),
        ("spirit-guardians", 13.5),
        ("meteor-swarm", 140),
        ("wall-of-ice", 35),
        ("web", 0),
    ],
)
def test_the_chance_to_fail_is_shown(spell, dice):
    table = company(
        caster(spell, slots=[1] * 9), block(hp=500), (4, 2) if "spirit" in spell else (12, 2)
    ).table
    offer = next(each for each in table.offers("ada") if each.id == spell)
    check(table.fight, order := Order(table["ada"], offer, cell=table["foe"].at))
    shown, fails = offer.preview(order, table["foe"]), 14 / 20  # DC 15, with no bonus
    assert (shown.chance, shown.verb) == (pytest.approx(fails), "to fail")
    found = stakes(table, order)["foe"]
    assert found.chance == pytest.approx(fails)
    assert found.damage == pytest.approx(dice * (1 + fails) / 2, abs=0.2)
