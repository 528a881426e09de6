"""Casting: slots, upcasting, Concentration, zones and spells as reactions."""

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
    save,
    scene,
    spell,
)

FOE = block(hp=100)


def slots(table, level, who="ada"):
    return table[who].pools[f"slot-{level}"]


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)])
def test_a_cantrip_grows_with_level_and_spends_no_slot(level, dice):
    table = duel(caster("fire-bolt", level=level), FOE, (8, 2))
    table.play("ada use fire-bolt foe", d20=[3], d10=[4] * dice)
    assert (hp(table, "foe"), slots(table, 1)) == (100 - 4 * dice, 4)
    assert table.acting == ["ada"]


def test_a_fireball_is_aimed_at_a_point_and_rolled_once_for_all():
    table = scene(
        ("ada", caster("fireball"), (0, 0)),
        ("one", FOE, (10, 10)),
        ("two", FOE, (12, 11)),
        ("far", FOE, (15, 11)),
    )
    table.play("ada use fireball 11,11 slot=4", d20=[14, 15], d6=[3] * 9)
    assert [hp(table, each) for each in ("ada", "one", "two", "far")] == [30, 73, 87, 100]
    assert (slots(table, 3), slots(table, 4)) == (3, 0)


def test_one_slot_a_turn_and_a_refused_spell_costs_nothing():
    table = duel(caster("misty-step", "fireball", "fire-bolt"), FOE)
    table.play()
    refused(table, "ada use misty-step 9,2", "out of range")
    refused(table, "ada use misty-step 3,2", "in that space")
    table.play("ada use misty-step 8,2")
    assert (table["ada"].at, table.question, slots(table, 2)) == ((8, 2), None, 2)
    refused(table, "ada use fireball 3,2", "already spent a spell slot")
    table.play("ada use fire-bolt foe", d20=[1])


def test_innate_at_will_and_pact_casting():
    stats = caster(
        {"spell": "fog-cloud", "uses": 1},
        {"spell": "misty-step", "at_will": True},
        "magic-missile",
        slots=(),
    )
    stats["spellcasting"][0] |= {"pact_slots": 1, "pact_level": 2}
    table = duel(stats, FOE, (9, 9))
    table.play("ada use misty-step 2,3", "ada use fog-cloud 16,16", "ada end", "foe end")
    refused(table, "ada use fog-cloud 16,16", "none left")
    table.play("ada use magic-missile foe foe foe foe", "ada end", "foe end", d4=[1, 2, 3, 4])
    assert hp(table, "foe") == 86
    refused(table, "ada use magic-missile foe", "no slot")


def test_hold_person_holds_only_humanoids_until_a_save_is_made():
    table = scene(
        ("ada", caster("hold-person"), (2, 2)),
        ("foe", FOE, (5, 2)),
        ("ogre", block(type="giant"), (5, 5)),
        ("imp", FOE, (7, 7)),
    )
    table.play()
    refused(table, "ada use hold-person ogre", "Humanoid")
    refused(table, "ada use hold-person foe imp", "at most 1")
    table.play("ada use hold-person foe imp slot=3", "ada end", d20=[14, 15])
    assert "paralyzed" in table.badges("foe") and not table.badges("imp")
    table.play("foe end", d20=[15])
    assert not table.badges("foe") and not table.badges("ada")


def test_bless_reaches_attacks_concentration_and_repeated_saves():
    hold = block(spell(save(apply("poisoned", repeat_save="turn-end"))))
    table = duel(caster("bless"), hold)
    table.play("ada use bless ada", "ada end")
    table.play("gm damage ada 4", d20=[8], d4=[2])
    table.play("foe use hex ada", "foe end", d20=[8], d4=[4])
    table.play("ada end", d20=[10], d4=[3])
    assert table.badges("ada") == {"bless", "concentrating"}
    assert table.preview("ada", "sword", "foe").chance == pytest.approx(0.9125)


@pytest.mark.parametrize(
    ("harm", "die", "holds"), [(21, 10, True), (21, 9, False), (22, 10, False), (22, 11, True)]
)
def test_damage_tests_concentration(harm, die, holds):
    table = duel(caster("fog-cloud"), FOE)
    table.play("ada use fog-cloud 14,14", f"gm damage ada {harm}", d20=[die])
    assert bool(table.table.fight.state.zones) == holds


