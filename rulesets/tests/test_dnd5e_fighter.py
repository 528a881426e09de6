"""The Fighter. Expected numbers are worked from the SRD's tables."""

import pytest
from dnd5e_features import rested
from dnd5e_heroes import (
    DUMMY,
    Duel,
    at_foes_turn,
    bout,
    built,
    edge,
    go,
    hero,
    lost,
    proves,
)
from dnd5e_martials import ALLY, BLASTER, strength, wounded
from dnd5e_scenes import refused, scene


@proves("Fighting Style", "Additional Fighting Style")
def test_fighting_styles():
    assert built("fighter").ac == 17
    assert built("fighter", feats=["archery"]).ac == 16
    assert {"defense", "great-weapon-fighting"} <= {*built("fighter", 7).taken}
    assert "great-weapon-fighting" not in built("fighter", 6).taken


@proves("Second Wind", "Tactical Shift")
@pytest.mark.parametrize(("level", "uses"), [(1, 2), (4, 3), (10, 4)])
def test_second_wind(level, uses):
    table = wounded(hero("fighter", level), hp=1)
    table.play("ada use second-wind", d10=[6])
    assert (table["ada"].pools["hp"], table["ada"].pools["second-wind-uses"]) == (
        7 + level,
        uses - 1,
    )
    table.play("ada move 2,5")
    assert bool(table.question) == (level < 5)


@proves("Action Surge")
def test_action_surge_is_once_a_turn_and_gives_no_magic_action():
    table = bout(hero("fighter", 17, species="tiefling"))
    go(table, "ada use fire-bolt foe")
    go(table, "ada use action-surge")
    refused(table, "ada use fire-bolt foe", "Magic action")
    refused(table, "ada use action-surge", "only while")
    for _ in range(3):
        go(table, "ada use unarmed-strike foe", d20=[15])
    assert table.offer("ada", "unarmed-strike").why_not
    assert table["ada"].pools["action-surge"] == 1


@proves("Tactical Mind")
@pytest.mark.parametrize(("face", "left"), [(5, 1), (4, 2)])
def test_tactical_mind_is_spent_only_on_a_success(face, left):
    table = bout(hero("fighter", 2))
    table.play("gm use check ada of=cha dc=15", "answer tactical-mind", d20=[10], d10=[face])
    assert table["ada"].pools["second-wind-uses"] == left


@proves("Indomitable")
def test_indomitable():
    table = at_foes_turn(bout(hero("fighter", 9), BLASTER))
    table.play("foe use hex ada", "answer indomitable", d20=[1, 2], d6=[4, 4])  # 2 + Dex 2 + 9
    assert (lost(table, "ada"), table["ada"].pools["indomitable"]) == (4, 0)
    assert [built("fighter", n).pools["indomitable"].size for n in (12, 13, 17)] == [1, 2, 3]


@proves("Tactical Master")
def test_tactical_master():
    table = bout(hero("fighter", 9))
    go(table, "ada use greatsword foe mastery=sap", d20=[15])
    assert table["foe"].conditions == ("sapped",)
    assert not built("fighter", 8).actions[0].tailoring


@proves("Studied Attacks")
def test_studied_attacks():
    table = bout(hero("fighter", 13), DUMMY, (3, 2), ("other", DUMMY, (2, 3)))
    go(table, "ada use flail foe", d20=[1])
    assert [edge(table, "ada", "flail", each) for each in ("foe", "other")] == [1, 0]
    go(table, "ada use flail foe", d20=[15, 15])
    assert edge(table, "ada", "flail", "foe") == 0


@proves("Improved Critical", "Superior Critical")
@pytest.mark.parametrize(
    ("level", "face", "crit"), [(2, 19, 0), (3, 19, 1), (14, 18, 0), (15, 18, 1), (15, 17, 0)]
)
def test_a_champions_critical_hits_let_it_move(level, face, crit):
    table = bout(hero("fighter", level))
    go(table, "ada use flail foe", d20=[face], d8=[1] * (1 + crit))
    assert lost(table) == 1 + crit + strength(table)
    assert table.offer("ada", "move").cost == ("15 ft" if crit else "30 ft")


