"""Species, backgrounds and feats. Expected numbers are worked from the SRD.

Every hero here is a Fighter with 14 in Strength, Dexterity and Constitution before its increases,
which go to Dexterity and Intelligence unless told. A d20 shows 10 and any other die 2.
"""

import pytest
from dnd5e_heroes import DUMMY, Duel, built, d20s, edge, go, hero, lost, proves, unproven
from dnd5e_scenes import apply, block, caster, damage, refused, save, scene, spell, weapon

from fracas import BadInput
from fracas_dnd5e import Dnd5e, numbers

SCORES = {"str": 14, "dex": 12, "con": 14, "int": 10, "wis": 10, "cha": 10}
FAR = (12, 2)


def fighter(species="dwarf", level=1, *options, **choices):
    """Strength +2 and Constitution +2 up to level 3."""
    own = {"abilities": SCORES, "increases": ["dex", "dex", "int"], "weapons": ["mace"]}
    return hero("fighter", level, species=species, options=[*options]) | own | choices


def sheet(written):
    return Duel(written)["ada"].stats


def speed(table, who, mode="walk"):
    return numbers.speed(table.table.fight, table[who], mode)


def test_every_trait_and_feat_has_a_test():
    groups = ("giant-ancestry", "magic-initiate")
    assert not unproven(globals(), (), groups, ("species", "backgrounds", "feats"))
    assert len(Dnd5e().library().ids("feats")) == 17


# Species


@proves("Darkvision", "Dwarven Toughness", "Keen Senses", "Skillful", "Versatile")
@pytest.mark.parametrize(
    ("species", "size", "feet", "darkvision", "hp", "skills"),
    [
        ("dragonborn", "medium", 30, 60, 28, 4),
        ("dwarf", "medium", 30, 120, 28 + 3, 4),
        ("elf", "medium", 30, 60, 28, 5),
        ("gnome", "small", 30, 60, 28, 4),
        ("goliath", "medium", 35, 0, 28, 4),
        ("halfling", "small", 30, 0, 28, 4),
        ("human", "medium", 30, 0, 28, 4 + 1 + 3),
        ("orc", "medium", 30, 120, 28, 4),
        ("tiefling", "medium", 30, 60, 28, 4),
    ],
)
def test_a_species_body(species, size, feet, darkvision, hp, skills):
    made = sheet(fighter(species, 3))
    assert (made.size, made.speed, made.senses.darkvision) == (size, feet, darkvision)
    assert (made.hp, len(made.skills)) == (hp, skills)


@proves("Draconic Ancestry", "Breath Weapon", "Damage Resistance")
@pytest.mark.parametrize(("level", "dice", "uses"), [(1, 1, 2), (5, 2, 3), (11, 3, 4), (17, 4, 6)])
def test_a_breath_takes_the_place_of_one_attack(level, dice, uses):
    table = Duel(fighter("dragonborn", level, "blue-ancestry"), DUMMY, (7, 2))
    go(table, "ada use breath-weapon-line 7,2", "gm damage ada 8 lightning")
    assert (lost(table), lost(table, "ada")) == (2 * dice, 4)
    assert table["ada"].pools["breaths"] == uses - 1
    assert bool(table.offer("ada", "mace").why_not) == (level == 1)


@proves("Draconic Flight")
def test_draconic_flight():
    table = Duel(fighter("dragonborn", 5))
    go(table, "ada use draconic-flight")
    assert speed(table, "ada", "fly") == 30
    go(table, "gm add ada stunned", "gm remove ada stunned")
    assert speed(table, "ada", "fly") == 0


@proves("Dwarven Resilience", "Fey Ancestry", "Gnomish Cunning", "Brave")
@pytest.mark.parametrize(
    ("species", "condition", "ability", "dice"),
    [
        ("dwarf", "poisoned", "con", 2),
        ("dwarf", "charmed", "con", 1),
        ("elf", "charmed", "wis", 2),
        ("halfling", "frightened", "wis", 2),
        ("gnome", "prone", "cha", 2),
        ("gnome", "prone", "dex", 1),
    ],
)
def test_advantage_on_saves(species, condition, ability, dice):
    table = Duel(fighter(species), block(spell(save(apply(condition), ability=ability))))
    go(table, "ada end", "foe use hex ada")
    assert d20s(table) == dice


