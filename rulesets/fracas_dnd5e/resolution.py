"""Carries out an action's steps on a target, and foretells what they would do."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from fracas import odds
from fracas.effects import Until
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.narration import signed
from fracas.offers import Preview
from fracas_dnd5e import attacks, d20, damage
from fracas_dnd5e.attacks import Hit
from fracas_dnd5e.conditions import impose
from fracas_dnd5e.statblocks import Action
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.steps import Apply, Attack, Damage, Duration, Save, Step, describe
from fracas_dnd5e.terms import CELL, SIZE_RANK

_NO_ATTACK = Hit()
_CONDITION_WORTH = 2.0
"""In Hit Points, so that tactics use an action that only imposes one."""


@dataclass(slots=True)
class _Blow:
    """All that one hit does. It lands at once, so that its damage counts as one instance."""

    damage: dict[str, int] = field(default_factory=dict)
    conditions: list[tuple[str, Duration | None]] = field(default_factory=list)

    def add(self, kind: str, amount: int) -> None:
        self.damage[kind] = self.damage.get(kind, 0) + amount


@dataclass(slots=True)
class Use:
    """One action, used on one creature. A turn's attack and an Opportunity Attack are both this."""

    fight: Fight
    me: Combatant
    action: Action
    target: Combatant

    def resolve(self) -> None:
        fight, me, action = self.fight, self.me, self.action
        if action.carried and not action.melee_at(distance(me, self.target) * CELL):
            fight.change(me, action.id, -1, f"uses up a {action.name}")
        self._land(action.steps, _NO_ATTACK, _Blow())

    def _land(self, steps: Iterable[Step], hit: Hit, blow: _Blow) -> None:
        self._run(steps, hit, blow)
        if blow.damage:
            damage.deal(self.fight, self.target, blow.damage, self.me, critical=hit.critical)
        for kind, duration in blow.conditions:
            impose(self.fight, self.target, kind, self.me, duration and self._until(duration))

    def _run(self, steps: Iterable[Step], hit: Hit, blow: _Blow) -> None:
        for step in steps:
            if not self.target.present:
                return
            if isinstance(step, Attack):
                self._attack(step)
            elif isinstance(step, Save):
                self._save(step, hit, blow)
            elif isinstance(step, Apply):
                if self._affects(step):
                    blow.conditions.append((step.condition, step.until))
            elif hit.advantage or not step.when:
                dice = step.dice.times(2) if hit.critical else step.dice
                rolled = self.fight.roll(dice, f"{step.type.title()} damage", self.me)
                blow.add(step.type, rolled.total)

    def _attack(self, step: Attack) -> None:
        if hit := attacks.roll(self.fight, self.me, self.action, step, self.target):
            blow = _Blow()
            if step.mastery == "sap":
                blow.conditions.append(("sapped", "start-of-your-next-turn"))
            self._land(step.on_hit, hit, blow)

    def _save(self, step: Save, hit: Hit, blow: _Blow) -> None:
        hit = hit._replace(critical=False)  # damage that hangs on a save is not the attack's dice
        if not d20.save(self.fight, self.target, step.ability, step.dc, self._cover(step)):
            self._run(step.on_fail, hit, blow)
        elif step.half:
            whole = _Blow()
            self._run(step.on_fail, hit, whole)
            for kind, amount in whole.damage.items():
                blow.add(kind, amount // 2)

    def _cover(self, step: Save) -> list[Modifier]:
        shelter = step.ability == "dex" and attacks.cover(self.fight, self.me, self.target)
        return [shelter] if shelter else []

    def _affects(self, step: Apply) -> bool:
        return SIZE_RANK[self.target.stats.size] <= SIZE_RANK[step.largest]

    def _until(self, duration: Duration) -> Until:
        whose, flow = (self.me if "your" in duration else self.target).id, self.fight.flow
        if duration.startswith("start"):
            return Until("turn-start", whose)
        return Until("turn-end", whose, 1 + (flow.under_way and flow.current == whose))

    # Odds

    def preview(self) -> Preview:
        """The chance is that of the first step; the worth is that of them all."""
        first, *rest = steps = self.action.steps
        if isinstance(first, Attack):
            aimed = attacks.aim(self.fight, self.me, self.action, first, self.target)
            worth = self._attack_worth(first, aimed) + self._worth(rest, _NO_ATTACK)
            summary = f"{signed(aimed.d20.bonus)} against AC {aimed.ac} · {first.hit_text}"
            return Preview(aimed.d20.chance(aimed.ac), worth, summary, aimed.d20.modifiers)
        chance = self._chance_to_fail(first) if isinstance(first, Save) else None
        return Preview(chance, self._worth(steps, _NO_ATTACK), describe(steps), verb="to fail")

    def _attack_worth(self, step: Attack, aimed: attacks.Aimed) -> float:
        chance, advantage = aimed.d20.chance(aimed.ac), aimed.d20.edge > 0
        critical = chance if aimed.always_critical else aimed.d20.chance_of_20()
        plain, doubled = (self._worth(step.on_hit, Hit(each, advantage)) for each in (False, True))
        return (chance - critical) * plain + critical * doubled

    def _chance_to_fail(self, step: Save) -> float:
        if d20.doomed_by(self.target, step.ability):
            return 1.0
        gathered = d20.gather_save(self.fight, self.target, step.ability, self._cover(step))
        return max(0.0, 1 - gathered.chance(step.dc))

    def _worth(self, steps: Iterable[Step], hit: Hit) -> float:
        worth = 0.0
        for step in steps:
            if isinstance(step, Damage):
                if hit.advantage or not step.when:
                    mean = odds.mean(step.dice)
                    mean += (mean - step.dice.bonus) * hit.critical
                    worth += max(0, mean) * damage.share(self.target, step.type)
            elif isinstance(step, Apply):
                is_new = self._affects(step) and step.condition not in self.target.conditions
                worth += _CONDITION_WORTH * is_new
            elif isinstance(step, Save):
                fails, plain = self._chance_to_fail(step), hit._replace(critical=False)
                worth += fails * self._worth(step.on_fail, plain)
                if step.half:
                    harm = (each for each in step.on_fail if isinstance(each, Damage))
                    worth += (1 - fails) * self._worth(harm, plain) / 2
            else:
                aimed = attacks.aim(self.fight, self.me, self.action, step, self.target)
                worth += self._attack_worth(step, aimed)
        return worth
