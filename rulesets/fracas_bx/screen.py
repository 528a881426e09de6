"""B/X in the interface's terms: meters, the round's steps, declarations and the status block."""

from collections import Counter, defaultdict

from fracas.chronicle import inert
from fracas.display import Group, Meter, Plan, Ring, Slot, Strip
from fracas_bx import gear, means, ongoing, tables
from fracas_bx.orders import is_party
from fracas_bx.sequence import HEADINGS
from fracas_bx.statblocks import MAX_COUNT, MAX_HP, Character, Monster
from fracas_bx.state import Combatant, Deed, Fight, Step
from fracas_bx.vocabulary import Attack


def meters(fight: Fight, me: Combatant) -> list[Meter]:
    hp, stats = Meter("hp", "HP", me.pools["hp"], me.max_hp, "bar"), me.stats
    if isinstance(stats, Monster):
        most = Meter("max-hp", "Maximum HP", me.max_hp, MAX_HP, "number", minimum=max(1, hp.value))
        return [hp._replace(ceiling=MAX_HP), most]
    found = [hp]
    for each, copies in Counter(stats.spells).items():
        spell = means.spell(fight, each.spell)
        name = next((way.name for way in spell.ways if way.reversed == each.reversed), spell.name)
        found.append(Meter(each.pool, name, me.pools[each.pool], copies))
    for item in dict.fromkeys(supply.item for supply in stats.supplies):
        found.append(Meter(item, means.item(fight, item).name, me.pools[item], MAX_COUNT, "number"))
    return found


def _shown(fight: Fight) -> list[Deed]:
    """Monsters' spells are declared unseen."""
    return [d for d in fight.flow.deeds if not d.spell or is_party(fight, fight.by_id[d.by].side)]


def plans(fight: Fight) -> list[Plan]:
    moves = fight.flow.moves
    targets: dict[str, dict[str | None, None]] = defaultdict(dict)
    for deed in _shown(fight):
        targets[deed.by].update(dict.fromkeys(t for t in deed.targets if t != deed.by))
    return [
        Plan(who, tuple(moves[who].path) if who in moves and not fight.theater else (), target)
        for who in dict.fromkeys([*moves, *targets])
        if fight.by_id[who].able
        for target in targets.get(who) or [None] * (who in moves)
    ]


