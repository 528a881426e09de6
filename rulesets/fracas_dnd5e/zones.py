"""Zones and auras: making them, moving them, and noticing who comes into them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import fracas_dnd5e.use as uses
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Cell, Cells, Footprint
from fracas.zones import Zone
from fracas_dnd5e import barriers, book, elevation, lasting, space, targeting, triggers
from fracas_dnd5e.moments import Context, Held
from fracas_dnd5e.schema.actions import Event, Region
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Ground, Trait
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use


def make(use: Use, step: MakeZone, *, quietly: bool = False, cells: Cells = 0) -> Zone:
    """`cells` stands in for its area."""
    fight, me = use.fight, use.me
    region = step.area or use.action.area or Region(shape="space")
    shape = targeting.shape_of(fight, me, region, use.upcast)
    at = use.cell or fight.seated(use.target).at
    zone = Zone(
        kind=use.action.key,
        name=step.name or use.action.name,
        source=me.id,
        until=lasting.until(use, step.until),
        params=uses.inherited(use.params) | {"rule": step.written, "dc": use.dc(None)},
        look=step.look,
        icon=step.icon or "",
        difficult=step.difficult,
        solid=step.solid,
    )
    tall = region.height // CELL if shape.kind == "cylinder" else shape.size
    lies_flat = step.difficult and step.height == CELL  # even under a flier
    floor = space.ground(fight, at) if lies_flat else elevation.floor_at(fight, at)
    zone.params |= {"height": floor, "tall": tall, "x": at[0], "y": at[1]}
    zone.params |= {"magical": 1} if use.is_magical else {}
    if isinstance(step, barriers.Barrier):
        zone.params["barrier"] = 1
    if step.moves and step.move_cost == "action":  # only on later turns
        fight.flow.once.append(f"made {zone.name} {me.id}")
    if step.height:
        zone.params["tall"] = step.height // CELL - 1
    if not (cells or step.follows or shape.from_caster) and (step.moves or step.margin):
        zone.params |= {"shape": shape.kind, "size": shape.size}
        zone.params["tall"] = max(int(zone.params["tall"]), step.margin // CELL)
        if fight.theater and not use.cell:  # among the enemy, rather than on its maker
            at = next((each.at for each in fight.enemies(me)), at)
            zone.params |= {"x": at[0], "y": at[1]}
        cells = cells_at(fight, zone, at)
    elif step.gas and not (cells or step.follows or shape.from_caster):  # it may drift
        zone.params |= {"shape": shape.kind, "size": shape.size}
    if step.follows:
        zone.around, zone.reach = use.target.id, shape.size
    else:
        origin = use.target if shape.kind == "emanation" else me
        cells = cells or area(fight.board, shape, origin, at)
        zone.cells = list(fight.board.grid.unpack(cells))
    encloses = step.solid or ("barrier" in zone.params and not (step.obscures or step.light))
    if not (step.area or encloses):
        take_in(fight, zone, use.area)
    if step.difficult or step.solid:
        spared = (c for c in fight.creatures if not holds(step.affects, Context(fight, me, c)))
        zone.spares = [each.id for each in spared] + [use.target.id] * step.follows
    if quietly:
        fight.state.zones.append(zone)
        fight.forget()
        return zone
    begin(fight, fight.add_zone(zone))
    return zone


def take_in(fight: Fight, zone: Zone, named: Cells) -> None:
    """With no map, an area covers all who were named for it."""
    if fight.theater:
        zone.cells = list(fight.board.grid.unpack(fight.board.grid.pack(zone.cells) | named))


def begin(fight: Fight, zone: Zone) -> None:
    barriers.shade(fight, zone, barriers.standing(fight))
    _tell(fight, zone, "begins", _remember(fight, zone))
    _arrive(fight, zone)


def use_of(fight: Fight, zone: Zone, at: Cell) -> Use:
    """For the steps that it runs on arriving there."""
    maker, held = fight.by_id[zone.source or ""], Held(zone.name, zone=zone)
    use = uses.Use.resumed(fight, maker, zone.name, zone.params, held)
    use.cell = at
    return use


def _arrive(fight: Fight, zone: Zone) -> None:
    if (steps := book.ground_of(zone).arrives) and zone in fight.state.zones:
        use = use_of(fight, zone, centre(zone))
        use.run_on(use.me, steps)


def cells_at(fight: Fight, zone: Zone, at: Cell) -> Cells:
    """What it would cover if it were there."""
    grid, params = fight.board.grid, zone.params
    if params.get("shape") not in ("sphere", "cylinder", "cube"):
        x, y = centre(zone)
        moved = ((i + at[0] - x, j + at[1] - y) for i, j in zone.cells)
        return grid.pack(cell for cell in moved if grid.has(fight.board.floor, cell))
    core, margin = Footprint(at, int(params["size"])), book.ground_of(zone).margin // CELL
    shape = Shape(params["shape"], core.size, square="square-areas" in fight.rules.chosen)  # type: ignore[arg-type]
    cells = area(fight.board, shape, core, at)
    core.at = (
        max(0, min(at[0], grid.width - core.size)),
        max(0, min(at[1], grid.height - core.size)),
    )
    return cells | area(fight.board, Shape("emanation", margin), core, at) if margin else cells


def drag_through(fight: Fight, me: Combatant, path: list[Cell]) -> None:
    """Ground that acts at each step does so on one who is pushed or dragged over it."""
    for zone in list(fight.state.zones):
        if "stepped" in book.zone_book(fight, zone).by:
            home, steps = me.at, 0
            for me.at in path:
                steps += book.is_under(fight, me, zone)
            me.at = home
            _tell(fight, zone, "stepped", [me] * steps)


def raise_auras(fight: Fight, me: Combatant) -> None:
    for trait in me.stats.trait_rules:
        if isinstance(trait, Trait) and (aura := trait.aura):
            ground = {key: value for key, value in aura if key in Ground.model_fields}
            region = Region(shape="emanation", size=aura.size)
            step = MakeZone(do="zone", name=trait.name, area=region, follows=True, **ground)
            zone = make(uses.Use.resumed(fight, me, trait.name, {}), step, quietly=True)
            zone.params["active"] = int(aura.while_active)
            _remember(fight, zone)


def _remember(fight: Fight, zone: Zone) -> list[Combatant]:
    """Those who are in it now, and were not when it was last looked at."""
    before = str(zone.params.get("in", "")).split()
    inside = book.all_under(fight, zone)
    zone.params["in"] = " ".join(me.id for me in inside)
    return [me for me in inside if me.id not in before]


def _tell(fight: Fight, zone: Zone, event: Event, those: list[Combatant]) -> None:
    shared: dict[int, int] | None = None if event == "stepped" else {}
    held = Held(zone.name, zone=zone, shared=shared)
    for me in sorted(those, key=lambda each: each.id == zone.source):  # its maker's fall may end it
        entries = [(thing, held) for thing, _ in book.zone_book(fight, zone).by.get(event, ())]
        triggers.run(fight, event, entries, me, fight.by_id.get(zone.source or ""))


def awaits_entry(fight: Fight, zone: Zone) -> bool:
    return "enter" in book.zone_book(fight, zone).by


def notice(fight: Fight) -> None:
    barriers.tend(fight)
    for zone in list(fight.state.zones):
        if zone in fight.state.zones and awaits_entry(fight, zone):
            _tell(fight, zone, "enter", _remember(fight, zone))


def centre(zone: Zone) -> Cell:
    return int(zone.params["x"]), int(zone.params["y"])


def path(zone: Zone, to: Cell) -> list[Cell]:
    """Each place on the straight way there."""
    x, y = centre(zone)
    steps = max(abs(to[0] - x), abs(to[1] - y), 1)
    return [
        (x + round((to[0] - x) * n / steps), y + round((to[1] - y) * n / steps))
        for n in range(1, steps + 1)
    ]


def _stops(fight: Fight, zone: Zone, to: Cell) -> list[Cell]:
    """The places at which it is to be seen whom it has reached."""
    return path(zone, to) if awaits_entry(fight, zone) and not fight.theater else [to]


def swept(fight: Fight, zone: Zone, to: Cell) -> Cells:
    """What it would cover there, and the new ground that it would act on along the way."""
    cells = 0
    for at in _stops(fight, zone, to)[:-1]:
        cells |= cells_at(fight, zone, at)
    return cells & ~fight.zone_cells(zone) | cells_at(fight, zone, to)


def move(fight: Fight, zone: Zone, to: Cell) -> None:
    if book.ground_of(zone).margin and to != centre(zone):  # it comes near them all afresh
        zone.params["in"] = ""
    fight.note(f"{zone.name} moves", fight.by_id.get(zone.source or ""))
    for at in _stops(fight, zone, to):
        zone.cells = list(fight.board.grid.unpack(cells_at(fight, zone, at)))
        zone.params |= {"x": at[0], "y": at[1], "moved": 1}
        notice(fight)
    _arrive(fight, zone)
