"""How conditions are gained, stack and bear on rolls. Each profile has its own list of them."""

from collections.abc import Iterator, Sequence

from fracas.effects import Effect, Until
from fracas.events import Modifier
from fracas.geometry.grid import Cell, Footprint, distance
from fracas_dc20 import hands
from fracas_dc20.profile import Ailment, profile
from fracas_dc20.state import EXHAUSTION, Combatant, Fight, spaces

STACKS, LASTING, SOURCED = "stacks", "lasting", "sourced"
NO_ACTIONS, NO_MOVEMENT, HELPLESS, FAILS_SAVES = "inert", "rooted", "helpless", "fails-saves"
_USUAL_TETHER = 3

SHARED = {
    "hidden": Ailment(
        "Hidden", "It is Invisible until it gives itself away.", "hidden", implies=("invisible",)
    ),
    "helped": Ailment(
        "Help Die", "It adds a die to the roll that it was helped with.", "high-five"
    ),
    "disengaged": Ailment("Disengaged", "It provokes no opportunity attacks.", "run"),
    "readied": Ailment("Readied", "It has an action waiting for a trigger.", "stopwatch"),
    "blessed": Ailment("Blessed", "It adds a die to attacks, checks or saves.", "angel-wings"),
    "rushing": Ailment("Swift Strike", "Its next melee attack this turn is paid for.", "sprint"),
    "inspired": Ailment(
        "Initiative d6", "It may add a d6 to one check or save.", "dice-six-faces-six"
    ),
    "keen": Ailment("Head Start", "It may take ADV on one roll in round 1.", "eye-target"),
    "unready": Ailment(
        "Off Guard", "The first attack on it in round 1 has ADV.", "surprised", {"attacked": 1}
    ),
}


def stacks(fight: Fight, me: Combatant, kind: str) -> int:
    """The X of a condition: each effect is one stack."""
    if kind not in me.conditions:
        return 0
    return len(fight.effects_on(me, kind)) if STACKS in profile(fight).ailments[kind].flags else 1


def _held(fight: Fight, me: Combatant) -> Iterator[tuple[str, Ailment, int]]:
    ailments = profile(fight).ailments
    for kind in me.conditions:
        ailment = ailments[kind]
        count = len(fight.effects_on(me, kind)) if STACKS in ailment.flags else 1
        yield kind, ailment, count
        if ailment.severe and count >= ailment.severe[0]:
            yield kind, ailment.severe[1], 1


def flagged(fight: Fight, me: Combatant, flag: str) -> str:
    """The name of a condition of its that has the flag, or empty."""
    for kind in me.conditions:
        ailment = profile(fight).ailments[kind]
        if flag in ailment.flags:
            return ailment.name
        least, severe = ailment.severe or (0, ailment)
        if flag in severe.flags and stacks(fight, me, kind) >= least:
            return severe.name
    return ""


def sources(fight: Fight, me: Combatant, kind: str) -> list[Combatant]:
    """Those still in the fight who gave it that condition."""
    if kind not in me.conditions:
        return []
    named = (fight.by_id[e.source] for e in fight.effects_on(me, kind) if e.source)
    return [source for source in named if source.present]


def edges(
    fight: Fight, me: Combatant, tags: tuple[str, ...], other: Combatant | None, prefix: str = ""
) -> tuple[list[Modifier], list[Effect]]:
    """What its conditions do to a roll with those tags, and the effects that the roll uses up."""
    found, used = [], []
    for kind, ailment, count in _held(fight, me) if me.conditions else ():
        for key, edge in ailment.edges.items():
            tag, _, whom = key.partition("@")
            if tag not in tags:
                continue
            if whom:
                named = sources(fight, me, kind)
                if not named or (other in named) != (whom == "source"):
                    continue
            label = prefix + ailment.name + (f" {count}" if count > 1 else "")
            found.append(Modifier(label, edge=edge * count))
            used += [effect for effect in fight.effects_on(me, kind) if "once" in effect.params]
    return found, used


