"""Heroic Inspiration, which rolls any one die again. It is offered only where that is worth it."""

from collections.abc import Iterator
from typing import ClassVar, Literal, NamedTuple

from fracas.dice import Dice
from fracas.events import Modifier, Roll
from fracas_dnd5e import lasting
from fracas_dnd5e.heroes import luck
from fracas_dnd5e.moments import Context, DamageRoll, Test
from fracas_dnd5e.performers import advises, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.use import Use

_NAME = "Heroic Inspiration"
_POOL = "inspiration"
_WORTH_ASKING = 3.5
"""On average, as for a 1 on a d8."""
_WORTH_ASKING_FOR_AN_AREA = 10
_FAIR_CHANCE = 0.3


class Die(NamedTuple):
    part: int
    sides: int
    face: int
    sign: int


def _dice(roll: Roll, first: int = 0) -> Iterator[Die]:
    """Of each kind in the roll, the one that does least for the total."""
    for index, part in enumerate(roll.parts[first:], first):
        if part.faces and abs(part.value) == sum(part.faces):
            sign = 1 if part.value > 0 else -1
            yield Die(index, part.sides, (min if sign > 0 else max)(part.faces), sign)


def _roll_again(c: Context, roll: Roll, die: Die) -> None:
    face, part = c.fight.roll(Dice.of(1, die.sides), _NAME, c.me).total, roll.parts[die.part]
    faces, change = [*part.faces], die.sign * (face - die.face)
    faces[faces.index(die.face)] = face
    roll.parts[die.part] = part._replace(faces=faces, value=part.value + change)
    roll.total += change
    roll.add(Modifier(f"{_NAME}, in place of a {die.face}"))


def _best_chance(test: Test) -> tuple[float, Die | None]:
    """Of turning a failure, and with which added die; with none, it is with the d20."""
    assert test.roll
    rest = test.total - test.natural
    naturals = (luck.with_one_changed(test, face)[0] for face in range(1, 21))
    ways: list[tuple[float, Die | None]] = [
        (sum(test.passes(each, rest + each) for each in naturals) / 20, None)
    ]
    for die in _dice(test.roll, 1):
        totals = (test.total + die.sign * (face - die.face) for face in range(1, die.sides + 1))
        ways.append((sum(test.passes(test.natural, each) for each in totals) / die.sides, die))
    return max(ways, key=lambda each: each[0])


@predicate("one-die-short", "one die rolled again [could/could not] turn a failure")
def _one_die_short(c: Context, who: Combatant, words: tuple[str, ...]) -> bool:
    test = c.moment
    failed = isinstance(test, Test) and test.roll and not test.success
    return bool(failed and _best_chance(test)[0])


class Inspire(Step):
    """On a failed D20 Test. Ruling: it takes the die that is likeliest to turn it."""

    do: Literal["reroll-best-die"]

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "one die is rolled again"


@performs(Inspire)
def _inspire(step: Inspire, use: Use) -> None:
    if not isinstance(test := use.moment, Test) or not test.roll:
        return
    if die := _best_chance(test)[1]:
        _roll_again(use.context, test.roll, die)
        luck.settle(use.fight, test)
    else:
        luck.reroll_one(use.fight, test, _NAME)


@advises(Inspire)
def _advise(step: Inspire, use: Use) -> bool:
    test = use.moment
    return isinstance(test, Test) and bool(test.roll) and _best_chance(test)[0] >= _FAIR_CHANCE


def _could_turn(use: Use, test: Test, total: int, most: int) -> bool:
    """For a die that is about to be added to a friend's roll, or taken from an enemy's."""
    sign = 1 if test.roller.side == use.me.side else -1
    now, at_best = (test.passes(test.natural, test.total + sign * n) for n in (total, most))
    return now != at_best


def _is_worth_asking(moment: DamageRoll, die: Die) -> bool:
    use, total = moment.use, moment.roll.total if moment.roll else 0
    gain, most = (die.sides + 1) / 2 - die.face, total + die.sides - die.face
    if not moment.kind and isinstance(use.moment, Test) and use.moment.roll:
        return _could_turn(use, use.moment, total, most)
    struck = len(use.targets) if use.shared is not None else 1
    if gain >= _WORTH_ASKING or gain * struck >= _WORTH_ASKING_FOR_AN_AREA:
        return True
    left = use.target.pools["hp"] + use.target.temp_hp - sum(use.blow.values())
    hits = bool(moment.kind and use.attack and use.attack.success)
    return hits and total < left <= total + gain


class InspiredDamage(Behaviour):
    """For the dice that are not of a D20 Test. In an effect, that is what it spends."""

    behaviour: Literal["inspired-damage"]

    def describe(self) -> str:
        return (
            "It may spend it on a very low die of damage, healing or Initiative, on one that leaves"
            " a foe just standing, or on an added die that falls short."
        )

    def _is_spent(self, c: Context, text: str) -> bool:
        fight, me, effect = c.fight, c.me, c.held.effect
        if fight.declining or bool(effect) == bool(me.pools.get(_POOL)):
            return False
        if not fight.confirm(me, "inspired-damage", _NAME, text, advice=False):
            return False
        if effect:
            lasting.end(fight, effect)
        else:
            fight.change(me, _POOL, -1, f"spends its {_NAME}")
        return True

    @on("rolled-dice")
    def reroll(self, c: Context) -> None:
        roll = c.moment.roll
        added = (each for each in _dice(roll) if each.sign > 0)
        die = max(added, key=lambda each: each.sides - 2 * each.face, default=None)
        if not die or not _is_worth_asking(c.moment, die):
            return
        text = f"{roll.purpose}: a d{die.sides} shows {die.face}, for {roll.total} in all."
        if self._is_spent(c, f"{text} Roll that die again?"):
            _roll_again(c, roll, die)

    @on("rolled")
    def start_again(self, c: Context) -> None:
        test = c.moment
        text = f"{c.me.name} has a {test.natural} on the d20 for Initiative. Roll it again?"
        if luck.is_slow_start(test) and self._is_spent(c, text):
            luck.reroll_one(c.fight, test, _NAME)
