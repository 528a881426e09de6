"""The Ranger, a Dwarf Criminal with Wisdom +2. Dexterity is +3, +4 at level 4 and +5 at 8."""

import pytest
from dnd5e_features import company, notes, number, rested, spells_of, unproved
from dnd5e_heroes import DUMMY, built, edge, go, hero, lost, proves
from dnd5e_scenes import block, damage, weapon

FAR = (8, 2)
TWICE = block(weapon(damage("10")), hp=200, multiattack=[{"count": 2, "of": ["sword"]}])


def ranger(level, **choices):
    return hero("ranger", level, **choices)


def marked(level, foe=DUMMY, **more):
    table = company(ranger(level, options=["horde-breaker"] * (level > 2)), foe, FAR, **more)
    go(table, "dice d20 always 15", "dice d8 always 1", "ada use hunters-mark foe")
    return table


def test_every_feature_has_a_test():
    assert unproved("ranger", globals()) == set()


@proves("Favored Enemy")
@pytest.mark.parametrize(("level", "uses"), [(1, 2), (5, 3), (9, 4), (13, 5), (17, 6)])
def test_hunters_mark_is_free_so_many_times(level, uses):
    pools = marked(level)["ada"].pools
    assert (pools["spell-hunters-mark"], pools["slot-1"]) == (uses - 1, 2 if level == 1 else 4)


@proves("Weapon Mastery", "Fighting Style", "Druidic Warrior", "Extra Attack")
def test_a_rangers_arms():
    assert [a.key for a in built("ranger").actions if a.mastery] == ["longbow", "shortsword"]
    assert company(ranger(2), at=FAR).preview("ada", "longbow", "foe").summary.startswith("+7 ")
    assert {"guidance", "starry-wisp"} < spells_of("ranger", 2, options=["druidic-warrior"]).keys()
    assert "2 attacks" in company(ranger(5)).offer("ada", "longbow").cost


@proves("Deft Explorer", "Expertise")
@pytest.mark.parametrize(("level", "count"), [(1, 0), (2, 1), (8, 1), (9, 3)])
def test_expertise(level, count):
    listed = dict(built("ranger", level).summary).get("Expertise", "")
    assert len(listed.split()) == count


@proves("Roving", "Roving Speed")
def test_roving():
    stats = built("ranger", 6)
    assert (stats.speed, stats.speeds.climb, stats.speeds.swim) == (40, 40, 40)
    assert (built("ranger", 5).speed, built("ranger", 6, armor="ring-mail").speed) == (30, 30)


@proves("Tireless")
def test_tireless():
    table = company(ranger(10))
    go(table, "ada use tireless", d8=[5])
    assert (table["ada"].temp_hp, table["ada"].pools["tireless"]) == (7, 1)
    for level, left in ((9, 2), (10, 1)):
        party = rested(ranger(level, exhaustion=2), "short-rest")
        assert party.homebrew["creatures"][0]["exhaustion"] == left


@proves("Relentless Hunter")
@pytest.mark.parametrize(("level", "kept"), [(12, False), (13, True)])
def test_damage_cannot_end_the_mark(level, kept):
    table = marked(level)
    go(table, "dice d20 always 1", "gm damage ada 20")
    assert ("quarry" in table["foe"].conditions) == kept


def test_damage_still_ends_other_spells():
    table = company(ranger(13), at=FAR)
    go(table, "dice d20 always 1", "ada use entangle 8,2", "gm damage ada 20")
    assert "concentrating" not in table["ada"].conditions


@proves("Nature’s Veil")
def test_natures_veil_lasts_until_the_end_of_the_next_turn():
    table = company(ranger(14), at=FAR)
    go(table, "ada use natures-veil", "ada use longbow foe", "ada end", "foe end")
    assert "invisible" in table["ada"].conditions
    go(table, "ada end")
    assert "invisible" not in table["ada"].conditions


