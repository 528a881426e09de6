"""How the app gives orders that will be carried out later, and whom it leaves alone."""

from collections.abc import Sequence

from fracas.offers import MOVE, Order, Targets
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_bx import attacks, movement
from fracas_bx.state import Combatant, Fight


def decide(fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
    me = next((me for me in actors if me.begun), actors[0])
    with movement.as_declared(fight, me.side):
        return _smart(fight, me) if policy is smart else policy(fight, me)


def _smart(fight: Fight, me: Combatant) -> Order[Combatant]:
    planner = Planner(fight, me)
    everyone = planner.enemies
    planner.enemies = [foe for foe in everyone if foe.able]
    order = planner.best()
    if order is None and not me.begun and len(everyone) > len(planner.enemies):
        planner.enemies = everyone  # the helpless are all that it can get at
        order = planner.best()
    if order is None:
        return planner.finish()
    if order.offer.id == MOVE and (now := planner.best_action()):
        # A declared square goes stale when the foe moves first; a declared foe does not.
        aim = now[1].offer.aim
        if isinstance(aim, Targets) and aim.reach == 1:
            order = now[1]
    if order.targets and _spoken_for(fight, me.side, order.target):
        planner.enemies = [foe for foe in planner.enemies if not _spoken_for(fight, me.side, foe)]
        if other := planner.best_action():
            return other[1]
    return order


def _spoken_for(fight: Fight, side: str, foe: Combatant) -> bool:
    """Whether the attacks that the side has declared on it are expected to kill it."""
    expected = 0.0
    for strike in fight.flow.strikes:
        if strike.target == foe.id and (by := fight.by_id[strike.by]).side == side:
            expected += attacks.preview(fight, by, by, by.attack(strike.attack), foe).worth
    return expected >= foe.pools["hp"]
