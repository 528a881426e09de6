"""The app's touches in 5e: a clear shot, cover, Misty Step, Help, Ready and marks."""

import pytest
from dnd5e_features import company
from dnd5e_heroes import DUMMY, hero
from dnd5e_scenes import block, caster, scene, weapon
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
