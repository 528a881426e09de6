"""Places, distances and amounts, each checked on both sides of its limit."""

import pytest
from demonlord_scenes import (
    ALL_WAIT,
    BRUTE,
    HERO,
    SWORD,
    both_profiles,
    core,
    damage,
    edge,
    finish_round,
    offered,
    refused,
    rounds_with,
    scene,
)

import fracas
from fracas.testing import Scene

SIDES = {
    "north-west": (0, 0), "north": (1, 0), "north-east": (2, 0), "west": (0, 1),
    "east": (2, 1), "south-west": (0, 2), "south": (1, 2), "south-east": (2, 2),
}  # fmt: skip


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(("size", "lines"), [(1, (5, 6, 7)), (3, (5, 7, 9))])
def test_a_charge_ends_on_the_side_asked_for(side, size, lines):
    table = core({"speed": 20}, {"size": size}, at=(6, 6))
    table.play("gm set brute extra 0", f"ada use charge brute side={side}", d20=[1], d6=[1])
    assert table["ada"].at == tuple(lines[i] for i in SIDES[side])


def test_a_charge_of_full_speed_leaves_no_movement():
    table = core(at=(13, 2))
    table.play("ada use charge brute", d20=[1], d6=[1])
    assert "onward" not in {offer.id for offer in table.table.offers("ada")}


def test_a_charge_from_within_reach_leaves_all_of_speed():
    table = core()
    table.play("ada use charge brute", d20=[1], d6=[1])
    assert table.offer("ada", "onward").aim.budget == 10


def test_a_speed_of_one_still_moves_and_of_none_does_not():
    table = core({"speed": 1}, bo={"speed": 0})
    refused(table, "bo move 1,19", "Speed is 0")
    table.play("ada move 2,3")
    assert table["ada"].at == (2, 3)


def test_a_withdrawal_is_one_yard_even_crawling_over_difficult_terrain():
    table = scene(map={"difficult": [[1, 2], [0, 2]]})
    table.play("gm add ada prone")
    refused(table, "ada use withdraw 0,2", "too far")
    table.play("ada use withdraw 1,2")
    assert table["ada"].at == (1, 2)


def test_a_move_that_is_used_up_leaves_not_a_yard():
    table = core()
    table.play(*ALL_WAIT, "bo move 10,19")
    assert table.offer("bo", "move").aim.budget == 0


@both_profiles
def test_a_turn_that_is_over_has_nothing_left(profile):
    table = scene(profile=profile)
    table.play("ada use defend", "ada end")
    rules, fight = table.table.rules, table.table.fight
    left = {meter.id: meter.value for meter in rules.meters(fight, table["ada"])}
    assert (left["actions"], left.get("minor", 0), left["extra"]) == (0, 0, 1)


@pytest.mark.parametrize(("before", "actions", "minors"), [((), 1, 1), (ALL_WAIT, 2, 2)])
def test_the_meters_show_what_a_fresh_turn_holds(before, actions, minors):
    for table, held in (
        (scene(), {"actions": actions, "extra": 1}),
        (core(), {"actions": 1, "move": 10, "extra": 1, "minor": minors}),
    ):
        table.play(*before)
        meters = table.table.rules.meters(table.table.fight, table["ada"])
        shown = {meter.id: (meter.value, meter.maximum) for meter in meters if meter.turn}
        assert shown == {key: (n, n) for key, n in held.items()}


def test_two_weapons_strike_two_targets_at_most():
    table = core({"weapons": ["sword", "dagger"]})
    refused(table, "ada use two-weapons brute other bo", "at most 2 targets")


def test_an_unarmed_strike_deals_one():
    table = core({"weapons": ["bow"]})
    table.play("ada use unarmed brute", d20=[12])
    assert damage(table, "brute") == 1


def test_only_two_weapons_are_held_and_a_disarm_takes_one():
    knives = [SWORD | {"name": name, "hands": "off"} for name in ("Left", "Right", "Spare")]
    table = core({"weapons": knives})
    table.play()
    assert table["ada"].held == ["left", "right"]
    table.play("ada use draw weapon=spare", "ada end", "bo end")
    assert table["ada"].held == ["left", "spare"]
    table.play("brute use maneuver ada kind=disarm", d20=[10])
    assert table["ada"].held == ["spare"]


def test_damage_is_never_negative():
    table = core({"weapons": [SWORD | {"damage": "1d6-3"}]})
    table.play("ada use sword brute", d20=[12], d6=[1])
    assert damage(table, "brute") == 0


@pytest.mark.parametrize(("face", "healed"), [(1, 0), (2, 1), (5, 2)])
def test_draining_heals_half_rounded_down_even_at_deaths_door(face, healed):
    table = core({"weapons": [SWORD | {"damage": "1d6", "drains": True}]})
    table.play("gm damage ada 11", "ada use sword brute", d20=[12], d6=[face])
    assert damage(table, "ada") == 11 - healed


