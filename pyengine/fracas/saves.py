"""A saved fight. It holds the state itself, so fixing a rule never rewrites a fight."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, JsonValue, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from fracas.arena import Arena
from fracas.encounter import MAX_CREATURES, Encounter, Versioned
from fracas.errors import BadInput, FracasError, quoted, unknown
from fracas.fight import AnyFight
from fracas.history import MAX_SNAPSHOT, History, Pending
from fracas.models import SMALL, reading
from fracas.tape import Seats

_MAX_VALUES, _MAX_OBJECTS = 300_000, 35_000
_MAX_SIZE = 20
_MAX_POOL = 1_000_000
_MAX_ZONES = 1000
_MAX_EFFECTS = 20 * MAX_CREATURES


def _not_overgrown(state: Any) -> Any:
    with suppress(PydanticSerializationError):
        if too_much := overgrown(to_json(state)):
            raise ValueError(f"this holds {too_much}")
    return state


class Save(Versioned):
    encounter: Encounter
    """How it began, with the map and the homebrew in use."""
    state: Annotated[dict[str, JsonValue], BeforeValidator(_not_overgrown)]
    pending: Pending | None = None
    seats: Annotated[Seats, SMALL] = Field(default_factory=Seats)
    held: bool = False
    """Automatic play is waiting for a person to go on."""
    history: History = Field(default_factory=History)


@contextmanager
def suspect(part: str) -> Iterator[None]:
    """Rules trust their state, so when they trip on a saved one, the save is what is named."""
    with reading(part):
        try:
            yield
        except (BadInput, ValidationError):
            raise
        except FracasError as error:
            raise BadInput(str(error)) from None
        except Exception as error:
            cause = f"{type(error).__name__}: {quoted(error)}"
            raise BadInput(f"this saved fight is damaged ({cause})") from error


def overgrown(snapshot: bytes, fight: AnyFight | None = None) -> str:
    """What it has too much of, if anything. Play is held to this too, so every save opens."""
    if len(snapshot) > MAX_SNAPSHOT:
        return f"more than {MAX_SNAPSHOT // 1_000_000} MB of state"
    if len(snapshot) > _MAX_VALUES and snapshot.count(b",") > _MAX_VALUES:
        return f"more than {_MAX_VALUES:,} values"
    if len(snapshot) > _MAX_OBJECTS and snapshot.count(b"{") > _MAX_OBJECTS:
        return f"more than {_MAX_OBJECTS:,} objects"
    if fight and len(fight.state.effects) > _MAX_EFFECTS:
        return f"more than {_MAX_EFFECTS:,} effects"
    if fight and len(fight.state.zones) + len(fight.state.markers) > _MAX_ZONES:
        return f"more than {_MAX_ZONES:,} zones and markers"
    return ""


def checked(arena: Arena, snapshot: bytes) -> AnyFight:
    """The fight in a snapshot from outside, once it is known to hang together."""
    if too_much := overgrown(snapshot) or overgrown(b"", fight := arena.restore(snapshot)):
        raise BadInput(f"this holds {too_much}")
    state, grid = fight.state, fight.board.grid
    if not 0 < len(fight.creatures) == len(fight.by_id) <= MAX_CREATURES:
        raise BadInput(f"creatures: there must be 1 to {MAX_CREATURES}, each with its own id")
    if min(state.step, state.round) < 0 or max(state.step, state.round) > 10**8:
        raise BadInput("the step or the round is out of range")
    sides = dict.fromkeys(placed.side for placed in arena.encounter.creatures)
    for index, me in enumerate(fight.creatures):
        with reading("creatures", index):
            if not 1 <= me.size <= _MAX_SIZE or not grid.inside(me.at, me.size):
                raise BadInput(f"{quoted(me.id)} does not fit on the map")
            if me.id.split() != [me.id]:
                raise BadInput("its id must be one word")
            if me.side not in sides:
                raise unknown("side", me.side, sides)
            _mend_pools(me.pools, arena.rules.starting_pools(me.stats))
    _mend_pools(state.pools, arena.rules.shared_pools(fight.creatures))
    for index, effect in enumerate(state.effects):
        if effect.source is not None and effect.source not in fight.by_id:
            with reading("effects", index):
                raise unknown("creature", effect.source, fight.by_id)
    _check_places(arena, fight)
    if any(not 0 <= door < len(arena.field.map.doors) for door in state.open_doors):
        raise BadInput("open_doors: the map has no such door")
    for die, queued in state.dice.items():
        if not queued.faces or any(not 1 <= face <= die for face in queued.faces):
            raise BadInput(f"dice: the faces queued for a d{die} must be from 1 to {die}")
    return fight


def _check_places(arena: Arena, fight: AnyFight) -> None:
    state = fight.state
    zones = [*state.zones, *state.markers]
    named = [each for zone in zones for each in (zone.source, zone.around) if each]
    named += [each.target for each in state.reminders]
    for creature_id in [*named, *state.inside, *state.inside.values()]:
        if creature_id not in fight.by_id:
            raise unknown("creature", creature_id, fight.by_id)
    try:
        TopologicalSorter({held: [host] for held, host in state.inside.items()}).prepare()
    except CycleError:
        raise BadInput("inside: a creature cannot be inside itself") from None
    if state.parked is not None and not all(map(arena.field.grid.inside, state.parked.values())):
        raise BadInput("parked: a creature is off the map")


def _mend_pools(pools: dict[str, int], needed: dict[str, int]) -> None:
    """A pool that the rules have gained since the save was written starts as it would have."""
    if "hp" in needed and "hp" not in pools:
        raise BadInput("pools: 'hp' is missing")
    for pool, start in needed.items():
        pools.setdefault(pool, start)
    if wild := [pool for pool, left in pools.items() if abs(left) > _MAX_POOL]:
        raise BadInput(f"pools: {quoted(wild[0])} is out of range")
