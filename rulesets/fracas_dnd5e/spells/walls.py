"""Walls: aimed with one tap at their middle, as a straight run or a ring.

Ruling: a wall fills a row of squares however thin it is, and a ring's size is that of its inside.
"""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Literal

from pydantic import Field

from fracas.geometry.areas import Shape, area, heading
from fracas.geometry.grid import Body, Cell, Cells, Footprint
from fracas.movement import Walk, spread
from fracas.offers import Area, Offer
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import book, d20, lasting, numbers, reactions, senses, space, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.performers import FORETELLERS, foretells, performs, tailors
from fracas_dnd5e.schema.actions import Action, Steps, describe
from fracas_dnd5e.schema.lasting import MakeZone, lasts
from fracas_dnd5e.spells import breaches
from fracas_dnd5e.spells.breaches import Sections
from fracas_dnd5e.spells.thickets import add_toll
from fracas_dnd5e.spells.zoning import Halo, core_of, nearest, surround, towers
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_RUNS: dict[str, tuple[str, Cell | None]] = {
    "across": ("Straight, facing you", None),
    "east": ("Straight, ─", (1, 0)),
    "south": ("Straight, │", (0, 1)),
    "south-east": ("Straight, ╲", (1, 1)),
    "north-east": ("Straight, ╱", (1, -1)),
}
_LENGTHS = (200, 150, 100, 80, 60, 50, 40, 30, 20, 10)
_STACKS = (2, 3, 5)
"""Of panels, one above another."""


class Wall(Barrier):
    """Its action's area is a `wall`, of the greatest length."""

    do: Literal["wall"]  # type: ignore[assignment]
    ring: Feet = Field(default=0, description="Its greatest width as a ring, if it can be one")
    ring_height: Feet = Field(default=0, description="If a ring is higher")
    roofed: bool = Field(default=False, description="The ring is a dome")
    stops: bool = Field(default=False, description="Nothing passes through it")
    open: bool = Field(default=False, description="It stops only movement")
    force: bool = Field(default=False, description="Only Disintegrate ends it")
    cover: bool = Field(default=False, description="It is Three-Quarters Cover")
    cost: int = Field(default=1, ge=1, le=9, description="Feet of movement for each foot in it")
    swum: bool = Field(default=False, description="It is water, and slows those who cannot swim")
    thinner: bool = Field(default=False, description="Twice as long, it has half the Hit Points")
    panels: bool = Field(default=False, description="A shorter wall may be that much higher")
    escapable: bool = Field(default=False, description="A Dexterity save gets one out of the ring")
    sections: Sections | None = None
    beside: Steps = Field(default=(), description="Halos")
    leaves: Steps = Field(default=(), description="The zone where a section has fallen")

    def describe(self) -> str:
        shape = "dome" if self.roofed else "ring"
        parts = (
            f"or a {shape} {self.ring} ft across" * bool(self.ring),
            f"{self.height} ft high" + ", or shorter and higher" * self.panels,
            "nothing passes through it" * (self.stops and not self.open),
            "only Disintegrate ends it" * self.force,
            "Three-Quarters Cover" * self.cover,
            f"each foot through it costs {self.cost}" * (self.cost > 1),
            "one swims in it" * self.swum,
            self.ground_text,
            self.sections.describe() if self.sections else "",
            describe(self.beside),
            f"where it is breached, {describe(self.leaves)}" * bool(self.leaves),
        )
        return f"a wall{lasts(self.until)}: {'; '.join(filter(None, parts))}"

    def is_over(self, zone: Zone, body: Body) -> bool:
        """A dome may float, so one may also be clear of it underneath."""
        floor, tall = int(zone.params["height"]), int(zone.params["tall"])
        above = getattr(body, "height", floor) - floor
        return above > tall or ("dome" in zone.params and above < -tall)

    def encloses(self, fight: Fight, zone: Zone, body: Body) -> bool:
        if "dome" not in zone.params or self.is_over(zone, body):
            return False
        middle, inside = zones.centre(zone), Shape("sphere", int(zone.params["dome"]))
        cells = area(fight.board, inside, Footprint(middle), middle)
        return bool(cells & fight.board.grid.covered(body))

    def bars_height(self, fight: Fight, zone: Zone, me: Combatant, height: int) -> bool:
        if not self.stops or (space.is_away(fight, me) and not self.force):
            return False
        digs = height < space.ground(fight, me.at, me.size)
        inside, there = self.encloses(fight, zone, me), at_height(me, height)
        on_its_rim = "dome" in zone.params and fight.zone_cells(zone) & fight.board.grid.covered(me)
        if on_its_rim and self.is_over(zone, me):
            return not self.is_over(zone, there)
        return inside != (not digs and self.encloses(fight, zone, there))

    def lies_between(self, fight: Fight, zone: Zone, a: Body, b: Body) -> bool:
        if fight.theater:  # whoever it was cast on is on its far side
            beyond = str(zone.params.get("beyond", "")).split()
            return (getattr(a, "id", "") in beyond) != (getattr(b, "id", "") in beyond)
        grid = fight.board.grid
        cells = fight.zone_cells(zone) & ~grid.covered(a) & ~grid.covered(b)
        if self.is_over(zone, a) or self.is_over(zone, b):
            return self.encloses(fight, zone, a) or self.encloses(fight, zone, b)
        return senses.crosses(fight, a, b, cells)

    def parts(self, fight: Fight, zone: Zone, a: Body, b: Body) -> bool:
        return self.stops and not self.open and self.lies_between(fight, zone, a, b)

    def forbids(self, fight: Fight, zone: Zone, me: Combatant, at: Body, action: Action) -> bool:
        return action.teleports and bool(self.obscures) and self.parts(fight, zone, me, at)

    def keeps_out(self, fight: Fight, zone: Zone, other: Zone) -> Cells:
        seen_through = getattr(book.ground_of(other), "by_sight", False) and not self.obscures
        goes_over = "dome" not in zone.params and towers(other)
        if self.stops and not (self.open or goes_over or seen_through):
            return behind(self.parts, fight, zone, other)
        return super().keeps_out(fight, zone, other)

    def shelters(self, fight: Fight, zone: Zone, a: Body, b: Body) -> bool:
        return self.cover and self.lies_between(fight, zone, a, b)

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        if self.is_over(zone, me) or (space.is_away(fight, me) and not self.force):
            return
        cells, covered = fight.zone_cells(zone), fight.board.grid.covered
        if self.stops:
            walk.barred |= cells
        elif extra := self.cost - 1 + (self.swum and not numbers.speed(fight, me, "swim")):
            add_toll(walk, lambda _, end: extra * bool(cells & covered(Footprint(end, me.size))))

    def tend(self, fight: Fight, zone: Zone) -> None:
        if self.stops and not (fight.theater or "rising" in zone.params):
            clear_of(fight, zone, self)

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterable[Offer[Combatant]]:
        return breaches.offers(fight, zone, me) if self.sections and not fight.theater else ()

    def suffer(self, zone: Zone, use: Use) -> None:
        if self.sections:
            breaches.blast(zone, use)

    def wound(self, use: Use, zone: Zone, cells: Cells, parts: dict[str, int]) -> None:
        assert self.sections
        fallen = breaches.wound(use, zone, self.sections, cells, parts)
        for step in self.leaves if fallen else ():
            if isinstance(step, MakeZone):
                zones.make(zones.use_of(use.fight, zone, zones.centre(zone)), step, cells=fallen)


