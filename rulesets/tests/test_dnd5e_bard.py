"""The Bard, a Dwarf Criminal: Charisma +2 at level 1, +3 at 4, +4 at 8 and +5 at 12."""

import pytest
from dnd5e_features import company, rested, spells_of, unproved
from dnd5e_heroes import DUMMY, built, go, hero, lost, proves
from dnd5e_scenes import DEX_SAVE, apply, block, damage, hp, refused, save, spell, weapon

from fracas.errors import BadInput

PAL = (block(hero=True, hp=100), (3, 3))
DICE = "inspiration-dice"


def bard(level, **choices):
    return hero("bard", level, **choices)


def test_every_feature_has_a_test():
    assert unproved("bard", globals()) == set()


@proves("Bardic Inspiration")
@pytest.mark.parametrize(("level", "die", "uses"), [(1, 6, 2), (5, 8, 3), (10, 10, 4), (15, 12, 5)])
def test_an_inspired_ally_turns_a_miss(level, die, uses):
    table = company(bard(level), aid=PAL)
    refused(table, "ada use bardic-inspiration ada", "no legal target")
    go(table, "ada use bardic-inspiration aid", "ada end", "foe end")
    table.play("aid use sword foe", d20=[2], **{f"d{die}": [3] * (1 + (die == 8))})
    table.reload()
    table.play("answer inspiration-die")
    assert lost(table) and not table["aid"].conditions
    assert table["ada"].pools[DICE] == uses - 1


def test_a_creature_holds_one_die_and_keeps_it_through_a_success():
    table = company(bard(1), aid=PAL)
    go(table, "ada use bardic-inspiration aid", "ada end", "foe end")
    table.play("aid use sword foe", "aid end", d20=[15])
    refused(table, "ada use bardic-inspiration aid", "no legal target")


@proves("Expertise", "Bonus Proficiencies")
@pytest.mark.parametrize(
    ("level", "skills", "expert"), [(1, 5, 0), (2, 5, 2), (3, 8, 2), (9, 8, 4)]
)
def test_skills(level, skills, expert):
    stats = built("bard", level)
    assert (len(stats.skills), len(dict(stats.summary).get("Expertise", "").split())) == (
        skills,
        expert,
    )


@proves("Jack of All Trades")
@pytest.mark.parametrize(("level", "bonus"), [(1, -1), (2, 0), (9, 1), (17, 2)])
def test_jack_of_all_trades(level, bonus):
    skills = ["arcana", "history", "nature", "religion", "medicine", "insight"]
    table = company(bard(level, skills=skills[: 3 if level < 3 else 6]))
    go(table, "gm use check ada of=athletics", d20=[10])
    assert table.rolls[-1].total == 10 + bonus


@proves("Font of Inspiration")
def test_font_of_inspiration():
    back = [rested(bard(n), "short-rest", **{DICE: 0}).members[0].pools[DICE] for n in (4, 5)]
    assert back == [0, 3]
    table = company(bard(5), pools={DICE: 2})
    go(table, "ada use font-of-inspiration pay=slot-2")
    assert [table["ada"].pools[each] for each in (DICE, "slot-2", "bonus-action")] == [3, 2, 1]
    refused(table, "ada use font-of-inspiration", "only while")


@proves("Countercharm")
@pytest.mark.parametrize(
    ("who", "condition", "offered"),
    [
        ("aid", "charmed", True),
        ("ada", "frightened", True),
        ("aid", "poisoned", False),
        ("afar", "charmed", False),
    ],
)
def test_countercharm(who, condition, offered):
    table = company(bard(7), block(spell(save(apply(condition)))), aid=PAL, afar=(DUMMY, (9, 2)))
    table.play("ada end", f"foe use hex {who}", d20=[2])
    assert bool(table.question) == offered
    if offered:
        table.play("answer countercharm", d20=[3, 18])
        assert not table[who].conditions and not table["ada"].pools["reaction"]


@proves("Magical Secrets", "Magical Discoveries")
def test_spells_from_other_lists():
    assert "flame-strike" in spells_of("bard", 10, spells=["flame-strike"])
    with pytest.raises(BadInput, match="not on the list"):
        built("bard", 9, spells=["flame-strike"])
    known = spells_of("bard", 6, feature_spells=["fire-bolt", "spirit-guardians"])
    assert {"fire-bolt", "spirit-guardians"} < known.keys() and len(known) == 3 + 10 + 2
    with pytest.raises(BadInput, match="has room"):
        built("bard", 6, feature_spells=["ice-storm"])


@proves("Superior Inspiration")
@pytest.mark.parametrize(("level", "had", "has"), [(17, 0, 0), (18, 0, 2), (18, 1, 2), (18, 3, 3)])
def test_superior_inspiration(level, had, has):
    table = company(bard(level), pools={DICE: had})
    go(table)
    assert table["ada"].pools[DICE] == has


@proves("Words of Creation")
def test_a_power_word_takes_a_second_target_within_10_ft():
    table = company(bard(20), block(), orc=(block(), (5, 2)), elf=(block(), (6, 2)))
    table.play("ada use power-word-kill foe")
    while table.question[1] != ["orc", "no"]:
        table.play("answer no")
    go(table, "answer orc")
    assert [table[each].state for each in ("foe", "orc", "elf")] == ["dead", "dead", "up"]


@proves("Cutting Words")
def test_cutting_words_turn_a_hit():
    table = company(bard(3), aid=PAL)
    table.play("ada end", "foe use sword aid", "answer cutting-words", d20=[7], d6=[3])
    assert (hp(table, "aid"), table["ada"].pools[DICE], table["ada"].pools["reaction"]) == (
        100,
        1,
        0,
    )


def test_cutting_words_lessen_damage():
    table = company(bard(3), block(weapon(damage("2d4+5"))), aid=PAL)
    table.play("ada end", "foe use sword aid", "answer cutting-words", d20=[19], d4=[2, 3], d6=[4])
    assert lost(table, "aid") == 6


def test_fixed_damage_cannot_be_cut():
    table = company(bard(3), block(weapon(damage("6"))), aid=PAL)
    table.play("ada end", "foe use sword aid", d20=[19])
    assert (lost(table, "aid"), table.question) == (6, None)


def test_cutting_words_lessen_an_areas_roll_for_everyone():
    blast = spell(
        DEX_SAVE | {"half": True, "on_fail": [damage("2d10")]}, area={"shape": "sphere", "size": 10}
    )
    table = company(bard(3), block(blast), aid=(PAL[0], (9, 9)), ann=(PAL[0], (9, 10)))
    table.play(
        "ada end", "foe use hex 9,9", "answer cutting-words", d20=[19, 1], d10=[10, 10], d6=[5]
    )
    assert (lost(table, "aid"), lost(table, "ann")) == (7, 15)


@proves("Peerless Skill")
@pytest.mark.parametrize(("die", "hit", "left"), [(3, True, 4), (2, False, 5)])
def test_peerless_skill_is_spent_only_on_a_success(die, hit, left):
    table = company(bard(14), block(ac=20, hp=200))
    table.play("ada use dagger foe", "answer peerless-skill", d20=[9], d10=[die])  # +8 to hit
    assert (bool(lost(table)), table["ada"].pools[DICE]) == (hit, left)
