"""Daggerheart: no rounds, a spotlight that the dice pass back and forth, Hope and Fear."""

from fracas_daggerheart.ruleset import Daggerheart

__all__ = ["Daggerheart"]
