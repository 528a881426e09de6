"""The order of combat: Initiative, rounds, and the start and end of each turn."""

from fracas.events import Modifier
from fracas.offers import END, Offer
from fracas_dnd5e import d20, dying, economy, hiding
from fracas_dnd5e.state import AbilityCheck, Combatant, Fight


def roll(fight: Fight) -> None:
    if unrolled := [me for me in fight.creatures if me.initiative is None]:
        fight.phase("Initiative")
    for me in unrolled:
        own = [Modifier("Initiative", me.stats.initiative_bonus)]
        test = d20.gather(fight, AbilityCheck(me, "dex", "initiative"), own)
        me.initiative = test.roll(fight, "Initiative").total
    # Ruling: ties go to the higher Dexterity, then to whoever is listed first.
    ranked = sorted(fight.creatures, key=lambda c: (-(c.initiative or 0), -c.stats.scores["dex"]))
    fight.flow.order = [me.id for me in ranked]


def end_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    if me.state == "down":
        text = "At 0 HP its turn passes by itself."
        return Offer(END, "End turn", lambda _: None, "end", text=text, any_time=True)
    text = "Pass to the next in Initiative order."
    return Offer(END, "End turn", lambda _: end_turn(fight), "end", text=text)


def end_turn(fight: Fight) -> None:
    flow = fight.flow
    if flow.under_way and flow.current:
        flow.under_way = False
        if fight.state.effects:
            fight.announce("turn-end", fight.by_id[flow.current])
            hiding.notice(fight)


def next_turn(fight: Fight) -> None:
    end_turn(fight)
    for _ in fight.creatures:
        me = fight.flow.pass_on(fight)
        if me.present:
            _begin_turn(fight, me)
            return
        # What lasts until a dead creature's turn ends when that turn would have come.
        fight.announce("turn-start", me)
        fight.announce("turn-end", me)


def _begin_turn(fight: Fight, me: Combatant) -> None:
    economy.refresh(me)
    fight.begin_turn(me)
    if me.state == "down" and "stable" not in me.conditions:
        dying.death_save(fight, me)
