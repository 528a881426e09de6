"""The order of combat: Initiative, rounds, turns, and what comes between turns."""

from collections.abc import Iterator

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.models import slug
from fracas.offers import END, Offer, Order, Setting
from fracas.questions import Option
from fracas_dnd5e import (
    actions,
    book,
    d20,
    dropping,
    dying,
    economy,
    forced,
    hiding,
    interludes,
    lasting,
    numbers,
    sharing,
    space,
    triggers,
    zones,
)
from fracas_dnd5e.moments import Test
from fracas_dnd5e.schema.actions import Event
from fracas_dnd5e.state import Combatant, Fight, Interlude

_LAIR_COUNT = 20


def _roll_for(fight: Fight, me: Combatant) -> None:
    if "group-initiative" in fight.rules.chosen and not me.stats.hero:
        alike = (c for c in fight.creatures if c.stats is me.stats and c.side == me.side)
        me.initiative = next((c.initiative for c in alike if c.initiative is not None), None)
    if me.initiative is None:
        own = [Modifier("Initiative", numbers.bonus(fight, me, "dex", me.stats.initiative))]
        if fight.scene.surprised and {slug(me.side), slug(me.id), slug(me.name)} & {
            *map(slug, fight.scene.surprised)
        }:
            own.append(Modifier("Surprised", edge=-1))
        test = Test("check", me, ability="dex", purpose="initiative")
        me.initiative = d20.gather(fight, test, own).roll(fight, "Initiative").total


def _enter(fight: Fight, me: Combatant) -> None:
    stats = me.stats
    if fight.scene.rolled_hp and stats.hit_dice and not stats.hero and me.pools["hp"] == stats.hp:
        bonus = stats.modifier("con") * stats.pools["hit-dice"].size
        me.pools["hp"] = max(
            1, fight.roll(Dice(stats.hit_dice.terms, bonus), "Hit Points", me).total
        )
        me.max_hp_change = me.pools["hp"] - stats.hp
    for key in ("legendary", "legendary-resistance") if fight.scene.lair else ():
        if key in stats.pools and me.pools[key] == stats.pools[key].size:
            me.pools[key] = economy.pool_size(fight, me, key)
    for _ in range(stats.exhaustion):
        lasting.impose(fight, me, "exhaustion")
    if stats.traits:
        zones.raise_auras(fight, me)


def roll(fight: Fight) -> None:
    if any(me.initiative is None for me in fight.creatures):
        fight.phase("Initiative")
    for me in fight.creatures:
        _enter(fight, me)
    for me in fight.creatures:
        _roll_for(fight, me)
    # Ruling: ties go to the higher Dexterity, then to whoever is listed first.
    ranked = sorted(fight.creatures, key=lambda c: (-(c.initiative or 0), -c.stats.scores["dex"]))
    fight.flow.order = [me.id for me in ranked]
    for me in ranked if "initiative" in fight.at_work else ():
        triggers.fire(fight, "initiative", me)


def join(fight: Fight, me: Combatant) -> None:
    flow = fight.flow
    if not flow.order:
        return  # it rolls with the rest
    _enter(fight, me)
    if flow.summoner:
        me.initiative = fight.by_id[flow.summoner].initiative
        flow.order.insert(flow.order.index(flow.summoner) + 1, me.id)
    else:
        _roll_for(fight, me)
        flow.insert(fight, me)
    triggers.fire(fight, "initiative", me)


def acting(fight: Fight) -> list[Combatant]:
    if not (flow := fight.flow).interludes:
        return flow.acting(fight) if flow.under_way else []
    me = fight.by_id[flow.interludes[-1].who]
    return [] if numbers.incapacitated(me) else [me]


def end_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    if me.state == "down":
        text = "At 0 HP its turn passes by itself."
        return Offer(END, "End turn", lambda _: None, "end", text=text, any_time=True)
    text = "Pass to the next in Initiative order."
    return Offer(END, "End turn", lambda _: end_turn(fight), "end", text=text)


def delay_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """Ruling: its turn has begun, so it neither begins nor ends twice; it goes on later."""
    flow = fight.flow
    later = [
        fight.by_id[each] for each in flow.to_come() if fight.by_id[each].present and each != me.id
    ]

    def delay(order: Order[Combatant]) -> None:
        after, place = fight.by_id[order.setting("after")], flow.order.index(me.id)
        flow.order.remove(me.id)
        flow.order.insert(flow.order.index(after.id) + 1, me.id)
        flow.up_next, flow.under_way, me.initiative = flow.order[place], False, after.initiative
        flow.delayed.append(me.id)
        fight.note(f"{me.name} waits until after {after.name}", me)

    if later:
        begun = me.moved or not (me.pools["action"] and me.pools["bonus-action"])
        settings = (Setting("after", "Until after", tuple(Option(c.id, c.name) for c in later)),)
        why_not, text = (
            "it has already moved or acted" * bool(begun),
            "Take a later place in the order, for good.",
        )
        yield Offer(
            "delay",
            "Delay",
            delay,
            "other",
            "Free",
            None,
            why_not,
            "hourglass",
            text,
            settings=settings,
        )


