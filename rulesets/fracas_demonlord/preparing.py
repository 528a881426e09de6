"""Prepare: name an attack or a spell, and take it out of turn with 1 boon."""

from collections.abc import Callable, Iterator
from functools import partial

from fracas.errors import Refused
from fracas.offers import Offer, Order, Setting, check
from fracas.questions import Option
from fracas_demonlord import attacks, economy, hands, spells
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


def _choices(fight: Fight, me: Character) -> dict[str, Offer[Character]]:
    weapons = (weapon for weapon in hands.arsenal(me) if hands.at_hand(me, weapon))
    listed = [attacks.weapon_offer(fight, me, weapon) for weapon in weapons]
    listed += [spells.spell_offer(fight, me, spell) for spell in me.stats.spells]
    return {offer.id: offer for offer in listed if not offer.why_not}


def prepare_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def prepare(order: Order[Character]) -> None:
        fight.clear(me, "prepared")
        what, trigger = order.setting("what"), order.setting("trigger")
        fight.apply(me, "prepared", me, what=what, trigger=trigger)

    if choices := _choices(fight, me):
        what = Setting("what", "Action", tuple(Option(o.id, o.label) for o in choices.values()))
        offer = Offer("prepare", "Prepare", prepare, icon="stopwatch", settings=(what, _TRIGGER))
        offer.text = words(fight).say(
            "Attack or cast later this round: your {triggered}, 1 {boon}."
        )
        offer.why_not = economy.why_no_extra(fight, me)
        yield economy.priced(fight, me, "complex", offer)


def prepared_offers(
    fight: Fight, me: Character, trigger: str = "called"
) -> Iterator[Offer[Character]]:
    for effect in fight.effects_on(me, "prepared")[:1] if me.conditions else ():
        if me.state != "up" or effect.params.get("trigger") != trigger:
            return
        if offer := _choices(fight, me).get(str(effect.params.get("what"))):
            offer.id, offer.label = attacks.PREPARED, f"Prepared: {offer.label}"
            offer.cost, offer.any_time = words(fight).triggered.capitalize(), True
            offer.why_not = economy.why_no_extra(fight, me)
            offer.perform = partial(_spring, fight, offer.perform)
            yield offer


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
        order = Order(me, offer, [deed.by if offer.role == "attack" else me])
        try:
            check(fight, order)
        except Refused:
            return
        assert offer.preview
        stakes = f"{deed.by.name} {deed.kind}. {offer.preview(order, deed.by).summary}."
        if fight.confirm(me, "prepared", offer.label, stakes) and economy.has_extra(me):
            fight.acted(me, offer.label, order.targets, order.area)
            offer.perform(order)
