"""The Barbarian, Fighter, Monk and Rogue. Expected numbers are worked from the SRD's tables.

Every hero here is a Dwarf Criminal. With the standard array, a Barbarian or Fighter has Str 15 at
level 1, 16 at level 4 and 18 at its next increase; a Monk or Rogue has Dex 17, 18 and 20.
"""

import pytest
from dnd5e_heroes import (
    DUMMY,
    at_foes_turn,
    bout,
    built,
    d20s,
    edge,
    go,
    hero,
    lost,
    proves,
    unproven,
)
from dnd5e_scenes import DEX_SAVE, block, damage, refused, scene, spell, weapon

ALLY = ("aid", DUMMY, (4, 2))
BLASTER = block(spell(DEX_SAVE | {"half": True}), hp=200)


def hitter(amount, kind="slashing", **aim):
    return block(weapon(damage(str(amount), kind), **aim), hp=200)


def wounded(ada, foe=DUMMY, **pools):
    table = scene()
    table.add("ada", ada, "party", (2, 2), initiative=20, pools=pools)
    table.add("foe", foe, "foes", (3, 2), initiative=5)
    return table


def attacks_in_an_action(ada, action):
    table, made = bout(ada), 0
    go(table, "dice d20 always 2")
    while not table.offer("ada", action).why_not:
        go(table, f"ada use {action} foe")
        made += 1
    return made


def test_every_feature_that_works_in_a_fight_has_a_test():
    assert unproven(globals(), ("barbarian", "fighter", "monk", "rogue")) == {"Thieves’ Cant"}


@proves("Extra Attack", "Two Extra Attacks", "Three Extra Attacks")
@pytest.mark.parametrize(
    ("of", "level", "count"),
    [
        *(("fighter", *row) for row in ((4, 1), (5, 2), (10, 2), (11, 3), (19, 3), (20, 4))),
        *((of, *row) for of in ("barbarian", "monk") for row in ((4, 1), (5, 2), (20, 2))),
        ("rogue", 20, 1),
    ],
)
def test_attacks_in_the_attack_action(of, level, count):
    assert attacks_in_an_action(hero(of, level), "unarmed-strike") == count


@proves("Weapon Mastery")
@pytest.mark.parametrize(
    ("of", "level", "count"),
    [
        ("fighter", 1, 3),
        ("fighter", 4, 4),
        ("fighter", 16, 6),
        ("barbarian", 3, 2),
        ("barbarian", 10, 4),
        ("rogue", 20, 2),
        ("monk", 20, 0),
    ],
)
def test_how_many_weapons_are_mastered(of, level, count):
    arms = ["club", "mace", "spear", "sickle", "dagger", "javelin", "handaxe"]
    assert sum(bool(each.mastery) for each in built(of, level, weapons=arms).actions) == count


@proves(
    "Unarmored Defense", "Fast Movement", "Unarmored Movement", "Primal Champion", "Body and Mind"
)
@pytest.mark.parametrize(
    ("of", "level", "choices", "ac", "speed"),
    [
        ("barbarian", 1, {}, 10 + 1 + 3, 30),
        ("barbarian", 1, {"shield": "plain"}, 16, 30),
        ("barbarian", 5, {"armor": "hide-armor"}, 12 + 2, 40),
        ("barbarian", 5, {"armor": "ring-mail"}, 14, 30),
        ("barbarian", 20, {}, 10 + 2 + 6, 40),
        ("monk", 1, {}, 10 + 3 + 2, 30),
        ("monk", 2, {}, 15, 40),
        ("monk", 2, {"shield": "plain"}, 13, 30),
        ("monk", 6, {"armor": "leather-armor"}, 11 + 4, 30),
        ("monk", 20, {}, 10 + 7 + 6, 60),
    ],
)
def test_unarmored_armor_class_and_speed(of, level, choices, ac, speed):
    made = built(
        of, level, abilities={"dex": 12} if of == "barbarian" and level == 1 else None, **choices
    )
    assert (made.ac, made.speed) == (ac, speed)


# Barbarian


def raging(level, foe=DUMMY, *more):
    table = bout(
        hero("barbarian", level, weapons=["mace", "shortbow"], masteries=[]), foe, (3, 2), *more
    )
    go(table, "ada use rage")
    if level >= 7:
        go(table, "ada end")
    return table


def strength(table):
    return table["ada"].stats.modifier("str")


