"""Clouds and waves that move on by themselves."""

from math import fsum
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.grid import Cell, Footprint
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import barriers, book, zones
from fracas_dnd5e.monsters.acting import COMPASS, pick
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.spells.walls import Wall
from fracas_dnd5e.spells.zoning import tended
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet, titled
from fracas_dnd5e.use import Use


class Drift(Step):
    do: Literal["drift"]
    feet: Feet
    steered: bool = Field(default=False, description="The user picks among the ways that lead off")
    carries: bool = Field(default=False, description="Those inside go with it")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it moves {self.feet} ft away from you{', with all in it' * self.carries}"


def _way(step: Drift, use: Use, zone: Zone) -> Cell:
    fight, me, (x, y), far = use.fight, use.me, zones.centre(zone), step.feet // CELL
    ends = {name: (x + dx * far, y + dy * far) for name, (dx, dy) in COMPASS.items()}
    ox, oy = x - me.at[0], y - me.at[1]
    lead = {n: (dx * ox + dy * oy) / (dx * dx + dy * dy) ** 0.5 for n, (dx, dy) in COMPASS.items()}
    names = sorted(ends, key=lambda name: -lead[name])
    if not step.steered:
        return ends[names[0]]

    def gain(name: str) -> float:
        met = fight.within(zones.cells_at(fight, zone, ends[name]))
        return fsum(2 if each.side == me.side else -1 for each in met)

    names = sorted((name for name in names if lead[name] > 0 or not (ox or oy)), key=gain)
    options = [Option(name, titled(name)) for name in names]
    return ends[pick(fight, me, zone.name, "Which way does it drift?", options)]


def _short_of_walls(fight: Fight, zone: Zone, to: Cell) -> Cell:
    """Ruling: a cloud stops when its middle meets a wall."""
    board, here = fight.board, zones.centre(zone)
    start = Footprint(here)
    winds = [
        z
        for each, z in barriers.standing(fight)
        if isinstance(each, Wall) and each.excludes(fight, z, zone)
    ]
    for x, y in zones.path(zone, to):
        ahead = Footprint((2 * x - here[0], 2 * y - here[1]))  # a spell's wall fills its square
        is_open = board.grid.inside((x, y)) and board.grid.has(board.floor, (x, y))
        if not (is_open and fight.sees(start, Footprint((x, y)))):
            break
        if any((x, y) in each.cells for each in winds):
            break
        if board.grid.inside(ahead.at) and barriers.between(fight, start, ahead):
            break
        here = x, y
    return here


def _carried(fight: Fight, me: Combatant, way: list[Cell]) -> Cell:
    """How far it gets by those offsets before a wall or the map's edge stops it."""
    grid, gait, at = fight.board.grid, fight.board.gait(me.size), me.at
    for onward in ((me.at[0] + dx, me.at[1] + dy) for dx, dy in way):
        if not (grid.inside(onward) and grid.has(gait.step(grid.one(at)), onward)):
            break
        at = onward
    return at


@performs(Drift)
def _drift(step: Drift, use: Use) -> None:
    fight = use.fight
    for zone in tended(use):
        if fight.theater:
            fight.note(f"{zone.name} drifts {step.feet} ft away", use.me, ruling=True)
            continue
        (x, y), to = zones.centre(zone), _way(step, use, zone)
        if not step.carries and (to := _short_of_walls(fight, zone, to)) == (x, y):
            continue
        riders = [c for c in fight.creatures if step.carries and book.is_under(fight, c, zone)]
        way = [(i - x, j - y) for i, j in zones.path(zone, to)]
        zones.move(fight, zone, to)
        for each in riders:
            at = fight.room_near(_carried(fight, each, way), each.size, each)
            fight.place(each, at or each.at, use.me)


class Subside(Step):
    do: Literal["subside"]
    feet: Feet

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it is {self.feet} ft lower"


@performs(Subside)
def _subside(step: Subside, use: Use) -> None:
    for zone in tended(use):
        zone.params["tall"] = tall = max(0, int(zone.params["tall"]) - step.feet // CELL)
        use.fight.note(f"{zone.name} is {(tall + 1) * CELL} ft high", use.me)
