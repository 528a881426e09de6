import random
from fractions import Fraction
from itertools import pairwise, product

import pytest
from plain_geometry import PlainBoard, board_of, meet, square

from fracas.geometry.board import Battlefield
from fracas.geometry.grid import Footprint
from fracas.geometry.maps import Map
from fracas.geometry.sight import Cover

# Exact whole numbers on a finer grid. A corner stands for two points just inside it, one
# hugging each side: a line may run along a wall, but not slip between two.
SCALE = 10**12
INSETS = ((10**4, 1), (1, 10**4))


def corners(at, size):
    return [
        [
            ((at[0] + i * size) * SCALE + (p, -p)[i], (at[1] + j * size) * SCALE + (q, -q)[j])
            for p, q in INSETS
        ]
        for i, j in product((0, 1), repeat=2)
    ]


def plain_cover(walls, viewer, target):
    def blocked(eyes, aims):
        return all(any(meet(eye, aim, *wall) for wall in walls) for eye in eyes for aim in aims)

    lines = min(
        sum(blocked(eyes, aims) for aims in corners(cell, 1))
        for eyes in corners(viewer.at, viewer.size)
        for cell in square(target.at, target.size)
    )
    return (Cover.NONE, Cover.HALF, Cover.HALF, Cover.THREE_QUARTERS, Cover.TOTAL)[lines]


def somewhere(plain, rng, size):
    places = [cell for cell in plain.cells if plain.real.fits(cell, size)]
    return Footprint(rng.choice(places), size) if places else somewhere(plain, rng, size - 1)


@pytest.mark.parametrize("seed", range(30))
def test_cover_agrees_with_counting_lines_exactly(seed):
    rng = random.Random(seed)
    plain = PlainBoard(rng, 9, 8, slanting=False, walls=6)
    walls = [[(x * SCALE, y * SCALE) for x, y in wall] for wall in plain.opaque]
    for _ in range(20):
        viewer, target = (somewhere(plain, rng, rng.choice([1, 1, 1, 2])) for _ in "ab")
        expected = plain_cover(walls, viewer, target)
        if expected == Cover.TOTAL and plain_cover(walls, target, viewer) != Cover.TOTAL:
            expected = Cover.THREE_QUARTERS
        assert plain.real.sight.cover(viewer, target) == expected, (viewer.at, target.at)


@pytest.mark.parametrize("seed", range(30))
def test_sight_is_the_same_both_ways(seed):
    rng = random.Random(seed)
    plain = PlainBoard(rng, 14, 12, walls=12, blocked=0.05)
    for _ in range(40):
        one, other = (somewhere(plain, rng, rng.randint(1, 3)) for _ in "ab")
        assert plain.real.sight.sees(one, other) == plain.real.sight.sees(other, one)


def test_a_large_creature_sees_what_peers_at_its_middle_through_a_slit():
    board = board_of(walls=[(5, 0, 5, 5), (5, 6, 5, 12)])
    giant, spy = Footprint((2, 4), 3), Footprint((9, 5))
    assert board.sight.sees(spy, giant)
    assert board.sight.cover(giant, spy) == Cover.THREE_QUARTERS


@pytest.mark.parametrize("seed", range(30))
def test_nothing_is_seen_through_an_unbroken_wall_of_many_pieces(seed):
    """It zigzags from the top of the map to the bottom, on the grid or off it."""
    rng = random.Random(seed)
    parts = rng.choice([1, 1, 2, 3, 10])
    points = [(Fraction(rng.randint(2 * parts, 6 * parts), parts), y) for y in range(0, 9, 2)]
    pieces = list(pairwise(points))
    board = board_of(8, 8, walls=[tuple(map(float, (*a, *b))) for a, b in pieces])
    sides = {True: [], False: []}
    for x, y in board.grid.unpack(board.floor):
        middle = (x + Fraction(1, 2), y + Fraction(1, 2))
        sides[any(meet((-1, middle[1]), middle, *piece) for piece in pieces)].append((x, y))
    assert sides[True] and sides[False]
    for one, other in product(sides[True], sides[False]):
        assert not board.sight.sees(Footprint(one), Footprint(other)), (one, other)


def test_a_wall_just_off_the_grid_neither_leaks_nor_covers_those_on_one_side():
    sight = board_of(walls=[(5.1, 0, 5.1, 12)]).sight
    assert not sight.sees(Footprint((5, 5)), Footprint((2, 5)))
    assert sight.cover(Footprint((9, 5)), Footprint((5, 5))) == Cover.NONE


def test_nothing_is_seen_between_blocked_cells_that_touch_at_their_corners():
    sight = board_of(7, 7, blocked=[(x, 6 - x) for x in range(7)]).sight
    cells = square((0, 0), 7)
    for one, other in product(cells, cells):
        if sum(one) < 6 < sum(other):
            assert not sight.sees(Footprint(one), Footprint(other))


def test_a_corridor_gives_no_cover_along_it():
    sight = board_of(walls=[(0, 4, 12, 4), (0, 5, 12, 5)]).sight
    assert sight.cover(Footprint((0, 4)), Footprint((11, 4))) == Cover.NONE
    assert not sight.sees(Footprint((0, 4)), Footprint((11, 5)))


def test_a_door_hides_only_while_it_is_shut():
    drawn = {"walls": [(5, 0, 5, 4), (5, 5, 5, 12)], "doors": [{"at": (5, 4, 5, 5)}]}
    pair = Footprint((3, 4)), Footprint((7, 4))
    assert board_of(**drawn).sight.cover(*pair) == Cover.TOTAL
    assert board_of(open_doors=[0], **drawn).sight.cover(*pair) == Cover.NONE


def test_creatures_give_half_cover_at_most():
    sight, archer, target = board_of().sight, Footprint((0, 5)), Footprint((8, 5))
    assert sight.cover(archer, target, [archer, target, Footprint((7, 5))]) == Cover.HALF
    assert sight.cover(archer, target, [Footprint((3, 4), 4)]) == Cover.HALF
    assert sight.cover(archer, target, [Footprint((4, 6)), Footprint((9, 5))]) == Cover.NONE


@pytest.mark.parametrize(
    ("shooter", "target", "cover"),
    [
        ((0, 1), (5, 1), Cover.HALF),
        ((5, 1), (0, 1), Cover.NONE),  # over its own barricade
        ((3, 1), (5, 1), Cover.HALF),
        ((5, 1), (3, 1), Cover.HALF),
        ((0, 1), (4, 1), Cover.NONE),  # on top of it
        ((8, 1), (5, 1), Cover.NONE),  # from behind
    ],
)
def test_a_barricade_gives_half_cover_and_slows(shooter, target, cover):
    board = Battlefield(Map(width=9, height=3, rows=("....c....",) * 3)).board(())
    assert board.sight.cover(Footprint(shooter), Footprint(target)) == cover
    assert board.sight.sees(Footprint(shooter), Footprint(target))
    assert list(board.grid.unpack(board.difficult)) == [(4, 0), (4, 1), (4, 2)]
