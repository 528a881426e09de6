"""Cages, domes and shells have tops, walls stop a blast, and those who are away take no room."""

import pytest
from dnd5e_casters import FAR_OFF, WEAK, Casting, mage

from fracas_dnd5e import senses

FLIER = WEAK | {"speeds": {"fly": 120, "burrow": 30}}
SHUT = {"forcecage": "15,9", "wall-of-force": "17,11 shape=ring-20"}
"""Each goes round 16,10."""


def heights(table, who, how="rise"):
    offer = table.offer(who, how)
    return [] if offer.why_not else [int(each.id) for each in offer.settings[0].options]


@pytest.mark.parametrize(("spell", "top"), [("forcecage", 15), ("wall-of-force", 5)])
def test_nobody_flies_or_digs_out(spell, top):
    table = Casting(spell, foe=FLIER, gap=6).cast(SHUT[spell]).turn("foe")
    assert max(heights(table, "foe")) == top and not heights(table, "foe", "dig")
    table.refuses("foe move 25,10")


@pytest.mark.parametrize("spell", SHUT)
def test_a_flier_goes_over_and_can_neither_land_inside_nor_shoot_into_a_dome(spell):
    table = Casting(spell, gap=6, others={"bat": (FLIER, (23, 10))}).cast(SHUT[spell])
    table.turn("bat", "use rise feet=30", "move 17,10")
    assert 0 not in heights(table, "bat") and 60 in heights(table, "bat")
    if spell == "wall-of-force":
        table.refuses("bat use bow foe", "behind Wall of Force")
    table.play("bat use bow mage", "bat move 12,10")
    assert table.lost("mage") == 10


@pytest.mark.parametrize("spell", SHUT)
def test_it_can_float_round_a_flier(spell):
    table = Casting(spell, foe=FLIER, gap=6).turn("foe", "use rise feet=40")
    table.turn("mage").cast(SHUT[spell]).turn("foe").refuses("foe move 25,10")
    assert 0 not in heights(table, "foe")


def test_a_caged_coward_cannot_flee():
    table = Casting("forcecage", gap=6)
    table.play("gm place foe 16,0")
    table.cast("15,0").turn("foe").refuses("foe use flee", "shut in")


def test_an_antilife_shell_is_10_ft_high():
    table = Casting("antilife-shell", foe=FLIER, gap=6).cast()
    table.turn("foe", "use rise feet=20", "move 11,10")
    assert min(heights(table, "foe")) == 15 and table.has("mage", "concentrating")


def test_a_spell_from_over_a_globe_of_invulnerability_comes_from_outside():
    foe = mage("blight", speeds={"fly": 60})
    table = Casting("globe-of-invulnerability", foe=foe, gap=2).cast()
    assert not table.turn("foe", "use rise feet=20", "move 11,10", "use blight pal").lost("pal")


def test_a_wall_of_force_is_cover_from_where_a_fireball_bursts_and_not_from_its_caster():
    others = {"orc": (WEAK, (14, 10))}
    table = Casting("wall-of-force", "fireball", gap=7, others=others)
    table.cast("15,10 shape=south length=20").play("gm place mage 17,3", "gm place orc 13,11")
    table.turn("mage", "use fireball 17,11")
    assert (table.lost("foe"), table.lost("orc")) == (16, 0)
    table.play("gm place mage 14,4", "gm place foe 16,12", "gm place orc 13,9")
    table.turn("mage", "use fireball 16,7")
    assert table.lost("orc") == 16  # the blast goes round the end of the wall


def test_a_fireball_thrown_at_a_wall_of_force_stays_on_this_side():
    table = Casting("wall-of-force", "fireball", gap=7).cast("15,10 shape=south")
    assert not table.turn("mage", "use fireball 15,10").lost("foe")


@pytest.mark.parametrize("spell", ["banishment", "maze"])
def test_one_whose_space_is_taken_comes_back_beside_it(spell):
    table = Casting(spell, gap=2, others=FAR_OFF).cast("foe")
    table.play("mage move 12,10")
    table.reload()
    table.play("mage use drop-concentration")
    x, y = table["foe"].at
    assert table["mage"].at == (12, 10) and max(abs(x - 12), abs(y - 10)) == 1
    assert not table.lost("foe")


@pytest.mark.parametrize(("to", "lost"), [("11,10", 10), ("11,11", 0)])
def test_one_who_returns_from_the_ether_into_a_creature_takes_2_force_a_foot(to, lost):
    table = Casting("etherealness").cast()
    table.play(f"mage move {to}", "mage use return")
    assert table.lost("mage") == lost and table["mage"].at != table["foe"].at