@proves("Rage")
@pytest.mark.parametrize(("level", "uses", "bonus"), [(1, 2, 2), (6, 4, 2), (9, 4, 3), (17, 6, 4)])
def test_rage_adds_damage_to_strength_attacks_only(level, uses, bonus):
    table = raging(level)
    go(table, "ada use mace foe", d20=[15], d6=[1])
    assert (table["ada"].pools["rages"], lost(table)) == (uses - 1, 1 + strength(table) + bonus)
    table = raging(level)
    go(table, "ada use shortbow foe", d20=[15, 15], d6=[1])
    assert lost(table) == 1 + table["ada"].stats.modifier("dex")


@pytest.mark.parametrize(("kind", "taken"), [("slashing", 4), ("fire", 9)])
def test_rage_resists_weapons(kind, taken):
    table = raging(1, hitter(9, kind))
    go(table, "gm use save ada ability=str")
    assert d20s(table) == 2
    go(table, "ada end", "foe use sword ada", d20=[19])
    assert lost(table, "ada") == taken


@pytest.mark.parametrize(
    ("level", "line", "lasts"),
    [
        (1, "", False),
        (1, "ada use mace foe", True),
        (1, "ada use shove foe", True),
        (1, "ada use extend-rage", True),
        (15, "", True),
    ],
)
def test_rage_must_be_kept_up(level, line, lasts):
    table = raging(level)
    go(table, "ada end", "foe end", *filter(None, [line]), "ada end")
    assert ("raging" in table["ada"].conditions) == lasts


@proves("Persistent Rage")
def test_what_ends_a_rage_and_what_brings_rages_back():
    for level, condition, lasts in ((14, "stunned", 0), (15, "stunned", 1), (15, "unconscious", 0)):
        table = raging(level)
        go(table, f"gm add ada {condition}")
        assert ("raging" in table["ada"].conditions) == lasts
    table = wounded(hero("barbarian", 15), rages=1)
    table.play("answer persistent-rage")
    assert (table["ada"].pools["rages"], table["ada"].pools["persistent-rage"]) == (5, 0)
    assert "rages" not in built("barbarian", armor="ring-mail").pools


@proves("Danger Sense")
def test_danger_sense():
    table = bout(hero("barbarian", 2))
    go(table, "gm use save ada ability=dex")
    assert d20s(table) == 2
    go(table, "gm add ada incapacitated", "gm use save ada ability=dex")
    assert d20s(table) == 1


@proves("Reckless Attack")
def test_reckless_attack_cuts_both_ways_and_comes_before_the_first_attack():
    table = bout(hero("barbarian", 5))
    go(table, "ada use reckless-attack")
    assert edge(table, "ada", "greataxe", "foe") == edge(table, "foe", "sword", "ada") == 1
    go(table, "ada end", "foe end")
    assert edge(table, "foe", "sword", "ada") == 0
    go(table, "ada use greataxe foe")
    refused(table, "ada use reckless-attack", "attack roll")


@proves("Frenzy")
def test_frenzy_is_once_a_turn():
    table = raging(5)
    go(table, "ada use reckless-attack", "ada use mace foe", d20=[15, 15], d6=[1, 4, 5])
    assert lost(table) == 1 + 3 + 2 + 9
    go(table, "ada use mace foe", d20=[15, 15], d6=[1])
    assert lost(table) == 15 + 6


@proves("Primal Knowledge")
def test_primal_knowledge():
    assert len(built("barbarian", 3).skills) == len(built("barbarian", 2).skills) + 1
    table = raging(4)
    go(table, "gm use check ada of=perception", d20=[3, 10])
    assert table.rolls[-1].total == 10 + 3 + 2


@proves("Mindless Rage")
def test_mindless_rage():
    table = bout(hero("barbarian", 6))
    go(table, "gm add ada frightened", "ada use rage", "gm add ada charmed")
    assert table["ada"].conditions == ("raging",)


@proves("Feral Instinct", "Remarkable Athlete")
@pytest.mark.parametrize(
    ("of", "level", "dice"),
    [("barbarian", 6, 1), ("barbarian", 7, 2), ("fighter", 2, 1), ("fighter", 3, 2)],
)
def test_advantage_on_initiative(of, level, dice):
    table = scene(("foe", DUMMY, (5, 5)))
    table.add("ada", hero(of, level), "party", (2, 2))
    go(table)
    assert d20s(table) == dice


@proves("Instinctive Pounce")
def test_instinctive_pounce():
    table = bout(hero("barbarian", 7), at=(15, 2))
    go(table, "ada use rage")
    assert table.offer("ada", "move").cost == "20 ft"


def brutal(level, *answers, **dice):
    table = bout(
        hero("barbarian", level, weapons=["club"], masteries=[]),
        DUMMY,
        (3, 2),
        ("aid", DUMMY, (4, 3)),
    )
    table.play(
        "ada use reckless-attack",
        "ada use brutal-strike",
        "ada use club foe",
        *answers,
        d20=[15],
        d4=[1],
        **dice,
    )
    return table


