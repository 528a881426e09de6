"""Shutting part of the enemy under a dome, to deal with the rest first."""

from math import fsum

from fracas.geometry.grid import Footprint, distance
from fracas.offers import Order, is_legal
from fracas_dnd5e import barriers, escapes, ploys, space
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL
from fracas_dnd5e.weighing import Weigher

_SHARE_OF_A_FOE = 0.4
"""Of its Hit Points: what it is worth to fight it later, and alone."""


def pen(turn: Weigher) -> Order[Combatant] | None:
    """Over the toughest enemy that no friend is near, if that beats its best action."""
    fight, me = turn.fight, turn.me
    ready = [each for each in turn.known.domes if turn.is_sensible(each[0])]
    if fight.theater or not ready or len(turn.enemies) < 2 or not me.pools["action"]:
        return None
    deed, feet = ready[0]
    radius, friends = feet // (2 * CELL), [me, *fight.allies(me)]
    fitting = (e for e in turn.enemies if e.size <= radius and not space.altitude(fight, e))
    apart = (e for e in fitting if all(distance(e, each) > radius + 1 for each in friends))
    if not (foe := max(apart, key=lambda each: each.pools["hp"], default=None)):
        return None
    at = foe.at[0] + foe.size // 2, foe.at[1] + foe.size // 2
    outside = [e for e in turn.enemies if distance(e, Footprint(at)) > radius + 1]
    if fsum(each.pools["hp"] for each in outside) < foe.pools["hp"] / 2:
        return None
    worth = _SHARE_OF_A_FOE * foe.pools["hp"] - ploys.slot_price(getattr(deed.action, "level", 0))
    if worth <= (now[0] if (now := turn.best_action()) else 0):
        return None
    order = Order(me, turn.offer(deed), cell=at, settings={"shape": f"ring-{feet}"})
    return order if is_legal(fight, order) else None


def release(turn: Weigher) -> Order[Combatant] | None:
    """Once its own wall hides every enemy that is left."""
    fight, me = turn.fight, turn.me
    own = any(zone.source == me.id for _, zone in barriers.standing(fight))
    if own and turn.enemies and all(barriers.between(fight, me, each) for each in turn.enemies):
        return turn.take(escapes.offers(fight, me), "drop-concentration")
    return None
