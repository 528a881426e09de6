"""Ready, which the published game calls a held action: name an action and its trigger."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from fracas.effects import Until
from fracas.errors import Refused
from fracas.geometry.grid import Cell, Footprint
from fracas.hooks import BYSTANDER
from fracas.offers import Area, Offer, Order, Setting, check
from fracas.questions import Option
from fracas_dc20 import aiming, economy, hands, using
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight, Triggered, hooks
from fracas_dc20.techniques import FREE, OFF_HAND, ONE_AP, Price, Technique

_ON_ENEMIES = (
    Option("moves", "an enemy moves within range"),
    Option("attacks", "an enemy in range attacks"),
    Option("casts", "an enemy in range casts a spell"),
)
_ON_ALLIES = Option("ally-attacked", "an ally in range is attacked", "For healing and the like")
_CALLED = Option("called", "something else happens", "Take it from the creature’s card")
_TRIGGER = Setting("trigger", "When", (*_ON_ENEMIES, _ON_ALLIES, _CALLED))
_WHEN = {option.id: option.label for option in _TRIGGER.options}


def offers(fight: Fight, me: Combatant, action: str, label: str) -> Iterator[Offer[Combatant]]:
    if "readied" in me.conditions and (waiting := _waiting(fight, me)):
        yield waiting
    whole = (t for t in using.known(me) if t.does != "rush" and not t.id.startswith(OFF_HAND))
    able = {each.id: each for each in whole if hands.wields(me, each.weapon)}
    yield _offer(fight, me, action, label, able, {})


def _offer(
    fight: Fight,
    me: Combatant,
    action: str,
    label: str,
    able: dict[str, Technique],
    chosen: Mapping[str, str],
) -> Offer[Combatant]:
    made = able[chosen.get("action") or next(iter(able))]
    trigger = chosen.get("trigger", "moves" if made.hostile else _ON_ALLIES.id)
    price = made.price if profile(fight).hold_at_full_cost else ONE_AP

    def perform(_: Order[Combatant]) -> None:
        economy.pay(fight, me, price, action)
        fight.clear(me, "readied")
        fight.apply(me, "readied", me, Until("turn-start", me.id), action=made.id, trigger=trigger)
        fight.note(f"{made.name} waits until {_WHEN[trigger]}", me)

    why_not = economy.why_not_pay(fight, me, made.price._replace(ap=price.ap))
    if "readied" in me.conditions:
        why_not = why_not or "only one action can wait at a time"
    elif trigger != _CALLED.id and made.hostile == (trigger == _ON_ALLIES.id):
        why_not = why_not or f"{made.name} is not for {'allies' if made.hostile else 'enemies'}"
    actions = Setting("action", "Action", tuple(Option(key, t.name) for key, t in able.items()))
    return Offer(
        action,
        label,
        perform,
        cost=str(price),
        why_not=why_not or using.why_not_wield(fight, me, made),
        icon="stopwatch",
        text=f"Take {made.name} as a reaction when {_WHEN[trigger]}, before your next turn.",
        settings=(actions, _TRIGGER),
        tailor=partial(_offer, fight, me, action, label, able),
    )


def _readied(fight: Fight, me: Combatant) -> tuple[Technique, Price, str] | None:
    """The action, what is still to pay, and the trigger."""
    for effect in fight.effects_on(me, "readied"):
        if forms := me.stats.techniques.get(str(effect.params.get("action"))):
            made = hands.form(me, forms)
            owed = FREE if profile(fight).hold_at_full_cost else made.price._replace(ap=0)
            return made, owed, str(effect.params.get("trigger"))
    return None


def _waiting(fight: Fight, me: Combatant) -> Offer[Combatant] | None:
    """The action itself, to be taken by hand when the table agrees that its trigger has come."""
    if not (found := _readied(fight, me)):
        return None
    made, owed, _ = found
    offer = using.offer(fight, me, made, owed, True, {})

    def perform(order: Order[Combatant]) -> None:
        fight.clear(me, "readied")
        offer.perform(order)

    why_not = offer.why_not
    if fight.flow.current == me.id:
        why_not = "it waits for someone else’s turn"
    elif made.source == "item" and not me.pools.get(made.id):
        why_not = "none is left"
    return replace(
        offer,
        id="readied",
        label=f"Readied {made.name}",
        perform=perform,
        role="other",
        why_not=why_not,
        settings=(),
        tailor=None,
        any_time=True,
    )


def watches(fight: Fight, mover: Combatant, at: Cell) -> bool:
    """Whether a readied action could answer the mover's step to that place."""
    for me in fight.enemies(mover):
        if "readied" in me.conditions and (found := _readied(fight, me)) and found[2] == "moves":
            made = found[0]
            reach = made.range if made.area in ("one", "arc", "sphere") else made.across
            if not fight.out_of_reach(me, Footprint(at, mover.size), reach):
                return True
    return False


@hooks.on(Triggered, BYSTANDER, "readied")
def spring(fight: Fight, me: Combatant, event: Triggered) -> None:
    who, found, offer = event.who, _readied(fight, me), _waiting(fight, me)
    if not (found and offer and me.present and who.present) or found[2] != event.trigger:
        return
    made = found[0]
    if made.hostile == (who.side == me.side):
        return
    order = Order(me, offer, [who])
    try:
        check(fight, order)
    except Refused:
        return
    if who not in order.targets:
        return
    assert offer.preview
    text = f"{who.name} sets off {me.name}’s {made.name}: {offer.preview(order, who).summary}."
    friends = [c for c in aiming.caught(fight, me, made, order.targets) if c.side == me.side]
    wise = not (isinstance(offer.aim, Area) and friends)
    if fight.confirm(me, "readied", offer.label, text, advice=wise) and me.present:
        fight.acted(me, offer.label, order.targets, order.area)
        offer.perform(order)
