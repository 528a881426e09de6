"""Morale: at a side's first death, and when half of it is out of the fight."""

from fracas.dice import Dice
from fracas_bx import conditions, movement, senses, wounds
from fracas_bx.statblocks import Monster
from fracas_bx.state import Combatant, Fight

_2D6 = Dice.of(2, 6)


def score(fight: Fight, group: list[Combatant]) -> int:
    me = group[0]
    stats = me.nature
    assert isinstance(stats, Monster)
    found, tags = (fight.scene.lair and stats.led_morale) or stats.morale, stats.tags
    kin = [
        each for each in fight.creatures if each.home == me.home and each.stats.id == me.stats.id
    ]
    if "pack" in tags and len(kin) >= 4 and 2 * len(group) >= len(kin):
        found = 8
    if "troll" in tags and any(each.burned for each in kin):
        found = 8
    if "relentless" in tags and any(senses.in_melee_with(fight, each) for each in group):
        found = 12
    if "frenzy" in tags and any(
        each.wounded_in or each.state == "dead" for each in fight.creatures
    ):
        found = 12
    if found in (2, 12):
        return found
    spells = sum(each.value for each in conditions.modifiers(me.conditions, "morale"))
    return int(found + max(-2, min(2, fight.scene.morale + spells)))


def _groups(fight: Fight, side: str) -> dict[str, list[Combatant]]:
    groups: dict[str, list[Combatant]] = {}
    for me in fight.creatures:
        if (
            me.side == me.home == side
            and me.fighting
            and isinstance(me.nature, Monster)
            and not {"conjured", "projected"}.intersection(me.conditions)
        ):
            groups.setdefault(f"{side} {me.stats.id}", []).append(me)
    return groups


def _causes(fight: Fight, side: str) -> list[str]:
    members = [me for me in fight.creatures if me.home == side and me.death != "splits apart"]
    lost = sum(not me.fighting or me.side != side for me in members)
    found = {
        "first death": any(me.state == "dead" for me in members),
        "half down": 2 * lost >= len(members),
    }
    done = fight.flow.shaken.get(side, ())
    return [cause for cause, holds in found.items() if holds and cause not in done]


def check(fight: Fight, side: str, causes: list[str] | None = None) -> None:
    """One roll for each kind of monster and each cause, stopping at a failure."""
    if causes is None and (causes := _causes(fight, side)):
        fight.flow.shaken.setdefault(side, []).extend(causes)
    passes = fight.flow.passes
    for key, group in _groups(fight, side).items():
        first = group[0]
        wild = "summoned" not in first.faced
        if (
            wild
            and "fears-fire" in first.tags
            and any(each.burned for each in fight.creatures if each.stats.id == first.stats.id)
        ):
            fight.note(f"Fire is too much for the {first.stats.name}", first)
            rout(fight, group)
            continue
        skittish = (wild and "flighty" in first.tags) or score(fight, group) == 2
        for cause in causes or ["flighty"] * skittish:
            needed = score(fight, group)
            if needed == 12 or (passes.get(key, 0) >= 2 and cause in ("first death", "half down")):
                break
            if needed > 2:
                roll = fight.roll(_2D6, f"Morale of {first.stats.name} ({cause})", None, side=side)
                held = roll.total <= needed
                roll.judge(
                    "morale", needed, *(("holds", "success") if held else ("breaks", "failure"))
                )
                if held:
                    passes[key] = passes.get(key, 0) + 1
                    continue
            rout(fight, group)
            break


def rout(fight: Fight, group: list[Combatant]) -> None:
    for me in group:
        wounds.cancel_orders(fight, me)
        wounds.afflict(fight, me, "fleeing")
    for me in group if fight.rules.profile != "classic" else ():
        movement.flee(fight, me)
