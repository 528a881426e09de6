"""A fight's bottom layer: its state, its log, and the changes to pools that a forecast counts."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Any, Generic

from fracas import events
from fracas.events import Event
from fracas.state import C, F, State


class _Anything:
    def __contains__(self, key: object) -> bool:
        return True


_ANYTHING = _Anything()


class Ledger(Generic[C, F]):
    def __init__(self, state: State[C, F]) -> None:
        self.state = state
        self.flow = state.flow
        self.creatures = state.creatures
        self.by_id = {creature.id: creature for creature in state.creatures}
        self.log: list[Event] | None = None
        self.listeners: dict[Any, Any] = {}
        """The hooks' index of bystanders."""
        self.memo: Any = None
        """An index of the ruleset's own."""
        self.at_work: Container[str] = _ANYTHING
        """The keys of the rules that anyone here may have, once the ruleset has narrowed them.

        A hot path tests it to skip the rest. `forget` resets all three.
        """
        self.kept: dict[Any, Any] = {}
        """What a ruleset has worked out that no change in the fight can put out of date."""
        self.rivals: tuple[C, C] | None = None
        """Two who were last seen up and on different sides, to save looking for others."""
        self.turns = 0
        self.attacks = 0
        """Rules add one for each attack roll."""
        self.dealt, self.taken = defaultdict[str, int](int), defaultdict[str, int](int)
        self.fallen: set[str] = set()
        """These three count from when this object was made, for a forecast."""

    def forget(self) -> None:
        """For when a creature, a condition or a zone has come, gone or changed."""
        self.listeners.clear()
        self.memo, self.at_work = None, _ANYTHING

    def enemies(self, me: C) -> list[C]:
        """Those of other sides who are still up."""
        return [c for c in self.creatures if c.side != me.side and c.state == "up"]

    def allies(self, me: C) -> list[C]:
        """The others of its side who are still up."""
        return [c for c in self.creatures if c.side == me.side and c.state == "up" and c is not me]

    def emit(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)

    def note(self, text: str, by: C | None = None, *, ruling: bool = False) -> None:
        if self.log is not None:
            self.log.append(events.Note(by.id if by else None, text, ruling))

    def phase(self, text: str) -> None:
        if self.log is not None:
            self.log.append(events.Phase(None, text))

    def narrow_heading(self, me: C, listed: Sequence[C], affected: Sequence[C]) -> None:
        """If its latest card lists just those creatures, let it name only the affected ones."""
        cards = (event for event in reversed(self.log or ()) if isinstance(event, events.Acted))
        card = next((each for each in cards if each.by == me.id), None)
        if card and card.targets == [each.id for each in listed]:
            card.targets = [each.id for each in listed if each in affected]

    def hurt(
        self,
        target: C,
        amount: int,
        by: C | None,
        kind: str = "",
        *,
        note: str = "",
        lost: int | None = None,
        floor: int = 0,
    ) -> None:
        """Take damage off `hp`; or take `lost`, where damage is not hit points one for one."""
        left = target.pools["hp"] - (amount if lost is None else lost)
        target.pools["hp"] = left if left > floor else floor
        self.taken[target.id] += amount
        if by:
            self.dealt[by.id] += amount
            by.hidden = by.hidden and target.side == by.side
        if left <= 0:
            self.fallen.add(target.id)
        if self.log is not None:
            self.log.append(events.Damaged(by.id if by else None, target.id, amount, kind, note))

    def restore(self, target: C, amount: int, maximum: int, by: C | None) -> None:
        """Add to `hp`, up to the maximum."""
        gained = max(0, min(amount, maximum - target.pools["hp"]))
        target.pools["hp"] += gained
        self.emit(events.Healed(by.id if by else None, target.id, gained))

    def change(
        self, who: C | None, pool: str, amount: int, phrase: str, *, maximum: int | None = None
    ) -> int:
        """Add to a pool of a creature or of the fight, within its bounds; return the real change.

        `phrase` follows the creature's name in the log, with `{}` for the size of the change.
        """
        pools = who.pools if who else self.state.pools
        left = max(0, pools[pool] + amount)
        if maximum is not None and amount > 0:
            left = max(pools[pool], min(left, maximum))
        change, pools[pool] = left - pools[pool], left
        if change and self.log is not None:
            owner, said = who.id if who else None, phrase.replace("{}", str(abs(change)))
            self.log.append(events.PoolChanged(owner, owner, pool, change, left, said))
        return change
