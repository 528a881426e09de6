"""What classes and kinds of monster add to attacks."""

from fracas.events import Modifier
from fracas_bx.statblocks import Monster
from fracas_bx.state import ArmourTested, AttackMade, Combatant, Fight, hooks

TRAITS = {
    "elf": ("Elf", "Immune to the paralysis of ghouls."),
    "halfling": ("Halfling", "+1 to hit with missiles. AC is 2 better against large foes."),
    "hates-the-sun": ("Hates the sun", "−1 to hit in full daylight."),
}


@hooks.modifies(AttackMade, "attacker", "halfling")
def halfling_aim(fight: Fight, me: Combatant, made: AttackMade) -> Modifier | None:
    return Modifier("Halfling", 1) if made.attack.ranges else None


@hooks.modifies(ArmourTested, "target", "halfling")
def halfling_size(fight: Fight, me: Combatant, tested: ArmourTested) -> Modifier | None:
    foe = tested.attacker.stats
    return Modifier("Halfling", 2) if isinstance(foe, Monster) and foe.bulk != "human" else None


@hooks.modifies(AttackMade, "attacker", "hates-the-sun")
def hates_the_sun(fight: Fight, me: Combatant, made: AttackMade) -> Modifier | None:
    return Modifier("Daylight", -1) if "daylight" in fight.rules.chosen else None


def immune_to_ghouls(me: Combatant) -> bool:
    stats = me.stats
    return stats.bulk == "huge" if isinstance(stats, Monster) else stats.calling == "elf"
