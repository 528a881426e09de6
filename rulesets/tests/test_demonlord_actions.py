"""The published actions, attack options and attribute attacks, which both profiles have."""

import pytest
from demonlord_scenes import (
    ALL_WAIT,
    BOW,
    BRUTE,
    HERO,
    SWORD,
    both_profiles,
    damage,
    edge,
    finish_round,
    offered,
    refused,
    rolled_edge,
    rounds_with,
    scene,
)

from fracas.events import Note
from fracas.geometry.grid import distance
from fracas.offers import Order
from fracas.testing import Scene

pytestmark = both_profiles


@pytest.fixture
def make(profile):
    return lambda *args, **fields: scene(*args, profile=profile, **fields)


def test_melee_uses_strength_finesse_the_better_and_ranged_agility(make):
    table = make({"strength": 11, "agility": 13, "weapons": ["sword", "dagger", "bow"]})
    table.play()
    shown = [table.preview("ada", key, "brute").summary[:2] for key in ("sword", "dagger", "bow")]
    assert shown == ["+1", "+3", "+3"]


def test_two_weapons_on_one_target_take_two_banes_and_add_the_off_hand(make):
    table = make({"weapons": ["sword", "dagger"]})
    table.play("ada use two-weapons brute", d20=[14], d6=[1, 2, 4], d3=[3])
    assert (table.rolls[0].total, damage(table, "brute")) == (12, 9)


def test_two_weapons_on_two_targets_take_three_banes_each(make):
    table = make({"weapons": ["sword", "dagger"]})
    table.play(
        "gm place other 2,3", "ada use two-weapons brute other", d20=[20, 20], d6=[1] * 7, d3=[2]
    )
    assert (damage(table, "brute"), damage(table, "other")) == (3, 2)


def test_an_off_hand_pistol_that_joins_a_blow_must_be_reloaded(make):
    table = make({"weapons": ["sword", "pistol"]})
    table.play("ada use two-weapons brute", d20=[1], d6=[1, 1])
    finish_round(table)
    refused(table, "ada use two-weapons brute", "Pistol must be reloaded")


def test_a_shield_leaves_no_hand_for_a_second_weapon(make):
    table = make({"weapons": ["sword", "dagger"], "armor": ["small-shield"]})
    table.play()
    assert "two-weapons" not in offered(table, "ada")


def test_defending_hinders_attackers_and_helps_resistance_until_the_round_ends(make):
    table = make(brute={"power": 1, "spells": ["fire-blast"]})
    table.play("ada use defend", "bo end")
    assert edge(table, "brute", "sword", "ada") == -1
    table.play("brute use fire-blast ada", d6=[2, 2, 2, 1], d20=[9])
    assert (damage(table, "ada"), rounds_with(table, "ada", "defending")) == (3, 1)


@pytest.mark.parametrize(("face", "boons"), [(7, 0), (8, 1)])
def test_help_is_an_intellect_roll_for_an_ally_within_five_yards(make, face, boons):
    table = make(bo={"intellect": 12})
    table.play("gm place bo 2,8")
    refused(table, "bo use help ada", "reaches 5 yards")
    table.play("gm place bo 2,7", "bo use help ada", d20=[face])
    table.play("ada use sword brute", d20=[1], d6=[1] * boons)
    assert (rolled_edge(table.rolls[1]), table["ada"].conditions) == (boons, ())


def test_a_prepared_attack_meets_an_enemy_that_comes_near_with_a_boon(make):
    table = make(at=(9, 2))
    table.play("ada use prepare what=sword trigger=moves", "bo end", "other move 18,19")
    assert table.question is None
    table.play("brute move 3,2")
    table.reload()
    table.play("answer prepared", d20=[10], d6=[2, 4])
    assert (damage(table, "brute"), table["ada"].pools["extra"]) == (6, 0)


def test_a_prepared_attack_interrupts_an_attack(make):
    table = make(brute={"health": 3})
    table.play("ada use prepare trigger=attacks", "bo end", "brute use sword ada")
    table.play("answer prepared", d20=[10], d6=[2, 1])
    assert (table["brute"].state, {roll.by for roll in table.rolls}) == ("dead", {"ada"})


