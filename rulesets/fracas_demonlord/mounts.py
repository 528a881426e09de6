"""Riding. Two creatures cannot share a square here, so a steed keeps beside its rider."""

from collections.abc import Iterator
from functools import partial

from fracas.geometry.grid import Footprint, distance
from fracas.movement import no_room, spread
from fracas.offers import Offer, Order, Targets
from fracas_demonlord import afflictions, economy
from fracas_demonlord.state import Character, Fight, Settled, hooks, sources


def is_ridden(fight: Fight, me: Character) -> bool:
    return "steed" in me.stats.hook_keys and any(
        effect.kind == "mounted" and effect.source == me.id for effect in fight.state.effects
    )


def bring_beside(fight: Fight, follower: Character, leader: Character) -> bool:
    """Put it next to the leader, as near as may be to where it was. False if there is no room."""
    if distance(follower, leader) <= 1:
        return True
    grid = fight.board.grid
    around = grid.unpack(grid.around(leader, 1, follower.size))
    for at in sorted(around, key=lambda cell: spread(cell, follower.at)):
        if not no_room(fight, follower, at) and fight.sees(Footprint(at, follower.size), leader):
            fight.place(follower, at, leader)
            return True
    return False


def why_not(fight: Fight, me: Character, steed: Character) -> str:
    if "steed" not in steed.stats.hook_keys or steed.side != me.side:
        return "not a willing steed"
    if steed.stats.size <= me.stats.size:
        return "too small to ride"
    if is_ridden(fight, steed):
        return "already ridden"
    return "prone" if "prone" in steed.conditions else fight.out_of_reach(me, steed, me.size)


def mount_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def mount(order: Order[Character]) -> None:
        if order.target is not me:
            fight.apply(me, "mounted", order.target)

    if "mounted" in me.conditions:
        offer: Offer[Character] = Offer(
            "dismount", "Dismount", lambda _: fight.clear(me, "mounted"), text="Get off the steed."
        )
    elif any("steed" in ally.stats.hook_keys for ally in fight.allies(me)):
        aim, text = Targets(partial(why_not, fight, me)), "Ride a steed in reach, at its Speed."
        down = f"{me.name} is prone" * ("prone" in me.conditions)
        why = afflictions.why_held(fight, me) or down
        offer = Offer("mount", "Mount", mount, aim=aim, why_not=why, text=text)
    else:
        return
    offer.icon = "cavalry"
    yield economy.priced(fight, me, "mount", offer)


@hooks.on(Settled, "bystander", "mounted")
def keep_the_saddle(fight: Fight, me: Character, _: Settled) -> None:
    steed = next(iter(sources(fight, me, "mounted")), None)
    if steed and (steed.state != "up" or "prone" in steed.conditions):
        afflictions.afflict(fight, me, "prone", None, None)
    if not steed or not steed.present or "prone" in me.conditions:
        fight.clear(me, "mounted")
    elif not bring_beside(fight, steed, me):
        fight.note(f"{steed.name} cannot follow there", me)
        fight.clear(me, "mounted")
