"""What happens by itself: at the start of a round, and in the step for ongoing effects."""

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.geometry.grid import distance
from fracas_bx import manoeuvres, saving, senses, tables, translocation, wounds, zones
from fracas_bx.statblocks import Monster
from fracas_bx.state import ROUND_END, Combatant, Fight
from fracas_bx.wounds import Harm

_DEATHS = {"poisoned": "dies of poison", "slimed": "turns into green slime", "swallowed": "drowns"}
_EXHAUSTED = 5 * tables.ROUNDS_A_TURN


def start_round(fight: Fight) -> None:
    flow, now = fight.flow, fight.state.round
    for arrival in [each for each in flow.arrivals if each.round <= now]:
        flow.arrivals.remove(arrival)
        if (caller := fight.by_id[arrival.by]).side == caller.home:
            for come in wounds.bring(fight, arrival.creature, caller, arrival.count):
                come.faced.append("summoned")
                come.turn.closed = False
    for me in fight.creatures:
        if me.state == "up" and isinstance(nature := me.nature, Monster):
            if nature.regenerates:
                _regenerate(fight, me, nature.regenerates)
            if (
                "sun-slain" in me.tags
                and fight.scene.daylight
                and not saving.saves(fight, me, saving.Peril("death"))
            ):
                wounds.kill(fight, me, None, "crumbles in the sunlight")


def _regenerate(fight: Fight, me: Combatant, amount: int) -> None:
    troll = "troll" in me.tags
    most = me.max_hp - me.burned * troll
    waiting = troll and fight.state.round < me.wounded_in + 3
    if me.pools["hp"] < most and not waiting and "petrified" not in me.conditions:
        fight.note(f"{me.name} regenerates", me)
        fight.restore(me, amount, most, me)


def confuse(fight: Fight) -> None:
    """The confused are given their orders by the dice."""
    for effect in [each for each in fight.state.effects if each.kind == "confused"]:
        me = fight.by_id[effect.target]
        caster = fight.by_id.get(effect.source or "")
        if not me.able or me.turn.closed:
            continue
        if me.rank > 2 and saving.saves(fight, me, saving.Peril("spells", caster)):
            continue
        total = fight.roll(Dice.of(2, 6), "Confusion", me).total
        marks = (
            [c for c in fight.enemies(me) if caster is None or c.side == caster.side]
            if total <= 5
            else fight.allies(me)
            if total >= 9
            else []
        )
        marks.sort(key=lambda other: distance(me, other))
        attacks = manoeuvres.set_on(fight, me, marks[:4])
        fight.note(f"{me.name} {'lashes out' if attacks else 'stands'} in confusion", me)
        me.turn.closed = True


def name_of(fight: Fight, effect: Effect) -> str:
    return str(effect.params.get("name") or fight.rules.conditions[effect.kind].name)


def _hurt(fight: Fight, effect: Effect, round_over: int) -> None:
    me, params = fight.by_id[effect.target], effect.params
    if "damage" in params and params.get("since") != round_over:
        source = fight.by_id.get(effect.source or "")
        fight.note(f"{me.name}: {name_of(fight, effect)}", source)
        harm = Harm(str(params.get("energy", "")) or None, magic=effect.kind != "burning")
        wounds.strike(fight, source, me, Dice.parse(str(params["damage"])), harm)


def _spread_dance(fight: Fight, effect: Effect) -> None:
    me = fight.by_id[effect.target]
    left = effect.until.count if effect.until else 0
    if fight.state.round - int(effect.params.get("since", fight.state.round)) == _EXHAUSTED:
        wounds.afflict(fight, me, "unconscious", None, left)
    for other in fight.creatures if effect.source and me.able else ():
        if (
            other.side == me.side
            and other.able
            and "dancing" not in other.conditions
            and "dance" not in other.faced
            and senses.near(fight, other, me, 999)
        ):
            other.faced.append("dance")
            if not saving.saves(fight, other, saving.Peril("spells")):
                wounds.afflict(fight, other, "dancing", None, left, since=fight.state.round)


def expire(fight: Fight, effect: Effect) -> None:
    if effect.params.get("fatal"):
        by = fight.by_id.get(effect.source or "")
        wounds.kill(fight, fight.by_id[effect.target], by, _DEATHS.get(effect.kind, ""))
    else:
        wounds.finish(fight, effect)


def tick(fight: Fight, round_over: int) -> None:
    """For each effect: its damage, its save, and a round off its time."""
    effects = fight.state.effects
    for effect in list(effects):
        me = fight.by_id[effect.target]
        if effect in effects:
            _hurt(fight, effect, round_over)
        if effect not in effects:
            continue
        if effect.kind == "lifted":
            translocation.carry(fight, effect)
        if effect.kind == "dancing":
            _spread_dance(fight, effect)
        source = fight.by_id.get(effect.source or "")
        unseen = effect.kind == "terrified" and source and not fight.sees(me, source)
        woken = effect.kind == "dozing" and me.turn.jolted
        save = str(effect.params.get("save", ""))
        if unseen or woken or (save and saving.saves(fight, me, saving.Peril(save, source))):
            wounds.finish(fight, effect)
        elif effect.until and effect.until.count <= 1:
            expire(fight, effect)
    zones.tick(fight)
    fight.announce(ROUND_END)