@proves("Brutal Strike")
def test_brutal_strike_trades_advantage_for_damage_and_an_effect():
    table = brutal(9, d10=[7])
    assert table.question == ("ada", ["forceful-blow", "hamstring-blow", "no"])
    table.play("answer forceful-blow")
    assert (lost(table), table["foe"].at) == (1 + 4 + 7, (6, 2))
    table.play("answer follow")
    assert (table["ada"].at, table.offer("ada", "move").cost) == ((5, 2), "40 ft")
    assert edge(table, "ada", "club", "foe") == 1
    refused(table, "ada use brutal-strike", "this turn")
    table = brutal(9, "answer hamstring-blow", "ada end", d10=[7])
    assert table.offer("foe", "move").cost == "5 ft"  # the club Slows it too


def test_improved_brutal_strike():
    table = brutal(17, "answer staggering-blow", "answer sundering-blow", d10=[7, 2])
    assert lost(table) == 1 + 5 + 9
    assert table.preview("aid", "sword", "foe").summary.startswith("+10")
    assert table.preview("ada", "club", "foe").summary.startswith("+11")
    for dice in (2, 1):
        go(table, "gm use save foe ability=wis")
        assert d20s(table) == dice


def test_brutal_strike_is_kept_while_the_roll_has_disadvantage():
    table = bout(hero("barbarian", 9, weapons=["mace"]))
    lines = "ada use reckless-attack", "ada use brutal-strike", "gm add ada poisoned"
    table.play(*lines, "ada use mace foe", d20=[15], d6=[1])
    assert (lost(table), table.question) == (5, None)


@proves("Retaliation")
@pytest.mark.parametrize(("at", "asked"), [((3, 2), True), ((4, 2), False)])
def test_retaliation(at, asked):
    table = at_foes_turn(bout(hero("barbarian", 10, weapons=["mace"]), hitter(3, reach=10), at))
    table.play("foe use sword ada", d20=[19])
    assert bool(table.question) == asked
    if asked:
        table.play("answer retaliation", d20=[15], d6=[2])
        assert (lost(table), table["ada"].pools["reaction"]) == (2 + 4, 0)


@proves("Relentless Rage")
def test_relentless_rage_gets_harder():
    table = raging(11)
    con = table["ada"].stats.saves["con"]
    go(table, "gm set ada hp 1", "gm damage ada 5", d20=[10 - con])
    assert table["ada"].pools["hp"] == 22
    go(table, "gm damage ada 30", d20=[14 - con])
    assert table["ada"].state == "down"


@proves("Intimidating Presence", "Renewed Presence")
def test_intimidating_presence():
    table = bout(hero("barbarian", 14), DUMMY, (8, 2), ("far", DUMMY, (9, 2)), ALLY)
    go(table, "ada use intimidating-presence 2,2", d20=[17])  # DC 8 + 5 + 5
    assert [each for each in ("foe", "far", "aid") if table[each].conditions] == ["foe"]
    go(table, "ada use renew-presence")
    assert (table["ada"].pools["rages"], table["ada"].pools["intimidating-presence"]) == (4, 1)
    go(table, "ada end", "foe end", d20=[18])
    assert not table["foe"].conditions


@proves("Indomitable Might")
def test_indomitable_might():
    table = bout(hero("barbarian", 18))
    go(table, "gm use check ada of=str", d20=[1])
    assert table.rolls[-1].total == 20


# Fighter


@proves("Fighting Style", "Additional Fighting Style")
def test_fighting_styles():
    assert built("fighter").ac == 17
    assert built("fighter", feats=["archery"]).ac == 16
    assert {"defense", "great-weapon-fighting"} <= {*built("fighter", 7).taken}
    assert "great-weapon-fighting" not in built("fighter", 6).taken


@proves("Second Wind", "Tactical Shift")
@pytest.mark.parametrize(("level", "uses"), [(1, 2), (4, 3), (10, 4)])
def test_second_wind(level, uses):
    table = wounded(hero("fighter", level), hp=1)
    table.play("ada use second-wind", d10=[6])
    assert (table["ada"].pools["hp"], table["ada"].pools["second-wind-uses"]) == (
        7 + level,
        uses - 1,
    )
    table.play("ada move 2,5")
    assert bool(table.question) == (level < 5)


