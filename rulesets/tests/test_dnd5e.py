import pytest

import fracas
from fracas import registry
from fracas.events import Damaged
from fracas.testing import Scene


def damage(dice, kind="slashing"):
    return {"do": "damage", "dice": dice, "type": kind}


def weapon(*on_hit, name="Sword", mastery=None, **aim):
    attack = {
        "do": "attack",
        "bonus": 5,
        "on_hit": [*on_hit] or [damage("1d8+3")],
        "mastery": mastery,
    }
    return {"name": name, **(aim or {"reach": 5}), "steps": [attack]}


def block(*actions, **fields):
    return {"ac": 10, "hp": 30, "actions": [*actions] or [weapon()]} | fields


def spell(step):
    return {"name": "Hex", "range": 60, "steps": [step]}


HERO = block(hero=True, hp=12)
DEX_SAVE = {"do": "save", "ability": "dex", "dc": 13, "on_fail": [damage("2d6", "fire")]}


def scene(*cast, **fields):
    """Each is `(id, block, at)`, in Initiative order. Ids starting with `a` are one side."""
    made = Scene("dnd5e", **fields)
    for place, (name, stats, at) in enumerate(cast):
        made.add(name, stats, "party" if name[0] == "a" else "foes", at, initiative=20 - place)
    return made


def duel(ada="knight", foe="ogre", at=(3, 2), **fields):
    return scene(("ada", ada, (2, 2)), ("foe", foe, at), **fields)


def hp(table, name):
    return table[name].pools["hp"]


def edges(table, attacker, action, target):
    return {m.label: m.edge for m in table.preview(attacker, action, target).modifiers if m.edge}


def refused(table, line, cause):
    before = fracas.status(table.table)
    with pytest.raises(fracas.Refused, match=cause):
        table.play(line)
    assert fracas.status(table.table) == before


# Initiative and turns


def test_a_knight_cuts_down_a_goblin():
    table = Scene("dnd5e", map={"blocked": [[8, 3]], "difficult": [[9, 9]]})
    table.add("ada", "knight", "party", (2, 8), initiative=20)
    table.add("gob", "goblin-warrior", "foes", (3, 8), name="Snag")
    table.play("ada use greatsword gob", d20=[3, 10], d6=[2, 2], d8=[3])
    assert (table["gob"].state, table.table.outcome) == ("dead", "party")


def test_initiative_ties_go_to_dexterity_then_to_listed_order():
    table = Scene("dnd5e")
    table.add("knight", "knight", "party", (0, 0))
    table.add("wolf", "wolf", "foes", (5, 0))
    table.add("gob", "goblin-warrior", "foes", (7, 0), initiative=12)
    table.add("ogre", "ogre", "foes", (9, 0))
    table.play(d20=[12, 10, 14])
    slots = table.table.view().strip.groups[0].slots
    assert [s.creature for s in slots] == ["ogre", "wolf", "gob", "knight"]
    assert [s.note for s in slots] == ["13", "12", "12", "12"]


def test_the_turn_stays_with_its_creature_when_others_come_and_go():
    table = scene(*((name, block(), (2 * n, 0)) for n, name in enumerate(["a", "b", "c", "a2"])))
    table.play("a end", "b use dodge", "gm damage a 99")
    assert table.acting == ["b"]
    table.play("gm set a hp 5")
    assert (table.acting, table["b"].conditions) == (["b"], ("dodging",))
    table.play("b end")
    assert table.acting == ["c"]


def test_the_turn_does_not_end_by_itself():
    table = duel(block(speed=0))
    table.play("ada use sword foe", d20=[2])
    assert table.acting == ["ada"]
    refused(table, "ada use sword foe", "action is spent")


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        ("start-of-its-next-turn", 2),
        ("end-of-its-next-turn", 3),
        ("start-of-your-next-turn", 3),
        ("end-of-your-next-turn", 4),
    ],
)
def test_an_effect_ends_on_the_named_creatures_turn_and_undo_brings_it_back(until, turns):
    blind = block(spell({"do": "apply", "condition": "blinded", "until": until}))
    table = scene(("c", block(), (0, 0)), ("ada", blind, (2, 0)), ("b", block(), (4, 0)))
    table.play("c end", "ada use hex c")
    for _ in range(turns):
        assert "blinded" in table["c"].conditions
        table.play(f"{table.acting[0]} end")
    assert "blinded" not in table["c"].conditions
    table.play("undo")
    assert "blinded" in table["c"].conditions


