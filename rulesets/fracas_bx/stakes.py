"""An order is only declared. To show what it stands to do, it is played out at once."""

from fracas.offers import Order
from fracas_bx import sequence
from fracas_bx.state import Combatant, Fight, Step


def see_through(fight: Fight, order: Order[Combatant]) -> None:
    """As if nobody else moved or acted first, so an area catches those who are in it now."""
    flow, who = fight.flow, [order.actor.id]
    before = len(flow.deeds)
    order.offer.perform(order)
    flow.deeds = flow.deeds[before:]
    for deed in flow.deeds:
        deed.cell = None
    kinds = dict.fromkeys(deed.step for deed in flow.deeds)
    flow.steps = [Step("movement", who), *(Step(kind, who) for kind in kinds)]
    flow.cursor = 0
    while flow.step:
        sequence.advance(fight)
