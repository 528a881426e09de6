"""Attacks on an attribute: shove, knock down, grab, disarm, distract, feint, escape and pull."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import ceil
from typing import NamedTuple

from fracas.events import Modifier
from fracas.movement import push
from fracas.offers import Offer, Order, Preview, Setting, Targets
from fracas.questions import Option
from fracas_demonlord import afflictions, attacks, economy, hands, rolls
from fracas_demonlord.statblocks import Rolled
from fracas_demonlord.state import Character, Fight, Onward, RollMade, lasting, words
from fracas_demonlord.terms import SHORT_RANGE, Words


class Maneuver(NamedTuple):
    name: str
    attribute: Rolled | None
    against: Rolled | None
    """None, for either, is the higher of Strength and Agility."""
    effect: str
    range: int = 0
    """0 for the attacker's reach."""


KINDS = {
    "shove": Maneuver("Shove", "strength", "strength", "pushed 1 + your Strength modifier yards"),
    "knock-down": Maneuver("Knock down", "strength", "agility", "it falls prone"),
    "grab": Maneuver("Grab", None, "agility", "grabbed through the next round"),
    "disarm": Maneuver("Disarm", None, None, "it drops a weapon"),
    "distract": Maneuver(
        "Distract", "intellect", "intellect", "2 {bane}s on its next roll this round", SHORT_RANGE
    ),
    "feint": Maneuver(
        "Feint", "agility", "perception", "2 {boon}s on your next attack on it", SHORT_RANGE
    ),
    "feint-away": Maneuver(
        "Feint to slip by", "agility", "perception", "it makes no free attack on you", SHORT_RANGE
    ),
}
_ALL = KINDS | {
    "escape": Maneuver("Escape", None, "strength", "get free, and move half your Speed safely"),
    "pull": Maneuver("Pull", "strength", "strength", "you both move half your Speed"),
}


def _roll(
    fight: Fight, kind: str, order: Order[Character], target: Character, also: Sequence[Modifier]
) -> tuple[RollMade, list[Modifier]]:
    me, maneuver = order.actor, _ALL[kind]
    attribute = maneuver.attribute or me.stats.brawn_or_speed
    made = RollMade(me, attribute, target, maneuver.against or target.stats.brawn_or_speed)
    modifiers = [*rolls.modifiers_for(fight, made), *attacks.declared(order), *also]
    if kind in ("shove", "knock-down") and (larger := target.stats.size - me.stats.size):
        smaller = Modifier("Smaller target", edge=1)
        modifiers.append(Modifier("Larger target", edge=-ceil(larger)) if larger > 0 else smaller)
    if kind == "disarm" and not hands.wielded_in_melee(me):
        modifiers.append(Modifier("Unarmed", edge=-2))
    return made, modifiers


def preview(
    fight: Fight,
    kind: str,
    order: Order[Character],
    target: Character,
    also: Sequence[Modifier] = (),
) -> Preview:
    effect = words(fight).say(_ALL[kind].effect)
    return rolls.forecast(fight, *_roll(fight, kind, order, target, also), 0, effect)


def attempt(
    fight: Fight, kind: str, order: Order[Character], also: Sequence[Modifier] = ()
) -> None:
    me, target = order.actor, order.target
    if not (attacks.goes_ahead(fight, me) and target.present):
        return
    made, modifiers = _roll(fight, kind, order, target, also)
    if rolls.d20(fight, made, _ALL[kind].name, modifiers).success and target.present:
        _succeed(fight, kind, me, target)


def _succeed(fight: Fight, kind: str, me: Character, target: Character) -> None:
    match kind:
        case "shove":
            push(fight, target, me, max(1, 1 + me.stats.modifier("strength")))
        case "knock-down":
            afflictions.afflict(fight, target, "prone", me, None)
        case "grab":
            afflictions.afflict(fight, target, "grabbed", me, 1)
        case "disarm":
            hands.drop(fight, target)
        case "distract":
            fight.apply(target, "distracted", me)
        case "feint":
            fight.apply(target, "feinted", me, lasting(1))
        case "feint-away":
            fight.apply(target, "outstepped", me, lasting(1))
        case "escape":
            for effect in fight.effects_on(me, "grabbed"):
                if effect.source == target.id:
                    fight.end(effect)
            economy.turn(fight, me).onward = Onward(afflictions.speed(fight, me) // 2, safe=True)
        case "pull":
            yards = afflictions.speed(fight, me) // 2
            economy.turn(fight, me).onward = Onward(yards, towing=target.id)


def _why_not(fight: Fight, me: Character, kind: str, target: Character) -> str:
    if kind == "escape":
        return "" if target in afflictions.grabbers(fight, me) else f"not holding {me.name}"
    if kind == "pull":
        return "" if me in afflictions.grabbers(fight, target) else f"not held by {me.name}"
    why_not = attacks.why_not(fight, me, _ALL[kind].range or me.size, target)
    return why_not or "holding no weapon" * (kind == "disarm" and not target.held)


def _offer(fight: Fight, me: Character, key: str, chosen: dict[str, str]) -> Offer[Character]:
    kind = chosen.get("kind", "shove") if key == "maneuver" else key
    maneuver = _ALL[kind]
    offer = Offer(
        key,
        maneuver.name,
        partial(attempt, fight, kind),
        aim=Targets(partial(_why_not, fight, me, kind), maneuver.range or me.size),
        icon="grab",
        text=f"On a success: {words(fight).say(maneuver.effect)}.",
        preview=partial(preview, fight, kind),
        settings=attacks.trickery_settings(me),
    )
    return economy.priced(fight, me, "complex", offer)


@cache
def _setting(words: Words) -> Setting:
    listed = (Option(key, each.name, words.say(each.effect)) for key, each in KINDS.items())
    return Setting("kind", "Attack an attribute", tuple(listed))


def maneuver_offer(fight: Fight, me: Character) -> Offer[Character]:
    offer = _offer(fight, me, "maneuver", {})
    offer.label, offer.tailor = "Shove, grab…", partial(_offer, fight, me, "maneuver")
    offer.text = "Attack an attribute: shove, knock down, grab, disarm, distract or feint."
    offer.settings = (_setting(words(fight)), *offer.settings)
    return offer


def grip_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    if afflictions.grabbers(fight, me):
        yield _offer(fight, me, "escape", {})
    if any(
        other.conditions and me in afflictions.grabbers(fight, other) for other in fight.creatures
    ):
        yield _offer(fight, me, "pull", {})
