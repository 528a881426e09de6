"""Who sees whom: light, obscurement and the special senses."""

from copy import copy
from typing import Literal

from fracas import lighting
from fracas.geometry.grid import Body, Cell, Cells
from fracas_dnd5e import barriers, book, numbers, space
from fracas_dnd5e.schema.blocks import Block, Senses
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.terms import CELL

Light = Literal["bright", "dim", "dark"]
_DEVILS_SIGHT = 120
_ETHEREAL, _ETHEREAL_SIGHT = frozenset(("ethereal", "blinked-out")), 60
_UNSCRYABLE = frozenset(("nondetection", "mind-blank"))


def _zones(fight: Fight, field: str, wanted: str, level: Combatant | None = None) -> Cells:
    """Given a creature, only those that reach its height."""
    cells = 0
    for zone in fight.state.zones if _is_veiled(fight) else ():
        is_such = getattr(book.ground_of(zone), field) == wanted
        if is_such and (not level or book.is_level_with(fight, level, zone)):
            cells |= fight.zone_cells(zone)
    return cells


def shed(fight: Fight, me: Combatant) -> tuple[int, int]:
    """In cells: its Bright Light, and the Dim Light beyond that."""
    far = numbers.light(fight, me) // CELL
    return far, max(0, far + numbers.count(fight, me, "glow") // CELL)


def gloom(fight: Fight, level: Combatant | None = None) -> tuple[Cells, Cells]:
    """The dim cells and the dark ones. Only a spell's Bright Light undoes magical Darkness."""
    dim = dark = 0
    if fight.field.map.light != "bright":
        lamps = [(me, *shed(fight, me)) for me in book.roster(fight).lit if me.present]
        out, grid = fight.flow.snuffed, fight.board.grid
        if murk := fight.state.zones and _zones(fight, "light", "magical-dark"):  # it hides flames
            lights = enumerate(fight.field.map.lights)
            out = [*out, *(n for n, light in lights if grid.has(murk, light.at))]
            torches = [me for me, _, _ in lamps if "torchlit" in me.conditions]
            hidden = [me for me in torches if not grid.covered(me) & ~murk]
            lamps = [lamp for lamp in lamps if lamp[0] not in hidden]
        carried = [(me.at, me.size, far, faint) for me, far, faint in lamps if far or faint]
        for zone in fight.state.zones:
            if far := book.ground_of(zone).shines // CELL:
                owner = fight.by_id.get(zone.around or "")
                at = owner.at if owner else (int(zone.params["x"]), int(zone.params["y"]))
                carried.append((at, 1, far, far))
        dim, dark = lighting.gloom(fight, carried, out)
    if fight.state.zones:
        glow, bright = _zones(fight, "light", "dim"), _zones(fight, "light", "bright")
        dark |= _zones(fight, "light", "dark", level)
        dim, dark = (dim | dark & glow) & ~bright, dark & ~glow & ~bright
        dark |= _zones(fight, "light", "magical-dark", level) & ~bright
    return dim & ~dark, dark


def light_on(fight: Fight, me: Combatant) -> Light:
    """That of the best lit part of it."""
    (dim, dark), here = gloom(fight, me), fight.board.grid.covered(me)
    return "bright" if here & ~dim & ~dark else "dim" if here & dim else "dark"


def crosses(fight: Fight, viewer: Body, target: Body, cells: Cells) -> bool:
    """Whether the line between their middles meets the cells."""
    if not cells:
        return False
    return any(fight.board.grid.has(cells, cell) for cell in _line(viewer, target))


def _line(viewer: Body, target: Body, least: int = 1) -> list[Cell]:
    (ax, ay), (bx, by) = ([c + me.size / 2 for c in me.at] for me in (viewer, target))
    steps = max(least, 2 * int(max(abs(bx - ax), abs(by - ay))))
    return [
        (int(ax + (bx - ax) * n / steps), int(ay + (by - ay) * n / steps)) for n in range(steps + 1)
    ]


def _is_screened(
    fight: Fight, viewer: Combatant, target: Combatant, field: str, wanted: str, but: Cells = 0
) -> bool:
    """Whether the line between them meets such a zone, rather than passing over or under it."""
    start, climb = viewer.height, target.height - viewer.height
    cells = _zones(fight, field, wanted, None if climb else viewer) & ~but
    if not (climb and cells):
        return crosses(fight, viewer, target, cells)
    line, has, point = _line(viewer, target, abs(climb)), fight.board.grid.has, copy(viewer)
    for n, cell in enumerate(line):
        point.height = start + round(climb * n / (len(line) - 1))
        if has(cells, cell) and has(_zones(fight, field, wanted, point), cell):
            return True
    return False


def all_is_plain(fight: Fight) -> bool:
    """Whether only conditions can hide one creature from another."""
    return fight.field.map.light == "bright" and not (fight.state.zones and _is_veiled(fight))


def _is_veiled(fight: Fight) -> bool:
    return (fight.memo or book.roster(fight)).veiled


def _with_darkvision(stats: Block, feet: int) -> Block:
    if (key := (Senses, feet)) not in stats.derived:
        stats.derived[key] = revised(stats, senses=Senses(darkvision=feet))
    return stats.derived[key]  # type: ignore[no-any-return]


def _eyes(fight: Fight, viewer: Combatant, params: Params) -> Combatant | None:
    if "eyes" in params:
        return fight.by_id.get(str(params["eyes"]))
    for zone in fight.state.zones:
        followed = fight.by_id.get(zone.around or "") if "scries" in zone.params else None
        if (zone.cells or followed) and zone.params.get("link", "") == params.get("link"):
            double = copy(viewer)
            double.at = followed.at if followed else zone.cells[0]
            double.size, double.conditions = 1, ()
            double.memory = {"scrying": 1} if "scries" in zone.params else viewer.memory
            if "darkvision" in zone.params:  # it has senses of its own
                double.stats = _with_darkvision(viewer.stats, int(zone.params["darkvision"]))
            return double
    return None


def lookouts(fight: Fight, viewer: Combatant) -> list[Combatant]:
    """The creature that an effect names as its `eyes`, or else a stand-in in its spell's zone."""
    lent = book.clauses(fight, viewer, "has:borrowed-eyes") if viewer.conditions else ()
    eyes = (_eyes(fight, viewer, context.held.params) for _, context in lent)
    return [each for each in eyes if each and each.state == "up"]


def _sees_from_afar(fight: Fight, viewer: Combatant, target: Combatant) -> bool:
    if "has:borrowed-eyes" not in fight.at_work:
        return False
    return any(in_view(fight, each, target) for each in lookouts(fight, viewer))


def can_see(fight: Fight, viewer: Combatant, target: Combatant, *, invisible: bool = False) -> bool:
    """Walls aside, which are the board's business. `invisible` overlooks that condition."""
    if viewer is target or (not (viewer.conditions or target.conditions) and all_is_plain(fight)):
        return True
    if "unconscious" in viewer.conditions:
        return False
    if "scrying" in viewer.memory and not _UNSCRYABLE.isdisjoint(target.conditions):
        return False
    if _sees_from_afar(fight, viewer, target):
        return True
    feet = max(1, space.apart(viewer, target) * (not fight.theater)) * CELL
    if numbers.sense(fight, viewer, "blindsight") >= feet:
        return True
    if numbers.cannot(fight, viewer, "see"):
        return False
    true = numbers.sense(fight, viewer, "truesight") >= feet
    unseen = "invisible" in target.conditions and not invisible
    unseen = unseen and not book.clauses(fight, target, "has:revealed", viewer)
    if unseen and not (true or numbers.has(fight, viewer, "see-invisible")):
        return False
    if all_is_plain(fight):
        return True
    if _is_screened(fight, viewer, target, "obscures", "heavy"):
        return False
    if any(each.hides(fight, zone, viewer, target) for each, zone in barriers.standing(fight)):
        return False
    if true or (feet <= _DEVILS_SIGHT and numbers.has(fight, viewer, "devils-sight")):
        return True
    if _is_screened(
        fight, viewer, target, "light", "magical-dark", _zones(fight, "light", "bright")
    ):
        return False
    return light_on(fight, target) != "dark" or numbers.sense(fight, viewer, "darkvision") >= feet


def in_view(fight: Fight, viewer: Combatant, target: Combatant) -> bool:
    clear = fight.theater or fight.sees(viewer, target) or _sees_from_afar(fight, viewer, target)
    return clear and can_see(fight, viewer, target) and not space.cut_off(fight, viewer, target)


def feels(fight: Fight, viewer: Combatant, target: Combatant) -> bool:
    """Tremorsense finds whoever touches the same ground, but is not sight."""
    near = numbers.sense(fight, viewer, "tremorsense") >= max(1, space.apart(viewer, target)) * CELL
    return near and space.altitude(fight, viewer) <= 0 and space.altitude(fight, target) <= 0


def dark_sight(fight: Fight, me: Combatant) -> int:
    """How many cells into darkness any of its senses reaches."""
    feet = [numbers.sense(fight, me, name) for name, _ in me.stats.senses]
    return max(CELL, *feet, _DEVILS_SIGHT * numbers.has(fight, me, "devils-sight")) // CELL


def notices(fight: Fight, viewer: Combatant, target: Combatant) -> bool:
    """Whether it knows where the target is. The unseen give themselves away within 5 ft."""
    elsewhere = space.is_away(fight, target) and not space.is_away(fight, viewer)
    if elsewhere and not numbers.has(fight, target, "haunts"):
        ethereal = _ETHEREAL & {*target.conditions}
        if ethereal and numbers.has(fight, viewer, "see-invisible"):
            return True
        return numbers.sense(fight, viewer, "truesight") >= space.apart(viewer, target) * CELL > 0
    if book.clauses(fight, target, "has:tracked", viewer):
        return True
    looks_back = not (_ETHEREAL.isdisjoint(viewer.conditions) or space.is_away(fight, target))
    if looks_back and not fight.theater and space.apart(viewer, target) * CELL > _ETHEREAL_SIGHT:
        return False
    close = space.apart(viewer, target) <= 1 and "hidden" not in target.conditions
    seen = space.altitude(fight, target) >= 0 and (close or can_see(fight, viewer, target))
    return seen or feels(fight, viewer, target)


def is_dim_to(fight: Fight, viewer: Combatant, target: Combatant) -> bool:
    """Whether the target is Lightly Obscured, for Wisdom (Perception) checks."""
    helped = numbers.sense(fight, viewer, "darkvision") >= space.apart(viewer, target) * CELL
    hazy = _zones(fight, "obscures", "light", target) & fight.board.grid.covered(target)
    return bool(hazy) or light_on(fight, target) == ("dark" if helped else "dim")
