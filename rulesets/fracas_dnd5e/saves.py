"""The `save` and `check` steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fracas.events import Modifier
from fracas.offers import Preview
from fracas_dnd5e import (
    d20,
    lasting,
    numbers,
    space,
)
from fracas_dnd5e.moments import Test
from fracas_dnd5e.performers import foretells, performs, previews
from fracas_dnd5e.schema import steps as s
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Apply, MakeZone
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.state import Combatant

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use


def _save_test(step: s.Save, use: Use) -> tuple[Test, list[Modifier]]:
    fight, target, ability = use.fight, use.target, step.ability
    if step.or_ability:
        ability = max(
            ability, step.or_ability, key=lambda each: numbers.save_bonus(fight, target, each)
        )
    test = Test("save", target, use.me, ability, "", use, use.dc(step.dc), against=step.against)
    if (effect := use.held.effect) and effect.target == target.id:
        shakes_it_off = any(isinstance(each, s.Remove) for each in step.on_success)
        test.against += tuple(lasting.kinds_of(effect)) if shakes_it_off else ()
    for phrases, outcome in ((step.fails, False), (step.succeeds, True)):
        test.forced = outcome if phrases and holds(phrases, use.context) else test.forced
    edged = step.edge and holds(step.edge_when, use.context)
    own = [Modifier(use.action.name, edge=1 if step.edge == "advantage" else -1)] if edged else []
    if ability != "dex" or step.ignores_cover or use.held.zone:
        return test, own
    if use.shared is not None and use.shelters is None:
        use.shelters = {each.id: _cover(use, each) for each in use.targets}
    known = use.shelters or {}
    shelter = known[target.id] if target.id in known else _cover(use, target)
    return test, [*own, shelter] if shelter else own


def _cover(use: Use, target: Combatant) -> Modifier | None:
    region = use.action.area
    if use.cell and region and region.shape in ("sphere", "cylinder", "cube"):
        return space.cover_at(use.fight, use.cell, target)
    leaps = any(getattr(step, "near_first", 0) for step in use.action.first)
    is_leapt_to = leaps and use.targets and target is not use.targets[0]
    return space.cover(use.fight, use.targets[0] if is_leapt_to else use.me, target)


def _shrugged_off(use: Use) -> str:
    return f"immune {use.me.id} {use.action.key}"


def _evades(step: s.Save, use: Use) -> bool:
    if step.half and use.spares(use.target):
        return True
    able = step.half and step.ability == "dex" and not numbers.incapacitated(use.target)
    return able and numbers.has(use.fight, use.target, "evasion")


def halved(use: Use, steps: Sequence[Step]) -> None:
    """Only their damage, halved by type."""
    kept, use.blow, use.only_damage = use.blow, {}, True
    use.run(steps)
    whole, use.blow, use.only_damage = use.blow, kept, False
    for kind, amount in whole.items():
        use.add(kind, amount // 2)


@performs(s.Save)
def _save(step: s.Save, use: Use) -> None:
    fight, target = use.fight, use.target
    if step.immune_after and _shrugged_off(use) in target.memory:
        fight.note(f"{target.name} has already shrugged off {use.action.name}", target)
        return
    test, cover = _save_test(step, use)
    saved, evades = d20.roll_save(fight, test, cover), _evades(step, use)
    kept = use.save, use.doubled
    use.save, use.doubled = test, False  # damage that hangs on a save is not the attack's dice
    if step.half and saved != evades:
        halved(use, step.on_fail)
    if saved:
        use.run(step.on_success)
        if step.immune_after:
            target.memory[_shrugged_off(use)] = 1
    else:
        use.run([each for each in step.on_fail if not each.is_harm] if evades else step.on_fail)
    use.save, use.doubled = kept


def _save_odds(step: s.Save, use: Use) -> tuple[float, float, d20.Gathered]:
    gathered = d20.gather_save(use.fight, *_save_test(step, use))
    if step.immune_after and _shrugged_off(use) in use.target.memory:
        return 0, 0, gathered
    fails, kept = max(0.0, 1 - gathered.chance()), (use.doubled, use.only_damage)
    use.doubled = False
    whole, saved = use.worth(step.on_fail), use.worth(step.on_success)
    use.only_damage = True
    half = use.worth(step.on_fail) / 2 if step.half else 0
    use.doubled, use.only_damage = kept
    whole, saved = (whole - half, saved) if _evades(step, use) else (whole, saved + half)
    return fails, fails * whole + (1 - fails) * saved, gathered


@foretells(s.Save)
def _foretell_save(step: s.Save, use: Use) -> float:
    return _save_odds(step, use)[1]


@previews(s.Save)
def _preview_save(step: s.Save, use: Use) -> Preview:
    fails, worth, gathered = _save_odds(step, use)
    summary = f"DC {gathered.test.number} " * (not step.dc) + step.text
    return Preview(fails, worth, summary, gathered.modifiers, "to fail")


def _first_save(steps: Sequence[Step], use: Use) -> s.Save | None:
    for step in steps:
        if step.when and not step.judges_itself and not holds(step.when, use.context):
            continue
        if isinstance(step, s.Save):
            return step
        if isinstance(step, s.Damage | s.Burst | s.Branch):
            return None
        if not holds(getattr(step, "affects", ()), use.context):
            continue
        for holder in (step, *getattr(step, "triggers", ())):
            is_now = holder is step or not isinstance(step, Apply)
            if is_now and (found := _first_save(getattr(holder, "steps", ()), use)):
                return found
    return None


def preview_inner(use: Use, worth: float) -> Preview:
    """For an action whose save, if any, comes inside another step, as in a zone that it makes."""
    matters = worth > 0 or any(isinstance(each, MakeZone) for each in use.steps)
    is_aimed = matters and use.target is not use.me
    if not (is_aimed and (step := _first_save((*use.action.first, *use.steps), use))):
        return Preview(None, worth, use.action.text)
    gathered = d20.gather_save(use.fight, *_save_test(step, use))
    summary = f"DC {gathered.test.number} · {use.action.text}"
    return Preview(max(0.0, 1 - gathered.chance()), worth, summary, gathered.modifiers, "to fail")


@performs(s.Check)
def _check(step: s.Check, use: Use) -> None:
    test = d20.check(use.fight, use.target, step.ability, step.skill, use.dc(step.dc))
    use.run(step.on_success if test.success else step.on_fail)
