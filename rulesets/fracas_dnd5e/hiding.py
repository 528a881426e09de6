"""Hide and Search."""

from __future__ import annotations

from fracas.events import Modifier
from fracas.geometry.grid import Cell
from fracas.geometry.sight import Cover
from fracas_dnd5e import d20, lasting, numbers, senses
from fracas_dnd5e.state import Combatant, Fight

DC = 15


def _behind_the_big(fight: Fight, me: Combatant, viewer: Combatant) -> bool:
    if not numbers.has(fight, me, "naturally-stealthy"):
        return False
    rank = numbers.size(fight, me)
    big = [c for c in fight.creatures if c.state == "up" and numbers.size(fight, c) > rank]
    return bool(fight.board.sight.cover(viewer, me, [c for c in big if c is not viewer]))


def watcher(fight: Fight, me: Combatant, at: Cell | None = None) -> Combatant | None:
    """An enemy that would make it out there. Ruling: Three-Quarters Cover breaks line of sight."""
    if fight.theater:
        return None
    home, me.at = me.at, at or me.at
    try:
        for other in fight.enemies(me):
            in_the_open = fight.cover(other, me) < Cover.THREE_QUARTERS
            in_the_open = in_the_open and not _behind_the_big(fight, me, other)
            if senses.feels(fight, other, me) or (
                in_the_open and senses.can_see(fight, other, me, invisible=True)
            ):
                return other
        return None
    finally:
        me.at = home


def why_not_hide(fight: Fight, me: Combatant) -> str:
    if "hidden" in me.conditions:
        return "it is already hidden"
    enemy = watcher(fight, me)
    return f"it needs Three-Quarters or Total Cover from {enemy.name}, or darkness" if enemy else ""


def hide(fight: Fight, me: Combatant) -> None:
    test = d20.check(fight, me, "dex", "stealth", DC)
    if test.success:
        fight.apply(me, "hidden", me, dc=test.total)


def give_away(fight: Fight, me: Combatant) -> None:
    if "hidden" in me.conditions:
        lasting.cure(fight, me, "hidden")


def hidden_from(fight: Fight, me: Combatant) -> list[Combatant]:
    ids = dict.fromkeys(e.target for e in fight.state.effects if e.kind == "hidden")
    return [fight.by_id[each] for each in ids if fight.by_id[each].side != me.side]


def search(fight: Fight, me: Combatant) -> None:
    """One check against each hider's total, by ear if it cannot see."""
    dcs = [
        (max(int(e.params.get("dc", DC)) for e in fight.effects_on(other, "hidden")), other)
        for other in hidden_from(fight, me)
    ]
    by_ear = bool(numbers.cannot(fight, me, "see"))
    dim = not by_ear and dcs and all(senses.is_dim_to(fight, me, other) for _, other in dcs)
    test = d20.check(
        fight,
        me,
        "wis",
        "perception",
        min((dc for dc, _ in dcs), default=0),
        purpose="hearing" if by_ear else "sight",
        extra=[Modifier("Lightly Obscured", edge=-1)] if dim else [],
    )
    for dc, other in dcs:
        if test.total >= dc:
            _find(fight, me, other)


def notice(fight: Fight, but: Combatant | None = None) -> None:
    """Ruling: whoever is left in an enemy's view is found, with no check."""
    for effect in [e for e in fight.state.effects if e.kind == "hidden"]:
        me = fight.by_id[effect.target]
        if me is not but and "hidden" in me.conditions and (enemy := watcher(fight, me)):
            _find(fight, enemy, me)


def _find(fight: Fight, finder: Combatant, hider: Combatant) -> None:
    fight.note(f"{finder.name} finds {hider.name}", finder)
    give_away(fight, hider)
