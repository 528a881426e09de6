"""Spells of levels 0 to 3 where they meet fliers, cliffs, grapples and each other."""

import pytest
from dnd5e_casters import FAR_OFF, TOUGH, WEAK, Casting, mage

from fracas_dnd5e import senses

FLIER = {"speeds": {"fly": 60, "hover": True}}
BIRD = WEAK | FLIER
CLIFF = {"heights": ["0" * 12 + "9" * 28] * 30}
"""From column 12 on, the ground is 45 ft up."""


def aloft(table, **feet):
    for who, height in feet.items():
        table[who].height = height // 5
    return table


# Heights


@pytest.mark.parametrize("who", ["mage", "foe"])
def test_the_range_of_an_area_counts_height(who):
    table = Casting("shatter", caster=FLIER, foe=BIRD, gap=4)
    aloft(table, **{who: 65}).refuses("mage use shatter 14,10", "65 ft (up|down), reaches 60 ft")
    assert aloft(table, **{who: 60}).cast("14,10").lost("foe") == 6


def test_grease_cannot_be_laid_from_higher_than_its_range():
    table = aloft(Casting("grease", caster=FLIER, foe=BIRD, gap=4), mage=90, foe=90)
    table.refuses("mage use grease 14,10", "90 ft down")


def test_an_area_aimed_between_fliers_is_placed_among_them():
    others = {"bat": (BIRD, (20, 10)), "pal2": (WEAK, (19, 11))}
    table = aloft(Casting("fireball", foe=BIRD, gap=8, others=others), foe=60, bat=60)
    table.cast("19,10")
    assert [table.lost(who) for who in ("foe", "bat", "pal2")] == [16, 16, 0]


def test_a_cube_catches_a_flier_that_is_not_at_its_corner():
    table = aloft(Casting("hypnotic-pattern", foe=BIRD, gap=4), foe=60).cast("12,8")
    assert table.has("foe", "charmed")


@pytest.mark.parametrize(("feet", "lost"), [(0, 0), (60, 4)])
def test_thunderwave_starts_at_the_height_of_its_caster(feet, lost):
    table = aloft(Casting("thunderwave", caster=FLIER, foe=BIRD), mage=60, foe=feet)
    assert table.cast("11,9").lost("foe") == lost


@pytest.mark.parametrize(
    ("aim", "lost"), [("16,10", (16, 0)), ("12,10", (0, 16)), ("25,10", (16, 0))]
)
def test_a_line_passes_under_a_flier_or_is_tilted_up_at_it(aim, lost):
    table = Casting("lightning-bolt", gap=6, others={"pal2": (BIRD, (12, 10))})
    aloft(table, pal2=30).cast(aim)
    assert (table.lost("foe"), table.lost("pal2")) == lost


@pytest.mark.parametrize(("feet", "caught"), [(10, True), (30, False)])
def test_a_cone_is_as_tall_as_it_is_wide(feet, caught):
    table = Casting("fear", gap=2, others={"bat": (BIRD, (15, 10))})
    aloft(table, bat=feet).cast("12,10")
    assert (table.has("foe", "frightened"), table.has("bat", "frightened")) == (True, caught)


@pytest.mark.parametrize(("feet", "after"), [(30, 0), (60, 60)])
def test_misty_step_reaches_the_ground_only_from_30_ft(feet, after):
    table = aloft(Casting("misty-step", caster=FLIER, gap=4), mage=feet).cast("12,12")
    assert (table["mage"].at, table["mage"].height * 5) == ((12, 12), after)


def test_no_short_teleport_climbs_a_higher_cliff():
    table = Casting("misty-step", "blink", gap=4, map=CLIFF)
    table.refuses("mage use misty-step 12,12", "45 ft up, reaches 30 ft")
    table.play("mage use blink", "mage end", d6=[6])
    table.turn("pal", "end").refuses("mage use teleport 12,12", "45 ft up, reaches 10 ft")


# Two castings of one spell


