"""The lesser cures and protections."""

from typing import Literal

from pydantic import Field

from fracas.effects import Effect
from fracas.models import Name
from fracas.questions import Option
from fracas_dnd5e import book, damage, lasting, rests, space
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import pick, trait_of
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Apply, Swallow
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Ids, either
from fracas_dnd5e.spells.suppression import bring_back, set_aside
from fracas_dnd5e.spells.tempo import Routed, leave_weapon
from fracas_dnd5e.state import Combatant, Fight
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
    """In an effect. What it suppresses keeps its clock, its saves and its endings meanwhile."""

    behaviour: Literal["becalmed"]
    name: Name = "Becalmed"
    conditions: Ids = ("charmed", "frightened")

    def describe(self) -> str:
        return f"whatever has it {either(self.conditions)} is suppressed"

    @on("begins")
    def suppress(self, c: Context) -> None:
        found = (e for kind in self.conditions for e in lasting.imposing(c.fight, c.me, kind))
        for effect in dict.fromkeys(found):
            _suppress(c.fight, c.me, effect)

    @on("ends")
    def restore(self, c: Context) -> None:
        fight, me = c.fight, c.me
        calms = (trait_of(e, Becalmed) for e in fight.state.effects if e.target == me.id)
        still = {kind for each in calms if each for kind in each.conditions}
        for stand_in in fight.effects_on(me, _SET_ASIDE):
            if still.isdisjoint(str(stand_in.params.get("kinds", "charmed frightened")).split()):
                bring_back(fight, me, stand_in)
                fight.end(stand_in)


def _suppress(fight: Fight, me: Combatant, effect: Effect) -> None:
    own, kept = book.rule_of(effect), ""
    if own:
        ways_out = {"repeat_save": own.repeat_save, "ends_on": own.ends_on}
        kept = Apply.model_validate({"do": "apply", "name": _SET_ASIDE, **ways_out}).written
    set_aside(fight, effect, _SET_ASIDE, "It returns when what holds it off ends.", kept)
    params = fight.effects_on(me, _SET_ASIDE)[-1].params
    params |= {key: effect.params[key] for key in ("save", "save-dc") if key in effect.params}
    params["kinds"] = " ".join(lasting.kinds_of(effect))
    if trait_of(effect, Routed):
        leave_weapon(fight, me, effect.params)
