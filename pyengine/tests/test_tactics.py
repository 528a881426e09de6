import pytest

import fracas
from fracas.geometry.grid import distance
from fracas.simulation import Simulation
from fracas.tactics import Planner, smart
from fracas.testing import Scene

WALL_WITH_A_DOOR = {"walls": [[5, 0, 5, 9], [5, 10, 5, 20]], "doors": [{"at": [5, 9, 5, 10]}]}


def facing(block, at, foe_at, **drawn):
    scene = Scene("toy", map=drawn)
    scene.add("me", block, "party", at)
    scene.add("foe", "pawn", "foes", foe_at)
    scene.play("dice d20 always 1")
    return scene


def turn(scene):
    """What the tactics do in one turn, against a foe who stands still."""
    done = []
    while scene.acting == ["me"]:
        table = scene.table
        done.append(table.rules.decide(table.fight, table.acting, fracas.tactics.smart).offer.id)
        scene.play("auto")
    scene.play("foe end")
    return done[:-1]


def turns_to_strike(scene):
    return next((number for number in range(1, 12) if "strike" in turn(scene)), None)


def test_it_closes_and_strikes_in_one_turn_when_it_can():
    assert turn(facing("pawn", (0, 0), (5, 0))) == ["move", "strike"]


def test_it_dashes_when_it_cannot():
    scene = facing("pawn", (0, 0), (15, 0))
    assert (turn(scene), scene["me"].at[0]) == (["move", "dash", "move"], 8)


def test_an_archer_shoots_from_where_it_stands():
    assert turn(facing("archer", (0, 0), (7, 0))) == ["strike"]


def test_an_archer_steps_out_for_a_shot():
    scene = facing("archer", (3, 0), (8, 0), blocked=[[4, 0], [4, 1], [4, 2]])
    assert turn(scene)[:2] == ["move", "strike"]


def test_it_walks_away_from_its_foe_to_get_round_a_wall():
    # 19 steps: nine down, one across, nine up, less the last into reach. Two dashes and a move.
    assert turns_to_strike(facing("pawn", (4, 0), (5, 0), walls=[[5, 0, 5, 9]])) == 3


def test_a_large_creature_passes_by_a_gap_that_is_too_narrow():
    scene = facing("giant", (2, 2), (10, 2), walls=[[6, 0, 6, 2], [6, 3, 6, 12]])
    assert turns_to_strike(scene)
    assert scene["me"].at[0] >= 6


def test_it_opens_a_door_in_its_way():
    scene = facing("pawn", (2, 5), (8, 5), **WALL_WITH_A_DOOR)
    assert turns_to_strike(scene)
    assert scene.table.fight.state.open_doors == [0]


def test_batches_of_fights_add_up_to_the_whole():
    simulation = Simulation(fracas.load("toy-duel"), seed=3)
    whole, parts = (
        simulation.run(range(12)),
        simulation.run(range(5)) + simulation.run(range(5, 12)),
    )
    assert whole.report() | {"seconds": 0} == parts.report() | {"seconds": 0}


def test_a_saved_fight_is_forecast_from_where_it_stands(duel):
    duel.run("gm set dan hp 0\ngm set bo hp 0")
    assert fracas.simulate(duel.save(), 3).wins == {"party": 3, "foes": 0, "draw": 0}


@pytest.mark.parametrize(("temperament", "ends_at"), [("skirmisher", 7), ("brute", 3)])
def test_an_archer_shoots_and_then_gains_room_unless_it_is_a_brute(temperament, ends_at):
    scene = facing("archer", (10, 10), (13, 10))
    scene.play(f"gm temperament me {temperament}")
    assert turn(scene)[0] == "strike"
    assert distance(scene["me"], scene["foe"]) == ends_at


def test_it_finishes_off_the_wounded():
    scene = Scene("toy")
    scene.add("me", "pawn", "party", (5, 5))
    scene.add("hale", "pawn", "foes", (4, 5))
    scene.add("hurt", "pawn", "foes", (6, 5), pools={"hp": 2})
    scene.play()
    assert smart(scene.table.fight, scene["me"]).targets == [scene["hurt"]]


def test_it_overlooks_an_ambusher_until_that_one_strikes():
    scene = Scene("toy")
    scene.add("me", "archer", "party", (5, 5))
    scene.add("lurker", "archer", "foes", (8, 5), hidden=True, pools={"hp": 1})
    scene.add("foe", "pawn", "foes", (5, 12))
    scene.play()
    assert smart(scene.table.fight, scene["me"]).targets == [scene["foe"]]
    scene.play("me end", "lurker use strike me", d20=[1])
    assert Planner(scene.table.fight, scene["me"]).enemies == [scene["lurker"], scene["foe"]]
