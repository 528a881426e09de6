"""Darkness, Daylight and other lasting light: each dispels lesser spells of the other kind."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from pydantic import Field

from fracas.effects import Effect
from fracas.geometry.grid import Cells, Footprint
from fracas.offers import Offer, Order
from fracas.zones import Zone
from fracas_dnd5e import book, casting, economy, lasting, numbers, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.spells.dispelling import unravel
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, COSTS
from fracas_dnd5e.use import Use


def _lights(fight: Fight) -> Iterator[tuple[Effect | Zone, Cells]]:
    """All that gives light, and how far even its Dim Light goes."""
    grid = fight.board.grid
    for zone in fight.state.zones:
        ground, host = book.ground_of(zone), fight.by_id.get(zone.around or "")
        cells = fight.zone_cells(zone) if ground.light in ("bright", "dim") else 0
        if ground.shines:
            cells |= grid.around(host or Footprint(zones.centre(zone)), 2 * ground.shines // CELL)
        yield zone, cells
    for me in book.roster(fight).lit:
        reach: dict[Effect, int] = {}
        for key in ("light", "has:glow"):
            for clause, context in book.clauses(fight, me, key):
                if effect := context.held.effect:
                    feet = 2 * (clause.set or 0) + numbers.flat(clause, context)
                    reach[effect] = reach.get(effect, 0) + feet
        yield from ((effect, grid.around(me, feet // CELL)) for effect, feet in reach.items())


def _shadows(fight: Fight) -> Iterator[tuple[Effect | Zone, Cells]]:
    dark = (z for z in fight.state.zones if book.ground_of(z).light in ("dark", "magical-dark"))
    return ((zone, fight.zone_cells(zone)) for zone in dark)


def _dispel(fight: Fight, area: Cells, level: int, *, shadows: bool) -> None:
    for made, cells in list(_shadows(fight) if shadows else _lights(fight)):
        spell = casting.ongoing(fight, made.params)
        standing = made in fight.state.zones or made in fight.state.effects
        if spell and standing and cells & area and int(made.params.get("slot", 0)) <= level:
            fight.note(f"{spell.name} is dispelled by the {'light' if shadows else 'dark'}")
            if "link" in made.params and made.source:
                lasting.drop_concentration(fight, fight.by_id[made.source])
            unravel(fight, made)


def _set_down(fight: Fight, zone: Zone, order: Order[Combatant]) -> None:
    me = order.actor
    zone.cells, zone.around = list(fight.board.grid.unpack(fight.zone_cells(zone))), None
    zone.params |= {"x": me.at[0], "y": me.at[1], "height": me.height}


class Radiance(Barrier):
    """If it `follows`, it is on something that its creature carries, and can cover or set down."""

    do: Literal["radiance"]  # type: ignore[assignment]
    dispels: int | None = Field(
        default=None, ge=0, le=9, description="The highest level of the opposite that it ends"
    )

    def describe(self) -> str:
        ends = f"; it dispels the opposite, up to level {self.dispels}" * bool(self.dispels)
        return super().describe() + ends

    def tend(self, fight: Fight, zone: Zone) -> None:
        if self.dispels is not None:
            _dispel(fight, fight.zone_cells(zone), self.dispels, shadows=self.light == "bright")

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterator[Offer[Combatant]]:
        if zone.around == me.id:
            is_free = not (me.interacted or numbers.incapacitated(me))
            yield Offer(
                f"cover-{fight.state.zones.index(zone) + 1}",
                f"{'Uncover' if 'uncovered' in zone.params else 'Cover'} {zone.name}",
                partial(self._toggle, fight, zone),
                cost=COSTS["free" if is_free else "action"],
                why_not="" if is_free else economy.cannot_pay(fight, me, "action"),
                icon=lasting.ICON,
                text="An object interaction. While it is covered, the spell reaches nothing.",
            )
        if zone.around == me.id and "uncovered" not in zone.params:
            yield Offer(
                f"set-down-{fight.state.zones.index(zone) + 1}",
                f"Set down {zone.name}",
                partial(_set_down, fight, zone),
                cost=COSTS["free"],
                icon=lasting.ICON,
                text="It stays here from now on.",
            )

    def _toggle(self, fight: Fight, zone: Zone, order: Order[Combatant]) -> None:
        me, params = order.actor, zone.params
        if me.interacted:
            economy.spend(fight, me, "action")
        me.interacted = True
        if "uncovered" in params:
            params["rule"] = params.pop("uncovered")
        else:
            hidden = Radiance(do="radiance", follows=True)
            params["uncovered"], params["rule"] = params["rule"], hidden.written
        ground = book.ground_of(zone)
        zone.look, zone.reach = ground.look, ground.area.size // CELL if ground.area else 0
        fight.forget()
        lasting.settle(fight)


@tailors(Radiance)
def _carried(step: Radiance, draft: Draft) -> None:
    if step.follows and draft.deed.action.area and is_chosen(step, draft):
        draft.offer.aim = None


@performs(Radiance)
def _shine(step: Radiance, use: Use) -> None:
    zone = zones.make(use, step)
    if step.follows and use.action.area:
        use.area = use.fight.zone_cells(zone)
    lasting.settle(use.fight)


class DispelDarkness(Step):
    """In `first` or `then`."""

    do: Literal["dispel-darkness"]

    def describe(self) -> str:
        return "any spell’s Darkness in the area is dispelled"


performs(DispelDarkness)(lambda step, use: _dispel(use.fight, use.area, 9, shadows=True))
