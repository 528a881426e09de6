import pytest

import fracas
from fracas.forecast import Forecast, Supply
from fracas.simulation import Simulation
from fracas.testing import Scene


@pytest.mark.parametrize(
    ("count", "fights", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_the_interval_is_wilsons(count, fights, low, high):
    assert Forecast(fights).interval(count) == pytest.approx((low, high), abs=1e-4)


def test_the_worst_and_a_typical_fight_are_the_last_and_the_middle_by_harm():
    forecast = Forecast(9, harms={30: 4, 10: 3, 20: 2}, examples={30: 1, 10: 0, 20: 5})
    assert (forecast.worst, forecast.typical) == (1, 5)


def test_any_split_in_any_order_picks_the_same_fights():
    simulation = Simulation(fracas.load("toy-duel"), seed=3)
    whole = simulation.run(range(30))
    parts = sum((simulation.run(range(n, n + 10)) for n in (20, 0, 10)), Forecast())
    assert (whole.harms, whole.examples) == (parts.harms, parts.examples)
    assert sum(whole.lengths.values()) == 30
    assert sum(length * count for length, count in whole.lengths.items()) == whole.rounds


def test_only_what_is_drawn_on_counts_as_spent():
    slots, hope = Supply("Slots", 3, left=5), Supply("Hope", 2, left=30)
    assert Forecast(10).spent({"slots": slots, "hope": hope}) == [(slots, 2.5)]


def test_it_names_what_is_left_to_the_game_master():
    scene = Scene("toy")
    scene.add("me", "mage", "party", (0, 0))
    scene.add("foe", "pawn", "foes", (3, 0))
    unplayed = fracas.simulate(scene.table.arena.encounter, 3, seed=1).unplayed()
    assert list(unplayed) == ["Mage"] and unplayed["Mage"]["manual"] == ["Riddles"]
