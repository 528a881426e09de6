"""The Druid, a Dwarf Criminal: Wisdom +2 at level 1, +3 at 4, +4 at 8 and +5 at 12."""

import pytest
from dnd5e_features import company, number, rested, spells_of, unproved
from dnd5e_heroes import DUMMY, built, go, hero, lost, proves
from dnd5e_scenes import block, caster, hp, refused

from fracas.errors import BadInput
from fracas_dnd5e import Dnd5e

PAL = block(hero=True, hp=100)
SHAPES = "wild-shape-uses"


def druid(level, **choices):
    return hero("druid", level, **choices)


def wolf(level, foe=DUMMY, **choices):
    table = company(druid(level, **choices), foe)
    go(table, "ada use wild-shape form=wolf")
    return table


def offered(table):
    return {offer.id for offer in table.table.offers("ada") if not offer.why_not}


def test_every_feature_has_a_test():
    assert unproved("druid", globals()) == set()


@proves("Druidic", "Primal Order", "Warden", "Magician")
def test_the_primal_orders():
    assert "speak-with-animals" in spells_of("druid", 1)
    assert len(spells_of("druid", 1, options=["magician"])) == len(spells_of("druid", 1)) + 1 == 8
    assert not company(druid(1, armor="scale-mail")).offer("ada", "entangle").why_not
    table = company(druid(1, armor="scale-mail", options=["magician"]))
    assert "No armor training" in table.offer("ada", "entangle").why_not
    go(table, "gm use check ada of=arcana", d20=[10])
    assert table.rolls[-1].total == 10 + 1 + 2


@proves("Wild Shape")
def test_wild_shape_swaps_the_body_and_keeps_the_mind():
    table = wolf(3)
    table.reload()
    me = table["ada"]
    assert (me.temp_hp, me.pools["hp"], me.pools[SHAPES]) == (3, built("druid", 3).hp, 1)
    assert [number(table, "score", "ada", each) for each in ("str", "wis")] == [14, 15]
    assert (number(table, "ac", "ada"), number(table, "speed", "ada")) == (12, 40)
    assert number(table, "types", "ada")[0] == "humanoid"
    assert {"bite", "lands-aid"} <= offered(table)
    assert not {"entangle", "quarterstaff", "potion-of-healing"} & offered(table)
    go(table, "gm damage ada 10")
    assert table["ada"].stats.id == "wolf"  # it outlasts the Temporary Hit Points


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        ("save ada ability=wis", 4 + 4),
        ("save ada ability=str", 2),
        ("check ada of=perception", 4 + 4),
        ("check ada of=stealth", 2 + 4),
    ],
)
def test_a_form_keeps_its_proficiencies(line, bonus):
    table = wolf(9)
    go(table, f"gm use {line}", d20=[10])
    assert table.rolls[-1].total == 10 + bonus


@pytest.mark.parametrize(
    "line", ["ada use leave-wild-shape", "gm add ada stunned", "gm damage ada 21"]
)
def test_what_ends_a_form(line):
    table = wolf(2)
    go(table, "ada end", "foe end", "gm set ada hp 10", line)
    assert table["ada"].stats.id == "ada"


def test_a_form_keeps_the_extra_attack_of_another_class():
    table = wolf(2, multiclass=[{"class": "fighter", "level": 5}], abilities={"dex": 14})
    assert table.offer("ada", "bite").cost == "Action, 2 attacks"
    go(table, "ada use bite foe", "ada use bite foe", d20=[2, 2])
    assert table.offer("ada", "bite").why_not == "its action is spent"
    assert wolf(5).offer("ada", "bite").cost == "Action"


def test_polymorph_takes_away_the_form_and_all_that_it_kept():
    table = wolf(9, caster("polymorph"))
    go(table, "ada end", "foe use polymorph ada", "foe end", d20=[1])
    assert table["ada"].stats.id == "frog" and "lands-aid" not in offered(table)


