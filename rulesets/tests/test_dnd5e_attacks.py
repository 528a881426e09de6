import pytest
from dnd5e_scenes import (
    block,
    duel,
    edges,
    hp,
    refused,
    scene,
    spell,
    weapon,
)

from fracas.testing import Scene

# Initiative and turns


def test_a_knight_cuts_down_a_goblin():
    table = Scene("dnd5e", map={"blocked": [[8, 3]], "difficult": [[9, 9]]})
    table.add("ada", "knight", "party", (2, 8), initiative=20)
    table.add("gob", "goblin-warrior", "foes", (3, 8), name="Snag")
    table.play("ada use greatsword gob", d20=[3, 10], d6=[2, 2], d8=[3])
    assert (table["gob"].state, table.table.outcome) == ("dead", "party")


def test_initiative_ties_go_to_dexterity_then_to_listed_order():
    table = Scene("dnd5e")
    table.add("knight", "knight", "party", (0, 0))
    table.add("wolf", "wolf", "foes", (5, 0))
    table.add("gob", "goblin-warrior", "foes", (7, 0), initiative=12)
    table.add("ogre", "ogre", "foes", (9, 0))
    table.play(d20=[12, 10, 14])
    slots = table.table.view().strip.groups[0].slots
    assert [s.creature for s in slots] == ["ogre", "wolf", "gob", "knight"]
    assert [s.note for s in slots] == ["13", "12", "12", "12"]


def test_the_turn_stays_with_its_creature_when_others_come_and_go():
    table = scene(*((name, block(), (2 * n, 0)) for n, name in enumerate(["a", "b", "c", "a2"])))
    table.play("a end", "b use dodge", "gm damage a 99")
    assert table.acting == ["b"]
    table.play("gm set a hp 5")
    assert (table.acting, table["b"].conditions) == (["b"], ("dodging",))
    table.play("b end")
    assert table.acting == ["c"]


def test_the_turn_does_not_end_by_itself():
    table = duel(block(speed=0))
    table.play("ada use sword foe", d20=[2])
    assert table.acting == ["ada"]
    refused(table, "ada use sword foe", "action is spent")


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        ("start-of-its-next-turn", 2),
        ("end-of-its-next-turn", 3),
        ("start-of-your-next-turn", 3),
        ("end-of-your-next-turn", 4),
    ],
)
def test_an_effect_ends_on_the_named_creatures_turn_and_undo_brings_it_back(until, turns):
    blind = block(spell({"do": "apply", "condition": "blinded", "until": until}))
    table = scene(("c", block(), (0, 0)), ("ada", blind, (2, 0)), ("b", block(), (4, 0)))
    table.play("c end", "ada use hex c")
    for _ in range(turns):
        assert "blinded" in table["c"].conditions
        table.play(f"{table.acting[0]} end")
    assert "blinded" not in table["c"].conditions
    table.play("undo")
    assert "blinded" in table["c"].conditions


# Attacks


@pytest.mark.parametrize(
    ("ac", "die", "left"), [(15, 9, 30), (15, 10, 23), (2, 1, 30), (40, 20, 19)]
)
def test_an_attack_must_reach_the_ac_but_a_1_misses_and_a_20_doubles_the_dice(ac, die, left):
    table = duel(block(), block(ac=ac))
    table.play("dice d8 always 4", "ada use sword foe", d20=[die])
    assert hp(table, "foe") == left


def test_a_critical_hit_doubles_every_kind_of_damage_die():
    table = duel()
    table.play("ada use greatsword foe", d20=[20], d6=[1, 2, 3, 4], d8=[5, 6])
    assert hp(table, "foe") == 68 - (10 + 3 + 11)


def test_multiattack_is_two_attacks_with_a_move_between():
    table = duel()
    table.play("ada use greatsword foe", "ada move 2,3", "ada use greatsword foe", d20=[2, 2])
    refused(table, "ada use greatsword foe", "action is spent")
    refused(table, "ada use dash", "action is spent")


def test_multiattack_keeps_to_its_parts():
    parts = [{"count": 1, "of": ["bite", "claw"]}, {"count": 1, "of": ["claw", "tail"]}]
    beast = block(*(weapon(name=n) for n in ("Bite", "Claw", "Tail", "Horn")), multiattack=parts)
    table = duel(beast)
    for first, then in {"claw": "bite claw tail", "bite": "claw tail", "horn": ""}.items():
        table.play(f"ada use {first} foe", d20=[1])
        left = [o.id for o in table.table.offers("ada") if o.role == "attack" and not o.why_not]
        assert left == then.split()
        table.play("ada end", "foe end")


def test_reach_is_measured_from_the_edge_of_a_footprint():
    table = scene(("foe", "ogre", (2, 2)), ("ada", block(), (4, 3)), ("al", block(), (5, 2)))
    table.play()
    refused(table, "foe use greatclub al", r"10 ft away, reaches 5 ft")
    table.play("foe use greatclub ada", d20=[4], d8=[1, 1])
    assert hp(table, "ada") == 24


