"""An encounter, checked and worked out once, from which any number of fights can start."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from fracas import registry, reminders
from fracas.content import Library, StatBlock, adapter
from fracas.display import Meter
from fracas.encounter import Encounter, Placement
from fracas.errors import BadInput, look_up, one_of
from fracas.fight import AnyFight, Fight
from fracas.geometry.board import Battlefield
from fracas.geometry.maps import MAX_SIDE, Map
from fracas.models import reading
from fracas.movement import misplaced, no_room
from fracas.own_conditions import with_own
from fracas.state import State


def fresh_seed() -> int:
    """Small enough to survive any JSON reader."""
    return int.from_bytes(os.urandom(6))


def bounded(meters: Sequence[Meter], pools: Mapping[str, int], pool: str, value: int) -> str:
    """The pool's id, once it is known that it exists and can hold the value."""
    meter = look_up("pool", pool, {meter.id: meter for meter in meters if meter.id in pools})
    most = max(meter.maximum, meter.ceiling)
    if not meter.minimum <= value <= most:
        raise BadInput(f"{meter.id} runs from {meter.minimum} to {most}, not {value}")
    return meter.id


class Arena:
    def __init__(self, encounter: Encounter, library: Library | None = None) -> None:
        """`library` stands in for the encounter's homebrew, where that has been read already."""
        self.encounter = encounter
        with reading("ruleset"):
            game = registry.ruleset(encounter.ruleset)
        self.rules = game(encounter.profile, encounter.variants)
        self.library = library or self.rules.library(encounter.homebrew)
        self.field = Battlefield(encounter.map)
        with reading("scene"):
            self.scene = self.rules.scene_type.model_validate(encounter.scene, context=self.library)
        self.sides = list(dict.fromkeys(placed.side for placed in encounter.creatures))
        self._state_type = State[self.rules.creature_type, self.rules.flow_type]  # type: ignore[name-defined]
        self._blocks = []
        for index, placed in enumerate(encounter.creatures):
            with reading("creatures", index, "from"):
                self._blocks.append(self.library.creature(placed.block))
        self._outsets = [
            self._outset(*each)
            for each in zip(encounter.creatures, self._blocks, self._numbered_names(), strict=True)
        ]
        fight = self._unstarted(0)
        self._check(fight)
        with reading("played_by_app"):
            self.app_sides = [one_of("side", side, self.sides) for side in encounter.played_by_app]

    def _numbered_names(self) -> list[str]:
        pairs = list(zip(self.encounter.creatures, self._blocks, strict=True))
        alike = Counter(block.name for placed, block in pairs if not placed.name)
        seen: Counter[str] = Counter()
        names = []
        for placed, block in pairs:
            seen[block.name] += not placed.name
            number = f" {seen[block.name]}" if alike[block.name] > 1 else ""
            names.append(placed.name or block.name + number)
        return names

    def _outset(self, placed: Placement, block: StatBlock, name: str) -> Callable[[], Any]:
        """What makes that creature afresh."""
        drawn, pools = self.encounter.map, self.rules.starting_pools(block) | placed.pools
        kind: Callable[..., Any] = self.rules.creature_type
        make = partial(
            kind,
            id=placed.id,
            name=name,
            side=placed.side,
            stats=block,
            at=placed.at,
            size=block.footprint,
            height=drawn.ground_at(placed.at) if self.field.grid.inside(placed.at) else 0,
            initiative=placed.initiative,
            hidden=placed.hidden,
            temperament=placed.temperament,
        )
        prepare, given = self.rules.prepare, placed.pools

        def fresh() -> Any:
            prepare(creature := make(pools={**pools}), given)
            return creature

        return fresh

    def _unstarted(self, seed: int) -> AnyFight:
        rules, encounter = self.rules, self.encounter
        creatures = [fresh() for fresh in self._outsets]
        state = State(seed, creatures, rules.flow_type())
        state.pools = rules.shared_pools(creatures) | encounter.pools
        state.open_doors = [index for index, door in enumerate(encounter.map.doors) if door.open]
        return Fight(self, state)

    def _check(self, fight: AnyFight) -> None:
        grid, taken = self.field.grid, 0
        for index, placed in enumerate(self.encounter.creatures):
            me = fight.creatures[index]
            with reading("creatures", index, "at"):
                if not fight.board.fits(me.at, me.size):
                    raise BadInput(no_room(fight, me, me.at))
                if grid.covered(me) & taken and (why_not := misplaced(fight, me)):
                    raise BadInput(why_not)
            taken |= grid.covered(me)
            with reading("creatures", index, "conditions"):
                for kind in placed.conditions:
                    look_up("condition", kind, with_own(self.rules.conditions, self.library))
            with reading("creatures", index, "pools"):
                for pool, value in placed.pools.items():
                    known = self.rules.starting_pools(me.stats)
                    bounded(self.rules.meters(fight, me), known, pool, value)
        with reading("pools"):
            for pool, value in self.encounter.pools.items():
                known = self.rules.shared_pools(fight.creatures)
                bounded(self.rules.shared_meters(fight), known, pool, value)

    def fight(self, seed: int | None = None) -> AnyFight:
        """A fight before its set-up, on this seed, or else the encounter's, or else a fresh one."""
        if seed is None:
            seed = fresh_seed() if self.encounter.seed is None else self.encounter.seed
        fight = self._unstarted(seed)
        for placed, creature in zip(self.encounter.creatures, fight.creatures, strict=True):
            for kind in placed.conditions:
                reminders.give(fight, creature, kind)
            if placed.pools:
                self.rules.reconcile(fight, creature)
        if self.encounter.theater:
            fight.set_theater(True)
        return fight

    @cached_property
    def void(self) -> Battlefield:
        """The open ground on which theater of the mind is played."""
        return Battlefield(Map(width=MAX_SIDE, height=MAX_SIDE))

    @cached_property
    def written(self) -> str:
        """The encounter's JSON."""
        return self.encounter.model_dump_json()

    def set_portraits(self, portraits: Mapping[str, str]) -> None:
        """No rule reads these, so they may change in the middle of a fight."""
        self.encounter = self.encounter.model_copy(update={"portraits": dict(portraits)})
        vars(self).pop("written", None)

    def snapshot(self, fight: AnyFight, *, lean: bool = False) -> bytes:
        return adapter(self._state_type).dump_json(fight.state, exclude_defaults=lean)

    def restore(self, snapshot: bytes) -> AnyFight:
        state: State[Any, Any] = adapter(self._state_type).validate_json(
            snapshot, context=self.library
        )
        return Fight(self, state)
