"""For tests of rules: set a scene, play it through the public commands, and look."""

from typing import Any

from fracas import documents
from fracas.encounter import Encounter
from fracas.events import Roll
from fracas.offers import Offer, Order, Preview
from fracas.saves import Save
from fracas.table import Table


class Scene:
    """Add creatures, then `play`. A scripted die that is left unused fails the test."""

    def __init__(self, ruleset: str, *, map: dict[str, Any] | None = None, **fields: Any) -> None:
        drawn = {"width": 20, "height": 20} | (map or {})
        self._written = {"ruleset": ruleset, "seed": 1, "map": drawn, **fields}
        self._placed: list[dict[str, Any]] = []
        self._homebrew: list[dict[str, Any]] = []
        self._table: Table | None = None

    def add(
        self, id: str, block: str | dict[str, Any], side: str, at: tuple[int, int], **fields: Any
    ) -> None:
        """`block` is a built-in creature's id, or a stat block written out."""
        if isinstance(block, dict):
            self._homebrew.append({"id": id, "name": id.title(), **block})
            block = id
        self._placed.append({"id": id, "from": block, "side": side, "at": at, **fields})

    @property
    def table(self) -> Table:
        if self._table is None:
            made = {"creatures": self._placed, "homebrew": {"creatures": self._homebrew}}
            self._table = Table(Encounter.model_validate(self._written | made))
        return self._table

    def play(self, *lines: str, **dice: list[int]) -> None:
        """Queue dice, such as `d20=[15]`, and play the lines. With none, just start the fight."""
        table = self.table
        for die, faces in dice.items():
            table.do(f"dice {die} {' '.join(map(str, faces))}")
        table.start()
        for line in lines:
            table.do(line)
        unused = {f"d{n}": q.faces for n, q in table.fight.state.dice.items() if not q.always}
        if unused and not table.asking:
            raise AssertionError(f"dice left unused: {unused}")

    def reload(self) -> None:
        """Save the fight as text and open it again."""
        saved = documents.parse(documents.dump(self.table.save()))
        assert isinstance(saved, Save)
        self._table = Table(saved)

    def __getitem__(self, creature_id: str) -> Any:
        return self.table[creature_id]

    def badges(self, creature_id: str) -> set[str]:
        """The conditions and statuses on its token."""
        return {badge.id for badge in self.table.view().tokens[creature_id].badges}

    @property
    def acting(self) -> list[str]:
        return [creature.id for creature in self.table.acting]

    @property
    def question(self) -> tuple[str | None, list[str]] | None:
        """Who is being asked, and the options."""
        asking = self.table.asking
        return (asking.who, [o.id for o in asking.question.options]) if asking else None

    @property
    def rolls(self) -> list[Roll]:
        return [event for event in self.table.log if isinstance(event, Roll)]

    def offer(self, creature_id: str, offer_id: str) -> Offer[Any]:
        return next(offer for offer in self.table.offers(creature_id) if offer.id == offer_id)

    def preview(self, creature_id: str, offer_id: str, target_id: str, **settings: str) -> Preview:
        offer, target = self.offer(creature_id, offer_id), self[target_id]
        assert offer.preview is not None
        return offer.preview(Order(self[creature_id], offer, [target], settings=settings), target)
