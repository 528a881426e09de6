"""Spell Scrolls."""

from typing import Any

from fracas_dnd5e.heroes.career import Career
from fracas_dnd5e.heroes.magic import Repertoire


def written(career: Career, repertoire: Repertoire) -> tuple[list[Any], list[Any]]:
    return [], []
