"""How the app plays B/X."""

import pytest
from bx_scenes import BOW, LOST, SWORD, WON, caster, finish_round, scene

from fracas.events import Acted
from fracas.geometry.grid import distance
from fracas.testing import Scene

STAFF = {"weapons": ["staff"], "armour": "none"}


def played(table, *others):
    """The app gives Hilda's orders, and everyone else waits. Gives what she did."""
    table.play(*(f"{each} end" for each in others))
    while "hilda" in table.acting and table.table.fight.state.round == 1:
        table.play("auto")
    if table.table.fight.state.round == 1:
        finish_round(table)
    return [e.action for e in table.table.log if isinstance(e, Acted) and e.by == "hilda"]


def mage(*spells, level=9, **fields):
    return caster(*spells, level=level, **STAFF, **fields)


def orcs(x, *ys):
    return [("orc", (x, y)) for y in ys]


@pytest.mark.parametrize(
    ("hero", "foe", "at", "more", "cast"),
    [
        (mage("web"), "orc", (4, 2), orcs(4, 3), "Web"),
        (mage("cloudkill"), "orc", (8, 2), orcs(8, 3, 4), "Cloudkill"),
        (mage("conjure-elemental"), "ogre", (12, 2), (), "Conjure Elemental"),
        (mage("wall-of-fire"), "orc", (2, 5), orcs(12, 1, 2, 3), "Wall of Fire"),
        (mage("protection-from-evil-magic-user"), "gargoyle", (9, 2), (), "Protection from Evil"),
        (mage("resist-fire", calling="cleric"), "red-dragon", (14, 2), (), "Resist Fire"),
        (mage("silence-15-radius", calling="cleric"), mage("sleep") | {"kind": "character"},
         (12, 2), (), "Silence 15’ Radius"),
    ],
)  # fmt: skip
def test_the_app_casts_webs_clouds_walls_wards_and_summons(hero, foe, at, more, cast):
    assert played(scene(hero=hero, foe=foe, at=at, more=more))[:1] == [cast]


@pytest.mark.parametrize(
    ("hero", "at", "more"),
    [
        (mage("cloudkill"), (4, 2), orcs(4, 3)),  # she would be in it
        (mage("wall-of-ice"), (2, 5), orcs(12, 1, 2, 3)),  # there would be no way round
        (mage("resist-fire", calling="cleric"), (14, 2), ()),
    ],
)
def test_the_app_keeps_a_spell_that_would_do_no_good(hero, at, more):
    assert set(played(scene(hero=hero, at=at, more=more, map={"height": 9}))) <= {"Staff"}


def test_the_app_dispels_the_sleep_on_a_friend():
    table = Scene("bx")
    person = {"kind": "character", "hp": 8}
    table.add("hilda", person | mage("dispel-magic"), "party", (2, 2), initiative=2)
    table.add("finn", person, "party", (2, 9))
    table.add("foe", person | mage("sleep"), "rivals", (18, 9), initiative=5)
    table.play("hilda end", "finn end", "foe use sleep finn", d8=[1, 1])
    assert "asleep" in table["finn"].conditions
    table.play("foe end" if table.acting == ["foe"] else "auto")
    finish_round(table)
    assert "asleep" not in table["finn"].conditions


@pytest.mark.parametrize(("initiative", "first"), [(WON, "Magic Missile"), (LOST, "Staff")])
def test_a_caster_in_melee_keeps_a_spell_that_might_be_disrupted(initiative, first):
    table = scene(initiative, mage("magic-missile", level=1), hp=30)
    assert played(table) == [first]


def test_a_move_goes_round_a_web():
    table = scene(hero=mage("web"), at=(7, 2), hp=30)
    table.play("hilda use web 4,2", "foe use weapon hilda")
    assert distance(table["foe"], table["hilda"]) == 1
    assert "webbed" not in table["foe"].conditions


def armed(temperament, at, weapons=(SWORD, BOW), hp=8, friend=False):
    made = Scene("bx")
    block = {"kind": "character", "hp": 8, "weapons": list(weapons)}
    placed = {"temperament": temperament, "initiative": 5, "pools": {"hp": hp}}
    made.add("hilda", block, "party", (9, 9), **placed)
    if friend:
        made.add("finn", block, "party", (9, 10))
    made.add("foe", "orc", "monsters", at, initiative=2, pools={"hp": 30})
    return made


@pytest.mark.parametrize(("temperament", "apart"), [("brute", 2), (None, 10)])
def test_a_brute_closes_in_when_it_could_shoot_from_afar(temperament, apart):
    table = armed(temperament, (19, 19))
    played(table)
    assert distance(table["hilda"], table["foe"]) == apart


@pytest.mark.parametrize(("temperament", "used"), [("skirmisher", "Bow"), (None, "Sword")])
def test_a_skirmisher_withdraws_from_melee_and_shoots(temperament, used):
    assert played(armed(temperament, (10, 9))) == [used]


@pytest.mark.parametrize("guarded", [True, False])
def test_a_caster_leaves_the_melee_to_a_fighter_if_there_is_one(guarded):
    table = armed("caster", (10, 9), [SWORD], friend=guarded)
    assert played(table, *["finn"] * guarded) == ["Sword"] * (not guarded)


@pytest.mark.parametrize(("hp", "state"), [(5, "up"), (4, "fled")])
def test_a_coward_flees_at_half_its_hit_points(hp, state):
    table = armed("coward", (15, 9), hp=hp)
    played(table)
    assert table["hilda"].state == state


def test_a_caster_with_nothing_to_cast_stays_behind_the_fighters():
    table = armed("caster", (13, 9), [SWORD], friend=True)
    assert (played(table, "finn"), table["hilda"].at) == ([], (9, 9))


def test_nobody_hastes_those_whom_a_friend_is_about_to_haste():
    table = scene(hero=mage("haste"), friend=mage("haste"), at=(19, 19))
    table.play("finn use haste 2,2")
    assert played(table) == []


def test_nobody_shoots_the_foe_whom_a_friend_is_charming():
    more = [("bugbear", (9, 3))]
    table = scene(
        hero={"weapons": ["short-bow"]}, friend=mage("charm-person"), at=(9, 2), hp=7, more=more
    )
    table.play("gm set foe2 hp 9", "finn use charm-person foe")
    played(table)
    assert [e.targets for e in table.table.log if isinstance(e, Acted) and e.by == "hilda"] == [
        ["foe2"]
    ]
