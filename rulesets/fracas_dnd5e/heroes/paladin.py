"""Lay On Hands, Divine Sense, the Aura of Protection and Sacred Weapon."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Id, at_most
from fracas.questions import Option
from fracas_dnd5e import book, damage, lasting, numbers, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.rules import Behaviour, Clause, clause, modifies, on
from fracas_dnd5e.schema.steps import either
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells.suppression import bring_back, set_aside
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL, ConditionName, titled
from fracas_dnd5e.use import Use

_CURE_PRICE = 5
_SENSED = ("celestial", "fiend", "undead")
_SENSE_FEET = 60
_SACRED = "sacred-weapon"


class LayOnHands(Step):
    do: Literal["lay-on-hands"]
    pool: Id
    cures: Annotated[tuple[ConditionName, ...], at_most(15)] = ()

    def describe(self) -> str:
        cures = f", and {_CURE_PRICE} of them end {either(self.cures)}" * bool(self.cures)
        return f"regains any number of HP from the {titled(self.pool)}{cures}"


@tailors(LayOnHands)
def _how_much(step: LayOnHands, draft: Draft) -> None:
    amounts = (Option(str(n), f"{n} HP") for n in range(draft.me.pools.get(step.pool, 0) + 1))
    draft.ask("hp", "Heal", (Option("all", "All that it lacks"), *amounts))
    draft.offer.cost += f", {draft.me.pools.get(step.pool, 0)} HP left"


def _mended(step: LayOnHands, use: Use) -> int:
    wanted = use.settings.get("hp", "all")
    lacking = numbers.max_hp(use.fight, use.target) - use.target.pools["hp"]
    return min(lacking, use.me.pools.get(step.pool, 0), lacking if wanted == "all" else int(wanted))


@performs(LayOnHands)
def _lay_on_hands(step: LayOnHands, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.target
    spends = f"draws {{}} from the {titled(step.pool)}"
    for kind in step.cures:
        if kind in target.conditions and me.pools.get(step.pool, 0) >= _CURE_PRICE:
            text = f"Spend {_CURE_PRICE} of the {me.pools[step.pool]} left to end it?"
            if fight.confirm(me, f"end-{kind}", f"End {titled(kind)}", text):
                fight.change(me, step.pool, -_CURE_PRICE, spends)
                lasting.cure(fight, target, kind)
    if amount := _mended(step, use):
        fight.change(me, step.pool, -amount, spends)
        damage.heal(fight, target, amount, me, use)


@foretells(LayOnHands)
def _foretell_hands(step: LayOnHands, use: Use) -> float:
    target = use.target
    cures = sum(kind in target.conditions for kind in step.cures)
    cures = min(cures, use.me.pools.get(step.pool, 0) // _CURE_PRICE)
    return _mended(step, use) * (3 if target.state == "down" else 0.7) + 2 * _CURE_PRICE * cures


class DivineSense(Behaviour):
    behaviour: Literal["divine-sense"]

    def describe(self) -> str:
        return f"it knows where each Celestial, Fiend and Undead within {_SENSE_FEET} ft is"

    @on("begins")
    @on("turn-start")
    def sense(self, c: Context) -> None:
        fight, me = c.fight, c.me
        found = [
            f"{each.name} ({titled(kind)}" + f" at {each.at[0]},{each.at[1]}" * (not fight.theater)
            for each in fight.creatures
            if each.present and (kind := numbers.types(fight, each)[0]) in _SENSED
            if fight.theater or space.apart(me, each) * CELL <= _SENSE_FEET
        ]
        listed = ", ".join(f"{each})" for each in found) or "no Celestial, Fiend or Undead"
        fight.note(f"{me.name} senses {listed}", me)


@predicate("turned-friend", "{who} [is/is not] a friend whom another controls")
def _turned_friend(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    effects = c.fight.state.effects if who and who.conditions else ()
    return any(who and e.target == who.id and e.params.get("side") == c.me.side for e in effects)


class AuraImmunity(Behaviour):
    """Its Aura of Protection gives this too."""

    behaviour: Literal["aura-immunity"]
    condition: ConditionName

    def describe(self) -> str:
        return f"Nobody in its Aura of Protection can be {titled(self.condition)}."


class ProtectiveAura(Behaviour):
    """In an aura. Of several, a creature takes the best bonus."""

    behaviour: Literal["protective-aura"]
    bonus: int = Field(ge=1, le=10)

    def describe(self) -> str:
        return f"+{self.bonus} to saves"

    @modifies("save")
    def protect(self, c: Context) -> Clause | None:
        fight = c.fight
        rivals = [
            (each.bonus, zone)
            for zone in fight.state.zones
            for each in book.ground_of(zone).traits
            if isinstance(each, ProtectiveAura)
            and (zone is c.held.zone or book.is_under(fight, c.me, zone))
        ]
        is_best = not rivals or max(rivals, key=lambda each: each[0])[1] is c.held.zone
        return clause(on="save", dice=Dice((), self.bonus)) if is_best else None

    @modifies("immunity")
    def steady(self, c: Context) -> Clause | None:
        return clause(on="immunity", of=kinds) if (kinds := _immunities(c)) else None

    @on("enter")
    @on("turn-start")
    def free(self, c: Context) -> None:
        for kind in _immunities(c) if c.me.conditions else ():
            waiting = {"behaviour": "held-off", "name": "Held off", "condition": kind}
            stand_in = {"do": "apply", "name": "Held off", "stacks": True, "traits": [waiting]}
            for effect in lasting.imposing(c.fight, c.me, kind):
                rule = Apply.model_validate(stand_in).written
                set_aside(c.fight, effect, "held-off", "It returns outside the aura.", rule)


def _immunities(c: Context) -> tuple[ConditionName, ...]:
    traits = numbers.own_block(c.fight, c.source).traits
    return tuple(each.condition for each in traits if isinstance(each, AuraImmunity))


class HeldOff(Behaviour):
    """In the effect that stands in for one that an aura has suspended."""

    behaviour: Literal["held-off"]
    condition: ConditionName

    def describe(self) -> str:
        return "it returns outside the aura"

    @on("moved", "anyone")
    @on("acted", "anyone")
    @on("turn-start", "anyone")
    def come_back(self, c: Context) -> None:
        stand_in = c.held.effect
        is_out = not numbers.immune(c.fight, c.me, self.condition)
        if stand_in and "was" in stand_in.params and is_out:
            bring_back(c.fight, c.me, stand_in)
            c.fight.end(stand_in)


class Hallowed(Behaviour):
    """In an effect. Ruling: it deals Radiant damage when that does more."""

    behaviour: Literal["hallowed"]
    weapon: Id
    bonus: int = Field(ge=1, le=10)

    def describe(self) -> str:
        return f"its {titled(self.weapon)} has +{self.bonus} to hit, and may deal Radiant damage"

    def _is_used(self, c: Context) -> bool:
        return bool(c.use and c.use.action.key == self.weapon)

    @modifies("attack")
    def guide(self, c: Context) -> Clause | None:
        return clause(on="attack", dice=Dice((), self.bonus)) if self._is_used(c) else None

    @on("hit")
    def shine(self, c: Context) -> None:
        if (use := c.use) and use.blow and self._is_used(c):
            own = next(iter(use.blow))
            if damage.share(use, "radiant") > damage.share(use, own):
                use.add("radiant", use.blow.pop(own))

    @on("struck", "others")
    @on("was-missed", "others")
    def leave_hand(self, c: Context) -> None:
        is_thrown = c.moment.roller is c.me and self._is_used(c) and not c.moment.melee
        if is_thrown and c.held.effect:
            lasting.end(c.fight, c.held.effect)


class HallowWeapon(Step):
    do: Literal["hallow-weapon"]
    bonus: int = Field(ge=1, le=10)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            f"for 10 minutes one Melee weapon has +{self.bonus} to hit, may deal Radiant damage,"
            " and sheds Bright Light for 20 ft"
        )


@tailors(HallowWeapon)
def _which_weapon(step: HallowWeapon, draft: Draft) -> None:
    stats = draft.me.stats
    if arms := [Option(a.key, a.name) for a in stats.actions if a.reach and stats.wields(a)]:
        draft.ask("weapon", "Weapon", arms)
    else:
        draft.offer.why_not = draft.offer.why_not or "it holds no Melee weapon"


@performs(HallowWeapon)
def _hallow(step: HallowWeapon, use: Use) -> None:
    lasting.cure(use.fight, use.me, _SACRED)
    hallowed = {"behaviour": "hallowed", "weapon": use.settings.get("weapon", "none")}
    written = {
        "do": "apply",
        "name": "Sacred Weapon",
        "icon": "shining-sword",
        "until": "10-minutes",
        "ends_on": ["unconscious"],
        "modifiers": [{"on": "light", "set": 20}],
        "traits": [hallowed | {"name": "Sacred Weapon", "bonus": step.bonus}],
        "actions": [{"name": "End Sacred Weapon", "cost": "free", "steps": [{"do": "remove"}]}],
    }
    lasting.apply(use, Apply.model_validate(written))
