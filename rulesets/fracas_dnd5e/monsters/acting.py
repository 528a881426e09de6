"""What several behaviours share: moves and blows that nobody chooses, and effects made in play."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from fracas.effects import Effect
from fracas.geometry.grid import Cell, Cells, Footprint, distance
from fracas.movement import Walk, spread
from fracas.offers import Order, carry_out, check
from fracas.questions import Option, Question
from fracas_dnd5e import book, casting, economy, movement, targeting
from fracas_dnd5e.moments import Context, Held
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Behaviour
from fracas_dnd5e.schema.steps import Save
from fracas_dnd5e.state import Combatant, Fight, Interlude
from fracas_dnd5e.use import Use

B = TypeVar("B", bound=Behaviour)

COMPASS = {
    "north": (0, -1), "north-east": (1, -1), "east": (1, 0), "south-east": (1, 1),
    "south": (0, 1), "south-west": (-1, 1), "west": (-1, 0), "north-west": (-1, -1),
}  # fmt: skip


def afflict(fight: Fight, by: Combatant, target: Combatant, name: str, **fields: Any) -> None:
    step = Apply.model_validate({"do": "apply", "name": name, **fields})
    Use.resumed(fight, by, name, {}).run_on(target, (step,))


def trait_of(effect: Effect, kind: type[B]) -> B | None:
    rule = book.rule_of(effect)
    return next((each for each in rule.traits if isinstance(each, kind)), None) if rule else None


def pick(fight: Fight, me: Combatant, title: str, text: str, options: Sequence[Option]) -> str:
    """The app takes the first."""
    if len(options) == 1:
        return options[0].id
    key = title.lower().replace(" ", "-")
    return fight.ask(me, Question(key, title, text, tuple(options), options[0].id))


def pick_creature(
    fight: Fight, me: Combatant, title: str, text: str, among: Sequence[Combatant]
) -> Combatant:
    return fight.by_id[pick(fight, me, title, text, [Option(c.id, c.name) for c in among])]


def perils(fight: Fight, me: Combatant) -> Cells:
    """Ruling: the safest route enters no area that strikes at those in it."""
    cells = 0
    for zone in fight.state.zones:
        ground, maker = book.ground_of(zone), fight.by_id.get(zone.source or "", me)
        steps = (each for t in ground.triggers for step in t.steps for each in step.inner())
        strikes = any(each.is_harm or isinstance(each, Save) for each in steps)
        if strikes and zone not in fight.zones_at(me):
            aimed = holds(ground.affects, Context(fight, maker, me, held=Held("", zone=zone)))
            cells |= fight.zone_cells(zone) if aimed else 0
    return cells


def best_move(
    fight: Fight,
    me: Combatant,
    rank: Callable[[Cell], int],
    granted: Interlude | None = None,
    barred: Cells = 0,
) -> Order[Combatant] | None:
    """To the lowest-ranked place that it can reach, with its route."""
    offer = movement.move_offer(fight, me, granted)
    if offer.why_not or fight.theater or not isinstance(offer.aim, Walk):
        return None
    offer.aim.barred |= barred
    places = [me.at, *fight.board.grid.unpack(offer.aim.reach(fight, me)[1])]
    if (best := min(places, key=lambda at: (rank(at), spread(at, me.at)))) == me.at:
        return None
    check(fight, order := Order(me, offer, cell=best))
    return order


def walk(
    fight: Fight,
    me: Combatant,
    rank: Callable[[Cell], int],
    granted: Interlude | None = None,
    barred: Cells = 0,
) -> None:
    """It provokes as usual."""
    if order := best_move(fight, me, rank, granted, barred):
        carry_out(fight, order)


def approach(
    fight: Fight, me: Combatant, other: Combatant, granted: Interlude | None = None
) -> None:
    walk(fight, me, lambda at: distance(Footprint(at, me.size), other), granted)


def strike(fight: Fight, me: Combatant, target: Combatant) -> bool:
    """One melee attack, paid for as usual. False if it has none left that reaches."""
    for deed in book.of(fight, me).melee if target.present else ():
        if not (economy.why_not(fight, me, deed) or targeting.why_not(fight, me, deed, target)):
            fight.acted(me, deed.label, [target])
            casting.perform(casting.begin(fight, me, deed, [target]), deed)
            return True
    return False


def tally(me: Combatant, key: str, amount: int) -> int:
    me.memory[key] = total = int(me.memory.get(key, 0)) + amount
    return total
