"""Choosing among effects at the moment when they happen."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from fracas.models import Id, at_most, slug
from fracas.questions import NO, Option, Question
from fracas_dnd5e import lasting
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Choice, Step, Steps, describe
from fracas_dnd5e.schema.phrases import When, holds, said
from fracas_dnd5e.terms import titled
from fracas_dnd5e.use import Use

DIE = 3.5
"""What a forgone d6 is worth."""


class Rider(Choice):
    when: When = ()
    cost: int = Field(default=0, ge=0, le=10, description="In Sneak Attack dice")
    worth: int | None = Field(default=None, ge=0, le=99, description="To the app, in Hit Points")

    @property
    def label(self) -> str:
        return self.name + f" ({self.cost}d6)" * bool(self.cost)

    def describe(self) -> str:
        return f"{self.label}{said(self.when)}: {describe(self.steps)}"


Riders = Annotated[tuple[Rider, ...], at_most(8)]


def choose(use: Use, title: str, riders: Sequence[Rider], most: int, dice: int = 0) -> list[Rider]:
    """Up to `most` different ones, for the use's target, that cost no more than `dice` in all."""
    chosen: list[Rider] = []

    def gain(rider: Rider) -> float:
        worth = use.worth(rider.steps) if rider.worth is None else rider.worth
        return worth - DIE * rider.cost

    while len(chosen) < most:
        left = dice - sum(each.cost for each in chosen)
        able = [r for r in riders if r not in chosen and r.cost <= left]
        if not (able := [each for each in able if holds(each.when, use.context)]):
            break
        best = max(able, key=gain)
        options = (*(Option(r.key, r.label, describe(r.steps)) for r in able), Option(NO, "No"))
        text = f"Choose {'another' if chosen else 'an'} effect on {use.target.name}."
        question = Question(slug(title), title, text, options, best.key if gain(best) > 0 else NO)
        if (answer := use.fight.ask(use.me, question)) == NO:
            break
        chosen += [each for each in able if each.key == answer]
    return chosen


class PickEffect(Step):
    do: Literal["pick-effect"]
    count: int = Field(default=1, ge=1, le=4)
    of: Riders = Field(min_length=1)

    def describe(self) -> str:
        return f"up to {self.count} of: {'; '.join(each.describe() for each in self.of)}"


@performs(PickEffect)
def _pick(step: PickEffect, use: Use) -> None:
    for rider in choose(use, use.action.name, step.of, step.count):
        use.run(rider.steps)


class OnMarked(Step):
    """Runs steps on whoever bears the user's effect of that name, at any distance, and ends it."""

    do: Literal["on-marked"]
    mark: Id
    steps: Steps = ()

    def describe(self) -> str:
        return f"ends its {titled(self.mark)}{f': {describe(self.steps)}' * bool(self.steps)}"


@performs(OnMarked)
def _on_marked(step: OnMarked, use: Use) -> None:
    kept = use.target
    for effect in lasting.holding(use.fight, use.me, step.mark):
        lasting.end(use.fight, effect)
        use.run_on(use.fight.by_id[effect.target], step.steps)
    use.target = kept


@foretells(OnMarked)
def _foretell_marked(step: OnMarked, use: Use) -> float:
    kept, worth = use.target, 0.0
    for effect in lasting.holding(use.fight, use.me, step.mark):
        use.target = use.fight.by_id[effect.target]
        worth += use.worth(step.steps)
    use.target = kept
    return worth