# Attacks


@pytest.mark.parametrize(
    ("ac", "die", "left"), [(15, 9, 30), (15, 10, 23), (2, 1, 30), (40, 20, 19)]
)
def test_an_attack_must_reach_the_ac_but_a_1_misses_and_a_20_doubles_the_dice(ac, die, left):
    table = duel(block(), block(ac=ac))
    table.play("dice d8 always 4", "ada use sword foe", d20=[die])
    assert hp(table, "foe") == left


def test_a_critical_hit_doubles_every_kind_of_damage_die():
    table = duel()
    table.play("ada use greatsword foe", d20=[20], d6=[1, 2, 3, 4], d8=[5, 6])
    assert hp(table, "foe") == 68 - (10 + 3 + 11)


def test_multiattack_is_two_attacks_with_a_move_between():
    table = duel()
    table.play("ada use greatsword foe", "ada move 2,3", "ada use greatsword foe", d20=[2, 2])
    refused(table, "ada use greatsword foe", "action is spent")
    refused(table, "ada use dash", "action is spent")


def test_multiattack_keeps_to_its_parts():
    parts = [{"count": 1, "of": ["bite", "claw"]}, {"count": 1, "of": ["claw", "tail"]}]
    beast = block(*(weapon(name=n) for n in ("Bite", "Claw", "Tail", "Horn")), multiattack=parts)
    table = duel(beast)
    for first, then in {"claw": "bite claw tail", "bite": "claw tail", "horn": ""}.items():
        table.play(f"ada use {first} foe", d20=[1])
        left = [o.id for o in table.table.offers("ada") if o.role == "attack" and not o.why_not]
        assert left == then.split()
        table.play("ada end", "foe end")


def test_reach_is_measured_from_the_edge_of_a_footprint():
    table = scene(("foe", "ogre", (2, 2)), ("ada", block(), (4, 3)), ("al", block(), (5, 2)))
    table.play()
    refused(table, "foe use greatclub al", r"10 ft away, reaches 5 ft")
    table.play("foe use greatclub ada", d20=[4], d8=[1, 1])
    assert hp(table, "ada") == 24


def test_long_range_has_disadvantage_and_nothing_reaches_beyond_it():
    table = duel("guard", block(), (6, 2))
    table.play()
    assert table.preview("ada", "spear", "foe").chance == pytest.approx(0.7)
    table.play("gm place foe 14,2")
    assert table.preview("ada", "spear", "foe").chance == pytest.approx(0.49)
    table.play("gm place foe 15,2")
    refused(table, "ada use spear foe", "out of range")


@pytest.mark.parametrize(("condition", "edge"), [("deafened", -1), ("incapacitated", None)])
def test_shooting_beside_an_enemy_who_can_act_has_disadvantage(condition, edge):
    table = scene(("ada", "scout", (2, 2)), ("near", "wolf", (1, 2)), ("far", "wolf", (9, 2)))
    table.play(f"gm add near {condition}")
    assert edges(table, "ada", "longbow", "far").get("Enemy within 5 ft") == edge


def test_any_advantage_cancels_any_disadvantage():
    table = duel(block(), block())
    table.play("gm add foe prone", "gm add foe blinded", "gm add ada poisoned")
    table.play("ada use sword foe", d20=[2])
    assert table.rolls[-1].parts[0].faces == [2]


def test_a_creature_in_the_way_gives_half_cover():
    table = scene(("ada", "scout", (2, 2)), ("al", "guard", (5, 2)), ("foe", "wolf", (8, 2)))
    table.play("ada use longbow foe", d20=[9])
    assert (table.rolls[-1].number, table.rolls[-1].result) == (14, "miss")


@pytest.mark.parametrize(
    ("wall", "at", "ac"), [([8, 0, 8, 2.5], (8, 2), 14), ([7, 0, 7, 5.2], (8, 5), 17)]
)
def test_one_or_two_blocked_lines_are_half_cover_and_three_are_three_quarters(wall, at, ac):
    table = duel("scout", "wolf", at, map={"walls": [wall]})
    table.play("ada use longbow foe", d20=[1])
    assert table.rolls[-1].number == ac


