"""A hero's rolls: the Hope Die, the Fear Die, what is added, and what their order brings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import fsum
from typing import get_args

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier, Roll, Tone
from fracas.questions import Option, Question
from fracas_daggerheart import bonuses, conditions, harm, reactions, resources
from fracas_daggerheart.options import Weapon
from fracas_daggerheart.statblocks import Experience, Hero, Strike
from fracas_daggerheart.state import Blow, Character, Fight, Outcome
from fracas_daggerheart.vocabulary import TRAITS, Cost, Ending, RollTrait, Stat, Trait

DUALITY = Dice.of(1, 12, label="Hope") + Dice.of(1, 12, label="Fear")
_EDGE = {
    0: Dice(),
    1: Dice.of(1, 6, label="Advantage"),
    -1: -Dice.of(1, 6, label="Disadvantage"),
}
_ROLLS: dict[Trait, Ending] = {t: e for t in TRAITS for e in get_args(Ending) if e == f"rolls-{t}"}
D20 = {0: Dice.of(1, 20), 1: Dice.of(2, 20, keep=1), -1: Dice.of(2, 20, keep=-1)}


@dataclass(slots=True)
class Extras:
    """What is declared before a roll."""

    experiences: list[Experience] = field(default_factory=list)
    helpers: list[Character] = field(default_factory=list)
    rally: str = ""
    """Where the Rally Die goes: `roll`, `damage` or nowhere."""
    edge: int = 0


@dataclass(slots=True)
class Hand:
    """Everything that goes into one roll."""

    modifiers: list[Modifier]
    added: Dice
    sides: tuple[int, int] = (12, 12)
    trait: Trait | None = None
    weapon: Weapon | Strike | None = None

    @property
    def edge(self) -> int:
        """Advantage and disadvantage cancel one for one, and a surplus does not stack."""
        return max(-1, min(1, sum(modifier.edge for modifier in self.modifiers)))

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)


def rally_die(fight: Fight, me: Character) -> Dice:
    held = fight.effects_on(me, "rally") if "rally" in me.conditions else []
    return Dice.of(1, int(held[0].params.get("sides", 6)), label="Rally") if held else Dice()


def trait_for(hero: Hero, trait: RollTrait) -> Trait:
    """Ruling: with no Spellcast trait, a hero casts with their best."""
    return trait if trait != "spellcast" else hero.spellcast or max(TRAITS, key=hero.traits.of)


def hand(
    fight: Fight, me: Character, trait: RollTrait, kinds: Sequence[Stat], blow: Blow, extras: Extras
) -> Hand:
    """`kinds` says what sort of roll it is, such as an action and an attack."""
    stats, sides, base, used = me.stats, (12, 12), [], None
    if isinstance(stats, Hero):
        used = trait_for(stats, trait)
        base = [Modifier(used.title(), stats.traits.of(used))]
        kinds = [*kinds, *dict.fromkeys((used, trait))]
        if me.conditions or me.kit.bonuses or fight.scene.environment:
            sides = _sides(fight, me, "hope-die"), _sides(fight, me, "fear-die")
    elif "attack" in kinds:
        base = [Modifier("Attack", stats.attack)]
    listed = [each for kind in kinds for each in bonuses.found(fight, me, kind, blow.target, blow)]
    added, modifiers = bonuses.split(me, listed)
    modifiers += [Modifier(each.name, each.bonus) for each in extras.experiences]
    if extras.edge:
        modifiers.append(Modifier("The GM’s call", edge=extras.edge))
    if extras.helpers:
        number = len(extras.helpers)
        added += Dice.of(number, 6, keep=int(number > 1), label="Help")
    if extras.rally == "roll":
        added += rally_die(fight, me)
    if not isinstance(stats, Hero) and stats.attack_dice and "attack" in kinds:
        added += stats.attack_dice
    return Hand(base + modifiers, added, sides, used)


def _sides(fight: Fight, me: Character, stat: Stat) -> int:
    changed = bonuses.found(fight, me, stat)
    return max(2, min(20, changed[-1][1].amount.bonus)) if changed else 12


def pay_for(fight: Fight, me: Character, extras: Extras) -> None:
    if each := len(extras.experiences):
        resources.pay(fight, me, Cost(hope=each) if me.stats.is_hero else Cost(fear=each))
    for helper in extras.helpers:
        fight.change(helper, "hope", -1, f"spends {{}} Hope to help {me.name}")
    if extras.rally == "roll":
        fight.clear(me, "rally")


def outcome(hope: int, fear: int, total: int, difficulty: int) -> Outcome:
    return Outcome(hope == fear or total >= difficulty, hope >= fear, hope == fear, total)


def chance(me: Character, held: Hand, difficulty: int) -> float:
    if me.stats.is_hero:
        return _chance(held.sides, _EDGE[held.edge] + held.added, difficulty - held.bonus)
    return _d20_chance(held.edge, held.added, difficulty - held.bonus)


@lru_cache(maxsize=1024)
def _chance(sides: tuple[int, int], added: Dice, difficulty: int) -> float:
    pair = Dice.of(1, sides[0]) + Dice.of(1, sides[1])
    return fsum(
        share * odds.expected(pair, lambda h, f, n=n: outcome(h, f, h + f + n, difficulty).success)
        for n, share in odds.totals(added).items()
    )


@lru_cache(maxsize=1024)
def _d20_chance(edge: int, added: Dice, difficulty: int) -> float:
    return fsum(
        share * odds.expected(D20[edge], lambda d, n=n: d20_outcome(d, d + n, difficulty).success)
        for n, share in odds.totals(added).items()
    )


def d20_outcome(natural: int, total: int, difficulty: int) -> Outcome:
    return Outcome(natural == 20 or total >= difficulty, False, natural == 20, total)


def _judge(roll: Roll, result: Outcome, against: tuple[str, int], *, action: bool) -> None:
    tone: Tone = "success" if result.success else "failure"
    if result.critical:
        roll.judge(*against, "critical success", "critical")
    else:
        side = f" with {'Hope' if result.with_hope else 'Fear'}" * action
        roll.judge(*against, f"{tone}{side}", tone)


def throw(
    fight: Fight,
    me: Character,
    purpose: str,
    held: Hand,
    against: tuple[str, int],
    target: Character | None = None,
    *,
    action: bool = True,
) -> Outcome:
    """Roll the Duality Dice, and let features change the result. Nothing is gained yet."""
    dice = Dice.of(1, held.sides[0], label="Hope") + Dice.of(1, held.sides[1], label="Fear")
    dice += _EDGE[held.edge] + held.added

    def once() -> tuple[Roll, Outcome]:
        roll = fight.roll(dice, purpose, me, held.modifiers, target=target)
        result = outcome(roll.parts[0].value, roll.parts[1].value, roll.total, against[1])
        _judge(roll, result, against, action=action)
        return roll, result

    roll, result = once()
    if held.trait and me.conditions:
        conditions.lapse(fight, _ROLLS[held.trait], me)
    if not action:
        return result
    blow = Blow(me, target, held.weapon, attack=purpose == "Attack", outcome=result)
    reactions.fire(fight, "rolling", me, target, blow)
    changes = {bonus.to for _, bonus in blow.extra}
    if "reroll" in changes:
        roll, result = once()
    blow.outcome = result._replace(with_hope=result.with_hope or "to-hope" in changes)
    reactions.fire_around(fight, "foe-rolling", me, blow)
    result = blow.outcome
    if any(bonus.to == "to-fear" for _, bonus in blow.extra) and not result.critical:
        result = result._replace(with_hope=False)
    _judge(roll, result, against, action=True)
    return result


def reap(fight: Fight, me: Character, result: Outcome) -> None:
    """What an action roll brings, before anything that it does."""
    conditions.lapse(fight, "rolls", me)
    if not result.with_hope:
        resources.gain_fear(fight)
        conditions.lapse(fight, "fear-is-rolled")
        return
    if result.critical:
        resources.gain(fight, me, "stress", 1)
    if not bonuses.found(fight, me, "no-hope"):
        resources.gain(fight, me, "hope", 1)
    conditions.lapse(fight, "rolls-hope", me)
    if result.success:
        conditions.lapse(fight, "succeeds-with-hope", me)


def pay_tolls(fight: Fight, me: Character) -> None:
    """What its conditions take from it for acting."""
    for effect, rule in list(conditions.rules_on(fight, me)) if me.conditions else ():
        for pool, amount in rule.toll.parts:
            if me.state == "up":
                resources.lose(fight, me, pool, amount)
        if rule.burn and me.state == "up":
            amount = fight.roll(rule.burn, conditions.label(effect), me).total
            harm.deal(fight, Blow(None, me, amount=amount, type=rule.burn_type))


def action_roll(
    fight: Fight,
    me: Character,
    trait: RollTrait,
    difficulty: int,
    extras: Extras,
    more: Sequence[Modifier] = (),
) -> Outcome:
    held = hand(fight, me, trait, ["action"], Blow(me, None), extras)
    held.modifiers += more
    pay_for(fight, me, extras)
    result = throw(fight, me, f"{trait.title()} roll", held, ("Difficulty", difficulty))
    reap(fight, me, result)
    return result


def best_trait(me: Character, traits: Sequence[Trait]) -> Trait:
    return max(traits or TRAITS, key=lambda trait: bonuses.score(me, trait))


def reaction_roll(
    fight: Fight, me: Character, trait: RollTrait, difficulty: int, extras: Extras | None = None
) -> Outcome:
    """It brings no Hope or Fear. With no `extras` the roll is forced, and a hero is asked."""
    declared = extras or _ask_for_experience(fight, me, trait, difficulty)
    held = hand(fight, me, trait, ["reaction"], Blow(me, None), declared)
    pay_for(fight, me, declared)
    against = ("Difficulty", difficulty)
    if not me.stats.is_hero:
        roll = fight.roll(D20[held.edge] + held.added, "Reaction roll", me, held.modifiers)
        result = d20_outcome(roll.natural, roll.total, difficulty)._replace(critical=False)
        _judge(roll, result, against, action=False)
        return result
    result = throw(fight, me, f"{trait.title()} reaction roll", held, against, action=False)
    rally, short = rally_die(fight, me), difficulty - result.total
    if not result.success and short <= rally.maximum:
        text = f"{me.name} is {short} short. The Rally Die is a {rally}."
        if fight.confirm(me, "rally-die", "Spend the Rally Die", text):
            fight.clear(me, "rally")
            roll = fight.roll(rally, "Rally Die", me, [Modifier("Reaction roll", result.total)])
            result = result._replace(success=roll.total >= difficulty, total=roll.total)
            _judge(roll, result, against, action=False)
    return result


def _ask_for_experience(fight: Fight, me: Character, trait: RollTrait, difficulty: int) -> Extras:
    extras, left = Extras(), list(me.stats.experiences)
    text = f"{me.name} must make a reaction roll with {trait.title()} against {difficulty}."
    while left and me.pools.get("hope", 0) > len(extras.experiences):
        if not fight.confirm(me, "experience", "Spend a Hope on an Experience", text, advice=False):
            break
        options = tuple(Option(str(n), e.name, f"{e.bonus:+}") for n, e in enumerate(left, 1))
        which = Question("which-experience", "Which Experience?", text, options, "1")
        extras.experiences.append(left.pop(int(fight.ask(me, which)) - 1 if left[1:] else 0))
    return extras
