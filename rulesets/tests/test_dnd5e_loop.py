"""The round, the remaining conditions, and the actions that anyone can take."""

import pytest
from dnd5e_scenes import (
    HERO,
    apply,
    block,
    caster,
    damage,
    duel,
    edges,
    hp,
    refused,
    scene,
    spell,
    weapon,
)

import fracas

PLAIN = block()
TRIO = (("ada", PLAIN, (2, 2)), ("abe", PLAIN, (4, 2)), ("foe", PLAIN, (3, 2)))


def test_surprise_gives_disadvantage_on_initiative_and_hit_points_may_be_rolled():
    table = fracas.testing.Scene("dnd5e", scene={"surprised": ["Foes"], "rolled_hp": True})
    table.add("ada", HERO, "party", (2, 2))
    table.add("foe", block(hit_dice="2d8", abilities={"con": 14}), "foes", (5, 5))
    table.play(d8=[1, 2], d20=[9, 18, 3])
    assert (table["ada"].initiative, table["foe"].initiative, hp(table, "foe")) == (9, 3, 7)


def test_delay_moves_a_turn_without_starting_it_twice():
    table = scene(*TRIO, variants=["delay"])
    table.play("ada use delay after=abe", "abe end", "ada end", "foe end")
    assert (table.acting, table.table.fight.state.round) == (["abe"], 2)


def test_editing_the_roster_does_not_move_the_turn():
    table = scene(*TRIO)
    table.play("ada end", "abe use dodge", "gm damage ada 99", "gm spawn wolf foes 9,9", d20=[20])
    assert (table.acting, table.badges("abe")) == (["abe"], {"dodging"})
    table.play("abe end")
    assert table.acting == ["foe"]


def test_an_effect_ends_on_the_named_creatures_turn():
    table = scene(
        TRIO[0],
        ("abe", block(spell(apply("blinded", until="start-of-your-next-turn"))), (4, 2)),
        TRIO[2],
    )
    table.play("ada end", "abe use hex foe", "abe end", "foe end")
    assert table.badges("foe") == {"blinded"}
    table.play("ada end")
    assert not table.badges("foe")
    table.play("undo")
    assert table.badges("foe") == {"blinded"}


def test_a_condition_holds_while_any_source_imposes_it():
    brief, long = (
        block(spell(apply("poisoned", until=u))) for u in ("end-of-its-next-turn", "1-minute")
    )
    table = scene(("ada", long, (2, 2)), ("abe", brief, (4, 2)), TRIO[2])
    table.play("ada use hex foe", "ada end", "abe use hex foe", "abe end", "foe end")
    assert table.badges("foe") == {"poisoned"}


def test_exhaustion_weighs_on_tests_and_speed_and_kills_at_six():
    table = scene(*TRIO)
    table.play(*["gm add ada exhaustion"] * 5)
    assert table.preview("ada", "sword", "foe").chance == pytest.approx(0.3)
    assert table.offer("ada", "move").cost == "5 ft"
    table.play("gm add ada exhaustion")
    assert table["ada"].state == "dead"


def test_the_frightened_keep_away_and_suffer_while_they_see_the_source():
    table = scene(("foe", block(spell(apply("frightened"))), (6, 2)), TRIO[0])
    table.play("foe use hex ada", "foe end")
    assert edges(table, "ada", "sword", "foe") == {"Frightened": -1}
    refused(table, "ada move 3,2", "no way")
    table.play("ada move 2,4", "gm add foe invisible")
    assert "Frightened" not in edges(table, "ada", "sword", "foe")


def test_the_charmed_cannot_attack_the_charmer():
    table = scene(("foe", block(spell(apply("charmed"))), (3, 2)), TRIO[0], ("imp", PLAIN, (2, 3)))
    table.play("foe use hex ada", "foe end")
    refused(table, "ada use sword foe", "its charmer")
    table.play("ada use sword imp", d20=[1])
    table.play("gm use check foe of=persuasion toward=ada", d20=[3, 12])


@pytest.mark.parametrize(
    ("condition", "sense", "rolled"),
    [("blinded", "sight", 0), ("deafened", "hearing", 0), ("deafened", "sight", 1)],
)
def test_a_check_that_needs_a_lost_sense_fails(condition, sense, rolled):
    table = scene(*TRIO)
    table.play(f"gm add ada {condition}", f"gm use check ada of=perception needs={sense}")
    assert len(table.rolls) == rolled


def test_temporary_hit_points_go_first_and_never_add_up():
    table = scene(*TRIO)
    table.play("gm use temp-hp ada amount=8", "gm use temp-hp ada amount=5", "gm damage ada 10")
    assert (hp(table, "ada"), table["ada"].temp_hp) == (28, 0)


