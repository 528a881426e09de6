"""The published Death's Door: negative HP, 3 AP fewer, and a Death Save that makes one bleed."""

from fracas.display import Meter
from fracas_dc20 import checks, conditions, health
from fracas_dc20.beta import hits
from fracas_dc20.profile import Health
from fracas_dc20.statblocks import Block
from fracas_dc20.state import EXHAUSTION, FATAL_EXHAUSTION, Combatant, Fight

_DEATH_SAVE_DC = 10


def threshold(stats: Block) -> int:
    return -max(0, stats.prime + stats.mastery) if stats.is_hero else 0


def max_ap(me: Combatant) -> int:
    return me.stats.numbers.ap - me.ap_cut


def settle(fight: Fight, me: Combatant, by: Combatant | None = None) -> None:
    pools = me.pools
    door = threshold(me.stats) < pools["hp"] <= 0
    if door and not me.at_deaths_door:
        fight.note(f"{me.name} is on Death’s Door", by)
        fight.change(me, EXHAUSTION, -1, f"has Exhaustion {me.exhaustion + 1}")
    elif me.at_deaths_door and pools["hp"] > 0:
        out = fight.effects_on(me, "unconscious")
        conditions.end(fight, [effect for effect in out if "dying" in effect.params])
    me.at_deaths_door = pools["hp"] <= 0
    alive = pools["hp"] > threshold(me.stats) and pools[EXHAUSTION]
    fight.set_state(me, "up" if alive else "dead", by)
    if not alive:
        return
    if not me.exhaustion:
        fight.clear(me, EXHAUSTION)
    elif EXHAUSTION not in me.conditions:
        fight.apply(me, EXHAUSTION)
    cut = 3 * door + 2 * ("surprised" in me.conditions) + conditions.stacks(fight, me, "stunned")
    cut = min(cut, me.stats.numbers.ap)
    if cut > me.ap_cut:
        me.ap_withheld -= fight.change(me, "ap", me.ap_cut - cut, "loses {} AP")
    elif me.ap_withheld > cut:
        fight.change(me, "ap", me.ap_withheld - cut, "regains {} AP")
        me.ap_withheld = cut
    me.ap_cut = cut
    pools["ap"] = min(pools["ap"], max_ap(me))


def death_save(fight: Fight, me: Combatant) -> None:
    roll = checks.prepare(fight, me, "", [], ()).roll(fight, "Death Save")
    checks.judge(roll, "DC", _DEATH_SAVE_DC)
    if not health.on_deaths_door(me):
        return
    if roll.natural == 20:
        roll.judge("DC", _DEATH_SAVE_DC, "Critical Success", "critical")
        doom = conditions.stacks(fight, me, "doomed")
        health.heal(fight, me, 1 - me.pools["hp"] + doom, me)
    elif roll.total >= 15:
        health.heal(fight, me, 1, me)
    elif roll.total < _DEATH_SAVE_DC:
        for _ in range(1 + (roll.total <= 5)):
            conditions.gain(fight, me, "bleeding")
        if roll.natural == 1:
            conditions.gain(fight, me, "unconscious", params={"dying": 1})


def _meters(fight: Fight, me: Combatant) -> list[Meter]:
    """SP are marked as the turn's, so that they are whole again in the next fight."""
    found = [Meter(EXHAUSTION, "Exhaustion", me.pools[EXHAUSTION], FATAL_EXHAUSTION, marked=True)]
    if "sp" in me.pools:
        found.insert(0, Meter("sp", "SP", me.pools["sp"], me.stats.numbers.sp, turn=True))
    return found


HEALTH = Health(
    lambda _: {EXHAUSTION: FATAL_EXHAUSTION},
    _meters,
    threshold,
    hits.harm,
    settle,
    max_ap,
    grit_on_saves=True,
)
