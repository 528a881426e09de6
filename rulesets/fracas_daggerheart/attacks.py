"""Attack rolls and their damage: heroes with the Duality Dice, adversaries with a d20."""

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas_daggerheart import aims, bonuses, conditions, duality, harm, reactions
from fracas_daggerheart.options import Weapon
from fracas_daggerheart.statblocks import Hero
from fracas_daggerheart.state import Blow, Character, Fight, Outcome, scene
from fracas_daggerheart.vocabulary import Attack, Damage, Roll, RollTrait, Stat

_CERTAIN = Outcome(True, True, True)


def blow_at(use: "aims.Use", target: Character, step: Attack | Roll | None = None) -> Blow:
    feature, weapon = use.power.feature, use.weapon
    attack = isinstance(step, Attack)
    blow = Blow(use.me, target, weapon if isinstance(step, Attack) and step.standard else None)
    blow.attack, blow.reach = attack, aims.reach(use.me, use.power)
    blow.type = weapon.type if weapon else "physical"
    if feature.bonuses:
        blow.extra = [(feature.name, bonus) for bonus in feature.bonuses]
    return blow


def _against(fight: Fight, me: Character, target: Character, blow: Blow) -> list[Modifier]:
    found = []
    if "vulnerable" in target.conditions:
        found.append(Modifier("Vulnerable", edge=1))
    if "hidden" in target.conditions:
        found.append(Modifier("Hidden", edge=-1))
    if blow.attack:
        if distance(me, target) > 1 and fight.cover(me, target):
            found.append(Modifier("Cover", edge=-1))
        found += bonuses.split(target, bonuses.found(fight, target, "attacked", me, blow))[1]
    return found


def _trait(use: "aims.Use", step: Attack | Roll) -> RollTrait:
    weapon = use.weapon
    return step.trait or (weapon.trait if isinstance(weapon, Weapon) else "strength")


def hand(use: "aims.Use", me: Character, step: Attack | Roll, blows: list[Blow]) -> "duality.Hand":
    """Ruling: one roll serves several targets, with what holds against every one of them."""
    kinds: list[Stat] = ["action"] if use.action or not me.stats.is_hero else ["reaction"]
    kinds += ["attack"] if isinstance(step, Attack) else []
    hands = []
    for blow in blows:
        held = duality.hand(use.fight, me, _trait(use, step), kinds, blow, use.extras)
        if blow.target and blow.target.side != me.side:
            held.modifiers += _against(use.fight, me, blow.target, blow)
        hands.append(held)
    first = hands[0]
    first.weapon = blows[0].weapon
    first.modifiers = [m for m in first.modifiers if all(m in h.modifiers for h in hands[1:])]
    return first


def number_for(use: "aims.Use", step: Attack | Roll, blow: Blow) -> tuple[str, int]:
    target = blow.target
    if isinstance(step, Roll) and step.difficulty:
        return "Difficulty", step.difficulty
    if target is None or (isinstance(step, Roll) and use.me and target.side == use.me.side):
        return "Difficulty", aims.USUAL_DIFFICULTY
    return target.stats.defence[0], bonuses.defence(use.fight, target, blow)


def roll(use: "aims.Use", step: Attack | Roll, targets: list[Character]) -> None:
    """Roll once, and note for each target whether it was hit."""
    fight, me = use.fight, use.me
    blows = [blow_at(use, target, step) for target in targets]
    if me and isinstance(step, Attack) and blows:
        reactions.fire(fight, "attacking", me, targets[0], blows[0])
        for blow in blows[1:]:
            blow.extra = list(blows[0].extra)
    fight.attacks += isinstance(step, Attack)
    listed = blows or [Blow(me, None)]
    against = min((number_for(use, step, blow) for blow in listed), key=lambda each: each[1])
    held = hand(use, me, step, listed) if me else _environments_hand(fight)
    purpose = "Attack" if isinstance(step, Attack) else f"{step.trait.title()} roll"
    shown = targets[0] if len(targets) == 1 and targets[0] is not me else None
    if me:
        duality.pay_for(fight, me, use.extras)
    use.extras = duality.Extras(rally="damage" * (use.extras.rally == "damage"))
    if use.blaze:
        result = _CERTAIN
    elif me and me.stats.is_hero:
        action = use.action and use.rolled is None
        result = duality.throw(fight, me, purpose, held, against, shown, action=action)
        if action:
            duality.reap(fight, me, result)
    else:
        result = _d20(fight, me, held, against, shown)
    use.rolled = use.rolled or result
    for target, blow in zip(targets, blows, strict=True):
        blow.edge = held.edge
        blow.outcome = result._replace(success=result.beats(number_for(use, step, blow)[1]))
        if blow.attack and blow.outcome.success and not use.blaze:
            _defend(use, target, blow, held)
        use.hit[target.id], use.blows[target.id] = blow.outcome.success, blow
    use.hit[""] = any(use.hit[target.id] for target in targets) if targets else result.success


