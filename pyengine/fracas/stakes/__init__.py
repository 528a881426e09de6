"""What an order stands to do to each of its targets: exact figures, from the real rules.

They are for one use, with every optional reaction or choice declined. No die is drawn, unless
the order goes too many ways to follow: its figures are then the means of some trials.
"""

from collections.abc import Container, Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from operator import add
from typing import Any

from fracas.arena import Arena
from fracas.offers import Order, Preview, Targets
from fracas.stakes.courses import Detail, Unrolled
from fracas.stakes.knowledge import FEW_ROWS, MANY_ROWS, Coarse, Unfathomable
from fracas.stakes.rehearsal import Rehearsal, is_critical, resolutions
from fracas.stakes.rewinding import Bookmark
from fracas.stakes.unknown import as_sum
from fracas.state import Creature
from fracas.table import Table

MOST_RUNS = 500
"""An order that can go more ways than this, for targets that are linked, is tried instead."""
TRIALS = 1000


@dataclass(slots=True)
class Stakes:
    damage: float = 0
    """Expected, misses and saves included."""
    lost: float = 0
    """The hit points that this is expected to cost, whether or not it has that many."""
    drop: float = 0
    """The chance that it is brought to 0 hit points, put down or killed."""
    critical: float = 0
    """The chance that the actor's first roll is a critical."""
    chance: float | None = None
    """The preview's; with rerolls that are never declined, where one roll settles it."""
    trials: int = 0
    """How many the figures were estimated from; none, if they are exact."""


class _Linked(BaseException):
    """What happens to one target reaches another."""


class Reckoning:
    """The work for one checked order, on a copy of the fight. `work` runs the rules bit by bit."""

    def __init__(self, arena: Arena, snapshot: bytes, order: Order[Any]) -> None:
        self.found: dict[str, Stakes] = {}
        """By id, once the work is done. A target is left out if a rule fails on it."""
        self._previews: dict[str, Preview] = {}
        self.work = self._work(arena, snapshot, order)

    def _work(self, arena: Arena, snapshot: bytes, given: Order[Any]) -> Iterator[None]:
        self._fight = Unrolled(arena, snapshot)
        yield
        order = self._order = self._fight.own(given)
        yield
        targets = list(dict.fromkeys(order.targets))
        if not targets or not order.offer.preview:
            return
        for target in targets:
            self._previews[target.id] = order.offer.preview(order, target)
            yield
        found = yield from self._exact(targets)
        if left := [each.id for each in targets if each.id not in found]:
            with suppress(Exception):  # taking the order will report it
                found |= yield from self._estimate(
                    left, resolutions(arena, snapshot, order, TRIALS)
                )
        self.found = {each.id: found[each.id] for each in targets if each.id in found}

    def _estimate(
        self, targets: Sequence[str], trials: Iterator[Rehearsal]
    ) -> Generator[None, None, dict[str, Stakes]]:
        sums = {who: [0, 0, 0, 0] for who in targets}
        for fight in trials:
            critical = is_critical(fight.first_test(self._order.actor))
            for who, had in sums.items():
                more = fight.taken[who], fight.lost[who], fight.dropped(who), critical
                had[:] = map(add, had, more)
            yield
        means = {who: [each / TRIALS for each in had] for who, had in sums.items()}
        return {
            who: Stakes(damage, lost, drop, critical, self._previews[who].chance, TRIALS)
            for who, (damage, lost, drop, critical) in means.items()
        }

    def _exact(self, targets: Sequence[Creature[Any]]) -> Generator[None, None, dict[str, Stakes]]:
        order, aim = self._order, self._order.offer.aim
        alone = all(preview.alone for preview in self._previews.values())
        shared_out = isinstance(aim, Targets) and (aim.repeat or aim.count == 2)
        start = Bookmark(self._fight)  # after the previews, which fill the rules' caches
        if len(targets) > 1 and alone and not shared_out:
            with suppress(_Linked):
                found, covered = dict[str, Stakes](), self._fight.board.grid.covered
                for target in targets:
                    if not (
                        own := (
                            yield from self._follow([target], order.area & covered(target), start)
                        )
                    ):
                        break  # the rest would fare no better
                    found |= own
                return found
        return (yield from self._follow(order.targets, order.area, start))

    def _follow(
        self, targets: Sequence[Creature[Any]], area: int, start: Bookmark
    ) -> Generator[None, None, dict[str, Stakes]]:
        """Begins again whenever a rule needs the dice in more detail."""
        detail = Detail(FEW_ROWS)
        while True:
            try:
                return (yield from self._add_up(targets, area, start, detail))
            except Coarse as coarse:
                if coarse.term:
                    detail.apart += (coarse.term,)
                elif detail.most_rows < MANY_ROWS:
                    detail.most_rows = MANY_ROWS
                else:
                    return {}
            except (Unfathomable, Exception):  # a rule needed a real number, say for a cell
                return {}

    def _add_up(
        self, targets: Sequence[Creature[Any]], area: int, start: Bookmark, detail: Detail
    ) -> Generator[None, None, dict[str, Stakes]]:
        fight, order = self._fight, self._order
        found = {target.id: Stakes() for target in targets}
        settled = {who: dict.fromkeys((True, False, None), 0.0) for who in found}
        others = {other: other.conditions for other in order.targets if other.id not in found}
        sheltering = bool(others) and self._shelters(targets[0])
        courses = fight.courses(order, targets, area, start, detail, to_the_end=bool(others))
        with closing(courses):
            for runs, (course, is_first, ended) in enumerate(courses):
                if runs >= MOST_RUNS:
                    raise Unfathomable
                dropped = [who for who in found if ended and fight.dropped(who)]  # it may fork
                if (dropped and sheltering) or self._reaches(others, found):
                    raise _Linked
                share, test = course.chance, fight.first_test(order.actor)
                for who, stakes in found.items():
                    if is_first:
                        stakes.critical += share * is_critical(test)
                        settled[who][fight.came_off(order, who, self._previews[who])] += share
                    if ended:
                        stakes.damage += share * course.known.mean(as_sum(fight.taken[who]))
                        stakes.lost += share * course.known.mean(as_sum(fight.lost[who]))
                        stakes.drop += share * (who in dropped)
                yield
        for who, stakes in found.items():
            stakes.chance = self._previews[who].chance if settled[who][None] else settled[who][True]
        return found

    def _shelters(self, target: Creature[Any]) -> bool:
        """Whether it has an aura over a friend whose turn to be struck comes after its own."""
        fight, listed = self._fight, self._order.targets
        later = (each for each in listed[listed.index(target) + 1 :] if each.side == target.side)
        return any(zone.around == target.id for each in later for zone in fight.zones_at(each))

    def _reaches(
        self, others: Mapping[Creature[Any], tuple[str, ...]], own: Container[str]
    ) -> bool:
        """Whether the course has touched targets that were left out, which had those conditions."""
        fight, me = self._fight, self._order.actor
        cut_short = me.id in fight.fallen and me.id not in own
        return any(
            cut_short
            or other.id in fight.lost
            or other.id in fight.fallen
            or (other is not me and other.conditions != had)
            for other, had in others.items()
        )


def stakes(table: Table, order: Order[Any]) -> dict[str, Stakes]:
    """For each target of a checked order, by id."""
    reckoning = Reckoning(table.arena, table.arena.snapshot(table.fight), order)
    for _ in reckoning.work:
        pass
    return reckoning.found
