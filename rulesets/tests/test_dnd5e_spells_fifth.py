"""Spells of level 5. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import FAR_OFF, PLAIN, TOUGH, WEAK, Casting, mage

from fracas_dnd5e import d20, triggers

HAND = "arcane-hand-1"


def summoned(table):
    return [c.stats.id for c in table.table.fight.creatures if "summoned" in c.conditions]


def test_animated_objects_are_counted_by_size_and_need_a_bonus_action():
    table = Casting("animate-objects")
    table.refuses("mage use animate-objects 12,11 huge=1 large=1", "at most 4")
    table.cast("12,11 large=1 slot=6").play("mage end")
    assert sorted(summoned(table)) == ["animated-object-large", *["animated-object-small"] * 2]
    table.turn("animated-object-large-1")
    table.play("gm place animated-object-large-1 12,8", "animated-object-large-1 use slam foe")
    assert (table.lost("foe"), table["mage"].pools["bonus-action"]) == (6 + 3 + 4, 0)
    table = Casting("animate-objects", "misty-step").cast("12,11 huge=1")
    table.turn("mage", "use misty-step 5,5", "end")
    assert table.has(table.acting[0], "dodging") and not table[table.acting[0]].pools["action"]


def test_an_antilife_shell_keeps_out_the_living_and_ends_if_forced_on_them():
    table = Casting("antilife-shell", gap=5, others={"orc": (WEAK | {"type": "undead"}, (10, 15))})
    table.cast().play("gm place pal 12,10")
    table.turn("foe").refuses("foe move 12,11")
    table.play("foe move 13,10")
    table.refuses("foe use sword pal", "Antilife Shell")
    table.play("foe use bow mage")
    table.turn("orc", "move 10,11").turn("mage")
    assert table.zones
    table.play("mage move 11,10")
    assert not table.zones


def test_an_arcane_hand_strikes_when_cast_and_for_a_bonus_action():
    table = Casting("arcane-hand", gap=8).cast("12,10 slot=6")
    table.play(f"{HAND} move 16,10", f"{HAND} use clenched-fist foe", f"{HAND} end")
    assert (table.lost("foe"), table[HAND].pools["hp"], table.number("ac", HAND)) == (14, 100, 20)
    table.refuses("mage use command-the-hand", "this turn")
    table.refuses(f"gm order {HAND} 1", "takes no turn of its own")
    table.reload()
    table.play("mage end")
    assert table.acting == ["foe"]
    table.turn("mage", "use command-the-hand").play(f"{HAND} use forceful-hand foe", f"{HAND} end")
    assert (table["foe"].at[0], table[HAND].at[0]) == (18 + 5, 16 + 5)
    table.turn("mage", "use command-the-hand").play(f"{HAND} use grasping-hand foe", f"{HAND} end")
    assert table.has("foe", "grappled")
    table.turn("mage", "use command-the-hand").play(f"{HAND} use crush foe", f"{HAND} end")
    assert table.lost("foe") == 14 + 12 + 4
    table.play(f"gm damage {HAND} 100")
    assert not table.badges("mage") and not table.badges("foe")


def test_cloudkill_rolls_away_from_its_caster():
    table = Casting("cloudkill", gap=13).cast("18,10")
    assert "Unseen target" in table.edges("mage", "bow", "foe")
    assert (table.turn("pal").lost("foe"), table.turn("mage").lost("foe")) == (0, 10)


@pytest.mark.parametrize("cloud", ["cloudkill", "incendiary-cloud"])
def test_a_strong_wind_ends_a_cloud(cloud):
    table = Casting(cloud, foe=mage("gust-of-wind"), gap=14).cast("18,10")
    assert not table.turn("foe", "use gust-of-wind 18,10").badges("mage")


def test_a_conjured_elemental_holds_one_creature_at_a_time():
    foe = PLAIN | {"vulnerabilities": ["thunder"]}
    table = Casting("conjure-elemental", foe=foe, gap=6, others={"orc": (WEAK, (14, 12))})
    table.cast("14,10 option=thunder slot=6").turn("foe")
    assert table.lost("foe") == 36 and table.has("foe", "restrained")
    assert (table.turn("foe").lost("foe"), table.lost("orc")) == (56, 0)
    table.turn("mage", "end", d20=[15, 15])  # Restrained, it saves with Disadvantage
    assert not table.has("foe", "restrained")
    assert table.turn("orc").lost("orc") == 18


@pytest.mark.parametrize(("face", "hurt"), [(11, 0), (10, 12)])
def test_contact_other_plane_breaks_a_mind_that_fails_dc_15(face, hurt):
    table = Casting("contact-other-plane").cast("time=before", d20=[face])
    assert (table.lost("mage"), table.has("mage", "incapacitated")) == (hurt, bool(hurt))


@pytest.mark.parametrize(("faces", "stays"), [((15, 1, 15, 1, 15), False), ((1, 15, 1, 1), True)])
def test_contagion_takes_three_saves_either_way(faces, stays):
    assert Casting("contagion", foe=TOUGH).cast("foe").lost("foe") == 0
    table = Casting("contagion", "weird", foe=PLAIN).cast("foe option=wisdom")
    assert table.lost("foe") == 22
    assert table.edges("mage", "weird", "foe") == {"Poisoned": -1}
    for face in faces:
        assert table.has("foe", "poisoned")
        table.turn("foe", "end", d20=[face])
    rolls = len(table.rolls)
    assert table.turn("pal").has("foe", "poisoned") == stays and len(table.rolls) == rolls


def test_contagion_resists_a_cure():
    table = Casting("contagion", "heal", foe=PLAIN).cast("foe option=wisdom")
    assert table.turn("mage", "use heal foe").has("foe", "poisoned")
    assert not table.turn("mage", "use heal foe", d20=[15]).has("foe", "poisoned")


def test_dispel_evil_and_good():
    fiend = mage("charm-monster", type="fiend")
    table = Casting("dispel-evil-and-good", foe=fiend, others=FAR_OFF).cast()
    assert table.edges("foe", "sword", "mage") == {"Target Dispel Evil and Good": -1}
    assert not table.edges("orc", "sword", "mage")
    table.turn("foe", "use charm-monster pal").turn("mage", "use break-enchantment pal")
    assert not table.badges("pal") and not table.badges("mage")
    table.turn("mage", "use dispel-evil-and-good").turn("mage", "use dismissal foe")
    assert table["foe"].state == "fled" and not table.badges("mage")


def test_greater_restoration_lifts_one_curse():
    table = Casting("geas", "hex", "greater-restoration")
    table.cast("foe time=before").turn("mage", "use hex foe")
    before = table.badges("foe")
    table.turn("mage", "use greater-restoration foe option=curse")
    assert [each.label for each in table.table.asking.question.options] == ["Geas", "Hexed"]
    table.play("answer curse-2")
    assert table.has("foe", "charmed") and len(table.badges("foe")) == len(before) - 1


def test_a_geas_charms_and_punishes_once_a_day():
    table = Casting("geas", "greater-restoration")
    assert table.offer("mage", "geas").cost == "Action, 10 turns"
    table.cast("foe time=before").turn("foe", "use defy-the-geas")
    assert table.has("foe", "charmed") and table.lost("foe") == 10
    table.refuses("foe use defy-the-geas")
    assert not table.turn("mage", "use greater-restoration foe option=curse").badges("foe")


@pytest.mark.parametrize("condition", ["exhaustion", "charmed", "petrified"])
def test_greater_restoration_ends_a_condition(condition):
    table = Casting("greater-restoration")
    table.play(f"gm add pal {condition}", "gm add pal poisoned")
    assert condition not in table.cast(f"pal option={condition}").badges("pal")


def test_greater_restoration_mends_a_maximum_a_score_and_a_mind():
    table = Casting(
        "greater-restoration", foe=mage("harm", "befuddlement"), others={"orc": ("shadow", (8, 10))}
    )
    table.turn("foe", "use harm pal").turn("orc", "use draining-swipe pal")
    table.turn("foe", "use befuddlement pal")
    assert (table.number("max_hp", "pal"), table.number("score", "pal", "str")) == (472, 8)
    for option in ("hit-point-maximum", "ability-scores", "broken-mind"):
        table.turn("mage", f"use greater-restoration pal option={option}")
    assert (table.number("max_hp", "pal"), table.badges("pal")) == (500, set())


def test_hold_monster_holds_anything_until_it_saves():
    table = Casting(
        "hold-monster", foe=PLAIN | {"type": "dragon"}, others={"orc": (WEAK, (12, 12))}
    )
    table.cast("foe orc slot=6").play("mage end", "foe end", d20=[15])
    assert not table.has("foe", "paralyzed") and table.has("orc", "paralyzed")


def test_insect_plague_is_difficult_terrain():
    table = Casting("insect-plague", gap=8).cast("foe").turn("foe")
    table.refuses("foe move 18,14", "too far")


def test_mass_cure_wounds_heals_the_six_most_hurt_friends():
    pals = {f"pal{n}": (WEAK, (8, 8 + n)) for n in range(6)}
    table = Casting("mass-cure-wounds", others=pals)
    table.play(*(f"gm damage {who} 50" for who in ("foe", *pals)), "gm damage pal 20")
    table.cast("10,10 slot=6").play("answer the-most-hurt")
    assert [table.lost(who) for who in ("foe", "pal", *pals)] == [50, 20, *[34] * 6]


def test_mislead_hides_you_until_you_attack_and_the_double_stays():
    table = Casting("mislead").cast()
    assert table.has("mage", "invisible") and table.zones[0].cells == [(10, 10)]
    table.turn("mage", "use move-mislead 22,10").turn("mage", "use sword foe")
    assert not table.has("mage", "invisible") and table.zones[0].cells == [(22, 10)]


@pytest.mark.parametrize("order", ["use bow foe", "use stoneskin foe"])
def test_modify_memory_holds_until_damage_or_another_spell(order):
    table = Casting("modify-memory", pal=mage("stoneskin"), gap=1).cast("foe")
    table.play("gm place pal 11,11")
    assert {"charmed", "incapacitated"} <= table.badges("foe")
    assert not table.turn("pal", order).has("foe", "charmed")


def test_planar_binding_takes_only_an_outsider():
    Casting("planar-binding").refuses("mage use planar-binding foe time=before", "no legal target")
    table = Casting("planar-binding", foe=WEAK | {"type": "fey"}, others=FAR_OFF)
    assert table.cast("foe time=before")["foe"].side == "party"
    assert table.table.fight.state.effects[0].until.count == 24 * 600


@pytest.mark.parametrize(
    ("spell", "hp", "bonus"),
    [("raise-dead", 1, 6), ("resurrection", 500, 6), ("true-resurrection", 500, 10)],
)
def test_the_dead_return(spell, hp, bonus):
    table = Casting(spell)
    table.play("gm add pal poisoned", "gm damage pal 500")
    assert not table.cast("time=before").turn("pal", "use stand").has("pal", "poisoned")
    assert (table["pal"].state, table["pal"].pools["hp"]) == ("up", hp)
    assert table.preview("pal", "sword", "foe").summary.startswith(f"+{bonus} ")


def test_the_ordeal_of_being_raised_eases_with_each_long_rest():
    table = Casting("raise-dead")
    table.play("gm damage pal 500", "gm damage foe 500")
    table.cast()
    for penalty in (4, 3, 2, 1):
        assert d20.check(table.table.fight, table["pal"], "str").total == 10 - penalty
        triggers.fire(table.table.fight, "long-rest", table["pal"])
    assert not table.has("pal", "ordeal")


def test_a_summoned_dragon_shares_a_resistance_and_breathes_it():
    table, it = (
        Casting("summon-dragon", foe=WEAK | {"vulnerabilities": ["cold"]}),
        "draconic-spirit-1",
    )
    table.cast("12,10 slot=6 option=cold").play("gm damage mage 10 cold", "gm damage mage 10 fire")
    assert (table.lost("mage"), table.number("ac", it), table[it].pools["hp"]) == (15, 20, 60)
    table.play("mage end", *[f"{it} use rend foe"] * 3, f"{it} use breath-weapon foe")
    assert table.lost("foe") == 3 * (2 + 4 + 6) + 8
    table.refuses(f"{it} use rend foe")
    table.refuses(f"{it} use breath-weapon foe")
    table.play(f"gm damage {it} 60")
    assert not table.badges("mage")


def test_telekinesis_cannot_restrain_one_with_freedom_of_movement():
    table = Casting("telekinesis", foe=mage("freedom-of-movement"))
    table.turn("foe", "use freedom-of-movement foe").turn("mage", "use telekinesis foe")
    assert table["foe"].height == 6 and not table.has("foe", "restrained")


def test_telekinesis_lifts_and_drops_and_lets_go_of_the_last():
    table = Casting("telekinesis", others={"orc": (WEAK, (10, 12))}).cast("foe")
    assert table["foe"].height == 6 and table.has("foe", "restrained")
    table.turn("mage", "use telekinesis-again orc way=south feet=15")
    assert (table["foe"].height, table.lost("foe"), table["orc"].at) == (0, 6, (10, 15))
    assert table.turn("mage").has("orc", "restrained")
    assert not table.turn("foe").has("orc", "restrained")


def test_telekinesis_pulls_a_weapon_30_ft_away_and_there_it_stays():
    table = Casting("telekinesis", foe=WEAK | {"gear": ["sword"]}, gap=8)
    table.cast("foe option=what-it-holds").play("mage use drop-concentration")
    table.turn("foe").refuses("foe use sword mage", "dropped")
    table.play("foe move 12,10")
    assert not table.has("foe", "empty-handed")


@pytest.mark.parametrize(
    ("spell", "how"), [("teleportation-circle", "time=before"), ("transport-via-plants", "")]
)
def test_a_portal_takes_whoever_steps_in(spell, how):
    table = Casting(spell, gap=9).cast(f"9,12 {how}").turn("pal", "move 9,12")
    assert (table["pal"].state, table["mage"].state) == ("fled", "up")


def test_tree_stride_goes_from_tree_to_tree_once_a_turn():
    rows = ["." * 40] * 11 + ["." * 10 + "T" + "." * 19 + "T" + "." * 9] + ["." * 40] * 18
    table = Casting("tree-stride", gap=5, map={"rows": rows}).cast()
    table.play("mage use step-between-trees 31,11")
    assert (table["mage"].at, table["mage"].moved) == ((31, 11), 10)
    table.refuses("mage use step-between-trees 10,10")
    table.turn("mage", "move 31,14", "move 31,11").refuses("mage use step-between-trees 10,10")


def test_a_wall_of_force_stops_feet_arrows_and_spells_until_it_is_disintegrated():
    foe = mage("fireball", "cone-of-cold", "misty-step", "disintegrate")
    table = Casting("wall-of-force", foe=foe, gap=3).cast("13,10").turn("foe")
    assert table["foe"].at == (14, 10) and len(table.zones[0].cells) == 20
    table.refuses("foe move 12,10", "too far")
    table.refuses("foe use bow mage", "behind Wall of Force")
    table.refuses("foe use fireball 10,10", "behind Wall of Force")
    table.play("foe use cone-of-cold mage")
    assert table.lost("mage") == 0
    table.reload()
    table.turn("foe", "use disintegrate 13,10 at=wall")
    assert not table.zones and not table.badges("mage")


@pytest.mark.parametrize("shape", ["ring-20", "south-east", "north-east"])
def test_no_diagonal_slips_through_a_wall(shape):
    table = Casting("wall-of-force", gap=8, map={"width": 24, "height": 14})
    table.cast(f"{'18,10' if shape == 'ring-20' else '14,9'} shape={shape} side=near")
    table.turn("foe").refuses("foe use bow mage", "behind")
    table.refuses("foe move 11,10", "no way")


def test_a_flier_passes_over_a_low_wall_and_the_app_walks_round_one():
    table = Casting("wall-of-force", foe=WEAK | {"speeds": {"fly": 60}}, gap=6).cast("13,10")
    table.turn("foe", "use rise feet=10", "use bow mage", "move 12,10")
    assert table.lost("mage") == 10
    table = Casting("wall-of-force", foe="ogre", gap=6).cast("13,10 length=50")
    for _ in range(3):
        table.until("foe")
        while table.acting == ["foe"]:
            table.table.do("auto")
    assert table.lost("mage") + table.lost("pal")


@pytest.mark.parametrize(("length", "blows"), [(100, 2), (200, 1)])
def test_a_wall_of_stone_can_be_breached(length, blows):
    maul = {"do": "attack", "bonus": 5, "on_hit": [{"do": "damage", "dice": "90", "type": "force"}]}
    foe = WEAK | {"actions": [*WEAK["actions"], {"name": "Maul", "reach": 5, "steps": [maul]}]}
    table = Casting("wall-of-stone", foe=foe, gap=4).cast(f"13,10 length={length}")
    table.turn("foe", "use breach-1 13,10 with=maul", d20=[9])
    for _ in range(blows):
        table.refuses("foe use bow mage")
        table.turn("foe", "use breach-1 13,10 with=maul")
    table.play("foe move 11,10")


def test_a_siege_monster_deals_a_wall_double_damage():
    table = Casting("wall-of-stone", foe="earth-elemental", gap=4).cast("13,10")
    table.turn("foe", "use breach-1 13,10 with=slam")
    assert f"A section of Wall of Stone takes {2 * (4 + 5)}, and has 162 HP" in table.notes


def test_a_ring_of_stone_can_be_escaped_and_the_wall_can_become_permanent():
    table = Casting("wall-of-stone", foe=TOUGH, gap=8).cast("18,10 shape=ring-20")
    table.play("answer slip-out")
    assert not table["foe"].pools["reaction"]
    table.table.fight.state.effects[0].until.count = 1
    table.turn("mage")
    assert table.zones and not table.badges("mage")
    table.turn("foe").refuses("foe move 18,10", "no way")


@pytest.mark.parametrize(("order", "ac", "feet"), [("interposing-hand", 12, 25), ("", 10, 15)])
def test_an_arcane_hand_is_in_the_way_only_while_it_interposes(order, ac, feet):
    table = Casting("arcane-hand", gap=4, map={"walls": [[11, 10, 15, 10], [11, 12, 15, 12]]})
    table.cast("12,10").play(*[f"{HAND} use {order}"] * bool(order), f"{HAND} end")
    assert f"against AC {ac}" in table.preview("foe", "bow", "mage").summary
    assert "against AC 10" in table.preview("mage", "bow", "foe").summary
    assert table.turn("foe", "move 11,10")["foe"].moved == feet
    table.turn("mage", "use command-the-hand").play(f"{HAND} end", "gm place foe 14,10")
    assert "against AC 10" in table.preview("foe", "bow", "mage").summary


@pytest.mark.parametrize("speed", [20, 40])
def test_the_double_moves_at_twice_its_casters_speed(speed):
    table = Casting("mislead", caster={"speed": speed}).cast().turn("mage")
    table.refuses(f"mage use move-mislead {11 + speed * 2 // 5},10", f"{2 * speed} ft")
    table.play(f"mage use move-mislead {10 + speed * 2 // 5},10")


def test_you_see_through_the_eyes_of_the_double():
    table = Casting("mislead", "blight", pal=mage("fog-cloud"), gap=6).cast()
    table.turn("mage", "use move-mislead 17,10").turn("pal", "use fog-cloud 9,10")
    assert table.turn("mage", "use blight foe").lost("foe") == 16


@pytest.mark.parametrize(
    ("spell", "kind"),
    [("dominate-beast", "beast"), ("dominate-person", "humanoid"), ("dominate-monster", "ooze")],
)
def test_the_dominated_have_no_reaction_once_their_master_has_none(spell, kind):
    others = {"orc": (WEAK, (12, 10))}
    table = Casting(spell, foe=WEAK | {"type": kind}, others=others).cast("foe").turn("orc")
    table["mage"].pools["reaction"] = 0
    table.play("orc move 15,10")
    assert not table.table.asking


def test_a_dragon_may_share_one_resistance_and_breathe_another():
    table = Casting("summon-dragon", foe=mage("cone-of-cold") | {"immunities": ["cold"]}, gap=6)
    table.cast("13,10 option=fire kind=cold").turn("draconic-spirit-1", "use breath-weapon 16,10")
    assert table.lost("foe") == 4
    assert table.turn("foe", "use cone-of-cold 10,10").lost("mage") == 16 // 2 // 2  # it saves