@pytest.mark.parametrize(("first", "second", "lost"), [(3, 3, 6), (5, 3, 10), (3, 4, 8)])
def test_of_two_spirit_guardians_only_the_more_potent_strikes(first, second, lost):
    table = Casting("spirit-guardians", pal=mage("spirit-guardians")).cast(f"slot={first}")
    table.turn("pal", f"use spirit-guardians slot={second}").turn("foe")
    before = table.lost("foe")
    table.reload()
    table.play("foe end")
    assert table.lost("foe") - before == lost


def test_two_spike_growths_do_not_add_up():
    table = Casting("spike-growth", pal=mage("spike-growth"), gap=8).cast("18,10")
    table.turn("pal", "use spike-growth 18,10").turn("foe", "move 19,10")
    assert table.lost("foe") == 4


@pytest.mark.parametrize(("slot", "hp"), [(2, 485), (3, 490)])
def test_a_second_aid_gives_only_what_it_adds(slot, hp):
    table = Casting("aid").cast("pal")
    table.play("gm damage pal 20")
    assert table.turn("mage").cast(f"pal slot={slot}")["pal"].pools["hp"] == hp


def test_one_attack_roll_uses_up_two_mockeries():
    table = Casting("vicious-mockery", pal=mage("vicious-mockery"))
    table.turn("pal", "use vicious-mockery foe").turn("mage").cast("foe")
    assert not table.turn("foe", "use sword mage").has("foe", "mocked")


# The rest


def test_spike_growth_tears_one_who_is_dragged_through_it():
    table = Casting("spike-growth").cast("15,11")
    table.turn("mage", "use grapple foe", "move 10,12")
    assert (table["foe"].at, table.lost("foe"), table.lost("mage")) == ((11, 12), 8, 0)


def test_fear_drives_by_the_safest_route():
    table = Casting("fear", pal=mage("moonbeam"))
    table.turn("pal", "use moonbeam 24,11").turn("mage").cast("12,10").turn("foe")
    assert (table["foe"].at[0], table.lost("foe")) == (23, 0)


def test_a_familiar_cannot_attack_but_can_use_dragons_breath():
    table = Casting("find-familiar", "dragons-breath", gap=2).cast("11,10 time=before")
    table.play("mage use dragons-breath owl-1")
    table.turn("owl-1").refuses("owl-1 use talons foe", "Familiar")
    table.play("owl-1 use exhale 13,10")
    assert table.lost("foe") == 6


def test_a_familiar_makes_no_unarmed_strike():
    table = Casting("find-familiar", foe="rat", gap=2).cast("11,10 time=before")
    table.turn("owl-1").refuses("owl-1 use shove foe", "Familiar")


def test_suggestion_needs_to_be_understood():
    Casting("suggestion", foe="wolf").refuses("mage use suggestion foe", "understands")


def test_chill_touch_keeps_a_20_on_a_death_save_from_healing():
    table = Casting("chill-touch", foe=WEAK | {"hero": True, "hp": 20}, others=FAR_OFF)
    table.play("gm damage foe 19")
    table.cast("foe").play("mage end", d20=[20])
    assert (table["foe"].pools["hp"], table["foe"].death_successes) == (0, 1)


def test_dispel_magic_on_a_creature_does_not_let_it_hear_in_silence():
    table = Casting("silence", gap=8, pal=mage("dispel-magic")).cast("18,10")
    assert table.turn("pal", "use dispel-magic foe").has("foe", "deafened")
    assert "Silence is dispelled" not in table.notes


def test_a_spell_that_ends_its_casters_own_haste_is_never_finished():
    table = Casting("haste", "moonbeam").cast("mage").turn("mage", "use moonbeam 11,10")
    assert table.has("mage", "incapacitated")
    assert (table.lost("foe"), table["mage"].pools["slot-2"]) == (0, 4)


def test_dispel_magic_ends_a_spell_that_is_only_concentration():
    table = Casting("detect-thoughts", pal=mage("dispel-magic")).cast()
    assert not table.turn("pal", "use dispel-magic mage").has("mage", "concentrating")


# Theater of the mind


def mapless(*spells, **more):
    """`orc` is seated further off than a bow or a spell reaches, so it is staged for those."""
    return Casting(*spells, theater=True, others=FAR_OFF, **more)


