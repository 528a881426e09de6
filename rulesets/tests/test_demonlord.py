"""The preview: its example of play, and its complex, simple and extra actions."""

import pytest
from demonlord_scenes import (
    ALL_WAIT,
    BOW,
    BRUTE,
    CASTER,
    HERO,
    SWORD,
    core,
    damage,
    edge,
    finish_round,
    offered,
    refused,
    rolled_edge,
    scene,
)

import fracas
from fracas.events import Roll
from fracas.testing import Scene

EXAMPLE = """
dice d20 12 8 17 5 9 10
dice d6 5 5 4 6 2 2 2 3 3 6 2 2 3 4 4
joe use charge a
bobby use mystic-darts a a leader
mindy use wait
stacee use wait
leader use wait
b use charge joe side=east
c use charge joe side=west
c end
stacee use prayer mindy
stacee use charge c side=north-west
mindy move 11,9
mindy use short-sword leader
mindy end
leader use withdraw 9,9
leader use fire-blast 11,9
leader end
"""


def test_the_example_of_play_from_the_designers_preview():
    table = fracas.Table(fracas.load("the-example-of-play"))
    everyone = table.fight.creatures
    numbers = [(me.stats.speed, me.stats.defense, me.stats.health) for me in everyone]
    assert numbers == [(12, 15, 23), (12, 10, 13), (10, 14, 16), (10, 13, 19), *[(10, 12, 20)] * 4]
    assert not table.seats.app

    table.run(EXAMPLE)

    rolls = [event for event in table.log if isinstance(event, Roll)]
    assert [roll.total for roll in rolls] == [15, 12, 10, 2, 7, 16, 5, 3, 18, 2, 11, 13]
    assert sum(len(part.faces) for roll in rolls for part in roll.parts) == 21
    taken = {"joe": 5, "mindy": 11, "bobby": 0, "stacee": 0, "b": 0, "c": 0, "leader": 4}
    assert {who: damage(table, who) for who in taken} == taken
    badges = [badge.id for badge in table.view().tokens["mindy"].badges]
    assert (table["a"].state, badges) == ("dead", ["injured"])
    places = [table[who].at for who in ("joe", "b", "c", "stacee")]
    assert places == [(5, 5), (6, 5), (4, 5), (3, 4)]
    assert table.fight.state.round == 2
    assert [me.id for me in table.acting] == ["joe", "bobby", "mindy", "stacee"]


def test_fast_turns_come_before_slow_ones_and_players_before_the_gm():
    table = scene()
    table.play()
    assert table.acting == ["ada", "bo"]
    table.play("bo move 1,19", "ada use wait")
    assert table.acting == ["brute", "other"]
    table.play("other move 18,19", "brute end")
    assert table.acting == ["ada"]
    table.play("ada end")
    assert table.acting == ["brute"]


def test_a_fast_turn_has_one_action():
    table = scene()
    table.play("ada move 2,3")
    refused(table, "ada use sword brute", "only one action")


def test_a_slow_turn_has_two_actions_and_only_one_may_be_complex():
    table = scene()
    table.play(*ALL_WAIT, "ada use sword brute", d20=[1])
    refused(table, "ada use run 2,3", "only one action a round may be complex")
    refused(table, "bo move 1,19", "not Bo’s turn")
    table.play("ada move 2,3")
    refused(table, "ada move 2,2", "both actions are spent")


def test_a_fifth_level_warrior_attacks_twice_on_a_slow_turn():
    table = scene({"path": "warrior", "level": 5})
    table.play(*ALL_WAIT, *["ada use sword brute"] * 2, d20=[11, 11], d6=[1, 2, 3, 1, 4, 5])
    assert damage(table, "brute") == (2 + 3 + 2) + (4 + 5 + 2)


def test_an_advance_covers_speed_and_a_run_twice_that():
    table = scene()
    refused(table, "bo move 11,19", "too far")
    table.play("bo use run 18,19")
    assert table["bo"].at == (18, 19)


