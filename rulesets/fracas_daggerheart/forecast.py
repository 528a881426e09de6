"""What a feature is likely to do: the odds that are shown, and its worth to the app."""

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


def likely(use: "aims.Use", target: Character) -> Preview:
    """The chance is that of its first roll."""
    fight, me = use.fight, use.me
    shown: float | None = None
    modifiers: list[Modifier] = []
    hit, worth, words, verb = 1.0, 0.0, [], "to hit"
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
        elif isinstance(step, v.Gather) and me:
            use.crowd = 1 + min(7, len(positions.kin(fight, me, target)))
            continue
        else:
            if bonuses.holds(fight, step.when, me, target, blow):
                worth += _worth(use, step, target, blow, share, words)
            continue
        shown = hit if shown is None else shown
    return Preview(shown, worth, " · ".join(words) or use.power.feature.name, modifiers, verb)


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


def _worth(
    use: "aims.Use", step: v.Step, target: Character, blow: Blow, share: float, words: list[str]
) -> float:
    fight, me = use.fight, use.me
    if step.who == "targets":
        whom = [target]
    else:
        whom = steps.subjects(use, step.model_copy(update={"on": "always"})) or []
    if isinstance(step, v.Damage):
        return _damage(use, step, blow, share, words) * len(whom)
    if isinstance(step, v.Pay):
        return -100.0 * bool(resources.why_not_pay(fight, me, step.cost))
    if isinstance(step, v.Summon):
        crowded = len(fight.allies(me or target)) >= _CROWD
        return 0 if crowded else share * _A_SUMMONS
    if isinstance(step, v.Spotlight):
        return share * _A_SPOTLIGHT * min(len(whom), odds.mean(step.count))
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
        elif isinstance(step, v.Apply) and each.state == "up":
            kinds = conditions.kinds_of(step, use.power.feature.name)
            moved = step.only_one and me and any(e.source == me.id for e in fight.state.effects)
            total += _A_CONDITION * (not moved and any(k not in each.conditions for k in kinds))
        elif isinstance(step, v.Rally):
            total += _A_CONDITION * ("rally" not in each.conditions)
        elif isinstance(step, v.Cleanse):
            total += _A_CONDITION * len(conditions.temporary(fight, each))
    return share * total
