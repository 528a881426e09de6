"""Light, darkness and infravision."""

from fracas import lighting
from fracas.geometry.grid import Cells, Footprint, distance
from fracas_bx import tables
from fracas_bx.state import Combatant, Fight

_TORCH, _GLOW, _INFRAVISION = 30, 10, 60
LIGHTS, DARKS = ("light", "daylight"), ("darkness", "blackness")


def square(fight: Fight) -> int:
    """The feet in a square, for light and areas, which are not tripled outdoors."""
    return tables.FEET_A_SQUARE * (3 if "wilderness" in fight.rules.chosen else 1)


def dark_sight(fight: Fight, me: Combatant) -> int:
    """In squares."""
    granted = "infravision" in me.conditions or "echoes" in me.tags
    return max(me.nature.infravision, _INFRAVISION * granted) // square(fight)


def _shed(me: Combatant) -> int:
    """Whoever has no infravision is taken to carry a torch, unless it is hiding."""
    if "glows" in me.tags:
        return _GLOW
    return _TORCH * (me.present and not me.stats.infravision and "hidden" not in me.conditions)


def _zoned(fight: Fight, kinds: tuple[str, ...]) -> Cells:
    cells = 0
    for zone in fight.state.zones:
        if zone.kind in kinds:
            cells |= fight.zone_cells(zone)
    return cells


def _place(fight: Fight, me: Combatant, planning: str) -> Footprint:
    """A side that is declaring sees from where it has said that it will be."""
    move = fight.flow.moves.get(me.id) if me.side == planning else None
    return Footprint(move.path[-1] if move else me.at, me.size)


def gloom(fight: Fight, planning: str = "") -> tuple[Cells, Cells]:
    """The dim cells and the dark ones."""
    carried = (
        (_place(fight, me, planning).at, me.size, feet // square(fight), 0)
        for me in fight.creatures
        if me.state != "fled" and (feet := _shed(me))
    )
    dim, dark = (0, 0) if fight.theater else lighting.gloom(fight, carried)
    lit, veiled = _zoned(fight, LIGHTS), _zoned(fight, DARKS)
    return dim & ~lit & ~veiled, dark & ~lit | veiled


def dark_to(fight: Fight, viewer: Combatant, there: Combatant) -> bool:
    """Whether darkness hides that creature from it. If that is itself, it is blind."""
    unlit = fight.field.map.light == "dark" and viewer is not there
    if not (fight.state.zones or unlit):
        return False
    kinds = {zone.kind for zone in fight.zones_at(there)}
    if "blackness" in kinds and "echoes" not in viewer.tags:
        return True
    step, reach = fight.flow.step, dark_sight(fight, viewer)
    planning = viewer.side if step and step.kind in ("declare", "intent") else ""
    apart = 0 if viewer is there else distance(_place(fight, viewer, planning), there)
    if reach and (fight.theater or apart <= reach):
        return False
    if kinds.intersection(DARKS):
        return True
    return unlit and apart > 1 and not fight.board.grid.covered(there) & ~gloom(fight, planning)[1]
