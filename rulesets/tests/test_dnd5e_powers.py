"""What monsters are built from: routines, limits, legendary actions, triggers and forms."""

import pytest
from dnd5e_scenes import (
    DEX_SAVE,
    apply,
    block,
    caster,
    damage,
    duel,
    hp,
    refused,
    save,
    scene,
    spell,
    weapon,
)

FOE = block(hp=100)
BREATH = {
    "name": "Breath",
    "recharge": 5,
    "area": {"shape": "cone", "size": 30},
    "steps": [DEX_SAVE | {"half": True}],
}


def legendary(name, *steps, **more):
    return {"name": name, "cost": "legendary", "steps": [*steps], **more}


def trait(on, *steps, **more):
    return {"name": "Trait", "triggers": [{"on": on, "steps": [*steps], **more}]}


CLAW = {"do": "use", "of": ["sword"]}
DRAGON = block(
    weapon(),
    BREATH,
    legendary("Swipe", CLAW),
    legendary("Pounce", {"do": "move", "share": 0.5}, CLAW, uses=1, per="round"),
    legendary={"uses": 2, "in_lair": 3},
    legendary_resistance={"uses": 1},
    speeds={"fly": 60},
    hp=200,
)


def test_a_multiattack_may_replace_one_attack_with_a_spell():
    parts = [{"count": 2, "of": ["sword"]}, {"count": 1, "of": ["sword", "fire-bolt"]}]
    table = duel(caster("fire-bolt", multiattack=parts), FOE)
    table.play("dice d20 always 1", "ada use sword foe", "ada use fire-bolt foe")
    refused(table, "ada use fire-bolt foe", "action is spent")
    table.play("ada use sword foe")
    refused(table, "ada use sword foe", "action is spent")


def test_routines_do_not_mix():
    parts = [{"count": 2, "of": ["sword"]}, {"count": 3, "of": ["bow"], "routine": 2}]
    table = duel(block(weapon(), weapon(name="Bow", range=60), multiattack=parts), FOE)
    table.play("dice d20 always 1", "ada use bow foe", "ada use bow foe")
    refused(table, "ada use sword foe", "action is spent")
    table.play("ada use bow foe")


@pytest.mark.parametrize(("die", "back"), [(4, 0), (5, 1)])
def test_a_breath_recharges_at_the_start_of_its_turn(die, back):
    table = duel(block(BREATH), FOE)
    table.play("ada use breath 6,2", "ada end", d20=[13], d6=[3, 4])
    table.play("foe end", d6=[die])
    assert (hp(table, "foe"), table["ada"].pools["breath"]) == (97, back)


def test_legendary_actions_come_one_at_a_time_after_others_turns():
    table = scene(
        ("ada", FOE, (2, 2)), ("abe", FOE, (7, 2)), ("amy", FOE, (9, 9)), ("foe", DRAGON, (3, 2))
    )
    table.play("ada end")
    table.play("foe use swipe ada", d20=[10], d8=[1])
    assert (hp(table, "ada"), table.acting) == (96, ["abe"])
    table.play("abe end", "foe use pounce")
    table.reload()
    refused(table, "foe move 3,9", "too far")
    table.play(
        "foe move 6,2", "answer no", "foe use sword abe", "foe end", "amy end", d20=[10], d8=[2]
    )
    assert (hp(table, "abe"), table["foe"].pools["legendary"], table["foe"].pools["action"]) == (
        95,
        2,
        1,
    )
    table.play("foe end")
    assert table.acting == ["ada"]


def test_legendary_resistance_turns_a_failed_save_while_it_lasts():
    table = duel(
        block(spell(save(apply("stunned"))), multiattack=[{"count": 2, "of": ["hex"]}]), DRAGON
    )
    table.play("dice d20 always 1", "ada use hex foe", "answer legendary-resistance")
    assert not table.badges("foe")
    table.play("ada use hex foe", "ada end")
    assert "stunned" in table.badges("foe") and table["foe"].pools["legendary"] == 2


@pytest.mark.parametrize("lair", [True, False])
def test_a_lair_acts_on_initiative_20_losing_ties(lair):
    table = scene(
        ("ada", FOE, (2, 2)),
        ("abe", FOE, (2, 4)),
        ("foe", block(spell(damage("5"), cost="lair")), (9, 9)),
        scene={"lair": lair},
    )
    for _ in range(2):
        table.play("ada end", *["foe use hex ada"] * lair, "abe end", "foe end")
    assert hp(table, "ada") == 100 - 10 * lair


