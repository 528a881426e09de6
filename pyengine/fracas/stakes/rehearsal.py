"""A private copy of a fight, on which one order is carried out again and again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fracas.arena import Arena
from fracas.dice import Dice
from fracas.events import Modifier, Roll
from fracas.fight import AnyFight, Fight
from fracas.offers import Order, Preview, own_offers
from fracas.questions import NO, Question
from fracas.stakes.rewinding import Bookmark
from fracas.state import Creature
from fracas.tape import Seats, Tape

_SEED = 2**48
"""Above any that a fight is dealt."""


class _Declining(Tape):
    """Turns down whatever is optional, and takes the advice on the rest."""

    def faces(self, fight: AnyFight, dice: Dice, drawn: list[list[int]], *_: Any) -> Any:
        return drawn

    def answer(self, fight: AnyFight, who: Creature[Any], question: Question) -> str:
        return NO if question.optional else question.advice


def is_critical(test: Roll | None) -> bool:
    return bool(test and test.tone == "critical")


class Rehearsal(Fight[Any, Any]):
    """It has no queued dice, so it cannot give away a coming roll."""

    def __init__(self, arena: Arena, snapshot: bytes) -> None:
        super().__init__(arena, arena.restore(snapshot).state)
        self.state.dice = {}
        self.tape = _Declining([], Seats())
        self.lost = defaultdict[str, int](int)
        """Hit points, which are not always the damage taken."""
        self.rolls: tuple[Roll, ...] = ()
        self._began = {me.id: (me.state, me.pools["hp"]) for me in self.creatures}

    def own(self, order: Order[Any]) -> Order[Any]:
        """A checked order of the real fight, as given in this one."""
        me = self.by_id.get(order.actor.id, self.gm)
        is_plain = not self.theater and me is not self.gm  # so the listing can stop part-way
        listed = self.rules.offers(self, me) if is_plain else own_offers(self, me)
        offer = next(each for each in listed if each.id == order.offer.id)
        return Order(
            me,
            offer.under(order.settings),
            [self.by_id[target.id] for target in order.targets],
            order.cell,
            dict(order.settings),
            order.waived,
            order.route,
            order.area,
        )

    def play(self, order: Order[Any], targets: Sequence[Creature[Any]], area: int) -> None:
        settings = dict(order.settings)
        given = Order(
            order.actor, order.offer, [*targets], order.cell, settings, order.waived, order.route
        )
        given.area = area
        self.begin_step()
        self.rules.see_through(self, given)

    def roll(
        self,
        dice: Dice,
        purpose: str,
        by: Any,
        modifiers: Iterable[Modifier] = (),
        *,
        target: Any = None,
        side: str = "",
    ) -> Roll:
        made = super().roll(dice, purpose, by, modifiers, target=target, side=side)
        self.rolls += (made,)
        return made

    def hurt(self, target: Any, amount: int, *given: Any, **named: Any) -> None:
        lost = named.get("lost")
        self.lost[target.id] += amount if lost is None else lost
        super().hurt(target, amount, *given, **named)

    def dropped(self, who: str) -> bool:
        """One that clings on at 1 hit point has not; nor has one that was at 0 and is no worse."""
        me, (state, had) = self.by_id[who], self._began[who]
        return who in self.fallen and (me.state != state or had > 0 >= me.pools["hp"])

    def first_test(self, by: Creature[Any]) -> Roll | None:
        """The first of its rolls that was judged against a number."""
        return next((roll for roll in self.rolls if roll.by == by.id and roll.result), None)

    def came_off(self, order: Order[Any], who: str, preview: Preview) -> bool | None:
        """Whether what the preview gives a chance of has happened, if one roll shows that."""
        if preview.verb == "to hit":
            test = self.first_test(order.actor)
            is_alone = all(target.id == who for target in order.targets)
            return test.tone in ("success", "critical") if test and is_alone else None
        if preview.verb.startswith("to fail") and preview.chance and preview.chance < 1:
            test = self.first_test(self.by_id[who])
            return test.tone == "failure" if test else None
        return None


def resolutions(
    arena: Arena, snapshot: bytes, order: Order[Any], trials: int, *, afresh: bool = False
) -> Iterator[Rehearsal]:
    """The fight after each, with all of the order's targets. `afresh` loads it anew each time.

    Their dice owe nothing to the fight's own seed.
    """
    start = None
    for trial in range(trials):
        if start and not afresh:
            start.rewind()
        else:
            fight = Rehearsal(arena, snapshot)
            own = fight.own(order)
            if own.offer.preview:  # which fills the caches that a bookmark keeps
                own.offer.preview(own, own.target)
            start = Bookmark(fight)
        fight.state.seed, fight.state.step = _SEED, fight.state.step + trial
        fight.play(own, own.targets, own.area)
        yield fight
