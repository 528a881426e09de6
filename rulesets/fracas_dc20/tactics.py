"""The kernel's `smart` tactics, made to count Action Points and to use all that a creature has."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from fracas import odds
from fracas.errors import Refused
from fracas.geometry.grid import Footprint, distance
from fracas.movement import Walk
from fracas.offers import MOVE, Area, Offer, Order, Targets, check
from fracas.tactics import Planner
from fracas_dc20 import conditions, economy, hands, health, moves, worth
from fracas_dc20.gear import UNARMED
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import ONE_AP, THROW

_Scored = tuple[float, Order[Combatant]]
_AIMS_TRIED = 4


class Tactician(Planner[Combatant]):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me)
        self.by_id = {offer.id: offer for offer in self.offers}
        self.threats = self.enemies
        # Where damage does nothing more, anyone else is the better target.
        lowest = profile(fight).health.lowest
        self.enemies = [e for e in self.threats if e.pools["hp"] > lowest(e.stats)] or self.threats
        armed = any(offer.role == "attack" and offer.id != UNARMED.id for offer in self.offers)
        self.offers = [offer for offer in self.offers if self._considers(offer, armed)]
        self._now: list[_Scored | None] = []

    def _considers(self, offer: Offer[Combatant], armed: bool) -> bool:
        """It never throws its last weapon, nor punches with a better one in hand."""
        me = self.me
        if offer.id.startswith(THROW):
            return bool(hands.stowed(me)) and not self.engaged
        if offer.id == UNARMED.id and armed:
            return all(weapon.ranged for weapon in hands.holding(me)) and not me.stats.spells
        return offer.role != "aid" or offer.id in me.stats.techniques

    def decide(self) -> Order[Combatant]:
        if conditions.sources(self.fight, self.me, "terrified"):
            return self._flee() or self._take("dodge") or self.finish()
        order = self._look_after_itself() or self._habit() or self._rush() or self._fight()
        return order or self._spend_the_rest() or self.finish()

    # Weighing what it can do from here

    def _score(self, order: Order[Combatant], target: Combatant) -> float:
        return worth.of(self.fight, order, target)

    def best_action(self) -> _Scored | None:
        if not self._now:
            found = super().best_action()
            self._now.append(found and max([found, *self._enhanced(found[1])], key=lambda e: e[0]))
        return self._now[0]

    def _options(self, offer: Offer[Combatant]) -> Iterator[_Scored]:
        aim = offer.aim
        if not (isinstance(aim, Area) and aim.shape.kind == "cube"):
            yield from super()._options(offer)
            return
        offsets = list(product({0, aim.shape.size - 1}, repeat=2))
        for enemy, (dx, dy) in product(self.enemies[:_AIMS_TRIED], offsets):
            if distance(self.me, enemy) <= aim.reach + aim.shape.size:
                order = Order(self.me, offer, cell=(enemy.at[0] - dx, enemy.at[1] - dy))
                yield from self._weighed(order)

    def _weighed(self, order: Order[Combatant]) -> Iterator[_Scored]:
        offer = order.offer
        try:
            check(self.fight, order)
        except Refused:
            return
        score = sum(self._score(order, each) for each in order.targets)
        yield score, replace(order, offer=offer)

    def _enhanced(self, plain: Order[Combatant]) -> Iterator[_Scored]:
        keys = [setting.key for setting in plain.offer.settings]
        free = {key: "yes" for key in ("d6", "keen") if key in keys}
        tried = [{key: "1"} for key in keys if key.startswith(("damage", "style", "effect", "adv"))]
        if "damage" in keys:
            tried.append({"damage": "2"})
        spell = not self.me.stats.techniques[plain.offer.id][0].martial
        if spell and "pay" in keys and "damage" in keys and self.me.pools.get("mp", 0) > 2:
            tried.append({"damage": "2", "pay": "mp"})
        for settings in tried + [{}] * bool(free):
            targets = [] if plain.cell else plain.targets
            yield from self._weighed(
                Order(self.me, plain.offer, targets, plain.cell, settings | free)
            )

    # Choosing

    def _take(self, action: str, **settings: str) -> Order[Combatant] | None:
        offer = self.by_id.get(action)
        if offer is None or offer.under(settings).why_not:
            return None
        return Order(self.me, offer, settings=settings)

    def _aimed(
        self, action: str, targets: list[Combatant], **settings: str
    ) -> Order[Combatant] | None:
        order = self._take(action, **settings)
        if order and isinstance(aim := order.offer.aim, Targets):
            order.targets = [each for each in targets if not aim.why_not(each)][:1]
        return order if order and order.targets else None

    def _fight(self) -> Order[Combatant] | None:
        fight, me, move = self.fight, self.me, self.by_id[MOVE]
        if profile(fight).pace.for_sale(fight, me) and self.best_action():
            # With something to do here, a better place is not worth an AP.
            paid_for = replace(move, aim=moves.walk(fight, me, moves.left(fight, me)))
            self.offers = [paid_for if offer is move else offer for offer in self.offers]
        order = self.best()
        if order and order.offer.role == "move" and self._provokes(order):
            return self._break_away(order)
        if order and order.offer.role == "dash" and not self._sprint_gains_ground():
            return None
        return order

    def _look_after_itself(self) -> Order[Combatant] | None:
        me = self.me
        if "burning" in me.conditions and (order := self._aimed("douse", [me])):
            return order
        urgent = "medicine" not in me.taken and me.pools["hp"] <= 4
        if urgent and (order := self._aimed("medicine", [me])):
            return order
        if "escape" not in me.taken and not self.best_action() and (order := self._take("escape")):
            return order
        if not me.held and (order := self._take("pick-up") or self._take("draw")):
            return order
        return self._change_weapons()

    def _change_weapons(self) -> Order[Combatant] | None:
        """A blade for an archer who is pressed, and the bow again once nobody is near."""
        me, stowed = self.me, hands.stowed(self.me)
        if not (stowed and me.held and self.threats) or "draw" in me.taken or me.minor:
            return None
        shoots, first = hands.holding(me)[0].ranged, me.stats.arms[0]
        if shoots and self.engaged and profile(self.fight).hits.crowding:
            wanted = next((weapon for weapon in stowed if not weapon.ranged), None)
        else:
            wanted = first if first.ranged and first in stowed and not self.engaged else None
        if not wanted:
            return None
        return self._take("draw", **({"weapon": wanted.id} if len(stowed) > 1 else {}))

    def _habit(self) -> Order[Combatant] | None:
        """Once a turn, when it leaves AP for an attack."""
        me, habit = self.me, self.me.stats.habit
        if not habit or habit in me.taken or me.pools["ap"] <= hands.melee(me).price.ap:
            return None
        if habit == "hide":
            return (
                None if "hidden" in me.conditions or not self.best_action() else self._take(habit)
            )
        left = _LEAVES.get(habit, "")
        fresh = [enemy for enemy in self.enemies[:2] if left not in enemy.conditions]
        return self._aimed(habit, fresh, **({"prone": "yes"} if habit == "shove" else {}))

    def _rush(self) -> Order[Combatant] | None:
        fight, me = self.fight, self.me
        for key, (made, *_) in me.stats.techniques.items():
            if made.does == "rush" and self.enemies and (order := self._take(key)):
                if any(weapon.ranged for weapon in hands.holding(me)):
                    return None
                reach, free = hands.melee(me).range, moves.left(fight, me)
                way = moves.walk(fight, me, free + profile(fight).pace.speed(fight, me))
                route = way.route_to(fight, me, self.enemies[0], reach)
                return order if route and route.cost > free else None
        return None

    def _flee(self) -> Order[Combatant] | None:
        fight, me, move = self.fight, self.me, self.by_id[MOVE]
        assert isinstance(move.aim, Walk)
        source = conditions.sources(fight, me, "terrified")[0]
        ends = () if move.why_not else fight.board.grid.unpack(move.aim.reach(fight, me)[1])
        at = max(ends, key=lambda cell: distance(source, Footprint(cell, me.size)), default=None)
        return at and Order(me, move, cell=at)

    def _provokes(self, move: Order[Combatant]) -> bool:
        fight, me, walk = self.fight, self.me, move.offer.aim
        assert isinstance(walk, Walk) and move.cell
        route = walk.route(fight, me, move.cell)[0]
        return bool(route and walk.provoked(fight, me, route))

    def _break_away(self, move: Order[Combatant]) -> Order[Combatant] | None:
        """An odd AP goes on Disengage. With none at all, it is not worth being struck."""
        ap, now = self.me.pools["ap"], self.best_action()
        if ap % hands.melee(self.me).price.ap:
            return self._take("disengage")
        if profile(self.fight).opportunity_price.ap and now:
            return now[1]
        return move if ap else None

    def _sprint_gains_ground(self) -> bool:
        fight, me = self.fight, self.me
        further = max(0, profile(fight).pace.speed(fight, me) + me.bought - me.moved)
        step = self.approach(replace(self.by_id[MOVE], aim=moves.walk(fight, me, further)))
        return step is not None and (me.pools["ap"] > 1 or not self._provokes(step))

    def _spend_the_rest(self) -> Order[Combatant] | None:
        me = self.me
        if economy.why_not_pay(self.fight, me, ONE_AP) or not self.threats:
            return None
        for offer in self.enabled("attack"):  # for a bonus effect, where damage is no use
            made = me.stats.techniques[offer.id][0]
            free = made.source == "weapon" and odds.mean(made.damage)
            if free and (order := self._aimed(offer.id, self.threats)):
                return order
        nimble = me.stats.attributes.agility > 0 or profile(self.fight).buys_advantage
        dodge = self._take("dodge") if nimble and not health.on_deaths_door(me) else None
        pressed = distance(me, self.threats[0]) <= self.threats[0].stats.speed + 1
        if pressed and not self.engaged and not me.swung and (ready := self._take("ready")):
            return ready
        return (dodge if pressed else None) or self._help() or dodge

    def _help(self) -> Order[Combatant] | None:
        """First whoever has a Death Save to make, then whoever is nearest the enemy."""

        def need(ally: Combatant) -> tuple[bool, int]:
            return ally.pools["hp"] > 0, min(distance(ally, enemy) for enemy in self.threats)

        allies = [ally for ally in self.fight.allies(self.me) if "helped" not in ally.conditions]
        return self._aimed("help", sorted(allies, key=need))


_LEAVES = {
    "feint": "feinted",
    "grapple": "grappled",
    "intimidate": "intimidated",
    "shove": "prone",
    "taunt": "taunted",
}
