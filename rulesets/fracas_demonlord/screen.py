"""The game in the interface's terms: meters, the fast and slow strip, and stat blocks."""

from fracas.display import Group, Meter, Section, Sheet, Slot, Strip
from fracas.narration import signed
from fracas_demonlord import economy, rounds, talents, terms
from fracas_demonlord.statblocks import ATTRIBUTES, Hero, Monster, Weapon
from fracas_demonlord.state import Character, Fight, Phase

_STEPS = ("Players fast", "GM fast", "Players slow", "GM slow", "End")


def meters(fight: Fight, me: Character) -> list[Meter]:
    stats, pools = me.stats, me.pools
    found = [Meter("hp", "Damage", pools["hp"], stats.health, "bar", marked=True)]
    found += [Meter(s.key, s.name, pools[s.key], stats.castings[s.key]) for s in stats.spells]
    found += economy.meters(fight, me)
    if "trickery" in pools:
        found.append(Meter("trickery", "Trickery", pools["trickery"], 1, turn=True))
    return found


def _slot(fight: Fight, me: Character) -> Slot:
    if me.state != "up":
        return Slot(me.id, done=True)
    if me.gone:
        return Slot(me.id, "slow" if me.waiting else "fast", not fight.flow.turn_of(me))
    return Slot(me.id, "slow" if rounds.takes_slow_turn(me) else "")


def _prompt(fight: Fight) -> str:
    flow = fight.flow
    if flow.phase == Phase.END:
        return "The round ends: the incapacitated make fate rolls."
    if (turn := flow.turn) and (me := fight.by_id[turn.by]).state == "up":
        if not turn.actions:
            return f"{me.name} has no action left: end the turn."
        if turn.actions == 1:
            return f"{me.name} has one {'simple ' * turn.complex_used}action left."
        return f"{me.name} has two actions, of which one may be complex."
    who = "Any hero" if flow.phase in (Phase.PLAYER_FAST, Phase.PLAYER_SLOW) else "Any creature"
    if flow.fast:
        return f"{who} may take one action now, or go slow to take two later."
    return f"{who} yet to go takes two actions, of which one may be complex."


def strip(fight: Fight) -> Strip:
    groups = (
        Group(label, tuple(_slot(fight, me) for me in fight.creatures if me.stats.is_hero == hero))
        for label, hero in (("Players", True), ("Game master", False))
    )
    title = f"Round {max(1, fight.state.round)}"
    return Strip(title, tuple(groups), _STEPS, int(fight.flow.phase), _prompt(fight))


def _weapon(stats: Hero | Monster, weapon: Weapon) -> str:
    edge = weapon.assets + ("weapon-training" in stats.hook_keys)
    text = (
        f"{'Range' if weapon.range else 'Reach'} {terms.count(stats.reach(weapon), 'yard')},"
        f" {signed(stats.modifier(stats.attribute_for(weapon)))}{terms.edge(edge)},"
        f" {talents.weapon_damage(stats, weapon)} damage."
    )
    if weapon.on_20:
        text += f" On 20+, {weapon.on_20} more."
    if rider := weapon.inflicts:
        result = rider.affliction
        text += (
            f" A target that fails its {rider.resisted_by.title()} {terms.REACTION_ROLL}"
            f" {'falls prone' if result == 'prone' else f'is {result} for 1 round'}."
        )
    return text


def sheet(stats: Hero | Monster) -> Sheet:
    facts = [(terms.DEFENSE, stats.defense), ("Health", stats.health), ("Speed", stats.speed)]
    facts += [("Healing rate", stats.healing_rate)] * stats.is_hero
    facts += [("Power", stats.power)] * bool(stats.power)
    spells = tuple(
        (
            spell.name,
            f"Rank {spell.rank}, {spell.action} action,"
            f" {terms.count(stats.castings[spell.key], 'casting')}. {spell.text}",
        )
        for spell in stats.spells
    )
    sections = (
        Section("Weapons", tuple((each.name, _weapon(stats, each)) for each in stats.weapons)),
        Section("Spells", spells),
        Section("Talents", tuple(talents.TALENTS[name] for name in stats.hook_keys)),
    )
    if isinstance(stats, Hero):
        subtitle = f"Level {stats.level} {stats.ancestry} {stats.path.title()}"
    else:
        subtitle = f"Size {stats.size:g} {stats.descriptor}"
    return Sheet(
        subtitle,
        tuple((label, str(number)) for label, number in facts),
        tuple(
            (name[:3].upper(), f"{getattr(stats, name)} ({signed(stats.modifier(name))})")
            for name in ATTRIBUTES
        ),
        tuple(section for section in sections if section.items),
    )
