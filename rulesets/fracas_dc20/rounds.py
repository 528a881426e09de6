"""From the end of one turn to the start of the next, and clearing up after each action."""

from collections.abc import Callable

from fracas.offers import END, Offer, Order
from fracas_dc20 import conditions, economy, health, riders, support
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight, TurnStarted, hooks


def advance(fight: Fight) -> None:
    flow, turns = fight.flow, profile(fight).turns
    if flow.swapped and flow.current:
        me = fight.by_id[flow.current]
        flow.swapped, flow.under_way = False, me.present
    else:
        if flow.current:
            _end_turn(fight, fight.by_id[flow.current])
            if turns.end_round and not flow.to_come():
                turns.end_round(fight)
        me = flow.pass_on(fight)
    if me.id in flow.begun:
        flow.begun.remove(me.id)
        fight.phase(f"{me.name}’s turn resumes")
    elif me.present:
        _start_turn(fight, me)
    else:
        fight.announce("turn-start", me)  # what it gave others still runs out
        tidy(fight)


def _end_turn(fight: Fight, me: Combatant) -> None:
    if me.conditions:
        riders.repeat_saves(fight, me)
    economy.forget_turn(me)
    fight.announce("turn-end", me)
    tidy(fight)
    profile(fight).turns.end(fight, me)


def _start_turn(fight: Fight, me: Combatant) -> None:
    fight.begin_turn(me)
    fight.turns -= health.on_deaths_door(me)  # a forecast counts the turns begun above 0 HP
    economy.forget_turn(me)
    hooks.fire(fight, TurnStarted(me))
    tidy(fight)
    profile(fight).turns.start(fight, me)
    tidy(fight)
    support.sustain(fight, me)


def tidy(fight: Fight) -> None:
    """End what can no longer be kept up, and give back the AP of conditions that have ended."""
    conditions.let_go(fight)
    for me in fight.creatures:
        if me.ap_cut and me.present:
            profile(fight).health.settle(fight, me, None)


def followed_up(fight: Fight, offer: Offer[Combatant]) -> Offer[Combatant]:
    """The offer, with what follows every action."""
    perform, tailor = offer.perform, offer.tailor
    offer.perform = lambda order: _carry_out(fight, perform, order)
    if tailor:
        offer.tailor = lambda settings: followed_up(fight, tailor(settings))
    return offer


def _carry_out(
    fight: Fight, perform: Callable[[Order[Combatant]], None], order: Order[Combatant]
) -> None:
    me = order.actor
    hiding, taken = fight.effects_on(me, "hidden") if me.conditions else [], len(me.taken)
    rushed = "rushing" in me.conditions
    perform(order)
    # A Swift Strike is paid for at first, and has resolved once its attack is made.
    resolved = rushed if rushed != ("rushing" in me.conditions) else len(me.taken) > taken
    if hiding and resolved and profile(fight).acting_reveals:
        conditions.end(fight, hiding)
    tidy(fight)


def end_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    def end(_: Order[Combatant]) -> None:
        fight.flow.under_way = False

    return Offer(END, "End turn", end, "end", why_not=profile(fight).turns.why_not_end(fight, me))
