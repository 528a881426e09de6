"""A small share of `e2e/soak.py`."""

import pytest
from random_play import PROFILES
from soaking import Soak


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("game", "profile"), PROFILES)
def test_a_soaked_fight_stays_sound_and_ends(game, profile, seed):
    (soak := Soak(game, profile, seed)).run()
    assert soak.counts["commands"]