def test_a_second_form_replaces_the_first_and_concentration_goes_on():
    table = company(druid(2), at=(9, 9))
    go(table, "ada use entangle 12,12", "ada use wild-shape form=wolf", "ada end", "foe end")
    go(table, "ada use wild-shape form=riding-horse")
    me = table["ada"]
    assert (me.stats.id, me.size, me.pools[SHAPES]) == ("riding-horse", 2, 0)
    assert "concentrating" in me.conditions
    go(table, "ada end", "foe end", "ada use leave-wild-shape")
    assert (table["ada"].stats.id, table["ada"].size) == ("ada", 1)


@pytest.mark.parametrize(("level", "forms", "uses"), [(2, 4, 2), (4, 6, 2), (8, 8, 3), (17, 8, 4)])
def test_known_forms(level, forms, uses):
    table = company(druid(level))
    assert len(table.offer("ada", "wild-shape").settings[0].options) == forms
    assert table["ada"].pools[SHAPES] == uses


def test_each_beast_can_be_learned_at_the_level_of_the_table():
    library = Dnd5e().library()
    forms = {
        o.id.removesuffix("-form"): o.level
        for o in library.all("options")
        if o.group == "beast-form"
    }
    beasts = (
        library.creature(k)
        for k, kind in library.glance("creatures", "type").items()
        if kind == "beast"
    )
    assert forms == {
        each.id: 8 if each.speeds.fly or each.cr > 0.5 else 4 if each.cr > 0.25 else 2
        for each in beasts
        if each.cr <= 1 and not each.id.startswith("swarm")
    }
    with pytest.raises(BadInput, match="needs level 8"):
        built("druid", 7, options=["owl-form"])


@proves("Wild Companion")
@pytest.mark.parametrize(
    ("lines", "spent"),
    [
        (["ada use wild-companion 2,3"], SHAPES),
        (["ada use wild-companion-slot", "ada use find-familiar 2,3"], "slot-1"),
    ],
)
def test_wild_companion(lines, spent):
    table = company(druid(2), at=(9, 9))
    table.play(*lines)
    while table.question:
        table.play(f"answer {table.question[1][0]}")
    pet = table.table.fight.creatures[-1]
    assert (pet.side, number(table, "types", pet.id)[0]) == ("party", "fey")
    pools = table["ada"].pools
    assert (pools[spent], pools["action"]) == (built("druid", 2).pools[spent].size - 1, 0)


@proves("Wild Resurgence")
def test_wild_resurgence():
    table = company(druid(5), pools={SHAPES: 1})
    refused(table, "ada use regain-wild-shape", "only while")
    go(table, "ada use wild-shape-to-slot", "ada use regain-wild-shape pay=slot-2")
    assert [table["ada"].pools[each] for each in (SHAPES, "slot-1", "slot-2")] == [1, 5, 2]
    refused(table, "ada use wild-shape-to-slot", "none left")
    go(table, "ada use wild-shape")
    refused(table, "ada use regain-wild-shape", "only while")


@proves("Elemental Fury", "Potent Spellcasting", "Improved Elemental Fury")
@pytest.mark.parametrize(("level", "taken", "cells"), [(6, 8, 12), (7, 11, 12), (15, 17, 72)])
def test_potent_spellcasting(level, taken, cells):
    table = company(druid(level), at=(9, 2))
    assert table.offer("ada", "starry-wisp").aim.reach == cells
    go(table, "dice d8 always 4", "ada use starry-wisp foe", d20=[15])
    assert lost(table) == taken


def test_a_circle_cantrip_is_a_druid_cantrip():
    table = company(druid(7), at=(9, 2))
    go(table, "ada use fire-bolt foe", d20=[15], d10=[4, 4])
    assert lost(table) == 11


@proves("Primal Strike")
@pytest.mark.parametrize(("level", "dice"), [(7, 1), (15, 2)])
def test_primal_strike_works_in_a_form(level, dice):
    table = wolf(
        level, block(hp=200, immunities=["piercing", "thunder"]), options=["primal-strike"]
    )
    go(table, "ada use bite foe", d20=[15], d8=[5] * dice)
    assert lost(table) == 5 * dice


