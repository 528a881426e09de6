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


def acting(fight: Fight) -> list[Combatant]:
    flow = fight.flow
    if flow.ended or flow.current is None:
        return []
    me = fight.by_id[flow.current]
    return [me] if me.state == "up" else []


def to_come(fight: Fight) -> list[str]:
    """Whose turns have yet to begin in this round."""
    flow = fight.flow
    return flow.order[flow.order.index(flow.current) + 1 :] if flow.current else flow.order


def pass_turn(fight: Fight) -> Combatant:
    """Move on to the next creature in the order, which may be dead."""
    flow, waiting = fight.flow, to_come(fight)
    if not waiting or flow.current is None:
        fight.announce("round-end")
        fight.state.round += 1
        fight.phase(f"Round {fight.state.round}")
    flow.current, flow.ended = (waiting or flow.order)[0], False
    return fight.by_id[flow.current]


def usual_duration(fight: Fight, target: Combatant) -> Until:
    """To the end of the round in which the target next takes a turn."""
    return Until("round-end", count=1 if target.id in to_come(fight) else 2)
