"""What Dissonant Whispers and Command make a creature do at once."""

from typing import Literal

from fracas.geometry.grid import Cells, Footprint, distance
from fracas.movement import Walk, spread
from fracas.offers import Order, carry_out
from fracas_dnd5e import book, dropping, economy, movement, numbers, walks
from fracas_dnd5e.moments import Context, Held
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.steps import Save
from fracas_dnd5e.state import Combatant, Fight, Interlude
from fracas_dnd5e.use import Use


class TakeFlight(Step):
    do: Literal["take-flight"]

    def describe(self) -> str:
        return "must spend its Reaction, if it has one, to move as far from you as it can"


def _perils(fight: Fight, me: Combatant) -> Cells:
    """Ruling: the safest route enters no area that strikes at those in it."""
    cells = 0
    for zone in fight.state.zones:
        ground, maker = book.ground_of(zone), fight.by_id.get(zone.source or "", me)
        steps = (each for t in ground.triggers for step in t.steps for each in step.inner())
        strikes = any(each.is_harm or isinstance(each, Save) for each in steps)
        if strikes and zone not in fight.zones_at(me):
            aimed = holds(ground.affects, Context(fight, maker, me, held=Held("", zone=zone)))
            cells |= fight.zone_cells(zone) if aimed else 0
    return cells


@performs(TakeFlight)
def _take_flight(step: TakeFlight, use: Use) -> None:
    fight, me = use.fight, use.target
    if not economy.can_react(fight, me):
        return
    economy.spend(fight, me, "reaction")
    feet = numbers.speed(fight, me, walks.modes(fight, me)[0])
    fight.note(f"{me.name} spends its Reaction to flee up to {feet} ft", me)
    offer = movement.move_offer(fight, me, Interlude(me.id, use.action.name, movement=feet))
    if offer.why_not or fight.theater or not isinstance(offer.aim, Walk):
        return
    offer.aim.barred |= _perils(fight, me)
    places = [me.at, *fight.board.grid.unpack(offer.aim.reach(fight, me)[1])]
    best = min(
        places, key=lambda at: (-distance(Footprint(at, me.size), use.me), spread(at, me.at))
    )
    if best != me.at:
        carry_out(fight, Order(me, offer, cell=best))


class DropHeld(Step):
    do: Literal["drop-held"]

    def describe(self) -> str:
        return "drops what it holds"


performs(DropHeld)(lambda step, use: dropping.let_fall(use.fight, use.target))
