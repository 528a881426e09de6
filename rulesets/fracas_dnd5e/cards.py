"""The cards of spells, equipment and whatever gives a hero features, made from their mechanics."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import ValidationError

from fracas.content import Entry
from fracas.display import Section, Sheet
from fracas_dnd5e.heroes import formulas
from fracas_dnd5e.heroes.schema import Armor, Feature, HeroClass, Item, Source, Weapon
from fracas_dnd5e.schema.rules import Trait
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.terms import ABILITIES, COSTS, titled

_NEEDS = {"no-armor": "no armor", "no-shield": "no Shield", "no-heavy-armor": "no Heavy armor"}
_NEEDS |= {"armor": "armor"}


def _listed(words: Iterable[str]) -> str:
    return ", ".join(map(titled, words))


def _given(*facts: tuple[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(fact for fact in facts if fact[1])


def _spell(spell: Spell) -> Sheet:
    school = spell.school.title()
    time = f"{spell.minutes} min" if spell.minutes else COSTS[spell.cost]
    parts = ", ".join(each[0].upper() for each in spell.components)
    cost = f" ({spell.material_cost} GP{', used up' * spell.consumes})" * bool(spell.material_cost)
    return Sheet(
        f"Level {spell.level} {school}" if spell.level else f"{school} Cantrip",
        _given(("Cast", time + " or Ritual" * spell.ritual), ("Components", parts + cost)),
        sections=(
            Section("Spell", _given(("Effect", spell.text), ("Classes", _listed(spell.classes)))),
        ),
    )


def _weapon(weapon: Weapon) -> Sheet:
    far = f"/{weapon.long_range}" * bool(weapon.long_range)
    both = f" ({weapon.versatile} in two hands)" * bool(weapon.versatile)
    words = ("Martial" if weapon.martial else "Simple", "Ranged" if weapon.ranged else "Melee")
    return Sheet(
        f"{' '.join(words)} Weapon",
        _given(
            ("Damage", f"{weapon.dice} {weapon.type}{both}"),
            ("Range", f"{weapon.range}{far} ft" * bool(weapon.range)),
            ("Mastery", titled(weapon.mastery or "")),
            ("Properties", _listed(weapon.properties) + " (unless mounted)" * weapon.couched),
        ),
    )


def _armor(armor: Armor) -> Sheet:
    dexterity = {"medium": " + Dex, at most 2", "heavy": ""}.get(armor.weight, " + Dex")
    return Sheet(
        "No armor" if armor.weight == "none" else f"{armor.weight.title()} Armor",
        _given(
            ("AC", f"{armor.ac}{dexterity}"),
            ("Strength", str(armor.strength or "")),
            ("Stealth", "Disadvantage" * armor.noisy),
        ),
    )


def _worded(rules: dict[str, Any]) -> str | None:
    """None if it has a formula and no card, since its numbers then need a hero."""
    try:
        return Trait.model_validate({"behaviour": "trait", "name": "-", **rules}).describe()
    except ValidationError:
        return None


def _rules(feature: Feature) -> Iterator[str]:
    own = {
        key: held for key in ("modifiers", "triggers", "aura") if (held := getattr(feature, key))
    }
    yield (
        feature.card
        or (_worded(own) if own else "")
        or "Has rules that depend on the hero" * bool(own)
    )
    for trait in feature.traits:
        yield str(
            trait.get("card")
            or ("" if feature.card else _worded({"traits": [{"name": "-"} | trait]}) or "")
        )
    for action in feature.actions:
        name = action.get("name", feature.name)
        cost = next(
            (said for key, said in COSTS.items() if key == action.get("cost", "action")), ""
        )
        text = _worded({"actions": [{"name": "x"} | action]}) or ""
        text = str(action.get("card") or text.partition(": ")[2])
        uses = (
            f", {action['uses']}/{titled(str(action.get('per', 'day')))}"
            if "uses" in action
            else ""
        )
        yield (
            f"{cost}{uses}" if name == feature.name else f"{name} ({cost}{uses})"
        ) + f": {text}" * bool(text)


def _gifts(feature: Feature) -> Iterator[str]:
    """What it puts on the sheet."""
    for each in feature.resources:
        is_limit = "tally" not in each and each.get("count") != "{count}"
        yield f"{each.get('name', feature.name)}: {each.get('count')}" * is_limit
    for spell in feature.spells:
        levels = f"level {spell.lowest} to {spell.highest}" if spell.highest != "0" else "level 0"
        what = (
            titled(spell.spell)
            if spell.spell
            else f"Spells of its choice ({levels}): {spell.count}"
        )
        free = (
            ", at will" if spell.at_will else f", {spell.uses} with no slot" * (spell.uses != "0")
        )
        yield what + free + f", from level {spell.at}" * (spell.at > 1)
    amounts = {
        "AC": feature.ac,
        "Hit Points": feature.hp,
        "Initiative": feature.initiative,
        "Speed": feature.speed,
    }
    yield from (f"{name} +{each}" for name, each in amounts.items() if each != "0")
    yield from (f"{name.title()} {feet} ft" for name, feet in feature.senses or () if feet)
    yield from (f"{mode.title()} Speed" for mode in feature.speeds)
    yield from (f"Resistance to {each}" for each in feature.resistances if each not in feature.card)
    yield f"Unarmored, its AC is {feature.unarmored.base}" if feature.unarmored else ""
    yield f"{feature.attacks} attacks in the Attack action" * (feature.attacks > 1)
    yield f"Weapons mastered: {feature.masteries}" * (feature.masteries != "0")
    trained = [ABILITIES[each] + " saves" for each in feature.saves] * (len(feature.saves) < 6)
    trained += [*map(titled, feature.skills), *(f"{each} weapons" for each in feature.weapons)]
    trained += [each + " armor" * (each != "shield") for each in feature.armor]
    yield f"Trained in {', '.join(trained)}" * bool(trained)
    yield f"Feat: {_listed(feature.feats)}" * bool(feature.feats)
    if (way := feature.wield) and not (feature.card or feature.note):
        perks = (
            f"+{way.to_hit} to hit" * bool(way.to_hit),
            f"+{way.damage} damage" * bool(way.damage),
            f"may use {ABILITIES[way.ability]}" if way.ability else "",
            f"at least {way.dice}" * bool(way.dice),
            f"may deal {' or '.join(way.types)}" * bool(way.types),
            f"{way.attacks} attacks" * (way.attacks > 1),
        )
        yield f"With {' or '.join(way.of)} attacks: {', '.join(filter(None, perks))}"
    if choose := feature.choose:
        yield f"Choices of {_listed(choose.of)}: {choose.count}"
    for label, skills in (("Skills", feature.choose_skills), ("Expertise", feature.expertise)):
        yield f"{label} of its choice: {skills.count}" if skills else ""
    if rise := feature.raises:
        which = " or " if rise.points else " and "
        names = which.join(ABILITIES[each] for each in rise.of) or "ability scores"
        if not rise.points and rise.each >= rise.most:
            yield f"Its {names} is {rise.most}, unless it is higher"
        else:
            yield f"+{rise.points or rise.each} to {names}, up to {rise.most}"


def _feature(feature: Feature, source: Source) -> str:
    needs = ", ".join(_NEEDS.get(each, titled(each)) for each in feature.needs)
    parts = (feature.note, *_rules(feature), *_gifts(feature), needs and f"Needs {needs}")
    text = " ".join(each.removesuffix(".") + "." for each in (*parts, *feature.manual) if each)
    return formulas.spoken(text, source.numbers)


def _source(source: Source) -> Sheet:
    facts: list[tuple[str, str]] = []
    if isinstance(source, HeroClass):
        facts = [("Hit Point Die", f"d{source.hit_die}"), ("Saves", _listed(source.saves))]
    elif isinstance(source, Item):
        facts = [("Attunement", "Needed" * source.attunement)]
    features = tuple(
        (each.name + f" (level {each.level})" * (each.level > 1), _feature(each, source))
        for each in source.features
    )
    return Sheet("", _given(*facts), sections=(Section("Features", features),))


def card(entry: Entry) -> Sheet | None:
    match entry:
        case Spell():
            return _spell(entry)
        case Weapon():
            return _weapon(entry)
        case Armor():
            return _armor(entry)
        case Source():
            return _source(entry)
    return None
