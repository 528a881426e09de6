"""DC20 in the interface's terms: meters, the initiative strip and stat blocks."""

from fracas.display import Group, Meter, Section, Sheet, Strip
from fracas.narration import signed
from fracas_dc20 import economy, health
from fracas_dc20.statblocks import Hero, Npc, Weapon
from fracas_dc20.state import DEATH_SAVES, FATAL_FAILURES, Combatant, Fight

_ABBREVIATED = {"might": "MIG", "agility": "AGI", "charisma": "CHA", "intelligence": "INT"}


def spaces(count: int) -> str:
    return f"{count} Space{'s' * (count != 1)}"


def meters(me: Combatant) -> list[Meter]:
    stats, pools = me.stats, me.pools
    found = [
        Meter("hp", "HP", pools["hp"], stats.hp, "bar"),
        Meter("ap", "AP", pools["ap"], economy.max_ap(me), turn=True),
    ]
    if isinstance(stats, Hero):
        found += [
            Meter("grit", "Grit", pools["grit"], stats.grit),
            Meter(
                DEATH_SAVES, "Failed Death Saves", pools[DEATH_SAVES], FATAL_FAILURES, marked=True
            ),
        ]
    left, allowed = economy.movement_left(me), economy.allowance(me)
    return [
        *found,
        Meter("move", "Move", left, allowed, "number", turn=True, unit="Space" + "s" * (left != 1)),
    ]


def strip(fight: Fight) -> Strip:
    flow = fight.flow
    title = f"Round {fight.state.round}" if flow.current else "Initiative"
    return Strip(title, (Group("Initiative", flow.slots(fight)),), prompt=_prompt(fight))


def _prompt(fight: Fight) -> str:
    if not fight.flow.current:
        return "Everyone rolls d20 + Agility, and the highest goes first."
    if not (actors := fight.flow.acting(fight)):
        return ""
    me = actors[0]
    ap, left = me.pools["ap"], economy.movement_left(me)
    if "stunned" in me.conditions:
        return f"{me.name} is Stunned: end the turn."
    who = f"{me.name} fights on at Death’s Door, and" if health.on_deaths_door(me) else me.name
    if not ap:
        return (
            f"{who} has no AP left: {f'move up to {spaces(left)}, or ' * bool(left)}end the turn."
        )
    has = f"{ap} AP and {spaces(left)} of movement" if left else f"{ap} AP"
    if ap < economy.ATTACK:
        return f"{who} has {has}: enough to Dodge or Help."
    return f"{who} has {has}: an attack takes 2 AP, and other actions 1."


def _weapon(stats: Hero | Npc, weapon: Weapon) -> str:
    bonus = sum(modifier.value for modifier in stats.to_hit(weapon))
    if weapon.long_range:
        reach = f"range {weapon.range}/{weapon.long_range} Spaces"
    else:
        reach = f"{'range' if weapon.ranged else 'melee'} {spaces(weapon.range)}"
    text = f"{signed(bonus)} against {weapon.against}, {reach}, {weapon.damage} damage."
    if weapon.inflicts:
        text += f" A hit leaves the target {weapon.inflicts.title()}."
    if weapon.off_hand:
        text += " Off-hand: 1 AP once a turn, after an attack with another weapon."
    return text


def sheet(stats: Hero | Npc) -> Sheet:
    facts = {"PD": stats.pd, "MD": stats.md, "HP": stats.hp, "AP": stats.ap, "Speed": stats.speed}
    if isinstance(stats, Hero):
        facts |= {"Combat Mastery": stats.mastery, "Grit": stats.grit}
    return Sheet(
        f"Level {stats.level} {stats.calling if isinstance(stats, Hero) else 'NPC'}",
        (
            *((name, str(value)) for name, value in facts.items()),
            ("Help Die", f"d{stats.help_die}"),
        ),
        tuple((_ABBREVIATED[name], signed(score)) for name, score in stats.attributes),
        (Section("Attacks", tuple((each.name, _weapon(stats, each)) for each in stats.attacks)),),
    )
