"""The preview: a fast turn has one action, and a slow turn two, of which one may be complex."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from fracas.display import Meter
from fracas.questions import Option
from fracas_demonlord import economy
from fracas_demonlord.state import Character, Fight, Turn

_SIMPLE, _EXTRA = Option("simple", "Simple"), Option("extra", "Extra")


class ComplexAndSimple(economy.Economy):
    ways: ClassVar[Mapping[economy.Cost, tuple[Option, ...]]] = {
        "complex": (Option("complex", "Complex"),),
        "simple": (_SIMPLE,),
        "move": (Option("advance", "Simple"),),
        "minor": (_EXTRA, _SIMPLE),
        "stand": (_EXTRA, _SIMPLE),
        "mount": (_SIMPLE,),
        "free": (economy.FREE,),
    }
    move, dash, disengage = "Advance", "Run", "Withdraw"
    fast_turn, slow_turn = "one action", "two actions, of which one may be complex"
    charge_lingers = potions_wait = False

    def fresh(self, me: Character, *, fast: bool) -> Turn:
        return Turn(me.id, fast, 1 if fast else 2, me.complex_used)

    def why_not(self, fight: Fight, me: Character, turn: Turn, way: str) -> str:
        if way == "extra":
            return economy.why_no_extra(fight, me)
        # Ruling: a creature that can use no actions may still advance once, if it can move.
        if me.conditions and (way != "advance" or turn.moved) and (why := economy.why_unable(me)):
            return why
        if way != "free" and not turn.actions:
            return "a fast turn has only one action" if turn.fast else "both actions are spent"
        if way == "complex" and turn.complex_used:
            return "only one action a round may be complex"
        return ""

    def spend(self, me: Character, turn: Turn, way: str) -> None:
        if way == "extra":
            economy.spend_extra(me)
        elif way != "free":
            turn.actions = max(0, turn.actions - 1)
            turn.complex_used |= way == "complex"
            turn.moved |= way == "advance"

    def yards(self, speed: int, turn: Turn) -> int:
        return speed

    def safe_yards(self, speed: int) -> None:
        return None

    def can_move_then_act(self, turn: Turn) -> bool:
        return turn.actions > 1

    def meters(self, fight: Fight, me: Character, turn: Turn) -> Iterator[Meter]:
        yield Meter("actions", "Actions", turn.actions, 1 if turn.fast else 2, turn=True)
        yield Meter("extra", "Extra action", me.pools["extra"], 1, turn=True)

    def left(self, turn: Turn) -> str:
        return ("", f"one {'simple ' * turn.complex_used}action", "two actions")[turn.actions]
