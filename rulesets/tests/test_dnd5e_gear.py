"""Adventuring gear, worn items, and the rules of weapons and potions that depend on the holder."""

import pytest
from dnd5e_heroes import DUMMY, Duel, built, d20s, go, hero, lost
from dnd5e_scenes import apply, block, damage, refused, save, spell, weapon

from fracas_dnd5e import Dnd5e, cards

DEFT = {
    "abilities": {"str": 16, "dex": 14, "con": 10, "int": 10},
    "increases": ["dex", "dex", "con"],
}
"""Dexterity +3."""
NETTED = ("restrained",)
UNDEAD = block(hp=200, type="undead")


def carrying(item, foe=DUMMY, at=(5, 2), of="fighter", level=1):
    return Duel(hero(of, level, items=[item], **DEFT), foe, at)


@pytest.mark.parametrize(
    ("item", "foe", "damage", "conditions"),
    [
        ("acid", DUMMY, 2 * 2, ()),
        ("alchemists-fire", DUMMY, 2, ("burning",)),
        ("holy-water", UNDEAD, 2 * 2, ()),
        ("holy-water", DUMMY, 0, ()),
        ("net", DUMMY, 0, ("restrained",)),
    ],
)
def test_thrown_gear_forces_a_dexterity_save(item, foe, damage, conditions):
    go(table := carrying(item, foe), f"ada use {item} foe")
    assert (table.rolls[0].number, lost(table)) == (8 + 2 + 3, damage)
    assert table["foe"].conditions == conditions
    go(table, "ada end", "foe end")
    refused(table, f"ada use {item} foe", "too few")


def test_thrown_gear_replaces_one_attack_and_is_no_use_for_fast_hands():
    table = carrying("acid", at=(3, 2), level=5)
    go(table, "ada use acid foe", "ada use greatsword foe")
    refused(table, "ada use greatsword foe", "action is spent")
    thief = built("rogue", 3, items=["acid", "caltrops"])
    assert [a.key for a in thief.actions if "fast" in a.key] == ["fast-hands-caltrops"]


def test_a_net_holds_nothing_huge_and_a_10_escapes_it():
    go(table := carrying("net", block(size="huge")), "ada use net foe")
    assert table["foe"].conditions == ()
    go(table := carrying("net"), "ada use net foe", "ada end", "foe use escape")
    assert (table.rolls[-1].number, table["foe"].conditions) == (10, ())


@pytest.mark.parametrize(
    ("kind", "harm", "held"), [("slashing", 5, ()), ("slashing", 4, NETTED), ("psychic", 9, NETTED)]
)
def test_a_net_can_be_cut(kind, harm, held):
    table = carrying("net", block(weapon(damage(str(harm), kind))))
    go(table, "ada use net foe", "ada end", "foe use attack-the-net-1")
    assert (table["foe"].conditions, table["ada"].stats.manual) == (held, ())


@pytest.mark.parametrize(
    ("of", "arm", "added"),
    [
        ("rogue", {"weapon": "rapier"}, 9),
        ("rogue", {"weapon": "rapier", "ability": "dex"}, 3),
        ("rogue", {"weapon": "shortbow"}, 3),
        ("monk", {"weapon": "mace"}, 9),
    ],
)
def test_giant_strength_turns_a_weapon_that_allows_it_over_to_strength(of, arm, added):
    potion = "potion-of-storm-giant-strength"
    table = Duel(hero(of, weapons=[arm], items=[potion]))
    go(table, f"ada use {potion} ada", f"ada use {arm['weapon']} foe")
    assert (table.rolls[0].total, lost(table)) == (10 + 2 + added, 2 + added)


def test_giant_strength_sets_the_dc_of_a_monks_grapple():
    table = Duel(hero("monk", items=[potion := "potion-of-storm-giant-strength"]))
    go(table, f"ada use {potion} ada", "ada use grapple foe")
    assert table.rolls[0].number == 8 + 2 + 9


@pytest.mark.parametrize(
    ("item", "dc", "damage", "condition"),
    [("caltrops", 15, 1, "hobbled"), ("ball-bearings", 10, 0, "prone")],
)
def test_what_is_strewn_stops_whoever_enters(item, dc, damage, condition):
    table = carrying(item, at=(6, 2))
    go(table, f"ada use {item} 3,2", "ada end")
    go(table.roll(d20=[9]), "foe move 3,2")
    assert (table.rolls[0].number, lost(table)) == (dc, damage)
    assert table["foe"].conditions == (condition,)


def test_antitoxin():
    foe = block(spell(save(apply("poisoned"), ability="con")))
    table = Duel(hero("fighter", species="orc", items=["antitoxin"]), foe)
    go(table, "ada use antitoxin", "ada end", "foe use hex ada")
    assert d20s(table) == 2


@pytest.mark.parametrize(
    ("item", "ability", "score"),
    [
        ("amulet-of-health", "con", 19),
        ("headband-of-intellect", "int", 19),
        ("belt-of-hill-giant-strength", "str", 21),
        ("belt-of-frost-giant-strength", "str", 23),
        ("belt-of-stone-giant-strength", "str", 23),
        ("belt-of-fire-giant-strength", "str", 25),
        ("belt-of-cloud-giant-strength", "str", 27),
        ("belt-of-storm-giant-strength", "str", 29),
    ],
)
def test_a_worn_item_sets_a_score(item, ability, score):
    made = built("fighter", items=[item], **DEFT)
    assert (made.scores[ability], made.hp) == (score, 10 + 1 + 4 * (ability == "con"))


@pytest.mark.parametrize("kind", ["poison", "diminution", "gaseous-form"])
def test_a_potion_cannot_be_forced_on_a_foe_who_can_resist(kind):
    table = carrying(potion := f"potion-of-{kind}", at=(3, 2))
    refused(table, f"ada use {potion} foe", "no legal target")
    go(table, "gm add foe incapacitated", f"ada use {potion} foe")
    assert table["ada"].pools[f"potions-of-{kind}"] == 0


def test_an_item_adds_no_ability_to_the_dc_of_one_who_casts_no_spell():
    table = Duel(hero("fighter", items=["oil-of-slipperiness"], abilities={"wis": 16}))
    go(table, "ada use oil-of-slipperiness 3,2")
    assert table.rolls[0].number == 8 + 2


def test_a_lance_needs_only_one_hand_on_a_mount():
    knight = hero("paladin", 5, weapons=["lance"], shield="plain", abilities={"str": 20})
    table = Duel(knight)
    refused(table, "ada use lance foe", "Riding")
    table.play("ada use find-steed 0,2", "answer otherworldly-steed-fey", "ada use mount-1")
    go(table, "ada end", "otherworldly-steed-fey-1 end", "foe end", "ada use lance foe")
    assert lost(table) == 2 + 5


def test_the_cards_of_a_belt_and_a_lance():
    library = Dnd5e().library()
    assert "Strength is 21" in str(cards.card(library.get("items", "belt-of-hill-giant-strength")))
    assert "Two Handed (unless mounted)" in str(cards.card(library.get("weapons", "lance")))
