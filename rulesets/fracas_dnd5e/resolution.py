"""The rules of the steps that happen at once, and what each is worth to the app."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from math import fsum
from typing import TYPE_CHECKING

from fracas import odds
from fracas.dice import Dice
from fracas.geometry.areas import area
from fracas_dnd5e import (
    book,
    d20,
    damage,
    dying,
    economy,
    forced,
    lasting,
    numbers,
    sharing,
    space,
    targeting,
    zones,
)
from fracas_dnd5e.moments import Attempt, Harm, Healing, Test
from fracas_dnd5e.performers import advises, foretells, performs
from fracas_dnd5e.schema import steps as s
from fracas_dnd5e.schema.lasting import Apply, MakeZone, Swallow
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import titled

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use

_CONDITION_WORTH = 2.0
"""In Hit Points, so that tactics use an action that only imposes one."""
_SHARE_OF_A_FOE = {
    **dict.fromkeys(("paralyzed", "petrified", "stunned", "unconscious", "swallowed"), 0.4),
    **dict.fromkeys(("incapacitated", "restrained", "blinded", "charmed", "frightened"), 0.15),
}

# Hit Points


def _damage_dice(step: s.Damage, use: Use) -> Dice:
    dice = use.dice(step)
    return dice.times(2) if use.doubled else dice


def _type(step: s.Damage, use: Use) -> str:
    if step.chosen:
        return str(use.params.get("option", ""))
    return damage.DIRECT if step.direct else step.type or next(iter(use.blow), "")


@cache
def _purpose(kind: str | None) -> str:
    return f"{kind.title()} damage" if kind else "Damage"


@performs(s.Damage)
def _damage(step: s.Damage, use: Use) -> None:
    """Ruling: targets of one effect share its roll, as do those of one area."""
    kind, shared = _type(step, use), None if step.plus else use.shared
    if shared and id(step) in shared:
        amount = shared[id(step)]
    else:
        adds = not step.type and use.parent and use.held.label  # as Frenzy does, to a hit
        purpose = f"{adds} damage" if adds else _purpose(step.type)
        amount = damage.throw(use, _damage_dice(step, use), purpose, kind).total
        if shared is not None:
            shared[id(step)] = amount
    use.add(kind, amount)
    if step.drains:
        (use.parent or use).drains += (kind,)


@foretells(s.Damage)
def _foretell_damage(step: s.Damage, use: Use) -> float:
    worth = max(0, odds.mean(_damage_dice(step, use))) * damage.share(use, _type(step, use))
    return 0 if step.to == "self" else worth


@advises(s.Damage)
def _advise_damage(step: s.Damage, use: Use) -> bool | None:
    """No slot is added to a blow that already fells, nor spent on one who is immune."""
    fells = use.pool and use.parent and sum(use.blow.values()) >= use.target.pools["hp"]
    return False if fells or (use.pool and step.type in use.target.stats.immunities) else None


@performs(s.Heal)
def _heal(step: s.Heal, use: Use) -> None:
    if use.held.label and use.target.pools["hp"] == numbers.max_hp(use.fight, use.target):
        return
    utmost = numbers.has(use.fight, use.target, "full-healing")
    utmost = utmost or bool(book.clauses(use.fight, use.me, "has:heals-fully", None, None, use))
    rolled = use.dice(step).maximum if utmost else use.roll(step, "Healing")
    amount = int(max(step.least, rolled) * step.times)
    damage.heal(use.fight, use.target, amount, use.me, use)


@foretells(s.Heal)
def _foretell_heal(step: s.Heal, use: Use) -> float:
    target = use.me if step.to == "self" else use.target
    lacking = numbers.max_hp(use.fight, target) - target.pools["hp"]
    return min(lacking, odds.mean(use.dice(step)) * step.times) * (
        3 if target.state == "down" else 0.7
    )


@performs(s.TempHp)
def _temp_hp(step: s.TempHp, use: Use) -> None:
    damage.give_temp_hp(use.fight, use.target, max(step.least, use.roll(step, "Temporary HP")))


@foretells(s.TempHp)
def _foretell_temp_hp(step: s.TempHp, use: Use) -> float:
    return 0 if use.target.temp_hp else odds.mean(use.dice(step)) / 2


@performs(s.MaxHp)
def _max_hp(step: s.MaxHp, use: Use) -> None:
    damage.drain(use.fight, use.target, use.roll(step, "Drain"), use.me)


@performs(s.Slay)
def _slay(step: s.Slay, use: Use) -> None:
    fight, target = use.fight, use.target
    if step.outright and (wards := book.clauses(fight, target, "has:cheats-death")):
        fight.note(f"{wards[0][1].held.label} saves {target.name}", target)
        if effect := wards[0][1].held.effect:
            lasting.end(fight, effect)
    elif step.outright:
        dying.kill(fight, target, use.me)
    elif had := target.pools["hp"]:
        fight.hurt(target, had, use.me)
        dying.reach_zero(fight, Harm(target, use.me, {}, use, hp_before=had), 0)


@foretells(s.Slay)
def _foretell_slay(step: s.Slay, use: Use) -> float:
    return use.target.pools["hp"]


@performs(s.Stabilize)
def _stabilize(step: s.Stabilize, use: Use) -> None:
    dying.stabilize(use.fight, use.target)


@foretells(s.Stabilize)
def _foretell_stabilize(step: s.Stabilize, use: Use) -> float:
    return (3 + 4 * use.target.death_failures) * dying.is_dying(use.target)


@performs(s.Restore)
def _restore(step: s.Restore, use: Use) -> None:
    fight, target = use.fight, use.target
    if step.pool in target.pools and step.pool != "hp":
        most = None if step.pool in economy.FRESH else economy.pool_size(fight, target, step.pool)
        phrase = f"regains {{}} {titled(step.pool)}"
        fight.change(target, step.pool, use.roll(step, "Regained"), phrase, maximum=most)


# What lasts


@performs(Apply, Swallow)
def _apply(step: Apply, use: Use) -> None:
    lasting.apply(use, step)


@foretells(Apply, Swallow)
def _foretell_apply(step: Apply, use: Use) -> float:
    fight, target = use.fight, use.me if step.to == "self" else use.target
    if (
        step.kind in target.conditions
        or numbers.immune(fight, target, step.kind)
        or not lasting.has_room(use, step)
    ):
        return 0
    if step.worth is not None:
        return step.worth
    if target is use.me and (
        step.away
        or step.reshapes
        or not (
            step.condition
            or step.also
            or step.modifiers
            or step.triggers
            or step.actions
            or step.traits
        )
    ):
        return 0
    share = max(_SHARE_OF_A_FOE.get(kind, 0) for kind in (step.kind, *step.also))
    share = 0.5 if step.controlled else 0 if "incapacitated" in target.conditions else share
    return _CONDITION_WORTH * (1 + bool(step.modifiers)) + share * min(target.pools["hp"], 80)


@performs(s.Remove)
def _remove(step: s.Remove, use: Use) -> None:
    fight, held = use.fight, use.held
    for kind in step.conditions:
        lasting.cure(fight, use.target, kind, use.me if step.mine else None)
    if not step.conditions and held.effect:
        lasting.end(fight, held.effect)
    elif not step.conditions and held.zone in fight.state.zones:
        fight.end_zone(held.zone)


@foretells(s.Remove)
def _foretell_remove(step: s.Remove, use: Use) -> float:
    harmful = (kind for kind in step.conditions if kind in _SHARE_OF_A_FOE or kind == "poisoned")
    return (
        3
        * _CONDITION_WORTH
        * (use.action.helpful and any(k in use.target.conditions for k in harmful))
    )


@performs(MakeZone)
def _zone(step: MakeZone, use: Use) -> None:
    zones.make(use, step)


@foretells(MakeZone)
def _foretell_zone(step: MakeZone, use: Use) -> float:
    name = step.name or use.action.name
    if any(z.name == name and z.source == use.me.id for z in use.fight.state.zones):
        return 0
    harms = (use.worth(trigger.steps) for trigger in step.triggers)
    return 2 * max(harms, default=0) if holds(step.affects, use.context) else 0


# Moving others, and choosing


@performs(s.Push, s.Pull)
def _push(step: s.Push | s.Pull, use: Use) -> None:
    forced.push(
        use.fight, use.target, use.me, step.feet if isinstance(step, s.Push) else -step.feet
    )


@foretells(s.Pull)
def _foretell_pull(step: s.Pull, use: Use) -> float:
    return _CONDITION_WORTH * (space.apart(use.me, use.target) > 1)


def _in_burst(step: s.Burst, use: Use) -> tuple[int, list[Combatant]]:
    fight, centre = use.fight, use.me if step.to == "self" else use.target
    shape = targeting.shape_of(fight, centre, step.area, use.upcast)
    body = fight.seated(centre)
    cells = area(fight.board, shape._replace(kind="emanation"), body, body.at)
    if step.area.shape != "emanation":
        cells |= fight.board.grid.covered(body)
    among = [c for c in fight.creatures if fight.state.inside.get(c.id) == centre.id]
    near = (c for c in fight.creatures if fight.board.grid.covered(fight.seated(c)) & cells)
    among += [c for c in near if c.present and c not in among]
    among += [c for c in sharing.sharers(fight, centre) if c not in among]
    return cells, targeting.caught(use, step.area, step.affects, among, centre)


@performs(s.Burst)
def _burst(step: s.Burst, use: Use) -> None:
    cells, caught = _in_burst(step, use)
    inner = replace(
        use,
        targets=caught,
        shared={},
        blow={},
        parent=None,
        attack=None,
        doubled=False,
        interlude=None,
        heading="",
    )
    if caught:
        use.fight.acted(use.me, use.action.name, caught, cells)
    for target in caught:
        inner.run_on(target, step.steps)


@foretells(s.Burst)
def _foretell_burst(step: s.Burst, use: Use) -> float:
    return fsum(
        replace(use, targets=[each]).worth(step.steps)
        * (1 if (each.side == use.me.side) == use.action.helpful else -2)
        for each in _in_burst(step, use)[1]
    )


@performs(s.Branch)
def _branch(step: s.Branch, use: Use) -> None:
    use.run(step.then if holds(step.when, use.context) else step.otherwise)


@foretells(s.Branch)
def _foretell_branch(step: s.Branch, use: Use) -> float:
    return use.worth(step.then if holds(step.when, use.context) else step.otherwise)


@performs(s.Chance)
def _chance(step: s.Chance, use: Use) -> None:
    face = use.fight.roll(Dice.of(1, step.die), use.action.name, use.target).total
    use.run(next((each.steps for each in step.outcomes if face <= each.upto), ()))


@performs(s.Note)
def _note(step: s.Note, use: Use) -> None:
    use.fight.note(step.text, use.me, ruling=True)


@performs(s.Adjust)
def _adjust(step: s.Adjust, use: Use) -> None:
    fight, moment, label, what = use.fight, use.moment, use.held.label or use.action.name, step.what
    amount = use.roll(step, label)
    if amount > 0 and step.dice.maximum < 0:  # a low modifier cannot turn a reduction round
        amount = 0
    if isinstance(moment, Test):
        if what == "ac":
            moment.number += amount
            fight.note(f"{label}: AC {moment.number} against that attack", use.me)
        elif what == "roll":
            moment.add(label, amount)
        elif what == "reroll":
            d20.reroll(fight, moment, label)
        elif what in ("succeed", "cancel"):
            moment.forced = what == "succeed"
    elif isinstance(moment, Harm) and what == "halve":  # the total is rounded, not each type
        for kind, had in moment.parts.items():
            moment.parts[kind] = (amount + had) // 2 - amount // 2
            amount += had
    elif isinstance(moment, Harm):
        for kind, had in moment.parts.items():
            moment.parts[kind] = 0 if what == "cancel" else max(0, had + amount)
            amount = min(0, had + amount)
    elif isinstance(moment, Healing):
        moment.amount = {"halve": moment.amount // 2, "cancel": 0}.get(what, moment.amount + amount)
    elif isinstance(moment, Attempt) and what == "cancel":
        moment.cancelled = True


@advises(s.Adjust)
def _advise(step: s.Adjust, use: Use) -> bool | None:
    """Only where it could turn the outcome the user's way."""
    moment, me = use.moment, use.me
    if isinstance(moment, Attempt):
        return moment.use.me.side != me.side and moment.use.params.get("slot") != 0
    if not isinstance(moment, Test) or not moment.roll:
        return None
    wanted, amount = moment.roller.side == me.side, round(odds.mean(use.dice(step)))
    total = moment.total + {"ac": -amount, "roll": amount}.get(step.what, 0)
    return moment.success != wanted and (
        total == moment.total or moment.passes(moment.natural, total) == wanted
    )
