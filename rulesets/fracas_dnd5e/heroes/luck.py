"""Features that change a d20 after it is rolled."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.models import Id
from fracas_dnd5e import d20, numbers
from fracas_dnd5e.moments import Context, Test
from fracas_dnd5e.performers import advises, performs
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.state import Fight
from fracas_dnd5e.use import Use

_D20 = Dice.of(1, 20)
_WORTH_ASKING = 8


def _show(test: Test, label: str, face: int) -> None:
    test.add(label, face - test.natural)
    test.natural = face
    d20.judge(test)


def reroll_one(fight: Fight, test: Test, label: str) -> None:
    """With Advantage or Disadvantage, only the lower die is rolled again."""
    assert test.roll
    faces = [*sorted(test.roll.parts[0].faces)[1:], fight.roll(_D20, label, test.roller).total]
    _show(test, label, min(faces) if test.edge < 0 else max(faces))


class Lucky(Behaviour):
    behaviour: Literal["lucky"]

    def describe(self) -> str:
        return "Rolls a 1 on the d20 of a D20 Test again."

    @on("rolled")
    def reroll(self, c: Context) -> None:
        if 1 in c.moment.roll.parts[0].faces:
            reroll_one(c.fight, c.moment, self.name)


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
        if test.kind != "attack" and test.ability == "str" and test.total < score:
            test.add(self.name, score - test.total)


class DefyDeath(Behaviour):
    behaviour: Literal["defy-death"]

    def describe(self) -> str:
        return "An 18 or 19 on a Death Saving Throw counts as a 20."

    @on("rolled")
    def lift(self, c: Context) -> None:
        if c.moment.purpose == "death" and 18 <= c.moment.natural < 20:
            _show(c.moment, self.name, 20)


class InspiredDamage(Behaviour):
    """Ruling: so as not to ask at every roll, it is offered for a 1 on a d8 or larger."""

    behaviour: Literal["inspired-damage"]

    def describe(self) -> str:
        return "It may spend its Inspiration to roll a damage die again."

    @on("rolled-damage")
    def reroll(self, c: Context) -> None:
        fight, me, roll = c.fight, c.me, c.moment.roll
        if fight.declining:
            return
        sides = max((p.sides for p in roll.parts if 1 in p.faces and p.value > 0), default=0)
        if sides < _WORTH_ASKING or not me.pools.get("inspiration"):
            return
        text = f"A d{sides} of the damage shows 1. Roll it again?"
        if fight.confirm(me, "inspired-damage", "Heroic Inspiration", text, advice=False):
            fight.change(me, "inspiration", -1, "spends its Heroic Inspiration")
            face = fight.roll(Dice.of(1, sides), "Heroic Inspiration", me).total
            roll.add(Modifier("Heroic Inspiration", face - 1))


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
            _show(test, f"{label} reroll", fight.roll(dice, label, test.roller).total)
        if amount := use.roll(step, label):
            test.add(label, amount if test.roller.side == use.me.side else -amount)
    if not d20.judge(test) and step.refunds:
        fight.change(use.me, step.refunds, 1, f"keeps the use of {label}")


@advises(Fortune)
def _advise(step: Fortune, use: Use) -> bool:
    """Only with a fair chance of turning it."""
    test, amount = use.moment, odds.mean(use.dice(step))
    if not isinstance(test, Test):
        return False
    if step.what == "sway":
        return bool(step.refunds) or abs(test.number - 0.5 - test.total) < amount
    needed = test.number - (test.total - test.natural) - amount
    return needed <= 15 or (step.what == "twenty" and (needed <= 20 or test.kind == "attack"))
