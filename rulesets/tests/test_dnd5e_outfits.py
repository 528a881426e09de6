"""A hero as a whole: its numbers, its gear, and what it does between fights."""

import pytest
from dnd5e_heroes import DUMMY, Duel, built, go, hero, lost
from dnd5e_scenes import caster, refused

from fracas import BadInput
from fracas.events import Roll
from fracas_dnd5e import Dnd5e, numbers

SCORES = {"str": 14, "dex": 14, "con": 13, "int": 13, "wis": 13, "cha": 13}
OWN = {"abilities": SCORES, "increases": ["dex", "dex", "con"]}
"""Strength +2, Dexterity +3 and Constitution +2."""
FAR = (12, 2)


def carrying(*items, of="wizard", level=1, **choices):
    return hero(of, level, items=[*items], **OWN) | choices


# Numbers


def test_a_second_class_adds_its_dice_and_only_some_training():
    made = built("wizard", 3, multiclass=[{"class": "fighter", "level": 2}], **OWN)
    assert (made.hp, str(made.hit_dice)) == (6 + 4 + 4 + 6 + 6 + 5 * (2 + 1), "3d6+2d10")
    assert (made.saves, made.title) == ({"int": 1 + 3, "wis": 1 + 3}, "Dwarf Wizard 3 / Fighter 2")
    mailed = hero("wizard", 3, multiclass=[{"class": "fighter"}], armor="chain-mail", **OWN)
    refused(Duel(mailed), "ada use magic-missile foe", "No armor training")


def test_extra_attacks_do_not_add_up():
    made = built("fighter", 5, multiclass=[{"class": "barbarian", "level": 5}])
    assert made.routines.length("greatsword") == 2


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"multiclass": [{"class": "wizard"}], "abilities": {"int": 8}}, "needs Intelligence 13"),
        ({"multiclass": [{"class": "rogue", "level": 20}]}, "add up to 21"),
        ({"multiclass": [{"class": "fighter"}]}, "listed twice"),
        ({"subclass": "champion"}, "none until level 3"),
        ({"feats": ["grappler"]}, "needs level 4"),
        ({"weapons": ["greatsword"], "shield": "plain"}, "needs both hands"),
        ({"weapons": ["grate-sword"]}, "did you mean"),
        ({"spells": ["fireball"]}, "not on the list"),
        ({"scrolls": ["fireball"]}, "not on the list"),
        ({"items": ["wand-of-fireballs"]}, "only a spellcaster"),
        ({"armor": "no-armor", "armor_plus": 1}, "wears no armor"),
    ],
)
def test_an_illegal_choice_is_named(choices, cause):
    with pytest.raises(BadInput, match=cause):
        built("fighter", **choices)


@pytest.mark.parametrize(
    ("armor", "plus", "shield", "ac", "feet"),
    [
        ("leather-armor", 0, "none", 11 + 3, 30),
        ("half-plate-armor", 1, "plain", 15 + 2 + 1 + 2, 30),
        ("plate-armor", 3, "+2", 18 + 3 + 4, 20),
    ],
)
def test_armor_class(armor, plus, shield, ac, feet):
    worn = {"armor": armor, "armor_plus": plus, "shield": shield, "feats": ["archery"]}
    made = built("fighter", **worn, **OWN)
    assert (made.ac, made.speed) == (ac, feet)


@pytest.mark.parametrize("plus", [1, 2, 3])
def test_a_magic_weapon(plus):
    foe = DUMMY | {"nonmagical_immunities": ["bludgeoning"]}
    table = Duel(hero("fighter", weapons=[{"weapon": "mace", "plus": plus}], **OWN), foe)
    go(table, f"ada use mace-{plus} foe")
    assert (table.rolls[-2].total, lost(table)) == (10 + 4 + plus, 2 + 2 + plus)


# Magic items


@pytest.mark.parametrize(
    ("name", "healed"),
    [("healing", 6), ("greater-healing", 12), ("superior-healing", 24), ("supreme-healing", 40)],
)
def test_a_potion_heals_for_a_bonus_action_and_is_gone(name, healed):
    table = Duel(carrying(f"potion-of-{name}", hp=99), pools={"hp": 1})
    go(table, f"ada use potion-of-{name} ada")
    assert (table["ada"].pools["hp"], table["ada"].pools["bonus-action"]) == (1 + healed, 0)
    assert table.rested("long-rest")[f"potions-of-{name}"] == 0


@pytest.mark.parametrize(
    ("name", "number", "value"),
    [
        ("hill-giant-strength", ("score", "str"), 21),
        ("storm-giant-strength", ("score", "str"), 29),
        ("flying", ("speed", "fly"), 30),
        ("climbing", ("speed", "climb"), 30),
        ("speed", ("speed",), 60),
        ("speed", ("ac",), 13 + 2),
        ("growth", ("size",), 3),
        ("diminution", ("size",), 1),
        ("gaseous-form", ("speed", "fly"), 10),
    ],
)
def test_a_potion_changes_the_drinker_with_no_concentration(name, number, value):
    table = Duel(carrying(f"potion-of-{name}"), at=FAR)
    go(table, f"ada use potion-of-{name} ada")
    assert getattr(numbers, number[0])(table.table.fight, table["ada"], *number[1:]) == value
    assert "concentrating" not in table["ada"].conditions


