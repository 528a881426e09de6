"""Which technique the app uses from where it stands, on whom, and with which enhancements.

All are ranked at a glance. Only the likeliest get an offer, and are judged by their real odds.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from fracas.errors import Refused
from fracas.geometry.grid import Cell, distance
from fracas.offers import Area, Offer, Order, Targets, as_played, check
from fracas.tactics import Planner
from fracas_dc20 import aiming, attacks, choices, economy, hands, rounds, using, worth
from fracas_dc20.checks import PLAIN, Check
from fracas_dc20.choices import Declared
from fracas_dc20.gear import UNARMED
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import OFF_HAND, THROW, Price, Technique

Scored = tuple[float, Order[Combatant]]
_Idea = tuple[float, Technique, Combatant, Cell | None]

_TARGETS_GLANCED_AT, _AIMS_TRIED, _MOST_WEIGHED = 6, 4, 8
_GIFTS = {"d6": "inspired", "keen": "keen"}
_CLOSE_SECOND = 0.85
"""An idea that looks this good beside the best is weighed too."""
_LET_DOWN = 0.3
"""The search goes on while the best is worth less than this share of the next one's looks."""


class _Weighed(NamedTuple):
    score: float
    order: Order[Combatant]
    made: Technique
    caught: list[Combatant]
    roll: Check | None


