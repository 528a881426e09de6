"""The cards of spells, equipment and whatever gives a hero features, made from their mechanics."""

from collections.abc import Iterable

from pydantic import ValidationError

from fracas.content import Entry
from fracas.display import Section, Sheet
from fracas_dnd5e.heroes.schema import Armor, Feature, HeroClass, Item, Source, Weapon
from fracas_dnd5e.schema.rules import Trait
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.terms import COSTS, titled

_RULES = ("modifiers", "triggers", "traits", "actions", "aura")
_UNLISTED = {"name", "level", "note", "manual", "needs"}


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
            ("Properties", _listed(weapon.properties)),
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


def _feature(feature: Feature) -> str:
    """Rules with formulas in them are only named, since their numbers need a hero."""
    written = feature.model_dump(exclude_defaults=True)
    rules = {key: written[key] for key in _RULES if key in written}
    try:
        text = Trait.model_validate({"behaviour": "trait", "name": "-", **rules}).describe()
        others = [key for key in written if key not in rules]
    except ValidationError:
        text, others = "", list(written)
    gives = _listed(key.replace("_", "-") for key in others if key not in _UNLISTED)
    note = feature.note and feature.note.removesuffix(".") + "."
    return " ".join(filter(None, (note, text, gives and f"Gives: {gives}.", *feature.manual)))


def _source(source: Source) -> Sheet:
    facts: list[tuple[str, str]] = []
    if isinstance(source, HeroClass):
        facts = [("Hit Point Die", f"d{source.hit_die}"), ("Saves", _listed(source.saves))]
    elif isinstance(source, Item):
        facts = [("Attunement", "Needed" * source.attunement)]
    features = tuple(
        (each.name + f" (level {each.level})" * (each.level > 1), _feature(each))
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
