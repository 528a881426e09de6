"""Ready, which the published game calls a held action: name an action and its trigger."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fracas.effects import Until
from fracas.geometry.grid import Cell, Footprint
from fracas.hooks import BYSTANDER
from fracas.offers import MOVE, Area, Offer, Order, Setting, Targets, is_legal
from fracas.questions import NO, Option, Question
from fracas_dc20 import aiming, conditions, economy, hands, using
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
_USUAL = Option("usual", "an enemy moves within range; for aid, an ally is attacked")
_TRIGGER = Setting("trigger", "When", (_USUAL, *_ON_ENEMIES, _ON_ALLIES, _CALLED))
_WHEN = {option.id: option.label for option in _TRIGGER.options}
_HOSTILE, _FRIENDLY = tuple(option.id for option in _ON_ENEMIES), (_ON_ALLIES.id,)
_FREE_CHOICES = ("inflict", "to", "prone")
"""The settings that cost nothing, and so can still be chosen as the action is taken."""


class _Candidate(NamedTuple):
    name: str
    price: Price
    triggers: tuple[str, ...]
    """Those that could set it off, the usual one first. Any action can be called by hand."""
    why_not: str = ""


def offers(
    fight: Fight, me: Combatant, action: str, label: str, plain: list[Offer[Combatant]]
) -> Iterator[Offer[Combatant]]:
    """`plain` holds the profile's `holdable` actions."""
    if "readied" in me.conditions and (waiting := _waiting(fight, me)):
        yield waiting
    able = {
        each.id: _Candidate(
            each.name,
            each.price,
            _HOSTILE if each.hostile else _FRIENDLY,
            using.why_not_wield(fight, me, each),
        )
        for each in using.known(me)
        if each.does != "rush"
        and not each.id.startswith(OFF_HAND)
        and hands.wields(me, each.weapon)
    }
    for each in plain:
        aimed = _FRIENDLY if each.role == "aid" else _HOSTILE
        able[each.id] = _Candidate(each.label, ONE_AP, aimed if each.aim else _HOSTILE + _FRIENDLY)
    able[MOVE] = _Candidate("Move", ONE_AP, ())
    # The default must be one that can be readied, or the whole offer would be refused.
    usual = next((key for key, each in able.items() if not _why_not(fight, me, each)), MOVE)
    names = (Option(key, each.name) for key, each in ({usual: able[usual]} | able).items())
    yield _offer(fight, me, action, label, able, Setting("action", "Action", tuple(names)), {})


def _price(fight: Fight, held: _Candidate) -> Price:
    return held.price if profile(fight).hold_at_full_cost else ONE_AP


def _why_not(fight: Fight, me: Combatant, held: _Candidate) -> str:
    in_all = held.price._replace(ap=_price(fight, held).ap)
    return economy.why_not_pay(fight, me, in_all) or held.why_not


def _offer(
    fight: Fight,
    me: Combatant,
    action: str,
    label: str,
    able: dict[str, _Candidate],
    actions: Setting,
    chosen: Mapping[str, str],
) -> Offer[Combatant]:
    held = able[key := chosen.get("action", actions.options[0].id)]
    price, triggers = _price(fight, held), (*held.triggers, _CALLED.id)
    if (trigger := chosen.get("trigger", _USUAL.id)) == _USUAL.id:
        trigger = triggers[0]

    def perform(_: Order[Combatant]) -> None:
        economy.pay(fight, me, price, action)
        fight.clear(me, "readied")
        fight.apply(me, "readied", me, Until("turn-start", me.id), action=key, trigger=trigger)
        fight.note(f"{held.name} waits until {_WHEN[trigger]}", me)

    why_not = _why_not(fight, me, held)
    if "readied" in me.conditions:
        why_not = why_not or "only one action can wait at a time"
    elif trigger not in triggers:
        why_not = why_not or f"the trigger of {held.name} is one of: {', '.join(triggers)}"
    return Offer(
        action,
        label,
        perform,
        cost=str(price),
        why_not=why_not,
        icon="stopwatch",
        text=f"Take {held.name} as a reaction when {_WHEN[trigger]}, before your next turn.",
        settings=(actions, _TRIGGER),
        tailor=partial(_offer, fight, me, action, label, able, actions),
    )


