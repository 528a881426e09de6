"""Heroes' cards read from text, in the book's usual patterns with numbers of our own.

Mira has Agility +1, Evasion 10 and a d8+3 sword. The brute has Difficulty 15 and thresholds 8/20.
"""

import pytest
from daggerheart_scenes import BARE, BRUTE, card, left, rulings, scene

from fracas.events import Damaged

HIT, HIT_WITH_FEAR, MISS = [9, 6], [6, 9], [3, 2]
TRAITS = {"traits": {"agility": 1, "strength": 2, "finesse": 3}}


def dealt(table):
    return [(e.target, e.amount) for e in table.table.log if isinstance(e, Damaged)]


def facts(table, who="mira"):
    rules, fight = table.table.rules, table.table.fight
    return dict(rules.sheet(rules.as_it_stands(fight, table[who])).facts)


@pytest.mark.parametrize(
    ("text", "dice", "amount"),
    [
        (
            "You lean into it. On a successful attack using a weapon with a Melee range, gain a"
            " bonus to your damage roll equal to twice your Strength.",
            {},
            4 + 3 + 4,
        ),
        (
            "When you make a successful attack, gain a bonus to your damage roll equal to either"
            " your Finesse or Agility.",
            {},
            4 + 3 + 3,
        ),
        ("While you’re Vulnerable, add your level to your damage rolls.", {}, 4 + 3),
        ("When you succeed with Fear on an attack roll, you deal an extra 1d4 damage.", {}, 4 + 3),
        (
            "When you succeed with Fear on an attack roll, you deal an extra 1d4 damage.",
            {"d12": HIT_WITH_FEAR, "d4": [2]},
            4 + 3 + 2,
        ),
        ("When you roll your damage dice, you can reroll any 1s or 2s.", {"d8": [2, 7]}, 7 + 3),
    ],
)
def test_a_passive_changes_the_damage(text, dice, amount):
    table = scene(card(text) | TRAITS)
    table.play("mira use sword brute", **{"d12": HIT, "d8": [4]} | dice)
    assert dealt(table) == [("brute", amount)]


@pytest.mark.parametrize(
    ("text", "dice", "amount"),
    [
        (
            "Before you make an attack, you can mark a Stress to use a d10 as your damage die.",
            {"d12": HIT, "d10": [9]},
            12,
        ),
        (
            "When you make a damage roll, you can mark a Stress to gain a +1 bonus to your"
            " Proficiency.",
            {"d12": HIT, "d8": [1, 2, 3, 4]},
            13,
        ),
        (
            "When you fail an attack, you can mark a Stress to deal weapon damage using half your"
            " Proficiency.",
            {"d12": MISS, "d8": [1, 2]},
            6,
        ),
        (
            "On a failed attack, you can mark a Stress to reroll your attack.",
            {"d12": MISS + HIT, "d8": [1, 1, 1]},
            6,
        ),
    ],
)
def test_a_stress_buys_a_better_attack(text, dice, amount):
    table = scene(card(text) | {"proficiency": 1 if "d10" in dice else 3})
    table.play("mira use sword brute", "answer trick", **dice)
    assert (dealt(table), left(table, "mira", "stress")) == ([("brute", amount)], 5)


@pytest.mark.parametrize(("friend", "dice", "amount"), [((4, 2), {"d6": [5]}, 12), ((0, 9), {}, 7)])
def test_dice_for_each_tier_with_an_ally_beside_the_target(friend, dice, amount):
    text = (
        "When you succeed on an attack while Cloaked or while an ally is within Melee range of"
        " your target, add a number of d6s equal to your tier to your damage roll."
    )
    table = scene(card(text), friend=friend)
    table.play("mira use sword brute", d12=HIT, d8=[4], **dice)
    assert dealt(table) == [("brute", amount)]


