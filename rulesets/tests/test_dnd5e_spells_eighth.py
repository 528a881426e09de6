"""Spells of level 8. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import PLAIN, TOUGH, WEAK, Casting, mage

from fracas_dnd5e import d20


def test_animal_shapes_keep_the_mind_and_give_temporary_hp_once():
    table = Casting("animal-shapes", pal=WEAK | {"abilities": {"int": 16}}, gap=6)
    table.lacks("mage use animal-shapes pal form=elephant", "form")
    table.cast("pal form=wolf")
    assert (table["pal"].temp_hp, table.number("score", "pal", "int")) == (11, 16)
    table.play("gm damage pal 11")
    table.turn("mage", "use animal-shapes-again pal form=brown-bear")
    assert (table["pal"].stats.id, table["pal"].temp_hp) == ("brown-bear", 0)
    assert table.turn("pal", "use revert")["pal"].stats.id == "pal"


def test_each_of_the_animal_shapes_may_differ():
    table = Casting("animal-shapes").cast("mage pal form=each")
    table.play("answer wolf", "answer owl")
    assert (table["mage"].stats.id, table["pal"].stats.id) == ("wolf", "owl")


def test_an_antimagic_field_keeps_magic_out():
    foe = mage("blight", "fireball", "cloudkill", "dimension-door")
    table = Casting("antimagic-field", "blight", foe=foe, gap=5).cast()
    for order in ("blight pal", "fireball 8,10", "cloudkill 8,10", "dimension-door 11,10"):
        table.turn("foe", f"use {order}")
    assert (table.lost("pal"), table["foe"].at) == (0, (15, 10))
    table.turn("mage").refuses("mage use blight foe", "Antimagic Field forbids it")
    assert table.turn("foe", "use bow pal").lost("pal") == 10


def test_an_antimagic_field_suppresses_a_spell_until_its_bearer_is_out():
    table = Casting("antimagic-field", foe=mage("polymorph"), gap=6)
    table.turn("foe", "use polymorph pal").turn("mage", "use antimagic-field")
    assert table["pal"].stats.id == "pal" and table.has("foe", "concentrating")
    table.reload()
    table.play("mage move 10,14")
    assert table["pal"].stats.id == "frog"
    table.play("mage move 10,12", "foe use drop-concentration", "mage use drop-concentration")
    assert (table["pal"].stats.id, table.badges("pal")) == ("pal", set())


ARMED = {
    "class": "fighter",
    "species": "dwarf",
    "background": "criminal",
    "armor": "chain-mail",
    "shield": "plain",
    "weapons": [{"weapon": "longsword"}],
}
ENCHANTED = ARMED | {
    "armor_plus": 1,
    "shield": "+2",
    "weapons": [{"weapon": "longsword", "plus": 3}],
    "items": [{"item": "ring-of-protection"}],
}


@pytest.mark.parametrize("gap", [2, 3])
def test_a_magic_weapon_is_a_plain_one_in_antimagic_or_into_it(gap):
    def blow(fighter, sword):
        others = {"pal2": (WEAK | {"ac": 1}, (12, 11))}
        table = Casting("antimagic-field", foe=fighter, gap=gap, others=others).cast()
        table.turn("foe", f"use {sword} pal2")
        return table.last("attack").total, table.lost("pal2")

    assert blow(ENCHANTED, "longsword-3") == blow(ARMED, "longsword")


def test_magic_armor_and_rings_do_nothing_in_antimagic():
    def guard(fighter):
        table = Casting("antimagic-field", foe=fighter).cast().turn("pal", "use bow foe")
        table.play("gm place pal 11,11")
        return table.number("ac", "foe"), table.turn("pal", "use shove foe").save.total

    assert guard(ENCHANTED) == guard(ARMED)


def test_the_befuddled_can_still_swing_a_magic_weapon():
    table = Casting("befuddlement", foe=ENCHANTED | {"level": 9}).cast("foe").turn("foe")
    assert table.has("foe", "befuddled") and not table.offer("foe", "longsword-3").why_not


def test_a_summoned_creature_winks_out_in_antimagic():
    table, it = Casting("antimagic-field", foe=mage("summon-dragon"), gap=6), "draconic-spirit-1"
    table.turn("foe", "use summon-dragon 11,10").turn("mage", "use antimagic-field")
    assert table.has(it, "incapacitated")
    table.play("mage use drop-concentration")
    assert not table.has(it, "incapacitated") and table.number("ac", it) == 19


@pytest.mark.parametrize(
    ("option", "has", "x"), [("antipathy", "frightened", 24), ("sympathy", "charmed", 12)]
)
def test_antipathy_and_sympathy_move_the_named_kind(option, has, x):
    others = {"orc": (WEAK, (20, 20)), "imp": (TOUGH | {"type": "giant"}, (20, 5))}
    table = Casting("antipathy-sympathy", foe=WEAK | {"type": "giant"}, gap=8, others=others)
    table.cast(f"pal option={option} kind=giant time=before").turn("foe")
    assert table.has("foe", has) and table["foe"].at[0] == x
    assert not table.has("orc", has) and not table.has("imp", has)


def test_befuddlement_stops_spells_until_it_is_healed():
    table = Casting("befuddlement", "heal", foe=mage("blight")).cast("foe").turn("foe")
    table.refuses("foe use blight mage", "Befuddled")
    assert not table.turn("mage", "use heal foe").badges("foe")


def test_a_demiplane_shelters_whoever_goes_through():
    table = (
        Casting("demiplane", gap=5)
        .cast("9,11")
        .turn("pal", "move 9,11", "use go-through-the-door-1")
    )
    table.turn("foe").refuses("foe use bow pal", "another plane")
    assert not table.turn("pal", "use come-out").badges("pal")


def test_an_earthquake_fells_breaks_concentration_and_opens_fissures():
    wide = {"width": 70}
    table = Casting(
        "earthquake", foe=mage("stoneskin"), gap=30, map=wide, others={"orc": (TOUGH, (40, 14))}
    )
    table.turn("foe", "use stoneskin foe").turn("mage", "use earthquake foe")
    assert (table.badges("foe"), table.badges("orc")) == ({"prone"}, set())
    table.play("mage use open-a-fissure 40,10", d10=[3])
    assert (table.lost("foe"), table.lost("orc")) == (6, 0) and table["orc"].at[0] not in (40, 41)
    table.play("mage use open-a-fissure 50,10")
    table.refuses("mage use open-a-fissure 55,10")
    assert table.turn("foe").has("foe", "in-a-fissure")
    assert not table.turn("foe").has("foe", "in-a-fissure")
    table.turn("mage", "use collapse-a-structure foe orc")
    assert (table.lost("foe"), table.lost("orc"), table.has("foe", "buried")) == (30, 12, True)


def test_an_earthquake_that_fells_its_caster_leaves_nothing():
    table = Casting("earthquake").cast("foe")
    assert (table.badges("mage"), table.zones) == ({"prone"}, [])


def test_glibness_makes_a_charisma_check_at_least_15():
    table = Casting("glibness").cast()
    fight, me = table.table.fight, table["mage"]
    assert [d20.check(fight, me, ability).total for ability in ("cha", "wis")] == [15, 10]


@pytest.mark.parametrize(("kind", "blinded"), [("undead", True), ("giant", False)])
def test_holy_aura(kind, blinded):
    table = Casting("holy-aura", foe=mage("blight", type=kind, saves={"con": -9})).cast()
    assert table.edges("foe", "bow", "pal")["Target Holy Aura"] == -1
    assert table.edges("foe", "blight", "pal") == {"Holy Aura": 1}
    assert not table.edges("mage", "sword", "foe")
    assert table.turn("foe", "use sword mage").turn("foe").has("foe", "blinded") == blinded
    assert not table.turn("pal").has("foe", "blinded")


def test_an_incendiary_cloud_drifts_the_way_you_choose():
    table = Casting("incendiary-cloud", gap=13).cast("18,10").turn("pal", "end")
    assert sorted(table.question[1]) == ["east", "north-east", "south-east"]
    table.play("answer east")
    assert table.lost("foe") == 20


def test_a_maze_allows_no_save_and_takes_a_dc_20_investigation():
    table = Casting("maze", foe=TOUGH).cast("foe").turn("foe", "use escape", d20=[19])
    table.refuses("foe move 12,12")
    table.turn("pal").refuses("pal use bow foe", "another plane")
    table.turn("foe", "use escape", d20=[20])
    assert not table.badges("foe") and not table.badges("mage")


def test_mind_blank():
    table = Casting("mind-blank", foe=mage("dominate-monster")).cast("pal")
    table.turn("foe", "use dominate-monster pal").play("gm damage pal 10 psychic")
    assert (table["pal"].side, table.lost("pal")) == ("party", 0)


def test_power_word_stun_stuns_at_150_hp_or_else_roots():
    table = Casting("power-word-stun", foe=PLAIN | {"hp": 151}).cast("foe")
    assert not table.has("foe", "stunned") and table.number("speed", "foe") == 0
    table = Casting("power-word-stun", foe=PLAIN | {"hp": 150}).cast("foe")
    assert table.turn("mage").has("foe", "stunned") and table.save.purpose == "Constitution save"
    table.play("mage end", "foe end", d20=[15])
    assert not table.badges("foe")


def test_sunburst_blinds_until_a_save_and_burns_off_darkness():
    table = Casting("sunburst", foe=mage("darkness", saves={"con": 0}), gap=15)
    table.turn("foe", "use darkness 28,10 slot=9").turn("mage", "use sunburst 26,10", d20=[1])
    assert table.has("foe", "blinded") and not table.zones
    assert not table.turn("foe", "end", d20=[15]).has("foe", "blinded")


def test_a_tsunami_carries_off_whoever_is_in_it_and_weakens():
    table = Casting("tsunami", gap=8, map={"width": 80}).cast("foe time=before").turn("foe")
    assert table.number("speed", "foe") == 0
    seen = [(table.turn("mage").lost("foe"), table["foe"].at[0]) for _ in range(5)]
    assert seen == [(22, 28), (30, 38), (36, 48), (40, 58), (42, 68)]
    assert table.turn("foe").zones and not table.turn("mage").zones


def test_a_tsunami_sinks_50_ft_a_round_below_a_flier():
    flier = WEAK | {"speeds": {"fly": 30, "hover": True}}
    table = Casting("tsunami", gap=8, others={"orc": (flier, (38, 14))}, map={"width": 80})
    table["orc"].height = 52
    table.cast("foe time=before").turn("mage").turn("mage")
    assert (table["foe"].at[0], table.lost("orc")) == (38, 0)


@pytest.mark.parametrize(("speeds", "feet"), [({}, 20), ({"swim": 30}, 10)])
def test_one_swims_in_a_tsunami(speeds, feet):
    foe = WEAK | {"speeds": speeds, "skills": {"athletics": 9}}
    table = Casting("tsunami", foe=foe, gap=8).cast("foe time=before")
    assert table.turn("foe", "move 18,12")["foe"].moved == feet


def test_gauntlets_of_ogre_power_do_nothing_in_antimagic():
    def blow(fighter):
        table = Casting("antimagic-field", foe=fighter).cast().turn("foe", "use longsword mage")
        return table.number("score", "foe", "str"), table.last("attack").total, table.lost("mage")

    assert blow(ARMED | {"items": [{"item": "gauntlets-of-ogre-power"}]}) == blow(ARMED)


def test_the_befuddled_can_still_direct_a_spell_with_a_bonus_action():
    table = Casting("befuddlement", foe=mage("spiritual-weapon", "sunbeam"), gap=4)
    table.turn("foe", "use spiritual-weapon pal").turn("mage", "use befuddlement foe").turn("foe")
    directing = [
        o for o in table.table.offers("foe") if o.cost == "Bonus Action" and o.role == "attack"
    ]
    assert any(not each.why_not for each in directing)


def test_no_spell_commands_a_blank_mind():
    table = Casting("mind-blank", foe=mage("command")).cast("pal").turn("foe", "use command pal")
    assert table.badges("pal") == {"mind-blank"}