@proves("Action Surge")
def test_action_surge_is_once_a_turn_and_gives_no_magic_action():
    table = bout(hero("fighter", 17, species="tiefling"))
    go(table, "ada use fire-bolt foe")
    go(table, "ada use action-surge")
    refused(table, "ada use fire-bolt foe", "Magic action")
    refused(table, "ada use action-surge", "only while")
    for _ in range(3):
        go(table, "ada use unarmed-strike foe", d20=[15])
    assert table.offer("ada", "unarmed-strike").why_not
    assert table["ada"].pools["action-surge"] == 1


@proves("Tactical Mind")
@pytest.mark.parametrize(("face", "left"), [(5, 1), (4, 2)])
def test_tactical_mind_is_spent_only_on_a_success(face, left):
    table = bout(hero("fighter", 2))
    table.play("gm use check ada of=cha dc=15", "answer tactical-mind", d20=[10], d10=[face])
    assert table["ada"].pools["second-wind-uses"] == left


@proves("Indomitable")
def test_indomitable():
    table = at_foes_turn(bout(hero("fighter", 9), BLASTER))
    table.play("foe use hex ada", "answer indomitable", d20=[1, 2], d6=[4, 4])  # 2 + Dex 2 + 9
    assert (lost(table, "ada"), table["ada"].pools["indomitable"]) == (4, 0)
    assert [built("fighter", n).pools["indomitable"].size for n in (12, 13, 17)] == [1, 2, 3]


@proves("Tactical Master")
def test_tactical_master():
    table = bout(hero("fighter", 9))
    go(table, "ada use greatsword foe mastery=sap", d20=[15])
    assert table["foe"].conditions == ("sapped",)
    assert not built("fighter", 8).actions[0].tailoring


@proves("Studied Attacks")
def test_studied_attacks():
    table = bout(hero("fighter", 13), DUMMY, (3, 2), ("other", DUMMY, (2, 3)))
    go(table, "ada use flail foe", d20=[1])
    assert [edge(table, "ada", "flail", each) for each in ("foe", "other")] == [1, 0]
    go(table, "ada use flail foe", d20=[15, 15])
    assert edge(table, "ada", "flail", "foe") == 0


@proves("Improved Critical", "Superior Critical")
@pytest.mark.parametrize(
    ("level", "face", "crit"), [(2, 19, 0), (3, 19, 1), (14, 18, 0), (15, 18, 1), (15, 17, 0)]
)
def test_a_champions_critical_hits_let_it_move(level, face, crit):
    table = bout(hero("fighter", level))
    go(table, "ada use flail foe", d20=[face], d8=[1] * (1 + crit))
    assert lost(table) == 1 + crit + strength(table)
    assert table.offer("ada", "move").cost == ("15 ft" if crit else "30 ft")


@proves("Heroic Warrior")
def test_heroic_warrior():
    table = bout(hero("fighter", 10))
    table.play("ada use flail foe", "answer heroic-inspiration", d20=[1, 15], d8=[1])
    assert (lost(table), table["ada"].pools["inspiration"]) == (1 + strength(table), 0)
    go(table, "ada end", "foe end")
    assert table["ada"].pools["inspiration"] == 1


@proves("Survivor")
def test_survivor():
    table = wounded(hero("fighter", 18), hp=10)
    go(table)
    assert table["ada"].pools["hp"] == 10 + 5 + 5
    table = at_foes_turn(bout(hero("fighter", 18), DUMMY, (3, 2), ALLY))
    go(table, "gm set ada hp 0", "foe end", "aid end", d20=[2, 18])
    assert table["ada"].pools["hp"] == 1


# Monk


@proves("Martial Arts")
@pytest.mark.parametrize(
    ("level", "die", "dex"),
    [(1, "d6", 3), (4, "d6", 4), (5, "d8", 4), (11, "d10", 5), (17, "d12", 5)],
)
def test_martial_arts(level, die, dex):
    table = bout(hero("monk", level, weapons=["dagger"]))
    go(table, "ada use dagger foe", d20=[15], **{die: [6]})
    go(table, "ada use bonus-strike foe", d20=[15], **{die: [5]})
    assert lost(table) == 11 + 2 * dex


def test_martial_arts_sets_the_grapple_dc_and_needs_no_armor():
    table = bout(hero("monk"))
    go(table, "ada use bonus-hold-grapple foe", d20=[12])
    assert "grappled" in table["foe"].conditions
    table = bout(hero("monk", armor="leather-armor"))
    go(table, "ada use unarmed-strike foe", d20=[15, 15])
    assert lost(table) == 1 + 1


