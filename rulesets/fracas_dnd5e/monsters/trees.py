"""What dryads and treants do with the trees on the map. With no map, the game master judges."""

from functools import lru_cache
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.board import Battlefield
from fracas.geometry.grid import Body, Cell, Footprint, distance
from fracas.movement import spread
from fracas_dnd5e import forced, lasting, summons
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import afflict
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_LEASH = 120
"""Feet that an animated tree may stray."""


@lru_cache(maxsize=8)
def standing(field: Battlefield) -> tuple[Cell, ...]:
    return tuple(cell for cell, kind in field.map.terrain() if kind.name == "tree")


def _near(fight: Fight, body: Body, feet: int) -> list[Cell]:
    return [at for at in standing(fight.field) if distance(body, Footprint(at)) * CELL <= feet]


def _exits(fight: Fight, me: Combatant, feet: int) -> list[Cell]:
    ways_in = _near(fight, me, CELL)
    return [out for at in ways_in for out in _near(fight, Footprint(at), feet) if out != at]


@predicate("tree-within", "{who} [has/lacks] a tree within {} ft", str.isdecimal)
def _tree_within(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    return c.fight.theater or bool(who and _near(c.fight, who, int(words[0])))


@predicate("between-trees", "{who} [is/is not] by a tree with another within {} ft", str.isdecimal)
def _between_trees(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    return c.fight.theater or bool(who and _exits(c.fight, who, int(words[0])))


class TreeStride(Step):
    do: Literal["tree-stride"]
    feet: Feet

    def describe(self) -> str:
        return f"teleports to beside the nearest tree to there, up to {self.feet} ft from its own"


@performs(TreeStride)
def _stride(step: TreeStride, use: Use) -> None:
    fight, me, grid = use.fight, use.me, use.fight.board.grid
    beside = 0
    for tree in _exits(fight, me, step.feet):
        beside |= grid.around(Footprint(tree), 1, me.size)
    free = beside & fight.board.gait(me.size).places & ~grid.touching(fight.occupied(me), me.size)
    if free and (wanted := use.cell):
        forced.teleport(fight, me, min(grid.unpack(free), key=lambda at: spread(at, wanted)))


class Animate(Step):
    """The trees nearest to the spot aimed at become mindless copies of the user."""

    do: Literal["animate"]
    count: int = Field(ge=1, le=4)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            f"up to {self.count} trees fight as it does, while it lives and is within {_LEASH} ft"
        )


@performs(Animate)
def _animate(step: Animate, use: Use) -> None:
    fight, me, spot = use.fight, use.me, use.cell or use.me.at
    trees = [spot] * step.count if fight.theater else _near(fight, me, use.action.furthest)
    dull = [
        {"on": "score", "of": [of], "dice": str(1 - me.stats.scores[of])} for of in ("int", "cha")
    ]
    roots = {"do": "remove", "conditions": ["summoned"]}
    strays = {
        "on": "turn-end",
        "whose": "anyone",
        "when": [f"not source.within:{_LEASH}"],
        "steps": [roots],
    }
    for tree in sorted(trees, key=lambda at: spread(at, spot))[: step.count]:
        if made := summons.summon(fight, me, me.stats.id, tree):
            made.pools |= {use.action.key: 0} if use.action.stock else {}
            lasting.impose(fight, made, "summoned", me, params={"bound": 1})
            afflict(
                fight, me, made, "Animated", icon="evil-tree", modifiers=dull, triggers=[strays]
            )


@foretells(Animate)
def _worth_animating(step: Animate, use: Use) -> float:
    return 0 if use.fight.theater else use.me.stats.hp
