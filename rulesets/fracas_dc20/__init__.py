"""DC20: four Action Points a turn, and hits graded by how far they beat the defence."""

from fracas_dc20.ruleset import DC20

__all__ = ["DC20"]
