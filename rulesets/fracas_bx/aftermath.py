"""The end of a fight: who has won, the XP award, levels, and the sheet that is carried on."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from fracas.models import slug
from fracas.offers import Offer, Order, Setting
from fracas.questions import Option
from fracas.ruleset import DRAW
from fracas_bx import casting, classes, gear, means, ongoing, tables, wounds
from fracas_bx.conditions import flags
from fracas_bx.statblocks import Character, Money, Monster, attacks_with
from fracas_bx.state import Combatant, Deed, Fight
from fracas_bx.vocabulary import End, Heal, Power

_HOARD = Setting(
    "hoard", "Hoards", (Option("yes", "Roll their hoard too"), Option("no", "Only what they carry"))
)


def decided(fight: Fight) -> str | None:
    """The one side that can still fight. Blows struck on a tie land first."""
    step = fight.flow.step
    if fight.flow.held or (step and step.tied and fight.flow.deeds) or len(fight.sides) < 2:
        return None
    winner = None
    for me in fight.creatures:
        if me.side != winner and me.fighting and "charmed" not in me.conditions:
            if winner is not None:
                return DRAW if fight.state.called_off else None
            winner = me.side
    return winner or DRAW


def wind_up(fight: Fight, victor: str) -> None:
    flow = fight.flow
    flow.victor, flow.moves, flow.deeds = victor, {}, []
    fight.phase("The fight is over")
    for me in fight.creatures:
        if me.state == "down" and me.side != victor and not fight.state.called_off:
            wounds.kill(fight, me, None, "is finished off")
        elif "fleeing" in me.conditions and not me.helpless:
            fight.set_state(me, "fled")
    wounds.release_holds(fight)
    for me in fight.creatures:
        if me.home == victor:
            for kind in ("charmed", "latched", "constricted", "swallowed", "burning", "stung"):
                wounds.lift(fight, me, kind)
    for effect in list(fight.state.effects):
        if (
            effect.params.get("fatal")
            and fight.by_id[effect.target].stats.is_hero
            and effect in fight.state.effects
            and not _saved_in_time(fight, effect.target, effect.kind)
        ):
            ongoing.expire(fight, effect)
    if not flow.awarded and victor != DRAW:
        _award(fight, victor)


def _saved_in_time(fight: Fight, who: str, kind: str) -> bool:
    """Poison runs its course after the fight, unless a friend has the cure."""
    victim = fight.by_id[who]
    for me in (victim, *fight.allies(victim)):
        for each in means.repertoire(fight, me).values() if me.able else ():
            if any(isinstance(step, End) and kind in step.conditions for step in each.action.steps):
                title, text = f"Use {each.action.name}", f"Without it, {victim.name} will die."
                if not means.why_not(fight, me, each) and fight.confirm(me, "cure", title, text):
                    casting.resolve(fight, me, each, Deed(me.id, each.id, title, "spells", [who]))
                    return kind not in victim.conditions
    return False


def defeated(fight: Fight, victor: str) -> list[Combatant]:
    """Slain, routed or captured. What a spell called up is worth nothing."""
    foes = (me for me in fight.creatures if me.home != victor)
    return [me for me in foes if "conjured" not in me.faced]


def experience(me: Combatant) -> int:
    assert isinstance(me.stats, Character)
    return me.stats.experience + me.extra_xp


def next_level(me: Combatant) -> int | None:
    stats = me.stats
    assert isinstance(stats, Character)
    usual = classes.threshold(stats.calling, me.level + 1)
    return stats.next_level or usual if not me.levels else usual


def _award(fight: Fight, victor: str) -> None:
    heroes = [me for me in fight.creatures if me.home == victor and me.stats.is_hero]
    survivors = [me for me in heroes if me.state != "dead" and "petrified" not in me.conditions]
    if not survivors:
        return
    fight.flow.awarded = True
    total = sum(
        me.stats.xp if isinstance(me.stats, Monster) else tables.monster_xp(me.stats.level, 0, 0)
        for me in defeated(fight, victor)
    )
    share = total // len(survivors)
    fight.note(f"{total:,} XP among {len(survivors)}: a share of {share:,}")
    for me in survivors:
        stats = me.stats
        assert isinstance(stats, Character)
        award = full = share * (100 + stats.xp_percent) // 100
        if beyond := classes.threshold(stats.calling, me.level + 2):
            award = max(0, min(award, beyond - 1 - experience(me)))
        me.extra_xp += award
        notes = [f"{stats.xp_percent:+}%".replace("-", "−")] * bool(stats.xp_percent)
        notes += ["capped at one level"] * (award < full)
        why = f" ({', '.join(notes)})" if notes else ""
        fight.note(f"{me.name} gains {award:,} XP{why}, for {experience(me):,}", me)
        if not why_no_level(fight, me):
            fight.note(f"{me.name} has earned level {me.level + 1}", me, ruling=True)


def why_no_level(fight: Fight, me: Combatant) -> str:
    if not isinstance(me.stats, Character):
        return "monsters gain no levels"
    if me.level >= classes.top_level(me.stats.calling) or (needed := next_level(me)) is None:
        return "it is at its highest level"
    if "levelled" in me.faced:
        return "only one level is gained at a time"
    return f"it needs {needed - experience(me):,} more XP" if experience(me) < needed else ""


def level_up(fight: Fight, me: Combatant) -> None:
    stats = me.stats
    assert isinstance(stats, Character)
    me.faced.append("levelled")
    me.levels += 1
    dice = classes.hit_die(
        stats.calling, me.level, tables.ability_modifier(stats.abilities.constitution)
    )
    gained = max(1, fight.roll(dice, "Hit points", me).total if dice.terms else dice.bonus)
    me.extra_hp += gained
    me.pools["hp"] += gained
    fight.note(f"{me.name} is now level {me.level}, with {gained} more hit points", me)


def offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    if not me.stats.is_hero or me.home != fight.flow.victor:
        return
    unable = "" if me.able else "it cannot act"
    searcher = next((each for each in fight.creatures if each.stats.is_hero and each.able), me)
    elsewhere = f"{searcher.name} does that" * (searcher is not me and searcher.side == me.side)
    yield Offer(
        "search",
        "Search the bodies",
        partial(_search, fight),
        "other",
        "Afterwards",
        None,
        unable or "they have been searched" * fight.flow.searched or elsewhere,
        "open-treasure-chest",
        "Roll the treasure of the beaten, by type.",
        settings=(_HOARD,),
        afterwards=True,
    )
    if not why_no_level(fight, me):
        yield Offer(
            "level-up",
            f"Level up {me.name}",
            lambda _: level_up(fight, me),
            "other",
            "Afterwards",
            icon="upgrade",
            text="Roll the new Hit Die.",
            afterwards=True,
        )
    for each in means.repertoire(fight, me).values():
        power = each.action
        if (
            isinstance(power, Power)
            and not power.hostile
            and not means.why_not(fight, me, each)
            and (power.aim == "corpse" or any(isinstance(step, Heal | End) for step in power.steps))
        ):
            offer = casting.offer_of(fight, me, each, unable)
            offer.id, offer.afterwards = f"then-{each.id}", True
            offer.perform = partial(_tend, fight, each)
            if power.aim != "corpse" or not offer.why_not:
                yield offer


def _tend(fight: Fight, each: means.Means, order: Order[Combatant]) -> None:
    casting.resolve(fight, order.actor, each, casting.deed_of(each, order, "spells"))


def _search(fight: Fight, order: Order[Combatant]) -> None:
    from fracas_bx import treasure

    me = order.actor
    fight.flow.searched = True
    bodies = [foe for foe in defeated(fight, me.home) if foe.state != "fled"]
    treasure.search(fight, me, bodies, hoards=order.setting("hoard") == "yes")


def afflictions(me: Combatant) -> list[str]:
    """Those on its sheet become conditions only once a fight or a rest begins."""
    unseen = () if "recalled" in me.faced else getattr(me.stats, "afflictions", ())
    return [kind for kind in dict.fromkeys((*unseen, *me.conditions)) if "lasts" in flags((kind,))]


def carry_over(fight: Fight, me: Combatant) -> Character | Monster:
    stats = me.stats
    if not isinstance(stats, Character):
        return stats
    changes: dict[str, Any] = {"afflictions": afflictions(me)}
    # An empty quiver stays on the sheet: ammunition that is not listed is not counted.
    shot = {weapon.ammo for weapon in stats.weapons}
    kept = (
        item
        for item in dict.fromkeys(s.item for s in stats.supplies)
        if me.pools[item] or item in shot
    )
    changes["supplies"] = [{"item": item, "count": me.pools[item]} for item in kept]
    if me.extra_xp or me.levels:
        changes |= {"xp": experience(me), "level": me.level, "hp": me.max_hp}
    if me.levels:
        changes |= {"thac0": stats.thac0 and stats.thac0_at(me.level), "next_level": None}
        changes["saves"] = stats.saves and stats.saves_at(me.level).model_dump()
    if me.ruined or me.dulled:
        changes |= _after_rust(me, stats)
    if me.loot:
        changes |= _with_loot(fight, me, stats, changes["supplies"])
    written = stats.model_dump(mode="json")
    if all(written[key] == value for key, value in changes.items()):
        return stats
    made = fight.library.read("creatures", written | changes)
    assert isinstance(made, Character)
    return made


def _after_rust(me: Combatant, stats: Character) -> dict[str, Any]:
    changes: dict[str, Any] = {"weapons": []}
    for weapon in stats.weapons:
        piece = gear.weapon_id(attacks_with(weapon)[0])
        if (count := weapon.count - me.ruined.count(piece)) > 0:
            worn = {"count": count, "bonus": weapon.bonus - me.dulled.count(piece)}
            changes["weapons"].append(weapon.model_dump(mode="json") | worn)
    changes["armour_bonus"] = (
        0 if gear.ARMOUR in me.ruined else stats.armour_bonus - me.dulled.count(gear.ARMOUR)
    )
    changes["shield_bonus"] = (
        0 if gear.SHIELD in me.ruined else stats.shield_bonus - me.dulled.count(gear.SHIELD)
    )
    changes["armour"] = "none" if gear.ARMOUR in me.ruined else stats.armour
    changes["shield"] = stats.shield and gear.SHIELD not in me.ruined
    return changes | {"ac": None if stats.ac is None else gear.sheet_class(me)}


def _with_loot(
    fight: Fight, me: Combatant, stats: Character, supplies: list[Any]
) -> dict[str, Any]:
    money, other = stats.money.model_dump(), list(stats.gear)
    counts = Counter({supply["item"]: supply["count"] for supply in supplies})
    for name, count in me.loot.items():
        if name in Money.model_fields:
            money[name] += count
        elif slug(name) in fight.library.ids("items"):
            counts[slug(name)] += count
        else:
            other.append(name if count == 1 else f"{name} x{count}")
    listed = [{"item": item, "count": count} for item, count in counts.items()]
    return {"money": money, "gear": other[:200], "supplies": listed}
