"""Daggerheart in the interface's terms: meters, the spotlight strip and stat blocks."""

from fracas.display import Group, Meter, Section, Sheet, Slot, Strip
from fracas.narration import signed
from fracas_daggerheart import resources
from fracas_daggerheart.statblocks import Adversary, AdversaryAttack, Attack, Hero
from fracas_daggerheart.state import MAX_HOPE, Character, Fight


def meters(me: Character) -> list[Meter]:
    stats, pools = me.stats, me.pools
    found = [
        Meter("hp", "HP", pools["hp"], stats.hp),
        Meter("stress", "Stress", pools["stress"], stats.stress, marked=True, spendable=True),
    ]
    if isinstance(stats, Hero):
        found += [
            Meter("hope", "Hope", pools["hope"], resources.hope_slots(me), spendable=True),
            Meter("armor", "Armor", pools["armor"], stats.armor, spendable=True),
            Meter("scars", "Scars", pools["scars"], MAX_HOPE, "number"),
        ]
    return found


def strip(fight: Fight) -> Strip:
    flow = fight.flow
    heroes = tuple(Slot(me.id) for me in fight.creatures if me.stats.is_hero)
    adversaries = tuple(
        Slot(me.id, done=flow.taken.get(me.id, 0) >= me.stats.relentless and flow.mover != me.id)
        for me in fight.creatures
        if isinstance(me.stats, Adversary)
    )
    if not flow.gm and flow.mover:
        prompt = "A move is part of a roll: attack, or end the turn to roll Agility."
    elif not flow.gm:
        prompt = "Any hero may act. A failure, or a roll with Fear, hands the GM a turn."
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


def _range(attack: Attack) -> str:
    return attack.range.replace("-", " ").title()


def _adversary_attack(attack: AdversaryAttack) -> str:
    text = f"{_range(attack)}, {attack.damage} {'direct ' * attack.direct}{attack.type} damage."
    if attack.inflicts:
        text += f" A hit leaves the target {attack.inflicts.title()} until they clear it."
    return f"Mark {attack.stress} Stress. {text}" if attack.stress else text


def sheet(stats: Hero | Adversary) -> Sheet:
    thresholds = ("Thresholds", f"{stats.major or '–'} / {stats.severe or '–'}")
    facts = ((stats.defence[0], str(stats.defence[1])), thresholds)
    if isinstance(stats, Hero):
        weapons = tuple(
            (
                weapon.name,
                f"{weapon.trait.title()} {signed(stats.traits.of(weapon.trait) + weapon.bonus)},"
                f" {_range(weapon)}, {weapon.damage.times(stats.proficiency)}"
                f" {weapon.type} damage.",
            )
            for weapon in stats.weapons
        )
        return Sheet(
            f"Level {stats.level} {stats.calling}",
            (*facts, ("Proficiency", str(stats.proficiency))),
            tuple((name[:3].upper(), signed(score)) for name, score in stats.traits),
            (Section("Weapons", weapons),),
        )
    features = []
    if stats.horde:
        features.append(("Horde", f"With half its HP marked, it deals {stats.horde} instead."))
    if stats.relentless > 1:
        features.append(("Relentless", f"Up to {stats.relentless} spotlights in one GM turn."))
    if stats.momentum:
        features.append(("Momentum", "The GM gains a Fear whenever it hits a hero."))
    attacks = tuple((attack.name, _adversary_attack(attack)) for attack in stats.attacks)
    return Sheet(
        f"Tier {stats.tier} {stats.role.title()}",
        (*facts, ("Attack", signed(stats.attack))),
        sections=(Section("Attacks", attacks), Section("Features", tuple(features))),
    )
