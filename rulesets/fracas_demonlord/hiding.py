"""Hiding, finding, and being caught unaware."""

from collections.abc import Iterator

from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.geometry.sight import Cover
from fracas.offers import Offer, Order, Preview, Targets
from fracas_demonlord import afflictions, economy, rolls
from fracas_demonlord.state import Character, Fight, RollMade, Settled, hooks, sources

_MURK = frozenset({"heavily-obscured", "totally-obscured"})


def _watcher(fight: Fight, me: Character) -> Character | None:
    """An enemy from whom it has neither heavy obscurement nor three-quarters cover."""
    for enemy in () if afflictions.among(me, _MURK) else fight.enemies(me):
        blind = afflictions.among(enemy, afflictions.SIGHTLESS)
        if not blind and fight.cover(enemy, me) < Cover.THREE_QUARTERS:
            return enemy
    return None


def notices(me: Character, other: Character) -> bool:
    """One who is merely unseen gives itself away from the next yard."""
    unseen = "totally-obscured" in other.conditions or afflictions.among(me, afflictions.SIGHTLESS)
    return "hidden" not in other.conditions and (not unseen or distance(me, other) <= 1)


def hide_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def hide(order: Order[Character]) -> None:
        if rolls.challenge(fight, me, "agility", "to hide", rolls.prepared(order), task=True):
            fight.apply(me, "hidden", me)

    if "hidden" not in me.conditions:
        watcher = _watcher(fight, me)
        offer = Offer("hide", "Hide", hide, icon="hidden")
        offer.why_not = f"{watcher.name} sees {me.name} too well" if watcher else ""
        offer.text = "Roll Agility: nobody can target you until you attack, show or are found."
        yield economy.priced(fight, me, "complex", offer)


def find_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def roll(order: Order[Character], target: Character) -> tuple[RollMade, list[Modifier]]:
        """It is no attack, so it takes only the seeker's own boons and banes."""
        own = rolls.modifiers_for(fight, RollMade(me, "perception")) + rolls.prepared(order)
        return RollMade(me, "perception", target, "agility", seeking=True), own

    def preview(order: Order[Character], target: Character) -> Preview:
        return rolls.forecast(fight, *roll(order, target), 0, "it is found")

    def find(order: Order[Character]) -> None:
        made, modifiers = roll(order, order.target)
        rolls.offer_trickery(fight, made, modifiers, "to find it")
        if rolls.d20(fight, made, "Find", modifiers).success:
            fight.clear(order.target, "hidden")

    if any("hidden" in enemy.conditions for enemy in fight.enemies(me)):
        aim: Targets[Character] = Targets(lambda c: "" if "hidden" in c.conditions else "in view")
        offer = Offer("find", "Find", find, aim=aim, icon="magnifying-glass", preview=preview)
        offer.text = "Roll Perception against a hidden creature’s Agility."
        yield economy.priced(fight, me, "complex", offer)


@hooks.on(Settled, "bystander", "hidden")
def show_itself(fight: Fight, me: Character, _: Settled) -> None:
    """One that the game master hid needs no cover."""
    if me.state != "up" or (sources(fight, me, "hidden") and _watcher(fight, me)):
        fight.clear(me, "hidden")


def roll_for_surprise(fight: Fight, me: Character) -> None:
    fight.acted(me, "Caught unaware")
    fight.clear(me, "unaware")
    if not rolls.challenge(fight, me, "perception", "not to be surprised"):
        fight.apply(me, "surprised")
