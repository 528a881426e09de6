"""Morale: checked at a side's first death, and when half of it is out of the fight."""

from fracas.dice import Dice
from fracas_bx.statblocks import Monster
from fracas_bx.state import Combatant, Fight

_2D6 = Dice.of(2, 6)
_NEVER_FIGHTS, _FEARLESS = 2, 12


def never_fights(me: Combatant) -> bool:
    return isinstance(me.stats, Monster) and me.stats.morale == _NEVER_FIGHTS


def _new_causes(fight: Fight, side: str, members: list[Combatant]) -> list[str]:
    raised = {
        "first death": any(me.state == "dead" for me in members),
        "half are down": 2 * sum(not me.able for me in members) >= len(members),
    }
    checked = fight.flow.shaken.setdefault(side, [])
    causes = [cause for cause, holds in raised.items() if holds and cause not in checked]
    checked += causes
    return causes


def _holds(fight: Fight, leader: Combatant, score: int, cause: str) -> bool:
    roll = fight.roll(_2D6, f"Morale ({cause})", leader)
    holds = roll.total <= score
    roll.judge("Morale", score, "holds" if holds else "breaks", "success" if holds else "failure")
    return holds


def check(fight: Fight, side: str) -> None:
    """Each kind of monster on the side rolls once for each new cause, and flees on a failure."""
    members = [me for me in fight.creatures if me.side == side]
    causes = _new_causes(fight, side, members)
    groups: dict[str, tuple[int, list[Combatant]]] = {}
    for me in members:
        if me.able and isinstance(me.stats, Monster):
            score = me.stats.morale
            if score == _NEVER_FIGHTS or (causes and score != _FEARLESS):
                groups.setdefault(me.stats.id, (score, []))[1].append(me)
    if groups:
        fight.phase("Morale")
    for score, group in groups.values():
        if score == _NEVER_FIGHTS or not all(_holds(fight, group[0], score, c) for c in causes):
            for me in group:
                if me.able:
                    fight.set_state(me, "fled")
