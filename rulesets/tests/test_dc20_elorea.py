"""Elorea's turn, attacks, Help, opportunity attacks and Death's Door."""

import pytest
from dc20_scenes import BOW, BRUTE, HERO, KNIFE, NO_GRIT, SWORD, beta, block, idle, refused, scene

import fracas
from fracas.testing import Scene
from fracas_dc20 import DC20

# Stat blocks


@pytest.mark.parametrize(
    ("level", "mastery", "help_die"),
    [(1, 1, 4), (2, 1, 4), (4, 2, 4), (5, 3, 6), (8, 4, 6), (9, 5, 8), (12, 6, 8), (13, 7, 10)],
)
def test_a_heros_numbers_follow_from_level_and_attributes(level, mastery, help_die):
    scores = {"might": 3, "agility": 2, "charisma": -1, "intelligence": 1}
    hero = block(level=level, attributes=scores, armor=["heavy-armor", "buckler"], class_hp=8)
    sheet = DC20().sheet(hero)
    facts = {name: int(value) for name, value in sheet.facts}
    assert (facts["PD"], facts["MD"]) == (8 + mastery + 2 + 1 + 2, 8 + mastery - 1 + 1)
    assert (facts["HP"], facts["Grit"], facts["SP"], facts["Speed"]) == (11, 3, 2, 5)
    assert dict(sheet.sections[-1].items)["Help Die"] == f"d{help_die}."


def test_a_weak_hero_still_has_one_grit():
    assert block(attributes={"might": -1}).numbers.grit == 1


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("minion", (0, 10, 8, 4, 2, "1d6")),
        ("soldier", (1, 12, 10, 10, 3, "1d8")),
        ("champion", (3, 14, 12, 25, 5, "1d10+2")),
    ],
)
def test_the_three_quick_npcs(name, numbers):
    listed, by_level = (
        DC20().library().creature(name),
        block(base={"kind": "npc"}, level=numbers[0]),
    )
    for npc in (listed, by_level):
        n, bonus, damage = npc.numbers, npc.to_hit("might")[0].value, str(npc.strikes[0].damage)
        assert (npc.level, n.pd, n.second, n.hp, bonus, damage) == numbers
        assert (n.ap, n.speed, n.grit) == (4, 5, 0)
    assert listed.attributes.might == (3 if name == "champion" else 2)


@pytest.mark.parametrize(
    ("weapons", "why"),
    [
        ([SWORD] * 3, "two of its actions are called"),
        ([SWORD | {"effect": {"inflicts": ["doomed"]}}], "no doomed condition"),
        ([SWORD | {"name": "Dodge"}], "cannot be told apart"),
        ([BOW | {"long_range": 4}], "beyond its range"),
    ],
)
def test_unusable_weapons_are_refused(weapons, why):
    with pytest.raises(fracas.BadInput, match=why):
        block(weapons=weapons)


# Initiative


def test_ties_go_to_agility_then_heroes_then_listed_order():
    table = Scene("dc20")
    table.add("slow", BRUTE, "foes", (0, 0))
    table.add("one", BRUTE | {"attributes": {"agility": 2}}, "foes", (1, 0))
    table.add("two", BRUTE | {"attributes": {"agility": 2}}, "foes", (2, 0))
    table.add("mira", HERO, "heroes", (3, 0))
    table.add("given", HERO, "heroes", (4, 0), initiative=13)
    table.play(d20=[12, 10, 10, 10])
    order = [(slot.creature, slot.note) for slot in table.table.view().strip.groups[0].slots]
    assert order == [("given", "13"), ("mira", "12"), ("one", "12"), ("two", "12"), ("slow", "12")]


def test_deaths_and_returns_shift_nobodys_turn():
    table = scene()
    table.play(*idle("mira"), "gm set mira hp 0", "gm set mira death-saves 0")
    assert (table["mira"].state, table.acting) == ("dead", ["brute"])
    table.play("gm set mira hp 4", *idle("brute"))
    assert table.acting == ["finn"]
    table.play("gm set finn hp 0", "gm set finn death-saves 0")
    assert (table.acting, table.table.fight.state.round) == (["mira"], 2)