def test_any_other_trigger_is_called_by_the_player_and_lapses_with_the_round(make):
    table = make({"spells": ["flame-missile"]})
    table.play("ada use prepare what=flame-missile trigger=called", "bo end")
    table.play("ada use prepared other", d20=[9], d6=[1, 5])
    assert (damage(table, "other"), table["ada"].pools["flame-missile"]) == (5, 1)
    finish_round(table)
    table.play("ada use prepare trigger=called")
    assert rounds_with(table, "ada", "prepared") == 1


@pytest.mark.parametrize(
    ("what", "aim"),
    [
        ("maneuver", "brute kind=knock-down"),
        ("help", "bo"),
        ("stabilize", "bo"),
        ("hide", ""),
        ("find", "other"),
    ],
)
def test_other_actions_may_be_prepared_for_the_triggered_action_and_a_boon(make, what, aim):
    table = make()
    table.play("gm place bo 2,3", "gm set bo hp 0", "gm add ada heavily-obscured")
    table.play("gm add other hidden", f"ada use prepare what={what} trigger=called", "ada end")
    table.play(f"ada use prepared {aim}", d20=[9], d6=[1])
    assert (table.rolls[0].total, table.rolls[0].result) == (10, "success")
    assert (table["ada"].pools["extra"], table.acting) == (0, ["brute", "other"])
    assert "prepared" not in offered(table, "ada")


def test_a_prepared_defense_is_up_before_the_blow(make):
    table = make()
    table.play("ada use prepare what=defend trigger=attacks", "bo end", "brute use sword ada")
    table.play("answer prepared", d20=[16], d6=[1])
    assert table.rolls[0].result == "miss"


def test_a_prepared_dash_goes_where_and_when_the_player_says(make, profile):
    table, dash = make(), {"preview": "run", "core": "rush"}[profile]
    table.play(f"bo use prepare what={dash}", "ada end", "brute move 3,3", "bo use prepared 18,19")
    assert (table["bo"].at, table["bo"].pools["extra"]) == ((18, 19), 0)


@pytest.mark.parametrize(("fate", "d6", "state"), [(3, [], "up"), (1, [1], "down")])
def test_stabilizing_heals_one_and_is_harder_on_the_dying(make, fate, d6, state):
    table = make()
    table.play("gm set bo hp 0", "gm place bo 2,3")
    finish_round(table, d6=[fate])
    table.play("ada use stabilize bo", d20=[10], d6=d6)
    assert (table["bo"].state, table["bo"].pools["hp"]) == (state, int(state == "up"))


def shrouded(make):
    table = make({"spells": ["soot-shroud"]})
    table.play("ada use soot-shroud ada")
    return table


def test_one_round_lasts_through_the_next_and_concentrating_adds_another(make):
    assert rounds_with(shrouded(make), "ada", "heavily-obscured") == 2
    table = shrouded(make)
    finish_round(table)
    table.play("ada use concentrate")
    assert rounds_with(table, "ada", "heavily-obscured") == 2


@pytest.mark.parametrize(("face", "kept"), [(9, False), (10, True)])
def test_damage_forces_a_will_roll_to_keep_concentrating(make, face, kept):
    table = shrouded(make)
    table.play("gm damage ada 1", d20=[face])
    assert table.rolls[0].purpose.startswith("Will")
    assert ("heavily-obscured" in table["ada"].conditions) == kept


def test_a_spell_ends_when_its_caster_falls_or_ends_it(make):
    table = shrouded(make)
    table.play("gm damage ada 6", "gm damage ada 6", d20=[20])
    assert "heavily-obscured" not in table["ada"].conditions
    table = shrouded(make)
    finish_round(table)
    table.play("ada use end-effect")
    assert table["ada"].conditions == ()


def test_hiding_needs_heavy_obscurement_and_lasts_until_found(make):
    table = make({"agility": 12}, {"perception": 13})
    table.play("gm add ada partly-obscured")
    refused(table, "ada use hide", "sees Ada too well")
    table.play("gm add ada heavily-obscured", "ada use hide", "bo end", d20=[8])
    refused(table, "brute use sword ada", "hidden")
    table.play("other use find ada", d20=[11])
    assert "hidden" in table["ada"].conditions
    table.play("brute use find ada", d20=[9])
    assert "hidden" not in table["ada"].conditions