def test_total_cover_cannot_be_targeted():
    table = duel("scout", "wolf", (8, 2), map={"walls": [[5, 0, 5, 9]]})
    table.play()
    refused(table, "ada use longbow foe", "total cover")


def test_pack_tactics_needs_an_ally_who_can_act_beside_the_target():
    table = scene(("wolf", "wolf", (2, 2)), ("ada", "guard", (3, 2)), ("mate", "wolf", (5, 2)))
    table.play()
    assert edges(table, "wolf", "bite", "ada") == {}
    table.play("gm place mate 4,2")
    assert edges(table, "wolf", "bite", "ada") == {"Pack Tactics": 1}
    table.play("gm add mate stunned")
    assert edges(table, "wolf", "bite", "ada") == {}


@pytest.mark.parametrize(
    ("foe", "prone"),
    [(block(), True), ("ogre", False), (block(condition_immunities=["prone"]), False)],
)
def test_a_wolf_knocks_down_what_is_medium_or_smaller(foe, prone):
    table = duel("wolf", foe)
    table.play("ada use bite foe", d20=[15], d6=[1])
    assert ("prone" in table["foe"].conditions) == prone


def test_a_goblin_deals_more_only_with_advantage():
    table = duel("goblin-warrior", block())
    table.play("gm add foe prone", "ada use scimitar foe", d20=[2, 15], d6=[3], d4=[4])
    assert hp(table, "foe") == 21
    table.play("ada end", "foe end", "gm add ada poisoned")
    table.play("ada use scimitar foe", d20=[15], d6=[3])
    assert hp(table, "foe") == 16


def test_an_ogre_has_three_javelins_and_stabbing_uses_none():
    table = duel("ogre", block(), (4, 2))
    table.play("dice d20 always 1", "ada use javelin foe", "gm place foe 9,2")
    for left in (2, 1, 0):
        table.play("ada end", "foe end", "ada use javelin foe")
        assert table["ada"].pools["javelin"] == left
    table.play("ada end", "foe end")
    refused(table, "ada use javelin foe", "none left")


def test_sap_hampers_one_attack():
    table = duel(block(weapon(mastery="sap")), "knight")
    table.play("ada use sword foe", "answer no", "ada end", d20=[19], d8=[1])
    table.play("foe use greatsword ada", "foe use greatsword ada", d20=[19, 2, 2])
    assert hp(table, "ada") == 30


def test_sap_runs_out_even_if_its_source_is_dead():
    sapper = block(weapon(mastery="sap"))
    table = scene(("ada", sapper, (2, 2)), ("foe", "ogre", (3, 2)), ("al", "guard", (9, 9)))
    table.play("ada use sword foe", "gm damage ada 99", "foe end", d20=[19], d8=[1])
    assert table["foe"].conditions == ("sapped",)
    table.play("al end")
    assert table["foe"].conditions == ()


def test_dodge_lasts_until_its_next_turn_and_needs_sight_and_speed():
    table = duel(block(), block())
    table.play("ada use dodge", "ada end")
    assert edges(table, "foe", "sword", "ada") == {"Target Dodging": -1}
    for who, condition in (("foe", "invisible"), ("ada", "restrained"), ("ada", "incapacitated")):
        table.play(f"gm add {who} {condition}")
        assert "Target Dodging" not in edges(table, "foe", "sword", "ada")
        table.play("undo")
    table.play("foe end")
    assert table["ada"].conditions == ()


# Reactions


@pytest.mark.parametrize(
    ("die", "says", "app_parries", "left"),
    [(13, "would miss", True, 52), (14, "would still hit", False, 46), (20, "still", False, 44)],
)
def test_parry_says_whether_it_helps_and_the_app_takes_it_only_then(die, says, app_parries, left):
    table = duel("ogre", "knight", (4, 2))
    table.play("dice d8 always 1", "ada use greatclub foe", d20=[die])
    assert table.question == ("foe", ["parry", "no"])
    assert says in table.table.asking.question.text
    table.reload()
    table.play("auto")
    assert (hp(table, "foe"), table["foe"].pools["reaction"]) == (left, int(not app_parries))


