"""Elorea's turn: initiative, Action Points, Help and conditions."""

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
