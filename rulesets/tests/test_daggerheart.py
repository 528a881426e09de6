"""The spotlight, attacks, death moves and the app's play."""

import pytest
from daggerheart_scenes import BARE, BRUTE, HERO, fear, having, scene

import fracas
from fracas.testing import Scene


def test_players_start_with_two_hope_and_the_gm_with_a_fear_for_each():
    table = scene()
    table.play()
    assert table.acting == ["mira", "finn"]
    assert (table["mira"].pools["hope"], fear(table)) == (2, 2)


@pytest.mark.parametrize(
    ("dice", "hit", "hope", "gm_fear", "acting"),
    [
        ([9, 5], True, 3, 2, "mira"),
        ([5, 9], True, 2, 3, "brute"),
        ([8, 5], False, 3, 2, "brute"),
        ([5, 8], False, 2, 3, "brute"),
    ],
)
def test_only_success_with_hope_keeps_the_spotlight(dice, hit, hope, gm_fear, acting):
    table = scene()
    table.play("mira use sword brute", d12=dice, d8=[1] * hit)
    assert table["brute"].pools["hp"] == 9 - hit
    assert (table["mira"].pools["hope"], fear(table), table.acting[0]) == (hope, gm_fear, acting)


def test_matching_dice_always_succeed_and_clear_stress():
    table = scene(pools={"stress": 3})
    table.play("mira use sword brute", d12=[2, 2], d8=[1])
    assert (table["mira"].pools["hope"], table["mira"].pools["stress"], fear(table)) == (3, 4, 2)
    assert table.acting == ["mira", "finn"]


def test_critical_damage_is_the_maximum_plus_a_roll():
    table = scene({"proficiency": 2})
    table.play("mira use sword brute", d12=[7, 7], d8=[2, 5])
    assert table.rolls[-1].total == 16 + 7 + 3
    assert table["brute"].pools["hp"] == 9 - 3


@pytest.mark.parametrize(("amount", "marked"), [(0, 0), (1, 1), (7, 1), (8, 2), (19, 2), (20, 3)])
def test_thresholds(amount, marked):
    table = scene()
    table.play(f"gm damage brute {amount}")
    assert table["brute"].pools["hp"] == 9 - marked


def test_armor_turns_severe_damage_into_major():
    table = scene()
    table.play("mira end", "brute use club mira", d20=[9], d8=[7, 7])
    assert table.question == ("mira", ["armor-slot", "no"])
    table.reload()
    table.play("answer armor-slot")
    assert (table["mira"].pools["hp"], table["mira"].pools["armor"]) == (4, 2)


def test_direct_damage_cannot_be_reduced_with_armor():
    table = scene()
    table.play("gm damage mira 9 direct")
    assert (table.question, table["mira"].pools["hp"]) == (None, 4)


def test_the_gms_first_spotlight_is_free_and_each_adversary_gets_one():
    table = scene()
    table.play("mira end", "brute use club mira", d20=[2])
    assert (fear(table), table.acting) == (2, ["other"])
    table.play("other use club finn", d20=[2])
    assert (fear(table), table.acting) == (1, ["mira", "finn"])
    assert fracas.status(table.table)["round"] == 1


def test_relentless_pays_for_its_second_spotlight_and_momentum_earns_fear():
    table = scene(brute={"relentless": 2, "momentum": True})
    table.play("mira end", "brute use club mira", "answer no", d20=[9], d8=[1, 1])
    assert fear(table) == 3
    table.play("brute use club mira", d20=[2])
    assert (fear(table), table.acting) == (2, ["other"])


def test_the_gm_interrupts_for_a_fear():
    table = scene()
    table.play("brute use interrupt", "brute use club mira", d20=[2])
    assert fear(table) == 1


def test_an_adversarys_natural_20_hits_with_critical_damage():
    table = scene(BARE | {"evasion": 30})
    table.play("mira end", "brute use club mira", d20=[20], d8=[1, 1])
    assert table.rolls[-1].total == 18


def test_a_thinned_horde_deals_its_lesser_damage():
    table = scene(BARE, {"hp": 4, "horde": "1d4+1"})
    table.play("gm set brute hp 2", "mira end", "brute use club mira", d20=[15], d4=[3])
    assert table.rolls[-1].total == 4


def test_advantage_is_a_d6_for_heroes_and_a_second_d20_for_adversaries():
    table = scene()
    table.play("gm add brute vulnerable", "mira use sword brute", d12=[2, 3], d6=[4])
    assert table.rolls[-1].total == 2 + 3 + 4 + 1
    table.play("gm set mira stress 0", "brute use club mira", d20=[3, 7])
    assert table.rolls[-1].total == 7 + 1


