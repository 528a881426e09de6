"""Afflictions that weapons and spells bring with them."""

from fracas_demonlord import afflictions, fear, rolls
from fracas_demonlord.gear import Rider
from fracas_demonlord.state import Character, Fight

_WORTH = {
    **dict.fromkeys(("compelled", "stunned", "asleep", "defenseless"), 10.0),
    **dict.fromkeys(("dazed", "blinded", "charmed"), 7.0),
    **dict.fromkeys(("immobilized", "insanity", "frightened"), 4.0),
}


def worth(target: Character, kind: str) -> float:
    """For the app: about how much damage it would trade for this affliction."""
    if kind in target.conditions or kind in target.stats.immune:
        return 0
    return 0 if afflictions.among(target, afflictions.NO_ACTIONS) else _WORTH.get(kind, 2.0)


def suffer(
    fight: Fight, target: Character, kind: str, by: Character, rounds: int = 1, spell: str = ""
) -> None:
    if target.state != "up":
        return
    if kind == "insanity":
        fear.gain_insanity(fight, target, by)
    else:
        afflictions.afflict(fight, target, kind, by, rounds, spell)


def inflict(fight: Fight, by: Character, rider: Rider, target: Character, spell: str = "") -> None:
    kind = rider.affliction
    if target.state != "up" or (kind == "prone" and kind in target.conditions):
        return
    stakes = "not to gain Insanity" if kind == "insanity" else f"not to be {kind}"
    rolled = None if kind in target.stats.immune else rider.resisted_by
    if not (rolled and rolls.challenge(fight, target, rolled, stakes, resisting=True)):
        suffer(fight, target, kind, by, rider.rounds, spell)
