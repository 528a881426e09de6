"""Frightening and horrifying creatures, Insanity and madness."""

from fracas.dice import Dice
from fracas.events import Modifier
from fracas_demonlord import afflictions, fortune, rolls
from fracas_demonlord.state import Character, Fight, RollMade, RoundEnding, Settled, hooks

_D3, _D6 = Dice.of(1, 3), Dice.of(1, 6)


def _fearless(me: Character) -> bool:
    return "frightening" in me.stats.hook_keys or "horrifying" in me.stats.hook_keys


@hooks.on(Settled, "bystander", "frightening", stage=1)
@hooks.on(Settled, "bystander", "horrifying", stage=1)
def first_sight(fight: Fight, horror: Character, _: Settled) -> None:
    """Ruling: each enemy rolls once a fight for each kind of horror, on first seeing one."""
    if horror.state != "up" or "hidden" in horror.conditions:
        return
    for me in fight.enemies(horror):
        if horror.stats.id in me.faced or _fearless(me):
            continue
        if afflictions.among(me, afflictions.SIGHTLESS) or not fight.sees(me, horror):
            continue
        me.faced.append(horror.stats.id)
        fight.acted(me, f"Sees {horror.stats.name}")
        if "horrifying" in horror.stats.hook_keys:
            if not rolls.challenge(fight, me, "will", "not to gain Insanity"):
                gain_insanity(fight, me, horror)
        elif not rolls.challenge(fight, me, "will", "not to be frightened"):
            insanity = [Modifier("Insanity", n) for n in (me.pools.get("insanity"),) if n]
            rounds = fight.roll(_D3, "Rounds frightened", me, insanity).total
            afflictions.afflict(fight, me, "frightened", horror, rounds)


@hooks.modifies(RollMade, "target", "horrifying")
def hard_to_face(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return None if _fearless(roll.roller) else Modifier("Horrifying", edge=-1)


def gain_insanity(fight: Fight, me: Character, by: Character | None) -> None:
    """Ruling: the game master's creatures keep no total, so theirs counts as 1."""
    if "insanity" in me.stats.immune or not me.present:
        return
    if "insanity" in me.pools:
        fight.change(me, "insanity", 1, "gains {} Insanity", maximum=me.stats.will)
    total = me.pools.get("insanity", 1)
    if total < me.stats.will:
        kind = "stunned" if "frightened" in me.conditions else "frightened"
        afflictions.afflict(fight, me, kind, by, total)
    elif "mad" not in me.conditions:
        fight.apply(me, "mad", by)
        fight.note("The game master may swap this madness for one from the book", me, ruling=True)


@hooks.on(RoundEnding, "who", "mad")
def madness_passes(fight: Fight, me: Character, _: RoundEnding) -> None:
    fight.acted(me, "Madness")
    roll = fight.roll(_D6, "Madness", me)
    if roll.total < 5:
        fortune.raise_a_six(fight, me, roll, "madness", worth_it=1)
    if roll.total < 5:
        roll.judge("", 5, "still mad", "failure")
        return
    roll.judge("", 5, "it passes", "success")
    fight.clear(me, "mad")
    if "insanity" in me.pools:
        relief = fight.roll(_D6, "Insanity lost", me, [Modifier("Will", me.stats.modifier("will"))])
        fight.change(me, "insanity", -max(1, relief.total), "loses {} Insanity")