def test_long_range_has_disadvantage_and_nothing_reaches_beyond_it():
    table = duel("guard", block(), (6, 2))
    table.play()
    assert table.preview("ada", "spear", "foe").chance == pytest.approx(0.7)
    table.play("gm place foe 14,2")
    assert table.preview("ada", "spear", "foe").chance == pytest.approx(0.49)
    table.play("gm place foe 15,2")
    refused(table, "ada use spear foe", "out of range")


@pytest.mark.parametrize(("condition", "edge"), [("deafened", -1), ("incapacitated", None)])
def test_shooting_beside_an_enemy_who_can_act_has_disadvantage(condition, edge):
    table = scene(("ada", "scout", (2, 2)), ("near", "wolf", (1, 2)), ("far", "wolf", (9, 2)))
    table.play(f"gm add near {condition}")
    assert edges(table, "ada", "longbow", "far").get("Enemy within 5 ft") == edge


def test_any_advantage_cancels_any_disadvantage():
    table = duel(block(), block())
    table.play("gm add foe prone", "gm add foe blinded", "gm add ada poisoned")
    table.play("ada use sword foe", d20=[2])
    assert table.rolls[-1].parts[0].faces == [2]


def test_a_creature_in_the_way_gives_half_cover():
    table = scene(("ada", "scout", (2, 2)), ("al", "guard", (5, 2)), ("foe", "wolf", (8, 2)))
    table.play("ada use longbow foe", d20=[9])
    assert (table.rolls[-1].number, table.rolls[-1].result) == (14, "miss")


@pytest.mark.parametrize(
    ("wall", "at", "ac"), [([8, 0, 8, 2.5], (8, 2), 14), ([7, 0, 7, 5.2], (8, 5), 17)]
)
def test_one_or_two_blocked_lines_are_half_cover_and_three_are_three_quarters(wall, at, ac):
    table = duel("scout", "wolf", at, map={"walls": [wall]})
    table.play("ada use longbow foe", d20=[1])
    assert table.rolls[-1].number == ac


def test_total_cover_cannot_be_targeted():
    table = duel("scout", "wolf", (8, 2), map={"walls": [[5, 0, 5, 9]]})
    table.play()
    refused(table, "ada use longbow foe", "total cover")


def test_pack_tactics_needs_an_ally_who_can_act_beside_the_target():
    table = scene(("wolf", "wolf", (2, 2)), ("ada", "guard", (3, 2)), ("mate", "wolf", (5, 2)))
    table.play()
    assert edges(table, "wolf", "bite", "ada") == {}
    table.play("gm place mate 4,2")
    assert edges(table, "wolf", "bite", "ada") == {"Pack Tactics": 1}
    table.play("gm add mate stunned")
    assert edges(table, "wolf", "bite", "ada") == {}


@pytest.mark.parametrize(
    ("foe", "prone"),
    [(block(), True), ("ogre", False), (block(condition_immunities=["prone"]), False)],
)
def test_a_wolf_knocks_down_what_is_medium_or_smaller(foe, prone):
    table = duel("wolf", foe)
    table.play("ada use bite foe", d20=[15], d6=[1])
    assert ("prone" in table["foe"].conditions) == prone


def test_a_goblin_deals_more_only_with_advantage():
    table = duel("goblin-warrior", block())
    table.play("gm add foe prone", "ada use scimitar foe", d20=[2, 15], d6=[3], d4=[4])
    assert hp(table, "foe") == 21
    table.play("ada end", "foe end", "gm add ada poisoned")
    table.play("ada use scimitar foe", d20=[15], d6=[3])
    assert hp(table, "foe") == 16


def test_an_ogre_has_three_javelins_and_stabbing_uses_none():
    table = duel("ogre", block(), (4, 2))
    table.play("dice d20 always 1", "ada use javelin foe", "gm place foe 9,2")
    for left in (2, 1, 0):
        table.play("ada end", "foe end", "ada use javelin foe")
        assert table["ada"].pools["javelin"] == left
    table.play("ada end", "foe end")
    refused(table, "ada use javelin foe", "none left")


def test_sap_hampers_one_attack():
    table = duel(block(weapon(mastery="sap")), "knight")
    table.play("ada use sword foe", "answer no", "ada end", d20=[19], d8=[1])
    table.play("foe use greatsword ada", "foe use greatsword ada", d20=[19, 2, 2])
    assert hp(table, "ada") == 30


def test_sap_runs_out_even_if_its_source_is_dead():
    sapper = block(weapon(mastery="sap"))
    table = scene(("ada", sapper, (2, 2)), ("foe", "ogre", (3, 2)), ("al", "guard", (9, 9)))
    table.play("ada use sword foe", "gm damage ada 99", "foe end", d20=[19], d8=[1])
    assert table["foe"].conditions == ("sapped",)
    table.play("al end")
    assert table["foe"].conditions == ()


def test_dodge_lasts_until_its_next_turn_and_needs_sight_and_speed():
    table = duel(block(), block())
    table.play("ada use dodge", "ada end")
    assert edges(table, "foe", "sword", "ada") == {"Target Dodging": -1}
    for who, condition in (("foe", "invisible"), ("ada", "restrained"), ("ada", "incapacitated")):
        table.play(f"gm add {who} {condition}")
        assert "Target Dodging" not in edges(table, "foe", "sword", "ada")
        table.play("undo")
    table.play("foe end")
    assert table["ada"].conditions == ()
