"""Light, infravision, and what the players' view is told."""

import pytest
from bx_scenes import LOST, caster, hp, refused, scene

from fracas.spectators import spectacle

DARK = {"light": "dark", "width": 40}


def notices(table, who, other):
    table.play()
    return table.table.rules.notices(table.table.fight, table[who], table[other])


@pytest.mark.parametrize(
    ("hero", "squares", "seen"),
    [
        ({}, 6, True),
        ({}, 7, False),
        ({"calling": "elf"}, 12, True),
        ({"calling": "elf"}, 13, False),
    ],
)
def test_a_torch_shows_30_ft_and_infravision_60(hero, squares, seen):
    table = scene(hero=hero, at=(2 + squares, 2), map=DARK)
    assert notices(table, "hilda", "foe") == seen
    assert (table.offer("hilda", "bow").aim.why_not(table["foe"]) == "in darkness") != seen


@pytest.mark.parametrize(("foe", "squares"), [("orc", 12), ("goblin", 18), ("weasel-giant", 6)])
def test_every_monster_but_a_human_has_infravision(foe, squares):
    for gap, seen in ((squares, True), (squares + 1, False)):
        table = scene(hero={"calling": "dwarf"}, foe=foe, at=(2 + gap, 2), map=DARK)
        assert notices(table, "foe", "hilda") == seen


def test_a_fire_beetle_is_seen_by_its_own_glow():
    assert notices(scene(foe="fire-beetle", at=(30, 2), map=DARK), "hilda", "foe")


@pytest.mark.parametrize("condition", ["invisible", "hidden"])
def test_the_unseen_stay_out_of_the_players_view(condition):
    table = scene(more=[("orc", (9, 9))])
    table.play(f"gm add foe {condition}")
    assert list(spectacle(table.table).view.tokens) == ["hilda", "foe2"]


def test_detect_invisible_shows_them_to_the_players():
    table = scene(hero=caster("detect-invisible", level=3))
    table.play("gm add foe invisible", "hilda use detect-invisible")
    assert "foe" in spectacle(table.table).view.tokens


def test_one_who_is_taken_out_of_the_fight_lets_go():
    table = scene(LOST, foe="stirge", more=[("orc", (19, 19))])
    table.play("hilda end", "foe use beak hilda", "foe2 end", d20=[19], d3=[1])
    refused(table, "hilda move 0,2", "latched")
    table.table.rules.dismiss(table.table.fight, table["foe"])
    assert table["hilda"].conditions == ()


def test_burning_oil_does_not_harm_a_monster_that_uses_fire():
    table = scene(hero={"supplies": [{"item": "oil"}]}, foe="chimera", at=(6, 2))
    table.play("hilda use burning-oil foe", d20=[20])
    assert (hp(table, "foe"), table["foe"].conditions) == ([5], ())


def test_a_barricade_is_half_cover():
    table = scene(at=(9, 2), map={"rows": ["." * 8 + "c" + "." * 11] * 20})
    table.play()
    assert ("Cover", -2) in [each[:2] for each in table.preview("hilda", "bow", "foe").modifiers]


def test_the_sheet_shows_the_shape_that_was_taken():
    table = scene(hero=caster("polymorph-self", level=7))
    table.play("hilda use polymorph-self form=ogre")
    assert table.table.rules.as_it_stands(table.table.fight, table["hilda"]).id == "ogre"


def test_a_torch_lights_a_target_from_where_its_bearer_will_be():
    table = scene(at=(11, 2), map=DARK)
    refused(table, "hilda use bow foe", "in darkness")
    table.play("hilda move 5,2", "hilda use bow foe", d20=[20], d4=[3])
    assert hp(table, "foe") == [2]
