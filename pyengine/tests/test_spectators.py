"""What reaches the players' view."""

import random

import pytest

from fracas.geometry.grid import Footprint
from fracas.geometry.horizon import Horizon
from fracas.geometry.segments import meeting
from fracas.spectators import spectacle
from fracas.testing import Scene
from fracas.zones import Zone


@pytest.fixture
def scene():
    """Ada, with Bo in her room, Cy hidden in it, and Di behind a shut door."""
    walls = [[5, 0, 5, 2], [5, 3, 5, 20]]
    scene = Scene("toy", map={"walls": walls, "doors": [{"at": [5, 2, 5, 3]}]})
    scene.add("ada", "pawn", "party", (2, 2))
    scene.add("bo", {"hp": 777, "armour": 13}, "foes", (3, 2))
    scene.add("cy", "archer", "foes", (2, 8), hidden=True, name="Cy")
    scene.add("di", "pawn", "foes", (8, 2), name="Di")
    scene.play()
    return scene


def shown(scene):
    return list(spectacle(scene.table).view.tokens)


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("ada end", ["ada", "bo"]),
        ("gm door 1 open", ["ada", "bo", "di"]),
        ("gm fog off", ["ada", "bo", "di"]),
        ("gm show cy", ["ada", "bo", "cy"]),
        ("gm use fog 2,2 size=2", ["ada"]),
        ("gm theater on", ["ada", "bo", "di"]),
    ],
)
def test_who_is_seen(scene, line, seen):
    scene.play(line)
    assert shown(scene) == seen


def test_nothing_of_the_unseen_and_no_number_of_a_foe_gets_through(scene):
    scene.play("ada use strike bo", "ada end", "bo end", "cy move 2,9", "cy end", d20=[19], d6=[2])
    scene.play("di move 9,2", "gm heal bo 1", "gm roll 1d1+554", "gm add di dazed")
    told = repr(spectacle(scene.table)._replace(horizons=None))
    assert "amount=2" in told and "total=19" in told
    assert not any(secret in told for secret in ("cy'", "Cy", "di'", "Di", "77", "13", "555"))


def test_a_hidden_creature_is_shown_once_it_attacks(scene):
    scene.play("ada end", "bo end", "cy use strike ada", d20=[1])
    assert shown(scene) == ["ada", "bo", "cy"]


@pytest.mark.parametrize("seed", range(5))
def test_the_horizon_agrees_with_lines_drawn_one_by_one(seed):
    rng = random.Random(seed)
    starts = [(rng.uniform(0, 30), rng.uniform(0, 30)) for _ in range(25)]
    walls = [(x, y, x + rng.uniform(-6, 6), y + rng.uniform(-6, 6)) for x, y in starts]
    horizon, wrong = Horizon(15.5, 15.5, walls), 0
    spots = ((0.5, 0.5), (0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9))
    for x in range(30):
        for y in range(30):
            clear = any(not meeting(15.5, 15.5, x + i, y + j, walls) for i, j in spots)
            wrong += clear != horizon.shows(Footprint((x, y)))
    assert wrong <= 9  # a ray is a quarter of a degree wide


@pytest.mark.parametrize("line", ["ada end", "gm fog off", "gm theater on"])
def test_one_whom_the_rules_conceal_is_never_shown(scene, line, monkeypatch):
    monkeypatch.setattr(scene.table.rules, "notices", lambda fight, me, other: other.id != "bo")
    scene.play(line)
    assert "bo" not in shown(scene)


def test_a_side_with_nobody_left_on_it_sees_the_zones_and_no_creature(scene):
    scene.play("gm side ada foes")
    scene.table.fight.add_zone(Zone(kind="fire", name="Fire", cells=[(3, 0)]))
    view = spectacle(scene.table).view
    assert (view.tokens, [zone.name for zone in view.zones]) == ({}, ["Fire"])