def test_draining_does_not_raise_one_felled_by_its_victims_burst():
    table = core({"weapons": [SWORD | {"drains": True}]}, {"traits": ["volatile"], "health": 4})
    table.play("gm damage ada 11", "ada use sword brute", d20=[12, 1], d6=[2, 1])
    assert (table["ada"].state, table["ada"].pools["hp"]) == ("down", 0)


@pytest.mark.parametrize(("face", "conditions"), [(9, ("slowed",)), (10, ())])
def test_a_blast_that_only_afflicts_deals_no_damage(face, conditions):
    table = core({"spells": [{"kind": "blast", "name": "Fog", "size": 3, "inflicts": "slowed"}]})
    table.play("ada use fog brute", d20=[face])
    assert (damage(table, "brute"), table["brute"].conditions) == (0, conditions)


def test_a_bolt_that_only_afflicts_deals_no_damage():
    table = core({"spells": ["honeyed-lie"]})
    table.play("ada use honeyed-lie brute", d20=[20])
    assert (damage(table, "brute"), rounds_with(table, "brute", "charmed")) == (0, 1 + 2)


def test_a_burst_reaches_one_yard():
    table = core(brute={"traits": ["volatile"]})
    table.play("gm place bo 5,2", "gm damage brute 30", d6=[4], d20=[10])
    assert (damage(table, "ada"), damage(table, "bo"), len(table.rolls)) == (0, 0, 2)


@pytest.mark.parametrize(("health", "healed"), [(4, 1), (12, 1), (16, 2)])
def test_half_the_healing_rate_rounds_down_to_at_least_one(health, healed):
    table = core({"health": health, "spells": ["minor-healing"]})
    table.play("gm damage ada 3")
    refused(table, "ada use minor-healing bo", "reaches 1 yard")
    table.play("ada use minor-healing ada")
    assert damage(table, "ada") == 3 - healed


@pytest.mark.parametrize(("written", "healed"), [({}, 3), ({"halves": 0}, 0)])
def test_a_healing_spell_heals_the_rate_unless_it_says_otherwise(written, healed):
    table = core({"spells": [{"kind": "healing", "name": "Mend"} | written]})
    table.play("gm damage ada 5", "ada use mend ada")
    assert (damage(table, "ada"), table["ada"].pools["mend"]) == (5 - healed, 0)


@pytest.mark.parametrize(
    ("cast", "who", "kind", "d20"),
    [
        ("rime-needle brute", "brute", "slowed", [10]),
        ("cracked-bell brute", "brute", "deafened", [9]),
        ("soot-shroud ada", "ada", "concentrating", []),
    ],
)
def test_one_round_is_through_the_end_of_the_next(cast, who, kind, d20):
    table = core({"spells": [cast.split()[0]]})
    table.play(f"ada use {cast}", **({"d20": d20} if d20 else {}))
    assert rounds_with(table, who, kind) == 2


def test_a_grab_reaches_no_further_than_the_grabber():
    table = core()
    table.play("gm add brute grabbed", "gm place brute 4,2", "ada use defend")
    assert table["brute"].conditions == ()


@pytest.mark.parametrize("kind", ["shove", "knock-down", "grab", "disarm"])
def test_a_bodily_maneuver_needs_reach(kind):
    refused(core(at=(4, 2)), f"ada use maneuver brute kind={kind}", "reaches 1 yard")


def test_a_pull_of_one_yard_keeps_the_two_together():
    table = core()
    table.play("gm add brute grabbed", "ada use pull brute", "ada use onward 1,2", d20=[10])
    assert (table["ada"].at, table["brute"].at) == ((1, 2), (2, 2))


def test_a_steed_must_be_larger_than_its_rider():
    table = core()
    table.add("pony", BRUTE | {"traits": ["steed"]}, "heroes", (2, 3))
    refused(table, "ada use mount pony", "too small to ride")


def test_only_three_quarters_cover_is_needed_to_hide():
    table = Scene("demonlord", map={"blocked": [[7, 5]]})
    table.add("brute", BRUTE, "foes", (2, 2))
    table.add("ada", HERO, "heroes", (8, 6))
    table.play()
    assert (edge(table, "brute", "sword", "ada"), "hide" in offered(table, "ada")) == (0, True)


@pytest.mark.parametrize("sides", [3, 6])
def test_each_roll_uses_its_own_die(sides):
    """A d3 for rounds of fright and hours unconscious; a d6 for fate and madness."""
    table = core(brute={"traits": ["frightening"]})
    table.play("dice d20 always 1", "dice d6 always 2", "gm set bo hp 0", "gm add ada mad")
    for _ in range(3):
        finish_round(table)
    purposes = {3: {"Rounds frightened", "Hours unconscious"}, 6: {"Fate roll", "Madness"}}
    dice = {
        (p.sides, len(p.faces))
        for r in table.rolls
        if r.purpose in purposes[sides]
        for p in r.parts
    }
    assert dice == {(sides, 1)}