def crowd(text, **hero):
    table = scene(card(text) | hero)
    table.add("easy", BRUTE, "foes", (2, 3))
    table.add("hard", BRUTE | {"difficulty": 17}, "foes", (1, 2))
    return table


def test_an_attack_is_spread_with_the_same_rolls():
    table = crowd(
        "When you make a successful attack against a target within Melee range, you can spend a"
        " Hope to use the attack against all other targets within Melee range. All additional"
        " adversaries you succeed against with this ability take half damage."
    )
    table.play("mira use sword brute", "answer trick", d12=HIT, d8=[6])
    assert dealt(table) == [("brute", 9), ("easy", 5)]


def test_a_stress_buys_a_second_target():
    table = crowd(
        "When you make an attack, you can mark a Stress to target another creature within range."
    )
    table.play("mira use trick brute easy", d12=HIT, d8=[6])
    assert (dealt(table), left(table, "mira", "stress")) == ([("brute", 9), ("easy", 9)], 5)


BLAST = (
    "Make a Spellcast Roll against a target within Far range. On a success, the target and all"
    " creatures within Melee range of them must make a Reaction Roll (11). Targets who fail take"
    " d4+6 magic damage using your Spellcast trait. Targets who succeed take half damage."
)


def test_a_blast_catches_friends_and_needs_its_roll_to_succeed():
    def cast(**dice):
        table = scene(card(BLAST) | {"traits": {"agility": 2}})
        table.add("near", BRUTE, "foes", (0, 8))
        table.play("gm set finn armor 0", "mira use trick other", **dice)
        return dict(dealt(table))

    assert cast(d12=[*HIT, 1, 2], d20=[10, 11], d4=[1, 3]) == {"finn": 10, "other": 10, "near": 5}
    assert cast(d12=MISS) == {}


def test_a_creature_set_alight_burns_as_it_acts():
    text = (
        "Make a Spellcast Roll against a target within Melee range. On a success, the target takes"
        " 1 magic damage, and is temporarily lit Well Alight. When a creature acts while Well"
        " Alight, they must take an extra 1d4 magic damage if they are still Well Alight at the end"
        " of their action."
    )
    table = scene(card(text))
    table.play("mira use trick brute", d12=HIT_WITH_FEAR)
    table.play("brute use club mira", d20=[1], d4=[3])
    assert dealt(table) == [("brute", 1), ("brute", 3)]


def test_a_use_that_needs_a_success_is_kept_on_a_failure():
    text = (
        "Make a Spellcast Roll against a target within Far range. Once per rest on a success, the"
        " target must mark a Stress."
    )
    for faces, why in ((MISS, ""), (HIT, "spent until the next rest")):
        table = scene(card(text))
        table.play("mira use trick brute", d12=faces)
        table.play(*["brute end"] * (faces == MISS))
        assert table.offer("mira", "trick").why_not == why


@pytest.mark.parametrize(("cards", "evasion"), [(3, "10"), (4, "12")])
def test_a_benefit_of_four_cards_from_a_domain(cards, evasion):
    text = (
        "When 4 or more of the domain cards in your loadout are from the Bone domain, gain the"
        " following benefits:\n\n- +2 bonus to your Evasion\n- You always know the time."
    )
    more = [{"name": f"Card {n}", "domain": "bone"} for n in range(cards - 1)]
    table = scene({"loadout": card(text)["loadout"] + more})
    table.play()
    assert facts(table)["Evasion"] == evasion
    assert "You always know the time" in rulings(table)


@pytest.mark.parametrize(
    ("text", "hero", "fact", "value"),
    [
        ("Gain a bonus to your Evasion equal to half your Finesse.", TRAITS, "Evasion", "12"),
        (
            "While you are wearing armor, gain a +3 bonus to your damage thresholds.",
            {},
            "Thresholds",
            "10 / 17",
        ),
        (
            "While you are wearing armor, gain a +3 bonus to your damage thresholds.",
            {"armor": None},
            "Thresholds",
            "1 / 2",
        ),
    ],
)
def test_the_sheet_shows_what_a_card_adds(text, hero, fact, value):
    assert facts(scene(card(text) | hero))[fact] == value


