"""Moving, hiding, shaking off a condition, and passing the spotlight."""

from collections.abc import Iterator
from functools import partial

from fracas.doors import door_offers
from fracas.effects import Effect
from fracas.movement import Walk, no_room
from fracas.offers import END, MOVE, Offer, Order
from fracas_daggerheart import (
    actions,
    aims,
    bonuses,
    conditions,
    declaring,
    duality,
    positions,
    reactions,
    resources,
    spotlight,
    teamwork,
    wording,
)
from fracas_daggerheart.state import Blow, Character, Fight, Outcome
from fracas_daggerheart.vocabulary import SQUARES, Trait

_GROUP = "Moves"
_BODILY: tuple[Trait, ...] = ("strength", "agility", "finesse")


def threat(foe: Character) -> int:
    return int(foe.state == "up" and "foe-leaves" in foe.kit.reactions)


def _walk(me: Character, budget: int, moved: int) -> Walk[Character]:
    walk = positions.walk(me, budget - moved, moved=moved > 0)
    walk.threat = threat
    walk.mobility = lambda: "restrained" in me.conditions
    return walk


def _cost(fight: Fight, me: Character) -> str:
    if me.stats.is_hero:
        return "Action roll"
    return wording.price(spotlight.cost(fight, me)) or "Spotlight"


def _held(fight: Fight, me: Character) -> str:
    return actions.why_not_act(fight, me) or ("Restrained" if "restrained" in me.conditions else "")


def _moved(fight: Fight, me: Character) -> int:
    return fight.flow.moved if fight.flow.mover == me.id else 0


def pace(fight: Fight, me: Character) -> int:
    """How far it could move and still act."""
    return 0 if fight.theater or _held(fight, me) else spotlight.speed(fight, me)


def move_offer(fight: Fight, me: Character) -> Offer[Character]:
    moved, speed = _moved(fight, me), spotlight.speed(fight, me)
    return Offer(
        MOVE,
        "Move",
        partial(_move, fight),
        "move",
        "With a roll" if me.stats.is_hero else _cost(fight, me),
        _walk(me, speed, moved),
        _held(fight, me) or ("it has moved as far as it can" if moved >= speed else ""),
        "walking-boot",
        "Move within Close range, then act.",
        group=_GROUP,
    )


def move_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    hero, cost, moved, held = (
        me.stats.is_hero,
        _cost(fight, me),
        _moved(fight, me),
        _held(fight, me),
    )
    slow = actions.why_not_act(fight, me)
    if slow:
        text = "Spend this spotlight getting ready to act in the next."
        yield Offer(
            "wind-up",
            "Get ready",
            partial(_wind_up, fight),
            "ready",
            cost,
            None,
            "",
            "hourglass",
            text,
        )
    yield move_offer(fight, me)
    sprint = Offer(
        "sprint",
        "Sprint",
        partial(_sprint, fight),
        "dash",
        "Agility roll" if hero else cost,
        _walk(me, SQUARES["very-far"], moved),
        held,
        "sprint",
        "Go beyond Close range, instead of acting.",
        group=_GROUP,
    )
    yield teamwork.declared(fight, me, sprint) if hero else sprint
    ids: list[str] = []
    for effect in conditions.temporary(fight, me):
        ids.append(stem := f"clear-{effect.kind}")
        clear = Offer(
            stem if ids.count(stem) == 1 else f"{stem}-{ids.count(stem)}",
            f"Clear {conditions.label(effect)}",
            partial(_shake_off, fight, effect),
            "dash" if effect.kind == "restrained" else "other",
            cost,
            why_not="it has spent this spotlight moving" if moved and not hero else "",
            icon="breaking-chain",
            text="Roll to shake it off." if hero else "Shake it off, instead of moving or acting.",
            group=_GROUP,
        )
        yield teamwork.declared(fight, me, clear) if hero else clear
    yield from door_offers(fight, me)


def last_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    flow, hero = fight.flow, me.stats.is_hero
    if "hidden" not in me.conditions:
        seen = not fight.theater and any(fight.sees(foe, me) for foe in fight.enemies(me))
        banned = "it cannot be Hidden" * bool(bonuses.found(fight, me, "never-hidden"))
        yield Offer(
            "hide",
            "Hide",
            lambda order: fight.apply(order.actor, "hidden"),
            cost="Free",
            why_not="a foe can see it" if seen else banned,
            icon="hood",
            text="Become Hidden while out of every foe’s sight.",
            group=_GROUP,
        )
    if not hero and not flow.gm:
        yield interrupt_offer(fight)
    yield flee_offer(fight, me)
    yield end_offer(fight, me)


