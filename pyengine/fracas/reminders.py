"""Named effects and conditions that the game master has put a clock on."""

from typing import Any

from fracas import events, own_conditions
from fracas.fight import AnyFight
from fracas.state import Creature, Reminder


def add(fight: AnyFight, target: Creature[Any], kind: str, name: str, rounds: int) -> Reminder:
    """It lasts until the same point that many rounds on; with none, until it is removed."""
    acting = fight.rules.acting(fight) if fight.state.round else ()
    whose = acting[0].id if len(acting) == 1 else None
    due = max(1, fight.state.round) + rounds if rounds else None
    earlier = forget(fight, target, kind)
    made = Reminder(target.id, kind, name, due, whose, earlier.brought if earlier else ())
    fight.state.reminders.append(made)
    return made


def give(fight: AnyFight, target: Creature[Any], kind: str, rounds: int = 0) -> None:
    """One of the game's conditions, or of the user's own."""
    own = kind not in fight.rules.conditions and own_conditions.find(fight.library, kind)
    if not own:
        fight.rules.add_condition(fight, target, kind)
        if rounds:
            add(fight, target, kind, "", rounds)
        return
    held = {each for other in _on(fight, target) for each in other.brought}
    made = add(fight, target, f"_{own.id}", own.name, rounds)
    fight.emit(events.ConditionChanged(None, target.id, made.kind, own.name, True))
    new = [each for each in dict.fromkeys(own.includes) if not fight.effects_on(target, each)]
    made.brought = tuple(each for each in own.includes if each in new or each in held)
    for each in new:
        fight.rules.add_condition(fight, target, each)


def _on(fight: AnyFight, target: Creature[Any]) -> list[Reminder]:
    return [each for each in fight.state.reminders if each.target == target.id]


def lift(fight: AnyFight, target: Creature[Any], ended: Reminder) -> None:
    """Take away what it brought, but for whatever another still brings."""
    held = {each for other in _on(fight, target) for each in other.brought}
    for kind in ended.brought:
        if kind not in held and fight.effects_on(target, kind):
            fight.rules.remove_condition(fight, target, kind)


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
                lift(fight, target, each)
            else:
                fight.rules.remove_condition(fight, target, each.kind)