@pytest.mark.parametrize(
    ("spell", "condition"),
    [("web", "restrained"), ("grease", "prone"), ("silence", "deafened"), ("sleet-storm", "prone")],
)
def test_with_no_map_a_lasting_area_takes_in_all_who_are_named(spell, condition):
    table = mapless(spell).cast("foe orc").turn("orc")
    assert [table.has(who, condition) for who in ("foe", "pal", "orc")] == [True, False, True]


@pytest.mark.parametrize("spell", ["darkness", "fog-cloud"])
def test_with_no_map_one_in_the_dark_stays_unseen(spell):
    table = mapless(spell, "sacred-flame").cast("foe orc").turn("mage")
    table.refuses("mage use sacred-flame orc", "seen")


def test_with_no_map_spirit_guardians_strike_the_named_until_they_step_clear():
    table = mapless("spirit-guardians").cast("foe orc")
    table.reload()
    table.turn("foe", "use step-clear").turn("mage")
    assert (table.lost("foe"), table.lost("orc")) == (6, 12)


def test_with_no_map_a_shot_takes_nobody_into_an_aura():
    table = mapless("spirit-guardians").cast("foe").turn("mage", "use bow orc")
    table.turn("orc", "use bow mage")
    assert table.lost("orc") == 10


def test_with_no_map_a_shot_takes_nobody_out_of_a_web():
    table = mapless("web").cast("orc").turn("orc").turn("mage", "use bow orc")
    assert table.has("orc", "restrained")


def test_with_no_map_a_moonbeam_is_moved_onto_all_who_are_named():
    table = mapless("moonbeam").cast("pal").turn("mage", "use move-moonbeam foe orc")
    assert (table.lost("foe"), table.lost("orc")) == (4, 4)


def test_with_no_map_a_flaming_sphere_stays_beside_its_target():
    table = mapless("flaming-sphere").cast("orc").turn("mage")
    assert (table.lost("orc"), table.lost("mage")) == (4, 0)


def test_with_no_map_an_ice_knife_bursts_among_those_beside_its_target():
    table = mapless("ice-knife").turn("pal", "use sword orc").turn("mage").cast("orc")
    assert [table.lost(who) for who in ("orc", "pal", "mage")] == [16, 4, 0]


# Things that act from a place of their own


def test_a_flaming_sphere_rolls_round_a_creature_but_never_through_one():
    corridor = {"walls": [[11, 10, 25, 10], [11, 11, 25, 11]]}
    table = Casting("flaming-sphere", gap=4, map=corridor).cast("12,10 at=space")
    table.refuses("mage use move-flaming-sphere 16,10", "in its way")
    table = Casting("flaming-sphere", gap=4).cast("12,10 at=space")
    table.play("mage use move-flaming-sphere 16,10")
    assert (table.zones[0].params["x"], table.lost("foe")) == (16, 0)


@pytest.mark.parametrize(("at", "bonus"), [((16, 10), 0), ((15, 14), 2)])
def test_cover_from_a_leap_of_chain_lightning_is_judged_from_the_first_target(at, bonus):
    others = {"orc": (WEAK, at), "screen": (WEAK, (15, 12))}
    table = Casting("chain-lightning", gap=5, others=others).cast("foe orc")
    assert table.save.total == 10 - 9 + bonus


@pytest.mark.parametrize(
    ("size", "to", "barks"), [("small", 20, 1), ("small", 21, 0), ("tiny", 20, 0)]
)
def test_a_faithful_hound_barks_at_the_unseen_within_30_ft(size, to, barks):
    table = Casting("faithful-hound", foe=WEAK | {"size": size}, gap=13).cast("14,10")
    table.play("gm add foe invisible")
    table.turn("foe", f"move {to},10")
    assert sum("barks" in each for each in table.notes) == barks


@pytest.mark.parametrize("spell", ["arcane-sword", "conjure-fey"])
def test_what_attacks_as_it_appears_is_moved_only_on_later_turns(spell):
    table = Casting(spell, gap=4).cast("foe")
    table.refuses(f"mage use move-{spell} 13,13", "later turn")
    assert table.turn("mage", f"use move-{spell} 13,13").zones[0].params["y"] == 13


