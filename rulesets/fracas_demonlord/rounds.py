"""The round: players' fast turns, the GM's, players' slow turns, the GM's, and its end."""

from fracas_demonlord import afflictions, aid, compulsion, economy, hiding, mounts, wounds
from fracas_demonlord.state import ROUND_END, Character, Fight, Phase, RoundEnding, Settled, hooks


def acting(fight: Fight) -> list[Character]:
    """A turn shuts the others out until its actions are spent; then a friend may just begin."""
    flow = fight.flow
    if flow.phase == Phase.END:
        return []
    turn, actor = flow.turn, None
    if turn and fight.by_id[turn.by].state == "up":
        actor = fight.by_id[turn.by]
        if turn.actions:
            return [actor]
    players, fast = flow.phase in (Phase.PLAYER_FAST, Phase.PLAYER_SLOW), flow.fast
    ready = [
        me
        for me in fight.creatures
        if not me.gone
        and me.state == "up"
        and me.stats.is_hero == players
        and not (fast and economy.takes_slow_turn(me))
        and not mounts.is_ridden(fight, me)
    ]
    return [actor, *(me for me in ready if me.side == actor.side)] if actor else ready


def begin(fight: Fight) -> None:
    fight.state.round += 1
    fight.flow.phase = Phase.PLAYER_FAST
    fight.phase(f"Round {fight.state.round}")
    for me in fight.creatures:
        me.waiting = me.gone = me.complex_used = False
        me.encore, me.pools["extra"] = "", 1
        if "trickery" in me.pools:
            me.pools["trickery"] = 1
    for me in fight.creatures:
        if "unaware" in me.conditions:
            hiding.roll_for_surprise(fight, me)
    hooks.fire(fight, Settled())
    for me in fight.creatures:
        if "compelled" in me.conditions:
            compulsion.dictate(fight, me)


def _has_second_turn(me: Character) -> bool:
    """A free attack may earn one after the players' slow turns are over."""
    return me.encore == "had" and not me.gone and me.state == "up"


def advance(fight: Fight) -> None:
    flow = fight.flow
    economy.close_turn(fight)
    if flow.phase == Phase.GM_SLOW and any(map(_has_second_turn, fight.creatures)):
        flow.phase = Phase.PLAYER_SLOW
        return
    if flow.phase < Phase.END:
        flow.phase = Phase(flow.phase + 1)
        return
    fight.phase("End of the round")
    fight.announce(ROUND_END)
    for me in sorted(fight.creatures, key=lambda me: not me.stats.is_hero):
        if me.present:
            hooks.fire(fight, RoundEnding(me))
        if me.conditions:
            wounds.roll_fate(fight, me)
            aid.potions_take_effect(fight, me)
            for kind in afflictions.THIS_ROUND:
                fight.clear(me, kind)
    begin(fight)
