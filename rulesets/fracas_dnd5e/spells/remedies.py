"""The lesser cures and protections."""

from typing import Literal

from pydantic import Field

from fracas.models import Name
from fracas.questions import Option
from fracas_dnd5e import book, damage, lasting, rests, space
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import pick
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Swallow
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Ids, either
from fracas_dnd5e.spells.suppression import bring_back, set_aside
from fracas_dnd5e.terms import CELL, Feet, titled
from fracas_dnd5e.use import Use

_SET_ASIDE = "set-aside"


class CureOne(Step):
    """The user is asked only if the target has several. The app takes the first."""

    do: Literal["cure-one"]
    conditions: Ids = Field(min_length=1)

    def describe(self) -> str:
        return f"ends one of {either(self.conditions)}"

    def choices(self, use: Use) -> list[Option]:
        """Being inside a creature is nothing to cure."""
        causes = {kind: lasting.imposing(use.fight, use.target, kind) for kind in self.conditions}
        return [
            Option(kind, titled(kind))
            for kind, found in causes.items()
            if found and not any(isinstance(book.rule_of(each), Swallow) for each in found)
        ]


@performs(CureOne)
def _cure_one(step: CureOne, use: Use) -> None:
    if choices := step.choices(use):
        kind = pick(use.fight, use.me, "Condition", "Which condition ends?", choices)
        lasting.cure(use.fight, use.target, kind)
    else:
        use.fight.note(f"{use.target.name} has nothing that it cures", use.me)


foretells(CureOne)(lambda step, use: 8 * bool(step.choices(use)))


class RestBriefly(Step):
    do: Literal["rest-briefly"]

    def describe(self) -> str:
        return "has the benefits of a Short Rest"


performs(RestBriefly)(lambda step, use: rests.short_rest(use.fight, rests.ShortRest(), use.target))


class ChooseAfresh(Step):
    """First among the steps."""

    do: Literal["choose-afresh"]

    def describe(self) -> str:
        return "each target may have its own option"


@performs(ChooseAfresh)
def _choose_afresh(step: ChooseAfresh, use: Use) -> None:
    if use.target is not use.targets[0]:
        options = [Option(each.key, each.name) for each in use.action.options]
        options.sort(key=lambda each: each.id != use.params["option"])
        text = f"Which for {use.target.name}?"
        use.params["option"] = pick(use.fight, use.me, "Option", text, options)


class SharedWounds(Behaviour):
    """In an effect."""

    behaviour: Literal["shared-wounds"]
    name: Name = "Shared wounds"
    feet: Feet

    def describe(self) -> str:
        return f"the source takes as much damage as it does, while within {self.feet} ft"

    @on("begins")
    def replace_older(self, c: Context) -> None:
        own = c.held.effect
        for effect in [e for e in c.fight.state.effects if own and e.kind == own.kind]:
            if effect is not own and c.me.id in (effect.source, effect.target):
                lasting.end(c.fight, effect)

    @on("dropping")
    def share_the_last(self, c: Context) -> None:
        """One who dies of it is no longer there to be `damaged`."""
        self.share(c)
        c.held.params["shared"] = 1

    @on("damaged")
    def share(self, c: Context) -> None:
        if not c.held.params.pop("shared", 0) and (amount := sum(c.moment.taken.values())):
            c.fight.acted(c.me, c.held.label, [c.source])
            damage.deal(c.fight, c.source, {"": amount}, None)

    @on("damaged", "others")
    @on("moved", "anyone")
    @on("acted", "anyone")
    @on("turn-end", "anyone")
    def hold(self, c: Context) -> None:
        far = not c.fight.theater and space.apart(c.me, c.source) * CELL > self.feet
        if c.held.effect and (far or not c.source.pools["hp"]):
            lasting.end(c.fight, c.held.effect)


class Becalmed(Behaviour):
    """In an effect. What it suppresses keeps its own clock and Concentration meanwhile."""

    behaviour: Literal["becalmed"]
    name: Name = "Becalmed"

    def describe(self) -> str:
        return "whatever has it Charmed or Frightened is suppressed"

    @on("begins")
    def suppress(self, c: Context) -> None:
        fight, me = c.fight, c.me
        found = (e for k in ("charmed", "frightened") for e in lasting.imposing(fight, me, k))
        for effect in dict.fromkeys(found):
            set_aside(fight, effect, _SET_ASIDE, "It returns when the calm ends.")

    @on("ends")
    def restore(self, c: Context) -> None:
        fight, me, own = c.fight, c.me, c.held.effect
        still_calm = own and own.kind in me.conditions
        for stand_in in () if still_calm else fight.effects_on(me, _SET_ASIDE):
            bring_back(fight, me, stand_in)
            fight.end(stand_in)
