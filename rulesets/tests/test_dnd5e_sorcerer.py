"""The Sorcerer. Expected numbers are worked from the SRD's tables."""

import pytest
from dnd5e_arcanists import (
    FAR,
    points,
    settings,
    sheet,
    sorcerer,
)
from dnd5e_heroes import DUMMY, Duel, edge, go, lost, proves
from dnd5e_scenes import caster, refused

from fracas_dnd5e import numbers


@proves("Innate Sorcery")
def test_innate_sorcery_helps_only_sorcerer_spells():
    table = Duel(sorcerer(1, "fire-bolt", background="acolyte", increases=[]), at=(6, 2))

    def dc(name):
        return table.preview("ada", name, "foe").summary[:5]

    before = dc("burning-hands"), dc("sacred-flame")
    go(table, "ada use innate-sorcery")
    assert (before, dc("burning-hands"), dc("sacred-flame")) == (("DC 15",) * 2, "DC 16", "DC 15")
    assert (edge(table, "ada", "fire-bolt", "foe"), edge(table, "ada", "dagger", "foe")) == (1, 0)


@proves("Font of Magic")
def test_font_of_magic_turns_points_into_slots_and_back():
    table = Duel(sorcerer(5))
    assert settings(table, "create-a-slot", "level") == ["1", "2", "3"]
    go(table, "ada use create-a-slot level=3", "ada use slot-to-points level=2")
    pools = table["ada"].pools
    assert (pools["slot-3"], pools["slot-2"], points(table), pools["bonus-action"]) == (3, 2, 2, 0)
    assert table.rested("short-rest")["slot-3"] == 3
    assert table.rested("long-rest")["slot-3"] == 2


@proves("Sorcerous Restoration")
def test_sorcerous_restoration():
    table = Duel(sorcerer(7), pools={"sorcery-points": 0})
    assert [table.rested("short-rest")["sorcery-points"] for _ in range(2)] == [3, 3]


@proves("Metamagic", "Careful Spell")
def test_careful_spell():
    table = Duel(sorcerer(5, "fireball", meta=["careful"]), DUMMY, FAR, ("aid", DUMMY, (12, 3)))
    go(table, "ada use fireball 12,2 metamagic=careful")
    assert (lost(table), lost(table, "aid"), points(table)) == (16, 0, 4)


@proves("Distant Spell")
@pytest.mark.parametrize(("name", "x"), [("poison-spray", 14), ("shocking-grasp", 8)])
def test_distant_spell(name, x):
    table = Duel(sorcerer(3, name, "misty-step", meta=["distant"]), at=(x, 2))
    refused(table, f"ada use {name} foe", "ft")
    assert "distant" not in settings(table, "misty-step", "metamagic")
    go(table, f"ada use {name} foe metamagic=distant")
    assert (lost(table), points(table)) == (2, 2)


@proves("Empowered Spell")
def test_empowered_spell_rerolls_as_many_dice_as_charisma_allows():
    table = Duel(sorcerer(5, "fireball", meta=["empowered", "quickened"]), at=FAR)
    faces = [1, 1, 2, 2, 3, 6, 6, 6, *[5] * 4]
    table.roll(d6=faces).play("ada use fireball 12,2 metamagic=quickened", "answer empowered")
    assert (lost(table), points(table)) == (3 + 18 + 20, 5 - 2 - 1)


@proves("Extended Spell")
def test_extended_spell():
    table = Duel(sorcerer(3, "hold-person", meta=["extended"]))
    go(table, "ada use hold-person foe metamagic=extended", "gm damage ada 1")
    assert table.table.fight.effects_on(table["ada"], "concentrating")[0].until.count == 20
    assert len(table.rolls[-1].parts[0].faces) == 2


@proves("Heightened Spell")
def test_heightened_spell_hinders_one_target_on_every_save():
    mage = sorcerer(5, "hold-person", meta=["heightened"])
    table = Duel(mage, DUMMY, (3, 2), ("orc", DUMMY, (4, 2)))
    table.play("ada use hold-person foe orc slot=3 metamagic=heightened", "answer foe")
    table.reload()
    go(table, "ada end", "foe end", "orc end")
    saves = [(r.by, len(r.parts[0].faces)) for r in table.rolls if "save" in r.purpose]
    assert (saves, points(table)) == ([("foe", 2), ("orc", 1)] * 2, 3)


def test_a_reaction_can_be_heightened():
    table = Duel(sorcerer(5, "counterspell", meta=["heightened"]), caster("fire-bolt"), FAR)
    table.play("ada end", "foe use fire-bolt ada", "answer counterspell", "answer heightened")
    assert (len(table.rolls[-1].parts[0].faces), points(table), lost(table, "ada")) == (2, 3, 0)


