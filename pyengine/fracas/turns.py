"""An order and a cursor, for games in which creatures take turns one after another."""

from dataclasses import dataclass, field

from fracas.display import Slot
from fracas.fight import Fight
from fracas.state import C, F, Saved


@dataclass(slots=True)
class TurnOrder(Saved):
    """A ruleset's flow, or the base of it."""

    order: list[str] = field(default_factory=list)
    """Everyone, the dead included, so that a death or a return shifts nobody's turn."""
    current: str | None = None
    """The turn belongs to a creature, not to a place in the order."""
    under_way: bool = False
    """Whether that creature's turn has yet to end."""

    def acting(self, fight: Fight[C, F]) -> list[C]:
        if self.under_way and self.current and (me := fight.by_id[self.current]).state == "up":
            return [me]
        return []

    def insert(self, fight: Fight[C, F], newcomer: C) -> None:
        """Put it before the first with a lower initiative. Whose turn it is does not change."""
        score, others = newcomer.initiative or 0, [fight.by_id[each] for each in self.order]
        lower = (n for n, other in enumerate(others) if (other.initiative or 0) < score)
        self.order.insert(next(lower, len(others)), newcomer.id)

    def to_come(self) -> list[str]:
        """Whose turns have yet to begin in this round."""
        return self.order[self.order.index(self.current) + 1 :] if self.current else self.order

    def pass_on(self, fight: Fight[C, F]) -> C:
        """Give the turn to the next, who may be dead. Between rounds, announce `round-end`."""
        place = (self.order.index(self.current) + 1) % len(self.order) if self.current else 0
        if not place:
            if self.current:
                fight.announce("round-end")
            fight.state.round += 1
            fight.phase(f"Round {fight.state.round}")
        self.current = self.order[place]
        me = fight.by_id[self.current]
        self.under_way = me.present
        return me

    def slots(self, fight: Fight[C, F]) -> tuple[Slot, ...]:
        """Everyone with their initiative, and last those who have yet to roll for a place."""
        listed = [fight.by_id[each] for each in dict.fromkeys([*self.order, *fight.by_id])]
        now = self.order.index(self.current) if self.current else 0
        return tuple(
            Slot(me.id, "" if me.initiative is None else str(me.initiative), place < now)
            for place, me in enumerate(listed)
        )
