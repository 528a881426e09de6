"""How the app gives orders that will be carried out later."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from math import fsum
from typing import NamedTuple

from fracas.dice import draw
from fracas.geometry.grid import Footprint, distance
from fracas.movement import spread
from fracas.offers import (
    END,
    MOVE,
    Area,
    Offer,
    Order,
    Targets,
    as_played,
    is_legal,
    own_offers,
)
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_bx import attacks, casting, gear, manoeuvres, means, movement, powers, zones
from fracas_bx.means import Means
from fracas_bx.orders import Orders
from fracas_bx.spellcraft import Casting, Spellcraft
from fracas_bx.state import Combatant, Fight
from fracas_bx.vocabulary import Apply, Attack, Power

_FOES_SEEN, _FOES_WEIGHED = 15, 2
_CAUTION = 3
"""Rounds with nobody harmed, after which they stop hanging back and going round hazards."""
_DECISIVE = ("charmed", "asleep", "held")
_BOLD = (None, "brute")
_KEPT_AT_RISK_OF_DISRUPTION = 0.3


class _Choice(NamedTuple):
    worth: float
    order: Callable[[], Order[Combatant]]
    missile: bool = False


def decide(fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
    me = next((me for me in actors if me.turn.begun), None)
    if me is None:  # casters declare first, so that the rest can leave their targets to them
        side = (me for me in actors if policy is smart and me.side == actors[0].side)
        me = next((me for me in side if "arcane" in me.tags and me.stats.is_hero), actors[0])
    with movement.as_declared(fight, me.side):
        if policy is not smart:
            return policy(fight, me)
        order = _Mind(fight, me).order()
    if isinstance(order.offer.aim, Area) or fight.state.zones:
        # It was judged from where the side will be, and is checked from where it is.
        offers = {offer.id: offer for offer in own_offers(fight, me)}
        order.offer = offers.get(order.offer.id, offers[END])
        if not is_legal(fight, order):
            return Order(me, offers[END])
    return order


class _Mind(Planner[Combatant]):
    """It builds only the offers that it weighs."""

    def __init__(self, fight: Fight, me: Combatant) -> None:
        super().__init__(fight, me, ())
        self.orders = Orders(fight, me)
        self.everyone = self.enemies
        fighting = [foe for foe in self.everyone if foe.fighting]
        self.enemies = [foe for foe in fighting if "charmed" not in foe.conditions] or fighting
        self.quiet = fight.state.round - fight.flow.last_blood
        self.nature = me.temperament or me.stats.temperament
        if fight.state.zones and self.quiet < 2 * _CAUTION:
            self.orders.walk.barred = zones.hazards(fight, me)

    def _played(self, offer: Offer[Combatant]) -> Offer[Combatant]:
        return as_played(self.fight, self.me, [offer])[0] if self.fight.theater else offer

    @cached_property
    def manoeuvres(self) -> dict[str, Offer[Combatant]]:
        return {offer.id: self._played(offer) for offer in manoeuvres.offers(self.orders)}

    @cached_property
    def move(self) -> Offer[Combatant]:
        return self._played(next(o for o in self.orders.move_offers() if o.id == MOVE))

    def take(self, offer_id: str) -> Order[Combatant] | None:
        offer = self.manoeuvres.get(offer_id)
        return Order(self.me, offer) if offer and not offer.why_not else None

    def order(self) -> Order[Combatant]:
        return self._stance() or self._act() or Order(self.me, self.orders.end_offer())

    def _stance(self) -> Order[Combatant] | None:
        conditions = self.me.conditions
        if "averting" in conditions or "mirror" in conditions:
            return None
        gazers = any(map(powers.gazes, self.everyone))
        return (self.take("mirror") or self.take("avert-eyes")) if gazers else None

    def _act(self) -> Order[Combatant] | None:
        me, foes = self.me, self.enemies
        if self.afraid and (away := self.take("flee")):
            return away
        if "concentrating" in me.conditions:
            return self.take("dismiss") if self.quiet > _CAUTION + 2 * self._gap() / 3 else None
        best = self._best(foes)
        if self.orders.early:
            return self._intent(best)
        if not me.turn.begun and self._gives_up(best) and (away := self.take("flee")):
            return away
        if me.turn.used:
            return best.order() if best else None
        free = self.fight.state.effects and not (best and best.worth > 4 + 4 * self.engaged)
        if free and (aid := self.take("pull-stinger") or self._wake()):
            return aid
        if self.orders.foes and (back := self._leave_melee(best)):
            return back
        if best and not self._would_rather_close(best):
            return best.order()
        may_move = foes and not self.move.why_not and not self.engaged
        if foes and self._hangs_back():
            return best.order() if best else None
        if may_move and (step := self.approach(self.move)):
            return step
        return best.order() if best else self._last_resort()

    def _gap(self) -> int:
        return distance(self.me, self.enemies[0]) if self.enemies and not self.fight.theater else 0

    def _intent(self, best: _Choice | None) -> Order[Combatant] | None:
        """Before the rest declare: a spell, if that beats its weapons."""
        known = (each.action for each in self.orders.known.values())
        if not self.me.rounds_attacking and any(getattr(a, "opening", False) for a in known):
            return None
        if best and best.worth > max(map(self._potential, self.enemies[:1]), default=0.0):
            return best.order()
        return self._leave_melee(None) if self.orders.foes else None

    def _last_resort(self) -> Order[Combatant] | None:
        fight, orders = self.fight, self.orders
        doors = orders.door_offers() if fight.field.map.doors else []
        self.offers = as_played(fight, self.me, [*orders.attack_offers(), *doors])
        stays = fight.theater or self.move.why_not
        if not stays and (spot := self.best_position(self.move)):
            return spot[1]
        if door := self.simple("door"):
            return door
        rest = (foe for foe in self.everyone if foe not in self.enemies)
        spare = [foe for foe in rest if "surrendered" not in foe.conditions]
        best = max(self._strikes(spare), key=lambda choice: choice.worth, default=None)
        return best.order() if best else None

    # Temperament

    def _would_rather_close(self, best: _Choice) -> bool:
        if (
            not best.missile
            or not self.enemies
            or self.nature in ("skirmisher", "caster", "coward")
        ):
            return False
        bias = 0.5 if self.nature == "brute" else 2
        return best.worth * bias < self._potential(self.enemies[0], melee=True)

    @cached_property
    def _guards(self) -> list[Combatant]:
        """Those who will stand up to the foes in its place, for as long as that gets anywhere."""
        friends = self.fight.allies(self.me) if self.quiet < _CAUTION else ()
        return [c for c in friends if c.able and (c.temperament or c.stats.temperament) in _BOLD]

    def _hangs_back(self) -> bool:
        """A caster stays behind the fighters."""
        if self.nature not in ("caster", "coward") or not self._guards:
            return False
        front = min(distance(guard, self.enemies[0]) for guard in self._guards)
        return self._gap() <= max(front + self.orders.pace, 6)

    def _leave_melee(self, best: _Choice | None) -> Order[Combatant] | None:
        """A fighting withdrawal, after which it can still shoot."""
        fight, me, walk = self.fight, self.me, self.orders.walk
        if self.nature not in ("skirmisher", "caster", "coward") or self.move.why_not:
            return None
        shots = (m for m in self.orders.known.values() if getattr(m.action, "missile", False))
        shoots = any(not m.tally and not self.orders.why_not(m) for m in shots)
        plain = self._potential(self.orders.foes[0], melee=True)
        if (best and best.worth > 3 * plain) or not (shoots or self._guards):
            return None
        grid, near = fight.board.grid, self.orders.foes[0]
        places = walk.reach(fight, me)[1]
        for foe in self.enemies[:_FOES_SEEN]:
            places &= ~grid.around(foe, 1, me.size)
        farthest = sorted(grid.unpack(places), key=lambda at: -spread(at, near.at))
        at = next((at for at in farthest if fight.sees(Footprint(at, me.size), near)), None)
        return Order(me, self.move, cell=at) if at else None

    def _gives_up(self, best: _Choice | None) -> bool:
        """Whether it is hurt, and neither it nor its friends can harm the foes."""
        powerful = bool(getattr(self.me.nature, "powers", None))
        if best or powerful or self.quiet <= 2 or self.me.pools["hp"] >= self.me.max_hp:
            return False
        others = any(friend.turn.used for friend in self.fight.allies(self.me))
        return not others and not any(map(self._potential, self.enemies[:5]))

    def _wake(self) -> Order[Combatant] | None:
        offer = self.manoeuvres.get("wake") if "person" in self.me.tags else None
        if offer and not offer.why_not and isinstance(offer.aim, Targets):
            woken = {deed.targets[0] for deed in self.fight.flow.deeds if deed.action == "wake"}
            for friend in self.fight.allies(self.me):
                if friend.id not in woken and not offer.aim.why_not(friend):
                    return Order(self.me, offer, [friend])
        return None

    # Weighing

    def _potential(self, foe: Combatant, *, melee: bool = False) -> float:
        """What its best routine would be worth, if the foe were in reach."""
        fight, me, routines = self.fight, self.me, dict[object, list[float]]()
        for each in self.orders.known.values():
            attack = each.action
            if (
                isinstance(attack, Attack)
                and not (melee and (attack.missile or (routines and each.id == "unarmed")))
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

    def _best(self, foes: list[Combatant]) -> _Choice | None:
        found = [*(() if self.orders.early else self._strikes(foes)), *self._uses(foes)]
        return max(found, key=lambda choice: choice.worth, default=None)

    def _weapons(self) -> Iterator[tuple[Offer[Combatant], Means]]:
        """A whole routine stands for its parts, and fists are for those with nothing else."""
        orders, armed = self.orders, False
        if len(whole := orders.whole_routine()) > 1:
            yield orders.full_attack_offer(whole), whole[0]
        for each in orders.known.values():
            if not isinstance(attack := each.action, Attack) or (armed and each.id == "unarmed"):
                continue
            part = whole[1:] and not attack.odds and any(each is other for other in whole)
            if part and attack.squares == whole[0].action.squares and not whole[0].action.odds:
                continue
            if not orders.why_not(each):
                armed = armed or not attack.missile
                yield orders.attack_offer(each, attack), each

    def _strikes(self, foes: list[Combatant]) -> Iterator[_Choice]:
        me = self.me
        wanted = {foe: self._wanted(foe) for foe in foes[:_FOES_SEEN]}
        ranked = sorted(wanted, key=lambda foe: -wanted[foe] * self._exposed(foe))
        for offer, each in self._weapons() if foes else ():
            offer, weighed, thrown = self._played(offer), 0, each.id.startswith("throw-")
            assert isinstance(offer.aim, Targets) and offer.preview
            price = 1.5 * each.item + 0.5 * thrown + 0.1 * (each.pool == means.SILVER_ARROWS)
            if thrown and means.left(me, each) == 1:
                price += 2 * (len(getattr(me.body, "weapons", ())) == 1)
            keen = self._inclined(each) if offer.id == each.id else 1.0
            missile = isinstance(each.action, Attack) and each.action.missile
            shy = not (missile or self.engaged) and self.enemies and self._hangs_back()
            for foe in ranked if keen and not shy else ():
                if offer.aim.why_not(foe):
                    continue
                worth = offer.preview(Order(me, offer, [foe]), foe).worth
                worth *= wanted[foe] * (1 + min(1, worth / max(1, foe.pools["hp"])) / 2)
                if worth > price:
                    yield _Choice(keen * (worth - price), partial(Order, me, offer, [foe]), missile)
                if (weighed := weighed + (worth > 0)) == _FOES_WEIGHED:
                    break

    def _exposed(self, foe: Combatant) -> float:
        """A rough rank, so that only the likeliest targets are weighed."""
        apart = distance(self.me, foe)
        near = 1.5 if apart <= 1 else 1 if apart <= self.orders.pace + 1 else 0.5
        return near * (12 + gear.sheet_class(foe)) * (1 + 1 / max(1, foe.pools["hp"]))

    def _wanted(self, foe: Combatant) -> float:
        """How much a wound to this foe counts for, beside one to another."""
        me, hp, tags = self.me, foe.pools["hp"], self.me.tags
        if self.nature == "brute":
            found = 1.0 if distance(me, foe) <= distance(me, self.everyone[0]) else 0.5
        else:
            found = 1.5 if "arcane" in foe.tags else 1.0
            found *= 1.2 if 2 * hp <= foe.max_hp else 1
        found *= 0.6 if self._spoken_for.get(foe.id, 0) >= hp else 1
        found *= 0.3 if foe.id in self._to_be_bespelled else 1
        found *= 0.5 if foe.conditions and foe.flags & {"meek", "idle"} else 1
        if "largest-first" in tags and foe.size == max(each.size for each in self.everyone):
            found *= 2
        return found * (2 if "wounded-first" in tags and hp < foe.max_hp else 1)

    @cached_property
    def _spoken_for(self) -> dict[str, float]:
        """Roughly the harm that its side has already declared on each foe."""
        found: dict[str, float] = {}
        for deed in self.fight.flow.deeds:
            if deed.targets and self.fight.by_id[deed.by].side == self.me.side:
                found[deed.targets[0]] = found.get(deed.targets[0], 0) + (6 if deed.spell else 2.5)
        return found

    @cached_property
    def _to_be_bespelled(self) -> set[str]:
        """Those whom its side is about to charm, hold or put to sleep."""
        fight, found = self.fight, set[str]()
        for deed in fight.flow.deeds:
            if deed.spell and (by := fight.by_id[deed.by]).side == self.me.side:
                each = means.repertoire(fight, by).get(deed.action)
                last = each.action.steps[-1] if each and each.action.steps else None
                if isinstance(last, Apply) and last.condition in _DECISIVE:
                    found.update(deed.targets)
        return found

    def _uses(self, foes: list[Combatant]) -> Iterator[_Choice]:
        craft = None
        for each in self.orders.known.values():
            if not isinstance(each.action, Power) or means.left(self.me, each) == 0:
                continue
            if not (keen := self._inclined(each)) or casting.why_not_now(self.orders, each):
                continue
            craft = craft or Spellcraft(self.fight, self.me, foes, self.engaged)
            price = 0.75 * each.spell.level if each.spell else 1.0 * each.item
            kept = _KEPT_AT_RISK_OF_DISRUPTION if each.spell and self._may_be_disrupted else 1
            for found in craft.castings(each):
                if (worth := found.worth * kept - price) > 0:
                    yield _Choice(keen * worth, partial(self._cast, each, found))

    @cached_property
    def _may_be_disrupted(self) -> bool:
        rolled, mine = self.fight.flow.initiative, self.me.side
        first = (foe for foe in self.orders.foes if rolled.get(foe.side, 0) > rolled.get(mine, 0))
        return any(first) and "no-disruption" not in self.fight.rules.chosen

    def _cast(self, each: Means, found: Casting) -> Order[Combatant]:
        offer = self._played(casting.declaring(self.orders, each))
        if offer.why_not:
            return Order(self.me, self.orders.end_offer())
        if isinstance(offer.aim, Targets):
            return Order(self.me, offer, list(found.targets) or self.enemies[:1])
        return Order(self.me, offer, cell=found.cell)