@proves("Quickened Spell")
def test_quickened_spell_allows_only_cantrips_in_its_turn():
    mage = sorcerer(5, "fire-bolt", "fireball", meta=["quickened"])
    table = Duel(mage, at=FAR)
    go(table, "ada use fire-bolt foe metamagic=quickened")
    assert (table["ada"].pools["action"], table["ada"].pools["bonus-action"]) == (1, 0)
    refused(table, "ada use fireball 12,2", "only cantrips")
    go(table, "ada end", "foe end", "ada use fireball 12,2")
    refused(table, "ada use fire-bolt foe", "action is spent")
    table = Duel(mage, at=FAR)
    go(table, "ada use fire-bolt foe", "ada use fireball 12,2 metamagic=quickened")
    assert (lost(table), points(table)) == (4 + 16, 3)


@proves("Seeking Spell")
def test_seeking_spell():
    table = Duel(sorcerer(2, "fire-bolt", meta=["seeking"]), at=FAR)
    table.roll(d20=[2, 15]).play("ada use fire-bolt foe", "answer seeking")
    assert (lost(table), points(table)) == (2, 1)


@proves("Subtle Spell")
def test_a_subtle_spell_cannot_be_countered():
    table = Duel(sorcerer(2, "fire-bolt", meta=["subtle"]), caster("counterspell"), FAR)
    table.play("ada use fire-bolt foe metamagic=subtle")
    assert (table.question, lost(table), points(table)) == (None, 2, 1)


@proves("Transmuted Spell")
def test_transmuted_spell():
    foe = DUMMY | {"immunities": ["fire"], "vulnerabilities": ["cold"]}
    table = Duel(sorcerer(5, "fireball", meta=["transmuted"]), foe, FAR)
    go(table, "ada use fireball 12,2 metamagic=transmuted-cold")
    assert (lost(table), points(table)) == (32, 4)


@proves("Twinned Spell")
def test_twinned_spell_adds_a_creature_but_no_ray():
    mage = sorcerer(3, "hold-person", "magic-missile", meta=["twinned"])
    table = Duel(mage, DUMMY, (3, 2), ("orc", DUMMY, (4, 2)))
    assert "twinned" not in settings(table, "magic-missile", "metamagic")
    go(table, "ada use hold-person foe orc metamagic=twinned")
    assert all("paralyzed" in table[each].conditions for each in ("foe", "orc"))
    assert (table["ada"].pools["slot-2"], points(table)) == (1, 2)


@proves("Sorcery Incarnate")
def test_sorcery_incarnate():
    mage = sorcerer(7, "hold-person", meta=["subtle", "heightened"])
    table = Duel(mage, pools={"innate-sorcery": 0})
    assert not settings(table, "hold-person", "and")
    go(
        table,
        "ada use sorcery-incarnate",
        "ada use hold-person foe metamagic=subtle and=heightened",
    )
    assert (points(table), table.rolls[-1].number) == (7 - 2 - 1 - 2, 8 + 3 + 4 + 1)


@proves("Arcane Apotheosis")
def test_arcane_apotheosis_pays_once_a_turn():
    table = Duel(sorcerer(20, "fire-bolt", meta=["quickened", "subtle"]), at=FAR)
    go(table, "ada use innate-sorcery", "ada end", "foe end")
    go(table, "ada use fire-bolt foe metamagic=quickened", "ada use fire-bolt foe metamagic=subtle")
    assert points(table) == 19


@proves("Draconic Resilience", "Draconic Spells")
def test_draconic_resilience_and_spells():
    made = sheet(sorcerer(5))
    assert (made.ac, made.hp) == (10 + 2 + 4, 6 + 4 * 4 + 5 * (1 + 1 + 1))
    assert {"command", "dragons-breath", "fear", "fly"} <= {*made.spell_ids}
    assert "charm-monster" not in made.spell_ids


@proves("Elemental Affinity")
@pytest.mark.parametrize(("kind", "harm"), [("fire", 16 + 4), ("cold", 16)])
def test_elemental_affinity(kind, harm):
    table = Duel(sorcerer(6, "fireball", options=[f"{kind}-affinity"]), at=FAR)
    go(table, "ada use fireball 12,2", f"gm damage ada 10 {kind}")
    assert (lost(table), lost(table, "ada")) == (harm, 5)


@proves("Dragon Wings")
def test_dragon_wings():
    table = Duel(sorcerer(14))
    go(table, "ada use dragon-wings", "ada use renew-wings")
    assert (numbers.speed(table.table.fight, table["ada"], "fly"), points(table)) == (60, 11)


