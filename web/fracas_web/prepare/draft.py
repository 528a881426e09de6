"""An encounter being put together. It is the file's own JSON, valid after every change."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import count, islice
from typing import Any

import fracas
from fracas import own_conditions, packs, registry
from fracas.arena import Arena
from fracas.content import Homebrew, Library
from fracas.encounter import RESERVED
from fracas.errors import unknown
from fracas.fight import AnyFight
from fracas.geometry.board import Battlefield, Board
from fracas.geometry.grid import Cell, Footprint
from fracas.geometry.maps import Map
from fracas.models import reading
from fracas.movement import spread

SIDES = ("party", "foes", "others")


class Draft:
    """Each change raises `FracasError`, and changes nothing, if the result would be invalid.

    Its `homebrew` is all that the user has for the game.
    """

    library: Library

    def __init__(self, written: dict[str, Any]) -> None:
        self.written: dict[str, Any] = {}
        self.fight: AnyFight | None = None
        self._accept(written)

    @staticmethod
    def blank(ruleset_id: str, profile: str, homebrew: packs.Written) -> "Draft":
        return Draft(
            {
                "ruleset": ruleset_id,
                "profile": profile,
                "name": "New encounter",
                "map": {"width": 20, "height": 14, "ground": "grass"},
                "creatures": [],
                "played_by_app": ["foes"],
                "homebrew": homebrew,
            }
        )

    def _accept(self, written: dict[str, Any], library: Library | None = None) -> None:
        game = registry.ruleset(written["ruleset"])
        with reading("map"):
            drawn = Map.model_validate(written["map"])
        rules = game(written.get("profile"), written.get("variants", ()))
        same = written["homebrew"] is self.written.get("homebrew")
        library = library or (self.library if same else rules.library(written["homebrew"]))
        with reading("scene"):
            rules.scene_type.model_validate(written.get("scene", {}), context=library)
        fight = None
        for placed in written["creatures"]:
            if placed["side"] not in SIDES:  # only a backup that was edited can bring one
                raise unknown("side", str(placed["side"]), SIDES)
        if written["creatures"]:
            fight = Arena(self._encounter(written | {"theater": False}, {}), library).fight(0)
        self.written, self.map, self.rules = written, drawn, rules
        self.library, self.fight = library, fight

    @staticmethod
    def _encounter(written: dict[str, Any], homebrew: packs.Written) -> fracas.Encounter:
        sides = {placed["side"] for placed in written["creatures"]}
        played = [side for side in written["played_by_app"] if side in sides]
        order = {side: place for place, side in enumerate(SIDES)}
        # The hidden are numbered last, or a gap in the numbers would tell the players of them.
        listed = sorted(
            written["creatures"], key=lambda c: (order.get(c["side"], 9), bool(c.get("hidden")))
        )
        written = {key: value for key, value in written.items() if key != "records"}
        with reading():
            return fracas.Encounter.model_validate(
                written | {"played_by_app": played, "creatures": listed, "homebrew": homebrew}
            )

    def encounter(self) -> fracas.Encounter:
        if len({placed["side"] for placed in self.written["creatures"]}) < 2:
            raise fracas.Refused("add at least one creature to each of two sides")
        written = self.written
        named = [written.get("scene"), *(placed["from"] for placed in written["creatures"])]
        named += self.library.ids(own_conditions.KIND)  # any may be given in the fight
        portraits = {k: name for k, name in written.get("portraits", {}).items() if k in named}
        written = written | {"portraits": portraits}
        return self._encounter(written, packs.used(written["homebrew"], named))

    def change(self, **fields: Any) -> None:
        self._accept(self.written | fields)

    def set_map(self, written: dict[str, Any], *, evict: bool = False) -> None:
        """With `evict`, those that it has no room for are taken off; otherwise it is refused."""
        with reading("map"):
            drawn = Map.model_validate(written)
        placed = _settled(self.written["creatures"], drawn, self.library, evict=evict)
        self.change(map=written, creatures=placed)

    def add(self, member: dict[str, Any], side: str, count: int = 1) -> None:
        used = [*RESERVED, *(placed["id"] for placed in self.written["creatures"])]
        ids = islice(_unused(member["id"], used), count)
        placed = [member | {"id": each, "side": side} for each in ids]
        self.change(
            creatures=_settled([*self.written["creatures"], *placed], self.map, self.library)
        )

    def add_party(self, party: fracas.Party, side: str) -> None:
        """Those of it who are here already keep their places, and come as they are now."""
        before, brought = self.written, party.model_dump(mode="json")
        try:
            self.take(brought["homebrew"])
            for member in brought["members"]:
                if any(_is_same(member, placed) for placed in self.written["creatures"]):
                    self.edit(member["id"], **member)
                else:
                    self.add(member, side)
            self.change(pools=brought["pools"], sources=brought["sources"])
        except fracas.FracasError:
            self._accept(before)
            raise

    def muster(self, party: fracas.Party, side: str, record_id: str) -> None:
        """Add a saved party. If it was added before, whoever it has since lost is taken away."""
        earlier, *ids = self.recalled("party").split() or [""]
        now = [member.id for member in party.members]
        self.add_party(party, side)
        lost = set(ids) - set(now) if earlier == record_id else ()
        self.change(creatures=[c for c in self.written["creatures"] if c["id"] not in lost])
        self.remember(party=" ".join([record_id, *now]))

    def take(self, brought: Homebrew) -> None:
        """Add the entries, or replace those with their ids."""
        if brought:
            homebrew, library = packs.laid_over(self.rules, self.written["homebrew"], brought)
            placed = _settled(self.written["creatures"], self.map, library)  # one may have grown
            self._accept(self.written | {"homebrew": homebrew, "creatures": placed}, library)

    def keep(self, kind: str, entry: dict[str, Any]) -> str:
        """Take one entry, and return its id."""
        entry_id = self.library.read(kind, entry).id
        self.take({kind: [entry | {"id": entry_id}]})
        return entry_id

    def unused_id(self, wanted: str) -> str:
        return next(_unused(wanted, self.library.ids("creatures")))

    def remember(self, **record_ids: str) -> None:
        """Which saved records it came from."""
        self.written = self.written | {"records": self.written.get("records", {}) | record_ids}

    def recalled(self, kind: str) -> str:
        return str(self.written.get("records", {}).get(kind, ""))

    def edit(self, *ids: str, **fields: Any) -> None:
        listed = self.written["creatures"]
        self.change(creatures=[c | fields if c["id"] in ids else c for c in listed])

    def remove(self, creature_id: str) -> None:
        self.change(creatures=[c for c in self.written["creatures"] if c["id"] != creature_id])


def _is_same(member: dict[str, Any], placed: dict[str, Any]) -> bool:
    """A sheet's id changes when it is first altered, and its owner's name does not."""
    named = member["name"] and placed.get("name") in (member["name"], None)
    return member["id"] == placed["id"] and bool(named or member["from"] == placed["from"])


def _unused(wanted: str, used: list[str]) -> Iterator[str]:
    taken = {name.casefold() for name in used}
    names = (wanted[:70] if n == 1 else f"{wanted[:70]}-{n}" for n in count(1))
    return (name for name in names if name.casefold() not in taken)


def _free_place(board: Board, taken: int, size: int, side: str) -> Cell | None:
    grid = board.grid
    across, down = {"party": (0.25, 0.5), "foes": (0.7, 0.5)}.get(side, (0.5, 0.15))
    x, y = home = (int(grid.width * across), int(grid.height * down))
    free = board.gait(size).places & ~grid.touching(taken, size)
    for reach in range(1, max(grid.width, grid.height) + 1):
        if near := free & grid.box(x - reach // 2, y - reach, x + reach // 2, y + reach):
            return min(grid.unpack(near), key=lambda at: spread(at, home))
    return next(grid.unpack(free), None)


def _settled(
    creatures: list[dict[str, Any]], drawn: Map, library: Library, *, evict: bool = False
) -> list[dict[str, Any]]:
    """The creatures, with those that have no place or do not fit moved to their side's end."""
    board, taken, waiting = Battlefield(drawn).board(()), 0, []
    creatures = deepcopy(creatures)
    for placed in creatures:
        size = library.creature(placed["from"]).footprint
        body = Footprint(tuple(placed.get("at", (-1, -1))), size)
        if board.fits(body.at, size) and not board.grid.covered(body) & taken:
            taken |= board.grid.covered(body)
        else:
            waiting.append((placed, size))
    for placed, size in waiting:
        if place := _free_place(board, taken, size, placed["side"]):
            placed["at"] = place
            taken |= board.grid.covered(Footprint(place, size))
        elif evict:
            creatures.remove(placed)
        else:
            name = placed.get("name") or library.creature(placed["from"]).name
            raise fracas.Refused(f"there is no room on this map for {name}")
    return creatures
