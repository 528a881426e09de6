"""What the game master can draw on any game's map: markers with no rules, and fog."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from fracas.fight import AnyFight
from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cells
from fracas.offers import Area, Offer, Order, Setting
from fracas.questions import Option
from fracas.zones import Zone

GROUP = "On the map"
ICONS = ("pencil-ruler", "fog", "semi-closed-eye", "broom")
MAX_MARKERS = 50

_SIZES = (4, 1, 2, 3, 6, 8, 10, 12, 18, 20, 24)
_SHAPES: dict[str, Any] = {"circle": "sphere", "square": "cube", "cone": "cone", "line": "line"}
_SHAPE = Setting("shape", "Shape", tuple(Option(name, name.capitalize()) for name in _SHAPES))


def veiled(fight: AnyFight) -> Cells:
    """The cells painted over for the players."""
    return 0 if fight.theater else int(fight.state.veil or "0", 16) & fight.board.grid.all


def _sizes(fight: AnyFight) -> Setting:
    return Setting("size", "Size", tuple(Option(str(n), fight.rules.length(n)) for n in _SIZES))


def _mark(fight: AnyFight, order: Order[Any]) -> None:
    cells = list(fight.board.grid.unpack(order.area))
    fight.state.markers.append(Zone(kind="marker", name=order.setting("name"), cells=cells))
    del fight.state.markers[:-MAX_MARKERS]


def _marker(fight: AnyFight, chosen: dict[str, str]) -> Offer[Any]:
    shape = Shape(_SHAPES[chosen.get("shape", "circle")], int(chosen.get("size", _SIZES[0])))
    return Offer(
        "mark",
        "Mark an area",
        partial(_mark, fight),
        aim=Area(shape, origin=next(iter(fight.rules.acting(fight)), fight.creatures[0])),
        icon="pencil-ruler",
        text="It has no rules. A cone or a line starts from whoever is acting.",
        settings=(_SHAPE, _sizes(fight), Setting("name", "Name")),
        group=GROUP,
        tailor=partial(_marker, fight),
    )


def _paint(fight: AnyFight, cells: Cells) -> None:
    fight.state.veil = f"{cells:x}" if cells else ""


def _fog(fight: AnyFight, lifts: bool, chosen: dict[str, str]) -> Offer[Any]:
    def paint(order: Order[Any]) -> None:
        assert order.cell is not None
        x, y = order.cell
        square = fight.board.grid.box(x, y, x + side - 1, y + side - 1)
        _paint(fight, veiled(fight) & ~square if lifts else veiled(fight) | square)

    side = int(chosen.get("size", _SIZES[0]))
    return Offer(
        "lift-fog" if lifts else "fog",
        "Lift fog" if lifts else "Paint fog",
        paint,
        aim=Area(Shape("box", side)),
        icon="semi-closed-eye" if lifts else "fog",
        text=f"{'Uncover' if lifts else 'Cover'} a square of the map in the players’ view.",
        settings=(_sizes(fight),),
        group=GROUP,
        tailor=partial(_fog, fight, lifts),
    )


def offers(fight: AnyFight) -> Iterator[Offer[Any]]:
    state = fight.state
    yield _marker(fight, {})
    if state.markers:
        names = (Option(str(n), m.name or f"Marker {n}") for n, m in enumerate(state.markers, 1))
        yield Offer(
            "unmark",
            "Remove a marker",
            lambda order: state.markers.remove(state.markers[int(order.setting("which")) - 1]),
            icon="broom",
            settings=(Setting("which", "Which", tuple(names)[::-1]),),
            group=GROUP,
        )
    yield _fog(fight, False, {})
    if state.veil:
        yield _fog(fight, True, {})
    label, cells = (
        ("Lift all fog", 0) if state.veil else ("Fog the whole map", fight.board.grid.all)
    )
    yield Offer("fog-all", label, lambda _: _paint(fight, cells), icon="fog", group=GROUP)
