"""Beta 0.10: both sides of each limit on reach, margin and the minor action."""

import pytest
from dc20_scenes import (
    BETA,
    BLADE,
    CHAMPION,
    OGRE,
    beta,
    caster,
    edge,
    ends,
    hp,
    left,
    log,
    refused,
)

import fracas
from fracas.testing import Scene

DOOR = {"doors": [{"at": [2, 2, 3, 2]}]}
ROUND = ends("mira", "ogre", "finn")


@pytest.mark.parametrize(
    ("weapons", "lines", "doors"),
    [
        ([BLADE], ["mira use grapple ogre", "mira use release"], 1),
        ([BLADE], ["mira use drop"], 2),
        ([BLADE], ["mira use drop stow=yes"], 1),
        ([BLADE], ["mira use drop", "mira use pick-up"], 1),
        (["greatsword", "shortbow"], ["mira use drop", "mira use draw"], 1),
        (["greatsword", "shortbow"], ["mira use draw"], 0),
    ],
)
def test_each_thing_handled_is_half_of_the_minor_action(weapons, lines, doors):
    table = beta({"weapons": weapons, "skills": {"athletics": 5}}, {"martial": False}, map=DOOR)
    table.play("gm place ogre 1,2", "dice d20 always 10", *lines, *["mira use door-1"] * doors)
    refused(table, "mira use door-1", "minor action is used up")


def test_a_weapon_can_be_stowed_as_the_second_half_of_the_minor_action():
    table = beta(ogre_at=(9, 9), map=DOOR)
    table.play("mira use door-1", "mira use drop stow=yes")
    assert (table["mira"].held, left(table, "mira", "ap")) == ([], (4,))


def test_the_minor_action_is_whole_again_next_turn():
    table = beta(ogre_at=(9, 9), map=DOOR)
    table.play(*["mira use door-1"] * 2, *ROUND, *["mira use door-1"] * 2)
    refused(table, "mira use door-1", "minor action is used up")


@pytest.mark.parametrize(("x", "offered"), [(3, True), (4, False)])
def test_a_weapon_is_picked_up_from_one_space_away(x, offered):
    table = beta(ogre_at=(9, 9))
    table.play("mira use drop", f"gm place mira {x},2")
    assert ("pick-up" in [offer.id for offer in table.table.offers("mira")]) == offered


@pytest.mark.parametrize("action", ["grapple", "shove", "feint", "disarm", "unarmed-strike"])
def test_a_contest_of_bodies_reaches_one_space_for_one_ap(action):
    table = beta(ogre_at=(4, 2))
    refused(table, f"mira use {action} ogre", "out of range")
    table.play("gm place ogre 3,3", "dice d20 always 2", f"mira use {action} ogre")
    assert left(table, "mira", "ap") == (3,)


@pytest.mark.parametrize(("action", "kind"), [("medicine", "bleeding"), ("douse", "burning")])
def test_first_aid_reaches_one_space(action, kind):
    table = beta()
    table.play(f"gm add finn {kind}", "gm place finn 2,4")
    assert action not in [offer.id for offer in table.table.offers("mira")]
    table.play(f"gm add mira {kind}")
    refused(table, f"mira use {action} finn", "out of range")
    table.play(f"gm remove mira {kind}", "gm place finn 2,3", "dice d20 always 9")
    table.play(f"mira use {action} finn")
    assert (table["finn"].conditions, left(table, "mira", "ap")) == ((), (3,))


@pytest.mark.parametrize(("natural", "stacks"), [(13, 3), (14, 2), (18, 2), (19, 1)])
def test_medicine_counts_only_full_fives(natural, stacks):
    table = beta()
    table.play(*["gm add mira bleeding"] * 4, "mira use medicine mira", *ROUND, d20=[natural])
    assert hp(table, "mira") == 11 - stacks


@pytest.mark.parametrize(("theirs", "x"), [(9, 4), (4, 5), (3, 6)])
@pytest.mark.parametrize(("action", "natural"), [("shove", 10), ("heroic-bash", 8)])
def test_a_push_counts_only_full_fives(action, natural, theirs, x):
    table = beta({"maneuvers": ["heroic-bash"]})
    table.play(f"mira use {action} ogre", d20=[natural, theirs])
    assert table["ogre"].at == (x, 2)


