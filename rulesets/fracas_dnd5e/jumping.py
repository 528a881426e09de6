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


def long(fight: Fight, me: Combatant) -> int:
    return _scaled(fight, me, _printed(fight, me) or numbers.score(fight, me, "str"))


def high(fight: Fight, me: Combatant) -> int:
    if numbers.has(fight, me, "standing-leap"):
        return _scaled(fight, me, _printed(fight, me) // 2)
    nimble = numbers.has(fight, me, "dexterous-jump")
    return _scaled(fight, me, max(0, 3 + numbers.modifier(fight, me, "dex" if nimble else "str")))
