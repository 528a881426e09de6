"""How the app chooses between a fast turn and a slow one, and spends its actions."""

from collections.abc import Sequence

from fracas.geometry.grid import distance
from fracas.ground import ARMS_LENGTH
from fracas.movement import Walk
from fracas.offers import MOVE, Offer, Order, Targets, as_played
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_demonlord import actions, afflictions, attacks, economy, fleeing, habits, moves
from fracas_demonlord.charge import CHARGE
from fracas_demonlord.state import Character, Fight
from fracas_demonlord.wounds import INJURED

_KEPT_BY_GOING_FIRST = 0.7
"""Striking first is worth giving up the rest of what a slow turn would do."""
_WORTH_WALKING_TO_AID = 5
_URGENCY = 2
"""Of getting a friend up. A blow at the weak counts for as much more."""
_KEPT_AGAINST_THE_GRAIN = 0.5
_TOO_CLOSE = 3
_USUAL_BLOW = 6


class _Mind(Planner[Character]):
    """It weighs only the usual offers, which keeps simulation quick."""

    def __init__(self, fight: Fight, me: Character) -> None:
        super().__init__(fight, me, actions.usual(fight, me))
        if any("hidden" in each.conditions for each in self.enemies):
            self._overlook_the_hidden()
        self.stated = me.temperament or me.stats.temperament
        if self.stated in ("caster", "coward") and self._can_shoot():
            self.forget(CHARGE)
        if self.engaged or fight.theater:
            self.forget(CHARGE)
            if len(me.stats.weapons) > 1:
                self.forget("reload")
        elif charge := self.find(CHARGE):
            self._spare_free_attacks(charge)
            if self.find("reload") and self._can_charge_instead(charge):
                self.forget("reload")

    def _can_charge_instead(self, charge: Offer[Character]) -> bool:
        assert isinstance(charge.aim, Targets)
        is_bold = (self.stated or "brute") == "brute" and self.prefers_melee()
        return is_bold and not all(map(charge.aim.why_not, self.enemies[:_TOO_CLOSE]))

    def _overlook_the_hidden(self) -> None:
        """It knows only of one who has vanished beside it, and stays to search."""
        engaged, seen = self.engaged, [e for e in self.enemies if "hidden" not in e.conditions]
        self.enemies, self.engaged = seen, engaged

    def _can_shoot(self) -> bool:
        aims = (offer.aim for offer in self.enabled("attack"))
        return any(isinstance(aim, Targets) and aim.reach > ARMS_LENGTH for aim in aims)

    def _score(self, order: Order[Character], target: Character) -> float:
        """The weakest go first. A temperament given by the game master leans it near or far."""
        score, aim, leaning = super()._score(order, target), order.offer.aim, self.me.temperament
        if order.offer.role == "aid" and target.state == "down":
            return score * _URGENCY
        if order.offer.role != "attack" or target.side == self.me.side:
            return score
        score *= 1 + _USUAL_BLOW / (target.pools["hp"] + _USUAL_BLOW)
        if leaning and isinstance(aim, Targets):
            against_the_grain = (aim.reach > ARMS_LENGTH) == (leaning == "brute")
            return score * _KEPT_AGAINST_THE_GRAIN if against_the_grain else score
        return score

    def wants_room(self) -> bool:
        """Whether it keeps its distance, and a slow turn would let it shoot and then fall back."""
        if self.stated in (None, "brute") or not self.enemies:
            return False
        if distance(self.me, self.enemies[0]) > _TOO_CLOSE:
            return False
        move = self.find(MOVE)
        return bool(move and not self.enemies[0].stats.weapons[0].range and self.withdraw(move))

    def get_away(self) -> Order[Character] | None:
        fight, me, offers = self.fight, self.me, self.offers
        self.offers = [*offers, *as_played(fight, me, fleeing.flee_offers(fight, me))]
        order = self.run_away()
        self.offers = offers
        return order

    def find(self, key: str) -> Offer[Character] | None:
        return next((o for o in self.offers if o.id == key and not o.why_not), None)

    def forget(self, key: str) -> None:
        self.offers = [offer for offer in self.offers if offer.id != key]

    def _spare_free_attacks(self, charge: Offer[Character]) -> None:
        """Narrow the charge to the targets that it reaches without running past an enemy."""
        fight, me, aim = self.fight, self.me, charge.aim
        assert isinstance(aim, Targets)
        way = moves.walk(fight, me, afflictions.speed(fight, me))

        def why_not(target: Character) -> str:
            spared = attacks.why_spared(fight, me, target)
            route = None if spared else way.route_to(fight, me, target, aim.reach)
            return "" if route and not way.provoked(fight, me, route) else "not safe to charge"

        aim.why_not = why_not

    def after_moving(self) -> tuple[float, Order[Character]] | None:
        """The best attack that a move would open up, other than a charge."""
        offers, move = self.offers, self.find(MOVE)
        self.forget(CHARGE)
        found = self.best_position(move) if move else None
        self.offers = offers
        return found

    def first_aid(self) -> Order[Character] | None:
        """Tending a fallen friend, if nothing is better from here. No better shot tempts it off."""
        if not any(c.state == "down" and c.side == self.me.side for c in self.fight.creatures):
            return None
        now = self.best_action()
        is_aid = now and now[1].offer.role == "aid" and now[1].targets
        return now[1] if now and is_aid and now[1].target.state == "down" else None

    def to_the_rescue(self) -> Order[Character] | None:
        """The move that brings a friend in great need within reach of its aid."""
        fight, me, move = self.fight, self.me, self.find(MOVE)
        for offer in self.enabled("aid") if move and not self.engaged else ():
            assert move and isinstance(move.aim, Walk) and isinstance(offer.aim, Targets)
            for friend in fight.creatures:
                if friend.side != me.side or not friend.present or not offer.preview:
                    continue
                order = Order(me, offer, [friend])
                if offer.preview(order, friend).worth < _WORTH_WALKING_TO_AID:
                    continue
                if route := move.aim.route_to(fight, me, friend, offer.aim.reach):
                    is_wanted = route.cost and self._score(order, friend) > self._best_blow()
                    return Order(me, move, cell=route.cells[-1]) if is_wanted else None
        return None

    def _best_blow(self) -> float:
        """What it would rather do on arriving, if that is worth more than the aid."""
        move = self.find(MOVE)
        found = (self.best_action(), move and self.best_position(move))
        return max((each[0] for each in found if each), default=0)