def test_the_greatmauls_push_is_one_space_however_badly_the_save_fails():
    table = beta({"weapons": ["greatmaul"]})
    table.play("mira use greatmaul ogre style=1", d20=[2, 1])
    assert table["ogre"].at == (4, 2)


@pytest.mark.parametrize(
    ("finn", "ogre", "allowed"), [("2,3", "9,2", True), ("2,9", "3,2", True), ("2,4", "4,2", False)]
)
def test_help_with_an_attack_is_from_one_space_of_either(finn, ogre, allowed):
    table = beta()
    table.play(f"gm place finn {finn}", f"gm place ogre {ogre}")
    if allowed:
        table.play("mira use help finn with=ogre")
        assert (table["finn"].conditions, left(table, "mira", "ap")) == (("helped",), (3,))
    else:
        refused(table, "mira use help finn with=ogre", "more than 1 Space")


@pytest.mark.parametrize(("natural", "conditions"), [(6, ("grappled",)), (7, ())])
def test_a_grapple_with_no_grappler_is_dc_ten(natural, conditions):
    table = beta(ogre_at=(4, 2))
    table.play("gm add mira grappled", "mira use escape", d20=[natural])
    assert (table.rolls[0].number, "grappled" in table["mira"].conditions) == (10, bool(conditions))


@pytest.mark.parametrize(
    ("weapon", "x", "ally", "bonus"),
    [
        ("quarterstaff", 3, "4,2", 6),
        ("quarterstaff", 4, "5,2", 4),
        ("shortbow", 3, "4,2", 4),
    ],
)
def test_only_a_melee_attack_from_within_one_space_flanks(weapon, x, ally, bonus):
    table = beta({"weapons": [weapon]}, ogre_at=(x, 2))
    table.play(f"gm place finn {ally}", "dice d20 always 2", f"mira use {weapon} ogre")
    assert table.rolls[0].total == 2 + bonus


@pytest.mark.parametrize(("natural", "result", "damage"), [(1, "miss", 0), (2, "Critical Hit", 4)])
def test_only_a_natural_one_misses_the_helpless(natural, result, damage):
    table = beta()
    table.play("gm add ogre unconscious", f"dice d20 always {natural}", "mira use blade ogre")
    assert (table.rolls[0].result, hp(table, "ogre")) == (result, 30 - damage)


def test_the_unconscious_are_attacked_with_adv_and_fail_physical_saves():
    table = beta()
    table.play("gm add ogre unconscious", "gm remove ogre prone")
    assert edge(table.preview("mira", "blade", "ogre")) == 1
    table.play("mira use blade ogre effect=1", d20=[2, 2])
    assert (len(table.rolls), "dazed" in table["ogre"].conditions) == (1, True)


@pytest.mark.parametrize(("natural", "damage"), [(9, 2), (12, 2), (13, 3), (17, 3), (18, 4)])
def test_a_hit_counts_only_full_fives(natural, damage):
    table = beta()
    table.play("mira use blade ogre", d20=[natural])
    assert hp(table, "ogre") == 30 - damage


@pytest.mark.parametrize(
    ("reaction", "attack", "defence"),
    [("parry", "club", 12), ("brace", "arcane-bolt", 13), ("arcane-shield", "arcane-bolt", 13)],
)
def test_a_guard_adds_exactly_five(reaction, attack, defence):
    known = {"spells" if reaction == "arcane-shield" else "maneuvers": [reaction]}
    table = beta(known, {"spells": ["arcane-bolt"]})
    table.play("mira end", f"dice d20 always {defence + 1}", f"ogre use {attack} mira")
    table.play(f"answer {reaction}")
    assert (table.rolls[0].number, table.rolls[0].result) == (defence + 5, "hit")


