"""The Cleric, a Dwarf Criminal: Wisdom +2 at level 1, +3 at 4, +4 at 8 and +5 at 12."""

import pytest
from dnd5e_features import company, rested, spells_of, unproved
from dnd5e_heroes import DUMMY, built, go, hero, lost, proves
from dnd5e_scenes import block, hp, refused

from fracas_dnd5e import Dnd5e
from fracas_dnd5e.heroes.career import Career

ZOMBIE = block(type="undead", hp=200)
PAL = block(hero=True, hp=100)


def cleric(level, **choices):
    return hero("cleric", level, **choices)


def test_every_feature_has_a_test():
    assert unproved("cleric", globals()) == set()


@proves("Divine Order", "Protector", "Thaumaturge")
def test_the_divine_orders():
    arms = {"armor": "chain-mail", "weapons": ["longsword"]}
    table = company(cleric(1, **arms))
    assert table.preview("ada", "longsword", "foe").summary.startswith("+3 ")  # Str +1, trained
    assert not table.offer("ada", "sacred-flame").why_not
    table = company(cleric(1, options=["thaumaturge"], **arms))
    assert table.preview("ada", "longsword", "foe").summary.startswith("+1 ")
    assert "No armor training" in table.offer("ada", "sacred-flame").why_not
    table = company(cleric(1, options=["thaumaturge"]))
    go(table, "gm use check ada of=arcana", d20=[10])
    assert table.rolls[-1].total == 10 - 1 + 2
    assert len(spells_of("cleric", 1, options=["thaumaturge"])) == 4 + 4


@proves("Channel Divinity")
@pytest.mark.parametrize(
    ("level", "uses", "dice", "wis"),
    [(2, 2, 1, 2), (6, 3, 1, 3), (7, 3, 2, 3), (13, 3, 3, 5), (16, 3, 3, 5)],
)
def test_divine_spark_heals_another(level, uses, dice, wis):
    table = company(cleric(level), aid=(PAL, (2, 8), 1))
    refused(table, "ada use divine-spark-heal ada", "no legal target")
    go(table, "ada use divine-spark-heal aid", d8=[5] * dice)
    assert (hp(table, "aid"), table["ada"].pools["channel-divinity"]) == (
        1 + 5 * dice + wis,
        uses - 1,
    )


@pytest.mark.parametrize(("roll", "taken"), [(18, 25), (19, 12)])
def test_divine_spark_harms_with_the_chosen_type(roll, taken):
    table = company(cleric(18), block(hp=200, immunities=["radiant"]))
    go(table, "ada use divine-spark-harm foe option=necrotic", d20=[roll], d8=[5] * 4)
    assert (lost(table), table["ada"].pools["channel-divinity"]) == (taken, 3)


def test_a_short_rest_gives_back_one_channel_divinity():
    spent = {"channel-divinity": 0}
    assert rested(cleric(6), "short-rest", **spent).members[0].pools["channel-divinity"] == 1
    assert rested(cleric(6), "long-rest", **spent).members[0].pools["channel-divinity"] == 3


def test_the_turned_flee_until_they_are_hurt():
    table = company(cleric(2), ZOMBIE, orc=(DUMMY, (2, 4)), far=(ZOMBIE, (9, 2)))
    go(table, "ada use turn-undead", d20=[11])
    assert {"frightened", "incapacitated"} <= {*table["foe"].conditions}
    assert not table["orc"].conditions and not table["far"].conditions
    go(table, "ada end")
    assert max(abs(table["foe"].at[0] - 2), abs(table["foe"].at[1] - 2)) == 7
    go(table, "gm damage foe 1")
    assert not table["foe"].conditions


def test_turning_ends_when_the_cleric_is_incapacitated():
    table = company(cleric(2), ZOMBIE)
    go(table, "ada use turn-undead", "gm add ada stunned", d20=[1])
    assert not table["foe"].conditions


