"""A fight's middle layer: the board, who stands where, and the zones on it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fracas import events
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas.geometry.paths import Flood
from fracas.geometry.sight import Cover
from fracas.ledger import Ledger
from fracas.state import C, F, State
from fracas.zones import Zone

if TYPE_CHECKING:
    from fracas.arena import Arena
    from fracas.ruleset import Ruleset

_SEATS = range(5, 240, 10)  # in theater of the mind
ARMS_LENGTH = 3
"""The longest reach, in cells, that counts as melee."""


class Ground(Ledger[C, F]):
    def __init__(self, arena: "Arena", state: State[C, F]) -> None:
        super().__init__(state)
        self._arena = arena
        self.rules: Ruleset[C, F] = arena.rules
        self._zone_cells: dict[Zone, tuple[object, Cells]] = {}
        self.staged: dict[str, Cell] = {}
        """In theater of the mind, the seats of those who are brought into range for a moment."""
        self._lay_map()

    def _lay_map(self) -> None:
        self.theater = self.state.parked is not None
        self.field = self._arena.void if self.theater else self._arena.field
        self.board = self.field.board(() if self.theater else self.state.open_doors)

    # Who is where

    def occupied(self, but: C | None = None) -> Cells:
        cells, covered = 0, self.board.grid.covered
        for creature in self.creatures:
            if creature is not but and creature.present and creature.id not in self.state.inside:
                cells |= covered(creature)
        return cells

    def within(self, cells: Cells) -> list[C]:
        covered = self.board.grid.covered
        return [c for c in self.creatures if covered(c) & cells and c.present]

    def sees(self, viewer: Body, target: Body) -> bool:
        return self.board.sight.sees(viewer, target)

    def cover(self, viewer: Body, target: Body, *, creatures: bool = False) -> Cover:
        """Cover from the map, and from `creatures` that are up if the game counts them."""
        bodies = [c for c in self.creatures if c.state == "up"] if creatures else ()
        return self.board.sight.cover(viewer, target, bodies)

    def out_of_reach(self, me: Body, target: Body, reach: int) -> str:
        """Why the target cannot be touched or shot at within `reach` cells; empty if it can.

        With no map, all are within any range that is longer than an arm's.
        """
        if self.theater and reach > ARMS_LENGTH:
            return ""
        if (apart := distance(me, target)) > reach:
            length = self.rules.length
            return f"out of range ({length(apart)} away, reaches {length(reach)})"
        return "" if self.board.sight.sees(me, target) else "behind total cover"

    def room_near(self, at: Cell, size: int, but: C | None = None) -> Cell | None:
        """The nearest free place for a footprint, on this side of any wall if there is one."""
        grid, (x, y) = self.board.grid, at
        free = self.board.gait(size).places & ~grid.touching(self.occupied(but), size)
        if near := Flood(self.board, grid.one(at), until=free, rough_cost=1).rings[-1] & free:
            return next(grid.unpack(near))
        return min(grid.unpack(free), key=lambda c: abs(c[0] - x) + abs(c[1] - y), default=None)

    # Changes

    def acted(self, me: C, action: str, targets: Sequence[C] = (), area: Cells = 0) -> None:
        """Head a card in the log. A command does this itself, unless its offer is `quiet`."""
        if self.log is not None:
            cells = [] if self.theater else list(self.board.grid.unpack(area))
            self.log.append(events.Acted(me.id, action, [t.id for t in targets], cells))

    def make_room(self, creature: C) -> None:
        """Move it aside if it has come back, or grown, where it does not fit."""
        at = self.room_near(creature.at, creature.size, but=creature)
        if at and at != creature.at:
            self.place(creature, at)

    def place(self, target: C, at: Cell, by: C | None = None) -> None:
        """Put it there without walking."""
        if not self.theater:
            self.emit(events.Moved(by.id if by else None, target.id, [target.at, at], ""))
        self.shift(target, at)

    def shift(self, target: C, at: Cell) -> None:
        """Change its place, and that of whoever is inside it, with nothing logged."""
        target.at = at
        for held, host in self.state.inside.items():
            if host == target.id:
                self.shift(self.by_id[held], at)

    def engulf(self, target: C, host: C) -> None:
        """From now on it shares the host's space, takes up no room, and moves with the host."""
        outer: str | None = host.id
        while outer:
            if outer == target.id:
                return
            outer = self.state.inside.get(outer)
        self.state.inside[target.id] = host.id
        self.place(target, host.at, host)

    def release(self, target: C) -> None:
        """Put it in the nearest free place. This follows by itself when the host is gone."""
        if self.state.inside.pop(target.id, None):
            self.make_room(target)

    def set_theater(self, wanted: bool) -> None:
        """Put the map away, or bring it back with everyone where they stood."""
        state, parked = self.state, self.state.parked
        if wanted == self.theater:
            return
        state.parked = {me.id: me.at for me in self.creatures} if wanted else None
        self._lay_map()
        seats = ((x, y) for y in _SEATS for x in _SEATS)
        for me in self.creatures:
            me.at = parked.get(me.id) or next(iter(parked.values())) if parked else next(seats)
        for me in self.creatures[::-1]:
            if me.present and me.id not in state.inside:
                at = self.room_near(me.at, me.size, but=me) if parked else None
                self.shift(me, at or me.at)

    def seated(self, me: C) -> Body:
        """Where it really is, even while it is staged."""
        return Footprint(self.staged[me.id], me.size) if me.id in self.staged else me

    def seat(self, me: C) -> None:
        """In theater of the mind, put it where it is near nobody, and in no zone."""
        grid, taken = self.board.grid, self.occupied(but=me)
        for zone in self.state.zones:
            taken |= 0 if zone.around == me.id else self.zone_cells(zone)
        seats = (Footprint((x, y)) for y in _SEATS for x in _SEATS)
        self.shift(me, next((s.at for s in seats if not taken & grid.around(s, 8)), me.at))

    def set_door(self, index: int, is_open: bool) -> None:
        others = [door for door in self.state.open_doors if door != index]
        self.state.open_doors = sorted([*others, index]) if is_open else others
        self.board = self.field.board(self.state.open_doors)

    # Zones

    def add_zone(self, zone: Zone) -> Zone:
        self.state.zones.append(zone)
        self.forget()
        self.note(f"{zone.name} appears", self.by_id.get(zone.source or ""))
        return zone

    def end_zone(self, zone: Zone) -> None:
        self.state.zones.remove(zone)
        self.forget()
        self._zone_cells.pop(zone, None)
        self.note(f"{zone.name} ends")

    def zone_cells(self, zone: Zone) -> Cells:
        board = self.board
        owner = self.seated(self.by_id[zone.around]) if zone.around in self.by_id else None
        key = (board, owner.at, owner.size, zone.reach) if owner else (board, zone.cells)
        known = self._zone_cells.get(zone)
        if known is None or known[0] != key:
            if owner:
                cells = area(board, Shape("emanation", zone.reach), owner, owner.at)
                cells |= board.grid.covered(owner)
            else:
                cells = board.grid.pack(zone.cells)
            known = self._zone_cells[zone] = key, cells
        cells = known[1] & ~board.grid.pack(zone.gaps) if zone.gaps else known[1]
        return self._with_no_map(zone, cells) if self.theater else cells

    def _with_no_map(self, zone: Zone, cells: Cells) -> Cells:
        """An aura takes in those named for it, and being staged takes nobody into or out of it."""
        grid = self.board.grid
        cells |= grid.pack(zone.cells) if zone.around else 0
        for me in map(self.by_id.__getitem__, self.staged):
            is_in = cells & grid.covered(self.seated(me))
            cells = cells | grid.covered(me) if is_in else cells & ~grid.covered(me)
        return cells

    def zones_at(self, body: Body) -> list[Zone]:
        here = self.board.grid.covered(body)
        return [zone for zone in self.state.zones if self.zone_cells(zone) & here]