@pytest.mark.parametrize(
    ("spell", "defence", "save"),
    [
        ("fire-bolt", "PD", "Agility Save"),
        ("frost-bolt", "PD", "Might Save"),
        ("lightning-bolt", "PD", "Physical Save"),
        ("arcane-bolt", "AD", None),
    ],
)
def test_each_bolts_defence_and_save(spell, defence, save):
    table = beta(caster(spell), ogre_at=(12, 2))
    table.play("dice d20 always 8", f"mira use {spell} ogre" + " effect=1" * bool(save))
    assert (table.rolls[0].against, hp(table, "ogre")) == (defence, 29)
    assert [roll.purpose for roll in table.rolls[1:]] == [save] * bool(save)


@pytest.mark.parametrize(("natural", "healed"), [(14, 4), (15, 5), (19, 5), (20, 8)])
def test_heal_goes_on_rising_for_each_five(natural, healed):
    table = beta(caster("heal", level=10, attributes={"might": 5}), pools={"hp": 1})
    table.play("mira use heal mira", d20=[natural])
    assert (table.rolls[0].total, hp(table, "mira")) == (natural + 10, 1 + healed)


def test_one_mp_buys_no_more_than_two_ap_and_may_buy_just_one():
    table = beta(caster("fire-bolt", level=5), ogre_at=(9, 2))
    table.play()
    bolt = table.offer("mira", "fire-bolt")
    costs = [bolt.under({"damage": str(n), "pay": "mp"}).cost for n in (0, 1, 2, 3, 4, 7)]
    assert costs == ["1 AP", *["1 AP + 1 MP"] * 2, *["1 AP + 2 MP"] * 2, "2 AP + 3 MP"]


@pytest.mark.parametrize(("pay", "known"), [("sp", BLADE), ("mp", "fire-bolt")])
def test_with_no_such_pool_an_enhancement_is_paid_in_ap(pay, known):
    table = beta(caster() if pay == "sp" else {"spells": [known]})
    table.play()
    offer = table.offer("mira", "blade" if pay == "sp" else known)
    assert offer.under({"damage": "1", "pay": pay}).cost == "2 AP"


@pytest.mark.parametrize(("kinds", "reached"), [(["blinded"], 6), (["slowed"], 4), (["prone"], 4)])
def test_difficult_ground_adds_one_to_a_space_but_not_twice_for_the_blinded(kinds, reached):
    table = beta({"speed": 12}, ogre_at=(19, 19), map={"rows": [":" * 20] * 20})
    table.play(*(f"gm add mira {kind}" for kind in kinds))
    refused(table, f"mira move {3 + reached},2", "too far")
    table.play(f"mira move {2 + reached},2")


def test_a_natural_twenty_sets_even_the_doomed_to_one_hp():
    table = beta(pools={"hp": 1})
    table.play("gm add mira doomed", "gm damage mira 2", *ROUND, d20=[20])
    assert hp(table, "mira") == 1


def test_deaths_door_starts_at_zero_and_takes_three_ap_however_many_there_are():
    table = beta({"ap": 6}, pools={"hp": 2})
    table.play("gm damage mira 1")
    assert (left(table, "mira", "ap"), table["mira"].exhaustion) == ((6,), 0)
    table.play("gm damage mira 1")
    assert (left(table, "mira", "ap"), table["mira"].exhaustion) == ((3,), 1)


@pytest.mark.parametrize(("points", "exhaustion"), [(0, 0), (1, 1)])
def test_only_a_new_visit_to_deaths_door_exhausts(points, exhaustion):
    table = beta(pools={"hp": points})
    table.play("dice d20 always 12", "gm damage mira 1")
    assert table["mira"].exhaustion == exhaustion


def test_the_unconscious_from_a_death_save_wake_at_one_hp_and_not_at_zero():
    table = beta(pools={"hp": 1})
    table.play("gm damage mira 2", *ROUND, "gm heal mira 1", d20=[1])
    assert "unconscious" in table["mira"].conditions
    table.play("gm heal mira 1")
    assert (hp(table, "mira"), "unconscious" in table["mira"].conditions) == (1, False)