# Action Points and movement


def test_four_ap_buy_two_attacks_and_are_back_next_turn():
    table = scene()
    table.play("mira use sword brute", "mira use sword brute", d20=[1, 1])
    refused(table, "mira use dodge", "1 AP, with 0 left")
    table.play("mira end", *idle("brute", "finn"))
    assert (table["mira"].pools["ap"], table["brute"].pools["ap"]) == (4, 3)
    table.play(*idle("mira"))
    assert table["brute"].pools["ap"] == 4


def test_a_turn_must_spend_one_ap_unless_stunned():
    table = scene(brute_at=(9, 9))
    table.play("mira move 3,3")
    refused(table, "mira end", "at least 1 AP")
    table.play("gm add mira stunned")
    assert [o.id for o in table.table.offers("mira") if not o.why_not] == ["end"]


@pytest.mark.parametrize(("slowed", "free", "sprinting"), [(False, 3, 5), (True, 2, 3)])
def test_half_speed_is_free_and_sprint_makes_it_full(slowed, free, sprinting):
    table = scene(brute_at=(9, 9))
    table.play(*["gm add mira slowed"] * slowed, "mira move 3,2", "mira use dodge")
    refused(table, f"mira move {3 + free},2", "too far")
    table.play(f"mira move {2 + free},2", "mira use sprint")
    refused(table, f"mira move {3 + sprinting},2", "too far")
    refused(table, "mira use sprint", "once a turn")
    table.play(f"mira move {2 + sprinting},2")
    assert table["mira"].pools["ap"] == 2


def test_standing_up_takes_two_spaces():
    table = scene(brute_at=(9, 9))
    table.play("gm add mira prone", "mira use stand")
    assert (table["mira"].conditions, table.offer("mira", "move").aim.budget) == ((), 1)


def test_the_off_hand_attack_follows_another_weapon_once_a_turn():
    table = scene()
    refused(table, "mira use off-hand-knife brute", "follows an attack")
    table.play("mira use sword brute", "mira use off-hand-knife brute", d20=[1, 9], d4=[3])
    assert (table["brute"].pools["hp"], table["mira"].pools["ap"]) == (27, 1)
    refused(table, "mira use off-hand-knife brute", "once a turn")
    table = scene()
    table.play("mira use knife brute", d20=[1])
    refused(table, "mira use off-hand-knife brute", "another weapon")


# Attacks


@pytest.mark.parametrize(
    ("natural", "result", "damage"),
    [(3, "miss", 0), (4, "Partial Hit", 3), (8, "Partial Hit", 3), (9, "hit", 5), (13, "hit", 5)],
)
def test_a_miss_by_five_or_less_deals_half_rounded_up(natural, result, damage):
    table = scene()
    table.play("mira use sword brute", d20=[natural], d8=[5] * bool(damage))
    assert (table.rolls[0].result, table["brute"].pools["hp"]) == (result, 30 - damage)


@pytest.mark.parametrize("natural", [14, 18])
def test_a_heavy_hit_adds_a_d6_or_an_effect(natural):
    table = scene()
    table.play("mira use sword brute", d20=[natural], d8=[5])
    table.reload()
    table.play("answer damage", d6=[4])
    assert (table["brute"].pools["hp"], table["brute"].conditions) == (21, ())
    table.play("mira use sword brute", "answer prone", d20=[natural], d8=[5])
    assert (table["brute"].pools["hp"], table["brute"].conditions) == (16, ("prone",))


