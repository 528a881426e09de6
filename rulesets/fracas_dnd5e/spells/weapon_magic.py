"""Shillelagh, True Strike and the smites: magic that works through a weapon."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Id, Name, at_most
from fracas.offers import Preview
from fracas.questions import Option
from fracas_dnd5e import book, casting, economy, lasting, numbers, targeting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.heroes.blows import WeaponDamage
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import foretells, performs, previews, tailors
from fracas_dnd5e.schema.actions import Action, Step, Steps
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.rules import Behaviour, on, rearms
from fracas_dnd5e.schema.steps import Attack, Damage, Ids, either
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import Ability, DamageType
from fracas_dnd5e.use import Use, cantrip_tier

Words = tuple[str, ...]


def _ability(stats: Block, weapon: Action) -> Ability:
    """A stat block may not say which it attacks with."""
    nimble = "finesse" in weapon.properties and stats.modifier("dex") > stats.modifier("str")
    return weapon.ability or ("dex" if nimble or not weapon.reach else "str")


def _guided(
    stats: Block,
    weapon: Action,
    ability: Ability,
    kind: DamageType,
    *,
    die: Dice | None = None,
    extra: tuple[Step, ...] = (),
) -> Action:
    """The attack, made with that ability. It deals that type of damage where that does more."""
    attack, *after = weapon.steps
    assert isinstance(attack, Attack)
    gain = stats.modifier(ability) - stats.modifier(_ability(stats, weapon))
    blow, *riders = attack.on_hit
    if isinstance(blow, Damage):
        if not isinstance(blow, WeaponDamage):
            fields: dict[str, Any] = dict(blow) | {"do": "weapon-damage"}
            blow = WeaponDamage.model_construct(**fields)
        blow = revised(
            blow,
            dice=Dice((die or blow.dice).terms, blow.dice.bonus + gain),
            one_hand=None if die else blow.one_hand,
            or_types=(*blow.or_types, kind),
        )
    bonus = None if attack.bonus is None else attack.bonus + gain
    attack = revised(attack, bonus=bonus, on_hit=(blow, *extra, *riders))
    return revised(weapon, ability=ability, steps=(attack, *after))


def _held(fight: Fight, me: Combatant, kinds: Words) -> Action | None:
    """The first of its weapons that is of one of those kinds, unless it has dropped that."""
    found = (a for a in me.stats.actions if a.is_attack and {*kinds} & {*a.key.split("-")})
    return next((each for each in found if not economy.has_dropped(fight, me, each)), None)


@predicate("has-in-hand", "{who} [holds/holds no] {}", bool)
def _has_in_hand(c: Context, who: Combatant | None, words: Words) -> bool:
    return bool(who and _held(c.fight, who, words))


@predicate("melee-weapon", "it [is/is not] with a Melee weapon or an Unarmed Strike")
def _melee_weapon(c: Context, who: Combatant | None, _: Words) -> bool:
    """A thrown one counts."""
    return bool(c.use and c.use.action.reach and "spell" not in c.use.params)


class Imbued(Behaviour):
    """In a spell's effect. Ruling: the better ability, and the type that does more, are used."""

    behaviour: Literal["imbued"]
    name: Name = "Imbued"
    weapons: Ids = Field(min_length=1)
    dice: Annotated[tuple[Dice, ...], at_most(4)] = Field(
        min_length=4, description="At levels 1, 5, 11 and 17"
    )
    type: DamageType

    def describe(self) -> str:
        return (
            f"its {either(self.weapons)} may use the spellcasting ability, and deals"
            f" {self.dice[0]} ({', '.join(map(str, self.dice[1:]))} at levels 5, 11 and 17),"
            f" {self.type} if that does more"
        )

    @rearms
    def imbue(self, c: Context) -> Action | None:
        weapon, params = _held(c.fight, c.me, self.weapons), c.held.params
        if not (weapon and c.use and c.use.action.key == weapon.key):
            return None
        own = _ability(c.me.stats, weapon)
        both: tuple[Ability, ...] = (params.get("ability", own), own)  # type: ignore[assignment]
        best = max(both, key=lambda each: numbers.modifier(c.fight, c.me, each))
        die = self.dice[cantrip_tier(int(params.get("level", 1)))]
        return _guided(c.me.stats, c.use.action, best, self.type, die=die)

    @on("turn-end", "anyone")
    def let_go(self, c: Context) -> None:
        if c.held.effect and not _held(c.fight, c.me, self.weapons):
            lasting.end(c.fight, c.held.effect)


class GuidedStrike(Step):
    """The spell is aimed as the weapon is. Ruling: the type that does more is dealt."""

    do: Literal["guided-strike"]
    type: DamageType
    extra: Dice = Field(description="Added at each of levels 5, 11 and 17")
    on_hit: Steps = ()
    on_miss: Steps = ()

    def describe(self) -> str:
        return (
            f"one weapon attack with your spellcasting ability, {self.type} if that does more,"
            f" and {self.extra} {self.type} more at each of levels 5, 11 and 17"
        )


def _is_skilled(stats: Block, weapon: Action) -> bool:
    bonus = getattr(weapon.steps[0], "bonus", None)
    return bonus is None or bonus >= stats.modifier(_ability(stats, weapon)) + stats.proficiency


def _weapons(fight: Fight, me: Combatant) -> dict[Id, Deed]:
    return {
        deed.key: deed
        for deed in book.of(fight, me).deeds
        if not deed.known
        and deed.payer.cost == "action"
        and me.stats.wields(deed.action)
        and _is_skilled(me.stats, deed.action)
        and not economy.used_up(fight, me, deed.payer, deed.held)
        and not economy.has_dropped(fight, me, deed.action)
    }


@tailors(GuidedStrike)
def _pick_weapon(step: GuidedStrike, draft: Draft) -> None:
    offer = draft.offer
    if not (weapons := _weapons(draft.fight, draft.me)):
        offer.why_not = offer.why_not or "it has no weapon at hand that it is proficient with"
        return
    key = draft.ask("weapon", "Weapon", (Option(k, each.label) for k, each in weapons.items()))
    offer.role, offer.aim = "attack", targeting.aim(draft.fight, draft.me, weapons[key])


def _strike(step: GuidedStrike, use: Use) -> Use | None:
    """It is the weapon's attack, and not a spell's."""
    fight, me, weapons = use.fight, use.me, _weapons(use.fight, use.me)
    deed = weapons.get(use.settings.get("weapon", next(iter(weapons), "")))
    if not deed or use.target is me:
        return None
    inner = casting.begin(fight, me, deed, [use.target])
    tier = cantrip_tier(int(use.params.get("level", 1)))
    extra = (Damage(do="damage", dice=step.extra.times(tier), type=step.type),) if tier else ()
    ability: Ability = use.params.get("ability", "int")  # type: ignore[assignment]
    action = _guided(me.stats, inner.action, ability, step.type, extra=(*extra, *step.on_hit))
    if step.on_miss:
        attack, *after = action.steps
        action = revised(action, steps=(revised(attack, on_miss=step.on_miss), *after))
    params = inner.params | {"magical": 1, "guided-by": use.params.get("spell", "")}
    return replace(inner, action=action, params=params, settings=use.settings)


@performs(GuidedStrike)
def _perform(step: GuidedStrike, use: Use) -> None:
    if inner := _strike(step, use):
        inner.resolve()


@previews(GuidedStrike)
def _preview(step: GuidedStrike, use: Use) -> Preview:
    inner = _strike(step, use)
    return inner.preview(use.target) if inner else Preview(None, 0, use.action.text)


foretells(GuidedStrike)(lambda step, use: _preview(step, use).worth)
