"""Wild Shape, and the healing of Land's Aid."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from pydantic import Field

from fracas.content import Library
from fracas.dice import Dice
from fracas.effects import Until
from fracas.models import slug
from fracas.questions import NO, Option, Question
from fracas_dnd5e import damage, deeds, lasting, numbers
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.heroes import formulas
from fracas_dnd5e.heroes.career import Career, Gained
from fracas_dnd5e.heroes.hero import HeroBlock
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies
from fracas_dnd5e.schema.steps import Heal, Ids
from fracas_dnd5e.terms import ABILITIES, ROUNDS, Ability
from fracas_dnd5e.use import Use

_SHAPED = "wild-shape"
_FORM = "-form"
"""An option named `ID-form` teaches the form of the creature `ID`."""
_MIND: tuple[Ability, ...] = ("int", "wis", "cha")
_FLAGS_A_CLAUSE = 30


class WildShape(Step):
    do: Literal["wild-shape"]
    level: int = Field(ge=1, le=20, description="As a Druid")
    forms: Ids = Field(default=(), description="Besides those that a hero has chosen")
    casts: bool = Field(default=False, description="It keeps spells with no costly component")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        spells = "it casts only what needs no costly component" if self.casts else "it cannot cast"
        return (
            f"takes a Beast form that it knows, with {self.level} Temporary HP, keeping its mind,"
            f" Hit Points and features; {spells}"
        )


def _known(step: WildShape, library: Library, own: Block) -> list[Block]:
    taught = (
        each.removesuffix(_FORM) for each in getattr(own, "taken", ()) if each.endswith(_FORM)
    )
    listed = library.ids("creatures")
    found = (library.creature(each) for each in (*step.forms, *taught) if each in listed)
    return [each for each in found if isinstance(each, Block)]


@tailors(WildShape)
def _which_form(step: WildShape, draft: Draft) -> None:
    own = numbers.own_block(draft.fight, draft.me)
    if (options := own.derived.get(step)) is None:
        forms = _known(step, draft.fight.library, own)
        options = own.derived[step] = [Option(each.id, each.name) for each in forms]
    if options:
        draft.ask("form", "Form", options)
    else:
        draft.offer.why_not = draft.offer.why_not or "it knows no form"


class KeptTraining(Behaviour):
    """In the effect of a form: the better of its own bonus and the form's."""

    behaviour: Literal["kept-training"]

    def describe(self) -> str:
        return "it keeps its proficiencies"

    @modifies("save")
    @modifies("check")
    def lift(self, c: Context) -> Clause | None:
        test, form, own = c.moment, c.me.stats, numbers.own_block(c.fight, c.me)
        if not (ability := test.ability):
            return None
        if test.kind == "save":
            mine, printed = own.saves.get(ability), form.saves.get(ability)
        else:
            mine, printed = own.skills.get(test.skill), form.skills.get(test.skill)
        trained = 0 if mine is None else mine - own.modifier(ability)
        if printed is not None and printed > form.modifier(ability):
            trained = max(trained, own.proficiency)
        best = numbers.modifier(c.fight, c.me, ability) + trained
        best = best if printed is None else max(best, printed)
        gain = best - numbers.bonus(c.fight, c.me, ability, printed)
        return Clause(on=test.kind, dice=Dice((), gain)) if gain else None


def _learned(library: Library, own: HeroBlock) -> Iterator[tuple[Career, Gained]]:
    """Its class features and feats, as against those of its species and its gear."""
    career = Career(own.choices, library)
    for gained in career.gained:
        is_feat = gained.source in career.taken and career.is_feat(gained.source)
        if gained.path.of or is_feat:
            yield career, gained


