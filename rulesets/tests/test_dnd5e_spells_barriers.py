"""Walls, cages and antimagic, where they meet other spells."""

import pytest
from dnd5e_casters import FAR_OFF, TOUGH, WEAK, Casting, mage

FLIER = WEAK | {"speeds": {"fly": 120}}
NULL = mage("antimagic-field")


def test_a_wall_of_stone_is_nonmagical_so_stands_in_antimagic():
    table = Casting("wall-of-stone", foe=NULL, gap=6).cast("15,10 shape=south")
    table.turn("foe", "use antimagic-field").reload()
    table.refuses("foe move 14,10")
    table.turn("foe").refuses("foe use bow mage", "behind Wall of Stone")
    table.turn("mage", "use drop-concentration").turn("foe", "move 14,10")


def test_a_wall_of_stone_cannot_be_raised_in_antimagic():
    table = Casting("wall-of-stone", foe=NULL, gap=6).turn("foe", "use antimagic-field")
    table.turn("mage").cast("15,5 shape=south").turn("foe", "use drop-concentration", "move 14,10")
    assert (15, 5) in table.zones[0].cells


def test_hail_that_has_fallen_stays_in_antimagic():
    table = Casting("ice-storm", foe=NULL, gap=8).cast("18,10")
    assert table.turn("foe", "use antimagic-field", "move 19,10")["foe"].moved == 10


def test_a_distant_spell_goes_on_while_its_caster_is_in_antimagic():
    scene = {"foe": NULL, "others": {"orc": (WEAK, (25, 10))}}
    table = Casting("delayed-blast-fireball", **scene).cast("25,10")
    table.turn("foe", "use antimagic-field").turn("mage", "use drop-concentration")
    assert table.lost("orc") == 26  # 13d6
    table = Casting("cloudkill", **scene).cast("25,10").turn("foe", "use antimagic-field")
    assert table.turn("mage").zones[0].params["x"] == 27


@pytest.mark.parametrize("spell", ["antimagic-field", "globe-of-invulnerability"])
def test_a_ward_high_in_the_air_guards_nobody_below(spell):
    table = Casting(spell, caster={"speeds": {"fly": 90}}, foe=mage("cloudkill"), gap=12)
    table.play("mage use rise feet=60")
    assert table.cast().turn("foe", "use cloudkill 9,10").lost("pal") == 10


def test_a_suppressed_form_takes_its_temporary_hit_points_with_it():
    table = Casting("polymorph", foe=NULL, pal=WEAK | {"cr": 7}, gap=5)
    table.cast("pal form=giant-ape").turn("foe", "use antimagic-field", "move 11,11")
    assert table["pal"].temp_hp == 0
    table.reload()
    table.play("foe use drop-concentration")
    assert table["pal"].temp_hp == 168


@pytest.mark.parametrize("line", ["wall-of-fire 15,10 shape=south", "guardian-of-faith 14,10"])
@pytest.mark.parametrize("walled", [True, False])
def test_nothing_reaches_through_a_wall_of_force(line, walled):
    table = Casting("wall-of-force", pal=mage(line.split()[0]), gap=7)
    table.cast(f"{16 if walled else 25},10 shape=south").turn("pal", f"use {line}")
    assert bool(table.turn("pal").lost("foe")) != walled


def test_a_wall_raised_later_is_cover_from_a_delayed_blast():
    table = Casting("delayed-blast-fireball", gap=8, pal=mage("wall-of-force")).cast("15,10")
    table.turn("pal", "use wall-of-force 17,10 shape=south")
    assert not table.turn("mage", "use drop-concentration").lost("foe")


@pytest.mark.parametrize(("shape", "acid"), [("17,11 shape=ring-20", 0), ("14,10 shape=south", 8)])
def test_only_a_dome_keeps_off_a_storm_of_vengeance(shape, acid):
    table = Casting("storm-of-vengeance", pal=mage("wall-of-force"), gap=6).cast("5,5")
    before = table.turn("pal", f"use wall-of-force {shape}").lost("foe")
    assert table.turn("mage").lost("foe") - before == acid


@pytest.mark.parametrize(("wall", "blinded"), [("wall-of-force", True), ("wall-of-stone", False)])
def test_a_prismatic_wall_blinds_only_those_who_can_see_it(wall, blinded):
    table = Casting(wall, "prismatic-wall", gap=8).cast("17,10 shape=south")
    table.turn("mage", "use prismatic-wall 15,10 shape=south length=20").turn("foe")
    assert table.has("foe", "blinded") == blinded


