"""Images. One that screens hides what is behind it from all who have not seen through it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from pydantic import Field

from fracas.geometry.grid import Footprint, distance
from fracas.offers import Area, Offer
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import book, common, d20, economy, numbers, senses, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.lasting import lasts
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, COSTS
from fracas_dnd5e.use import Use


class Illusion(Barrier):
    """Ruling: the caster's side knows it for what it is. It hides only what it is as tall as."""

    do: Literal["illusion"]  # type: ignore[assignment]
    screens: bool = Field(default=False, description="It is big and solid enough to hide behind")

    def describe(self) -> str:
        return (
            f"an illusion{lasts(self.until)}{' that blocks sight' * self.screens}; touching it, or"
            " an action and an Investigation check, gives it away"
        )

    def hides(self, fight: Fight, zone: Zone, viewer: Combatant, target: Combatant) -> bool:
        if not self.screens or fight.theater or not _fools(fight, zone, viewer):
            return False
        top = int(zone.params["height"]) + int(zone.params["tall"]) + 1
        covered = viewer.height < top or book.is_under(fight, target, zone)
        fits = target.height + target.size <= top
        return covered and fits and senses.crosses(fight, viewer, target, fight.zone_cells(zone))

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterator[Offer[Combatant]]:
        if _fools(fight, zone, me):
            text = "An Investigation check, to find out whether it is real."
            study = common.Common(
                "", "other", "magnifying-glass", text, partial(_study, zone), partial(_unseen, zone)
            )
            yield common.offer(
                fight,
                me,
                f"study-{fight.state.zones.index(zone) + 1}",
                f"Study {zone.name}",
                study,
                COSTS["action"],
                economy.cannot_pay(fight, me, "action"),
                partial(economy.spend, fight, me, "action"),
            )

    def tend(self, fight: Fight, zone: Zone) -> None:
        for each in () if fight.theater else fight.within(fight.zone_cells(zone)):
            if _fools(fight, zone, each) and book.is_under(fight, each, zone):
                _discern(fight, zone, each)


def _middle(zone: Zone) -> Footprint:
    return Footprint(zones.centre(zone))


def _fools(fight: Fight, zone: Zone, me: Combatant) -> bool:
    if me.side == fight.by_id[zone.source or ""].side or f"known to {me.id}" in zone.params:
        return False
    true = numbers.sense(fight, me, "truesight")
    return not true or distance(me, _middle(zone)) * CELL * (not fight.theater) > true


def _unseen(zone: Zone, fight: Fight, me: Combatant) -> str:
    in_sight = fight.theater or any(fight.sees(me, Footprint(cell)) for cell in zone.cells)
    return "" if in_sight else "it is behind a wall"


def _discern(fight: Fight, zone: Zone, me: Combatant) -> None:
    zone.params[f"known to {me.id}"] = 1
    fight.note(f"{me.name} sees through {zone.name}", me)


def _study(zone: Zone, fight: Fight, me: Combatant) -> None:
    if d20.check(fight, me, "int", "investigation", int(zone.params["dc"])).success:
        _discern(fight, zone, me)


@tailors(Illusion)
def _tailor(step: Illusion, draft: Draft) -> None:
    draft.offer.role, aim = "other", draft.offer.aim
    if not (isinstance(aim, Area) and is_chosen(step, draft)):
        return
    if aim.shape.kind == "cube" and aim.shape.size > 1:
        sides = (Option(str(n * CELL), f"{n * CELL} ft") for n in range(aim.shape.size, 0, -1))
        aim.shape = aim.shape._replace(size=int(draft.ask("side", "Size", sides)) // CELL)


@performs(Illusion)
def _conjure(step: Illusion, use: Use) -> None:
    zone = zones.make(use, step, cells=use.area)
    side = int(use.settings.get("side", 0)) // CELL or int(zone.params["tall"])
    zone.params["tall"] = max(0, side - 1)
    if (region := step.area or use.action.area) and region.shape == "cube":
        zone.params |= {"shape": "cube", "size": side}  # so that it is whole again when moved
