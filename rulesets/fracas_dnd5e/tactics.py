"""5e's `smart`: getting ready, flight, hiding and fleeing. `weighing` picks the actions."""

from dataclasses import replace
from functools import partial
from itertools import islice

from fracas.errors import BadInput, Refused
from fracas.geometry.grid import Cell, Footprint, distance, rise
from fracas.movement import spread
from fracas.offers import Area, Order, check
from fracas_dnd5e import (
    actions,
    book,
    escapes,
    fieldcraft,
    hiding,
    movement,
    numbers,
    penning,
    space,
)
from fracas_dnd5e.returning import come_back
from fracas_dnd5e.schema.steps import Move
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL
from fracas_dnd5e.weighing import Weigher

_NOOKS_TRIED, _TOO_MANY_EYES = 8, 20
_SAFE_DISTANCE = 4
"""In cells. Backing further off only drags the fight out."""
_OUT_OF_REACH = 20
"""Feet above the ground, for a flier that fights from afar."""


class _Turn(Weigher):
    def prepare(self) -> Order[Combatant] | None:
        """Standing up, arming itself, and whatever its `advice` puts first, as with Rage."""
        fight, me = self.fight, self.me
        if up := come_back(fight, me) or self.stand():
            return up
        if "empty-handed" in me.conditions and (back := self.fetch()):
            return back
        for deed in self.known.armor if fight.state.round == 1 else ():
            order = Order(me, self.offer(deed), [me], settings={"time": "before"})
            if deed.key not in me.conditions and self.is_allowed(order):
                return order
        for deed in (*self.known.first, *self.given):
            payer = deed.payer
            ready = payer.advice and me.pools.get(payer.cost, 1) and not deed.action.furthest
            offer = self.offer(deed) if ready and self.is_sensible(deed) else None
            if offer and offer.aim is None and not offer.why_not and actions.is_listed(deed):
                return Order(me, offer)
        return self.take_shape() if self.known.shapes and me.pools["action"] else None

    def take_shape(self) -> Order[Combatant] | None:
        """A Druid with no slot left, and an enemy near, fights on as its mightiest Beast."""
        fight, me = self.fight, self.me
        near = self.enemies and distance(me, self.enemies[0]) <= _SAFE_DISTANCE
        if not near or any(left for key, left in me.pools.items() if key[:-1] == "slot-"):
            return None
        offer = self.offer(self.known.shapes[0])
        forms = [option.id for each in offer.settings for option in each.options]
        if offer.why_not or not forms:
            return None
        form = max(forms, key=lambda each: getattr(fight.library.creature(each), "cr", 0))
        return Order(me, offer, settings={"form": form})

    def is_allowed(self, order: Order[Combatant]) -> bool:
        try:
            check(self.fight, order)
        except (Refused, BadInput):
            return False
        return True

    def stand(self) -> Order[Combatant] | None:
        prone = "prone" in self.me.conditions
        return self.take([movement.stand_offer(self.fight, self.me)], "stand") if prone else None

    def slip_away(self) -> Order[Combatant] | None:
        """After attacking: Disengage and back off if pressed, or else get out of sight and Hide."""
        fight, me = self.fight, self.me
        if self.engaged:
            if not (goal := next(self.clear_places(_SAFE_DISTANCE), None)):
                return None
            return self.quickly("disengage") if self.provokers(goal) else self.go(goal)
        if "hide" not in self.known.quick or "hidden" in me.conditions:
            return None
        if not me.pools["bonus-action"] or len(self.enemies) > _TOO_MANY_EYES:
            return None
        if not hiding.watcher(fight, me):
            return self.quickly("hide")
        for at in islice(self.clear_places(2, fieldcraft.sheltered(fight.field)), _NOOKS_TRIED):
            if not hiding.watcher(fight, me, at) and not self.provokers(at):
                return self.go(at)
        return None

    def to_height(self, feet: int) -> Order[Combatant] | None:
        """As near to that height as it can get, if that is nearer than now."""
        offers = movement.height_offers(self.fight, self.me, self.interlude)
        if not (order := self.take(offers, "rise")):
            return None
        heights = (int(each.id) for each in order.offer.settings[0].options)
        best = min(heights, key=lambda each: abs(each - feet))
        nearer = abs(best - feet) < abs(space.altitude(self.fight, self.me) * CELL - feet)
        return replace(order, settings={"feet": str(best)}) if nearer else None

    def fly(self) -> Order[Combatant] | None:
        """Keep out of reach while fighting from afar; otherwise go to the enemy's level."""
        fight, me, enemy = self.fight, self.me, self.enemies[0]
        if space.altitude(fight, me) < 0:
            return self.take(movement.height_offers(fight, me), "dig", feet="0")
        if not (self.can_attack and numbers.speed(fight, me, "fly")):
            return None
        now = self.best_action()
        if me.attacks_made:
            return None if now else self.level_with(enemy)
        aim = now[1].offer.aim if now and now[1].offer.role == "attack" else None
        far = max(aim.reach, aim.shape.size) if isinstance(aim, Area) else getattr(aim, "reach", 0)
        if far * CELL >= 2 * _OUT_OF_REACH and (isinstance(aim, Area) or not self.prefers_melee()):
            return (
                None if self.engaged or space.altitude(fight, me) else self.to_height(_OUT_OF_REACH)
            )
        return self.level_with(enemy)

    def level_with(self, enemy: Combatant) -> Order[Combatant] | None:
        floor = space.ground(self.fight, self.me.at, self.me.size)
        apart = rise(self.me, enemy) > 1
        return self.to_height(max(0, enemy.height - floor) * CELL) if apart else None

    def envelop(self) -> Order[Combatant] | None:
        """Move onto the most enemies, if it has an action ready for those in its space."""
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        own = (each.deed for each in self.payable if each.deed.action.needs_its_space)
        if all(self.offer(deed).why_not for deed in own) or not (walk := self.walk):
            return None

        def gain(at: Cell) -> int:
            there = fight.within(grid.covered(Footprint(at, me.size)))
            return sum(-2 if c.side == me.side else c.state == "up" for c in there if c is not me)

        onto = 0
        for enemy in self.enemies:
            onto |= grid.around(enemy, 0, me.size) * (not rise(me, enemy))
        places = sorted(grid.unpack(onto & walk.reach(fight, me)[1]), key=partial(spread, me.at))
        best = max(places, key=gain, default=me.at)
        return self.go(best) if gain(best) > max(0, gain(me.at)) else None

    def trample(self, step: Move) -> Order[Combatant] | None:
        """The move that passes through the most enemies, and through no friend."""
        fight, me, now = self.fight, self.me, self.fight.flow.interludes[-1]
        if not step.through or not (walk := self.walk):
            return None
        flood, ends = walk.reach(fight, me)

        def gain(at: Cell) -> int:
            route, cells = flood.route(at), 0
            for each in route.cells if route else ():
                cells |= fight.board.grid.covered(Footprint(each, me.size))
            met = (
                c
                for c in fight.within(cells)
                if c is not me and c.id not in (*now.passed, *fight.state.inside)
            )
            return sum(1 if c.side != me.side else -2 for c in met)

        best = max(fight.board.grid.unpack(ends), key=gain, default=me.at)
        return self.go(best) if best != me.at and gain(best) > 0 else None


