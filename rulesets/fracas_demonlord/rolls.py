"""The d20, with boons and banes: they cancel, and the highest d6 of the rest counts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.sight import Cover
from fracas.narration import signed
from fracas.offers import Order, Preview
from fracas_demonlord import afflictions, fortune
from fracas_demonlord.statblocks import Rolled
from fracas_demonlord.state import Character, Fight, Rolling, RollMade, hooks, words

CHALLENGE = 10
PREPARED = "prepared"
"""The id of the offer that springs a prepared action."""
TRICKERY = Modifier("Trickery", edge=1)
_COVER = {
    Cover.HALF: Modifier("Half cover", edge=-1),
    Cover.THREE_QUARTERS: Modifier("Three-quarters cover", edge=-2),
}


class Result(NamedTuple):
    success: bool
    twenty_plus: bool = False


@lru_cache(maxsize=64)
def _dice(edge: int, label: str = "") -> Dice:
    sixes = Dice.of(abs(edge), 6, keep=int(abs(edge) > 1), label=label.title())
    return Dice.of(1, 20) + (sixes if edge > 0 else -sixes)


def net(modifiers: Sequence[Modifier]) -> tuple[int, int]:
    """The flat bonus, and the boons less the banes."""
    bonus = edge = 0
    for modifier in modifiers:
        bonus += modifier.value
        edge += modifier.edge
    return bonus, edge


@lru_cache(maxsize=1024)
def _chance(bonus: int, edge: int, number: int) -> float:
    return min(1.0, odds.expected(_dice(edge), lambda *shown: sum(shown) + bonus >= number))


def chance(modifiers: Sequence[Modifier], number: int) -> float:
    return _chance(*net(modifiers), number)


def twenty_plus(number: int) -> int:
    """The total that sets off a 20+ effect, which must also beat the target number by 5."""
    return max(20, number + 5)


def modifiers_for(fight: Fight, made: RollMade) -> list[Modifier]:
    own = Modifier(made.attribute.title(), made.roller.stats.modifier(made.attribute))
    return [own, *hooks.modifiers(fight, made)]


def prepared(order: Order[Character]) -> list[Modifier]:
    return [Modifier("Prepared", edge=1)] if order.offer.id == PREPARED else []


def cover(fight: Fight, me: Character, target: Character) -> list[Modifier]:
    found = _COVER.get(fight.cover(me, target))
    return [found] if found else []


def target_number(made: RollMade) -> int:
    if made.target is None:
        return CHALLENGE
    if made.against == "defense":
        return afflictions.defense(made.target)
    return made.target.stats.score(made.against)


def _against(fight: Fight, made: RollMade) -> str:
    if made.target is None:
        return ""
    return words(fight).defense if made.against == "defense" else made.against.title()


def _doomed(made: RollMade) -> str:
    """The affliction that fails it unrolled. The defenseless still perceive."""
    me = made.roller
    if made.target or not me.conditions:
        return ""
    helpless = "defenseless" in me.conditions and made.attribute != "perception"
    return afflictions.among(me, afflictions.INERT) or "defenseless" * helpless


def forecast(
    fight: Fight, made: RollMade, modifiers: Sequence[Modifier], worth: float, effect: object
) -> Preview:
    """`worth` and `effect` are those of a success."""
    number, (bonus, edge) = target_number(made), net(modifiers)
    likely = 0.0 if _doomed(made) else _chance(bonus, edge, number)
    aim = f"{_against(fight, made)} {number}".lstrip()
    summary = f"{signed(bonus)}{words(fight).edge(edge)} against {aim} · {effect}"
    verb = "to hit" if made.weapon else "to succeed"
    return Preview(likely, likely * worth, summary, modifiers, verb)


def has_trickery(me: Character) -> bool:
    return bool(me.pools.get("trickery"))


def offer_trickery(fight: Fight, made: RollMade, modifiers: list[Modifier], stakes: str) -> None:
    """Where it was not settled beforehand, a rogue is asked. `stakes` follows "chance"."""
    if has_trickery(me := made.roller):
        number = target_number(made)
        plain, helped = chance(modifiers, number), chance([*modifiers, TRICKERY], number)
        text = f"{me.name} has a {plain:.0%} chance {stakes}, or {helped:.0%} with Trickery."
        if fight.confirm(me, "trickery", "Use Trickery", text, advice=helped > plain):
            modifiers.append(TRICKERY)


def d20(
    fight: Fight, made: RollMade, purpose: str, modifiers: list[Modifier], *, has_20: bool = False
) -> Result:
    """Roll, judge, and spend whatever was good for one roll. `has_20`: a 20+ does something."""
    me, said, number = made.roller, words(fight), target_number(made)
    hooks.fire(fight, Rolling(made, number, modifiers))
    edge = net(modifiers)[1]
    dice = _dice(edge, said.boon if edge > 0 else said.bane)
    roll = fight.roll(dice, purpose, me, modifiers, target=made.target)
    _spend(fight, made, modifiers)
    exploits = "exploit-opportunity" in me.stats.hook_keys and not me.encore
    exploits = exploits and made.target is not None and not made.seeking
    has_20 = has_20 or exploits
    if has_20 and edge > 0:
        fortune.raise_a_boon(fight, me, roll, number, twenty_plus(number))
    against = _against(fight, made)
    good, bad = ("hit", "miss") if made.weapon else ("success", "failure")
    if roll.total < number:
        roll.judge(against, number, bad, "failure")
        if not fortune.saves(fight, me, roll, number):
            return Result(False)
        good += " by Fortune"
    high = has_20 and roll.total >= twenty_plus(number)
    roll.judge(against, number, f"{good}, 20+" if high else good, "critical" if high else "success")
    if high and exploits:
        _exploit_opportunity(fight, me)
    return Result(True, high)


def _exploit_opportunity(fight: Fight, me: Character) -> None:
    fight.note(f"{me.name} exploits the opportunity, and may take another turn", me)
    if me.gone and not fight.flow.turn_of(me):
        me.encore, me.gone = "had", False
    else:
        me.encore = "owed"


def _spend(fight: Fight, made: RollMade, modifiers: list[Modifier]) -> None:
    me, target = made.roller, made.target
    if has_trickery(me) and TRICKERY in modifiers:
        me.pools["trickery"] = 0
    for kind in afflictions.ONE_ROLL if me.conditions else ():
        fight.clear(me, kind)
    if target and not made.seeking:
        fight.attacks += 1
        fight.clear(me, "hidden")
        if made.against == "defense":
            fight.clear(target, "guarded")
        for effect in fight.effects_on(target, "feinted") if target.conditions else ():
            if effect.source == me.id:
                fight.end(effect)


def challenge(
    fight: Fight,
    me: Character,
    attribute: Rolled,
    stakes: str,
    also: Sequence[Modifier] = (),
    *,
    resisting: bool = False,
    task: bool = False,
) -> bool:
    """A roll against 10. `resisting` is against an attack, and a `task` is of its own choosing."""
    made, said = RollMade(me, attribute, resisting=resisting), words(fight)
    purpose = f"{attribute.title()} {said.task if task else said.resistance}"
    if cause := _doomed(made):
        fight.note(f"{me.name} is {cause}, and fails the {purpose}", me)
        return False
    modifiers = [*modifiers_for(fight, made), *also]
    offer_trickery(fight, made, modifiers, stakes)
    return d20(fight, made, purpose, modifiers).success


def damage(fight: Fight, me: Character, dice: Dice, target: Character | None = None) -> int:
    roll = fight.roll(dice, "Damage", me, target=target)
    fortune.raise_a_six(fight, me, roll, "damage", worth_it=5)
    return max(0, roll.total)
