"""Rules that go by the option that was picked when a spell was cast."""

from typing import Literal

from pydantic import Field

from fracas.models import Name, slug
from fracas.questions import Option
from fracas_dnd5e.moments import Context, Harm, Test
from fracas_dnd5e.monsters.acting import pick
from fracas_dnd5e.performers import FORETELLERS, foretells, performs
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.phrases import When, holds
from fracas_dnd5e.schema.steps import Branch
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import ABILITIES
from fracas_dnd5e.use import Use


@predicate("chosen-test", "it [uses/does not use] what was chosen")
def _chosen_test(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    """The option is a skill or an ability."""
    if not isinstance(test := c.moment, Test):
        return False
    return c.held.params.get("option") in (
        test.skill,
        test.ability and slug(ABILITIES[test.ability]),
    )


@predicate("chosen-damage", "it [is/is not] of the chosen type")
def _chosen_damage(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return isinstance(c.moment, Harm) and bool(c.moment.parts.get(str(c.held.params.get("option"))))


class LessenChosen(Step, Amount):
    """In a `taking` trigger. It comes off the chosen type first, and then off the rest."""

    do: Literal["lessen-chosen"]

    def describe(self) -> str:
        return f"that damage is {self.amount_text} less"


@performs(LessenChosen)
def _lessen(step: LessenChosen, use: Use) -> None:
    if not isinstance(harm := use.moment, Harm):
        return
    left = use.roll(step, use.action.name)
    for kind in sorted(harm.parts, key=lambda each: each != use.params.get("option")):
        taken = max(0, min(left, harm.parts[kind]))
        harm.parts[kind] -= taken
        left -= taken


class AskedBranch(Branch):
    """Where `asks` holds, the user picks the list for each target, and `when` is the advice."""

    do: Literal["asked-branch"]  # type: ignore[assignment]
    asks: When = ()
    labels: tuple[Name, Name] = Field(description="Of `then` and `otherwise`")


@performs(AskedBranch)
def _ask_branch(step: AskedBranch, use: Use) -> None:
    yes, no = (Option(slug(each), each) for each in step.labels)
    options = (yes, no) if holds(step.when, use.context) else (no, yes)
    asked = options if holds(step.asks, use.context) else options[:1]
    chosen = pick(use.fight, use.me, "Effect", f"Which for {use.target.name}?", asked)
    use.run(step.then if chosen == yes.id else step.otherwise)


foretells(AskedBranch)(lambda step, use: FORETELLERS[Branch](step, use))
