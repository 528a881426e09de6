"""Where the app moves. Offers are built one by one, as they are wanted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from fracas.geometry.grid import Cell, Cells, Footprint, distance
from fracas.ground import ARMS_LENGTH
from fracas.movement import Walk, spread
from fracas.offers import Offer, Order, as_played
from fracas.tactics import Planner
from fracas.zones import Zone
from fracas_dnd5e import (
    actions,
    book,
    common,
    economy,
    initiative,
    interludes,
    movement,
    ploys,
    space,
    sparing,
    zones,
)
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.steps import Damage, Save
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, CommonAction

_EXPOSED, _STURDY_AC = 0.6, 17
"""What is left of a move's worth if it takes a frail caster to an enemy's side."""
_PROVOKING, _PROVOKING_FRAIL, _FRAIL_HP, _CROWDED = 0.7, 0.35, 15, 0.93
"""And for each Opportunity Attack on the way, and each further enemy near its end."""
_FOES_WATCHED, _PLACES_TRIED, _LOOKS = 10, 24, 80
_AT_EASE = 7
"""In cells. With that much room it does not back off."""
_WARY_ROUNDS, _PACK, _BACKING = 1, 3, 4
"""In round 1 it does not run in among that many enemies with no friend within 20 ft."""


def _hurts(step: Step) -> bool:
    return any(isinstance(each, Damage | Save) for each in step.inner())


class Footwork(Planner[Combatant]):
    def __init__(self, fight: Fight, me: Combatant) -> None:
        self.interlude = economy.interlude(fight, me)
        listed = interludes.offers(fight, me, self.interlude) if self.interlude else ()
        super().__init__(fight, me, listed)
        self.known = ploys.of(fight, me)
        if space.any_cut_off(fight):
            near = [each for each in self.enemies if not space.cut_off(fight, me, each)]
            self.enemies = near or self.enemies
        self.spared = self._spare() if fight.state.effects else ()
        self.shunned: Cells = 0
        """Cells that its `move` keeps out of by choice."""
        self._looks = 0
        self._places: dict[tuple[Combatant, int], tuple[Cell, float] | None] = {}

    def _spare(self) -> Sequence[Combatant]:
        """Takes out of `enemies` those who can wait. A sleeper cannot, if nobody else is left."""
        idle = [each for each in self.enemies if "incapacitated" in each.conditions]
        if not idle:
            return ()
        deeds = [each.deed for each in self.known.ploys if each.hostile]
        spared = [each for each in idle if sparing.is_spared(self.fight, deeds, each)]
        if len(spared) == len(self.enemies):
            spared = [each for each in spared if not each.pools["hp"]]
        self.enemies = [each for each in self.enemies if each not in spared]
        return spared

    # Offers

    def take(
        self, offers: Iterable[Offer[Combatant]], key: str, **settings: str
    ) -> Order[Combatant] | None:
        found = next((offer for offer in offers if offer.id == key), None)
        return Order(self.me, found, settings=settings) if found and not found.why_not else None

    def usual(self, action: CommonAction) -> Order[Combatant] | None:
        if self.interlude:
            return self.take(self.offers, action)
        return self.take(common.offers(self.fight, self.me, {}), action)

    def quickly(self, action: CommonAction) -> Order[Combatant] | None:
        """As a Bonus Action, or for nothing."""
        deed = self.known.quick.get(action)
        if not deed or self.interlude or (deed.payer.spends and self.me.stats.hero):
            return None
        offers = (offer for _, offer in actions.quick_offers(self.fight, self.me, deed))
        return self.take(offers, actions.quick_key(deed, action))

    def finish(self) -> Order[Combatant]:
        if self.interlude:
            return super().finish()
        return Order(self.me, initiative.end_offer(self.fight, self.me))

    @cached_property
    def move(self) -> Offer[Combatant] | None:
        """If it can move. It keeps out of its own side's harmful areas, but braves an enemy's."""
        fight, me = self.fight, self.me
        if fight.theater:
            return None
        made = (
            next(iter(self.enabled("move")), None)
            if self.interlude
            else movement.move_offer(fight, me)
        )
        if not made or made.why_not or not isinstance(made.aim, Walk):
            return None
        for zone in fight.state.zones:
            maker, cells = fight.by_id.get(zone.source or ""), fight.zone_cells(zone)
            if maker and maker.side == me.side and not cells & fight.board.grid.covered(me):
                near = cells & fight.board.grid.around(me, made.aim.budget)
                self.shunned |= cells & ~made.aim.barred if near and self.harm(zone, me) > 0 else 0
        made.aim.barred |= self.shunned
        return made

    def stage(self, order: Order[Combatant]) -> Order[Combatant]:
        """A command names only where a move ends, so the way round an area is taken in legs."""
        fight, me, walk, grid = self.fight, self.me, order.offer.aim, self.fight.board.grid
        if order.offer is not self.move or not (isinstance(walk, Walk) and order.cell):
            return order
        plain = replace(walk, barred=walk.barred & ~self.shunned)
        offer, (flood, ends) = replace(order.offer, aim=plain), walk.reach(fight, me)
        careful, unsafe = flood.route(order.cell), grid.touching(self.shunned, me.size)
        for at in reversed(careful.cells[1:] if careful else ()):
            route = plain.route(fight, me, at)[0] if grid.has(ends, at) else None
            if route and not grid.pack(route.cells) & unsafe:
                return Order(me, offer, cell=at)
        return Order(me, offer, cell=order.cell)

    @property
    def walk(self) -> Walk[Combatant] | None:
        return self.move.aim if self.move and isinstance(self.move.aim, Walk) else None

    def go(self, at: Cell) -> Order[Combatant]:
        assert self.move
        return Order(self.me, self.move, cell=at)

    def harm(self, zone: Zone, to: Combatant) -> float:
        if not (ground := book.ground_of(zone)).triggers or zone.around == to.id:
            return 0
        use = zones.use_of(self.fight, zone, zones.centre(zone))
        use.target = to
        if not holds(ground.affects, use.context):
            return 0
        harmful = (t.steps for t in ground.triggers if any(map(_hurts, t.steps)))
        return max(map(use.worth, harmful), default=0)

    # Places

    def prefers_melee(self) -> bool:
        return bool(self.enemies) and self.known.against(self.enemies[0].stats).prefers_melee

    def _reaches(self) -> list[int]:
        return self.known.reaches

    def vantage(self, who: Combatant, reach: int) -> tuple[Cell, float] | None:
        """A place that it can get to with that creature in reach, and what is left of its worth."""
        if (who, reach) not in self._places:
            found, walk = None, self.walk
            if walk and distance(self.me, who) <= reach + walk.budget:
                found = self._vantage(walk, who, reach)
            if found and reach <= ARMS_LENGTH and self.is_rash(found):
                found = None
            self._places[who, reach] = (found, self.safety(walk, found)) if found and walk else None
        return self._places[who, reach]

    def _vantage(self, walk: Walk[Combatant], who: Combatant, reach: int) -> Cell | None:
        """The cheapest with no cover, or else in sight. Lines from a big creature take long."""
        fight, me, grid, found = self.fight, self.me, self.fight.board.grid, None
        flood, places = walk.reach(fight, me)
        if not (places := places & grid.around(who, reach, me.size)):
            return None
        rings = (grid.unpack(ring & places) for ring in flood.rings[1:] if ring & places)
        cells = (at for ring in rings for at in sorted(ring, key=partial(spread, who.at)))
        for at in islice(cells, 0, _PLACES_TRIED, me.size):
            if self._looks >= _LOOKS:
                break
            self._looks += me.size * who.size
            if not fight.cover(there := Footprint(at, me.size), who):
                return at
            found = found or (at if fight.sees(there, who) else None)
        return found

    def provokers(self, at: Cell) -> int:
        """About how many Opportunity Attacks the way there draws."""
        fight, me, walk, grid = self.fight, self.me, self.walk, self.fight.board.grid
        if not (walk and walk.threat and (route := walk.reach(fight, me)[0].route(at))):
            return 0
        path, end, count = sum(map(grid.one, route.cells[:-1])), grid.one(at), 0
        for enemy in self.enemies[:_FOES_WATCHED]:
            near = path & grid.around(enemy, enemy.stats.longest_reach // CELL or 1, me.size)
            if near and not end & grid.around(enemy, 1, me.size) and (reach := walk.threat(enemy)):
                inside = grid.around(enemy, reach, me.size)
                count += bool(path & inside) and not end & inside
        return count

    def safety(self, walk: Walk[Combatant], at: Cell) -> float:
        me, there = self.me, Footprint(at, self.me.size)
        gaps = [distance(there, each) for each in self.enemies[:_FOES_WATCHED]]
        kept = (_PROVOKING if me.pools["hp"] > _FRAIL_HP else _PROVOKING_FRAIL) ** self.provokers(
            at
        )
        kept *= _CROWDED ** max(0, sum(gap <= 2 for gap in gaps) - 1)
        frail = me.stats.spellcasting and me.stats.hero and me.stats.ac < _STURDY_AC
        kept *= _EXPOSED if frail and 1 in gaps and not self.engaged else 1
        return kept * (1 - distance(me, there) / 1000)

    def clear_places(self, room: int, among: Cells = -1) -> Iterator[Cell]:
        """The cheapest places with that much room from every enemy, or as much as there is."""
        if not (walk := self.walk):
            return
        grid, (flood, ends) = self.fight.board.grid, walk.reach(self.fight, self.me)
        for gap in range(room, 1, -1):
            places = ends & among
            for enemy in self.enemies[:_FOES_WATCHED]:
                places &= ~grid.around(enemy, gap - 1, self.me.size)
            if places:
                yield from (at for ring in flood.rings[1:] for at in grid.unpack(ring & places))
                return

    def is_rash(self, at: Cell) -> bool:
        """Whether, outnumbered, it would run ahead of its friends into a pack."""
        fight, me = self.fight, self.me
        if fight.state.round > _WARY_ROUNDS or len(self.enemies) < _PACK or self.engaged:
            return False
        there, friends = partial(distance, Footprint(at, me.size)), fight.allies(me)
        if not 0 < len(friends) < len(self.enemies) - 1:
            return False
        pack = [
            each.pools["hp"] for each in self.enemies[:_FOES_WATCHED] if there(each) <= _BACKING
        ]
        alone = all(there(each) > _BACKING for each in friends)
        return alone and len(pack) >= _PACK and sum(pack) > me.pools["hp"]

    def close_in(self) -> Order[Combatant] | None:
        step = self.approach(self.move) if self.move else None
        return step if step and step.cell and not self.is_rash(step.cell) else None

    def press_on(self) -> Order[Combatant] | None:
        """With nothing to aim at: nearer, through a door, or at a Dash."""
        fight, me = self.fight, self.me
        if step := self.move and self.approach(self.move):
            return step if step.cell and not self.is_rash(step.cell) else None
        if fight.field.map.doors and fight.field.doors_beside(me) and not self.interlude:
            self.offers = [*common.offers(fight, me, {})]
            if door := self.simple("door"):
                return door
        if fight.theater or (self.move and not self._out_of_movement(self.move)):
            return None
        return self.quickly("dash") or self.usual("dash")

    def fetch(self) -> Order[Combatant] | None:
        """Back toward the weapon that it dropped."""
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        dropped = next(iter(fight.effects_on(me, "empty-handed")), None)
        if not dropped or "x" not in dropped.params or self.engaged or not (walk := self.walk):
            return None
        lies = Footprint((int(dropped.params["x"]), int(dropped.params["y"])), me.size)
        ends, apart = walk.reach(fight, me)[1], distance(me, lies)
        for gap in range(1, apart):
            if places := ends & grid.around(lies, gap, me.size):
                return self.go(min(grid.unpack(places), key=partial(spread, me.at)))
        return None

    def keep_away(self) -> Order[Combatant] | None:
        """With its attacks made."""
        reach = max(self.known.reaches, default=0)
        wanted = reach > ARMS_LENGTH and distance(self.me, self.enemies[0]) < _AT_EASE
        return self.withdraw(self.move) if wanted and self.move else None

    def take_flight(self) -> Order[Combatant] | None:
        fight, me = self.fight, self.me
        listed = [movement.flee_offer(fight, me), *common.offers(fight, me, {})]
        self.offers = [*as_played(fight, me, listed), *filter(None, [self.move])]
        order = self.run_away()
        if order and order.cell and self.engaged:
            return self.quickly("disengage") or self.usual("disengage") or order
        return order
