"""Spells that show the caster what its own eyes cannot, such as Arcane Eye and Locate Creature."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from pydantic import Field

from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cell, Cells
from fracas.geometry.paths import Flood
from fracas.offers import Area, Offer, Order
from fracas.zones import Zone
from fracas_dnd5e import barriers, economy, space, zones
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.phrases import When, holds
from fracas_dnd5e.spells.aims import is_of_kind
from fracas_dnd5e.spells.enclosures import Ward
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, COSTS, Feet
from fracas_dnd5e.use import Use


def _sanctums(fight: Fight) -> Cells:
    """Where no sensor may be: in a fixed ward that nothing teleports into or out of."""
    cells = 0
    for ward, zone in barriers.standing(fight):
        is_sealed = isinstance(ward, Ward) and ward.teleports == "never" and not ward.follows
        cells |= fight.zone_cells(zone) if is_sealed else 0
    return cells


class Sensor(Barrier):
    """An effect of the same spell with the flag `borrowed-eyes` sees from it."""

    do: Literal["sensor"]  # type: ignore[assignment]
    flies: Feet = Field(description="For a Bonus Action, round any walls")
    darkvision: Feet = 0
    borrows: bool = Field(default=False, description="It has its maker’s senses, not its own")

    def describe(self) -> str:
        if self.borrows:
            return "a sensor, from which you see with your own senses"
        return (
            f"an eye with Darkvision {self.darkvision} ft; a Bonus Action moves it {self.flies} ft"
        )

    def _within_reach(self, fight: Fight, zone: Zone) -> Cells:
        start, solid = fight.board.grid.one(zones.centre(zone)), _sanctums(fight)
        for wall, other in barriers.standing(fight):
            solid |= fight.zone_cells(other) if getattr(wall, "stops", 0) is True else 0
        ways = Flood(fight.board, start, budget=self.flies // CELL, solid=solid, rough_cost=1)
        return ways.reached

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterator[Offer[Combatant]]:
        if me.id != zone.source or fight.theater or not self.flies:
            return
        grid, reached = fight.board.grid, self._within_reach(fight, zone)

        def why_not_at(cell: Cell) -> str:
            return f"it has no way there of {self.flies} ft or less" * (not grid.has(reached, cell))

        yield Offer(
            f"move-{zone.kind}",
            f"Move {zone.name}",
            partial(_steer, fight, zone),
            cost=COSTS["bonus-action"],
            aim=Area(Shape("box", 1), grid.width + grid.height, why_not_at=why_not_at, blind=True),
            why_not=economy.cannot_pay(fight, me, "bonus-action"),
            icon=zone.icon,
            text=f"Up to {self.flies} ft, in or out of your sight.",
        )


def _steer(fight: Fight, zone: Zone, order: Order[Combatant]) -> None:
    assert order.cell
    economy.spend(fight, order.actor, "bonus-action")
    zones.move(fight, zone, order.cell)


@performs(Sensor)
def _open_eye(step: Sensor, use: Use) -> None:
    if (
        use.cell
        and not use.fight.theater
        and use.fight.board.grid.has(_sanctums(use.fight), use.cell)
    ):
        use.fight.note(f"{use.action.name} fails: no sensor can appear there", use.me)
        return
    params = zones.make(use, step).params
    params |= {"scries": 1} if step.borrows else {"scries": 1, "darkvision": step.darkvision}


class Locate(Step):
    """After `name-kind`: its steps are run on the nearest of that kind that is in its own form."""

    do: Literal["locate"]
    affects: When = ()
    steps: Steps = Field(min_length=1)

    def describe(self) -> str:
        return f"to the nearest of that kind: {describe(self.steps)}"


@performs(Locate)
def _locate(step: Locate, use: Use) -> None:
    fight, me, kind = use.fight, use.me, use.params.get("kind", "enemy")
    here = (c for c in fight.creatures if c.present and c is not me and not space.is_away(fight, c))
    itself = (c for c in here if not c.true_form and "petrified" not in c.conditions)
    findable = (c for c in itself if holds(step.affects, Context(fight, me, c)))
    if found := [each for each in findable if is_of_kind(fight, each, kind, me)]:
        use.run_on(min(found, key=partial(space.apart, me)), step.steps)
    else:
        fight.note(f"{me.name} senses no such creature", me)