def test_friends_block_the_way_unless_they_are_prone():
    table = Scene("demonlord", map={"width": 6, "height": 1})
    for name, side, x in (("ada", "heroes", 0), ("bo", "heroes", 1), ("brute", "foes", 5)):
        table.add(name, HERO if side == "heroes" else BRUTE, side, (x, 0))
    refused(table, "ada move 2,0", "no way")
    table.play("gm add bo prone", "ada move 2,0")
    assert table["ada"].at == (2, 0)


def test_leaving_reach_offers_one_free_attack_a_round():
    table = scene()
    table.play("gm place bo 4,2", "ada move 2,8", d20=[16], d6=[4])
    assert table.question == ("brute", ["free-attack", "no"])
    table.reload()
    table.play("answer free-attack")
    assert (table["ada"].at, table.badges("ada")) == ((2, 8), {"injured"})
    table.play("bo move 9,2")
    assert (table.question, table["bo"].at) == (None, (9, 2))
    finish_round(table)
    assert table["brute"].pools["extra"] == 1


def test_withdrawing_is_one_safe_yard():
    table = scene()
    refused(table, "ada use withdraw 0,2", "too far")
    table.play("ada use withdraw 1,2")
    assert (table.question, table["ada"].at) == (None, (1, 2))


def test_a_charge_shows_its_route_and_its_complication():
    table = scene(at=(13, 2))
    table.play()
    preview = table.preview("ada", "charge", "brute")
    assert (preview.path[0], preview.path[-1]) == ((2, 2), (12, 2))
    assert preview.chance == pytest.approx((9 - 3.5) / 20)
    table.play("gm place brute 14,2")
    refused(table, "ada use charge brute", "beyond a charge of 10 yards")


def test_a_free_attack_that_trips_stops_a_charge():
    trip = SWORD | {"inflicts": {"affliction": "prone", "resisted_by": "strength"}}
    table = scene(brute={"weapons": [trip]})
    table.play("gm place other 2,9", "ada use charge other", "answer yes", d20=[16, 9], d6=[1])
    assert (table["ada"].at[1], table["ada"].conditions) == (3, ("prone",))
    assert damage(table, "other") == 0


def test_complications_left_over_subtract_the_highest_die():
    table = scene({"path": "warrior"})
    afflicted = (f"gm add ada {kind}" for kind in ("impaired", "impaired", "poisoned", "fatigued"))
    table.play(*afflicted, "ada use sword brute", d20=[16], d6=[2, 5])
    assert (table.rolls[0].total, table.rolls[0].result) == (11, "miss")


def test_trickery_can_be_kept_for_a_reaction_roll():
    table = scene({"path": "rogue"}, CASTER)
    table.play("ada use sword brute trickery=no", "bo end", d20=[1])
    table.play("brute use fire-blast ada", d6=[3, 4, 4, 2], d20=[8])
    assert table.question == ("ada", ["trickery", "no"])
    table.play("answer trickery")
    assert (damage(table, "ada"), table["ada"].pools["trickery"]) == (5, 0)


def test_cover_hinders_a_shot():
    table = scene(at=(8, 2), map={"walls": [[8, 0, 8, 2.5]]})
    table.play()
    assert table.preview("ada", "bow", "brute").chance == pytest.approx((9 - 3.5) / 20)


@pytest.mark.parametrize(
    ("total", "defense", "extra"),
    [(20, 16, False), (21, 16, True), (19, 10, False), (20, 15, True)],
)
def test_twenty_plus_must_also_beat_the_target_by_five(total, defense, extra):
    table = scene({"strength": 12, "weapons": [SWORD | {"on_20": "1d6"}]}, {"defense": defense})
    table.play("ada use sword brute", d20=[total - 2], d6=[1] + [6] * extra)
    assert damage(table, "brute") == 3 + 6 * extra


