"""The handoff, PARTY.md, and all that follows a victory."""

import re
import time

import pytest
from bx_scenes import SHARED, finish_round, needs_shared, refused, report, scene, told

import fracas
from fracas.imports import convert, source_of
from fracas_bx import BX
from fracas_dnd5e import Dnd5e

PARTY = """\
# Party

- TORVA | Fighter | Level 1 | Lawful | She/Her
  - STR 16 (+2) | INT 9 | WIS 10 | DEX 12 | CON 13 (+1) | CHA 8 (-1)
  - AC 4 [15] | HP 6/8 | THAC0 19 [0] | XP 1,990/2,000 (+10%)
  - SAVES: Death 12 | Wands 13 | Paralysis 14 | Breath 15 | Spells 16
  - EQUIPMENT: Chainmail, shield, sword (1d8), short bow (1d6), arrows x2, oil flask, rope (50')
  - MONEY: 4 gp, 7 sp
  - LANGUAGES: Common, Lawful

- OLD MERRIN | Magic-User | Level 2 | Neutral | He/Him
  - STR 8 (-1) | INT 13 (+1) | WIS 9 | DEX 10 | CON 9 | CHA 11
  - AC 9 [10] | HP 5/5 | THAC0 19 [0] | XP 2,600/5,000 (+5%)
  - SAVES: Death 13 | Wands 14 | Paralysis 13 | Breath 16 | Spells 15
  - SPELLS: Magic Missile, Sleep (used), Tenser's Whim
  - EQUIPMENT: dagger (1d4), potion of healing x2

- NIB | Thief | Level 1 | Neutral | They/Them | STATUS: DEAD
  - AC 7 | HP 0/3
"""
MONSTERS = """\
## ORC x2
- AC 6 [13] | HD 1 (hp: 4, 7) | Att 1 weapon | Dmg 1d6
- MV 120' (40') | ML 6 | Save F1 | AL Chaotic | XP 10 each
"""


def handoff(monsters=MONSTERS, surprise="None", place="dungeon", distance="40 feet"):
    return (
        f"## ENCOUNTER HANDOFF: COMBAT\n**Environment:** {place}\n**Distance:** {distance}\n"
        f"**Surprise:** {surprise}\n**Party:**\n{PARTY[9:]}"
        f"**Monsters:**\n{monsters}**Notes:** Damp.\n"
    )


def started(text=None, party=PARTY):
    table = fracas.Table(convert(text or handoff(), "bx", convert(party).document).document, seed=1)
    table.run("dice d6 6 1\ndice d20 always 1")
    return table


def changed(before, after):
    return [
        new for old, new in zip(before.splitlines(), after.splitlines(), strict=True) if old != new
    ]


SPELLINGS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "lower": str.lower,
    "upper": str.upper,
    "stars": lambda text: re.sub(r"(?m)^( *)- ", r"\1* ", text),
    "tight": lambda text: text.replace(" | ", "|").replace("  - ", "- "),
    "loose": lambda text: text.replace(" ", "  ").replace("\n", " \n\n"),
    "titled": lambda text: "Our notes, third evening\n\n" + text.rstrip(),
    "bold": lambda text: re.sub(r"(SAVES|EQUIPMENT|SPELLS|MONEY):", r"**\1:**", text),
}


def facts(document):
    library = BX().library(document.homebrew)
    blocks = [b.model_dump(exclude={"manual"}) for b in library.own("creatures")]
    return blocks, getattr(document, "members", None) or (document.creatures, document.scene)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_however_it_is_typed_it_is_the_same_party_and_is_written_back_unchanged(spelling):
    text = SPELLINGS[spelling](PARTY)
    assert facts(convert(text.encode()).document) == facts(convert(PARTY).document)
    assert report(started(party=text), "party") == text
    assert facts(convert(SPELLINGS[spelling](handoff())).document) == facts(
        convert(handoff()).document
    )


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_however_it_is_typed_the_same_changes_are_written(spelling):
    def after(text):
        table = started(party=text)
        table.run(
            "torva use short-bow orc-1\ndice d6 1\n"
            "old-merrin use magic-missile orc-2\ngm damage torva 2"
        )
        table.run("gm damage orc-1 9\ngm damage orc-2 9\ntorva use level-up\ntorva use search")
        return facts(convert(report(table, "party")).document)

    assert after(SPELLINGS[spelling](PARTY)) == after(PARTY)


def test_what_a_party_file_means():
    found = convert(PARTY)
    torva, merrin = found.document.camp().fight().creatures
    assert (torva.name, torva.stats.armour_class, torva.stats.speed) == ("Torva", 4, 20)
    assert torva.pools == {"hp": 6, "arrows": 2, "oil": 1}
    assert merrin.pools == {
        "hp": 5,
        "spell-magic-missile": 1,
        "spell-sleep": 0,
        "potion-of-healing": 2,
    }
    assert ["Tenser" in found.warnings[0], found.warnings[1]] == [
        True,
        "Nib is dead, and stays out of fights",
    ]


