"""The game master's own actions: the environment, narrated moves, countdowns and falls."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.offers import Offer, Order, Setting, Targets
from fracas.questions import Option
from fracas_daggerheart import (
    actions,
    conditions,
    countdowns,
    harm,
    moves,
    resources,
    rests,
    spotlight,
)
from fracas_daggerheart.state import Blow, Character, Countdown, Fight, scene
from fracas_daggerheart.vocabulary import Loop, Ticks

_TICKS: dict[Ticks, str] = {
    "standard": "1 with each action roll",
    "progress": "Dynamic: progress",
    "consequence": "Dynamic: consequence",
    "manual": "When the GM says",
}
_LOOPS: dict[str, Loop] = {loop: loop for loop in get_args(Loop)}
_FALLS = {"very-close": "1d10+3", "close": "1d20+5", "far": "1d100+15"}
_STARTS = tuple(Option(str(n), str(n)) for n in dict.fromkeys((4, *range(1, 21))))


def _up(target: Character) -> str:
    return "" if target.state == "up" else "unconscious"


def offers(fight: Fight) -> Iterator[Offer[Any]]:
    flow = fight.flow
    yield moves.interrupt_offer(fight)
    yield Offer(
        "narrate",
        "Narrated move",
        partial(_narrate, fight),
        cost="GM move" if flow.gm and flow.free else "1 Fear",
        why_not=actions.why_no_gm_move(fight),
        icon="scroll-unfurled",
        text="Change the story in place of spotlighting an adversary.",
        settings=(Setting("what", "What happens"),),
        group="Fear",
    )
    if any(_cast_by_heroes(fight, each) for each in fight.creatures):
        yield Offer(
            "end-effect",
            "End a hero’s effect",
            partial(_end_effect, fight),
            cost="1 Fear",
            aim=Targets(lambda c: "" if _cast_by_heroes(fight, c) else "under no hero’s effect"),
            why_not="" if fight.state.pools["fear"] else "the GM has no Fear",
            icon="breaking-chain",
            text="End a temporary effect that a hero has put on a creature.",
            group="Fear",
        )
    if place := scene(fight).environment:
        for power in place.kit.actions:
            yield actions.environment_offer(fight, power)
    yield Offer(
        "countdown",
        "Start a countdown",
        partial(_start, fight),
        why_not="too many are running" if len(flow.countdowns) >= countdowns.MOST else "",
        icon="hourglass",
        text="It is shown beside Fear, and ticks by itself.",
        settings=(
            Setting("name", "Name"),
            Setting("start", "Starts at", _STARTS),
            Setting("ticks", "Ticks", tuple(Option(*each) for each in _TICKS.items())),
            Setting("loop", "Then", tuple(Option(loop, loop.title()) for loop in _LOOPS)),
        ),
        group="Countdowns",
    )
    if live := countdowns.live(fight):
        names = tuple(Option(str(n), each.name) for n, each in enumerate(live, 1))
        by = (*(Option(str(n), f"By {n}") for n in (1, 2, 3)), Option("away", "Remove it"))
        yield Offer(
            "tick",
            "Tick a countdown",
            partial(_tick, fight),
            icon="hourglass",
            text="Advance it by hand, or take it away.",
            settings=(Setting("which", "Countdown", names), Setting("by", "Tick", by)),
            group="Countdowns",
        )
    heights = tuple(Option(key, key.replace("-", " ").title(), d) for key, d in _FALLS.items())
    yield Offer(
        "fall",
        "Fall",
        partial(_fall, fight),
        aim=Targets(_up),
        icon="falling",
        text="Physical damage by the height.",
        settings=(Setting("height", "From", heights),),
        group="The table",
    )
    yield Offer(
        "new-session",
        "New session",
        lambda _: rests.new_session(fight),
        icon="sunrise",
        text="Once-a-session features and Tag Team rolls come back, and Rally Dice lapse.",
        group="The table",
    )


def _narrate(fight: Fight, order: Order[Any]) -> None:
    spotlight.gm_move(fight)
    fight.note(order.setting("what") or "The GM makes a move", ruling=True)


def _cast_by_heroes(fight: Fight, target: Character) -> list[Effect]:
    return [
        effect
        for effect in fight.state.effects
        if effect.target == target.id
        and effect.source
        and fight.by_id[effect.source].stats.is_hero
        and (rule := conditions.rule_of(effect))
        and "cleared" in rule.until
    ]


def _end_effect(fight: Fight, order: Order[Any]) -> None:
    resources.spend_fear(fight)
    for effect in _cast_by_heroes(fight, order.target)[-1:]:
        conditions.end_with_its_fellows(fight, effect)


def _start(fight: Fight, order: Order[Any]) -> None:
    name, start = order.setting("name") or "Countdown", int(order.setting("start"))
    ticks = next(kind for kind in _TICKS if kind == order.setting("ticks"))
    countdowns.add(fight, Countdown(name, start, start, ticks, _LOOPS[order.setting("loop")]))


def _tick(fight: Fight, order: Order[Any]) -> None:
    countdown = countdowns.live(fight)[int(order.setting("which")) - 1]
    if order.setting("by") == "away":
        fight.flow.countdowns.remove(countdown)
        fight.note(f"The countdown {countdown.name} is taken away")
    else:
        countdowns.tick(fight, countdown, int(order.setting("by")))


def _fall(fight: Fight, order: Order[Any]) -> None:
    amount = fight.roll(Dice.parse(_FALLS[order.setting("height")]), "Falling", order.target).total
    harm.deal(fight, Blow(None, order.target, amount=amount))