def test_a_teleport_within_a_private_sanctum_goes_neither_in_nor_out():
    table = Casting("private-sanctum", "misty-step").cast("8,8 time=before")
    assert table.turn("mage", "use misty-step 12,12")["mage"].at == (12, 12)


def test_locate_animals_or_plants_finds_the_nearest_beast_unseen():
    others = {"wolf": ("wolf", (20, 10)), "bat": ("bat", (25, 10))}
    table = Casting("locate-animals-or-plants", others=others)
    table.play("gm add wolf invisible")
    assert [each for each in table.cast().notes if "senses" in each] == [
        "Mage senses where Wolf is"
    ]
    assert not table.turn("foe").has("wolf", "located")


def test_a_card_gives_a_range_that_is_beyond_any_map():
    assert "500 miles" in Casting("project-image").offer("mage", "project-image").text


def test_a_wind_wall_keeps_a_cloud_to_its_own_side():
    table = Casting("wind-wall", foe=mage("stinking-cloud"), gap=12).cast("13,10")
    table.turn("foe", "use stinking-cloud 15,10")
    cloud = table.table.fight.board.grid.unpack(table.table.fight.zone_cells(table.zones[-1]))
    assert min(x for x, _ in cloud) == 14


def test_a_cloudkill_does_not_drift_through_a_wind_wall():
    table = Casting("cloudkill", foe=mage("wind-wall"), gap=20).cast("18,10")
    table.turn("foe", "use wind-wall 20,10 shape=south")
    for _ in range(3):
        table.play("foe end", "pal end")
        table.play(*["auto"] * bool(table.question))
        table.turn("foe")
    assert table.zones[0].params["x"] < 20


def test_telekinesis_works_a_door_60_ft_away():
    table = Casting("telekinesis", map={"doors": [{"at": [22, 10, 22, 11]}]})
    table.cast("option=a-door-or-an-object effect=open-door-1")
    assert [*table.table.fight.state.open_doors] == [0]
    table.turn("mage", "use telekinesis-again option=a-door-or-an-object effect=shut-door-1")
    assert not table.table.fight.state.open_doors


def test_transport_via_plants_may_lead_to_a_tree_on_the_map():
    rows = ["." * 40] * 9 + ["." * 11 + "T" + "." * 18 + "T" + "." * 9] + ["." * 40] * 20
    table = Casting("transport-via-plants", gap=4, map={"rows": rows}).cast("11,10 to=tree-30-9")
    table.play("mage move 11,10")
    x, y = table["mage"].at
    assert table["mage"].state == "up" and max(abs(x - 30), abs(y - 9)) == 1


@pytest.mark.parametrize(("cr", "state"), [(0, "fled"), (0.125, "up")])
def test_an_animal_messenger_of_cr_0_leaves_the_fight(cr, state):
    beast = WEAK | {"type": "beast", "size": "tiny", "cr": cr}
    table = Casting("animal-messenger", foe=beast, others=FAR_OFF).cast("foe")
    assert table["foe"].state == state


def test_a_lasting_line_does_not_reach_through_a_prismatic_wall():
    table = Casting("prismatic-wall", "gust-of-wind", gap=9).cast("13,10")
    assert table.turn("mage", "use gust-of-wind 15,10").turn("pal")["foe"].at == (19, 10)


@pytest.mark.parametrize(
    ("spell", "how", "enter", "left"),
    [
        ("demiplane", "", "go-through-the-door-1", {"prone"}),
        ("magnificent-mansion", "time=before", "enter-the-mansion-1", set()),
    ],
)
def test_whoever_is_beyond_a_door_is_out_as_soon_as_it_is_dismissed(spell, how, enter, left):
    table = Casting(spell, gap=5).cast(f"12,12 {how}")
    table.play("mage move 12,12", f"mage use {enter}", "mage use come-out")
    assert not table.badges("mage")
    table.play(f"mage use {enter}")
    assert table.badges("mage")
    table.play("mage use dismiss-spell")
    assert table.badges("mage") == left


