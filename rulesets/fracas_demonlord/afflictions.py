"""What afflictions and other conditions do. Different ones add up; repeats of one do not."""

from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas_demonlord.state import (
    Character,
    Fight,
    Harmed,
    RollMade,
    Settled,
    hooks,
    lasting,
    sources,
)
from fracas_demonlord.terms import named

INERT = frozenset({"stunned", "surprised", "unconscious"})
"""It neither acts nor moves."""
NO_ACTIONS = INERT | {"dazed", "defenseless"}
NO_MOVING = INERT | {"immobilized"}
NO_FAST_TURNS = INERT | {"frightened", "slowed"}
SIGHTLESS = frozenset({"blinded", "unconscious"})
ONE_ROLL = ("prayer", "helped", "fortunate", "distracted")
THIS_ROUND = (*ONE_ROLL, "surprised", "charging", "defending", "guarded", "prepared")
_UNGUARDED = frozenset({"defenseless", "unconscious"})
_OBSCURED = {"totally-obscured": -3, "heavily-obscured": -2, "partly-obscured": -1}


def among(me: Character, kinds: frozenset[str]) -> str:
    """The first of those afflictions that it has; empty if it has none."""
    for kind in me.conditions:
        if kind in kinds:
            return kind
    return ""


def able(me: Character) -> bool:
    return me.state == "up" and not among(me, NO_ACTIONS)


def afflict(
    fight: Fight,
    target: Character,
    kind: str,
    by: Character | None,
    rounds: int | None,
    spell: str = "",
) -> None:
    """With no `rounds` it lasts until it is removed. Prone lasts until the target stands."""
    if kind in target.stats.immune:
        fight.note(f"{target.name} cannot be {kind}", target)
        return
    if kind != "prone":
        until = None if rounds is None else lasting(rounds)
        fight.apply(target, kind, by, until, **({"spell": spell} if spell else {}))
    if kind in ("prone", "asleep") and "prone" not in target.conditions:
        fight.apply(target, "prone", by)


def defense(me: Character) -> int:
    return 5 if among(me, _UNGUARDED) else me.stats.defense


def speed(fight: Fight, me: Character) -> int:
    if not me.conditions:
        return me.stats.speed
    steeds = [steed for steed in sources(fight, me, "mounted") if "mounted" not in steed.conditions]
    if among(me, NO_MOVING) or (steeds and anchors(fight, steeds[0])):
        return 0
    yards = speed(fight, steeds[0]) if steeds else me.stats.speed
    if "slowed" in me.conditions:
        yards //= 2
    return min(2, yards) if "blinded" in me.conditions else yards


def holds(grabber: Character, me: Character) -> bool:
    longest = max(weapon.reach for weapon in grabber.stats.weapons)
    return able(grabber) and distance(grabber, me) <= grabber.size + longest


def grabbers(fight: Fight, me: Character) -> list[Character]:
    return [each for each in sources(fight, me, "grabbed") if holds(each, me)]


def anchors(fight: Fight, me: Character) -> list[Character]:
    """The grabbers that it is not large enough to move away from."""
    return [each for each in grabbers(fight, me) if each.stats.size >= me.stats.size]


def why_held(fight: Fight, me: Character) -> str:
    cause = among(me, NO_MOVING) or "grabbed" * bool(anchors(fight, me))
    return cause and f"{me.name} is {cause}"


@hooks.on(Settled, "bystander", "grabbed")
def slip_the_grip(fight: Fight, me: Character, _: Settled) -> None:
    for effect in fight.effects_on(me, "grabbed"):
        if not (effect.source and holds(fight.by_id[effect.source], me)):
            fight.end(effect)


@hooks.on(Harmed, "target", "asleep")
def wake(fight: Fight, me: Character, _: Harmed) -> None:
    fight.clear(me, "asleep")


def _always(role: str, **edges: int) -> None:
    for kind, edge in edges.items():
        modifier = Modifier(named(kind) if role == "roller" else f"Target {kind}", edge=edge)
        hooks.modifies(RollMade, role, kind)(lambda _f, _me, _roll, found=modifier: found)


_always("roller", diseased=-1, fatigued=-1, frightened=-1, impaired=-1, poisoned=-1, charging=-1)
_always("roller", prayer=1, helped=1, blessed=1, fortunate=2, distracted=-2)
_always("target", immobilized=1, stunned=1, defending=-1, warded=-1)


@hooks.modifies(RollMade, "roller", "prone")
def while_prone(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Prone", edge=-1) if roll.attribute in ("strength", "agility") else None


@hooks.modifies(RollMade, "target", "prone")
def against_prone(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    melee = roll.weapon and not roll.weapon.range
    if melee or distance(roll.roller, me) <= roll.roller.size:
        return Modifier("Target prone", edge=1)
    return Modifier("Target prone", edge=-1) if roll.against == "defense" else None


@hooks.modifies(RollMade, "target", "blinded")
def against_blinded(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Target blinded", edge=1) if roll.against in ("defense", "agility") else None


@hooks.modifies(RollMade, "target")
def obscurement(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    """Only the worst counts. To the blinded, everything is totally obscured."""
    if "blinded" in roll.roller.conditions:
        return Modifier("Blinded", edge=-3)
    for kind, edge in _OBSCURED.items() if me.conditions else ():
        if kind in me.conditions:
            return Modifier(named(kind), edge=edge)
    return None


@hooks.modifies(RollMade, "roller", "defending")
def while_defending(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Defending", edge=1) if roll.resisting else None


@hooks.modifies(RollMade, "target", "guarded")
def against_guarded(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Target guarded", edge=-1) if roll.against == "defense" else None


@hooks.modifies(RollMade, "target", "feinted")
def after_a_feint(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Feint", edge=2) if roll.roller in sources(fight, me, "feinted") else None
