"""Who is near whom, who can see whom, and what sort of creature each is."""

from collections.abc import Iterable

from fracas.dice import draw
from fracas.geometry.grid import distance
from fracas_bx import light, weather
from fracas_bx.statblocks import Character
from fracas_bx.state import Combatant, Fight

_SENSING = 12
"""In squares: how far off the invisible can be sensed."""


def beside(fight: Fight, me: Combatant, other: Combatant) -> bool:
    return distance(me, other) <= 1 and fight.sees(me, other)


def near(fight: Fight, me: Combatant, other: Combatant, squares: int) -> bool:
    if squares <= 1:
        return beside(fight, me, other)
    return not fight.out_of_reach(me, other, squares)


def in_melee_with(fight: Fight, me: Combatant) -> list[Combatant]:
    """The foes beside it that can fight."""
    return [
        foe
        for foe in fight.creatures
        if foe.side != me.side and foe.state == "up" and beside(fight, me, foe) and foe.able
        if foe.id not in fight.state.inside and "hidden" not in foe.conditions
    ]


def in_zone(fight: Fight, me: Combatant, *kinds: str) -> bool:
    return bool(fight.state.zones) and any(zone.kind in kinds for zone in fight.zones_at(me))


def in_water(fight: Fight, me: Combatant) -> bool:
    rows = fight.field.map.rows
    return bool(rows) and rows[me.at[1]][me.at[0]] == "~"


def blind(fight: Fight, me: Combatant) -> bool:
    if "echoes" in me.tags:
        return "flying" in me.tags and in_zone(fight, me, "silence")
    return "blinded" in me.conditions or light.dark_to(fight, me, me)


def _veiled(fight: Fight, me: Combatant, target: Combatant) -> bool:
    if "hidden" in target.conditions:
        return True
    if "invisible" not in target.conditions and not (
        "unseen" in target.tags and fight.state.round <= 1
    ):
        return False
    return not sees_invisible(fight, me, target)


def sees_invisible(fight: Fight, me: Combatant, target: Combatant) -> bool:
    if "true-sight" in me.conditions:
        return near(fight, me, target, 2 * me.level)
    if "scents-invisible" in me.tags:  # drawn, not rolled, since it is asked on every tap
        lucky = draw(fight.state.seed, -2 - fight.state.round, fight.creatures.index(me), 4) < 4
        return lucky and near(fight, me, target, _SENSING)
    return bool(me.tags & {"sees-invisible", "echoes"}) and near(fight, me, target, _SENSING)


def why_unseen(fight: Fight, me: Combatant, target: Combatant) -> str:
    """Why it cannot pick that target out, walls aside; empty if it can."""
    inside = fight.state.inside
    if inside:
        if me.id in inside and inside[me.id] != target.id:
            return f"out of reach of one held by {fight.by_id[inside[me.id]].name}"
        if "swallowed" in target.conditions and target.id in inside:
            return f"inside {fight.by_id[inside[target.id]].name}"
    if target.side != me.side and _veiled(fight, me, target):
        return "unseen"
    if not fight.theater and light.dark_to(fight, me, target):
        return "in darkness"
    if fight.state.zones and not fight.theater:
        if murk := weather.hides(fight, me, target):
            return murk
        if distance(me, target) > 1 and in_zone(fight, target, "insects"):
            return "hidden by insects"
        return _wall_between(fight, me, target)
    return ""


def notices(fight: Fight, me: Combatant, other: Combatant) -> bool:
    """Whether it knows where the other is, walls aside."""
    if _veiled(fight, me, other):
        return False
    return fight.theater or not (light.dark_to(fight, me, other) or weather.hides(fight, me, other))


def _wall_between(fight: Fight, me: Combatant, target: Combatant) -> str:
    (x, y), (far_x, far_y) = me.at, target.at
    steps = 2 * max(abs(far_x - x), abs(far_y - y))
    line = fight.board.grid.pack(
        (round(x + (far_x - x) * n / steps), round(y + (far_y - y) * n / steps))
        for n in range(2, steps - 1)
    )
    for zone in fight.state.zones:
        if zone.kind.startswith("wall-") and fight.zone_cells(zone) & line:
            return f"behind the {zone.name}"
    return ""


def is_any(fight: Fight, me: Combatant, sorts: Iterable[str]) -> bool:
    return any(_is(fight, me, sort) for sort in sorts)


def _is(fight: Fight, me: Combatant, sort: str) -> bool:
    body = me.body
    match sort:
        case "flying":
            aloft = "flying" in body.tags or bool({"flying", "levitating"} & {*me.conditions})
            return aloft and weather.over(fight, me) != "gale"
        case "wading":
            return in_water(fight, me)
        case "armoured":
            return body.armour != "none" if isinstance(body, Character) else body.ac < 9
        case "unengaged":
            return not in_melee_with(fight, me)
        case "enchanted":
            return "enchanted" in me.tags or "conjured" in me.conditions
    return sort in me.tags
