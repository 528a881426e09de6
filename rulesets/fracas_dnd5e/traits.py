"""The rules of the named traits and reactions in `behaviours.py`."""

from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas_dnd5e import attacks, d20, economy
from fracas_dnd5e.behaviours import PackTactics, Parry
from fracas_dnd5e.conditions import incapacitated
from fracas_dnd5e.state import AttackHit, AttackRoll, Combatant, DroppedToZero, Fight, hooks


@hooks.modifies(AttackRoll, "roller", "pack-tactics")
def pack_tactics(fight: Fight, me: Combatant, attack: AttackRoll) -> Modifier | None:
    for ally in fight.allies(me):
        beside = ally is not attack.target and distance(ally, attack.target) <= 1
        if beside and not incapacitated(ally) and fight.sees(ally, attack.target):
            return Modifier(PackTactics.name, edge=1)
    return None


@hooks.on(DroppedToZero, "target", "undead-fortitude")
def undead_fortitude(fight: Fight, me: Combatant, drop: DroppedToZero) -> None:
    if drop.critical or drop.taken.get("radiant"):
        return
    if d20.save(fight, me, "con", 5 + sum(drop.taken.values())) and me.state == "up":
        me.pools["hp"] = max(1, me.pools["hp"])
        fight.note(f"Undead Fortitude keeps {me.name} at 1 HP", me)


@hooks.on(AttackHit, "target", "parry")
def parry(fight: Fight, me: Combatant, attack: AttackHit) -> None:
    if not attack.melee or not economy.can_react(me):
        return
    raised = attack.ac + me.stats.trait(Parry).bonus
    turns = not attacks.hits(attack, raised)
    rolled = "a natural 20" if attack.roll.natural == 20 else attack.roll.total
    text = (
        f"{attack.attacker.name} hits {me.name} with {rolled} against AC {attack.ac}. Spend the"
        f" Reaction for AC {raised}? {'It would miss.' if turns else 'It would still hit.'}"
    )
    if fight.confirm(me, "parry", Parry.name, text, advice=turns) and not incapacitated(me):
        me.pools["reaction"] = 0
        attack.ac = raised
        fight.note(f"{me.name} parries, for AC {raised}", me)