def flee_offer(fight: Fight, me: Character) -> Offer[Character]:
    grid, hero = fight.board.grid, me.stats.is_hero
    at_edge = fight.theater or grid.has(grid.rim(me.size), me.at)
    offer = Offer(
        "flee",
        "Flee",
        partial(_flee, fight),
        "flee",
        "Agility roll" if hero else _cost(fight, me),
        why_not=_held(fight, me) or ("" if at_edge else "it is not at the map’s edge"),
        icon="run",
        text="Leave the map, and the fight.",
        group=_GROUP,
    )
    return teamwork.declared(fight, me, offer) if hero else offer


def end_offer(fight: Fight, me: Character) -> Offer[Character]:
    flow, hero = fight.flow, me.stats.is_hero
    if over := spotlight.already_over(fight, me):
        text = "Leave the spotlight to whoever is next."
    elif hero and flow.mover == me.id:
        text = "Roll Agility to make the move stand."
    else:
        text = f"Hand the spotlight to the {'GM' if hero else 'players'}."
    end = partial(_end, fight)
    return Offer(END, "End turn", end, "end", text=text, any_time=over or (flow.gm and not hero))


def interrupt_offer(fight: Fight) -> Offer[Character]:
    def interrupt(_: Order[Character]) -> None:
        fight.flow.just_acted = None
        resources.spend_fear(fight)
        spotlight.to_gm(fight)

    return Offer(
        "interrupt",
        "Interrupt",
        interrupt,
        cost="1 Fear",
        why_not="it is the GM’s turn" if fight.flow.gm else actions.why_no_gm_move(fight),
        icon="halt",
        text="Take the spotlight from the players.",
        any_time=True,
        group="Fear",
    )


def _go(fight: Fight, order: Order[Character]) -> int:
    me = order.actor
    assert isinstance(order.offer.aim, Walk) and order.route

    def strike(foe: Character) -> None:
        reactions.fire(fight, "foe-leaves", foe, me, Blow(foe, me))

    spent = order.offer.aim.travel(fight, me, order.route, strike)
    if me.state == "up":
        conditions.reveal(fight, me)
    return spent


def _move(fight: Fight, order: Order[Character]) -> None:
    if spotlight.take(fight, order.actor):
        fight.flow.moved += _go(fight, order)
    if order.actor.state != "up":
        spotlight.release(fight, order.actor, None, [])


def _wind_up(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    spotlight.take(fight, me)
    me.primed = True
    fight.note(f"{me.name} gathers itself, and can act in its next spotlight", me)
    spotlight.release(fight, me, None, [])


def _roll_to_move(fight: Fight, order: Order[Character]) -> Outcome:
    """Ruling: a failed move does not happen, so any part of it already made is taken back."""
    me, start = order.actor, fight.flow.moved_from
    extras = declaring.extras(fight, me, order.settings)
    rolled = duality.action_roll(fight, me, "agility", aims.USUAL_DIFFICULTY, extras)
    if not rolled.success and start and start != me.at and not no_room(fight, me, start):
        fight.place(me, start, me)
    return rolled


def _sprint(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    if not spotlight.take(fight, me):
        return
    running, me.primed = spotlight.begin_action(fight, me), False
    rolled = _roll_to_move(fight, order) if me.stats.is_hero else None
    if me.state == "up" and (not rolled or rolled.success):
        _go(fight, order)
    spotlight.release(fight, me, rolled, running)


def _flee(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    if not spotlight.take(fight, me):
        return
    running = spotlight.begin_action(fight, me)
    rolled = _roll_to_move(fight, order) if me.stats.is_hero else None
    away = not rolled or rolled.success
    spotlight.release(fight, me, rolled, running)
    if away and me.state == "up":
        fight.set_state(me, "fled", None, "gets away")
        spotlight.leave(fight, me)


def _shake_off(fight: Fight, effect: Effect, order: Order[Character]) -> None:
    me, rolled = order.actor, None
    spotlight.take(fight, me)
    running = spotlight.begin_action(fight, me)
    if me.stats.is_hero:
        rule = conditions.rule_of(effect) or conditions.TEMPORARY
        bodily = _BODILY if effect.kind == "restrained" else ()
        trait = duality.best_trait(me, rule.escape or bodily)
        difficulty = int(effect.params.get("difficulty", aims.USUAL_DIFFICULTY))
        extras = declaring.extras(fight, me, order.settings)
        rolled = duality.action_roll(fight, me, trait, difficulty, extras)
    if not rolled or rolled.success:
        conditions.end_with_its_fellows(fight, effect)
    spotlight.release(fight, me, rolled, running)


def _end(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    if spotlight.already_over(fight, me):
        if me.stats.is_hero and not fight.flow.gm:
            fight.note("The players keep the spotlight", me)
    elif not me.stats.is_hero:
        spotlight.to_players(fight)
    elif fight.flow.mover == me.id:
        fight.acted(me, "Move under fire")
        running = spotlight.begin_action(fight, me)
        spotlight.release(fight, me, _roll_to_move(fight, order), running)
    else:
        me.last_spotlight = fight.state.step
        spotlight.to_gm(fight)
    fight.flow.just_acted = None