def levels(heroes, foes):
    table = Scene("dc20", profile=BETA)
    for n, level in enumerate(heroes):
        table.add(f"h{n}", CHAMPION | {"level": level}, "heroes", (n, 0))
    for n, level in enumerate(foes):
        table.add(f"m{n}", OGRE | {"level": level}, "foes", (n, 5))
    table.play("dice d20 always 5")
    return table


@pytest.mark.parametrize(
    ("heroes", "dc"), [([2, 2, 3], 13), ([2, 3], 14), ([1, 5], 14), ([4, 4, 5], 14), ([4, 5], 16)]
)
def test_the_encounter_dc_goes_by_the_average_level(heroes, dc):
    assert {roll.number for roll in levels(heroes, [1]).rolls} == {dc}


@pytest.mark.parametrize(
    ("foes", "rating"),
    [
        *[([5], "Easy"), ([5, 0, -1], "Easy"), ([6], "Medium"), ([8], "Medium"), ([9], "Hard")],
        *[([10, 1], "Hard"), ([10, 2], "Very hard"), ([10, 7], "Very hard"), ([10, 8], "Deadly")],
    ],
)
def test_each_step_of_difficulty_is_the_average_hero_level(foes, rating):
    assert f"this fight is {rating}:" in log(levels([2, 4], foes))


def test_the_charmed_make_no_opportunity_attack_on_the_source():
    table = beta()
    table.play("gm add ogre charmed", "mira move 0,2")
    assert (table.question, table["mira"].at) == (None, (0, 2))


def test_an_arc_is_three_spaces_of_the_ring():
    table = beta({"maneuvers": ["cleave"]})
    ring = {"a": (3, 1), "b": (3, 3), "c": (2, 3), "far": (4, 2)}
    for name, at in ring.items():
        table.add(name, OGRE, "foes", at)
    table.play("mira use cleave ogre", d20=[8])
    struck = {name for name in ("ogre", *ring) if hp(table, name) == 28}
    assert struck in ({"a", "ogre", "b"}, {"ogre", "b", "c"})


def test_whirlwind_reaches_one_space():
    table = beta({"maneuvers": ["whirlwind"]})
    table.add("far", OGRE, "foes", (4, 2))
    table.play("mira use whirlwind", d20=[8])
    assert (hp(table, "ogre"), hp(table, "far")) == (28, 30)


def test_traits_that_work_beside_a_creature_do_not_work_from_two_spaces():
    pike = {"name": "Pike", "damage": 2, "range": 2}
    traits = ["life-drain", "volatile", "pack-hunter"]
    table = beta(ogre={"traits": traits, "weapons": [pike]}, ogre_at=(4, 2))
    table.add("imp", OGRE, "foes", (2, 4))
    table.play("gm damage ogre 10", "mira end", "ogre use pike mira", d20=[8])
    assert hp(table, "ogre") == 20
    table.play("gm damage ogre 20")
    assert hp(table, "mira") == 9


