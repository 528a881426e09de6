"""5e in the interface's terms: meters, the Initiative strip and stat blocks."""

from collections.abc import Iterable
from fractions import Fraction

from fracas.display import Group, Meter, Section, Sheet, Strip
from fracas.narration import signed
from fracas_dnd5e import book, economy, experience, numbers, walks
from fracas_dnd5e.budget import xp
from fracas_dnd5e.dying import SAVES_NEEDED, is_dying
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.rules import Trait
from fracas_dnd5e.schema.spells import Known, Spellcasting
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import ABILITIES, titled

_SECTIONS = {
    "action": "Actions",
    "free": "Actions",
    "bonus-action": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
    "lair": "Lair Actions",
}
_MOST_PIPS = 9


def health(fight: Fight, me: Combatant) -> Meter:
    left = me.pools["hp"]
    return Meter("hp", "HP", left, max(1, left, numbers.max_hp(fight, me)), "bar")


def meters(fight: Fight, me: Combatant) -> list[Meter]:
    pools, mode = me.pools, walks.modes(fight, me)[0]
    left, whole = economy.movement_left(fight, me, mode), economy.movement(fight, me, mode)
    found = [health(fight, me)]
    found += [
        Meter(key, titled(key), pools[key], max(1, pools[key]), turn=True) for key in economy.FRESH
    ]
    found.append(Meter("movement", "Movement", left, whole, "number", turn=True, unit="ft"))
    for key, pool in (numbers.own_block(fight, me).pools | me.stats.pools).items():
        most = max(pools[key], economy.pool_size(fight, me, key))
        many = most > _MOST_PIPS or key == "hit-dice" or pool.counts_up
        found.append(
            Meter(
                key,
                pool.label,
                pools[key],
                most,
                "number" if many else "pips",
                turn=key == "legendary",
                marked=pool.counts_up,
            )
        )
    if me.stats.hero and not fight.flow.order:
        found.append(experience.meter(me.stats))
    if me.temp_hp:
        found.append(Meter("temp-hp", "Temporary HP", me.temp_hp, me.temp_hp, "number"))
    if "exhaustion" in me.conditions:
        found.append(Meter("exhaustion-level", "Exhaustion", numbers.exhaustion(fight, me), 6))
    if is_dying(me):
        found += [
            Meter("death-successes", "Death saves made", me.death_successes, SAVES_NEEDED),
            Meter("death-failures", "Death saves failed", me.death_failures, SAVES_NEEDED),
        ]
    return found


def _prompt(fight: Fight, me: Combatant) -> str:
    left = economy.movement_left(fight, me, walks.modes(fight, me)[0])
    if "incapacitated" in me.conditions:
        return f"{me.name} is Incapacitated and can take no action: end the turn."
    if "prone" in me.conditions and not me.moved and left:
        return f"{me.name} is Prone: stand up first, or attack with Disadvantage."
    if any(economy.continues(fight, me, deed) for deed in book.of(fight, me).deeds):
        return f"{me.name} can attack again{', and may move first' * bool(left)}."
    if me.pools["action"]:
        moving = f"Move up to {left} ft and take one action, in any order"
        return f"{moving if left else 'Take one action'}, then end the turn."
    return f"Move up to {left} ft more, or end the turn." if left else "End the turn."


def strip(fight: Fight) -> Strip:
    prompt = "".join(_prompt(fight, me) for me in fight.flow.acting(fight))
    for now in fight.flow.interludes[-1:]:
        name = fight.by_id[now.who].name
        prompt = f"{name} may take a {now.label} now, or pass."
        if now.kind == "granted":
            prompt = f"{now.label}: {name} may go on with it now, then press Done."
    return Strip(
        f"Round {fight.state.round}" if fight.state.round else "Initiative",
        (Group("Initiative", fight.flow.slots(fight)),),
        prompt=prompt,
    )


def _listed(words: Iterable[str]) -> str:
    return ", ".join(map(titled, words))


