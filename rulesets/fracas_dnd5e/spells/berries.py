"""Goodberry. The berries are the uses of the first action that an effect gives."""

from copy import copy
from typing import Annotated, Literal

from pydantic import Field

from fracas.effects import Effect
from fracas.models import at_most
from fracas.questions import Option
from fracas_dnd5e import book, lasting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Action, Step
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use


class Supply(Apply):
    """What is left of an earlier supply is added to it."""

    do: Literal["supply"]  # type: ignore[assignment]
    actions: Annotated[tuple[Action, ...], at_most(8)] = Field(min_length=1)


class HandOver(Step):
    """In another action of the same effect."""

    do: Literal["hand-over"]

    def describe(self) -> str:
        return "gives it some of them"


def _count(effect: Effect) -> tuple[str, int]:
    """The key under which the effect counts those used, and how many it began with."""
    rule = book.rule_of(effect)
    return (
        (f"used {rule.actions[0].key}", rule.actions[0].stock) if rule and rule.actions else ("", 0)
    )


def _left(effect: Effect) -> int:
    key, stock = _count(effect)
    return stock - int(effect.params.get(key, 0))


def _keep(fight: Fight, effect: Effect, left: int) -> None:
    key, stock = _count(effect)
    effect.params[key] = stock - left
    if not left:
        lasting.end(fight, effect)


@performs(Supply)
def _supply(step: Supply, use: Use) -> None:
    older = use.fight.effects_on(use.target, step.kind)
    had = sum(map(_left, older))
    if made := lasting.apply(use, step):
        for each in older:
            lasting.end(use.fight, each)
        _keep(use.fight, made, _left(made) + had)


@predicate("none-left", "[none/some] are left")
def _none_left(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(c.held.effect and _left(c.held.effect) < 1)


@tailors(HandOver)
def _ask_count(step: HandOver, draft: Draft) -> None:
    left = _left(effect) if (effect := draft.deed.held.effect) else 0
    draft.ask("count", "How many", (Option(str(n), str(n)) for n in range(1, max(1, left) + 1)))
    draft.offer.why_not = draft.offer.why_not or "it has none left" * (left < 1)


@performs(HandOver)
def _hand_over(step: HandOver, use: Use) -> None:
    fight, mine = use.fight, use.held.effect
    if not mine or (count := min(_left(mine), int(use.settings.get("count", 1)))) < 1:
        return
    theirs = next(iter(fight.effects_on(use.target, mine.kind)), None)
    had = _left(theirs) if theirs else 0
    maker, until = fight.by_id.get(mine.source or ""), mine.until and copy(mine.until)
    theirs = theirs or lasting.impose(
        fight, use.target, mine.kind, maker, until, dict(mine.params), mine.look
    )
    if theirs:
        _keep(fight, theirs, had + count)
        _keep(fight, mine, _left(mine) - count)