@proves("Heroic Warrior")
def test_heroic_warrior():
    table = bout(hero("fighter", 10))
    table.play("ada use flail foe", "answer heroic-inspiration", d20=[1, 15], d8=[1])
    assert (lost(table), table["ada"].pools["inspiration"]) == (1 + strength(table), 0)
    go(table, "ada end", "foe end")
    assert table["ada"].pools["inspiration"] == 1


@proves("Survivor")
def test_survivor():
    table = wounded(hero("fighter", 18), hp=10)
    go(table)
    assert table["ada"].pools["hp"] == 10 + 5 + 5
    table = at_foes_turn(bout(hero("fighter", 18), DUMMY, (3, 2), ALLY))
    go(table, "gm set ada hp 0", "foe end", "aid end", d20=[2, 18])
    assert table["ada"].pools["hp"] == 1


@pytest.mark.parametrize(("species", "at_first"), [("dwarf", 0), ("human", 1)])
def test_a_champion_is_not_inspired_before_its_first_turn(species, at_first):
    table = scene(("foe", DUMMY, (3, 2)), ("ada", hero("fighter", 10, species=species), (2, 2)))
    go(table)
    assert (table.acting, table["ada"].pools["inspiration"]) == (["foe"], at_first)
    go(table, "foe end")
    assert table["ada"].pools["inspiration"] == 1


@pytest.mark.parametrize(("species", "after"), [("dwarf", 0), ("human", 1)])
def test_a_long_rest_inspires_only_a_human_champion(species, after):
    party = rested(hero("fighter", 10, species=species), "long-rest", inspiration=0)
    assert party.members[0].pools["inspiration"] == after


def _master(weapon):
    return hero("fighter", weapons=[weapon], masteries=[weapon])


@pytest.mark.parametrize(
    ("setting", "dice", "prone"), [("", [15, 1], 1), ("mastery=none", [15], 0)]
)
def test_topple_is_optional(setting, dice, prone):
    table = bout(_master("trident"), at=(6, 2))
    table.play(f"ada use trident foe {setting}", d20=dice)
    assert (table["foe"].conditions, table.question) == (("prone",) * prone, None)


@pytest.mark.parametrize(("answer", "dice", "prone"), [("topple", [15, 1], 1), ("no", [15], 0)])
def test_topple_asks_on_an_opportunity_attack(answer, dice, prone):
    table = at_foes_turn(bout(_master("maul")))
    table.play("foe move 8,2", "answer opportunity-attack", f"answer {answer}", d20=dice)
    assert table["foe"].conditions == ("prone",) * prone


@pytest.mark.parametrize(("answer", "x"), [("push", 5), ("yes", 5), ("push-5", 4), ("no", 3)])
def test_push_is_up_to_10_ft(answer, x):
    table = bout(_master("warhammer"))
    table.play("ada use warhammer foe", f"answer {answer}", d20=[15])
    assert table["foe"].at == (x, 2)


def test_tactical_master_asks_on_an_opportunity_attack():
    table = at_foes_turn(bout(hero("fighter", 9)))
    lines = ("foe move 5,2", "answer opportunity-attack", "answer tactical-master-sap")
    table.play(*lines, d20=[15])
    assert table["foe"].conditions == ("sapped",)


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("shortsword foe", "scimitar foe", 1),
        ("shortsword foe", "scimitar foe mastery=sap", 0),
        ("scimitar foe", "shortsword foe", 1),
        ("scimitar foe mastery=sap", "shortsword foe", 0),
    ],
)
def test_a_nick_that_is_replaced_does_not_free_the_bonus_action(first, second, left):
    table = Duel(hero("fighter", 9, weapons=["shortsword", "scimitar"]))
    go(table, f"ada use {first}", f"ada use off-hand-{second}")
    assert table["ada"].pools["bonus-action"] == left


def test_a_magic_action_needs_the_usual_action_to_be_left_at_the_surge():
    ada = hero("fighter", 2, species="tiefling")
    go(table := Duel(ada), "ada use flail foe", "ada use action-surge")
    refused(table, "ada use fire-bolt foe", "Magic action")
    go(table := Duel(ada), "ada use action-surge", "ada use flail foe", "ada use fire-bolt foe")
    assert lost(table) == (2 + 2) + 2
