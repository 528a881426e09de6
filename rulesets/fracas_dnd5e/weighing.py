"""What each action is worth to the app, in Hit Points, less what it uses up.

All of it is read from previews and from the actions' data, so homebrew is weighed like the rest.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import fsum

from fracas.errors import Refused
from fracas.geometry.grid import Cells, Footprint, distance
from fracas.movement import Walk
from fracas.offers import Area, Offer, Order, Targets, check
from fracas.tactics import Planner
from fracas.zones import Zone
from fracas_dnd5e import aiming, book, casting, economy, numbers, space, zones
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.actions import Action, Step
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.steps import Damage, Save, Stabilize
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

Scored = tuple[float, Order[Combatant]]

_LIMITED = 1.15
"""What recharges is better used than kept."""
_SLOT_GROWTH = 1.5
"""A slot costs its level to this power."""
_A_USE = 2.0
REVIVAL = 40.0
"""Getting a friend up, which a Bonus Action does better by leaving the action free."""
_FRIENDLY_FIRE, _FELLING_A_FRIEND = 3.0, 200.0
_AIMS_CHECKED, _AIMS_KEPT, _ORDERS_VARIED = 12, 3, 3
_MOST_WEIGHED, _MOST_OPTIONS = 16, 6
_VARIED = ("option", "metamagic")
_HEALING = ("heal", "share-healing", "lay-on-hands", "preserve-life")


def _heals(action: Action) -> bool:
    return any(getattr(step, "do", "") in _HEALING for step in action.every_step())


def _hurts(step: Step) -> bool:
    return any(isinstance(each, Damage | Save) for each in step.inner())


class Weigher(Planner[Combatant]):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me)
        self.enemies = [
            each for each in self.enemies if not space.cut_off(fight, me, each)
        ] or self.enemies
        self.deeds = {deed.key: deed for deed in book.of(fight, me).deeds}
        self.offers = [offer for offer in self.offers if self._is_sensible(offer)]
        self.is_caster = bool(me.stats.spellcasting)
        if fight.state.zones:
            self._shun_hazards()

    def _shun_hazards(self) -> None:
        """It keeps out of its own side's harmful areas. An enemy's it may have to brave."""
        fight, me = self.fight, self.me
        walks = [offer.aim for offer in self.offers if isinstance(offer.aim, Walk)]
        for zone in fight.state.zones if walks else ():
            maker, cells = fight.by_id.get(zone.source or ""), fight.zone_cells(zone)
            if maker and maker.side == me.side and not cells & fight.board.grid.covered(me):
                for walk in walks if self._harm(zone, me) > 0 else ():
                    walk.barred |= cells

    def _harm(self, zone: Zone, to: Combatant) -> float:
        if not (ground := book.ground_of(zone)).triggers or zone.around == to.id:
            return 0
        use = zones.use_of(self.fight, zone, zones.centre(zone))
        use.target = to
        harmful = (t.steps for t in ground.triggers if any(map(_hurts, t.steps)))
        return max(map(use.worth, harmful), default=0) * holds(ground.affects, use.context)

    def is_advised(self, deed: Deed) -> bool:
        """Its `advice` is judged against the nearest enemy."""
        context = Context(self.fight, self.me, next(iter(self.enemies), None), held=deed.held)
        return holds(deed.payer.advice, context)

    def _is_sensible(self, offer: Offer[Combatant]) -> bool:
        """It keeps up its Concentration, and does nothing free twice in a turn."""
        if not (deed := self.deeds.get(offer.id)):
            return True
        if deed.payer.advice and not self.is_advised(deed):
            return False
        if deed.payer.cost == "free" and f"used {self.me.id} {deed.key}" in self.fight.flow.once:
            return False
        return not (deed.action.concentration and "concentrating" in self.me.conditions)

    # One target

    def _score(self, order: Order[Combatant], target: Combatant) -> float:
        """The first attack of a Multiattack stands for them all."""
        me, deed = self.me, self.deeds.get(order.offer.id)
        if not deed:
            return super()._score(order, target)
        if target.side == me.side:
            return self._to_friend(order, deed, target)
        last = deed.action.reach and deed.action.carried and me.pools.get(deed.key) == 1
        if last and not deed.action.melee_at(space.apart(me, target) * CELL):
            return 0  # it keeps one in hand
        score = super()._score(order, target)
        if deed.known and deed.takes_slot:  # a slot is not spent on overkill
            score = min(score, 1.5 * target.pools["hp"])
        if self.fight.flow.interludes:
            return score
        if deed.payer.cost == "action" and not economy.continues(self.fight, me, deed):
            score *= max(1, economy.attacks_with(self.fight, me, deed.payer.key))
        return score * _LIMITED if deed.payer.recharge else score

    def _to_friend(self, order: Order[Combatant], deed: Deed, target: Combatant) -> float:
        offer = order.offer
        worth = offer.preview(order, target).worth if offer.preview else 0.0
        if worth <= 0:
            return 0
        if offer.role == "attack":
            fells = target.stats.hero and worth >= target.pools["hp"] * 0.6
            return -_FRIENDLY_FIRE * worth - _FELLING_A_FRIEND * fells
        if not _heals(deed.action):
            steadies = any(isinstance(each, Stabilize) for each in deed.action.steps)
            return worth * (target.state == "up" or steadies)
        if numbers.cannot(self.fight, target, "heal"):
            return 0
        if target.state == "down":
            return worth / 4 + REVIVAL * (1.5 if deed.payer.cost == "bonus-action" else 1)
        is_free = deed.payer.is_plain and not deed.known and not self.me.stats.hero
        return worth * (is_free or numbers.bloodied(self.fight, target))

    def _price(self, order: Order[Combatant]) -> float:
        if not (deed := self.deeds.get(order.offer.id)):
            return 0
        slot = order.setting("slot") if deed.takes_slot else ""
        if slot.isdecimal():
            return float(int(slot) ** _SLOT_GROWTH)
        if slot == "pact":  # it comes back sooner
            return float(max(c.pact_level for c in self.me.stats.spellcasting))
        is_limited = slot or deed.payer.spends or deed.payer.uses
        return _A_USE * bool(is_limited and self.me.stats.hero)

    # One offer

    def _options(self, offer: Offer[Combatant]) -> Iterator[Scored]:
        return self._orders(offer, {})

    def _orders(self, offer: Offer[Combatant], settings: dict[str, str]) -> Iterator[Scored]:
        aim, deed = offer.aim, self.deeds.get(offer.id)
        region = deed.action.area if deed else None
        found: list[Scored]
        if isinstance(aim, Area) and deed and region and region.shape == "space":
            found = self._nearby(offer, aim) if not deed.action.teleports else []
        elif isinstance(aim, Area) and aim.shape.kind in aiming.PLACED and not self.fight.theater:
            found = self._placed(offer, aim, settings)
        else:
            previewed = self._under(offer, settings)
            found = [(s, replace(o, offer=offer)) for s, o in super()._options(previewed)]
            if isinstance(aim, Targets) and aim.count > 1 and not aim.repeat:
                found = self._together(offer, aim, found)
        for score, order in found:
            order.settings = dict(settings)
            yield score - self._price(order), order

    def _under(self, offer: Offer[Combatant], settings: dict[str, str]) -> Offer[Combatant]:
        """The offer, previewed with those settings whatever the order's are."""
        if not (settings and (preview := offer.preview)):
            return offer
        return replace(offer, preview=lambda o, who: preview(replace(o, settings=settings), who))

    def _nearby(self, offer: Offer[Combatant], aim: Area) -> list[Scored]:
        fight, me = self.fight, self.me
        at = fight.room_near(me.at, 1)
        if not at or (aim.why_not_at and aim.why_not_at(at)):
            return []
        if fight.out_of_reach(me, Footprint(at), aim.reach):
            return []
        return [(self._score(order := Order(me, offer, cell=at), me), order)]

    def _together(
        self, offer: Offer[Combatant], aim: Targets[Combatant], each: list[Scored]
    ) -> list[Scored]:
        best = sorted((one for one in each if one[0] > 0), key=lambda one: -one[0])[: aim.count]
        while best and aim.why_not_all and aim.why_not_all([o.target for _, o in best]):
            best.remove(max(best, key=lambda one: distance(best[0][1].target, one[1].target)))
        order = Order(self.me, offer, [o.target for _, o in best])
        return [(fsum(score for score, _ in best), order)] if best else []

    def _placed(self, offer: Offer[Combatant], aim: Area, settings: dict[str, str]) -> list[Scored]:
        """Each creature is previewed once, and the area is then laid where they add up to most."""
        fight, me, worths = self.fight, self.me, {}

        def worth(who: Combatant) -> float:
            if who not in worths:
                alone = Order(me, offer, [who], who.at, settings)
                worths[who] = self._score(alone, who) if who.present else 0
            return worths[who]

        far, hostile = aim.reach + aim.shape.size + 1, offer.role == "attack"
        pool = self.enemies if hostile else [c for c in fight.creatures if c.side == me.side]
        wanted = [c for c in pool[:_MOST_WEIGHED] if distance(me, c) <= far and worth(c) > 0]
        span = 2 * aim.shape.size
        others = (c for c in fight.creatures if (c.side == me.side) == hostile)
        spared = [c for c in others if any(distance(c, each) <= span for each in wanted)]
        cells = aiming.promising(aim.shape, ((c, worth(c)) for c in (*wanted, *spared)))
        legal = (
            at
            for at in cells
            if fight.board.grid.inside(at) and distance(me, Footprint(at)) <= aim.reach
            if not (aim.why_not_at and aim.why_not_at(at))
        )
        found: list[Scored] = []
        for at in (*islice(legal, _AIMS_CHECKED), *(each.at for each in wanted[:3])):
            if len(found) < _AIMS_KEPT and self.is_legal(order := Order(me, offer, cell=at)):
                found.append((fsum(map(worth, order.targets)), order))
        return found

    def is_legal(self, order: Order[Combatant]) -> bool:
        try:
            check(self.fight, order)
        except Refused:
            return False
        return True

    # All offers

    def best(self) -> Order[Combatant] | None:
        """It does not walk away from a fallen friend whom it could get up."""
        now = self.best_action() if self._fallen else None
        is_rescue = now and now[1].offer.role == "aid" and now[0] > REVIVAL / 2
        return now[1] if now and is_rescue else super().best()

    def best_action(self) -> Scored | None:
        return self._best_action

    @cached_property
    def _fallen(self) -> list[Combatant]:
        return [c for c in self.fight.creatures if c.state == "down" and c.side == self.me.side]

    @cached_property
    def _best_action(self) -> Scored | None:
        """The few best are weighed again with their other options, and with higher slots."""
        found = [best for offer in self._usable() if (best := self._best(offer, {}))]
        found.sort(key=lambda each: -each[0])
        for _, order in found[:_ORDERS_VARIED] if self.is_caster else ():
            found += self._varied(order.offer)
        found += self._steered() if self.fight.state.zones else ()
        found = sorted((each for each in found if each[0] > 0), key=lambda each: -each[0])
        if not found:
            return None
        is_blow = found[0][1].offer.role == "attack" and not self._spends_slot(found[0][1])
        if self.is_caster and is_blow and not self._might_smite():
            return found[0][0], next(filter(self._is_quick, (o for _, o in found)), found[0][1])
        return found[0]

    def _spends_slot(self, order: Order[Combatant]) -> bool:
        return order.setting("slot") not in ("", "free")

    def _might_smite(self) -> bool:
        waiting = (each for each, _ in book.entries(self.fight, self.me, "hit"))
        smites = (d for d in waiting if isinstance(d, Deed) and d.payer.cost == "bonus-action")
        return self.engaged and any(not economy.why_not(self.fight, self.me, d) for d in smites)

    def _is_quick(self, order: Order[Combatant]) -> bool:
        """A Bonus Action spell goes before an attack, which it may well help."""
        deed = self.deeds.get(order.offer.id)
        return bool(deed and deed.known and deed.payer.cost == "bonus-action")

    def _usable(self) -> list[Offer[Combatant]]:
        return self.enabled("attack") + self.enabled("aid")

    def _best(self, offer: Offer[Combatant], settings: dict[str, str]) -> Scored | None:
        if (offer := offer.under(settings)).why_not:
            return None
        return max(self._orders(offer, settings), key=lambda each: each[0], default=None)

    def _varied(self, offer: Offer[Combatant]) -> Iterator[Scored]:
        deed, listed = self.deeds.get(offer.id), {s.key: s.options for s in offer.settings}
        tried = [{key: each.id} for key in _VARIED for each in listed.get(key, ())[1:_MOST_OPTIONS]]
        if deed and casting.grows(deed.action) and len(slots := listed.get("slot", ())) > 1:
            higher = dict.fromkeys((slots[len(slots) // 2].id, slots[-1].id))
            tried += [{"slot": each} for each in higher]
        for settings in tried:
            if (best := self._best(offer, settings)) and self.is_legal(replace(best[1])):
                yield best[0] - _A_USE * ("metamagic" in settings), best[1]

    def _steered(self) -> Iterator[Scored]:
        """Moving a zone of its own onto those whom it would hurt."""
        fight, me = self.fight, self.me
        offers = {offer.id: offer for offer in self.offers if not offer.why_not}
        for zone in fight.state.zones:
            if zone.source != me.id or not (offer := offers.get(f"move-{zone.kind}")):
                continue
            now = self._gain(zone, fight.zone_cells(zone))
            for enemy in self.enemies[:3] if book.ground_of(zone).triggers else ():
                for x, y in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 0), (0, -1)):
                    at = enemy.at[0] + x, enemy.at[1] + y
                    if self.is_legal(order := Order(me, offer, cell=at)):
                        yield self._gain(zone, zones.cells_at(fight, zone, at)) - now, order

    def _gain(self, zone: Zone, cells: Cells) -> float:
        return fsum(
            self._harm(zone, each) * (1 if each.side != self.me.side else -_FRIENDLY_FIRE)
            for each in self.fight.within(cells)
        )