def test_a_draconic_spirits_breath_is_part_of_its_multiattack():
    it, table = "draconic-spirit-1", Casting("summon-dragon", gap=4).cast("12,11 slot=6")
    table.turn(it, "use breath-weapon foe").refuses(f"{it} use dodge")
    table.play(*[f"{it} use rend foe"] * 3)
    table.refuses(f"{it} use rend foe")
    table.turn(it, *["use rend foe"] * 3).refuses(f"{it} use rend foe")


@pytest.mark.parametrize(("ground", "feet"), [("%", 10), (":", 20), ("~", 20)])
def test_speak_with_plants_clears_only_plants(ground, feet):
    table = Casting("speak-with-plants", gap=9, map={"rows": ["." * 11 + ground * 29] * 30})
    table.cast("option=clear").play("mage move 12,10")
    assert table["mage"].moved == feet


def test_a_familiar_is_no_cover_against_the_touch_that_it_delivers():
    table = Casting("find-familiar", "shocking-grasp", gap=3, foe=WEAK | {"ac": 17})
    table.cast("12,10 time=before").play("mage use shocking-grasp foe")
    assert table.lost("foe") == 2


@pytest.mark.parametrize(("slot", "said"), [(8, "holds"), (9, "is dispelled")])
def test_only_a_ninth_level_dispel_magic_opens_a_prison(slot, said):
    table = Casting("imprisonment", "dispel-magic").cast("foe option=chaining time=before")
    table.turn("mage", f"use dispel-magic foe slot={slot}")
    assert (table.notes[-1], table.has("foe", "chained")) == (f"Imprisonment {said}", slot == 8)


def test_a_wind_walker_cannot_ready_and_floats_down_when_it_ends():
    table = Casting("wind-walk", gap=9).cast("mage time=before")
    table.refuses("mage use ready", "only Dash")
    table.play("mage use rise feet=60", "mage use dismiss-spell")
    assert (table["mage"].height, table.lost("mage"), table.badges("mage")) == (0, 0, set())


def test_the_save_to_be_cured_of_a_contagion_is_made_while_poisoned():
    foe = WEAK | {"saves": {}}
    table = Casting("contagion", "heal", foe=foe).cast("foe option=constitution")
    assert table.turn("mage", "use heal foe", d20=[20, 2]).has("foe", "poisoned")
    assert not table.turn("mage", "use heal foe", d20=[20, 15]).has("foe", "poisoned")


def test_mislead_hides_its_caster_until_just_after_a_spell():
    table = Casting("mislead", "fire-bolt", "blur", gap=6).cast()
    assert table.has("mage", "invisible")
    table.turn("mage", "use fire-bolt foe")
    assert [each.edge for each in table.last("attack").modifiers if each.edge] == [1]
    assert not table.has("mage", "invisible")
    table = Casting("mislead", "mage-armor").cast().turn("mage", "use mage-armor mage")
    assert not table.has("mage", "invisible")


@pytest.mark.parametrize(("gap", "seen"), [(12, True), (13, False)])
def test_the_ethereal_rise_at_double_cost_and_see_60_ft(gap, seen):
    table = Casting("etherealness", gap=gap).cast()
    table.play("mage use rise feet=10")
    fight = table.table.fight
    assert table["mage"].moved == 20
    assert fight.rules.notices(fight, table["mage"], table["foe"]) == seen


def test_a_save_that_would_end_a_fear_is_a_save_against_being_frightened():
    fiend, calm = mage("weird", type="fiend"), {"saves": {"wis": 30}}
    table = Casting("protection-from-evil-and-good", foe=fiend, gap=12, caster=calm)
    table.turn("foe", "use weird 7,10").turn("mage").cast("pal").turn("pal", "end")
    assert [each.edge for each in table.last("wisdom save").modifiers if each.edge] == [1]


