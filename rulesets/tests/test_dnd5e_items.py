"""Each magic item does what its entry says."""

import pytest
from dnd5e_features import notes
from dnd5e_heroes import DUMMY, Duel, bout, go, hero, lost
from dnd5e_scenes import block

OWN = {"abilities": {"str": 10, "dex": 14, "con": 14}, "increases": ["int", "int", "dex"]}
FAR = (12, 2)
WONDER = "ada use wand-of-wonder 12,2"
BEAST = block(hp=200, type="beast", cr=2)


def holding(item, foe=DUMMY, at=FAR, *more, **fields):
    return Duel(hero("wizard", items=[item], hp=100, **OWN), foe, at, *more, **fields)


def dcs(table):
    return {roll.number for roll in table.rolls if roll.against == "DC"}


@pytest.mark.parametrize(
    ("kind", "score"),
    [("hill", 21), ("frost", 23), ("stone", 23), ("fire", 25), ("cloud", 27), ("storm", 29)],
)
def test_giant_strength(kind, score):
    table = holding(potion := f"potion-of-{kind}-giant-strength", at=(3, 2))
    go(table, f"ada use {potion} ada", "ada use unarmed-strike foe")
    assert lost(table) == 1 + (score - 10) // 2


def test_an_elixir_of_health_ends_four_conditions():
    table = holding("elixir-of-health", DUMMY, FAR, ("ann", DUMMY, (2, 3)))
    ills = ("blinded", "deafened", "paralyzed", "poisoned", "prone")
    go(table, *(f"gm add ann {each}" for each in ills), "ada use elixir-of-health ann")
    assert table["ann"].conditions == ("prone",)


def test_a_potion_of_animal_friendship_charms_three_beasts():
    table = holding(
        "potion-of-animal-friendship", BEAST, (4, 2), ("ox", BEAST, (4, 3)), ("yak", BEAST, (4, 4))
    )
    go(table, "ada use potion-of-animal-friendship foe ox yak")
    assert all("charmed" in table[each].conditions for each in ("foe", "ox", "yak"))
    assert (dcs(table), table["ada"].pools["potions-of-animal-friendship"]) == ({13}, 0)


def test_oil_of_slipperiness_is_poured_or_worn():
    table = holding("oil-of-slipperiness", at=(3, 2))
    go(table, "ada use oil-of-slipperiness 3,2")
    assert ("prone" in table["foe"].conditions, len(table.table.fight.state.zones[0].cells)) == (
        True,
        4,
    )
    table = bout(hero("wizard", items=["oil-of-slipperiness"]))
    table.play("answer oiled-beforehand")
    assert "freedom-of-movement" in table["ada"].conditions


@pytest.mark.parametrize(
    ("wand", "order", "left", "dc", "condition", "damage"),
    [
        ("binding", " foe", 5, 17, "paralyzed", 0),
        ("binding", "-5-charges foe", 2, 17, "paralyzed", 0),
        ("fear", " foe option=grovel", 6, 15, "told-to-grovel", 0),
        ("fear", "-3-charges 12,2", 4, 15, "frightened", 0),
        ("lightning-bolts", " 12,2", 6, 15, None, 16),
        ("lightning-bolts", "-2-charges 12,2", 5, 15, None, 18),
        ("paralysis", " foe", 6, 15, "paralyzed", 0),
        ("polymorph", " foe", 6, 15, "transformed", 0),
    ],
)
def test_a_wand_has_its_own_price_and_dc(wand, order, left, dc, condition, damage):
    table = holding(f"wand-of-{wand}")
    go(table, f"ada use wand-of-{wand}{order}")
    assert (table["ada"].pools[f"wand-of-{wand}-charges"], dcs(table)) == (left, {dc})
    assert 200 - table["foe"].pools["hp"] == damage
    assert not condition or condition in table["foe"].conditions


def test_a_wand_of_web():
    table = holding("wand-of-web")
    go(table, "ada use wand-of-web 11,1", "ada end")
    assert (dcs(table), "restrained" in table["foe"].conditions) == ({13}, True)


def test_a_wand_of_fear_has_only_two_commands():
    setting = holding("wand-of-fear").offer("ada", "wand-of-fear").settings[0]
    assert {each.id for each in setting.options} == {"flee", "grovel"}


@pytest.mark.parametrize(
    ("at", "told"),
    [
        ((14, 2), "to the east"),
        ((2, 0), "to the north"),
        ((0, 4), "to the southwest"),
        ((15, 2), "no enemy"),
    ],
)
def test_a_wand_of_enemy_detection_points_at_the_unseen(at, told):
    table = holding("wand-of-enemy-detection", at=at)
    go(table, "gm add foe invisible", "ada use wand-of-enemy-detection")
    assert told in notes(table)


@pytest.mark.parametrize(
    ("dice", "who", "condition", "damage"),
    [
        ({"d100": [1], "d10": [3]}, "foe", "faerie-fire", 0),
        ({"d100": [20], "d10": [6]}, "foe", None, 16),
        ({"d100": [20], "d10": [8]}, "foe", "slow", 0),
        ({"d100": [21]}, "ada", "stunned", 0),
        ({"d100": [35]}, "ada", None, 2),
        ({"d100": [46]}, "foe", None, 16),
        ({"d100": [55]}, "foe", "enlarged", 0),
        ({"d100": [69]}, "ada", "reduced", 0),
        ({"d100": [77]}, "foe", "leafy", 0),
        ({"d100": [83]}, "ada", "invisible", 0),
        ({"d100": [98]}, "foe", "restrained", 0),
    ],
)
def test_a_wonder_befalls_someone(dice, who, condition, damage):
    table = holding("wand-of-wonder")
    go(table.roll(**dice), WONDER)
    assert (lost(table, who), table["ada"].pools["wand-of-wonder-charges"]) == (damage, 6)
    assert not condition or condition in table[who].conditions
    assert dcs(table) <= {15}


