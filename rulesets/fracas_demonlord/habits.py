"""What the app does besides trading blows: a creature's favourite move, and the odd need."""

from collections.abc import Iterable
from itertools import chain

from fracas.geometry.grid import Footprint, distance
from fracas.movement import Walk
from fracas.offers import Offer, Order, Targets, legal_targets
from fracas_demonlord import (
    aid,
    concentration,
    economy,
    hands,
    hiding,
    maneuvers,
    mounts,
    moves,
    options,
)
from fracas_demonlord.statblocks import Monster
from fracas_demonlord.state import Character, Fight, Turn

_LEAVES = {"knock-down": "prone", "distract": "distracted", "feint": "feinted"}


def _first(
    fight: Fight, me: Character, offers: Iterable[Offer[Character]]
) -> Order[Character] | None:
    """The first of them that can be taken, on its first legal target."""
    for offer in offers:
        aim = offer.aim
        targets = list(legal_targets(fight, aim))[:1] if isinstance(aim, Targets) else []
        if not offer.why_not and (targets or not aim):
            return Order(me, offer, targets)
    return None


def follow_through(fight: Fight, me: Character, turn: Turn) -> Order[Character] | None:
    """After an escape, use the safe movement to get clear."""
    if fight.theater or not (turn.onward and turn.onward.safe and (enemies := fight.enemies(me))):
        return None
    for offer in moves.onward_offers(fight, me):
        assert isinstance(offer.aim, Walk)
        at = max(
            fight.board.grid.unpack(offer.aim.reach(fight, me)[1]),
            key=lambda cell: min(distance(Footprint(cell, me.size), enemy) for enemy in enemies),
        )
        if at != me.at and not offer.why_not:
            return Order(me, offer, cell=at)
    return None


def colour(fight: Fight, me: Character, order: Order[Character] | None) -> Order[Character] | None:
    """The order that it gives in place of the plain one."""
    if "concentrating" in me.conditions and (upkeep := _keep_up(fight, me)):
        return upkeep
    if order is None:
        return _otherwise(fight, me)
    if order.offer.role in ("move", "dash") and "mounted" not in me.conditions:
        return _first(fight, me, mounts.mount_offers(fight, me)) or order
    habit = me.stats.habit if isinstance(me.stats, Monster) else None
    if not habit or order.offer.role != "attack" or not isinstance(order.offer.aim, Targets):
        return order
    if habit in options.ALL:
        settings = (each for each in order.offer.settings if each.key == "option")
        if any(option.id == habit for each in settings for option in each.options):
            order.settings["option"] = habit
        return order
    # A move that deals no damage is kept to every other round, so that the fight gets on.
    if fight.state.round % 2 == 0:
        return order
    if habit == "hide":
        return _first(fight, me, hiding.hide_offers(fight, me)) or order
    return _maneuver(fight, me, habit, order.target) or order


def _maneuver(fight: Fight, me: Character, kind: str, target: Character) -> Order[Character] | None:
    offer = maneuvers.maneuver_offer(fight, me)
    aim = offer.under({"kind": kind}).aim
    assert isinstance(aim, Targets)
    pointless = _LEAVES.get(kind) in target.conditions or not fight.allies(me)
    if offer.why_not or aim.why_not(target) or pointless:
        return None
    return Order(me, offer, [target], settings={"kind": kind})


def _keep_up(fight: Fight, me: Character) -> Order[Character] | None:
    """Concentrate on a spell that would lapse, while friends are left to profit by it."""
    lapsing = [
        effect
        for effect in concentration.kept_up(fight, me)
        if effect.kind != "concentrating" and effect.until and effect.until.count == 1
    ]
    fighters = [ally for ally in fight.allies(me) if "concentrating" not in ally.conditions]
    if (
        lapsing
        and len(fighters) > 1
        and any(fight.by_id[e.target].side != me.side for e in lapsing)
    ):
        return _first(fight, me, concentration.concentrate_offers(fight, me))
    return None


def _otherwise(fight: Fight, me: Character) -> Order[Character] | None:
    """With nobody to attack and nowhere to go."""
    escapes = (offer for offer in maneuvers.grip_offers(fight, me) if offer.id == "escape")
    potions = (offer for offer in aid.potion_offers(fight, me) if offer.id == "retrieve")
    needs = chain(hiding.find_offers(fight, me), escapes, potions)
    return _first(fight, me, needs) or _rearm(fight, me) or _brace(fight, me)


def _rearm(fight: Fight, me: Character) -> Order[Character] | None:
    """Take out a stowed weapon that was never reloaded, so that it can be."""
    if economy.turn(fight, me).actions and (stowed := set(me.unloaded).difference(me.held)):
        for offer in hands.draw_offers(fight, me):
            wanted = next((o.id for o in offer.settings[0].options if o.id in stowed), "")
            if wanted and not offer.why_not:
                return Order(me, offer, settings={"weapon": wanted})
    return None


def _brace(fight: Fight, me: Character) -> Order[Character] | None:
    """Defend lasts only for this round, so it needs an enemy who has yet to go."""
    turn = economy.turn(fight, me)
    if turn.actions and not turn.complex_used and not all(e.gone for e in fight.enemies(me)):
        return _first(fight, me, [aid.defend_offer(fight, me)])
    return None
