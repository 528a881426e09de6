import random
from fractions import Fraction
from math import hypot

import pytest
from plain_geometry import PlainBoard, board_of, centre, meet, square

from fracas import Refused
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Footprint
from fracas.offers import Area, Offer, Order, check

OPEN = board_of(24, 24)
CASTER = Footprint((10, 10))
SAMPLES = [((i + 0.5) / 16, (j + 0.5) / 16) for i in range(16) for j in range(16)]


def caught(board, shape, caster, aim):
    return set(board.grid.unpack(area(board, shape, caster, aim)))


def assert_half_covered(cells, inside, middle, radius):
    """Cells too close to a half for the sampling to call are left to the worked examples."""
    for x, y in square((0, 0), 24):
        near = hypot(x + 0.5 - middle[0], y + 0.5 - middle[1]) < radius + 1
        share = near and sum(inside(x + i, y + j) for i, j in SAMPLES) / len(SAMPLES)
        if abs(share - 0.5) > 0.04:
            assert ((x, y) in cells) == (share > 0.5), (x, y, share)


@pytest.mark.parametrize("kind", ["sphere", "cylinder"])
@pytest.mark.parametrize("radius", range(1, 9))
def test_a_circle_agrees_with_dense_sampling(kind, radius):
    x, y = aim = (radius + 1, 20)  # partly off the map
    cells = caught(OPEN, Shape(kind, radius), CASTER, aim)
    assert_half_covered(cells, lambda i, j: hypot(i - x, j - y) <= radius, aim, radius)


@pytest.mark.parametrize("kind", ["cone", "line"])
@pytest.mark.parametrize("seed", range(20))
def test_a_cone_or_line_agrees_with_dense_sampling(kind, seed):
    rng = random.Random(seed)
    caster = Footprint((rng.randrange(20), rng.randrange(20)), rng.randint(1, 3))
    own = square(caster.at, caster.size)
    aim = rng.choice([cell for cell in square((0, 0), 24) if cell not in own])
    shape = Shape(kind, rng.randint(2, 9), rng.randint(1, 2))
    cx, cy = (edge + caster.size / 2 for edge in caster.at)
    dx, dy = aim[0] + 0.5 - cx, aim[1] + 0.5 - cy
    length = hypot(dx, dy)
    edge = length * caster.size / 2 / max(abs(dx), abs(dy))

    def inside(x, y):
        along = ((x - cx) * dx + (y - cy) * dy) / length - edge
        aside = abs((x - cx) * dy - (y - cy) * dx) / length
        wide = along if kind == "cone" else shape.width
        return 0 <= along <= shape.size and aside <= wide / 2 and (int(x), int(y)) not in own

    middle = (
        cx + dx / length * (edge + shape.size / 2),
        cy + dy / length * (edge + shape.size / 2),
    )
    assert_half_covered(caught(OPEN, shape, caster, aim), inside, middle, shape.size * 0.75)


def test_spheres_are_centred_on_the_top_left_corner_of_the_cell():
    assert caught(OPEN, Shape("sphere", 1), CASTER, (5, 5)) == set(square((4, 4), 2))
    assert len(caught(OPEN, Shape("sphere", 2), CASTER, (5, 5))) == 12
    assert len(caught(OPEN, Shape("sphere", 4), CASTER, (5, 5))) == 52


def test_a_cube_starts_at_the_cell_and_is_cut_to_the_map():
    assert caught(OPEN, Shape("cube", 3), CASTER, (5, 6)) == set(square((5, 6), 3))
    assert caught(OPEN, Shape("cube", 3), CASTER, (22, 22)) == set(square((22, 22), 2))


def test_a_cell_that_is_exactly_half_covered_is_in():
    cone = {(11, 10), (12, 10), (13, 9), (13, 10), (13, 11)}
    assert caught(OPEN, Shape("cone", 3), CASTER, (15, 10)) == cone
    wide = {(x, y) for x in (11, 12) for y in (9, 10, 11)}
    assert caught(OPEN, Shape("line", 2, 2), CASTER, (15, 10)) == wide