@pytest.mark.parametrize(
    ("more", "left"), [({}, 26), ({"magical": True}, 22), ({"properties": ["silvered"]}, 22)]
)
def test_magic_overcomes_the_resistances_of_older_stat_blocks(more, left):
    table = duel(
        block(weapon(damage("8"), **more)),
        block(nonmagical_resistances=["slashing"], overcome_by="silvered"),
    )
    table.play("ada use sword foe", d20=[10])
    assert hp(table, "foe") == left


def test_a_melee_attack_can_knock_out():
    table = duel(HERO, block(hp=3))
    table.play("ada use spare", "ada use sword foe", d20=[10], d8=[8])
    assert (hp(table, "foe"), "unconscious" in table.badges("foe"), table.table.outcome) == (
        1,
        True,
        "party",
    )


@pytest.mark.parametrize(("die", "stable"), [(9, False), (10, True)])
def test_first_aid_stabilises(die, stable):
    table = scene(TRIO[0], ("abe", HERO, (2, 3)), TRIO[2])
    table.play("gm damage abe 12", "ada use first-aid abe", d20=[die])
    assert ("stable" in table.badges("abe")) == stable


def test_help_aids_one_attack_by_an_ally():
    table = scene(*TRIO)
    table.play("ada use help foe", "ada end")
    assert not edges(table, "ada", "sword", "foe")
    table.play("abe use sword foe", d20=[1, 1])
    assert not table.badges("foe")


def test_help_aids_one_check_with_the_chosen_skill():
    table = scene(("ada", block(skills={"arcana": 4}), (2, 2)), ("abe", PLAIN, (2, 3)), TRIO[2])
    table.play("ada use help-check abe skill=arcana", "gm use check abe of=history", d20=[5])
    table.play("gm use check abe of=arcana", d20=[5, 15])
    assert (table.rolls[-1].total, table.badges("abe")) == (15, set())


def test_a_grapple_needs_a_hand_and_a_target_no_more_than_one_size_larger():
    for mine, theirs, cause in (
        (block(hands=0), PLAIN, "free hand"),
        (PLAIN, block(size="huge"), "one size larger"),
    ):
        table = duel(mine, theirs)
        table.play()
        refused(table, "ada use grapple foe", cause)


def test_a_grappler_drags_at_half_pace_until_the_other_escapes():
    table = duel(block(abilities={"str": 16}), block(size="large"))
    table.play("ada use grapple foe", d20=[12])
    refused(table, "ada move 2,6", "too far")
    table.play("ada move 2,5", "ada end")
    assert (table["foe"].at, table.badges("foe")) == ((3, 5), {"grappled"})
    refused(table, "foe move 4,5", "Speed is 0")
    table.play("foe use escape", d20=[13])
    assert not table.badges("foe")


@pytest.mark.parametrize(
    "lines", [["gm add ada stunned"], ["ada end", "abe use shove foe"], ["ada use let-go"]]
)
def test_a_grapple_ends_with_the_grapplers_power_or_reach(lines):
    table = scene(TRIO[0], ("abe", PLAIN, (2, 1)), TRIO[2])
    table.play("dice d20 always 1", "ada use grapple foe", *lines)
    assert not table.badges("foe")


def test_a_second_light_weapon_attacks_without_the_modifier():
    light = {"properties": ["light"], "ability": "str"}
    table = duel(
        block(weapon(**light), weapon(name="Knife", **light), abilities={"str": 16}), PLAIN
    )
    table.play("ada use sword foe", "ada use off-hand-knife foe", d20=[10, 10], d8=[2, 2])
    assert (hp(table, "foe"), table["ada"].pools["bonus-action"]) == (23, 0)


@pytest.mark.parametrize(
    ("mastery", "dice", "answers", "expected"),
    [
        ("graze", [1], [], (27, 30, set(), (3, 2))),
        ("vex", [10], [], (25, 30, {"vexed"}, (3, 2))),
        ("slow", [10], [], (25, 30, {"slowed"}, (3, 2))),
        ("topple", [10, 12], [], (25, 30, {"prone"}, (3, 2))),
        ("topple", [10, 13], [], (25, 30, set(), (3, 2))),
        ("push", [10], ["answer push"], (25, 30, set(), (5, 2))),
        ("cleave", [10, 10], ["answer imp"], (25, 28, set(), (3, 2))),
    ],
)
def test_weapon_masteries(mastery, dice, answers, expected):
    mine = block(weapon(damage("5"), mastery=mastery), abilities={"str": 16})
    table = scene(("ada", mine, (2, 2)), TRIO[2], ("imp", PLAIN, (3, 3)))
    table.play("ada use sword foe", *answers, d20=dice)
    assert (hp(table, "foe"), hp(table, "imp"), table.badges("foe"), table["foe"].at) == expected


