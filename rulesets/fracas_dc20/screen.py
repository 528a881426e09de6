"""DC20 in the interface's terms: meters, the initiative strip and stat blocks."""

from fracas.content import Entry, adapter
from fracas.display import Meter, Section, Sheet, Strip
from fracas.narration import signed
from fracas_dc20 import cards, conditions, health, initiative, moves, traits
from fracas_dc20.gear import Armor, Weapon
from fracas_dc20.powers import Maneuver, Power
from fracas_dc20.profile import Profile, profile
from fracas_dc20.roles import Hero
from fracas_dc20.statblocks import Block
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import Technique, published_power

_ABBREVIATED = {"might": "MIG", "agility": "AGI", "charisma": "CHA", "intelligence": "INT"}
_SECTIONS = {"weapon": "Attacks", "maneuver": "Maneuvers", "spell": "Spells", "item": "Items"}


def meters(fight: Fight, me: Combatant) -> list[Meter]:
    parts, stats, pools = profile(fight), me.stats, me.pools
    lowest, left = parts.health.lowest(stats), moves.left(fight, me)
    found = [
        Meter("hp", "HP", pools["hp"], max(1, health.max_hp(fight, me)), "bar", minimum=lowest),
        Meter("ap", "AP", pools["ap"], parts.health.max_ap(me), turn=True),
    ]
    if "mp" in pools:
        found.append(Meter("mp", "MP", pools["mp"], stats.numbers.mp, spendable=True))
    if "grit" in pools:
        found.append(Meter("grit", "Grit", pools["grit"], stats.numbers.grit, spendable=True))
    found += parts.health.meters(fight, me)
    for key, count in stats.carried.items():
        found.append(Meter(key, stats.techniques[key][0].name, pools[key], count))
    allowed, unit = parts.pace.allowance(fight, me), "Space" + "s" * (left != 1)
    if allowed:
        found.append(Meter("move", "Move", left, allowed, "number", turn=True, unit=unit))
    for kind in me.conditions:
        if (count := conditions.stacks(fight, me, kind)) > 1:
            found.append(Meter(kind, parts.ailments[kind].name, count, count))
    return found


def strip(fight: Fight) -> Strip:
    title = f"Round {fight.state.round}" if fight.flow.current else "Initiative"
    return Strip(title, initiative.groups(fight), prompt=_prompt(fight))


def _prompt(fight: Fight) -> str:
    if not fight.flow.current:
        return "Initiative decides who goes first."
    if not (actors := fight.flow.acting(fight)):
        return ""
    me = actors[0]
    if name := conditions.flagged(fight, me, conditions.NO_ACTIONS):
        return f"{me.name} is {name}: end the turn."
    who = f"{me.name} fights on at Death’s Door, and" if health.on_deaths_door(me) else me.name
    return f"{who} {profile(fight).turns.prompt(fight, me)}."


def _properties(weapon: Weapon, typed: bool) -> list[str]:
    return [each.title() for each in weapon.properties if typed or each in ("reload", "thrown")]


def _card(stats: Block, made: Technique, typed: bool) -> tuple[str, str]:
    text = f"{made.price}. "
    if made.does in ("attack", "heal", "bless"):
        text += f"{signed(sum(modifier.value for modifier in stats.to_hit(made.attribute)))}. "
    text += cards.text(made, typed)
    if made.source == "weapon" and made.weapon:
        named = _properties(made.weapon, typed)
        named += ["Two-handed"] * (made.weapon.hands == 2)
        text += f" {', '.join(named)}." if named else ""
        own = [made.weapon.style] if made.weapon.style in made.enhancements else []
    else:
        own = [] if made.weapon else list(made.enhancements)
    for each in filter(None, own):
        text += f" {each.name} (+1 {each.paid_in}): {cards.enhancement(each, stats.point)}."
    return made.name, text


def _worn(armor: Armor, typed: bool) -> tuple[str, str]:
    """Elorea takes only the PD of armor."""
    parts = [f"+{armor.pd} PD"]
    if typed:
        parts += [f"+{armor.ad} AD", *["physical Damage Reduction"] * armor.reduction]
        parts += [f"−{armor.slows} Speed"] * bool(armor.slows)
    return armor.name, f"{', '.join(parts)}."


def card(parts: Profile, entry: Entry) -> Sheet | None:
    """At this profile's costs and damage, as a hero would have it."""
    anyone: Block = adapter(parts.blocks).validate_python({"kind": "hero", "name": "Anyone"})
    typed = bool(parts.damage_types)
    if isinstance(entry, Armor):
        worn = Section("Worn", (_worn(entry, typed),))
        return Sheet("Shield" if entry.shield else "Armor", (), (), (worn,))
    if isinstance(entry, Weapon):
        made = anyone.weapon_attack(entry)
        text, bought = cards.text(made, typed), [entry.style] * (entry.style in made.enhancements)
        text += " A foe deals its level’s damage." * (entry.damage is None)
        facts = {"Hands": str(entry.hands), "Properties": ", ".join(_properties(entry, typed))}
    elif isinstance(entry, Power):
        made = anyone.adapt(published_power(entry))
        armed = isinstance(entry, Maneuver) and entry.does == "attack" and entry.weapon != "none"
        text, bought = cards.text(made, typed, armed), [*made.enhancements]
        facts = {"Weapon": entry.weapon} if armed and isinstance(entry, Maneuver) else {}
    else:
        return None
    enhancements = tuple(
        (f"{each.name} (+1 {each.paid_in})", f"{cards.enhancement(each, anyone.point)}.")
        for each in filter(None, bought)
    )
    return Sheet(
        made.source.title(),
        (("Cost", str(made.price)), *(each for each in facts.items() if each[1])),
        (),
        (Section("Use", ((entry.name, text),)), Section("Enhancements", enhancements)),
    )


def sheet(parts: Profile, stats: Block) -> Sheet:
    n, typed = stats.numbers, bool(parts.damage_types)
    facts = {"PD": n.pd, stats.second_defence: n.second, "HP": n.hp, "AP": n.ap, "Speed": n.speed}
    facts |= {
        name: count for name, count in (("SP", n.sp), ("MP", n.mp), ("Grit", n.grit)) if count
    }
    facts |= {"Combat Mastery": stats.mastery, "Save DC": n.save_dc}
    known = [forms[0] for forms in stats.techniques.values()]
    sections = [
        Section(title, tuple(_card(stats, each, typed) for each in known if each.source == source))
        for source, title in _SECTIONS.items()
    ]
    texts = map(traits.TEXTS.__getitem__, stats.traits)
    own = [(name, text.format(point=stats.point)) for name, text in texts] + stats.notes()
    if skills := [f"{name.title()} {signed(bonus)}" for name, bonus in stats.skills if bonus]:
        own.append(("Skills", f"{', '.join(skills)}."))
    if isinstance(stats, Hero):
        own += [_worn(each, typed) for each in stats.armor]
    return Sheet(
        f"Level {stats.level} {stats.role}" if stats.level >= 0 else f"Novice {stats.role}",
        tuple((name, str(value)) for name, value in facts.items()),
        tuple((_ABBREVIATED[name], signed(score)) for name, score in stats.attributes),
        (*sections, Section("Traits", tuple(own))),
    )
