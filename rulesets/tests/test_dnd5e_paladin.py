"""The Paladin, a Dwarf Criminal with Charisma +2. Strength is +2, +3 at level 4 and +4 at 8."""

import pytest
from dnd5e_features import company, notes, number, spells_of, unproved
from dnd5e_heroes import DUMMY, built, edge, go, hero, lost, proves
from dnd5e_scenes import DEX_SAVE, apply, block, caster, hp, refused, save, spell

PAL = block(hero=True, hp=100)
FRIGHT = block(spell(save(apply("frightened"))), hp=200)


def paladin(level, **choices):
    return hero("paladin", level, **choices)


def saved(table, who):
    go(table, f"gm use save {who} ability=int", d20=[10])
    return table.rolls[-1].total - 10


def test_every_feature_has_a_test():
    assert unproved("paladin", globals()) == set()


@proves("Lay On Hands")
@pytest.mark.parametrize(("had", "setting", "healed"), [(1, "", 15), (1, "hp=7", 7), (96, "", 4)])
def test_lay_on_hands(had, setting, healed):
    table = company(paladin(3), aid=(PAL, (2, 3), had))
    go(table, f"ada use lay-on-hands aid {setting}")
    pools = table["ada"].pools
    assert (hp(table, "aid"), pools["healing-pool"]) == (had + healed, 15 - healed)
    assert (pools["action"], pools["bonus-action"]) == (1, 0)


@proves("Restoring Touch")
@pytest.mark.parametrize(("level", "left", "pool"), [(13, {"blinded"}, 60), (14, set(), 60)])
def test_five_points_end_a_condition(level, left, pool):
    table = company(paladin(level), aid=(PAL, (2, 3), 1))
    table.play("gm add aid poisoned", "gm add aid blinded", "ada use lay-on-hands aid hp=0")
    while table.question:
        table.play(f"answer {table.question[1][0]}")
    assert ({*table["aid"].conditions}, table["ada"].pools["healing-pool"]) == (left, pool)
    assert hp(table, "aid") == 1


@proves("Weapon Mastery", "Fighting Style", "Blessed Warrior", "Extra Attack")
def test_a_paladins_arms():
    arms = ["longsword", "mace", "spear"]
    assert sum(bool(each.mastery) for each in built("paladin", 20, weapons=arms).actions) == 2
    assert [built("paladin", level).ac for level in (1, 2)] == [18, 19]
    assert {"guidance", "sacred-flame"} < spells_of(
        "paladin", 2, options=["blessed-warrior"]
    ).keys()
    assert "2 attacks" in company(paladin(5)).offer("ada", "longsword").cost
    assert company(paladin(4)).offer("ada", "longsword").cost == "Action"


@proves("Paladin’s Smite")
def test_the_first_smite_of_the_day_takes_no_slot():
    table = company(paladin(2, spells=["bless", "heroism", "command"]))
    table.play("ada use longsword foe", "answer divine-smite", d20=[15], d8=[1, 4, 4])
    pools = table["ada"].pools
    assert (lost(table), pools["slot-1"], pools["spell-divine-smite"]) == (3 + 8, 2, 0)
    go(table, "ada end", "foe end")
    table.play("ada use longsword foe", "answer divine-smite", d20=[15])
    assert table["ada"].pools["slot-1"] == 1


@proves("Channel Divinity")
def test_divine_sense_finds_the_unholy_within_60_ft():
    fiend = block(type="fiend")
    table = company(paladin(3), imp=(fiend, (14, 2)), far=(fiend, (15, 2)))
    go(table, "gm add imp invisible", "ada use divine-sense")
    assert notes(table).endswith("Ada senses Imp (Fiend at 14,2)")
    assert table["ada"].pools["channel-divinity-paladin"] == 1
    assert built("paladin", 11).pools["channel-divinity-paladin"].size == 3


@proves("Faithful Steed", "Oath of Devotion Spells")
def test_spells_that_are_always_prepared():
    steed = spells_of("paladin", 5)["find-steed"]
    assert (steed.uses, steed.or_slot) == (1, True)
    assert len(spells_of("paladin", 5)) == 6 + 2 + 4
    assert {"commune", "flame-strike", "guardian-of-faith"} < spells_of("paladin", 17).keys()
    assert "flame-strike" not in spells_of("paladin", 16)


@proves("Aura of Protection", "Aura Expansion")
@pytest.mark.parametrize(
    ("level", "y", "bonus"), [(5, 3, 0), (6, 4, 2), (6, 5, 0), (18, 8, 3), (18, 9, 0)]
)
def test_the_aura_adds_charisma_to_friends_saves(level, y, bonus):
    table = company(paladin(level), aid=(PAL, (2, y)))
    assert (saved(table, "aid"), saved(table, "foe")) == (bonus, 0)


def test_the_aura_covers_the_paladin_and_stops_while_incapacitated():
    table = company(paladin(6), aid=(PAL, (2, 3)))
    assert saved(table, "ada") == -1 + 2
    go(table, "gm add ada incapacitated")
    assert saved(table, "aid") == 0


def test_only_the_best_of_two_auras_counts():
    better = paladin(
        6, abilities={"str": 15, "cha": 20}, increases=["dex", "dex", "con", "str", "str"]
    )
    table = company(paladin(6), aid=(PAL, (2, 3)), ann=(better, (2, 4)))
    assert saved(table, "aid") == 5