def test_the_shown_chance_counts_matching_dice():
    # 14 or more on 2d12 is 66 of 144 ways; the six pairs of 1s to 6s fall short but succeed.
    table = scene()
    table.play()
    assert table.preview("mira", "sword", "brute").chance == pytest.approx(72 / 144)


def test_a_hero_moves_within_close_range_as_part_of_a_roll():
    table = scene()
    table.play()
    with pytest.raises(fracas.Refused, match="too far"):
        table.play("mira move 9,5")
    table.play("mira move 4,2")
    assert table.acting == ["mira"]
    table.play("mira use sword brute", d12=[9, 5], d8=[1])
    assert table.acting == ["mira", "finn"]


def test_a_move_with_no_other_roll_takes_agility_and_a_failed_one_does_not_happen():
    table = scene()
    table.play("mira move 2,5", "mira end", d12=[5, 3])
    assert (table["mira"].at, table.acting[0]) == ((2, 2), "brute")
    table.play("brute end", "mira use sprint 15,15", d12=[6, 3])
    assert (table["mira"].at, table.acting[0]) == ((15, 15), "mira")


def test_restrained_is_cleared_against_its_sources_difficulty():
    steps = [{"do": "attack"}, {"do": "apply", "on": "hit", "conditions": ["restrained"]}]
    snare = {"name": "Snare", "cost": {"stress": 1}, "aim": {"at": "one"}, "steps": steps}
    table = scene(BARE, having(snare))
    table.play("mira end", "brute use snare mira", "brute end", d20=[15])
    assert table["brute"].pools["stress"] == 2
    assert table.offer("mira", "move").why_not == "Restrained"
    table.play("mira use clear-restrained", "brute end", d12=[8, 5])
    assert table["mira"].conditions == ("restrained",)
    table.play("mira use clear-restrained", d12=[9, 5])
    assert table["mira"].conditions == ()


def fallen(**pools):
    table = scene(BARE, pools={"hp": 1, **pools})
    table.play("gm damage mira 1")
    return table


@pytest.mark.parametrize(("die", "scars"), [(1, 1), (2, 0)])
def test_avoiding_death_scars_on_a_hope_die_at_or_below_the_level(die, scars):
    table = fallen()
    table.play("answer avoid-death", d12=[die])
    assert (table["mira"].state, table["mira"].pools["scars"]) == ("down", scars)
    table.play("gm heal mira 1")
    assert table["mira"].state == "up"


def test_risking_it_all():
    table = fallen()
    table.play("answer risk-it-all", d12=[3, 4])
    assert table["mira"].state == "dead"
    table = fallen(stress=1)
    table.play("answer risk-it-all", "answer 3", d12=[5, 4])
    assert (table["mira"].pools["hp"], table["mira"].pools["stress"]) == (3, 3)
    table = fallen(stress=1)
    table.play("answer risk-it-all", d12=[4, 4])
    assert (table["mira"].pools["hp"], table["mira"].pools["stress"]) == (6, 6)


def test_a_blaze_of_glory_is_a_critical_with_no_roll():
    table = fallen()
    table.play("answer blaze-of-glory", "answer sword", d8=[1])
    assert (table["mira"].state, table["brute"].pools["hp"], fear(table)) == ("dead", 7, 2)


@pytest.mark.parametrize(("dice", "first"), [([9, 5], "mira"), ([5, 9], "brute")])
def test_an_end_after_a_roll_leaves_the_spotlight_where_the_roll_put_it(dice, first):
    table = scene()
    table.play("mira use sword brute", "mira end", d12=dice, d8=[1])
    assert table.acting[0] == first


def test_a_second_end_hands_over_the_spotlight():
    table = scene()
    table.play("mira use sword brute", "mira end", "mira end", d12=[9, 5], d8=[1])
    assert table.acting == ["brute", "other"]


def test_an_adversary_may_end_a_gm_turn_that_ran_out_of_fear():
    table = scene()
    table.play("gm set fear 0", "mira end", "brute use club mira", "brute end", d20=[2])
    assert table.acting == ["mira", "finn"]
    with pytest.raises(fracas.Refused, match="not Brute’s turn"):
        table.play("brute end")


@pytest.mark.parametrize(("stress", "left"), [(6, (5, 6)), (0, (0, 5))])
def test_with_no_adversary_a_failure_marks_stress_or_else_a_hit_point(stress, left):
    table = Scene("daggerheart")
    table.add("mira", HERO, "red", (2, 2), pools={"stress": stress})
    table.add("finn", HERO, "blue", (3, 2))
    table.play("mira use sword finn", d12=[2, 1])
    assert (table["mira"].pools["stress"], table["mira"].pools["hp"]) == left


@pytest.mark.parametrize("lines", [["mira move 2,4"], ["mira end", "brute move 6,2"]])
def test_hidden_ends_when_either_moves_into_sight(lines):
    table = scene()
    table.play("gm add mira hidden", *lines)
    assert table["mira"].conditions == ()


