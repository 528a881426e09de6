"""Reactions to being attacked: Side Step before the roll; Parry and its like after it."""

from collections.abc import Callable

from fracas.geometry.grid import Cell, Footprint
from fracas.movement import no_room
from fracas.questions import NO, Option, Question
from fracas_dc20 import conditions, economy
from fracas_dc20.profile import Hit, profile
from fracas_dc20.state import Attack, Combatant, Fight
from fracas_dc20.techniques import Technique

_WAYS = {
    "north": (0, -1), "north-east": (1, -1), "east": (1, 0), "south-east": (1, 1),
    "south": (0, 1), "south-west": (-1, 1), "west": (-1, 0), "north-west": (-1, -1),
}  # fmt: skip


def _able(fight: Fight, me: Combatant, does: str, against: str = "") -> list[Technique]:
    return [
        each
        for each in me.stats.reactions
        if each.does == does
        and against in ("", each.against)
        and me.pools.get(each.id, 1)
        and me.present
        and not economy.why_not_pay(fight, me, each.price)
    ]


def _spend(fight: Fight, me: Combatant, reaction: Technique) -> None:
    fight.note(f"{me.name} reacts with {reaction.name}", me)
    economy.pay(fight, me, reaction.price)
    if reaction.source == "item":
        fight.change(me, reaction.id, -1, f"uses up {{}} {reaction.name}")


def _can_spare(me: Combatant, reaction: Technique) -> bool:
    """The app keeps most of its next turn, unless it is close to falling."""
    return not reaction.price.ap or me.pools["ap"] > 2 + (me.pools["hp"] > 3)


def side_step(fight: Fight, attack: Attack, chance: Callable[[], float]) -> bool:
    me = attack.target
    if not me.stats.reactions or conditions.flagged(fight, me, conditions.NO_MOVEMENT):
        return False
    for step in _able(fight, me, "sidestep")[:1]:
        text = (
            f"{attack.attacker.name}’s {attack.technique.name} is {chance():.0%} to hit {me.name}."
            f" For {step.price} it has DisADV, and {me.name} may then step 1 Space."
            if fight.tape
            else ""
        )
        if fight.confirm(me, step.id, step.name, text, advice=_can_spare(me, step)):
            _spend(fight, me, step)
            return True
    return False


def step_aside(fight: Fight, attack: Attack) -> None:
    me, made, grid = attack.target, attack.technique, fight.board.grid
    if not me.present:
        return
    beside = fight.board.gait(me.size).step(grid.one(me.at))
    places: dict[str, Cell] = {}
    for way, (dx, dy) in _WAYS.items():
        at, reach = (me.at[0] + dx, me.at[1] + dy), made.long_range or made.range
        free = grid.has(beside, at) and not no_room(fight, me, at)
        free = free and not conditions.bars(fight, me, (me.at, at))
        if free and not fight.out_of_reach(attack.attacker, Footprint(at, me.size), reach):
            places[way] = at
    if places:
        ways = (Option(way, way.capitalize()) for way in places)
        text = f"{me.name} may step 1 Space, staying within the attack’s range."
        question = Question("step", "Side Step", text, (*ways, Option(NO, "Stay")), NO)
        way = fight.ask(me, question)
        if way != NO and me.present and not no_room(fight, me, places[way]):
            fight.place(me, places[way], me)


def guard(
    fight: Fight,
    attack: Attack,
    guards: list[Combatant],
    total: int,
    defence: int,
    rate: Callable[[int], Hit],
) -> int:
    """The defence after any reactions, one a creature. None is offered that would do nothing."""
    target, made, mean = attack.target, attack.technique, profile(fight).hits.mean
    for me in guards:
        if not me.stats.reactions:
            continue
        if not (able := _able(fight, me, "guard", made.against)):
            continue
        now = rate(defence)
        useful = {
            each.id: each
            for each in able
            if (me is target or not fight.out_of_reach(me, target, each.range))
            and rate(defence + each.amount) != now
        }
        if not useful:
            continue
        options = (
            Option(key, each.name, f"{each.price}: {rate(defence + each.amount).name}")
            for key, each in useful.items()
        )
        first = next(iter(useful.values()))
        harm = mean(fight, attack, now)
        saved = harm - mean(fight, attack, rate(defence + first.amount))
        wise = saved >= 1 and (harm >= target.pools["hp"] > 0 or _can_spare(me, first))
        text = (
            f"{attack.attacker.name}’s {total} against {target.name}’s {made.against} {defence}"
            f" would be a {now.name}. {first.name} adds {first.amount}."
        )
        advice = first.id if wise else NO
        question = Question(first.id, first.name, text, (*options, Option(NO, "No")), advice)
        if (answer := fight.ask(me, question)) != NO:
            _spend(fight, me, useful[answer])
            defence += useful[answer].amount
    return defence