def decide(fight: Fight, me: Combatant) -> Order[Combatant]:
    order = _choose(turn := _Turn(fight, me))
    return turn.stage(order) if turn.shunned else order


def _choose(turn: _Turn) -> Order[Combatant]:
    fight, me = turn.fight, turn.me
    if now := turn.interlude:
        step = book.read_steps(now.move)[0] if now.move else None
        if isinstance(step, Move) and (charge := turn.trample(step)):
            return charge
        swoops = now.movement and now.count and turn.enemies and not turn.best_action()
        swoop = turn.level_with(turn.enemies[0]) if swoops else None
        return swoop or turn.best() or turn.finish()
    afraid = "fleeing" in me.conditions or turn.afraid
    if afraid and (order := turn.stand() or turn.take_flight()):
        return order
    if order := turn.prepare():
        return order
    if turn.known.domes and (order := penning.release(turn) or penning.pen(turn)):
        return order
    if turn.known.blinks and (order := fieldcraft.teleport_away(turn)):
        return order
    nimble = "disengage" in turn.known.quick and turn.enemies
    if nimble and me.attacks_made and not turn.best_action():
        return turn.slip_away() or turn.finish()
    if (
        turn.enemies
        and (me.stats.has_other_speeds or me.conditions)
        and (order := turn.fly() or turn.envelop())
    ):
        return order
    if not (order := turn.best()):
        idle = me.pools["action"]
        order = turn.take(escapes.offers(fight, me), "escape") if idle and me.conditions else None
        if not order and idle and turn.enemies and fight.scene.underwater:
            order = turn.level_with(turn.enemies[0])
        if idle:
            order = order or fieldcraft.bide(turn) or turn.usual("dodge")
        return order or (fieldcraft.take_cover(turn) if turn.known.shots else None) or turn.finish()
    if order.offer.id in turn.known.shots and (aside := fieldcraft.sidestep(turn, order)):
        return aside
    if nimble and order.offer.role == "move" and order.cell and turn.provokers(order.cell):
        return turn.quickly("disengage") or order
    return order