def _bonuses(bonuses: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{titled(name)} {signed(bonus)}" for name, bonus in bonuses)


def _multiattack(stats: Block) -> str:
    names = {action.key: action.name for action in stats.all_actions}
    routines = (
        ", and ".join(
            f"{p.count} × {' or '.join(names.get(k, titled(k)) for k in p.of)}" for p in parts
        )
        for parts in stats.routines.parts
    )
    return f"{'; or '.join(routines)}."


def _known(known: Known) -> str:
    notes = [f"level {known.level}" * bool(known.level), "at will" * known.at_will]
    notes += [f"{known.uses}/Day" * bool(known.uses), "self only" * known.self_only]
    return titled(known.spell) + f" ({', '.join(filter(None, notes))})" * any(notes)


def _spellcasting(stats: Block, casting: Spellcasting) -> str:
    dc = casting.dc or 8 + stats.proficiency + stats.modifier(casting.ability)
    slots = f" Slots: {'/'.join(map(str, casting.slots))}." * bool(casting.slots)
    return (
        f"{ABILITIES[casting.ability]}, DC {dc}.{slots} {', '.join(map(_known, casting.spells))}."
    )


def _details(stats: Block) -> dict[str, str]:
    mundane = "to nonmagical attacks" + f" that are not {stats.overcome_by}" * bool(
        stats.overcome_by
    )
    return {
        **dict(getattr(stats, "summary", ())),
        "Saves": _bonuses(stats.saves.items()),
        "Skills": _bonuses(stats.skills.items()),
        "Vulnerabilities": _listed(stats.vulnerabilities),
        "Resistances": _listed(stats.resistances),
        "Immunities": _listed([*stats.immunities, *stats.condition_immunities]),
        f"Resistances {mundane}": _listed(stats.nonmagical_resistances),
        f"Immunities {mundane}": _listed(stats.nonmagical_immunities),
        "Senses": ", ".join(f"{name.title()} {feet} ft" for name, feet in stats.senses if feet),
        "Languages": stats.languages,
        "Gear": _listed(stats.gear),
        "At 0 HP": "Falls unconscious and makes death saves." * stats.makes_death_saves,
        "XP": f"{experience.total(stats):,}" * bool(stats.experience)
        if stats.hero
        else f"{xp(stats):,}",
    }


def sheet(stats: Block) -> Sheet:
    sections: dict[str, list[tuple[str, str]]] = {
        "Details": [(name, text) for name, text in _details(stats).items() if text],
        "Traits": [],
        **{title: [] for title in _SECTIONS.values()},
    }
    for title, name, uses in (
        ("Traits", "Legendary Resistance", stats.legendary_resistance),
        ("Legendary Actions", "Uses a round", stats.legendary),
    ):
        if uses:
            sections[title].append(
                (name, f"{uses.uses}{f', or {uses.in_lair} in its lair' * bool(uses.in_lair)}.")
            )
    sections["Actions"] += [("Multiattack", _multiattack(stats))] if stats.multiattack else []
    named = (t.rules() for t in stats.traits if not isinstance(t, Trait))  # these list no action
    for action in (*stats.actions, *(each for rules in named if rules for each in rules.actions)):
        name = action.name + f" ({action.limit_text})" * bool(action.limit_text)
        sections[_SECTIONS[action.cost]].append((name, action.text))
    sections["Actions"] += [
        ("Spellcasting", _spellcasting(stats, each)) for each in stats.spellcasting if each.spells
    ]
    for trait in stats.traits:
        sections[trait.section].append((trait.name, trait.describe()))
    rank = "hero" if stats.hero else f"CR {Fraction(stats.cr)}"
    others = (f", {name} {feet} ft" for name, feet in stats.speeds if feet and name != "hover")
    return Sheet(
        getattr(stats, "title", f"{stats.size.title()} {stats.type.title()}, {rank}"),
        (
            ("AC", str(stats.ac)),
            ("Initiative", signed(stats.initiative_bonus)),
            ("Speed", f"{stats.speed} ft{''.join(others)}{' (hover)' * stats.speeds.hover}"),
        ),
        tuple(
            (ability.upper(), f"{score} ({signed(stats.modifier(ability))})")
            for ability, score in stats.scores.items()
        ),
        tuple(Section(title, tuple(items)) for title, items in sections.items() if items),
    )
