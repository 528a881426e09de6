"""Features of a hero whose modifier is -4."""

import pytest
from dnd5e_heroes import Duel, go, hero, lost
from dnd5e_scenes import block, damage, weapon


def feeble(ability, of, level, **choices):
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 8) | {ability: 3}
    raised = ["dex", "dex", "int"] + ["str"] * 2 * (level // 4)
    return hero(of, level, abilities=scores, increases=raised, hp=50, **choices)


@pytest.mark.parametrize(("face", "gained"), [(1, 1), (8, 4)])
def test_tireless_gives_at_least_1(face, gained):
    go(table := Duel(feeble("wis", "ranger", 10)), "ada use tireless", d8=[face])
    assert table["ada"].temp_hp == gained


@pytest.mark.parametrize(("face", "gained"), [(1, 1), (8, 4)])
def test_wholeness_of_body_heals_at_least_1(face, gained):
    table = Duel(feeble("wis", "monk", 6), pools={"hp": 10})
    go(table, "ada use wholeness-of-body", d8=[face])
    assert table["ada"].pools["hp"] == 10 + gained


@pytest.mark.parametrize(("face", "taken"), [(1, 10), (7, 7)])
def test_stones_endurance_never_adds_to_the_damage(face, taken):
    table = Duel(feeble("con", "rogue", 1, species="goliath"), block(weapon(damage("10"))))
    go(table, "ada end", "foe use sword ada", "answer stones-endurance", d20=[19], d12=[face])
    assert lost(table, "ada") == taken


def test_agonizing_blast_takes_nothing_away():
    table = Duel(feeble("cha", "warlock", 2, options=["agonizing-blast"]), at=(8, 2))
    go(table, "ada use eldritch-blast foe", d20=[19], d10=[6])
    assert lost(table) == 6