@proves("Monk’s Focus", "Heightened Focus")
@pytest.mark.parametrize(("level", "strikes"), [(2, 2), (9, 2), (10, 3)])
def test_flurry_of_blows(level, strikes):
    table = bout(hero("monk", level))
    go(table, "ada use flurry-of-blows")
    for _ in range(strikes):
        go(table, "ada use unarmed-strike foe", d20=[1])
    pools = table["ada"].pools
    assert (pools["action"], pools["bonus-action"], pools["focus-points"]) == (1, 0, level - 1)
    assert not table.table.fight.flow.interludes


@pytest.mark.parametrize(
    ("action", "conditions", "feet", "focus"),
    [
        ("patient-defense", {"disengaged"}, 40, 2),
        ("patient-defense-focus", {"disengaged", "dodging"}, 40, 1),
        ("step-of-the-wind", set(), 80, 2),
        ("step-of-the-wind-focus", {"disengaged", "step-of-the-wind"}, 80, 1),
    ],
)
def test_patient_defense_and_step_of_the_wind(action, conditions, feet, focus):
    table = bout(hero("monk", 2), map={"difficult": [[2, 3]]})
    go(table, f"ada use {action}")
    assert ({*table["ada"].conditions}, table["ada"].pools["focus-points"]) == (conditions, focus)
    assert table.offer("ada", "move").cost == f"{feet} ft"
    assert table.offer("ada", "long-jump").cost == f"{5 + 5 * ('wind-f' in action)} ft"


def test_heightened_focus():
    table = bout(hero("monk", 10))
    go(table, "ada use patient-defense-focus", d8=[3, 4])
    assert table["ada"].temp_hp == 7
    table = bout(hero("monk", 10), DUMMY, (3, 2), ("aid", DUMMY, (2, 3)))
    table.play("ada use step-of-the-wind-focus", "answer aid", "ada move 10,10")
    assert max(abs(each - 10) for each in table["aid"].at) == 1


@proves("Uncanny Metabolism", "Perfect Focus")
def test_focus_comes_back_with_initiative():
    table = wounded(hero("monk", 2), hp=1, **{"focus-points": 0})
    table.play("answer uncanny-metabolism", d6=[4])
    assert (table["ada"].pools["hp"], table["ada"].pools["focus-points"]) == (7, 2)
    for level, had, has in ((14, 1, 1), (15, 1, 4), (15, 5, 5)):
        table = wounded(hero("monk", level), **{"focus-points": had})
        go(table)
        assert table["ada"].pools["focus-points"] == has


@proves("Deflect Attacks", "Deflect Energy")
def test_deflect_attacks():
    table = at_foes_turn(bout(hero("monk", 3), hitter(12)))
    table.play("foe use sword ada", "answer deflect-attacks", d20=[19], d10=[5])
    assert (lost(table, "ada"), table.question) == (1, None)
    table = at_foes_turn(bout(hero("monk", 3), hitter(12)))
    lines = "foe use sword ada", "answer deflect-attacks", "answer foe"
    table.play(*lines, d20=[19, 11], d10=[6], d6=[2, 3])
    assert (lost(table, "ada"), lost(table), table["ada"].pools["focus-points"]) == (0, 8, 2)
    for level in (12, 13):
        table = at_foes_turn(bout(hero("monk", level), hitter(12, "fire")))
        table.play("foe use sword ada", d20=[19])
        assert bool(table.question) == (level == 13)


@proves("Slow Fall")
def test_slow_fall():
    table = bout(hero("monk", 4))
    table.play("gm use fall ada feet=40", "answer slow-fall", d6=[6, 6, 6, 6])
    assert (lost(table, "ada"), table["ada"].conditions) == (4, ("prone",))


@proves("Stunning Strike")
def test_stunning_strike():
    table = bout(hero("monk", 5))
    table.play("ada use quarterstaff foe", "answer stunning-strike", d20=[15, 12])  # DC 13
    assert "stunned" in table["foe"].conditions
    table.play("ada use quarterstaff foe", d20=[15, 15])
    assert not table.question
    table = bout(hero("monk", 5))
    table.play("ada use unarmed-strike foe", "answer stunning-strike", d20=[15, 13])
    assert edge(table, "ada", "quarterstaff", "foe") == 1
    go(table, "ada end")
    assert table.offer("foe", "move").cost == "15 ft"
    table = bout(hero("monk", 5, weapons=["shortbow"]), at=(8, 2))
    table.play("ada use shortbow foe", d20=[15])
    assert not table.question


@proves("Empowered Strikes")
@pytest.mark.parametrize(("level", "taken"), [(5, 4), (6, 8)])
def test_empowered_strikes(level, taken):
    table = bout(hero("monk", level), DUMMY | {"resistances": ["bludgeoning"]})
    go(table, "ada use unarmed-strike foe", d20=[15], d8=[4])
    assert lost(table) == taken


