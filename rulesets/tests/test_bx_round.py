"""The profiles, their variants, and each ruling on the round."""

import pytest
from bx_scenes import (
    HERO,
    LOST,
    TIED,
    WON,
    caster,
    finish_round,
    hp,
    lasts,
    refused,
    report,
    rolls,
    scene,
    told,
)

from fracas.events import Acted
from fracas.testing import Scene

MAGE = caster("magic-missile", "shield")


def acts(table):
    return [event.action for event in table.table.log if isinstance(event, Acted)]


def four(variants=(), profile=None):
    table = Scene("bx", variants=variants, profile=profile)
    for row, (who, sheet) in enumerate(
        {"ward": MAGE, "sword": {}, "dart": MAGE, "bow": {}}.items()
    ):
        table.add(who, HERO | sheet, "party", (2 if who == "sword" else 0, row), initiative=6)
    table.add("foe", "ogre", "monsters", (3, 1), initiative=1, pools={"hp": 99})
    return table


@pytest.mark.parametrize(
    ("variants", "order"),
    [
        ([], ["Magic Missile", "Bow", "Sword", "Shield"]),
        (["spells-before-melee"], ["Magic Missile", "Bow", "Shield", "Sword"]),
    ],
)
def test_ranged_spells_go_with_missiles_and_others_after_melee(variants, order):
    table = four(variants)
    table.play(
        "ward use shield", "sword use sword foe", "dart use magic-missile foe", "bow use bow foe"
    )
    assert (acts(table), table.acting) == (order, ["foe"])


def test_classic_declares_spells_before_initiative_and_casts_them_all_before_melee():
    table = four(profile="classic")
    table.play()
    assert (table.acting, table.table.fight.flow.initiative) == (["ward", "sword", "dart"], {})
    refused(table, "sword use sword foe", "only spells and moves out of melee")
    table.play("ward use shield", "dart use magic-missile foe", "sword end", "foe end")
    refused(table, "sword move 1,1", "declared before initiative")
    table.play("sword use sword foe", "bow use bow foe")
    assert acts(table) == ["Bow", "Shield", "Magic Missile", "Sword"]


def test_in_classic_a_spell_that_was_not_declared_cannot_be_cast():
    table = scene(hero=MAGE, at=(9, 9), profile="classic")
    table.play("hilda end")
    refused(table, "hilda use shield", "declared before anyone acts")


def test_monsters_move_then_shoot_then_strike():
    table = scene(LOST, {"hp": 50}, more=[("brigand", (9, 2))])
    table.play("hilda end", "foe use weapon hilda", "foe2 use short-bow hilda")
    assert acts(table) == ["Short Bow", "Weapon"]


@pytest.mark.parametrize(("variants", "first"), [([], "foe"), (["fixed-order"], "hilda")])
def test_the_winner_acts_first_unless_the_order_is_fixed(variants, first):
    table = scene(LOST, variants=variants)
    table.play("hilda use sword foe", "foe use weapon hilda", d20=[2, 2])
    assert rolls(table, "Attack")[0].by == first


@pytest.mark.parametrize(("variants", "known"), [([], True), (["declare-first"], False)])
def test_the_party_declares_after_initiative(variants, known):
    table = scene(variants=variants)
    table.play()
    assert (table.acting, bool(table.table.fight.flow.initiative)) == (["hilda"], known)


def test_a_tie_may_be_rolled_again():
    table = scene(TIED, variants=["reroll-ties"])
    table.play(d6=[4, 4, 1, 6])
    assert table.table.fight.flow.initiative == {"party": 1, "monsters": 6}


@pytest.mark.parametrize(
    ("initiative", "variants", "natural", "cast"),
    [
        (LOST, [], 14, False),
        (LOST, [], 13, True),
        (TIED, [], 14, True),
        (LOST, ["no-disruption"], 14, True),
        (LOST, ["fixed-order"], 14, True),
    ],
)
def test_a_caster_who_lost_initiative_and_is_hit_loses_the_spell(
    initiative, variants, natural, cast
):
    table = scene(initiative, MAGE, hp=50, variants=variants)
    table.play("hilda use magic-missile foe", "foe use weapon hilda", d20=[natural])
    assert (hp(table, "foe") < [50], table["hilda"].pools["spell-magic-missile"]) == (cast, 0)


