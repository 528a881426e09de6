import pytest
from dnd5e_scenes import (
    DEX_SAVE,
    HERO,
    block,
    caster,
    damage,
    duel,
    hp,
    scene,
    spell,
    weapon,
)

import fracas
from fracas import registry
from fracas.events import Damaged
from fracas_dnd5e import Dnd5e

# Saves and conditions


@pytest.mark.parametrize(("die", "half", "left"), [(12, True, 23), (13, True, 27), (13, False, 30)])
def test_a_save_meets_the_dc(die, half, left):
    table = duel(block(spell(DEX_SAVE | {"half": half})), block())
    table.play()
    assert table.preview("ada", "hex", "foe").chance == pytest.approx(0.6)
    table.play("ada use hex foe", d20=[die], d6=[3, 4] * (left < 30))
    assert hp(table, "foe") == left


@pytest.mark.parametrize(
    ("condition", "fails"),
    [
        ("restrained", 1 - 0.5**2),
        ("dodging", 0.5**2),
        ("poisoned", 0.5),
        *((each, 1) for each in ("paralyzed", "petrified", "stunned", "unconscious")),
    ],
)
def test_conditions_and_cover_bear_on_a_dexterity_save(condition, fails):
    caster = block(spell(DEX_SAVE))
    table = scene(("ada", caster, (2, 2)), ("al", block(), (4, 2)), ("foe", block(), (6, 2)))
    table.play(f"gm add foe {condition}")
    assert table.preview("ada", "hex", "foe").chance == pytest.approx(fails)


@pytest.mark.parametrize(
    ("condition", "made", "beside", "afar", "acts", "moves"),
    [
        ("blinded", -1, 1, 1, True, True),
        ("deafened", 0, 0, 0, True, True),
        ("incapacitated", 0, 0, 0, False, True),
        ("invisible", 1, -1, -1, True, True),
        ("paralyzed", 0, 1, 1, False, False),
        ("petrified", 0, 1, 1, False, False),
        ("poisoned", -1, 0, 0, True, True),
        ("prone", -1, 1, -1, True, True),
        ("restrained", -1, 1, 1, True, False),
        ("stunned", 0, 1, 1, False, True),
        ("unconscious", -1, 1, 0, False, False),
    ],
)
def test_each_condition(condition, made, beside, afar, acts, moves):
    archer = block(weapon(range=100))
    table = scene(("ada", block(), (2, 2)), ("foe", block(), (1, 2)), ("far", archer, (9, 2)))
    table.play(f"gm add ada {condition}")
    chances = {-1: 0.64, 0: 0.8, 1: 0.96}
    for who, whom, edge in (("ada", "foe", made), ("foe", "ada", beside), ("far", "ada", afar)):
        assert table.preview(who, "sword", whom).chance == pytest.approx(chances[edge])
    assert [not table.offer("ada", each).why_not for each in ("sword", "move")] == [acts, moves]


def test_a_hit_on_the_paralyzed_from_beside_them_is_critical():
    table = duel(block(), block())
    table.play("gm add foe paralyzed", "ada use sword foe", d20=[2, 8], d8=[1, 2])
    assert hp(table, "foe") == 24


def test_a_condition_holds_while_any_source_does():
    poison = {"do": "apply", "condition": "poisoned", "until": "start-of-its-next-turn"}
    table = duel(block(spell(poison)))
    table.play("gm add foe poisoned", "ada use hex foe", "ada end")
    assert table["foe"].conditions == ("poisoned",)


# Damage


@pytest.mark.parametrize(
    ("defences", "left"),
    [
        ({"resistances": ["piercing"]}, 23),
        ({"immunities": ["fire"]}, 23),
        ({"vulnerabilities": ["fire"]}, 15),
        ({"resistances": ["piercing"], "vulnerabilities": ["piercing"]}, 20),
    ],
)
def test_each_damage_type_is_adjusted_apart(defences, left):
    table = duel(block(weapon(damage("7", "piercing"), damage("4", "fire"))), block(**defences))
    table.play("ada use sword foe", d20=[15])
    assert hp(table, "foe") == left
    assert len([event for event in table.table.log if isinstance(event, Damaged)]) == 1


def test_resistance_does_not_stack():
    table = duel(foe=block(resistances=["fire"]))
    table.play("gm add foe petrified", "gm damage foe 9 fire", "gm damage foe 9 cold")
    assert hp(table, "foe") == 22


def test_negative_damage_never_heals():
    table = duel(block(weapon(damage("1d8-4"))), block(hp=20))
    table.play("gm set foe hp 10", "ada use sword foe", d20=[15], d8=[1])
    assert hp(table, "foe") == 10


