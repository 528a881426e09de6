"""The attack roll: range, cover, Critical Hits, and the reactions that may turn a hit."""

from typing import NamedTuple

from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.geometry.sight import Cover
from fracas_dnd5e import d20
from fracas_dnd5e.conditions import RULES, can_see, incapacitated
from fracas_dnd5e.statblocks import Action
from fracas_dnd5e.state import AttackHit, AttackRoll, Combatant, Fight, hooks
from fracas_dnd5e.steps import Attack
from fracas_dnd5e.terms import CELL

_COVER = {
    Cover.HALF: Modifier("Half Cover", 2),
    Cover.THREE_QUARTERS: Modifier("Three-Quarters Cover", 5),
}


class Aimed(NamedTuple):
    """What both the roll and its preview start from."""

    d20: d20.Gathered
    melee: bool
    ac: int
    always_critical: bool


class Hit(NamedTuple):
    critical: bool = False
    advantage: bool = False


def cover(fight: Fight, me: Combatant, target: Combatant) -> Modifier | None:
    """The bonus to the target's AC and Dexterity saves."""
    return _COVER.get(fight.cover(me, target, creatures=distance(me, target) > 1))


def _crowded(fight: Fight, me: Combatant) -> bool:
    return any(
        distance(me, enemy) <= 1
        and not incapacitated(enemy)
        and can_see(enemy, me)
        and fight.sees(enemy, me)
        for enemy in fight.enemies(me)
    )


def aim(fight: Fight, me: Combatant, action: Action, attack: Attack, target: Combatant) -> Aimed:
    feet = distance(me, target) * CELL
    own = [Modifier(action.name, attack.bonus)]
    if not (melee := action.melee_at(feet)):
        if feet > (action.range or 0):
            own.append(Modifier("Long range", edge=-1))
        if _crowded(fight, me):
            own.append(Modifier("Enemy within 5 ft", edge=-1))
    if shelter := cover(fight, me, target):  # it adds to the AC, so the roll only names it
        own.append(Modifier(f"{shelter.label}: +{shelter.value} AC"))
    return Aimed(
        d20.gather(fight, AttackRoll(me, target, melee), own),
        melee,
        target.stats.ac + (shelter.value if shelter else 0),
        feet <= CELL and any(RULES[kind].close_hits_are_critical for kind in target.conditions),
    )


def hits(attack: AttackHit, ac: int) -> bool:
    return d20.succeeds(attack.roll.natural, attack.roll.total, ac, attack=True)


def roll(
    fight: Fight, me: Combatant, action: Action, attack: Attack, target: Combatant
) -> Hit | None:
    """Make the attack roll. None is a miss."""
    aimed = aim(fight, me, action, attack, target)
    fight.attacks += 1
    made = AttackHit(me, target, aimed.melee, aimed.d20.roll(fight, "Attack"), aimed.ac)
    for kind in me.conditions:
        if RULES[kind].ends_on_attack:
            fight.clear(me, kind)
    critical = made.roll.natural == 20 or aimed.always_critical
    if _judge(made, critical=critical):
        hooks.fire(fight, made)
        if made.ac == aimed.ac or _judge(made, critical=critical):
            return Hit(critical, aimed.d20.edge > 0)
    return None


def _judge(made: AttackHit, *, critical: bool) -> bool:
    if not (hit := hits(made, made.ac)):
        made.roll.judge("AC", made.ac, "miss", "failure")
    elif critical:
        made.roll.judge("AC", made.ac, "critical hit", "critical")
    else:
        made.roll.judge("AC", made.ac, "hit", "success")
    return hit