@proves("Beast Spells")
def test_beast_spells():
    assert "starry-wisp" not in offered(wolf(17))
    table = wolf(18, spells=["stoneskin"])
    assert "starry-wisp" in offered(table) and "stoneskin" not in offered(table)
    assert table.preview("ada", "starry-wisp", "foe").summary.startswith("+11 ")
    assert table.preview("ada", "natural-recovery-fireball", "foe").summary.startswith("DC 19 ")
    go(table, "dice d6 always 1", "ada use fireball 12,12")
    assert table["ada"].pools["slot-3"] == 2


@proves("Archdruid")
def test_archdruid():
    table = company(druid(20), pools={SHAPES: 0})
    go(table)
    assert table["ada"].pools[SHAPES] == 1
    table = company(druid(20))
    go(table, "ada use nature-magician uses=3")
    assert [table["ada"].pools[each] for each in (SHAPES, "slot-6", "nature-magician")] == [1, 3, 0]


@proves("Circle of the Land Spells", "Circle Spells", "Nature’s Ward")
@pytest.mark.parametrize(
    ("land", "kind", "spells"),
    [
        ("arid", "fire", "blur burning-hands fire-bolt fireball blight wall-of-stone"),
        ("polar", "cold", "fog-cloud hold-person ray-of-frost sleet-storm ice-storm cone-of-cold"),
        (
            "temperate",
            "lightning",
            "misty-step shocking-grasp sleep lightning-bolt freedom-of-movement tree-stride",
        ),
        (
            "tropical",
            "poison",
            "acid-splash ray-of-sickness web stinking-cloud polymorph insect-plague",
        ),
    ],
)
def test_each_land(land, kind, spells):
    choices = {"options": [f"{land}-land"], "species": "orc"}
    for level, count in ((3, 3), (5, 4), (7, 5), (9, 6)):
        assert {*spells.split()[:count]} < spells_of("druid", level, **choices).keys()
    table = company(druid(10, **choices))
    go(table, "gm add ada poisoned", f"gm damage ada 10 {kind}", "gm damage ada 10 acid")
    assert (lost(table, "ada"), table["ada"].conditions) == (15, ())


@proves("Land’s Aid")
@pytest.mark.parametrize(("level", "dice"), [(3, 2), (10, 3), (14, 4)])
def test_lands_aid(level, dice):
    table = company(druid(level), at=(9, 9), orc=(DUMMY, (9, 8)), aid=(PAL, (8, 9), 1))
    go(table, "dice d6 always 3", "ada use lands-aid 9,9", d20=[1, 20])
    assert (lost(table), lost(table, "orc"), hp(table, "aid")) == (
        3 * dice,
        3 * dice // 2,
        1 + 3 * dice,
    )


@proves("Natural Recovery", "Free Circle Spell")
def test_natural_recovery():
    table = company(druid(6), at=(9, 9))
    go(table, "dice d6 always 1", "ada use natural-recovery-fireball 9,9", d20=[13])
    assert (lost(table), table["ada"].pools["slot-3"]) == (8, 3)
    go(table, "ada end", "foe end")
    refused(table, "ada use natural-recovery-burning-hands 9,9", "too few")
    pools = rested(druid(7), "short-rest", **{"slot-1": 0, "slot-3": 0}).members[0].pools
    assert (pools["slot-3"], pools["slot-1"], pools["slot-recovery"]) == (1, 1, 0)


@proves("Nature’s Sanctuary")
def test_natures_sanctuary():
    table = company(druid(14), at=(9, 9), aid=(PAL, (8, 9)))
    go(table, "ada use natures-sanctuary 7,8", "gm damage aid 10 fire", "gm damage foe 10 fire")
    assert (lost(table, "aid"), lost(table)) == (5, 10)
    assert "AC 12" in table.preview("foe", "sword", "aid").summary
    assert table.offer("ada", "move-natures-sanctuary").aim.reach == 120 // 5
    go(table, "ada use move-natures-sanctuary 1,1")
    assert "AC 10" in table.preview("foe", "sword", "aid").summary
    go(table, "gm add ada stunned")
    assert not table.table.fight.state.zones