@proves("Stonecunning")
def test_stonecunning():
    table = Duel(fighter(), map={"ground": "stone"})
    go(table, "ada use stonecunning")
    assert numbers.sense(table.table.fight, table["ada"], "tremorsense") == 60
    refused(Duel(fighter(), map={"ground": "grass"}), "ada use stonecunning", "stone")


@proves("Trance")
@pytest.mark.parametrize(("species", "asleep"), [("elf", False), ("orc", True)])
def test_magic_cannot_put_an_elf_to_sleep(species, asleep):
    table = Duel(fighter(species), caster("sleep"), FAR)
    go(table, "ada end", "foe use sleep 2,2")
    assert ("incapacitated" in table["ada"].conditions) == asleep


def test_nor_can_eyebite():
    table = Duel(fighter("elf"), caster("eyebite", slots=[1] * 6), (6, 2))
    go(table, "ada end", "foe use eyebite ada option=asleep")
    assert table["ada"].conditions == ()


@proves("Elven Lineage", "Gnomish Lineage", "Fiendish Legacy", "Otherworldly Presence")
@pytest.mark.parametrize(
    ("species", "option", "first", "third", "fifth"),
    [
        ("elf", "drow", "dancing-lights", "faerie-fire", "darkness"),
        ("elf", "high-elf", "prestidigitation", "detect-magic", "misty-step"),
        ("elf", "wood-elf", "druidcraft", "longstrider", "pass-without-trace"),
        ("gnome", "forest-gnome", "minor-illusion speak-with-animals", "", ""),
        ("gnome", "rock-gnome", "mending prestidigitation", "", ""),
        (
            "tiefling",
            "abyssal-legacy",
            "thaumaturgy poison-spray",
            "ray-of-sickness",
            "hold-person",
        ),
        (
            "tiefling",
            "chthonic-legacy",
            "thaumaturgy chill-touch",
            "false-life",
            "ray-of-enfeeblement",
        ),
        ("tiefling", "infernal-legacy", "thaumaturgy fire-bolt", "hellish-rebuke", "darkness"),
    ],
)
def test_a_lineage_gives_spells_by_level(species, option, first, third, fifth):
    for level, wanted in ((2, first), (4, f"{first} {third}"), (5, f"{first} {third} {fifth}")):
        assert {*sheet(fighter(species, level, option)).spell_ids} == {*wanted.split()}


def test_a_lineages_spell_is_free_once_and_then_takes_a_slot():
    table = Duel(fighter("elf", 5))
    go(table, "ada use misty-step 5,5", "ada end", "foe end")
    refused(table, "ada use misty-step 2,2", "none left")
    table = Duel(hero("wizard", 5, species="elf"))
    go(table, "ada use misty-step 5,5", "ada end", "foe end", "ada use misty-step 2,2")
    assert table["ada"].pools["slot-2"] == 2


@proves("Giant Ancestry", "Fire’s Burn", "Frost’s Chill", "Hill’s Tumble")
@pytest.mark.parametrize(
    ("option", "harm", "feet", "prone"),
    [("fires-burn", 6, 30, False), ("frosts-chill", 6, 20, False), ("hills-tumble", 4, 30, True)],
)
def test_a_giants_gift_on_a_hit(option, harm, feet, prone):
    table = Duel(fighter("goliath", 1, option))
    table.play("ada use mace foe", f"answer {option}")
    assert (lost(table), speed(table, "foe")) == (harm, feet)
    assert ("prone" in table["foe"].conditions, table["ada"].pools["giant-ancestry"]) == (prone, 1)


def test_a_hit_that_deals_no_damage_carries_no_giants_gift():
    table = Duel(fighter("goliath", 1, "fires-burn"), DUMMY | {"immunities": ["bludgeoning"]})
    table.play("ada use mace foe")
    assert table.question is None


