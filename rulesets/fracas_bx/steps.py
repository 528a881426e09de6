"""Takes the steps of an attack, power or spell, and judges what they are worth."""

from dataclasses import dataclass, field

from fracas import odds
from fracas.dice import Dice
from fracas.geometry.grid import Cell, Cells
from fracas_bx import saving, senses, tables, wounds
from fracas_bx import vocabulary as v
from fracas_bx.conditions import RULES, flags
from fracas_bx.state import Combatant, Fight, Result
from fracas_bx.wounds import Harm

_NATURES = {
    "asleep": "sleep", "charmed": "charm", "enthralled": "charm", "held": "hold", "afraid": "mind",
    "confused": "mind", "terrified": "mind", "feebleminded": "mind", "blinded": "sight",
}  # fmt: skip
_GIANT_HD = 8


@dataclass(slots=True)
class Use:
    """One use of an action."""

    me: Combatant
    action: v.Attack | v.Power
    spell: bool = False
    choice: str = ""
    cell: Cell | None = None
    area: Cells = 0
    natural: int = 0
    margin: int = 0
    weapon: v.Attack | None = None
    """What struck the creature, when this is its answer."""
    rolled: dict[int, tuple[int, list[int]]] = field(default_factory=dict)
    """One roll of damage or of duration serves all who are caught."""

    @property
    def nature(self) -> str | None:
        """A power's own, or that of the first thing that it does."""
        if isinstance(self.action, v.Power) and self.action.nature:
            return self.action.nature
        for step in self.action.steps:
            if isinstance(step, v.Save) and step.nature:
                return step.nature
            if isinstance(step, v.Damage):
                return step.kind
            if isinstance(step, v.Apply) and not step.if_saved:
                return _NATURES.get(step.condition)
        return None

    def harm(self, kind: str | None) -> Harm:
        return Harm(kind, magic=isinstance(self.action, v.Power), spell=self.spell)

    def peril(self, step: v.Save) -> saving.Peril:
        bonus = step.bonus + self.me.level * step.per_level
        nature = step.nature if isinstance(self.action, v.Attack) else self.nature
        return saving.Peril(step.against, self.me, bonus, nature, self.spell)

    def dice(self, step: v.Damage) -> Dice:
        if step.own_hp:
            return Dice(bonus=self.me.pools["hp"])
        return step.dice.times(max(1, self.me.level)) if step.per_level else step.dice


def admits(fight: Fight, step: v.Only, target: Combatant) -> bool:
    if step.any_of and not senses.is_any(fight, target, step.any_of):
        return False
    # A person's levels are not Hit Dice: the limit is on human-like monsters.
    exempt = "person" in step.any_of and "character" in target.tags
    if step.max_hd is not None and target.rank > step.max_hd and not exempt:
        return False
    return not senses.is_any(fight, target, step.none_of)


def immune(use: Use, target: Combatant) -> bool:
    if "projected" in target.tags and isinstance(use.action, v.Power):
        return True
    if use.spell and "anti-magic" in target.conditions and target is not use.me:
        return True
    nature, body = use.nature, target.nature
    if nature is None and use.action.id != "breath":
        return False
    if not use.spell and nature in getattr(body, "breathes", ()):
        return True
    if use.action.id == "breath" and target.stats.id == use.me.stats.id and nature is None:
        return True
    return f"proof-{nature}" in target.tags


def eligible(fight: Fight, use: Use, target: Combatant) -> bool:
    """Whether the first step could touch it, so that it counts toward a spell's limit."""
    first = use.action.steps[0] if len(use.action.passages) == 1 else None
    return not immune(use, target) and (
        not isinstance(first, v.Only) or admits(fight, first, target)
    )


def rounds(fight: Fight, use: Use, step: v.Lasting) -> int:
    """How long it lasts; 0 for ever."""
    dice = step.rounds or step.turns
    if dice is None and not step.per_level:
        return 0
    if id(step) not in use.rolled:
        purpose = f"{'Rounds' if step.rounds else 'Turns'} that it lasts"
        total = (
            fight.roll(dice, purpose, use.me).total
            if dice and dice.terms
            else (dice or Dice()).bonus
        )
        use.rolled[id(step)] = max(1, total + use.me.level * step.per_level), []
    return use.rolled[id(step)][0] * (1 if step.rounds else tables.ROUNDS_A_TURN)


def _lucky(fight: Fight, use: Use, step: v.Only) -> bool:
    if step.natural or step.margin:
        by_die = step.natural and use.natural >= step.natural
        if not (by_die or (step.margin and use.margin >= step.margin)):
            return False
    return step.one_in == 1 or saving.chance_in(fight, use.me, use.action.name, 1, step.one_in)