def test_a_monsters_spell_is_declared_unseen_and_can_be_disrupted():
    table = scene(foe="medium", hp=20)
    table.table.do("dice d12 7")
    table.play("hilda use sword foe")
    assert table["foe"].spells == ["protection-from-evil-magic-user"]
    table.table.do("dice d20 19")
    table.play("foe use protection-from-evil")
    assert "will cast" not in told(table)
    assert "Protection from Evil is disrupted" in told(table)
    refused(table, "foe use protection-from-evil", "has been cast|turn")
    assert not table["foe"].conditions


def test_casting_is_the_only_act_of_the_round():
    table = scene(hero=MAGE, at=(9, 9), friend=True)
    table.play("hilda move 3,3")
    refused(table, "hilda use shield", "nothing else")


def test_a_spell_with_no_target_left_is_kept():
    table = scene(
        hero=MAGE,
        friend=MAGE,
        hp=1,
        more=[("skeleton", (19, 19))],
        map={"walls": [[10, 0, 10, 20]]},
    )
    table.play("finn use magic-missile foe", "hilda use magic-missile foe")
    assert [table[who].pools["spell-magic-missile"] for who in ("finn", "hilda")] == [0, 1]


def test_a_fire_ball_follows_its_mark_and_asks_before_it_burns_friends():
    table = scene(LOST, caster("fire-ball", level=5), at=(10, 2))
    table.play("hilda use fire-ball foe", "foe move 4,2", "foe end")
    assert table.question == ("hilda", ["anyway", "no"])
    table.play("answer no")
    assert table["hilda"].pools["spell-fire-ball"] == 1


# Surprise


@pytest.mark.parametrize(("who", "acting"), [("party", "foe"), ("monsters", "hilda")])
def test_the_surprised_side_skips_the_first_round(who, acting):
    table = scene(TIED, scene={"surprise": who})
    table.play()
    assert table.acting == [acting]
    table.play(f"{acting} end", d6=[5, 2])
    assert (table.table.fight.state.round, table.acting) == (2, ["hilda"])


def test_surprise_of_both_sides_cancels_out():
    table = scene(scene={"surprise": "both"})
    table.play("hilda end")
    assert (table.table.fight.state.round, table.acting) == (1, ["foe"])


@pytest.mark.parametrize(
    ("foe", "dice", "surprised"),
    [
        ("orc", [2, 3], ["hilda"]),
        ("orc", [3, 2], ["foe"]),
        ("bugbear", [3, 3], ["hilda"]),
        ("bugbear", [4, 3], []),
        ("cloud-giant", [3, 2], []),
        ("cloud-giant", [3, 1], ["foe"]),
    ],
)
def test_surprise_is_rolled_on_a_d6(foe, dice, surprised):
    table = scene(foe=foe, scene={"surprise": "roll"})
    table.play(d6=dice)
    assert [who for who in ("hilda", "foe") if "surprised" in table[who].conditions] == surprised


@pytest.mark.parametrize(("surprise", "total", "dealt"), [("monsters", 17, 6), ("none", 13, 3)])
def test_a_thief_back_stabs_the_unaware(surprise, total, dealt):
    table = scene(hero={"calling": "thief"}, hp=20, scene={"surprise": surprise})
    table.play("hilda use sword foe", d20=[13], d8=[3])
    assert (rolls(table, "Attack")[0].total, hp(table, "foe")) == (total, [20 - dealt])


@pytest.mark.parametrize(("roll", "hidden"), [(10, True), (11, False)])
def test_a_thief_hides_in_shadows_on_its_percentage(roll, hidden):
    table = scene(hero={"calling": "thief"}, at=(6, 2))
    table.play("hilda use hide", d100=[roll])
    assert bool(table.offer("foe", "weapon").aim.why_not(table["hilda"])) == hidden


# Numbers