@pytest.mark.parametrize(
    "line", ["ada use drop-concentration", "gm add ada stunned", "gm damage ada 99"]
)
def test_concentration_ends_at_will_or_when_incapacitated(line):
    table = scene(("ada", caster("bless"), (2, 2)), ("abe", HERO, (3, 3)), ("foe", FOE, (9, 9)))
    table.play("ada use bless abe", "ada end")
    table.reload()
    assert table.badges("abe") == {"bless"}
    table.play(line)
    assert not table.badges("abe")


def test_a_second_concentration_ends_the_first_and_a_minute_is_ten_rounds():
    table = duel(caster("bless", "fog-cloud"), FOE)
    table.play("ada use fog-cloud 14,14", "ada end", "foe end", "ada use bless ada")
    assert not table.table.fight.state.zones
    table.play(*["ada end", "foe end"] * 9, "ada end")
    assert "bless" in table.badges("ada")
    table.play("foe end")
    assert not table.badges("ada")


def test_shield_is_offered_on_a_hit_and_never_on_a_miss():
    table = scene(
        ("foe", block(multiattack=[{"count": 3, "of": ["sword"]}]), (3, 2)),
        ("ada", caster("shield"), (2, 2)),
    )
    table.play("foe use sword ada", d20=[4])
    assert table.question is None
    table.play("foe use sword ada", d20=[9])
    table.reload()
    table.play("answer shield")
    table.play("foe use sword ada", d20=[9])
    assert (hp(table, "ada"), slots(table, 1), table.question) == (30, 3, None)


def test_shield_stops_magic_missile():
    table = scene(("foe", caster("magic-missile"), (8, 2)), ("ada", caster("shield"), (2, 2)))
    table.play("foe use magic-missile ada ada ada", "answer shield")
    assert (hp(table, "ada"), table.question) == (30, None)


@pytest.mark.parametrize(("die", "left", "spent"), [(14, 30, 0), (15, 22, 1)])
def test_a_countered_spell_wastes_the_action_but_not_the_slot(die, left, spent):
    table = duel(caster("fireball"), caster("counterspell"), (12, 2))
    table.play("dice d6 always 1", "ada use fireball 12,2")
    table.play("answer counterspell", d20=[die, 1][: 1 + spent])
    assert (hp(table, "foe"), slots(table, 3), slots(table, 3, "foe")) == (left, 3 - spent, 2)
    assert not table["ada"].pools["action"]


def test_reactions_nest_and_are_offered_only_in_range():
    mage = caster("counterspell")
    table = scene(
        ("ada", caster("fire-bolt"), (0, 0)),
        ("foe", mage, (12, 0)),
        ("abe", mage, (6, 3)),
        ("far", mage, (19, 19)),
    )
    table.play("ada use fire-bolt foe", "answer counterspell")
    assert table.question[0] == "abe"
    table.play("answer counterspell", d20=[1, 19], d10=[6])
    assert (hp(table, "foe"), table.question) == (24, None)


def test_spirit_guardians_follow_the_caster_and_strike_once_a_turn():
    table = scene(
        ("ada", caster("spirit-guardians"), (2, 2)), ("foe", FOE, (7, 2)), ("abe", HERO, (2, 3))
    )
    table.play("ada use spirit-guardians")
    table.play("ada move 4,2", d20=[1], d8=[2, 2, 2])
    table.play("ada move 3,2", "ada move 4,2", "ada end")
    refused(table, "foe move 7,6", "with 15 ft to spend")
    table.play("foe end", d20=[15], d8=[2, 2, 2])
    assert (hp(table, "foe"), hp(table, "abe")) == (91, 12)


def test_fog_hides_both_ways_and_stops_what_needs_sight():
    table = duel(caster("fog-cloud", "fire-bolt", "hold-person"), FOE, (12, 2))
    table.play("ada use fog-cloud 12,3", "ada end", "foe end")
    assert edges(table, "ada", "fire-bolt", "foe") == {"Unseen target": -1, "Unseen attacker": 1}
    refused(table, "ada use hold-person foe", "seen")


