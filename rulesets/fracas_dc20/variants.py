"""The two profiles, and the single rules that can be swapped in each."""

from functools import partial
from typing import Any, NamedTuple

from fracas_dc20 import initiative, rests
from fracas_dc20.beta.profile import BETA
from fracas_dc20.elorea.profile import ELOREA, roll_hp

PROFILES = {"elorea": ELOREA, "beta-0.10": BETA}


class Variant(NamedTuple):
    profile: str
    text: str
    parts: dict[str, Any]


def _borrowed(text: str, part: str) -> Variant:
    """A published rule, brought into Elorea."""
    return Variant("elorea", text, {part: getattr(BETA, part)})


def _encounter(text: str, harder: int) -> Variant:
    return Variant("beta-0.10", text, {"initiative": partial(initiative.by_teams, harder=harder)})


_FULL_REST = rests.long("HP, MP, SP and Grit all return.", "hp", "mp", "sp", "grit")
VARIANTS = {
    "stacking-advantage": _borrowed("Each net ADV or DisADV is one more d20", "most_advantage"),
    "multiple-check-penalty": _borrowed(
        "Each repeat of a check in one turn has one more DisADV", "check_penalty"
    ),
    "team-initiative": _borrowed(
        "Heroes roll against an Encounter DC, and the teams alternate", "initiative"
    ),
    "flanking": _borrowed("+2 in melee with an ally on the target’s far side", "flanking"),
    "held-action-cost": _borrowed("Ready costs what the action does, at once", "hold_at_full_cost"),
    "long-rest-restores-all": Variant(
        "elorea", "A long rest also restores SP and Grit", {"rests": (ELOREA.rests[0], _FULL_REST)}
    ),
    "rolled-hit-points": Variant(
        "elorea", "NPCs roll their HP within their range", {"before_initiative": roll_hp}
    ),
    "easy-encounter": _encounter("The Encounter DC is 2 lower", -2),
    "hard-encounter": _encounter("The Encounter DC is 2 higher", 2),
}