@pytest.mark.parametrize(("natural", "pd"), [(19, 12), (20, 40)])
def test_a_critical_deals_the_maximum_and_an_effect_but_no_d6(natural, pd):
    table = scene(brute={"pd": pd})
    table.play("mira use sword brute", d20=[natural])
    effects = ["dazed", "impaired", "exposed", "prone", "slowed", "push", "disarm"]
    assert table.question == ("mira", effects)
    table.play("answer push")
    assert (table["brute"].pools["hp"], table["brute"].at) == (22, (4, 2))


def test_a_natural_one_misses_outright():
    table = scene(brute={"pd": 1})
    table.play("mira use sword brute", d20=[1])
    assert table["brute"].pools["hp"] == 30


def test_an_npc_dies_at_zero_with_no_effect_to_choose():
    table = scene(brute={"hp": 5})
    table.play("mira use sword brute", d20=[14], d8=[5])
    assert (table["brute"].state, table.table.outcome) == ("dead", "heroes")


@pytest.mark.parametrize(("natural", "conditions"), [(8, ()), (9, ("poisoned",))])
def test_a_partial_hit_inflicts_nothing(natural, conditions):
    table = scene({"weapons": [SWORD | {"effect": {"inflicts": ["poisoned"]}}]})
    table.play("mira use sword brute", d20=[natural], d8=[2])
    assert table["brute"].conditions == conditions


@pytest.mark.parametrize(
    ("mine", "theirs", "weapon", "kept"),
    [
        ([], ["exposed"], "sword", 3),
        ([], ["blinded"], "sword", 3),
        ([], ["invisible"], "sword", 2),
        ([], ["prone"], "sword", 3),
        ([], ["prone"], "bow", 2),
        (["invisible"], [], "sword", 3),
        (["blinded"], [], "sword", 2),
        (["impaired"], [], "sword", 2),
        (["poisoned"], [], "sword", 2),
        (["prone"], [], "sword", None),
        (["impaired"], ["exposed"], "sword", None),
        (["impaired"], ["exposed", "prone"], "sword", 3),
        (["impaired", "poisoned"], ["exposed"], "sword", 2),
        (["invisible"], ["exposed", "prone"], "sword", 3),
    ],
)
def test_adv_and_disadv_net_out_to_at_most_two_dice(mine, theirs, weapon, kept):
    table, faces = scene(), [2, 3] if kept else [2]
    table.play(*(f"gm add mira {c}" for c in mine), *(f"gm add brute {c}" for c in theirs))
    table.play(f"mira use {weapon} brute", d20=faces)
    assert (table.rolls[0].parts[0].faces, table.rolls[0].natural) == (faces, kept or 2)


def test_long_range_has_disadv_and_a_limit():
    table = scene(brute_at=(7, 2))
    table.play()
    assert table.preview("mira", "bow", "brute").chance == pytest.approx(0.6)
    table.play("gm place brute 8,2")
    assert table.preview("mira", "bow", "brute").chance == pytest.approx(0.36)
    table.play("gm place brute 13,2")
    refused(table, "mira use bow brute", "out of range")


@pytest.mark.parametrize(
    ("walls", "total"),
    [
        ([[6, 0, 6, 2.5]], 2 + 3 - 2),
        ([[6, 0, 6, 2.9], [6.5, 3, 6.5, 2.95], [6.5, 2.95, 6.5, 9]], 0),
    ],
)
def test_cover_takes_two_or_five_off_the_roll(walls, total):
    table = scene(brute_at=(6, 2), map={"walls": walls})
    table.play("mira use bow brute", d20=[2])
    assert table.rolls[0].total == total


def test_dodge_adds_agility_to_pd_only_until_the_next_turn():
    horn = {"name": "Horn", "damage": "d4", "against": "MD"}
    table = scene(brute={"weapons": [*BRUTE["weapons"], horn]})
    table.play("mira use dodge", "mira end")
    table.play("brute use club mira", "brute use horn mira", d20=[1, 1])
    table.play("brute end", *idle("finn", "mira"), "brute use club mira", d20=[1])
    assert [(r.against, r.number) for r in table.rolls] == [("PD", 14), ("MD", 10), ("PD", 12)]


