"""Cantrips. The mage has DC 15, +7 to hit and a modifier of +4; a d20 shows 10, other dice 2."""

import pytest
from dnd5e_casters import PLAIN, TOUGH, WEAK, Casting
from dnd5e_lab import weapon

from fracas_dnd5e import senses

DARK = {"light": "dark"}
DOOR = {"doors": [{"at": [12, 12, 13, 12]}]}
TIERS = [(1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)]

# The spell, its save (or the attack), its die and its damage type.
HARMS = [
    ("acid-splash", "dex", 6, "acid"),
    ("chill-touch", "attack", 10, "necrotic"),
    ("fire-bolt", "attack", 10, "fire"),
    ("poison-spray", "attack", 12, "poison"),
    ("ray-of-frost", "attack", 8, "cold"),
    ("sacred-flame", "dex", 8, "radiant"),
    ("shocking-grasp", "attack", 8, "lightning"),
    ("sorcerous-burst", "attack", 8, "acid"),
    ("starry-wisp", "attack", 8, "radiant"),
    ("vicious-mockery", "wis", 6, "psychic"),
]


def light(table, who):
    return senses.light_on(table.table.fight, table[who])


def thrown(table):
    rolls = (roll for roll in table.rolls if "damage" in roll.purpose.lower())
    return [f"{len(part.faces)}d{part.sides}" for roll in rolls for part in roll.parts]


def armed(name, dice="1d4", **aim):
    """A mage with Strength and Dexterity 10, and so +2 to hit."""
    made = weapon(name, dice, "bludgeoning", **aim or {"reach": 5})
    made["steps"][0]["bonus"] = 2
    return {"actions": [made], "gear": [name.lower()]}


@pytest.mark.parametrize(("spell", "roll", "die", "kind"), HARMS)
def test_a_cantrips_dice_grow_with_level_and_do_nothing_if_resisted(spell, roll, die, kind):
    gap = 3 if spell == "acid-splash" else 1
    for level, count in ((4, 1), (5, 2), (11, 3), (17, 4)):
        table = Casting(spell, level=level, gap=gap, foe=WEAK | {"vulnerabilities": [kind]})
        table.cast("foe")
        assert (thrown(table), table.lost("foe")) == ([f"{count}d{die}"], 2 * 2 * count)
    assert table.rolls[0].purpose.lower().startswith(roll)
    assert table["mage"].pools["slot-1"] == 4
    resisted = Casting(spell, foe=TOUGH, gap=gap).cast("foe")
    assert (resisted.lost("foe"), resisted.badges("foe")) == (0, set())


def test_acid_splash_covers_a_5_ft_sphere():
    others = {"orc": (WEAK, (14, 9)), "elf": (WEAK, (16, 10))}
    table = Casting("acid-splash", gap=5, others=others).cast("15,10")
    assert [table.lost(who) for who in ("foe", "orc", "elf")] == [2, 2, 0]


def test_chill_touch_stops_healing_until_the_end_of_your_next_turn():
    balm = {"name": "Balm", "steps": [{"do": "heal", "dice": "1"}]}
    table = Casting("chill-touch", foe=WEAK | {"actions": [balm]}).cast("foe")
    assert table.turn("foe", "use balm").lost("foe") == 2
    assert table.turn("mage").has("foe", "chill-touch")
    assert table.turn("foe", "use balm").lost("foe") == 1


def test_dancing_lights_glow_move_60_ft_and_vanish_out_of_range():
    table = Casting("dancing-lights", gap=14, map=DARK).cast("20,10 pattern=square")
    assert (len(table.zones), light(table, "foe"), light(table, "mage")) == (4, "dim", "dark")
    table.refuses("mage use move-the-lights 33,10", "at most 60 ft")
    table.play("mage use move-the-lights 28,20 pattern=row")
    assert (light(table, "foe"), table["mage"].pools["bonus-action"]) == ("dark", 0)
    assert {zone.name for zone in table.zones} == {"Dancing Light"}
    table.play("mage move 9,11")
    assert len(table.zones) == 3
    table.play("mage use drop-concentration")
    assert not table.zones and not table.badges("mage")


