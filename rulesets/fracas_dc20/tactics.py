"""The kernel's `smart` tactics, made to count Action Points and to use all that a creature has."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from fracas import odds
from fracas.geometry.grid import Footprint, distance
from fracas.movement import Walk
from fracas.offers import Offer, Order, Targets
from fracas_dc20 import attacks, conditions, economy, hands, health, moves, objects, rounds, worth
from fracas_dc20.beta.hits import resisted
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import ONE_AP, Technique
from fracas_dc20.weighing import Weigher

_TOO_CLOSE = 2
"""In Spaces. One who keeps its distance pays an AP to back away from a brute as near as that."""
_FAR_ENOUGH = 7
"""Beyond a Move and a blow. Further back, a caster is out of touch with its friends."""
_LEAVES = {
    "feint": "feinted",
    "grapple": "grappled",
    "intimidate": "intimidated",
    "shove": "prone",
    "taunt": "taunted",
}


def decide(fight: Fight, me: Combatant) -> Order[Combatant]:
    spent = not (me.pools["ap"] or me.unloaded or "rushing" in me.conditions)
    if spent and not moves.left(fight, me):
        return Order(me, rounds.end_offer(fight, me))
    return Tactician(fight, me).decide()


class Tactician(Weigher):
    def decide(self) -> Order[Combatant]:
        fight, me = self.fight, self.me
        if conditions.sources(fight, me, "terrified"):
            order = self._shrink_back() or self._take("dodge")
        elif self.engaged and not (me.pools["ap"] or me.unloaded or me.conditions or self.afraid):
            order = None
        else:
            order = self._get_away() or self._look_after_itself() or self._habit()
            order = order or self._rush() or self._fight() or self._spend_the_rest()
        if order:
            return order
        if not (end := rounds.end_offer(fight, me)).why_not:
            return Order(me, end)
        self.offers = [*self.playable(self.parts.actions(fight, me)), end]
        return self.finish()

    # Single offers

    def _take(self, action: str, **settings: str) -> Order[Combatant] | None:
        fight, me = self.fight, self.me
        listed: Iterable[Offer[Combatant]]
        if action in ("draw", "pick-up", "reload"):
            listed = objects.offers(fight, me)
        elif action in ("sprint", "disengage", "ready"):
            listed = self.parts.actions(fight, me)
        else:
            listed = self.parts.holdable(fight, me, ONE_AP)
        offer = next((each for each in listed if each.id == action), None)
        if offer is None or offer.under(settings).why_not:
            return None
        return Order(me, self.playable((offer,))[0], settings=settings)

    def _aimed(
        self, order: Order[Combatant] | None, targets: list[Combatant]
    ) -> Order[Combatant] | None:
        if order and isinstance(aim := order.offer.aim, Targets):
            order.targets = [each for each in targets[:6] if not aim.why_not(each)][:1]
        return order if order and order.targets else None

    @cached_property
    def _legs(self) -> list[Offer[Combatant]]:
        """The move first."""
        return self.playable(moves.move_offers(self.fight, self.me))

    def _ways_on(self) -> list[Offer[Combatant]]:
        sprints = self.me.pools["ap"] and not self.parts.pace.for_sale(self.fight, self.me)
        sprint = self._take("sprint") if sprints else None
        doors = self.playable(objects.doors(self.fight, self.me))
        return [*doors, sprint.offer] if sprint else doors

    def _leading_attacks(self) -> list[Offer[Combatant]]:
        """Its best at arm's length and its best from afar, to choose a place by."""
        fight, me, best = self.fight, self.me, dict[bool, tuple[tuple[float, ...], Technique]]()
        usable = [made for made in self.usable if made.hostile]
        for made in usable or [made for made in self.known if made.hostile]:
            looks = worth.glance(fight, me, made, made.price, self.enemies[:1]) if usable else []
            rank = (made.area == "one", made.source != "item", *looks)
            if made.ranged not in best or rank > best[made.ranged][0]:
                best[made.ranged] = rank, made
        return [self.offer_of(made) for _, made in best.values()]

    def _reaches(self) -> list[int]:
        return [min(reach, _FAR_ENOUGH) for reach in super()._reaches()]

    # Choosing

    def _fight(self) -> Order[Combatant] | None:
        fight, me, now = self.fight, self.me, self.best_action()
        if not self.enemies:
            return None
        if order := self._rescue(now and now[1]) or (now and self._make_room(now[1])):
            return order
        if now and self._well_placed(now[1]):
            return now[1]
        move = self._legs[0]
        if now and self.parts.pace.for_sale(fight, me):
            # With something to do here, a better place is not worth an AP.
            move = replace(move, aim=moves.walk(fight, me, moves.left(fight, me)))
        self.offers = [*self._leading_attacks(), move]
        if not (now or self.engaged):
            self.offers += self._ways_on()
        order = self.best()
        if order and order.offer.role == "move" and (provoked := self._provokes(order)):
            return self._break_away(order, provoked)
        if order and order.offer.role == "dash" and not self._sprint_gains_ground():
            return None
        return order

    def _well_placed(self, order: Order[Combatant]) -> bool:
        """Whether no search for a better place is needed."""
        fight, me, aim = self.fight, self.me, order.offer.aim
        if order.offer.role == "aid" or not isinstance(aim, Targets) or not moves.left(fight, me):
            return True
        if not me.stats.techniques[order.offer.id][0].ranged:
            return True
        if self.engaged or self.temperament == "brute":
            return False
        return distance(me, order.target) <= aim.reach and not fight.cover(me, order.target)

    def _make_room(self, instead: Order[Combatant]) -> Order[Combatant] | None:
        """Where a move costs AP, there is never any left over for falling back afterwards."""
        fight, me, nearest = self.fight, self.me, self.threats[0]
        if me.moved or me.pools["ap"] < 3 or distance(me, nearest) != _TOO_CLOSE:
            return None
        if instead.offer.role == "aid" or not self.parts.pace.for_sale(fight, me):
            return None
        if self.temperament == "brute" or nearest.stats.temperament != "brute":
            return None
        if self._legs[0].why_not:
            return None
        self.offers = self._leading_attacks()
        return self.withdraw(self._legs[0])

    def _rescue(self, instead: Order[Combatant] | None) -> Order[Combatant] | None:
        """The move that brings a friend on Death's Door within range of its healing."""
        fight, me = self.fight, self.me
        if not me.stats.heals or self.engaged or (instead and instead.offer.role == "aid"):
            return None
        fallen = [each for each in fight.allies(me) if each.pools["hp"] <= 0]
        cures = [made for made in self.usable if made.does in ("heal", "restore")] if fallen else []
        if not cures or (move := self._legs[0]).why_not or not isinstance(move.aim, Walk):
            return None
        cure = max(cures, key=lambda made: made.range)
        if me.pools["ap"] < cure.price.ap + bool(self.parts.pace.for_sale(fight, me)):
            return None
        for friend in fallen:
            route = move.aim.route_to(fight, me, friend, cure.range)
            if route and route.cost and not move.aim.provoked(fight, me, route):
                return Order(me, move, cell=route.cells[-1])
        return None

    def _get_away(self) -> Order[Combatant] | None:
        if not self.afraid:
            return None
        fight, me = self.fight, self.me
        self.offers = [*self._legs, *self.playable(moves.flee_offers(fight, me)), *self._ways_on()]
        order = self.simple("ready") or self.run_away()
        if order and self.engaged and "disengage" not in me.taken and me.pools["ap"] > 1:
            return self._take("disengage") or order
        return order

    def _look_after_itself(self) -> Order[Combatant] | None:
        me, order = self.me, None
        if "burning" in me.conditions and self.parts.damage_types and resisted(me, 1, "fire"):
            order = self._aimed(self._take("douse"), [me])
        if "bleeding" in me.conditions and "medicine" not in me.taken and me.pools["hp"] <= 4:
            order = order or self._aimed(self._take("medicine"), [me])
        if "grappled" in me.conditions and "escape" not in me.taken and not self.best_action():
            order = order or self._take("escape")
        if not me.held and (me.dropped or hands.stowed(me)):
            order = order or self._take("pick-up") or self._take("draw")
        order = order or self._change_weapons()
        if not order and "prone" in me.conditions:
            self.offers = self._legs
            order = self.simple("ready")
        return order or (self._take("reload") if me.unloaded else None)

    def _change_weapons(self) -> Order[Combatant] | None:
        """A blade for an archer who is pressed, and the bow again once nobody is near."""
        me = self.me
        if not (me.stats.shoots and me.held and self.threats) or "draw" in me.taken or me.minor:
            return None
        stowed, shoots, first = hands.stowed(me), hands.holding(me)[0].ranged, me.stats.arms[0]
        if shoots and self.engaged and self.parts.hits.crowding:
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
        if not (self.engaged or self.fight.theater or habit in ("intimidate", "taunt", "disarm")):
            return None
        left = _LEAVES.get(habit, "")
        fresh = [enemy for enemy in self.quarry[:2] if left not in enemy.conditions]
        settings = {"prone": "yes"} if habit == "shove" else {}
        return self._aimed(self._take(habit, **settings), fresh) if fresh else None

    def _rush(self) -> Order[Combatant] | None:
        fight, me = self.fight, self.me
        if not me.stats.maneuvers or self.engaged or not self.quarry or fight.theater:
            return None
        for made in self.usable:
            if made.does == "rush" and not any(weapon.ranged for weapon in hands.holding(me)):
                reach, free = hands.melee(me).range, moves.left(fight, me)
                way = moves.walk(fight, me, free + self.parts.pace.speed(fight, me))
                route = way.route_to(fight, me, self.quarry[0], reach)
                is_wanted = route and route.cost > free and not way.provoked(fight, me, route)
                return Order(me, self.offer_of(made)) if is_wanted else None
        return None

    def _shrink_back(self) -> Order[Combatant] | None:
        fight, me, move = self.fight, self.me, self._legs[0]
        assert isinstance(move.aim, Walk)
        source = conditions.sources(fight, me, "terrified")[0]
        ends = () if move.why_not else fight.board.grid.unpack(move.aim.reach(fight, me)[1])
        at = max(ends, key=lambda cell: distance(source, Footprint(cell, me.size)), default=None)
        return at and Order(me, move, cell=at)

    def _provokes(self, move: Order[Combatant]) -> list[Combatant]:
        fight, me, walk = self.fight, self.me, move.offer.aim
        assert isinstance(walk, Walk) and move.cell
        route = walk.route(fight, me, move.cell)[0]
        return [enemy for _, enemy in walk.provoked(fight, me, route)] if route else []

    def _break_away(
        self, move: Order[Combatant], provoked: list[Combatant]
    ) -> Order[Combatant] | None:
        """An odd AP goes on Disengage. With none at all, it is not worth being struck."""
        ap, now = self.me.pools["ap"], self.best_action()
        if ap % hands.melee(self.me).price.ap:
            return self._take("disengage")
        if self.parts.opportunity_price.ap and now:
            return now[1]
        if ap and attacks.expected_blows(self.fight, self.me, provoked) >= self.me.pools["hp"] > 0:
            return self._take("disengage") or (now and now[1])
        return move if ap else None

    def _sprint_gains_ground(self) -> bool:
        fight, me = self.fight, self.me
        further = max(0, self.parts.pace.speed(fight, me) + me.bought - me.moved)
        step = self.approach(replace(self._legs[0], aim=moves.walk(fight, me, further)))
        return step is not None and (me.pools["ap"] > 1 or not self._provokes(step))

    def _spend_the_rest(self) -> Order[Combatant] | None:
        me = self.me
        if not (me.pools["ap"] and self.threats) or economy.why_not_pay(self.fight, me, ONE_AP):
            return None
        seen = [each for each in self.threats[:6] if "hidden" not in each.conditions]
        for made in self.usable:  # for a bonus effect, where damage is no use
            free = made.source == "weapon" and odds.mean(made.damage)
            if free and (order := self._aimed(Order(me, self.offer_of(made)), seen)):
                return order
        nimble = me.stats.attributes.agility > 0 or self.parts.buys_advantage
        dodge = self._take("dodge") if nimble and not health.on_deaths_door(me) else None
        pressed = distance(me, self.threats[0]) <= self.threats[0].stats.speed + 1
        waits = pressed and not self.engaged and not me.swung and "readied" not in me.conditions
        if waits and not self.parts.hold_at_full_cost and (ready := self._take("ready")):
            return ready
        return (dodge if pressed else None) or self._help() or dodge

    def _help(self) -> Order[Combatant] | None:
        """First whoever has a Death Save to make, then whoever is nearest the enemy."""

        def need(ally: Combatant) -> tuple[bool, int]:
            return ally.pools["hp"] > 0, min(distance(ally, enemy) for enemy in self.threats[:4])

        allies = [ally for ally in self.fight.allies(self.me) if "helped" not in ally.conditions]
        return self._aimed(self._take("help"), sorted(allies, key=need)) if allies else None
