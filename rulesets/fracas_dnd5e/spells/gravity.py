"""Lifting, hurling and dropping creatures."""

from typing import Literal

from fracas.dice import Dice
from fracas.geometry.grid import Footprint
from fracas.models import Name
from fracas.questions import Option
from fracas_dnd5e import barriers, damage, dropping, forced, lasting, numbers, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import COMPASS, afflict
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.terms import CELL, Feet, titled
from fracas_dnd5e.use import Use


def _raise(use: Use, height: int) -> None:
    fight, me = use.fight, use.target
    if not numbers.cannot(fight, me, "be-moved") and me.id not in fight.state.inside:
        height = max(height, space.ground(fight, me.at, me.size))
        me.height = barriers.stopped_at(fight, me, height)
        fight.note(f"{me.name} is {space.altitude(fight, me) * CELL} ft above the ground", me)
        lasting.settle(fight)


class Lift(Step):
    """Ruling: the map has no ceiling."""

    do: Literal["lift"]
    feet: Feet

    def describe(self) -> str:
        return f"rises to {self.feet} ft"


@performs(Lift)
def _lift(step: Lift, use: Use) -> None:
    _raise(use, space.ground(use.fight, use.target.at, use.target.size) + step.feet // CELL)


class Hurl(Step):
    do: Literal["hurl"]
    feet: Feet

    def describe(self) -> str:
        return f"is moved up to {self.feet} ft in any direction, within range"


@tailors(Hurl)
def _ask_way(step: Hurl, draft: Draft) -> None:
    draft.ask("way", "Direction", (Option(way, titled(way)) for way in ("up", "down", *COMPASS)))
    draft.ask("feet", "How far", (Option(str(n), f"{n} ft") for n in range(step.feet, -1, -CELL)))


@performs(Hurl)
def _hurl(step: Hurl, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.target
    way, cells = use.settings.get("way", "up"), int(use.settings.get("feet", step.feet)) // CELL
    most = use.action.furthest // CELL
    if way not in COMPASS:
        _raise(use, min(me.height + most, target.height + cells * (1 if way == "up" else -1)))
        return
    (dx, dy), (x, y) = COMPASS[way], target.at
    while cells and fight.out_of_reach(
        me, Footprint((x + dx * cells, y + dy * cells), target.size), most
    ).startswith("out of range"):
        cells -= 1
    forced.slide(fight, target, me, (dx, dy), cells * CELL)


class Wrest(Step):
    do: Literal["wrest"]
    feet: Feet

    def describe(self) -> str:
        return f"its weapon is pulled up to {self.feet} ft toward you"


@performs(Wrest)
def _wrest(step: Wrest, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.target
    if fight.theater:  # there is nowhere to say that it lies
        lasting.apply(use, Apply(do="apply", condition="disarmed"))
        return
    dropping.let_fall(fight, target)
    share = min(1, step.feet // CELL / max(1, *(abs(me.at[i] - target.at[i]) for i in (0, 1))))
    x, y = (target.at[i] + round((me.at[i] - target.at[i]) * share) for i in (0, 1))
    for effect in fight.effects_on(target, "empty-handed"):
        if "weapon" not in effect.params:
            effect.params |= {"x": x, "y": y}
            fight.note(f"{target.name}’s weapon flies to {x},{y}", me)


class LetFall(Step):
    """In `first`: whoever else the user holds with that effect is let go."""

    do: Literal["let-fall"]
    kind: Name

    def describe(self) -> str:
        return "the last target is let go"


@performs(LetFall)
def _let_fall(step: LetFall, use: Use) -> None:
    for effect in lasting.holding(use.fight, use.me, step.kind):
        if effect.target not in [each.id for each in use.targets]:
            lasting.end(use.fight, effect)


class Plunge(Step):
    """In the trigger of a zone, which has one depth for all."""

    do: Literal["plunge"]

    def describe(self) -> str:
        return "falls 1d10 × 10 ft, and must climb out"


@performs(Plunge)
def _plunge(step: Plunge, use: Use) -> None:
    fight, me, params = use.fight, use.target, use.held.params
    if "depth" not in params:
        params["depth"] = 10 * fight.roll(Dice.of(1, 10), "Depth", use.me).total
    depth = int(params["depth"])
    fight.note(f"{me.name} falls {depth} ft", me)
    if not numbers.has(fight, me, "feather-fall"):
        hurt = fight.roll(Dice.of(depth // 10, 6), "Falling damage", me).total
        if any(damage.deal(fight, me, {"bludgeoning": hurt}, None).values()):
            lasting.impose(fight, me, "prone")
    climbing = [{"behaviour": "climbing-out", "feet": depth}]
    afflict(fight, use.me, me, "In a Fissure", icon="earth-crack", away=True, traits=climbing)


class ClimbingOut(Behaviour):
    behaviour: Literal["climbing-out"]
    name: Name = "Climbing out"
    feet: Feet

    def describe(self) -> str:
        return f"it spends its movement climbing {self.feet} ft"

    @on("turn-start")
    def climb(self, c: Context) -> None:
        fight, me, params = c.fight, c.me, c.held.params
        pace = {mode: numbers.speed(fight, me, mode) for mode in ("walk", "climb", "fly")}
        gain = max(pace["walk"] // 2, pace["climb"], pace["fly"])
        params["climbed"] = climbed = int(params.get("climbed", 0)) + gain
        me.moved = max(pace.values())
        if climbed >= self.feet and c.held.effect:
            lasting.end(fight, c.held.effect)
