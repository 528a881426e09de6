"""Everyone rolls once, and takes their turns from the highest down."""

from fracas.dice import Dice
from fracas.effects import Until
from fracas.events import Modifier
from fracas_dc20.state import Combatant, Fight

_D20 = Dice.of(1, 20)


def roll(fight: Fight) -> None:
    for me in fight.creatures:
        if me.initiative is None:
            agility = Modifier("Agility", me.stats.attributes.agility)
            me.initiative = fight.roll(_D20, "Initiative", me, [agility]).total
    fight.flow.order = [me.id for me in sorted(fight.creatures, key=_rank)]


def _rank(me: Combatant) -> tuple[int, int, bool]:
    """Ties go to the higher Agility, then to heroes, then to whoever is listed first."""
    return -(me.initiative or 0), -me.stats.attributes.agility, not me.stats.is_hero


def usual_duration(fight: Fight, target: Combatant) -> Until:
    """To the end of the round in which the target next takes a turn."""
    return Until("round-end", count=1 if target.id in fight.flow.to_come() else 2)
