"""Elorea, part by part."""

from fracas.dice import Dice
from fracas_dc20 import initiative, moves, rests
from fracas_dc20.elorea import actions, conditions, deaths_door, hits, turns
from fracas_dc20.elorea.statblocks import AnyBlock, Npc
from fracas_dc20.profile import Profile
from fracas_dc20.state import Fight
from fracas_dc20.techniques import FREE


def roll_hp(fight: Fight) -> None:
    """Evenly over the range, for NPCs whose HP the encounter has not set."""
    for me in fight.creatures:
        if isinstance(me.stats, Npc) and (spread := me.stats.hp_spread) and not me.hp_given:
            dice = Dice.of(1, 2 * spread + 1) + (me.full_hp - spread - 1)
            rolled = max(1, fight.roll(dice, "HP", me).total)
            if me.present:
                me.pools["hp"] = me.full_hp = rolled


ELOREA = Profile(
    blocks=AnyBlock,
    ailments=conditions.AILMENTS,
    statuses=conditions.STATUSES,
    damage_types=(),
    hits=hits.HITS,
    health=deaths_door.HEALTH,
    pace=turns.PACE,
    turns=turns.TURNS,
    actions=actions.offers,
    holdable=actions.holdable,
    held_move=moves.held_move,
    rests=(
        rests.short("All SP and Grit return.", "sp", "grit"),
        rests.long("All HP and MP return, but no SP or Grit.", "hp", "mp"),
    ),
    initiative=initiative.individually,
    helps=lambda die, tags, target, in_turn: in_turn,
    opportunist=lambda fight, me, target: True,
    opportunity_price=FREE,
    duel=None,
    most_advantage=1,
    buys_advantage=False,
    check_penalty=False,
    flanking=False,
    hold_at_full_cost=False,
    minor_actions=False,
    acting_reveals=True,
)