@proves("Sear Undead")
def test_sear_undead_burns_those_who_fail_and_leaves_them_turned():
    table = company(cleric(5), ZOMBIE, two=(ZOMBIE, (2, 4)), tough=(ZOMBIE, (2, 5)))
    go(table, "ada use turn-undead", d20=[13, 13, 14], d8=[2, 3, 4])
    assert [lost(table, each) for each in ("foe", "two", "tough")] == [9, 9, 0]
    assert "turned" in table["foe"].conditions


@proves("Blessed Strikes", "Divine Strike")
@pytest.mark.parametrize(("level", "dice"), [(7, 1), (13, 1), (14, 2)])
def test_divine_strike(level, dice):
    ada = cleric(level, options=["divine-strike"], weapons=["mace"])
    table = company(ada, block(hp=200, immunities=["radiant", "bludgeoning"]))
    go(table, "ada use mace foe", d20=[15], d8=[5] * dice)
    assert lost(table) == 5 * dice
    go(table, "ada end", "foe move 6,2")  # not on another's turn
    table = company(ada, block(hp=200, immunities=["bludgeoning"]))
    go(table, "ada use unarmed-strike foe", d20=[15])
    table.play("ada end", "foe move 6,2", "answer opportunity-attack", d20=[15])
    assert lost(table) == 0


@proves("Potent Spellcasting")
@pytest.mark.parametrize(("level", "taken"), [(6, 8), (7, 8 + 3), (11, 12 + 4)])
def test_potent_spellcasting(level, taken):
    table = company(cleric(level))
    go(table, "dice d8 always 4", "ada use sacred-flame foe", d20=[1])
    assert lost(table) == taken


def test_potent_spellcasting_is_only_for_cleric_cantrips():
    table = company(cleric(7, background="sage", feature_spells=["fire-bolt"]), at=(8, 2))
    go(table, "ada use fire-bolt foe", d20=[15], d10=[4, 4])
    assert lost(table) == 8


@proves("Improved Blessed Strikes")
def test_a_cantrip_that_hurts_gives_temporary_hit_points():
    table = company(cleric(14), aid=(PAL, (14, 2)), afar=(PAL, (15, 2)))
    table.play("ada use sacred-flame foe", d20=[1])
    assert table.question == ("ada", ["ada", "aid", "no"])
    table.play("answer aid")
    assert table["aid"].temp_hp == 10


@proves("Divine Intervention")
def test_divine_intervention_casts_with_no_slot():
    table = company(cleric(10), at=(10, 2))
    table.play("ada use divine-intervention", "answer 5")
    assert "flame-strike" in table.question[1] and "cone-of-cold" not in table.question[1]
    go(table, "answer flame-strike", "dice d6 always 3", "ada use flame-strike 10,2", d20=[15])
    pools = table["ada"].pools
    assert (lost(table), pools["slot-5"], pools["divine-intervention"]) == (30, 2, 0)
    assert not pools["action"]


@proves("Greater Divine Intervention")
def test_a_wish_silences_the_god_for_2d4_long_rests():
    table = company(cleric(20))
    table.play("ada use divine-intervention", "answer wish", d4=[1, 1])
    assert table["ada"].pools["divine-goodwill"] == 6
    party = rested(cleric(20), "long-rest", **{"divine-goodwill": 6})
    assert (
        company(cleric(20), pools=party.members[0].pools)
        .offer("ada", "divine-intervention")
        .why_not
    )
    pools = party.do("long-rest")[0].members[0].pools
    assert not company(cleric(20), pools=pools).offer("ada", "divine-intervention").why_not


@proves("Disciple of Life")
@pytest.mark.parametrize(("level", "slot", "healed"), [(2, 1, 10), (3, 1, 13), (3, 2, 22)])
def test_disciple_of_life(level, slot, healed):
    table = company(cleric(level), aid=(PAL, (2, 3), 1))
    go(table, "dice d8 always 4", f"ada use cure-wounds aid slot={slot}")
    assert hp(table, "aid") == 1 + healed


def test_a_free_casting_gains_nothing_from_disciple_of_life():
    ada = cleric(3, background="acolyte", abilities={"wis": 14}, increases=["int", "int", "cha"])
    table = company(ada, aid=(PAL, (2, 3), 1))
    go(table, "ada use healing-word aid slot=free", d4=[1, 1])
    assert hp(table, "aid") == 1 + 2 + 2


