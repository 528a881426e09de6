"""Spells of level 2. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import FAR_OFF, PLAIN, TOUGH, WEAK, Casting, mage
from dnd5e_lab import weapon
from test_dnd5e_spells_cantrips import light, lit_by

from fracas import events
from fracas_dnd5e import d20, senses

ARMED = WEAK | {"gear": ["sword", "bow"]}
DARK = {"light": "dark"}


def check(table, who, ability, skill=None):
    return d20.check(table.table.fight, table[who], ability, skill)


def edge_of_check(table, who, ability):
    return check(table, who, ability).edge


def sees(table, viewer, target):
    return senses.can_see(table.table.fight, table[viewer], table[target])


@pytest.mark.parametrize(("slot", "first", "later"), [(2, 8, 4), (4, 12, 8)])
def test_acid_arrow_burns_again_once_or_splashes_for_half(slot, first, later):
    table = Casting("acid-arrow").cast(f"foe slot={slot}")
    assert table.turn("foe").lost("foe") == first
    assert table.turn("pal").turn("pal").lost("foe") == first + later
    missed = Casting("acid-arrow", foe=TOUGH).cast(f"foe slot={slot}")
    assert missed.turn("pal").lost("foe") == first // 2


@pytest.mark.parametrize(("slot", "more"), [(2, 5), (4, 15)])
def test_aid_raises_hit_points_and_their_maximum(slot, more):
    table = Casting("aid", pal=WEAK | {"hero": True})
    table.play("gm damage pal 500")
    table.cast(f"pal mage foe slot={slot}")
    assert (table["pal"].pools["hp"], table["pal"].state) == (more, "up")
    assert table["mage"].pools["hp"] == table.number("max_hp", "mage") == 100 + more
    table.play("mage use dismiss-spell")
    assert table["mage"].pools["hp"] == 100


def test_alter_self_grows_claws_and_then_gills():
    fist = weapon("Unarmed Strike", "1", "bludgeoning", reach=5, properties=["unarmed"])
    foe = WEAK | {"immunities": ["bludgeoning"]}
    table = Casting("alter-self", foe=foe, caster={"actions": [fist]}).cast("option=claws")
    table.turn("mage", "use unarmed-strike foe")
    assert (table.lost("foe"), table.last("attack").total) == (2 + 4, 10 + 2 + 4)
    table.turn("mage", "use alter-self-again option=gills")
    assert table.number("speed", "mage", "swim") == 30
    assert table.turn("mage", "use unarmed-strike foe").lost("foe") == 6


def test_arcane_lock_holds_a_door_against_foes_until_knock():
    doors = {"doors": [{"at": [11, 10, 11, 11]}]}
    table = Casting("arcane-lock", foe=mage("knock"), map=doors).cast()
    assert not table.offer("mage", "door-1").why_not
    table.turn("foe").refuses("foe use door-1", "Arcane Lock holds it shut")
    table.play("foe use knock")
    assert not table.offer("foe", "door-1").why_not
    table.table.fight.state.round += 100
    table.turn("foe").refuses("foe use door-1", "Arcane Lock holds it shut")


def test_a_masked_humanoid_cannot_be_held():
    table = Casting("arcanists-magic-aura", foe=mage("hold-person")).cast("pal option=ooze")
    table.turn("foe").refuses("foe use hold-person pal", "Humanoid")


@pytest.mark.parametrize(("ac", "now"), [(10, 17), (19, 19)])
def test_barkskin(ac, now):
    assert Casting("barkskin", pal=WEAK | {"ac": ac}).cast("pal").number("ac", "pal") == now


@pytest.mark.parametrize(("option", "kind"), [("blindness", "blinded"), ("deafness", "deafened")])
def test_blindness_deafness_lasts_until_a_save(option, kind):
    table = Casting("blindness-deafness", foe=PLAIN, others={"orc": (WEAK, (20, 20))})
    table.cast(f"foe orc slot=3 option={option}")
    assert table.badges("foe") == table.badges("orc") == {kind} and not table.badges("mage")
    assert not table.turn("foe", "end", d20=[15]).badges("foe")


@pytest.mark.parametrize(
    ("senses", "edges"), [({}, [-1]), ({"blindsight": 10}, []), ({"truesight": 10}, [])]
)
def test_blur(senses, edges):
    table = Casting("blur", foe=WEAK | {"senses": senses}).cast()
    assert [*table.edges("foe", "sword", "mage").values()] == edges


def test_calm_emotions_makes_foes_indifferent_until_one_is_hurt():
    others = {"orc": (WEAK, (17, 10)), "wolf": (WEAK | {"type": "beast"}, (17, 11))}
    table = Casting("calm-emotions", gap=6, others=others).cast("17,10")
    assert not table.badges("wolf")
    table.turn("foe").refuses("foe use bow pal", "Indifferent")
    table.turn("pal", "use bow orc")
    assert not table.badges("foe") and not table.badges("orc")


def test_calm_emotions_suppresses_a_charm_which_then_returns():
    table = Casting("calm-emotions", foe=mage("hypnotic-pattern"), gap=12)
    table.turn("foe", "use hypnotic-pattern 4,8")
    assert table.has("pal", "incapacitated")
    table.turn("mage").cast("6,10").reload()
    assert not table.badges("pal") & {"charmed", "incapacitated"}
    assert table.has("foe", "concentrating") and table.number("immune", "pal", "frightened")
    table.play("mage use drop-concentration")
    assert table.badges("pal") == {"charmed", "incapacitated"}


def test_continual_flame_lights_20_ft_and_20_more_and_can_be_covered():
    table = Casting("continual-flame", gap=8, map=DARK, others={"orc": (WEAK, (19, 10))})
    table.cast("mage")
    assert sees(table, "pal", "foe") and not sees(table, "pal", "orc")
    table.play("mage use cover-1")
    assert not sees(table, "pal", "foe")


def test_darkness_defeats_darkvision_but_not_truesight():
    pal, orc = (WEAK | {"senses": {each: 120}} for each in ("darkvision", "truesight"))
    table = Casting("darkness", gap=6, pal=pal, others={"orc": (orc, (5, 5))}).cast("16,10")
    assert not sees(table, "pal", "foe") and not sees(table, "foe", "pal")
    assert sees(table, "orc", "foe")


def test_darkness_can_be_carried_and_covered():
    table = Casting("darkness", gap=9).cast("option=carried")
    table.play("mage move 10,16")
    assert not sees(table, "foe", "mage") and sees(table, "foe", "pal")
    table.play("mage use cover-1")
    table.reload()
    assert sees(table, "foe", "mage")
    assert not sees(table.turn("mage", "use cover-1"), "foe", "mage")


@pytest.mark.parametrize(
    ("light", "stays"),
    [("flame-blade", False), ("flame-blade slot=3", True), ("continual-flame foe", False)],
)
def test_darkness_dispels_light_of_level_2_or_lower(light, stays):
    table = Casting("darkness", foe=mage("flame-blade", "continual-flame"), gap=9)
    table.turn("foe", f"use {light}").turn("mage").cast("15,10")
    assert bool(table.badges("foe") or table.zones[1:]) == stays


def test_darkvision():
    assert Casting("darkvision").cast("pal").number("sense", "pal", "darkvision") == 150


@pytest.mark.parametrize(("slot", "foe", "hurt"), [(2, WEAK, 6), (4, WEAK, 10), (2, TOUGH, 3)])
def test_dragons_breath_is_the_targets_action_at_the_casters_dc(slot, foe, hurt):
    foe = foe | {"immunities": ["fire"]}
    table = Casting("dragons-breath", foe=foe, gap=2).cast(f"pal slot={slot} option=cold")
    assert table.turn("pal", "use exhale 12,10").lost("foe") == hurt
    assert table.last("dexterity").number == 15


def test_enhance_ability_takes_a_choice_for_each_target():
    table = Casting("enhance-ability").cast("mage pal slot=3 option=wisdom")
    table.play("answer strength")
    assert [edge_of_check(table, who, "str") for who in ("mage", "pal")] == [0, 1]
    assert [edge_of_check(table, who, "wis") for who in ("mage", "pal")] == [1, 0]


def test_enlarge_and_reduce():
    table = Casting("enlarge-reduce", gap=5).cast("pal option=enlarge")
    assert table["pal"].size == 2 and edge_of_check(table, "pal", "str") == 1
    assert table.turn("pal", "use bow foe").lost("foe") == 12
    pin = weapon("Pin", "1", "piercing", reach=5)
    foe = WEAK | {"size": "large", "actions": [*WEAK["actions"], pin]}
    table = Casting("enlarge-reduce", foe=foe).cast("foe option=reduce")
    assert table["foe"].size == 1 and edge_of_check(table, "foe", "str") == -1
    assert table.turn("foe", "use sword mage").turn("foe", "use pin mage").lost("mage") == 8 + 1
    assert not Casting("enlarge-reduce", foe=TOUGH).cast("foe option=reduce").badges("foe")


def test_enthrall_fails_on_those_you_fight():
    table = Casting("enthrall").cast("foe pal")
    assert not table.badges("foe")
    assert check(table, "pal", "wis", "perception").total == 0


@pytest.mark.parametrize(("slot", "hurt"), [(2, 10), (4, 14)])
def test_flame_blade_is_drawn_swung_dropped_and_drawn_again(slot, hurt):
    table = Casting("flame-blade").cast(f"slot={slot}")
    table.play("mage use fiery-blade foe")
    assert (table.lost("foe"), table.number("light", "mage")) == (hurt, 10)
    table.turn("mage", "use let-the-blade-go")
    assert table.number("light", "mage") == 0
    table.play("mage use flame-blade-again", "mage use fiery-blade foe")
    assert table.lost("foe") == 2 * hurt


@pytest.mark.parametrize(("slot", "foe", "hurt"), [(2, WEAK, 4), (3, WEAK, 6), (2, TOUGH, 2)])
def test_flaming_sphere_burns_those_beside_it_and_those_it_rams(slot, foe, hurt):
    table = Casting("flaming-sphere", foe=foe, gap=8).cast(f"12,10 at=space slot={slot}")
    table.play("mage use ram foe")
    assert table.lost("foe") == hurt and table.zones[0].params["x"] == 17
    assert table.turn("pal").lost("foe") == 2 * hurt


def test_flaming_sphere_rolls_only_30_ft():
    table = Casting("flaming-sphere", gap=9).cast("12,10 at=space")
    table.refuses("mage use ram foe", "30 ft")
    table.play("mage use move-flaming-sphere 18,10")
    assert table.lost("foe") == 0 and table.turn("pal").lost("foe") == 4


def test_gentle_repose_keeps_a_body_fit_for_revivify():
    table = Casting("gentle-repose", "revivify", gap=9)
    table.refuses("mage use gentle-repose", "no corpse")
    table.play("gm damage pal 500", "mage use gentle-repose")
    table.table.fight.state.round += 50
    assert table.turn("mage", "use revivify")["pal"].state == "up"


def test_gust_of_wind_pushes_slows_follows_and_turns():
    table = Casting("gust-of-wind", foe=PLAIN, gap=2, others={"orc": (WEAK, (10, 16))})
    table.cast("20,10")
    assert table["foe"].at == (15, 10)
    table.refuses("mage use turn-the-wind 10,20")
    table.turn("foe", "move 14,10")
    assert table["foe"].moved == 10
    table.play("foe end")
    assert table["foe"].at == (17, 10)
    table.turn("mage", "use turn-the-wind 10,20")
    assert table["orc"].at == (10, 16)
    assert table.turn("mage")["orc"].at == (10, 19)
    table.play("mage move 15,10")
    assert (15, 20) in table.zones[0].cells and (10, 20) not in table.zones[0].cells


@pytest.mark.parametrize("cloud", ["fog-cloud", "stinking-cloud", "cloudkill"])
def test_gust_of_wind_disperses_clouds_and_blows_out_torches(cloud):
    table = Casting("gust-of-wind", foe=mage(cloud, saves={"str": 30, "con": 30}), gap=3)
    table.play("gm add foe torchlit")
    table.turn("foe", f"use {cloud} 22,10").turn("mage").cast("20,10")
    assert [zone.name for zone in table.zones] == ["Gust of Wind"] and not table.badges("foe")


@pytest.mark.parametrize(("slot", "hurt"), [(2, 4), (4, 8)])
def test_heat_metal_on_armor_burns_again_and_hampers(slot, hurt):
    table = Casting("heat-metal", foe=WEAK | {"gear": ["plate"]}).cast(f"foe slot={slot}")
    table.refuses("mage use heat-again foe")
    assert (table.lost("foe"), table.edges("foe", "sword", "mage")) == (hurt, {"Seared": -1})
    assert not table.turn("mage").has("foe", "seared")
    table.play("mage use heat-again foe")
    assert table.lost("foe") == 2 * hurt and table.has("foe", "seared")


def test_heat_metal_needs_metal_and_a_weapon_is_dropped_on_a_failed_save():
    Casting("heat-metal").refuses("mage use heat-metal foe", "metal")
    table = Casting("heat-metal", foe=WEAK | {"gear": ["sword"]}).cast("foe").turn("foe")
    table.refuses("foe use sword mage", "dropped")
    assert table.turn("mage", "use heat-again foe").lost("foe") == 4
    table.turn("foe", "use pick-it-up", "use sword mage")
    assert table.turn("mage", "use heat-again foe").lost("foe") == 8
    assert Casting("heat-metal", foe=TOUGH | {"gear": ["sword"]}).cast("foe").has("foe", "seared")


def test_hold_person_takes_one_more_humanoid_a_level():
    others = {"orc": (WEAK, (12, 12)), "ogre": (WEAK | {"type": "giant"}, (14, 14))}
    table = Casting("hold-person", foe=PLAIN, others=others)
    table.refuses("mage use hold-person ogre", "Humanoid")
    table.cast("foe orc slot=3").play("mage end", "foe end", d20=[15])
    assert (table.has("foe", "paralyzed"), table.has("orc", "paralyzed")) == (False, True)


@pytest.mark.parametrize(
    ("line", "stays"),
    [("dodge", True), ("bow foe", False), ("blur", False), ("fire-bolt foe", False)],
)
def test_invisibility_ends_after_an_attack_or_a_spell(line, stays):
    table = Casting("invisibility", pal=mage("blur", "fire-bolt"), gap=4).cast("pal mage slot=3")
    assert table.turn("pal", f"use {line}").has("pal", "invisible") == stays
    assert table.has("mage", "invisible")
    if "foe" in line:
        assert any(each.edge > 0 for each in table.last("attack").modifiers)


def test_lesser_restoration_ends_one_condition():
    table = Casting("lesser-restoration")
    table.play("gm add pal blinded", "gm add pal poisoned")
    table.cast("pal").play("answer poisoned")
    assert table.badges("pal") == {"blinded"}
    assert not table.turn("mage").cast("pal").badges("pal")


def test_levitate_strands_a_foe_in_the_air_and_lets_it_down_gently():
    assert Casting("levitate", foe=TOUGH).cast("foe")["foe"].height == 0
    table = Casting("levitate").cast("foe").turn("foe")
    assert table["foe"].height == 4
    table.refuses("foe move 12,10", "Speed is 0")
    for height in (8, 12, 12):
        assert table.turn("mage", "use change-altitude foe")["foe"].height == height
    assert table.turn("mage", "use change-altitude foe feet=down-10")["foe"].height == 10
    table.play("mage use drop-concentration")
    assert (table["foe"].height, table.lost("foe"), table.badges("foe")) == (0, 0, set())


def test_a_levitating_caster_rises_freely_and_climbs_along_a_wall():
    table = Casting("levitate", gap=9, map={"walls": [[0, 10, 30, 10]]}).cast("mage feet=10")
    table.turn("mage", "use change-altitude")
    assert (table["mage"].height, table["mage"].pools["action"]) == (6, 1)
    assert table.number("speed", "mage") == 15


@pytest.mark.parametrize(("slot", "bonus"), [(2, 1), (3, 2), (5, 2), (6, 3)])
def test_magic_weapon(slot, bonus):
    foe = WEAK | {"nonmagical_immunities": ["slashing", "piercing"]}
    table = Casting("magic-weapon", foe=foe, pal=ARMED, caster={"gear": ["sword"]})
    table.cast(f"mage slot={slot}").play("mage use sword foe")
    assert (table.lost("foe"), table.last("attack").total) == (10 + bonus, 20 + bonus)
    table.turn("mage").cast("pal").play("answer bow", "mage use sword foe")
    assert table.turn("pal", "use bow foe").lost("foe") == 10 + bonus + 11


def test_mind_spike_unveils_its_target_to_the_caster_alone():
    table = Casting("mind-spike").cast("foe slot=3")
    table.play("gm add foe invisible")
    assert table.lost("foe") == 8 and sees(table, "mage", "foe") and not sees(table, "pal", "foe")
    assert not table.edges("foe", "sword", "mage")
    table = Casting("mind-spike", foe=TOUGH).cast("foe")
    assert (table.lost("foe"), table.badges("foe"), table.badges("mage")) == (3, set(), set())


def test_mirror_image_loses_a_duplicate_on_any_3():
    table = Casting("mirror-image").cast().turn("foe", "use sword mage", d6=[1, 2, 2])
    assert table.lost("mage") == 10
    for faces in ([1, 1, 3], [6, 1], [3]):
        assert table.has("mage", "mirror-image")
        table.turn("foe", "use sword mage", d6=faces)
    assert (table.lost("mage"), table.badges("mage")) == (10, set())


@pytest.mark.parametrize("sense", ["blindsight", "truesight", "blinded"])
def test_mirror_image_does_not_fool_some(sense):
    table = Casting("mirror-image", foe=WEAK | {"senses": {sense: 30} if "sight" in sense else {}})
    table.cast().play("dice d6 always 6", *["gm add foe blinded"] * (sense == "blinded"))
    assert table.turn("foe", "use sword mage").lost("mage") == 10


def test_misty_step_goes_30_ft_to_a_space_in_sight():
    table = Casting("misty-step")
    table.refuses("mage use misty-step 10,17", "range")
    assert table.cast("10,16")["mage"].at == (10, 16) and not table.lost("mage")
    Casting("misty-step", map=DARK).refuses("mage use misty-step 10,16", "cannot see")


@pytest.mark.parametrize(("slot", "foe", "hurt"), [(2, WEAK, 4), (3, WEAK, 6), (2, TOUGH, 2)])
def test_moonbeam_strikes_as_it_falls_as_turns_end_and_as_it_moves(slot, foe, hurt):
    table = Casting("moonbeam", foe=foe, gap=5, others={"orc": (foe, (25, 10))})
    assert table.cast(f"15,10 slot={slot}").lost("foe") == hurt
    table.turn("mage").refuses("mage use move-moonbeam 28,10", "60 ft")
    table.play("mage use move-moonbeam 25,10")
    assert (table.lost("foe"), table.lost("orc")) == (2 * hurt, hurt)


def test_moonbeam_forces_a_true_form_until_it_is_left():
    table = Casting("moonbeam", foe="werewolf", gap=5).turn("foe", "use shape-shift")
    table.turn("mage").cast("15,10").turn("foe", "use shape-shift")
    assert table.badges("foe") == {"moonlit"}
    assert not table.turn("foe", "move 19,10").badges("foe")


def test_pass_without_trace():
    table = Casting("pass-without-trace", others={"pal2": (WEAK, (17, 10))}).cast()
    totals = [check(table, who, "dex", "stealth").total for who in ("mage", "pal", "foe", "pal2")]
    assert totals == [20, 20, 10, 10]


def test_phantasmal_force_hurts_each_turn_until_it_is_studied():
    table = Casting("phantasmal-force", gap=4).cast("foe")
    assert table.turn("foe").lost("foe") == 4
    assert table.turn("foe", "move 20,10").turn("foe").lost("foe") == 8
    table.play("foe use escape", d20=[15])
    assert not (table.zones or table.badges("mage"))


def test_prayer_of_healing_heals_and_rests_once():
    wind = weapon("Wind", "1", "cold", reach=5, uses=1, per="short-rest")
    table = Casting("prayer-of-healing", pal=WEAK | {"actions": [wind]})
    table.play("gm damage pal 50", "gm set pal wind 0")
    table.cast("pal slot=3 time=before")
    assert (table.lost("pal"), table["pal"].pools["wind"]) == (44, 1)
    table.refuses("mage use prayer-of-healing pal time=before", "(?i)prayed over")


def test_protection_from_poison():
    table = Casting("protection-from-poison", foe=mage("stinking-cloud"), gap=20)
    table.play("gm add pal poisoned")
    table.cast("pal").play("gm damage pal 10 poison")
    assert (table.has("pal", "poisoned"), table.lost("pal")) == (False, 5)
    table.turn("foe", "use stinking-cloud 12,10").turn("pal")
    assert [each.edge for each in table.save.modifiers if each.edge] == [1]


def test_ray_of_enfeeblement_weakens_every_damage_roll_until_a_save():
    table = Casting("ray-of-enfeeblement", foe=mage("fireball", saves={}), pal=TOUGH, gap=12).cast(
        "foe"
    )
    table.turn("foe", "use fireball 10,10")
    assert (table.lost("mage"), table.lost("pal")) == (14, 7)


def test_ray_of_enfeeblement_on_a_warrior():
    foe = PLAIN | {"actions": [weapon("Axe", "2d6+3", "slashing", reach=5)]}
    table = Casting("ray-of-enfeeblement", foe=foe).cast("foe")
    assert table.edges("foe", "axe", "mage") == {"Enfeebled": -1}
    assert table.turn("foe", "use axe mage").lost("mage") == 5
    table.play("foe end", d20=[15])
    assert not table.badges("foe")
    table = Casting("ray-of-enfeeblement", foe=TOUGH).cast("foe")
    assert table.edges("foe", "sword", "mage") == {"Sapped": -1}
    assert not table.turn("mage").badges("foe")


def test_rope_trick_hides_those_who_climb_until_it_ends():
    table = Casting("rope-trick", gap=5).cast("10,11").turn("pal", "use climb-1")
    table.turn("foe").refuses("foe use bow pal", "another plane")
    table.turn("pal").refuses("pal use bow foe", "another plane")
    assert not table.turn("mage", "use dismiss-spell", "end").badges("pal")
    table = Casting("rope-trick", foe=WEAK | {"size": "large"}).cast("10,11").turn("foe")
    table.refuses("foe use climb-1", "too big")


@pytest.mark.parametrize(("slot", "rays"), [(2, 3), (4, 5)])
def test_scorching_ray_rolls_for_each_ray(slot, rays):
    table = Casting("scorching-ray", gap=3).cast(f"foe slot={slot}", d20=[1] + [10] * (rays - 1))
    assert table.lost("foe") == 4 * (rays - 1)


def test_see_invisibility():
    table = Casting("see-invisibility").cast()
    table.play("gm add foe invisible")
    assert sees(table, "mage", "foe") and not sees(table, "pal", "foe")


def test_shatter_is_worse_for_constructs():
    others = {"golem": (PLAIN | {"type": "construct"}, (16, 11))}
    table = Casting("shatter", foe=PLAIN, gap=6, others=others)
    table.cast("16,10 slot=3", d20=[15, 15, 1])
    assert (table.lost("foe"), table.lost("golem")) == (4, 8)


def test_shining_smite_joins_the_blow_and_lights_the_target():
    table = Casting("shining-smite", map=DARK)
    table.play("mage use sword foe", "answer shining-smite-slot-3")
    table.play("gm add foe invisible")
    assert table.lost("foe") == 16 and len(table.events(events.Damaged)) == 1
    assert senses.shed(table.table.fight, table["foe"]) == (1, 0)
    assert table.edges("mage", "sword", "foe") == {"Target Shining": 1}


def test_silence_deafens_mutes_and_stops_thunder():
    table = Casting("silence", foe=mage("fire-bolt", "mind-spike"), gap=10).cast("20,10")
    table.play("gm damage foe 10 thunder")
    assert (table.lost("foe"), table.badges("foe")) == (0, {"deafened"})
    table.turn("foe").refuses("foe use fire-bolt mage", "Silence")
    assert not table.offer("foe", "mind-spike").why_not
    table.play("foe move 26,10", "foe use fire-bolt mage")
    assert not table.badges("foe")


def test_silence_spares_one_who_is_partly_outside():
    table = Casting("silence", foe=WEAK | {"size": "large"}, gap=13).cast("20,10")
    table.play("gm damage foe 10 thunder")
    assert (table.lost("foe"), table.badges("foe")) == (10, set())


def test_spider_climb():
    table = Casting("spider-climb").cast("pal mage slot=3")
    assert table.number("speed", "pal", "climb") == table.number("speed", "mage", "climb") == 30


def test_spike_growth_cuts_for_each_5_ft_walked_or_pushed():
    table = Casting("spike-growth", "thunderwave", gap=2).cast("16,10")
    assert table.turn("foe", "move 14,10").lost("foe") == 8 and table["foe"].moved == 20
    table.turn("mage", "move 11,10", "use thunderwave 12,9")
    assert table.lost("foe") == 8 + 4 + 8


@pytest.mark.parametrize(("slot", "hurt"), [(2, 6), (4, 10)])
def test_spiritual_weapon_strikes_at_once_and_then_moves_20_ft_to_strike(slot, hurt):
    others = {"orc": (WEAK, (22, 10)), "ogre": (WEAK, (28, 10))}
    table = Casting("spiritual-weapon", gap=8, others=others).cast(f"foe slot={slot}")
    assert (table.lost("foe"), table.zones[0].cells) == (hurt, [(17, 10)])
    table.turn("mage").refuses("mage use spiritual-strike ogre", "20 ft")
    assert table.preview("mage", "spiritual-strike", "orc").chance == pytest.approx(0.9)
    table.play("mage use spiritual-strike orc")
    assert (table.lost("orc"), table["mage"].pools["action"]) == (hurt, 1)


def test_spiritual_weapon_is_a_melee_attack_and_can_wait_in_a_space():
    table = Casting("spiritual-weapon")
    assert not table.edges("mage", "spiritual-weapon", "foe")
    assert table.cast("15,15 at=space").zones[0].cells == [(15, 15)] and not table.rolls


def test_suggestion_charms_until_your_side_does_damage():
    table = Casting("suggestion").cast("foe")
    table.play("gm damage foe 1")
    assert table.has("foe", "charmed")
    assert not table.turn("pal", "use bow foe").badges("foe")


def test_warding_bond_shares_the_halved_damage():
    table = Casting("warding-bond").cast("pal").turn("foe", "use bow pal")
    assert (table.lost("pal"), table.lost("mage"), table.number("ac", "pal")) == (5, 5, 11)


@pytest.mark.parametrize(
    "lines",
    [
        ["gm damage mage 100"],
        ["mage move 16,10", "mage end", "foe end", "pal move 3,10"],
        ["mage end", "foe end", "pal use warding-bond mage"],
    ],
)
def test_warding_bond_ends(lines):
    table = Casting("warding-bond", pal=mage("warding-bond"), gap=20, caster={"hero": True})
    table.cast("pal").play(*lines)
    assert not table.has("pal", "warding-bond")


def test_web_restrains_until_an_athletics_check():
    table = Casting("web", foe=PLAIN, gap=5).cast("14,9")
    assert not table.badges("foe") and table.zones[0].difficult and len(table.zones[0].cells) == 16
    assert table.turn("foe").has("foe", "restrained")
    table.play("foe use escape", "foe move 17,10", d20=[15])
    assert (table["foe"].at, table.badges("foe")) == ((17, 10), set())


def test_web_catches_one_who_walks_in():
    table = Casting("web", gap=9).cast("14,9").turn("foe", "move 16,10")
    assert table["foe"].at[0] == 17 and table.has("foe", "restrained")


@pytest.mark.parametrize(
    ("fire", "hurt", "left"), [("fire-bolt foe", 2, 15), ("fireball 16,11", 16, 0)]
)
def test_web_burns_away_in_a_round(fire, hurt, left):
    table = Casting("web", pal=mage("fire-bolt", "fireball"), gap=5, others=FAR_OFF).cast("14,9")
    table.turn("pal", f"use {fire}").turn("foe")
    assert table.lost("foe") == hurt + 4 and table.has("foe", "restrained")
    assert not table.turn("pal").badges("foe")
    assert sum(len(zone.cells) for zone in table.zones) == left


def test_flaming_sphere_moved_into_a_creature_stops_short_and_burns_it():
    table = Casting("flaming-sphere", gap=8).cast("12,10 at=space")
    table.play("mage use move-flaming-sphere 18,10")
    assert (table.lost("foe"), table.zones[0].params["x"]) == (4, 17)


def test_gust_of_wind_blows_a_whole_file_back():
    table = Casting("gust-of-wind", others={"orc": (WEAK, (12, 10))}).cast("20,10")
    assert (table["foe"].at, table["orc"].at) == ((14, 10), (15, 10))


def test_lesser_restoration_frees_nobody_from_a_stomach():
    gulp = {"name": "Gulp", "reach": 5, "steps": [{"do": "swallow", "limit": 1}]}
    table = Casting("lesser-restoration", foe=WEAK | {"actions": [gulp]})
    assert table.turn("foe", "use gulp mage").turn("mage").cast("mage").has("mage", "swallowed")


@pytest.mark.parametrize("hero", [True, False])
def test_warding_bond_shares_a_felling_blow_once(hero):
    table = Casting("warding-bond", pal=WEAK | {"hp": 4, "hero": hero}).cast("pal")
    assert table.turn("foe", "use bow pal").lost("mage") == 5


def test_a_weaker_aid_does_not_undo_a_stronger():
    table = Casting("aid").cast("pal slot=5").turn("mage").cast("pal")
    assert table["pal"].pools["hp"] == table.number("max_hp", "pal") == 520


def test_a_flame_that_is_set_down_stays_behind():
    table = Casting("continual-flame", gap=8, map=DARK).cast("mage")
    table.play("mage use set-down-1", "mage move 4,10")
    assert sees(table, "mage", "foe")


def test_the_party_knows_where_a_spiked_or_an_ethereal_foe_is():
    def knows(table):
        return [senses.notices(table.table.fight, table[c], table["foe"]) for c in ("mage", "pal")]

    table = Casting("mind-spike", pal=mage("fog-cloud"), gap=9).cast("foe")
    assert knows(table.turn("pal", "use fog-cloud 19,10")) == [True, False]
    table = Casting("see-invisibility", foe=mage("etherealness"), gap=9).cast()
    assert knows(table.turn("foe", "use etherealness")) == [True, False]


def test_calm_emotions_takes_a_choice_for_each():
    table = Casting("calm-emotions", gap=8, others={"orc": (WEAK, (19, 10))})
    table.cast("19,10 option=choose-for-each").play("answer calmed", "answer indifferent")
    assert (table.badges("foe"), table.badges("orc")) == ({"calmed"}, {"indifferent"})


def test_a_fear_stays_suppressed_while_either_spell_holds_it_off():
    table = Casting("calm-emotions", pal=mage("heroism", saves={}), gap=20)
    table.play("gm add pal frightened")
    table.cast("6,10").turn("pal", "use heroism pal").play("mage use drop-concentration")
    assert not table.has("pal", "frightened")
    table.play("pal use drop-concentration")
    assert table.has("pal", "frightened")


def test_a_flame_inside_darkness_lights_nothing():
    table = Casting("darkness", map=lit_by("torch", (15, 10))).cast("16,10")
    assert light(table, "mage") == "dark"
    table.play("mage use drop-concentration")
    assert light(table, "foe") == "bright"
    table = Casting("darkness", gap=6, map=DARK)
    table.play("gm add foe torchlit")
    assert light(table.cast("16,10"), "mage") == "dark"


@pytest.mark.parametrize(
    ("icon", "dice", "after"),
    [
        ("torch", {}, "dark"),
        ("campfire", {}, "bright"),
        ("lantern-flame", {"d100": [50]}, "dark"),
        ("lantern-flame", {"d100": [51]}, "bright"),
    ],
)
def test_gust_of_wind_blows_out_the_maps_torches_and_half_its_lanterns(icon, dice, after):
    table = Casting("gust-of-wind", foe=TOUGH, map=lit_by(icon, (13, 10))).cast("20,10", **dice)
    assert light(table.turn("mage"), "mage") == after
    assert sum(roll.purpose == "Lantern" for roll in table.rolls) == len(dice)


def test_a_hot_weapon_lies_where_it_was_dropped():
    scimitar = weapon("Scimitar", "10", "slashing", reach=5)
    table = Casting("heat-metal", foe=WEAK | {"gear": ["scimitar"], "actions": [scimitar]}, gap=3)
    table.cast("foe").turn("foe", "move 16,10").refuses("foe use pick-it-up", "within 5 ft")
    table.play("mage use drop-concentration", "gm place pal 17,10")
    table.refuses("foe use scimitar pal", "dropped")
    table.play("foe move 14,10", "answer no")
    assert not table.badges("foe")


@pytest.mark.parametrize("ward", ["shield", "mirror-image"])
def test_invisibility_ends_on_a_hit_that_is_turned_aside(ward):
    table = Casting("invisibility", foe=mage(ward, ac=18)).cast("pal")
    if ward == "shield":
        table.turn("pal", "use bow foe").play("answer shield")
    else:
        table.turn("foe", "use mirror-image").turn("pal", "use bow foe", d6=[3, 1, 1])
    assert (table.lost("foe"), table.badges("pal")) == (0, set())


def test_a_hit_on_a_duplicate_is_no_miss():
    table = Casting("acid-arrow", foe=mage("mirror-image")).turn("foe", "use mirror-image")
    assert table.turn("mage").cast("foe", d6=[3, 1, 1]).lost("foe") == 0


def test_moonbeam_moves_only_on_a_later_turn():
    table = Casting("moonbeam", gap=4).cast("14,10")
    table.play("gm set mage action 1")
    table.refuses("mage use move-moonbeam 16,10", "later turn")


def test_no_cure_outlasts_a_silence():
    table = Casting("silence", gap=8).cast("20,10")
    table.play("gm remove foe deafened")
    assert table.turn("foe").has("foe", "deafened")


def test_spider_climb_betters_a_slower_climb_speed():
    table = Casting("spider-climb", pal=WEAK | {"speeds": {"climb": 10}}).cast("pal")
    assert table.number("speed", "pal", "climb") == 30


def test_spike_growth_spares_one_who_flies_or_jumps_over_it():
    table = Casting("spike-growth", foe=mage("jump", speeds={"fly": 60}), gap=11).cast("16,10")
    assert table.turn("foe", "move 11,10 mode=fly").lost("foe") == 0
    table.turn("foe", "use jump foe", "use magical-jump", "move 16,6").play("answer no")
    assert table["foe"].at == (16, 6) and table.lost("foe") == 0


@pytest.mark.parametrize(
    ("spell", "first", "mode", "feet"),
    [
        ("spike-growth", "use dodge", "mode=walk", 15),
        ("spike-growth", "use dodge", "mode=fly", 10),
        ("entangle", "use freedom-of-movement foe", "mode=walk", 10),
        ("sleet-storm", "use dodge", "mode=fly", 10),
        ("web", "use dodge", "mode=fly", 15),
        ("web", "use rise feet=5", "", 15),
    ],
)
def test_a_spells_difficult_terrain_slows_only_those_who_touch_it(spell, first, mode, feet):
    foe = mage("freedom-of-movement", saves=TOUGH["saves"], speed=60, speeds={"fly": 60})
    table = Casting(spell, foe=foe, gap=11).cast("16,10" if spell[0] == "s" else "16,9")
    assert table.turn("foe", first, f"move 19,10 {mode}".strip())["foe"].moved == feet


@pytest.mark.parametrize(("spun", "caught"), [("floor", False), ("strung", True)])
def test_a_web_strung_between_walls_catches_a_flier(spun, caught):
    table = Casting("web", foe=WEAK | {"speeds": {"fly": 60, "hover": True}}, gap=6)
    table.turn("foe", "use rise feet=15").turn("mage").cast(f"15,9 spun={spun}")
    assert table.turn("foe").has("foe", "restrained") == caught


@pytest.mark.parametrize("line", ["use command mage option=drop", "use fear 10,10"])
def test_a_flame_blade_vanishes_from_one_who_drops_what_it_holds(line):
    table = Casting("flame-blade", foe=mage("command", "fear")).cast()
    assert table.turn("foe", line).turn("pal").has("mage", "concentrating")
    table.play("pal end")
    assert not table.has("mage", "blade-in-hand")