RING = [(1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (1, 2)]


@pytest.mark.parametrize("first", range(8))
@pytest.mark.parametrize(("apart", "other"), [(1, 28), (2, 28), (3, 30), (4, 30)])
def test_an_arc_is_the_same_in_every_direction(first, apart, other):
    table = beta({"maneuvers": ["cleave"]}, ogre_at=RING[first])
    table.add("imp", OGRE, "foes", RING[(first + apart) % 8])
    table.play("mira use cleave ogre", d20=[8])
    assert (hp(table, "ogre"), hp(table, "imp")) == (28, other)


@pytest.mark.parametrize("key", ["style", "effect"])
def test_an_enhancement_with_a_save_is_bought_once(key):
    table = beta({"weapons": ["battleaxe"]})
    with pytest.raises(fracas.BadInput, match=f"unknown {key} '2'"):
        table.play(f"mira use battleaxe ogre {key}=2")


def test_a_reaction_uses_up_one_of_its_items():
    charm = {"name": "Ward", "does": "guard", "amount": 5}
    table = beta({"items": [charm, charm]})
    table.play("mira end", "ogre use club mira", "answer ward", d20=[8])
    assert left(table, "mira", "hp", "ward") == (11, 1)


def test_a_condition_with_no_x_does_not_stack():
    table = beta(ogre_at=(6, 2))
    table.play(*["gm add mira blinded"] * 2)
    assert edge(table.preview("mira", "blade", "ogre")) == -1
    assert "Blinded 2" not in log(table)


@pytest.mark.parametrize(("x", "allowed"), [(0, False), (1, True)])
def test_an_inflicted_tether_is_three_spaces_unless_it_says(x, allowed):
    chain = {"name": "Chain", "range": 2, "effect": {"inflicts": ["tethered"]}}
    table = beta(ogre={"weapons": [chain], "martial": False}, ogre_at=(4, 2))
    table.play("mira end", "ogre use chain mira", *ends("ogre", "finn"), d20=[8])
    if allowed:
        table.play(f"mira move {x},2")
    else:
        refused(table, f"mira move {x},2", "within 3 Spaces")


def test_a_foe_has_no_sp_mp_or_grit_unless_it_is_given_them():
    table = beta()
    table.play()
    assert not {"sp", "mp", "grit"} & set(table["ogre"].pools)


def test_a_power_that_says_no_more_is_one_ap_and_one_space_for_no_sp_or_mp():
    table = beta({"spells": [{"name": "Hex"}], "maneuvers": [{"name": "Jab"}]}, ogre_at=(4, 2))
    for action, damage in (("hex", 0), ("jab", 2)):
        table.play("gm place ogre 4,2", "gm set ogre hp 30", "dice d20 always 8")
        refused(table, f"mira use {action} ogre", "out of range")
        table.play("gm place ogre 3,2", f"mira use {action} ogre")
        assert hp(table, "ogre") == 30 - damage
    assert left(table, "mira", "ap", "sp") == (2, 2)


@pytest.mark.parametrize(("reach", "net"), [(1, 1), (2, -1)])
def test_a_spell_that_reaches_past_one_space_is_a_ranged_attack(reach, net):
    table = beta(caster({"name": "Hex", "range": reach}), ogre_at=(2 + reach, 2))
    table.play("gm add ogre prone")
    assert edge(table.preview("mira", "hex", "ogre")) == net


def test_a_class_trigger_is_not_spent_while_sp_are_full_and_never_overfills_them():
    table = beta({"stamina_trigger": "wounded", "sp": 4})
    table.play("gm damage mira 1", "gm set mira sp 3", "gm damage mira 1")
    assert left(table, "mira", "sp") == (4,)


def test_a_weapon_that_says_no_more_takes_one_hand_and_deals_one():
    table = beta({"weapons": [{"name": "Pan"}, {"name": "Pot"}, {"name": "Lid"}]})
    table.play("mira use pan ogre", d20=[8])
    assert (table["mira"].held, hp(table, "ogre")) == (["pan", "pot"], 29)


def test_a_monster_lives_at_one_hp_and_dies_at_zero_with_no_deaths_door():
    table = beta()
    table.play("gm damage ogre 29")
    assert (hp(table, "ogre"), table["ogre"].state) == (1, "up")
    table.play("gm damage ogre 5")
    assert (hp(table, "ogre"), table["ogre"].state) == (0, "dead")
    assert "Death’s Door" not in log(table)


@pytest.mark.parametrize("then", ["nothing", "half", "double"])
@pytest.mark.parametrize("flat", [2, 3])
def test_a_hit_that_flat_resistance_stops_deals_nothing_and_heals_nothing(flat, then):
    proof = {"resistances": [{"damage_type": "slashing", "flat": flat, "then": then}]}
    table = beta(ogre=proof)
    table.play("gm set ogre hp 20", "mira use blade ogre", d20=[8])
    assert (hp(table, "ogre"), table.question) == (20, None)
    assert "−2 resisted" in log(table)


def test_a_save_that_fails_without_a_roll_is_foreseen_as_certain():
    table = beta({"items": ["flash-powder"]})
    table.play("gm add ogre paralyzed")
    assert table.preview("mira", "flash-powder", "ogre").chance == 1
