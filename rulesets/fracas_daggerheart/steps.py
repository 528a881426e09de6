"""Carries out a feature, one step after another."""

from collections.abc import Callable
from typing import Any

from fracas.dice import Dice
from fracas.questions import Option, Question
from fracas_daggerheart import (
    aims,
    attacks,
    bonuses,
    conditions,
    duality,
    harm,
    positions,
    reactions,
    resources,
    wording,
)
from fracas_daggerheart import vocabulary as v
from fracas_daggerheart.statblocks import Hero
from fracas_daggerheart.state import Blow, Call, Character
from fracas_daggerheart.wording import POOLS

_Do = Callable[["aims.Use", Any, list[Character]], bool | None]
"""Takes those that the step is for. Returns False to stop the feature."""


def run(use: "aims.Use") -> None:
    feature, me = use.power.feature, use.me
    use.fight.count_effects(len(feature.steps) or 1, feature.name)
    later = []
    for step in feature.steps:
        if (found := subjects(use, step)) is None:
            if isinstance(step, v.Save):  # nobody failed it, and nobody made it either
                use.targets = []
            continue
        if isinstance(step, v.Apply) and found == [me] and use.blows:
            later.append(step)  # or the attack that grants it would be the one to end it
        elif _STEPS[step.do](use, step, found) is False:
            break
    attacks.conclude(use)
    if feature.kept_on_failure and me and use.rolled and not use.rolled.success:
        me.used[use.power.id] = max(0, me.used.get(use.power.id, 0) - 1)
    for step in later:
        _apply(use, step, [me] if me else [])
    if feature.manual:
        text = f"{feature.name} is left to the game master: {feature.manual}"
        use.fight.note(text, me, ruling=True)


def _qualifying(use: "aims.Use", step: v.Step) -> list[Character]:
    every = step.on == "always" or (isinstance(step, v.Damage) and step.half_on_miss)
    if every and not (step.when or use.unscathed):
        return list(use.targets)
    return [
        target
        for target in use.targets
        if (every or use.hit.get(target.id) == (step.on == "hit"))
        and target.id not in use.unscathed
        and bonuses.holds(
            use.fight,
            step.when,
            use.me,
            target,
            use.blows.get(target.id) or use.cause or bonuses.NOTHING,
        )
    ]


def subjects(use: "aims.Use", step: v.Step) -> list[Character] | None:
    """Whom the step is for; None if it does not happen."""
    fight, me, targets = use.fight, use.me, _qualifying(use, step)
    if use.targets and not targets:
        return None
    wanted = step.on == "always" or use.hit.get("") == (step.on == "hit")
    if not use.targets and (step.when or not wanted):
        return None
    if step.who == "targets":
        heals = isinstance(step, v.Gain)
        return [each for each in targets if each.state == "up" or (heals and each.present)]
    if step.who == "me":
        return [me] if me else []
    if step.who == "blast" and fight.theater:
        return targets
    if step.who in ("near-target", "blast"):
        everyone = [each for each in fight.creatures if each.state == "up"]
        return [
            each
            for each in (everyone if step.who == "blast" else aims.foes(fight, me))
            if any(bonuses.near(fight, each, target, step.within) for target in targets)
        ]
    if step.who == "foes":
        among = aims.foes(fight, me)
    else:
        friends = (c for c in fight.creatures if (c.side == me.side if me else not c.stats.is_hero))
        among = [c for c in friends if c.present and (c is not me or step.who == "party")]
    return [each for each in among if not me or bonuses.near(fight, me, each, step.within)]


def _number(use: "aims.Use", dice: Dice) -> int:
    if not dice.terms:
        return dice.bonus
    return use.fight.roll(dice, use.power.feature.name, use.me).total


def _roll(use: "aims.Use", step: v.Attack | v.Roll, found: list[Character]) -> bool:
    if isinstance(step, v.Attack) and not found and not use.action:
        return False
    attacks.roll(use, step, found)
    return True


def _save(use: "aims.Use", step: v.Save, found: list[Character]) -> None:
    difficulty = step.difficulty or use.difficulty
    for target in found:
        trait = duality.best_trait(target, step.traits)
        result = duality.reaction_roll(use.fight, target, trait, difficulty)
        use.hit[target.id] = not result.success
        use.unscathed += [target.id] * result.critical
    use.targets = found
    use.hit[""] = False


def _damage(use: "aims.Use", step: v.Damage, found: list[Character]) -> None:
    for blow in attacks.roll_damage(use, step, found):
        harm.deal(use.fight, blow)


def _lose(use: "aims.Use", step: v.Lose, found: list[Character]) -> None:
    fight = use.fight
    amount = _number(use, step.amount) if found else 0
    for target in found[:1] if step.pool == "fear" else found:
        blow = use.blows.get(target.id) or use.cause or bonuses.NOTHING
        if resources.left(fight, target, step.pool) or not step.otherwise.parts:
            times = blow.marked if step.per_hp else 1
            resources.lose(fight, target, step.pool, amount * times, use.me)
            continue
        for pool, instead in step.otherwise.parts:
            if pool == "fear":
                resources.gain_fear(fight, instead)
            else:
                resources.lose(fight, target, pool, instead, use.me)


