"""Conditions are data, in `content/conditions.toml`. This reads them and hooks them in."""

import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from fracas.effects import Condition, Until
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.models import Model
from fracas_dnd5e.state import AbilityCheck, AttackRoll, Combatant, Fight, SavingThrow, hooks
from fracas_dnd5e.terms import Ability, ConditionName

Occasion = Literal["attack-made", "attack-received", "save", "check"]
Circumstance = Literal["adjacent", "sees-attacker", "free-to-move", "dexterity", "initiative"]


class Clause(Model):
    on: Occasion
    when: tuple[Circumstance, ...] = ()
    unless: tuple[Circumstance, ...] = ()
    grant: Literal["advantage", "disadvantage"]


class Rule(Model):
    name: str
    icon: str
    text: str
    implies: tuple[ConditionName, ...] = ()
    modifiers: tuple[Clause, ...] = ()
    fails_saves: tuple[Ability, ...] = ()
    immune_to: tuple[ConditionName, ...] = ()
    sightless: bool = False
    speed_zero: bool = False
    resists_all: bool = False
    close_hits_are_critical: bool = False
    ends_on_attack: bool = False


_PACK = Path(__file__).parent / "content" / "conditions.toml"
RULES = {
    kind: Rule.model_validate(written)
    for kind, written in tomllib.loads(_PACK.read_text(encoding="utf-8")).items()
}
CONDITIONS = {kind: Condition(r.name, r.text, r.icon, r.implies) for kind, r in RULES.items()}
_SIGHTLESS = frozenset(kind for kind, rule in RULES.items() if rule.sightless)
_SPEED_ZERO = frozenset(kind for kind, rule in RULES.items() if rule.speed_zero)


def incapacitated(me: Combatant) -> bool:
    return me.state != "up" or "incapacitated" in me.conditions


def speed(me: Combatant) -> int:
    return me.stats.speed if _SPEED_ZERO.isdisjoint(me.conditions) else 0


def has_sight(me: Combatant) -> bool:
    return _SIGHTLESS.isdisjoint(me.conditions)


def can_see(viewer: Combatant, target: Combatant) -> bool:
    """Whether their conditions allow it. What is in the way is the board's business."""
    return has_sight(viewer) and "invisible" not in target.conditions


def immune(me: Combatant, kind: str) -> bool:
    return kind in me.stats.condition_immunities or any(
        kind in RULES[held].immune_to for held in me.conditions
    )


def impose(
    fight: Fight, target: Combatant, kind: str, by: Combatant | None, until: Until | None = None
) -> None:
    if not target.present:
        return
    if immune(target, kind):
        fight.note(f"{target.name} is immune to {RULES[kind].name}", by)
        return
    if kind == "unconscious":  # Prone outlasts it, so that is an effect of its own
        impose(fight, target, "prone", by)
    if until or all(e.until or e.params for e in fight.effects_on(target, kind)):
        fight.apply(target, kind, by, until)
    if incapacitated(target) or not speed(target):
        fight.clear(target, "dodging")


_CIRCUMSTANCES: dict[Circumstance, Callable[[Combatant, Any], bool]] = {
    "adjacent": lambda me, test: distance(test.roller, test.target) <= 1,
    "sees-attacker": lambda me, test: can_see(me, test.roller),
    "free-to-move": lambda me, test: not incapacitated(me) and speed(me) > 0,
    "dexterity": lambda me, test: test.ability == "dex",
    "initiative": lambda me, test: test.purpose == "initiative",
}
_MOMENTS: dict[Occasion, tuple[type, str]] = {
    "attack-made": (AttackRoll, "roller"),
    "attack-received": (AttackRoll, "target"),
    "save": (SavingThrow, "roller"),
    "check": (AbilityCheck, "roller"),
}


def _grant(
    kind: str, clause: Clause, modifier: Modifier, fight: Fight, me: Combatant, test: object
) -> Modifier | None:
    applies = (
        all(_CIRCUMSTANCES[each](me, test) for each in clause.when)
        and not any(_CIRCUMSTANCES[each](me, test) for each in clause.unless)
        and not immune(me, kind)
    )
    return modifier if applies else None


def _hook_in(kind: str, rule: Rule) -> None:
    for clause in rule.modifiers:
        label = f"Target {rule.name}" if clause.on == "attack-received" else rule.name
        modifier = Modifier(label, edge=1 if clause.grant == "advantage" else -1)
        hooks.modifies(*_MOMENTS[clause.on], kind)(partial(_grant, kind, clause, modifier))


for _kind, _rule in RULES.items():
    _hook_in(_kind, _rule)
