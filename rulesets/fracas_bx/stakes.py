"""An order is only declared. To show what it stands to do, it is played out at once."""

from fracas.offers import Order
from fracas_bx import movement, sequence
from fracas_bx.orders import IF_IT_COMES
from fracas_bx.state import Combatant, Fight, Step


def _is_awaited(order: Order[Combatant]) -> bool:
    if not (order.targets and (preview := order.offer.preview)):
        return False
    return preview(order, order.target).summary.endswith(IF_IT_COMES)


def see_through(fight: Fight, order: Order[Combatant]) -> None:
    """As if nobody else moved or acted first, so an area catches those who are in it now.

    But a foe who can be struck only if it comes nearer is taken to do so.
    """
    is_awaited = _is_awaited(order)
    flow, who = fight.flow, [order.actor.id]
    before = len(flow.deeds)
    order.offer.perform(order)
    flow.deeds = flow.deeds[before:]
    for deed in flow.deeds:
        deed.cell = None
    if is_awaited:
        foe, place = order.target, movement.declared_place(fight, order.actor)
        foe.at = fight.room_near(place.at, foe.size, foe) or foe.at
    kinds = dict.fromkeys(deed.step for deed in flow.deeds)
    flow.steps = [Step("movement", who), *(Step(kind, who) for kind in kinds)]
    flow.cursor = 0
    while flow.step:
        sequence.advance(fight)
