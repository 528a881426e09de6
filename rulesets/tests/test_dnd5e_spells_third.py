"""Spells of level 3. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import PLAIN, TOUGH, WEAK, Casting, mage
from dnd5e_lab import weapon
from test_dnd5e_spells_cantrips import light, lit_by
from test_dnd5e_spells_second import ARMED, DARK, edge_of_check, sees

FIEND = {"type": "fiend"}


@pytest.mark.parametrize(("slot", "count"), [(3, 1), (5, 5)])
def test_animate_dead(slot, count):
    table = Casting("animate-dead", gap=9).cast(f"10,11 option=zombie slot={slot} time=before")
    risen = [each.side for each in table.table.fight.creatures if each.stats.id == "zombie"]
    assert risen == ["party"] * count


def test_beacon_of_hope_steadies_death_saves_and_maximises_healing():
    table = Casting("beacon-of-hope", "cure-wounds", pal=WEAK | {"hero": True}).cast("pal mage")
    table.play("gm damage pal 500")
    table.turn("mage", "use cure-wounds pal")
    assert [each.edge for each in table.last("death").modifiers] == [1]
    assert table["pal"].pools["hp"] == 16 + 4


def test_bestow_curse_in_its_four_ways():
    def cursed(option, foe=WEAK):
        return Casting("bestow-curse", "fire-bolt", foe=foe).cast(f"foe option={option}")

    assert not cursed("dodging", TOUGH).badges("foe")
    table = cursed("dodging").turn("foe")
    assert table.has("foe", "dodging") and not table["foe"].pools["action"]
    table = cursed("missing")
    assert table.edges("foe", "sword", "mage") and not table.edges("foe", "sword", "pal")
    table = cursed("wisdom")
    assert [edge_of_check(table, "foe", each) for each in ("wis", "str")] == [-1, 0]
    table = cursed("withering").turn("pal", "use bow foe").turn("mage", "use sword foe")
    assert table.turn("mage", "use fire-bolt foe").lost("foe") == 10 + 12 + 4


@pytest.mark.parametrize(
    ("slot", "held", "rounds"),
    [(3, True, 10), (4, True, 100), (6, False, 4800), (7, False, 14400), (9, False, None)],
)
def test_bestow_curse_lasts_longer_with_its_slot(slot, held, rounds):
    table = Casting("bestow-curse").cast(f"foe slot={slot}")
    until = table.table.fight.state.effects[0].until
    assert (table.has("mage", "concentrating"), until and until.count) == (held, rounds)


def test_blink_takes_you_away_on_a_4_and_back_within_10_ft():
    table = Casting("blink").cast()
    table.play("mage end", d6=[3])
    assert not table.has("mage", "blinked-out")
    table.turn("mage", "end", d6=[4]).refuses("foe use sword mage", "another plane")
    table.play("foe end", "pal end")
    table.refuses("mage use teleport 10,13")
    table.play("mage use teleport 10,12", "mage use bow foe")
    assert (table["mage"].at, table.lost("foe")) == ((10, 12), 10)


@pytest.mark.parametrize(
    ("how", "foe", "hurt"),
    [("", WEAK, 6), ("slot=5", WEAK, 10), ("option=in-a-storm", WEAK, 8), ("", TOUGH, 3)],
)
def test_call_lightning_strikes_again_under_its_cloud(how, foe, hurt):
    table = Casting("call-lightning", foe=foe, gap=10)
    table.refuses("mage use call-lightning 23,10", "under the cloud")
    assert table.cast(f"20,10 {how}").lost("foe") == hurt
    table.turn("mage", "move 15,12").refuses("mage use call-a-bolt 23,10", "under the cloud")
    table.play("mage use call-a-bolt 20,10")
    assert table.lost("foe") == 2 * hurt


@pytest.mark.parametrize(("slot", "foe", "hurt"), [(3, WEAK, 6), (5, WEAK, 10), (3, TOUGH, 0)])
def test_conjure_animals_savages_enemies_within_10_ft(slot, foe, hurt):
    table = Casting("conjure-animals", foe=foe, gap=8).cast(f"10,11 at=space slot={slot}")
    table.play("mage use move-conjure-animals 15,10")
    assert table.lost("foe") == hurt
    assert (table.turn("mage").lost("foe"), table.lost("pal")) == (2 * hurt, 0)


@pytest.mark.parametrize(("at", "edges"), [("10,11", [1]), ("10,12", [])])
def test_the_pack_steadies_its_caster(at, edges):
    table = Casting("conjure-animals", foe=mage("gust-of-wind"), gap=8).cast(f"{at} at=space")
    table.turn("foe", "use gust-of-wind 10,10")
    own = next(roll for roll in table.rolls if roll.by == "mage" and "Strength" in roll.purpose)
    assert [each.edge for each in own.modifiers if each.edge] == edges


@pytest.mark.parametrize(("con", "hurt", "slots"), [(-9, 0, 4), (30, 16, 3)])
def test_counterspell(con, hurt, slots):
    table = Casting("counterspell", foe=mage("fireball", saves={"con": con}), gap=12)
    table.turn("foe", "use fireball 10,10").play("answer counterspell")
    assert (table.lost("pal"), table["foe"].pools["slot-3"]) == (hurt, slots)


def test_daylight_lights_the_dark_and_dims_60_ft_beyond():
    table = Casting("daylight", gap=23, map=DARK, others={"orc": (WEAK, (36, 10))}).cast("10,10")
    assert sees(table, "mage", "foe") and not sees(table, "mage", "orc")
    table = Casting("daylight", foe="vampire-spawn").cast("option=carried")
    assert table.turn("foe").lost("foe") == 20


@pytest.mark.parametrize(("slot", "left"), [(3, ["Daylight"]), (4, ["Darkness", "Daylight"])])
def test_daylight_dispels_darkness_of_level_3_or_lower(slot, left):
    table = Casting("daylight", foe=mage("darkness"), gap=12)
    table.turn("foe", f"use darkness 22,10 slot={slot}").turn("mage").cast("12,10")
    assert [zone.name for zone in table.zones] == left


@pytest.mark.parametrize(
    ("theirs", "mine", "faces", "ends"),
    [(3, 3, [], True), (5, 5, [], True), (5, 3, [11], True), (5, 3, [10], False)],
)
def test_dispel_magic_needs_a_check_above_its_slot(theirs, mine, faces, ends):
    table = Casting("dispel-magic", foe=mage("blur", "mirror-image"))
    table.turn("foe", "use mirror-image").turn("foe", f"use blur slot={theirs}").turn("mage")
    table.cast(f"foe slot={mine}", **{"d20": faces} if faces else {})
    assert table.badges("foe") == (set() if ends else {"blur", "concentrating"})


def test_dispel_magic_frees_only_its_target_and_leaves_what_is_no_spell():
    table = Casting("dispel-magic", foe=mage("hold-person"), others={"pal2": (WEAK, (12, 12))})
    table.play("gm add pal poisoned")
    table.turn("foe", "use hold-person pal pal2 slot=3").turn("mage").cast("pal")
    assert table.badges("pal") == {"poisoned"} and table.has("pal2", "paralyzed")


def test_dispel_magic_on_the_map_and_not_through_its_caster():
    table = Casting("dispel-magic", foe=mage("spiritual-weapon"), gap=5)
    table.turn("foe", "use spiritual-weapon pal").turn("mage").cast("foe")
    assert table.zones and table.has("foe", "guiding-the-weapon")
    table.turn("mage").cast("at=spiritual-weapon")
    assert not (table.zones or table.badges("foe"))


def test_dispel_magic_ends_an_aura_but_not_a_wall_of_force():
    table = Casting("dispel-magic", foe=mage("spirit-guardians", "wall-of-force"), gap=9)
    assert not table.turn("foe", "use spirit-guardians").turn("mage").cast("foe").zones
    table.turn("foe", "use wall-of-force 25,10").turn("mage")
    assert "at" not in [each.key for each in table.offer("mage", "dispel-magic").settings]


def test_fear_disarms_and_routs_until_a_save_out_of_sight():
    foe = ARMED | {"saves": PLAIN["saves"]}
    table = Casting("fear", foe=foe).cast("15,10").turn("foe")
    assert table["foe"].at[0] == 23 and not table["foe"].pools["action"]
    table.play("foe end", "dice d20 always 15")
    assert table.has("foe", "frightened") and table.has("foe", "disarmed")
    table.play("gm add mage invisible")
    table.turn("foe", "end")
    assert table.badges("foe") == {"empty-handed"}


@pytest.mark.parametrize(("bonus", "flees"), [(4, True), (5, False)])
def test_fears_repeated_save_is_the_frightened_creatures_own(bonus, flees):
    table = Casting("fear", foe=WEAK | {"saves": {"wis": bonus}}, caster={"saves": {"wis": 9}})
    table.cast("15,10", d20=[1]).play("gm add mage invisible")
    assert table.turn("foe", "end").has("foe", "frightened") == flees
    assert table.save.by == "foe"


def test_a_frightened_creature_with_nowhere_to_go_keeps_its_action():
    table = Casting("fear").cast("15,10")
    table.play("gm add foe restrained")
    assert table.turn("foe")["foe"].pools["action"] == 1


@pytest.mark.parametrize(("slot", "foe", "hurt"), [(3, WEAK, 16), (5, WEAK, 20), (3, TOUGH, 8)])
@pytest.mark.parametrize(("spell", "kind"), [("fireball", "fire"), ("lightning-bolt", "lightning")])
def test_fireball_and_lightning_bolt(spell, kind, slot, foe, hurt):
    others = {"orc": (WEAK | {"immunities": [kind]}, (28, 10)), "ogre": (WEAK, (35, 10))}
    table = Casting(spell, foe=foe, gap=20, others=others).cast(f"30,10 slot={slot}")
    assert [table.lost(who) for who in ("foe", "orc", "ogre")] == [hurt, 0, 0]


def test_fly_hovers_and_drops_its_target_when_it_ends():
    table = Casting("fly", gap=9).cast("pal mage slot=4").turn("pal", "use rise feet=60")
    table.play("gm add pal prone")
    assert table["pal"].height == 12
    table.play("mage use drop-concentration")
    assert (table["pal"].height, table.lost("pal")) == (0, 12)


@pytest.mark.parametrize("fly", [0, 60])
def test_gaseous_form(fly):
    pal = mage("fire-bolt", hero=True, speeds={"fly": fly})
    table = Casting("gaseous-form", pal=pal).cast("pal").turn("foe", "use bow pal").turn("pal")
    assert [table.number("speed", "pal", mode) for mode in ("walk", "fly")] == [0, 10]
    assert table.lost("pal") == 5 and table.number("immune", "pal", "prone")
    for line in ("bow foe", "fire-bolt foe", "shove mage"):
        table.refuses(f"pal use {line}", "Gaseous Form")
    table.play("pal move 10,10")
    assert table["pal"].at == table["mage"].at
    table.play("gm damage pal 100" if fly else "pal use take-solid-form")
    assert not table.has("pal", "gaseous-form")


def test_mist_passes_a_shut_door():
    table = Casting("gaseous-form", gap=9, map={"doors": [{"at": [10, 11, 11, 11]}]}).cast("mage")
    table.refuses("mage use door-1", "Gaseous Form")
    table.play("mage use pass-through option=south")
    assert table["mage"].at == (10, 11)


@pytest.mark.parametrize(("slot", "hurt"), [(3, 10), (5, 14)])
def test_a_glyph_bursts_once_under_an_enemy(slot, hurt):
    table = Casting("glyph-of-warding", gap=5, pal=TOUGH)
    table.cast(f"11,10 time=before option=cold slot={slot}").play("mage move 11,10")
    assert table.zones
    table.turn("foe", "move 12,10")
    assert (table.lost("foe"), table.lost("pal"), table.zones) == (hurt, hurt // 2, [])


def test_a_spell_glyph_needs_no_concentration():
    table = Casting("glyph-of-warding", "hold-person", gap=5)
    table.cast("11,10 time=before store=hold-person").reload()
    assert [table["mage"].pools[f"slot-{level}"] for level in (2, 3)] == [3, 3]
    table.turn("foe", "move 12,10")
    assert table.has("foe", "paralyzed") and not table.badges("mage")
    assert table.table.fight.state.effects[0].until.count == 10


def test_haste_gives_one_more_attack_and_then_costs_a_turn():
    caster = {"multiattack": [{"count": 2, "of": ["sword"]}]}
    table = Casting("haste", caster=caster).cast("mage")
    assert (table.number("speed", "mage"), table.number("ac", "mage")) == (60, 12)
    table.turn("mage", "use sword foe", "use hasted-action", "use sword foe", "use sword foe")
    table.refuses("mage use sword foe")
    table.refuses("mage use hasted-action", "none left")
    assert table.lost("foe") == 30
    table.turn("mage", "use hasted-action action=dash")
    assert table.offer("mage", "move").cost == "120 ft"
    table.play("mage use drop-concentration")
    table.turn("mage").refuses("mage use sword foe", "Incapacitated")
    assert table.number("speed", "mage") == 0 and not table.turn("foe").badges("mage")


def test_hypnotic_pattern_holds_those_who_see_it_until_hurt_or_shaken():
    places = {"orc": (16, 11), "ogre": (17, 11), "bat": (18, 11)}
    table = Casting("hypnotic-pattern", gap=6, others={k: (WEAK, v) for k, v in places.items()})
    table.play("gm add ogre blinded")
    table.cast("15,8")
    assert table.badges("foe") == {"charmed", "incapacitated"} and not table.number("speed", "foe")
    table.play("gm damage foe 1")
    table.turn("ogre", "use free orc")
    assert [table.has(who, "charmed") for who in ("foe", *places)] == [False, False, False, True]


def test_magic_circle_keeps_a_fiend_out_and_off_those_inside():
    foe = mage("misty-step", "charm-person", saves={"cha": 0}) | FIEND
    table = Casting("magic-circle", foe=foe, gap=4, others={"orc": (WEAK, (14, 12))})
    table.cast("10,10 time=before slot=4").turn("foe")
    assert table.zones[0].until.count == 1200
    table.refuses("foe move 11,10")
    assert table.edges("foe", "bow", "pal") and not table.edges("orc", "bow", "pal")
    table.play("foe use misty-step 11,10")
    assert table["foe"].at == (14, 10)
    assert not table.turn("foe", "use charm-person pal").badges("pal")
    assert table.turn("foe", "use misty-step 11,10", d20=[15])["foe"].at == (11, 10)


def test_a_reversed_circle_keeps_a_fiend_in():
    table = Casting("magic-circle", foe=mage("charm-person") | FIEND, gap=2)
    table.cast("12,10 time=before kind=fiend keeps=in").turn("foe")
    table.refuses("foe move 16,10")
    assert table.edges("foe", "bow", "pal")["Magic Circle"] == -1
    table.play("foe use charm-person pal")
    assert not table.badges("pal")


def test_major_image_screens_until_studied_and_a_higher_slot_needs_no_concentration():
    table = Casting("major-image", gap=9).cast("13,9 slot=4")
    assert not table.has("mage", "concentrating") and not sees(table, "foe", "mage")
    assert sees(table.turn("foe", "use study-1", d20=[15]), "foe", "mage")
    assert (25, 20) in table.turn("mage", "use move-the-image 25,20").zones[0].cells


def test_mass_healing_word():
    table = Casting("mass-healing-word")
    table.play("gm damage pal 20", "gm damage mage 20")
    table.cast("pal mage slot=4")
    assert (table.lost("pal"), table.lost("mage"), table["mage"].pools["action"]) == (10, 10, 1)


@pytest.mark.parametrize(
    ("way", "hurt"), [("step-out", 0), ("be-expelled", 12), ("be-expelled option=destroyed", 50)]
)
def test_meld_into_stone(way, hurt):
    table = Casting("meld-into-stone").cast().turn("foe")
    table.refuses("foe use sword mage")
    table.turn("mage", f"use {way}")
    assert (table.lost("mage"), table.badges("mage")) == (hurt, {"prone"} if hurt else set())


def test_nondetection_stops_divination_only():
    table = Casting("nondetection", foe=mage("mind-spike", "fire-bolt"), gap=4).cast("pal")
    assert table.turn("foe", "use mind-spike pal").lost("pal") == 0
    assert table.turn("foe", "use fire-bolt pal").lost("pal") == 2


def test_plant_growth_costs_4_ft_a_foot_but_for_its_clearings():
    table = Casting("plant-growth", gap=9).cast("15,10 clear=friends")
    table.play("mage move 10,12")
    table.turn("foe", "move 20,10").refuses("foe move 21,10", "too far")
    assert (table["mage"].moved, table["foe"].moved) == (10, 20)


@pytest.mark.parametrize("kind", ["acid", "cold", "fire", "lightning", "thunder"])
def test_protection_from_energy(kind):
    table = Casting("protection-from-energy").cast(f"pal option={kind}")
    table.play(f"gm damage pal 10 {kind}", "gm damage pal 10 force")
    assert table.lost("pal") == 15


@pytest.mark.parametrize(
    ("foe", "line"),
    [
        (mage("bestow-curse"), "bestow-curse mage slot=9 option=wisdom"),
        (mage("hex"), "hex mage"),
        ("mummy", "rotting-fist mage"),
        ("werewolf", "bite mage"),
    ],
)
def test_remove_curse(foe, line):
    table = Casting("remove-curse", foe=foe, caster={"saves": {"con": -9, "wis": -9}})
    table.turn("foe", *["use shape-shift"] * (foe == "werewolf"), f"use {line}").turn("mage")
    assert table.badges("mage") and not table.cast("mage").badges("mage")


@pytest.mark.parametrize(("rounds", "raised"), [(10, True), (11, False)])
def test_revivify_works_within_a_minute(rounds, raised):
    table = Casting("revivify", gap=9)
    table.play("gm damage pal 500")
    for _ in range(rounds):
        table.until("mage")
    if raised:
        assert table.cast().turn("pal")["pal"].pools["hp"] == 1
    else:
        table.refuses("mage use revivify", "no body")


def test_revivify_needs_a_touch_until_the_fight_is_over():
    table = Casting("revivify", gap=9)
    table.play("gm damage pal 500", "mage move 14,10")
    table.refuses("mage use revivify", "within reach")
    table.play("gm damage foe 500", "mage use revivify")
    assert (table["pal"].state, table["foe"].state) == ("up", "dead")


def test_sleet_storm_blinds_fells_douses_and_breaks_concentration():
    table = Casting("sleet-storm", foe=mage("blur"), gap=10).turn("foe", "use blur")
    table.play("gm add foe burning")
    table.turn("mage").cast("20,10")
    assert table.zones[0].difficult and not sees(table, "mage", "foe")
    assert (table.turn("foe").badges("foe"), table.lost("foe")) == ({"prone"}, 0)


def test_slow():
    foe = mage("misty-step", multiattack=[{"count": 2, "of": ["sword"]}], saves={"con": 30})
    table = Casting("slow", foe=foe).cast("8,8").turn("foe", "use sword mage")
    assert (table.number("speed", "foe"), table.number("ac", "foe")) == (15, 8)
    assert not table.badges("pal") and table.number("cannot", "foe", "reaction")
    table.refuses("foe use sword mage")
    table.refuses("foe use misty-step 13,10", "Slow")
    table.play("foe end", d20=[15])
    assert not table.badges("foe")


@pytest.mark.parametrize(("face", "hurt"), [(25, 0), (26, 16)])
def test_a_slowed_caster_wastes_one_somatic_spell_in_four(face, hurt):
    table = Casting("slow", foe=mage("fireball"), gap=9).cast("15,8")
    table.turn("foe", "use fireball 6,10", d100=[face])
    assert (table.lost("pal"), table["foe"].pools["slot-3"]) == (hurt, 3)


def test_speak_with_plants_tangles_or_clears():
    table = Casting("speak-with-plants", gap=3).cast("option=tangle").turn("foe", "move 15,10")
    assert table["foe"].moved == 20
    table = Casting("speak-with-plants", foe=mage("plant-growth"), gap=9)
    table.turn("foe", "use plant-growth 15,10").turn("mage").cast("option=clear")
    table.play("mage move 10,16")
    assert table["mage"].moved == 30


@pytest.mark.parametrize(("slot", "foe", "hurt"), [(3, WEAK, 6), (5, WEAK, 10), (3, TOUGH, 3)])
def test_spirit_guardians(slot, foe, hurt):
    table = Casting("spirit-guardians", foe=foe, gap=5).cast(f"slot={slot}")
    table.play("mage move 12,10", "mage move 10,10", "mage move 12,10")
    assert (table.lost("foe"), table.number("speed", "foe")) == (hurt, 15)
    assert (table.turn("mage").lost("foe"), table.lost("pal")) == (2 * hurt, 0)


def test_stinking_cloud_takes_the_actions_of_those_who_start_in_it():
    table = Casting("stinking-cloud", gap=10).cast("20,10").turn("foe")
    table.refuses("foe use dodge", "Poisoned")
    assert not sees(table, "mage", "foe") and not table.turn("pal").badges("foe")
    immune = WEAK | {"condition_immunities": ["poisoned"]}
    table = Casting("stinking-cloud", foe=immune, gap=10).cast("20,10").turn("foe")
    assert not table.offer("foe", "dodge").why_not


def test_tiny_hut_shelters_those_in_it_until_its_caster_leaves():
    table = Casting("tiny-hut", "fire-bolt", foe=mage("fireball"), gap=9).cast("time=before")
    table.refuses("mage use fire-bolt foe", "Tiny Hut")
    table.turn("foe", "use fireball 13,10", "move 14,10").refuses("foe move 12,10")
    assert table.lost("mage") == 0 and not sees(table, "foe", "pal") and sees(table, "pal", "foe")
    table.turn("foe").refuses("foe use bow pal", "Tiny Hut")
    assert table.turn("pal", "use bow foe").lost("foe") == 10
    assert not table.turn("mage", "move 10,14").zones


def test_tiny_hut_fails_round_one_who_does_not_fit():
    assert not Casting("tiny-hut", foe=WEAK | {"size": "huge"}).cast("time=before").zones


@pytest.mark.parametrize(
    ("slot", "foe", "hurt"),
    [(3, WEAK, 6), (5, WEAK, 10), (3, WEAK | {"resistances": ["necrotic"]}, 3)],
)
def test_vampiric_touch_heals_half_each_time(slot, foe, hurt):
    table = Casting("vampiric-touch", foe=foe)
    table.play("gm damage mage 50")
    table.cast(f"foe slot={slot}").turn("mage", "use vampiric-touch-again foe")
    assert (table.lost("foe"), table.lost("mage")) == (2 * hurt, 50 - 2 * (hurt // 2))


def test_water_breathing():
    assert Casting("water-breathing").cast("pal mage").number("has", "pal", "breathes-water")


def test_water_walk():
    rows = ["." * 40] * 11 + ["~" * 40] * 19
    table = Casting("water-walk", gap=9, map={"rows": rows}).cast("mage")
    table.play("mage move 10,13")
    assert table["mage"].moved == 15 and table.turn("pal", "move 9,13")["pal"].moved == 30


def test_wind_wall_buffets_and_stops_arrows_gas_and_small_fliers():
    bat = WEAK | {"size": "small", "speed": 0, "speeds": {"fly": 15}}
    giant = ARMED | {
        "size": "huge",
        "gear": ["rock"],
        "actions": [weapon("Rock", "10", "bludgeoning", range=90)],
    }
    others = {"orc": (WEAK, (14, 12)), "bat": (bat, (15, 8)), "giant": (giant, (22, 11))}
    foe = mage("fire-bolt", "fog-cloud")
    table = Casting("wind-wall", foe=foe, gap=8, others=others).cast("14,10").turn("foe")
    table.refuses("foe use bow mage", "Wind Wall")
    table.play("foe use fire-bolt pal")
    table.turn("bat").refuses("bat move 13,8")
    assert (table.lost("orc"), table.turn("giant", "use rock pal").lost("pal")) == (8, 12)
    assert (14, 10) in table.turn("foe", "use fog-cloud 17,10").zones[1].gaps


@pytest.mark.parametrize("aim", ["foe", "15,15 at=space"])
def test_conjure_animals_needs_a_place_in_sight(aim):
    Casting("conjure-animals", gap=6, map=DARK).refuses(
        f"mage use conjure-animals {aim}", "sight|cannot see"
    )


@pytest.mark.parametrize(
    ("spell", "aim", "there"),
    [("levitate", "pal", "pal"), ("major-image", "20,20 slot=4", "at=major-image slot=4")],
)
def test_dispel_magic_finds_a_spell_where_it_is_and_not_on_its_caster(spell, aim, there):
    table = Casting("dispel-magic", foe=mage(spell), gap=4).turn("foe", f"use {spell} {aim}")
    before = table.badges("foe")
    assert table.turn("mage").cast("foe slot=4").badges("foe") == before
    assert not table.turn("mage").cast(there).badges("foe") and before


def test_the_revived_keep_their_curses_and_conditions_less_one_exhaustion():
    table = Casting("revivify", foe=mage("bestow-curse"), pal=WEAK | {"hero": True})
    table.play(*(f"gm add pal {each}" for each in ("poisoned", "exhaustion", "exhaustion")))
    table.turn("foe", "move 10,11", "use bestow-curse pal slot=5 option=missing")
    table.play("gm damage pal 1000")
    table.turn("mage").cast()
    assert table.badges("pal") == {"poisoned", "exhaustion", "cursed", "prone"}
    assert table.number("exhaustion", "pal") == 1


def test_a_zombie_uses_up_a_corpse():
    table = Casting("animate-dead", "revivify", others={"orc": (WEAK, (35, 25))})
    table.play("gm damage foe 500")
    table.cast("11,10 option=zombie time=before").refuses("mage use revivify", "no body")


def test_a_pack_or_a_phantasm_may_hang_over_the_edge_of_the_map():
    walled = {"width": 17, "height": 11, "walls": [[2, 2, 2, 4]]}
    assert Casting("conjure-animals", gap=4, map=walled).cast("16,5 at=space").zones
    assert Casting("phantasmal-force", gap=6, map=walled).cast("foe").turn("foe").lost("foe") == 4


def test_the_pack_stops_short_of_an_occupied_space():
    table = Casting("conjure-animals", gap=6).cast("10,11 at=space")
    table.play("mage use move-conjure-animals 16,10")
    assert (table.zones[0].params["x"], table.lost("foe")) == (14, 6)


def test_slow_takes_the_six_that_its_caster_picks():
    orcs = {f"orc{n}": (WEAK, (12 + n, 10)) for n in range(7)}
    table = Casting("slow", others=orcs).cast("11,8")
    table.play("answer orc6", "answer orc5")
    table.reload()
    table.play("answer the-nearest")
    assert [name for name in ("foe", *orcs) if not table.has(name, "slow")] == ["orc3", "orc4"]


def test_sleet_storm_douses_the_maps_flames():
    table = Casting("sleet-storm", map=lit_by("fire-bowl", (14, 10))).cast("17,10")
    table.play("mage use drop-concentration")
    assert light(table, "foe") == "dark"


def test_haste_gives_no_action_to_one_who_may_take_none():
    table = Casting("haste", foe=mage("command")).cast("pal")
    table.turn("foe", "use command pal option=halt").turn("pal")
    table.refuses("pal use hasted-action", "forbids")


def test_one_who_cannot_be_frightened_still_drops_what_it_holds():
    table = Casting("fear", foe=ARMED | {"condition_immunities": ["frightened"]}).cast("13,10")
    assert table.badges("foe") == {"empty-handed"}


def test_mist_drinks_no_potion():
    pal = {"class": "fighter", "items": [{"item": "potion-of-healing"}]}
    table = Casting("gaseous-form", pal=pal).cast("pal").turn("pal")
    table.refuses("pal use potion-of-healing pal", "Gaseous Form")


def test_a_glyph_stores_its_spell_with_an_option_and_a_higher_slot():
    table = Casting("glyph-of-warding", "chromatic-orb", gap=5)
    table.cast("11,11 store=chromatic-orb-cold stored-slot=highest time=before")
    table.play("gm place mage 2,2", "gm place pal 2,3")
    table.turn("foe", "move 12,11")
    assert (table.last("cold").total, table["mage"].pools["slot-3"]) == (10, 2)


def test_major_image_needs_a_spot_in_sight():
    Casting("major-image", map=DARK).refuses("mage use major-image 15,15", "cannot see")


def test_nondetection_hides_from_a_detection_but_not_from_a_true_strike():
    foe = mage("nondetection", **FIEND)
    table = Casting("detect-evil-and-good", "true-strike", foe=foe, caster={"gear": ["sword"]})
    table.turn("foe", "use nondetection foe").turn("mage").cast()
    assert not any("senses" in note for note in table.notes)
    assert table.turn("mage", "use true-strike foe").lost("foe") == 14


def test_a_hut_is_dim_or_dark_at_its_casters_word():
    table = Casting("tiny-hut", gap=6).cast("time=before")
    table.play("mage use darken-the-hut")
    assert light(table, "pal") == "dark"


def test_no_familiar_delivers_a_vampiric_touch():
    table = Casting("find-familiar", "vampiric-touch", gap=3).cast("12,10 time=before")
    table.refuses("mage use vampiric-touch foe", "within 5 ft")


@pytest.mark.parametrize(("kind", "barred"), [("fey", True), ("fiend", False), ("undead", True)])
def test_a_magic_circle_wards_against_any_choice_of_kinds(kind, barred):
    table = Casting("magic-circle", foe=WEAK | {"type": kind}, gap=5)
    table.cast("10,10 kind=fey-undead time=before")
    assert ("Target Magic Circle" in table.edges("foe", "bow", "mage")) == barred


def test_the_ethereal_reach_one_who_blinks_but_not_one_inside_stone():
    table = Casting("blink", foe=mage("etherealness"), pal=mage("meld-into-stone")).cast()
    table.play("mage end", "foe use etherealness")
    table.turn("pal", "use meld-into-stone").turn("mage", "end", d6=[4])
    table.refuses("foe use bow pal", "inside the stone")
    table.play("foe use sword mage")
    assert table.lost("mage") == 10


def test_a_flier_is_slowed_by_a_swarm_that_fills_the_air():
    foe = TOUGH | {"speeds": {"fly": 60}}
    table = Casting("insect-plague", foe=foe, gap=11).cast("16,10")
    assert table.turn("foe", "move 19,10 mode=fly")["foe"].moved == 15
