"""The zones that one casting has made, and the halos round them."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from fracas.geometry.grid import Cell, Cells, Footprint
from fracas.movement import spread
from fracas.zones import Zone
from fracas_dnd5e import book, lasting, zones
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_TOWERING = 100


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


def towers(zone: Zone) -> bool:
    """Ruling: an area that is so high goes over any wall but a dome."""
    return int(zone.params["tall"]) * CELL >= _TOWERING


def nearest(zone: Zone, at: Cell) -> Footprint:
    return Footprint(min(zone.cells, key=lambda each: spread(each, at), default=at))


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
    by_sight: bool = Field(default=False, description="Only where that zone can be seen from")

    def describe(self) -> str:
        side = " on one side" * self.one_side
        return f"within {self.feet} ft of it{side}: {self.ground_text}"


def core_of(fight: Fight, halo: Zone) -> Zone | None:
    """The zone that it is round, if it is a halo."""
    if not isinstance(book.ground_of(halo), Halo):
        return None
    own = zones_of(fight, fight.by_id[halo.source or ""], halo.params)
    return next((each for each in own if zones.centre(each) == zones.centre(halo)), None)


def surround(step: Halo, use: Use, zone: Zone, side: Cells = -1) -> None:
    fight, grid = use.fight, use.fight.board.grid
    core = grid.pack(zone.cells)
    cells = grown(fight, core, step.feet) & (side | core if step.one_side else -1)
    if step.by_sight and not fight.theater:
        walls = [Footprint(at) for at in zone.cells]
        seeing = (
            at for at in grid.unpack(cells) if any(fight.sees(Footprint(at), w) for w in walls)
        )
        cells = grid.pack(seeing)
    if cells := cells & ~core if step.hollow else cells:
        made = zones.make(replace(use, cell=zones.centre(zone)), step, cells=cells)
        made.params |= {key: zone.params[key] for key in ("height", "tall")}
        if not (step.one_side or step.hollow):
            made.params["tall"] = int(zone.params["tall"]) + step.feet // CELL


@performs(Halo)
def _halo(step: Halo, use: Use) -> None:
    for zone in own_zones(use)[-1:]:
        surround(step, use, zone)
