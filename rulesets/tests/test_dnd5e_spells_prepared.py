"""Spells that are made ready before a fight, and those that open a door out of it."""

import pytest
from dnd5e_casters import FAR_OFF, WEAK, Casting, mage

COPY = "mage-1"


def test_a_contingency_takes_effect_when_its_caster_is_bloodied():
    table = Casting("contingency", "fire-shield", "stoneskin")
    table.cast("time=before store=stoneskin when=bloodied")
    assert [table["mage"].pools[f"slot-{n}"] for n in (4, 6)] == [3, 3]
    table.play("gm damage mage 35")
    table.reload()
    assert not table.turn("foe", "use sword mage").has("mage", "stoneskin")
    assert table.turn("foe", "use sword mage").badges("mage") == {"stoneskin", "concentrating"}
    assert table["mage"].pools["slot-4"] == 3


def test_a_contingent_dimension_door_is_aimed_when_it_comes():
    table = Casting("contingency", "dimension-door")
    table.cast("time=before store=dimension-door when=damaged").turn("foe", "use sword mage")
    table.play("mage use dimension-door 30,20")
    assert table["mage"].at == (30, 20) and table.acting == ["foe"]


def test_a_contingency_holds_only_an_action_of_level_5_or_lower_that_can_target_its_caster():
    table = Casting("contingency", "fireball", "heal", "misty-step", "blight", "blur")
    holds = next(s for s in table.offer("mage", "contingency").settings if s.key == "store")
    assert [each.id for each in holds.options] == ["none", "blur"]
    table.cast("time=before store=blur when=said").play("mage use set-off-contingency")
    assert table.has("mage", "blur") and not table.has("mage", "contingency")


def test_a_simulacrum_is_a_construct_with_half_the_hit_points_that_melts():
    table = Casting("simulacrum", "heal", "blight").cast("mage time=before")
    table.reload()
    assert (table[COPY].pools["hp"], table[COPY].pools["slot-7"]) == (50, 3)
    assert table.number("types", COPY) == ("construct",)
    table.play(f"gm damage {COPY} 10", f"mage use heal {COPY}")
    assert table[COPY].pools["hp"] == 40
    assert table.turn(COPY, "use blight foe").lost("foe") == 16
    assert table.offer(COPY, "simulacrum").why_not
    table.play(f"gm damage {COPY} 40")
    assert not table[COPY].present


def test_a_second_simulacrum_ends_the_first_and_a_hero_s_makes_no_death_saves():
    table = Casting("simulacrum", pal=WEAK | {"hero": True}).cast("pal time=before")
    table.cast("pal time=before").reload()
    assert (table["pal-1"].present, table["pal-2"].present) == (False, True)
    table.play("gm damage pal-2 250")
    assert table["pal-2"].state == "dead"


def test_reincarnate_raises_a_humanoid_and_rolls_its_species():
    table = Casting("reincarnate", others={"pal2": ("wolf", (10, 11))})
    table.play("gm damage pal2 99")
    table.refuses("mage use reincarnate time=before", "no body")
    table.play("gm damage pal 999")
    table.cast("time=before", d10=[1, 9])
    assert table["pal"].state == "up" and "Pal’s new species: Orc" in table.notes


def test_create_undead_uses_up_the_corpses_in_range():
    table = Casting("create-undead", "raise-dead", others=FAR_OFF)
    table.play("gm damage foe 999")
    table.cast("10,11 time=before").refuses("mage use raise-dead time=before", "no body")


@pytest.mark.parametrize(
    ("spell", "how", "way_in", "left"),
    [
        ("demiplane", "", "go-through-the-door-1", {"prone"}),
        ("magnificent-mansion", "time=before", "enter-the-mansion-1", set()),
    ],
)
def test_those_behind_a_door_are_safe_until_it_goes(spell, how, way_in, left):
    table = Casting(spell).cast(f"9,11 {how}").turn("pal", "move 9,11", f"use {way_in}")
    table.turn("foe").refuses("foe use bow pal", "another plane")
    assert table.turn("mage", "use dismiss-spell").turn("foe").badges("pal") == left


def test_whoever_enters_a_gate_is_gone():
    table = Casting("gate").cast("9,12").turn("pal", "move 9,12")
    assert not table["pal"].present


def test_a_cloud_of_wind_walk_can_only_dash():
    table = Casting("wind-walk", foe=mage()).cast("pal time=before").turn("pal")
    table.refuses("pal use dodge", "only Dash")
    table.play("pal use dash")
    assert table["pal"].dashes == 1