def test_cover_hides_a_creature_until_it_steps_out(make):
    table = make(at=(9, 2), map={"walls": [[4, 0, 4, 6], [0, 6, 3, 6]]})
    table.play("gm place other 19,2", "ada use hide", d20=[10])
    finish_round(table)
    assert "hidden" in table["ada"].conditions
    table.play("ada move 5,7")
    assert "hidden" not in table["ada"].conditions


@pytest.mark.parametrize(
    ("weapon", "option", "banes"),
    [
        *(
            ("sword", key, 1)
            for key in ("driving", "guarded", "lunging", "shifting", "unbalancing")
        ),
        *(("sword", "called", 2), ("bow", "called", 2)),
        *(("bow", "staggering", 2), ("bow", "distant", 1)),
    ],
)
def test_the_banes_of_each_attack_option(make, weapon, option, banes):
    assert edge(make(), "ada", weapon, "brute", option=option) == -banes


def test_a_driving_attack_moves_both(make):
    table = make({"strength": 12})
    table.play("ada use sword brute option=driving", d20=[20], d6=[1, 1])
    assert (table["ada"].at, table["brute"].at) == ((4, 2), (5, 2))


def test_a_guarded_attack_hinders_only_the_next_attack_even_if_it_misses(make):
    table = make()
    table.play("ada use sword brute option=guarded", "bo end", d20=[1], d6=[1])
    table.play("brute use sword ada", d20=[1], d6=[1])
    assert (rolled_edge(table.rolls[1]), edge(table, "brute", "sword", "ada")) == (-1, 0)


def test_a_lunge_adds_a_yard_and_a_distant_shot_doubles_the_range(make):
    table = make({"weapons": [SWORD, BOW | {"range": 5}]}, at=(4, 2))
    table.play("gm place other 12,2")
    refused(table, "ada use sword brute", "reaches 1 yard")
    refused(table, "ada use sword other option=lunging", "reaches 2 yards")
    refused(table, "ada use bow other", "reaches 5 yards")
    table.play("ada use bow other option=distant", d20=[20], d6=[1, 4])
    assert damage(table, "other") == 4


@pytest.mark.parametrize(("face", "d6", "provokes"), [(20, [1, 1], False), (1, [1], True)])
def test_a_shifting_hit_spares_the_free_attack(make, face, d6, provokes):
    table = make()
    table.play(*ALL_WAIT, "ada use sword brute option=shifting", "ada move 2,8", d20=[face], d6=d6)
    assert bool(table.question) == provokes


@pytest.mark.parametrize(
    "attack", ["sword brute option=unbalancing", "bow brute option=staggering"]
)
@pytest.mark.parametrize(
    ("size", "d20", "falls"), [(1, [9], True), (1, [10], False), (2, [], False)]
)
def test_a_target_no_larger_rolls_agility_or_falls(make, attack, size, d20, falls):
    table = make(brute={"size": size})
    table.play("dice d6 always 1", f"ada use {attack}", d20=[20, *d20])
    assert ("prone" in table["brute"].conditions) == falls


def test_a_called_shot_asks_the_game_master_for_its_effect(make):
    table = make()
    table.play("ada use sword brute option=called", d20=[20], d6=[1, 1, 1])
    assert any(isinstance(e, Note) and e.ruling and "called" in e.text for e in table.table.log)


@pytest.mark.parametrize(
    ("kind", "summary", "reach"),
    [
        ("disarm", "+2 against Agility 14", 1),
        ("distract", "+3 against Intellect 8", 5),
        ("feint", "+2 against Perception 15", 5),
        ("grab", "+2 against Agility 14", 1),
        ("knock-down", "+1 against Agility 14", 1),
        ("shove", "+1 against Strength 13", 1),
    ],
)
def test_what_each_attribute_attack_rolls(make, kind, summary, reach):
    ada = {"strength": 11, "agility": 12, "intellect": 13}
    table = make(ada, {"strength": 13, "agility": 14, "intellect": 8, "perception": 15})
    table.play()
    offer = table.offer("ada", "maneuver").under({"kind": kind})
    shown = offer.preview(Order(table["ada"], offer), table["brute"])
    assert (shown.summary.partition(" ·")[0], offer.aim.reach) == (summary, reach)


