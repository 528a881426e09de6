"""The round as it is declared and carried out, and the book's numbers."""

import pytest
from bx_scenes import HERO, LOST, SWORD, TIED, hp, refused, rolls, scene

import fracas
from fracas import registry
from fracas.display import Plan
from fracas.testing import Scene
from fracas_bx import tables

# Set-up and initiative


def test_each_monster_rolls_its_own_hit_points_unless_they_are_given():
    table = Scene("bx")
    table.add("hilda", HERO, "party", (0, 0))
    table.add("weak", "goblin", "monsters", (5, 0))
    table.add("given", "goblin", "monsters", (5, 1), pools={"hp": 6})
    table.add("ogre", "ogre", "monsters", (5, 2))
    table.play(d8=[1, 2, 3, 4, 5])
    assert hp(table, "weak", "given", "ogre") == [1, 6, 15]
    table.play("gm damage ogre 3", "gm heal ogre 9")
    assert hp(table, "ogre") == [15]


def test_given_initiative_holds_for_the_first_round_only():
    table = scene(LOST)
    table.play("hilda end")
    assert not rolls(table, "Initiative")
    table.play("foe end", d6=[6, 1])
    groups = table.table.view().strip.groups
    assert [(g.label, g.note) for g in groups] == [
        ("Party", "Initiative 6"),
        ("Monsters", "Initiative 1"),
    ]


def test_three_sides_act_from_the_highest_roll_down():
    table = scene((3, 1))
    table.add("rival", "gnoll", "rivals", (1, 2), initiative=6, pools={"hp": 9})
    table.play("hilda use sword foe")
    assert (table.acting, rolls(table, "Attack")) == (["rival"], [])
    table.play("rival use weapon hilda", d20=[2, 2])
    assert [roll.by for roll in rolls(table, "Attack")] == ["rival", "hilda"]
    assert table.acting == ["foe"]


# Declaring


def test_nothing_resolves_until_the_whole_party_has_declared():
    table = scene(at=(8, 2), friend=True)
    table.play("hilda move 4,2", "hilda use bow foe")
    assert (table["hilda"].at, table.rolls, table.acting) == ((2, 2), [], ["finn"])
    view = table.table.view()
    assert view.plans == (Plan("hilda", ((2, 2), (3, 2), (4, 2)), "foe"),)
    assert view.strip.groups[0].slots[0].note == "Move, Bow"
    table.reload()
    table.play("finn end", d20=[2])
    assert (table["hilda"].at, table.acting) == ((4, 2), ["foe"])


def test_missiles_come_before_melee_whatever_the_order_declared():
    table = scene(friend=True, more=[("orc", (9, 9))])
    table.play("hilda use sword foe", "finn use bow foe2", d20=[2, 2])
    assert [roll.by for roll in rolls(table, "Attack")] == ["finn", "hilda"]


def test_a_character_killed_by_the_winners_never_strikes():
    table = scene(LOST, {"hp": 3}, friend=True)
    table.play("hilda use sword foe", "finn end", "foe use weapon hilda", d20=[14], d6=[3, 1, 2])
    assert table["hilda"].state == "dead"
    assert [roll.by for roll in rolls(table, "Attack")] == ["foe"]


def test_an_attack_is_judged_from_the_declared_position():
    table = scene(at=(7, 2))
    table.play("hilda move 6,2")
    refused(table, "hilda use bow foe", "too close")
    table.play("hilda use sword foe", d20=[13], d8=[2])
    assert hp(table, "foe") == [3]


def test_friends_may_take_a_square_that_is_being_left_but_not_one_that_is_spoken_for():
    table = scene(at=(15, 2), friend=True)
    table.play("hilda move 4,2")
    refused(table, "finn move 4,2", "taken by Hilda")
    table.play("finn move 2,2", "finn end", "hilda end")
    assert (table["hilda"].at, table["finn"].at) == ((4, 2), (2, 2))


def test_melee_on_a_foe_within_a_move_closes_with_it():
    table = scene(at=(7, 2), more=[("orc", (8, 3))])
    refused(table, "hilda use sword foe2", "even after a move of 20 ft")
    table.play("hilda use sword foe", d20=[2])
    assert table["hilda"].at == (6, 2)


def test_a_character_can_hold_ground_and_strike_a_foe_that_moves_first():
    table = scene(LOST, at=(11, 2))
    table.play("hilda use hold", "hilda use sword foe", "foe use weapon hilda", d20=[2, 20], d8=[5])
    assert (table["hilda"].at, table.table.outcome) == ((2, 2), "party")


def test_a_declared_move_is_lost_to_a_foe_that_closes_first():
    table = scene(LOST, at=(6, 2))
    table.play("hilda move 2,6", "hilda end", "foe move 3,2", "foe end")
    assert table["hilda"].at == (2, 2)


