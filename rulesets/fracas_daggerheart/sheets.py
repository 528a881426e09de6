"""Stat blocks and cards, generated from their mechanics."""

from collections.abc import Iterable

from fracas.content import Entry
from fracas.display import Section, Sheet
from fracas.narration import count, signed
from fracas_daggerheart import bonuses, wording
from fracas_daggerheart.kit import Kit
from fracas_daggerheart.options import Armor, Card, Class, Featured, Subclass, Weapon
from fracas_daggerheart.statblocks import Adversary, Environment, Hero, Strike
from fracas_daggerheart.vocabulary import TRAITS, Feature
from fracas_daggerheart.wording import title


def gold(handfuls: int) -> str:
    counts = zip(
        (handfuls // 100, handfuls // 10 % 10, handfuls % 10),
        ("chest", "bag", "handful"),
        strict=True,
    )
    return ", ".join(count(n, unit) for n, unit in counts if n) or "none"


def _attack(weapon: Weapon | Strike, proficiency: int = 1) -> tuple[str, str]:
    kind = "physical and magic" if weapon.type == "both" else weapon.type
    text = f"{title(weapon.range)}, {weapon.damage.times(proficiency)} {kind} damage"
    if isinstance(weapon, Weapon):
        text = (
            f"{title(weapon.trait)}, {text}, {('no hands', 'one hand', 'two hands')[weapon.burden]}"
        )
    return weapon.name, f"{text}."


def _features(kit: Kit, group: str) -> list[tuple[str, str]]:
    return [
        (power.feature.name + f" × {power.stock}" * (power.stock > 1), power.text)
        for power in kit.powers.values()
        if power.group == group
    ]


def card_text(card: Card) -> str:
    several = len(card.features) > 1
    text = " ".join(f"{f.name}: " * several + wording.feature(f) for f in card.features)
    return f"{title(card.domain)} {card.level}, Recall Cost {card.recall}. {text}"


def _sections(*listed: tuple[str, Iterable[tuple[str, str]]]) -> tuple[Section, ...]:
    made = (Section(name, tuple(items)) for name, items in listed)
    return tuple(section for section in made if section.items)


def _hero_sheet(hero: Hero, experiences: list[tuple[str, str]]) -> Sheet:
    kit, armor, second = hero.kit, hero.armor, hero.multiclass
    more = bonuses.standing(hero, "thresholds")
    severe = hero.severe + more + bonuses.standing(hero, "severe-threshold")
    thresholds = f"{hero.major + more} / {severe}"
    parts = (hero.community, hero.ancestry, hero.subclass, hero.calling)
    called = " ".join(part.name for part in parts if part) or "Adventurer"
    worn = [(armor.name, f"Thresholds {armor.major} / {armor.severe}.")] if armor else []
    stowed = [(f"{name} (stowed)", text) for name, text in map(_attack, hero.stowed)]
    return Sheet(
        f"Level {hero.level} {called}" + (f" and {second.calling.name}" if second else ""),
        (
            ("Evasion", str(hero.evasion + bonuses.standing(hero, "defence"))),
            ("Thresholds", thresholds),
            ("Proficiency", str(hero.proficiency)),
            ("Tier", str(hero.tier)),
        ),
        tuple((t[:3].upper(), signed(hero.traits.of(t) + kit.fixed(t))) for t in TRAITS),
        _sections(
            ("Weapons", [_attack(weapon, hero.proficiency) for weapon in kit.weapons] + stowed),
            ("Experiences", experiences),
            ("Loadout", [(card.name, card_text(card)) for card in hero.loadout]),
            ("Class", _features(kit, "Class")),
            ("Heritage", _features(kit, "Heritage")),
            ("Features", _features(kit, "Features")),
            ("Equipment", [*worn, *_features(kit, "Equipment"), ("Gold", gold(hero.gold))]),
            ("Consumables", _features(kit, "Consumables")),
            ("Vault", [(card.name, card_text(card)) for card in hero.vault]),
            ("Projects", [(each.name, f"{each.left} to go") for each in hero.projects]),
        ),
    )


def sheet(stats: Hero | Adversary) -> Sheet:
    experiences = [(each.name, signed(each.bonus)) for each in stats.experiences]
    if isinstance(stats, Hero):
        return _hero_sheet(stats, experiences)
    rolled = f"+{stats.attack_dice}" if stats.attack_dice else ""
    return Sheet(
        f"Tier {stats.tier} {stats.role.title()}",
        (
            ("Difficulty", str(stats.difficulty)),
            ("Thresholds", f"{stats.major or '–'} / {stats.severe or '–'}"),
            ("Attack", rolled if rolled and not stats.attack else signed(stats.attack) + rolled),
        ),
        sections=_sections(
            ("Attacks", map(_attack, stats.attacks)),
            ("Features", _features(stats.kit, "Features")),
            ("Experiences", experiences),
            ("Motives", [("Wants to", stats.motives)] * bool(stats.motives)),
        ),
    )


def _listed(features: Iterable[Feature]) -> list[tuple[str, str]]:
    return [(feature.name, wording.feature(feature)) for feature in features]


def card(entry: Entry) -> Sheet | None:
    if not isinstance(entry, Featured):
        return None
    parts = [("Features", _listed(entry.features))]
    facts: dict[str, object] = {}
    match entry:
        case Card():
            subtitle = f"Level {entry.level} {title(entry.domain)} {entry.type}"
            facts = {"Recall Cost": entry.recall}
        case Weapon():
            subtitle = f"Tier {entry.tier} {'secondary' if entry.secondary else 'primary'} weapon"
            parts.insert(0, ("Attack", [_attack(entry)]))
        case Armor():
            subtitle = f"Tier {entry.tier} armor"
            facts = {"Thresholds": f"{entry.major} / {entry.severe}", "Armor Score": entry.score}
        case Class():
            subtitle = f"Class of {' and '.join(map(title, entry.domains))}"
            facts = {"Evasion": entry.evasion, "HP": entry.hp}
            parts.insert(0, ("Hope feature", _listed(entry.hope_feature)))
        case Subclass():
            subtitle = f"{title(entry.of)} subclass"
            facts = {"Spellcast": title(entry.spellcast)} if entry.spellcast else {}
            ranks = (entry.features, entry.specialization, entry.mastery)
            names = ("Foundation", "Specialization", "Mastery")
            parts = list(zip(names, map(_listed, ranks), strict=True))
        case Environment():
            subtitle = f"Tier {entry.tier} {entry.type} environment"
            facts = {"Difficulty": entry.difficulty or "Its adversaries’"}
            parts.append(("Impulses", [("Wants to", entry.impulses)] * bool(entry.impulses)))
        case _:
            subtitle = type(entry).__name__
    return Sheet(subtitle, tuple((k, str(v)) for k, v in facts.items()), sections=_sections(*parts))
