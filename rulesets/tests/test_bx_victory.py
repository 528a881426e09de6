"""All that follows a fight: XP, levels, treasure, and PARTY.md written back."""

import pytest
from bx_files import PARTY, started
from bx_scenes import finish_round, refused, report, scene, told

import fracas


def changed(before, after):
    return [
        new for old, new in zip(before.splitlines(), after.splitlines(), strict=True) if old != new
    ]


def test_only_the_changed_fields_are_written():
    table = started()
    table.run(
        "torva use short-bow orc-1\ndice d6 1\n"
        "old-merrin use magic-missile orc-2\ngm damage torva 2"
    )
    table.run(
        "gm damage orc-1 9\ngm damage orc-2 9\ndice d6 2\n"
        "old-merrin use then-potion-of-healing torva"
    )
    table.run("dice d8 5\ntorva use level-up")
    assert changed(PARTY, report(table, "party")) == [
        "- TORVA | Fighter | Level 2 | Lawful | She/Her",
        "  - AC 4 [15] | HP 13/14 | THAC0 19 [0] | XP 2,001/4,000 (+10%)",
        "  - EQUIPMENT: Chainmail, shield, sword (1d8), short bow (1d6), arrows x1,"
        " oil flask, rope (50')",
        "  - AC 9 [10] | HP 5/5 | THAC0 19 [0] | XP 2,610/5,000 (+5%)",
        "  - SPELLS: Magic Missile (used), Sleep (used), Tenser's Whim",
        "  - EQUIPMENT: dagger (1d4), potion of healing x1",
    ]
    party = fracas.Party.of(table.fight, table.arena.encounter, "party", "Ours")
    assert party.sources["PARTY.md"] == report(table, "party")
    assert party.camp().fight().creatures[0].stats.level == 2
    rested = party.do("rest", seed=1)[0].sources["PARTY.md"]
    assert "SPELLS: Magic Missile, Sleep, Tenser's Whim" in rested
    chosen, _ = party.do(
        "memorise", member="old-merrin", answers=["shield", "light-magic-user-reversed"]
    )
    assert "SPELLS: Shield, Darkness, Tenser's Whim" in chosen.sources["PARTY.md"]


def test_a_defeat_writes_deaths_and_no_xp():
    table = started()
    table.run("gm damage torva 20\nold-merrin use flee")
    assert changed(PARTY, report(table, "party")) == [
        "- TORVA | Fighter | Level 1 | Lawful | She/Her | STATUS: DEAD",
        "  - AC 4 [15] | HP 0/8 | THAC0 19 [0] | XP 1,990/2,000 (+10%)",
    ]


def test_a_new_level_brings_its_thac0_and_saves_into_the_file():
    party = PARTY.replace("Level 1 | Lawful", "Level 3 | Lawful").replace(
        "1,990/2,000", "7,999/8,000"
    )
    table = started(party=party)
    table.run("gm damage orc-1 9\ngm damage orc-2 9\ndice d8 1\ntorva use level-up")
    assert changed(party, report(table, "party"))[1:3] == [
        "  - AC 4 [15] | HP 8/10 | THAC0 17 [+2] | XP 8,010/16,000 (+10%)",
        "  - SAVES: Death 10 | Wands 11 | Paralysis 12 | Breath 13 | Spells 14",
    ]


def test_the_bodies_are_searched_once_and_the_finds_written():
    table = started("Goblin 2 dungeon 30")
    table.run("gm damage goblin-1 9\ngm damage goblin-2 9\ndice d6 1 2 3 4\ntorva use search")
    assert "  - MONEY: 4 gp, 7 sp, 10 ep" in report(table, "party")
    with pytest.raises(fracas.Refused, match="have been searched"):
        table.do("torva use search")


def test_a_hoard_is_rolled_by_its_type():
    table = scene(foe="ogre", scene={"lair": True})
    table.play("gm damage foe 9")
    table.play("hilda use search", d100=[21, 30, 11, 25, 26, 11], d4=[2, 1], d20=[20])
    assert told(table).endswith("finds 2,000 sp, gem (1000 gp), 1,000 gp")


@pytest.mark.parametrize(
    ("hero", "foe", "gained"),
    [
        ({}, "ogre", 62),
        ({"abilities": {"strength": 16}}, "ogre", 68),
        ({"abilities": {"strength": 5}}, "ogre", 49),
        ({"xp_bonus": 5}, "ogre", 65),
        ({"xp": 1990}, "giant-roc", 2009),
    ],
)
def test_xp_is_split_adjusted_rounded_down_and_capped(hero, foe, gained):
    table = scene(hero=hero, foe=foe, friend=True)
    table.play("gm damage foe 9")
    assert table["hilda"].extra_xp == gained


def test_the_routed_count_and_the_dead_get_no_share():
    table = scene(friend=True, more=[("orc", (9, 9))])
    table.play("gm damage finn 9", "gm damage foe 9")
    finish_round(table, d6=[6, 6])
    assert (table["hilda"].extra_xp, table["finn"].extra_xp) == (20, 0)
    refused(table, "hilda use level-up", "unknown action")
