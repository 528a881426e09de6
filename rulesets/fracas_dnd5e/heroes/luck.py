"""Features that change a d20 after it is rolled."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas import odds
from fracas.dice import Dice
from fracas.models import Id
from fracas_dnd5e import d20, numbers
from fracas_dnd5e.heroes.barbarian import is_primal
from fracas_dnd5e.moments import Context, Test
from fracas_dnd5e.performers import advises, performs
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

_D20 = Dice.of(1, 20)
_SLOW_START = 3


def _show(test: Test, label: str, face: int) -> None:
    test.add(label, face - test.natural)
    test.natural = face
    d20.judge(test)


def _faces(test: Test) -> tuple[int, ...]:
    return test.faces or (tuple(test.roll.parts[0].faces) if test.roll else ())


def with_one_changed(test: Test, face: int) -> tuple[int, tuple[int, ...]]:
    """The face that counts, and all of them. Of two d20s, it is the lower that changes."""
    faces = (*sorted(_faces(test))[1:], face)
    return min(faces) if test.edge < 0 else max(faces), faces


def _replace_one(fight: Fight, test: Test, label: str) -> int:
    face = fight.roll(_D20, label, test.roller).total
    natural, test.faces = with_one_changed(test, face)
    _show(test, label, natural)
    return face


def reroll_one(fight: Fight, test: Test, label: str) -> None:
    settle(fight, test, afresh=_replace_one(fight, test, label) == 1)


def settle(fight: Fight, test: Test, *, afresh: bool = False) -> bool:
    """Judge a changed roll, with its roller's traits. One made `afresh` may be a Halfling's 1."""
    traits, context = test.roller.stats.traits, Context(fight, test.roller, moment=test)
    for trait in traits if afresh else ():
        if isinstance(trait, Lucky):
            trait.reroll(context)
    for trait in traits:
        if isinstance(trait, ReliableTalent | IndomitableMight | DefyDeath):
            trait.lift(context)
    return d20.judge(test)


def is_slow_start(test: Test) -> bool:
    """Initiative cannot fail, so what would better it is offered only on a very low d20."""
    return test.purpose == "initiative" and test.natural <= _SLOW_START


@predicate("slow-start", f"it [is/is not] Initiative, with at most {_SLOW_START} on the d20")
def _slow_start(c: Context, who: Combatant, words: tuple[str, ...]) -> bool:
    return isinstance(c.moment, Test) and is_slow_start(c.moment)


class Lucky(Behaviour):
    behaviour: Literal["lucky"]

    def describe(self) -> str:
        return "Rolls a 1 on the d20 of a D20 Test again."

    @on("rolled")
    def reroll(self, c: Context) -> None:
        if 1 in _faces(c.moment):
            _replace_one(c.fight, c.moment, self.name)
            settle(c.fight, c.moment)


class ReliableTalent(Behaviour):
    behaviour: Literal["reliable-talent"]

    def describe(self) -> str:
        return "On a check with a skill that it is proficient in, the d20 counts as at least 10."

    @on("rolled")
    def lift(self, c: Context) -> None:
        if c.moment.skill in c.me.stats.skills and c.moment.natural < 10:
            _show(c.moment, self.name, 10)


class IndomitableMight(Behaviour):
    behaviour: Literal["indomitable-might"]

    def describe(self) -> str:
        return "A Strength check or save totals at least its Strength score."

    @on("rolled")
    def lift(self, c: Context) -> None:
        test, score = c.moment, numbers.score(c.fight, c.me, "str")
        if test.kind == "attack" or not (test.ability == "str" or is_primal(c.me, test.skill)):
            return
        earlier = test.roll.modifiers if test.roll else ()
        lifted = sum(each.value for each in earlier if each.label == self.name)
        if change := max(-lifted, score - test.total):  # what raises the roll takes from the lift
            test.add(self.name, change)


class DefyDeath(Behaviour):
    behaviour: Literal["defy-death"]

    def describe(self) -> str:
        return "An 18 or 19 on a Death Saving Throw counts as a 20."

    @on("rolled")
    def lift(self, c: Context) -> None:
        if c.moment.purpose == "death" and 18 <= c.moment.natural < 20:
            _show(c.moment, self.name, 20)


class Fortune(Step, Amount):
    """Changes the roll that was reacted to."""

    do: Literal["fortune"]
    what: Literal["one-die", "again", "twenty", "sway"]
    refunds: Id | None = Field(default=None, description="Given back if the roll still fails")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        more = f", with +{self.amount_text}" * (self.dice != Dice())
        return {
            "one-die": "one d20 is rolled again",
            "again": f"the roll is made again{more}",
            "twenty": "the d20 shows 20",
            "sway": f"{self.amount_text} is added to an ally’s roll, or taken from an enemy’s",
        }[self.what] + " (it costs nothing if the roll still fails)" * bool(self.refunds)


@performs(Fortune)
def _change(step: Fortune, use: Use) -> None:
    fight, test, label = use.fight, use.moment, use.action.name
    if not isinstance(test, Test) or not test.roll:
        return
    if step.what == "one-die":
        reroll_one(fight, test, label)
    elif step.what == "twenty":
        _show(test, label, 20)
    else:
        if step.what == "again":
            dice = Dice.of(2, 20, keep=test.edge) if test.edge else _D20
            again = fight.roll(dice, label, test.roller)
            test.faces = tuple(again.parts[0].faces)
            _show(test, f"{label} reroll", again.total)
            settle(fight, test, afresh=True)
        if amount := use.roll(step, label):
            test.add(label, amount if test.roller.side == use.me.side else -amount)
    if not settle(fight, test) and step.refunds:
        fight.change(use.me, step.refunds, 1, f"keeps the use of {label}")


@advises(Fortune)
def _advise(step: Fortune, use: Use) -> bool:
    """Only with a fair chance of turning it."""
    test, amount = use.moment, odds.mean(use.dice(step))
    if not isinstance(test, Test) or not test.number:
        return False
    if step.what == "sway":
        return bool(step.refunds) or abs(test.number - 0.5 - test.total) < amount
    needed = test.number - (test.total - test.natural) - amount
    return needed <= 15 or (step.what == "twenty" and (needed <= 20 or test.kind == "attack"))
