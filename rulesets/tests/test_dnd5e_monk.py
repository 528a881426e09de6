"""The Monk. Expected numbers are worked from the SRD's tables."""

import pytest
from dnd5e_heroes import (
    DUMMY,
    at_foes_turn,
    bout,
    edge,
    go,
    hero,
    lost,
    proves,
)
from dnd5e_martials import hitter, wounded
from dnd5e_scenes import refused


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


def test_a_monk_in_wild_shape_deflects_with_the_forms_dexterity():
    ada = hero("monk", 3, multiclass=[{"class": "druid", "level": 2}])
    table = bout(ada, hitter(20))
    go(table, "ada use wild-shape form=riding-horse", "ada end")
    before = table["ada"].pools["hp"]
    go(table, "foe use sword ada", "answer deflect-attacks", d20=[19], d10=[4])
    assert before - table["ada"].pools["hp"] == 20 - (4 + 1 + 3) - 2  # less its Temporary HP


def test_quivering_palm_leaves_the_first_creature_harmlessly_for_a_second():
    table = bout(hero("monk", 17), DUMMY, (3, 2), ("other", DUMMY, (2, 3)))
    for each in ("foe", "other"):
        lines = (f"ada use unarmed-strike {each}", "answer no", "answer quivering-palm")
        table.play(*lines, d20=[15], d12=[1])
    assert [table[each].conditions for each in ("foe", "other")] == [(), ("quivering",)]
    assert (lost(table), table["ada"].pools["focus-points"]) == (6, 17 - 2 * 4)
