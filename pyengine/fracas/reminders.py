"""Named effects and conditions that the game master has put a clock on."""

from typing import Any

from fracas.fight import AnyFight
from fracas.state import Creature, Reminder


def add(fight: AnyFight, target: Creature[Any], kind: str, name: str, rounds: int) -> None:
    """It lasts until the same point that many rounds on; with none, until it is removed."""
    acting = fight.rules.acting(fight) if fight.state.round else ()
    whose = acting[0].id if len(acting) == 1 else None
    due = max(1, fight.state.round) + rounds if rounds else None
    forget(fight, target, kind)
    fight.state.reminders.append(Reminder(target.id, kind, name, due, whose))


def forget(fight: AnyFight, target: Creature[Any], kind: str) -> Reminder | None:
    for each in fight.state.reminders:
        if (each.target, each.kind) == (target.id, kind):
            fight.state.reminders.remove(each)
            return each
    return None


def _is_due(fight: AnyFight, each: Reminder) -> bool:
    if each.due is None or fight.state.round != each.due:
        return each.due is not None and fight.state.round > each.due
    whose = fight.by_id.get(each.whose or "")
    return whose is None or whose.state != "up" or whose in fight.rules.acting(fight)


def run_out(fight: AnyFight) -> None:
    """End those whose time is up, and drop those whose condition has gone some other way."""
    for each in list(fight.state.reminders):
        target = fight.by_id[each.target]
        if not target.present or not (each.name or fight.effects_on(target, each.kind)):
            fight.state.reminders.remove(each)
        elif _is_due(fight, each):
            fight.state.reminders.remove(each)
            if each.name:
                fight.note(f"{each.name} ends for {target.name}", target)
            else:
                fight.rules.remove_condition(fight, target, each.kind)
