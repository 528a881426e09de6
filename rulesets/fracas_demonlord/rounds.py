"""The round: players' fast turns, the GM's, players' slow turns, the GM's, and its end."""

from fracas_demonlord import afflictions, wounds
from fracas_demonlord.state import ROUND_END, Character, Fight, Phase


def takes_slow_turn(me: Character) -> bool:
    return me.waiting or bool(afflictions.among(me, afflictions.NO_FAST_TURNS))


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
        and not (fast and takes_slow_turn(me))
    ]
    return [actor, *(me for me in ready if me.side == actor.side)] if actor else ready


def begin(fight: Fight) -> None:
    fight.state.round += 1
    fight.flow.phase = Phase.PLAYER_FAST
    fight.phase(f"Round {fight.state.round}")
    for me in fight.creatures:
        me.waiting = me.gone = False
        me.pools["extra"] = 1
        if "trickery" in me.pools:
            me.pools["trickery"] = 1


def advance(fight: Fight) -> None:
    flow = fight.flow
    flow.turn = None
    if flow.phase < Phase.END:
        flow.phase = Phase(flow.phase + 1)
        return
    fight.phase("End of the round")
    fight.announce(ROUND_END)
    for me in fight.creatures:
        if me.conditions:
            wounds.roll_fate(fight, me)
            fight.clear(me, "prayer")
            fight.clear(me, "surprised")
    begin(fight)