@pytest.mark.parametrize(
    ("dice", "name"),
    [
        ({"d100": [1], "d10": [2]}, "Darkness"),
        ({"d100": [1], "d10": [9]}, "Stinking Cloud"),
        ({"d100": [30]}, "Gust of Wind"),
        ({"d100": [36]}, "Heavy Rain"),
        ({"d100": [45]}, "Butterflies"),
    ],
)
def test_a_wonder_fills_the_air_at_the_point(dice, name):
    table = holding("wand-of-wonder")
    go(table.roll(**dice), WONDER)
    (zone,) = table.table.fight.state.zones
    assert (zone.name, FAR in zone.cells) == (name, True)


def test_a_wondrous_line_runs_to_the_point_and_no_further():
    others = ("orc", DUMMY, (26, 2)), ("ogre", DUMMY, (27, 2))
    table = holding("wand-of-wonder", DUMMY, FAR, *others, map={"width": 30})
    go(table.roll(d100=[50]), "ada use wand-of-wonder 26,2")
    assert [lost(table, each) for each in ("foe", "orc", "ogre")] == [16, 16, 0]


def test_wondrous_gems_are_shared_and_light_blinds_those_near():
    near = ("orc", DUMMY, (4, 2)), ("ann", DUMMY, (8, 2))
    table = holding("wand-of-wonder", DUMMY, FAR, *near)
    go(table.roll(d100=[88], d4=[3]), WONDER)
    assert [lost(table, each) for each in ("orc", "ann", "foe")] == [15, 15, 0]
    table = holding("wand-of-wonder", DUMMY, FAR, *near)
    go(table.roll(d100=[82]), WONDER)
    blind = ["blinded" in table[each].conditions for each in ("orc", "ann", "foe", "ada")]
    assert blind == [True, True, False, False]


@pytest.mark.parametrize(("face", "form"), [(1, "black-bear"), (2, "giant-wasp"), (4, "frog")])
def test_a_wonder_polymorphs_the_nearest(face, form):
    table = holding("wand-of-wonder", BEAST, (13, 3))
    go(table.roll(d100=[97], d4=[face]), WONDER)
    assert table["foe"].stats.id == form


@pytest.mark.parametrize(("face", "kind"), [(1, "rhinoceros"), (2, "elephant"), (3, "rat")])
def test_a_wonder_brings_a_beast_that_obeys_nobody(face, kind):
    table = holding("wand-of-wonder")
    go(table.roll(d100=[60], d4=[face]), WONDER)
    table.reload()
    assert (table[f"{kind}-1"].side, "fleeing" in table[f"{kind}-1"].conditions) == ("foes", True)


def test_a_wonder_petrifies_on_a_second_failure():
    table = holding("wand-of-wonder")
    go(table.roll(d100=[100]), WONDER, "ada end", "foe end")
    assert "petrified" in table["foe"].conditions


@pytest.mark.parametrize("face", [20, 30, 40, 50, 55, 60, 82, 92, 97])
def test_a_wonder_works_with_no_map(face):
    table = holding("wand-of-wonder", theater=True)
    go(table.roll(d100=[face]), "ada use wand-of-wonder foe")
    assert table["ada"].pools["wand-of-wonder-charges"] == 6


@pytest.mark.parametrize(
    ("potion", "taken"),
    [("invulnerability", 5 + 5), ("resistance", 10 + 5), ("heroism", 10 + 10 - 10)],
)
def test_a_potion_softens_10_fire_and_10_acid(potion, taken):
    table = holding(name := f"potion-of-{potion}")
    go(table, f"ada use {name} ada", "gm damage ada 10 fire", "gm damage ada 10 acid")
    assert lost(table, "ada") == taken


def test_a_potion_of_heroism_and_bless_add_one_die():
    table = Duel(hero("cleric", 3, items=["potion-of-heroism"]))
    go(table, "ada use potion-of-heroism ada", "ada use bless ada", "ada end", "foe end")
    go(table, "ada use unarmed-strike foe")
    assert [part.sides for part in table.rolls[0].parts] == [20, 4]


def test_a_potion_of_invisibility_lasts_until_an_attack():
    table = holding("potion-of-invisibility", at=(3, 2))
    go(table, "ada use potion-of-invisibility ada")
    assert table["ada"].conditions == ("invisible",)
    go(table, "ada use dagger foe")
    assert table["ada"].conditions == ()


@pytest.mark.parametrize("plus", [1, 2, 3])
def test_each_wand_of_the_war_mage(plus):
    scores = {"abilities": {"int": 20}, "spells": ["fire-bolt"]}
    table = Duel(hero("wizard", items=[f"wand-of-the-war-mage-{plus}"], **scores), at=FAR)
    go(table, "ada use fire-bolt foe")
    assert table.rolls[0].total == 10 + 2 + 5 + plus