def test_three_failures_do_not_free_one_who_cannot_be_petrified():
    foe = WEAK | {"condition_immunities": ["petrified"]}
    table = Casting("flesh-to-stone", foe=foe).cast("foe")
    for _ in range(4):
        table.turn("pal")
    assert table.badges("foe") == {"restrained"}


def test_no_sensor_appears_in_a_private_sanctum_or_flies_into_one():
    table = Casting("private-sanctum", foe=mage("arcane-eye"), gap=5)
    table.cast("8,8 side=20 option=sealed time=before").turn("foe", "use arcane-eye 11,9")
    assert [each.name for each in table.zones] == ["Private Sanctum"]
    table.turn("foe", "use arcane-eye 13,9").refuses("foe use move-arcane-eye 11,9", "no way")
    table.play("foe use move-arcane-eye 12,9")


def test_darkness_dispels_all_four_dancing_lights():
    table = Casting("dancing-lights", foe=mage("darkness")).cast("20,10")
    table.turn("foe", "use darkness 20,10")
    assert [each.name for each in table.zones] == ["Darkness"] and not table.badges("mage")


def test_speak_with_plants_parts_an_entangle_as_far_as_it_reaches():
    table = Casting("speak-with-plants", foe=mage("entangle"), gap=9)
    table.turn("foe", "use entangle 9,15").turn("mage").cast("option=clear")
    table.play("mage move 10,16")
    assert table["mage"].moved == 30
    assert table.turn("mage", "move 10,18")["mage"].moved == 20


@pytest.mark.parametrize(
    ("spell", "how"), [("enlarge-reduce", "option=enlarge"), ("polymorph", "")]
)
def test_nobody_grows_through_a_wall(spell, how):
    corridor = {"walls": [[0, 10, 40, 10], [0, 11, 40, 11]]}
    table = Casting(spell, pal=WEAK | {"cr": 8}, gap=6, map=corridor).cast(f"pal {how}")
    assert table["pal"].at == (9, 10) and table.number("size", "pal") > table.number("size", "foe")


def test_an_image_is_projected_beyond_a_wall():
    table = Casting("project-image", map={"walls": [[15, 0, 15, 30]]}).cast("20,12")
    assert table.zones[0].cells == [(20, 12)]


@pytest.mark.parametrize("spell", ["spiritual-weapon", "arcane-sword"])
def test_a_floating_weapon_does_not_pass_a_wall_of_force(spell):
    table = Casting(spell, foe=mage("wall-of-force"), gap=7).cast("12,10 at=space")
    table.turn("foe", "use wall-of-force 14,10").turn("mage")
    table.refuses(f"mage use move-{spell} 16,10", "behind Wall of Force")
    table.play(f"mage use move-{spell} 13,12")


def test_a_devils_glaive_reaches_through_an_antilife_shell():
    table = Casting("antilife-shell", gap=8, others={"devil": ("bearded-devil", (7, 10))}).cast()
    assert table.turn("devil", "use infernal-glaive pal").lost("pal") == 2 + 3


def test_nobody_mocks_one_who_is_unseen_and_in_a_silence():
    table = Casting("vicious-mockery", foe=mage("silence"), gap=7).turn("foe", "use silence 17,10")
    assert table.turn("mage").cast("foe").lost("foe") == 2
    table.play("gm add foe invisible")
    table.turn("mage").refuses("mage use vicious-mockery foe", "Silence")


def test_scrying_follows_one_who_fails_its_save():
    table = Casting("scrying", gap=9, map={"walls": [[15, 0, 15, 30]]})
    fight = table.table.fight
    assert not senses.in_view(fight, table["mage"], table["foe"])
    table.cast("time=before").turn("foe", "move 25,12")
    assert table.has("foe", "scried") and senses.in_view(fight, table["mage"], table["foe"])
    assert not Casting("scrying", foe=TOUGH).cast("time=before").zones


