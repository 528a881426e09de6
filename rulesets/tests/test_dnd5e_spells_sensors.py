"""Arcane Eye and Locate Creature, as the caster and the players' view have them."""

from dnd5e_casters import WEAK, Casting, mage

from fracas.spectators import spectacle
from fracas_dnd5e import senses

WALLED = {"walls": [[14, 0, 14, 13]]}


def shown(table):
    return set(spectacle(table.table).view.tokens)


def test_an_arcane_eye_goes_30_ft_round_a_wall_and_shows_what_is_there():
    table = Casting("arcane-eye", gap=6, map=WALLED)
    table.play("gm fog on")
    assert "foe" not in shown(table.cast("13,10"))
    table.refuses("mage use move-arcane-eye 15,8", "no way there")
    table.play("mage use move-arcane-eye 15,12")
    assert "foe" in shown(table) and not table["mage"].pools["bonus-action"]
    table.play("mage use drop-concentration")
    assert "foe" not in shown(table)


def test_clairvoyance_looks_behind_a_wall_but_not_at_one_under_nondetection():
    table = Casting("clairvoyance", foe=mage("nondetection"), gap=6, map=WALLED)
    table.play("gm fog on")
    assert "foe" not in shown(table)
    assert "foe" in shown(table.cast("18,10 time=before"))
    assert "foe" not in shown(table.turn("foe", "use nondetection foe"))


def test_an_arcane_eye_has_darkvision_to_30_ft():
    table = Casting("arcane-eye", gap=12, others={"orc": (WEAK, (23, 11))}, map={"light": "dark"})
    fight = table.cast("16,10").table.fight
    seen = [senses.in_view(fight, table["mage"], table[who]) for who in ("foe", "orc")]
    assert seen == [True, False]


def test_locate_creature_finds_the_nearest_of_a_kind_though_unseen():
    others = {"orc": (WEAK, (30, 10))}
    table = Casting("locate-creature", foe=mage("greater-invisibility"), gap=6, others=others)
    assert "foe" not in shown(table.turn("foe", "use greater-invisibility foe"))
    assert "foe" in shown(table.turn("mage").cast()) and not table.has("orc", "located")


def test_locate_creature_misses_one_in_another_form_or_under_mind_blank():
    for spell in ("polymorph", "mind-blank"):
        table = Casting("locate-creature", foe=mage(spell)).turn("foe", f"use {spell} foe")
        assert not table.turn("mage").cast().has("foe", "located")
