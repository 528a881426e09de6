"""Spells that can be aimed again: at once, on later turns, or from a globe kept in hand."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from fracas.effects import Effect
from fracas.geometry.areas import area
from fracas.geometry.grid import Cell
from fracas.offers import Area
from fracas_dnd5e import book, lasting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Action, Amount, Step, Steps, describe
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.phrases import When
from fracas_dnd5e.schema.rules import Rules
from fracas_dnd5e.schema.steps import Damage, Remove
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.state import Interlude
from fracas_dnd5e.terms import Duration, Feet
from fracas_dnd5e.use import Use


def _copy(action: Action, **changes: Any) -> Action:
    fields = {name: getattr(action, name) for name in Action.model_fields}
    return Action.model_validate(fields | {"concentration": None} | changes)


def _give(use: Use, name: str, **fields: Any) -> Effect | None:
    kept, use.target = use.target, use.me
    made = lasting.apply(use, Apply.model_validate({"do": "apply", "name": name, **fields}))
    use.target = kept
    return made


class Again(Step):
    """Write it in `first`. With a `count`, the action is aimed that many more times at once."""

    do: Literal["again"]
    count: int = Field(default=0, ge=0, le=20)
    until: Duration | None = None
    affects: When = Field(default=(), description="If not whom the action affects")
    steps: Steps = Field(default=(), description="The first time only")

    def describe(self) -> str:
        if self.count:
            return f"it may be aimed {self.count} more times"
        once = f"{describe(self.steps)}; " * bool(self.steps)
        return f"{once}an action does it again on a later turn"


@performs(Again)
def _again(step: Again, use: Use) -> None:
    if not (step.count or step.until or "link" in use.params):
        return  # cast with no Concentration, it has nothing to keep it going
    action, first = use.action, tuple(each for each in use.action.first if each is not step)
    name = f"{action.name} Again"
    more = _copy(action, name=name, first=first, affects=step.affects or action.affects)
    told = f"It can use {action.name} again, with no slot"
    until = "end-of-this-turn" if step.count else step.until
    _give(use, name, until=until, actions=[more], summary=told)
    use.run(step.steps)
    if step.count:
        after = book.write_steps([Remove(do="remove", conditions=(more.key,))])
        granted = Interlude(use.me.id, action.name, of=[more.key], count=step.count, after=after)
        use.fight.flow.interludes.append(granted)


class OnceEach(Step):
    """With `again`: one effect in several places, which shares its rolls and spares repeats."""

    do: Literal["once-each"]
    steps: Steps = Field(min_length=1)

    def describe(self) -> str:
        return describe(self.steps) + ", once each"


def _record(use: Use) -> dict[str, int | str]:
    held = use.fight.effects_on(use.me, f"{use.params.get('spell')}-again")
    return held[-1].params if held else {}


@performs(OnceEach)
def _once_each(step: OnceEach, use: Use) -> None:
    record, key = _record(use), f"caught {use.target.id}"
    if key not in record:
        record[key] = 1
        dice = {f"roll {n}": id(e) for n, e in enumerate(step.inner()) if isinstance(e, Damage)}
        use.shared = {at: int(record[name]) for name, at in dice.items() if name in record}
        use.run(step.steps)
        record |= {name: use.shared[at] for name, at in dice.items() if at in use.shared}


@foretells(OnceEach)
def _foretell(step: OnceEach, use: Use) -> float:
    return 0 if f"caught {use.target.id}" in _record(use) else use.worth(step.steps)


class MarkArea(Step):
    """In `then`, so that a later area of `once-each` can adjoin this one."""

    do: Literal["mark-area"]

    def describe(self) -> str:
        return "the rest must adjoin it"


@performs(MarkArea)
def _mark(step: MarkArea, use: Use) -> None:
    record, grid = _record(use), use.fight.board.grid
    near = use.area | use.fight.board.gait(1).step(use.area) & grid.all
    record["beside"] = f"{int(str(record.get('beside', '0')), 16) | near:x}"


@tailors(MarkArea)
def _adjoining(step: MarkArea, draft: Draft) -> None:
    aim, fight, beside = draft.offer.aim, draft.fight, draft.deed.held.params.get("beside")
    if isinstance(aim, Area) and beside:
        walled, shape = aim.why_not_at, aim.shape

        def why_not_at(cell: Cell) -> str:
            touches = area(fight.board, shape, draft.me, cell) & int(str(beside), 16)
            return (walled(cell) if walled else "") if touches else "it must adjoin the rest"

        aim.why_not_at = why_not_at


class Withhold(Step):
    """The first option's blast is kept in hand to be thrown, and goes off after a minute."""

    do: Literal["withhold"]
    range: Feet
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"an action throws it {self.range} ft; after a minute it bursts where it is"


@tailors(Withhold)
def _no_aim(step: Withhold, draft: Draft) -> None:
    if is_chosen(step, draft):
        draft.offer.aim = None


@performs(Withhold)
def _withhold(step: Withhold, use: Use) -> None:
    action, blast = use.action, use.action.options[0].steps
    throw = _copy(
        action,
        name=f"Throw {action.name}",
        range=step.range,
        options=(),
        uses=1,
        summary="",
        first=[{"do": "remove"}],
        steps=blast,
    )
    burst = {"do": "burst", "area": action.area, "steps": blast}
    late = {"on": "ends", "when": ["ran-out"], "steps": [burst]}
    give = {"name": "Hand It Over", "cost": "free", "reach": 5, "helpful": True}
    give |= {"affects": ["ally"], "steps": [{"do": "hand-over"}], "summary": "It takes the globe"}
    told = f"It can throw it {step.range} ft, or hand it over; after a minute it bursts"
    fields = {"until": "1-minute", "actions": [throw, give], "triggers": [late], "summary": told}
    _give(use, f"Holding {action.name}", **fields)


class Allow(Step, Amount, Rules):
    """For the rest of the turn, the user may take its first action as often as the dice say."""

    do: Literal["allow"]

    def describe(self) -> str:
        return f"this turn, {self.amount_text} times: {self.rules_text}"


@performs(Allow)
def _allow(step: Allow, use: Use) -> None:
    for action in step.actions[:1]:
        limited = _copy(action, uses=max(1, use.roll(step, action.name)))
        _give(use, action.name, until="end-of-this-turn", actions=[limited])
