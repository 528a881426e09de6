"""Who acts: any hero, until a roll fails or comes with Fear; then the GM, paying as they go."""

from fracas_daggerheart import bonuses, conditions, countdowns, duality, reactions, resources
from fracas_daggerheart.state import TOKENS, Blow, Call, Character, Countdown, Fight, Outcome
from fracas_daggerheart.vocabulary import SQUARES, Cost

_FREE, _A_STRESS, _A_FEAR = Cost(), Cost(stress=1), Cost(fear=1)


def acting(fight: Fight) -> list[Character]:
    flow = fight.flow
    up = [me for me in fight.creatures if me.state == "up"]
    if flow.gm:
        return [me for me in up if not me.stats.is_hero and _can_be_spotlighted(fight, me)]
    heroes = [me for me in up if me.stats.is_hero]
    if moving := [me for me in heroes if me.id == flow.mover]:
        return moving
    return [] if flow.calls else [me for me in heroes if me.tokens] or heroes


def call_for(fight: Fight, me: Character) -> Call | None:
    return next((call for call in fight.flow.calls if me.id in call.ids), None)


def has_spotlights(fight: Fight, me: Character) -> bool:
    taken = fight.flow.taken.get(me.id, 0)
    return not taken or taken < me.kit.fixed("spotlights") or call_for(fight, me) is not None


def _can_be_spotlighted(fight: Fight, me: Character) -> bool:
    if me.id == fight.flow.mover:
        return True
    return has_spotlights(fight, me) and not resources.why_not_pay(fight, me, cost(fight, me))


def cost(fight: Fight, me: Character) -> Cost:
    """Of putting it in the spotlight now."""
    flow = fight.flow
    if me.stats.is_hero or flow.mover == me.id or call_for(fight, me):
        return _FREE
    if not flow.free and "stress-spotlight" in me.kit.bonuses and me.pools["stress"]:
        return _A_STRESS
    return _FREE if flow.free and "costly" not in me.kit.bonuses else _A_FEAR


def count(fight: Fight, me: Character) -> None:
    fight.flow.taken[me.id] = fight.flow.taken.get(me.id, 0) + 1
    me.last_spotlight = fight.state.step


def take(fight: Fight, me: Character) -> bool:
    """Put the creature in the spotlight, unless it is there already. False if that fells it."""
    flow = fight.flow
    flow.just_acted = None
    if flow.mover == me.id:
        return True
    call, price = call_for(fight, me), cost(fight, me)
    flow.mover, flow.moved_from, flow.moved = me.id, me.at, 0
    flow.half_damage = bool(call and call.half_damage)
    me.last_spotlight = fight.state.step
    fight.turns += 1
    if me.stats.is_hero:
        return True
    count(fight, me)
    if call:
        call.ids.remove(me.id)
        call.left -= 1
        flow.calls[:] = [each for each in flow.calls if each.left and each.ids]
    else:
        resources.pay(fight, me, price)
        flow.bought += not flow.free
        flow.free = False
    reactions.fire(fight, "spotlighted", me, None, Blow(me, None))
    return me.state == "up"


def gm_move(fight: Fight) -> None:
    """A move of the GM's own: free if it opens their turn, and otherwise a Fear."""
    flow = fight.flow
    if not (flow.gm and flow.free):
        resources.spend_fear(fight)
        flow.bought += flow.gm
    flow.free, flow.just_acted = False, None
    if flow.gm:
        _forget_move(fight)


def begin_action(fight: Fight, me: Character) -> list[Countdown]:
    """Returns the countdowns that this action will tick."""
    conditions.lapse(fight, "acts", me)
    return list(fight.flow.countdowns)


def release(
    fight: Fight,
    me: Character,
    rolled: Outcome | None,
    running: list[Countdown],
    *,
    attack: bool = False,
) -> None:
    """The creature has acted. A hero's roll ticks the countdowns, and decides who is next."""
    _forget_move(fight)
    fight.flow.just_acted = me.id
    if not me.stats.is_hero:
        duality.pay_tolls(fight, me)
    if not (me.stats.is_hero and rolled):
        return
    use_token(fight, me)
    duality.pay_tolls(fight, me)
    blow = Blow(me, None, attack=attack, outcome=rolled)
    reactions.fire(fight, "rolled", me, None, blow)
    reactions.fire_around(fight, "foe-rolled", me, blow)
    countdowns.after_roll(fight, running, rolled, attack=attack)
    if rolled.keeps_spotlight:
        return
    to_gm(fight)
    if fight.flow.gm and not acting(fight) and me.state == "up":
        # Ruling: with no adversary to spotlight, the GM's move is a Stress for the roller.
        resources.lose(fight, me, "stress", 1)


def use_token(fight: Fight, me: Character) -> None:
    if "spotlight-tokens" in fight.rules.chosen:
        _refill_tokens(fight)  # the last who had any may have fallen
        me.tokens = max(0, me.tokens - 1)
        _refill_tokens(fight)


def _refill_tokens(fight: Fight) -> None:
    heroes = [each for each in fight.creatures if each.stats.is_hero]
    if not any(each.tokens for each in heroes if each.state == "up"):
        fight.note("Everyone takes back their spotlight tokens")
        for each in heroes:
            each.tokens = TOKENS


def leave(fight: Fight, me: Character) -> None:
    """It is out of the fight, perhaps in the middle of its spotlight."""
    if fight.flow.mover == me.id:
        _forget_move(fight)
    for call in fight.flow.calls:
        call.ids[:] = [each for each in call.ids if each != me.id]
    fight.flow.calls[:] = [call for call in fight.flow.calls if call.ids]
    conditions.lapse(fight, "source-defeated", me)


def already_over(fight: Fight, me: Character) -> bool:
    """Whether an `end` now would only repeat what the creature's last order did."""
    flow = fight.flow
    return flow.just_acted == me.id and (me.stats.is_hero or not flow.gm or flow.free)


def speed(fight: Fight, me: Character) -> int:
    changed = bonuses.found(fight, me, "speed")
    return max(0, min(60, changed[-1][1].amount.bonus)) if changed else SQUARES["close"]


def _forget_move(fight: Fight) -> None:
    flow = fight.flow
    flow.mover, flow.moved_from, flow.moved, flow.half_damage = None, None, 0, False


def to_gm(fight: Fight, *, free: bool = True) -> None:
    _forget_move(fight)
    if fight.rules.outcome(fight) is None:
        flow = fight.flow
        flow.gm, flow.free, flow.taken, flow.bought = True, free, {}, 0
        fight.state.round += 1
        fight.phase("The GM’s turn")


def to_players(fight: Fight) -> None:
    _forget_move(fight)
    flow = fight.flow
    flow.gm, flow.free, flow.taken, flow.bought, flow.calls = False, False, {}, 0, []
    fight.phase("The players’ spotlight")