def test_defenseless_sets_armor_rating_to_five_and_leaves_speed_alone():
    table = scene(brute={"defense": 16})
    table.play("gm add brute defenseless", "ada use sword brute", "bo end", d20=[6], d6=[1])
    assert damage(table, "brute") == 3
    assert table.offer("brute", "move").aim.budget == 10
    refused(table, "brute use sword ada", "defenseless")
    table.play("gm remove brute defenseless")
    assert table.preview("ada", "sword", "brute").chance == pytest.approx(5 / 20)


def test_the_prone_are_easier_to_hit_in_reach_and_harder_beyond():
    table = scene()
    table.play("gm add brute prone")
    assert table.preview("ada", "sword", "brute").chance == pytest.approx((9 + 3.5) / 20)
    assert table.preview("bo", "bow", "brute").chance == pytest.approx((9 - 3.5) / 20)


@pytest.mark.parametrize(
    ("action", "extra", "may_move"), [("extra", 0, True), ("simple", 1, False)]
)
def test_standing_takes_the_extra_action_or_a_simple_one(action, extra, may_move):
    table = scene()
    table.play("gm add bo prone")
    refused(table, "bo move 6,19", "too far")
    table.play(f"bo use stand action={action}")
    assert (table["bo"].conditions, table["bo"].pools["extra"]) == ((), extra)
    assert (not table.offer("bo", "move").why_not) == may_move


@pytest.mark.parametrize("kind", ["slowed", "frightened", "stunned", "surprised"])
def test_some_afflictions_forbid_a_fast_turn(kind):
    table = scene()
    table.play(f"gm add ada {kind}")
    assert table.acting == ["bo"]


def test_the_dazed_may_advance_once_and_make_no_free_attack():
    table = scene()
    table.play("gm add brute dazed", "gm add ada dazed", *ALL_WAIT, "ada move 2,8")
    assert table.question is None
    refused(table, "ada move 2,9", "dazed")


def test_a_blast_catches_friends_and_the_stunned_cannot_halve_it():
    table = scene(CASTER)
    table.play("gm place bo 4,2", "gm add brute stunned")
    table.play("ada use fire-blast 5,2", d6=[1, 2, 4], d20=[10])
    assert (damage(table, "bo"), damage(table, "brute")) == (3, 7)


def test_spare_darts_follow_the_first_and_power_one_gives_one_casting():
    table = scene(CASTER)
    table.play("ada use mystic-darts brute other", d6=[1, 2, 6])
    assert (damage(table, "brute"), damage(table, "other")) == (3, 6)
    finish_round(table)
    refused(table, "ada use mystic-darts brute", "no castings")


def test_an_unused_prayer_lapses_with_the_round():
    table = scene(CASTER)
    table.play("ada use prayer bo")
    assert table["bo"].conditions == ("prayer",)
    finish_round(table)
    assert table["bo"].conditions == ()


def test_two_advances_two_withdrawals_or_an_advance_and_a_charge_fill_a_slow_turn():
    table = scene()
    table.play(*ALL_WAIT, "ada use withdraw 1,2", "ada use withdraw 0,2")
    table.play("bo move 0,9", "bo use charge brute", d20=[1], d6=[1])
    assert (table["ada"].at, table["bo"].at[1], table.rolls[0].by) == ((0, 2), 3, "bo")
    table.play("bo end", "other move 19,9", "other move 19,0")
    assert table["other"].at == (19, 0)


def test_a_move_is_not_taken_up_again_after_an_attack():
    table = scene(at=(5, 2))
    table.play(*ALL_WAIT, "ada move 4,2", "ada use sword brute", d20=[1])
    refused(table, "ada move 4,3", "both actions are spent")


def test_a_charge_hinders_only_its_own_roll_and_ends_at_the_target():
    table = scene(at=(6, 2))
    table.play("ada use charge brute", d20=[1], d6=[1])
    assert (rolled_edge(table.rolls[0]), edge(table, "ada", "sword", "brute")) == (-1, 0)
    assert "onward" not in offered(table, "ada")


