"""Spells of level 6. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import PLAIN, TOUGH, WEAK, Casting, mage


def test_a_blade_barrier_is_three_quarters_cover():
    table = Casting("blade-barrier", gap=6).cast("13,10")
    assert "against AC 15" in table.preview("foe", "bow", "mage").summary
    assert table.zones[0].difficult


def test_chain_lightning_leaps_30_ft_from_its_first_target():
    places = {"a": (17, 10), "b": (11, 16), "c": (12, 12), "d": (13, 13), "far": (18, 10)}
    table = Casting("chain-lightning", others={n: (WEAK, at) for n, at in places.items()})
    table.refuses("mage use chain-lightning foe far", "not within 30 ft")
    table.refuses("mage use chain-lightning foe a b c d", "at most 4")
    table.refuses("mage use chain-lightning foe foe", "twice")
    table.play("gm add a invisible")
    table.refuses("mage use chain-lightning a foe", "not in sight")
    table.cast("foe a b c d slot=7")
    assert [table.lost(who) for who in ("foe", *places)] == [20] * 5 + [0]


@pytest.mark.parametrize(
    ("spell", "slot", "hit"),
    [("conjure-fey", 6, 10), ("conjure-fey", 7, 12), ("arcane-sword", 7, 12)],
)
def test_a_spirit_or_a_sword_strikes_and_moves_30_ft_to_strike_again(spell, slot, hit):
    others = {"orc": (WEAK, (20, 10)), "imp": (WEAK, (21, 12))}
    table = Casting(spell, gap=4, others=others).cast(f"foe slot={slot}")
    assert table.lost("foe") == hit and table.has("foe", "frightened") == (spell == "conjure-fey")
    assert table.zones[0].cells == [(13, 10)]
    strike = "fey-strike" if spell == "conjure-fey" else "sword-strike"
    table.refuses(f"mage use {strike} orc", "this turn")
    table.turn("mage").refuses(f"mage use {strike} imp", "30 ft")
    table.play(f"mage use {strike} orc")
    assert table.lost("orc") == hit and not table["mage"].pools["bonus-action"]
    assert not table.badges("foe")


@pytest.mark.parametrize(
    ("how", "made"),
    [("", ["ghoul"] * 3), ("slot=7", ["ghoul"] * 4), ("slot=9 option=mummies", ["mummy"] * 2)],
)
def test_create_undead(how, made):
    table = Casting("create-undead").cast(f"10,12 {how} time=before")
    assert [c.stats.id for c in table.table.fight.creatures[3:] if c.side == "party"] == made


def test_disintegrate_deals_all_or_nothing_and_leaves_dust():
    assert Casting("disintegrate", foe=TOUGH).cast("foe").lost("foe") == 0
    assert Casting("disintegrate").cast("foe slot=7").lost("foe") == 66
    frail = WEAK | {"hp": 60, "hero": True}
    table = Casting("disintegrate", "raise-dead", "true-resurrection", pal=frail).cast("pal")
    assert table["pal"].state == "dead"
    table.play("gm damage foe 500")
    table.lacks("mage use raise-dead corpse=pal", "corpse")
    table.play("mage use true-resurrection")
    assert table["pal"].pools["hp"] == 60


def test_eyebite_takes_a_new_target_each_turn_but_never_one_that_saved():
    others = {"orc": (TOUGH, (12, 12)), "imp": (WEAK, (10, 13)), "elf": (WEAK, (10, 7))}
    table = Casting("eyebite", others=others).cast("orc").turn("mage")
    table.refuses("mage use eyebite-again orc")
    table.play("mage use eyebite-again foe option=asleep")
    assert table.has("foe", "unconscious")
    table.play("gm damage foe 1")
    table.turn("mage", "use eyebite-again elf option=sickened")
    table.turn("mage", "use eyebite-again imp option=panicked").turn("imp")
    assert table["imp"].at[1] == 25 and not table["imp"].pools["action"]
    assert table.has("imp", "frightened") and table.has("elf", "poisoned")
    assert not table.has("foe", "unconscious")


def test_flesh_to_stone_petrifies_at_three_failures_and_for_good_after_a_minute():
    table = Casting("flesh-to-stone", foe=WEAK | {"type": "construct"}).cast("foe")
    assert (table.number("speed", "foe"), table.turn("mage").number("speed", "foe")) == (0, 30)
    table = Casting("flesh-to-stone").cast("foe")
    for _ in range(3):
        assert table.badges("foe") == {"restrained"}
        table.until("mage")
    assert table.badges("foe") == {"petrified", "incapacitated"}
    table.play("mage use drop-concentration")
    assert not table.badges("foe")
    table.cast("foe")
    for _ in range(10):
        table.until("mage")
    assert table.has("foe", "petrified") and not table.badges("mage")


def test_forbiddance_burns_the_named_kind_and_lets_nobody_teleport_in():
    foe = mage("dimension-door", type="fiend")
    table = Casting("forbiddance", foe=foe, others={"orc": (WEAK, (12, 12))})
    table.cast("kind=fiend time=before").turn("foe", "use dimension-door 5,5").turn("mage")
    assert (table["foe"].at, table.lost("foe"), table.lost("orc")) == ((11, 10), 10, 0)
    assert table.turn("foe", "use dimension-door 38,10")["foe"].at == (38, 10)


def test_a_freezing_sphere_traps_swimmers_or_is_kept_to_throw():
    rows = ["." * 22 + "~" * 18] * 30
    table = Casting("freezing-sphere", gap=15, map={"rows": rows}, others={"orc": (WEAK, (30, 10))})
    assert table.cast("foe").has("foe", "restrained") and not table.badges("orc")
    table = Casting("freezing-sphere", gap=15).cast("option=keep-it slot=7").turn("mage")
    table.refuses("mage use throw-freezing-sphere 25,10", "out of range")
    table.play("mage use throw-freezing-sphere 18,10")
    assert (table.lost("foe"), table.badges("mage")) == (22, set())
    table = Casting("freezing-sphere").cast("option=keep-it")
    for _ in range(10):
        assert table.lost("pal") == 0
        table.until("mage")
    assert table.lost("pal") == 20


def test_a_kept_freezing_sphere_can_be_handed_over():
    table = Casting("freezing-sphere", gap=15).cast("option=keep-it")
    table.play("mage use hand-it-over pal")
    assert table.turn("pal", "use throw-freezing-sphere 17,10").lost("foe") == 20
    assert (table.save.number, table.badges("mage"), table.badges("pal")) == (15, set(), set())


@pytest.mark.parametrize(
    ("slot", "order", "gap", "hurt"),
    [
        (6, "blight pal slot=5", 5, 0),
        (6, "blight pal slot=6", 5, 20),
        (7, "blight pal slot=6", 5, 0),
        (6, "blight pal", 2, 16),
        (6, "cloudkill 9,10", 9, 0),
        (6, "bow pal", 5, 10),
    ],
)
def test_a_globe_of_invulnerability_stops_lesser_spells_from_outside(slot, order, gap, hurt):
    table = Casting("globe-of-invulnerability", foe=mage("blight", "cloudkill"), gap=gap)
    table.cast(f"slot={slot}").play("mage move 8,12")
    assert table.turn("foe", f"use {order}").turn("mage").lost("pal") == hurt


def test_harm_lowers_the_maximum_but_not_below_1():
    assert Casting("harm").cast("foe").number("max_hp", "foe") == 472
    assert Casting("harm", foe=TOUGH).cast("foe").number("max_hp", "foe") == 500
    table = Casting("harm", pal=WEAK | {"hp": 20, "hero": True}).cast("pal")
    assert (table.number("max_hp", "pal"), table["pal"].state) == (1, "down")


@pytest.mark.parametrize(("slot", "left"), [(6, 130), (8, 110)])
def test_heal(slot, left):
    table = Casting("heal")
    table.play(
        "gm damage pal 200",
        *(f"gm add pal {c}" for c in ("blinded", "deafened", "poisoned", "prone")),
    )
    assert (table.cast(f"pal slot={slot}").lost("pal"), table.badges("pal")) == (left, {"prone"})


def test_heroes_feast():
    table = Casting("heroes-feast").cast("mage pal time=before")
    assert (table.number("max_hp", "pal"), table["pal"].pools["hp"]) == (504, 504)
    table.play("gm damage pal 10 poison", "gm add pal frightened")
    assert table.lost("pal") == 1 and not table.has("pal", "frightened")


def test_heroes_feast_adds_to_aid():
    table = Casting("heroes-feast", "aid").cast("pal time=before")
    table.play("mage use aid pal")
    assert table.number("max_hp", "pal") == 500 + 4 + 5


def test_irresistible_dance():
    table = Casting("irresistible-dance", foe=TOUGH).cast("foe").turn("foe")
    assert (table.number("speed", "foe"), table.turn("pal").number("speed", "foe")) == (0, 30)
    table = Casting("irresistible-dance", foe=PLAIN).cast("foe")
    assert table.edges("mage", "sword", "foe") == {"Target Charmed": 1}
    assert table.edges("foe", "sword", "pal") == {"Charmed": -1}
    assert table.turn("foe", "use collect-itself", d20=[14]).number("speed", "foe") == 0
    assert not table.turn("foe", "use collect-itself", d20=[15]).badges("foe")


def test_sunbeam_blinds_and_can_be_fired_again():
    table = Casting("sunbeam", gap=3).cast("foe")
    assert table.has("foe", "blinded") and table.number("light", "mage") == 30
    assert not table.turn("mage").has("foe", "blinded")
    table.play("mage use sunbeam-again foe")
    assert (table.lost("foe"), table["mage"].pools["slot-6"]) == (24, 3)
    table = Casting("sunbeam", foe="kobold-warrior", gap=3).cast("10,5")
    assert table.edges("foe", "dagger", "mage") == {"Sunlight Sensitivity": -1}


def test_true_seeing_finds_the_invisible():
    table = Casting("true-seeing").cast("mage")
    table.play("gm add foe invisible")
    assert (
        not table.edges("mage", "sword", "foe")
        and table.number("sense", "mage", "truesight") == 120
    )


def test_a_wall_of_ice_melts_and_leaves_frigid_air():
    table = Casting("wall-of-ice", foe=mage("fireball", saves={"con": -9}), gap=8).cast(
        "13,10 slot=7"
    )
    table.turn("foe").refuses("foe use bow mage", "behind Wall of Ice")
    table.play("foe use fireball 14,10")
    assert table.lost("mage") == 0 and (13, 10) not in table.zones[0].cells
    hurt = table.lost("foe")
    table.play("foe move 12,10")
    assert table.lost("foe") - hurt == 12


def test_a_wall_of_thorns_costs_four_feet_a_foot_and_slashes():
    table = Casting("wall-of-thorns", gap=4).cast("13,10").turn("foe", "move 12,10")
    assert (table["foe"].moved, table.lost("foe")) == (25, 14)


def test_wind_walk():
    table = Casting("wind-walk").cast("mage pal time=before")
    table.turn("foe", "use sword mage").turn("pal")
    assert (table.lost("mage"), table.number("speed", "pal", "fly")) == (5, 300)
    table.refuses("pal use bow foe")
    table.refuses("pal use shove mage")
    for flies in (0, 300):
        table.play("pal use change-form")
        for _ in range(10):
            assert table.has("pal", "stunned")
            table.until("pal")
        assert not table.has("pal", "stunned") and table.number("speed", "pal", "fly") == flies


@pytest.mark.parametrize("spell", ["word-of-recall", "plane-shift", "teleport"])
def test_you_leave_with_the_willing(spell):
    table = Casting(spell, others={"pal2": (WEAK, (5, 5))})
    table.refuses(f"mage use {spell} foe")
    table.refuses(f"mage use {spell} pal2", "out of range")
    table.cast("pal")
    assert [table[who].state for who in ("mage", "pal", "pal2")] == ["fled", "fled", "up"]


def test_chain_lightning_leaps_beyond_its_range_and_round_a_corner():
    others = {"orc": (WEAK, (14, 6)), "imp": (WEAK, (36, 10))}
    table = Casting("chain-lightning", gap=5, others=others, map={"walls": [[12, 0, 12, 10]]})
    table.refuses("mage use chain-lightning orc foe", "total cover")
    assert table.cast("foe orc").lost("orc") == 20
    table.play("gm place mage 1,10", "gm place foe 31,10")
    assert table.turn("mage", "use chain-lightning foe imp").lost("imp") == 20


def test_a_fey_spirit_teleports_past_a_wall():
    table = Casting(
        "conjure-fey", gap=4, others={"orc": (WEAK, (14, 14))}, map={"walls": [[12, 12, 30, 12]]}
    )
    table.play("gm place mage 9,12", "gm place foe 19,10", "gm place orc 19,13")
    table.cast("foe").turn("mage", "use fey-strike orc")
    assert table.lost("orc") == 10


def test_a_fey_spirit_is_feared_as_its_caster_is():
    table = Casting("conjure-fey", gap=6).cast("foe").turn("foe")
    table.play("gm place mage 30,10", "gm add mage invisible", "gm place foe 18,10")
    table.refuses("foe move 17,10")
    assert -1 in table.edges("foe", "bow", "pal").values()


def test_heal_does_not_get_one_out_of_a_stomach():
    table = Casting("heal", foe="purple-worm")
    table.turn("foe", "use bite mage", "use swallow mage").turn("mage", "use heal mage")
    assert table.has("mage", "swallowed")


def test_a_heroes_feast_ends_the_poison_that_is_already_there():
    table = Casting("heroes-feast")
    table.play("gm add pal poisoned")
    assert not table.cast("pal time=before").has("pal", "poisoned")


@pytest.mark.parametrize(
    ("spell", "stays"), [("disintegrate", False), ("polymorph", True), ("banishment", True)]
)
def test_an_arcane_hand_is_an_object_of_force(spell, stays):
    table, hand = Casting(spell, foe=mage("arcane-hand"), gap=6), "arcane-hand-1"
    table.turn("foe", "use arcane-hand 12,12").turn("mage", f"use {spell} {hand}")
    assert table[hand].present == table.has("foe", "concentrating") == stays
    assert not table.badges(hand) & {"transformed", "banished"}
