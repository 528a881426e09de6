"""Setting features off: whether one can be used, what using it spends, and who is asked."""

from fracas_daggerheart import aims, bonuses, countdowns, resources, steps, wording
from fracas_daggerheart.kit import Power
from fracas_daggerheart.state import Blow, Character, Fight, scene
from fracas_daggerheart.vocabulary import Chance, Feature, Gain, Summon, Trigger

_OF_ONE_WEAPON = ("attacking", "damaging", "hits", "misses", "deals-damage", "rolling")


def uses_left(fight: Fight, me: Character | None, power: Power) -> int | None:
    used = me.used if me else fight.flow.used
    if power.item:
        return power.stock - used.get(f"item-{power.item}", 0)
    return power.feature.uses - used.get(power.id, 0) if power.feature.uses else None


def why_not_use(fight: Fight, me: Character | None, power: Power, *, fear: int = 0) -> str:
    feature = power.feature
    if (left := uses_left(fight, me, power)) is not None and left <= 0:
        return "there are none left" if power.item else f"spent until {wording.NEXT[feature.per]}"
    if feature.countdown and power.id in (me.used if me else fight.flow.used):
        return "its countdown has begun"
    if me and me.kit.hp - me.pools["hp"] < feature.marked:
        return f"it needs {feature.marked} HP marked"
    return resources.why_not_pay(fight, me, feature.cost, fear=fear)


def spend(fight: Fight, me: Character | None, power: Power) -> None:
    resources.pay(fight, me, power.feature.cost)
    if power.item or power.feature.uses or power.feature.countdown:
        used = me.used if me else fight.flow.used
        key = f"item-{power.item}" if power.item else power.id
        used[key] = used.get(key, 0) + 1


def fire(
    fight: Fight,
    trigger: Trigger,
    me: Character,
    other: Character | None,
    blow: Blow,
    *,
    again: bool = False,
) -> None:
    """The reactions of one creature. Ruling: only those to being defeated outlive it.

    `again` is for a further target of one attack, for which only what acts on a target repeats.
    """
    for power in me.kit.reactions.get(trigger, ()):
        each_time = power.feature.aim.at == "none"
        if again and not (each_time and any(s.who == "targets" for s in power.feature.steps)):
            continue
        if trigger in _OF_ONE_WEAPON and bonuses.for_another_weapon(
            power, power.feature.when, blow
        ):
            continue
        if me.state == "up" or trigger == "defeated":
            _react(fight, me, power, other, blow)


def fire_around(
    fight: Fight, trigger: Trigger, subject: Character, blow: Blow, but: Character | None = None
) -> None:
    """The reactions of its foes or of its allies, as the trigger says, and of the environment."""
    friendly = trigger.startswith("ally")
    for me in list(fight.creatures):
        if me.state == "up" and trigger in me.kit.reactions and me is not subject and me is not but:
            stepped_in = trigger == "ally-taking-damage" and blow.target is not subject
            if (me.side == subject.side) == friendly and not stepped_in:
                fire(fight, trigger, me, subject, blow)
    if subject.stats.is_hero != friendly:
        fire_environment(fight, trigger, subject, blow)


def fire_environment(fight: Fight, trigger: Trigger, other: Character | None, blow: Blow) -> None:
    if place := scene(fight).environment:
        for power in place.kit.reactions.get(trigger, ()):
            _react(fight, None, power, other, blow)


def wounded(fight: Fight, target: Character, blow: Blow) -> None:
    countdowns.wounded(fight, target, blow.marked)
    fire(fight, "damaged", target, blow.by, blow)
    fire_around(fight, "ally-damaged", target, blow)
    if blow.by:
        fire(fight, "deals-damage", blow.by, target, blow)


def game_master(fight: Fight) -> Character | None:
    """Whose seat answers for the environment."""
    return next((each for each in fight.creatures if not each.stats.is_hero), None)


def _react(
    fight: Fight, me: Character | None, power: Power, other: Character | None, blow: Blow
) -> None:
    feature, key = power.feature, f"{me.id if me else ''} {power.id}"
    if key in fight.flow.busy or why_not_use(fight, me, power):
        return
    if feature.when and not bonuses.holds(fight, feature.when, me, other, blow):
        return
    if not feature.countdown and _pointless(fight, me, power, other, blow):
        return
    if feature.cost.parts or feature.optional or power.item:
        asked, price = me or game_master(fight), wording.price(feature.cost)
        title = f"{feature.name} ({price})" if price else feature.name
        wise = _advice(fight, me, feature, blow)
        if not (asked and fight.confirm(asked, power.id, title, power.text, advice=wise)):
            return
    fight.flow.busy.append(key)
    fight.note(f"{me.name}: {feature.name}" if me else feature.name, me)
    spend(fight, me, power)
    if feature.countdown:
        countdowns.begin(fight, me, power)
    else:
        blow.extra += [(feature.name, bonus) for bonus in feature.bonuses if not feature.rolls]
        if me and any(bonus.to == "intercept" for bonus in feature.bonuses):
            blow.target = me
        steps.run(aims.aimed(fight, me, power, other, blow))
    fight.flow.busy.remove(key)


def _pointless(
    fight: Fight, me: Character | None, power: Power, other: Character | None, blow: Blow
) -> bool:
    """Nobody is asked about a reaction that could change nothing."""
    feature = power.feature
    if feature.manual:
        return False
    if feature.aim.at != "none":
        return not aims.further(fight, me, power, other)
    if me and feature.trigger == "targeted" and blow.outcome and not feature.steps:
        most = [bonuses.amount(me, b).maximum for b in feature.bonuses if b.to == "defence"]
        if len(most) == len(feature.bonuses):
            return blow.outcome.beats(bonuses.defence(fight, me, blow) + sum(most))
    if feature.bonuses:
        return False
    gone = other is not None and other.state != "up"
    for step in feature.steps:
        if gone and step.who == "targets" and not isinstance(step, Gain | Summon | Chance):
            continue
        if not (me and isinstance(step, Gain) and step.who == "me"):
            return False
        if any(resources.room(fight, me, pool) for pool in steps.pools_of(step)):
            return False
    return True


def _advice(fight: Fight, me: Character | None, feature: Feature, blow: Blow) -> bool:
    """The app keeps its last Stress, and spends Fear as the scene's budget allows."""
    cost = feature.cost
    if feature.automation == "manual" or (cost.fear and not resources.fear_to_spare(fight)):
        return False
    if me is None:
        return True
    if blow.target and any(bonus.to == "intercept" for bonus in feature.bonuses):
        return me.pools["hp"] > max(blow.target.pools["hp"], blow.severity) and (
            me.pools["stress"] > cost.stress
        )
    return not cost.stress or me.pools["stress"] > cost.stress or not me.stats.is_hero
