"""Polymorph and its kin: a creature takes the statistics of a form that the caster picks."""

from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from fracas.content import Library
from fracas.models import Name, at_most
from fracas.offers import Targets
from fracas.questions import Option
from fracas_dnd5e import damage, lasting, numbers, space, summons
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import pick
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import either
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import SIZE_RANK, Ability, Cost, CreatureType, Duration, Size
from fracas_dnd5e.use import Use

Types = Annotated[tuple[CreatureType, ...], at_most(14)]
Kept = Literal["type", "mind", "training", "spells"]
_AUTO = Option("auto", "The app’s pick: feeble for a foe, mighty for a friend")
_EACH = Option("each", "Ask for each of them")
_MIND: tuple[Ability, ...] = ("int", "wis", "cha")
_KEPT: dict[Kept, str] = {
    "type": "creature type",
    "mind": "mental scores",
    "training": "proficiencies",
    "spells": "spells",
}
_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}
_FEEBLE = "frog"


class Form(NamedTuple):
    cr: float
    hp: int
    option: Option
    type: str
    size: str


@lru_cache(maxsize=4)
def _forms(library: Library) -> dict[str, Form]:
    """Every monster, the mightiest first."""
    cr, hp, kind, size, hero = (
        library.glance("creatures", field) for field in ("cr", "hp", "type", "size", "hero")
    )
    found = []
    for key, name in library.names("creatures").items():
        if key in hp and hero.get(key, "").lower() != "true":
            rating = float(cr.get(key, 0))
            option = Option(key, f"{name}, CR {_FRACTIONS.get(rating, f'{rating:g}')}")
            body = kind.get(key, "humanoid"), size.get(key, "medium")
            found.append(Form(rating, int(hp[key]), option, *body))
    return {form.option.id: form for form in sorted(found, key=lambda f: (-f.cr, -f.hp))}


class Transform(Step):
    do: Literal["transform"]
    name: Name = "Transformed"
    types: Types = Field(default=(), description="Of the form, if not any")
    not_types: Types = ()
    cr: float | None = Field(default=None, ge=0, le=30, description="If not its own CR or level")
    size: Size = Field(default="gargantuan", description="The largest")
    keeps: Annotated[tuple[Kept, ...], at_most(4)] = ()
    cushioned: bool = Field(default=True, description="It gains the form’s HP as Temporary HP")
    fragile: bool = Field(default=False, description="It ends with those Temporary HP")
    endures: bool = Field(default=False, description="It outlasts a whole Concentration")
    revert: Cost | None = Field(default=None, description="For the target to end it")
    until: Duration | None = None

    @property
    def kind(self) -> str:
        return "transformed"

    def describe(self) -> str:
        what = either(self.types) or "creature"
        what += f" (no {either(self.not_types)})" * bool(self.not_types)
        rating = "its own CR or level" if self.cr is None else f"CR {self.cr:g}"
        parts = (
            f"takes the form of a {what} of up to {rating}",
            f"keeps its {', '.join(['Hit Points', *(_KEPT[each] for each in self.keeps)])}",
            "gains the form’s HP as Temporary HP" * self.cushioned,
            "reverts once they are gone" * self.fragile,
        )
        return "; ".join(filter(None, parts))


@lru_cache(maxsize=32)
def _eligible(
    library: Library, types: Types, not_types: Types, size: Size, cr: float
) -> list[Form]:
    return [
        form
        for form in _forms(library).values()
        if (not types or form.type in types)
        and form.type not in not_types
        and form.cr <= cr
        and SIZE_RANK[form.size] <= SIZE_RANK[size]  # type: ignore[index]
    ]


def _most(step: Transform, fight: Fight, target: Combatant) -> float:
    own = numbers.own_block(fight, target)
    return (own.level or own.cr) if step.cr is None else step.cr


def _open_to(step: Transform, fight: Fight, cr: float) -> list[Form]:
    return _eligible(fight.library, step.types, step.not_types, step.size, cr)


@tailors(Transform)
def _ask_form(step: Transform, draft: Draft) -> None:
    fight, aim = draft.fight, draft.offer.aim
    most = max(_most(step, fight, each) for each in (fight.creatures if aim else [draft.me]))
    most = max(most, 9) if draft.deed.action.options else most
    ways = (_AUTO, _EACH) if isinstance(aim, Targets) and aim.count > 1 else (_AUTO,)
    key = draft.ask("form", "Form", (*ways, *(f.option for f in _open_to(step, fight, most))))
    form = _forms(fight.library).get(key)
    if form and isinstance(aim, Targets) and is_chosen(step, draft):
        usual, too_weak = aim.why_not, f"of too low a CR or level to be a {form.option.label}"
        aim.why_not = lambda each: usual(each) or too_weak * (form.cr > _most(step, fight, each))


def _picked(use: Use, forms: list[Form], *, friendly: bool) -> Form | None:
    named = {form.option.id: form for form in forms}
    if (key := use.settings.get("form", _AUTO.id)) == _EACH.id and forms:
        text = f"Which form does {use.target.name} take?"
        key = pick(use.fight, use.me, "Form", text, [form.option for form in forms])
    if key != _AUTO.id:
        return named.get(key)
    if not friendly:
        return named.get(_FEEBLE) or next(reversed(forms), None)
    speeds = use.fight.library.glance("creatures", "speed")
    walkers = (form for form in forms if int(speeds.get(form.option.id, 30)) >= 20)
    return next(walkers, None)


