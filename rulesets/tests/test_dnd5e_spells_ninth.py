"""Spells of level 9. The mage's DC is 15; a d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import FAR_OFF, PLAIN, TOUGH, WEAK, Casting, mage


def test_foresight_moves_to_whoever_it_is_cast_on_last():
    table = Casting("foresight").cast("mage time=before")
    assert table.edges("mage", "sword", "foe") == {"Foresight": 1}
    assert table.edges("foe", "sword", "mage") == {"Target Foresight": -1}
    table.cast("pal time=before")
    assert (table.badges("mage"), table.badges("pal")) == (set(), {"foresight"})


@pytest.mark.parametrize(
    ("option", "has"),
    [
        ("burial-or-a-hedged-prison", None),
        ("minimus-containment", None),
        ("chaining", "restrained"),
        ("slumber", "unconscious"),
    ],
)
def test_imprisonment(option, has):
    table = Casting("imprisonment", others=FAR_OFF).cast(f"foe option={option} time=before")
    table.play(*["gm damage foe 1"] * bool(has))
    assert table.has("foe", has) if has else table["foe"].state == "fled"


@pytest.mark.parametrize(("slot", "held"), [(8, True), (9, False)])
def test_only_a_level_9_dispel_magic_ends_imprisonment(slot, held):
    table = Casting("imprisonment", pal=mage("dispel-magic"))
    table.cast("foe option=chaining time=before").turn("pal", f"use dispel-magic foe slot={slot}")
    assert table.has("foe", "restrained") == held


@pytest.mark.parametrize(
    "orders",
    [
        ["mage use imprisonment foe option=slumber time=before"],
        ["mage use eyebite foe option=asleep"],
        ["mage use symbol 11,11 option=sleep time=before", "gm place foe 12,12", "mage end"],
    ],
)
@pytest.mark.parametrize(("species", "sleeps"), [("elf", False), ("dwarf", True)])
def test_no_spell_puts_an_elf_to_sleep(orders, species, sleeps):
    hero = {"class": "fighter", "species": species, "background": "criminal"}
    table = Casting("imprisonment", "eyebite", "symbol", foe=hero, gap=4, others=FAR_OFF)
    table.play(*orders)
    while table.question:
        table.play("answer no")
    assert table.has("foe", "unconscious") == sleeps


def test_mass_heal_shares_700_hit_points():
    table = Casting("mass-heal", others={"pal2": (WEAK, (8, 8))})
    table.play("gm damage pal 450", "gm damage pal2 450", "gm add pal2 blinded")
    table.cast("pal pal2")
    assert (table.lost("pal"), table.lost("pal2"), table.badges("pal2")) == (0, 200, set())


def test_a_meteor_swarm_falls_on_four_points_and_hurts_each_creature_once():
    table = Casting("meteor-swarm", gap=12, others=FAR_OFF).cast("foe")
    table.play(*["mage use meteor-swarm-again 24,10"] * 2, "mage use meteor-swarm-again orc")
    assert (table.lost("foe"), table.lost("orc"), table.badges("mage")) == (80, 80, set())


def test_a_caster_felled_by_its_own_meteor_keeps_none_for_later():
    table = Casting("meteor-swarm", caster={"hp": 50, "hero": True}, gap=12).cast("10,10")
    assert not table.turn("foe").has("mage", "meteor-swarm-again")


def test_power_word_heal():
    table = Casting("power-word-heal")
    ills = ("charmed", "frightened", "paralyzed", "poisoned", "stunned", "prone", "deafened")
    table.play("gm damage pal 499", *(f"gm add pal {each}" for each in ills))
    table.cast("pal").play("answer stand")
    assert (table.lost("pal"), table.badges("pal"), table["pal"].pools["reaction"]) == (
        0,
        {"deafened"},
        0,
    )


@pytest.mark.parametrize(("hp", "left"), [(100, 0), (101, 77)])
def test_power_word_kill(hp, left):
    table = Casting("power-word-kill", foe=TOUGH | {"hp": hp, "hero": True}).cast("foe")
    assert (table["foe"].pools["hp"], table["foe"].state == "dead") == (left, not left)


def test_a_prismatic_wall_dazzles_stops_shots_and_strikes_with_every_layer():
    assert not Casting("prismatic-wall", gap=5).cast("foe").zones
    table = Casting("prismatic-wall", foe=WEAK, gap=7).cast("13,10").turn("foe")
    assert table.has("foe", "blinded") and not table.badges("pal")
    table.refuses("foe use bow mage", "Prismatic Wall")
    table.play("foe move 13,10")
    assert table.lost("foe") == 5 * 24 and table.has("foe", "restrained")
    assert table.turn("pal", "move 13,12").lost("pal") == 0


def test_no_cone_is_cast_through_a_prismatic_wall():
    near = {"pal2": (WEAK, (15, 10))}
    table = Casting("prismatic-wall", foe=mage("cone-of-cold"), gap=8, others=near).cast("13,10")
    table.turn("foe", "use cone-of-cold mage")
    assert (table.lost("pal"), table.lost("pal2")) == (0, 16)


def test_a_prismatic_walls_layers_fall_in_order():
    spells = "cone-of-cold", "gust-of-wind", "passwall", "flame-strike", "daylight", "dispel-magic"
    maul = {"do": "attack", "bonus": 5, "on_hit": [{"do": "damage", "dice": "60", "type": "force"}]}
    arms = [*WEAK["actions"], {"name": "Bolt", "range": 60, "steps": [maul]}]
    table = Casting("prismatic-wall", foe=mage(*spells, actions=arms), gap=8).cast("13,10")
    orders = (
        ("cone-of-cold 13,10", 0), ("cone-of-cold 13,10", 1), ("gust-of-wind 13,10", 2),
        ("breach-1 13,10 with=bolt", 3), ("passwall 13,10", 4),
        ("flame-strike 14,10 slot=9", 4), ("flame-strike 14,10 slot=9", 5), ("daylight 14,10", 6),
    )  # fmt: skip
    for order, layer in orders:
        table.turn("foe", f"use {order}")
        assert table.zones[0].params.get("layer", 0) == layer, order
    table.turn("foe", "use dispel-magic at=prismatic-wall slot=9")
    assert "prismatic-wall" not in [zone.kind for zone in table.zones]


def test_shapechange_keeps_the_mind_and_the_spells():
    table = Casting("shapechange", "blight", caster={"cr": 10}, gap=5)
    table.lacks("mage use shapechange form=stone-golem", "form")
    table.lacks("mage use shapechange form=adult-red-dragon", "form")
    table.cast("form=young-red-dragon")
    assert (table["mage"].temp_hp, table.number("score", "mage", "int")) == (178, 18)
    table.turn("mage", "use blight foe")
    assert (table.lost("foe"), table.save.number, table["mage"].pools["slot-4"]) == (16, 15, 3)
    table.turn("mage", "use shapechange-again form=wolf")
    assert (table["mage"].stats.id, table["mage"].temp_hp) == ("wolf", 178)
    table.play("mage use drop-concentration")
    assert (table["mage"].stats.id, table["mage"].temp_hp) == ("mage", 0)


def test_shapechange_keeps_proficiencies():
    wise = {"level": 17, "saves": {"wis": 6}}
    table = Casting("shapechange", caster=wise, foe=mage("hold-monster")).cast("form=wolf")
    assert table.turn("foe", "use hold-monster mage").save.total == 10 + 6


def test_a_storm_of_vengeance_changes_each_turn():
    table = Casting("storm-of-vengeance", gap=62, map={"width": 80, "height": 12}).cast("foe")
    assert table.lost("foe") == 4 and table.has("foe", "deafened")
    assert [table.turn("mage").lost("foe") for _ in range(5)] == [12, 32, 36, 38, 40]
    assert table.zones[1].difficult and table.preview("foe", "bow", "mage").chance == 0
    assert table.lost("mage") == 0


def test_a_storms_gale_disperses_clouds():
    wide = {"width": 80, "height": 12}
    table = Casting("storm-of-vengeance", foe=mage("fog-cloud", hp=500), gap=62, map=wide)
    table.cast("foe").turn("foe", "use fog-cloud foe")
    held = [table.turn("mage").has("foe", "concentrating") for _ in range(4)]
    assert held == [True, True, True, False]


def test_time_stop_gives_turns_in_a_row():
    table = Casting("time-stop", "stoneskin").cast()
    table.play("mage move 5,5", "mage end", "mage use stoneskin mage", "mage end", "mage end")
    assert table.acting == ["mage"] and table.lost("mage") == 0
    table.play("mage end")
    assert table.acting == ["foe"] and not table.badges("foe")


def test_nobody_takes_a_legendary_action_while_time_is_stopped():
    table = Casting("time-stop", foe="adult-red-dragon").cast()
    table.play("mage end")
    assert table.acting == ["mage"]


def test_time_stop_ends_once_another_is_affected():
    table = Casting("time-stop").cast()
    table.play("mage end", "mage use sword foe", "mage end")
    assert table.acting == ["foe"] and table.lost("foe") == 10


def test_true_polymorph_makes_a_creature_an_object_or_an_ally():
    table = Casting("true-polymorph", foe=WEAK | {"cr": 5}).cast("foe form=troll")
    table.play("gm damage foe 100")
    assert (table["foe"].stats.id, table.lost("foe") < 0, table.number("types", "foe")[0]) == (
        "troll",
        True,
        "giant",
    )
    table.table.fight.state.effects[0].until.count = 1
    assert table.turn("mage")["foe"].stats.id == "troll" and not table.badges("mage")
    assert Casting("true-polymorph").cast("foe option=into-an-object").has("foe", "incapacitated")
    table = Casting("true-polymorph").cast(
        "mage option=an-object-beside-it-into-a-creature form=fire-giant"
    )
    assert table["fire-giant-1"].side == "party"


def test_weird_spares_friends_and_hurts_until_a_save():
    table = Casting("weird", foe=PLAIN).cast("foe")
    assert table.has("foe", "frightened") and table.lost("pal") == 0
    assert table.turn("pal").lost("foe") == 30
    assert not table.turn("foe", "end", d20=[15]).badges("foe")


def test_a_wish_copies_a_spell_with_no_slot_component_or_strain():
    table = Casting("wish", gap=4).cast("option=copy-a-spell spell=circle-of-death")
    table.play("mage use circle-of-death 24,10")
    assert (table.lost("foe"), table["mage"].pools["slot-6"], table.lost("mage")) == (16, 4, 0)
    assert table.badges("mage") == {"wish"}
    table.turn("mage").lacks("mage use wish option=copy-a-spell spell=meteor-swarm", "spell")


def test_a_wish_for_health_cures_friends_and_strains_the_caster():
    table = Casting("wish", "blight")
    table.play("gm damage pal 400", "gm damage foe 400", "gm add pal petrified")
    table.cast("option=instant-health")
    assert (table.lost("pal"), table.badges("pal"), table.lost("foe")) == (0, set(), 400)
    assert (table.lost("mage"), table.number("score", "mage", "str")) == (0, 3)
    assert table.turn("mage", "use blight foe slot=5").lost("mage") == 5 * 2