@pytest.mark.parametrize(("agility", "pd"), [(-2, 7), (0, 9)])
def test_dodge_never_lowers_pd(agility, pd):
    table = scene({"attributes": {"agility": agility}})
    table.play("mira use dodge", "mira end", "brute use club mira", d20=[1])
    assert table.rolls[0].number == pd


# Help


def test_the_largest_help_die_goes_to_the_next_roll_only():
    table = scene({"level": 5})
    table.add("pip", HERO, "heroes", (0, 0), initiative=15)
    table.play("mira use help finn", "mira end", "pip use help finn", "pip end", *idle("brute"))
    table.play("gm place finn 4,2")
    assert table.preview("finn", "sword", "brute").chance == pytest.approx((12 + 3.5) / 20)
    table.play("finn use sword brute", "finn use sword brute", d20=[2, 2], d6=[1])
    assert [roll.total for roll in table.rolls] == [2 + 1 + 3, 2 + 3]


def test_help_skips_reactions_and_ends_at_the_givers_turn_even_if_dead():
    table = scene()
    table.play("mira use help finn", "mira end", "gm set mira hp 0", "gm set mira death-saves 0")
    table.play("gm place finn 4,2", "brute move 3,5", "answer opportunity-attack", d20=[2])
    assert (table.rolls[0].total, table["finn"].conditions) == (5, ("helped",))
    table.play(*idle("brute", "finn"))
    assert table["finn"].conditions == ()


# Opportunity attacks


def test_leaving_melee_range_offers_a_free_attack_before_the_step():
    table = scene(pools=NO_GRIT)
    table.play("mira move 2,3")
    assert table.question is None
    table.play("mira move 0,3")
    assert (table.question, table["mira"].at) == (("brute", ["opportunity-attack", "no"]), (2, 3))
    table.play("answer opportunity-attack", d20=[9], d10=[6])
    assert table.badges("mira") == {"bloodied"}
    assert (table.question, table["mira"].at, table["brute"].pools["ap"]) == (None, (0, 3), 4)


@pytest.mark.parametrize("line", ["mira use disengage", "gm add brute stunned"])
def test_no_opportunity_attack_after_disengage_or_while_stunned(line):
    table = scene()
    table.play(line, "mira move 0,2")
    assert (table.question, table["mira"].at) == (None, (0, 2))


def test_a_walker_knocked_prone_stops_and_is_not_struck_twice():
    table = scene(pools=NO_GRIT)
    table.play("mira move 0,2", "answer opportunity-attack", "answer prone", d20=[14], d10=[1])
    assert table["mira"].at == (2, 2)
    table.play("mira use stand", "mira move 1,2")
    assert (table.question, table["mira"].at) == (None, (1, 2))


def test_coming_back_and_leaving_again_provokes_again():
    table = scene()
    table.play("mira move 1,2", "answer no", "mira move 2,2", "mira move 1,2")
    assert table.question == ("brute", ["opportunity-attack", "no"])


# Conditions' durations


def test_dazed_costs_one_ap_and_ends_with_the_round_of_the_targets_next_turn():
    table = scene(pools=NO_GRIT)
    table.play("mira use sword brute", "answer dazed", "mira end", d20=[14], d8=[1])
    assert table["brute"].pools["ap"] == 3
    table.play("brute use club mira", "answer dazed", "brute end", d20=[14], d10=[1])
    assert table["brute"].conditions == ("dazed",)
    table.play(*idle("finn"))
    assert (table["brute"].conditions, table["mira"].pools["ap"]) == ((), 3)
    table.play(*idle("mira", "brute"))
    assert table["mira"].conditions == ("dazed",)
    table.play(*idle("finn"))
    assert (table["mira"].conditions, table["mira"].pools["ap"]) == ((), 4)