@pytest.mark.parametrize(
    ("kind", "d20", "state"),
    [
        ("fire", [15, 9], "up"),
        ("fire", [15, 8], "dead"),
        ("radiant", [15], "dead"),
        ("fire", [20], "dead"),
    ],
)
def test_undead_fortitude_is_one_save_against_the_whole_hit(kind, d20, state):
    table = duel(block(weapon(damage("4"), damage("3", kind))), "zombie")
    table.play("gm set foe hp 2", "ada use sword foe", d20=d20)
    assert (table["foe"].state, hp(table, "foe")) == (state, int(state == "up"))


# Dying


def fallen(foe=None):
    """Ada is at 0 HP, and her turn follows the foe's."""
    table = scene(("foe", foe or block(), (3, 2)), ("ada", HERO, (2, 2)), ("al", HERO, (9, 9)))
    table.play("gm damage ada 12")
    return table


@pytest.mark.parametrize(
    ("stats", "amount", "state"),
    [
        (block(hp=12), 6, "dead"),
        (block(hp=12, death_saves=True), 6, "down"),
        (HERO, 17, "down"),
        (HERO, 18, "dead"),
    ],
)
def test_monsters_die_at_0_and_heroes_only_of_massive_damage(stats, amount, state):
    table = duel(stats)
    table.play("gm set ada hp 6", f"gm damage ada {amount}")
    assert table["ada"].state == state


@pytest.mark.parametrize(
    ("dice", "state", "stable"),
    [
        ([9, 10, 9, 9], "dead", False),
        ([9, 9, 1], "dead", False),
        ([1, 10], "down", False),
        ([10, 9, 10, 19], "down", True),
    ],
)
def test_death_saves(dice, state, stable):
    table = fallen()
    for die in dice:
        assert table["ada"].state == "down"
        table.play("foe end", "al end", d20=[die])
    assert (table["ada"].state, "stable" in table["ada"].conditions) == (state, stable)
    if stable:
        table.play("foe end", "gm damage ada 1")
        assert (len(table.rolls), table["ada"].death_failures) == (4, 1)
        assert "stable" not in table["ada"].conditions


def test_a_20_wakes_the_hero_prone_and_the_turn_is_hers():
    table = fallen()
    table.play("foe end", d20=[20])
    assert (table.acting, hp(table, "ada"), table["ada"].conditions) == (["ada"], 1, ("prone",))


@pytest.mark.parametrize(("aim", "d20", "failures"), [("reach", [9, 9], 2), ("range", [9], 1)])
def test_one_blow_at_0_hp_counts_once_whatever_its_types(aim, d20, failures):
    table = fallen(block(weapon(damage("1"), damage("1", "fire"), **{aim: 30})))
    table.play(*["gm place foe 6,2"] * (aim == "range"), "foe use sword ada", d20=d20)
    assert (table["ada"].state, table["ada"].death_failures) == ("down", failures)


def test_healing_clears_the_count_and_damage_of_the_maximum_kills():
    table = fallen()
    table.play("gm damage ada 11", "gm heal ada 3")
    assert (table["ada"].state, table["ada"].death_failures) == ("up", 0)
    table.play("gm damage ada 3", "gm damage ada 12")
    assert table["ada"].state == "dead"


# Rests and content


def test_rests_spend_and_restore_hit_point_dice():
    member = {"id": "ada", "from": "knight", "pools": {"hp": 1}}
    party = fracas.Party(ruleset="dnd5e", name="Ours", members=[member])
    party, log = party.do("short-rest", {"hit_dice": 2}, seed=1)
    faces = [event.parts[0].faces[0] for event in log if event.type == "roll"]
    assert party.members[0].pools == {"hp": 1 + sum(faces) + 2 * 2, "hit-dice": 6}
    assert party.do("long-rest")[0].members[0].pools == {"hp": 52, "hit-dice": 8}


@pytest.mark.parametrize(
    ("name", "figures"),
    [("knight", (18, 52, 0, 3)), ("goblin-warrior", (15, 10, 2, 0.25)), ("ogre", (11, 68, -1, 2))],
)
def test_listed_figures(name, figures):
    row = next(row for row in fracas.listing("dnd5e", "creatures") if row["id"] == name)
    assert row["stats"] == dict(zip(("ac", "hp", "initiative", "cr"), figures, strict=True))