@proves("Dragon Companion")
@pytest.mark.parametrize(
    ("key", "minds"), [("summon-dragon", True), ("summon-dragon-spell", False)]
)
def test_dragon_companion(key, minds):
    table = Duel(sorcerer(18))
    go(table, f"ada use {key} 8,8")
    fight, pools = table.table.fight, table["ada"].pools
    until = fight.effects_on(fight.creatures[-1], "summoned")[0].until
    assert ("concentrating" in table["ada"].conditions, until and until.count) == (
        minds,
        None if minds else 10,
    )
    assert (pools["slot-5"], pools["spell-summon-dragon"]) == (3, 0)


def test_elemental_affinity_reaches_a_spell_whose_type_is_chosen():
    table = Duel(sorcerer(6), at=FAR)
    go(table.roll(d8=[1, 2, 3]), "ada use chromatic-orb foe option=fire")
    assert lost(table) == 6 + 4


def test_a_breath_can_be_transmuted_to_the_type_that_it_lacks():
    table = Duel(sorcerer(3, meta=["transmuted"]), DUMMY | {"vulnerabilities": ["thunder"]})
    go(table, "ada use dragons-breath ada metamagic=transmuted-thunder")
    go(table, "ada use exhale 3,2")
    assert lost(table) == 3 * 2 * 2


def test_arcane_apotheosis_pays_for_the_dearer_option_though_it_comes_second():
    table = Duel(sorcerer(20, "fire-bolt", meta=["quickened", "subtle"]), at=FAR)
    go(table, "ada use innate-sorcery", "ada end", "foe end")
    go(table, "ada use fire-bolt foe metamagic=subtle")
    go(table, "ada use fire-bolt foe metamagic=quickened")
    assert points(table) == 19


@pytest.mark.parametrize(("meta", "asked"), [("subtle", True), ("careful", False)])
def test_subtle_spell_allows_a_shield_in_silence(meta, asked):
    table = Duel(sorcerer(3, "shield", meta=[meta, "quickened"]), caster("silence"))
    go(table, "ada end", "foe use silence 2,2", "foe end", "ada end")
    table.roll(d20=[12]).play("foe use sword ada")
    assert bool(table.question) == asked
    if asked:
        table.play("answer shield")
        assert (lost(table, "ada"), points(table), table["ada"].pools["slot-1"]) == (0, 2, 3)


def test_a_reaction_can_be_transmuted_and_incarnate_adds_a_second_option():
    mage = sorcerer(7, meta=["transmuted", "heightened"], species="tiefling")
    table = Duel(mage, DUMMY | {"immunities": ["fire"]})
    go(table, "ada use innate-sorcery", "ada end")
    table.roll(d20=[19]).play("foe use sword ada", "answer no", "answer hellish-rebuke")
    table.play("answer transmuted-cold", "answer heightened")
    assert (lost(table), points(table)) == (2 * 2, 7 - 1 - 2)


READY = "ada use ready action={} trigger=ends-turn"


@pytest.mark.parametrize(
    ("meta", "answer", "harm", "left"),
    [
        ("transmuted", "transmuted-cold", (16, 16), 4),
        ("careful", "careful", (0, 0), 4),
        ("careful", "no", (0, 16), 5),
    ],
)
def test_a_readied_spell_takes_metamagic_as_it_is_cast(meta, answer, harm, left):
    mage = sorcerer(5, "fireball", meta=[meta, "quickened"])
    table = Duel(mage, DUMMY | {"immunities": ["fire"]}, FAR, ("ann", DUMMY, (12, 3)))
    table.play(READY.format("fireball"), f"answer {answer}", "ada end")
    assert points(table) == left
    table.reload()
    table.play("foe end", "answer readied", "ada use fireball 12,2")
    assert ((lost(table), lost(table, "ann")), points(table)) == (harm, left)


def test_a_readied_spell_can_be_subtle_and_distant():
    mage = sorcerer(7, "shocking-grasp", meta=["subtle", "distant"])
    table = Duel(mage, caster("silence", hp=99), (7, 2))
    go(table, "ada use innate-sorcery", "ada end", "foe use silence 1,2")
    go(table, "foe end")
    table.play(READY.format("shocking-grasp"), "answer distant", "ada end", "foe end")
    go(table, "answer readied")
    assert (lost(table), points(table)) == (2 * 2, 7 - 2)


def test_no_free_spell_follows_a_quickened_one_by_a_reaction_or_by_ready():
    table = Duel(sorcerer(5, "fire-bolt", meta=["quickened"], species="tiefling"))
    go(table, "ada use fire-bolt foe metamagic=quickened")
    assert "darkness" not in settings(table, "ready", "action")
    table.roll(d20=[19]).play("ada move 0,2", "answer opportunity-attack")
    assert (lost(table, "ada"), table.question) == (2 + 3, None)
