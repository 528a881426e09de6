"""Whom the app puts in the spotlight, what it does there, and what it spends Fear on."""

from collections.abc import Iterator, Sequence
from math import fsum

from fracas.geometry.grid import Footprint
from fracas.offers import Area, Offer, Order, Targets
from fracas.ruleset import Policy
from fracas.tactics import Planner, smart
from fracas_daggerheart import actions, aims, declaring, forecast, resources, spotlight, teamwork
from fracas_daggerheart.kit import Power
from fracas_daggerheart.state import MAX_FEAR, Character, Fight, scene

_SPOTLIGHTS_BOUGHT = 2
"""In one GM turn, so that the players are not left watching."""
_WORTH_MOVING_FOR, _WORTH_DOING, _WORTH_A_MOVE_OF_THE_PLACE = 1.2, 0.15, 1.0
_TARGETS_WEIGHED, _A_COUNTDOWN = 4, 1.5
_SURE_ENOUGH = 0.85
_Scored = tuple[float, Order[Character]]


def decide(fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
    order = _choose(fight, actors, policy)
    if policy is smart and order.targets and order.offer.role == "attack" and order.offer.settings:
        _back_up(fight, order)
    return order


def _back_up(fight: Fight, order: Order[Character]) -> None:
    """Hope or Fear that is about to overflow buys an Experience, or a friend's help."""
    me, offer = order.actor, order.offer
    wanted: dict[str, str] = {}
    if best := max(me.stats.experiences, key=lambda each: each.bonus, default=None):
        brimming = _brimming(me) if me.stats.is_hero else fight.state.pools["fear"] >= MAX_FEAR - 1
        wanted |= {declaring.key(best): "yes"} if brimming and best.bonus > 0 else {}
    offered = {setting.key: [each.id for each in setting.options] for setting in offer.settings}
    helpers = (c.id for c in fight.allies(me) if c.id in offered.get("help", ()) and _brimming(c))
    if helper := next(helpers, None):
        wanted["help"] = helper
    if wanted and offer.preview and set(wanted) <= set(offered) and not offer.under(wanted).why_not:
        chance = offer.preview(order, order.targets[0]).chance
        if chance is not None and chance < _SURE_ENOUGH:
            order.settings |= wanted


def _brimming(hero: Character) -> bool:
    """Whether it could pay a Hope, and still have enough for its class's feature and one more."""
    return hero.pools["hope"] >= min(5, max(1, resources.hope_slots(hero)))


def _choose(fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
    """The spotlight goes to whoever has waited longest and has something to do with it."""
    flow = fight.flow
    if mover := next((me for me in actors if me.id == flow.mover), None):
        planner = Planner(fight, mover)
        return (policy is smart and _attack(planner)) or _plainly(planner, policy)
    waiting = sorted(actors, key=lambda me: me.last_spotlight)
    piling_up = fight.state.pools["fear"] > MAX_FEAR // 2
    buying = resources.fear_to_spare(fight) and (flow.bought < _SPOTLIGHTS_BOUGHT or piling_up)
    paid = [me for me in waiting if flow.free or not spotlight.cost(fight, me).fear]
    if policy is smart:
        order = _environment(fight) if flow.gm and (flow.free or buying) else None
        order = order or _smart(fight, paid, may_close=True)
        if buying and not paid:
            order = order or _smart(fight, waiting, may_close=piling_up)
    else:
        planners = (Planner(fight, me) for me in paid or (waiting if buying else ()))
        orders = (_plainly(planner, policy) for planner in planners)
        order = next((each for each in orders if each.offer.role != "end"), None)
    return order or Planner(fight, waiting[0]).finish()


def _plainly(planner: Planner[Character], policy: Policy) -> Order[Character]:
    if ready := planner.simple("ready"):
        return ready
    return planner.finish() if policy is smart else policy(planner.fight, planner.me)


def _smart(fight: Fight, waiting: list[Character], *, may_close: bool) -> Order[Character] | None:
    """A spotlight spent only on closing in risks a roll or costs a Fear, so it comes last."""
    planners = []
    for me in waiting:
        planners.append(planner := Planner(fight, me))
        order = planner.simple("ready") or _attack(planner)
        if order := order or (planner.simple("dash") if may_close else None):
            return order
    return next(filter(None, map(_close_in, planners)), None) if may_close else None


def _price(fight: Fight, me: Character | None, power: Power) -> float:
    """In Hit Points. What is about to overflow is cheap, and the last Stress is dear."""
    cost, total = power.feature.cost, 0.6 * bool(power.item) + 0.1 * bool(power.feature.uses)
    if cost.fear and not resources.fear_to_spare(fight):
        return 100
    for pool, amount in cost.parts:
        left = resources.left(fight, me, pool)
        last = pool == "stress" and left == amount
        total += forecast.WORTH[pool] * amount * (1.5 if last else 0.3 if left >= 5 else 0.6)
    return total


def _uses(
    fight: Fight, me: Character | None, actor: Character, power: Power, offer: Offer[Character]
) -> Iterator[_Scored]:
    def worth(target: Character) -> float:
        found = forecast.likely(aims.Use(fight, me, power, [target], action=True), target).worth
        if target.side != actor.side and target.state == "up":  # a kill counts for more
            return found * (1 + min(1, max(0, found) / max(1, target.pools["hp"])) / 2)
        return found if power.feature.aim.whom != "anyone" else -2 * found

    aim, at = offer.aim, power.feature.aim.at
    if power.feature.countdown:
        yield _A_COUNTDOWN, Order(actor, offer)
        return
    if at == "none":
        if anyone := me or next(iter(aims.foes(fight, None)), None):
            use = aims.Use(fight, me, power, [anyone], action=True)
            yield forecast.likely(use, anyone).worth, Order(actor, offer)
        return
    found = aims.candidates(fight, me, power)
    if at == "one" or (fight.theater and isinstance(aim, Targets)):
        assert isinstance(aim, Targets)
        legal = [each for each in found if not aim.why_not(each)]
        if power.feature.aim.whom != "allies":
            legal = legal[: _TARGETS_WEIGHED + aim.count]
        scored = sorted(((worth(each), each) for each in legal), key=lambda e: -e[0])
        if best := [each for each in scored if each[0] > 0][: aim.count if at == "one" else 2]:
            yield fsum(value for value, _ in best), Order(actor, offer, [each for _, each in best])
        return
    for toward in found[: 1 if at == "all" else 3]:
        caught = aims.caught(fight, me, power, toward)[0]
        order = Order(actor, offer, [toward] if isinstance(aim, Targets) else [])
        order.cell = toward.at if isinstance(aim, Area) and at != "all" else None
        spot = Footprint(toward.at)
        if at != "group" or not me or not fight.out_of_reach(me, spot, aims.reach(me, power)):
            yield fsum(map(worth, caught)), order


def _best_action(planner: Planner[Character]) -> _Scored | None:
    fight, me, found = planner.fight, planner.me, list[_Scored]()
    for offer in planner.offers:
        if offer.why_not:
            continue
        if (power := me.kit.powers.get(offer.id)) and offer.role in ("attack", "aid"):
            if power.feature.trigger == "called" or (power.group == "Other" and found):
                continue
            price = _price(fight, me, power)
            # What takes no spotlight comes first, and leaves the attack still to be made.
            first = 0 if actions.takes_spotlight(me, power.feature) else 100
            for value, order in _uses(fight, me, me, power, offer):
                if value - price > (_WORTH_DOING if first else 0):
                    found.append((value - price + first, order))
        elif offer.id == teamwork.TAG_TEAM and me.pools["hope"] > 3 and offer.preview:
            assert isinstance(offer.aim, Targets)
            for enemy in planner.enemies[:2]:
                if enemy.pools["hp"] > 2 and not offer.aim.why_not(enemy):
                    order = Order(me, offer, [enemy])
                    found.append((offer.preview(order, enemy).worth, order))
    return max(found, key=lambda each: each[0], default=None)


def _attack(planner: Planner[Character]) -> Order[Character] | None:
    """An action, or the move that leads to a clearly better one in the same spotlight."""
    now, moves = _best_action(planner), planner.enabled("move")
    later = _with_main_weapon(planner).best_position(moves[0]) if moves else None
    if later and (not now or later[0] > _WORTH_MOVING_FOR * now[0]):
        return later[1]
    return now and now[1]


def _with_main_weapon(planner: Planner[Character]) -> Planner[Character]:
    """Where to stand is judged by the standard attack alone, which is always there."""
    main = planner.offers[0]
    planner.offers = [o for o in planner.offers if o is main or o.role not in ("attack", "aid")]
    return planner


def _close_in(planner: Planner[Character]) -> Order[Character] | None:
    """Sprint only as far as its attack needs, so that an archer keeps its distance."""
    _with_main_weapon(planner)
    for sprint in planner.enabled("dash"):
        if sprint.aim and (found := planner.best_position(sprint)):
            return found[1]
    return planner.best()


def _environment(fight: Fight) -> Order[Character] | None:
    """The place acts at most once in three of the GM's turns."""
    place = scene(fight).environment
    if not place or fight.state.round % 3 != 2 or not fight.flow.free:
        return None
    found = []
    for power in place.kit.actions:
        offer = actions.environment_offer(fight, power)
        if power.feature.trigger == "action" and not offer.why_not:
            uses = _uses(fight, None, fight.gm, power, offer)  # type: ignore[arg-type]
            found += [(value - _price(fight, None, power), order) for value, order in uses]
    best = max(found, key=lambda each: each[0], default=None)
    return best[1] if best and best[0] > _WORTH_A_MOVE_OF_THE_PLACE else None
