import random
from itertools import pairwise

import pytest
from plain_geometry import PlainBoard, board_of, square

from fracas.geometry.board import Battlefield
from fracas.geometry.grid import Footprint, Grid, distance
from fracas.geometry.maps import Map
from fracas.geometry.paths import Flood


def cost(board, start, goal, size=1):
    return Flood(board, board.grid.one(start), size).cost_of(board.grid.one(goal))


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(25))
def test_floods_and_routes_agree_with_dijkstra(seed, size):
    rng = random.Random(f"{seed} {size}")
    width, height = rng.randint(5, 10) + size, rng.randint(5, 8) + size
    plain = PlainBoard(rng, width, height, blocked=0.12 / size**2, walls=4 if size < 3 else 1)
    board, grid = plain.real, plain.real.grid
    places = [cell for cell in plain.cells if plain.fits(cell, size)]
    assert set(grid.unpack(board.gait(size).places)) == set(places)

    for start in rng.sample(places, min(2, len(places))):
        solid = set(rng.sample(plain.cells, 6 // size)) - set(square(start, size))
        slow = set(rng.sample(plain.cells, 5))
        easy, rough = rng.choice([(1, 2), (1, 1), (2, 3), (1, 4), (2, 4), (3, 1)])
        expected = plain.dijkstra(start, size, solid, slow, easy, rough)
        terms = {"solid": grid.pack(solid), "slow": grid.pack(slow), "cost": easy}
        terms["rough_cost"] = rough

        flood = Flood(board, grid.one(start), size, **terms)
        assert {c: n for n, ring in enumerate(flood.rings) for c in grid.unpack(ring)} == expected

        budget = rng.randrange(8)
        within = Flood(board, grid.one(start), size, budget=budget, **terms).reached
        assert set(grid.unpack(within)) == {c for c, n in expected.items() if n <= budget}

        for goal in rng.sample(plain.cells, 12):
            route = Flood(board, grid.one(start), size, until=grid.one(goal), **terms).route(goal)
            assert (route and route.cost) == expected.get(goal)
            if route:
                assert (route.cells[0], route.cells[-1], route.costs[0]) == (start, goal, 0)
                steps = zip(pairwise(route.cells), pairwise(route.costs), strict=True)
                for (at, to), (before, after) in steps:
                    assert plain.can_step(at, to, size)
                    assert not solid & set(square(to, size))
                    assert after - before == plain.price(to, size, slow, easy, rough)


def test_the_way_round_two_long_walls_takes_265_steps():
    blocked = [(33, y) for y in range(90)] + [(66, y) for y in range(10, 100)]
    assert cost(board_of(100, 100, blocked=blocked), (0, 0), (99, 99)) == 265


def test_a_diagonal_costs_one_and_cuts_no_corner():
    assert cost(board_of(), (0, 0), (5, 5)) == 5
    assert cost(board_of(blocked=[(1, 0)]), (0, 0), (1, 1)) == 2
    assert cost(board_of(walls=[(1, 0, 1, 1)]), (0, 0), (1, 1)) == 2
    assert cost(board_of(blocked=[(1, 0), (0, 1)]), (0, 0), (1, 1)) is None


def test_nothing_wraps_round_the_edge_of_the_map():
    board = board_of(5, 3, blocked=[(2, 0), (2, 1), (2, 2)])
    assert cost(board, (4, 0), (0, 1)) is None


def test_a_shut_door_is_a_wall_and_a_large_creature_needs_a_wide_one():
    drawn = {"walls": [(5, 0, 5, 4), (5, 5, 5, 12)], "doors": [{"at": (5, 4, 5, 5)}]}
    assert cost(board_of(**drawn), (4, 4), (5, 4)) is None
    assert cost(board_of(open_doors=[0], **drawn), (4, 4), (5, 4)) == 1
    assert cost(board_of(open_doors=[0], **drawn), (2, 4), (7, 4), size=2) is None


def test_nobody_stands_in_a_cell_that_a_wall_cuts_in_half():
    board = board_of(walls=[(0, 0, 12, 12)])
    assert not board.fits((3, 3), 1)
    assert cost(board, (4, 3), (3, 4)) is None


def test_a_door_is_worked_from_beside_it_but_not_from_the_next_room():
    walls = [(5, 0, 5, 4), (5, 5, 5, 12), (5, 4, 12, 4)]
    field = Battlefield(Map(width=12, height=12, walls=walls, doors=[{"at": (5, 4, 5, 5)}]))
    beside = {(x, y) for x, y in square((0, 0), 12) if field.doors_beside(Footprint((x, y)))}
    assert beside == {(4, 3), (4, 4), (4, 5), (5, 4), (5, 5)}


@pytest.mark.parametrize("seed", range(10))
def test_distance_and_reach_agree_with_the_nearest_pair_of_cells(seed):
    rng, grid = random.Random(seed), Grid(11, 9)
    one = Footprint((rng.randrange(8), rng.randrange(6)), rng.randint(1, 4))
    size, reach = rng.randint(1, 4), rng.randrange(4)
    around = grid.around(one, reach, size)
    for at in grid.unpack(grid.all):
        pairs = ((a, b) for a in square(one.at, one.size) for b in square(at, size))
        apart = min(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairs)
        assert distance(one, Footprint(at, size)) == apart
        assert grid.has(around, at) == (apart <= reach)
