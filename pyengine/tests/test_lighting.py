"""Light, and the floods that price a step by where it is from."""

from types import SimpleNamespace

from fracas import lighting
from fracas.geometry.board import Battlefield
from fracas.geometry.grid import rise
from fracas.geometry.maps import Map
from fracas.geometry.paths import Flood, PricedFlood


def field(**drawn):
    return Battlefield(Map(width=12, height=5, **drawn))


def shades(made, carried=(), doors=()):
    dim, dark = lighting.gloom(SimpleNamespace(field=made, board=made.board(doors)), carried)
    has = made.grid.has
    return "".join(
        "#" if has(dark, (x, 2)) else "+" if has(dim, (x, 2)) else "." for x in range(12)
    )


def test_light_fades_and_a_shut_door_stops_it():
    lamp = {"at": (0, 2), "bright": 2, "dim": 3}
    made = field(light="dark", lights=[lamp], doors=[{"at": (4, 0, 4, 5)}])
    assert shades(made) == "...+########"
    assert shades(made, doors=[0]) == "...+++######"
    assert shades(made, [((10, 2), 1, 1, 1)]) == "...+####+..."


def test_dim_surroundings_are_never_dark_and_bright_ones_never_dim():
    assert shades(field(light="dim"), [((0, 2), 1, 1, 1)]) == "..++++++++++"
    assert shades(field(), [((0, 2), 1, 1, 1)]) == "." * 12


def priced(toll=None, diagonals=None):
    made = field()
    return PricedFlood(Flood(made.board(()), made.grid.one((0, 0))), 20, toll, diagonals)


def test_every_second_diagonal_costs_double():
    assert priced(diagonals=0).route((4, 4)).costs == [0, 1, 3, 4, 6]
    assert priced(diagonals=1).route((1, 1)).cost == 2


def test_a_route_goes_round_a_toll():
    route = priced(lambda _, to: 9 * (to[0] == 2 and to[1] < 3)).route((4, 0))
    assert (route.cost, (2, 3) in route.cells) == (6, True)


def test_a_body_is_as_tall_as_it_is_wide():
    giant = SimpleNamespace(size=3, height=0)
    assert [rise(giant, SimpleNamespace(size=1, height=h)) for h in (0, 2, 3, 5)] == [0, 0, 1, 3]
