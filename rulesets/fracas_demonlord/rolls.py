"""The d20, with assets and complications: they cancel, and the highest d6 of the rest counts."""

from collections.abc import Sequence
from functools import lru_cache

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier, Roll
from fracas_demonlord import afflictions, talents, terms
from fracas_demonlord.spellbook import Attribute
from fracas_demonlord.state import Character, Fight, RollMade, hooks

REACTION_TARGET = 10


@lru_cache(maxsize=64)
def _dice(edge: int) -> Dice:
    label = (terms.ASSET if edge > 0 else terms.COMPLICATION).title()
    sixes = Dice.of(abs(edge), 6, keep=int(abs(edge) > 1), label=label)
    return Dice.of(1, 20) + (sixes if edge > 0 else -sixes)


def net(modifiers: Sequence[Modifier]) -> tuple[int, int]:
    """The flat bonus, and the assets less the complications."""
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


def modifiers_for(fight: Fight, roll: RollMade) -> list[Modifier]:
    own = Modifier(roll.attribute.title(), roll.roller.stats.modifier(roll.attribute))
    return [own, *hooks.modifiers(fight, roll)]


def d20(
    fight: Fight,
    me: Character,
    purpose: str,
    modifiers: list[Modifier],
    target: Character | None = None,
) -> Roll:
    """Roll, and spend whatever was good for one roll only."""
    roll = fight.roll(_dice(net(modifiers)[1]), purpose, me, modifiers, target=target)
    if talents.has_trickery(me) and talents.TRICKERY in modifiers:
        me.pools["trickery"] = 0
    fight.clear(me, "prayer")
    return roll


def offer_trickery(
    fight: Fight, me: Character, modifiers: list[Modifier], number: int, stakes: str
) -> None:
    """Off its own turn, a rogue is asked. `stakes` follows "chance" in the question."""
    if talents.has_trickery(me):
        plain, helped = chance(modifiers, number), chance([*modifiers, talents.TRICKERY], number)
        text = f"{me.name} has a {plain:.0%} chance {stakes}, or {helped:.0%} with Trickery."
        if fight.confirm(me, "trickery", "Use Trickery", text, advice=helped > plain):
            modifiers.append(talents.TRICKERY)


def reaction_odds(
    fight: Fight, me: Character, attribute: Attribute
) -> tuple[float, list[Modifier]]:
    if afflictions.among(me, afflictions.FAILS_REACTIONS):
        return 0.0, []
    modifiers = modifiers_for(fight, RollMade(me, attribute))
    return chance(modifiers, REACTION_TARGET), modifiers


def reaction(fight: Fight, me: Character, attribute: Attribute, stakes: str) -> bool:
    purpose = f"{attribute.title()} {terms.REACTION_ROLL}"
    if cause := afflictions.among(me, afflictions.FAILS_REACTIONS):
        fight.note(f"{me.name} is {cause}, and fails the {purpose}", me)
        return False
    modifiers = modifiers_for(fight, RollMade(me, attribute))
    offer_trickery(fight, me, modifiers, REACTION_TARGET, stakes)
    roll = d20(fight, me, purpose, modifiers)
    if roll.total >= REACTION_TARGET:
        roll.judge("", REACTION_TARGET, "success", "success")
        return True
    roll.judge("", REACTION_TARGET, "failure", "failure")
    return False