class Borrowed(Behaviour):
    """In the effect of a form."""

    behaviour: Literal["borrowed-body"]
    name: Name = "Borrowed body"
    fragile: bool = False

    def describe(self) -> str:
        return "its Temporary HP go with the form" + ", and the form with them" * self.fragile

    @on("damaged")
    def crack(self, c: Context) -> None:
        if self.fragile and not c.me.temp_hp and c.held.effect:
            lasting.end(c.fight, c.held.effect)

    @on("ends")
    def shed(self, c: Context) -> None:
        c.me.temp_hp = 0


def _training(own: Block, shape: Block) -> list[dict[str, Any]]:
    """Its Proficiency Bonus, on the saves and skills that it has and the form lacks."""
    lacking = {
        "save": [a for a, n in own.saves.items() if n > own.modifier(a) and a not in shape.saves],
        "check": [skill for skill in own.skills if skill not in shape.skills],
    }
    return [{"on": on, "of": of, "dice": str(own.proficiency)} for on, of in lacking.items() if of]


def _a(name: str) -> str:
    return f"{'an' if name[0] in 'AEIO' else 'a'} {name}"


def _effect(step: Transform, own: Block, shape: Block) -> dict[str, Any]:
    flags = ["keeps-type"] * ("type" in step.keeps) + ["own-spells"] * ("spells" in step.keeps)
    modifiers: list[dict[str, Any]] = [{"on": "has", "of": flags}] if flags else []
    if "spells" not in step.keeps:
        modifiers.append({"on": "cannot", "of": ["cast"]})
    for ability in _MIND if "mind" in step.keeps else ():
        change = own.scores[ability] - shape.scores[ability]
        modifiers += [{"on": "score", "of": [ability], "dice": str(change)}] * bool(change)
    if "training" in step.keeps:
        modifiers += _training(own, shape)
    back = {"name": "Revert", "cost": step.revert, "steps": [{"do": "remove"}]}
    return {
        "do": "apply",
        "name": step.name,
        "form": shape.id,
        "summary": f"It has the statistics of {_a(shape.name)}, and its own Hit Points"
        + ". It reverts when its Temporary HP are gone" * step.fragile,
        "until": step.until,
        "modifiers": modifiers,
        "actions": [back] * bool(step.revert),
        "traits": [{"behaviour": "borrowed-body", "fragile": step.fragile}] * step.cushioned,
    }


@performs(Transform)
def _transform(step: Transform, use: Use) -> None:
    fight, target = use.fight, use.target
    forms = _open_to(step, fight, _most(step, fight, target))
    if not (form := _picked(use, forms, friendly=target.side == use.me.side)):
        fight.note(f"{target.name} cannot take that form", use.me)
        return
    own, shape = numbers.own_block(fight, target), fight.library.creature(form.option.id)
    assert isinstance(shape, Block)
    written = _effect(step, own, shape)
    if step.endures:
        again = {"do": "for-good", "dispellable": True, "steps": [dict(written)]}
        written["triggers"] = [{"on": "ends", "when": ["ran-out"], "steps": [again]}]
    rule = Apply.model_validate(written)
    older = [e for e in fight.effects_on(target, rule.kind) if e.source == use.me.id]

    def announce() -> None:
        """A later form of one casting brings no more Temporary HP."""
        fight.note(f"{target.name} becomes {_a(shape.name)}", use.me)
        if step.cushioned and not (older and use.held.effect):
            damage.give_temp_hp(fight, target, shape.hp)

    # One in the air may fall as it changes, and lands with the form's Temporary HP.
    early = space.altitude(fight, target) > 0 and not numbers.cannot(fight, target, "shape-shift")
    if early:
        announce()
    if not lasting.apply(use, rule):
        return
    for effect in older:
        effect.params["renewed"] = 1
        lasting.end(fight, effect)
    if not early:
        announce()


@foretells(Transform)
def _foretell(step: Transform, use: Use) -> float:
    """A feeble form is gone at one blow, so the app spares it for one foe among several."""
    fight, target = use.fight, use.target
    if target.true_form or target.side == use.me.side or len(fight.enemies(use.me)) < 2:
        return 0
    return 0.2 * min(target.pools["hp"], 100)


class Quicken(Step):
    """With a `transform` in another option, whose setting names the creature."""

    do: Literal["quicken"]
    cr: float = Field(ge=0, le=30)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"an object becomes a creature of up to CR {self.cr:g}, on your side"


@tailors(Quicken)
def _not_too_strong(step: Quicken, draft: Draft) -> None:
    form = _forms(draft.fight.library).get(draft.chosen.get("form", ""))
    if form and form.cr > step.cr and is_chosen(step, draft):
        draft.offer.why_not = draft.offer.why_not or f"an object can be at most CR {step.cr:g}"


@performs(Quicken)
def _quicken(step: Quicken, use: Use) -> None:
    fight = use.fight
    form = _picked(use, _eligible(fight.library, (), (), "gargantuan", step.cr), friendly=True)
    if form and (made := summons.summon(fight, use.me, form.option.id, use.target.at)):
        params = {k: each for k, each in use.params.items() if k in ("link", "spell", "slot")}
        lasting.impose(fight, made, "summoned", use.me, params=params)
