"""Metamagic. Most options are a setting on the spell's offer; the rest are asked when they help."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.models import Id, Model, at_most
from fracas.offers import Offer
from fracas.questions import NO, Option, Question
from fracas_dnd5e import actions, book, casting, d20, economy, numbers
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.heroes import luck, sparing
from fracas_dnd5e.heroes.alterations import parts, rewritten
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on, recasts, releases
from fracas_dnd5e.schema.spells import Component, Spell
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import ROUNDS
from fracas_dnd5e.use import Use

POINTS = "sorcery-points"
_NONE = "none"
_HELD = "metamagic held"
"""In its memory: the options of the spell that it has readied."""
_COSTS = {
    **dict.fromkeys(("careful", "distant", "empowered", "extended", "seeking"), 1),
    **dict.fromkeys(("subtle", "transmuted", "twinned"), 1),
    **dict.fromkeys(("heightened", "quickened"), 2),
}
_ELEMENTS = ("acid", "cold", "fire", "lightning", "poison", "thunder")
_TOUCH_FEET = 30
_QUICKLY = Action.model_construct(name="Quickened Spell", cost="bonus-action")
_WORTH_A_POINT = 5
"""In Hit Points, to the app."""


def _kind(choice: str) -> str:
    """`transmuted-cold` is of the kind `transmuted`."""
    return choice.partition("-")[0]


def _knows(fight: Fight, me: Combatant, kind: str) -> bool:
    return numbers.has(fight, me, f"{kind}-spell")


def _charisma(fight: Fight, me: Combatant) -> int:
    return max(1, numbers.modifier(fight, me, "cha"))


def _price(fight: Fight, me: Combatant, chosen: Sequence[str]) -> int:
    """Arcane Apotheosis pays for the dearest option of the turn, in whatever order they come."""
    costs = [_COSTS[_kind(each)] for each in chosen]
    if not (costs and fight.flow.is_turn_of(me) and numbers.has(fight, me, "arcane-apotheosis")):
        return sum(costs)
    return sum(costs) - max(0, max(costs) - fight.flow.once.count(f"apotheosis {me.id}"))


def _can_use(fight: Fight, me: Combatant, kind: str) -> bool:
    return _knows(fight, me, kind) and _price(fight, me, [kind]) <= me.pools.get(POINTS, 0)


def _pay(fight: Fight, me: Combatant, chosen: Sequence[str]) -> None:
    names = " and ".join(f"{_kind(each).title()} Spell" for each in chosen)
    price = _price(fight, me, chosen)
    phrase = f"spends {{}} Sorcery Point{'s' * (price > 1)} on {names}"
    if not fight.change(me, POINTS, -price, phrase):
        fight.note(f"{me.name} uses {names}", me)
    waived = sum(_COSTS[_kind(each)] for each in chosen) - price
    fight.flow.once += [f"apotheosis {me.id}"] * waived


def _label(choice: str) -> str:
    return f"{choice.replace('-', ': ').title()} ({_COSTS[_kind(choice)]})"


def _elements(spell: Spell) -> list[str]:
    """The first of the six that it deals, or else those that its caster picks among."""
    fixed = [k for each in parts(spell) if (k := getattr(each, "type", "")) in _ELEMENTS]
    picked = any(getattr(each, "chosen", False) for each in parts(spell))
    return fixed[:1] or [each.key for each in spell.options if picked and each.key in _ELEMENTS]


def _transmuted(me: Combatant, spell: Spell, kind: str) -> Spell:
    def change(part: Model) -> dict[str, object]:
        if getattr(part, "chosen", False):
            return {"type": kind, "chosen": False}
        return {"type": kind} if getattr(part, "type", "") in own else {}

    known, own = me.stats.derived, _elements(spell)
    if (key := (_transmuted, spell.name, spell.range, spell.reach, kind)) not in known:
        known[key] = rewritten(spell, change)
    found: Spell = known[key]
    return found


def _changed(fight: Fight, me: Combatant, deed: Deed, choice: str) -> Deed:
    spell, kind = deed.action, _kind(choice)
    assert isinstance(spell, Spell) and deed.casting
    params = dict(deed.params or {})
    params["metamagic"] = f"{params.get('metamagic', '')} {kind}".strip()
    params |= {"twinned": {"raised": 1}, "extended": {"extended": 1}}.get(kind, {})
    made = replace(deed, params=params)
    if kind == "careful":
        made = sparing.foretold(made, sparing.allies(fight, me))
    elif kind == "distant":
        further = {"range": 2 * spell.range} if spell.range else {"reach": _TOUCH_FEET}
        made.action = revised(spell, **further)
    elif kind == "quickened":
        made.payer = _QUICKLY
    elif kind == "subtle":
        waives: list[Component] = ["verbal", "somatic", *deed.casting.waives]
        waives += [] if spell.material_cost or spell.consumes else ["material"]
        made.casting = revised(deed.casting, waives=tuple(waives))
    elif kind == "transmuted":
        made.action = _transmuted(me, spell, choice.partition("-")[2])
    if made.payer is spell:
        made.payer = made.action
    return made


class Metamagic(Behaviour):
    """The options that it knows are flags, such as `careful-spell`."""

    behaviour: Literal["metamagic"]
    on_self: Annotated[tuple[Id, ...], at_most(40)] = Field(
        default=(), description="Spells whose range is Self, though they are aimed"
    )

    def describe(self) -> str:
        return "Sorcery Points change a spell as it is cast, in one of the ways that it knows."

    def _suited(self, me: Combatant, spell: Spell) -> Iterator[str]:
        spans = (getattr(each, "until", None) for each in parts(spell))
        lasts = spell.concentration or any(ROUNDS.get(span, 0) >= 10 for span in spans if span)
        saved = sparing.forces_save(me, spell)
        suited = {
            "careful": saved and bool(spell.area or spell.targets > 1),
            "distant": spell.furthest and spell.id not in self.on_self,
            "extended": lasts and not spell.instantaneous,
            "heightened": saved,
            "quickened": spell.cost == "action" and not spell.minutes,
            "subtle": spell.components,
            "twinned": spell.upcast_targets and not spell.repeat and spell.level < 9,
        }
        yield from (kind for kind, suits in suited.items() if suits)
        if own := _elements(spell):
            yield from (f"transmuted-{each}" for each in _ELEMENTS if each not in own)

    def _choices(self, fight: Fight, me: Combatant, deed: Deed) -> list[str]:
        spell, known = deed.action, me.stats.derived
        assert isinstance(spell, Spell)
        if (key := (Metamagic, spell.id)) not in known:
            known[key] = [c for c in self._suited(me, spell) if _knows(fight, me, _kind(c))]
        late = f"levelled {me.id}" in fight.flow.once or fight.flow.interludes
        return [
            each
            for each in known[key]
            if _price(fight, me, [each]) <= me.pools.get(POINTS, 0)
            and not (each == "quickened" and (late or deed.payer is not spell))
        ]

    @recasts
    def offer(self, c: Context) -> None:
        fight, me, recast = c.fight, c.me, c.moment
        deed, spell = recast.deed, recast.deed.action
        if casting.is_held(fight, me, deed):
            for each in str(me.memory.get(_HELD, "")).split():
                recast.deed = _changed(fight, me, recast.deed, each)
            return
        if spell.level and f"quickened {me.id}" in fight.flow.once:
            return
        if not (choices := self._choices(fight, me, deed)):
            return
        first = [_NONE, *choices]
        if economy.why_not(fight, me, deed):  # then only what makes it legal is worth listing
            helping = (each for each in choices if each in ("quickened", "subtle"))
            first = [
                e for e in helping if not economy.why_not(fight, me, _changed(fight, me, deed, e))
            ]
        if not first:
            return
        lists = {"metamagic": first}
        if len(choices) > 1 and numbers.has(fight, me, "sorcery-incarnate"):
            lists["and"] = [_NONE, *choices]
        picked = (
            recast.ask(
                key, key.title(), (Option(e, "None" if e == _NONE else _label(e)) for e in of)
            )
            for key, of in lists.items()
        )
        chosen = list({_kind(each): each for each in picked if each in choices}.values())
        for each in chosen:
            recast.deed = _changed(fight, me, recast.deed, each)
        price = _price(fight, me, chosen)

        def finish(offer: Offer[Combatant]) -> None:
            offer.group = actions.group_of(spell) if deed.payer is spell else offer.group
            offer.cost += f", {price} Sorcery Point{'s' * (price > 1)}" * bool(price)
            if price > me.pools.get(POINTS, 0):
                offer.why_not = offer.why_not or "it has too few Sorcery Points left"

        recast.afterwards += [finish] * bool(chosen)

    def _ask(self, use: Use, chosen: list[str]) -> None:
        """For a Reaction or a readied spell. Subtle Spell, only where an enemy could counter it."""
        fight, me, spell = use.fight, use.me, use.action
        assert isinstance(spell, Spell)
        watching = book.roster(fight).watchers.get("casting", ())
        watched = any(c.side != me.side and economy.can_react(fight, c) for c in watching)
        kinds = ("heightened", "transmuted", *["subtle"] * watched)
        if "readying" in use.params:
            kinds += ("careful", "distant", "extended", "twinned")
        useful = [each for each in self._suited(me, spell) if _kind(each) in kinds]
        while len(chosen) < 1 + numbers.has(fight, me, "sorcery-incarnate"):
            able = [
                Option(each, _label(each))
                for each in useful
                if _knows(fight, me, _kind(each)) and _kind(each) not in map(_kind, chosen)
                if _price(fight, me, [*chosen, each]) <= me.pools.get(POINTS, 0)
            ]
            text, options = f"Change {spell.name}?", (*able, Option(NO, "No"))
            question = Question("metamagic", self.name, text, options, NO)
            if not able or (answer := fight.ask(me, question)) == NO:
                return
            chosen.append(answer)
            use.noticed = use.noticed and answer != "subtle"
            if _kind(answer) == "transmuted":
                use.action = _transmuted(me, spell, answer.partition("-")[2])

    @on("casting")
    def cast(self, c: Context) -> None:
        fight, me, use = c.fight, c.me, c.moment.use
        chosen = str(use.params.get("metamagic", "")).split()
        if use.action.trigger or "readying" in use.params:
            self._ask(use, chosen)
        if chosen:
            _pay(fight, me, chosen)
        if use.action.level:
            fight.flow.once.append(f"levelled {me.id}")
        if "quickened" in chosen:
            fight.flow.once += [f"quickened {me.id}", f"slot {me.id}"]
        if "readying" in use.params:
            me.memory[_HELD] = " ".join(chosen)
        else:
            _aim(use, chosen)

    @releases
    def release(self, c: Context) -> None:
        _aim(c.moment.use, str(c.me.memory.pop(_HELD, "")).split())

    @modifies("save")
    def keep_up(self, c: Context) -> Clause | None:
        if c.moment.purpose == "concentration" and c.me.memory.get("metamagic extended"):
            return Clause(on="save", grant="advantage")
        return None

    @on("missed")
    def seek(self, c: Context) -> None:
        fight, me, test = c.fight, c.me, c.moment
        if test.success or not test.use or "spell" not in test.use.params or not test.roll:
            return
        if "sought" in test.use.params or not _can_use(fight, me, "seeking"):
            return
        text = f"{me.name} has {test.total} against AC {test.number}. Roll the d20 again?"
        fair = test.number - (test.total - test.natural) <= 12
        if fight.confirm(me, "seeking", "Seeking Spell", text, advice=fair):
            test.use.params["sought"] = 1
            _pay(fight, me, ["seeking"])
            luck.reroll_one(fight, test, "Seeking Spell")
            d20.judge(test)

    @on("rolled-damage")
    def empower(self, c: Context) -> None:
        """Ruling: it rerolls the dice that are furthest below their average."""
        fight, me, use, roll = c.fight, c.me, c.moment.use, c.moment.roll
        if "empowered" in use.params or not c.moment.kind or not _can_use(fight, me, "empowered"):
            return
        if fight.declining:
            return
        dice = ((face, part.sides) for part in roll.parts for face in part.faces)
        low = sorted((2 * face - sides - 1, face, sides) for face, sides in dice)
        if not (low := [each for each in low if each[0] < 0][: _charisma(fight, me)]):
            return
        faces = ", ".join(str(face) for _, face, _ in low)
        text = f"{use.action.name} has {roll.total} damage. Roll these dice again: {faces}?"
        gain = -sum(short for short, _, _ in low) / 2 * max(1, len(use.targets))
        if fight.confirm(me, "empowered", "Empowered Spell", text, advice=gain >= _WORTH_A_POINT):
            use.params["empowered"] = 1
            _pay(fight, me, ["empowered"])
            sizes = [sides for _, _, sides in low]
            again = sum((Dice.of(sizes.count(n), n) for n in dict.fromkeys(sizes)), Dice())
            total = fight.roll(again, "Empowered Spell", me).total
            roll.add(Modifier("Empowered Spell", total - sum(face for _, face, _ in low)))


def _aim(use: Use, chosen: Sequence[str]) -> None:
    """What waits until the spell has its targets."""
    fight, me = use.fight, use.me
    if "careful" in chosen:
        sparing.choose(use, "Careful Spell", sparing.allies(fight, me), _charisma(fight, me))
    if "heightened" in chosen:
        _heighten(use)
    if use.concentration:
        me.memory["metamagic extended"] = int("extended" in chosen)


def _heighten(use: Use) -> None:
    fight, me = use.fight, use.me
    caught = [each for each in dict.fromkeys(use.targets) if each.side != me.side]
    if not (among := caught or fight.enemies(me)):
        return
    options = tuple(Option(each.id, each.name) for each in among)
    advice = max(among, key=lambda each: each.pools["hp"]).id
    question = Question("heightened", "Heightened Spell", "Who has Disadvantage?", options, advice)
    use.params["heightened"] = fight.ask(me, question) if len(among) > 1 else advice
