"""Standard, dynamic and looping countdowns."""

from fracas_daggerheart import aims, steps
from fracas_daggerheart.kit import Power
from fracas_daggerheart.state import Character, Countdown, Fight, Outcome, scene
from fracas_daggerheart.vocabulary import Ticks

MOST = 12


def begin(fight: Fight, me: Character | None, power: Power) -> None:
    clock = power.feature.countdown
    assert clock is not None
    start = _length(fight, me, power)
    owner = me.id if me else None
    add(
        fight, Countdown(power.feature.name, start, start, clock.ticks, clock.loop, owner, power.id)
    )


def _length(fight: Fight, me: Character | None, power: Power) -> int:
    assert power.feature.countdown is not None
    dice = power.feature.countdown.start
    return max(1, fight.roll(dice, "Countdown", me).total if dice.terms else dice.bonus)


def add(fight: Fight, countdown: Countdown) -> None:
    fight.flow.countdowns.append(countdown)
    fight.note(f"The countdown {countdown.name} starts at {countdown.start}")


def ticks_for(kind: Ticks, rolled: Outcome, *, attack: bool) -> int:
    if kind == "progress":
        return 3 if rolled.critical else rolled.success * (1 + rolled.with_hope)
    if kind == "consequence":
        return 2 * (not rolled.success) + (not rolled.with_hope)
    return int({"standard": True, "attack": attack, "fear": not rolled.with_hope}.get(kind, False))


def after_roll(fight: Fight, running: list[Countdown], rolled: Outcome, *, attack: bool) -> None:
    """`running` leaves out any that the action itself has started."""
    for countdown in running:
        tick(fight, countdown, ticks_for(countdown.ticks, rolled, attack=attack))


def wounded(fight: Fight, owner: Character, marked: int) -> None:
    for countdown in list(fight.flow.countdowns):
        if countdown.ticks == "wounds" and countdown.owner == owner.id:
            tick(fight, countdown, marked)


def live(fight: Fight) -> list[Countdown]:
    """Ruling: a creature's countdown stops with it."""
    return [
        each
        for each in fight.flow.countdowns
        if each.owner is None or fight.by_id[each.owner].state == "up"
    ]


def tick(fight: Fight, countdown: Countdown, by: int) -> None:
    if not by or countdown not in live(fight):
        return
    countdown.left = max(0, countdown.left - by)
    if countdown.left:
        fight.note(f"{countdown.name} ticks to {countdown.left}")
        return
    owner, place = fight.by_id.get(countdown.owner or ""), scene(fight).environment
    kit = owner.kit if owner else place.kit if place else None
    power = kit.powers.get(countdown.power) if kit else None
    fight.note(f"The countdown {countdown.name} triggers", owner, ruling=power is None)
    if countdown.loop == "loop" and power and power.feature.countdown:
        countdown.start = _length(fight, owner, power)
    countdown.start += {"growing": 1, "shrinking": -1}.get(countdown.loop, 0)
    countdown.left = countdown.start
    if countdown.loop == "once" or not countdown.start:
        fight.flow.countdowns.remove(countdown)
    if power:
        steps.run(aims.aimed(fight, owner, power))