@proves("Stone’s Endurance", "Storm’s Thunder")
@pytest.mark.parametrize(
    ("option", "taken", "dealt"), [("stones-endurance", 9 - 4, 0), ("storms-thunder", 9, 2)]
)
def test_a_giants_gift_when_hurt(option, taken, dealt):
    table = Duel(fighter("goliath", 1, option), block(spell(damage("9"))))
    table.play("ada end", "foe use hex ada", f"answer {option}")
    assert (lost(table, "ada"), lost(table), table["ada"].pools["reaction"]) == (taken, dealt, 0)


@proves("Cloud’s Jaunt", "Large Form")
def test_a_goliath_jaunts_and_grows():
    table = Duel(fighter("goliath", 5, "clouds-jaunt"))
    go(table, "ada use clouds-jaunt 8,2", "ada end", "foe end", "ada use large-form")
    assert (table["ada"].size, speed(table, "ada"), table["ada"].at[0] in (7, 8)) == (2, 45, True)


@proves("Powerful Build")
def test_powerful_build():
    table = Duel(fighter("goliath"), block(weapon(apply("grappled", escape={"dc": 12}))))
    table.roll(d20=[19, 1, 18])
    go(table, "ada end", "foe use sword ada", "foe end", "ada use escape")
    assert (d20s(table), table["ada"].conditions) == (2, ())


@proves("Luck")
def test_a_halfling_rolls_a_1_again():
    table = Duel(fighter("halfling"))
    go(table.roll(d20=[1, 15]), "ada use mace foe")
    assert lost(table) == 4


@proves("Halfling Nimbleness", "Naturally Stealthy")
@pytest.mark.parametrize(("species", "able"), [("halfling", True), ("gnome", False)])
def test_a_halfling_slips_past_and_hides_behind_the_larger(species, able):
    corridor = {"rows": ["#" * 9] * 2 + ["." * 9] + ["#" * 9], "width": 9, "height": 4}
    table = Duel(fighter(species), map=corridor)
    if able:
        go(table, "ada move 4,2")
    else:
        refused(table, "ada move 4,2", "cannot move")
    table = Duel(fighter(species), DUMMY, FAR, ("aid", DUMMY, (3, 2)))
    assert (not table.offer("ada", "hide").why_not) == able


@proves("Resourceful")
def test_a_human_has_heroic_inspiration_each_day():
    table = Duel(fighter("human"))
    table.roll(d20=[2, 15]).play("ada use mace foe", "answer heroic-inspiration")
    assert (lost(table), table.rested("short-rest")["inspiration"]) == (4, 0)
    assert table.rested("long-rest")["inspiration"] == 1


def test_heroic_inspiration_rolls_a_damage_die_again():
    table = Duel(fighter("human", weapons=["greataxe"]))
    table.roll(d12=[1, 9]).play("ada use greataxe foe", "answer inspired-damage")
    assert (lost(table), table["ada"].pools["inspiration"]) == (9 + 2, 0)


@proves("Adrenaline Rush", "Relentless Endurance")
def test_an_orc_rushes_and_endures():
    table = Duel(fighter("orc"))
    go(table, "ada use adrenaline-rush")
    assert (table["ada"].temp_hp, table["ada"].dashes, table["ada"].pools["action"]) == (2, 1, 1)
    table.play("gm damage ada 20", "answer relentless-endurance")
    assert (table["ada"].pools["hp"], table["ada"].state) == (1, "up")
    table = Duel(fighter("orc"))
    table.play("gm damage ada 24")
    assert table["ada"].state == "dead"


# Backgrounds and feats


@proves("Acolyte", "Criminal", "Sage", "Soldier", "Skilled")
@pytest.mark.parametrize(
    ("background", "skills", "feat", "barred"),
    [
        ("acolyte", "insight religion", "initiate-cleric", "str"),
        ("criminal", "sleight-of-hand stealth", "alert", "wis"),
        ("sage", "arcana history", "initiate-wizard", "dex"),
        ("soldier", "athletics intimidation", "savage-attacker", "int"),
    ],
)
def test_a_background(background, skills, feat, barred):
    made = built("fighter", species="human", background=background, skills=["nature", "medicine"])
    assert {*skills.split(), "nature", "medicine"} <= {*made.skills}
    assert {feat, "skilled"} <= {*made.taken}
    assert sum(made.scores.values()) == 72 + 3
    with pytest.raises(BadInput, match="cannot raise"):
        built("fighter", background=background, increases=[barred])