def _environments_hand(fight: Fight) -> "duality.Hand":
    place = scene(fight).environment
    return duality.Hand([Modifier("Tier", place.tier if place else 1)], Dice())


def _d20(
    fight: Fight,
    me: Character | None,
    held: "duality.Hand",
    against: tuple[str, int],
    target: Character | None,
) -> Outcome:
    made = fight.roll(
        duality.D20[held.edge] + held.added, "Attack", me, held.modifiers, target=target
    )
    result = duality.d20_outcome(made.natural, made.total, against[1])
    if result.critical:
        made.judge(*against, "critical hit", "critical")
    elif result.success:
        made.judge(*against, "hit", "success")
    else:
        made.judge(*against, "miss", "failure")
    return result


def _defend(use: "aims.Use", target: Character, blow: Blow, held: "duality.Hand") -> None:
    """Ruling: a defence is offered once the roll is seen to hit, to spare questions."""
    fight, heard, result = use.fight, len(blow.extra), blow.outcome
    reactions.fire(fight, "targeted", target, use.me, blow)
    if not (added := blow.extra[heard:]) or result is None:
        return
    number = bonuses.defence(fight, target, blow)
    for name, bonus in added:
        if bonus.to == "defence" and bonus.amount.terms:
            number += fight.roll(Dice(bonus.amount.terms), name, target).total
        elif bonus.to == "reroll" and not (use.me and use.me.stats.is_hero):
            result = _d20(fight, use.me, held, (target.stats.defence[0], number), target)
    blow.outcome = result._replace(success=result.beats(number))
    if not blow.outcome.success:
        fight.note(f"The attack misses {target.name}", target)


def base_damage(use: "aims.Use", step: Damage, blow: Blow) -> Dice:
    me, weapon = use.me, use.weapon
    dice = step.dice if step.dice is not None else weapon.damage if weapon else Dice()
    if me and isinstance(me.stats, Hero) and (step.proficiency or step.times or step.dice is None):
        more = bonuses.total(use.fight, me, "proficiency", blow.target, blow)
        number = me.stats.proficiency + more
        if step.times:
            number = (
                bonuses.score(me, "spellcast") if step.times == "spellcast" else harm.half(number)
            )
        dice = dice.times(max(1, min(12, number)))
    if use.crowd > 1:
        dice = Dice(dice.times(use.crowd).terms, dice.bonus * use.crowd)
    if step.share == "half-taken" and use.cause:
        dice += harm.half(use.cause.amount)
    if step.share == "major-threshold" and blow.target:
        dice += bonuses.thresholds(use.fight, blow.target)[0] or 0
    return dice


def roll_damage(use: "aims.Use", step: Damage, targets: list[Character]) -> list[Blow]:
    """One damage roll serves every target for which the dice are the same."""
    fight, me, blows = use.fight, use.me, list[Blow]()
    rolled: dict[tuple[Dice, tuple[Modifier, ...]], int] = {}
    boosts, rally = [], Dice()
    if me and targets and use.extras.rally == "damage":
        rally, use.extras.rally = duality.rally_die(fight, me), ""
        fight.clear(me, "rally")
    for target in targets:
        blow = use.blows.get(target.id) or blow_at(use, target)
        blow.type, blow.direct = step.type or blow.type, step.direct
        if me and blow.attack and not blows:
            heard = len(blow.extra)
            reactions.fire(fight, "damaging", me, target, blow)
            boosts = blow.extra[heard:]
        else:
            blow.extra += boosts
        dice, modifiers = harm.damage_dice(fight, base_damage(use, step, blow), blow)
        if (key := (dice, tuple(modifiers))) not in rolled:
            rolled[key] = harm.roll_damage(fight, dice + rally, modifiers, blow)
        spared = step.half_on_miss and not use.hit.get(target.id, True)
        blow.amount = harm.half(rolled[key]) if spared else rolled[key]
        use.blows[target.id], blow.rolled = blow, rolled[key]
        blows.append(blow)
    if me and blows:
        conditions.lapse(fight, "deals-damage", me)
    return blows


def conclude(use: "aims.Use") -> None:
    """What answers an attack once all of it is resolved."""
    fight, me = use.fight, use.me
    made = [(fight.by_id[key], blow) for key, blow in use.blows.items() if blow.attack]
    if not (me and made):
        return
    fight.clear(me, "hidden")
    conditions.lapse(fight, "attacks", me)
    hits = [target for target, blow in made if blow.outcome and blow.outcome.success]
    if hits:
        conditions.lapse(fight, "hits", me)
    else:
        reactions.fire(fight, "misses", me, *made[0])
    for target, blow in made:
        if target in hits:
            conditions.lapse(fight, "is-hit", target)
            reactions.fire(fight, "hits", me, target, blow, again=target is not hits[0])
        reactions.fire(fight, "is-hit" if target in hits else "is-missed", target, me, blow)
        reactions.fire(fight, "is-attacked", target, me, blow)