def test_bloodied_is_strictly_below_half():
    table = scene()
    table.play("gm damage brute 15")
    assert table["brute"].conditions == ()
    table.play("gm damage brute 1")
    assert table.badges("brute") == {"bloodied"}
    table.play("gm heal brute 1")
    assert table["brute"].conditions == ()


# Grit and Death's Door


@pytest.mark.parametrize(
    ("answer", "faces", "hp", "grit"), [("no", [], 3, 2), ("1", [2], 5, 1), ("2", [6, 5], 10, 0)]
)
def test_each_point_of_grit_cuts_a_d6(answer, faces, hp, grit):
    table = scene()
    table.play(*idle("mira"), "brute use club mira", d20=[9], d10=[7])
    assert table.question == ("mira", ["1", "2", "no"])
    table.play(f"answer {answer}", d6=faces)
    assert (table["mira"].pools["hp"], table["mira"].pools["grit"]) == (hp, grit)


def at_deaths_door(hero=None):
    table = scene(hero, pools=NO_GRIT)
    table.play("gm damage mira 50", *idle("mira", "brute"), "finn use disengage")
    return table


def test_a_hero_fights_on_at_deaths_door_and_more_damage_does_nothing():
    table = scene()
    table.play("gm damage mira 50", "answer no", "gm damage mira 50")
    assert (table["mira"].state, table["mira"].pools["hp"], table.question) == ("up", 0, None)
    assert "deaths-door" in table.badges("mira")
    table.play("mira use sword brute", d20=[9], d8=[4])
    assert table["brute"].pools["hp"] == 26


def test_each_failed_death_save_costs_an_ap_and_the_third_kills():
    table = at_deaths_door()
    for natural, ap in [(7, 3), (8, 3), (1, 2), (20, 2)]:
        table.play("finn end", d20=[natural])
        assert (table["mira"].pools["ap"], table["mira"].pools["hp"]) == (ap, 0)
        table.play(*idle("mira", "brute"), "finn use disengage")
    table.play("finn end", d20=[7])
    assert (table["mira"].state, table.acting) == ("dead", ["brute"])


def test_running_out_of_maximum_ap_kills_too():
    table = at_deaths_door({"ap": 1})
    table.play("finn end", d20=[7])
    assert table["mira"].state == "dead"


def test_a_death_save_takes_the_better_attribute_and_help_but_not_poison():
    table = at_deaths_door({"attributes": {"might": 1, "charisma": 3}})
    table.play("gm add mira poisoned", "finn use help mira", "finn end", d20=[5], d4=[2])
    assert (table.rolls[-1].total, table.rolls[-1].result) == (10, "success")


def test_healing_clears_deaths_door_and_its_failures():
    table = at_deaths_door()
    table.play("finn end", "gm heal mira 1", *idle("mira", "brute", "finn"), d20=[2])
    assert table["mira"].pools == {"hp": 1, "ap": 4, "sp": 2, "grit": 0, "death-saves": 3}
    assert table.badges("mira") == {"bloodied"}


@pytest.mark.parametrize(
    ("rest", "variants", "pools"),
    [
        ("short-rest", [], {"hp": 0, "sp": 2, "mp": 0, "grit": 2, "death-saves": 2}),
        ("long-rest", [], {"hp": 10, "sp": 0, "mp": 4, "grit": 0, "death-saves": 3}),
        (
            "long-rest",
            ["long-rest-restores-all"],
            {"hp": 10, "sp": 2, "mp": 4, "grit": 2, "death-saves": 3},
        ),
    ],
)
def test_neither_rest_does_the_others_work_unless_the_variant_says_so(rest, variants, pools):
    spent = {"hp": 0, "sp": 0, "mp": 0, "grit": 0, "death-saves": 2}
    table = scene({"mp": 4}, pools=spent, variants=variants).table
    next(each for each in table.rules.activities if each.id == rest).run(table.fight, None)
    assert {pool: table["mira"].pools[pool] for pool in pools} == pools


# The app's tactics


