"""Everything but attacking: moving, shaking off a condition, and passing the spotlight."""

from collections.abc import Iterator
from functools import partial

from fracas.doors import door_offers
from fracas.effects import Effect
from fracas.events import Modifier
from fracas.movement import Walk, no_room
from fracas.offers import END, MOVE, Offer, Order
from fracas_daggerheart import conditions, duality, resources, spotlight
from fracas_daggerheart.statblocks import SQUARES, Adversary, Hero, Trait
from fracas_daggerheart.state import Character, Fight

DIFFICULTY = 10
"""Of a roll to move, and of a condition that no adversary caused."""


def move_offers(fight: Fight, me: Character, cost: str) -> Iterator[Offer[Character]]:
    flow, hero = fight.flow, me.stats.is_hero
    moved = flow.moved if flow.mover == me.id else 0
    held = "Restrained" if "restrained" in me.conditions else ""

    def walk(reach: int) -> Walk[Character]:
        return Walk(reach - moved, lambda c: c.side != me.side and c.state == "up", moved=moved > 0)

    yield Offer(
        MOVE,
        "Move",
        partial(_move, fight),
        "move",
        "With a roll" if hero else cost,
        walk(SQUARES["close"]),
        held or ("it has moved its Close range" if moved >= SQUARES["close"] else ""),
        "walking-boot",
        "Move within Close range, then act.",
    )
    yield Offer(
        "sprint",
        "Sprint",
        partial(_sprint, fight),
        "dash",
        "Agility roll" if hero else cost,
        walk(SQUARES["very-far"]),
        held,
        "sprint",
        "Go beyond Close range, instead of acting.",
    )
    temporary = (e for e in fight.state.effects if e.target == me.id and not e.params)
    for kind, effect in {e.kind: e for e in temporary if e.kind != "hidden"}.items():
        yield Offer(
            f"clear-{kind}",
            f"Clear {kind.title()}",
            partial(_shake_off, fight, effect),
            "dash" if kind == "restrained" else "other",
            cost,
            why_not="it has spent this spotlight moving" if moved and not hero else "",
            icon="breaking-chain",
            text="Roll to shake it off." if hero else "Shake it off, instead of moving or acting.",
        )
    yield from door_offers(fight, me)
    if not hero and not flow.gm:
        yield Offer(
            "interrupt",
            "Interrupt",
            partial(_interrupt, fight),
            cost="1 Fear",
            why_not=_why_not_interrupt(fight),
            icon="halt",
            text="Take the spotlight from the players.",
            any_time=True,
        )
    if over := spotlight.already_over(fight, me):
        text = "Leave the spotlight to whoever is next."
    elif hero:
        text = "Roll Agility to make the move stand." if moved else "Hand the spotlight to the GM."
    else:
        text = "Hand the spotlight back to the players."
    end = partial(_end, fight)
    yield Offer(END, "End turn", end, "end", text=text, any_time=over or (flow.gm and not hero))


def _trait_roll(
    fight: Fight, me: Character, hero: Hero, trait: Trait, difficulty: int
) -> duality.Outcome:
    modifier = Modifier(trait.title(), hero.traits.of(trait))
    purpose = f"{trait.title()} roll"
    return duality.action_roll(fight, me, purpose, [modifier], ("Difficulty", difficulty))


def _go(fight: Fight, order: Order[Character]) -> int:
    assert isinstance(order.offer.aim, Walk) and order.route
    spent = order.offer.aim.travel(fight, order.actor, order.route)
    conditions.reveal(fight, order.actor)
    return spent


def _move(fight: Fight, order: Order[Character]) -> None:
    spotlight.take(fight, order.actor)
    fight.flow.moved += _go(fight, order)


def _roll_to_move(fight: Fight, me: Character, hero: Hero) -> duality.Outcome:
    """Ruling: a failed move does not happen, so any part of it already made is taken back."""
    rolled = _trait_roll(fight, me, hero, "agility", DIFFICULTY)
    start = fight.flow.moved_from
    if not rolled.success and start and start != me.at and not no_room(fight, me, start):
        fight.place(me, start, me)
    return rolled


def _sprint(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    spotlight.take(fight, me)
    rolled = _roll_to_move(fight, me, me.stats) if isinstance(me.stats, Hero) else None
    if not rolled or rolled.success:
        _go(fight, order)
    spotlight.release(fight, me, rolled)


def _shake_off(fight: Fight, effect: Effect, order: Order[Character]) -> None:
    me, rolled = order.actor, None
    spotlight.take(fight, me)
    if isinstance(hero := me.stats, Hero):
        source = fight.by_id[effect.source].stats if effect.source else None
        difficulty = source.difficulty if isinstance(source, Adversary) else DIFFICULTY
        traits: tuple[Trait, ...] = ("strength", "agility", "finesse")
        rolled = _trait_roll(fight, me, hero, max(traits, key=hero.traits.of), difficulty)
    if not rolled or rolled.success:
        for each in fight.effects_on(me, effect.kind):
            if not each.params:
                fight.end(each)
    spotlight.release(fight, me, rolled)


def _why_not_interrupt(fight: Fight) -> str:
    if fight.flow.mover:
        return "a hero is in the middle of a move"
    return "" if fight.state.pools["fear"] else "the GM has no Fear"


def _interrupt(fight: Fight, _: Order[Character]) -> None:
    fight.flow.just_acted = None
    resources.spend_fear(fight)
    spotlight.to_gm(fight)


def _end(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    if spotlight.already_over(fight, me):
        if me.stats.is_hero and not fight.flow.gm:
            fight.note("The players keep the spotlight", me)
    elif not isinstance(me.stats, Hero):
        spotlight.to_players(fight)
    elif fight.flow.mover == me.id:
        fight.acted(me, "Move under fire")
        spotlight.release(fight, me, _roll_to_move(fight, me, me.stats))
    else:
        me.last_spotlight = fight.state.step
        spotlight.to_gm(fight)
    fight.flow.just_acted = None