def test_a_resilient_sphere_is_carried_and_put_down():
    table = Casting("resilient-sphere").cast("foe")
    table.play("mage use carry-1", "mage move 10,14")
    assert table["foe"].at[1] == 13
    table.play("mage use carry-1", "mage move 10,16")
    assert table["foe"].at[1] == 13


def test_reaching_through_a_prismatic_wall_meets_its_layers():
    pike = WEAK["actions"][0] | {"reach": 15}
    table = Casting("prismatic-wall", foe=WEAK | {"actions": [pike]}, gap=3)
    table.cast("12,10 shape=south").turn("foe", "use sword mage")
    assert table.lost("foe") == 5 * 24 and table.has("foe", "restrained")


def test_an_earthquake_deals_a_wall_of_stone_50_a_turn():
    table = Casting("earthquake", foe=mage("wall-of-stone", saves={"dex": 30}), gap=20)
    table.turn("foe", "use wall-of-stone 34,10 length=10").turn("mage").cast("32,10")
    table.turn("mage").turn("mage")
    assert "Wall of Stone" in [each.name for each in table.zones]  # 150 of its 180 HP
    assert "Wall of Stone" not in [each.name for each in table.turn("mage").zones]


@pytest.mark.parametrize("spell", ["wall-of-fire", "cloudkill", "fog-cloud", "darkness"])
def test_a_flier_well_above_what_hides_the_ground_sees_and_is_seen(spell):
    table = Casting(spell, foe=FLIER | {"immunities": ["fire", "poison"]}, gap=12).cast("22,10")

    def sight():
        fight, both = table.table.fight, (table["mage"], table["foe"])
        return senses.in_view(fight, *both), senses.in_view(fight, *reversed(both))

    assert sight() == (False, False)
    table.turn("foe", "use rise feet=60")
    assert sight() == (True, True)


def test_a_flier_does_not_see_down_into_a_cloud():
    table = Casting("fog-cloud", foe=FLIER, gap=3).cast("10,10").turn("foe", "use rise feet=60")
    assert not senses.in_view(table.table.fight, table["foe"], table["mage"])


def test_nobody_enters_a_forbiddance_by_way_of_the_ethereal_plane():
    table = Casting("forbiddance", foe=mage("etherealness"), gap=22).cast("time=before")
    table.turn("foe", "use etherealness").refuses("foe move 30,10")
    table.play("foe move 31,10")


def test_nobody_is_lifted_out_of_a_cage():
    table = Casting("forcecage", pal=mage("telekinesis"), gap=6).cast(SHUT["forcecage"])
    assert table.turn("pal", "use telekinesis foe")["foe"].height == 3


def test_nobody_falls_out_of_a_floating_cage_until_it_goes():
    table = Casting("forcecage", foe=FLIER, gap=6).turn("foe", "use rise feet=40")
    table.turn("mage").cast(SHUT["forcecage"]).play("gm add foe prone")
    assert (table["foe"].height, table.lost("foe")) == (8, 0)
    table.play("mage use drop-concentration")
    assert (table["foe"].height, table.lost("foe")) == (0, 8)


def fallen_onto(spell, x=17, **more):
    """A bat 40 ft up is knocked Prone."""
    table = Casting(spell, gap=6, others={"bat": (FLIER, (23, 10))}, **more).cast(SHUT[spell])
    table.turn("bat", "use rise feet=40", f"move {x},10").play("gm add bat prone")
    return table


@pytest.mark.parametrize(
    ("spell", "x", "feet"),
    [("forcecage", 17, 20), ("wall-of-force", 17, 10), ("wall-of-force", 19, 10)],
)
def test_one_who_falls_onto_it_stays_on_top_until_it_goes(spell, x, feet):
    table = fallen_onto(spell, x)
    assert (table["bat"].height * 5, table.lost("bat")) == (feet, 2 * (40 - feet) // 10)
    table.reload()
    table.turn("mage", "use drop-concentration")
    assert (table["bat"].height, table.lost("bat")) == (0, 8) and not table.has("bat", "perched")


def test_one_who_crawls_off_a_cage_falls_the_rest_of_the_way():
    table = fallen_onto("forcecage").turn("bat", "move 18,10")
    assert table["bat"].height == 4
    table.play("bat move 19,10")
    assert (table["bat"].height, table.lost("bat")) == (0, 8)