class Weigher(Planner[Combatant]):
    """It starts with no offers, and makes each as it is needed."""

    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me, ())
        self.parts, self.threats = profile(fight), self.enemies
        seen = [each for each in self.threats if "hidden" not in each.conditions]
        # Where damage does nothing more, anyone else is the better target.
        lowest = self.parts.health.lowest
        self.quarry = [e for e in seen if (hp := e.pools["hp"]) > 0 or hp > lowest(e.stats)] or seen
        self.enemies = self.quarry or self.threats
        self._made: dict[str, Offer[Combatant]] = {}

    def playable(self, offers: Iterable[Offer[Combatant]]) -> list[Offer[Combatant]]:
        fight = self.fight
        return as_played(fight, self.me, [rounds.followed_up(fight, each) for each in offers])

    def offer_of(self, made: Technique) -> Offer[Combatant]:
        if made.id not in self._made:
            offer = using.offer(self.fight, self.me, made, using.price(self.me, made), False, {})
            self._made[made.id] = self.playable((offer,))[0]
        return self._made[made.id]

    @cached_property
    def known(self) -> list[Technique]:
        found: list[Technique] = []
        for made in using.known(self.me):
            if made.source != "weapon" or not self._passes_over(made, found):
                found.append(made)
        return found

    def _passes_over(self, made: Technique, before: list[Technique]) -> bool:
        """It never throws its last weapon, punches with a better one in hand, or leads with the
        weapon that could follow for less."""
        me = self.me
        if made.weapon is UNARMED:
            better = me.stats.spells or not all(weapon.ranged for weapon in hands.holding(me))
            return bool(better) and any(each.hostile for each in before)
        if made.id.startswith(THROW):
            return self.engaged or not hands.stowed(me)
        if me.swung or OFF_HAND + made.id not in me.stats.techniques:
            return False
        return any(each.source == "weapon" and not each.ranged for each in before)

    @cached_property
    def usable(self) -> dict[Technique, Price]:
        fight, me, found = self.fight, self.me, {}
        ap, rushing = me.pools["ap"], "rushing" in me.conditions
        for made in self.known if ap or rushing else ():
            price = using.price(me, made) if rushing else made.price
            if price.ap <= ap and not using.why_not_use(fight, me, made, price):
                found[made] = price
        return found

    # At a glance

    def _ideas(self) -> list[_Idea]:
        fight, me, ideas = self.fight, self.me, list[_Idea]()
        near = self.quarry[:_TARGETS_GLANCED_AT]
        gaps = [0 if fight.theater else distance(me, each) for each in near]
        friends = None
        for made, price in self.usable.items():
            if made.hostile:
                reach = aiming.span(made)
                targets = [each for each, gap in zip(near, gaps, strict=True) if gap <= reach]
            elif made.does != "rush":
                friends = friends or [me, *fight.allies(me)]
                targets = self._in_need(made, friends)
            else:
                continue
            if not targets:
                continue
            looks = worth.glance(fight, me, made, price, targets)
            if made.area == "one" or fight.theater:
                ideas += [(n, made, each, None) for n, each in zip(looks, targets, strict=True)]
            else:
                ideas += self._area_ideas(made, targets, looks)
        ideas.sort(key=itemgetter(0), reverse=True)
        return ideas

    def _in_need(self, made: Technique, friends: list[Combatant]) -> list[Combatant]:
        if made.does != "bless":
            friends = [each for each in friends if each.pools["hp"] * 2 <= each.full_hp]
        me, anywhere = self.me, self.fight.theater
        return [each for each in friends if anywhere or distance(me, each) <= made.range]

    def _area_ideas(
        self, made: Technique, targets: list[Combatant], looks: list[float]
    ) -> Iterator[_Idea]:
        if made.area != "sphere":
            # Only an aura is sure to catch all who are in range.
            others = sum(looks[1:3]) * (1 if made.area == "aura" else 0.7)
            for target in targets[: 1 if made.area == "aura" else _AIMS_TRIED]:
                yield looks[0] + others, made, target, None
            return
        far, tried = made.across - 1, list[Cell]()
        stakes = [(each.at, look) for each, look in zip(targets, looks, strict=True)]
        stakes += [(each.at, -2 * looks[0]) for each in (self.me, *self.fight.allies(self.me))]
        for target in targets[:_AIMS_TRIED]:
            x, y = target.at
            for cell in ((x, y), (x - far, y), (x, y - far), (x - far, y - far)):
                if cell not in tried:
                    tried.append(cell)
                    total, (left, top) = 0.0, cell
                    for (i, j), look in stakes:
                        if 0 <= i - left <= far and 0 <= j - top <= far:
                            total += look
                    yield total, made, target, cell

    # By the real odds

    def best_action(self) -> Scored | None:
        return self._best

    @cached_property
    def _best(self) -> Scored | None:
        fight, me, best, top, weighed = self.fight, self.me, None, 0.0, 0
        for looks, made, target, cell in self._ideas()[: 3 * _MOST_WEIGHED]:
            if looks <= 0 or weighed == _MOST_WEIGHED:
                break
            close = weighed < 2 and looks >= top * _CLOSE_SECOND
            if best and best.score >= looks * (1 if close else _LET_DOWN):
                break
            if order := self._aim(made, target, cell):
                caught = aiming.caught(fight, me, made, order.targets)
                attack = caught and made.does == "attack"
                roll = attacks.prepare(fight, me, made, caught) if attack else None
                score = worth.of(fight, me, Declared(made, self.usable[made]), caught, roll)
                weighed, top = weighed + 1, top or looks
                if score > (best.score if best else 0):
                    best = _Weighed(score, order, made, caught, roll)
        return best and self._enhanced(best)

    def _enhanced(self, plain: _Weighed) -> Scored:
        fight, me, (score, order, made, caught, roll) = self.fight, self.me, plain
        price = self.usable[made]
        for settings in self._trials(made, price):
            if settings.get("damage") == "2" and "pay" not in settings and not order.settings:
                continue  # not even the first point paid
            declared = choices.declare(me, made, price, settings)
            if economy.why_not_pay(fight, me, declared.price):
                continue
            known = None if declared.technique.accuracy.terms else roll
            if known and declared.boost != PLAIN:
                known = known.boosted(fight, declared.boost)
            if (value := worth.of(fight, me, declared, caught, known)) > score:
                score, order.settings = value, dict(settings)
        if order.cell:
            order.targets = []
        return score, order

    def _aim(self, made: Technique, target: Combatant, at: Cell | None) -> Order[Combatant] | None:
        offer = self.offer_of(made)
        order = Order(self.me, offer, [] if at else [target], at)
        if isinstance(offer.aim, Targets):
            return None if offer.aim.why_not(target) else order
        assert isinstance(offer.aim, Area)
        try:
            check(self.fight, order)
        except Refused:
            return None
        return order

    def _trials(self, made: Technique, price: Price) -> list[dict[str, str]]:
        me, pools = self.me, self.me.pools
        spare_ap, buys = pools["ap"] > price.ap, self.parts.buys_advantage
        spare = spare_ap or pools.get("sp" if made.martial else "mp", 0) > price.sp + price.mp
        tried = _purchases(made, buys and spare_ap, pools.get("mp", 0) > 2) if spare else []
        if me.conditions and made.does in choices.ROLLED:
            free = {key: "yes" for key, kind in _GIFTS.items() if kind in me.conditions}
            return [each | free for each in (*tried, {})] if free else tried
        return tried

    def _score(self, order: Order[Combatant], target: Combatant) -> float:
        """For `best_position`, which stands it somewhere else first."""
        fight, me = self.fight, self.me
        made = hands.form(me, me.stats.techniques[order.offer.id])
        declared = Declared(made, using.price(me, made))
        return worth.of(fight, me, declared, aiming.caught(fight, me, made, [target]))


@lru_cache(maxsize=1024)
def _purchases(made: Technique, advantage: bool, mana: bool) -> list[dict[str, str]]:
    keys = choices.keyed(made)
    tried = [{key: "1"} for key in keys if key.startswith(("damage", "style", "effect"))]
    if advantage and made.does in ("attack", "heal"):
        tried.append({"adv": "1"})
    if "damage" in keys:
        tried.append({"damage": "2"})
        if mana and made.source == "spell" and keys["damage"].paid_in == "AP":
            tried.append({"damage": "2", "pay": "mp"})
    return tried
