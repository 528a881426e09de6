"""Monsters that are hard to kill, or that thrive on being hurt."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Id, Name
from fracas_dnd5e import d20, damage, dying, lasting, numbers, reactions, space, summons
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import afflict, tally
from fracas_dnd5e.schema.blocks import DamageTypes
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Behaviour, Rules, on
from fracas_dnd5e.schema.vocabulary import value
from fracas_dnd5e.terms import SIZE_RANK, DamageType, titled


class Regeneration(Behaviour):
    behaviour: Literal["regeneration"]
    name: Name = "Regeneration"
    amount: int = Field(ge=1, le=999)
    stopped_by: DamageTypes = ()
    undying: bool = Field(default=False, description="It dies only when it fails to regenerate")

    def describe(self) -> str:
        stopped = f", unless it has taken {' or '.join(self.stopped_by)} damage since the last"
        text = f"Heals {self.amount} HP as its turn starts{stopped * bool(self.stopped_by)}."
        return text + " At 0 HP it lies Unconscious, and dies only if that fails." * self.undying

    def rules(self) -> Rules | None:
        flag = {"modifiers": [{"on": "has", "of": ["undying"]}]}
        return Rules.model_validate(flag) if self.undying else None

    @on("damaged")
    def sear(self, c: Context) -> None:
        if any(c.moment.taken.get(kind) for kind in self.stopped_by):
            c.me.memory["regeneration-stopped"] = 1

    @on("dropping")
    def fall(self, c: Context) -> None:
        if self.undying:
            ends = {"also": ["unconscious"], "ends_on": ["healed"]}
            afflict(c.fight, c.me, c.me, "Felled", icon="regeneration", **ends)

    @on("turn-start")
    def mend(self, c: Context) -> None:
        fight, me = c.fight, c.me
        if me.memory.pop("regeneration-stopped", 0):
            fight.note(f"{me.name} does not regenerate", me)
        elif (me.pools["hp"] or self.undying) and me.pools["hp"] < numbers.max_hp(fight, me):
            fight.acted(me, self.name)
            damage.heal(fight, me, self.amount, me)
        if self.undying and not me.pools["hp"]:
            dying.kill(fight, me, None)


class UndeadFortitude(Behaviour):
    behaviour: Literal["undead-fortitude"]
    name: Name = "Undead Fortitude"

    def describe(self) -> str:
        return (
            "A Constitution save, DC 5 + the damage, leaves it at 1 HP rather than 0."
            " Not against radiant damage or a Critical Hit."
        )

    @on("dropping")
    def hold_on(self, c: Context) -> None:
        fight, me, taken = c.fight, c.me, c.moment.taken
        may = taken and not (taken.get("radiant") or c.moment.critical)
        if may and d20.save(fight, me, "con", 5 + sum(taken.values())):
            fight.note(f"{self.name} keeps {me.name} up", me)
            fight.restore(me, 1, 1, me)


class Absorption(Behaviour):
    behaviour: Literal["absorption"]
    name: Name = "Absorption"
    type: DamageType

    def describe(self) -> str:
        return f"{self.type.title()} damage heals it instead."

    @on("taking")
    def absorb(self, c: Context) -> None:
        if amount := c.moment.parts.get(self.type):
            c.moment.parts[self.type] = 0
            damage.heal(c.fight, c.me, amount, c.me)


class ManyHeads(Behaviour):
    behaviour: Literal["many-heads"]
    name: Name = "Multiple Heads"
    heads: int = Field(ge=1, le=10, description="As many as its Multiattack has attacks")
    threshold: int = Field(ge=1, le=999, description="Damage in one turn that kills a head")
    heals: int = Field(ge=0, le=999)

    def describe(self) -> str:
        return (
            f"{self.heads} heads, each with a bite and an Opportunity Attack. {self.threshold}"
            " damage in a turn kills one, and it dies with the last. As its turn ends, two grow for"
            f" each lost and it heals {self.heals} HP, unless it has been burnt."
        )

    def rules(self) -> Rules:
        bites = {"on": "has", "of": ["extra-attack"], "plus": ["heads-gained"]}
        return Rules.model_validate({"modifiers": [bites]})

    def _change(self, c: Context, by: int, what: str) -> int:
        left = self.heads + tally(c.me, "many-heads", by)
        c.fight.note(f"{c.me.name} {what}, and has {left}", c.me)
        return left

    @on("damaged")
    def lose(self, c: Context) -> None:
        me, taken = c.me, sum(c.moment.taken.values())
        if c.moment.taken.get("fire"):
            me.memory["many-heads-burnt"] = 1
        total = tally(me, "many-heads-damage", taken)
        if total - taken < self.threshold <= total:
            tally(me, "many-heads-lost", 1)
            if not self._change(c, -1, "loses a head"):
                dying.kill(c.fight, me, c.other)

    @on("turn-end", "anyone")
    def forget(self, c: Context) -> None:
        c.me.memory.pop("many-heads-damage", 0)

    @on("turn-end")
    def regrow(self, c: Context) -> None:
        memory = c.me.memory
        lost, burnt = int(memory.pop("many-heads-lost", 0)), memory.pop("many-heads-burnt", 0)
        if lost and not burnt:
            self._change(c, 2 * lost, f"grows {2 * lost} heads")
            damage.heal(c.fight, c.me, self.heals, c.me)

    @on("turn-start")
    def rest(self, c: Context) -> None:
        c.me.memory.pop("many-heads-reacted", 0)

    @on("attacking")
    def react_again(self, c: Context) -> None:
        heads = self.heads + tally(c.me, "many-heads", 0)
        if c.use and c.use.opportunity and tally(c.me, "many-heads-reacted", 1) < heads:
            c.me.pools["reaction"] = 1


@value("heads-gained")
def _heads_gained(c: Context, _: tuple[str, ...]) -> int:
    return int(c.me.memory.get("many-heads", 0))


class LoathsomeLimbs(Behaviour):
    behaviour: Literal["loathsome-limbs"]
    name: Name = "Loathsome Limbs"
    limb: Id = Field(description="The creature that a limb becomes")
    threshold: int = Field(ge=1, le=999)
    uses: int = Field(ge=1, le=9)

    def describe(self) -> str:
        return (
            f"A turn that leaves it Bloodied after {self.threshold} slashing damage cuts off a"
            f" {titled(self.limb)}, {self.uses} times at most. Each costs it a level of Exhaustion"
            " until it heals."
        )

    @on("damaged")
    def cut(self, c: Context) -> None:
        tally(c.me, "loathsome-limbs-cut", c.moment.taken.get("slashing", 0))

    @on("turn-end", "anyone")
    def sever(self, c: Context) -> None:
        fight, me = c.fight, c.me
        deep = int(me.memory.pop("loathsome-limbs-cut", 0)) >= self.threshold
        if deep and numbers.bloodied(fight, me) and tally(me, "loathsome-limbs", 1) <= self.uses:
            fight.acted(me, self.name)
            summons.summon(fight, me, self.limb)
            lasting.impose(fight, me, "exhaustion", params={"cause": self.behaviour})

    @on("healed")
    def regrow(self, c: Context) -> None:
        for effect in c.fight.effects_on(c.me, "exhaustion"):
            if effect.params.get("cause") == self.behaviour:
                lasting.end(c.fight, effect)


class Split(Behaviour):
    behaviour: Literal["split"]
    name: Name = "Split"
    section: ClassVar[str] = "Reactions"
    least: int = Field(default=10, ge=2, le=999, title="Least Hit Points")

    def describe(self) -> str:
        return (
            f"While Medium or Large, with {self.least} HP or more: when it becomes Bloodied, or"
            " meets lightning or slashing damage, it becomes two, a size smaller, sharing its HP."
        )

    @on("damaged")
    def divide(self, c: Context) -> None:
        fight, me, harm = c.fight, c.me, c.moment
        rank, half = numbers.size(fight, me), me.pools["hp"] // 2
        newly = numbers.bloodied(fight, me) and 2 * harm.hp_before > numbers.max_hp(fight, me)
        if not (newly or harm.parts.get("lightning") or harm.parts.get("slashing")):
            return
        if rank not in (SIZE_RANK["medium"], SIZE_RANK["large"]) or me.pools["hp"] < self.least:
            return
        if reactions.offer(fight, me, "split", self.name, f"Become two of {half} HP each?"):
            fight.acted(me, self.name)
            size = list(SIZE_RANK)[rank - 1]
            for each in filter(None, (me, summons.summon(fight, me, me.stats.id))):
                afflict(fight, me, each, "Divided", icon="slime", size=size)
                each.pools["hp"], each.max_hp_change = half, half - each.stats.hp


class MistyEscape(Behaviour):
    behaviour: Literal["misty-escape"]
    name: Name = "Misty Escape"

    def describe(self) -> str:
        return "At 0 HP it leaves the fight as mist, unless it is in sunlight or water."

    @on("dropping")
    def escape(self, c: Context) -> None:
        pinned = space.in_water(c.fight, c.me) or numbers.cannot(c.fight, c.me, "shape-shift")
        if not (pinned or holds(("self.sunlight",), c)):
            lasting.dismiss(c.fight, c.me, "turns to mist, and drifts toward its resting place")


class ReflectiveCarapace(Behaviour):
    behaviour: Literal["reflective-carapace"]
    name: Name = "Reflective Carapace"

    def describe(self) -> str:
        return "Magic Missile and ranged spell attacks fail on it, and on a d6 of 6 hit the caster."

    @on("targeted")
    def reflect(self, c: Context) -> None:
        attempt = c.moment
        spell, action = attempt.use.params.get("spell"), attempt.use.action
        if spell == "magic-missile" or (spell and action.is_attack and action.range):
            back = c.fight.roll(Dice.of(1, 6), self.name, c.me).total == 6
            c.fight.note(f"{action.name} {'is thrown back' if back else 'glances off'}", c.me)
            attempt.target, attempt.cancelled = attempt.use.me, not back