def take(fight: Fight, use: Use, target: Combatant) -> None:
    if isinstance(use.action, v.Power) and immune(use, target):
        fight.note(f"{target.name} is immune", target)
        return
    for passage in use.action.passages:
        _take(fight, use, passage, target)


def _take(fight: Fight, use: Use, passage: tuple[v.Step, ...], target: Combatant) -> None:
    from fracas_bx import feats  # they take steps in their turn

    fight.count_effects(len(passage), use.action.name)
    saved, rider = False, isinstance(use.action, v.Attack)
    for step in passage:
        if not target.present and not (
            isinstance(step, v.Perform) and step.feat in feats.REGARDLESS
        ):
            continue
        if isinstance(step, v.Only):
            if not admits(fight, step, target):
                if len(use.action.passages) == 1 and (
                    not rider or isinstance(passage[-1], v.Apply)
                ):
                    fight.note(f"{target.name} is unaffected", target)
                return
            if not _lucky(fight, use, step):
                return
        elif isinstance(step, v.Save):
            bee = "bee-proof" in target.tags and use.me.stats.id == "killer-bee"
            if f"proof-{step.nature}" in target.tags or bee:
                fight.note(f"{target.name} is immune to {step.nature}", target)
                saved = True
            elif _has_it_already(use, target):
                saved = True
            elif not _willing(use, target):
                saved = saving.saves(fight, target, use.peril(step))
        elif isinstance(step, v.Damage):
            if not saved or step.half:
                _damage(fight, use, step, target, saved)
        elif isinstance(step, v.Conjure) and saved:  # it stays where it was cast
            feats.make(fight, use, step, None)
        elif saved == getattr(step, "if_saved", False) or (
            isinstance(step, v.Perform) and step.feat == "die"
        ):
            if isinstance(step, v.Perform):
                feats.perform(fight, use, step.feat, target)
            elif isinstance(step, v.Summon | v.Conjure):
                feats.make(fight, use, step, target)
            else:
                _change(fight, use, step, target)


def _willing(use: Use, target: Combatant) -> bool:
    last = use.action.steps[-1]
    wanted = isinstance(last, v.Perform) and last.feat in (
        "teleport",
        "shift",
        "polymorph",
        "depart",
        "lift",
        "far-teleport",
    )
    return wanted and target.side == use.me.side


def _has_it_already(use: Use, target: Combatant) -> bool:
    last = use.action.steps[-1]
    return (
        isinstance(use.action, v.Attack)
        and isinstance(last, v.Apply)
        and last.condition in target.conditions
        and not (last.damage or last.fatal)
    )