def at_height(me: Combatant, height: int) -> Combatant:
    there = copy(me)
    there.height = height
    return there


def level_for(use: Use, cells: Cells) -> int:
    """Ruling: what shuts in may float, so it goes round its maker or the lowest enemy."""
    fight = use.fight
    enemies = (each.height for each in fight.within(cells) if each.side != use.me.side)
    ground = space.ground(fight, use.cell or use.me.at)
    mine = use.me.height if cells & fight.board.grid.covered(use.me) else None
    return max(ground, min(enemies, default=ground) if mine is None else mine)


def spreads(fight: Fight, other: Zone) -> bool:
    """Whether it acts on creatures from a middle, so that Total Cover from there stops it."""
    ground = book.ground_of(other)
    acts = ground.triggers or ground.modifiers or ground.gas
    if isinstance(ground, Halo):
        acts = ground.triggers
    return bool(acts) and not (fight.theater or isinstance(ground, Barrier))


def behind(
    parts: Callable[[Fight, Zone, Body, Body], bool], fight: Fight, zone: Zone, other: Zone
) -> Cells:
    """The cells of the other zone that are parted from its middle. What lay there first stays.

    A halo keeps coming from the nearest part of whatever it is round.
    """
    host, listed, grid = fight.by_id.get(other.around or ""), fight.state.zones, fight.board.grid
    is_older = not (host or "moved" in other.params) and listed.index(other) < listed.index(zone)
    core = core_of(fight, other)
    if (is_older and not core) or core is zone or not spreads(fight, other):
        return 0
    middle: Body = host or Footprint(zones.centre(other))
    cells = fight.zone_cells(other) | grid.pack(other.gaps)
    case = middle.at, host and host.height, cells, fight.zone_cells(zone)
    if (known := fight.kept.get((zone, other))) is None or known[0] != case:
        parted = (
            at
            for at in grid.unpack(cells)
            if parts(fight, zone, nearest(core, at) if core else middle, Footprint(at))
        )
        known = fight.kept[zone, other] = case, grid.pack(parted)
    return int(known[1])


def clear_of(fight: Fight, zone: Zone, wall: Wall, side: Cells = -1) -> None:
    """Put those who are in it in the nearest place outside it, on that side if they can be."""
    grid, cells = fight.board.grid, fight.zone_cells(zone)
    for me in fight.within(cells):
        if not (wall.is_over(zone, me) or me.id in fight.state.inside or space.is_away(fight, me)):
            shunt(fight, me, cells, cells | grid.all & ~side)