def _for_its_effects(fight: Fight, event: Event, source: Combatant) -> None:
    """The source comes last, as what befalls it may end them."""
    for me in sorted(fight.creatures, key=lambda each: each is source):
        if me.present and (me.conditions or fight.state.zones):
            made = (
                (entry, entry[1].effect or entry[1].zone)
                for entry in book.entries(fight, me, event)
            )
            triggers.run(
                fight, event, [e for e, by in made if by and by.source == source.id], me, source
            )


def end_turn(fight: Fight) -> None:
    flow, state = fight.flow, fight.state
    if not (flow.under_way and flow.current):
        return
    me = fight.by_id[flow.current]
    if "turn-end" in fight.at_work and me.present:
        triggers.fire(fight, "turn-end", me)
    sharing.stumble(fight, me)
    if state.effects or state.zones:
        if "source-turn-end" in fight.at_work:
            _for_its_effects(fight, "source-turn-end", me)
        if flow.gnawed:
            lasting.regurgitate(fight)
        lasting.expire(fight, "end", me)
        lasting.expire(fight, "any-end")
        hiding.notice(fight)
    flow.under_way = False
    if (legendary := (fight.memo or book.roster(fight)).legendary) and flow.up_next != me.id:
        flow.waiting = [each.id for each in legendary if each is not me]


def _open(fight: Fight, me: Combatant, kind: str, label: str) -> bool:
    if numbers.incapacitated(me) or not interludes.has_any(fight, me, kind):
        return False
    fight.flow.interludes.append(Interlude(me.id, label, kind))  # type: ignore[arg-type]
    return True


def _lair_is_due(fight: Fight) -> bool:
    """On Initiative 20, losing ties."""
    flow, now = fight.flow, fight.state.round
    coming = flow.to_come() if flow.current else []
    if (
        now
        and flow.lair_round < now
        and (not coming or (fight.by_id[coming[0]].initiative or 0) < _LAIR_COUNT)
    ):
        flow.lair_round = now
    elif (
        not coming
        and flow.lair_round <= now
        and (fight.by_id[flow.order[0]].initiative or 0) < _LAIR_COUNT
    ):
        flow.lair_round = now + 1
    else:
        return False
    return True


def advance(fight: Fight) -> None:
    flow = fight.flow
    if flow.interludes:
        actions.close_interlude(fight)
        return
    if flow.under_way:
        end_turn(fight)
        return
    while flow.waiting:
        if _open(fight, fight.by_id[flow.waiting.pop(0)], "legendary", "Legendary Action"):
            return
    if fight.scene.lair and not flow.up_next and _lair_is_due(fight):
        for me in fight.creatures[::-1]:
            _open(fight, me, "lair", "Lair Action")
    if not flow.interludes:
        _next_turn(fight)


def _next_turn(fight: Fight) -> None:
    flow, state = fight.flow, fight.state
    for _ in fight.creatures:
        before = state.round
        if flow.up_next:
            flow.current, flow.up_next = flow.up_next, None
            me = fight.by_id[flow.current]
            flow.under_way = me.present
        else:
            me = flow.pass_on(fight)
        if state.round != before:
            _begin_round(fight)
        if me.present:
            _begin_turn(fight, me)
            return
        # What lasts until a dead creature's turn ends when that turn would have come.
        flow.under_way = False
        if state.effects or state.zones:
            lasting.expire(fight, "start", me)
            lasting.expire(fight, "end", me)


def _begin_round(fight: Fight) -> None:
    lasting.expire(fight, "round")
    if "round-start" in book.roster(fight).keys:
        for me in [c for c in fight.creatures if c.present and (c.conditions or c.stats.traits)]:
            triggers.fire(fight, "round-start", me)


def _begin_turn(fight: Fight, me: Combatant) -> None:
    flow, state = fight.flow, fight.state
    flow.once.clear()
    for each in (fight.memo or book.roster(fight)).each_turn:
        economy.refill(fight, each, "turn")
        if numbers.has(fight, each, "reactive"):
            each.pools["reaction"] = 1
    if me.id in flow.delayed:
        flow.delayed.remove(me.id)
        fight.begin_turn(me, f"{me.name}’s delayed turn")
        return
    economy.refresh(fight, me)
    fight.begin_turn(me)
    if state.effects or state.zones:
        lasting.expire(fight, "any-end")
        lasting.expire(fight, "start", me)
        lasting.settle(fight)
        if "source-turn-start" in fight.at_work:
            _for_its_effects(fight, "source-turn-start", me)
    if fight.field.map.heights and me.id not in state.inside:  # the game master may have placed it
        me.height = max(
            me.height, space.ground(fight, me.at, me.size) - bool(me.stats.speeds.burrow)
        )
        forced.keep_up(fight, me)
    if me.present:
        if me.stats.pools:
            economy.recharge(fight, me)
        if "turn-start" in fight.at_work:
            triggers.fire(fight, "turn-start", me)
    if dying.is_dying(me):
        dying.death_save(fight, me)
        if me.state == "up":
            dropping.take_up(fight, me)