def _kept(step: WildShape, library: Library, own: Block, shape: Block) -> list[dict[str, Any]]:
    modifiers: list[dict[str, Any]] = []
    names: list[object] = ["Wild Shape"]
    attacks = 1
    for career, gained in _learned(library, own) if isinstance(own, HeroBlock) else ():
        feature, attacks = gained.feature, max(attacks, gained.feature.attacks)
        names += [feature.name, *(each.get("name") for each in (*feature.traits, *feature.actions))]
        if speed := career.count(gained, feature.speed):
            modifiers.append({"on": "speed", "of": ["walk"], "dice": str(speed)})
        if feature.unarmored:
            body = {str(each): shape.modifier(each) for each in ABILITIES if each not in _MIND}
            base = formulas.count(feature.unarmored.base, {**career.words(gained), **body})
            modifiers.append({"on": "ac", "set": max(0, base)})
        for sense, feet in feature.senses or ():
            modifiers += [{"on": "sense", "of": [sense], "set": feet}] * bool(feet)
    modifiers += [{"on": "has", "of": ["keeps-attacks"], "dice": str(attacks)}] * (attacks > 1)
    present = {slug(each.name) for each in own.traits} | {each.key for each in own.all_actions}
    keys = [key for name in names if isinstance(name, str) and (key := slug(name)) in present]
    if step.casts:
        spells = (deeds.spell(library, each) for each in own.spell_ids)
        keys += [each.id for each in spells if not (each.material_cost or each.consumes)]
    else:
        modifiers.append({"on": "cannot", "of": ["cast"]})
    flags = ["keeps-type", *(f"kept-{key}" for key in dict.fromkeys(keys))]
    for start in range(0, len(flags), _FLAGS_A_CLAUSE):
        modifiers.append({"on": "has", "of": flags[start : start + _FLAGS_A_CLAUSE]})
    for ability in _MIND:
        change = own.scores[ability] - shape.scores[ability]
        modifiers += [{"on": "score", "of": [ability], "dice": str(change)}] * bool(change)
    return modifiers


def _martial_strike(library: Library, own: Block, shape: Block) -> Iterator[dict[str, Any]]:
    """A Monk's Unarmed Strike, with the form's Strength or Dexterity."""
    for career, gained in _learned(library, own) if isinstance(own, HeroBlock) else ():
        if (way := gained.feature.wield) and way.dice and "unarmed" in way.of:
            ability = max(("str", way.ability or "str"), key=shape.modifier)
            dice, added = formulas.filled(way.dice, career.words(gained)), shape.modifier(ability)
            hurt = {"do": "damage", "dice": f"{dice}{added:+}", "type": "bludgeoning"}
            attack = {"do": "attack", "bonus": added + own.proficiency, "on_hit": [hurt]}
            strike = {"name": "Unarmed Strike", "reach": 5, "ability": ability}
            yield strike | {"properties": ["unarmed"], "steps": [attack]}


@performs(WildShape)
def _take_shape(step: WildShape, use: Use) -> None:
    """Rulings: its gear merges into the form, and a form that a spell gives ends this one."""
    fight, me, own = use.fight, use.me, numbers.own_block(use.fight, use.me)
    forms = _known(step, fight.library, own)
    shape = next((f for f in forms if f.id == use.settings.get("form", f.id)), None)
    if not shape:
        return
    older = fight.effects_on(me, _SHAPED)
    leave = {"name": "Leave Wild Shape", "cost": "bonus-action", "steps": [{"do": "remove"}]}
    overtaken = {"on": "acted", "whose": "anyone", "when": ["self.has:transformed"]}
    rule = {
        "do": "apply",
        "name": "Wild Shape",
        "icon": "paw-print",
        "form": shape.id,
        "ends_on": ["incapacitated"],
        "summary": f"a {shape.name}’s body, with its own mind, Hit Points and features",
        "modifiers": _kept(step, fight.library, own, shape),
        "traits": [{"behaviour": "kept-training", "name": "Proficiency"}],
        "triggers": [overtaken | {"steps": [{"do": "remove"}]}],
        "actions": [leave, *_martial_strike(fight.library, own, shape)],
    }
    if effect := lasting.apply(use, Apply.model_validate(rule)):
        effect.until = Until("start", me.id, max(1, step.level // 2) * ROUNDS["1-hour"])
        for each in older:
            each.params["renewed"] = 1
            lasting.end(fight, each)
        fight.note(f"{me.name} takes the form of the {shape.name}", me)
        damage.give_temp_hp(fight, me, step.level)


class HealOne(Step, Amount):
    """Write it in `then`."""

    do: Literal["heal-one"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"one friend in the area regains {self.amount_text} HP"


@performs(HealOne)
def _heal_one(step: HealOne, use: Use) -> None:
    fight, me = use.fight, use.me
    hurt = [
        each
        for each in (fight.creatures if fight.theater else fight.within(use.area))
        if each.present and each.side == me.side and each.pools["hp"] < numbers.max_hp(fight, each)
    ]
    if hurt:
        chosen = min(hurt, key=lambda each: each.pools["hp"]).id
        if len(hurt) > 1 or fight.theater:
            options = (*(Option(each.id, each.name) for each in hurt), Option(NO, "Nobody"))
            text = f"Who in the area regains {step.amount_text} HP?"
            chosen = fight.ask(me, Question("heal-one", use.action.name, text, options, chosen))
        if chosen != NO:
            use.run_on(fight.by_id[chosen], [Heal(do="heal", dice=step.dice)])
