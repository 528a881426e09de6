"""Hide and Search."""

from fracas.geometry.grid import Body
from fracas.geometry.sight import Cover
from fracas_dnd5e import d20
from fracas_dnd5e.conditions import has_sight
from fracas_dnd5e.state import Combatant, Fight

DC = 15


def watcher(fight: Fight, me: Combatant, place: Body) -> Combatant | None:
    """An enemy with a view of that place. Ruling: Three-Quarters Cover breaks line of sight."""
    for other in fight.creatures:
        looking = other.side != me.side and other.state == "up" and has_sight(other)
        if looking and fight.cover(other, place) < Cover.THREE_QUARTERS:
            return other
    return None


def why_not_hide(fight: Fight, me: Combatant) -> str:
    if "hidden" in me.conditions:
        return "it is already hidden"
    enemy = watcher(fight, me, me)
    return f"it needs Three-Quarters or Total Cover from {enemy.name}" if enemy else ""


def hide(fight: Fight, me: Combatant) -> None:
    roll = d20.check(fight, me, "dex", "stealth")
    if d20.against_dc(roll, DC):
        fight.apply(me, "hidden", me, dc=roll.total)


def hidden_from(fight: Fight, me: Combatant) -> list[Combatant]:
    ids = dict.fromkeys(e.target for e in fight.state.effects if e.kind == "hidden")
    return [fight.by_id[each] for each in ids if fight.by_id[each].side != me.side]


def search(fight: Fight, me: Combatant) -> None:
    """One check against each hider's total. The roll is shown against the easiest."""
    dcs = [
        (max(int(e.params.get("dc", DC)) for e in fight.effects_on(other, "hidden")), other)
        for other in hidden_from(fight, me)
    ]
    roll = d20.check(fight, me, "wis", "perception")
    d20.against_dc(roll, min(dc for dc, _ in dcs))
    for dc, other in dcs:
        if roll.total >= dc:
            _find(fight, me, other)


def notice(fight: Fight, but: Combatant | None = None) -> None:
    """Ruling: whoever is left in an enemy's view is found, with no check."""
    for effect in [e for e in fight.state.effects if e.kind == "hidden"]:
        me = fight.by_id[effect.target]
        if me is not but and "hidden" in me.conditions and (enemy := watcher(fight, me, me)):
            _find(fight, enemy, me)


def _find(fight: Fight, finder: Combatant, hider: Combatant) -> None:
    fight.note(f"{finder.name} finds {hider.name}", finder)
    fight.clear(hider, "hidden")
