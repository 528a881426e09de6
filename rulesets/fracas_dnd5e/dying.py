"""Dropping to 0 Hit Points: instant death, falling unconscious and Death Saving Throws."""

from __future__ import annotations

from fracas.content import adapter
from fracas.effects import Effect
from fracas_dnd5e import book, d20, dropping, lasting, numbers, triggers
from fracas_dnd5e.moments import Harm, Test
from fracas_dnd5e.state import Combatant, Fight

SAVES_NEEDED = 3
_DC = 10


def kill(fight: Fight, me: Combatant, by: Combatant | None, phrase: str = "") -> None:
    """Its `dies` triggers run just after, while it is still where it fell."""
    if not me.present:
        return
    last_acts = book.entries(fight, me, "dies")
    if me.conditions and me.stats.makes_death_saves:  # in case it is brought back
        own = [e for e in fight.state.effects if e.target == me.id and "link" not in e.params]
        me.memory["died with"] = adapter(list[Effect]).dump_json(own).decode()
    for effect in [e for e in fight.state.effects if e.target == me.id] if me.conditions else ():
        lasting.end(fight, effect, quietly=True)
    me.pools["hp"] = me.temp_hp = 0
    me.memory["died"] = fight.state.round
    fight.set_state(me, "dead", by, phrase)
    lasting.settle(fight)
    if last_acts:
        triggers.run(fight, "dies", last_acts, me, by)
    triggers.tell_watchers(fight, "dies", me)
    if by:
        triggers.fire(fight, "kills", by, me)


def reach_zero(fight: Fight, harm: Harm, left_over: int) -> None:
    me, by = harm.target, harm.by
    if (
        by
        and harm.attack
        and harm.attack.melee
        and "merciful" in by.conditions
        and me.state == "up"
    ):
        me.pools["hp"] = 1
        _fall(fight, me, by, "is knocked out")
        return
    harm.left_over = left_over
    triggers.fire(fight, "dropping", me, by, harm)
    if me.present and not me.pools["hp"]:
        drop(fight, me, by, left_over)


def drop(fight: Fight, me: Combatant, by: Combatant | None, left_over: int = 0) -> None:
    if numbers.has(fight, me, "undying"):  # its own behaviour says what becomes of it
        return
    if not numbers.own_block(fight, me).makes_death_saves:
        kill(fight, me, by)
    elif left_over >= numbers.max_hp(fight, me):
        kill(fight, me, by, "dies of massive damage")
    else:
        _fall(fight, me, by, "falls unconscious")


def _fall(fight: Fight, me: Combatant, by: Combatant | None, phrase: str) -> None:
    fight.set_state(me, "down", by, phrase)
    fight.clear(me, "stable")
    lasting.impose(fight, me, "prone", by)
    fight.apply(me, "unconscious", cause="hit-points")
    dropping.let_fall(fight, me)
    lasting.settle(fight)


def is_dying(me: Combatant) -> bool:
    return me.state == "down" and not me.pools["hp"] and "stable" not in me.conditions


def stabilize(fight: Fight, me: Combatant) -> None:
    if is_dying(me):
        me.death_successes = me.death_failures = 0
        fight.apply(me, "stable")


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
    if me.state == "up":  # it is undying
        return
    if amount >= numbers.max_hp(fight, me):
        kill(fight, me, by, "dies of massive damage")
        return
    if "stable" in me.conditions:
        me.death_successes = me.death_failures = 0
        fight.clear(me, "stable")
    _fail(fight, me, 1 + critical, by)


def _fail(fight: Fight, me: Combatant, times: int, by: Combatant | None) -> None:
    me.death_failures = min(SAVES_NEEDED, me.death_failures + times)
    fight.note(f"{me.name} has failed {me.death_failures} of {SAVES_NEEDED} death saves", me)
    if me.death_failures == SAVES_NEEDED:
        kill(fight, me, by)


def death_save(fight: Fight, me: Combatant) -> None:
    test = Test("save", me, purpose="death", number=_DC)
    success = d20.roll_save(fight, test)
    if me.state != "down":  # the game master stepped in while the die was asked for
        return
    if test.roll and test.natural == 20 and not numbers.cannot(fight, me, "heal"):
        test.roll.judge("DC", _DC, "back with 1 HP", "critical")
        fight.restore(me, 1, numbers.max_hp(fight, me), me)
        wake(fight, me)
    elif test.roll and test.natural == 1:
        test.roll.judge("DC", _DC, "two failures", "failure")
        _fail(fight, me, 2, None)
    elif not success:
        _fail(fight, me, 1, None)
    elif me.death_successes + 1 < SAVES_NEEDED:
        me.death_successes += 1
    else:
        stabilize(fight, me)
