"""Who acts: any hero, until a roll fails or comes with Fear; then the GM, paying as they go."""

from fracas_daggerheart import death, resources
from fracas_daggerheart.duality import Outcome
from fracas_daggerheart.statblocks import Adversary
from fracas_daggerheart.state import Character, Fight


def acting(fight: Fight) -> list[Character]:
    flow = fight.flow
    up = [me for me in fight.creatures if me.state == "up"]
    if flow.gm:
        paid = flow.free or fight.state.pools["fear"] > 0
        return [me for me in up if me.id == flow.mover or (paid and _has_spotlights(fight, me))]
    heroes = [me for me in up if me.stats.is_hero]
    return [me for me in heroes if me.id == flow.mover] or heroes


def _has_spotlights(fight: Fight, me: Character) -> bool:
    stats = me.stats
    return isinstance(stats, Adversary) and fight.flow.taken.get(me.id, 0) < stats.relentless


def costs_fear(fight: Fight, me: Character) -> bool:
    return not me.stats.is_hero and fight.flow.mover != me.id and not fight.flow.free


def take(fight: Fight, me: Character) -> None:
    """Put the creature in the spotlight, unless it is there already, having moved."""
    flow = fight.flow
    flow.just_acted = None
    if flow.mover == me.id:
        return
    if not me.stats.is_hero:
        if costs_fear(fight, me):
            resources.spend_fear(fight)
        flow.free = False
        flow.taken[me.id] = flow.taken.get(me.id, 0) + 1
    flow.mover, flow.moved_from, flow.moved = me.id, me.at, 0
    me.last_spotlight = fight.state.step
    fight.turns += 1


def release(fight: Fight, me: Character, rolled: Outcome | None) -> None:
    """The creature has acted. A hero's roll decides who is next."""
    _forget_move(fight)
    fight.flow.just_acted = me.id
    if not rolled or rolled.keeps_spotlight:
        return
    to_gm(fight)
    if fight.flow.gm and not acting(fight) and me.state == "up":
        # Ruling: with no adversary to spotlight, the GM's move is a Stress for the roller.
        death.strain(fight, me)


def already_over(fight: Fight, me: Character) -> bool:
    """Whether an `end` now would only repeat what the creature's last order did."""
    flow = fight.flow
    return flow.just_acted == me.id and (me.stats.is_hero or not flow.gm or flow.free)


def _forget_move(fight: Fight) -> None:
    fight.flow.mover, fight.flow.moved_from, fight.flow.moved = None, None, 0


def to_gm(fight: Fight) -> None:
    _forget_move(fight)
    if fight.rules.outcome(fight) is None:
        fight.flow.gm, fight.flow.free, fight.flow.taken = True, True, {}
        fight.state.round += 1
        fight.phase("The GM’s turn")


def to_players(fight: Fight) -> None:
    _forget_move(fight)
    fight.flow.gm, fight.flow.free, fight.flow.taken = False, False, {}
    fight.phase("The players’ spotlight")