@pytest.mark.parametrize(("at", "die"), [((4, 2), 2), ((8, 2), 13)])
def test_parry_is_not_offered_on_a_miss_or_against_a_thrown_weapon(at, die):
    table = duel("ogre", "knight", at)
    table.play("ada use javelin foe", d20=[die])
    assert table.question is None


def test_an_opportunity_attack_can_be_parried_with_a_reload_at_each_question():
    table = duel()
    table.play("ada move 0,2", d20=[12])
    assert table.question == ("foe", ["opportunity-attack", "no"])
    table.reload()
    table.play("answer opportunity-attack")
    assert (table.question, table["ada"].at) == (("ada", ["parry", "no"]), (2, 2))
    table.reload()
    table.play("answer parry")
    assert (hp(table, "ada"), table["ada"].at) == (52, (0, 2))


def test_there_is_one_reaction_until_the_start_of_its_own_turn():
    table = duel(block())
    table.play("ada move 1,2", "answer opportunity-attack", "ada move 2,2", "ada move 1,2", d20=[1])
    assert table.question is None
    table.play("ada move 2,2", "ada end", "foe end", "ada move 1,2")
    assert table.question == ("foe", ["opportunity-attack", "no"])


@pytest.mark.parametrize(
    "lines",
    [
        ["ada move 2,3"],
        ["gm place ada 0,2"],
        ["ada use disengage", "ada move 0,2"],
        ["gm add ada invisible", "ada move 0,2"],
        ["gm add foe blinded", "ada move 0,2"],
        ["gm add foe stunned", "ada move 0,2"],
    ],
)
def test_what_provokes_nothing(lines):
    table = duel()
    table.play(*lines)
    assert table.question is None


def test_an_opportunity_attack_counts_cover_and_mastery_and_the_move_goes_on():
    pike = block(weapon(reach=10, mastery="sap"))
    table = scene(("ada", block(), (2, 2)), ("foe", pike, (4, 2)), ("al", block(), (3, 2)))
    table.play("ada move 0,2", "answer opportunity-attack", d20=[7], d8=[1])
    assert table.rolls[0].number == 12
    assert (table["ada"].conditions, table["ada"].at) == (("sapped",), (0, 2))


@pytest.mark.parametrize(("foe", "die", "state"), [("wolf", "d6", "up"), (block(), "d8", "dead")])
def test_a_mover_knocked_down_or_killed_stops_there(foe, die, state):
    table = duel(block(hp=4), foe)
    table.play("ada move 0,2", "answer opportunity-attack", d20=[15], **{die: [1]})
    assert (table["ada"].at, table["ada"].state) == ((2, 2), state)


# Movement


def test_movement_is_split_freely_and_dash_adds_the_speed_again():
    table = duel(at=(17, 17))
    table.play("ada move 5,5", "ada move 7,5")
    refused(table, "ada move 9,5", "takes 10 ft, with 5 ft")
    table.play("ada use dash", "ada move 14,5")
    refused(table, "ada move 15,5", "too little movement")


@pytest.mark.parametrize(
    ("name", "size", "condition", "feet"),
    [
        ("al", "medium", "deafened", 10),
        ("foe", "medium", "deafened", None),
        ("foe", "medium", "incapacitated", 15),
        ("foe", "tiny", "deafened", 10),
    ],
)
def test_moving_through_a_creature(name, size, condition, feet):
    cast = ("ada", block(), (0, 0)), (name, block(size=size), (1, 0)), ("far", block(), (9, 0))
    table = scene(*cast, map={"height": 1})
    table.play(f"gm add {name} {condition}")
    refused(table, "ada move 1,0", "taken by")
    if feet:
        table.play("ada move 2,0")
        assert table["ada"].moved == feet
    else:
        refused(table, "ada move 2,0", "no way")


def test_a_goblin_can_slip_under_an_ogre():
    table = scene(("ada", "goblin-warrior", (0, 0)), ("foe", "ogre", (1, 0)), map={"height": 2})
    table.play("ada move 3,0")
    assert table["ada"].moved == 25


def test_crawling_costs_extra_and_standing_costs_half_the_speed():
    table = duel(at=(17, 17), map={"difficult": [[4, 2]]})
    table.play("ada use drop-prone", "ada move 3,2", "ada move 4,2")
    refused(table, "ada use stand", "takes 15 ft, with 5 ft left")
    table.play("ada end", "foe end", "ada use stand", "ada move 7,2")
    assert (table["ada"].conditions, table["ada"].moved) == ((), 30)