def decide(fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
    me = actors[0]
    turn, rules = economy.turn(fight, me), economy.of(fight)
    if order := habits.follow_through(fight, me, turn):
        return order
    if not (turn.actions or turn.may_move or turn.struck):
        return Order(me, economy.end_offer(fight, me))
    choosing = fight.flow.fast and not me.gone
    if policy is not smart:
        order = policy(fight, me)
        return _wait(fight, me) if choosing and order.offer.role != "attack" else order
    mind = _Mind(fight, me)
    if mind.afraid and (order := _free_stand(mind) or mind.get_away()):
        return _wait(fight, me) if choosing and order.offer.role != "flee" else order
    if choosing:
        order = _fast(mind)
    elif rules.can_move_then_act(turn):
        order = mind.first_aid() or mind.to_the_rescue()
        order = order or _with_time_to_spare(mind, turn.actions)
    else:
        order = _last(mind)
    if choosing and not order:
        return _wait(fight, me)
    return habits.colour(fight, me, order) or Order(me, economy.end_offer(fight, me))


def _wait(fight: Fight, me: Character) -> Order[Character]:
    return Order(me, economy.wait_offer(fight, me))


def _free_stand(mind: _Mind) -> Order[Character] | None:
    """Standing up, if that leaves the actions alone."""
    order = Order(mind.me, stand) if (stand := mind.find("stand")) else None
    return order if order and order.setting("action") == "extra" else None


def _fast(mind: _Mind) -> Order[Character] | None:
    """Go fast to act now, unless a slow turn would make much more of it."""
    now = mind.best_action()
    if not now or mind.to_the_rescue():
        return None
    if mind.find("stand"):
        return _free_stand(mind)
    simple = [offer for offer in mind.offers if offer.cost == "Simple" and not offer.why_not]
    if now[1].offer in simple:  # a slow turn holds that and another
        return None
    if INJURED.holds(mind.me):  # it may not live to take a slow turn
        return now[1]
    if mind.wants_room():
        return None
    if mind.find("reload") or any(o.role == "aid" and o.id != "potion" for o in simple):
        return None
    later = mind.after_moving()
    return None if later and now[0] < later[0] * _KEPT_BY_GOING_FIRST else now[1]


def _with_time_to_spare(mind: _Mind, actions_left: int) -> Order[Character] | None:
    """If the attack needs no move, a spare action goes first, on aid."""
    order = mind.best()
    if order and order.offer.role == "attack" and order.offer.cost != "Simple" and actions_left > 1:
        mind.offers = [offer for offer in mind.enabled("aid") if offer.cost == "Simple"]
        if aid := mind.best_action():
            return aid[1]
    return order


def _last(mind: _Mind) -> Order[Character] | None:
    """No action will follow a move, so an attack beats a move to a better place."""
    if stand := _free_stand(mind):
        return stand
    now = mind.best_action()
    if not now and mind.engaged:
        return mind.simple("ready")
    return now[1] if now else mind.best()
