"""One use of an action: its steps are run on each target, or foretold for a preview."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import fsum
from typing import Any

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import Cell, Cells
from fracas.offers import Preview
from fracas_dnd5e import (
    attacks,
    barriers,
    book,
    damage,
    lasting,
    numbers,
    saves,
    space,
    targeting,
    triggers,
)
from fracas_dnd5e.moments import NOTHING, Attempt, Context, Held, Test
from fracas_dnd5e.performers import ADVISERS, FORETELLERS, PERFORMERS, PREVIEWERS
from fracas_dnd5e.schema.actions import Action, Amount, Event, Region, Step
from fracas_dnd5e.schema.phrases import holds, total
from fracas_dnd5e.schema.spells import Longer, Spell
from fracas_dnd5e.state import Combatant, Fight, Interlude, Params
from fracas_dnd5e.terms import Duration

_INHERITED = (
    "spell",
    "dc",
    "attack",
    "modifier",
    "level",
    "slot",
    "upcast",
    "link",
    "magical",
    "option",
    "kind",
    "ability",
    "over",
    "spared",
    "heightened",
    "extended",
)


def inherited(params: Params) -> Params:
    """What a later use keeps of the one that left an effect or a zone."""
    return {key: params[key] for key in _INHERITED if key in params}


def cantrip_tier(level: int) -> int:
    return (level >= 5) + (level >= 11) + (level >= 17)


@lru_cache(maxsize=512)
def _named(name: str) -> Action:
    return Action.model_construct(name=name or "Effect")


@dataclass(slots=True, eq=False)
class Use:
    fight: Fight
    me: Combatant
    action: Action
    targets: list[Combatant]
    cell: Cell | None = None
    area: Cells = 0
    held: Held = NOTHING
    params: Params = field(default_factory=dict)
    """A spell's numbers and the like. Whatever the use leaves behind keeps them."""
    settings: dict[str, str] = field(default_factory=dict)
    """What was chosen for the settings that its steps added."""
    pool: str = ""
    """The slot that it spends."""
    payer: Action | None = None
    """The action that paid for it, such as a wand's."""
    noticed: bool = True
    opportunity: bool = False
    bare: bool = False
    """Whether its damage goes without the ability modifier, as an off-hand attack's does."""
    moment: Any = None
    """What it responds to."""
    provoker: Combatant | None = None
    parent: Use | None = None
    """The attack whose blow its damage joins."""
    heading: str = ""
    """Put in the log once a step really happens."""

    target: Combatant = field(init=False)
    attack: Test | None = None
    save: Test | None = None
    doubled: bool = False
    only_damage: bool = False
    hit_pending: bool = False
    blow: dict[str, int] = field(default_factory=dict)
    drains: tuple[str, ...] = ()
    dealt: dict[str, int] = field(default_factory=dict)
    dropped: bool = False
    shared: dict[int, int] | None = None
    """Damage that is rolled once for several targets, by step."""
    shelters: dict[str, Modifier | None] | None = None
    """The cover of targets that are struck at once, from before any of them falls."""
    interlude: Interlude | None = None

    def __post_init__(self) -> None:
        self.target = self.targets[0] if self.targets else self.me

    @staticmethod
    def resumed(
        fight: Fight, me: Combatant, name: str, params: Params, held: Held = NOTHING
    ) -> Use:
        """For steps that run later than the action that wrote them, or with no action at all."""
        return Use(fight, me, _named(name), [], held=held, params=inherited(params))

    def respond_to(self, event: Event, context: Context) -> None:
        self.provoker, self.moment = context.other, (moment := context.moment)
        if event == "hit" and (parent := moment.use) and parent.target is moment.other:
            self.parent, self.blow = parent, parent.blow
            self.attack, self.doubled = moment, moment.critical

    # Numbers

    @property
    def context(self) -> Context:
        return Context(self.fight, self.me, self.target, self.moment, self, self.held)

    @property
    def upcast(self) -> int:
        return int(self.params.get("upcast", 0))

    @property
    def longer(self) -> Longer | None:
        """What its slot makes of its duration."""
        listed = self.action.longer if isinstance(self.action, Spell) else ()
        slot = int(self.params.get("slot", 0))
        return next((each for each in reversed(listed) if slot >= each.slot), None)

    @property
    def concentration(self) -> Duration | None:
        if self.action.concentration and (longer := self.longer):
            return longer.lasts if longer.concentration else None
        return self.action.concentration

    @property
    def is_magical(self) -> bool:
        return self.action.magical or "spell" in self.params or "magical" in self.params

    @property
    def modifier(self) -> int:
        """Its spellcasting modifier, or that of the action's ability."""
        if "modifier" in self.params:
            return int(self.params["modifier"])
        casting = self.me.stats.spellcasting
        ability = self.action.ability or (casting[0].ability if casting else "str")
        return numbers.modifier(self.fight, self.me, ability)

    def spares(self, target: Combatant) -> bool:
        """Whether it saves with no roll and takes no damage, as by Careful Spell."""
        return target.id in str(self.params.get("spared", "")).split()

    def dc(self, written: int | None) -> int:
        if written and "save-dc" in self.fight.at_work and "spell" not in self.params:
            return numbers.save_dc(self.fight, self.me, written, self)
        return (
            written
            or int(self.params.get("dc", 0))
            or 8 + self.me.stats.proficiency + self.modifier
        )

    def bonus(self, written: int | None) -> int:
        if written is not None:
            return written
        return int(self.params.get("attack", self.me.stats.proficiency + self.modifier))

    @property
    def tier(self) -> int:
        return cantrip_tier(int(self.params.get("level", self.me.stats.level or 1)))

    def dice(self, amount: Amount) -> Dice:
        dice = amount.dice
        if amount.cantrip or amount.upcast:
            dice = amount.grown(self.tier, self.upcast)
        return dice + total(amount.plus, self.context) if amount.plus else dice

    def roll(self, amount: Amount, purpose: str) -> int:
        dice = self.dice(amount)
        if not dice.terms:
            return dice.bonus
        roll = self.fight.roll(dice, purpose, self.me)
        if "rolled-dice" in self.fight.at_work:
            damage.announce(self, "", dice, roll)
        return roll.total

    @property
    def steps(self) -> Sequence[Step]:
        """For each target, with those of the option chosen."""
        action = self.action
        if not action.options:
            return action.steps
        chosen = (each for each in action.options if each.key == self.params.get("option"))
        return (*action.steps, *next(chosen, action.options[0]).steps)

    # Doing

    def resolve(self) -> None:
        fight, me, action = self.fight, self.me, self.action
        if (reminder := action.reminder) is not None:
            fight.note(reminder, me, ruling=True)
        if action.options:
            self.params.setdefault("option", action.options[0].key)
        if held_for := action.concentration and self.concentration:
            lasting.concentrate(self, held_for)
        if region := action.area:
            self._catch(region)
        elif not self.targets:
            self.targets = [me]
        if len(self.targets) > 1 and not action.repeat:
            self.shared = {}
        older = [*fight.state.zones]
        if action.first:
            self.run_on(me, action.first)
        steps = self.steps
        if region and steps and all(step.once for step in steps):
            self.run_on(me, steps)
        elif action.repeat:
            self._repeat(steps)
        else:
            for target in self.targets:
                self._reach(target, steps)
        if action.then:
            self.run_on(me, action.then)
        for barrier, zone in barriers.standing(fight) if self.area else ():
            if zone in older and self.area & fight.zone_cells(zone):
                barrier.suffer(zone, self)
        me.run_up = []
        if "acted" in fight.at_work:
            first = self.targets[0] if self.targets else None
            triggers.fire(fight, "acted", me, first, Attempt(self))
        if held_for and "concentrating" not in me.conditions:  # it broke its own, as it was cast
            lasting.end_linked(fight, self.params["link"])
        elif held_for and reminder is None:
            lasting.drop_if_idle(fight, me, self.params["link"])

    def _catch(self, region: Region) -> None:
        me, action, listed = self.me, self.action, self.targets
        centre = me if region.shape in ("cone", "line", "emanation") else None
        caught = targeting.caught(self, region, action.affects, self.targets, centre)
        self.targets = targeting.picked(self, caught)
        if region.shape == "space":
            self.targets = [me]
        elif len(self.targets) < len(listed):
            self.fight.narrow_heading(me, listed, self.targets)

    def _repeat(self, steps: Sequence[Step]) -> None:
        """Rays and darts. An earlier one may have felled a target, or sent it away."""
        fight, me = self.fight, self.me
        for n, target in enumerate(self.targets):
            gone = not target.present or space.cut_off(fight, me, target)
            if gone and self.action.is_attack and me.state == "up":
                text = f"{target.name} is gone. Whom is the next attack aimed at?"
                target = targeting.another(self, text) or target
            if not space.cut_off(fight, me, target):
                self._reach(target, steps, again=target in self.targets[:n])

    def _reach(self, target: Combatant, steps: Sequence[Step], *, again: bool = False) -> None:
        awaited = "targeted" in self.fight.at_work
        if awaited and target is not self.me and target.present and not self.parent:
            attempt = Attempt(self, target, again=again)
            triggers.fire(self.fight, "targeted", target, self.me, attempt)
            if attempt.cancelled or not attempt.target:
                return
            target = attempt.target
        self.run_on(target, steps)

    def run_on(self, target: Combatant, steps: Sequence[Step]) -> None:
        """Run the steps on that creature, and land what they come to."""
        if self.parent and self.parent.target is not target:
            self.parent, self.blow = None, {}
        self.target, self.dealt, self.dropped = target, {}, False
        if (
            "has:unaffected" in self.fight.at_work
            and target is not self.me
            and (ward := self.ward())
        ):
            self.fight.note(f"{ward} keeps {self.action.name} from {target.name}", target)
            return
        self.run(steps)
        if not self.parent and (self.blow or self.hit_pending):
            self.land()

    def ward(self) -> str:
        """The name of what leaves its target unaffected by it, if anything does."""
        if (effect := self.held.effect) and effect.target == self.target.id:
            return ""  # it is already at work there
        found = book.clauses(self.fight, self.target, "has:unaffected", self.me, None, self)
        return found[0][1].held.label if found else ""

    def run(self, steps: Sequence[Step]) -> None:
        self.fight.count_effects(len(steps) or 1, self.action.name)
        for index, step in enumerate(steps):
            if self.only_damage and not step.is_harm:
                continue
            if self.interlude and not step.grants and self.interlude in self.fight.flow.interludes:
                self.interlude.after = book.write_steps(steps[index:])
                return
            if (self.blow or self.hit_pending) and not step.joins_blow:
                self.land()
            if step.when and not step.judges_itself and not holds(step.when, self.context):
                continue
            if self.heading and not step.heads_itself:
                self.fight.acted(
                    self.me, self.heading, [self.target] * (self.target is not self.me)
                )
                self.heading = ""
            if step.to == "self" and self.target is not self.me:
                self._on_self(step)
            elif self.target.present or step.once:
                PERFORMERS[type(step)](step, self)

    def _on_self(self, step: Step) -> None:
        self.land()
        kept = self.target, self.dealt, self.dropped, self.parent, self.blow
        self.target, self.parent, self.blow = self.me, None, {}
        if self.me.present or step.once:
            PERFORMERS[type(step)](step, self)
        self.land()
        self.target, self.dealt, self.dropped, self.parent, self.blow = kept

    def add(self, kind: str, amount: int) -> None:
        """To the blow, which lands as one instance of damage."""
        self.blow[kind] = self.blow.get(kind, 0) + amount

    def land(self) -> None:
        if self.parent:
            self.parent.land()
            self.dealt, self.dropped = self.parent.dealt, self.parent.dropped
            return
        if self.hit_pending:
            self.hit_pending = False
            attacks.add_to_hit(self)
        if self.blow:
            parts, target, had = dict(self.blow), self.target, self.target.pools["hp"]
            self.blow.clear()
            self.dealt = damage.deal(self.fight, target, parts, self.me, self)
            self.dropped = had > 0 and not target.pools["hp"]
            if self.drains:
                damage.drain(
                    self.fight, target, sum(self.dealt.get(k, 0) for k in self.drains), self.me
                )
                self.drains = ()

    def grant(self) -> Interlude:
        """The interlude in which the user makes the choices that this use gives it."""
        if not self.interlude or self.interlude not in self.fight.flow.interludes:
            self.interlude = Interlude(self.me.id, self.action.name, params=dict(self.params))
            self.fight.flow.interludes.append(self.interlude)
        return self.interlude

    # Foretelling

    def worth(self, steps: Iterable[Step]) -> float:
        """In Hit Points: harm to an enemy, or help to a friend."""
        return fsum(
            foretell(step, self)
            for step in steps
            if (foretell := FORETELLERS.get(type(step)))
            and (step.is_harm or not self.only_damage)
            and (not step.when or step.judges_itself or holds(step.when, self.context))
        )

    def preview(self, target: Combatant) -> Preview:
        """The chance is that of the first step; the worth is that of them all."""
        self.target, action, steps = target, self.action, self.steps
        region = action.area
        if target is not self.me and (ward := self.ward()):
            return Preview(None, 0, f"Not affected: {ward}")
        if region and region.shape != "space":
            centre = self.me if region.shape in ("cone", "line", "emanation") else None
            self.cell = self.cell or target.at
            if not targeting.caught(self, region, action.affects, [target], centre):
                return Preview(None, 0, "Not affected")
        extra = self.worth((*action.first, *action.then)) if action.first or action.then else 0.0
        if steps and (previewer := PREVIEWERS.get(type(steps[0]))):
            made: Preview = previewer(steps[0], self)
            extra += self.worth(steps[1:]) if len(steps) > 1 else 0
            return made._replace(worth=made.worth + extra) if extra else made
        return saves.preview_inner(self, self.worth(steps) + extra)

    def is_advised(self) -> bool:
        """Whether the app would take it as a reaction."""
        if self.action.advice and not holds(self.action.advice, self.context):
            return False
        if self.concentration and "concentrating" in self.me.conditions:
            return False
        for step in (*self.action.first, *self.steps):
            for each in step.inner():
                if (advise := ADVISERS.get(type(each))) and (
                    found := advise(each, self)
                ) is not None:
                    return bool(found)
        return self.action.helpful or self.target is self.me or self.target.side != self.me.side