def test_outdoors_a_square_is_5_yards_and_areas_are_not_tripled():
    table = scene(hero=caster("fire-ball", level=5), at=(12, 2), variants=["wilderness"])
    table.play()
    assert table.offer("hilda", "move").cost == "20 yd"
    assert table.offer("hilda", "fire-ball").aim.shape.size == 1
    assert table.preview("hilda", "bow", "foe").modifiers[0].label == "Short range"


@pytest.mark.parametrize(("foe", "second"), [("zombie", "hilda"), ("orc", "foe")])
def test_a_zombie_always_loses_initiative(foe, second):
    table = scene(LOST, foe=foe)
    table.play("hilda use sword foe", "foe use weapon hilda", d20=[2, 2])
    assert rolls(table, "Attack")[0].by == second


# Things that are used up


def test_a_potion_heals_and_is_gone():
    table = scene(hero={"supplies": [{"item": "potion-of-healing"}]})
    table.play("gm damage hilda 6", "hilda use potion-of-healing hilda", d6=[3])
    assert table["hilda"].pools == {"hp": 6, "potion-of-healing": 0}


# Turning


@pytest.mark.parametrize(
    ("level", "foe", "dice", "state"),
    [
        (1, "skeleton", [3, 4, 1, 1], "fled"),
        (1, "skeleton", [3, 3], "up"),
        (1, "zombie", [4, 5, 1, 1], "fled"),
        (1, "ghoul", [5, 5], "up"),
        (1, "ghoul", [5, 6, 1, 1], "fled"),
        (2, "skeleton", [1, 1], "fled"),
        (4, "skeleton", [1, 1], "dead"),
        (2, "wight", [5, 6, 1, 1], "fled"),
        (11, "vampire-9", [1, 1], "dead"),
    ],
)
def test_turning_undead(level, foe, dice, state):
    table = scene(hero={"calling": "cleric", "level": level}, foe=foe)
    table.play("hilda use turn-undead", d6=dice)
    assert table["foe"].state == state


def test_a_cleric_turns_undead_from_where_its_move_will_end():
    table = scene(hero={"calling": "cleric"}, foe="skeleton", at=(28, 2), map={"width": 30})
    refused(table, "hilda use turn-undead", "no undead")
    table.play("hilda move 5,2")
    table.play("hilda use turn-undead", d6=[6, 6, 1, 2])
    assert table["foe"].state == "fled"


def test_turning_takes_the_weakest_first_and_cannot_touch_the_strong():
    more = [("skeleton", (5, 5)), ("skeleton", (6, 5))]
    table = scene(hero={"calling": "cleric"}, foe="zombie", more=more)
    table.play("hilda use turn-undead", d6=[6, 6, 1, 2])
    assert ["turned" in table[who].conditions for who in ("foe", "foe2", "foe3")] == [
        False,
        True,
        True,
    ]
    refused(scene(hero={"calling": "cleric"}, foe="wight"), "hilda use turn-undead", "no undead")


# Ongoing effects and the status block


def test_an_effect_deals_damage_then_allows_a_save_then_counts_down():
    table = scene(hp=20)
    table.play("gm use effect foe name=Acid rounds=3 damage=1d4 save=death source=hilda")
    finish_round(table, d4=[3], d20=[11])
    assert (hp(table, "foe"), lasts(table, "foe", "effect")) == ([17], 2)
    assert "Acid (1d4/rd, 2 rds, until save)" in report(table, "status")
    finish_round(table, d4=[1], d20=[12])
    assert (hp(table, "foe"), table["foe"].conditions) == ([16], ())


@pytest.mark.parametrize(("variants", "round_"), [([], 1), (["effects-at-start"], 2)])
def test_effects_tick_once_a_round(variants, round_):
    table = scene(hp=3, variants=variants)
    table.play("gm use effect foe name=Acid damage=3", "hilda end", "foe end")
    assert (table["foe"].state, table.table.fight.state.round) == ("dead", round_)