@proves("Abjure Foes")
def test_the_abjured_do_one_thing_a_turn():
    table = company(paladin(9), at=(6, 2), orc=(DUMMY, (6, 6)), elf=(DUMMY, (7, 7)))
    refused(table, "ada use abjure-foes foe orc elf", "at most 2")
    go(table, "ada use abjure-foes foe orc", "ada end", d20=[13, 14])
    assert "frightened" not in table["orc"].conditions
    go(table, "foe move 7,2")
    refused(table, "foe use dodge", "forbids")
    go(table, "gm damage foe 1", "foe use dodge")
    assert "frightened" not in table["foe"].conditions


@proves("Aura of Courage")
@pytest.mark.parametrize(("level", "afraid"), [(9, True), (10, False)])
def test_aura_of_courage(level, afraid):
    table = company(paladin(level), FRIGHT, aid=(PAL, (2, 3)))
    go(table, "ada end", "foe use hex aid", d20=[1])
    assert ("frightened" in table["aid"].conditions) == afraid


def test_fear_has_no_effect_on_one_who_enters_the_aura():
    table = company(paladin(10), FRIGHT, aid=(PAL, (2, 7)))
    go(table, "ada end", "foe use hex aid", d20=[1])
    go(table, "gm place aid 3,5")
    assert any(m.label == "Frightened" for m in table.preview("aid", "sword", "foe").modifiers)
    go(table, "gm place aid 3,3")
    assert edge(table, "aid", "sword", "foe") == 0


@proves("Aura of Devotion")
@pytest.mark.parametrize(("level", "charmed"), [(6, True), (7, False)])
def test_aura_of_devotion(level, charmed):
    table = company(paladin(level), block(spell(save(apply("charmed")))))
    go(table, "ada end", "foe use hex ada", d20=[1])
    assert ("charmed" in table["ada"].conditions) == charmed


def test_all_that_a_charm_does_waits_while_its_victim_is_in_the_aura():
    table = company(paladin(7), caster("hypnotic-pattern"), (15, 2), aid=(PAL, (2, 9)))
    go(table, "ada end", "foe use hypnotic-pattern 1,8", "foe end", "aid end", d20=[1])
    go(table, "ada move 2,7")
    table.reload()
    assert "incapacitated" not in table["aid"].conditions
    go(table, "ada move 2,6")
    assert {"charmed", "incapacitated"} <= {*table["aid"].conditions}


def test_the_aura_frees_a_dominated_friend():
    witch = caster("dominate-person", slots=(1, 1, 1, 1, 1))
    table = company(paladin(7), witch, (10, 2), aid=(PAL, (2, 9)))
    go(table, "ada end", "foe use dominate-person aid", "foe end", d20=[1])
    assert table["aid"].side == "foes"
    go(table, "aid move 2,4")
    assert table["aid"].side == "party"


def test_a_polymorphed_paladin_has_no_aura():
    table = company(paladin(6), caster("polymorph"), aid=(PAL, (2, 3)))
    go(table, "ada end", "foe use polymorph ada", d20=[1])
    assert saved(table, "aid") == 0


@proves("Radiant Strikes")
@pytest.mark.parametrize(
    ("level", "arm", "taken"),
    [(10, "mace", 0), (11, "mace", 4), (11, "unarmed-strike", 4), (11, "sling", 0)],
)
def test_radiant_strikes(level, arm, taken):
    ada = paladin(level, weapons=["mace", "sling"], shield="none")
    table = company(ada, block(hp=200, immunities=["bludgeoning"]))
    go(table, "dice d8 always 4", "dice d20 always 15", f"ada use {arm} foe")
    assert lost(table) == taken


@proves("Sacred Weapon")
def test_sacred_weapon():
    table = company(paladin(3), block(hp=200, resistances=["slashing"]))
    go(table, "ada use sacred-weapon weapon=longsword")
    assert table.preview("ada", "longsword", "foe").summary.startswith("+6 ")
    assert table.preview("ada", "javelin", "foe").summary.startswith("+4 ")
    go(table, "ada use longsword foe", d20=[4], d8=[6])
    assert (lost(table), number(table, "light", "ada")) == (8, 20)
    refused(table, "ada use sacred-weapon", "only while")
    go(table, "ada use end-sacred-weapon")
    assert not table["ada"].conditions


@proves("Smite of Protection")
def test_a_smite_gives_half_cover_until_the_next_turn():
    table = company(
        paladin(15), block(spell(DEX_SAVE), hp=200), aid=(PAL, (3, 3)), orc=(DUMMY, (4, 3))
    )
    table.play("ada use longsword foe", "answer divine-smite", d20=[15])
    go(table)
    assert "AC 12" in table.preview("orc", "sword", "aid").summary
    assert table.preview("foe", "hex", "aid").chance == pytest.approx(0.4)  # +2, and the aura's +2
    go(table, "ada end", "foe end", "aid end", "orc end")
    assert "AC 10" in table.preview("orc", "sword", "aid").summary


@proves("Holy Nimbus")
def test_holy_nimbus():
    fiend = block(spell(DEX_SAVE), type="fiend", hp=200)
    table = company(paladin(20), fiend, at=(8, 2), aid=(PAL, (2, 3)))
    go(table, "ada use holy-nimbus", "ada end", "foe use hex ada")
    assert lost(table) == 3 + 6
    assert 2 in [len(roll.parts[0].faces) for roll in table.rolls if "save" in roll.purpose]
    go(table, "foe end", "aid end", "ada use end-holy-nimbus", "ada use renew-holy-nimbus")
    pools = table["ada"].pools
    assert (pools["holy-nimbus"], pools["slot-5"], hp(table, "aid")) == (1, 1, 100)
    go(table, "ada end")
    assert lost(table) == 9
