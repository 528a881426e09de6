"""Notices that the app is getting nowhere with a fight, which it then calls a draw."""

from typing import Any

from fracas.fight import AnyFight
from fracas.geometry.grid import Cells
from fracas.geometry.paths import Flood
from fracas.offers import Order

_FIRST_WATCHED = 3
"""The round. Many fights are over by then, and pay nothing."""
_FROZEN, _PATIENCE, _LONGEST = 2, 12, 40
"""In rounds. The middle one outlasts an effect of ten."""
_FAIR_TRIAL = 10
"""Attacks that should have landed. With that many, luck is not why they have come to nothing."""


class Lull:
    """Follows the rounds that the app plays in a row. It is no part of the fight's state.

    A side gets somewhere when an enemy's hit points are lower than ever, or the two are nearer than
    since the last such harm. Whoever uses something up, as on healing, starts the count afresh.
    """

    __slots__ = ("_gap", "_hp", "_landed", "_scene", "_still", "_stock", "_tried", "quiet", "round")

    def __init__(self) -> None:
        self.round = _FIRST_WATCHED - 1
        """The last that was looked at."""
        self.quiet = 0
        """Rounds since anyone got anywhere."""
        self._hp: dict[str, int] = {}
        self._stock: int | None = None
        self._gap: int | None = None
        self._scene: tuple[object, ...] = ()
        self._still = self._tried = 0
        self._landed = 0.0

    def count(self, order: Order[Any]) -> None:
        """Takes each order that is given while `quiet` is set."""
        if (offer := order.offer).role == "attack":
            aimed = offer.preview and order.targets and offer.preview(order, order.target)
            chance = aimed.chance if aimed and aimed.chance is not None else 1
            self._landed += chance
            self._tried = self.round if chance else self._tried

    def is_hopeless(self, fight: AnyFight) -> bool:
        """To be asked before the first order of each round after `round`."""
        self.round = fight.state.round
        if self._has_harmed(fight) or (self.quiet and self._has_spent(fight)):
            self.quiet, self._landed, self._gap, self._scene = 0, 0, None, ()
            return False
        before, self._scene = self._scene, _scene(fight)
        self._still = self._still + 1 if self._scene == before else 0
        if before and before[0] != self._scene[0] and self._has_closed_in(fight):
            self.quiet = 0
        self.quiet += 1
        idle = self.round - self._tried
        if self._still >= _FROZEN and idle > _FROZEN and not _may_recover(fight):
            return True
        is_proven = self._landed >= _FAIR_TRIAL or idle > _PATIENCE
        return self.quiet >= (_PATIENCE if is_proven else _LONGEST)

    def _has_harmed(self, fight: AnyFight) -> bool:
        lowest, found = self._hp, False
        for me in fight.creatures:
            hp = me.pools["hp"] if me.state == "up" else 0
            if hp < lowest.get(me.id, hp + 1):
                lowest[me.id], found = hp, True
        return found

    def _has_spent(self, fight: AnyFight) -> bool:
        stock = sum(sum(me.pools.values()) - me.pools["hp"] for me in fight.creatures)
        if self._stock is not None and stock >= self._stock:
            return False
        known, self._stock = self._stock is not None, stock
        self._hp = {me.id: me.pools["hp"] if me.state == "up" else 0 for me in fight.creatures}
        return known

    def _has_closed_in(self, fight: AnyFight) -> bool:
        gap, least = _gap(fight), self._gap
        self._gap = gap if least is None else min(gap, least)
        return least is not None and gap < least


def _scene(fight: AnyFight) -> tuple[object, ...]:
    """Where everyone stands, then all else that may be changing, such as an effect running out."""
    state = fight.state
    clocks = [each.until for each in state.effects] + [each.until for each in state.zones]
    return (
        [(me.at, me.height) for me in fight.creatures],
        [(me.state, me.conditions, {**me.pools}) for me in fight.creatures],
        [min(each.count, _PATIENCE) for each in clocks if each],
        [*state.open_doors],
    )


def _may_recover(fight: AnyFight) -> bool:
    """Whether anyone has spent something that could come back, or awaits the end of something."""
    meters = (
        each for me in fight.creatures if me.present for each in fight.rules.meters(fight, me)
    )
    spent = (each.value < each.maximum and each.id != "hp" and not each.turn for each in meters)
    return bool(fight.state.reminders) or any(spent)


def _gap(fight: AnyFight) -> int:
    """The steps from each creature to its nearest enemy, added up, with every door open."""
    board, total = fight.field.board(range(len(fight.field.map.doors))), 0
    held: dict[str, Cells] = {}
    for me in fight.creatures if not fight.theater else ():
        if me.state == "up":
            held[me.side] = held.get(me.side, 0) | board.grid.one(me.at)
    for side, own in held.items():
        others = 0
        for each, cells in held.items():
            others |= cells * (each != side)
        rings = Flood(board, others, rough_cost=1).rings
        total += sum(steps * (ring & own).bit_count() for steps, ring in enumerate(rings))
    return total
