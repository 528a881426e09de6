"""Whom the app puts in the spotlight, and what it spends Fear on."""

from collections.abc import Sequence

from fracas.offers import Order
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_daggerheart.state import MAX_FEAR, Character, Fight

_SPOTLIGHTS_BOUGHT = 2
"""In one GM turn, so that the players are not left watching."""
_WORTH_MOVING_FOR = 1.2


def decide(fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
    """The spotlight goes to whoever has waited longest and has something to do with it."""
    flow = fight.flow
    if mover := next((me for me in actors if me.id == flow.mover), None):
        return (policy is smart and _attack(Planner(fight, mover))) or policy(fight, mover)
    waiting = sorted(actors, key=lambda me: me.last_spotlight)
    piling_up = fight.state.pools["fear"] > MAX_FEAR // 2
    if sum(flow.taken.values()) <= _SPOTLIGHTS_BOUGHT or piling_up:
        if policy is smart:
            order = _smart(fight, waiting, may_close=not flow.gm or flow.free or piling_up)
        else:
            orders = (policy(fight, me) for me in waiting)
            order = next((each for each in orders if each.offer.role != "end"), None)
        if order:
            return order
    return Planner(fight, waiting[0]).finish()


def _smart(fight: Fight, waiting: list[Character], *, may_close: bool) -> Order[Character] | None:
    """A spotlight spent only on closing in risks a roll or costs a Fear, so it comes last."""
    planners = []
    for me in waiting:
        planners.append(planner := Planner(fight, me))
        if order := _attack(planner) or (planner.simple("dash") if may_close else None):
            return order
    return next(filter(None, map(_close_in, planners)), None) if may_close else None


def _attack(planner: Planner[Character]) -> Order[Character] | None:
    """An attack, or the move that leads to a clearly better one in the same spotlight."""
    now, moves = planner.best_action(), planner.enabled("move")
    later = planner.best_position(moves[0]) if moves else None
    if later and (not now or later[0] > _WORTH_MOVING_FOR * now[0]):
        return later[1]
    return now and now[1]


def _close_in(planner: Planner[Character]) -> Order[Character] | None:
    """Sprint only as far as its attack needs, so that an archer keeps its distance."""
    for sprint in planner.enabled("dash"):
        if sprint.aim and (found := planner.best_position(sprint)):
            return found[1]
    return planner.best()
