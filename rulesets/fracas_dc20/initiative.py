"""Who goes when: everyone by their own roll, or two teams by turns."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from fracas.dice import Dice
from fracas.display import Group
from fracas.effects import Until
from fracas.events import Modifier
from fracas.offers import Offer, Order, Targets
from fracas_dc20 import checks
from fracas_dc20.state import Combatant, Fight, half

_D20 = Dice.of(1, 20)
_ENCOUNTER_DCS = (13, 14, 16, 17, 18)
"""For each two levels."""


def individually(fight: Fight) -> None:
    for me in fight.creatures:
        if me.initiative is None:
            _roll(fight, me)
    fight.flow.order = [me.id for me in sorted(fight.creatures, key=_rank)]


def _roll(fight: Fight, me: Combatant) -> None:
    agility = Modifier("Agility", me.stats.attributes.agility)
    me.initiative = fight.roll(_D20, "Initiative", me, [agility]).total


def join(fight: Fight, me: Combatant) -> None:
    """A latecomer rolls; or, where teams alternate, shares its team's last slot."""
    flow = fight.flow
    if flow.teams:
        places = [n for n, each in enumerate(flow.order) if fight.by_id[each].side == me.side]
        flow.order.insert(max(places, default=len(flow.order)) + 1, me.id)
    else:
        _roll(fight, me)
        flow.insert(fight, me)


def _rank(me: Combatant) -> tuple[int, int, bool]:
    """Ties go to the higher Agility, then to heroes, then to whoever is listed first."""
    return -(me.initiative or 0), -me.stats.attributes.agility, not me.stats.is_hero


def player_characters(fight: Fight) -> list[Combatant]:
    """The heroes on the first side that has any. With no heroes, the first side stands in."""
    heroes = [me for me in fight.creatures if me.stats.is_hero] or fight.creatures
    return [me for me in heroes if me.side == heroes[0].side]


def by_teams(fight: Fight, harder: int = 0) -> None:
    pcs = player_characters(fight)
    level = max(1, (2 * sum(me.stats.level for me in pcs) + len(pcs)) // (2 * len(pcs)))
    dc = _ENCOUNTER_DCS[min(half(level), len(_ENCOUNTER_DCS)) - 1] + harder
    for me in pcs:
        if me.initiative is None:
            _roll_against(fight, me, dc)
    passed = sum((me.initiative or 0) >= dc for me in pcs)
    side, first = pcs[0].side, 2 * passed >= len(pcs)
    who = side if first else "the other side"
    fight.note(f"{passed} of {len(pcs)} meet Encounter DC {dc}: the first slot goes to {who}")
    ranked = sorted(fight.creatures, key=lambda me: (me not in pcs, -(me.initiative or 0)))
    ours = _slots([me for me in ranked if me.side == side], len(pcs))
    theirs = _slots([me for me in ranked if me.side != side], len(pcs))
    pairs = zip(ours, theirs, strict=True) if first else zip(theirs, ours, strict=True)
    fight.flow.order = [me.id for pair in pairs for slot in pair for me in slot]
    fight.flow.teams = True


def _roll_against(fight: Fight, me: Combatant, dc: int) -> None:
    modifiers = [
        Modifier("Combat Mastery", me.stats.mastery),
        Modifier("Agility", me.stats.attributes.agility),
    ]
    roll = checks.prepare(fight, me, "", modifiers, ()).roll(fight, "Initiative")
    me.initiative = roll.total
    if checks.judge(roll, "Encounter DC", dc):
        fight.apply(me, "inspired")
    if roll.natural == 20:
        fight.apply(me, "keen", None, Until("round-end"))
    elif roll.natural == 1:
        fight.apply(me, "unready", None, Until("round-end"), once=1)


def _slots(team: list[Combatant], count: int) -> list[list[Combatant]]:
    """As even as can be, the earlier ones the fuller."""
    each, spare = divmod(len(team), count)
    starts = accumulate((each + (n < spare) for n in range(count)), initial=0)
    return [team[start:stop] for start, stop in pairwise(starts)]


def groups(fight: Fight) -> tuple[Group, ...]:
    flow = fight.flow
    return (Group("Teams alternate" if flow.teams else "Initiative", flow.slots(fight)),)


def swap_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """Round 1 settles who has each of a team's slots."""
    flow = fight.flow
    if fight.state.round != 1 or not flow.teams or me.taken or me.moved or me.minor:
        return
    waiting = [each for each in flow.to_come() if fight.by_id[each].side == me.side]

    def swap(order: Order[Combatant]) -> None:
        if order.target.id in waiting:
            here, there = flow.order.index(me.id), flow.order.index(order.target.id)
            flow.order[here], flow.order[there] = order.target.id, me.id
            flow.begun.append(me.id)
            flow.current, flow.under_way = order.target.id, False
            flow.swapped = True

    if waiting:
        yield Offer(
            "swap-slot",
            "Swap slots",
            swap,
            cost="Free",
            aim=Targets(lambda other: "" if other.id in waiting else "not a teammate yet to act"),
            icon="body-swapping",
            text="A teammate takes this slot and you take theirs, for the rest of the fight.",
        )