def test_a_potion_of_speed_leaves_no_lethargy():
    table = Duel(carrying("potion-of-speed"), at=FAR)
    go(table, "ada use potion-of-speed ada", *["ada end", "foe end"] * 10)
    assert table["ada"].conditions == ()


def test_potions_of_poison_and_vitality():
    table = Duel(carrying("potion-of-poison", "potion-of-vitality", exhaustion=2, hp=50))
    go(table, "ada use potion-of-poison ada", "ada end", "foe end")
    assert (lost(table, "ada"), "poisoned" in table["ada"].conditions) == (4, True)
    go(table, "ada use potion-of-vitality ada")
    assert table["ada"].conditions == ("vitality",)


def test_a_scroll_has_its_own_dc_and_needs_a_check_if_too_high():
    table = Duel(hero("wizard", scrolls=["fireball", "fireball"], **OWN), at=FAR)
    go(table.roll(d20=[11]), "ada use scroll-of-fireball 12,2", "ada end", "foe end")
    assert (lost(table), table["ada"].pools["fireball-scrolls"]) == (0, 1)
    go(table.roll(d20=[12, 14]), "ada use scroll-of-fireball 12,2")
    assert (lost(table), table["ada"].pools["fireball-scrolls"]) == (16, 0)


def test_a_countered_scroll_is_kept():
    table = Duel(hero("wizard", scrolls=["magic-missile"], **OWN), caster("counterspell"), FAR)
    table.play("ada use scroll-of-magic-missile foe", "answer counterspell")
    assert (lost(table), table["ada"].pools["magic-missile-scrolls"]) == (0, 1)


def test_a_wand_spends_charges_and_regains_some_at_dawn():
    key = "wand-of-fireballs-charges"
    table = Duel(carrying("wand-of-fireballs"), at=FAR, pools={key: 3})
    go(table, "ada use wand-of-fireballs-3-charges 12,2")
    assert (lost(table), table.rested("short-rest")[key]) == (10 * 2, 0)
    regained = table.rested("long-rest")[key]
    assert regained == next(e for e in table.happened if isinstance(e, Roll)).parts[0].value + 1


def test_a_wand_may_crumble_with_its_last_charge():
    key = "wand-of-magic-missiles-charges"
    table = Duel(carrying("wand-of-magic-missiles", level=3), pools={key: 1})
    go(table.roll(d20=[1]), "ada use wand-of-magic-missiles foe")
    assert not {key, "potions-of-healing"} & {*table.rested("long-rest")}


def test_a_wand_of_the_war_mage_adds_to_spell_attacks_and_ignores_half_cover():
    mage = carrying("wand-of-the-war-mage-2", spells=["fire-bolt"])
    table = Duel(mage, DUMMY, FAR, ("orc", DUMMY, (11, 2)))
    assert table.preview("ada", "fire-bolt", "foe").chance == pytest.approx((21 - (10 - 5)) / 20)


# Between fights


def test_both_rests():
    table = Duel(hero("wizard", 3, **OWN), pools={"hp": 1, "slot-2": 0, "arcane-recovery": 0})
    pools = table.rested("short-rest", "one", "no")
    die = next(each for each in table.happened if isinstance(each, Roll)).parts[0]
    assert (die.sides, pools["hp"], pools["hit-dice"]) == (6, 1 + die.value + 2, 2)
    pools = table.rested("long-rest")
    assert (pools["hp"], pools["hit-dice"], pools["slot-2"]) == (14 + 3 * 3, 3, 2)


@pytest.mark.parametrize(
    ("roll", "bonus"), [("stealth", 3 + 4), ("dexterity-save", 3 + 2), ("strength-check", 2)]
)
def test_checks_and_saves_outside_a_fight(roll, bonus):
    table = Duel(hero("rogue", **OWN))
    table.rested("group-roll", roll=roll, dc=12)
    made = next(each for each in table.happened if isinstance(each, Roll))
    assert (made.total - made.natural, made.number) == (bonus, 12)


def test_a_level_adds_to_what_is_left():
    table = Duel(hero("wizard", 2, **OWN), pools={"hp": 5, "slot-1": 0})
    table.rested("group-roll")
    pools = table.party.do("level-up", member="ada")[0].members[0].pools
    assert (pools["hp"], pools["slot-1"], pools["slot-2"]) == (5 + 4 + 2 + 1, 1, 2)


def test_a_hero_on_paper_needs_three_numbers():
    rules = Dnd5e()
    paper = next(each for each in rules.generators if each.id == "paper")
    values = paper.values.model_validate({"name": "Ada", "ac": 17, "hp": 31, "initiative": 4})
    table = Duel(paper.make(values, rules.library(), None))
    go(table, "ada use use-the-sheet", "gm damage foe 9", "gm damage ada 31")
    stats = table["ada"].stats
    assert (stats.ac, stats.initiative_bonus, table["ada"].state) == (17, 4, "down")


def test_a_casters_action_bar_leads_with_its_spells():
    def first(**choices):
        return [each.id for each in Duel(hero("wizard", 20, **choices)).table.offers("ada")][:4]

    assert first() == ["fire-bolt", "magic-missile", "fireball", "meteor-swarm"]
    assert first(favorites=["web"])[:2] == ["web", "quarterstaff"]