@proves("Alert")
def test_alert():
    table = scene()
    table.add("ada", fighter(), "party", (2, 2))
    table.add("aid", DUMMY, "party", (3, 2))
    table.add("foe", DUMMY, "foes", FAR)
    table.play("answer aid", d20=[15, 3, 9])
    assert (table["aid"].initiative, table["ada"].initiative) == (15 + 2 + 2, 3)
    assert table.acting == ["aid"]


@proves("Magic Initiate", *(f"Magic Initiate: {each}" for each in ("Cleric", "Druid", "Wizard")))
@pytest.mark.parametrize(
    ("of", "spells"),
    [
        ("cleric", ["sacred-flame", "guidance", "bless"]),
        ("druid", ["produce-flame", "druidcraft", "entangle"]),
        ("wizard", ["fire-bolt", "light", "sleep"]),
    ],
)
def test_magic_initiate(of, spells):
    mine = {"feats": ["magic-initiate"], "feature_spells": spells, "spell_ability": "cha"}
    made = sheet(fighter("human", 1, f"initiate-{of}", **mine))
    assert ({*made.spell_ids}, made.pools[f"spell-{spells[2]}"].size) == ({*spells}, 1)
    assert made.spellcasting[0].ability == "cha"


@proves("Savage Attacker")
def test_savage_attacker_is_once_a_turn():
    table = Duel(fighter(level=5, background="soldier", increases=["dex", "dex", "con"]))
    bonus = table["ada"].stats.modifier("str")
    go(table.roll(d6=[1, 6, 3]), "ada use mace foe", "ada use mace foe")
    assert lost(table) == 6 + 3 + 2 * bonus


@proves("Ability Score Improvement")
def test_an_improvement_gives_two_points_up_to_20():
    assert sheet(fighter(level=4, increases=["dex", "dex", "int", "cha", "wis"])).scores == (
        SCORES | {"dex": 14, "int": 11, "cha": 11, "wis": 11}
    )
    with pytest.raises(BadInput, match="cannot raise Strength"):
        built("fighter", 4, abilities={"str": 20}, increases=["dex", "dex", "int", "str"])


@proves("Grappler")
def test_grappler():
    table = Duel(fighter(level=4, feats=["grappler"]))
    table.play("ada use unarmed-strike foe", "answer punch-and-grab")
    assert (lost(table), table["foe"].conditions) == (1 + 2, ("grappled",))
    assert edge(table, "ada", "mace", "foe") == 1
    go(table, "ada move 2,8")
    assert table["ada"].moved == 30


@proves("Archery", "Defense")
@pytest.mark.parametrize(("feat", "bonus", "ac"), [("archery", "+6", 16), ("defense", "+4", 17)])
def test_archery_and_defense(feat, bonus, ac):
    table = Duel(fighter(feats=[feat], weapons=["longbow"]), at=FAR)
    assert (table.preview("ada", "longbow", "foe").summary[:2], table["ada"].stats.ac) == (
        bonus,
        ac,
    )
    with pytest.raises(BadInput, match="needs Fighting Style"):
        built("rogue", 4, feats=[feat])


@proves("Great Weapon Fighting")
@pytest.mark.parametrize(
    ("arm", "shield", "harm"), [("greatsword", "none", 8), ("longsword", "plain", 4)]
)
def test_great_weapon_fighting(arm, shield, harm):
    table = Duel(fighter(feats=["great-weapon-fighting"], weapons=[arm], shield=shield))
    go(table, f"ada use {arm} foe")
    assert lost(table) == harm


