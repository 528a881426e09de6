"""Dropping to 0 Hit Points: instant death, falling unconscious and Death Saving Throws."""

from fracas_dnd5e import d20
from fracas_dnd5e.conditions import impose
from fracas_dnd5e.state import Combatant, Fight, SavingThrow

SAVES_NEEDED = 3
_DC = 10


def drop(fight: Fight, me: Combatant, by: Combatant | None, left_over: int = 0) -> None:
    if not me.stats.makes_death_saves:
        fight.set_state(me, "dead", by)
    elif left_over >= me.stats.hp:
        fight.set_state(me, "dead", by, "dies of massive damage")
    else:
        fight.set_state(me, "down", by, "falls unconscious")
        fight.clear(me, "stable")
        impose(fight, me, "prone", by)
        fight.apply(me, "unconscious", cause="hit-points")


def wake(fight: Fight, me: Combatant) -> None:
    """It has Hit Points again. Any other reason for being Unconscious still holds."""
    me.death_successes = me.death_failures = 0
    fight.set_state(me, "up")
    fight.clear(me, "stable")
    for effect in fight.effects_on(me, "unconscious"):
        if effect.params.get("cause") == "hit-points":
            fight.end(effect)


def hurt_at_zero(
    fight: Fight, me: Combatant, amount: int, by: Combatant | None, *, critical: bool
) -> None:
    if amount >= me.stats.hp:
        fight.set_state(me, "dead", by, "dies of massive damage")
        return
    if "stable" in me.conditions:
        me.death_successes = me.death_failures = 0
        fight.clear(me, "stable")
    _fail(fight, me, 1 + critical, by)


def _fail(fight: Fight, me: Combatant, times: int, by: Combatant | None) -> None:
    me.death_failures = min(SAVES_NEEDED, me.death_failures + times)
    fight.note(f"{me.name} has failed {me.death_failures} of {SAVES_NEEDED} death saves", me)
    if me.death_failures == SAVES_NEEDED:
        fight.set_state(me, "dead", by)


def death_save(fight: Fight, me: Combatant) -> None:
    roll = d20.gather(fight, SavingThrow(me, None), []).roll(fight, "Death save")
    success = d20.against_dc(roll, _DC)
    if me.state != "down":  # the game master stepped in while the die was asked for
        return
    if roll.natural == 20:
        roll.judge("DC", _DC, "back with 1 HP", "critical")
        fight.restore(me, 1, me.stats.hp, me)
        wake(fight, me)
    elif roll.natural == 1:
        roll.judge("DC", _DC, "two failures", "failure")
        _fail(fight, me, 2, None)
    elif not success:
        _fail(fight, me, 1, None)
    elif me.death_successes + 1 < SAVES_NEEDED:
        me.death_successes += 1
    else:
        me.death_successes = me.death_failures = 0
        fight.apply(me, "stable")