def test_regeneration_and_ongoing_damage_happen_as_turns_start():
    wound = {
        "do": "apply",
        "name": "Wound",
        "triggers": trait("turn-start", damage("4"))["triggers"],
    }
    table = duel(
        block(spell(wound), traits=[trait("turn-start", {"do": "heal", "dice": "10"})]), FOE
    )
    table.play("gm damage ada 15", "ada use hex foe", "ada end", "foe end")
    assert (hp(table, "ada"), hp(table, "foe"), table.badges("foe")) == (25, 96, {"wound"})
    table.play("gm remove foe wound", "ada end")
    assert hp(table, "foe") == 96


def test_death_bursts_set_each_other_off():
    burst = {"do": "burst", "area": {"shape": "emanation", "size": 10}, "steps": [damage("6")]}
    bomb = block(hp=5, traits=[trait("dies", burst)])
    table = scene(
        ("ada", FOE, (2, 2)), ("abe", FOE, (1, 2)), ("one", bomb, (4, 2)), ("two", bomb, (4, 3))
    )
    table.play("gm damage one 5")
    assert (hp(table, "ada"), hp(table, "abe"), table["two"].state) == (88, 100, "dead")


def test_an_aura_strikes_those_who_start_there_until_they_shrug_it_off():
    stench = save(apply("poisoned", until="start-of-its-next-turn"), immune_after=True)
    aura = {"size": 5, "affects": ["not me"], "triggers": trait("turn-start", stench)["triggers"]}
    table = duel(block(traits=[{"name": "Stench", "aura": aura}]), FOE)
    table.play("ada end", d20=[12])
    assert table.badges("foe") == {"poisoned"}
    table.play("foe end", "ada end", d20=[13])
    table.play("dice d20 always 1", "foe end", "ada end")
    assert not table.badges("foe")


@pytest.mark.parametrize(("die", "left"), [(13, set()), (12, {"petrified", "incapacitated"})])
def test_a_gaze_petrifies_on_the_second_failure(die, left):
    gaze = save(apply("restrained", repeat_save="turn-end", on_repeat_fail=[apply("petrified")]))
    table = duel(block(spell(gaze)), FOE)
    table.play("ada use hex foe", "ada end", "foe end", d20=[1, die])
    assert table.badges("foe") == left


@pytest.mark.parametrize(("harm", "out"), [(9, False), (10, True)])
def test_the_swallowed_are_cut_off_and_may_be_coughed_up(harm, out):
    gulp = {
        "do": "swallow",
        "threshold": 10,
        "dc": 25,
        "triggers": trait("source-turn-start", damage("3", "acid"))["triggers"],
    }
    table = scene(
        ("foe", block(spell(gulp), size="huge"), (3, 2)),
        ("ada", block(spell(damage(str(harm)))), (2, 2)),
        ("abe", block(spell(damage("1"))), (9, 9)),
    )
    table.play("foe use hex ada", "foe end")
    assert table.badges("ada") == {"swallowed", "blinded", "restrained"}
    refused(table, "ada use hex abe", "total cover")
    table.play("ada use hex foe", "ada end", "abe end")
    assert (table.badges("ada") == {"prone"}, hp(table, "ada")) == (out, 30 if out else 27)
    table.play("gm damage foe 99")
    assert table.badges("ada") == {"prone"}


def test_a_trampling_move_strikes_each_in_its_way_once():
    charge = {
        "name": "Charge",
        "steps": [{"do": "move", "provokes": False, "through": [damage("4")]}],
    }
    table = duel(block(charge), FOE)
    table.play("ada use charge", "ada move 4,2", "ada move 2,2", "ada end")
    assert (hp(table, "foe"), table["ada"].moved, table.acting) == (96, 0, ["ada"])


def test_a_form_swaps_the_statistics_but_not_the_hit_points():
    table = duel(
        block({"name": "Shift", "steps": [{"do": "apply", "name": "Ogre Form", "form": "ogre"}]}),
        FOE,
        (9, 9),
    )
    table.play("ada use shift")
    table.reload()
    assert (table["ada"].size, hp(table, "ada"), table.offer("ada", "greatclub").label) == (
        2,
        30,
        "Greatclub",
    )
    table.play("gm remove ada ogre-form")
    assert (table["ada"].size, table["ada"].stats.id) == (1, "ada")