def test_a_line_is_as_long_on_the_diagonal_as_along_a_row():
    assert caught(OPEN, Shape("line", 6), CASTER, (10, 0)) == {(10, y) for y in range(4, 10)}
    assert caught(OPEN, Shape("line", 6), CASTER, (20, 20)) == {(n, n) for n in range(11, 15)}


def test_a_cone_aimed_at_its_caster_covers_nothing():
    assert not caught(OPEN, Shape("cone", 3), CASTER, CASTER.at)


def test_an_emanation_is_measured_like_reach_and_stops_at_walls():
    giant, shape = Footprint((10, 10), 2), Shape("emanation", 2)
    ring = set(square((8, 8), 6)) - set(square((10, 10), 2))
    assert caught(OPEN, shape, giant, giant.at) == ring
    walled = board_of(24, 24, walls=[(12, 0, 12, 24)])
    assert caught(walled, shape, giant, giant.at) == {(x, y) for x, y in ring if x < 12}


@pytest.mark.parametrize("seed", range(20))
def test_walls_keep_an_area_to_the_cells_that_a_line_of_effect_reaches(seed):
    rng = random.Random(seed)
    plain = PlainBoard(rng, 12, 12, slanting=False, walls=8)
    x, y = aim = rng.choice([cell for cell in plain.cells if plain.is_floor(cell)])
    origin, opaque = (x + Fraction(1, 1024), y + Fraction(1, 1024)), plain.opaque
    for shape in (Shape("sphere", 4), Shape("cube", 4)):
        unwalled = caught(board_of(), shape, CASTER, aim)
        reached = {c for c in unwalled if not any(meet(origin, centre(c), *w) for w in opaque)}
        assert caught(plain.real, shape, CASTER, aim) == reached


@pytest.mark.parametrize("kind", ["sphere", "cylinder", "cube", "cone", "line", "emanation"])
@pytest.mark.parametrize("wall", [5, 5.2])
def test_no_shape_starts_on_the_far_side_of_a_wall(kind, wall):
    board, shape = board_of(walls=[(wall, 0, wall, 12)]), Shape(kind, 3)
    cells = caught(board, shape, Footprint((5, 5)), (0, 5) if shape.from_caster else (5, 5))
    assert all(x >= 5 for x, _ in cells)
    assert bool(cells) == (kind not in ("cone", "line"))


def test_a_narrow_cone_starts_one_cell_wide_and_ends_as_wide_as_its_spread():
    cells = caught(OPEN, Shape("cone", 10, spread=3), CASTER, (20, 10))
    columns = [sum(x == column for x, _ in cells) for column in (11, 20, 21)]
    assert columns == [1, 3, 0]


def test_an_inner_emanation_takes_in_its_casters_own_cells():
    giant = Footprint((10, 10), 2)
    assert caught(OPEN, Shape("emanation", 0, inner=True), giant, giant.at) == set(
        square((10, 10), 2)
    )
    assert caught(OPEN, Shape("emanation", 1, inner=True), giant, giant.at) == set(
        square((9, 9), 4)
    )


def test_an_offer_may_refuse_some_places_for_its_area(scene):
    scene.add("ada", "pawn", "party", (0, 0))
    scene.add("bob", "pawn", "foes", (3, 3))
    scene.play()
    aim = Area(Shape("cube", 2), 8, why_not_at=lambda at: "that is holy ground" * (at[0] > 3))
    offer = Offer("mine", "Mine", print, aim=aim)

    check(scene.table.fight, order := Order(scene["ada"], offer, cell=(3, 3)))

    assert order.targets == [scene["bob"]]
    with pytest.raises(Refused, match="cannot use Mine: that is holy ground"):
        check(scene.table.fight, Order(scene["ada"], offer, cell=(4, 3)))
