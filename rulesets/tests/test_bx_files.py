"""Reading a handoff and PARTY.md."""

import re
import time

import pytest
from bx_files import MONSTERS, PARTY, handoff, started
from bx_scenes import SHARED, needs_shared, report

import fracas
from fracas.imports import convert, source_of
from fracas_bx import BX
from fracas_dnd5e import Dnd5e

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
    numbers = "STR 9 | INT 9 | WIS 9 | DEX 9 | CON 9 | CHA 9 | HP 6/8"
    made = convert(f"- TORVA | Fighter | Level 1\n  - {numbers}\n  - EQUIPMENT: {items}\n", "bx")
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
