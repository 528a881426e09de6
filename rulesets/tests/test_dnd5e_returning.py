"""The app does not sit a fight out on another plane, or at another depth."""

import pytest
from dnd5e_features import company
from dnd5e_scenes import caster, scene


@pytest.mark.parametrize(
    ("who", "leaving", "there"),
    [
        ("phase-spider", "ethereal-jaunt", "ethereal"),
        ("ghost", "etherealness", "ethereal"),
        ("nightmare", "ethereal-stride ada", "ethereal"),
        (caster("etherealness", slots=[1] * 7), "etherealness", "ethereal"),
        (caster("meld-into-stone"), "meld-into-stone", "in-the-stone"),
    ],
)
def test_one_who_can_come_back_does_so_on_its_next_turn(who, leaving, there):
    table = company(who, at=(12, 2))
    table.play(f"ada use {leaving}")
    assert there in table["ada"].conditions
    table.play("ada end", "foe end", "auto")
    assert there not in table["ada"].conditions


def test_under_water_those_with_no_swim_speed_close_the_depth_between_them():
    table = scene(scene={"underwater": True})
    table.add("ada", "zombie", "party", (2, 2), initiative=20)
    table.add("foe", "zombie", "foes", (3, 2), initiative=10)
    table.play("gm height foe 8")
    table.table.run("auto\n" * 40)
    assert abs(table["ada"].height - table["foe"].height) <= 1