@proves("Precise Hunter")
@pytest.mark.parametrize(("level", "expected"), [(16, 0), (17, 1)])
def test_precise_hunter(level, expected):
    table = marked(level, orc=(DUMMY, (2, 9)))
    assert [edge(table, "ada", "longbow", each) for each in ("foe", "orc")] == [expected, 0]


@proves("Feral Senses")
def test_feral_senses():
    table = company(ranger(18), at=FAR)
    go(table, "gm add foe invisible")
    assert (number(table, "sense", "ada", "blindsight"), edge(table, "ada", "longbow", "foe")) == (
        30,
        0,
    )


@proves("Foe Slayer")
@pytest.mark.parametrize(("level", "die"), [(19, 6), (20, 10)])
def test_foe_slayer(level, die):
    table = marked(level)
    go(table, "ada use longbow foe", **{f"d{die}": [die]})
    assert lost(table) == 1 + 5 + die


@proves("Hunter’s Lore")
def test_hunters_lore():
    table = marked(3, block(resistances=["cold"], vulnerabilities=["fire"]))
    assert "Foe has Resistances: Cold; Vulnerabilities: Fire" in notes(table)
    assert "Resistances" not in notes(marked(2, block(resistances=["cold"])))


@proves("Hunter’s Prey", "Colossus Slayer")
def test_colossus_slayer_is_once_a_turn_on_the_hurt():
    table = company(ranger(5), at=FAR)
    go(table, "dice d20 always 15", "dice d8 always 2", "ada use longbow foe")
    assert lost(table) == 6
    go(table, "ada use longbow foe")
    assert lost(table) == 6 + 8
    go(table, "ada end", "foe end", "ada use longbow foe")
    go(table, "ada use longbow foe")
    assert lost(table) == 14 + 8 + 6


@proves("Horde Breaker")
def test_horde_breaker_follows_a_hit_or_a_miss_once():
    ada = ranger(5, options=["horde-breaker"])
    table = company(ada, at=FAR, orc=(DUMMY, (8, 3)), elf=(DUMMY, (8, 5)))
    table.play("ada use longbow foe", d20=[1, 15], d8=[3])
    assert table.question == ("ada", ["orc", "no"])
    table.play("answer orc", "ada use longbow foe")
    assert (lost(table, "orc"), table.question, table["ada"].pools["longbow"]) == (7, None, 37)


@proves("Defensive Tactics", "Escape the Horde")
def test_escape_the_horde():
    table = company(ranger(7, options=["escape-the-horde"]))
    assert edge(table, "foe", "sword", "ada") == 0
    table.play("ada move 0,2", "answer opportunity-attack", d20=[20, 1])
    assert lost(table, "ada") == 0


@proves("Multiattack Defense")
def test_multiattack_defense_lasts_the_turn():
    table = company(ranger(7), TWICE, aid=(DUMMY, (3, 3)))
    go(table, "ada end", "foe use sword ada", d20=[19])
    assert [edge(table, "foe", "sword", each) for each in ("ada", "aid")] == [-1, 0]
    go(table, "foe end")
    assert edge(table, "foe", "sword", "ada") == 0


@proves("Superior Hunter’s Prey")
@pytest.mark.parametrize("foe", [DUMMY, block(hp=1)])
def test_the_marks_damage_spreads_once_a_turn(foe):
    table = marked(11, foe, orc=(DUMMY, (14, 2)), elf=(DUMMY, (15, 9)))
    table.play("dice d6 always 5", "ada use longbow foe")
    assert table.question == ("ada", ["orc", "no"])
    table.play("answer orc")
    assert lost(table, "orc") == 5
    if table["foe"].present:
        table.play("ada use longbow foe")
        assert not table.question


@proves("Superior Hunter’s Defense")
def test_superior_hunters_defense_halves_that_type_for_the_turn():
    table = company(ranger(15), TWICE)
    table.play("dice d20 always 19", "ada end", "foe use sword ada")
    table.play("answer superior-hunters-defense", "foe use sword ada", "gm damage ada 4 fire")
    assert lost(table, "ada") == 5 + 5 + 4
    go(table, "foe end", "gm damage ada 10 slashing")
    assert lost(table, "ada") == 24
