"""Where the greater spells may be aimed, and how their areas move and are stopped."""

import pytest
from dnd5e_casters import FAR_OFF, WEAK, Casting, mage


@pytest.mark.parametrize(
    "spell",
    [
        "arcane-hand", "black-tentacles", "conjure-fey", "demiplane", "earthquake",
        "faithful-hound", "gate", "giant-insect", "guardian-of-faith", "mass-cure-wounds",
        "meteor-swarm", "summon-dragon",
    ],
)  # fmt: skip
def test_the_blind_cannot_aim_at_a_place_that_they_must_see(spell):
    table = Casting(spell, gap=3)
    table.play("gm add mage blinded")
    table.refuses(f"mage use {spell} {'foe' if spell == 'conjure-fey' else '12,13'}", "see|sight")


@pytest.mark.parametrize(
    ("spell", "others"),
    [("word-of-recall", 5), ("plane-shift", 8), ("teleport", 8), ("wind-walk", 10)],
)
def test_the_caster_goes_with_so_many_others(spell, others):
    tiny = WEAK | {"size": "tiny"}
    places = [(10, 9)] * 4 + [(10, 11)] * 4 + [(9, 9)] * 3
    pals = {f"pal{n}": (tiny, at) for n, at in enumerate(places)}
    table, names = Casting(spell, gap=9, others=pals), list(pals)
    when = " time=before" * (spell == "wind-walk")
    table.refuses(f"mage use {spell} {' '.join(names[: others + 1])}{when}", f"{others} others")
    table.cast(" ".join(names[:others]) + when)
    gone = [each for each in ("mage", *names) if table.has(each, spell) or not table[each].present]
    assert gone == ["mage", *names[:others]]


def test_a_forcecage_gives_one_save_against_plane_shift():
    table = Casting("plane-shift", foe=mage("forcecage"), gap=8, others=FAR_OFF)
    table.turn("foe", "use forcecage 9,9").turn("mage", "use plane-shift mage")
    assert table["mage"].present and [each.by for each in table.rolls] == ["mage"]


@pytest.mark.parametrize(
    ("spell", "start", "end", "damage"),
    [("moonbeam", "13,16", "25,16", 4), ("conjure-celestial", "16,16", "22,16", 12)],
)
def test_a_moved_area_strikes_those_whom_it_passes_over(spell, start, end, damage):
    table = Casting(spell, others={"orc": (WEAK, (19, 16))}).cast(start).turn("mage")
    table.play(f"mage use move-{spell} {end}")
    assert table.lost("orc") == damage


def test_a_pack_strikes_those_whom_it_runs_past():
    table = Casting("conjure-animals", others={"orc": (WEAK, (20, 15))}).cast("16,15 at=space")
    assert not table.lost("orc")
    table.turn("mage", "use move-conjure-animals 22,9")
    assert table.lost("orc") == 6


def test_an_area_can_be_steered_round_a_friend_for_one_action():
    others = {"pal2": (WEAK, (17, 16)), "orc": (WEAK, (21, 16))}
    table = Casting("moonbeam", others=others).cast("13,16").turn("mage")
    table.play("mage use move-moonbeam 17,20", "mage use move-moonbeam 21,16")
    table.reload()
    assert (table.lost("pal2"), table.lost("orc"), table["mage"].pools["action"]) == (0, 4, 0)
    table.refuses("mage use move-moonbeam 26,16", "20 ft")


def test_a_drifting_cloud_stops_at_a_wall():
    table = Casting("cloudkill", gap=12, map={"walls": [[20, 0, 20, 30]]}).cast("18,10")
    table.turn("mage").turn("mage").turn("mage")
    assert not table.lost("foe") and max(x for x, _ in table.zones[0].cells) == 19


def test_a_cloud_is_whole_again_once_it_has_drifted_clear_of_an_edge():
    table = Casting("cloudkill", gap=20)
    table.play("gm place mage 0,20")
    table.cast("2,20").turn("mage").turn("mage")
    assert len(table.zones[0].cells) == len(Casting("cloudkill").cast("20,20").zones[0].cells)


@pytest.mark.parametrize(
    "barrier", ["wall-of-force 12,10", "wall-of-stone 12,10", "forcecage 13,10 option=box"]
)
def test_an_aura_does_not_reach_through_a_solid_barrier(barrier):
    table = Casting("spirit-guardians", pal=mage(barrier.split()[0]), gap=3)
    table.turn("pal", f"use {barrier}").turn("mage", "use spirit-guardians").turn("pal")
    assert not table.lost("foe")
    assert table.turn("pal", "use drop-concentration").lost("foe") > 0


def test_an_aura_does_not_reach_out_of_a_resilient_sphere():
    table = Casting("spirit-guardians", pal=mage("resilient-sphere"), gap=3)
    table.turn("pal", "use resilient-sphere mage").turn("mage", "use spirit-guardians")
    assert not table.turn("pal").lost("foe")


def test_a_cloud_does_not_drift_through_a_wall_of_force():
    table = Casting("cloudkill", pal=mage("wall-of-force"), gap=14)
    table.turn("pal", "use wall-of-force 22,10").turn("mage", "use cloudkill 19,10")
    assert not table.turn("mage").turn("mage").turn("mage").lost("foe")


def test_a_dome_shuts_in_a_cloud_that_was_already_there():
    table = Casting("insect-plague", pal=mage("wall-of-force"), gap=12).cast("19,10")
    table.turn("pal", "use wall-of-force 22,10 shape=ring-10")
    assert table.turn("pal").lost("foe") == 3 * 8


@pytest.mark.parametrize("spell", ["banishment", "maze"])
def test_one_on_another_plane_is_no_cover(spell):
    table = Casting(spell, gap=2, others={"orc": (WEAK, (14, 10))}).cast("foe")
    assert "against AC 10" in table.preview("mage", "bow", "orc").summary


def test_the_compelled_go_round_a_harmful_area():
    table = Casting("compulsion", pal=mage("wall-of-fire"), gap=3)
    table.turn("pal", "use wall-of-fire 16,10 length=10 side=far")
    table.turn("mage", "use compulsion foe", "use point-the-way way=east").turn("foe")
    assert table["foe"].at[0] > 13 and not table.lost("foe")
