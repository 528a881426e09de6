"""The Wizard. Expected numbers are worked from the SRD's tables."""

import pytest
from dnd5e_arcanists import (
    FAR,
    SURE,
    settings,
    sheet,
    wizard,
)
from dnd5e_heroes import DUMMY, Duel, go, lost, proves
from dnd5e_scenes import refused

from fracas import BadInput


@proves("Ritual Adept", "Scholar")
def test_a_wizard_reads_rituals_from_its_book_and_is_an_expert():
    table = Duel(wizard(2))
    assert settings(table, "detect-magic", "time") == ["ritual", "ritual-before"]
    go(table, "ada use detect-magic time=ritual-before")
    assert (table["ada"].pools["slot-1"], table["ada"].stats.skills["arcana"]) == (3, 4 + 2 * 2)


@proves("Arcane Recovery")
def test_arcane_recovery_gives_half_its_level_once_a_day():
    table = Duel(wizard(13), pools={"slot-6": 0, "slot-5": 0, "slot-2": 0, "slot-1": 0})
    pools = table.rested("short-rest", "slot-5", "slot-1", "slot-1")
    assert [pools[f"slot-{n}"] for n in (1, 2, 5, 6)] == [2, 0, 1, 0]
    assert table.rested("short-rest")["slot-2"] == 0


@proves("Spell Mastery")
def test_spell_mastery_is_free_only_at_the_lowest_level():
    table = Duel(wizard(18, feature_spells=["magic-missile"]))
    go(table, "ada use magic-missile foe", "ada end", "foe end")
    assert (lost(table), table["ada"].pools["slot-1"]) == (3 * 3 + 4, 4)
    go(table, "ada use magic-missile-spell foe slot=2")
    assert (lost(table), table["ada"].pools["slot-2"]) == (13 + 4 * 3 + 4, 2)
    with pytest.raises(BadInput, match="room for Shield"):
        sheet(wizard(18, feature_spells=["shield"]))


@proves("Signature Spells")
def test_a_signature_spell_is_free_once_between_rests():
    table = Duel(wizard(20), at=FAR)
    go(table, "ada use fireball 12,2", "ada end", "foe end")
    assert (table["ada"].pools["slot-3"], settings(table, "fireball", "slot")[0]) == (3, "3")
    assert table.rested("short-rest")["spell-fireball"] == 1


@proves("Potent Cantrip")
@pytest.mark.parametrize(
    ("level", "cantrip", "aim", "harm"),
    [(2, "fire-bolt", "foe", 0), (5, "ray-of-frost", "foe", 2), (5, "acid-splash", "12,2", 2)],
)
def test_potent_cantrip_deals_half_and_nothing_else(level, cantrip, aim, harm):
    table = Duel(wizard(level, cantrip), SURE, FAR)
    go(table, f"ada use {cantrip} {aim}")
    assert (lost(table), table["foe"].conditions) == (harm, ())


@proves("Sculpt Spells")
def test_sculpt_spells_spares_one_more_than_the_spells_level():
    allies = [(f"a{n}", DUMMY, (3 + n, 2)) for n in range(3)]
    table = Duel(wizard(6, "burning-hands", "fireball"), DUMMY, (5, 3), *allies)
    table.play("ada use burning-hands 5,2", "answer a0", "answer a2")
    assert [lost(table, each) for each in ("a0", "a1", "a2")] == [0, 6, 0]
    table = Duel(wizard(6, "fireball"), DUMMY, FAR, ("aid", DUMMY, (12, 3)))
    assert table.preview("ada", "fireball", "aid").worth == 0
    go(table, "ada use fireball 12,2")
    assert (lost(table), lost(table, "aid")) == (16, 0)


@proves("Empowered Evocation")
@pytest.mark.parametrize(
    ("name", "aim", "harm"),
    [("fireball", "12,2", 16 + 4), ("magic-missile", "foe", 9 + 4), ("poison-spray", "foe", 4)],
)
def test_empowered_evocation_adds_to_one_roll_of_an_evocation(name, aim, harm):
    table = Duel(wizard(10, name), at=FAR if name == "fireball" else (5, 2))
    go(table, f"ada use {name} {aim}")
    assert lost(table) == harm


@proves("Overchannel")
def test_overchannel_deals_the_most_and_then_hurts():
    table, hurt = Duel(wizard(14, "fireball", hp=99), at=FAR), []
    refused(table, "ada use fireball 12,2 slot=6 overchannel=yes", "level 1 to 5")
    for _ in range(3):
        go(table, "ada use fireball 12,2 overchannel=yes", "ada end", "foe end")
        hurt.append(lost(table, "ada"))
    assert (lost(table), hurt) == (3 * (48 + 4), [0, 6 * 2, 6 * 2 + 9 * 2])


def test_a_readied_evocation_is_sculpted_for_no_more_allies():
    allies = [(f"a{n}", DUMMY, (3 + n, 2)) for n in range(3)]
    table = Duel(wizard(6, "burning-hands"), DUMMY, (5, 3), *allies)
    table.play("ada use ready action=burning-hands trigger=called", "ada use take-readied")
    table.play("ada use burning-hands 5,2", "answer a0", "answer a2")
    assert [lost(table, each) for each in ("a0", "a1", "a2")] == [0, 6, 0]
