"""How far, and how high, a creature can jump."""

from fracas_dnd5e import book, numbers
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

_RUN_UP = 10


def _scaled(fight: Fight, me: Combatant, feet: int) -> int:
    """Without a run-up it is half as much."""
    feet *= 2 if me.conditions and numbers.has(fight, me, "double-jump") else 1
    ran = (len(me.run_up) - 1) * CELL >= _RUN_UP or numbers.has(fight, me, "standing-leap")
    return feet if ran else feet // 2


def _printed(fight: Fight, me: Combatant) -> int:
    return max((clause.set or 0 for clause, _ in book.clauses(fight, me, "jump")), default=0)


def _score(fight: Fight, me: Combatant) -> int:
    nimble = numbers.score(fight, me, "dex") * numbers.has(fight, me, "dexterous-jump")
    return max(nimble, numbers.score(fight, me, "str"))


def long(fight: Fight, me: Combatant) -> int:
    return _scaled(fight, me, _printed(fight, me) or _score(fight, me))


def high(fight: Fight, me: Combatant) -> int:
    if numbers.has(fight, me, "standing-leap"):
        return _scaled(fight, me, _printed(fight, me) // 2)
    return _scaled(fight, me, max(0, 3 + (_score(fight, me) - 10) // 2))
