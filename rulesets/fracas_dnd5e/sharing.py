"""Who may stop in whose space: Tiny creatures, swarms, and bodies of air, fire or water.

`enters-space` lets a creature stop in any other's space. `shares-space` works both ways, and
`draws-in` for those whom it grapples. One who is on another plane takes up no room.
"""

from fracas.geometry.grid import distance
from fracas.movement import misplaced
from fracas_dnd5e import book, lasting, numbers, space
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.steps import Move
from fracas_dnd5e.state import Combatant, Fight

_FLAGS = ("has:enters-space", "has:shares-space", "has:draws-in", "away")
_TINY_TO_A_CELL = 4


def enters_any(fight: Fight, me: Combatant) -> bool:
    return numbers.has(fight, me, "enters-space") or numbers.has(fight, me, "shares-space")


def _displaced(fight: Fight, me: Combatant) -> list[Combatant]:
    """Those whom the move that it has been granted would engulf or force aside."""
    now = fight.flow.interludes[-1]
    step = book.read_steps(now.move)[0] if now.who == me.id and now.move else None
    if not (isinstance(step, Move) and step.displaces):
        return []
    others = (Context(fight, me, other) for other in fight.creatures if other is not me)
    return [c.other for c in others if c.other and any(holds(s.when, c) for s in step.through)]


def hosts(fight: Fight, me: Combatant) -> list[Combatant]:
    """Those in whose space it may stop."""
    if fight.flow.interludes and (displaced := _displaced(fight, me)):
        return displaced
    tiny = not numbers.size(fight, me)
    if fight.theater or (not tiny and book.roster(fight).keys.isdisjoint(_FLAGS)):
        return []
    others = [other for other in fight.creatures if other is not me and other.present]
    if enters_any(fight, me) or space.is_away(fight, me):
        return others
    if numbers.has(fight, me, "draws-in") and (held := lasting.holding(fight, me)):
        return [fight.by_id[effect.target] for effect in held]
    alike = [other for other in others if tiny and not numbers.size(fight, other)]
    return [
        other
        for other in others
        if numbers.has(fight, other, "shares-space")
        or space.is_away(fight, other)
        or (other in alike and sum(each.at == other.at for each in alike) < _TINY_TO_A_CELL)
    ]


def sharers(fight: Fight, me: Combatant) -> list[Combatant]:
    """Those who stand in its space."""
    others = (c for c in fight.creatures if c is not me and c.id not in fight.state.inside)
    return [other for other in others if other.present and not distance(me, other)]


def stumble(fight: Fight, me: Combatant) -> None:
    """One who ends a turn where it has no right to be falls Prone, unless Tiny or the larger."""
    likely = me.stats.traits or not book.roster(fight).keys.isdisjoint(_FLAGS)
    if likely and me.present and me.id not in fight.state.inside and misplaced(fight, me):
        rank = numbers.size(fight, me)
        if rank and any(numbers.size(fight, other) >= rank for other in sharers(fight, me)):
            lasting.impose(fight, me, "prone")
