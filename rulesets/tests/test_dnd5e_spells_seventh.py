"""Spells of level 7. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import FAR_OFF, PLAIN, TOUGH, WEAK, Casting, mage


def test_conjure_celestial_heals_friends_and_moves_for_nothing():
    table = Casting("conjure-celestial", gap=6)
    table.play("gm damage pal 100")
    table.cast("9,10 slot=8").play("mage use move-conjure-celestial 15,10")
    assert (table.lost("pal"), table.lost("foe")) == (100 - 14, 14)


@pytest.mark.parametrize(("turns", "slot", "damage"), [(0, 7, 24), (3, 8, 32), (10, 7, 44)])
def test_a_delayed_blast_grows_until_the_spell_ends(turns, slot, damage):
    table = Casting("delayed-blast-fireball", gap=8).cast(f"foe slot={slot}")
    for _ in range(turns):
        assert table.lost("foe") == 0
        table.until("mage")
    if turns < 10:
        table.play("mage use drop-concentration")
    assert (table.lost("foe"), table.zones) == (damage, [])


def test_a_delayed_blast_goes_off_when_it_is_dispelled():
    table = Casting("delayed-blast-fireball", foe=mage("dispel-magic"), gap=8).cast("foe")
    table.turn("foe", "use dispel-magic at=delayed-blast-fireball slot=7")
    assert (table.lost("foe"), table.zones) == (26, [])


def test_a_delayed_blast_goes_off_when_its_caster_dies():
    table = Casting("delayed-blast-fireball", gap=8).cast("foe")
    table.play("gm damage mage 100")
    assert (table.lost("foe"), table.zones) == (24, [])


@pytest.mark.parametrize(
    ("foe", "spot", "own", "mages"),
    [(WEAK, "10,10", 26, 0), (TOUGH, "10,10", 0, 26), (TOUGH, "25,10", 0, 0)],
)
def test_the_bead_can_be_thrown(foe, spot, own, mages):
    table = Casting("delayed-blast-fireball", foe=foe, gap=8).cast("foe")
    table.turn("foe", f"use throw-the-bead-1 {spot}")
    assert (table.lost("foe"), table.lost("mage"), bool(table.zones)) == (
        own,
        mages,
        not own + mages,
    )


@pytest.mark.parametrize(
    ("hp", "kind", "state", "has"),
    [
        (20, "giant", "dead", set()),
        (21, "giant", "up", {"blinded", "deafened", "stunned"}),
        (40, "giant", "up", {"blinded", "deafened"}),
        (50, "giant", "up", {"deafened"}),
        (51, "giant", "up", set()),
        (300, "fiend", "fled", set()),
    ],
)
def test_divine_word(hp, kind, state, has):
    table = Casting("divine-word", foe=WEAK | {"hp": hp, "type": kind}, others=FAR_OFF).cast("foe")
    assert (table["foe"].state, table.badges("foe") - {"divine-word", "incapacitated"}) == (
        state,
        has,
    )
    assert table["mage"].pools["action"]


def test_etherealness_puts_you_beyond_reach_until_you_return():
    table = Casting("etherealness", foe=mage("cloudkill")).cast().turn("foe")
    table.refuses("foe use sword mage", "another plane")
    table.play("foe use cloudkill 8,10")
    table.turn("mage").refuses("mage use sword foe", "another plane")
    assert table.lost("mage") == 0
    table.play("mage use return")
    assert table.lost("mage") == 5
    assert Casting("etherealness").cast("mage pal slot=8").has("pal", "ethereal")


def test_the_ethereal_pass_through_walls():
    table = Casting("etherealness", gap=5, map={"walls": [[0, 11, 40, 11]]}).cast()
    table.play("mage use pass-through option=south")
    assert table["mage"].at == (10, 11)


@pytest.mark.parametrize(("kind", "risen"), [("humanoid", ["zombie"]), ("giant", [])])
def test_finger_of_death_raises_a_humanoid_at_your_next_turn(kind, risen):
    table = Casting("finger-of-death", foe=WEAK | {"hp": 44, "type": kind}, others=FAR_OFF).cast(
        "foe"
    )
    assert len(table.table.fight.creatures) == 4
    table.until("mage")
    assert [c.stats.id for c in table.table.fight.creatures[4:] if c.side == "party"] == risen


def test_a_fire_storm_is_ten_adjoining_cubes_with_one_roll():
    table = Casting("fire-storm", gap=2, others={"orc": (WEAK, (15, 10))}).cast(
        "12,10", d10=[3] * 7
    )
    table.refuses("mage use fire-storm-again 15,10", "adjoin")
    table.play(*["mage use fire-storm-again 12,9"] * 8)
    table.reload()
    table.play("mage use fire-storm-again 14,10")
    assert (table.lost("foe"), table.lost("orc"), table.badges("mage")) == (21, 21, set())
    assert not table.table.fight.flow.interludes


@pytest.mark.parametrize(("option", "cells", "shoots"), [("cage", 16, True), ("box", 4, False)])
def test_forcecage(option, cells, shoots):
    foe = mage("misty-step", saves={"cha": 0})
    table = Casting("forcecage", foe=foe, gap=4).cast(f"14,10 option={option}").turn("foe")
    assert len(table.zones[0].cells) == cells
    table.refuses("foe move 13,10", "no way")
    assert (not table.offer("foe", "bow").aim.why_not(table["mage"])) == shoots
    table.play("foe use misty-step 12,12", d20=[14])
    assert (table["foe"].at, table["foe"].pools["slot-2"]) == ((14, 10), 3)
    assert table.turn("foe", "use misty-step 12,12", d20=[15])["foe"].at == (12, 12)


def test_a_forcecage_may_be_smaller():
    assert len(Casting("forcecage", gap=4).cast("14,10 side=15").zones[0].cells) == 9


def test_a_forcecage_does_not_keep_in_one_who_is_sent_away():
    fiend = WEAK | {"type": "fiend"}
    table = Casting("forcecage", foe=fiend, pal=mage("divine-word"), gap=4, others=FAR_OFF)
    assert table.cast("14,10").turn("pal", "use divine-word foe")["foe"].state == "fled"


def test_forcecage_pushes_out_what_does_not_fit():
    table = Casting("forcecage", foe=WEAK | {"size": "huge"}, gap=6).cast("16,10 option=box")
    assert not table.table.fight.zones_at(table["foe"])


@pytest.mark.parametrize(
    ("face", "kind"), list(enumerate(["fire", "acid", "lightning", "poison", "cold"], 1))
)
def test_the_harmful_prismatic_rays(face, kind):
    for block, hurt in ((WEAK, 48), (TOUGH, 24)):
        table = Casting("prismatic-spray", foe=block | {"vulnerabilities": [kind]}, gap=4)
        assert table.cast("foe", d8=[face]).lost("foe") == hurt


def test_indigo_violet_and_two_rays():
    table = Casting("prismatic-spray", gap=4).cast("foe", d8=[8, 8, 1, 6])
    assert table.lost("foe") == 24 and table.has("foe", "restrained")
    assert table.turn("mage").turn("mage").turn("mage").has("foe", "petrified")
    for face, state in ((15, "up"), (14, "fled")):
        table = Casting("prismatic-spray", foe=PLAIN, gap=4, others=FAR_OFF).cast("foe", d8=[7])
        assert table.turn("orc").has("foe", "blinded")
        table.play("orc end", d20=[face])
        assert (table["foe"].state, table.badges("foe")) == (state, set())


def test_regenerate_heals_and_then_mends_each_turn():
    table = Casting("regenerate")
    table.play("gm damage pal 100")
    assert (table.cast("pal time=before").lost("pal"), table.turn("pal").lost("pal")) == (77, 76)


def test_reverse_gravity_lifts_100_ft_and_then_drops():
    table = Casting("reverse-gravity", gap=15, others={"orc": (TOUGH, (26, 12))}).cast("foe")
    assert (table["foe"].height, table["orc"].height, table.number("speed", "foe")) == (20, 0, 0)
    table.turn("mage", "use drop-concentration")
    assert (table["foe"].height, table.lost("foe"), table.badges("foe")) == (0, 20, {"prone"})


def test_sequester_hides_a_sleeper_until_it_is_hurt():
    table = Casting("sequester").cast("pal")
    assert {"invisible", "unconscious"} <= table.badges("pal")
    table.play("gm damage pal 1")
    assert table.badges("pal") == {"prone"}


@pytest.mark.parametrize(
    ("option", "hurt", "has"),
    [
        ("death", 20, None),
        ("discord", 0, "discord"),
        ("fear", 0, "frightened"),
        ("pain", 0, "incapacitated"),
        ("sleep", 0, "unconscious"),
        ("stunning", 0, "stunned"),
    ],
)
def test_a_symbol_goes_off_when_an_enemy_treads_on_it(option, hurt, has):
    table = Casting("symbol", gap=4, others={"orc": (WEAK, (20, 12))})
    table.cast(f"11,11 option={option} time=before").play("mage move 11,11", "mage move 10,10")
    assert [zone.name for zone in table.zones] == ["Glyph"]
    table.turn("foe", "move 12,11")
    assert table.lost("orc") == hurt and (not has or table.has("orc", has))
    if option == "fear":
        assert table.turn("orc")["orc"].at[0] == 26


def test_teleport_can_go_wrong_or_land_on_the_map():
    table = Casting("teleport").cast("pal to=here", d100=[5, 25])
    table.play("mage use teleport 30,20", "pal use teleport 31,20")
    assert (table.lost("mage"), table.lost("pal"), table["pal"].at) == (6, 6, (31, 20))
    table = Casting("teleport", others={"pal2": (WEAK, (5, 5))}).cast("mage to=seen", d100=[53])
    assert table["mage"].state == "fled" and "They arrive 4 miles from the place" in table.notes


def test_heal_leaves_one_stunned_by_a_divine_word():
    table = Casting("divine-word", "heal", foe=WEAK | {"hp": 25}).cast("foe")
    assert table.turn("mage", "use heal foe").badges("foe") == {"stunned", "incapacitated"}


def test_one_who_is_taken_out_of_reversed_gravity_falls():
    table = Casting("reverse-gravity", gap=5).cast("25,10")
    table.play("gm place foe 12,10")
    assert (table.turn("foe")["foe"].height, table.lost("foe")) == (0, 20)


def test_no_divination_finds_the_sequestered():
    table = Casting("sequester", foe=mage("mind-spike") | {"senses": {"truesight": 60}})
    assert not table.cast("pal").turn("foe", "use mind-spike pal").lost("pal")
