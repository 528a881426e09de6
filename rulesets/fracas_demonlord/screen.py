"""The game in the interface's terms: meters, the fast and slow strip, and stat blocks."""

from fracas.content import Entry
from fracas.dice import Dice
from fracas.display import Group, Meter, Section, Sheet, Slot, Strip
from fracas.narration import count, signed
from fracas_demonlord import economy, mounts, talents
from fracas_demonlord.gear import Armor, Weapon
from fracas_demonlord.spellbook import Blast, Bolt, Darts, Healing, Ward
from fracas_demonlord.statblocks import ATTRIBUTES, Hero, Monster
from fracas_demonlord.state import Character, Fight, Phase
from fracas_demonlord.terms import Words, named

_STEPS = ("Players fast", "GM fast", "Players slow", "GM slow", "End")


def meters(fight: Fight, me: Character) -> list[Meter]:
    stats, pools = me.stats, me.pools
    found = [Meter("hp", "Damage", pools["hp"], stats.health, "bar", marked=True)]
    found += [Meter(s.id, s.name, pools[s.id], stats.castings[s.id]) for s in stats.spells]
    if "potions" in pools:
        found.append(Meter("potions", "Potions", pools["potions"], stats.potions))
    if stats.is_hero:
        found.append(Meter("fortune", "Fortune", pools["fortune"], 9, "number", spendable=True))
        found.append(Meter("insanity", "Insanity", pools["insanity"], stats.will, "number"))
    found += economy.of(fight).meters(fight, me, economy.turn(fight, me))
    if "trickery" in pools:
        found.append(Meter("trickery", "Trickery", pools["trickery"], 1, turn=True))
    return found


def _slot(fight: Fight, me: Character) -> Slot:
    if me.state != "up":
        return Slot(me.id, done=True)
    if mounts.is_ridden(fight, me):
        return Slot(me.id, "ridden", done=True)
    if me.gone:
        return Slot(me.id, "slow" if me.waiting else "fast", not fight.flow.turn_of(me))
    return Slot(me.id, "slow" if economy.takes_slow_turn(me) else "")


def _prompt(fight: Fight) -> str:
    flow, rules = fight.flow, economy.of(fight)
    if flow.phase == Phase.END:
        return "The round ends: the incapacitated make fate rolls."
    if (turn := flow.turn) and (me := fight.by_id[turn.by]).state == "up":
        if turn.struck:
            return f"{me.name} may attack a second target."
        if turn.onward:
            return f"{me.name} may move {count(turn.onward.yards, 'yard')} as part of that action."
        if left := rules.left(turn):
            return f"{me.name} has {left} left."
        again = " and take another" * (me.encore == "owed")
        return f"{me.name} has no action left: end the turn{again}."
    who = "Any hero" if flow.phase in (Phase.PLAYER_FAST, Phase.PLAYER_SLOW) else "Any creature"
    if flow.fast:
        return f"{who} may take {rules.fast_turn} now, or go slow for {rules.slow_turn}."
    return f"{who} yet to go takes {rules.slow_turn}."


def strip(fight: Fight) -> Strip:
    groups = (
        Group(label, tuple(_slot(fight, me) for me in fight.creatures if me.stats.is_hero == hero))
        for label, hero in (("Players", True), ("Game master", False))
    )
    title = f"Round {max(1, fight.state.round)}"
    return Strip(title, tuple(groups), _STEPS, int(fight.flow.phase), _prompt(fight))


def _weapon(words: Words, stats: Hero | Monster, weapon: Weapon) -> str:
    edge = weapon.boons + ("weapon-training" in stats.hook_keys)
    more = talents.on_20(stats, weapon)
    return (
        f"{'Range' if weapon.range else 'Reach'} {count(stats.reach(weapon), 'yard')},"
        f" {signed(stats.modifier(stats.attribute_for(weapon)))}{words.edge(edge)},"
        f" {talents.weapon_damage(stats, weapon)} damage." + _properties(words, weapon, more)
    )


def _properties(words: Words, weapon: Weapon, more: Dice | None) -> str:
    return (
        (f" On 20+, {more} more." if more else "")
        + " It must be reloaded." * weapon.reload
        + " The wielder heals half of the damage." * weapon.drains
        + (f" {weapon.inflicts.text(words)}" if weapon.inflicts else "")
    )


def _armor(words: Words, worn: Armor) -> str:
    return f"{words.defense} {worn.base + worn.bonus if worn.base else signed(worn.bonus)}."


def card(words: Words, rules: economy.Economy, entry: Entry) -> Sheet | None:
    facts: dict[str, str] = {}
    if isinstance(entry, Weapon):
        kind = "Ranged weapon" if entry.range else "Melee weapon"
        facts = {"Damage": str(entry.damage), "Hands": entry.hands.title()}
        if entry.range or entry.reach:
            more = f"+{count(entry.reach, 'yard')}"
            facts |= {"Range": count(entry.range, "yard")} if entry.range else {"Reach": more}
        uses = "Agility" if entry.range else "Strength" + " or Agility" * entry.finesse
        text = f"Attack with {uses}{words.edge(entry.boons)}."
        text += _properties(words, entry, entry.on_20)
    elif isinstance(entry, Armor):
        kind, text = "Shield" if entry.shield else "Armor", _armor(words, entry)
    elif isinstance(entry, Darts | Bolt | Blast | Healing | Ward):
        kind, text = f"Rank {entry.rank} spell", entry.text(words)
        facts = {"Cost": rules.ways[entry.action][0].label}
    else:
        return None
    return Sheet(kind, tuple(facts.items()), (), (Section("Use", ((entry.name, text),)),))


def sheet(words: Words, rules: economy.Economy, stats: Hero | Monster) -> Sheet:
    facts = [(words.defense, stats.defense), ("Health", stats.health), ("Speed", stats.speed)]
    facts += [("Perception", stats.perception)]
    facts += [("Healing rate", stats.healing_rate)] * stats.is_hero
    facts += [("Power", stats.power)] * bool(stats.power)
    spells = tuple(
        (
            spell.name,
            f"Rank {spell.rank}, {rules.ways[spell.action][0].label.lower()},"
            f" {count(stats.castings[spell.id], 'casting')}. {spell.text(words)}",
        )
        for spell in stats.spells
    )
    gifts = [
        (talents.NAMES.get(key) or named(key), words.say(talents.TEXTS[key]))
        for key in stats.hook_keys
    ]
    gifts += [("Immune", ", ".join(stats.immune).capitalize() + ".")] * bool(stats.immune)
    armor = tuple((worn.name, _armor(words, worn)) for worn in stats.armor)
    sections = (
        Section("Weapons", tuple((w.name, _weapon(words, stats, w)) for w in stats.weapons)),
        Section("Spells", spells),
        Section("Talents" if stats.is_hero else "Traits", tuple(gifts)),
        Section("Armor", armor),
    )
    if isinstance(stats, Hero):
        subtitle = f"Level {stats.level} {stats.ancestry} {stats.path.title()}"
    else:
        subtitle = f"Size {stats.size:g} {stats.descriptor}"
    return Sheet(
        subtitle,
        tuple((label, str(number)) for label, number in facts),
        tuple(
            (name[:3].upper(), f"{stats.score(name)} ({signed(stats.modifier(name))})")
            for name in ATTRIBUTES
        ),
        tuple(section for section in sections if section.items),
    )