@pytest.mark.parametrize(
    ("variants", "at", "flanks"),
    [(["flanking"], (4, 2), True), (["flanking"], (4, 3), False), ([], (4, 2), False)],
)
def test_flanking_is_a_variant(variants, at, flanks):
    table = scene(TRIO[0], ("abe", PLAIN, at), TRIO[2], variants=variants)
    table.play()
    assert bool(edges(table, "ada", "sword", "foe")) == flanks


def test_a_readied_attack_stops_to_ask_as_an_enemy_comes_into_reach():
    table = duel(PLAIN, PLAIN, (7, 2))
    table.play("ada use ready action=sword trigger=approaches", "ada end", "foe move 4,2")
    assert table.question is None
    table.play("foe move 3,2", "answer readied", d20=[10], d8=[1])
    assert (hp(table, "foe"), table["ada"].pools["reaction"], table.acting) == (26, 0, ["foe"])


def test_a_readied_spell_is_paid_for_at_once_and_fired_by_the_game_master():
    table = duel(caster("fireball"), PLAIN, (12, 12))
    table.play("ada use ready action=fireball trigger=called", "ada end")
    assert (table["ada"].pools["slot-3"], "concentrating" in table.badges("ada")) == (2, True)
    table.play("ada use take-readied", "ada use fireball 12,12", d20=[1], d6=[1] * 8)
    assert (hp(table, "foe"), table["ada"].pools["slot-3"], table.acting) == (22, 2, ["foe"])


def test_a_readied_spell_may_take_a_higher_slot_but_not_a_lower():
    table = duel(caster("fireball", "sleep"), PLAIN, (12, 12))
    with pytest.raises(fracas.Refused, match="cannot be cast with that slot"):
        table.play("ada use ready action=fireball slot=1")
    table.play("ada use ready action=fireball trigger=called slot=4", "ada end")
    table.play("ada use take-readied", "ada use fireball 12,12", d20=[1], d6=[1] * 9)
    assert (hp(table, "foe"), table["ada"].pools["slot-3"], table["ada"].pools["slot-4"]) == (
        21,
        3,
        0,
    )


def test_the_budget_is_the_sum_for_each_characters_level():
    hero = block(hero=True, level=3)
    table = scene(("ada", hero, (1, 1)), ("abe", hero, (2, 1)), ("foe", block(cr=2), (9, 9)))
    assert table.table.rules.budget(table.table.fight)[1:4] == (450, 800, "Moderate")


def test_nick_frees_the_bonus_action():
    knife = weapon(name="Knife", properties=["light"], mastery="nick")
    table = duel(block(weapon(properties=["light"]), knife), PLAIN)
    table.play("ada use sword foe", "ada use off-hand-knife foe", d20=[1, 1])
    assert table["ada"].pools["bonus-action"] == 1
    assert "off-hand-knife" not in [offer.id for offer in table.table.offers("ada")]


def test_the_log_explains_a_roll_and_names_who_dealt_the_damage():
    table = duel(caster("bless"), block(ac=15))
    table.play("ada use bless ada", "ada end", "foe end")
    table.play("ada use sword foe", d20=[8], d4=[2], d8=[1])
    attack, hurt = table.rolls[0], table.table.log[-1]
    assert [(part.label, part.value) for part in attack.parts] == [("", 8), ("Bless", 2)]
    assert (attack.total, attack.number, hurt.by, hurt.amount) == (15, 15, "ada", 4)


def test_monsters_may_share_initiative_and_deal_average_damage():
    table = fracas.testing.Scene("dnd5e", variants=["group-initiative", "average-damage"])
    table.add("ada", block(hero=True, hp=50), "party", (2, 2), initiative=1)
    table.add("one", "ogre", "foes", (3, 2))
    table.add("two", "ogre", "foes", (9, 9))
    table.play("one use greatclub ada", d20=[15, 10])
    assert (table["two"].initiative, hp(table, "ada")) == (14, 37)


def test_exhaustion_goes_on_to_the_next_fight():
    table = duel(block(hero=True, exhaustion=2), PLAIN)
    table.play("gm add ada exhaustion")
    assert table.table.rules.carry_over(table.table.fight, table["ada"]).exhaustion == 3
