"""Ground that clings: overgrown plants and webs."""

from collections.abc import Callable
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.grid import Cell, Cells, Footprint
from fracas.movement import Walk
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import book, lasting, space, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import FORETELLERS, foretells, performs, tailors
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.rules import Trigger
from fracas_dnd5e.schema.steps import Damage
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

_CLEARINGS = {
    "nothing": "Nothing",
    "friends": "10 ft round each of your side",
    "lanes": "That, and a lane from each to you",
}
_LIFELESS = ("water", "rubble", "barricade")
_BLAZE = "Burning Web"
_SPUN = (
    Option("floor", "Over the floor"),
    Option("strung", "Between walls or trees, to full height"),
)


def add_toll(walk: Walk[Combatant], toll: Callable[[Cell, Cell], int]) -> None:
    older = walk.toll
    walk.toll = (lambda start, end: older(start, end) + toll(start, end)) if older else toll


def _not_of_plants(fight: Fight) -> Cells:
    """The Difficult Terrain that has some other cause."""
    rough = (at for at, kind in fight.field.map.terrain() if kind.name in _LIFELESS)
    cells = fight.board.grid.pack(rough)
    for zone in fight.state.zones:
        cells |= fight.zone_cells(zone) if zone.difficult and zone.look != "growth" else 0
    return cells


def _part_growth(fight: Fight, me: Combatant, walk: Walk[Combatant], cells: Cells) -> None:
    """A spell's plants slow the walk only outside those cells."""
    grid, left = fight.board.grid, 0
    for zone in fight.state.zones:
        slows = zone.difficult and me.id not in zone.spares and zone not in walk.clears
        if slows and zone.look == "growth" and fight.zone_cells(zone) & cells:
            walk.clears = [*walk.clears, zone]
            left |= fight.zone_cells(zone) & ~cells & ~fight.board.difficult
    if left:
        add_toll(walk, lambda _, end: bool(grid.covered(Footprint(end, me.size)) & left))


class Thicket(Barrier):
    """Ruling: plants grow wherever it is cast, and slow nobody who ignores Difficult Terrain."""

    do: Literal["thicket"]  # type: ignore[assignment]
    cost: int = Field(default=1, ge=1, le=9, description="Feet of movement for each foot")
    eases: bool = Field(default=False, description="It undoes plants’ Difficult Terrain")
    clearings: bool = Field(default=False, description="Its maker may leave parts out")

    def describe(self) -> str:
        costs = f"; each foot there costs {self.cost}" * (self.cost > 1)
        return super().describe() + costs + "; no plant there is Difficult Terrain" * self.eases

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        grid, cells = fight.board.grid, fight.zone_cells(zone)
        if self.eases:
            walk.eased |= cells & ~_not_of_plants(fight)
            _part_growth(fight, me, walk, cells)
        elif self.cost > 1 and not space.is_away(fight, me):
            older = fight.state.zones[: fight.state.zones.index(zone)]
            for other in (each for each in older if each.kind == zone.kind):
                cells &= ~fight.zone_cells(other)

            def tangle(_: Cell, end: Cell) -> int:
                there = grid.covered(Footprint(end, me.size)) & cells & ~walk.eased
                return (self.cost - 1) * bool(there)

            add_toll(walk, tangle)


@tailors(Thicket)
def _ask_clearings(step: Thicket, draft: Draft) -> None:
    if step.clearings and not draft.fight.theater:
        draft.ask("clear", "Leave clear", (Option(*each) for each in _CLEARINGS.items()))


def _clearings(use: Use) -> Cells:
    grid, way, cells = use.fight.board.grid, use.settings.get("clear", "nothing"), 0
    for each in (use.me, *use.fight.allies(use.me)) if way != "nothing" else ():
        cells |= grid.around(each, 2) | grid.covered(each)
        (x, y), (i, j) = use.me.at, each.at
        steps = max(abs(i - x), abs(j - y)) if way == "lanes" else 0
        for n in range(steps):
            at = x + round((i - x) * n / steps), y + round((j - y) * n / steps)
            cells |= grid.covered(Footprint(at, each.size))
    return cells


