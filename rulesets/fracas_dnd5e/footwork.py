"""Where the app moves before it acts: into range of a spell, or beside a fallen friend."""

from collections.abc import Iterator
from math import fsum

from fracas.geometry.grid import Cell, Footprint, distance
from fracas.movement import Walk
from fracas.offers import Area, Offer, Order, Targets
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.weighing import REVIVAL, Scored, Weigher

_EXPOSED, _STURDY_AC = 0.6, 17
"""What is left of a move's worth if it takes a frail caster to an enemy's side."""
_KEPT_AFTER_PROVOKING = 0.7
_OFFERS_MOVED_FOR = 4


class Footwork(Weigher):
    def best_position(self, move: Offer[Combatant]) -> Scored | None:
        """A caster moves only for its most promising offers; anyone, to get a friend up."""
        walk, me = move.aim, self.me
        assert isinstance(walk, Walk)
        goals: list[tuple[Offer[Combatant], Combatant]] = []
        for friend in self._fallen:
            aids = (o for o in self.enabled("aid") if isinstance(o.aim, Targets))
            heals = [o for o in aids if self._score(Order(me, o, [friend]), friend) > REVIVAL]
            goals += [(each, friend) for each in heals]
        found = [super().best_position(move)] if not self.is_caster else []
        if self.is_caster and self.enemies:
            goals += [(o, enemy) for o in self._promising() for enemy in self.enemies[:3]]
        found += [each for offer, who in goals for each in self._moves(move, walk, offer, who)]
        return max(filter(None, found), key=lambda each: each[0], default=None)

    def _promising(self) -> list[Offer[Combatant]]:
        """Its attacks that promise most against the nearest enemy, and the best that is free."""
        enemy = self.enemies[0]

        def promise(offer: Offer[Combatant]) -> float:
            order = Order(self.me, offer, [enemy])
            rays = offer.aim.count if isinstance(offer.aim, Targets) and offer.aim.repeat else 1
            return self._score(order, enemy) * rays - self._price(order)

        ranked = sorted(self.enabled("attack"), key=promise, reverse=True)
        near = [o for o in ranked if isinstance(o.aim, Area) and o.aim.shape.from_caster][:1]
        free = [o for o in ranked if not self._price(Order(self.me, o))][:1]
        return [*{o.id: o for o in (*ranked[:_OFFERS_MOVED_FOR], *near, *free)}.values()]

    def _moves(
        self, move: Offer[Combatant], walk: Walk[Combatant], offer: Offer[Combatant], who: Combatant
    ) -> Iterator[Scored]:
        fight, me, aim, home = self.fight, self.me, offer.aim, self.me.at
        if not isinstance(aim, Targets | Area):
            return
        reach = aim.reach
        if isinstance(aim, Area) and aim.shape.from_caster:
            reach = max(1, aim.shape.size - 1)
        elif isinstance(aim, Area) and not fight.out_of_reach(me, who, reach):
            return  # it can be placed there from here
        for at in self._vantages(walk, who, reach):
            route = walk.reach(fight, me)[0].route(at)
            assert route is not None
            kept = _KEPT_AFTER_PROVOKING ** len(walk.provoked(fight, me, route))
            kept *= self._safety(at) * (1 - route.cost / 1000)
            me.at = at
            try:
                score = self._from_here(offer, who)
            finally:
                me.at = home
            if score > 0:
                yield score * kept, Order(me, move, cell=at)

    def _safety(self, at: Cell) -> float:
        there, me = Footprint(at, self.me.size), self.me
        exposed = not self.engaged and any(distance(there, each) <= 1 for each in self.enemies)
        return _EXPOSED if exposed and me.stats.hero and me.stats.ac < _STURDY_AC else 1

    def _from_here(self, offer: Offer[Combatant], who: Combatant) -> float:
        aim, order = offer.aim, Order(self.me, offer, [who])
        if isinstance(aim, Targets):
            rays = aim.count if aim.repeat else 1
            return 0 if aim.why_not(who) else self._score(order, who) * rays - self._price(order)
        if not self.is_legal(order):
            return 0
        return fsum(self._score(order, each) for each in order.targets) - self._price(order)
