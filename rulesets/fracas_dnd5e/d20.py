"""D20 Tests. Every attack roll, saving throw and ability check is gathered and rolled here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from fracas import odds
from fracas.dice import Dice
from fracas.effects import Effect
from fracas.events import Modifier, Tone
from fracas_dnd5e import book, lasting, numbers, triggers
from fracas_dnd5e.moments import Context, Test
from fracas_dnd5e.schema.rules import Clause
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import ABILITIES, Ability, Skill, titled

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use

_D20 = {0: Dice.of(1, 20), 1: Dice.of(2, 20, keep=1), -1: Dice.of(2, 20, keep=-1)}


@dataclass(slots=True)
class Gathered:
    """A test with all that bears on it, ready to be rolled or to have its chance worked out."""

    test: Test
    modifiers: list[Modifier]
    bonus: int
    dice: Dice
    """The d20, and any that are added to it."""
    spent: Sequence[Effect]
    settled_by: str

    def chance(self) -> float:
        test = self.test
        if test.forced is not None:
            return float(test.forced)
        least = test.least_critical if test.kind == "attack" else 0
        return _chance(self.dice, test.number - self.bonus, least)

    def chance_of_critical(self) -> float:
        test = self.test
        if test.always_critical or test.forced is False:
            return self.chance()
        return _chance(_D20[test.edge], test.least_critical, 0)

    def roll(self, fight: Fight, purpose: str) -> Test:
        test, me = self.test, self.test.roller
        if test.forced is not None and test.kind != "attack":
            if test.forced:
                thanks = f", thanks to {self.settled_by}" * bool(self.settled_by)
                fight.note(f"{me.name} succeeds on the {purpose}{thanks}", me)
            else:
                cause = f" is {self.settled_by}, and" * bool(self.settled_by)
                fight.note(f"{me.name}{cause} fails the {purpose}", me)
            return test
        target = test.other if test.kind == "attack" else None
        test.roll = fight.roll(self.dice, purpose, me, self.modifiers, target=target)
        test.natural = test.roll.natural
        for effect in self.spent:
            lasting.end(fight, effect)
        if fight.tape or fight.log is not None:  # only a screen or the odds read the verdict
            judge(test)
        if "rolled" in fight.at_work:
            triggers.fire(fight, "rolled", me, test.other, test)
            judge(test)
        return test


@lru_cache(maxsize=4096)
def _chance(dice: Dice, needed: int, least_critical: int) -> float:
    def passes(die: int, *more: int) -> bool:
        if least_critical and (die == 1 or die >= least_critical):
            return die != 1
        return die + sum(more) >= needed

    return odds.expected(dice, passes)


def _bearing(fight: Fight, test: Test) -> list[tuple[Clause, Context]]:
    me, other = test.roller, test.other
    found = book.clauses(fight, me, test.kind, other, test, test.use)
    if "attacked-by" in fight.at_work and test.kind == "attack" and other:
        found += book.clauses(fight, other, "attacked-by", me, test, test.use)
    elif test.purpose == "initiative":
        found += book.clauses(fight, me, "initiative-roll", None, test)
    return found


def _levelled(fight: Fight, test: Test, hindered: bool) -> str:
    """The name of what keeps an attack from having Advantage, if anything does."""
    me, other = test.roller, test.other
    found = [*book.clauses(fight, other, "has:elusive", me, test)] if other else []
    found += [] if hindered else book.clauses(fight, me, "has:forgoes-advantage", other, test)
    return found[0][1].held.label if found else ""


def gather(fight: Fight, test: Test, modifiers: list[Modifier]) -> Gathered:
    extra, spent, settled_by = None, [], ""
    for clause, context in _bearing(fight, test):
        if clause.of and test.ability not in clause.of and test.skill not in clause.of:
            continue
        label = "Target " * (context.me is not test.roller) + context.held.label
        if clause.once and context.held.effect:
            spent.append(context.held.effect)
        if clause.grant in ("fail", "succeed"):
            test.forced, settled_by = clause.grant == "succeed" and test.forced is not False, label
        elif clause.grant == "critical":
            test.always_critical = True
        edge = (clause.grant == "advantage") - (clause.grant == "disadvantage")
        made = Modifier(label, numbers.flat(clause, context), edge)
        if (made.value or edge) and made not in modifiers:
            modifiers.append(made)
        if clause.dice.terms:
            extra = (extra or Dice()) + Dice(clause.dice.terms).labelled(label)
    bonus, advantage, disadvantage = 0, False, False
    for _, value, edge in modifiers:
        bonus += value
        if edge:
            advantage, disadvantage = advantage or edge > 0, disadvantage or edge < 0
    if advantage and test.kind == "attack" and (label := _levelled(fight, test, disadvantage)):
        modifiers.append(Modifier(f"{label}: no Advantage"))
        advantage = False
    test.edge = advantage - disadvantage
    dice = _D20[test.edge] + extra if extra else _D20[test.edge]
    return Gathered(test, modifiers, bonus, dice, spent, settled_by)


def judge(test: Test) -> bool:
    """Write the outcome, as it now stands, on the roll."""
    success, roll = test.success, test.roll
    tone: Tone = "success" if success else "failure"
    if roll and test.kind == "attack":
        if success and test.telling:
            roll.judge("AC", test.number, "critical hit", "critical")
        else:
            roll.judge("AC", test.number, "hit" if success else "miss", tone)
    elif roll and test.number:
        roll.judge("DC", test.number, tone, tone)
    return success


def reroll(fight: Fight, test: Test, label: str) -> None:
    """The new d20 stands."""
    if test.roll:
        face = fight.roll(_D20[0], f"{label} reroll", test.roller).total
        test.add(label, face - test.natural)
        test.natural = face


def gather_save(fight: Fight, test: Test, extra: Sequence[Modifier] = ()) -> Gathered:
    ability = test.ability
    own = (
        [Modifier(ABILITIES[ability], numbers.save_bonus(fight, test.roller, ability))]
        if ability
        else []
    )
    if test.use and test.use.params.get("heightened") == test.roller.id:
        own.append(Modifier("Heightened Spell", edge=-1))
    gathered = gather(fight, test, [*own, *extra])
    if test.use and "spared" in test.use.params and test.use.spares(test.roller):
        test.forced, gathered.settled_by = True, "spared"
    return gathered


def roll_save(fight: Fight, test: Test, extra: Sequence[Modifier] = ()) -> bool:
    me = test.roller
    name = f"{ABILITIES[test.ability]} save" if test.ability else "Death save"
    gather_save(fight, test, extra).roll(
        fight, name + " (Concentration)" * (test.purpose == "concentration")
    )
    if not test.success:
        triggers.fire(fight, "failed-save", me, test.other, test)
    if not test.success and me.pools.get("legendary-resistance"):
        _legendary_resistance(fight, test, name)
    return judge(test)


def _legendary_resistance(fight: Fight, test: Test, name: str) -> None:
    """The app keeps it for what would impose a condition, or might be the end of it."""
    me, key = test.roller, "legendary-resistance"
    text = f"{me.name} has failed a {name}. Succeed instead? {me.pools[key]} left."
    advice = bool(test.against) or numbers.bloodied(fight, me)
    if fight.confirm(me, key, "Legendary Resistance", text, advice=advice):
        fight.change(me, key, -1, "uses Legendary Resistance, and succeeds")
        test.forced = True


def save(
    fight: Fight,
    me: Combatant,
    ability: Ability,
    dc: int,
    use: Use | None = None,
    *,
    purpose: str = "",
    against: tuple[str, ...] = (),
) -> bool:
    by = use.me if use else None
    return roll_save(fight, Test("save", me, by, ability, purpose, use, dc, against=against))


def skill_bonus(fight: Fight, me: Combatant, ability: Ability, skill: Skill | None) -> int:
    return numbers.bonus(fight, me, ability, me.stats.skills.get(skill) if skill else None)


def check(
    fight: Fight,
    me: Combatant,
    ability: Ability,
    skill: Skill | None = None,
    dc: int = 0,
    *,
    purpose: str = "",
    extra: Sequence[Modifier] = (),
) -> Test:
    """`purpose` is `sight` or `hearing` for a check that needs that sense."""
    own = Modifier(titled(skill or ABILITIES[ability]), skill_bonus(fight, me, ability, skill))
    test = Test("check", me, None, ability, purpose, None, dc, skill=skill or "")
    gather(fight, test, [own, *extra]).roll(fight, f"{own.label} check")
    judge(test)
    return test