def test_a_lone_sheet_may_leave_out_all_but_its_hit_points():
    text = "- ASH | Dwarf\n  - HP 7\n  - EQUIPMENT: plate mail +1, silver hand axe +2, 30 bolts\n"
    (ash,) = convert(text).document.camp().fight().creatures
    axe = ash.stats.weapons[0]
    assert (ash.max_hp, ash.stats.armour_class, ash.saves.death, ash.pools["bolts"]) == (
        7,
        2,
        8,
        30,
    )
    assert (str(axe.damage), axe.bonus, axe.qualities) == ("1d6", 2, ("silver",))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("HP 6/8", "HP six", "line 5 .*'six'"),
        ("HP 6/8", "HP 9/8", "line 5 .*above"),
        ("Fighter", "Bard", "line 3 .*'Bard'"),
        ("Wands 13 | ", "", "line 6 .*Wands"),
        ("  - MONEY: 4 gp, 7 sp", "  - some coins", "line 8 .*some coins"),
        ("OLD MERRIN", "Torva", "line 11 .*two characters"),
        ("STR 16", "STR 61", "line 3 .*strength"),
        ("sword (1d8)", "sword (1d0)", "line 7 .*not dice"),
    ],
)
def test_a_line_that_cannot_be_understood_is_named(old, new, message):
    with pytest.raises(fracas.BadInput, match=message):
        convert(PARTY.replace(old, new))


