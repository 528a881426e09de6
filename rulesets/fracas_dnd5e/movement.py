"""Moving, crawling, standing up, and the Opportunity Attacks that moving provokes."""

from collections.abc import Iterator
from functools import partial

from fracas.movement import Walk
from fracas.offers import MOVE, Offer, Order
from fracas_dnd5e import economy, hiding
from fracas_dnd5e.conditions import can_see, immune, impose, incapacitated, speed
from fracas_dnd5e.resolution import Use
from fracas_dnd5e.statblocks import Action
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, SIZE_RANK

_NO_SPEED = "its Speed is 0"


def _walk(me: Combatant) -> Walk[Combatant]:
    side, rank = me.side, SIZE_RANK[me.stats.size]

    def slows(other: Combatant) -> bool:
        return other.side != side and other.stats.size != "tiny"

    def blocks(other: Combatant) -> bool:
        alike = abs(SIZE_RANK[other.stats.size] - rank) < 2
        return alike and slows(other) and not incapacitated(other)

    def threat(enemy: Combatant) -> int:
        action = economy.can_react(enemy) and can_see(enemy, me) and _weapon_ready(enemy)
        return (action.reach or 0) // CELL if action else 0

    crawling = "prone" in me.conditions
    return Walk(
        economy.movement_left(me) // CELL,
        blocks,
        slows,
        None if "disengaged" in me.conditions else threat,
        1 + crawling,
        2 + crawling,
        me.moved > 0,
        lambda: (speed(me), "prone" in me.conditions),
    )


def move_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    walk, prone, pace = _walk(me), "prone" in me.conditions, speed(me)
    left = economy.movement_left(me)
    held = "" if pace else _NO_SPEED
    yield Offer(
        MOVE,
        "Crawl" if prone else "Move",
        partial(_move, fight),
        "move",
        f"{left} ft",
        walk,
        held or ("too little movement is left" if walk.budget < walk.cost else ""),
        "walking-boot",
        "Every foot costs one extra." if prone else "Split it round your actions as you like.",
    )
    if prone:
        short = f"it takes {pace // 2} ft, with {left} ft left" if left < pace // 2 else ""
        yield Offer(
            "stand",
            "Stand up",
            partial(_stand, fight),
            "ready",
            f"{pace // 2} ft",
            None,
            held or short,
            "person",
            "Spend half your Speed to stop being Prone.",
        )
    elif not immune(me, "prone"):
        text = "Harder to hit from afar, and easier from beside you."
        drop = partial(_drop_prone, fight)
        yield Offer("drop-prone", "Drop prone", drop, "other", "Free", None, held, "falling", text)


def _stand(fight: Fight, order: Order[Combatant]) -> None:
    order.actor.moved += speed(order.actor) // 2
    fight.clear(order.actor, "prone")


def _drop_prone(fight: Fight, order: Order[Combatant]) -> None:
    impose(fight, order.actor, "prone", order.actor)


def _move(fight: Fight, order: Order[Combatant]) -> None:
    me, walk = order.actor, order.offer.aim
    assert isinstance(walk, Walk) and order.route
    asked: list[Combatant] = []

    def provoke(enemy: Combatant) -> None:
        if enemy not in asked:
            asked.append(enemy)
            _opportunity_attack(fight, enemy, me)

    me.moved += walk.travel(fight, me, order.route, provoke) * CELL
    hiding.notice(fight, but=me)


def _weapon_ready(me: Combatant) -> Action | None:
    for action in me.stats.melee_attacks:
        if not action.carried or me.pools[action.id]:
            return action
    return None


def _opportunity_attack(fight: Fight, me: Combatant, mover: Combatant) -> None:
    action = _weapon_ready(me)
    assert action
    use, text = Use(fight, me, action, mover), ""
    if fight.tape:
        odds = use.preview()
        text = (
            f"{mover.name} is leaving {me.name}’s reach. Spend the Reaction on one {action.name}"
            f" attack? {odds.chance:.0%} to hit, {odds.summary}."
        )
    wanted = fight.confirm(me, "opportunity-attack", "Opportunity Attack", text)
    # The game master may have moved or removed either while the question was open.
    reach = (action.reach or 0) // CELL
    if wanted and mover.present and not (incapacitated(me) or fight.out_of_reach(me, mover, reach)):
        me.pools["reaction"] = 0
        fight.acted(me, f"Opportunity Attack: {action.name}", [mover])
        use.resolve()
