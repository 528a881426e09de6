"""The zones that one casting has made, and the halos round them."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from fracas.geometry.grid import Cells
from fracas.zones import Zone
from fracas_dnd5e import book, lasting, zones
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use


def zones_of(fight: Fight, maker: Combatant, params: Params) -> list[Zone]:
    """Those that the same casting made, but for any halo round them."""
    mark = params.get("spell"), params.get("link")
    return [
        zone
        for zone in fight.state.zones
        if zone.source == maker.id
        and (zone.params.get("spell"), zone.params.get("link")) == mark
        and not isinstance(book.ground_of(zone), Halo)
    ]


def own_zones(use: Use) -> list[Zone]:
    """An effect that is just ending still knows the casting, though its steps do not."""
    return zones_of(use.fight, use.me, use.held.params if use.held.effect else use.params)


def tended(use: Use) -> list[Zone]:
    """An effect that tends a zone ends once the zone is gone."""
    found = own_zones(use)
    if not found and use.held.effect:
        lasting.end(use.fight, use.held.effect)
    return found


def grown(fight: Fight, cells: Cells, feet: int) -> Cells:
    for _ in range(feet // CELL):
        cells |= fight.board.gait(1).step(cells)
    return cells


class Halo(MakeZone):
    """A second zone, round the one that the spell has made."""

    do: Literal["halo"]  # type: ignore[assignment]
    feet: Feet
    hollow: bool = False
    one_side: bool = Field(default=False, description="Only on the chosen side of a wall")

    def describe(self) -> str:
        side = " on one side" * self.one_side
        return f"within {self.feet} ft of it{side}: {self.ground_text}"


def surround(step: Halo, use: Use, zone: Zone, side: Cells = -1) -> None:
    core = use.fight.board.grid.pack(zone.cells)
    cells = grown(use.fight, core, step.feet) & (side | core if step.one_side else -1)
    if cells := cells & ~core if step.hollow else cells:
        made = zones.make(replace(use, cell=zones.centre(zone)), step, cells=cells)
        made.params |= {key: zone.params[key] for key in ("height", "tall")}


@performs(Halo)
def _halo(step: Halo, use: Use) -> None:
    for zone in own_zones(use)[-1:]:
        surround(step, use, zone)