def app_turn(table):
    """What Mira spends her AP on, with every attack missing."""
    table.play("dice d20 always 1")
    while table.acting == ["mira"]:
        taken = table["mira"].taken[:]
        table.play("auto")
    return taken


def test_the_app_dodges_with_its_odd_ap_or_helps_if_dodging_is_no_use():
    assert app_turn(scene({"weapons": [SWORD]}, brute_at=(8, 2))) == ["sprint", "sword", "dodge"]
    clumsy = {"weapons": [SWORD], "attributes": {"might": 2}}
    assert app_turn(scene(clumsy, brute_at=(8, 2))) == ["sprint", "sword", "help"]


def test_the_app_saves_an_ap_with_an_off_hand_weapon_that_is_as_good():
    table = scene({"weapons": [SWORD, KNIFE | {"damage": "d8"}]})
    assert app_turn(table) == ["sword", "off-hand-knife", "dodge"]


def test_the_app_does_not_walk_into_an_opportunity_attack_with_nothing_left_to_do():
    table = scene({"weapons": [SWORD]}, pools={"hp": 0})
    table.play("dice d20 always 10", *idle("mira"), "gm set brute ap 0", "auto")
    assert (table.question, table["brute"].at, table.acting) == (None, (3, 2), ["finn"])


# Dazed in one's own turn, and the dock


def test_dazed_takes_its_ap_from_this_turn_and_removing_it_gives_that_back():
    table = scene()
    table.play("gm add mira dazed", "gm add mira dazed", "gm add brute dazed")
    assert table["mira"].pools["ap"] == 3
    table.play("mira use dodge", "gm remove mira dazed")
    assert table["mira"].pools["ap"] == 3
    table.play("mira end")
    assert table["brute"].pools["ap"] == 3


def test_dazed_and_a_failed_death_save_each_take_an_ap():
    table = at_deaths_door()
    table.play("gm add mira dazed", "finn end", d20=[2])
    assert table["mira"].pools["ap"] == 2


@pytest.mark.parametrize("build", [scene, beta])
def test_sp_mp_and_grit_are_shown_beside_the_actions(build):
    table = build({"mp": 3})
    table.play()
    view = table.table.view()
    shown = {
        m.id
        for m in table.table.rules.meters(table.table.fight, table["mira"])
        if m.turn or m.spendable
    }
    assert shown - {"move"} == {"ap", "sp", "mp", "grit"}
    assert "Grit" not in view.strip.prompt


def test_help_is_not_spent_on_resisting_even_in_ones_own_turn():
    table = scene()
    table.play(*idle("mira"), "brute use ready action=grapple trigger=attacks", "brute end")
    table.play("finn use help mira", "finn end", "mira use sword brute", d20=[1], d4=[1])
    table.play("gm add mira helped", "answer readied", d20=[2, 10])
    assert (table.rolls[-1].total, table["mira"].conditions) == (12, ("helped",))


def test_shooting_from_beside_an_enemy_has_no_disadv():
    table = scene()
    table.play()
    assert table.preview("mira", "bow", "brute").chance == pytest.approx(0.6)


def test_a_second_dodge_is_refused_and_the_stunned_cannot_move():
    table = scene()
    table.play("mira use dodge")
    refused(table, "mira use dodge", "does not stack")
    table.play("gm add mira stunned")
    refused(table, "mira move 2,3", "Stunned")


def test_an_npcs_save_dc_is_ten_and_prime_and_combat_mastery():
    assert block(base=BRUTE, level=3, attributes={"charisma": 3}).numbers.save_dc == 10 + 3 + 2


@pytest.mark.parametrize(("build", "foe", "reached"), [(scene, "brute", 1), (beta, "ogre", 2)])
def test_a_difficult_space_costs_two(build, foe, reached):
    table = build(map={"rows": [":" * 20] * 20}, **{f"{foe}_at": (19, 19)})
    refused(table, f"mira move {3 + reached},2", "too far")
    table.play(f"mira move {2 + reached},2")