@pytest.mark.parametrize("faces", [[2], [20, 2]])
def test_an_earthquake_that_fells_its_caster_still_shakes_the_others(faces):
    table = Casting("earthquake", foe=TOUGH, pal=TOUGH)
    table.table.do(f"dice d20 always {faces[0]}")
    table.table.do("mage use earthquake 15,10")
    if faces[1:]:
        table.table.do(f"dice d20 always {faces[1]}")
        table.table.do("mage end")
    saves = [each.by for each in table.rolls if "Dexterity" in each.purpose]
    assert sorted(saves) == sorted(["foe", "mage", "pal"] * len(faces))
    assert table.has("mage", "prone") and not table.zones


def test_a_dismissed_phantom_steed_takes_a_minute_to_fade():
    table = Casting("phantom-steed", gap=8).cast("10,11 time=before")
    table.play("mage use mount-1", "mage use dismiss-spell")
    states = [table.turn("mage")["phantom-steed-1"].state for _ in range(10)]
    assert states == ["up"] * 9 + ["fled"]


def test_of_two_castings_with_no_concentration_only_one_strikes():
    table = Casting("forbiddance", foe=WEAK | {"type": "fiend"}).cast("time=before")
    assert table.cast("time=before").turn("pal").lost("foe") == 10
    table = Casting("grease", foe=TOUGH, gap=4).cast("14,10").turn("mage").cast("14,10")
    before = len(table.rolls)
    assert len(table.turn("pal").rolls) == before + 1


def test_two_glyphs_in_one_place_both_go_off():
    table = Casting("glyph-of-warding", gap=4).cast("11,11 time=before").cast("11,11 time=before")
    assert table.turn("foe", "move 12,12").lost("foe") == 2 * 10


@pytest.mark.parametrize(
    ("start", "to", "who"), [("12,14", "16,10", "foe"), ("16,10", "9,14", "orc")]
)
def test_a_moonbeam_is_moved_up_a_cliff_or_down_it(start, to, who):
    cliff = {"heights": ["0" * 13 + "9" * 27] * 30}
    table = Casting("moonbeam", gap=6, map=cliff, others={"orc": (WEAK, (9, 14))}).cast(start)
    before = table.turn("mage").lost(who)
    table.play(f"mage use move-moonbeam {to}")
    assert table.lost(who) - before == 4


@pytest.mark.parametrize(("form", "lost", "cushion"), [("frog", 3, 0), ("wolf", 0, 7)])
def test_a_flier_that_is_polymorphed_falls_on_its_temporary_hit_points(form, lost, cushion):
    table = aloft(Casting("polymorph", foe=BIRD | {"cr": 1}, gap=3), foe=20).cast(
        f"foe form={form}"
    )
    assert (500 - table["foe"].pools["hp"], table["foe"].temp_hp) == (lost, cushion)
    assert table.has("foe", "transformed") == bool(cushion)


def test_a_tsunami_carries_nobody_through_a_wall():
    table = Casting("tsunami", gap=8, map={"walls": [[24, 0, 24, 30]]}).cast("18,10 time=before")
    assert table.turn("mage")["foe"].at == (23, 10)


@pytest.mark.parametrize(
    "line", ["mind-spike pal", "scrying kind=pal time=before", "locate-animals-or-plants kind=pal"]
)
def test_no_spell_finds_or_watches_a_blank_mind(line):
    table = Casting("mind-blank", foe=mage(line.split()[0]), pal=WEAK | {"type": "beast"}, gap=5)
    table.cast("pal").turn("foe", f"use {line}")
    assert table.badges("pal") == {"mind-blank"}


@pytest.mark.parametrize("saves", [WEAK, TOUGH])
def test_a_flier_dances_in_the_air(saves):
    table = Casting("irresistible-dance", foe=saves | {"speeds": {"fly": 60}}, gap=3)
    aloft(table, foe=20).cast("foe").turn("foe").refuses("foe move 14,10")
    assert (table["foe"].height, table.lost("foe")) == (4, 0)


@pytest.mark.parametrize(("spell", "aim"), [("project-image", "12,12"), ("mislead", "")])
def test_a_double_that_its_maker_sees_from_goes_out_of_sight(spell, aim):
    table = Casting(spell, map={"walls": [[14, 0, 14, 30]]}).cast(aim)
    assert table.turn("mage", f"use move-{spell} 18,12").zones[0].cells == [(18, 12)]
