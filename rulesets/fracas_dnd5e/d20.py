"""D20 Tests. Every attack roll, saving throw and ability check is gathered and rolled here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier, Roll
from fracas_dnd5e.conditions import RULES
from fracas_dnd5e.state import (
    AbilityCheck,
    AttackRoll,
    Combatant,
    D20Test,
    Fight,
    SavingThrow,
    hooks,
)
from fracas_dnd5e.terms import ABILITIES, Ability, Skill

_D20 = {0: Dice.of(1, 20), 1: Dice.of(2, 20, keep=1), -1: Dice.of(2, 20, keep=-1)}


class Gathered(NamedTuple):
    """A test with all that bears on it, ready to be rolled or to have its chance worked out."""

    test: D20Test
    modifiers: list[Modifier]
    bonus: int
    edge: int
    """1 with Advantage and -1 with Disadvantage. Any amount of both comes to 0."""

    def chance(self, number: int) -> float:
        return _chance(self.bonus, self.edge, number, isinstance(self.test, AttackRoll))

    def chance_of_20(self) -> float:
        return _chance(0, self.edge, 20, False)

    def roll(self, fight: Fight, purpose: str) -> Roll:
        test = self.test
        target = test.target if isinstance(test, AttackRoll) else None
        return fight.roll(_D20[self.edge], purpose, test.roller, self.modifiers, target=target)


def gather(fight: Fight, test: D20Test, own: list[Modifier]) -> Gathered:
    modifiers = own + hooks.modifiers(fight, test)
    bonus, advantage, disadvantage = 0, False, False
    for _, value, edge in modifiers:
        bonus += value
        advantage |= edge > 0
        disadvantage |= edge < 0
    return Gathered(test, modifiers, bonus, advantage - disadvantage)


def succeeds(natural: int, total: int, number: int, *, attack: bool) -> bool:
    """Only on an attack roll do a 20 and a 1 settle it."""
    return natural == 20 if attack and natural in (1, 20) else total >= number


@lru_cache(maxsize=2048)
def _chance(bonus: int, edge: int, number: int, attack: bool) -> float:
    return odds.expected(_D20[edge], lambda die: succeeds(die, die + bonus, number, attack=attack))


def against_dc(roll: Roll, dc: int) -> bool:
    success = succeeds(roll.natural, roll.total, dc, attack=False)
    roll.judge("DC", dc, "success" if success else "failure", "success" if success else "failure")
    return success


def gather_save(
    fight: Fight, me: Combatant, ability: Ability, extra: Sequence[Modifier] = ()
) -> Gathered:
    bonus = me.stats.saves.get(ability, me.stats.modifier(ability))
    return gather(fight, SavingThrow(me, ability), [Modifier(ABILITIES[ability], bonus), *extra])


def doomed_by(me: Combatant, ability: Ability) -> str:
    """The condition that fails this save without a roll, if there is one."""
    return next((RULES[k].name for k in me.conditions if ability in RULES[k].fails_saves), "")


def save(
    fight: Fight, me: Combatant, ability: Ability, dc: int, extra: Sequence[Modifier] = ()
) -> bool:
    purpose = f"{ABILITIES[ability]} save"
    if condition := doomed_by(me, ability):
        fight.note(f"{me.name} is {condition}, and fails the {purpose}", me)
        return False
    return against_dc(gather_save(fight, me, ability, extra).roll(fight, purpose), dc)


def check(fight: Fight, me: Combatant, ability: Ability, skill: Skill) -> Roll:
    own = Modifier(skill.title(), me.stats.skills.get(skill, me.stats.modifier(ability)))
    return gather(fight, AbilityCheck(me, ability, skill), [own]).roll(fight, f"{own.label} check")