@pytest.mark.parametrize(("start", "prone"), [(4, True), (5, False)])
def test_a_rider_may_need_a_charge(start, prone):
    table = scene(
        ("ada", block(weapon(damage("1"), apply("prone", when=["charged:20"]))), (start, 2)),
        ("foe", FOE, (9, 2)),
    )
    table.play("ada move 8,2", "ada use sword foe", d20=[10])
    assert ("prone" in table.badges("foe")) == prone


def test_a_drain_lowers_the_maximum_by_what_got_through():
    bite = weapon(
        damage("3"),
        damage("8", "necrotic") | {"drains": True},
        {"do": "heal", "to": "self", "plus": ["dealt:necrotic"]},
    )
    table = duel(block(bite), block(resistances=["necrotic"]))
    table.play("gm damage ada 10", "ada use sword foe", "gm heal foe 99", d20=[10])
    assert (hp(table, "ada"), hp(table, "foe")) == (24, 26)


def test_once_a_turn_means_any_turn_and_joins_the_blow():
    sneak = trait("hit", {"do": "damage", "dice": "1d6"}, to="other", once_per_turn=True)
    table = duel(
        block(weapon(damage("1")), traits=[sneak], multiattack=[{"count": 2, "of": ["sword"]}]),
        block(hp=100, resistances=["slashing"]),
    )
    table.play("ada use sword foe", "ada use sword foe", "ada end", d20=[20, 10], d6=[2, 3])
    assert hp(table, "foe") == 97
    table.play("foe move 6,2", "answer opportunity-attack", d20=[10], d6=[5])
    assert hp(table, "foe") == 94


def test_the_app_flies_breathes_and_takes_legendary_actions():
    dragon = DRAGON | {
        "actions": [
            weapon(),
            BREATH | {"area": {"shape": "cone", "size": 60}},
            *DRAGON["actions"][2:],
        ]
    }
    table = scene(
        ("foe", dragon, (2, 5)),
        ("ada", block(), (9, 5)),
        ("abe", block(), (10, 6)),
        ("amy", block(), (10, 4)),
    )
    table.play()
    heights = []
    for _ in range(400):
        if not table.table.outcome:
            table.play("auto")
            heights.append(table["foe"].height)
    done = {getattr(event, "action", "") for event in table.table.log}
    assert table.table.outcome and max(heights) == 4 and {"Breath", "Swipe: Sword"} <= done


def test_a_coward_runs_off_the_map_once_bloodied():
    table = scene(("foe", block(flees=True), (8, 8)), ("ada", FOE, (12, 8)))
    table.play("gm damage foe 15", *["auto"] * 4)
    assert (table["foe"].state, table.table.outcome) == ("fled", "party")


@pytest.mark.parametrize(("die", "asked"), [(4, False), (10, True)])
def test_a_reaction_to_damage_strikes_back_at_whoever_dealt_it(die, asked):
    rebuke = spell(damage("7", "fire"), cost="reaction", trigger={"on": "damaged"})
    table = duel(block(), block(rebuke))
    table.play("ada use sword foe", *["answer hex"] * asked, d20=[die])
    assert (hp(table, "ada"), table.question) == (30 - 7 * asked, None)


def test_a_bonus_action_on_a_hit_joins_the_blow_and_its_critical():
    smite = spell(damage("1d6", "radiant"), cost="bonus-action", trigger={"on": "hit"})
    table = duel(block(weapon(damage("2")), smite), FOE)
    table.play("ada use sword foe", "answer hex", d20=[20], d6=[3, 4])
    blows = [event.amount for event in table.table.log if event.type == "damaged"]
    assert (blows, table["ada"].pools["bonus-action"]) == ([9], 0)


def test_the_controlled_change_sides_until_it_ends():
    charm = apply("charmed", controlled=True, ends_on=["damaged"])
    table = scene(("ada", block(spell(charm)), (2, 2)), ("foe", FOE, (3, 2)), ("imp", FOE, (9, 9)))
    table.play("ada use hex foe")
    assert table["foe"].side == "party"
    table.play("gm damage foe 1")
    assert table["foe"].side == "foes"


def test_two_that_cannot_harm_each_other_draw():
    table = duel("ghost", "swarm-of-crawling-claws")  # each deals only what the other is immune to
    table.play()

    table.table.run("auto\n" * 40)

    assert (table["ada"].state, table.table.outcome) == ("up", "draw")