def test_a_second_door_takes_the_action():
    table = duel(at=(9, 9), map={"doors": [{"at": [3, 2, 3, 3]}]})
    table.play("ada use door-1")
    assert table["ada"].pools["action"] == 1
    table.play("ada use door-1")
    refused(table, "ada use door-1", "action is spent")


# Nimble Escape and hiding

SCREEN = {"walls": [[5, 0, 5, 5]]}


def test_nimble_escape_disengages_as_a_bonus_action():
    table = duel("goblin-warrior")
    table.play("ada use scimitar foe", "ada use nimble-escape", "ada move 0,2", d20=[1])
    assert (table.question, table["ada"].at) == (None, (0, 2))
    refused(table, "ada use nimble-escape-hide", "Bonus Action is spent")


def test_hiding_needs_cover_and_a_15():
    table = duel("goblin-warrior", at=(8, 2), map=SCREEN)
    table.play("ada use hide", d20=[8])
    assert table["ada"].conditions == ()
    table.play("ada move 5,6")
    refused(table, "ada use nimble-escape-hide", "Cover from Ogre")


def test_a_hidden_goblin_steps_out_shoots_with_advantage_and_is_seen():
    table = duel("goblin-warrior", at=(8, 2), map=SCREEN)
    table.play("ada use nimble-escape-hide", "ada move 5,6", d20=[9])
    table.play("ada use shortbow foe", d20=[1, 12], d6=[1], d4=[1])
    assert (hp(table, "foe"), table["ada"].conditions) == (64, ())


@pytest.mark.parametrize(
    ("line", "dice", "found"),
    [("foe use search", [11], False), ("foe use search", [12], True), ("foe move 4,5", [], True)],
)
def test_the_hidden_are_found_by_searching_or_by_getting_a_view(line, dice, found):
    table = duel("goblin-warrior", "wolf", (8, 2), map=SCREEN)
    table.play("ada use hide", "ada end", d20=[11])
    table.play(line, d20=dice)
    assert ("invisible" not in table["ada"].conditions) == found


def test_the_app_has_a_goblin_strike_and_slip_away():
    table = duel("goblin-warrior", "knight")
    table.play("dice d20 always 1")
    while table.acting == ["ada"]:
        table.play("auto")
    assert (table["ada"].pools["bonus-action"], table["foe"].pools["reaction"]) == (0, 1)
    assert len(table.rolls) == 1
    assert "out of range" in table.offer("foe", "greatsword").aim.why_not(table["ada"])


# Saves and conditions


@pytest.mark.parametrize(("die", "half", "left"), [(12, True, 23), (13, True, 27), (13, False, 30)])
def test_a_save_meets_the_dc(die, half, left):
    table = duel(block(spell(DEX_SAVE | {"half": half})), block())
    table.play()
    assert table.preview("ada", "hex", "foe").chance == pytest.approx(0.6)
    table.play("ada use hex foe", d20=[die], d6=[3, 4] * (left < 30))
    assert hp(table, "foe") == left


@pytest.mark.parametrize(
    ("condition", "fails"),
    [
        ("restrained", 1 - 0.5**2),
        ("dodging", 0.5**2),
        ("poisoned", 0.5),
        *((each, 1) for each in ("paralyzed", "petrified", "stunned", "unconscious")),
    ],
)
def test_conditions_and_cover_bear_on_a_dexterity_save(condition, fails):
    caster = block(spell(DEX_SAVE))
    table = scene(("ada", caster, (2, 2)), ("al", block(), (4, 2)), ("foe", block(), (6, 2)))
    table.play(f"gm add foe {condition}")
    assert table.preview("ada", "hex", "foe").chance == pytest.approx(fails)


