"""The Rogue. Expected numbers are worked from the SRD's tables."""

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
)
from dnd5e_martials import ALLY, hitter
from dnd5e_scenes import refused, scene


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
