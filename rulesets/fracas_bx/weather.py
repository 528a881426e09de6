"""What Control Weather does to movement, sight and missiles."""

from fracas.geometry.grid import distance
from fracas_bx.light import square
from fracas_bx.state import Combatant, Fight

KINDS = ("calm", "heat", "fog", "gale", "rain", "snow")
_VISIBILITY = 20


def over(fight: Fight, me: Combatant) -> str:
    """The conjured weather where it stands, if any."""
    zones = fight.state.zones
    zones = fight.zones_at(me) if zones and not fight.theater else zones
    return next((zone.kind for zone in zones if zone.kind in KINDS), "")


def slows(fight: Fight, me: Combatant) -> bool:
    return over(fight, me) in ("heat", "fog", "gale", "snow")


def hides(fight: Fight, me: Combatant, target: Combatant) -> str:
    kind = over(fight, target)
    far = (
        not fight.theater
        and kind in ("fog", "snow")
        and distance(me, target) * square(fight) > _VISIBILITY
    )
    return f"lost in the {kind}" if far and "echoes" not in me.tags else ""