@pytest.mark.parametrize(("side", "x"), [("far", 16), ("near", 14)])
def test_a_wall_of_ice_pushes_to_the_chosen_side(side, x):
    table = Casting("wall-of-ice", foe=mage("blur", saves={"con": -9, "dex": -9}), gap=5)
    table.turn("foe", "use blur").turn("mage").cast(f"15,10 shape=south side={side}")
    assert table["foe"].at[0] == x


@pytest.mark.parametrize("spell", ["wall-of-force", "wall-of-stone", "wall-of-ice"])
def test_ten_panels_can_stand_two_high(spell):
    table = Casting(spell, foe=FLIER, gap=7).cast("15,10 shape=south stack=2")
    assert len(table.zones[0].cells) == 10
    table.turn("foe", "use rise feet=15").refuses("foe use bow mage")
    table.play("foe use rise feet=20", "foe use bow mage")


@pytest.mark.parametrize(("feet", "lost"), [(15, 20), (20, 0)])
def test_a_guardian_of_faith_reaches_10_ft_above_itself(feet, lost):
    table = Casting("guardian-of-faith", foe=FLIER, gap=12).cast("14,10")
    assert table.turn("foe", f"use rise feet={feet}", "move 15,10").lost("foe") == lost


def test_a_geas_cannot_hurt_one_who_cannot_be_charmed():
    table = Casting("geas", foe=WEAK | {"condition_immunities": ["charmed"]})
    table.cast("foe time=before").turn("foe").refuses("foe use defy-the-geas")


@pytest.mark.parametrize(
    ("spell", "kind"), [("telekinesis", "held-aloft"), ("banishment", "banished")]
)
def test_a_friend_chooses_to_fail(spell, kind):
    assert Casting(spell, pal=TOUGH, others=FAR_OFF).cast("pal").has("pal", kind)


@pytest.mark.parametrize("spell", ["dimension-door", "misty-step"])
def test_with_no_map_a_teleport_slips_a_grapple(spell):
    table = Casting(spell, theater=True, caster={"saves": {"str": -9, "dex": -9}})
    assert table.turn("foe", "use grapple mage").has("mage", "grappled")
    table.until("mage")
    table.cast()
    while table.question:
        table.play("answer no")
    assert not table.has("mage", "grappled")


@pytest.mark.parametrize(("bonus", "lost"), [(-9, 0), (30, 10)])
def test_with_no_map_a_teleport_leaves_a_forcecage_on_a_charisma_save(bonus, lost):
    table = Casting("forcecage", theater=True, foe=mage("dimension-door", saves={"cha": bonus}))
    table.cast("foe").turn("foe", "use dimension-door").turn("foe")
    if lost:
        table.play("foe use sword pal")
    else:
        table.refuses("foe use sword pal", "Forcecage")
    assert table.lost("pal") == lost


def test_with_no_map_nobody_steps_clear_of_a_forcecage():
    table = Casting("forcecage", theater=True).cast("foe")
    table.turn("foe").refuses("foe use step-clear", "shut in")


@pytest.mark.parametrize("spell", ["globe-of-invulnerability", "antimagic-field", "antilife-shell"])
def test_with_no_map_a_ward_can_be_round_its_caster_alone(spell):
    table = Casting(spell, theater=True, foe=mage("blight")).cast("mage").turn("foe")
    if spell == "antilife-shell":
        table.refuses("foe use sword mage", "Antilife Shell")
    else:
        assert not table.turn("foe", "use blight mage").lost("mage")
    assert table.turn("foe", "use blight pal").lost("pal") == 16


@pytest.mark.parametrize(("x", "bite"), [(16, 0), (25, 8)])
def test_a_faithful_hound_bites_nobody_beyond_the_side_of_a_box(x, bite):
    table = Casting("faithful-hound", pal=mage("forcecage"), gap=6).cast("15,10")
    assert table.turn("pal", f"use forcecage {x},10 option=box").turn("mage").lost("foe") == bite


@pytest.mark.parametrize(("x", "burns"), [(16, 0), (25, 16)])
def test_an_elemental_seizes_nobody_beyond_the_side_of_a_box(x, burns):
    table = Casting("forcecage", pal=mage("conjure-elemental"), gap=6).cast(f"{x},10 option=box")
    assert table.turn("pal", "use conjure-elemental 14,10").turn("foe").lost("foe") == burns