def rings(fight: Fight, me: Combatant) -> list[Ring]:
    """The bands of its longest missile that is shot, not thrown."""
    known = means.repertoire(fight, me).values()
    bands = [
        m.action.ranges
        for m in known
        if isinstance(m.action, Attack) and m.action.ranges
        if not m.item and not m.id.startswith("throw-")
    ]
    if not bands:
        return []
    best = max(bands, key=lambda ranges: ranges.long)
    named = (("Short (+1)", best.short), ("Medium", best.medium), ("Long (−1)", best.long))
    return [Ring(label, feet // tables.FEET_A_SQUARE) for label, feet in named]


def _prompt(fight: Fight) -> str:
    step = fight.flow.step
    if fight.flow.victor:
        return "The fight is over."
    if step is None or step.kind == "initiative":
        return "Each side rolls 1d6 for initiative." if fight.state.round else "Roll hit points."
    if step.kind == "intent":
        extra = ", and moves out of melee," * (fight.rules.profile == "classic")
        return f"Spells{extra} are declared before anyone acts."
    if step.kind != "declare" or not step.who:
        return "The declared actions are being carried out."
    rolled, side = fight.flow.initiative, fight.by_id[step.who[0]].side
    ours = rolled.get(side, 0)
    best = max((score for other, score in rolled.items() if other != side), default=ours - 1)
    if any("surprised" in foe.conditions for foe in fight.creatures if foe.side != side):
        lead = "Your foes are surprised"
    elif not rolled:
        lead = "Initiative is yet to be rolled"
    elif ours == best:
        lead = "Initiative is tied, so blows land together"
    elif not is_party(fight, side) or fight.rules.profile == "classic":
        lead = "It is this side’s go"
    else:
        first = ours > best or "fixed-order" in fight.rules.chosen
        lead = "Your side acts first" if first else "Your foes act first"
    return f"{lead}: declare a move, an attack or a spell for each, or one order for all."


def _label(fight: Fight, step: Step) -> str:
    """In the referee's sequence the monsters' whole block is one step."""
    if (
        fight.rules.profile == "referee"
        and step.who
        and step.kind not in ("intent", "morale", "slow")
    ) and not any(is_party(fight, side) for side in {fight.by_id[who].side for who in step.who}):
        return "Monsters"
    return HEADINGS.get(step.kind, "") if step.who or step.kind in ("initiative", "effects") else ""


def strip(fight: Fight) -> Strip:
    flow, rolled = fight.flow, fight.flow.initiative
    declared: dict[str, list[str]] = defaultdict(list)
    for who, move in flow.moves.items():
        if not move.closing_on:
            declared[who].append(
                "Retreat" if "retreating" in fight.by_id[who].conditions else "Move"
            )
    for deed in _shown(fight):
        declared[deed.by].append(deed.label)

    def slot(me: Combatant) -> Slot:
        note = ", ".join(dict.fromkeys(declared[me.id])) if me.able else ""
        return Slot(me.id, note, me.turn.closed or not me.able)

    groups = tuple(
        Group(
            side[:1].upper() + side[1:],
            tuple(slot(me) for me in fight.creatures if me.side == side),
            f"Initiative {rolled[side]}" if side in rolled else "",
        )
        for side in sorted(fight.sides, key=lambda side: -rolled.get(side, 0))
    )
    labels = [_label(fight, step) for step in flow.steps]
    steps = tuple(dict.fromkeys(filter(None, labels))) or ("Initiative",)
    now = next(filter(None, reversed(labels[: flow.cursor + 1])), steps[0])
    title = f"Round {fight.state.round}" if fight.state.round else "Set-up"
    return Strip(title, groups, steps, steps.index(now), _prompt(fight))


def _attacks_text(me: Combatant) -> str:
    body = me.body
    if isinstance(body, Character):
        attack = next(a for a in body.attacks if gear.weapon_id(a) not in me.ruined)
        bonus = gear.plus(me, attack) + me.modifier("strength") * (not attack.missile)
        return f"{attack.name.lower()} {attack.damage + bonus if attack.damage else ''}"
    routines: dict[int, list[str]] = {}
    for attack in body.attacks:
        dice = f" {attack.damage}{f'x{attack.times}' * (attack.times > 1)}" if attack.damage else ""
        many = f"{attack.count} x " * (attack.count > 1)
        routines.setdefault(attack.routine or 1, []).append(f"{many}{attack.name.lower()}{dice}")
    powers = [power.name.lower() for power in body.powers if power.when == "action"]
    return " or ".join([*map(", ".join, routines.values()), *powers]) or "none"


def _effects_text(fight: Fight, me: Combatant) -> str:
    listed = []
    for effect in fight.state.effects:
        if effect.target == me.id:
            params = effect.params
            terms = [f"{params.get('damage')}/rd"] * ("damage" in params)
            terms += [f"{effect.until.count} rds"] if effect.until else []
            terms += ["until save"] * ("save" in params)
            listed.append(
                ongoing.name_of(fight, effect) + (f" ({', '.join(terms)})" if terms else "")
            )
    return f" | EFFECTS: {', '.join(listed)}" if listed else ""


def status_block(fight: Fight) -> str:
    party, monsters = ["### Party"], ["### Monsters"]
    seen: Counter[str] = Counter()
    for me in fight.creatures:
        stats = me.stats
        if isinstance(stats, Character):
            name = f"{me.name.upper()} ({stats.calling.title()} {me.level})"
        else:
            seen[stats.name] += 1
            name = f"{stats.name} #{seen[stats.name]}"
        ac = gear.worn_class(me)
        ac = 19 - ac if "ascending-ac" in fight.rules.chosen else ac
        line = f"HP {me.pools['hp']}/{me.max_hp} | AC {ac} | Att: {_attacks_text(me)}"
        line = line + _effects_text(fight, me) if me.present else me.state.upper()
        (party if is_party(fight, me.home) else monsters).append(inert(f"- {name}: {line}"))
    return "\n".join([f"## ROUND {max(1, fight.state.round)}", *party, "", *monsters])
