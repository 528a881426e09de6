"""What sets some creatures apart. Berserk is in `attacks`, and Skirmisher in `moves`."""

from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas_dc20 import health
from fracas_dc20.profile import profile
from fracas_dc20.state import Attack, Combatant, Fight, TurnStarted, Wounded, hooks

TEXTS = {
    "berserk": ("Berserk", "While Bloodied, its attacks deal {point} more damage."),
    "life-drain": ("Life Drain", "It regains 1 HP whenever it damages a creature beside it."),
    "pack-hunter": ("Pack Hunter", "Its attacks have ADV on a creature beside one of its allies."),
    "regeneration": ("Regeneration", "It regains 2 HP as its turn starts, unless it is Burning."),
    "skirmisher": ("Skirmisher", "Its movement provokes no opportunity attacks."),
    "volatile": ("Volatile", "When it dies, all within 1 Space take {point} fire damage."),
}


@hooks.modifies(Attack, "attacker", "pack-hunter")
def pack_hunter(fight: Fight, me: Combatant, attack: Attack) -> Modifier | None:
    beside = any(distance(ally, attack.target) == 1 for ally in fight.allies(me))
    return Modifier("Pack Hunter", edge=1) if beside else None


@hooks.on(Wounded, "attacker", "life-drain")
def life_drain(fight: Fight, me: Combatant, wound: Wounded) -> None:
    if distance(me, wound.target) == 1 and me.pools["hp"] < me.full_hp:
        health.heal(fight, me, 1, me)


@hooks.on(TurnStarted, "who", "regeneration")
def regeneration(fight: Fight, me: Combatant, _: TurnStarted) -> None:
    if "burning" not in me.conditions and 0 < me.pools["hp"] < me.full_hp:
        health.heal(fight, me, 2, me)


@hooks.on(Wounded, "target", "volatile")
def volatile(fight: Fight, me: Combatant, _: Wounded) -> None:
    if me.present:
        return
    caught = [c for c in fight.creatures if c.present and not fight.out_of_reach(me, c, 1)]
    fight.acted(me, "Bursts", caught)
    point = me.stats.point
    amount = fight.roll(point, "Damage", me).total if point.terms and caught else point.bonus
    for other in caught:
        profile(fight).health.harm(fight, other, amount, "fire", me)
