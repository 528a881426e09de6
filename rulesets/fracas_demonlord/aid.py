"""Looking after oneself and others: defend, help, stabilize, wake, and healing potions."""

from collections.abc import Iterator
from functools import partial

from fracas.events import Modifier
from fracas.offers import Offer, Order, Preview, Targets
from fracas_demonlord import economy, rolls, wounds
from fracas_demonlord.state import Character, Fight, RollMade, words
from fracas_demonlord.terms import SHORT_RANGE


def defend_offer(fight: Fight, me: Character) -> Offer[Character]:
    text = words(fight).say("This round, be attacked with 1 {bane} and resist with 1 {boon}.")
    offer: Offer[Character] = Offer(
        "defend", "Defend", lambda _: fight.apply(me, "defending", me), icon="shield", text=text
    )
    return economy.priced(fight, me, "complex", offer)


def _intellect_odds(
    fight: Fight, me: Character, also: list[Modifier], worth: float, effect: str
) -> Preview:
    made = RollMade(me, "intellect")
    return rolls.forecast(fight, made, [*rolls.modifiers_for(fight, made), *also], worth, effect)


def help_offer(fight: Fight, me: Character) -> Offer[Character]:
    def why_not(ally: Character) -> str:
        if ally is me or ally.side != me.side:
            return "not an ally"
        deaf = "deafened" in ally.conditions
        return "deafened" if deaf else fight.out_of_reach(me, ally, SHORT_RANGE)

    def perform(order: Order[Character]) -> None:
        if rolls.challenge(fight, me, "intellect", "to help", rolls.prepared(order), task=True):
            fight.apply(order.target, "helped", me)

    effect = words(fight).say("1 {boon} on its next roll this round")
    offer = Offer("help", "Help", perform, aim=Targets(why_not, SHORT_RANGE), icon="shaking-hands")
    offer.text = f"Roll Intellect to give an ally within {SHORT_RANGE} yards {effect}."
    offer.preview = lambda order, _: _intellect_odds(fight, me, rolls.prepared(order), 0, effect)
    return economy.priced(fight, me, "complex", offer)


def _stabilizing(order: Order[Character], target: Character) -> list[Modifier]:
    return [Modifier("Dying", edge=-1)] * ("dying" in target.conditions) + rolls.prepared(order)


def rescue_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def not_down(other: Character) -> str:
        down = other.state == "down"
        return fight.out_of_reach(me, other, me.size) if down else "not incapacitated"

    def stabilize(order: Order[Character]) -> None:
        also = _stabilizing(order, order.target)
        if rolls.challenge(fight, me, "intellect", "to stabilize", also, task=True):
            wounds.heal(fight, order.target, 1, me)

    def not_asleep(other: Character) -> str:
        return fight.out_of_reach(me, other, me.size) if "asleep" in other.conditions else "awake"

    def wake(order: Order[Character]) -> None:
        fight.clear(order.target, "asleep")

    if any(other.state == "down" for other in fight.creatures):
        offer = Offer("stabilize", "Stabilize", stabilize, "aid", aim=Targets(not_down, me.size))
        offer.icon, offer.text = "first-aid-kit", "Roll Intellect to heal 1 on the incapacitated."
        offer.preview = lambda order, other: _intellect_odds(
            fight, me, _stabilizing(order, other), 5 * (other.state == "down"), "it heals 1"
        )
        yield economy.priced(fight, me, "complex", offer)
    if any("asleep" in other.conditions for other in fight.creatures):
        offer = Offer("wake", "Wake", wake, "aid", aim=Targets(not_asleep, me.size))
        offer.icon, offer.text = "night-sleep", "Shake a sleeper awake."
        offer.preview = lambda _, other: Preview(None, 5 * ("asleep" in other.conditions), "Wakes")
        yield economy.priced(fight, me, "complex", offer)


def potion_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    """Ruling: one potion starts at hand, and each other must be retrieved from the pack."""
    if not me.pools.get("potions"):
        return
    if me.potion_at_hand:
        when = " as the round ends" * economy.of(fight).potions_wait
        aim = Targets(partial(fight.out_of_reach, me, reach=me.size), me.size)
        offer = Offer("potion", "Potion", partial(_drink, fight), "aid", aim=aim)
        offer.icon, offer.preview = "health-potion", _preview_potion
        offer.text = f"Drink it, or give it to a neighbour: it heals the healing rate{when}."
    else:
        offer = Offer("retrieve", "Retrieve potion", _retrieve, icon="knapsack")
        offer.text = "Take a potion out of the pack, ready to drink."
    yield economy.priced(fight, me, "simple", offer)


def _retrieve(order: Order[Character]) -> None:
    order.actor.potion_at_hand = True


def _preview_potion(order: Order[Character], target: Character) -> Preview:
    amount = target.stats.healing_rate
    worth = 0 if "mending" in target.conditions else wounds.worth_of_healing(target, amount)
    return Preview(None, worth * 0.7, f"Heals {amount}")


def _drink(fight: Fight, order: Order[Character]) -> None:
    me, target = order.actor, order.target
    me.potion_at_hand = False
    fight.change(me, "potions", -1, "uses a potion")
    if economy.of(fight).potions_wait:
        fight.apply(target, "mending", me)
    else:
        wounds.heal(fight, target, target.stats.healing_rate, me)


def potions_take_effect(fight: Fight, me: Character) -> None:
    if drunk := len(fight.effects_on(me, "mending")):
        fight.acted(me, "Potion")
        fight.clear(me, "mending")
        wounds.heal(fight, me, drunk * me.stats.healing_rate)