def test_madness_that_passes_by_itself_asks_for_no_fortune():
    table = core({"fortune": 1})
    table.play("gm add ada mad")
    finish_round(table, d6=[5, 1])
    assert (table.question, table["ada"].conditions) == (None, ())


def test_madness_that_passes_takes_at_least_one_insanity_with_it():
    table = core({"will": 8})
    table.play("gm set ada insanity 8", "gm add ada mad")
    finish_round(table, d6=[6, 1])
    assert table["ada"].pools["insanity"] == 7


def test_the_game_masters_creatures_count_their_insanity_as_one():
    table = core({"weapons": [SWORD | {"inflicts": {"affliction": "insanity"}}]})
    table.play("ada use sword brute", d20=[12], d6=[1])
    assert rounds_with(table, "brute", "frightened") == 1 + 1


def test_fortune_is_spent_one_at_a_time():
    table = core({"fortune": 4})
    table.play("ada use fortune bo", "ada use sword brute", "answer yes", d20=[1], d6=[6])
    assert (table.question, table["ada"].pools["fortune"]) == (None, 2)


def test_fortune_adds_nothing_to_a_fate_roll_of_six_and_lifts_a_five():
    for face, asked in ((6, False), (5, True)):
        table = core({"fortune": 1})
        table.play("gm set ada hp 0")
        finish_round(table, d6=[face])
        assert bool(table.question) == asked
    table.play("answer yes")
    assert (table.rolls[0].total, table["ada"].pools["hp"]) == (6, 1)


def test_falling_again_restarts_the_count_of_fate_rolls():
    table = core()
    for _ in range(2):
        table.play("gm set ada hp 0")
        for _ in range(2):
            finish_round(table, d6=[2])
        assert "disabled" in table["ada"].conditions
        table.play("gm heal ada 1")


def test_potions_are_used_one_at_a_time_and_each_heals_the_rate():
    table = core({"potions": 3}, bo={"potions": 1})
    table.play("gm place bo 2,3", "gm damage ada 8", "ada use potion ada", "bo use potion ada")
    finish_round(table)
    assert (damage(table, "ada"), table["ada"].pools["potions"]) == (8 - 2 * 3, 2)


def test_a_rest_brings_back_no_more_than_all_castings():
    table = scene({"spells": ["magic-dart"]})
    table.play("ada use magic-dart brute")
    party = fracas.Party.of(table.table.fight, table.table.arena.encounter, "heroes", "Ours")
    assert party.do("rest", {})[0].members[0].pools["magic-dart"] == 2


@pytest.mark.parametrize(
    ("level", "gains", "power"), [(1, 1, 1), (4, 2, 1), (5, 3, 2), (7, 3, 2), (8, 4, 2)]
)
def test_a_path_gives_its_benefits_at_levels_one_two_five_and_eight(level, gains, power):
    table = core({"level": level, "health": None})
    assert (table["ada"].stats.health, table["ada"].stats.power) == (10 + 4 * gains, power)


def test_a_creature_has_tens_and_no_power_unless_it_says_otherwise():
    stats = core(brute={"health": None, "defense": None})["brute"].stats
    scores = (stats.strength, stats.agility, stats.intellect, stats.will, stats.perception)
    assert (*scores, stats.health, stats.defense, stats.speed) == (10,) * 8
    assert (stats.power, stats.potions, stats.size) == (0, 0, 1)


@both_profiles
@pytest.mark.parametrize(("path", "boons"), [("warrior", 1), ("rogue", 1), ("priest", 0)])
def test_warriors_and_rogues_have_their_boon_from_level_one(profile, path, boons):
    assert edge(scene({"path": path}, profile=profile), "ada", "sword", "brute") == boons


def test_a_prepared_attack_waits_while_the_mover_is_out_of_reach():
    table = core(at=(9, 2))
    table.play("ada use prepare what=sword trigger=moves", "bo end", "brute move 4,2")
    assert (table.question, table["ada"].pools["extra"]) == (None, 1)


@both_profiles
def test_trickery_comes_back_as_one_use_and_is_not_saved_up(profile):
    table = scene({"path": "rogue"}, profile=profile)
    assert table["ada"].pools["trickery"] == 1
    finish_round(table)
    assert table["ada"].pools["trickery"] == 1


def test_a_charge_allowed_with_no_way_in_spends_no_movement():
    table = core()
    table.play("ada use charge other anyway=yes", d20=[1], d6=[1])
    assert (table["ada"].at, table.offer("ada", "onward").aim.budget) == ((2, 2), 10)


def test_the_compelled_may_be_set_on_the_four_nearest():
    table = core()
    for x in range(4):
        table.add(f"friend-{x}", HERO, "heroes", (x, 5))
    table.play("gm add ada compelled")
    finish_round(table)
    attacks = [option for option in table.question[1] if option.startswith("attack")]
    assert len(attacks) == 4