def test_a_move_to_a_square_that_was_taken_ends_beside_it():
    table = scene(LOST, at=(9, 2))
    table.play("hilda move 6,2", "hilda end", "foe move 6,2", "foe end")
    assert table["hilda"].at == (5, 2)


def test_with_its_target_down_an_attack_goes_to_another_in_reach_or_is_lost():
    near = scene(friend=True, more=[("skeleton", (3, 4))])
    near.play("hilda use sword foe", "finn use sword foe", d20=[20, 20], d8=[5, 2])
    assert hp(near, "foe", "foe2") == [0, 3]
    far = scene(friend=True, more=[("skeleton", (9, 9))])
    far.play("hilda use sword foe", "finn use sword foe", d20=[20], d8=[5])
    assert len(rolls(far, "Attack")) == 1


def test_the_player_picks_among_several_new_targets():
    table = scene(friend=True, more=[("skeleton", (3, 4)), ("skeleton", (2, 4))])
    table.play("hilda use sword foe", "finn use sword foe", d20=[20, 20], d8=[5, 2])
    assert table.question == ("finn", ["foe2", "foe3"])
    table.reload()
    table.play("answer foe3")
    assert hp(table, "foe2", "foe3") == [5, 3]


def test_a_door_is_opened_in_the_movement_step_and_only_once():
    door = {"doors": [{"at": [3, 2, 3, 4]}]}
    table = scene(at=(9, 9), friend=True, map=door)
    table.play("hilda use door-1")
    assert table.table.fight.state.open_doors == []
    table.play("finn use door-1")
    assert table.table.fight.state.open_doors == [0]


# Ties and slow weapons


def test_on_a_tie_two_can_kill_each_other():
    table = scene(TIED, {"hp": 4})
    table.play("hilda use sword foe")
    assert (table.acting, table.rolls) == (["foe"], [])
    table.play("foe use weapon hilda", d20=[20, 20], d8=[5], d6=[4])
    assert (table["hilda"].state, table["foe"].state) == ("dead", "dead")
    assert table.table.outcome == "draw"


def test_on_a_tie_a_monster_shot_dead_still_strikes_in_melee():
    table = scene(TIED, at=(3, 4), friend=True, hp=1)
    table.play("hilda use bow foe", "finn end", "foe use weapon finn", d20=[20, 20], d4=[1], d6=[3])
    assert (hp(table, "foe", "finn"), table.table.outcome) == ([0, 5], "party")


def test_a_slow_weapon_strikes_after_the_monsters_though_the_party_won():
    table = scene(friend=True, hp=30)
    table.play("hilda use great-sword foe", "finn use sword foe", d20=[2])
    table.play("foe use weapon hilda", d20=[2, 2])
    assert [roll.by for roll in rolls(table, "Attack")] == ["finn", "foe", "hilda"]


# Leaving melee


def test_a_fighting_withdrawal_is_at_half_rate_and_may_attack():
    table = scene()
    refused(table, "hilda move 2,5", "too far")
    refused(table, "hilda move 3,3", "clear of the foes")
    table.play("hilda move 0,2", "hilda use bow foe", d20=[2])
    assert table["hilda"].at == (0, 2)


def test_a_retreat_is_at_full_rate_with_foes_at_plus_2_and_no_shield():
    table = scene(LOST, {"shield": True})
    table.play("hilda use retreat 2,6")
    assert table.acting == ["foe"]
    table.play("foe use weapon hilda", d20=[12], d6=[3, 1, 2])
    assert (hp(table, "hilda"), table["hilda"].at, table["hilda"].conditions) == ([5], (2, 6), ())


def test_a_monster_cannot_move_after_it_has_attacked():
    table = scene(foe="ghoul")
    table.play("hilda end", "foe use bite hilda")
    refused(table, "foe move 5,2", "movement comes before attacks")


# Ghouls


def test_a_ghoul_has_two_claws_and_a_bite():
    table = scene(foe="ghoul")
    table.play("hilda end", "foe use claw hilda", "foe use claw hilda")
    refused(table, "foe use claw hilda", "used up")
    table.play("foe use bite hilda", d20=[2, 2, 2])
    assert table.table.fight.state.round == 2


def test_a_monster_keeps_to_one_routine():
    attacks = [SWORD | {"count": 2}, {"name": "Bite", "damage": "1d4", "routine": 2}]
    foe = {"kind": "monster", "ac": 6, "hit_dice": 1, "morale": 12, "attacks": attacks}
    table = scene(foe=foe)
    table.play("hilda end", "foe use sword hilda")
    refused(table, "foe use bite hilda", "not with what it has declared")


