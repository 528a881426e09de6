"""The book: a fast turn is an action or a move, and a slow turn is both, in any mix."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from fracas.display import Meter
from fracas.questions import Option
from fracas_demonlord import afflictions, economy
from fracas_demonlord.state import Character, Fight, Turn

_ACTION, _WHOLE_MOVE = Option("action", "Action"), Option("move", "Move")


class ActionAndMove(economy.Economy):
    ways: ClassVar[Mapping[economy.Cost, tuple[Option, ...]]] = {
        "complex": (_ACTION,),
        "simple": (_ACTION,),
        "move": (Option("stride", "Move"),),
        "minor": (Option("minor", "Minor"),),
        "stand": (_WHOLE_MOVE, _ACTION),
        "mount": (_WHOLE_MOVE,),
        "free": (economy.FREE,),
    }
    move, dash, disengage = "Move", "Rush", "Retreat"
    fast_turn, slow_turn = "an action or a move", "an action and a move"
    charge_lingers = potions_wait = True

    def fresh(self, me: Character, *, fast: bool) -> Turn:
        return Turn(me.id, fast, 1, may_move=True, minors=1 if fast else 2)

    def why_not(self, fight: Fight, me: Character, turn: Turn, way: str) -> str:
        either = "a fast turn is an action or a move, not both"
        if way in ("stride", "move"):
            if me.conditions and (cause := afflictions.among(me, afflictions.INERT)):
                return f"{me.name} is {cause}"
            if not turn.may_move:
                return either if turn.fast and not turn.moved else "the move is spent"
            return "it takes the whole move" if way == "move" and turn.moved else ""
        if me.conditions and (why := economy.why_unable(me)):
            return why
        if way == "minor" and not turn.minors:
            return "no minor activity is left this turn"
        if way == "action" and not turn.actions:
            return either if turn.fast and turn.moved else "the action is spent"
        return ""

    def spend(self, me: Character, turn: Turn, way: str) -> None:
        if way == "minor":
            turn.minors = max(0, turn.minors - 1)
        elif way == "action":
            turn.actions, turn.complex_used = 0, True
            turn.may_move &= not turn.fast
        elif way != "free":
            turn.moved = True
            turn.may_move &= way == "stride"
            turn.actions *= not turn.fast

    def yards(self, speed: int, turn: Turn) -> int:
        return max(0, speed - turn.walked)

    def safe_yards(self, speed: int) -> int:
        return speed // 2

    def can_move_then_act(self, turn: Turn) -> bool:
        return not turn.fast and turn.may_move and turn.actions > 0

    def meters(self, fight: Fight, me: Character, turn: Turn) -> Iterator[Meter]:
        speed = afflictions.speed(fight, me)
        yards = self.yards(speed, turn) * turn.may_move
        yield Meter("actions", "Action", turn.actions, 1, turn=True)
        yield Meter("move", "Move", yards, max(speed, 1), "number", turn=True, unit="yd")
        yield Meter("extra", "Triggered", me.pools["extra"], 1, turn=True)
        yield Meter("minor", "Minor", turn.minors, 1 if turn.fast else 2, turn=True)

    def left(self, turn: Turn) -> str:
        parts = ["an action"] * turn.actions + ["movement"] * turn.may_move
        return (" or " if turn.fast else " and ").join(parts)
