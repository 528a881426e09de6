"""Prepare: name an action, and take it out of turn with 1 boon."""

from collections.abc import Callable, Iterator
from functools import partial

from fracas.movement import Walk
from fracas.offers import Offer, Order, Setting, is_legal
from fracas.questions import Option
from fracas_demonlord import aid, attacks, economy, hands, hiding, maneuvers, moves, rolls, spells
from fracas_demonlord.state import Character, Deed, Fight, Settled, hooks, words

_TRIGGER = Setting(
    "trigger",
    "When",
    (
        Option("moves", "An enemy moves into range"),
        Option("attacks", "An enemy in range attacks"),
        Option("called", "I say so", "Name any trigger aloud, and take the action when it comes"),
    ),
)
_AIMED_BY_HAND = frozenset({"maneuver", "help", "stabilize", "wake", "find"})


def _choices(fight: Fight, me: Character) -> dict[str, Offer[Character]]:
    """Not a charge, an escape or a pull, whose movement needs a turn to happen in."""
    weapons = (weapon for weapon in hands.arsenal(me) if hands.at_hand(me, weapon))
    listed = [
        *(attacks.weapon_offer(fight, me, weapon) for weapon in weapons),
        *(spells.spell_offer(fight, me, spell) for spell in me.stats.spells),
        *attacks.two_weapon_offers(fight, me),
        maneuvers.maneuver_offer(fight, me),
        aid.defend_offer(fight, me),
        aid.help_offer(fight, me),
        *aid.rescue_offers(fight, me),
        *aid.potion_offers(fight, me),
        *hands.reload_offers(fight, me),
        *hiding.hide_offers(fight, me),
        *hiding.find_offers(fight, me),
        moves.dash_offer(fight, me),
        moves.disengage_offer(fight, me),
    ]
    return {offer.id: offer for offer in map(economy.unpriced, listed) if not offer.why_not}


def prepare_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def prepare(order: Order[Character]) -> None:
        fight.clear(me, "prepared")
        what, trigger = order.setting("what"), order.setting("trigger")
        if what in _AIMED_BY_HAND or isinstance(choices[what].aim, Walk):
            trigger = "called"
            fight.note(f"{choices[what].label} is ready for whenever {me.name} says", me)
        fight.apply(me, "prepared", me, what=what, trigger=trigger)

    choices = _choices(fight, me)
    what = Setting("what", "Action", tuple(Option(o.id, o.label) for o in choices.values()))
    offer = Offer("prepare", "Prepare", prepare, icon="stopwatch", settings=(what, _TRIGGER))
    offer.text = words(fight).say("Take an action later this round: your {triggered}, 1 {boon}.")
    offer.why_not = economy.why_no_extra(fight, me)
    yield economy.priced(fight, me, "complex", offer)


def prepared_offers(
    fight: Fight, me: Character, trigger: str = "called"
) -> Iterator[Offer[Character]]:
    for effect in fight.effects_on(me, "prepared")[:1] if me.conditions else ():
        if me.state != "up" or effect.params.get("trigger") != trigger:
            return
        if offer := _choices(fight, me).get(str(effect.params.get("what"))):
            yield _as_prepared(fight, me, offer)


def _as_prepared(fight: Fight, me: Character, offer: Offer[Character]) -> Offer[Character]:
    offer.id, offer.label = rolls.PREPARED, f"Prepared: {offer.label}"
    offer.cost, offer.any_time = words(fight).triggered.capitalize(), True
    offer.why_not = economy.why_no_extra(fight, me)
    offer.perform = partial(_spring, fight, offer.perform)
    if tailor := offer.tailor:
        offer.tailor = lambda chosen: _as_prepared(fight, me, economy.unpriced(tailor(chosen)))
    return offer


def _spring(
    fight: Fight, perform: Callable[[Order[Character]], None], order: Order[Character]
) -> None:
    economy.spend_extra(order.actor)
    perform(order)
    fight.clear(order.actor, "prepared")
    hooks.fire(fight, Settled())


@hooks.on(Deed, "bystander", "prepared")
def triggered(fight: Fight, me: Character, deed: Deed) -> None:
    if deed.by.side == me.side or deed.by.state != "up":
        return
    for offer in prepared_offers(fight, me, deed.kind):
        target = deed.by if offer.role == "attack" else me
        order = Order(me, offer, [target] if offer.aim else [])
        if not is_legal(fight, order):
            return
        effect = f"{offer.preview(order, target).summary}." if offer.preview else offer.text
        stakes = f"{deed.by.name} {deed.kind}. {effect}"
        if fight.confirm(me, "prepared", offer.label, stakes) and economy.has_extra(me):
            fight.acted(me, offer.label, order.targets, order.area)
            offer.perform(order)
