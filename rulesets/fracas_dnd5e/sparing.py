"""Enemies whom the app leaves alone: those whom a blow would wake, and a troll that is down."""

from fracas_dnd5e import lasting
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.schema.steps import Damage
from fracas_dnd5e.state import Combatant, Fight


def would_wake(fight: Fight, who: Combatant) -> bool:
    """Whether it is out of the fight for just as long as nobody harms it."""
    if "incapacitated" not in who.conditions:
        return False
    own = (effect for effect in fight.state.effects if effect.target == who.id)
    return any("damaged" in lasting.endings_of(effect) for effect in own)


def would_finish(deed: Deed, who: Combatant) -> bool:
    """Whether it keeps one who lies at 0 Hit Points from regenerating, which nothing has yet."""
    if who.memory.get("regeneration-stopped"):
        return False
    banes = {kind for trait in who.stats.traits for kind in getattr(trait, "stopped_by", ())}
    return any(isinstance(step, Damage) and step.type in banes for step in deed.action.every_step())


def is_spared(fight: Fight, deeds: list[Deed], who: Combatant) -> bool:
    if who.pools["hp"]:
        return would_wake(fight, who)
    return not any(would_finish(deed, who) for deed in deeds)
