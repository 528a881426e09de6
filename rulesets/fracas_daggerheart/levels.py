"""Levelling up: tier achievements, two advancements, multiclassing, and a domain card."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from fracas.content import Entry, Library
from fracas.questions import NO, Option, Question
from fracas_daggerheart import sheets
from fracas_daggerheart.kit import MOST_SLOTS
from fracas_daggerheart.options import Card, Class, Subclass
from fracas_daggerheart.statblocks import (
    LOADOUT,
    Advance,
    Advancement,
    Experience,
    Hero,
    Multiclass,
    tier_of,
)
from fracas_daggerheart.vocabulary import TRAITS
from fracas_daggerheart.wording import title

Ask = Callable[[Question], str]
E = TypeVar("E", bound=Entry)
TOP_LEVEL = 10

_ADVANCEMENTS: dict[Advancement, tuple[str, int, int]] = {
    "traits": ("+1 to two unmarked traits", 3, 2),
    "subclass": ("The next subclass card", 1, 3),
    "hp": ("One more HP slot", 2, 2),
    "evasion": ("+1 to Evasion", 1, 2),
    "proficiency": ("+1 to Proficiency (both picks)", 1, 3),
    "stress": ("One more Stress slot", 2, 2),
    "card": ("Another domain card", 1, 2),
    "experiences": ("+1 to two Experiences", 1, 2),
    "multiclass": ("Multiclass (both picks)", 1, 3),
}
"""Each with its slots in a tier, and the first tier that has it; in the order the app likes."""
_BOTH_PICKS = ("proficiency", "multiclass")


def listed(library: Library, kind: str, model: type[E]) -> list[E]:
    return [entry for entry in library.all(kind) if isinstance(entry, model)]


def _pick(ask: Ask, key: str, text: str, options: Sequence[Option], advice: str = "") -> str:
    if len(options) == 1:
        return options[0].id
    return ask(Question(key, title(key), text, tuple(options), advice or options[0].id))


def pick_entry(ask: Ask, key: str, text: str, entries: Sequence[E]) -> E:
    options = [
        Option(each.id, each.name, sheets.card_text(each) if isinstance(each, Card) else "")
        for each in entries
    ]
    picked = _pick(ask, key, text, options)
    return next(each for each in entries if each.id == picked)


def open_cards(library: Library, hero: Hero, most: int = TOP_LEVEL) -> list[Card]:
    """Of its domains, at or below its level; or half of that, rounded up, in a second class's."""
    tops = dict.fromkeys(hero.calling.domains if hero.calling else (), hero.level)
    if hero.multiclass:
        tops.setdefault(hero.multiclass.domain, -(-hero.level // 2))
    owned = {card.id for card in hero.loadout + hero.vault}
    cards = [c for c in listed(library, "cards", Card) if c.id not in owned and c.level <= most]
    return sorted((c for c in cards if c.level <= tops.get(c.domain, 0)), key=lambda c: -c.level)


def take_card(library: Library, hero: Hero, ask: Ask) -> Hero:
    if not (cards := open_cards(library, hero)):
        return hero
    card = pick_entry(ask, "domain-card", "Which card is learned?", cards)
    loadout = sorted([*hero.loadout, card], key=lambda each: each.level)
    if len(loadout) <= LOADOUT:
        return hero.changed(loadout=(*hero.loadout, card))
    out = pick_entry(ask, "vault", "The loadout is full. Which card goes to the vault?", loadout)
    return hero.changed(loadout=tuple(c for c in loadout if c is not out), vault=(*hero.vault, out))


def _slot(library: Library, hero: Hero, kind: Advancement, picks: int) -> int:
    """The lowest tier in which it can still be marked; 0 if it cannot be taken."""
    possible = {
        "traits": len(hero.marked_traits) <= len(TRAITS) - 2,
        "hp": hero.hp < MOST_SLOTS,
        "stress": hero.stress < MOST_SLOTS,
        "experiences": len(hero.experiences) >= 2,
        "card": kind == "card" and open_cards(library, hero),
        "subclass": hero.subclass and hero.rank < 3,
        "proficiency": hero.proficiency < 6,
        "multiclass": kind == "multiclass" and not hero.multiclass and _others(library, hero),
    }
    if not possible.get(kind, True) or (kind in _BOTH_PICKS and picks < 2):
        return 0
    _, slots, first = _ADVANCEMENTS[kind]
    rival = {"subclass": "multiclass", "multiclass": "subclass"}.get(kind)
    for tier in range(first, hero.tier + 1):
        if sum(a.tier == tier and a.kind in (kind, rival) for a in hero.advances) < slots:
            return tier
    return 0


def _others(library: Library, hero: Hero) -> list[Class]:
    own = set(hero.calling.domains if hero.calling else ())
    return [each for each in listed(library, "classes", Class) if set(each.domains) - own]


def _two(ask: Ask, key: str, options: list[Option]) -> list[str]:
    first = _pick(ask, key, "Which is the first to rise by 1?", options)
    return [first, _pick(ask, key, "And the second?", [o for o in options if o.id != first])]


def _multiclass(library: Library, hero: Hero, ask: Ask) -> Multiclass:
    calling = pick_entry(ask, "class", "Which class is added?", _others(library, hero))
    new = [d for d in calling.domains if not hero.calling or d not in hero.calling.domains]
    picked = _pick(ask, "domain", "Which of its domains?", [Option(d, title(d)) for d in new])
    paths = [each for each in listed(library, "subclasses", Subclass) if each.of == calling.id]
    subclass = pick_entry(ask, "subclass", "Which foundation card?", paths) if paths else None
    domain = next(each for each in new if each == picked)
    return Multiclass.model_construct(calling=calling, subclass=subclass, domain=domain)


def _advance(library: Library, hero: Hero, kind: Advancement, ask: Ask) -> Hero:
    if kind == "traits":
        free = sorted((t for t in TRAITS if t not in hero.marked_traits), key=hero.traits.of)[::-1]
        two = _two(ask, "trait", [Option(t, title(t), f"{hero.traits.of(t):+}") for t in free])
        raised = hero.traits.model_copy(update={t: hero.traits.of(t) + 1 for t in free if t in two})
        return hero.changed(traits=raised, marked_traits=(*hero.marked_traits, *two))
    if kind == "experiences":
        known = {str(n): each for n, each in enumerate(hero.experiences, 1)}
        two = _two(ask, "experience", [Option(n, e.name, f"{e.bonus:+}") for n, e in known.items()])
        grown = (Experience(name=e.name, bonus=e.bonus + (n in two)) for n, e in known.items())
        return hero.changed(experiences=tuple(grown))
    if kind == "card":
        return take_card(library, hero, ask)
    if kind == "multiclass":
        return hero.changed(multiclass=_multiclass(library, hero, ask))
    field = "rank" if kind == "subclass" else kind
    return hero.changed(**{field: getattr(hero, field) + 1})


def _exchange(library: Library, hero: Hero, ask: Ask) -> Hero:
    owned = {c.id: c for c in hero.loadout + hero.vault if open_cards(library, hero, c.level)}
    options = [*(Option(card.id, card.name) for card in owned.values()), Option(NO, "None")]
    if old := owned.get(
        _pick(ask, "exchange", "Give up a card for another no higher?", options, NO)
    ):
        new = pick_entry(ask, "domain-card", "For which?", open_cards(library, hero, old.level))
        loadout, vault = ([new if c is old else c for c in cs] for cs in (hero.loadout, hero.vault))
        return hero.changed(loadout=tuple(loadout), vault=tuple(vault))
    return hero


def level_up(library: Library, hero: Hero, ask: Ask, experience: str) -> Hero:
    """Thresholds follow from the level. `experience` names the one that a new tier brings."""
    new_tier = tier_of(hero.level + 1) > hero.tier
    hero = hero.changed(level=hero.level + 1)
    if new_tier:
        hero = hero.changed(
            proficiency=min(6, hero.proficiency + 1),
            experiences=(*hero.experiences, Experience(name=experience))[:8],
            marked_traits=(),
        )
    picks = 2
    while picks:
        tiers = {
            kind: tier for kind in _ADVANCEMENTS if (tier := _slot(library, hero, kind, picks))
        }
        if not tiers:
            break
        options = [
            Option(k, _ADVANCEMENTS[k][0], f"A tier {tier} slot") for k, tier in tiers.items()
        ]
        raised = sum(a.kind == "traits" for a in hero.advances) >= hero.tier - 1
        liked = next((k for k in tiers if k != "traits" or not raised), "")
        text = f"Level {hero.level}: pick {'an' if picks == 2 else 'one more'} advancement."
        picked = _pick(ask, "advancement", text, options, liked)
        kind = next(each for each in tiers if each == picked)
        hero = _advance(library, hero, kind, ask)
        hero = hero.changed(advances=(*hero.advances, Advance(tier=tiers[kind], kind=kind)))
        picks -= 2 if kind in _BOTH_PICKS else 1
    return _exchange(library, take_card(library, hero, ask), ask)
