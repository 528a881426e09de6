"""Spells that take a creature's turn, or part of it, out of its hands."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.models import Name
from fracas.offers import Order, carry_out
from fracas.questions import Option
from fracas_dnd5e import book, common, economy, lasting, movement, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import COMPASS, perils, walk
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import titled
from fracas_dnd5e.use import Use

_WINDS = ("north", "east", "south", "west")
_WAYS = {
    "random": "in a random direction",
    "away": "away from the source",
    "toward": "toward the source",
    "out": "away from its middle",
}
_POINTED = "compulsion way"


def _march(
    fight: Fight, me: Combatant, rank: Callable[[Cell], int], *, safely: bool = False
) -> None:
    if "prone" in me.conditions and not (rise := movement.stand_offer(fight, me)).why_not:
        carry_out(fight, Order(me, rise))
    walk(fight, me, rank, barred=perils(fight, me) if safely else 0)
    me.moved = max(me.moved, economy.movement(fight, me), economy.movement(fight, me, "fly"))


def _along(me: Combatant, way: str) -> Callable[[Cell], int]:
    (dx, dy), (x, y) = COMPASS[way], me.at
    return lambda at: abs((at[0] - x) * dy - (at[1] - y) * dx) - 2 * (at[0] * dx + at[1] * dy)


class March(Step):
    """The target spends its movement. `out` leads from the middle of the spell's area."""

    do: Literal["march"]
    way: Literal["random", "away", "toward", "out"]
    dash: bool = Field(default=False, description="It takes the Dash action too")
    safely: bool = Field(default=False, description="It enters no harmful area")

    def describe(self) -> str:
        route = ", by the safest route" * self.safely
        return f"must {'Dash' if self.dash else 'move'} {_WAYS[self.way]}{route}"


@performs(March)
def _perform_march(step: March, use: Use) -> None:
    fight, me = use.fight, use.target
    if step.way == "random":
        way = _WINDS[fight.roll(Dice.of(1, 4), "Direction", me).total - 1]
        _march(fight, me, _along(me, way))
        return
    if step.dash and not economy.cannot_pay(fight, me, "action"):
        economy.spend(fight, me, "action")
        common.take(fight, me, "dash")
    own = (z for z in fight.state.zones if z.params.get("spell") == use.params.get("spell"))
    zone = next(own, None) if step.way == "out" else None
    source, sign = Footprint(zones.centre(zone)) if zone else use.me, 1 - 2 * (step.way != "toward")
    _march(
        fight, me, lambda at: sign * distance(Footprint(at, me.size), source), safely=step.safely
    )


class LoseTurn(Step):
    do: Literal["lose-turn"]

    def describe(self) -> str:
        return "does nothing else this turn"


@performs(LoseTurn)
def _lose_turn(step: LoseTurn, use: Use) -> None:
    fight, me = use.fight, use.target
    me.pools["action"], me.attacks_made = 0, []
    me.moved = max(economy.movement(fight, me, mode) for mode in ("walk", "fly", "swim", "burrow"))
    fight.note(f"{me.name} {step.describe()}", me)


class Point(Step):
    do: Literal["point"]

    def describe(self) -> str:
        return "name the way that those you compel must go on their next turn"


@tailors(Point)
def _ask_way(step: Point, draft: Draft) -> None:
    draft.ask("way", "Direction", (Option(way, titled(way)) for way in COMPASS))


@performs(Point)
def _point(step: Point, use: Use) -> None:
    way = use.settings.get("way", "north")
    use.fight.note(f"{use.me.name} points {way}", use.me)
    for effect in use.fight.state.effects:
        if effect.params.get("link") == use.params.get("link"):
            effect.params[_POINTED] = way


class Compelled(Behaviour):
    behaviour: Literal["compelled"]
    name: Name = "Compelled"

    def describe(self) -> str:
        return "it must go the way that was last pointed, and then repeats the save"

    @on("turn-start")
    def go(self, c: Context) -> None:
        if way := c.held.params.pop(_POINTED, None):
            _march(c.fight, c.me, _along(c.me, str(way)), safely=True)
            if c.me.present:
                lasting.at_ending(c, book.REPEAT, "moved")


class SharedReaction(Behaviour):
    behaviour: Literal["shared-reaction"]
    name: Name = "Shared Reaction"

    def describe(self) -> str:
        return "its Reaction takes its master’s too"

    @on("acted")
    def charge(self, c: Context) -> None:
        use = c.moment.use
        if use.opportunity or use.action.cost == "reaction":
            c.source.pools["reaction"] = 0