@pytest.mark.parametrize("kind", ["shove", "knock-down"])
@pytest.mark.parametrize(("size", "boons"), [(0.5, 1), (1, 0), (2, -1), (3, -2)])
def test_size_bears_on_a_shove_or_knock_down(make, kind, size, boons):
    table = make(brute={"size": size})
    table.play(f"ada use maneuver brute kind={kind}", d20=[1], d6=[1] * abs(boons))
    assert rolled_edge(table.rolls[0]) == boons


@pytest.mark.parametrize(("strength", "x"), [(7, 4), (10, 4), (12, 6)])
def test_a_shove_moves_one_yard_plus_strength_and_at_least_one(make, strength, x):
    table = make({"strength": strength})
    table.play("ada use maneuver brute", d20=[20])
    assert table["brute"].at == (x, 2)


def test_a_disarmed_weapon_lies_where_it_fell(make):
    table = make()
    table.play("ada use maneuver brute kind=disarm", "bo end", "gm place brute 6,2", d20=[10])
    refused(table, "brute use sword ada", "lies out of reach, at 3,2")
    assert "unarmed" in offered(table, "brute")
    table.play("gm place brute 3,3", "brute use sword ada", d20=[1])
    assert (table["brute"].held, table["brute"].dropped) == (["sword"], {})


def test_disarming_with_no_melee_weapon_takes_two_banes(make):
    table = make({"weapons": [BOW]})
    table.play("ada use maneuver brute kind=disarm", d20=[1], d6=[1, 1])
    assert rolled_edge(table.rolls[0]) == -2


def test_a_distraction_is_two_banes_on_one_roll(make):
    table = make()
    table.play("ada use maneuver brute kind=distract", "bo end", d20=[10])
    table.play("brute use sword ada", d20=[1], d6=[1, 1])
    assert (rolled_edge(table.rolls[1]), table["brute"].conditions) == (-2, ())


def test_a_feint_gives_its_maker_two_boons_on_one_attack_by_the_next_round(make):
    table = make()
    table.play("ada use maneuver brute kind=feint", d20=[10])
    finish_round(table)
    assert edge(table, "bo", "sword", "brute") == 0
    table.play("ada use sword brute", d20=[1], d6=[1, 1])
    assert (rolled_edge(table.rolls[1]), table["brute"].conditions) == (2, ())


def test_a_feint_may_spare_free_attacks_instead(make):
    table = make()
    table.play("ada use maneuver brute kind=feint-away", d20=[10])
    finish_round(table)
    table.play("ada move 2,8")
    assert (table.question, rounds_with(table, "brute", "outstepped")) == (None, 1)


def grabbing(make, **brute):
    table = make(brute=brute)
    table.play("ada use maneuver brute kind=grab", "bo end", d20=[10])
    return table


def test_a_grab_holds_through_the_next_round_unless_the_target_is_larger(make):
    table = grabbing(make)
    refused(table, "brute move 9,2", "grabbed")
    assert rounds_with(table, "brute", "grabbed") == 2
    table = grabbing(make, size=2)
    table.play("brute move 9,2", "answer no")
    assert table["brute"].conditions == ()


def test_the_grabbed_may_close_in_or_circle_but_not_move_away(make):
    table = make({"weapons": ["pike"]}, at=(5, 2))
    table.play("gm add brute grabbed", *ALL_WAIT, *ALL_WAIT[:2], "gm place bo 9,2")
    refused(table, "brute move 6,2", "cannot move away")
    refused(table, "brute use charge bo", "while Brute is grabbed")
    table.play("brute move 3,2", "brute move 2,3")
    assert (table["brute"].at, table["brute"].conditions) == ((2, 3), ("grabbed",))


def test_a_free_attack_that_grabs_stops_the_move(make):
    table = make(brute={"weapons": [SWORD | {"inflicts": {"affliction": "grabbed"}}]})
    table.play("ada move 2,8", "answer yes", d20=[16], d6=[1])
    assert (table["ada"].at[1], table["ada"].conditions) == (3, ("grabbed",))


