"""Lighting and putting out the map's own flames. Ruling: a light's prop says what it is."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from fracas.geometry.grid import Cells
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.state import Fight
from fracas_dnd5e.use import Use

Flame = Literal["torch", "fire", "lantern"]
_BY_ICON: dict[str, Flame] = {
    "lantern": "lantern",
    "lamp": "lantern",
    **dict.fromkeys(("torch", "candle", "candles"), "torch"),
    **dict.fromkeys(("campfire", "fire", "embers", "cauldron"), "fire"),
}


def flames(fight: Fight, cells: Cells) -> Iterator[tuple[int, Flame]]:
    """The number and kind of each in those cells, burning or not. A bare light is a torch."""
    drawn = fight.field.map
    for number, light in enumerate(
        () if fight.theater or drawn.light == "bright" else drawn.lights
    ):
        if fight.board.grid.has(cells, light.at):
            icon = next((prop.icon for prop in drawn.props if prop.at == light.at), "torch")
            if kind := next((_BY_ICON[w] for w in icon.split("-") if w in _BY_ICON), None):
                yield number, kind


def named(fight: Fight, number: int, kind: Flame) -> str:
    x, y = fight.field.map.lights[number].at
    return f"{kind} at {x},{y}"


def burns(fight: Fight, number: int) -> bool:
    return number not in fight.flow.snuffed


def set_alight(fight: Fight, number: int, kind: Flame, *, alight: bool) -> None:
    if alight != burns(fight, number):
        (fight.flow.snuffed.remove if alight else fight.flow.snuffed.append)(number)
        fight.note(f"The {named(fight, number, kind)} {'is lit' if alight else 'goes out'}")
        fight.forget()


class Douse(Step):
    """In `then`, or in a zone's `arrives`. Creatures' own flames take a `remove`."""

    do: Literal["douse"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "exposed flames in the area go out"


@performs(Douse)
def _douse(step: Douse, use: Use) -> None:
    fight, zone = use.fight, use.held.zone
    for number, kind in flames(fight, fight.zone_cells(zone) if zone else use.area):
        if kind != "lantern":
            set_alight(fight, number, kind, alight=False)
