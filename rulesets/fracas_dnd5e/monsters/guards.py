"""Monsters that turn a blow aside, or take it for another."""

from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Name
from fracas.questions import NO, Option
from fracas_dnd5e import damage, lasting, numbers, senses, space
from fracas_dnd5e.moments import Context, Harm, Test
from fracas_dnd5e.monsters.acting import pick, pick_creature
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, SIZE_RANK, Feet
from fracas_dnd5e.use import Use

Words = tuple[str, ...]


def _stand_ins(fight: Fight, me: Combatant) -> list[Combatant]:
    sizes = (SIZE_RANK["small"], SIZE_RANK["medium"])
    near = (ally for ally in fight.allies(me) if not space.out_of_reach(fight, me, ally, 1))
    return [ally for ally in near if numbers.size(fight, ally) in sizes]


@predicate("has-stand-in", "{who} [has/lacks] a Small or Medium ally within 5 ft")
def _has_stand_in(c: Context, who: Combatant | None, _: Words) -> bool:
    return bool(who and _stand_ins(c.fight, who))


class Redirect(Step):
    do: Literal["redirect"]

    def describe(self) -> str:
        return "swaps places with that ally, who is attacked instead"


@performs(Redirect)
def _redirect(step: Redirect, use: Use) -> None:
    fight, me = use.fight, use.me
    if isinstance(use.moment, Test) and (allies := _stand_ins(fight, me)):
        ally, home = pick_creature(fight, me, "Stand in", "Who takes the blow?", allies), me.at
        fight.place(me, ally.at, me)
        fight.place(ally, home, me)
        use.moment.other = ally
        lasting.settle(fight)


class Deflect(Step):
    do: Literal["catch-missile"]
    dice: Dice
    feet: Feet
    steps: Steps = Field(min_length=1, description="On a creature in sight, if no damage is left")

    def describe(self) -> str:
        back = f"if none is left, one creature within {self.feet} ft: {describe(self.steps)}"
        return f"the damage falls by {self.dice}; {back}"


@performs(Deflect)
def _deflect(step: Deflect, use: Use) -> None:
    fight, me, harm = use.fight, use.me, use.moment
    if not isinstance(harm, Harm):
        return
    spare = fight.roll(step.dice, use.action.name, me).total
    for kind, amount in harm.parts.items():
        harm.parts[kind], spare = max(0, amount - spare), max(0, spare - amount)
    if not any(harm.parts.values()):
        seen = (c for c in fight.enemies(me) if senses.in_view(fight, me, c))
        near = [c for c in seen if not space.out_of_reach(fight, me, c, step.feet // CELL)]
        options = [*(Option(c.id, c.name) for c in near), Option(NO, "Nobody")]
        if (answer := pick(fight, me, "Throw back", "At whom?", options)) != NO:
            use.run_on(fight.by_id[answer], step.steps)


class Warded(Behaviour):
    """In an effect: its maker takes half of the bearer's damage."""

    behaviour: Literal["warded"]
    name: Name = "Bound"
    feet: Feet = 60

    def describe(self) -> str:
        return f"within {self.feet} ft, its guardian takes half of its damage"

    @on("taking")
    def share(self, c: Context) -> None:
        parts, guardian = c.moment.parts, c.source
        if guardian is not c.me and space.apart(c.me, guardian) * CELL <= self.feet:
            c.moment.parts = kept = {kind: amount // 2 for kind, amount in parts.items()}
            moved = sum(parts.values()) - sum(kept.values())
            damage.deal(c.fight, guardian, {"": moved}, None)


@predicate("friend-rolls", "the roll [is/is not] its own or an ally’s within {} ft", str.isdecimal)
def _friend_rolls(c: Context, _: Combatant | None, words: Words) -> bool:
    if not isinstance(c.moment, Test) or c.moment.roller.side != c.me.side:
        return False
    return c.fight.theater or space.apart(c.me, c.moment.roller) * CELL <= int(words[0])
