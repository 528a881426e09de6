"""Saving throws."""

from dataclasses import dataclass

from fracas.dice import Dice
from fracas.events import Modifier
from fracas_bx import conditions, senses
from fracas_bx.statblocks import Monster
from fracas_bx.state import Combatant, Fight

D20 = Dice.of(1, 20)


@dataclass(slots=True)
class Peril:
    against: str
    source: Combatant | None = None
    bonus: int = 0
    nature: str | None = None
    spell: bool = False


def warded(fight: Fight, me: Combatant) -> bool:
    """Whether Protection from Evil covers it."""
    if "protected" in me.conditions:
        return True
    zones = fight.state.zones
    zones = fight.zones_at(me) if zones and not fight.theater else zones
    return any(z.kind == "ward" and fight.by_id[z.source or me.id].side == me.side for z in zones)


def warded_from(fight: Fight, me: Combatant, foe: Combatant) -> bool:
    return me.nature.alignment != foe.nature.alignment and warded(fight, me)


def _modifiers(fight: Fight, me: Combatant, peril: Peril) -> list[Modifier]:
    found = [Modifier("", peril.bonus), *conditions.modifiers(me.conditions, "saves")]
    if peril.spell or peril.against in ("spells", "wands"):
        found.append(Modifier("WIS", me.modifier("wisdom")))
    if isinstance(nature := me.nature, Monster):
        bonus = nature.save_bonus + nature.spell_save_bonus * (peril.against == "spells")
        found.append(Modifier("Resistance", bonus))
    if peril.source and warded_from(fight, me, peril.source):
        found.append(Modifier("Protection from Evil", 1))
    if f"{peril.nature}-warded" in me.conditions:
        found.append(Modifier(f"Resist {peril.nature}", 2))
    if peril.nature == "fire" and "flammable" in me.tags:
        found.append(Modifier("Flammable", -2))
    return [modifier for modifier in found if modifier.value]


def _automatic(me: Combatant, peril: Peril) -> bool:
    return isinstance(me.nature, Monster) and peril.nature in me.nature.breathes


def chance_to_fail(fight: Fight, me: Combatant, peril: Peril) -> float:
    if _automatic(me, peril):
        return 0.0
    needed: int = getattr(me.saves, peril.against)
    bonus = sum(modifier.value for modifier in _modifiers(fight, me, peril))
    return max(0, min(20, needed - bonus - 1)) / 20


def saves(fight: Fight, me: Combatant, peril: Peril) -> bool:
    if _automatic(me, peril):
        fight.note(f"{me.name} always saves against {peril.nature}", me)
        return True
    needed: int = getattr(me.saves, peril.against)
    roll = fight.roll(D20, "Saving throw", me, _modifiers(fight, me, peril))
    saved = roll.total >= needed
    name = "Poison" if peril.nature == "poison" and peril.against == "death" else peril.against
    roll.judge(name.title(), needed, *(("saved", "success") if saved else ("failed", "failure")))
    me.turn.jolted |= not saved
    return saved


def chance_in(fight: Fight, me: Combatant | None, purpose: str, most: int, sides: int) -> bool:
    """Roll for a chance of `most` in `sides`."""
    roll = fight.roll(Dice.of(1, sides), purpose, me)
    made = roll.total <= most
    roll.judge("at most", most, *(("yes", "success") if made else ("no", "failure")))
    return made


def keeps_out(fight: Fight, me: Combatant, foe: Combatant) -> bool:
    """Whether its ward bars the foe's melee attacks."""
    return (
        warded(fight, me)
        and "ward-broken" not in me.faced
        and senses.is_any(fight, foe, ("enchanted",))
    )
