"""Sneak Attack, Cunning Strike, and the Thief's second turn."""

from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas_dnd5e import damage
from fracas_dnd5e.heroes.picks import Rider, Riders, choose
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Behaviour, Clause, clause, modifies, on
from fracas_dnd5e.use import Use

_OPENING = ("property:finesse|ammunition", "advantage or ally-beside", "not disadvantage")
_CHOSEN, _HIDDEN = "sneak-attack effects", "sneak-attack hidden"
_STEALTH = "stealth-attack"


class CunningStrike(Behaviour):
    """Sneak Attack offers the effects of every one of these."""

    behaviour: Literal["cunning-strike"]
    effects: Riders = ()
    most: int = Field(default=1, ge=1, le=4)

    def describe(self) -> str:
        listed = "; ".join(each.describe() for each in self.effects)
        return f"Sneak Attack dice can buy {listed or f'{self.most} effects at once'}."


class SneakAttack(Behaviour):
    """Ruling: it is dealt by the first hit of a turn that can deal it."""

    behaviour: Literal["sneak-attack"]
    dice: int = Field(ge=1, le=20)

    def describe(self) -> str:
        return (
            f"Once a turn, +{self.dice}d6 damage with a Finesse or Ranged weapon, given Advantage,"
            " or an ally beside the target and no Disadvantage."
        )

    def _is_open(self, c: Context) -> bool:
        return f"sneak-attack {c.me.id}" not in c.fight.flow.once and holds(_OPENING, c)

    def _strikes(self, c: Context) -> tuple[list[Rider], int]:
        known = [each for each in c.me.stats.traits if isinstance(each, CunningStrike)]
        most = max((each.most for each in known), default=0)
        return [rider for each in known for rider in each.effects], most

    @modifies("damage")
    def foretell(self, c: Context) -> Clause | None:
        """Only for previews: the real dice wait for Cunning Strike."""
        if c.moment and not c.moment.roll and self._is_open(c):
            return clause(on="damage", dice=Dice.of(self.dice, 6))
        return None

    @on("hit")
    def strike(self, c: Context) -> None:
        fight, me, use = c.fight, c.me, c.use
        if not use or not use.blow or not self._is_open(c):
            return
        fight.flow.once.append(f"sneak-attack {me.id}")
        weighing = Use.resumed(fight, me, "Cunning Strike", {})
        weighing.target = use.target
        chosen = choose(weighing, "Cunning Strike", *self._strikes(c), self.dice)
        if chosen:
            me.memory[_CHOSEN] = " ".join(each.key for each in chosen)
        if any(each.key == _STEALTH for each in chosen):
            hidden = fight.effects_on(me, "hidden")
            me.memory[_HIDDEN] = max(int(each.params.get("dc", 15)) for each in hidden)
        if left := self.dice - sum(each.cost for each in chosen):
            dice = Dice.of(left * (1 + use.doubled), 6)
            use.add(next(iter(use.blow)), damage.roll(use, dice, self.name))

    @on("struck", "others")
    def follow(self, c: Context) -> None:
        if c.moment.roller is not c.me or _CHOSEN not in c.me.memory or not c.other:
            return
        keys = str(c.me.memory.pop(_CHOSEN)).split()
        if dc := c.me.memory.pop(_HIDDEN, 0):
            c.fight.apply(c.me, "hidden", c.me, dc=dc)
        for rider in (each for each in self._strikes(c)[0] if each.key in keys):
            use = Use.resumed(c.fight, c.me, f"Cunning Strike: {rider.name}", {})
            use.heading = use.action.name
            use.run_on(c.other, rider.steps)


class SecondTurn(Behaviour):
    """It moves down the order after its first turn, and back again after its second."""

    behaviour: Literal["second-turn"]

    def describe(self) -> str:
        return "In the first round it takes a second turn, at its Initiative less 10."

    @on("turn-end")
    def reorder(self, c: Context) -> None:
        fight, me, flow = c.fight, c.me, c.fight.flow
        home = me.memory.pop("second-turn", None)
        if fight.state.round != 1 or me.initiative is None:
            return
        place = flow.order.index(me.id)
        flow.order.remove(me.id)
        if home is None:
            me.memory["second-turn"] = place
            me.initiative -= 10
            flow.insert(fight, me)
            flow.up_next = flow.order[min(place, flow.order.index(me.id))]
        else:
            me.initiative += 10
            flow.current = flow.order[place - 1] if place > int(home) else me.id
            flow.order.insert(int(home), me.id)
