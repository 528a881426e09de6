"""What 5e adds to `smart`: flight, hiding, escaping and fleeing. `weighing` picks the actions."""

from functools import partial
from itertools import islice

from fracas.geometry.grid import Cell, Footprint, distance, rise
from fracas.geometry.paths import Flood
from fracas.movement import Walk, spread
from fracas.offers import MOVE, Area, Order
from fracas_dnd5e import actions, book, casting, economy, hiding, numbers, space
from fracas_dnd5e.footwork import Footwork
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.steps import Move
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, CommonAction

_PLACES_TRIED = 50
_SAFE_DISTANCE = 4
"""In cells. Backing further off only drags the fight out."""
_OUT_OF_REACH = 20
"""Feet above the ground, for a flier that fights from afar."""


class _Turn(Footwork):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me)
        self.open = {offer.id: offer for offer in self.offers if not offer.why_not}
        self.quick = {
            action: actions.quick_key(deed, action)
            for deed in self.deeds.values()
            for action in actions.quick_actions(deed)
        }

    def prepare(self) -> Order[Combatant] | None:
        """What comes before all else while its advice holds, as Rage does."""
        for key, offer in self.open.items():
            if offer.aim is None and key in self.deeds and self.deeds[key].payer.advice:
                return Order(self.me, offer)
        return None

    def take(self, offer_id: str, **settings: str) -> Order[Combatant] | None:
        return (
            Order(self.me, self.open[offer_id], settings=settings)
            if offer_id in self.open
            else None
        )

    def quickly(self, action: CommonAction) -> Order[Combatant] | None:
        return self.take(self.quick.get(action, ""))

    @property
    def walk(self) -> Walk[Combatant] | None:
        move = self.open.get(MOVE)
        return move.aim if move and isinstance(move.aim, Walk) else None

    def go(self, at: Cell) -> Order[Combatant]:
        return Order(self.me, self.open[MOVE], cell=at)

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
        fight, me = self.fight, self.me
        if not (walk := self.walk):
            return self.quickly("hide")
        if self.engaged:
            if not (clear := [place for place in self.places(walk) if self.room(place) > 1]):
                return None
            goal = min(clear, key=lambda place: (-self.room(place), spread(place.at, me.at))).at
            return self.quickly("disengage") if self.provokes(walk, goal) else self.go(goal)
        if "hide" not in self.quick or not me.pools["bonus-action"] or "hidden" in me.conditions:
            return None
        if not hiding.watcher(fight, me):
            return self.quickly("hide")
        for place in self.places(walk):
            unseen = self.room(place) > 1 and not hiding.watcher(fight, me, place.at)
            if unseen and not self.provokes(walk, place.at):
                return self.go(place.at)
        return None

    def to_height(self, feet: int) -> Order[Combatant] | None:
        """As near to that height as it can get, if that is nearer than now."""
        if not (offer := self.open.get("rise")):
            return None
        best = min(
            (int(each.id) for each in offer.settings[0].options), key=lambda f: abs(f - feet)
        )
        nearer = abs(best - feet) < abs(space.altitude(self.fight, self.me) * CELL - feet)
        return self.take("rise", feet=str(best)) if nearer else None

    def fly(self) -> Order[Combatant] | None:
        """Keep out of reach while fighting from afar; otherwise go to the enemy's level."""
        fight, me, enemy = self.fight, self.me, self.enemies[0]
        if space.altitude(fight, me) < 0:
            return self.take("dig", feet="0")
        if "rise" not in self.open or not me.pools["action"]:
            return None
        now = self.best_action()
        aim = now[1].offer.aim if now and now[1].offer.role == "attack" else None
        far = max(aim.reach, aim.shape.size) if isinstance(aim, Area) else getattr(aim, "reach", 0)
        if far * CELL >= 2 * _OUT_OF_REACH and (isinstance(aim, Area) or not self.prefers_melee()):
            return (
                None if self.engaged or space.altitude(fight, me) else self.to_height(_OUT_OF_REACH)
            )
        if rise(me, enemy) > 1:
            return self.to_height(max(0, enemy.height - space.ground(fight, me.at, me.size)) * CELL)
        return None

    def run_away(self) -> Order[Combatant] | None:
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        if flee := self.take("flee"):
            return flee
        rim = grid.all & ~grid.box(1, 1, grid.width - me.size - 1, grid.height - me.size - 1)
        rim &= fight.board.gait(me.size).places & ~grid.touching(fight.occupied(me), me.size)
        ways = Flood(fight.board, rim, me.size, until=grid.one(me.at))
        if not rim or not ways.reached & grid.one(me.at) or not numbers.speed(fight, me):
            return None  # cornered, it fights on
        if self.engaged and (away := self.quickly("disengage") or self.take("disengage")):
            return away
        ends = walk.reach(fight, me)[1] if (walk := self.walk) else 0
        for ring in ways.rings[:-1]:
            if ring & ends:
                return self.go(next(grid.unpack(ring & ends)))
        return self.take("dash") or self.finish()

    def envelop(self) -> Order[Combatant] | None:
        """Move onto the most enemies, if it has an action ready for those in its space."""
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        ready = (self.deeds[key].action for key in self.open if key in self.deeds)
        if not any(action.needs_its_space for action in ready) or not (walk := self.walk):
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


def _can_harm(fight: Fight, me: Combatant, enemy: Combatant) -> bool:
    """With anything that it has, in reach or not."""
    context, deeds = Context(fight, me, enemy), book.of(fight, me).deeds
    own = (d for d in deeds if not d.action.helpful and holds(d.action.affects, context))
    uses = (casting.begin(fight, me, deed, [enemy]) for deed in own)
    return any(use.worth(use.steps) > 0 for use in uses if use.action.furthest or use.action.area)


def _is_stalemate(fight: Fight, me: Combatant) -> bool:
    """Whether it and its enemies are by nature proof against each other."""
    return not any(
        {*enemy.conditions} - {"dodging"}
        or _can_harm(fight, me, enemy)
        or _can_harm(fight, enemy, me)
        for enemy in fight.enemies(me)
    )


def decide(fight: Fight, me: Combatant) -> Order[Combatant]:
    turn = _Turn(fight, me)
    if now := economy.interlude(fight, me):
        step = book.read_steps(now.move)[0] if now.move else None
        if isinstance(step, Move) and (charge := turn.trample(step)):
            return charge
        return turn.best() or turn.finish()
    afraid = "fleeing" in me.conditions or (me.stats.flees and numbers.bloodied(fight, me))
    if afraid and (order := turn.simple("ready") or turn.run_away()):
        return order
    if order := turn.prepare():
        return order
    nimble = "disengage" in turn.quick and turn.enemies
    if nimble and me.attacks_made and not turn.enabled("attack"):
        return turn.simple("ready") or turn.slip_away() or turn.finish()
    if turn.enemies and (order := turn.fly() or (turn.envelop() if me.stats.traits else None)):
        return order
    if me.stats.immunities and _is_stalemate(fight, me) and (order := turn.run_away()):
        return order
    if not (order := turn.best()):
        return turn.take("escape") or turn.take("dodge") or turn.finish()
    walk = order.offer.aim
    if nimble and isinstance(walk, Walk) and order.cell and turn.provokes(walk, order.cell):
        return turn.quickly("disengage") or order
    return order
