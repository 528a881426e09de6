"""Daggerheart in the interface's terms: meters, the spotlight strip and stat blocks."""

from collections.abc import Iterable

from fracas.display import Group, Meter, Ring, Section, Sheet, Slot, Strip
from fracas.narration import signed
from fracas_daggerheart import countdowns, resources, spotlight, wording
from fracas_daggerheart.kit import Kit
from fracas_daggerheart.options import Card, Weapon
from fracas_daggerheart.statblocks import FEAR_BUDGETS, Adversary, Hero, Strike
from fracas_daggerheart.state import MAX_FEAR, MAX_HOPE, TOKENS, Character, Fight, scene
from fracas_daggerheart.vocabulary import SQUARES, TRAITS
from fracas_daggerheart.wording import title

RINGS = tuple(Ring(title(band), cells) for band, cells in SQUARES.items() if band != "very-far")


def meters(fight: Fight, me: Character) -> list[Meter]:
    kit, pools = me.kit, me.pools
    found = [
        Meter("hp", "HP", pools["hp"], kit.hp),
        Meter("stress", "Stress", pools["stress"], kit.stress, marked=True, spendable=True),
    ]
    if me.stats.is_hero:
        found += [
            Meter("hope", "Hope", pools["hope"], resources.hope_slots(me), spendable=True),
            Meter("armor", "Armor", pools["armor"], kit.armor, spendable=True),
            Meter("scars", "Scars", pools["scars"], MAX_HOPE, "number"),
        ]
        if "spotlight-tokens" in fight.rules.chosen:
            found.append(Meter("tokens", "Tokens", me.tokens, TOKENS, turn=True))
    return found


def shared_meters(fight: Fight) -> list[Meter]:
    found = [Meter("fear", "Fear", fight.state.pools["fear"], MAX_FEAR)]
    if fight.state.step:
        (least, most), spent = FEAR_BUDGETS[scene(fight).tension], fight.flow.fear_spent
        found.append(Meter("spent", f"Spent of {least}–{most}", spent, max(most, spent), "number"))
    for number, each in enumerate(countdowns.live(fight), 1):
        found.append(Meter(f"countdown-{number}", each.name, each.left, each.start, "number"))
    return found


def _slot(fight: Fight, me: Character) -> Slot:
    if me.stats.is_hero:
        return Slot(me.id, done=not me.tokens)
    note = "Free" if spotlight.call_for(fight, me) else "Ready" * me.primed
    return Slot(me.id, note, not spotlight.has_spotlights(fight, me) and fight.flow.mover != me.id)


def strip(fight: Fight) -> Strip:
    flow = fight.flow
    heroes = tuple(_slot(fight, me) for me in fight.creatures if me.stats.is_hero)
    adversaries = tuple(_slot(fight, me) for me in fight.creatures if not me.stats.is_hero)
    if not flow.gm and flow.mover:
        prompt = "A move is part of a roll: attack, or end the turn to roll Agility."
    elif not flow.gm:
        prompt = "Any hero may act. A failure, or a roll with Fear, hands the GM a turn."
    elif flow.calls:
        prompt = "Those marked Free can be spotlighted with no more Fear."
    elif flow.free:
        prompt = "Spotlight an adversary. The first is free."
    else:
        prompt = "Spend 1 Fear to spotlight another adversary, or end the turn."
    return Strip(
        "GM’s turn" if flow.gm else "Spotlight",
        (Group("Heroes", heroes), Group("Adversaries", adversaries)),
        ("Players", "GM"),
        int(flow.gm),
        prompt,
    )


def gold(handfuls: int) -> str:
    counts = zip(
        (handfuls // 100, handfuls // 10 % 10, handfuls % 10),
        ("chest", "bag", "handful"),
        strict=True,
    )
    return ", ".join(f"{n} {unit}{'s' * (n > 1)}" for n, unit in counts if n) or "none"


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
    more = kit.fixed("thresholds")
    thresholds = f"{hero.major + more} / {hero.severe + more + kit.fixed('severe-threshold')}"
    parts = (hero.community, hero.ancestry, hero.subclass, hero.calling)
    called = " ".join(part.name for part in parts if part) or "Adventurer"
    worn = [(armor.name, f"Thresholds {armor.major} / {armor.severe}.")] if armor else []
    stowed = [(f"{name} (stowed)", text) for name, text in map(_attack, hero.stowed)]
    return Sheet(
        f"Level {hero.level} {called}" + (f" and {second.calling.name}" if second else ""),
        (
            ("Evasion", str(hero.evasion + kit.fixed("defence"))),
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