@pytest.mark.parametrize(
    ("condition", "made", "beside", "afar", "acts", "moves"),
    [
        ("blinded", -1, 1, 1, True, True),
        ("deafened", 0, 0, 0, True, True),
        ("incapacitated", 0, 0, 0, False, True),
        ("invisible", 1, -1, -1, True, True),
        ("paralyzed", 0, 1, 1, False, False),
        ("petrified", 0, 1, 1, False, False),
        ("poisoned", -1, 0, 0, True, True),
        ("prone", -1, 1, -1, True, True),
        ("restrained", -1, 1, 1, True, False),
        ("stunned", 0, 1, 1, False, True),
        ("unconscious", -1, 1, 0, False, False),
    ],
)
def test_each_condition(condition, made, beside, afar, acts, moves):
    archer = block(weapon(range=100))
    table = scene(("ada", block(), (2, 2)), ("foe", block(), (1, 2)), ("far", archer, (9, 2)))
    table.play(f"gm add ada {condition}")
    chances = {-1: 0.64, 0: 0.8, 1: 0.96}
    for who, whom, edge in (("ada", "foe", made), ("foe", "ada", beside), ("far", "ada", afar)):
        assert table.preview(who, "sword", whom).chance == pytest.approx(chances[edge])
    assert [not table.offer("ada", each).why_not for each in ("sword", "move")] == [acts, moves]


def test_a_hit_on_the_paralyzed_from_beside_them_is_critical():
    table = duel(block(), block())
    table.play("gm add foe paralyzed", "ada use sword foe", d20=[2, 8], d8=[1, 2])
    assert hp(table, "foe") == 24


def test_a_condition_holds_while_any_source_does():
    poison = {"do": "apply", "condition": "poisoned", "until": "start-of-its-next-turn"}
    table = duel(block(spell(poison)))
    table.play("gm add foe poisoned", "ada use hex foe", "ada end")
    assert table["foe"].conditions == ("poisoned",)


# Damage


@pytest.mark.parametrize(
    ("defences", "left"),
    [
        ({"resistances": ["piercing"]}, 23),
        ({"immunities": ["fire"]}, 23),
        ({"vulnerabilities": ["fire"]}, 15),
        ({"resistances": ["piercing"], "vulnerabilities": ["piercing"]}, 20),
    ],
)
def test_each_damage_type_is_adjusted_apart(defences, left):
    table = duel(block(weapon(damage("7", "piercing"), damage("4", "fire"))), block(**defences))
    table.play("ada use sword foe", d20=[15])
    assert hp(table, "foe") == left
    assert len([event for event in table.table.log if isinstance(event, Damaged)]) == 1


def test_resistance_does_not_stack():
    table = duel(foe=block(resistances=["fire"]))
    table.play("gm add foe petrified", "gm damage foe 9 fire", "gm damage foe 9 cold")
    assert hp(table, "foe") == 22


def test_negative_damage_never_heals():
    table = duel(block(weapon(damage("1d8-4"))), block(hp=20))
    table.play("gm set foe hp 10", "ada use sword foe", d20=[15], d8=[1])
    assert hp(table, "foe") == 10


@pytest.mark.parametrize(
    ("kind", "d20", "state"),
    [
        ("fire", [15, 9], "up"),
        ("fire", [15, 8], "dead"),
        ("radiant", [15], "dead"),
        ("fire", [20], "dead"),
    ],
)
def test_undead_fortitude_is_one_save_against_the_whole_hit(kind, d20, state):
    table = duel(block(weapon(damage("4"), damage("3", kind))), "zombie")
    table.play("gm set foe hp 2", "ada use sword foe", d20=d20)
    assert (table["foe"].state, hp(table, "foe")) == (state, int(state == "up"))


# Dying


def fallen(foe=None):
    """Ada is at 0 HP, and her turn follows the foe's."""
    table = scene(("foe", foe or block(), (3, 2)), ("ada", HERO, (2, 2)), ("al", HERO, (9, 9)))
    table.play("gm damage ada 12")
    return table


@pytest.mark.parametrize(
    ("stats", "amount", "state"),
    [
        (block(hp=12), 6, "dead"),
        (block(hp=12, death_saves=True), 6, "down"),
        (HERO, 17, "down"),
        (HERO, 18, "dead"),
    ],
)
def test_monsters_die_at_0_and_heroes_only_of_massive_damage(stats, amount, state):
    table = duel(stats)
    table.play("gm set ada hp 6", f"gm damage ada {amount}")
    assert table["ada"].state == state