@proves("Two-Weapon Fighting")
@pytest.mark.parametrize(("feat", "harm"), [("two-weapon-fighting", 8), ("defense", 6)])
def test_two_weapon_fighting(feat, harm):
    table = Duel(fighter(feats=[feat], weapons=["scimitar", "club"]))
    go(table, "ada use scimitar foe", "ada use off-hand-club foe")
    assert lost(table) == harm


def blessed(boon, of="rogue", foe=DUMMY, **fields):
    return Duel(hero(of, 19, feats=[f"boon-of-{boon}"], weapons=["dagger"]), foe, **fields)


@proves("Boon of Combat Prowess")
def test_peerless_aim_is_once_a_round():
    table = blessed("combat-prowess", "wizard", block(ac=30, hp=200))
    table.play("ada use dagger foe", "answer peerless-aim")
    assert (lost(table), table["ada"].pools["peerless-aim"]) == (2 + 1, 0)
    go(table, "ada end", "foe end")
    assert table["ada"].pools["peerless-aim"] == 1


@proves("Boon of Dimensional Travel")
def test_blink_steps_follow_an_attack():
    table = blessed("dimensional-travel", "fighter")
    refused(table, "ada use blink-steps 8,2", "only while")
    go(table, "ada use dagger foe", "ada use blink-steps 8,2")
    assert table["ada"].at == (8, 2)
    refused(table, "ada use dagger foe", "action is spent")
    refused(table, "ada use blink-steps 2,2", "only while")


@pytest.mark.parametrize(
    ("attacks", "between", "open_to_it"),
    [(1, "move 2,3", True), (3, "move 2,3", False), (3, "use stonecunning", False)],
)
def test_blink_steps_cannot_wait_once_the_action_is_over(attacks, between, open_to_it):
    table = Duel(hero("fighter", 19, feats=["boon-of-dimensional-travel"]), map={"ground": "stone"})
    for line in (*["use flail foe"] * attacks, between):
        go(table, f"ada {line}")
    assert (not table.offer("ada", "blink-steps").why_not) == open_to_it


def test_blink_steps_follow_an_attack_that_nick_adds_to_the_action():
    table = Duel(hero("ranger", 19, masteries=["scimitar"]))
    for line in (*["use shortsword foe"] * 2, "move 2,3", "use off-hand-scimitar foe"):
        go(table, f"ada {line}")
    go(table, "ada use blink-steps 6,6")
    assert table["ada"].at == (6, 6)


@proves("Boon of Fate")
def test_improve_fate_turns_an_enemys_hit():
    table = blessed("fate")
    table.roll(d20=[14]).play("ada end", "foe use sword ada", "answer improve-fate")
    assert (lost(table, "ada"), table["ada"].pools["improve-fate"]) == (0, 0)


@proves("Boon of Irresistible Offense")
def test_irresistible_offense():
    table = blessed("irresistible-offense", foe=DUMMY | {"resistances": ["piercing"]})
    go(table.roll(d20=[20]), "ada use dagger foe")
    assert lost(table) == 2 * 2 + 5 + 21


@proves("Boon of Spell Recall")
@pytest.mark.parametrize(("slot", "left"), [(2, 3), (3, 2)])
def test_free_casting(slot, left):
    table = blessed("spell-recall", "sorcerer")
    go(table, f"ada use magic-missile foe slot={slot}")
    assert table["ada"].pools[f"slot-{slot}"] == left


@proves("Boon of the Night Spirit", "Boon of Truesight")
def test_the_night_spirit_and_truesight():
    table = blessed("the-night-spirit", map={"light": "dim"})
    go(table, "ada use merge-with-shadows", "gm damage ada 10 fire", "gm damage ada 10 radiant")
    assert (lost(table, "ada"), edge(table, "ada", "dagger", "foe")) == (15, 1)
    go(table, "ada use dagger foe")
    assert "invisible" not in table["ada"].conditions
    assert blessed("truesight")["ada"].stats.senses.truesight == 60


def test_a_dash_ends_the_merging_with_shadows():
    table = blessed("the-night-spirit", map={"light": "dim"})
    go(table, "ada use merge-with-shadows", "ada use dash")
    assert "invisible" not in table["ada"].conditions