def test_a_card_is_generated_from_the_steps():
    rules = registry.ruleset("dnd5e")
    sheet = rules().sheet(rules().library().creature("wolf"))
    text = "Reach 5 ft. +4 to hit: 1d6+2 piercing, and Prone if the target is Medium or smaller."
    assert sheet.sections[-1].items == (("Bite", text),)


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        (block(multiattack=[{"count": 2, "of": ["swrod"]}]), "swrod.*sword"),
        (block(weapon(name="Dash")), "'dash' is taken"),
        (block(weapon(reach=None)), "a reach, a range or both"),
        (block(traits=[{"behaviour": "redied"}]), "redied.*readied"),
        (block(weapon(affects=["size:big"])), "size:big"),
        (block(weapon(affects=["blodied"])), "blodied.*bloodied"),
        (block(weapon({"do": "apply", "condition": "pron"})), "pron.*prone"),
        (block(weapon({"do": "summon", "creatures": ["wolff"]})), "wolff.*wolf"),
    ],
)
def test_faulty_homebrew_is_named(stats, cause):
    with pytest.raises(fracas.BadInput, match=cause):
        duel(stats).play()


def test_an_end_for_a_hero_at_0_hp_takes_nobodys_turn():
    table = scene(("foe", "ogre", (3, 2)), ("ada", HERO, (2, 2)), ("ann", HERO, (9, 9)))
    table.play("gm damage ada 12", "foe end", "ada end", d20=[10])
    assert table.acting == ["ann"]


def test_a_goblin_out_of_actions_is_told_of_nimble_escape():
    table = duel("goblin-warrior")
    table.play("ada use scimitar foe", d20=[2])
    with pytest.raises(fracas.Refused, match="nimble-escape does this as a Bonus Action"):
        table.play("ada use disengage")


def test_the_unconscious_drop_their_weapon_and_take_it_up_on_their_turn():
    table = duel("ogre", "knight", at=(4, 2))

    table.play("gm add foe unconscious", "gm remove foe unconscious", "ada move 0,2")
    assert table.question is None  # no Opportunity Attack with a sword on the floor
    table.play("ada end")

    assert table["foe"].conditions == ("prone",)


def test_one_who_is_moved_away_from_its_weapon_has_to_go_back_for_it():
    table = duel("ogre", "knight", at=(6, 2))

    table.play("gm add foe unconscious", "gm place foe 9,2", "gm remove foe unconscious", "ada end")
    assert table.offer("foe", "greatsword").why_not == "it has dropped that"
    assert not table.offer("foe", "heavy-crossbow").why_not
    table.play("foe use stand", "foe move 7,2")

    assert not table.offer("foe", "greatsword").why_not


def test_one_whom_the_game_master_takes_out_lets_go_and_stops_concentrating():
    table = scene(
        ("ada", caster("bless"), (2, 2)), ("alf", block(), (2, 3)), ("foe", "ogre", (9, 9))
    )
    table.play("ada use bless alf")
    assert table["alf"].conditions

    table.play("gm dismiss ada")

    assert not table["alf"].conditions


def test_every_entry_of_the_packs_has_a_card_made_from_its_mechanics():
    rules = Dnd5e()
    library = rules.library()
    kinds = [kind for kind in rules.kinds if kind not in ("creatures", "summons")]
    cards = {(k, each): rules.card(library.get(k, each)) for k in kinds for each in library.ids(k)}

    assert all(cards.values())
    assert cards["spells", "fireball"].subtitle == "Level 3 Evocation"
    assert "8d6" in cards["spells", "fireball"].sections[0].items[0][1]
    assert ("Damage", "1d8 slashing (1d10 in two hands)") in cards["weapons", "longsword"].facts
    assert ("AC", "14 + Dex, at most 2") in cards["armor", "breastplate"].facts
    assert ("Hit Point Die", "d12") in cards["classes", "barbarian"].facts


def test_a_death_save_counts_twice_by_its_face_and_not_by_its_total():
    table = fallen()
    table.play("gm add ada exhaustion", "gm add ada exhaustion")

    table.play("foe end", "al end", d20=[5])

    assert (table.rolls[-1].total, table["ada"].death_failures) == (1, 1)


@pytest.mark.parametrize(("least", "left"), [(None, 30), (1, 29)])
def test_a_penalty_takes_damage_to_0_unless_it_says_otherwise(least, left):
    weak = {"name": "Weak", "modifiers": [{"on": "damage", "dice": "-5", "least": least}]}
    table = duel(block(weapon(damage("3")), traits=[weak]), block())

    table.play("ada use sword foe", d20=[15])

    assert hp(table, "foe") == left


def test_nobody_parries_with_a_weapon_on_the_floor():
    table = duel("ogre", "knight", at=(4, 2))

    table.play("gm add foe empty-handed", "ada use greatclub foe", d20=[12])

    assert (table.question, hp(table, "foe") < 52) == (None, True)