@proves("Life Domain Spells")
@pytest.mark.parametrize(
    ("level", "count", "latest"),
    [
        (3, 3 + 6 + 4, {"aid", "bless", "cure-wounds", "lesser-restoration"}),
        (5, 4 + 9 + 6, {"mass-healing-word", "revivify"}),
        (7, 4 + 11 + 8, {"aura-of-life", "death-ward"}),
        (9, 4 + 14 + 10, {"greater-restoration", "mass-cure-wounds"}),
    ],
)
def test_domain_spells_are_prepared_besides_the_rest(level, count, latest):
    known = spells_of("cleric", level)
    assert latest <= known.keys() and len(known) == count


@proves("Preserve Life")
def test_preserve_life_stops_at_half():
    table = company(cleric(10), aid=(PAL, (2, 3), 40), ann=(PAL, (2, 4), 51))
    refused(table, "ada use preserve-life ann", "Bloodied")
    go(table, "ada use preserve-life aid")
    assert hp(table, "aid") == 50


def test_preserve_life_is_divided_when_it_is_short():
    table = company(cleric(3), aid=(PAL, (2, 3), 10), ann=(PAL, (2, 4), 10))
    table.play("ada use preserve-life aid ann", "answer 5")
    assert (hp(table, "aid"), hp(table, "ann"), table.question) == (15, 20, None)


@proves("Blessed Healer")
@pytest.mark.parametrize(
    ("level", "target", "gain"), [(5, "aid", 0), (6, "aid", 4), (6, "ada", 11)]
)
def test_blessed_healer(level, target, gain):
    table = company(cleric(level), pools={"hp": 1}, aid=(PAL, (2, 3), 1))
    go(table, f"ada use cure-wounds {target} slot=2", d8=[1] * 4)
    assert hp(table, "ada") == 1 + gain


@proves("Supreme Healing")
@pytest.mark.parametrize(
    ("line", "healed"), [("cure-wounds", 16 + 5 + 3), ("divine-spark-heal", 29)]
)
def test_supreme_healing(line, healed):
    table = company(cleric(17), aid=(PAL, (2, 3), 1))
    go(table, f"ada use {line} aid")
    assert hp(table, "aid") == 1 + healed and not table.rolls


def test_a_cleric_and_paladin_has_two_channel_divinities():
    pools = built("cleric", 6, multiclass=[{"class": "paladin", "level": 3}]).pools
    assert (pools["channel-divinity"].size, pools["channel-divinity-paladin"].size) == (3, 2)


@pytest.mark.parametrize("of", ["bard", "cleric", "druid", "paladin", "ranger"])
def test_default_spells_are_as_many_as_the_table_says_and_use_the_best_slots(of):
    full = [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22]
    half = [2, 3, 4, 5, 6, 6, 7, 7, 9, 9, 10, 10, 11, 11, 12, 12, 14, 14, 15, 15]
    library = Dnd5e().library()
    for level, count in enumerate(half if of in ("paladin", "ranger") else full, 1):
        stats = library.read("creatures", {"name": "Ada", "class": of, "level": level})
        features = (each.feature for each in Career(stats.choices, library).gained)
        given = {s.spell for each in features for s in each.spells if s.at <= level}
        casting, secrets = stats.spellcasting[0], 2 * (of == "bard" and level >= 6)
        known = [library.get("spells", each.spell) for each in casting.spells]
        chosen = [each for each in known if each.level and each.id not in given]
        assert len(chosen) == count + secrets
        assert max(each.level for each in known) == len(casting.slots)
        foreign = [each.id for each in chosen if of not in each.classes]
        assert len(foreign) == secrets or (of == "bard" and level > 10)


def test_a_readied_cantrip_is_still_potent():
    table = company(hero("cleric", 7))
    table.play("ada use ready action=sacred-flame trigger=ends-turn", "ada end", "foe end")
    table.play("answer readied", d20=[1], d8=[2, 2])
    assert table["foe"].pools["hp"] == 200 - 4 - table["ada"].stats.modifier("wis")