@pytest.mark.parametrize("line", ["move 2,8", "use run 2,18", "use charge other"])
def test_advancing_running_and_charging_provoke_before_the_mover_has_left(line):
    table = scene()
    table.play("gm place other 2,9", f"ada {line}")
    assert (table.question, table["ada"].at[1]) == (("brute", ["free-attack", "no"]), 3)


def test_being_shoved_provokes_nothing():
    table = scene({"strength": 13})
    table.play("gm place bo 3,3", "ada use maneuver brute kind=shove", d20=[10])
    assert (table["brute"].at, table.question) == ((7, 2), None)


def test_the_fifth_level_warrior_has_one_attack_when_fast_and_a_charge_is_still_complex():
    table = scene({"path": "warrior", "level": 5})
    table.play()
    assert [table.offer("ada", key).cost for key in ("sword", "charge")] == ["Simple", "Complex"]
    table.play("ada use sword brute", d20=[1], d6=[1])
    refused(table, "ada use sword brute", "only one action")
    table = scene({"path": "warrior", "level": 4})
    table.play(*ALL_WAIT, "ada use sword brute", d20=[1], d6=[1])
    refused(table, "ada use sword brute", "may be complex")


@pytest.mark.parametrize(("level", "d6"), [(1, [6, 1]), (2, [6, 1, 1])])
def test_a_warrior_has_an_asset_then_an_extra_die_and_nothing_on_twenty(level, d6):
    table = scene({"path": "warrior", "level": level})
    table.play("ada use sword brute", d20=[20], d6=d6)
    assert (table.rolls[0].total, table.rolls[0].result) == (26, "hit")
    assert damage(table, "brute") == 2 + level


@pytest.mark.parametrize(("face", "bonus", "result"), [(1, 11, "hit"), (20, -9, "miss")])
def test_a_natural_one_or_twenty_is_just_a_number(face, bonus, result):
    table = scene({"strength": 10 + bonus})
    table.play("ada use sword brute", d20=[face])
    assert table.rolls[0].result == result


def test_trickery_is_one_asset_a_round_and_no_damage():
    table = scene({"path": "rogue", "level": 2})
    table.play("ada use sword brute", d20=[20], d6=[6, 1])
    assert (damage(table, "brute"), edge(table, "ada", "sword", "brute")) == (3, 0)
    finish_round(table)
    assert edge(table, "ada", "sword", "brute") == 1


def test_drawing_a_weapon_forfeits_the_free_attack():
    table = scene({"weapons": [BOW, SWORD]})
    table.play("ada use sword brute", "bo end", "brute move 9,2", d20=[1])
    assert (table["ada"].held, table["ada"].pools["extra"], table.question) == (["sword"], 0, None)


def test_a_weapon_may_be_drawn_with_a_simple_action_instead():
    table = scene({"weapons": [BOW, SWORD]})
    table.play("ada use draw action=simple", "bo end", "brute move 9,2")
    assert table.question == ("ada", ["free-attack", "no"])


def test_with_the_extra_action_spent_a_stowed_weapon_cannot_attack():
    table = scene()
    table.play("gm set ada extra 0")
    refused(table, "ada use bow brute", "not in hand, and this round’s extra action is spent")


def test_a_door_takes_the_extra_action():
    table = scene(map={"doors": [{"at": [2, 2, 3, 2]}]})
    table.play("ada use door-1")
    assert (table.table.fight.state.open_doors, table["ada"].pools["extra"]) == ([0], 0)
    assert "sword" in offered(table, "ada")


def test_reloading_is_simple_so_a_crossbow_shoots_every_slow_turn():
    table = scene({"weapons": ["crossbow"]})
    table.play("ada use crossbow brute", d20=[12], d6=[3, 4])
    finish_round(table)
    refused(table, "ada use crossbow brute", "must be reloaded")
    table.play(*ALL_WAIT, "ada use reload", "ada use crossbow brute", d20=[12], d6=[1, 1])
    assert damage(table, "brute") == 9


