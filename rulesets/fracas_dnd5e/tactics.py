"""What the app adds to `smart` in 5e: hit-and-run for the nimble, and Dodge when idle."""

from itertools import islice

from fracas.geometry.grid import Cell, Footprint, distance
from fracas.movement import Walk, spread
from fracas.offers import MOVE, Order
from fracas.tactics import Planner
from fracas_dnd5e import hiding
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CommonAction

_PLACES_TRIED = 50
_SAFE_DISTANCE = 4
"""In cells. Backing further off only drags the fight out."""


class _Turn(Planner[Combatant]):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me)
        self.open = {offer.id: offer for offer in self.offers if not offer.why_not}
        self.quick = {action: offer_id for offer_id, _, action in me.stats.quick_actions}

    def take(self, offer_id: str) -> Order[Combatant] | None:
        return Order(self.me, self.open[offer_id]) if offer_id in self.open else None

    def quickly(self, action: CommonAction) -> Order[Combatant] | None:
        return self.take(self.quick.get(action, ""))

    def provokes(self, walk: Walk[Combatant], goal: Cell) -> bool:
        route = walk.reach(self.fight, self.me)[0].route(goal)
        return bool(route and walk.provoked(self.fight, self.me, route))

    def places(self, walk: Walk[Combatant]) -> list[Footprint]:
        """Where it can get to, the cheapest first."""
        flood, ends = walk.reach(self.fight, self.me)
        unpack = self.fight.board.grid.unpack
        cells = (at for ring in flood.rings[1:] for at in unpack(ring & ends))
        return [Footprint(at, self.me.size) for at in islice(cells, _PLACES_TRIED)]

    def room(self, place: Footprint) -> int:
        return min(_SAFE_DISTANCE, *(distance(place, enemy) for enemy in self.enemies))

    def slip_away(self) -> Order[Combatant] | None:
        """After attacking: Disengage and back off if pressed, or else get out of sight and Hide."""
        fight, me, move = self.fight, self.me, self.open.get(MOVE)
        if not move or not isinstance(walk := move.aim, Walk):
            return self.quickly("hide")
        if self.engaged:
            if not (clear := [place for place in self.places(walk) if self.room(place) > 1]):
                return None
            goal = min(clear, key=lambda place: (-self.room(place), spread(place.at, me.at))).at
            if self.provokes(walk, goal):
                return self.quickly("disengage")
            return Order(me, move, cell=goal)
        if "hide" not in self.quick or not me.pools["bonus-action"] or "hidden" in me.conditions:
            return None
        if not hiding.watcher(fight, me, me):
            return self.quickly("hide")
        for place in self.places(walk):
            unseen = self.room(place) > 1 and not hiding.watcher(fight, me, place)
            if unseen and not self.provokes(walk, place.at):
                return Order(me, move, cell=place.at)
        return None


def decide(fight: Fight, me: Combatant) -> Order[Combatant]:
    turn = _Turn(fight, me)
    nimble = "disengage" in turn.quick and turn.enemies
    if nimble and me.attacks_made and not turn.enabled("attack"):
        return turn.simple("ready") or turn.slip_away() or turn.finish()
    if not (order := turn.best()):
        return turn.take("dodge") or turn.finish()
    walk = order.offer.aim
    if nimble and isinstance(walk, Walk) and order.cell and turn.provokes(walk, order.cell):
        return turn.quickly("disengage") or order
    return order