@pytest.mark.parametrize("filler", [" ", "(", "1", "a", "*", "1,", "x ", "|"])
def test_a_long_line_is_dealt_with_quickly(filler):
    began = time.process_time()
    for old in ("rope", "Death", "HP 6", "TORVA", "Sleep", "ORC", "HD 1", "40 feet"):
        for size in (3500, 200_000):
            with pytest.raises(fracas.BadInput):
                convert(
                    handoff(MONSTERS + "- ?x\n").replace(old, old + filler * (size // len(filler))),
                    "bx",
                )
                convert("{}", "bx")
            try:
                convert(PARTY.replace(old, old + filler * (size // len(filler))), "bx")
            except fracas.BadInput as error:
                assert len(str(error)) < 400
    assert time.process_time() - began < 3


def test_a_handoff_sets_the_scene():
    table = fracas.Table(convert(handoff()).document)
    table.start()
    assert [(me.id, me.pools["hp"]) for me in table.fight.creatures] == [
        ("torva", 6),
        ("old-merrin", 5),
        ("orc-1", 4),
        ("orc-2", 7),
    ]
    assert table["orc-1"].at[0] - table["torva"].at[0] == 8
    assert table.arena.encounter.description == "Damp."
    assert report(table, "party") == PARTY


def test_a_party_that_is_picked_wins_over_the_handoffs():
    assert started(party=PARTY.replace("HP 6/8", "HP 2/8"))["torva"].pools["hp"] == 2


def test_in_the_wilderness_a_square_is_5_yards():
    table = started(handoff(place="wilderness, forest", distance="120 feet"))
    assert table.rules.length(table["orc-1"].at[0] - table["torva"].at[0]) == "40 yd"


@pytest.mark.parametrize(
    ("text", "side", "rounds"),
    [
        ("none", "none", 1),
        ("Party surprised (2 rounds)", "party", 2),
        ("The orcs", "monsters", 1),
        ("Both", "both", 1),
        ("monsters, 1 round left", "monsters", 1),
        ("Party has surprise", "monsters", 1),
        ("Party surprised by orcs", "party", 1),
    ],
)
def test_surprise_is_free_text(text, side, rounds):
    found = started(handoff(surprise=text)).fight.scene
    assert (found.surprise, found.surprise_rounds) == (side, rounds)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"surprise": "maybe"}, "line 4 .*who is surprised"),
        ({"distance": "near"}, "line 3 .*not a distance"),
        ({"place": "space"}, "line 2 .*dungeon or wilderness"),
        ({"monsters": MONSTERS.replace("x2", "x3")}, "3 of them, but 2"),
        ({"monsters": "## GRUE x1\n- ML 7\n"}, "needs AC and HD and DMG"),
        ({"monsters": ""}, "no monsters"),
    ],
)
def test_an_unclear_handoff_is_refused(changes, message):
    with pytest.raises(fracas.BadInput, match=message):
        convert(handoff(**changes))


def test_a_known_monster_keeps_its_saves_and_attacks_and_another_is_built_from_its_block():
    table = started(
        handoff(
            "## GOBLINS x1\n- AC 5 | HD 1-1 | Att 1 | Dmg 1d6 | Save D1\n"
            "## GHOUL x1\n- HD 2* | Att 3 | Dmg 1d3\n"
            "## MIRE HOUND x1\n- AC 4 | HD 3+1** | Att 2 bites | Dmg 1d4+1 | Save D1\n"
            "- SPECIAL: Howls.\n"
        )
    )
    goblin, ghoul, hound = (me.stats for me in table.fight.creatures[2:])
    assert (goblin.ac, goblin.own_saves.death, [a.count for a in ghoul.attacks]) == (5, 14, [2, 1])
    assert (hound.own_thac0, hound.own_saves.death, hound.xp, hound.manual) == (
        16,
        8,
        100,
        ("Howls.",),
    )
    assert (hound.attacks[0].count, str(hound.attacks[0].damage)) == (2, "1d4+1")


@pytest.mark.parametrize(
    ("line", "block"),
    [
        ("Goblin 3 dungeon 30", "goblin"),
        ("/combat giant centipedes 3 Dungeon 30 ft", "centipede-giant"),
        ("wolves 3 dungeon 30", "normal-wolf"),
    ],
)
def test_a_quick_line(line, block):
    found = convert(line)
    foes = [me for me in found.document.creatures if me.side == "monsters"]
    front = max(me.at[0] for me in found.document.creatures if me.side == "party")
    assert [(me.block, me.at[0] - front) for me in foes] == [(block, 6)] * 3
    assert "ready-made" in found.warnings[0]


def test_other_text_is_left_to_other_games():
    for text in ("Goblin\nSmall humanoid\nArmor Class 15", '{"name": "x"}', "| a | b |"):
        assert BX().read(fracas.imports.source_of(text)) is None


@needs_shared
def test_the_referees_own_files():
    party = (SHARED / "imports/bx-referee/PARTY.md").read_text()
    table = started((SHARED / "imports/bx-referee/HANDOFF.md").read_text(), party)
    assert [me.pools["hp"] for me in table.fight.creatures] == [6, 9, 5, 2, 8, 4]
    assert report(table, "party") == party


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


@pytest.mark.parametrize(
    "calling", ["best", "cleric", "dwarf", "elf", "fighter", "halfling", "magic-user", "thief"]
)
@pytest.mark.parametrize("level", [1, 14])
def test_a_rolled_character_is_legal(calling, level):
    rules = BX()
    for seed in range(5):
        made = rules.library().read(
            "creatures",
            rules.generators[0].run(rules.library(), {"calling": calling, "level": level}, seed),
        )
        assert calling in ("best", made.calling)
        assert made.level <= made.hp <= 11 * made.level
        assert made.calling not in ("dwarf", "halfling") or made.abilities.constitution >= 9
        assert bool(made.spells) == (
            made.calling in ("elf", "magic-user") or (made.calling == "cleric" and level > 1)
        )


def equipped(items):
    made = convert(f"- TORVA | Fighter | Level 1\n  - HP 6/8\n  - EQUIPMENT: {items}\n", "bx")
    return made.document.camp().fight().creatures[0].stats, " ".join(made.warnings)


def test_a_remark_after_an_item_leaves_it_what_it_is():
    hero, warned = equipped(
        "chainmail worn under a robe, shield +1 dented, long bow (1d6) from father,"
        " arrows x20 in a quiver, potion of healing for later"
    )
    assert (hero.armour_class, hero.gear) == (3, ())
    assert [(each.name, each.melee) for each in hero.weapons] == [("Long Bow", False)]
    assert [(s.item, s.count) for s in hero.supplies] == [("arrows", 20), ("potion-of-healing", 1)]
    assert warned.count("on line 3") == 5


@pytest.mark.parametrize("item", ["chainmail rusty", "old plate mail", "sword polish"])
def test_plain_gear_with_an_items_name_in_it_is_reported_by_its_line(item):
    hero, warned = equipped(item)
    assert hero.gear == (item,)
    assert re.search(f"on line 3, .{item}. is kept as plain gear", warned)


def test_ordinary_gear_brings_no_warning():
    assert equipped("leather backpack, sword belt, rope (50'), oil lamp, sword (notched)")[1] == ""


def test_a_party_is_not_taken_for_a_5e_stat_block_with_no_name():
    """The page asks 5e first."""
    assert Dnd5e().read(source_of(PARTY.replace("NIB", "NIB THE LONG" + " AND LONGER" * 5))) is None


def test_markup_in_a_name_is_text_in_the_reports_and_the_name_reads_back():
    name = "<B>[Torva](X)"
    party = convert(PARTY.replace("TORVA", name)).document.model_copy(update={"sources": {}})
    table = fracas.Table(convert("Orc 2 dungeon 30", "bx", party).document, seed=1)
    table.start()
    for text in (report(table, "status"), report(table, "party")):
        assert "- \\<B>[TORVA\\](X)" in text
    assert convert(report(table, "party")).document.camp().fight(0).creatures[0].name == name