def test_a_potion_is_simple_and_heals_at_once_and_the_next_must_be_retrieved():
    table = scene({"potions": 2})
    table.play("gm damage ada 8", *ALL_WAIT, "ada use sword brute", "ada use potion ada", d20=[1])
    assert damage(table, "ada") == 5
    finish_round(table)
    assert "potion" not in offered(table, "ada")
    table.play(*ALL_WAIT, "ada use retrieve", "ada use potion ada")
    assert (damage(table, "ada"), table["ada"].pools["potions"]) == (2, 0)


def test_what_each_action_costs():
    table = scene(CASTER | {"spells": [*CASTER["spells"], "soot-shroud"]})
    table.play("ada use soot-shroud ada")
    costs = {offer.id: offer.cost for offer in table.table.offers("ada")}
    hard = "sword charge mystic-darts fire-blast concentrate run defend help prepare hide maneuver"
    assert {costs[key] for key in [*hard.split(), "end-effect"]} == {"Complex"}
    assert {costs[key] for key in ("move", "withdraw", "prayer")} == {"Simple"}
    assert not {"retreat", "rush"} & set(costs)


def test_prayer_reaches_twenty_yards_or_the_caster_and_is_spent_by_the_next_roll():
    table = scene(CASTER, map={"width": 30})
    table.play(*ALL_WAIT, "gm place bo 23,2")
    refused(table, "ada use prayer bo", "reaches 20 yards")
    table.play("ada use prayer ada", "ada use sword brute", d20=[1], d6=[4])
    assert (table.rolls[0].total, table["ada"].conditions) == (5, ())


def test_darts_reach_a_hundred_yards():
    table = scene(CASTER, at=(102, 2), map={"width": 110})
    table.play("gm place other 103,2")
    refused(table, "ada use mystic-darts other", "reaches 100 yards")
    table.play("ada use mystic-darts brute", d6=[1, 2, 3])
    assert damage(table, "brute") == 6


def test_the_cone_is_as_wide_as_it_is_long():
    table = scene(CASTER, at=(5, 3))
    table.play("gm place bo 3,3", "gm place other 6,2")
    table.play("ada use fire-blast 5,2", d6=[3, 4, 4], d20=[9])
    assert [damage(table, who) for who in ("brute", "bo", "other")] == [11, 0, 0]


def test_the_immobilized_cannot_advance_withdraw_run_or_charge():
    table = scene()
    table.play("gm add ada immobilized")
    assert offered(table, "ada") & {"move", "withdraw", "run", "charge", "sword"} == {"sword"}


def test_the_dazed_have_no_extra_action():
    table = scene()
    table.play("gm add ada dazed", "gm add ada prone")
    assert offered(table, "ada") == {"move", "wait", "end"}


def test_each_profile_speaks_its_own_words():
    for table, said in ((scene, "1 asset against Armor Rating"), (core, "1 boon against Defense")):
        made = table({"path": "warrior"})
        made.play()
        assert said in made.preview("ada", "sword", "brute").summary


def test_a_fifth_level_warrior_attacks_with_two_weapons_as_a_simple_action():
    table = scene({"path": "warrior", "level": 5, "weapons": ["sword", "dagger"]})
    table.play(*ALL_WAIT, *["ada use two-weapons brute"] * 2, d20=[1, 1], d6=[1, 1])
    assert len(table.rolls) == 2


def test_a_hero_may_list_the_published_twenty_plus_talents():
    table = scene({"path": "warrior", "level": 2, "twenty_plus": ["forceful-strike"]})
    table.play("ada use sword brute", d20=[19], d6=[1, 1, 1, 6])
    assert damage(table, "brute") == 1 + 1 + 6 + 2


def test_a_second_turn_brings_no_second_complex_action():
    table = scene({"twenty_plus": ["exploit-opportunity"]})
    table.play("ada use sword brute", "ada end", d20=[20], d6=[1])
    refused(table, "ada use sword brute", "only one action a round may be complex")
    table.play("ada move 2,3")
    finish_round(table)
    assert "sword" in offered(table, "ada")