def test_an_escape_is_against_strength_and_gives_half_speed_safely(make):
    table = grabbing(make)
    table.play("brute use escape ada", d20=[10])
    refused(table, "brute use onward 9,2", "5 yards to spend")
    table.play("brute use onward 8,2")
    assert (table.rolls[1].against, table.question, table["brute"].conditions) == (
        "Strength",
        None,
        (),
    )


def test_a_pull_moves_both_half_speed(make):
    table = grabbing(make)
    finish_round(table)
    table.play("ada use pull brute", d20=[10])
    refused(table, "ada use onward 2,8", "5 yards to spend")
    table.play("ada use onward 2,7")
    assert (table.question, table["brute"].at[1], table["brute"].conditions) == (
        None,
        6,
        ("grabbed",),
    )


def riding(make):
    table = make(at=(19, 0))
    table.add("horse", "warhorse", "heroes", (3, 2))
    table.play("ada use mount horse")
    finish_round(table)
    return table


def test_a_rider_moves_at_the_speed_of_a_steed_that_follows_and_has_no_turn(make):
    table = riding(make)
    table.play("ada move 18,10", "bo end")
    assert distance(table["ada"], table["horse"]) == 1
    assert table.acting == ["brute", "other"]
    finish_round(table)
    cost = table.offer("ada", "dismount").cost
    table.play("ada use dismount")
    assert cost == {"preview": "Simple", "core": "Move"}[table.table.rules.profile]
    assert table.offer("ada", "move").aim.budget == 10


def test_a_rider_falls_with_the_steed(make):
    table = riding(make)
    table.play("gm damage horse 30", "bo use defend")
    assert table["ada"].conditions == ("prone",)


@pytest.mark.parametrize(("face", "surprised"), [(7, True), (8, False)])
def test_the_unaware_roll_perception_or_lose_the_first_round(profile, face, surprised):
    table = Scene("demonlord", profile=profile)
    table.add("ada", HERO | {"intellect": 12}, "heroes", (0, 0), conditions=["unaware"])
    table.add("brute", BRUTE, "foes", (5, 5))
    table.play(d20=[face])
    assert ("surprised" in table["ada"].conditions, table.acting == ["brute"]) == (surprised,) * 2
    finish_round(table)
    assert (table["ada"].conditions, table.acting) == ((), ["ada"])


@pytest.mark.parametrize(("size", "passes"), [(0.25, True), (0.5, False), (2, False), (3, True)])
def test_only_the_tiny_and_the_much_larger_can_be_passed_through(profile, size, passes):
    table = Scene("demonlord", profile=profile, map={"width": 12, "height": max(1, int(size))})
    table.add("ada", HERO, "heroes", (0, 0))
    table.add("bo", HERO | {"size": size}, "heroes", (1, 0))
    table.add("brute", BRUTE, "foes", (11, 0))
    table.play()
    route, _ = table.offer("ada", "move").aim.route(table.table.fight, table["ada"], (6, 0))
    assert (route is not None) == passes
    assert table.offer("bo", "sword").aim.reach == table["bo"].size == max(1, int(size))


def test_cover_is_one_bane_or_two(make):
    assert edge(make(at=(8, 2), map={"walls": [[8, 0, 8, 2.5]]}), "ada", "bow", "brute") == -1
    assert edge(make(at=(8, 6), map={"blocked": [[7, 5]]}), "ada", "bow", "brute") == -2


def test_a_creature_hidden_by_the_game_master_stays_so_until_it_attacks(make):
    table = make()
    table.play("gm add brute hidden", "ada use defend", "bo end")
    assert table["brute"].conditions == ("hidden",)
    table.play("brute use sword ada", d20=[1], d6=[1])
    assert table["brute"].conditions == ()


def test_total_cover_cannot_be_targeted(make):
    refused(make(at=(8, 2), map={"walls": [[7, 0, 7, 20]]}), "ada use bow brute", "total cover")


def test_the_surprised_fail_their_roll_against_a_horror(profile):
    table = Scene("demonlord", profile=profile)
    table.add("ada", HERO, "heroes", (0, 0), conditions=["unaware"])
    table.add("brute", BRUTE | {"traits": ["horrifying"]}, "foes", (5, 5))
    table.play(d20=[9])
    assert (len(table.rolls), table["ada"].pools["insanity"]) == (1, 1)
