"""What a feature is likely to do: the odds that are shown, and its worth to the app."""

from typing import NamedTuple

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.narration import signed
from fracas.offers import Order, Preview
from fracas_daggerheart import (
    aims,
    attacks,
    bonuses,
    conditions,
    declaring,
    duality,
    harm,
    positions,
    resources,
    steps,
)
from fracas_daggerheart import vocabulary as v
from fracas_daggerheart.kit import Power
from fracas_daggerheart.state import Blow, Character, Fight

WORTH: dict[v.Pool, float] = {"hp": 1.0, "stress": 0.3, "armor": 0.6, "hope": 0.2, "fear": 0.35}
"""In Hit Points."""
_A_CONDITION, _A_SPOTLIGHT, _A_SUMMONS, _CROWD = 0.45, 0.7, 1.6, 9


def preview(fight: Fight, power: Power, order: Order[Character], target: Character) -> Preview:
    me = order.actor
    if power.feature.aim.at != "one" and aims.unfit(fight, me, power, target):
        return Preview(None, 0, "Not affected")
    extras = declaring.extras(fight, me, order.settings)
    return likely(aims.Use(fight, me, power, [target], extras, action=True), target)


class Outlook(NamedTuple):
    """A feature's rolls and its damage to the target."""

    preview: Preview
    rest: list[tuple[v.Step, float]]
    """Its other steps, each with its chance; or, for damage to others, its worth for each."""


def likely(use: "aims.Use", target: Character) -> Preview:
    """The chance is that of its first roll."""
    use.crowd = crowd(use, target)
    seen = outlook(use, target)
    return seen.preview._replace(worth=worth(use, target, seen))


def crowd(use: "aims.Use", target: Character) -> int:
    if use.me and use.power.feature.gathers:
        return 1 + min(7, len(positions.kin(use.fight, use.me, target)))
    return 1


def worth(use: "aims.Use", target: Character, seen: Outlook) -> float:
    total = seen.preview.worth
    for step, share in seen.rest:
        total += share * _worth(use, step, target)
    return total


def could_help(fight: Fight, feature: v.Feature, friend: Character) -> bool:
    """False if all that it does is restore what the friend has in full."""
    for step in feature.steps:
        if not isinstance(step, v.Gain | v.Roll) or step.who != "targets":
            return True
        if isinstance(step, v.Gain):
            for pool in steps.pools_of(step):
                if resources.room(fight, friend, pool):
                    return True
    return False


def outlook(use: "aims.Use", target: Character) -> Outlook:
    """`appraisal` remembers this, and lists all that it may read."""
    fight, me = use.fight, use.me
    shown: float | None = None
    modifiers: list[Modifier] = []
    hit, dealt, words, verb = 1.0, 0.0, [], "to hit"
    rest: list[tuple[v.Step, float]] = []
    blow = attacks.blow_at(use, target)
    for step in use.power.feature.steps:
        share = {"always": 1.0, "hit": hit, "miss": 1 - hit}[step.on]
        if isinstance(step, v.Attack | v.Roll) and me:
            blow = attacks.blow_at(use, target, step)
            held = attacks.hand(use, me, step, [blow])
            against, number = attacks.number_for(use, step, blow)
            hit, modifiers, blow.edge = duality.chance(me, held, number), held.modifiers, held.edge
            words.append(f"{signed(held.bonus)} against {against} {number}")
            verb = verb if blow.attack else "to succeed"
        elif isinstance(step, v.Save):
            trait, number = (
                duality.best_trait(target, step.traits),
                step.difficulty or use.difficulty,
            )
            bare = duality.Extras()
            held = duality.hand(fight, target, trait, ["reaction"], Blow(target, None), bare)
            hit = share * (1 - duality.chance(target, held, number))
            words.append(f"{trait.title()} reaction roll against {number}")
            verb = verb if shown is not None else "to fail"
        else:
            if bonuses.holds(fight, step.when, me, target, blow):
                if isinstance(step, v.Damage):
                    share = _damage(use, step, blow, share, words)
                if isinstance(step, v.Damage) and step.who == "targets":
                    dealt += share
                elif not isinstance(step, v.Push | v.Move | v.Spread | v.Chance):
                    rest.append((step.model_copy(update={"on": "always"}), share))
            continue
        shown = hit if shown is None else shown
    summary = " · ".join(words) or use.power.feature.name
    return Outlook(Preview(shown, dealt, summary, modifiers, verb), rest)


def _damage(use: "aims.Use", step: v.Damage, blow: Blow, share: float, words: list[str]) -> float:
    fight, target = use.fight, blow.target
    assert target is not None
    blow.type = step.type or blow.type
    dice, modifiers = harm.damage_dice(fight, attacks.base_damage(use, step, blow), blow)
    dice += sum(modifier.value for modifier in modifiers)
    words.append(f"{dice} {'direct ' * step.direct}{blow.type}")
    if harm.guard(fight, target, blow, "immune"):
        return 0
    major, severe = bonuses.thresholds(fight, target)
    scale = 2 if harm.guard(fight, target, blow, "resist") else 1
    if dice.maximum - dice.bonus > 400:  # exact odds would take too long
        dice = Dice(bonus=round(odds.mean(dice)))
    marked = harm.mean_severity(dice, major and major * scale, severe and severe * scale)
    marked = min(marked, target.pools["hp"]) + 0.3 * step.direct
    return marked * (share + (1 - share) * 0.6 * step.half_on_miss)


def _worth(use: "aims.Use", step: v.Step, target: Character) -> float:
    fight, me = use.fight, use.me
    whom = [target] if step.who == "targets" else steps.subjects(use, step) or []
    if isinstance(step, v.Apply):
        if step.only_one and me and any(e.source == me.id for e in fight.state.effects):
            return 0
        kinds = set(conditions.kinds_of(step, use.power.feature.name))
        return _A_CONDITION * sum(
            c.state == "up" and not kinds.issubset(c.conditions) for c in whom
        )
    if isinstance(step, v.Damage):
        return len(whom)
    if isinstance(step, v.Pay):
        return -100.0 * bool(resources.why_not_pay(fight, me, step.cost))
    if isinstance(step, v.Summon):
        crowded = len(fight.allies(me or target)) >= _CROWD
        return 0 if crowded else _A_SUMMONS
    if isinstance(step, v.Spotlight):
        return _A_SPOTLIGHT * min(len(whom), odds.mean(step.count))
    total = 0.0
    for each in whom:
        if isinstance(step, v.Lose) and each is not me:
            left = resources.left(fight, each, step.pool) or step.pool == "stress"
            total += WORTH[step.pool] * min(left * 3, odds.mean(step.amount))
        elif isinstance(step, v.Gain):
            pool = max(
                steps.pools_of(step), key=lambda p: WORTH[p] * resources.room(fight, each, p)
            )
            need = 3 if each.state == "down" else 1.3 if each.pools["hp"] <= 2 else 0.6
            gained = min(resources.room(fight, each, pool), odds.mean(step.amount))
            total += WORTH[pool] * gained * (need if pool == "hp" else 0.8)
        elif isinstance(step, v.Rally):
            total += _A_CONDITION * ("rally" not in each.conditions)
        elif isinstance(step, v.Cleanse):
            total += _A_CONDITION * len(conditions.temporary(fight, each))
    return total
