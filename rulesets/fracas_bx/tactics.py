"""How the app gives orders that will be carried out later."""

from collections.abc import Iterator, Sequence
from math import fsum

from fracas.dice import draw
from fracas.errors import Refused
from fracas.geometry.grid import Footprint, distance
from fracas.offers import END, MOVE, Area, Offer, Order, Targets, check, own_offers
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_bx import attacks, casting, feats, means, movement, powers, steps
from fracas_bx.means import Means
from fracas_bx.orders import FULL_ATTACK
from fracas_bx.state import Combatant, Fight
from fracas_bx.steps import Use
from fracas_bx.vocabulary import Attack, Power, Summon

_Choice = tuple[float, Order[Combatant]]
_WEIGHED = 5
_FRIENDLY_FIRE = 2.0
_PATIENCE = 15
"""Rounds with nobody harmed, after which the app's creatures give up."""


def decide(fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
    me = next((me for me in actors if me.turn.begun), actors[0])
    with movement.as_declared(fight, me.side):
        if policy is not smart:
            return policy(fight, me)
        mind = _Mind(fight, me)
        order = mind.order()
    if isinstance(order.offer.aim, Area) or (fight.state.zones and fight.flow.moves):
        # It was judged from where the side will be, and is checked from where it is.
        offers = {offer.id: offer for offer in own_offers(fight, me)}
        order.offer = offers.get(order.offer.id, offers[END])
        try:
            check(fight, order)
        except Refused:
            return Order(me, offers[END])
    return order


class _Mind:
    def __init__(self, fight: Fight, me: Combatant) -> None:
        self.fight, self.me = fight, me
        self.planner = Planner(fight, me)
        self.offers = {offer.id: offer for offer in self.planner.offers}
        self.known = means.repertoire(fight, me)
        self.everyone = self.planner.enemies
        self.foes = [foe for foe in self.everyone if foe.fighting]
        self.planner.enemies = [f for f in self.foes if "charmed" not in f.conditions] or self.foes
        self.foes = self.planner.enemies
        step = fight.flow.step
        self.early = step is not None and step.kind == "intent"

    def simple(self, offer_id: str) -> Order[Combatant] | None:
        offer = self.offers.get(offer_id)
        return Order(self.me, offer) if offer and not offer.why_not else None

    def order(self) -> Order[Combatant]:
        return self._stance() or self._act() or self.planner.finish()

    def _stance(self) -> Order[Combatant] | None:
        conditions = self.me.conditions
        if "averting" in conditions or "mirror" in conditions:
            return None
        return self.simple("mirror") or self.simple("avert-eyes")

    def _act(self) -> Order[Combatant] | None:
        fight, me, foes = self.fight, self.me, self.foes
        best = max(self._choices(foes), key=lambda choice: choice[0], default=None)
        if self.early:
            known = (each.action for each in self.known.values())
            if not me.rounds_attacking and any(getattr(a, "opening", False) for a in known):
                return None
            plain = max((self._potential(foe) for foe in foes[:1]), default=0.0)
            return best[1] if best and best[0] > plain else None
        if not me.turn.begun and (exit_ := self._give_up(best)):
            return exit_
        if "concentrating" in me.conditions or me.turn.used:
            return best[1] if best and me.turn.used else None
        if not (best and best[0] > 4) and (aid := self.simple("pull-stinger") or self._wake()):
            return aid
        move = self.offers[MOVE]
        may_move = not move.why_not and not self.planner.engaged and foes
        if best and not (may_move and best[0] * 2 < self._potential(foes[0], melee=True)):
            return best[1]
        if may_move and not self._hangs_back() and (step := self.planner.approach(move)):
            return step
        if best:
            return best[1]
        if not fight.theater and not move.why_not and (spot := self.planner.best_position(move)):
            return spot[1]
        if door := self.planner.simple("door"):
            return door
        spare = [
            foe for foe in self.everyone if foe not in foes and "surrendered" not in foe.conditions
        ]
        best = max(self._choices(spare, weapons_only=True), key=lambda c: c[0], default=None)
        return best[1] if best else None

    def _hangs_back(self) -> bool:
        """A magic-user with nothing to cast stays out of reach while a fighter stands."""
        fight, me = self.fight, self.me
        quiet = fight.state.round - fight.flow.last_blood
        guarded = any(
            friend.able and "magic-user" not in friend.tags for friend in fight.allies(me)
        )
        near = distance(me, self.foes[0]) <= 6 and fight.sees(me, self.foes[0])
        return "magic-user" in me.tags and guarded and near and quiet < 3

    def _give_up(self, best: _Choice | None) -> Order[Combatant] | None:
        fight = self.fight
        gap = distance(self.me, self.foes[0]) if self.foes and not fight.theater else 0
        quiet = fight.state.round - fight.flow.last_blood
        hopeless = (
            not best and quiet > 2 and not any(self._potential(foe) for foe in self.foes[:_WEIGHED])
        )
        if (
            hopeless
            and not getattr(self.me.nature, "powers", ())
            and not any(c.turn.used for c in fight.allies(self.me))
        ):
            return self.simple("flee")
        return self.simple("flee") if quiet > _PATIENCE + gap else None

    def _wake(self) -> Order[Combatant] | None:
        offer = self.offers.get("wake")
        if offer and not offer.why_not and isinstance(offer.aim, Targets):
            if "person" not in self.me.tags:
                return None
            woken = {deed.targets[0] for deed in self.fight.flow.deeds if deed.action == "wake"}
            for friend in self.fight.allies(self.me):
                if friend.id not in woken and not offer.aim.why_not(friend):
                    return Order(self.me, offer, [friend])
        return None

    def _potential(self, foe: Combatant, *, melee: bool = False) -> float:
        """What its best routine would be worth, if the foe were in reach."""
        fight, me, routines = self.fight, self.me, dict[object, list[float]]()
        for each in self.known.values():
            attack = each.action
            if (
                isinstance(attack, Attack)
                and not (melee and attack.missile)
                and not means.why_not(fight, me, each)
            ):
                worth = attacks.preview(fight, me, me, attack, foe).worth * attack.count
                routines.setdefault(attack.routine or each.id, []).append(worth)
        return max(map(fsum, routines.values()), default=0.0)

    def _inclined(self, each: Means) -> float:
        """A monster's habits: what it opens with, and what it does only on some rounds."""
        action, state = each.action, self.fight.state
        if isinstance(action, Power) and action.opening and not self.me.rounds_attacking:
            return 100.0
        if not action.odds:
            return 1.0
        number = self.fight.creatures.index(self.me)
        return 100.0 if draw(state.seed, -2 - state.round, number, 12) <= action.odds else 0.0

    def _choices(self, foes: list[Combatant], *, weapons_only: bool = False) -> Iterator[_Choice]:
        for offer in self.offers.values():
            each = self.known.get(offer.id)
            if offer.why_not or not (each or offer.id == FULL_ATTACK):
                continue
            if each is None or isinstance(each.action, Attack):
                found = self._strikes(offer, foes)
                price = 1.5 * bool(each and each.item) + 0.5 * offer.id.startswith("throw-")
                if offer.id.startswith("throw-") and each and means.left(self.me, each) == 1:
                    price += 2 * (len(getattr(self.me.body, "weapons", ())) == 1)
                price += 0.1 * bool(each and each.pool == means.SILVER_ARROWS)
            elif weapons_only:
                continue
            else:
                found = self._uses(offer, each, each.action, foes)
                price = 0.75 * each.spell.level if each.spell else 1.0 * each.item
            keen = self._inclined(each) if each else 1.0
            yield from (
                (keen * (worth - price), order) for worth, order in found if keen and worth > price
            )

    def _strikes(self, offer: Offer[Combatant], foes: list[Combatant]) -> Iterator[_Choice]:
        assert isinstance(offer.aim, Targets) and offer.preview
        me, weighed = self.me, 0
        for foe in foes[: 3 * _WEIGHED]:
            if offer.aim.why_not(foe):
                continue
            order, hp = Order(me, offer, [foe]), max(1, foe.pools["hp"])
            worth = offer.preview(order, foe).worth
            worth *= 1 + min(1, worth / hp) / 2
            worth *= 0.6 if self._spoken_for(foe) >= hp else 1
            worth *= (
                2 if "largest-first" in me.tags and foe.size == max(f.size for f in foes) else 1
            )
            worth *= 2 if "wounded-first" in me.tags and hp < foe.max_hp else 1
            yield worth, order
            if (weighed := weighed + 1) == _WEIGHED:
                return

    def _spoken_for(self, foe: Combatant) -> float:
        """Roughly the damage that its side has already declared on the foe."""
        return 2.5 * sum(deed.targets[:1] == [foe.id] for deed in self.fight.flow.deeds)

    def _sum(self, use: Use, power: Power, caught: list[Combatant]) -> float:
        fight, me = self.fight, self.me
        taken = {t for deed in fight.flow.deeds if deed.action == power.id for t in deed.targets}
        total = []
        for target in powers.limited(fight, use, power, caught, rolling=False):
            worth = steps.weigh(fight, use, target)[1] * (0.3 if target.id in taken else 1)
            wanted = (target.side == me.side) != power.hostile
            total.append(worth if wanted else -_FRIENDLY_FIRE * worth)
        return fsum(total) * (0.5 if power.touch else 1)

    def _uses(
        self, offer: Offer[Combatant], each: Means, power: Power, foes: list[Combatant]
    ) -> Iterator[_Choice]:
        fight, me, aim = self.fight, self.me, offer.aim
        use = Use(me, power, each.spell is not None)
        if power is means.TURN_UNDEAD:
            undead = feats.turnable(fight, me, power.squares)[:3]
            yield fsum(f.pools["hp"] * min(1, (12.5 - n) / 10) for f, n in undead), Order(me, offer)
        elif powers.of_the_place(power):
            if isinstance(step := power.steps[0], Summon) and foes and not power.concentration:
                far = 2 if step.delay and self.planner.engaged else 1
                if aim is None and each.id not in me.last_used:
                    yield 8.0 / far, Order(me, offer)
        elif power.aim in ("self", "around"):
            caught = [me] if power.aim == "self" else powers.around(fight, me, power)
            yield self._sum(use, power, caught), Order(me, offer)
        elif isinstance(aim, Targets):
            pool = foes if power.hostile else [me, *fight.allies(me)]
            for target in [each for each in pool[: 3 * _WEIGHED] if not aim.why_not(each)][
                :_WEIGHED
            ]:
                caught = (
                    powers.group(fight, use, power, target) if power.aim == "group" else [target]
                )
                shots = casting.darts(me, power)
                yield self._sum(use, power, caught) * shots, Order(me, offer, [target] * shots)
        elif isinstance(aim, Area):
            for target in (foes if power.hostile else [me, *fight.allies(me)])[:_WEIGHED]:
                cell = powers.aim_at(fight, power, target)
                if aim.shape.from_caster or not fight.out_of_reach(me, Footprint(cell), aim.reach):
                    caught = powers.caught(fight, me, power, powers.cover(fight, me, power, cell))
                    yield self._sum(use, power, caught), Order(me, offer, cell=cell)