@performs(Thicket)
def _grow(step: Thicket, use: Use) -> None:
    round_it = use.action.area and use.action.area.shape == "emanation"
    cells = use.area | use.fight.board.grid.covered(use.me) if round_it else use.area
    if cells := cells & ~_clearings(use):
        zones.make(use, step, cells=cells)


class Webbing(Barrier):
    do: Literal["webbing"]  # type: ignore[assignment]
    burning: Steps = Field(min_length=1, description="On whoever starts a turn where it is alight")

    def describe(self) -> str:
        return f"{super().describe()}; fire burns it away in a round: {describe(self.burning)}"

    def suffer(self, zone: Zone, use: Use) -> None:
        harms = (each for step in use.steps for each in step.inner() if isinstance(each, Damage))
        kinds = {use.params.get("option") if each.chosen else each.type for each in harms}
        if "fire" in kinds and not any(step.once for step in use.steps):
            self.ignite(use.fight, zone, use.area)

    def ignite(self, fight: Fight, zone: Zone, cells: Cells) -> None:
        alight = int(str(zone.params.get("alight", "0")), 16)
        if cells := cells & fight.zone_cells(zone) & ~alight:
            zone.params["alight"] = f"{alight | cells:x}"
            burn = Trigger(on="turn-start", steps=self.burning)
            blaze = MakeZone(do="zone", look="fire", until="1-round", height=5, triggers=(burn,))
            whose = fight.by_id[fight.flow.current or zone.source or ""]
            made = zones.make(Use.resumed(fight, whose, _BLAZE, {}), blaze, cells=cells)
            made.params |= {key: zone.params[key] for key in ("height", "tall")}

    def tend(self, fight: Fight, zone: Zone) -> None:
        grid, ablaze = fight.board.grid, 0
        for other in [each for each in fight.state.zones if each.look == "fire"]:
            if other.name != _BLAZE:
                is_ball = book.ground_of(other).margin
                cells = grid.one(zones.centre(other)) if is_ball else fight.zone_cells(other)
                self.ignite(fight, zone, cells)
        for other in (each for each in fight.state.zones if each.name == _BLAZE):
            ablaze |= fight.zone_cells(other)
        if burnt := int(str(zone.params.get("alight", "0")), 16) & ~ablaze & grid.pack(zone.cells):
            zone.cells = [cell for cell in zone.cells if not grid.has(burnt, cell)]
            if not zone.cells:
                lasting.end_zone(fight, zone)
            lasting.settle(fight)


@tailors(Webbing)
def _ask_depth(step: Webbing, draft: Draft) -> None:
    if step.height and not draft.fight.theater:
        draft.ask("spun", "Spun", _SPUN)


@performs(Webbing)
def _spin(step: Webbing, use: Use) -> None:
    region, strung = step.area or use.action.area, use.settings.get("spun") == "strung"
    zones.make(use, revised(step, height=region.size) if strung and region else step)


foretells(Webbing)(lambda step, use: FORETELLERS[MakeZone](step, use) / 2)


class Kindle(Step):
    """In a web's trigger."""

    do: Literal["kindle"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "the webs in its space catch fire"


@performs(Kindle)
def _kindle(step: Kindle, use: Use) -> None:
    if (zone := use.held.zone) and isinstance(web := book.ground_of(zone), Webbing):
        web.ignite(use.fight, zone, use.fight.board.grid.covered(use.target))


@predicate("afoot", "{who} [is/is not] on the ground")
def _afoot(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    """As against flying or jumping just over it, or burrowing just under it."""
    if not who or who.moving:
        return bool(who and who.moving not in ("fly", "jump", "burrow"))
    return not who.stats.speeds.hover