def test_hidden_lasts_through_a_move_out_of_sight():
    table = scene(map={"walls": [[3, 0, 3, 8], [0, 8, 3, 8]]})
    table.play("gm add mira hidden", "mira move 2,4")
    assert table["mira"].conditions == ("hidden",)


def test_an_adversary_moves_or_clears_a_condition_but_not_both():
    table = scene()
    table.play("gm add brute vulnerable", "mira end", "brute move 5,2")
    with pytest.raises(fracas.Refused, match="moving"):
        table.play("brute use clear-vulnerable")


def apart(hero=None):
    """Mira 17 squares from a brute: too far to move and then strike."""
    made = Scene("daggerheart")
    made.add("mira", HERO | (hero or {}), "heroes", (2, 2))
    made.add("brute", BRUTE, "foes", (19, 2))
    return made


def test_the_app_attacks_before_it_sprints_and_pays_no_fear_to_close_in():
    table = apart()
    table.add("finn", HERO, "heroes", (18, 2))
    table.add("far", BRUTE, "foes", (2, 19))
    table.play("auto", d12=[2, 1])
    assert (table.rolls[0].by, table.rolls[0].purpose) == ("finn", "Attack")
    table.play("auto", "auto", d20=[2])
    assert (table.acting, table["far"].at, fear(table)) == (["mira", "finn"], (2, 19), 2)


def test_the_app_sprints_an_archer_only_into_range():
    bow = {"name": "Bow", "trait": "agility", "range": "close", "damage": "d6"}
    table = apart({"weapons": [bow]})
    table.play("auto", d12=[9, 5])
    assert table["mira"].at[0] == 19 - 6


def test_the_app_frees_a_restrained_hero_only_if_it_cannot_attack():
    table = apart()
    table.play("gm add mira restrained", "auto", d12=[9, 5])
    assert table["mira"].conditions == ()
    table.play("gm add mira restrained", "gm place brute 3,2", "auto", d12=[9, 5], d8=[1])
    assert (table["mira"].conditions, table["brute"].pools["hp"]) == (("restrained",), 8)


@pytest.mark.parametrize("sample", ["the-barrow-oak", "the-toll-bridge", "the-night-shift"])
def test_a_sample_is_within_its_budget_and_the_heroes_usually_win(sample):
    table = fracas.Table(fracas.load(sample))
    budget = table.rules.budget(table.fight)
    assert budget.allowed - 1 <= budget.spent <= budget.allowed
    forecast = fracas.simulate(fracas.load(sample), 10, seed=1)
    assert forecast.wins["heroes"] >= 7
    assert not forecast.stalled


def test_the_app_spends_fear_on_features_and_the_place_but_keeps_to_the_budget():
    blast = {"cost": {"fear": 1}, "aim": {"at": "all", "range": "far"}}
    blast["steps"] = [{"do": "damage", "dice": "9", "direct": True}]
    for tension, hp in (("major", 2), ("incidental", 4)):
        table = scene(brute=having(blast), scene={"tension": tension})
        table.play("gm set other hp 0", "gm set fear 4", "mira end", "auto", "mira end", "auto")
        assert table["finn"].pools["hp"] == hp


@pytest.mark.parametrize(("scars", "state"), [(4, "down"), (5, "fled"), (6, "fled")])
def test_a_scar_takes_a_hope_slot_and_the_last_one_retires_the_hero(scars, state):
    table = fallen(scars=scars, hope=6 - scars)
    table.play("answer avoid-death", d12=[1])
    assert (table["mira"].state, table["mira"].pools["hope"]) == (state, max(0, 5 - scars))


def test_the_unconscious_cannot_be_attacked():
    table = fallen()
    table.play("answer avoid-death", "finn end", d12=[9])
    with pytest.raises(fracas.Refused, match="unconscious"):
        table.play("brute use club mira")


def test_risking_it_all_must_clear_a_hit_point():
    table = fallen(stress=0)
    table.play("answer risk-it-all", d12=[3, 2])
    assert table.question == ("mira", ["3", "2", "1"])


def test_an_ambush_gives_the_gm_the_first_turn():
    table = scene(scene={"ambush": True})
    table.play()
    assert table.acting == ["brute", "other"]


def test_spotlight_tokens_come_back_when_everyone_is_out():
    table = scene(variants=["spotlight-tokens"])
    table.play(*["mira use roll"] * 2, d12=[9, 5] * 2)
    assert table.acting == ["mira", "finn"]
    table.play("mira use roll", *["finn use roll"] * 2, d12=[9, 5] * 3)
    assert table.acting == ["finn"]
    table.play("finn use roll", d12=[9, 5])
    assert (table.acting, table["mira"].tokens) == (["mira", "finn"], 3)