def bars(fight: Fight, me: Combatant, path: Sequence[Cell]) -> str:
    """Why fear or a tether keeps it from going that way willingly, or empty."""

    def gaps(other: Combatant) -> list[int]:
        return [distance(other, Footprint(at, me.size)) for at in path]

    for kind in ("frightened", "terrified"):
        for source in sources(fight, me, kind):
            apart = gaps(source)
            if min(apart) < apart[0]:
                return f"{kind.title()}: it cannot go nearer to {source.name}"
            if kind == "terrified" and apart[-1] == apart[0]:
                return f"Terrified: it must get further from {source.name}"
    for effect in fight.effects_on(me, "tethered") if "tethered" in me.conditions else ():
        if effect.source and (source := fight.by_id[effect.source]).present:
            apart, length = gaps(source), int(effect.params.get("spaces", _USUAL_TETHER))
            if max(apart) > max(length, apart[0]):
                return f"Tethered: it must stay within {spaces(length)} of {source.name}"
    return ""


def end(fight: Fight, effects: list[Effect]) -> None:
    """End those of them that still hold: the game master may have stepped in."""
    for effect in effects:
        if effect in fight.state.effects:
            fight.end(effect)


def inflict(fight: Fight, target: Combatant, kind: str, by: Combatant, **params: int | str) -> None:
    """For the usual time, unless it ends in some way of its own."""
    parts = profile(fight)
    lasting = LASTING in parts.ailments[kind].flags or "repeat" in params or "sustained" in params
    gain(
        fight,
        target,
        kind,
        by,
        None if lasting else parts.turns.duration(fight, target, by),
        params,
    )


def gain(
    fight: Fight,
    me: Combatant,
    kind: str,
    by: Combatant | None = None,
    until: Until | None = None,
    params: dict[str, int | str] | None = None,
) -> None:
    if not me.present:
        return
    if kind == EXHAUSTION:
        fight.change(me, EXHAUSTION, -1, f"has Exhaustion {me.exhaustion + 1}")
    else:
        fight.apply(me, kind, by, until, **params or {})
        if (count := stacks(fight, me, kind)) > 1:
            fight.note(f"{me.name} has {profile(fight).ailments[kind].name} {count}", by)
    if kind == "doomed":
        me.pools["hp"] = max(profile(fight).health.lowest(me.stats), me.pools["hp"] - 1)
    elif kind == "unconscious":
        for weapon in list(me.held):
            hands.drop(fight, me, weapon)
        if "prone" not in me.conditions:
            fight.apply(me, "prone", by)
    profile(fight).health.settle(fight, me, by)


def add_by_hand(fight: Fight, me: Combatant, kind: str) -> None:
    """It lasts until it is removed. One that needs a source takes the nearest enemy."""
    source = None
    if SOURCED in profile(fight).ailments[kind].flags:
        near = [e for e in fight.enemies(me) if kind != "grappled" or distance(me, e) <= 1]
        if source := min(near, key=lambda enemy: distance(me, enemy), default=None):
            fight.note(f"Its source is the nearest enemy, {source.name}", ruling=True)
    gain(fight, me, kind, source, Until("turn-end", me.id) if kind == "surprised" else None)


def let_go(fight: Fight) -> None:
    """End the grapples and sustained spells that their sources can no longer keep up."""
    for effect in list(fight.state.effects):
        grapple = effect.kind == "grappled"
        if effect.source and (grapple or "sustained" in effect.params):
            source = fight.by_id[effect.source]
            if grapple:
                lost = distance(source, fight.by_id[effect.target]) > source.stats.strikes[0].range
            else:
                lost = bool(flagged(fight, source, "ends-sustain"))
            if lost or not source.present or flagged(fight, source, NO_ACTIONS):
                fight.end(effect)