def test_a_verbal_spell_needs_a_voice():
    gag = {"name": "Gag", "modifiers": [{"on": "cannot", "of": ["verbal"]}]}
    table = duel(caster("fire-bolt", traits=[gag]), FOE)
    table.play()
    refused(table, "ada use fire-bolt foe", "Gag forbids it")


def test_a_spell_that_is_not_in_the_pack_is_named_and_paid_for():
    table = duel(caster({"spell": "moon-bridge", "uses": 1}), FOE)
    table.play("ada use moon-bridge")
    assert table["ada"].stats.manual == ("Moon Bridge: the game master runs this spell",)
    assert (table["ada"].pools["action"], table["ada"].pools["spell-moon-bridge"]) == (0, 0)


def test_a_summoned_creature_acts_next_and_goes_with_concentration():
    call = spell(
        {"do": "summon", "creatures": ["wolf"]}, area={"shape": "space"}, concentration="1-hour"
    )
    table = duel(block(call), FOE, (9, 9))
    table.play("ada use hex 5,5", "ada end")
    assert (table.acting, table["wolf-1"].at, table["wolf-1"].side) == (["wolf-1"], (5, 5), "party")
    table.play("ada use drop-concentration")
    assert (table.acting, table["wolf-1"].present) == (["foe"], False)


def test_a_zone_can_be_moved_onto_a_creature():
    zone = {
        "do": "zone",
        "moves": 30,
        "move_cost": "bonus-action",
        "triggers": [{"on": "enter", "steps": [damage("5")]}],
    }
    table = duel(block(spell(zone, area={"shape": "sphere", "size": 5})), FOE, (12, 2))
    table.play("ada use hex 6,2")
    refused(table, "ada use move-hex 13,2", "at most 30 ft")
    table.play("ada use move-hex 12,2")
    assert hp(table, "foe") == 95


def test_a_ritual_takes_ten_minutes_of_actions_and_no_slot():
    table = duel(caster("detect-magic"), block(), at=(9, 9))

    table.play("ada use detect-magic time=ritual", "ada end", "foe end")
    assert table.offer("ada", "detect-magic").cost == "Action, 99 turns"
    table.play("gm damage ada 1", d20=[1])

    assert (table["ada"].conditions, table["ada"].pools["slot-1"]) == ((), 4)


def test_a_costly_component_is_needed_and_used_up():
    ada = caster("stoneskin", slots=(0, 0, 0, 2))
    ada["spellcasting"][0]["materials"] = 150
    table = duel(ada, block(), at=(9, 9))

    table.play("ada use stoneskin ada", "ada end", "foe end")

    assert table["ada"].pools["materials"] == 50
    refused(table, "ada use stoneskin ada", "components worth 100 GP")


@pytest.mark.parametrize(
    ("name", "level", "slot", "cost", "dice"),
    [
        ("fire-bolt", 4, "", "Action", "1d10 fire"),
        ("fire-bolt", 11, "", "Action", "3d10 fire"),
        ("fireball", 7, "", "Action, level 3", "8d6 (+1d6 a level) fire"),
        ("fireball", 7, "4", "Action, level 4", "9d6 fire"),
    ],
)
def test_a_spell_shows_the_slot_that_it_takes_and_the_dice_that_it_rolls(
    name, level, slot, cost, dice
):
    table, settings = duel(caster(name, level=level), FOE, (8, 2)), {"slot": slot} if slot else {}
    table.play()
    offer = table.offer("ada", name).under(settings)
    assert offer.cost == cost
    assert dice in offer.text
    assert dice in table.preview("ada", name, "foe", **settings).summary


def test_the_question_of_a_shield_begins_with_what_is_at_stake():
    table = duel("knight", caster("shield", ac=12))
    table.play("ada use greatsword foe", d20=[8])
    told, _, does = table.table.asking.question.text.partition("? ")
    assert told.endswith("13 against AC 12. With Shield it would miss. Use it, for a reaction")
    assert does.startswith("Until your next turn")
