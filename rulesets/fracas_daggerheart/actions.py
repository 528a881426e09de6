"""Attacks and features as offers, for heroes, adversaries and the environment."""

from functools import partial
from typing import Any

from fracas.offers import Area, Offer, Order, Role, Setting
from fracas.questions import Option
from fracas_daggerheart import (
    aims,
    bonuses,
    declaring,
    forecast,
    reactions,
    resources,
    spotlight,
    steps,
    wording,
)
from fracas_daggerheart import countdowns as clocks
from fracas_daggerheart.kit import Power
from fracas_daggerheart.options import Weapon
from fracas_daggerheart.state import Character, Fight
from fracas_daggerheart.vocabulary import SQUARES, Attack, Cost, Feature

_THROWN = Setting(
    "thrown", "Throw it", (declaring.NO, Option("yes", "Yes", "Very Close, with Finesse"))
)


def _icon(power: Power) -> str:
    if power.basic and power.weapon:
        far = SQUARES[power.weapon.range] > SQUARES["very-close"]
        return "magic-swirl" if power.weapon.type != "physical" else _ARMS[far]
    return power.icon or ("scroll-unfurled" if power.feature.manual else "sparkles")


_ARMS = ("broadsword", "high-shot")


def role(feature: Feature) -> Role:
    if feature.automation == "manual" or feature.aim.at == "place":
        return "other"
    return "attack" if feature.aim.at != "none" and feature.aim.whom != "allies" else "aid"


def _price(fight: Fight, me: Character, power: Power) -> tuple[Cost, str]:
    feature, parts = power.feature, []
    owed = feature.cost
    if feature.takes_spotlight(hero=me.stats.is_hero):
        if (seat := spotlight.cost(fight, me)).parts:
            owed = owed + seat if owed.parts else seat
        elif me.stats.is_hero:
            parts.append("Action roll")
        elif not owed.parts:
            parts.append("Spotlight")
    parts += [wording.price(owed)] * bool(owed.parts)
    if (left := reactions.uses_left(fight, me, power)) is not None:
        parts.append(f"{left} left")
    return owed, " + ".join(parts[:1]) + "".join(f" · {p}" for p in parts[1:]) or "Free"


def why_not_act(fight: Fight, me: Character) -> str:
    slow = "slow" in me.kit.bonuses and not me.primed
    return "it is Slow, and must get ready first" if slow else ""


def barred(fight: Fight, me: Character, power: Power) -> str:
    """Why it cannot use the feature, the price of the spotlight aside."""
    when = power.feature.when
    if when and not bonuses.holds(fight, when, me, None):
        return f"only {wording.tests(when)}"
    return reactions.why_not_use(fight, me, power)


def offer(
    fight: Fight, me: Character, power: Power, chosen: dict[str, str] | None = None
) -> Offer[Character]:
    feature, weapon = power.feature, power.weapon
    throwable = power.basic and isinstance(weapon, Weapon) and weapon.range == "melee"
    throwable = throwable and isinstance(weapon, Weapon) and weapon.burden > 0
    plain = power
    if throwable and chosen and chosen.get("thrown") == "yes":
        hurl = Attack(do="attack", trait="finesse", standard=True)
        aim = feature.aim.model_copy(update={"range": "very-close"})
        feature = Feature(name=feature.name, aim=aim, steps=(hurl, *feature.steps[1:]))
        power = power._replace(feature=feature)
    owed, price = _price(fight, me, power)
    why_not = barred(fight, me, power) or resources.why_not_pay(fight, me, owed)
    if feature.trigger == "action":
        why_not = why_not_act(fight, me) or why_not
    aimed = None if feature.countdown else aims.of(fight, me, power)
    if feature.aim.at == "all" and not (why_not or feature.countdown or fight.theater):
        why_not = "" if aims.candidates(fight, me, power) else "nobody is in range"
    made = Offer(
        power.id,
        feature.name,
        partial(_perform, fight, me, power),
        role(feature),
        price,
        aimed,
        why_not,
        _icon(power),
        power.text,
        partial(forecast.preview, fight, power) if feature.steps and aimed else None,
        any_time=feature.trigger == "called",
        group="When it applies" if feature.trigger == "called" else power.group,
        quiet=isinstance(aimed, Area),
    )
    if not feature.rolls:
        return made
    if chosen is not None:
        return declaring.with_experiences(fight, me, made, owed, chosen)
    made.settings = declaring.settings(fight, me, damage=made.role == "attack")
    made.settings += (_THROWN,) * throwable
    made.tailor = partial(offer, fight, me, plain)
    return made


def _use(fight: Fight, me: Character | None, power: Power, order: Order[Any]) -> "aims.Use":
    at, targets = power.feature.aim.at, order.targets
    use = aims.Use(fight, me, power, list(targets), cell=order.cell, area=order.area)
    if at in ("none", "place"):
        use.targets = [me] if me else []
    elif isinstance(order.offer.aim, Area) or (fight.theater and targets and at != "one"):
        use.targets = [each for each in targets if not aims.unfit(fight, me, power, each)]
        if me and at == "all" and power.feature.aim.whom == "allies" and me not in use.targets:
            use.targets.append(me)
    elif at == "all":
        use.targets = aims.candidates(fight, me, power)
    elif at != "one":
        use.targets, use.area = aims.caught(fight, me, power, order.target)
    return use


def _perform(fight: Fight, me: Character, power: Power, order: Order[Character]) -> None:
    feature, running = power.feature, []
    if order.offer.quiet and fight.log is not None:  # an area names only those that it affects
        affected = [each for each in order.targets if not aims.unfit(fight, me, power, each)]
        fight.acted(me, feature.name, affected, order.area)
    if seated := feature.takes_spotlight(hero=me.stats.is_hero):
        if not spotlight.take(fight, me):
            return
        running, me.primed = spotlight.begin_action(fight, me), False
    fight.flow.just_acted = None
    reactions.spend(fight, me, power)
    if feature.countdown:
        clocks.begin(fight, me, power)
        use = aims.Use(fight, me, power, [])
    else:
        use = _use(fight, me, power, order)
        use.action, use.extras = seated, declaring.extras(fight, me, order.settings)
        steps.run(use)
    if seated:
        attack = any(blow.attack for blow in use.blows.values())
        spotlight.release(fight, me, use.rolled, running, attack=attack)


def why_no_gm_move(fight: Fight) -> str:
    flow = fight.flow
    if flow.mover and not flow.gm:
        return "a hero is in the middle of a move"
    return "" if (flow.gm and flow.free) or fight.state.pools["fear"] else "the GM has no Fear"


def environment_offer(fight: Fight, power: Power) -> Offer[Character]:
    """An action of the environment is a GM move. Anything else of its costs only what it says."""
    feature = power.feature
    move = feature.trigger == "action"
    fear = int(move and not (fight.flow.gm and fight.flow.free))

    def perform(order: Order[Any]) -> None:
        if move:
            spotlight.gm_move(fight)
        reactions.spend(fight, None, power)
        if feature.countdown:
            clocks.begin(fight, None, power)
        else:
            steps.run(_use(fight, None, power, order))

    owed = feature.cost.fear + fear
    return Offer(
        power.id,
        feature.name,
        perform,
        cost=f"{owed} Fear" if owed else "GM move" if move else "Free",
        aim=None if feature.countdown else aims.of(fight, None, power),
        why_not=(move and why_no_gm_move(fight))
        or reactions.why_not_use(fight, None, power, fear=fear),
        icon=power.icon,
        text=power.text,
        group=power.group,
    )