@proves("Evasion")
@pytest.mark.parametrize("of", ["monk", "rogue"])
@pytest.mark.parametrize(("level", "face", "taken"), [(6, 19, 4), (7, 19, 0), (7, 1, 4)])
def test_evasion(of, level, face, taken):
    table = at_foes_turn(bout(hero(of, level), BLASTER))
    go(table, "dice d6 always 4", "foe use hex ada", d20=[face])
    assert lost(table, "ada") == taken


@proves("Acrobatic Movement")
@pytest.mark.parametrize(("level", "spent"), [(8, 20), (9, 10)])
def test_acrobatic_movement(level, spent):
    table = bout(hero("monk", level), at=(15, 15), map={"rows": ["~" * 20] * 20})
    go(table, "ada move 4,2")
    assert table["ada"].moved == spent


@proves("Self-Restoration")
def test_self_restoration():
    table = bout(hero("monk", 10))
    table.play("gm add ada poisoned", "gm add ada charmed", "ada end", "answer poisoned")
    assert table["ada"].conditions == ("charmed",)


@proves("Disciplined Survivor", "Slippery Mind")
def test_more_saving_throws():
    assert len(built("monk", 14).saves) == 6
    assert [*built("rogue", 15).saves] == ["dex", "int", "wis", "cha"]
    table = at_foes_turn(bout(hero("monk", 14), BLASTER))
    table.play("foe use hex ada", "answer disciplined-survivor", d20=[1, 3])
    assert (lost(table, "ada"), table["ada"].pools["focus-points"]) == (0, 13)


@proves("Superior Defense")
def test_superior_defense():
    table = bout(hero("monk", 18))
    go(table, "ada use superior-defense", "gm damage ada 10 fire", "gm damage ada 10 force")
    assert (lost(table, "ada"), table["ada"].pools["focus-points"]) == (15, 15)
    table = bout(hero("monk", 18))
    go(table, "ada use dodge")
    refused(table, "ada use superior-defense", "only while")


@proves("Open Hand Technique")
def test_open_hand_technique_rides_only_on_a_flurry():
    table = bout(hero("monk", 3))
    table.play("ada use unarmed-strike foe", d20=[15])
    assert not table.question
    table.play(
        "ada use flurry-of-blows", "ada use unarmed-strike foe", "answer topple", d20=[15, 11]
    )
    table.play("ada use unarmed-strike foe", "answer push", d20=[15, 15, 11])
    assert (table["foe"].conditions, table["foe"].at) == (("prone",), (6, 2))
    table = bout(hero("monk", 3))
    lines = "ada use flurry-of-blows", "ada use unarmed-strike foe", "answer addle", "ada end"
    table.play(*lines, "ada move 2,6", d20=[15])
    assert not table.question


@proves("Wholeness of Body")
def test_wholeness_of_body():
    table = wounded(hero("monk", 6), hp=1)
    go(table)
    go(table, "ada use wholeness-of-body", d8=[5])
    assert (table["ada"].pools["hp"], table["ada"].pools["wholeness-of-body"]) == (8, 1)


@proves("Fleet Step")
def test_fleet_step():
    table = bout(hero("monk", 11))
    go(table)
    refused(table, "ada use fleet-step", "only while")
    go(table, "ada use patient-defense", "ada use fleet-step")
    assert table.offer("ada", "move").cost == "100 ft"
    refused(table, "ada use fleet-step", "only while")
    go(table, "ada end", "foe end", "ada use step-of-the-wind")
    refused(table, "ada use fleet-step", "only while")


@proves("Quivering Palm")
@pytest.mark.parametrize(("face", "taken"), [(1, 20), (20, 10)])
def test_quivering_palm_takes_the_place_of_an_attack(face, taken):
    table = bout(hero("monk", 17))
    table.play(
        "ada use unarmed-strike foe", "answer no", "answer quivering-palm", d20=[15], d12=[1]
    )
    table.play("ada use end-the-vibrations", d20=[face], d12=[2] * 10)
    assert (lost(table), table["ada"].pools["focus-points"]) == (6 + taken, 13)
    assert not table["foe"].conditions


# Rogue


def sneaking(level, *answers, d20=(15,), **dice):
    arms = {"weapons": ["dagger"], "items": ["poisoners-kit"]}
    table = bout(hero("rogue", level, **arms), DUMMY, (3, 2), ALLY)
    table.play("ada use dagger foe", *answers, d20=[*d20], d4=[1] * (1 + (d20[0] == 20)), **dice)
    return table


