"""What Dissonant Whispers and Command make a creature do at once."""

from typing import Literal

from fracas.geometry.grid import Footprint, distance
from fracas.movement import Walk, spread
from fracas.offers import Order, carry_out
from fracas_dnd5e import dropping, economy, movement, numbers, walks
from fracas_dnd5e.monsters.acting import perils
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.state import Interlude
from fracas_dnd5e.use import Use


class TakeFlight(Step):
    do: Literal["take-flight"]

    def describe(self) -> str:
        return "must spend its Reaction, if it has one, to move as far from you as it can"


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
    offer.aim.barred |= perils(fight, me)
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