def pools_of(step: v.Gain) -> tuple[v.Pool, ...]:
    return ("hp", "stress") if step.pool == "hp-or-stress" else (step.pool,)


def _lack(use: "aims.Use", step: v.Gain) -> str:
    """A feature that also ends a condition may still be of use."""
    if any(isinstance(each, v.Cleanse) for each in use.power.feature.steps):
        return f"no {' or '.join(POOLS[pool] for pool in pools_of(step))} to clear"
    return "nothing to gain from it"


def _gain(use: "aims.Use", step: v.Gain, found: list[Character]) -> None:
    fight = use.fight
    amount = _number(use, step.amount) * (len(_qualifying(use, step)) if step.each else 1)
    if step.pool == "fear":
        resources.gain_fear(fight, amount)
        return
    for target in found:
        pools = [pool for pool in pools_of(step) if resources.room(fight, target, pool)]
        if pools[1:]:
            options = (Option("hp", "Hit Points"), Option("stress", "Stress"))
            question = Question("clear", use.power.feature.name, f"Clear {amount}.", options, "hp")
            pools = pools[fight.ask(target, question) == "stress" :]
        if pools and target.present:
            resources.gain(fight, target, pools[0], amount, use.me)
        elif use.power.feature.trigger in v.USED_AT_WILL:
            fight.note(f"{target.name} has {_lack(use, step)}", target)


def _apply(use: "aims.Use", step: v.Apply, found: list[Character]) -> None:
    hero = use.me and use.me.stats.is_hero
    difficulty = aims.USUAL_DIFFICULTY if hero else use.difficulty
    for target in found:
        if target.state == "up":
            conditions.impose(use.fight, target, step, use.power.feature.name, use.me, difficulty)
            if use.fight.log is not None and (step.bonuses or step.burn or step.toll.parts):
                use.fight.note(f"{target.name} {wording.lasting(step)}", target)


def _cleanse(use: "aims.Use", _: v.Cleanse, found: list[Character]) -> None:
    for target in found:
        for effect in conditions.temporary(use.fight, target):
            conditions.end_with_its_fellows(use.fight, effect)


def _spotlight(use: "aims.Use", step: v.Spotlight, found: list[Character]) -> None:
    ids = [each.id for each in found if each.state == "up" and not each.stats.is_hero]
    count = min(len(ids), _number(use, step.count))
    if count > 0:
        use.fight.flow.calls.append(Call(ids, count, step.half_damage))
        names = ", ".join(use.fight.by_id[each].name for each in ids)
        among = f"{count} of " * (count < len(ids))
        use.fight.note(f"The GM may spotlight {among}{names} with no more Fear", use.me)
    else:
        use.fight.note("There is nobody to spotlight", use.me)


def _spread(use: "aims.Use", step: v.Spread, found: list[Character]) -> None:
    fight, cause = use.fight, use.cause
    if not (cause and cause.outcome):
        return
    for target in found:
        if cause.outcome.beats(bonuses.defence(fight, target)):
            amount = harm.half(cause.rolled) if step.half else cause.rolled
            harm.deal(fight, Blow(use.me, target, amount=amount, type=cause.type))
        else:
            fight.note(f"The attack misses {target.name}", use.me)


def _chance(use: "aims.Use", step: v.Chance, _: list[Character]) -> bool:
    return _number(use, Dice.of(1, step.die)) >= step.least


def _pay(use: "aims.Use", step: v.Pay, _: list[Character]) -> bool:
    fight, feature = use.fight, use.power.feature
    asked = use.me or reactions.game_master(fight)
    if not asked or resources.why_not_pay(fight, use.me, step.cost):
        return False
    title = f"{feature.name} ({wording.price(step.cost)})"
    if not fight.confirm(asked, use.power.id, title, use.power.text):
        return False
    resources.pay(fight, use.me, step.cost)
    return True


def _rally(use: "aims.Use", _: v.Rally, found: list[Character]) -> None:
    stats = use.me and use.me.stats
    sides = 8 if isinstance(stats, Hero) and stats.level >= 5 else 6
    for target in found:
        use.fight.clear(target, "rally")
        use.fight.apply(target, "rally", use.me, sides=sides)


_STEPS: dict[str, _Do] = {
    "attack": _roll,
    "roll": _roll,
    "reaction-roll": _save,
    "damage": _damage,
    "lose": _lose,
    "gain": _gain,
    "apply": _apply,
    "cleanse": _cleanse,
    "push": lambda use, step, found: positions.push(use, step, found),
    "move": lambda use, step, found: positions.move(use, step, found),
    "summon": lambda use, step, _: positions.summon(use, step, _number(use, step.count)),
    "gather": lambda use, _, found: positions.gather(use, found),
    "spotlight": _spotlight,
    "spread": _spread,
    "chance": _chance,
    "pay": _pay,
    "rally": _rally,
}
