"""Spells of level 4. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import PLAIN, TOUGH, WEAK, Casting, mage

GRABBER = WEAK | {"abilities": {"str": 30}}


def test_aura_of_life_halves_necrotic_guards_maximums_and_rouses_the_fallen():
    table = Casting("aura-of-life", foe=mage("harm"), pal=WEAK | {"hero": True}).cast()
    table.turn("foe", "use harm pal")
    assert (table.lost("pal"), table.number("max_hp", "pal")) == (14, 500)
    table.play("gm damage pal 486", "foe end")
    assert (table["pal"].pools["hp"], table["pal"].state) == (1, "up")
    table.play("gm damage foe 10 necrotic")
    assert table.lost("foe") == 10


@pytest.mark.parametrize(("kind", "state"), [("giant", "up"), ("fiend", "fled")])
def test_banishment_keeps_a_fiend_away_only_after_a_whole_minute(kind, state):
    table = Casting("banishment", foe=WEAK | {"type": kind}, others={"orc": (WEAK, (30, 20))})
    table.cast("foe").turn("pal")
    assert table.has("foe", "incapacitated")
    table.refuses("pal use bow foe", "another plane")
    for _ in range(9):
        table.until("mage")
    assert table.has("foe", "banished")
    table.until("mage")
    assert (table["foe"].state, table.badges("foe")) == (state, set())


def test_banishment_cut_short_brings_even_a_fiend_back_and_a_higher_slot_takes_two():
    table = Casting("banishment", foe=WEAK | {"type": "fiend"}, others={"orc": (TOUGH, (12, 12))})
    table.refuses("mage use banishment foe orc", "at most 1")
    table.cast("foe orc slot=5")
    assert not table.badges("orc")
    table.play("mage use drop-concentration")
    assert (table["foe"].state, table.badges("foe")) == ("up", set())


def test_black_tentacles_restrain_until_an_athletics_check():
    table = Casting("black-tentacles", gap=4, others={"orc": (TOUGH, (15, 11))}).cast("14,10")
    assert (table.lost("foe"), table.lost("orc"), len(table.zones[0].cells)) == (6, 0, 16)
    assert table.has("foe", "restrained") and table.zones[0].difficult
    table.turn("foe", "use escape", d20=[15])
    assert not table.has("foe", "restrained")
    table.play("foe end")
    assert table.has("foe", "restrained") and table.lost("foe") == 12


def test_a_plant_cannot_save_against_blight():
    assert Casting("blight", foe=TOUGH | {"type": "plant"}).cast("foe").lost("foe") == 16


def test_charm_monster_is_resisted_with_advantage_and_broken_by_your_side():
    assert not Casting("charm-monster", foe=PLAIN).cast("foe", d20=[1, 15]).badges("foe")
    table = Casting("charm-monster").cast("foe").turn("foe")
    table.refuses("foe use sword mage", "charmer")
    table.play("gm damage foe 3")
    assert table.has("foe", "charmed")
    assert not table.turn("pal", "use bow foe").has("foe", "charmed")


def test_compulsion_marches_its_targets_who_then_save():
    table = Casting("compulsion", foe=PLAIN, gap=3).cast("foe")
    table.play("mage use point-the-way way=south", "mage end")
    assert table["foe"].at == (13, 16) and table.has("foe", "charmed")
    table.refuses("foe move 13,15")
    table.turn("mage", "use point-the-way way=east", "end", d20=[15])
    assert table["foe"].at == (19, 16) and not table.has("foe", "charmed")


@pytest.mark.parametrize(
    ("face", "at", "hurt", "acts"),
    [
        (1, (22, 10), 0, False),
        (6, (16, 10), 0, False),
        (7, (16, 10), 10, False),
        (9, (16, 10), 0, True),
    ],
)
def test_confusion(face, at, hurt, acts):
    table = Casting("confusion", foe=PLAIN, gap=6, others={"orc": (TOUGH | {"ac": 5}, (15, 10))})
    table.cast("16,10").play("mage end", d10=[face])
    assert (table["foe"].at, table.lost("orc")) == (at, hurt)
    assert (
        (not table.offer("foe", "bow").why_not) == (not table.offer("foe", "move").why_not) == acts
    )
    assert table.number("cannot", "foe", "reaction") and table.number(
        "cannot", "foe", "bonus-action"
    )
    table.play("foe end", d20=[15])
    assert not table.badges("foe")


def test_confusion_widens_with_its_slot():
    assert not Casting("confusion", gap=8).cast("16,10").badges("foe")
    assert Casting("confusion", gap=8).cast("16,10 slot=5").badges("foe")


@pytest.mark.parametrize(("gap", "slot", "extra"), [(3, 4, 4), (3, 6, 8), (4, 4, 0)])
def test_minor_elementals_add_to_hits_within_15_ft(gap, slot, extra):
    foe = WEAK | {"immunities": ["acid", "cold"]}
    table = Casting("conjure-minor-elementals", gap=gap, foe=foe).cast(f"slot={slot}")
    assert table.turn("mage", "use bow foe").lost("foe") == 10 + extra
    assert table.zones[0].difficult and "pal" in table.zones[0].spares


def test_woodland_beings_spare_friends_and_give_a_quick_disengage():
    table = Casting("conjure-woodland-beings", gap=4).cast()
    table.play("mage move 12,10", "mage use slip-away")
    assert (table.lost("foe"), table.lost("pal"), table.has("mage", "disengaged")) == (10, 0, True)
    assert table.turn("pal").lost("foe") == 20


def test_death_ward_saves_once_from_damage_or_from_a_word():
    table = Casting("death-ward").cast("pal")
    table.play("gm damage pal 2000")
    assert (table["pal"].pools["hp"], table.badges("pal")) == (1, set())
    table = Casting("death-ward", foe=mage("power-word-kill")).cast("mage")
    table.turn("foe", "use power-word-kill mage")
    assert (table.lost("mage"), table.badges("mage")) == (0, set())


def test_dimension_door_passes_walls_with_a_friend_and_fails_on_a_taken_space():
    walled = {"map": {"walls": [[20, 0, 20, 30]]}}
    table = Casting("dimension-door", **walled).cast("30,10 with=pal")
    assert table["mage"].at == (30, 10) and table["pal"].at[0] in (29, 30, 31)
    table = Casting("dimension-door").cast("11,10 with=pal")
    assert (table["mage"].at, table.lost("mage"), table.lost("pal")) == ((10, 10), 8, 8)


@pytest.mark.parametrize(
    ("spell", "kind", "rounds"),
    [
        ("dominate-beast", "beast", 10),
        ("dominate-person", "humanoid", 10),
        ("dominate-monster", "ooze", 600),
    ],
)
def test_domination(spell, kind, rounds):
    def scene(kind=kind):
        return Casting(spell, foe=PLAIN | {"type": kind}, others={"orc": (WEAK, (12, 10))})

    if kind != "ooze":
        scene("ooze").refuses(f"mage use {spell} foe", "no legal target")
    assert scene().cast("foe", d20=[1, 15])["foe"].side == "foes"
    longer = scene().cast("foe slot=9").table.fight.state.effects[0]
    table = scene().cast("foe")
    assert (table.table.fight.state.effects[0].until.count, longer.until.count) == (rounds, 4800)
    assert table["foe"].side == "party" and table.has("foe", "charmed")
    table.turn("orc", "move 14,10")
    table.play("answer opportunity-attack")
    assert (table.lost("orc"), table["mage"].pools["reaction"]) == (10, 0)
    table.play("gm damage foe 1", d20=[14])
    assert table["foe"].side == "party"
    table.play("gm damage foe 1", d20=[15])
    assert (table["foe"].side, table.badges("mage")) == ("foes", set())


def test_a_faithful_hound_bites_one_enemy_beside_it_and_can_be_moved():
    table = Casting("faithful-hound", gap=4).cast("13,10")
    assert table.lost("foe") == 0
    assert table.turn("mage").lost("foe") == 8
    table.play("mage use move-faithful-hound 9,11")
    assert (table.turn("mage").lost("foe"), table.lost("pal")) == (8, 0)


@pytest.mark.parametrize(
    ("option", "halved", "dealt"), [("warm", "cold", "fire"), ("chill", "fire", "cold")]
)
def test_fire_shield(option, halved, dealt):
    table = Casting("fire-shield", foe=WEAK | {"vulnerabilities": [dealt]}).cast(f"option={option}")
    table.play(f"gm damage mage 10 {halved}", f"gm damage mage 10 {dealt}")
    assert (table.lost("mage"), table.number("light", "mage")) == (15, 10)
    assert table.turn("foe", "use sword mage").lost("foe") == 8
    assert table.turn("foe", "use bow mage").lost("foe") == 8


def test_freedom_of_movement_defies_magic_and_slips_a_grapple():
    foe = mage("hold-monster", "power-word-stun")
    table = Casting("freedom-of-movement", foe=foe, others={"orc": (GRABBER, (8, 10))}).cast("pal")
    table.turn("foe", "use hold-monster pal").turn("orc", "use grapple pal")
    assert table.badges("pal") == {"freedom-of-movement", "grappled"}
    table.turn("foe", "use power-word-stun pal").turn("pal", "use slip-free")
    assert (table.number("speed", "pal"), table.number("speed", "pal", "swim")) == (30, 30)
    assert table["pal"].moved == 5 and table.number("has", "pal", "sure-footed")


@pytest.mark.parametrize(
    ("slot", "ac", "hp", "jabs"), [(4, 15, 30, 2), (7, 18, 60, 3), (8, 19, 70, 4)]
)
def test_a_giant_insect_grows_with_its_slot(slot, ac, hp, jabs):
    table, it = Casting("giant-insect").cast(f"12,11 slot={slot}"), "giant-insect-wasp-1"
    table.play("answer giant-insect-wasp", "mage end", *[f"{it} use poison-jab foe"] * jabs)
    assert (table.number("ac", it), table[it].pools["hp"], table.last("attack").total) == (
        ac,
        hp,
        17,
    )
    assert table.lost("foe") == jabs * (2 + 3 + slot + 2)
    table.refuses(f"{it} use poison-jab foe", "spent")
    table.reload()
    table.play("mage use drop-concentration")
    assert not table[it].present


def test_the_spider_webs_and_the_centipede_spews():
    table = Casting("giant-insect", gap=5).cast("10,11")
    table.play("answer giant-insect-spider", "mage end", "giant-insect-spider-1 use web-bolt foe")
    assert (table.lost("foe"), table.number("speed", "foe")) == (9, 0)
    table = Casting("giant-insect").cast("12,11")
    table.play("answer giant-insect-centipede", "mage end")
    table.play("giant-insect-centipede-1 use venomous-spew foe")
    assert table.has("foe", "poisoned") and table.save.number == 15


def test_greater_invisibility_outlasts_an_attack():
    table = Casting("greater-invisibility").cast("pal").turn("pal", "use bow foe")
    assert table.has("pal", "invisible")


def test_a_guardian_of_faith_vanishes_after_60_damage():
    table = Casting("guardian-of-faith", gap=8, others={"orc": (TOUGH, (15, 13))})
    table.refuses("mage use guardian-of-faith 14,12", "in that space")
    table.cast("14,10").turn("foe", "move 17,10")
    assert (table.lost("foe"), table.lost("orc"), table.lost("pal")) == (20, 0, 0)
    table.refuses("foe move 15,10")
    assert table.turn("foe").lost("orc") == 10 and table.zones
    assert table.turn("foe").lost("foe") == 40 and not table.zones


def test_ice_storm_leaves_difficult_ground_until_your_next_turn_ends():
    table = Casting("ice-storm", gap=8).cast("foe").turn("mage")
    assert table.zones[0].difficult
    assert not table.turn("foe").zones


@pytest.mark.parametrize(("feet", "hurt"), [(30, 12), (60, 0)])
def test_an_ice_storm_is_40_ft_high(feet, hurt):
    table = Casting("ice-storm", foe=WEAK | {"speeds": {"fly": 60}}, gap=8)
    table.turn("foe", f"use rise feet={feet}").turn("mage", "use ice-storm 19,11")
    assert table.lost("foe") == hurt


def test_phantasmal_killer_hurts_again_until_a_save():
    table = Casting("phantasmal-killer", foe=PLAIN, gap=3).cast("foe slot=5")
    assert table.edges("foe", "bow", "mage") == {"Phantasmal Killer": -1}
    assert table.turn("pal").lost("foe") == 20
    table.turn("foe", "end", d20=[15])
    assert (table.lost("foe"), table.badges("foe"), table.badges("mage")) == (20, set(), set())


def test_polymorph_lasts_as_long_as_the_forms_hit_points():
    table = Casting("polymorph", "hold-person", foe=mage("fireball", cr=1))
    table.lacks("mage use polymorph foe form=polar-bear", "form")
    table.lacks("mage use polymorph foe form=ghoul", "form")
    table.cast("foe form=brown-bear")
    table.reload()
    foe = table["foe"]
    assert (foe.stats.id, foe.temp_hp, foe.pools["hp"], foe.size) == ("brown-bear", 22, 100, 2)
    assert table.number("types", "foe")[0] == "humanoid"
    assert "fireball" not in [offer.id for offer in table.table.offers("foe")]
    table.play("gm damage foe 21")
    assert table["foe"].stats.id == "brown-bear"
    table.play("gm damage foe 6")
    assert (table["foe"].stats.id, table.lost("foe"), table.badges("mage")) == ("foe", 5, set())


def test_polymorph_is_saved_against_only_by_the_unwilling():
    assert Casting("polymorph", foe=TOUGH).cast("foe")["foe"].stats.id == "foe"
    assert Casting("polymorph").cast("foe")["foe"].stats.id == "frog"
    table = Casting("polymorph", pal=TOUGH | {"level": 8}).cast("pal form=tyrannosaurus-rex")
    assert table["pal"].temp_hp == 136
    table.play("mage use drop-concentration")
    assert (table["pal"].stats.id, table["pal"].temp_hp, table["pal"].size) == ("pal", 0, 1)


def test_a_private_sanctum_stops_teleports_and_sight():
    table = Casting("private-sanctum", foe=mage("dimension-door"), gap=6)
    table.cast("8,8 side=20 time=before").turn("foe", "use dimension-door 9,9")
    assert table["foe"].at == (16, 10) and len(table.zones[0].cells) == 16
    assert "Unseen target" in table.edges("foe", "bow", "mage")
    assert "Unseen target" not in table.edges("pal", "bow", "mage")


@pytest.mark.parametrize("order", ["banishment pal", "maze pal", "etherealness mage pal slot=8"])
def test_a_private_sanctum_blocks_planar_travel(order):
    table = Casting("private-sanctum", order.split()[0], gap=6)
    table.cast("8,8 side=20 option=sealed time=before").play(f"mage use {order}")
    assert not table.badges("pal")


def test_a_resilient_sphere_lets_nothing_in_or_out():
    assert not Casting("resilient-sphere", foe=TOUGH).cast("foe").zones
    Casting("resilient-sphere", foe=WEAK | {"size": "huge"}).refuses(
        "mage use resilient-sphere foe"
    )
    table = Casting("resilient-sphere", pal=mage("fireball", "disintegrate"), gap=6).cast("foe")
    table.turn("foe").refuses("foe use bow mage", "behind Resilient Sphere")
    table.play("foe move 19,10")
    table.refuses("foe use dodge")
    assert table.turn("pal", "use fireball 19,11").lost("foe") == 0
    table.turn("pal", "use disintegrate 19,10 at=wall")
    assert (table.lost("foe"), table.badges("foe"), table.zones) == (0, set(), [])


def test_stoneskin():
    table = Casting("stoneskin").cast("pal")
    table.play(*(f"gm damage pal 10 {k}" for k in ("bludgeoning", "piercing", "slashing", "fire")))
    assert table.lost("pal") == 25


def test_vitriol_burns_once_more_at_the_end_of_its_next_turn():
    table = Casting("vitriolic-sphere", gap=8).cast("foe slot=5")
    assert [table.turn(who).lost("foe") for who in ("foe", "pal", "pal")] == [24, 34, 34]


@pytest.mark.parametrize(
    ("gap", "side", "burnt"), [(7, "far", 10), (8, "far", 0), (4, "far", 0), (3, "near", 10)]
)
def test_a_wall_of_fire_burns_within_10_ft_on_one_side(gap, side, burnt):
    table = Casting("wall-of-fire", gap=gap).cast(f"15,10 side={side}")
    assert table.zones[0].cells == [(15, y) for y in range(5, 17)]
    assert table.turn("pal").lost("foe") == burnt


def test_a_wall_of_fire_is_opaque_and_burns_whoever_crosses():
    table = Casting("wall-of-fire", gap=6).cast("15,10")
    assert "Unseen target" in table.edges("foe", "bow", "mage")
    assert table.turn("foe", "move 13,10", "end").lost("foe") == 10


def test_a_ring_of_fire_burns_inside():
    table = Casting("wall-of-fire", gap=8).cast("18,10 shape=ring-20")
    assert (table.lost("foe"), table.turn("pal").lost("foe")) == (0, 10)


def test_vitriol_waits_for_the_next_turn_of_one_caught_in_its_own():
    table = Casting("vitriolic-sphere").cast("10,10")
    assert table.turn("foe").lost("mage") == 20
    assert table.turn("foe").lost("mage") == 30


def test_a_sanctum_keeps_out_divination():
    table = Casting("private-sanctum", foe=mage("mind-spike"), gap=8)
    table.cast("8,8 side=20 option=sealed time=before").turn("foe", "use mind-spike pal")
    assert not table.lost("pal")


def test_freedom_of_movement_walks_out_of_a_magical_grip():
    table = Casting("freedom-of-movement", foe=mage("arcane-hand"), gap=6).cast("pal")
    table.turn("foe", "use arcane-hand 7,10")
    table.play("arcane-hand-1 use grasping-hand pal", "arcane-hand-1 end")
    assert not table.turn("pal", "use slip-free").has("pal", "grappled")


def test_a_fire_shield_burns_whoever_kills_its_wearer_and_only_once_otherwise():
    table = Casting("fire-shield").cast()
    table.play("gm damage mage 85")
    assert table.turn("foe", "use sword mage").lost("foe") == 4
    assert table.turn("foe", "use sword mage").lost("foe") == 8 and table["mage"].state == "dead"