def struck(text, pools=None, hero=BARE, answers=(), **dice):
    table = scene(card(text) | hero, pools=pools)
    table.play("gm use interrupt")
    table.play("brute use club mira", *(f"answer {each}" for each in answers), **dice)
    return table


@pytest.mark.parametrize(("hp", "after"), [(3, 2), (2, 2)])
def test_no_minor_damage_near_the_end(hp, after):
    text = "When you have 2 or fewer Hit Points unmarked, you don’t take Minor damage."
    assert left(struck(text, {"hp": hp}, d20=[19], d8=[1, 1]), "mira", "hp") == after


def test_a_second_armor_slot():
    text = "When you take physical damage, you can mark an additional Armor Slot."
    table = struck(text, None, {}, ["trick", "armor-slot"], d20=[19], d8=[8, 8])
    assert left(table, "mira", "hp", "armor") == (5, 1)


def test_a_die_is_added_to_evasion():
    text = (
        "When an attack roll against you succeeds, you can mark a Stress to roll a d4 and add its"
        " result to your Evasion against the attack."
    )
    assert dealt(struck(text, answers=["trick"], d20=[11], d4=[3])) == []


@pytest.mark.parametrize(("stress", "after"), [(4, (5, 2)), (6, (6, 3))])
def test_a_miss_clears_a_stress_or_else_gives_a_hope(stress, after):
    text = (
        "When an attack made against you fails, clear a Stress. If you can’t clear a Stress, gain"
        " a Hope."
    )
    assert left(struck(text, {"stress": stress}, d20=[1]), "mira", "stress", "hope") == after


def test_a_miss_is_answered_with_the_weapon():
    text = (
        "When an attack made against you from within Melee range fails, you can mark a Stress to"
        " deal the weapon damage of one of your active weapons to the attacker."
    )
    assert dealt(struck(text, answers=["trick"], d20=[1], d8=[5])) == [("brute", 8)]


def test_a_failure_gives_the_next_roll_advantage():
    table = scene(card("When you fail an action roll, your next action roll has advantage."))
    table.play("mira use sword brute", "brute end", d12=MISS)
    table.play("mira use sword brute", d12=[8, 5], d6=[1], d8=[1])
    assert (dealt(table), table.badges("mira")) == ([("brute", 4)], set())


def test_a_bonus_waits_for_a_roll_with_its_trait():
    table = scene(card("You gain a +3 bonus to your next Finesse Roll."))
    lines = [f"mira use roll trait={trait}" for trait in ("agility", "finesse", "finesse")]
    table.play("mira use trick", *lines, d12=HIT * 3)
    assert [roll.total for roll in table.rolls] == [16, 18, 15]


def test_the_next_hit_is_doubled():
    text = "Spend a Hope to charge your blade. When you next successfully attack with a weapon,"
    table = scene(card(f"{text} double the result of your damage roll."))
    table.play("mira use trick", *["mira use sword brute"] * 2, d12=HIT * 2, d8=[1, 1])
    assert dealt(table) == [("brute", 8), ("brute", 4)]


def test_a_touch_heals():
    text = "Touch a creature and spend 2 Hope. That creature clears 1d6 Hit Points."
    table = scene(card(text), friend=(2, 3))
    table.play("gm set finn hp 1", "mira use trick finn", d6=[3])
    assert (left(table, "finn", "hp"), left(table, "mira", "hope")) == (4, 0)


def test_a_second_feature_that_is_not_understood_keeps_the_card_partial():
    text = "Gain a +1 bonus to your Evasion. Additionally, when it rains, you stay dry."
    table = scene(card(text))
    table.play()
    assert table["mira"].stats.loadout[0].automation == "partial"
    assert "you stay dry" in rulings(table)
