"""5e, by the SRD 5.2.1: initiative, one action a turn, and reactions that stop to ask."""

from fracas_dnd5e.ruleset import Dnd5e

__all__ = ["Dnd5e"]