def shunt(fight: Fight, me: Combatant, out_of: Cells, rather: Cells = 0) -> None:
    grid = fight.board.grid
    free = fight.board.gait(me.size).places & ~grid.touching(out_of | fight.occupied(me), me.size)
    near = free & ~grid.touching(rather, me.size) & grid.around(me, 2, me.size)
    places = sorted(grid.unpack(near or free), key=lambda at: spread(at, me.at))
    seen = (at for at in places[:30] if fight.sees(me, Footprint(at, me.size)))
    if at := next(seen, None) or next(iter(places), None):
        fight.place(me, at)


def _shape(action: Action, chosen: dict[str, str]) -> Shape:
    assert action.area
    run = chosen.get("shape", "across")
    if run.startswith("ring-"):
        return Shape("ring", int(run.removeprefix("ring-")) // (2 * CELL))
    length = int(chosen.get("length", action.area.size))
    if (stack := int(chosen.get("stack", 1))) > 1:
        length = min(length, action.area.size // stack // 10 * 10)
    return Shape("wall", length // CELL, action.area.width // CELL, heading=_RUNS[run][1])


@tailors(Wall)
def tailor(step: Wall, draft: Draft) -> None:
    aim, region = draft.offer.aim, draft.deed.action.area
    if not (isinstance(aim, Area) and region) or draft.fight.theater:
        return
    runs = [Option(key, label) for key, (label, _) in _RUNS.items()]
    called = "Dome" if step.roofed else "Ring"
    runs += [Option(f"ring-{feet}", f"{called}, {feet} ft") for feet in range(step.ring, 0, -10)]
    shorter = [f for f in _LENGTHS if f != region.size and f <= region.size * (1 + step.thinner)]
    lengths = (Option(str(feet), f"{feet} ft") for feet in (region.size, *shorter))
    chosen = {"shape": draft.ask("shape", "Shape", runs)}
    chosen["length"] = draft.ask("length", "Length", lengths)
    if step.panels:
        stacks = (Option(str(n), f"{n * step.height} ft") for n in (1, *_STACKS))
        chosen["stack"] = draft.ask("stack", "Height, if straight", stacks)
    aim.shape = _shape(draft.deed.action, chosen)
    if step.stops or any(getattr(each, "one_side", False) for each in step.beside):
        sides = Option("far", "Far side, or inside"), Option("near", "Your side, or outside")
        draft.ask("side", "Pushes to" if step.stops else "Burns on", sides)


def _far_side(use: Use, shape: Shape) -> Cells:
    board, (x, y) = use.fight.board, use.cell or use.me.at
    if shape.kind == "ring":
        return area(board, Shape("sphere", shape.size), use.me, (x, y))
    dx, dy = heading(shape, use.me, (x, y))
    mine = (use.me.at[0] - x) * dy - (use.me.at[1] - y) * dx or 1
    cells = board.grid.unpack(board.floor)
    return board.grid.pack((i, j) for i, j in cells if ((i - x) * dy - (j - y) * dx) * mine < 0)


@performs(Wall)
def raise_wall(step: Wall, use: Use) -> Zone:
    fight, shape = use.fight, _shape(use.action, use.settings)
    zone = zones.make(use, step, cells=use.area, quietly=True)
    fight.note(f"{zone.name} appears", use.me)
    zone.params["height"] = space.ground(fight, zones.centre(zone))
    if shape.kind == "ring" and step.ring_height:
        zone.params["tall"] = step.ring_height // CELL - 1
    if shape.kind != "ring" and (stack := int(use.settings.get("stack", 1))) > 1:
        zone.params["tall"] = stack * step.height // CELL - 1
    if step.roofed and shape.kind == "ring":
        zone.params |= {"dome": shape.size, "height": level_for(use, _far_side(use, shape))}
    marks = {
        "undispellable": step.force,
        "force": step.force,
        "thin": bool(use.action.area and shape.size * CELL > use.action.area.size),
    }
    zone.params |= {key: 1 for key, wanted in marks.items() if wanted}
    zone.params["rising"] = 1  # its maker is yet to say where those in it go
    zones.begin(fight, zone)
    del zone.params["rising"]
    if fight.theater:
        zone.params["beyond"] = " ".join(each.id for each in use.targets)
        far = side = -1
    else:
        far = _far_side(use, shape)
        side = ~far if use.settings.get("side") == "near" else far
    if step.stops and not fight.theater:
        clear_of(fight, zone, step, side)
    for halo in step.beside:
        if isinstance(halo, Halo):
            surround(halo, use, zone, side)
    if step.escapable and shape.kind == "ring":
        for me in [each for each in fight.within(far) if each.side != use.me.side]:
            _slip_out(use, me, far | use.area)
    lasting.settle(fight)
    return zone


def _slip_out(use: Use, me: Combatant, ring: Cells) -> None:
    fight, text = use.fight, f"Spend the Reaction to get out before {use.action.name} closes?"
    if (
        numbers.speed(fight, me)
        and d20.save(fight, me, "dex", use.dc(None), use)
        and reactions.offer(fight, me, "slip-out", "Slip out", text)
    ):
        shunt(fight, me, ring)


@foretells(Wall)
def foretell(step: Wall, use: Use) -> float:
    """The app raises only walls that hurt, as it would stall behind the others."""
    return 0 if step.stops else float(FORETELLERS[MakeZone](step, use))
