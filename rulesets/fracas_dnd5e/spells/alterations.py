"""Spells on the body: floating, turning to mist, and being forced back into one's true form."""

from typing import Literal

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.models import Name
from fracas.questions import Option
from fracas_dnd5e import book, lasting, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells.gravity import Lift
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

Words = tuple[str, ...]


class Hoist(Step):
    do: Literal["hoist"]
    feet: Feet

    def describe(self) -> str:
        return f"is moved up or down by at most {self.feet} ft, within range"


@tailors(Hoist)
def _ask_height(step: Hoist, draft: Draft) -> None:
    if all(each.key != "feet" for each in draft.offer.settings):
        least = CELL if draft.deed.known else -step.feet
        ways = (n for n in range(step.feet, least - 1, -CELL) if n)
        options = (Option(f"{'down-' * (n < 0)}{abs(n)}", f"{n:+} ft") for n in ways)
        draft.ask("feet", "Height", options)


@performs(Hoist)
def _hoist(step: Hoist, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.target
    change = int(use.settings.get("feet", str(step.feet)).replace("down", ""))
    feet = space.altitude(fight, target) * CELL + change
    if target is me:
        me.moved += abs(change) * bool(use.held.effect)
    else:
        below = space.ground(fight, target.at, target.size)
        feet = min(feet, use.action.furthest + (me.height - below) * CELL)
    use.run([Lift(do="lift", feet=min(5280, max(0, feet)))])


@predicate("by-a-wall", "{who} [has/lacks] a wall within reach")
def _by_a_wall(c: Context, who: Combatant | None, _: Words) -> bool:
    if not who or c.fight.theater:
        return False
    board, here = c.fight.board, c.fight.board.grid.covered(who)
    return bool(board.grid.around(who, 1) & ~here & ~board.gait(1).step(here))


predicate("climber", "{who} [has/lacks] a Climb Speed")(
    lambda c, who, _: bool(who and (who.stats.speeds.climb or "spider-climb" in who.conditions))
)


class Drifting(Behaviour):
    behaviour: Literal["drifting"]
    name: Name = "Drifting"
    feet: Feet

    def describe(self) -> str:
        return f"it flies no faster than {self.feet} ft"

    @modifies("speed")
    def slacken(self, c: Context) -> Clause | None:
        excess = c.me.stats.speeds.fly - self.feet
        return Clause(on="speed", of=("fly",), dice=Dice((), -excess)) if excess > 0 else None


def _shapes(fight: Fight, me: Combatant) -> list[Effect]:
    flagged = [c.held.effect for _, c in book.clauses(fight, me, "has:shape-shifted")]
    own = ((e, book.rule_of(e)) for e in fight.state.effects if e.target == me.id)
    return [
        effect
        for effect, rule in own
        if rule and not rule.controlled
        if effect in flagged or rule.form or rule.size or rule.icon == "transform"
    ]


predicate("shape-shifted", "{who} [is/is not] shape-shifted")(
    lambda c, who, _: bool(who and _shapes(c.fight, who))
)


class TrueForm(Step):
    do: Literal["true-form"]

    def describe(self) -> str:
        return "reverts to its true form"


@performs(TrueForm)
def _true_form(step: TrueForm, use: Use) -> None:
    for effect in _shapes(use.fight, use.target):
        lasting.end(use.fight, effect)
