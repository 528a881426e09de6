"""B/X: a d6 for each side, the party's actions declared and then resolved, and morale."""

from fracas_bx.ruleset import BX

__all__ = ["BX"]
