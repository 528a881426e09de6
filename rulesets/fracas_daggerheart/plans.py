"""What one creature could do with the spotlight, and where it would have to stand.

Each plan is first rated at its best, with no geometry. Only the leading one is checked against the
map, and it goes back among the rest if it proves to be worth less.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from math import fsum
from typing import NamedTuple

from fracas.content import Temperament
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.ground import ARMS_LENGTH
from fracas.movement import Walk
from fracas.offers import Area, Offer, Order, Targets, as_played
from fracas.tactics import Planner
from fracas_daggerheart import actions, aims, forecast, moves, resources, teamwork
from fracas_daggerheart.appraisal import Appraisal
from fracas_daggerheart.kit import Kit, Power
from fracas_daggerheart.state import Character, Fight
from fracas_daggerheart.vocabulary import SQUARES

_TARGETS_WEIGHED, _AIMS_TRIED = 4, 3
_WORTH_DOING, A_COUNTDOWN = 0.15, 1.5
_KEPT_AFTER_MOVING = 0.95
_TOO_NEAR: dict[Temperament | None, int] = {"skirmisher": 1, "caster": 3, "coward": 3}


class Plan(NamedTuple):
    value: float
    then: "Callable[[], Plan | Order[Character] | None]"
    """Gives its order, or the plan at a lower value, or None if it cannot be done."""


def choose(plans: list[Plan]) -> Order[Character] | None:
    while plans:
        values = [plan.value for plan in plans]
        found = plans.pop(values.index(max(values))).then()
        if isinstance(found, Order):
            return found
        if found and found.value > 0:
            plans.append(found)
    return None


def price(fight: Fight, me: Character | None, power: Power) -> float:
    """In Hit Points. What is about to overflow is cheap, and the last Stress is dear."""
    cost, total = power.feature.cost, 0.6 * bool(power.item) + 0.1 * bool(power.feature.uses)
    if cost.fear and not resources.fear_to_spare(fight):
        return 100
    for pool, amount in cost.parts:
        left = resources.left(fight, me, pool)
        last = pool == "stress" and left == amount
        total += forecast.WORTH[pool] * amount * (1.5 if last else 0.3 if left >= 5 else 0.6)
    return total


def for_the_kill(worth: float, target: Character) -> float:
    """Harm counts for more, the nearer it brings the target to defeat."""
    if worth <= 0:
        return worth
    return worth * (2 if worth >= (hp := target.pools["hp"]) else 1 + worth / hp)


@lru_cache(maxsize=1024)
def _repertoire(kit: Kit, hero: bool) -> tuple[list[Power], list[Power]]:
    """What the app can play: that which takes no spotlight, and that which does."""
    found = list[Power](), list[Power]()
    for power in kit.actions:
        feature = power.feature
        if (
            feature.trigger != "called"
            and power.group != "Other"
            and actions.role(feature) != "other"
        ):
            found[feature.takes_spotlight(hero=hero)].append(power)
    return found


class Mind(Planner[Character]):
    """It builds an offer only once it has chosen it."""

    def __init__(self, fight: Fight, me: Character, keen: float = 1.0) -> None:
        """`keen` scales its plans against those of others who might take the spotlight."""
        super().__init__(fight, me, ())
        self.keen = keen
        self.nature = me.temperament or me.stats.temperament
        self.moved = fight.flow.mover == me.id and fight.flow.moved > 0
        self.speed = 0 if self.moved else moves.pace(fight, me)
        self._appraisals: dict[str, Appraisal] = {}
        self._appeal = defaultdict[Character, float](float)
        """Of each foe to its standard attack. A feature is weighed only against the likeliest."""
        self._searched: dict[tuple[Character, int], list[Cell]] = {}
        self._keeping_within = 0
        self._gaps = [distance(me, foe) for foe in self.enemies[: 3 * _TARGETS_WEIGHED]]

    @cached_property
    def engaged(self) -> bool:
        """Only some foes punish whoever leaves them."""
        return any(moves.threat(foe) for foe in self._foes_within(1))

    @cached_property
    def move(self) -> Offer[Character]:
        return moves.move_offer(self.fight, self.me)

    def _reaches(self) -> list[int]:
        return [self._keeping_within]

    def _foes_within(self, cells: int) -> list[Character]:
        if self.fight.theater:
            return self.enemies
        return [foe for foe, gap in zip(self.enemies, self._gaps, strict=False) if gap <= cells]

    def _at_best(self, power: Power, target: Character) -> float:
        """As if it stood right upon the target."""
        if (found := self._appraisals.get(target.id)) is None:
            me = self.me
            home, me.at = me.at, target.at
            try:
                found = self._appraisals[target.id] = Appraisal(self.fight, me, target)
            finally:
                me.at = home
        return self._valued(found, power)

    def _valued(self, appraisal: Appraisal, power: Power) -> float:
        worth, target = appraisal.worth(power), appraisal.target
        if target.side != self.me.side:
            return for_the_kill(worth, target)
        return -2 * worth if power.feature.aim.whom == "anyone" else worth

    def _net(self, power: Power, worth: float, cost: float) -> float:
        if power.feature.takes_spotlight(hero=self.me.stats.is_hero):
            return self.keen * (worth - cost)
        return worth - cost if worth - cost > _WORTH_DOING else 0

    def at_once(self) -> Order[Character] | None:
        """What takes no spotlight comes first, and leaves the attack still to be made."""
        quick = _repertoire(self.me.kit, self.me.stats.is_hero)[0]
        if self.moved:  # the rest were weighed before the move, and may have been used
            quick = [power for power in quick if power.feature.aim.at == "one"]
        return choose(self._plans(quick))

    def plans(self) -> list[Plan]:
        me = self.me
        found = self._plans(_repertoire(me.kit, me.stats.is_hero)[1])
        if me.pools.get("hope", 0) >= 3 and teamwork.TAG_TEAM not in me.used:
            found += self._tag_teams()
        return found

    def _plans(self, powers: list[Power]) -> list[Plan]:
        fight, me, found = self.fight, self.me, list[Plan]()
        for power in powers:
            if power.basic or not actions.barred(fight, me, power):
                cost = 0 if power.basic else price(fight, me, power)
                found += [plan for plan in self._uses(power, cost) if plan.value > 0]
        return found

    def _uses(self, power: Power, cost: float) -> Iterator[Plan]:
        fight, me, feature = self.fight, self.me, power.feature
        aim, reach = feature.aim, aims.reach(me, power)
        if feature.countdown or aim.at == "none":
            worth = A_COUNTDOWN if feature.countdown else self._at_best(power, me)
            yield Plan(self._net(power, worth, cost), partial(self._order, power, []))
            return
        single = aim.at == "one" or (fight.theater and aim.at != "all")
        span = reach + (self.speed if single else SQUARES[aim.radius] * (aim.at == "group"))
        if aim.whom == "allies":
            side = (c for c in fight.creatures if c.side == me.side and c.present)
            near = [c for c in side if fight.theater or distance(me, c) <= span]
            if single and not fight.theater:  # it walks over only to one in real need
                near = [c for c in near if c.pools["hp"] <= 2 or distance(me, c) <= reach]
            near = [c for c in near if forecast.could_help(fight, feature, c)]
        else:
            near = self._foes_within(span)
            if single and not power.basic:
                near = sorted(near, key=self._appeal.__getitem__, reverse=True)
        if not near:
            return
        count = aims.most_targets(fight, me, power) if single else 3 * _TARGETS_WEIGHED
        if aim.needs or aim.whom == "allies":
            near = [c for c in near if not aims.unfit(fight, me, power, c)]
        most = max(count, _TARGETS_WEIGHED if power.basic or aim.whom == "allies" else 1)
        worths = {each: self._at_best(power, each) for each in near[:most]}
        if not single or count > 1:
            best = sorted((worth for worth in worths.values() if worth > 0), reverse=True)
            several = self._several if single else self._area
            yield Plan(self._net(power, fsum(best[:count]), cost), partial(several, power, cost))
        for target, worth in worths.items() if single else ():
            value = self._net(power, worth, cost) * self._inclined(target, reach)
            if power.basic:
                self._appeal[target] = value
            yield Plan(value, partial(self._reach, power, target, value, cost))

    def _inclined(self, target: Character, reach: int) -> float:
        """A brute takes on whoever is nearest, and a caster does not go in to trade blows."""
        gap = distance(self.me, target)
        kept = _KEPT_AFTER_MOVING if gap > reach else 1.0
        if target.side == self.me.side:
            return kept
        if self.nature == "brute" and gap > max(reach, self._gaps[0]):
            return kept / 2
        if self.nature in ("caster", "coward") and gap > reach <= ARMS_LENGTH:
            return kept / 4
        return kept

    def _order(
        self, power: Power, targets: list[Character], cell: Cell | None = None
    ) -> Order[Character] | None:
        offer = as_played(self.fight, self.me, [actions.offer(self.fight, self.me, power)])[0]
        aim = offer.aim
        if offer.why_not:
            return None
        if isinstance(aim, Targets):
            targets = [each for each in targets if not aim.why_not(each)]
            return Order(self.me, offer, targets) if targets else None
        return Order(self.me, offer, cell=cell if isinstance(aim, Area) else None)

    def _reach(
        self, power: Power, target: Character, value: float, cost: float
    ) -> Plan | Order[Character] | None:
        """Strike from here if the way is clear, or else from the nearest place where it is."""
        fight, me, reach = self.fight, self.me, aims.reach(self.me, power)
        if fight.theater or target is me:
            return self._order(power, [target])
        here = not fight.out_of_reach(me, target, reach)
        if here and (distance(me, target) <= 1 or not fight.cover(me, target)):
            return self._step_back(power, target) or self._order(power, [target])
        places = self._places(target, reach) if self.speed else []
        if places and not fight.cover(Footprint(places[-1], me.size), target):
            return self._go(places[-1], value)
        if not (here or places):
            return None
        worth = self._valued(Appraisal(fight, me, target), power)
        if here:
            return Plan(self._net(power, worth, cost), partial(self._order, power, [target]))
        value = _KEPT_AFTER_MOVING * self._net(power, worth, cost)
        return Plan(value, partial(self._go, places[0], value))

    def _places(self, target: Character, reach: int) -> list[Cell]:
        """One who can find no shot at its likeliest target looks no further."""
        missed = any(far > ARMS_LENGTH and not found for (_, far), found in self._searched.items())
        if (target, reach) not in self._searched and (not missed or reach <= ARMS_LENGTH):
            self._searched[target, reach] = list(self._vantages(self._walk, target, reach))
        return self._searched.get((target, reach), [])

    @property
    def _walk(self) -> Walk[Character]:
        assert isinstance(self.move.aim, Walk)
        return self.move.aim

    def _go(self, at: Cell, value: float) -> Plan | Order[Character]:
        order = Order(self.me, self.move, cell=at)
        if any(map(moves.threat, self.enemies)):
            return Plan(value * self.safety(self._walk, at), lambda: order)
        return order

    def _step_back(self, power: Power, target: Character) -> Order[Character] | None:
        """One who keeps its distance does so before it shoots, since acting ends the spotlight."""
        near = self._gaps and self._gaps[0] <= _TOO_NEAR.get(self.nature, 0)
        if not (near and self.speed and target.side != self.me.side):
            return None
        self._keeping_within = aims.reach(self.me, power)
        return self.withdraw(self.move)

    def _several(self, power: Power, cost: float) -> Plan | None:
        fight, me = self.fight, self.me
        legal = [c for c in aims.candidates(fight, me, power) if c.id in self._appraisals]
        scored = sorted(((self._at_best(power, c), c) for c in legal), key=lambda each: -each[0])
        best = [each for each in scored if each[0] > 0][: aims.most_targets(fight, me, power)]
        value = self._net(power, fsum(worth for worth, _ in best), cost)
        return Plan(value, partial(self._order, power, [each for _, each in best]))

    def _area(self, power: Power, cost: float) -> Plan | None:
        fight, me, at, found = self.fight, self.me, power.feature.aim.at, []
        among = aims.candidates(fight, me, power)
        for toward in among[: 1 if at == "all" else _AIMS_TRIED]:
            if at == "group" and fight.out_of_reach(
                me, Footprint(toward.at), aims.reach(me, power)
            ):
                continue
            caught = among if at == "all" else aims.caught(fight, me, power, toward)[0]
            value = self._net(power, fsum(self._at_best(power, each) for each in caught), cost)
            cell = None if at == "all" else toward.at
            found.append(Plan(value, partial(self._order, power, caught, cell)))
        return max(found, key=lambda plan: plan.value, default=None)

    def _tag_teams(self) -> Iterator[Plan]:
        weapon = self.me.kit.actions[0]
        for foe in self._foes_within(aims.reach(self.me, weapon))[:2]:
            if foe.pools["hp"] > 2:
                yield Plan(self.keen * for_the_kill(3, foe), partial(self._tag_team, foe))

    def _tag_team(self, foe: Character) -> Plan | None:
        fight, me = self.fight, self.me
        offer = next(teamwork.offers(fight, me))
        (offer,) = as_played(fight, me, [offer])
        if offer.id != teamwork.TAG_TEAM or offer.why_not:
            return None
        assert isinstance(offer.aim, Targets) and offer.preview
        if offer.aim.why_not(foe):
            return None
        order = Order(me, offer, [foe])
        return Plan(self.keen * for_the_kill(offer.preview(order, foe).worth, foe), lambda: order)
