"""The app's touches in 5e: a clear shot, cover, Misty Step, Help, Ready and marks."""

import pytest
from dnd5e_features import company
from dnd5e_heroes import DUMMY, hero
from dnd5e_scenes import block, caster, damage, scene, weapon
from test_dnd5e_tactics import PAL, turn

from fracas.geometry.grid import distance

ARCHER = block(weapon(name="Bow", range=80))


def test_an_archer_steps_aside_to_shoot_past_a_friend():
    table = company(ARCHER, at=(12, 2), aid=(PAL, (4, 2)))
    assert table.table.fight.cover(table["ada"], table["foe"], creatures=True)
    table.play("auto")
    assert not table.table.fight.cover(table["ada"], table["foe"], creatures=True)
    assert turn(table) == ["Bow"]


@pytest.mark.parametrize(("foe", "is_covered"), [(ARCHER, True), (DUMMY, False)])
def test_an_archer_ends_its_turn_behind_a_barricade_if_it_is_shot_at(foe, is_covered):
    rows = ["." * 20] * 5 + ["...c" + "." * 16] + ["." * 20] * 4
    drawn = {"width": 20, "height": 10, "rows": rows}
    table = scene(("ada", ARCHER, (2, 3)), ("foe", foe, (15, 5)), map=drawn)
    table.play()
    assert turn(table) == ["Bow"]
    assert bool(table.table.fight.cover(table["foe"], table["ada"])) == is_covered


@pytest.mark.parametrize(("left", "used"), [(15, ["Misty Step", "Fire Bolt"]), (16, ["Sword"])])
def test_a_bloodied_caster_teleports_out_of_melee(left, used):
    table = company(caster("misty-step", "fire-bolt"), pools={"hp": left})
    table.play("gm temperament ada caster")
    assert turn(table) == used
    assert table["ada"].pools["slot-2"] == 3 - (left == 15)
    assert left > 15 or distance(table["ada"], table["foe"]) >= 6


def test_one_who_cannot_wound_the_enemy_helps_a_friend():
    table = company(block(), block(immunities=["slashing"]), aid=(PAL, (4, 2)))
    assert turn(table) == ["Help attack"]
    assert "distracted" in table["foe"].conditions


def test_one_who_holds_the_line_readies_a_blow():
    pack = {name: (block(), (10, y)) for name, y in (("orc", 1), ("elf", 3), ("imp", 4))}
    table = company(block(), block(), (10, 2), aid=(PAL, (0, 9)), **pack)
    assert turn(table) == ["Ready"]
    table.play("foe move 4,2")
    while table.acting != ["orc"]:
        table.play("auto")
    assert any(getattr(e, "action", "") == "Readied action: Sword" for e in table.table.log)


def test_a_mark_is_moved_before_the_shot_and_onto_its_target():
    table = company(hero("ranger"), at=(12, 2), orc=(DUMMY, (12, 6)), elf=(DUMMY, (12, 9), 9))
    table.play("ada use hunters-mark foe", "ada end", "gm damage foe 999", "orc end", "elf end")
    before = len(table.table.log)
    assert turn(table)[0] == "Move Hunter’s Mark"
    mark, shot, *_ = (e for e in table.table.log[before:] if e.type == "acted")
    assert mark.targets == shot.targets


def test_no_slot_is_spent_rebuking_one_who_is_immune_to_fire():
    table = company(caster("hellish-rebuke"), block(immunities=["fire"]))
    table.play("ada end", "dice d20 always 15", "foe use sword ada", "auto")
    assert table["ada"].pools["slot-1"] == 4


def test_the_paralyzed_take_no_free_action():
    table = company(hero("barbarian", 15))
    while table.question:
        table.play("auto")
    table.play("ada use rage")
    while table.acting == ["ada"] and table.table.fight.flow.interludes:
        table.play("ada end")
    table.play("gm add ada paralyzed")
    assert turn(table) == []


def test_a_caster_who_walked_into_melee_does_not_teleport_out_before_acting():
    table = company(caster("misty-step", "fire-bolt"), at=(4, 2), pools={"hp": 15})
    table.play("gm temperament ada caster", "ada move 3,2")
    assert turn(table)[0] == "Sword"


def test_an_archer_does_not_back_out_of_a_long_reach():
    table = company(ARCHER, block(weapon(reach=10)), (4, 2))
    assert turn(table) == ["Bow"] and table["ada"].at == (2, 2)


def test_a_javelin_does_not_make_a_skirmisher():
    table = company(block(weapon(), weapon(name="Javelin", reach=5, range=30)), at=(14, 2))
    turn(table)
    assert distance(table["ada"], table["foe"]) == 6


def _entranced(ada, **others):
    """The foe is beside Ada, under her friend's Hypnotic Pattern."""
    table = company(ada, ally=(caster("hypnotic-pattern"), (2, 9)), **others)
    table.play("ada end", "foe end", "dice d20 always 1", "ally use hypnotic-pattern 3,0")
    while table.acting != ["ada"]:
        table.play(f"{table.acting[0]} end")
    assert "charmed" in table["foe"].conditions
    table.play("dice d20 always 15")
    return table


@pytest.mark.parametrize("others", [{}, {"orc": (DUMMY, (2, 8))}])
def test_the_entranced_are_left_until_last(others):
    table = _entranced(block(), **others)
    assert turn(table) == ["Sword"]
    assert ("charmed" in table["foe"].conditions) == bool(others)


def test_no_opportunity_attack_ends_a_turning():
    table = company(hero("cleric", 2), block(type="undead"))
    table.play("dice d20 always 1", "ada use turn-undead", "ada end")
    while table.acting != ["ada"] or table.question:
        table.play("auto")
    assert distance(table["ada"], table["foe"]) > 1 and table["ada"].pools["reaction"]
    assert not any("Opportunity" in getattr(e, "action", "") for e in table.table.log)


@pytest.mark.parametrize(("kind", "struck"), [("fire", "foe"), ("slashing", "orc")])
def test_a_felled_troll_is_burned_but_not_hacked_at(kind, struck):
    knits = {"behaviour": "regeneration", "amount": 5, "stopped_by": ["fire"], "undying": True}
    table = company(block(weapon(damage("1d8", kind))), block(traits=[knits]), orc=(DUMMY, (6, 2)))
    table.play("gm damage foe 999")
    turn(table)
    assert [e.targets for e in table.table.log if e.type == "acted"][:1] == [[struck]]


def test_nobody_helps_against_a_felled_troll():
    knits = {"behaviour": "regeneration", "amount": 5, "stopped_by": ["fire"], "undying": True}
    table = company(block(), block(traits=[knits]), aid=(PAL, (4, 2)))
    table.play("gm damage foe 999")
    assert turn(table) == ["Dodge"]


def test_the_way_round_a_friends_moonbeam_is_taken_at_the_table_too():
    table = company(block(), at=(8, 2), ally=(caster("moonbeam"), (2, 9)))
    table.play("ada end", "foe end", "ally use moonbeam 5,2", "ally end")
    assert turn(table) == ["Sword"]
    assert table["ada"].pools["hp"] == table["ada"].stats.hp
