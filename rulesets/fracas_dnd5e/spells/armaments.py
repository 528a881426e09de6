"""Spells on arms and armor: Magic Weapon, Heat Metal, and the claws of Alter Self."""

from typing import Annotated, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.models import Id, Name, at_most
from fracas.questions import Option
from fracas_dnd5e import d20, lasting
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import pick
from fracas_dnd5e.monsters.decay import metal
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Action, Step, Steps, describe
from fracas_dnd5e.schema.lasting import Apply, lasts
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.rules import Behaviour, rearms
from fracas_dnd5e.schema.steps import Attack, Damage
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import Ability, DamageType, Duration
from fracas_dnd5e.use import Use

Words = tuple[str, ...]
_ARMOR, _HOT, _DROPPED = "armor", "heated", "dropped-hot-metal"


def _plain_weapons(me: Combatant) -> list[Option]:
    own = (each for each in me.stats.actions if me.stats.wields(each) and not each.magical)
    return [Option(each.key, each.name) for each in own]


predicate("plain-weapon", "{who} [has/lacks] a nonmagical weapon")(
    lambda c, who, _: bool(who and _plain_weapons(who))
)


class Enchanted(Behaviour):
    behaviour: Literal["enchanted-weapon"]
    name: Name = "Enchanted"
    weapon: Id

    def describe(self) -> str:
        return "the weapon is magical"

    @rearms
    def enchant(self, c: Context) -> Action | None:
        if not c.use or (action := c.use.action).key != self.weapon:
            return None
        ability = action.ability or ("str" if action.reach else "dex")
        return revised(action, magical=True, ability=ability)


class EnchantWeapon(Step):
    do: Literal["enchant-weapon"]
    until: Duration | None = None
    slots: Annotated[tuple[int, ...], at_most(3)] = Field(description="For +1, +2 and +3")

    def describe(self) -> str:
        return f"one weapon is magical{lasts(self.until)}, with +1 or more to attack and damage"


@performs(EnchantWeapon)
def _enchant(step: EnchantWeapon, use: Use) -> None:
    if not (weapons := _plain_weapons(use.target)):
        return
    key = pick(use.fight, use.me, "Weapon", f"Which of {use.target.name}’s weapons?", weapons)
    name = next(each.label for each in weapons if each.id == key)
    bonus = max(1, sum(int(use.params.get("slot", 0)) >= each for each in step.slots))
    with_it = {"dice": str(bonus), "when": [f"action:{key}"]}
    written = {
        "do": "apply",
        "name": f"Magic {name}"[:60],
        "summary": f"Its {name} is magical, with +{bonus} to attack and damage rolls",
        "until": step.until,
        "modifiers": [{"on": "attack", **with_it}, {"on": "damage", **with_it}],
        "traits": [{"behaviour": "enchanted-weapon", "weapon": key}],
    }
    lasting.apply(use, Apply.model_validate(written))


@foretells(EnchantWeapon)
def _foretell_enchant(step: EnchantWeapon, use: Use) -> float:
    made = (e for e in use.fight.state.effects if e.source == use.me.id)
    return 0 if any(e.params.get("spell") == use.params.get("spell") for e in made) else 2


class NaturalWeapon(Behaviour):
    """In a spell's effect."""

    behaviour: Literal["natural-weapon"]
    name: Name = "Natural weapon"
    dice: Dice = Dice.of(1, 6)
    type: DamageType

    def describe(self) -> str:
        return f"its Unarmed Strike deals {self.dice} {self.type}, with the spellcasting ability"

    @rearms
    def grow(self, c: Context) -> Action | None:
        if not c.use or "unarmed" not in (action := c.use.action).properties:
            return None
        stats, (attack, *after) = c.me.stats, action.steps
        assert isinstance(attack, Attack)
        ability: Ability = c.held.params.get("ability", "str")  # type: ignore[assignment]
        modifier = stats.modifier(ability)
        blow = Damage(do="damage", dice=self.dice + modifier, type=self.type)
        hit = revised(attack, bonus=stats.proficiency + modifier, on_hit=(blow, *attack.on_hit[1:]))
        return revised(action, ability=ability, steps=(hit, *after))


predicate("has-metal", "{who} [has/lacks] a metal weapon or metal armor")(
    lambda c, who, _: bool(who and metal(who, magic=True))
)


class Heat(Step):
    """The first use picks the thing. Its steps are the harm of touching that."""

    do: Literal["heat"]
    steps: Steps = Field(min_length=1)

    def describe(self) -> str:
        return (
            f"{describe(self.steps)}; Constitution save or it drops a weapon; if it keeps the"
            " thing, Disadvantage on attack rolls and checks until your next turn"
        )


def _own(use: Use, kind: str) -> Effect | None:
    found = use.fight.effects_on(use.target, kind)
    return next((each for each in found if each.source == use.me.id), None)


def _give(use: Use, name: str, summary: str, weapon: str = "", **fields: object) -> None:
    step = Apply.model_validate({"do": "apply", "name": name, "summary": summary, **fields})
    if (effect := lasting.apply(use, step)) and weapon:
        effect.params["weapon"] = weapon


@performs(Heat)
def _heat(step: Heat, use: Use) -> None:
    fight, target = use.fight, use.target
    if not _own(use, _HOT) and (things := metal(target, magic=True)):
        key = pick(fight, use.me, "Metal", f"Which of {target.name}’s things?", things)
        name = next(each.label for each in things if each.id == key)
        _give(use, "Heated", f"{name} is red-hot", key)
    if not (hot := _own(use, _HOT)) or _own(use, _DROPPED):
        fight.note(f"{target.name} is not touching it", use.me)
        return
    use.run(step.steps)
    use.land()
    if not (target.present and any(use.dealt.values())) or hot not in fight.state.effects:
        return
    thing = str(hot.params["weapon"])
    if thing == _ARMOR or d20.save(fight, target, "con", use.dc(None), use):
        hampered = [{"on": each, "grant": "disadvantage"} for each in ("attack", "check")]
        summary = "Disadvantage on attack rolls and checks"
        _give(use, "Seared", summary, until="start-of-your-next-turn", modifiers=hampered)
    else:
        back = {"name": "Pick It Up", "cost": "free", "steps": [{"do": "remove"}]}
        back["requires"] = ["self.by-its-weapon"]
        unarmed = [{"on": "cannot", "of": ["wield"]}]
        summary = "It has dropped the hot weapon"
        rules = {"modifiers": unarmed, "actions": [back], "traits": [{"behaviour": "routed"}]}
        _give(use, "Dropped Hot Metal", summary, thing, **rules)


foretells(Heat)(lambda step, use: 0 if _own(use, _DROPPED) else use.worth(step.steps) + 3)
