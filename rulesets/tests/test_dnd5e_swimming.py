"""Changing depth under water."""

import pytest
from dnd5e_scenes import scene


@pytest.mark.parametrize(("who", "cost"), [("commoner", 20), ("reef-shark", 10)])
def test_swimming_up_costs_double_without_a_swim_speed(who, cost):
    table = scene(("ada", who, (2, 2)), ("foe", "zombie", (9, 9)), scene={"underwater": True})
    table.play("ada use rise feet=10")
    assert (table["ada"].height, table["ada"].moved) == (2, cost)
