"""5e in the interface's terms: meters, the Initiative strip and stat blocks."""

from collections.abc import Iterable
from fractions import Fraction

from fracas.display import Group, Meter, Section, Sheet, Strip
from fracas.narration import signed
from fracas_dnd5e import economy
from fracas_dnd5e.dying import SAVES_NEEDED
from fracas_dnd5e.statblocks import Block
from fracas_dnd5e.state import Combatant, Fight


def meters(me: Combatant) -> list[Meter]:
    stats, pools = me.stats, me.pools
    left, whole = economy.movement_left(me), economy.movement(me)
    found = [
        Meter("hp", "HP", pools["hp"], stats.hp, "bar"),
        Meter("action", "Action", pools["action"], 1, turn=True),
        Meter("bonus-action", "Bonus Action", pools["bonus-action"], 1, turn=True),
        Meter("reaction", "Reaction", pools["reaction"], 1, turn=True),
        Meter("movement", "Movement", left, whole, "number", turn=True, unit="ft"),
    ]
    found += [Meter(a.id, a.name, pools[a.id], a.carried) for a in stats.actions if a.carried]
    if count := stats.hit_dice_count:
        found.append(Meter("hit-dice", "Hit Point Dice", pools["hit-dice"], count, "number"))
    if me.state == "down" and "stable" not in me.conditions:
        found += [
            Meter("death-successes", "Death saves made", me.death_successes, SAVES_NEEDED),
            Meter("death-failures", "Death saves failed", me.death_failures, SAVES_NEEDED),
        ]
    return found


def _prompt(me: Combatant) -> str:
    left, made = economy.movement_left(me), me.attacks_made
    if "incapacitated" in me.conditions:
        return f"{me.name} is Incapacitated and can take no action: end the turn."
    if "prone" in me.conditions and not me.moved and left:
        return f"{me.name} is Prone: stand up first, or attack with Disadvantage."
    if made and any(me.stats.multiattack_allows([*made, a.id]) for a in me.stats.actions):
        return f"{me.name} can attack again{', and may move first' * bool(left)}."
    if me.pools["action"]:
        moving = f"Move up to {left} ft and take one action, in any order"
        return f"{moving if left else 'Take one action'}, then end the turn."
    return f"Move up to {left} ft more, or end the turn." if left else "End the turn."


def strip(fight: Fight) -> Strip:
    return Strip(
        f"Round {fight.state.round}" if fight.state.round else "Initiative",
        (Group("Initiative", fight.flow.slots(fight)),),
        prompt="".join(map(_prompt, fight.flow.acting(fight))),
    )


def _listed(words: Iterable[str]) -> str:
    return ", ".join(word.replace("-", " ").title() for word in words)


def _multiattack(stats: Block) -> str:
    names = {action.id: action.name for action in stats.actions}
    parts = (f"{p.count} × {' or '.join(names[each] for each in p.of)}" for p in stats.multiattack)
    return f"{', and '.join(parts)}."


def sheet(stats: Block) -> Sheet:
    details = {
        "Saves": _listed(f"{name} {signed(bonus)}" for name, bonus in stats.saves.items()),
        "Skills": _listed(f"{name} {signed(bonus)}" for name, bonus in stats.skills.items()),
        "Vulnerabilities": _listed(stats.vulnerabilities),
        "Resistances": _listed(stats.resistances),
        "Immunities": _listed([*stats.immunities, *stats.condition_immunities]),
        "At 0 HP": "Falls unconscious and makes death saves." * stats.makes_death_saves,
    }
    sections: dict[str, list[tuple[str, str]]] = {
        "Details": [(name, text) for name, text in details.items() if text],
        "Traits": [],
        "Actions": [("Multiattack", _multiattack(stats))] if stats.multiattack else [],
        "Bonus Actions": [],
        "Reactions": [],
    }
    for action in stats.actions:
        title = "Actions" if action.cost == "action" else "Bonus Actions"
        sections[title].append((action.name, action.describe()))
    for trait in stats.traits:
        sections[trait.section].append((trait.name, trait.describe()))
    rank = "hero" if stats.hero else f"CR {Fraction(stats.cr)}"
    return Sheet(
        f"{stats.size.title()} {stats.type.title()}, {rank}",
        (
            ("AC", str(stats.ac)),
            ("Initiative", signed(stats.initiative_bonus)),
            ("Speed", f"{stats.speed} ft"),
        ),
        tuple(
            (ability.upper(), f"{score} ({signed(stats.modifier(ability))})")
            for ability, score in stats.scores.items()
        ),
        tuple(Section(title, tuple(items)) for title, items in sections.items() if items),
    )