@pytest.mark.parametrize(("spell", "feet"), [("druidcraft", 30), ("prestidigitation", 10)])
def test_a_trick_snuffs_a_torch_within_range_or_lights_one(spell, feet):
    table = Casting(spell, gap=feet // 5, others={"orc": (WEAK, (11 + feet // 5, 12))})
    table.play("gm add foe torchlit", "gm add orc torchlit")
    assert "snuff-orc" not in [o.id for o in table.offer("mage", spell).settings[0].options]
    assert not table.cast("effect=snuff-foe").has("foe", "torchlit")
    assert table.turn("mage").cast("effect=light-pal").has("pal", "torchlit")


def test_thaumaturgy_swings_a_door_and_elementalism_only_shuts_one():
    table = Casting("thaumaturgy", "elementalism", map=DOOR)
    breeze = [o.id for o in table.offer("mage", "elementalism").settings[0].options]
    assert "open-door-1" not in breeze and "light-pal" in breeze
    assert table.cast("effect=open-door-1").table.fight.state.open_doors == [0]
    table.turn("mage", "use elementalism effect=shut-door-1")
    assert table.table.fight.state.open_doors == []


def test_a_booming_voice_gives_advantage_on_intimidation():
    table = Casting("thaumaturgy").cast()
    table.play("gm use check mage of=intimidation", d20=[3, 17])
    assert table.rolls[-1].total == 17


@pytest.mark.parametrize(("level", "beams"), TIERS)
def test_eldritch_blast_has_a_roll_for_each_beam(level, beams):
    table = Casting("eldritch-blast", level=level, gap=3).cast("foe")
    assert thrown(table) == ["1d10"] * beams
    assert len([roll for roll in table.rolls if roll.purpose == "Attack"]) == beams


def test_eldritch_beams_are_force_and_may_be_split():
    orc = WEAK | {"immunities": ["force"]}
    table = Casting("eldritch-blast", level=11, gap=3, others={"orc": (orc, (13, 14))})
    table.cast("foe orc foe")
    assert (table.lost("foe"), table.lost("orc")) == (4, 0)


def test_guidance_adds_to_every_check_with_one_skill():
    table = Casting("guidance").cast("pal option=stealth")
    for skill, total in (("stealth", 12), ("athletics", 10), ("stealth", 12)):
        table.play(f"gm use check pal of={skill}")
        assert table.rolls[-1].total == total


def test_light_shines_can_be_covered_and_ends_when_cast_again():
    others = {"orc": (WEAK, (18, 10)), "elf": (WEAK, (19, 10))}
    table = Casting("light", gap=4, map=DARK, others=others).cast("mage")
    assert [light(table, who) for who in ("foe", "orc", "elf")] == ["bright", "dim", "dark"]
    table.play("mage use cover-the-light")
    assert light(table, "foe") == "dark"
    table.play("mage use uncover-the-light")
    assert light(table, "foe") == "bright"
    table.turn("mage", "use cover-the-light").cast("mage option=left-on-the-ground")
    table.play("mage move 4,10")
    assert (light(table, "foe"), table.badges("mage")) == ("bright", set())


def test_mage_hand_opens_a_door_moves_30_ft_and_vanishes_beyond_30_ft():
    table = Casting("mage-hand", gap=20, map=DOOR).cast("12,11")
    table.play("answer open-door-1")
    assert table.table.fight.state.open_doors == [0]
    table.turn("mage").refuses("mage use move-the-hand 5,10", "at most 30 ft")
    table.play("mage use move-the-hand 16,10")
    assert (table.zones[0].cells, table["mage"].pools["action"]) == ([(16, 10)], 0)
    table.turn("mage").cast("16,9")
    assert len(table.zones) == 1
    table.play("mage move 9,9")
    assert not table.zones and not table.badges("mage")


def test_a_minor_illusion_hides_its_caster_until_it_is_studied():
    table = Casting("minor-illusion", gap=6).cast("11,10").turn("foe")
    assert table.edges("foe", "bow", "mage") == {"Unseen target": -1}
    table.play("foe use study-1", d20=[14])
    assert table.edges("foe", "bow", "mage")
    assert not table.turn("foe", "use study-1", d20=[15]).edges("foe", "bow", "mage")
    table.turn("mage").cast("11,10 option=a-small-thing-or-a-sound")
    assert len(table.zones) == 1 and not table.edges("foe", "bow", "mage")


@pytest.mark.parametrize(("level", "dice"), [(1, "1d8"), (5, "2d8"), (17, "4d8")])
def test_produce_flame_lights_the_way_and_is_hurled_turn_after_turn(level, dice):
    table = Casting("produce-flame", level=level, gap=4, map=DARK).cast()
    assert light(table, "foe") == "bright"
    table.play("mage use hurl-flame foe")
    table.turn("mage", "use hurl-flame foe")
    assert (thrown(table), table.last("attack").total) == ([dice] * 2, 17)
    assert table.offer("mage", "hurl-flame").aim.reach == 12


def test_ray_of_frost_slows_until_your_next_turn():
    table = Casting("ray-of-frost").cast("foe")
    assert table.turn("pal").number("speed", "foe") == 20
    assert table.turn("mage").number("speed", "foe") == 30


def test_resistance_takes_1d4_from_one_type_once_a_turn():
    table = Casting("resistance").cast("pal option=fire")
    table.play("gm damage pal 10 cold", "gm damage pal 10 fire", "gm damage pal 10 fire", d4=[3])
    assert table.lost("pal") == 27
    table.play("mage end", "gm damage pal 1 fire")
    assert table.lost("pal") == 27


def test_resistance_comes_off_the_chosen_part_of_a_mixed_blow():
    brand = weapon("Brand", "10", "slashing", reach=10)
    brand["steps"][0]["on_hit"].append({"do": "damage", "dice": "5", "type": "fire"})
    foe, pal = WEAK | {"actions": [brand]}, WEAK | {"immunities": ["slashing"]}
    table = Casting("resistance", foe=foe, pal=pal).cast("pal option=fire")
    assert table.turn("foe", "use brand pal").lost("pal") == 3


def test_sacred_flame_ignores_cover():
    table = Casting("sacred-flame", foe=PLAIN, gap=4, others={"orc": (WEAK, (13, 10))})
    assert table.cast("foe", d20=[14]).lost("foe") == 2


@pytest.mark.parametrize(
    ("level", "dice", "dealt"), [(1, "1d8", 6), (5, "1d10", 6), (11, "1d12", 6), (17, "2d6", 8)]
)
def test_shillelagh_changes_the_die_the_ability_and_the_type(level, dice, dealt):
    foe = WEAK | {"immunities": ["bludgeoning"]}
    table = Casting("shillelagh", level=level, foe=foe, caster=armed("Club")).cast()
    table.play("mage use club foe")
    assert (table.last("attack").total, thrown(table), table.lost("foe")) == (16, [dice], dealt)


def test_shillelagh_needs_its_weapon_and_ends_when_that_is_let_go():
    Casting("shillelagh", caster=armed("Greatclub")).refuses("mage use shillelagh", "club")
    table = Casting("shillelagh", caster=armed("Quarterstaff")).cast()
    table.play("gm add mage disarmed", "mage end")
    assert not table.has("mage", "shillelagh")


def test_shocking_grasp_stops_opportunity_attacks_until_its_turn():
    table = Casting("shocking-grasp").cast("foe")
    table.play("mage move 10,6")
    assert not table.question and not table.turn("foe").badges("foe")


@pytest.mark.parametrize(("faces", "dealt"), [([7], 7), ([8, 3], 11), ([8] * 5, 40)])
def test_sorcerous_burst_adds_a_die_for_each_8_up_to_the_modifier(faces, dealt):
    foe = WEAK | {"immunities": ["acid"]}
    table = Casting("sorcerous-burst", foe=foe).cast("foe option=psychic", d8=faces)
    assert table.lost("foe") == dealt


@pytest.mark.parametrize(("level", "feet"), [(1, 15), (5, 30), (11, 60), (17, 120)])
def test_spare_the_dying_reaches_further_with_level(level, feet):
    hero = WEAK | {"hero": True}
    others = {"pal-near": (hero, (10 + feet // 5, 12)), "pal-far": (hero, (11 + feet // 5, 14))}
    table = Casting("spare-the-dying", level=level, others=others)
    table.play("gm damage pal-near 500", "gm damage pal-far 500")
    table.refuses("mage use spare-the-dying pal-far", "range")
    table.refuses("mage use spare-the-dying pal", "0 HP")
    assert table.cast("pal-near").has("pal-near", "stable")


def test_starry_wisp_lights_up_the_invisible_until_the_end_of_your_next_turn():
    table = Casting("starry-wisp", gap=3, map=DARK)
    table.play("gm add foe invisible")
    table.cast("foe").turn("mage")
    assert light(table, "foe") == "dim"
    assert not any(edge < 0 for edge in table.edges("pal", "bow", "foe").values())
    assert light(table.turn("foe"), "foe") == "dark"


@pytest.mark.parametrize(("level", "dice"), [(1, []), (5, ["1d6"]), (11, ["2d6"]), (17, ["3d6"])])
def test_true_strike_is_a_weapon_attack_with_the_spellcasting_ability(level, dice):
    foe = WEAK | {"immunities": ["bludgeoning"]}
    table = Casting("true-strike", level=level, foe=foe, gap=6, caster=armed("Sling", range=30))
    assert table.preview("mage", "true-strike", "foe").chance == pytest.approx(0.85)
    table.cast("foe")
    assert (table.last("attack").total, thrown(table)) == (16, ["1d4", *dice])
    assert table.lost("foe") == 6 + 2 * int(dice[0][0] if dice else 0)


def test_true_strike_needs_a_weapon_that_reaches():
    Casting("true-strike").refuses("mage use true-strike foe", "no weapon")
    Casting("true-strike", gap=2, caster=armed("Club")).refuses("mage use true-strike foe", "range")


def test_a_heros_true_strike_is_one_attack_with_the_weapon_picked():
    casting = {"ability": "int", "spells": [{"spell": "true-strike"}]}
    both = {"actions": [*armed("Club")["actions"], *armed("Mace", "1d6")["actions"]]}
    both |= {"gear": ["club", "mace"], "multiattack": [{"count": 2, "of": ["club", "mace"]}]}
    table = Casting("true-strike", caster=both | {"spellcasting": [casting]})
    assert thrown(table.cast("foe weapon=mace")) == ["1d6"]
    table.refuses("mage use mace foe", "spent")


def test_vicious_mockery_spoils_one_attack_before_the_end_of_its_next_turn():
    table = Casting("vicious-mockery").cast("foe").turn("foe")
    assert table.edges("foe", "sword", "mage") == {"Mocked": -1}
    table.play("foe use sword mage")
    assert not table.badges("foe")
    assert not Casting("vicious-mockery").cast("foe").turn("pal").badges("foe")


def test_a_beam_whose_target_has_died_is_aimed_anew():
    others = {"orc": (WEAK, (14, 14))}
    table = Casting("eldritch-blast", level=5, gap=3, foe=WEAK | {"hp": 1}, others=others)
    assert table.cast("foe").question == ("mage", ["orc", "no"])
    table.play("answer orc")
    assert table.lost("orc") == 2


def lit_by(icon, at=(12, 12)):
    lights = [{"at": at, "bright": 4, "dim": 4}]
    return DARK | {"lights": lights, "props": [{"icon": icon, "at": at, "glow": True}]}


@pytest.mark.parametrize("spell", ["druidcraft", "prestidigitation"])
@pytest.mark.parametrize("icon", ["torch", "campfire"])
def test_a_trick_snuffs_and_relights_a_flame_of_the_map(spell, icon):
    table = Casting(spell, map=lit_by(icon)).cast("effect=snuff-at-12-12")
    table.reload()
    assert light(table, "foe") == "dark"
    assert light(table.turn("mage").cast("effect=light-at-12-12"), "foe") == "bright"


@pytest.mark.parametrize(
    ("spell", "drawn"),
    [
        ("prestidigitation", lit_by("torch", (13, 12))),
        ("druidcraft", lit_by("lantern-flame")),
        ("druidcraft", lit_by("magic-portal")),
        ("elementalism", lit_by("torch")),
    ],
)
def test_no_trick_snuffs_what_is_too_far_shielded_or_no_flame(spell, drawn):
    x, y = drawn["lights"][0]["at"]
    Casting(spell, map=drawn).lacks(f"mage use {spell} effect=snuff-at-{x}-{y}", "effect")
