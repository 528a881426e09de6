"""Moving, dashing and disengaging; standing, dropping and doors."""

from collections.abc import Iterator
from functools import partial

from fracas.doors import door_offers
from fracas.geometry.grid import Cell, Cells, distance
from fracas.geometry.paths import Flood, Route
from fracas.movement import Walk
from fracas.narration import count
from fracas.offers import MOVE, Offer, Order
from fracas_demonlord import afflictions, attacks, economy, mounts
from fracas_demonlord.state import Character, Deed, Fight, hooks, sources


def _blocks(me: Character, steeds: list[Character], other: Character) -> bool:
    """Friend or foe, only the prone, the tiny and the much larger can be passed through."""
    size = other.stats.size
    passable = "prone" in other.conditions or size <= 0.25 or size >= me.stats.size + 2
    return not (passable or other in steeds)


class _Tethered(Walk[Character]):
    """A grabbed creature's: it may close in or circle, but ends no further from its grabber."""

    def _slack(self, fight: Fight, me: Character) -> Cells:
        grid = fight.board.grid
        places = grid.all
        for anchor in afflictions.anchors(fight, me):
            places &= grid.around(anchor, distance(me, anchor), me.size)
        return places

    def flood(
        self, fight: Fight, me: Character, budget: int, until: Cells = 0
    ) -> tuple[Flood, Cells]:
        flood, ends = super().flood(fight, me, budget, until)
        return flood, ends & self._slack(fight, me)

    def route(self, fight: Fight, me: Character, goal: Cell) -> tuple[Route | None, str]:
        route, why_not = super().route(fight, me, goal)
        if route and not fight.board.grid.has(self._slack(fight, me), goal):
            return route, f"{me.name} is grabbed, and cannot move away"
        return route, why_not


def walk(fight: Fight, me: Character, yards: int, *, safe: bool = False) -> Walk[Character]:
    cost = 2 if "prone" in me.conditions else 1
    safe = safe or "nimble" in me.stats.hook_keys
    kind = _Tethered if "grabbed" in me.conditions else Walk
    return kind(
        yards,
        partial(_blocks, me, sources(fight, me, "mounted")),
        threat=None if safe else partial(attacks.threat, fight, me),
        cost=cost,
        rough_cost=2 * cost,
        moved=bool((turn := fight.flow.turn_of(me)) and turn.moved),
        mobility=lambda: (
            afflictions.speed(fight, me),
            "prone" in me.conditions,
            afflictions.anchors(fight, me),
        ),
    )


def why_stuck(fight: Fight, me: Character) -> str:
    if afflictions.speed(fight, me):
        return ""
    return afflictions.why_held(fight, me) or f"{me.name}’s Speed is 0"


def travel(fight: Fight, me: Character, way: Walk[Character], route: Route) -> int:
    spent = way.travel(fight, me, route, partial(attacks.free_attack, fight, me))
    if spent and me.state == "up":
        hooks.fire(fight, Deed(me, "moves"))
    return spent


def _go(fight: Fight, order: Order[Character]) -> None:
    assert isinstance(order.offer.aim, Walk) and order.route
    turn = economy.turn(fight, order.actor)
    spent = travel(fight, order.actor, order.offer.aim, order.route)
    if order.offer.id == MOVE:
        turn.walked += spent


def _walk_offer(
    fight: Fight, me: Character, key: str, label: str, way: Walk[Character], icon: str, text: str
) -> Offer[Character]:
    why_not = why_stuck(fight, me)
    if not why_not and way.budget < way.cost:
        why_not = "there is not a yard of movement in it"
    return Offer(key, label, partial(_go, fight), "other", "", way, why_not, icon, text)


def move_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    rules, speed = economy.of(fight), afflictions.speed(fight, me)
    way = walk(fight, me, rules.yards(speed, economy.turn(fight, me)))
    move = _walk_offer(fight, me, MOVE, rules.move, way, "walking-boot", "Move up to your Speed.")
    move.role = "move"
    yield economy.priced(fight, me, "move", move)
    yield dash_offer(fight, me)
    if "prone" in me.conditions:
        stand, text = partial(_stand, fight), "Get up from prone."
        offer = Offer("stand", "Stand up", stand, "ready", icon="body-balance", text=text)
        yield economy.priced(fight, me, "stand", offer)
    for door in door_offers(fight, me):
        yield economy.priced(fight, me, "minor", door)


def dash_offer(fight: Fight, me: Character) -> Offer[Character]:
    label, text = economy.of(fight).dash, "Move up to twice your Speed."
    way = walk(fight, me, 2 * afflictions.speed(fight, me))
    offer = _walk_offer(fight, me, label.lower(), label, way, "sprint", text)
    offer.role = "dash"
    return economy.priced(fight, me, "complex", offer)


def disengage_offer(fight: Fight, me: Character) -> Offer[Character]:
    rules = economy.of(fight)
    yards = rules.safe_yards(afflictions.speed(fight, me))
    way = walk(fight, me, 1 if yards is None else yards, safe=True)
    if yards is None:
        way.cost = way.rough_cost = 1
    text, label = f"Move {count(way.budget, 'yard')} without free attacks.", rules.disengage
    offer = _walk_offer(fight, me, label.lower(), label, way, "dodging", text)
    return economy.priced(fight, me, "simple", offer)


def onward_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    """What is left of a charge, or what an escape or a pull has earned."""
    if not ((turn := fight.flow.turn_of(me)) and (onward := turn.onward)):
        return

    def go(order: Order[Character]) -> None:
        turn.onward = None
        _go(fight, order)
        towed = fight.by_id.get(onward.towing)
        if towed and towed.present and me.state == "up":
            mounts.bring_beside(fight, towed, me)

    way = walk(fight, me, onward.yards, safe=onward.safe)
    if threat := way.threat:  # whoever is dragged along is never left behind
        way.threat = lambda enemy: 0 if enemy.id == onward.towing else threat(enemy)
    text = f"Move up to {count(onward.yards, 'yard')} as part of the last action."
    label = "Drag" if onward.towing else "Move on"
    offer = _walk_offer(fight, me, "onward", label, way, "footsteps", text)
    offer.perform, offer.role = go, "move"
    yield economy.priced(fight, me, "free", offer)


def drop_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def drop(_: Order[Character]) -> None:
        fight.apply(me, "prone")

    if "prone" not in me.conditions:
        offer = Offer("drop", "Drop prone", drop, icon="falling", text="Lie flat, under the shots.")
        yield economy.priced(fight, me, "free", offer)


def _stand(fight: Fight, order: Order[Character]) -> None:
    fight.clear(order.actor, "prone")