def _readied(fight: Fight, me: Combatant, param: str) -> str:
    return next((str(each.params.get(param)) for each in fight.effects_on(me, "readied")), "")


def _technique(fight: Fight, me: Combatant) -> Technique | None:
    forms = me.stats.techniques.get(_readied(fight, me, "action"))
    return hands.form(me, forms) if forms else None


def _waiting(fight: Fight, me: Combatant) -> Offer[Combatant] | None:
    """The action itself, to be taken by hand when the table agrees that its trigger has come."""
    parts, action = profile(fight), _readied(fight, me, "action")
    if made := _technique(fight, me):
        owed = FREE if parts.hold_at_full_cost else made.price._replace(ap=0)
        found: Offer[Combatant] | None = using.offer(fight, me, made, owed, True, {})
    elif action == MOVE:
        found = parts.held_move(fight, me)
    else:
        found = next((each for each in parts.holdable(fight, me, FREE) if each.id == action), None)
    if (offer := found) is None:
        return None

    def perform(order: Order[Combatant]) -> None:
        hiding = fight.effects_on(me, "hidden") if parts.acting_reveals else []
        fight.clear(me, "readied")
        taken = offer.under(order.settings)
        taken.perform(replace(order, offer=taken))
        conditions.end(fight, hiding)

    why_not = offer.why_not
    if fight.flow.current == me.id:
        why_not = "it waits for someone else’s turn"
    elif made and made.source == "item" and not me.pools.get(made.id):
        why_not = "none is left"
    return replace(
        offer,
        id="readied",
        label=f"Readied {offer.label}",
        perform=perform,
        role="other",
        why_not=why_not,
        settings=tuple(each for each in offer.settings if each.key in _FREE_CHOICES),
        tailor=None,
        any_time=True,
    )


def _reach(offer: Offer[Combatant]) -> int:
    """What has no target waits for an enemy to come beside it."""
    if isinstance(aim := offer.aim, Area):
        return aim.reach or aim.shape.size
    return aim.reach if isinstance(aim, Targets) else 1


def watches(fight: Fight, mover: Combatant, at: Cell) -> bool:
    """Whether a readied action could answer the mover's step to that place."""
    for me in fight.enemies(mover):
        alert = "readied" in me.conditions and _readied(fight, me, "trigger") == "moves"
        offer = _waiting(fight, me) if alert else None
        if offer and not fight.out_of_reach(me, Footprint(at, mover.size), _reach(offer)):
            return True
    return False


def _aimed_at(
    fight: Fight, offer: Offer[Combatant], me: Combatant, event: Triggered
) -> Order[Combatant] | None:
    who = event.who
    order = Order(me, offer, [who] if offer.aim else [])
    if not is_legal(fight, order):
        return None
    if offer.aim:
        return order if who in order.targets else None
    near = event.trigger != "moves" or not fight.out_of_reach(me, who, _reach(offer))
    return order if near and fight.sees(me, who) else None


def _choose(fight: Fight, me: Combatant, offer: Offer[Combatant], setting: Setting) -> str:
    """A setting starts with its default, but a question ends with `no`."""
    options = tuple(sorted(setting.options, key=lambda option: option.id == NO))
    advice = setting.options[0].id
    return fight.ask(me, Question(setting.key, setting.label, offer.text, options, advice))


@hooks.on(Triggered, BYSTANDER, "readied")
def spring(fight: Fight, me: Combatant, event: Triggered) -> None:
    who = event.who
    if not (me.present and who.present) or _readied(fight, me, "trigger") != event.trigger:
        return
    if (event.trigger in _FRIENDLY) != (who.side == me.side):
        return
    if not (offer := _waiting(fight, me)) or not (order := _aimed_at(fight, offer, me, event)):
        return
    told = f"{offer.preview(order, who).summary}." if offer.preview and offer.aim else offer.text
    text = f"{who.name} sets off {me.name}’s {offer.label}: {told}"
    made = _technique(fight, me)
    caught = aiming.caught(fight, me, made, order.targets) if made and made.hostile else []
    wise = all(each.side != me.side for each in caught)
    if fight.confirm(me, "readied", offer.label, text, advice=wise) and me.present:
        order.settings = {each.key: _choose(fight, me, offer, each) for each in offer.settings}
        fight.acted(me, offer.label, order.targets, order.area)
        offer.perform(order)