@proves("Sneak Attack")
@pytest.mark.parametrize(
    ("level", "dice", "dex"), [(1, 1, 3), (2, 1, 3), (3, 2, 3), (11, 6, 5), (19, 10, 5)]
)
def test_sneak_attack_dice(level, dice, dex):
    table = sneaking(level, *["answer no"] * (level > 4), d6=[2] * dice)
    assert lost(table) == 1 + dex + 2 * dice


@pytest.mark.parametrize(
    ("arm", "ally", "condition", "rolls", "sneaks"),
    [
        ("rapier", 0, "", 1, False),
        ("rapier", 0, "foe restrained", 2, True),
        ("rapier", 1, "ada poisoned", 2, False),
        ("rapier", 1, "aid stunned", 1, False),
        ("mace", 1, "", 1, False),
    ],
)
def test_what_sneak_attack_needs(arm, ally, condition, rolls, sneaks):
    table = bout(hero("rogue", weapons=[arm]), DUMMY, (3, 2), *[ALLY] * ally)
    go(table, *[f"gm add {condition}"] * bool(condition), f"ada use {arm} foe", d20=[15] * rolls)
    assert any(each.purpose == "Sneak Attack" for each in table.rolls) == sneaks


def test_sneak_attack_doubles_and_is_once_in_anyones_turn():
    assert lost(sneaking(1, d20=[20], d6=[3, 3])) == 2 + 3 + 6
    table = bout(hero("rogue", weapons=["dagger", "scimitar"]), DUMMY, (3, 2), ALLY)
    go(
        table,
        "dice d20 always 15",
        "ada use dagger foe",
        "ada use off-hand-scimitar foe",
        "ada end",
    )
    table.play("foe move 5,1", "answer opportunity-attack")
    assert sum(each.purpose == "Sneak Attack" for each in table.rolls) == 2


@proves("Cunning Strike", "Devious Strikes")
@pytest.mark.parametrize(
    ("level", "effect", "dice", "dc", "condition"),
    [
        (5, "poison", 2, 15, "poisoned"),
        (5, "trip", 2, 15, "prone"),
        (14, "daze", 5, 18, "dazed"),
        (14, "knock-out", 1, 18, "unconscious"),
        (14, "obscure", 4, 18, "blinded"),
    ],
)
def test_cunning_strike_costs_dice(level, effect, dice, dc, condition):
    for face in (dc - 1, dc):
        answers = f"answer {effect}", *["answer no"] * (level > 10)
        table = sneaking(level, *answers, d20=[15, face], d6=[1] * dice)
        assert lost(table) == 1 + table["ada"].stats.modifier("dex") + dice
        assert (condition in table["foe"].conditions) == (face < dc)


@proves("Improved Cunning Strike")
def test_two_cunning_strikes():
    table = sneaking(11, "answer trip", "answer withdraw", d20=[15, 1], d6=[1] * 4)
    table.play("ada move 2,5")
    assert ("prone" in table["foe"].conditions, table.question, table["ada"].moved) == (
        True,
        None,
        0,
    )
    table = bout(hero("rogue", 5, items=["healers-kit"]), DUMMY, (3, 2), ALLY)
    table.play("ada use shortsword foe", d20=[15])
    assert table.question == ("ada", ["trip", "withdraw", "no"])


@proves("Expertise", "Reliable Talent")
def test_expertise_and_reliable_talent():
    assert built("rogue").skills["stealth"] == 3 + 4
    assert built("rogue", 5).skills["perception"] == 1 + 3
    table = bout(hero("rogue", 7))
    go(table, "gm use check ada of=perception", "gm use check ada of=arcana", d20=[2, 2])
    assert [each.total for each in table.rolls[-2:]] == [10 + 1 + 6, 2 + 1]


@proves("Cunning Action", "Steady Aim")
def test_cunning_action_and_steady_aim():
    table = bout(hero("rogue", 3), at=(9, 2))
    go(table, "ada use cunning-action", "ada move 2,14")
    assert table["ada"].pools["action"] == 1
    go(table, "ada end", "foe end", "ada use steady-aim")
    assert edge(table, "ada", "shortbow", "foe") == 1
    refused(table, "ada move 2,13", "Speed is 0")
    go(table, "ada end", "foe end", "ada move 2,13")
    refused(table, "ada use steady-aim", "moved")


@proves("Uncanny Dodge")
def test_uncanny_dodge():
    table = at_foes_turn(bout(hero("rogue", 5), hitter(9)))
    table.play("foe use sword ada", "answer uncanny-dodge", d20=[19])
    assert lost(table, "ada") == 4
    table = at_foes_turn(bout(hero("rogue", 5), hitter(9)))
    table.play("gm add foe invisible", "foe use sword ada", d20=[19, 19])
    assert lost(table, "ada") == 9