@pytest.mark.parametrize(
    ("calling", "save", "turns"),
    [("fighter", [14], []), ("fighter", [13], [1, 2]), ("elf", [], [])],
)
def test_a_ghouls_touch_paralyses_on_a_failed_save_but_never_an_elf(calling, save, turns):
    table = scene(hero={"calling": calling}, foe="ghoul", friend=True)
    table.play("hilda end", "finn end", "foe use claw hilda")
    table.play("foe end", d20=[13, *save], d3=[1], d4=turns)
    lasting = [effect.until.count for effect in table.table.fight.state.effects]
    assert lasting == ([179] if turns else [])


def test_the_helpless_lose_their_action_and_are_hit_with_no_roll():
    table = scene(LOST, friend=True)
    table.play("hilda use sword foe", "finn end", "gm add hilda paralysed")
    table.play("foe use weapon hilda", d6=[3, 1, 2])
    assert (hp(table, "hilda"), rolls(table, "Attack"), table.acting) == ([5], [], ["finn"])


def test_the_app_turns_a_ghoul_from_the_paralysed_to_others():
    table = scene(foe="ghoul", friend=True)
    table.play("gm add hilda paralysed", "finn end")
    table.play("auto", d20=[2])
    assert rolls(table, "Attack")[0].target == "finn"


def test_a_wholly_helpless_party_is_defeated():
    table = scene()
    table.play("gm add hilda paralysed")
    assert table.table.outcome == "monsters"


# Content


@pytest.mark.parametrize(
    ("monster", "printed", "movement", "paralysis"),
    [
        ("goblin", (6, 19, 7, 5), 20, 16),
        ("orc", (6, 19, 6, 10), 40, 14),
        ("skeleton", (7, 19, 12, 10), 20, 14),
        ("ghoul", (6, 18, 9, 25), 30, 14),
        ("ogre", (5, 15, 10, 125), 30, 12),
        ("hobgoblin", (6, 18, 8, 15), 30, 14),
        ("gnoll", (5, 18, 8, 20), 30, 14),
    ],
)
def test_monsters_have_their_printed_numbers(monster, printed, movement, paralysis):
    block = registry.ruleset("bx")().library().creature(monster)
    assert block.figures() == dict(zip(("ac", "thac0", "morale", "xp"), printed, strict=True))
    assert (block.movement, block.own_saves.paralysis) == (movement, paralysis)


def test_the_tables_step_where_the_book_does():
    modifiers = [tables.ability_modifier(score) for score in range(3, 19)]
    assert modifiers == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    thac0s = [tables.monster_thac0(dice) for dice in (1, 2, 7, 8, 9, 10, 11, 12, 21, 22, 40)]
    assert thac0s == [19, 18, 13, 12, 12, 11, 11, 10, 6, 5, 5]


def test_an_attack_may_not_take_the_name_of_another_action():
    with pytest.raises(fracas.BadInput, match="'Retreat' needs a name of its own"):
        scene(hero={"weapons": [{"name": "Retreat", "damage": "1d4"}]}).play()


def test_a_day_of_rest_heals_1d3():
    table = scene(hero={"hp": 30})
    table.play("gm set hilda hp 1")
    party = fracas.Party.of(table.table.fight, table.table.arena.encounter, "party", "Ours")
    rested, log = party.do("rest", {"days": 2}, seed=1)
    (dice,) = log[0].parts
    assert (len(dice.faces), dice.sides) == (2, 3)
    assert rested.members[0].pools["hp"] == 1 + dice.value


def test_an_end_straight_after_the_last_attack_changes_nothing():
    table = scene()
    table.play("hilda use sword foe", "hilda end", d20=[2])
    assert table.acting == ["foe"]
    refused(table, "hilda end", "not Hilda’s turn")
    table.play("foe use weapon hilda", "foe end", d20=[2], d6=[5, 2])
    assert (table.table.fight.state.round, table.acting) == (2, ["hilda"])


def test_that_end_does_not_cost_a_turn_in_the_next_round():
    table = Scene("bx")
    table.add("hilda", HERO, "red", (2, 2), initiative=5)
    table.add("finn", HERO, "blue", (3, 2), initiative=2)
    table.play("hilda use sword finn", "hilda end", "finn use sword hilda", "finn end", d20=[2, 2])
    assert (table.table.fight.state.round, table.acting) == (2, ["hilda", "finn"])


def test_setting_a_monsters_hit_points_above_its_roll_raises_its_maximum():
    table = Scene("bx")
    table.add("aldith", "aldith", "party", (0, 0))
    table.add("orc", "orc", "monsters", (5, 5))
    table.play("gm set orc hp 6", "gm damage orc 3", "gm heal orc 9", d8=[2])
    assert table["orc"].pools == {"hp": 6, "max-hp": 6}
