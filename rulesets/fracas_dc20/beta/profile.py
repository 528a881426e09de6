"""Beta 0.10, part by part."""

from typing import get_args

from fracas_dc20 import initiative, moves, rests
from fracas_dc20.beta import actions, conditions, deaths_door, duel, hits, turns
from fracas_dc20.beta.statblocks import AnyBlock, Published
from fracas_dc20.gear import DamageType
from fracas_dc20.profile import Profile
from fracas_dc20.state import EXHAUSTION, Combatant, Fight
from fracas_dc20.techniques import ONE_AP

_DIFFICULTIES = (("Deadly", 4), ("Very hard", 2), ("Hard", 1), ("Medium", 0))
"""What each adds to the party's levels, in average levels. Anything less is Easy."""


def _rate_the_fight(fight: Fight) -> None:
    pcs = initiative.player_characters(fight)
    ours = sum(max(0, me.stats.level) for me in pcs)
    theirs = sum(max(0, me.stats.level) for me in fight.creatures if me.side != pcs[0].side)
    reached = (name for name, n in _DIFFICULTIES if (theirs - ours) * len(pcs) >= n * ours)
    rating = next(reached, "Easy")
    fight.note(f"By levels this fight is {rating}: {theirs} against the party’s {ours}")


def _opportunist(fight: Fight, me: Combatant, target: Combatant) -> bool:
    """Walls are the walk's business, since they change with every step."""
    assert isinstance(me.stats, Published)
    unseen = "blinded" in me.conditions or "invisible" in target.conditions
    return me.stats.on_martial_path and not unseen


BETA = Profile(
    blocks=AnyBlock,
    ailments=conditions.AILMENTS,
    statuses=conditions.STATUSES,
    damage_types=get_args(DamageType),
    hits=hits.HITS,
    health=deaths_door.HEALTH,
    pace=turns.PACE,
    turns=turns.TURNS,
    actions=actions.offers,
    holdable=actions.holdable,
    held_move=moves.held_move,
    rests=(
        rests.short("All SP return, as they do after any fight.", "sp"),
        rests.long(
            "All HP, MP and Grit return, and Exhaustion ends.", "hp", "sp", "mp", "grit", EXHAUSTION
        ),
    ),
    initiative=initiative.by_teams,
    before_initiative=_rate_the_fight,
    helps=actions.helps,
    opportunist=_opportunist,
    opportunity_price=ONE_AP,
    duel=duel.challenge,
    most_advantage=19,  # the largest pool of d20s that can be rolled
    buys_advantage=True,
    check_penalty=True,
    flanking=True,
    hold_at_full_cost=True,
    minor_actions=True,
    acting_reveals=False,
)
