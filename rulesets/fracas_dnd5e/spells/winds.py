"""Gust of Wind and Wind Wall."""

from typing import ClassVar, Literal

from fracas.dice import Dice
from fracas.geometry.areas import area
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas.movement import Walk
from fracas.zones import Zone
from fracas_dnd5e import book, forced, lasting, numbers, targeting, zones
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.performers import FORETELLERS, foretells, performs, tailors
from fracas_dnd5e.schema.actions import Action, Region, Step
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.spells import flames, walls
from fracas_dnd5e.spells.thickets import add_toll
from fracas_dnd5e.spells.zoning import zones_of
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, SIZE_RANK, Feet
from fracas_dnd5e.use import Use

_OF_MISSILES = {"bludgeoning", "piercing", "slashing"}


def disperse(fight: Fight, cells: Cells) -> None:
    """What a strong wind does there: it ends any cloud that it meets, and blows torches out."""
    for zone in list(fight.state.zones):
        if book.ground_of(zone).gas and fight.zone_cells(zone) & cells:
            lasting.end_zone(fight, zone)
    for each in fight.within(cells):
        lasting.cure(fight, each, "torchlit")
    for number, kind in flames.flames(fight, cells):
        if kind == "torch":
            flames.set_alight(fight, number, kind, alight=False)


def _gutter_lanterns(fight: Fight, zone: Zone) -> None:
    """Each has one even chance, when the wind first meets it."""
    for number, kind in flames.flames(fight, fight.zone_cells(zone)):
        if kind == "lantern" and flames.burns(fight, number) and f"met {number}" not in zone.params:
            zone.params[f"met {number}"] = 1
            if fight.roll(Dice.of(1, 100), "Lantern", fight.by_id[zone.source or ""]).total <= 50:
                flames.set_alight(fight, number, kind, alight=False)


class Gust(Barrier):
    """In `first`: a Line that stays on its maker, pointing the same way."""

    do: Literal["gust"]  # type: ignore[assignment]

    def describe(self) -> str:
        return f"{super().describe()}; moving toward you costs double, and clouds are dispersed"

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        maker, cells = fight.by_id[zone.source or ""], fight.zone_cells(zone)

        def headwind(start: Cell, end: Cell) -> int:
            was, now = Footprint(start, me.size), Footprint(end, me.size)
            inside = fight.board.grid.covered(now) & cells
            return bool(inside) and distance(now, maker) < distance(was, maker)

        if me is not maker and abs(me.height - maker.height) <= int(zone.params["tall"]):
            add_toll(walk, headwind)

    def tend(self, fight: Fight, zone: Zone) -> None:
        maker, params = fight.by_id[zone.source or ""], zone.params
        if self.area and not fight.theater and zones.centre(zone) != maker.at:
            aim = maker.at[0] + int(params["dx"]), maker.at[1] + int(params["dy"])
            cells = area(fight.board, targeting.shape_of(fight, maker, self.area), maker, aim)
            zone.cells = list(fight.board.grid.unpack(cells))
        params |= {"x": maker.at[0], "y": maker.at[1], "height": maker.height}
        disperse(fight, fight.zone_cells(zone))
        _gutter_lanterns(fight, zone)


def _point(use: Use, zone: Zone) -> None:
    (x, y), (i, j) = use.me.at, use.cell or use.me.at
    zone.cells = list(use.fight.board.grid.unpack(use.area))
    zone.params |= {"x": x, "y": y, "dx": i - x, "dy": j - y, "height": use.me.height}


@performs(Gust)
def _gust(step: Gust, use: Use) -> None:
    region = step.area or use.action.area or Region(shape="line")
    shaped = Gust.model_validate(step.model_dump(exclude_defaults=True) | {"area": region})
    zone = zones.make(use, shaped, cells=use.area, quietly=True)
    use.fight.note(f"{zone.name} appears", use.me)
    _point(use, zone)
    zones.begin(use.fight, zone)
    use.targets.sort(key=lambda each: -distance(use.me, each))  # so that none blocks another
    lasting.settle(use.fight)


class Blow(Step):
    do: Literal["blow"]
    feet: Feet

    def describe(self) -> str:
        return f"blown {self.feet} ft along it"


@performs(Blow)
def _blow(step: Blow, use: Use) -> None:
    fight, own = use.fight, zones_of(use.fight, use.me, use.params)
    params = own[-1].params if own else {}
    if fight.theater or "dx" not in params:
        forced.push(fight, use.target, use.me, step.feet)
    else:
        way = (2 * int(params[key]) + 1 - use.me.size for key in ("dx", "dy"))
        forced.slide(fight, use.target, use.me, (next(way), next(way)), step.feet)


class Veer(Step):
    """In an action with the gust's area."""

    do: Literal["veer"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "the wind blows this way instead"


@performs(Veer)
def _veer(step: Veer, use: Use) -> None:
    for zone in zones_of(use.fight, use.me, use.params):
        _point(use, zone)
    lasting.settle(use.fight)


class Disperse(Step):
    """In `first` or `then`."""

    do: Literal["disperse-clouds"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "clouds in the area are dispersed"


performs(Disperse)(lambda step, use: disperse(use.fight, use.area))


class WindWall(walls.Wall):
    do: Literal["wind-wall"]  # type: ignore[assignment]

    def describe(self) -> str:
        return f"{super().describe()}; it stops ordinary shots, gases and Small fliers"

    def forbids(self, fight: Fight, zone: Zone, me: Combatant, at: Body, action: Action) -> bool:
        """Ruling: whatever a Huge or larger creature hurls is as heavy as a boulder."""
        shot = action.is_attack and action.range and distance(me, at) > (action.reach or 0) // CELL
        heavy = numbers.size(fight, me) >= SIZE_RANK["huge"] and "bow" not in action.key
        kinds = {getattr(each, "type", None) for each in action.every_step()}
        if not shot or heavy or isinstance(action, Spell) or not kinds & _OF_MISSILES:
            return False
        inside = fight.zone_cells(zone) & fight.board.grid.covered(at)
        return bool(inside and not self.is_over(zone, at)) or self.lies_between(fight, zone, me, at)

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        flying = walk.eased == fight.board.grid.all and numbers.speed(fight, me, "fly")
        slight = flying and numbers.size(fight, me) <= SIZE_RANK["small"]
        if (slight or numbers.has(fight, me, "gaseous")) and not self.is_over(zone, me):
            walk.barred |= fight.zone_cells(zone)

    def excludes(self, fight: Fight, zone: Zone, other: Zone) -> bool:
        return book.ground_of(other).gas

    def keeps_out(self, fight: Fight, zone: Zone, other: Zone) -> Cells:
        own = super().keeps_out(fight, zone, other)
        return own and own | walls.behind(self.lies_between, fight, zone, other)


tailors(WindWall)(walls.tailor)
performs(WindWall)(walls.raise_wall)
foretells(WindWall)(lambda step, use: FORETELLERS[MakeZone](step, use) / 2)
