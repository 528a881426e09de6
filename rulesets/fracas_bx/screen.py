"""B/X in the interface's terms: meters, the round's steps, declarations and stat blocks."""

from collections import defaultdict

from fracas.display import Group, Meter, Plan, Section, Sheet, Slot, Strip
from fracas.narration import signed
from fracas_bx import tables
from fracas_bx.sequence import HEADINGS
from fracas_bx.statblocks import MAX_HP, Attack, Character, Monster, MonsterAttack
from fracas_bx.state import Combatant, Fight
from fracas_bx.traits import TRAITS


def meters(me: Combatant) -> list[Meter]:
    hp = Meter("hp", "HP", me.pools["hp"], me.max_hp, "bar")
    if not isinstance(me.stats, Monster):
        return [hp]
    most = Meter("max-hp", "Maximum HP", me.max_hp, MAX_HP, "number", minimum=max(1, hp.value))
    return [hp._replace(ceiling=MAX_HP), most]


def plans(fight: Fight) -> list[Plan]:
    flow = fight.flow
    targets: dict[str, dict[str | None, None]] = defaultdict(dict)
    for strike in flow.strikes:
        targets[strike.by][strike.target] = None
    return [
        Plan(who, tuple(flow.moves[who].path) if who in flow.moves else (), target)
        for who in dict.fromkeys([*flow.moves, *targets])
        if fight.by_id[who].able
        for target in targets.get(who, [None])
    ]


def _prompt(fight: Fight) -> str:
    step = fight.flow.step
    if step is None:
        return "Each side rolls 1d6 for initiative." if fight.state.round else "Roll hit points."
    if step.kind == "monsters":
        return "Each monster may move and then attack. It happens at once."
    if step.kind != "declare":
        return "The declared actions are being carried out."
    rolled = fight.flow.initiative
    ours = rolled[step.sides[0]]
    best = max((score for side, score in rolled.items() if side != step.sides[0]), default=ours - 1)
    if len(step.sides) > 1:
        lead = "Nothing happens until all have declared"
    elif ours == best:
        lead = "Initiative is tied, so blows land together"
    else:
        lead = "Your side acts first" if ours > best else "Your foes act first"
    return f"{lead}: declare a move, an attack or both for each of you, or end their turn."


def strip(fight: Fight) -> Strip:
    flow, rolled = fight.flow, fight.flow.initiative
    declared: dict[str, list[str]] = defaultdict(list)
    for who, move in flow.moves.items():
        if not move.closing_on:
            declared[who].append(
                "Retreat" if "retreating" in fight.by_id[who].conditions else "Move"
            )
    for use in flow.doors:
        declared[use.by].append("Door")
    for strike in flow.strikes:
        declared[strike.by].append(fight.by_id[strike.by].attack(strike.attack).name)

    def slot(me: Combatant) -> Slot:
        note = ", ".join(dict.fromkeys(declared[me.id])) if me.able else ""
        return Slot(me.id, note, me.closed or not me.able)

    groups = tuple(
        Group(
            side[:1].upper() + side[1:],
            tuple(slot(me) for me in fight.creatures if me.side == side),
            f"Initiative {rolled[side]}" if side in rolled else "",
        )
        for side in sorted(fight.sides, key=lambda side: -rolled.get(side, 0))
    )
    steps = tuple(dict.fromkeys(["Initiative", *(HEADINGS[step.kind] for step in flow.steps)]))
    return Strip(
        f"Round {fight.state.round}" if fight.state.round else "Set-up",
        groups,
        steps,
        steps.index(HEADINGS[flow.step.kind]) if flow.step else 0,
        _prompt(fight),
    )


def _attack(stats: Character | Monster, attack: Attack) -> tuple[str, str]:
    name, damage, ranges = attack.name, attack.damage, attack.ranges
    if isinstance(stats, Character) and not ranges:
        damage += stats.melee_modifier
    reach = f"Missile, {ranges.short}/{ranges.medium}/{ranges.long} ft" if ranges else "Melee"
    text = f"{reach}, {damage} damage.{' Slow.' * attack.slow}{' Two-handed.' * attack.two_handed}"
    if isinstance(attack, MonsterAttack):
        name = f"{attack.count} × {name}"
        if attack.paralysis:
            text += (
                f" Save or be paralysed for {attack.paralysis} turns;"
                " elves and anything larger than an ogre are immune."
            )
    return name, text


def sheet(stats: Character | Monster) -> Sheet:
    facts = (
        ("AC", f"{stats.ac} [{19 - stats.ac}]"),
        ("THAC0", f"{stats.thac0} [{signed(19 - stats.thac0)}]"),
        ("Move", f"{stats.movement} ft"),
    )
    saves = ", ".join(f"{name.title()} {number}" for name, number in stats.saves)
    traits = (("Saving throws", saves), *(TRAITS[key] for key in stats.hook_keys if key in TRAITS))
    if isinstance(stats, Character):
        scores = []
        for name, score in stats.abilities:
            modifier = tables.ability_modifier(score)
            scores.append(
                (name[:3].upper(), f"{score} ({signed(modifier)})" if modifier else str(score))
            )
        weapons = Section("Weapons", tuple(_attack(stats, attack) for attack in stats.attacks))
        return Sheet(
            f"Level {stats.level} {stats.calling.capitalize()}",
            facts,
            tuple(scores),
            (weapons, Section("Defences and traits", traits)),
        )
    routines = (
        Section("Or" if index else "Attacks", tuple(_attack(stats, a) for a in dict.fromkeys(each)))
        for index, each in enumerate(stats.routines)
    )
    modifier_text = signed(stats.hit_modifier) if stats.hit_modifier else ""
    return Sheet(
        f"Monster, HD {stats.hit_dice}{modifier_text}",
        (*facts, ("Morale", str(stats.morale)), ("XP", str(stats.xp))),
        sections=(*routines, Section("Defences and traits", traits)),
    )
