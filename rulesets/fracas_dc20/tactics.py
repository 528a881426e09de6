"""The kernel's `smart` tactics, made to count Action Points."""

from dataclasses import replace

from fracas.geometry.grid import distance
from fracas.movement import Walk
from fracas.offers import MOVE, Offer, Order, Targets
from fracas.tactics import Planner
from fracas_dc20 import economy, health, moves
from fracas_dc20.attacks import OFF_HAND
from fracas_dc20.state import Combatant, Fight

_OFF_HAND_IS_WORTH = 0.7
"""The share of a main attack's damage at which the AP saved makes up the difference."""


class Tactician(Planner[Combatant]):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me)
        self.by_id = {offer.id: offer for offer in self.offers}
        self.threats = self.enemies
        # Damage does nothing on Death's Door, so anyone else is the better target.
        self.enemies = [e for e in self.threats if not health.on_deaths_door(e)] or self.threats

    def decide(self) -> Order[Combatant]:
        order = self.best()
        if order and order.offer.role == "attack":
            order = self._off_hand_instead(order) or order
        elif order and order.offer.role == "move" and self._provokes(order):
            order = self._break_away(order)
        elif order and order.offer.role == "dash" and not self._sprint_gains_ground():
            order = None
        return order or self._spend_the_rest() or self.finish()

    def _take(self, action: str) -> Order[Combatant] | None:
        offer = self.by_id[action]
        return None if offer.why_not else Order(self.me, offer)

    def _can_aim(self, offer: Offer[Combatant], target: Combatant) -> bool:
        return isinstance(offer.aim, Targets) and not (offer.why_not or offer.aim.why_not(target))

    def _off_hand_instead(self, main: Order[Combatant]) -> Order[Combatant] | None:
        target = main.target
        for offer in self.enabled("attack"):
            if offer.id.startswith(OFF_HAND) and self._can_aim(offer, target):
                assert offer.preview and main.offer.preview
                order, needed = Order(self.me, offer, [target]), main.offer.preview(main, target)
                if offer.preview(order, target).worth >= _OFF_HAND_IS_WORTH * needed.worth:
                    return order
        return None

    def _provokes(self, move: Order[Combatant]) -> bool:
        fight, me, walk = self.fight, self.me, move.offer.aim
        assert isinstance(walk, Walk) and move.cell
        route = walk.route(fight, me, move.cell)[0]
        return bool(route and walk.provoked(fight, me, route))

    def _break_away(self, move: Order[Combatant]) -> Order[Combatant] | None:
        """An odd AP goes on Disengage. With none at all, it is not worth being struck."""
        ap = self.me.pools["ap"]
        return self._take("disengage") if ap % economy.ATTACK else move if ap else None

    def _sprint_gains_ground(self) -> bool:
        me = self.me
        further = moves.walk(me, max(0, economy.speed(me) - me.moved))
        step = self.approach(replace(self.by_id[MOVE], aim=further))
        return step is not None and (me.pools["ap"] > economy.ACTION or not self._provokes(step))

    def _spend_the_rest(self) -> Order[Combatant] | None:
        me = self.me
        if economy.why_not_pay(me, economy.ACTION) or not self.threats:
            return None
        for offer in self.enabled("attack"):  # for a bonus effect, where damage is no use
            if target := next((e for e in self.threats if self._can_aim(offer, e)), None):
                return Order(me, offer, [target])
        nimble = me.stats.dodge and not health.on_deaths_door(me)
        dodge = self._take("dodge") if nimble else None
        pressed = distance(me, self.threats[0]) <= self.threats[0].stats.speed + 1
        return (dodge if pressed else None) or self._help() or dodge

    def _help(self) -> Order[Combatant] | None:
        """First whoever has a Death Save to make, then whoever is nearest the enemy."""
        offer = self.by_id["help"]
        allies = [
            ally
            for ally in self.fight.allies(self.me)
            if "helped" not in ally.conditions and self._can_aim(offer, ally)
        ]

        def need(ally: Combatant) -> tuple[bool, int]:
            return ally.pools["hp"] > 0, min(distance(ally, enemy) for enemy in self.threats)

        return Order(self.me, offer, [min(allies, key=need)]) if allies else None
