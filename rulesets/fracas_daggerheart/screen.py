"""Daggerheart in the interface's terms: meters and the spotlight strip."""

from fracas.display import Group, Meter, Ring, Slot, Strip
from fracas_daggerheart import countdowns, resources, spotlight
from fracas_daggerheart.statblocks import FEAR_BUDGETS
from fracas_daggerheart.state import MAX_FEAR, MAX_HOPE, TOKENS, Character, Fight, scene
from fracas_daggerheart.vocabulary import SQUARES
from fracas_daggerheart.wording import title

RINGS = tuple(Ring(title(band), cells) for band, cells in SQUARES.items() if band != "very-far")


def meters(fight: Fight, me: Character) -> list[Meter]:
    kit, pools = me.kit, me.pools
    found = [
        Meter("hp", "HP", pools["hp"], kit.hp),
        Meter("stress", "Stress", pools["stress"], kit.stress, marked=True, spendable=True),
    ]
    if me.stats.is_hero:
        found += [
            Meter("hope", "Hope", pools["hope"], resources.hope_slots(me), spendable=True),
            Meter("armor", "Armor", pools["armor"], kit.armor, spendable=True),
            Meter("scars", "Scars", pools["scars"], MAX_HOPE, "number"),
        ]
        if "spotlight-tokens" in fight.rules.chosen:
            found.append(Meter("tokens", "Tokens", me.tokens, TOKENS, turn=True))
    return found


def shared_meters(fight: Fight) -> list[Meter]:
    found = [Meter("fear", "Fear", fight.state.pools["fear"], MAX_FEAR, public=True)]
    if fight.state.step:
        (least, most), spent = FEAR_BUDGETS[scene(fight).tension], fight.flow.fear_spent
        found.append(
            Meter("spent", f"Fear spent (budget {least}–{most})", spent, max(most, spent), "number")
        )
    for number, each in enumerate(countdowns.live(fight), 1):
        found.append(Meter(f"countdown-{number}", each.name, each.left, each.start, "number"))
    return found


def _slot(fight: Fight, me: Character) -> Slot:
    if me.stats.is_hero:
        return Slot(me.id, done=not me.tokens)
    note = "Free" if spotlight.call_for(fight, me) else "Ready" * me.primed
    return Slot(me.id, note, not spotlight.has_spotlights(fight, me) and fight.flow.mover != me.id)


def strip(fight: Fight) -> Strip:
    flow = fight.flow
    heroes = tuple(_slot(fight, me) for me in fight.creatures if me.stats.is_hero)
    adversaries = tuple(_slot(fight, me) for me in fight.creatures if not me.stats.is_hero)
    if not flow.gm and flow.mover:
        prompt = "A move is part of a roll: attack, or end the turn to roll Agility."
    elif not flow.gm:
        prompt = "Any hero may act. A failure, or a roll with Fear, hands the GM a turn."
    elif flow.calls:
        prompt = "Those marked Free can be spotlighted with no more Fear."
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