def test_the_status_block():
    table = Scene("bx")
    fighter = {"hp": 7, "ac": 1, "abilities": {"strength": 13}, "weapons": ["sword"]}
    table.add("blarg", HERO | fighter, "party", (0, 0), pools={"hp": 5})
    cleric = {"calling": "cleric", "hp": 4, "shield": True, "weapons": ["mace"]}
    table.add("sedra", HERO | cleric, "party", (0, 1), pools={"hp": 3})
    goblin = {"kind": "monster", "name": "Goblin", "ac": 6, "hit_dice": 1, "morale": 12}
    goblin["attacks"] = [{"name": "Sword", "damage": "1d6"}]
    for row, (now, most) in enumerate([(1, 3), (4, 4), (5, 5)]):
        table.add(f"g{row}", goblin, "monsters", (9, row), pools={"hp": now, "max-hp": most})
    finish_round(table)
    finish_round(table)
    table.play("gm damage g1 4", "gm use effect sedra name=Bless rounds=3")
    table.play("gm use effect g0 name=Poisoned rounds=2 damage=1d4")
    assert report(table, "status") == (
        "## ROUND 3\n"
        "### Party\n"
        "- BLARG (Fighter 1): HP 5/7 | AC 1 | Att: sword 1d8+1\n"
        "- SEDRA (Cleric 1): HP 3/4 | AC 4 | Att: mace 1d6 | EFFECTS: Bless (3 rds)\n"
        "\n"
        "### Monsters\n"
        "- Goblin #1: HP 1/3 | AC 6 | Att: sword 1d6 | EFFECTS: Poisoned (1d4/rd, 2 rds)\n"
        "- Goblin #2: DEAD\n"
        "- Goblin #3: HP 5/5 | AC 6 | Att: sword 1d6"
    )


# Orders for everyone


def test_one_order_sets_everyone_on_a_foe_and_the_next_round_repeats_it():
    table = scene(WON, friend={"weapons": ["sling"]}, at=(4, 2), hp=99, foe="ogre")
    table.play("hilda use all-attack foe", "foe end", d20=[2, 2], d6=[5, 2])
    assert acts(table) == ["Sling", "Great Sword"]
    table.play("finn use repeat", "foe end", d20=[2, 2])
    assert acts(table) == ["Sling", "Great Sword"] * 2


def test_the_log_tells_a_move_in_words():
    table = scene(at=(12, 2), friend=True)
    table.play("hilda move 5,2")
    assert told(table).endswith("Hilda will move 15 ft toward Orc")


def test_the_app_opens_a_door_to_reach_its_foe():
    walls = {"walls": [[5, 0, 5, 2], [5, 3, 5, 20]], "doors": [{"at": [5, 2, 5, 3]}]}
    table = scene(at=(9, 9), map=walls)
    table.table.run("auto\n" * 200)
    assert "Open door" in acts(table)
    assert table.table.outcome


def test_subdual_damage_brings_a_surrender():
    table = scene(variants=["subduing"])
    table.play("hilda use subdue", "hilda use sword foe", d20=[19], d8=[5])
    assert (hp(table, "foe"), table.table.outcome) == ([5], "party")


@pytest.mark.parametrize(("variants", "barred"), [([], False), (["reload"], True)])
def test_a_crossbow_may_need_reloading(variants, barred):
    table = scene(hero={"weapons": ["crossbow"]}, at=(19, 2), variants=variants)
    table.play("hilda use crossbow foe", "foe end", d20=[2])
    assert bool(table.offer("hilda", "crossbow").why_not) == barred


def test_a_braced_spear_doubles_its_damage_on_a_charge():
    table = scene(LOST, {"weapons": ["spear"]}, "riding-horse", at=(15, 2), hp=20)
    table.play("hilda use hold", "hilda use spear foe", "foe move 3,2", "foe end", d20=[19], d6=[4])
    assert hp(table, "foe") == [12]


@pytest.mark.parametrize("profile", ["referee", "classic"])
def test_a_fight_plays_out_with_no_map(profile):
    table = scene(
        hero=MAGE, friend=True, at=(12, 12), more=[("ghoul", (9, 9))], theater=True, profile=profile
    )
    table.table.run("auto\n" * 300)
    standing = {me.side for me in table.table.fight.creatures if me.fighting}
    assert standing == {table.table.outcome}
    shown = {each.label for roll in rolls(table, "Attack") for each in roll.modifiers}
    assert rolls(table, "Attack") and not shown & {"Short range", "Long range", "Cover"}
    assert " moves " not in told(table)
