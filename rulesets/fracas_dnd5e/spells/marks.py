"""Hex and Hunter's Mark: a mark that moves on once its bearer has fallen."""

from typing import Literal

from fracas.effects import Effect
from fracas.models import Name
from fracas_dnd5e import lasting, senses
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.use import Use

FELL = "mark fell"


def _linked(fight: Fight, params: Params) -> list[Effect]:
    link = params.get("link")
    return [e for e in fight.state.effects if link and e.params.get("link") == link]


class Marked(Behaviour):
    """In an effect that Concentration holds up."""

    behaviour: Literal["marked"]
    name: Name = "Marked"

    def describe(self) -> str:
        return "once it drops to 0 HP, this can be moved"

    @on("damaged")
    @on("turn-start")
    @on("dies")
    def fall(self, c: Context) -> None:
        """Not at `dropping`, after which something may yet leave it a Hit Point."""
        if not c.me.pools["hp"] and FELL not in c.held.params:
            c.fight.flow.first_time(f"{FELL} {c.source.id}")
            for effect in _linked(c.fight, c.held.params):
                effect.params[FELL] = 1


class Unmark(Step):
    """In `first` of the action that moves a mark."""

    do: Literal["unmark"]

    def describe(self) -> str:
        return "the old mark ends"


@performs(Unmark)
def _unmark(step: Unmark, use: Use) -> None:
    use.held.params.pop(FELL, None)
    for effect in _linked(use.fight, use.params):
        if effect is not use.held.effect:
            lasting.end(use.fight, effect)


@predicate("mark-fell", "the marked creature [has/has not] dropped to 0 HP")
def _mark_fell(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return FELL in c.held.params


@predicate("mark-just-fell", "that [was/was not] on this turn")
def _mark_just_fell(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return f"{FELL} {c.me.id}" in c.fight.flow.once


@predicate("mark-unseen", "the marked creature [has/has not] to be found")
def _mark_unseen(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    marked = (c.fight.by_id[effect.target] for effect in _linked(c.fight, c.held.params))
    return any(each is not c.me and not senses.in_view(c.fight, c.me, each) for each in marked)