@pytest.mark.parametrize(
    ("dice", "state", "stable"),
    [
        ([9, 10, 9, 9], "dead", False),
        ([9, 9, 1], "dead", False),
        ([1, 10], "down", False),
        ([10, 9, 10, 19], "down", True),
    ],
)
def test_death_saves(dice, state, stable):
    table = fallen()
    for die in dice:
        assert table["ada"].state == "down"
        table.play("foe end", "al end", d20=[die])
    assert (table["ada"].state, "stable" in table["ada"].conditions) == (state, stable)
    if stable:
        table.play("foe end", "gm damage ada 1")
        assert (len(table.rolls), table["ada"].death_failures) == (4, 1)
        assert "stable" not in table["ada"].conditions


def test_a_20_wakes_the_hero_prone_and_the_turn_is_hers():
    table = fallen()
    table.play("foe end", d20=[20])
    assert (table.acting, hp(table, "ada"), table["ada"].conditions) == (["ada"], 1, ("prone",))


@pytest.mark.parametrize(("aim", "d20", "failures"), [("reach", [9, 9], 2), ("range", [9], 1)])
def test_one_blow_at_0_hp_counts_once_whatever_its_types(aim, d20, failures):
    table = fallen(block(weapon(damage("1"), damage("1", "fire"), **{aim: 30})))
    table.play(*["gm place foe 6,2"] * (aim == "range"), "foe use sword ada", d20=d20)
    assert (table["ada"].state, table["ada"].death_failures) == ("down", failures)


def test_healing_clears_the_count_and_damage_of_the_maximum_kills():
    table = fallen()
    table.play("gm damage ada 11", "gm heal ada 3")
    assert (table["ada"].state, table["ada"].death_failures) == ("up", 0)
    table.play("gm damage ada 3", "gm damage ada 12")
    assert table["ada"].state == "dead"


# Rests and content


def test_rests_spend_and_restore_hit_point_dice():
    member = {"id": "ada", "from": "knight", "pools": {"hp": 1}}
    party = fracas.Party(ruleset="dnd5e", name="Ours", members=[member])
    party, log = party.do("short-rest", {"hit_dice": 2}, seed=1)
    faces = [event.parts[0].faces[0] for event in log if event.type == "roll"]
    assert party.members[0].pools == {"hp": 1 + sum(faces) + 2 * 2, "hit-dice": 6}
    assert party.do("long-rest")[0].members[0].pools == {"hp": 52, "hit-dice": 8}


@pytest.mark.parametrize(
    ("name", "figures"),
    [("knight", (18, 52, 0, 3)), ("goblin-warrior", (15, 10, 2, 0.25)), ("ogre", (11, 68, -1, 2))],
)
def test_listed_figures(name, figures):
    row = next(row for row in fracas.listing("dnd5e", "creatures") if row["id"] == name)
    assert row["stats"] == dict(zip(("ac", "hp", "initiative", "cr"), figures, strict=True))


def test_a_card_is_generated_from_the_steps():
    rules = registry.ruleset("dnd5e")
    sheet = rules().sheet(rules().library().creature("wolf"))
    text = "Reach 5 ft. +4 to hit: 1d6+2 piercing, and Prone if Medium or smaller."
    assert sheet.sections[-1].items == (("Bite", text),)


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        (block(multiattack=[{"count": 2, "of": ["swrod"]}]), "swrod.*sword"),
        (block(weapon(name="Dash")), "'dash' is taken"),
        (block(weapon(long_range=60)), "a reach, a range or both"),
        (block(traits=[{"behaviour": "parry"}]), "bonus: this is required"),
    ],
)
def test_faulty_homebrew_is_named(stats, cause):
    with pytest.raises(fracas.BadInput, match=cause):
        duel(stats).play()


def test_an_end_for_a_hero_at_0_hp_takes_nobodys_turn():
    table = scene(("foe", "ogre", (3, 2)), ("ada", HERO, (2, 2)), ("ann", HERO, (9, 9)))
    table.play("gm damage ada 12", "foe end", "ada end", d20=[10])
    assert table.acting == ["ann"]


def test_a_goblin_out_of_actions_is_told_of_nimble_escape():
    table = duel("goblin-warrior")
    table.play("ada use scimitar foe", d20=[2])
    with pytest.raises(fracas.Refused, match="nimble-escape does this as a Bonus Action"):
        table.play("ada use disengage")