@proves("Elusive")
@pytest.mark.parametrize(
    ("level", "condition", "has"), [(17, "prone", 1), (18, "prone", 0), (18, "stunned", 1)]
)
def test_elusive(level, condition, has):
    table = at_foes_turn(bout(hero("rogue", level)))
    go(table, f"gm add ada {condition}", "foe use sword ada", d20=[2] * (1 + has))
    assert d20s(table) == 1 + has


@proves("Stroke of Luck")
def test_stroke_of_luck_makes_a_critical_hit():
    table = bout(hero("rogue", 20, weapons=["dagger"]))
    table.play("ada use dagger foe", "answer stroke-of-luck", d20=[1], d4=[1, 1])
    assert (lost(table), table["ada"].pools["stroke-of-luck"]) == (2 + 5, 0)


@proves("Fast Hands", "Second-Story Work")
def test_a_thiefs_hands_and_feet():
    thief = hero("rogue", 3, items=["healers-kit"])
    table = bout(
        thief, DUMMY, (9, 9), ("aid", hero("fighter"), (2, 3)), map={"difficult": [[4, 2]]}
    )
    go(table, "gm set aid hp 0", "ada use fast-hands-healers-kit aid", "ada move 2,0")
    assert ("stable" in table["aid"].conditions, table["ada"].pools["action"]) == (True, 1)
    assert (table["ada"].stats.speeds.climb, table.offer("ada", "long-jump").cost) == (30, "15 ft")


@proves("Supreme Sneak")
@pytest.mark.parametrize(("answer", "hidden"), [("stealth-attack", True), ("no", False)])
def test_supreme_sneak(answer, hidden):
    table = bout(hero("rogue", 9), DUMMY, (9, 2), map={"light": "dark"})
    go(table, "ada use cunning-action-hide", d20=[15])
    table.play("ada use shortbow foe", f"answer {answer}", "ada end", d20=[15, 15])
    assert ("hidden" in table["ada"].conditions) == hidden


@proves("Use Magic Device")
def test_use_magic_device():
    four = ["cloak-of-protection", "ring-of-protection", "bracers-of-defense", "wand-of-binding"]
    assert built("rogue", 13, items=four).ac == 12 + 5 + 2
    table = bout(hero("rogue", 13, items=["wand-of-binding"], scrolls=["fireball"]), at=(9, 2))
    go(table, "ada use fast-hands-wand-of-binding foe", d20=[16], d6=[6])
    assert (
        table["ada"].pools["wand-of-binding-charges"],
        "paralyzed" in table["foe"].conditions,
    ) == (7, True)
    go(table, "ada use scroll-of-fireball 9,2", d20=[1])
    assert (table["ada"].pools["fireball-scrolls"], lost(table)) == (0, 0)


@proves("Thief’s Reflexes")
@pytest.mark.parametrize(
    ("scores", "turns"),
    [
        ((20, 15, 5), "ada foe ada orc ada foe orc ada"),
        ((20, 15, 12), "ada foe orc ada ada foe orc ada"),
        ((20, 5, 4), "ada ada foe orc ada foe orc ada"),
        ((10, 15, 5), "foe ada orc ada foe ada orc foe"),
        ((1, 15, 5), "foe orc ada ada foe orc ada foe"),
    ],
)
def test_thiefs_reflexes(scores, turns):
    table, seen = scene(), []
    for x, (name, score) in enumerate(zip(("ada", "foe", "orc"), scores, strict=True)):
        table.add(name, DUMMY if x else hero("rogue", 17), "ab"[bool(x)], (x, 0), initiative=score)
    go(table)
    for _ in range(8):
        seen += table.acting
        go(table, f"{seen[-1]} end")
        table.reload()
    assert seen == turns.split()


def test_a_persistent_rage_has_no_need_of_a_bonus_action():
    table = bout(hero("barbarian", 15))
    go(table, "ada use rage", "ada end", "ada end", "foe end")
    refused(table, "ada use extend-rage", "needs keeping up")


@pytest.mark.parametrize(("ability", "harm"), [(None, 1 + 2 + 2), ("dex", 1 + 3)])
def test_a_barbarian_chooses_how_to_use_a_finesse_weapon(ability, harm):
    scores = {"abilities": {"str": 14, "dex": 14}, "increases": ["dex", "dex", "con"]}
    table = bout(hero("barbarian", weapons=[{"weapon": "rapier", "ability": ability}], **scores))
    go(table, "ada use rage", "ada use rapier foe", d20=[15], d8=[1])
    assert lost(table) == harm