def _damage(fight: Fight, use: Use, step: v.Damage, target: Combatant, saved: bool) -> None:
    harm = use.harm(step.kind)
    if wounds.shrugs_off(fight, target, harm):
        return
    if id(step) not in use.rolled:
        use.rolled[id(step)] = wounds.roll_damage(fight, use.me, use.dice(step))
    amount = wounds.rated(target, harm, *use.rolled[id(step)])
    amount = max(1, amount // 2) if saved else amount
    wounds.deal(fight, Result("damage", use.me.id, target.id, amount, step.kind or ""))


def _change(fight: Fight, use: Use, step: v.Step, target: Combatant) -> None:
    me = use.me
    result = Result("apply", me.id, target.id)
    match step:
        case v.Heal():
            if cured := [kind for kind in step.or_ends if kind in target.conditions]:
                result.what, result.kind = "end", cured[0]
            elif "undead" in target.tags:
                fight.note(f"{target.name} is not alive to be healed", me)
                return
            else:
                result.what, result.amount = "heal", fight.roll(step.dice, "Healing", me).total
        case v.Apply():
            _describe(fight, use, step, target, result)
        case v.End():
            if not (found := [kind for kind in step.conditions if kind in target.conditions]):
                fight.note(f"{target.name} has nothing for it to end", me)
            for kind in found[:1] if step.single else found:
                wounds.deal(fight, Result("end", me.id, target.id, kind=kind))
            return
        case v.Slay():
            result.what, result.kind = "slay", "dies of poison" * step.by_poison
        case v.Drain():
            if "undead" in target.tags:
                return
            result.what, result.amount, result.kind = "drain", step.levels, "halfway" * step.halfway
        case v.Swallow():
            if not step.damage and not me.turn.ran:  # prey is snatched only in a swoop
                return
            result.what, result.kind = "engulf", "swallowed" if step.damage else "carried"
            result.amount = step.drowns and step.drowns + 1
            terms: dict[str, int | str] = {
                "damage": str(step.damage or ""),
                "since": fight.state.round,
            }
            terms |= {"dagger": int(step.dagger_only), "fatal": step.drowns}
            result.params = {key: value for key, value in terms.items() if value}
            if step.inner_ac is not None:
                result.params["inner-ac"] = step.inner_ac
    wounds.deal(fight, result)


def _describe(fight: Fight, use: Use, step: v.Apply, target: Combatant, result: Result) -> None:
    result.kind, result.amount = step.condition, rounds(fight, use, step)
    params = result.params
    if step.condition == "entranced" and not target.last_used:  # turns, if it has yet to attack
        result.amount *= tables.ROUNDS_A_TURN
    if step.damage:
        params |= {"damage": str(step.damage), "since": fight.state.round, "limb": use.action.id}
    if step.kind:
        params["energy"] = step.kind
    if step.amount:
        amount = step.amount
        params["amount"] = (
            fight.roll(amount, "Number", use.me).total if amount.terms else amount.bonus
        )
    if step.fatal:
        params["fatal"] = 1
    if step.condition == "dancing":
        params["since"] = fight.state.round
    if use.spell:
        params["level"] = use.me.level
    if use.action.together > 1 or getattr(use.action, "once", False):
        params["shared"] = 1
    if isinstance(use.action, v.Power) and use.action.concentration:
        params["held"] = 1


def rounds_in_web(me: Combatant) -> int:
    """For the very strong; 0 for anyone else."""
    if "mighty" in me.conditions or ("large" in me.tags and me.rank >= _GIANT_HD):
        return 2
    return 4 * ("large" in me.tags)


def whole_worth(target: Combatant) -> float:
    """Of putting it out of the fight, in hit points."""
    return target.pools["hp"] + 2 * target.rank + 2


def weigh(fight: Fight, use: Use, target: Combatant) -> tuple[float | None, float]:
    """The chance that the save fails, if there is one, and the worth in hit points."""
    if not use.action.steps or immune(use, target):
        return None, 0.0
    fails, reached, worth, chance = 1.0, 1.0, 0.0, None
    hp = target.pools["hp"]
    whole = whole_worth(target) * target.fighting
    for step in use.action.steps:
        gain = 0.0
        match step:
            case v.Afresh():
                fails = reached = 1.0
            case v.Only():
                reached *= admits(fight, step, target)
                reached *= (0.15 if step.natural or step.margin else 1) / step.one_in
            case v.Save():
                chance = fails = saving.chance_to_fail(fight, target, use.peril(step))
            case v.Damage():
                if not wounds.proof(target, use.harm(step.kind)):
                    mean = odds.mean(use.dice(step))
                    worth += reached * step.half * (1 - fails) * min(hp, mean / 2)
                    gain = min(hp + 1, mean)
            case v.Heal():
                missing = target.max_hp - hp
                if any(kind in target.conditions for kind in step.or_ends):
                    gain = hp + 3.0 if target.helpless else 1.0
                elif 2 * missing >= target.max_hp and not {"rotting", "withering"} & {
                    *target.conditions
                }:
                    gain = min(missing, odds.mean(step.dice))
            case v.Apply():
                gain = 0.0 if step.if_saved else _worth_of(step, target, whole)
            case v.End():
                gain = (hp + 3.0) * any(
                    k in target.conditions for k in step.conditions if k in _URGENT
                )
            case v.Perform(feat="polymorph" | "depart" | "far-teleport") if (
                target.side != use.me.side
            ):
                gain = whole / 2
            case v.Slay() | v.Drain() | v.Swallow():
                gain = whole
        worth += reached * fails * gain
    return chance, worth


_URGENT = ("poisoned", "petrified", "afraid", "slimed")
_BOONS = {"blessed": 1.6, "hasted": 4.0, "striking": 3.0, "mirrored": 2.5, "shielded": 1.0,
          "protected": 0.6, "mighty": 5.0, "invulnerable": 2.0, "flaming": 7.0}  # fmt: skip


def _worth_of(step: v.Apply, target: Combatant, whole: float) -> float:
    kind = step.condition
    if step.damage:
        return 2 * odds.mean(step.damage)
    if kind in target.conditions:
        return 0.0
    if kind in _BOONS:
        return _BOONS[kind]
    rule = RULES[kind]
    if kind in ("anti-magic", "gaseous", "levitating"):
        return 0.0
    if (
        kind in ("charmed", "confused")
        or rule.implies
        or flags((kind,)) & {"helpless", "idle", "meek"}
    ):
        return whole * (0.2 if step.rounds and step.rounds.maximum <= 1 else 1)
    return whole / 2 if step.fatal else max(0.0, -rule.hit - rule.saves) / 2
