"""Moving a creature by magic: blinking, teleporting and Telekinesis."""

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.geometry.grid import Footprint, distance
from fracas.movement import no_room, spread
from fracas.offers import Setting
from fracas.questions import Option
from fracas_bx import wounds
from fracas_bx.state import Combatant, Fight, Result
from fracas_bx.steps import Use

_ARRIVAL = {"exact": (95, 99), "moderate": (80, 90), "scant": (50, 75)}
"""The highest d% that arrives safely, and the highest that is not underground."""
KNOWN = Setting(
    "known",
    "The place is known",
    (
        Option("exact", "Exactly: studied in person"),
        Option("moderate", "Moderately: often visited"),
        Option("scant", "Scantly: seen once or twice"),
    ),
)
WAY = Setting(
    "way",
    "Move it",
    (Option("up", "Up, to drop it"), Option("away", "Away"), Option("toward", "Toward the caster")),
)
_TELEKINESIS_FEET, _TELEKINESIS_ROUNDS = 20, 6


def put(fight: Fight, me: Combatant, other: Combatant, squares: int, sign: int = 1) -> None:
    """Put it as far from the other as that many squares allow, in sight of where it was; or with
    a sign of -1, as near."""
    grid = fight.board.grid
    most = distance(me, other) + squares

    def rank(at: tuple[int, int]) -> tuple[int, int]:
        there = Footprint(at, me.size)
        return -sign * min(most, distance(there, other)), spread(at, me.at)

    places = sorted(grid.unpack(grid.around(me, squares, me.size)), key=rank)
    for at in places if not fight.theater and me.id not in fight.state.inside else ():
        if at == me.at or (not no_room(fight, me, at) and fight.sees(me, Footprint(at, me.size))):
            fight.place(me, at)
            return


def blink(fight: Fight, use: Use, target: Combatant) -> None:
    if use.me.present:
        put(fight, use.me, target, 2 * int(fight.roll(Dice.of(1, 4), "Blink", use.me).total))


def teleport(fight: Fight, use: Use, _: Combatant) -> None:
    me = use.me
    if not fight.theater and (use.cell is None or no_room(fight, me, use.cell)):
        fight.note(f"{me.name} finds no room there", me)
        return
    for kind in ("swallowed", "carried", "webbed", "grabbed", "constricted"):
        wounds.lift(fight, me, kind)
    if fight.theater or use.cell is None:
        fight.note(f"{me.name} reappears elsewhere", me)
        fight.seat(me)
    else:
        fight.place(me, use.cell, me)


def depart(fight: Fight, use: Use, target: Combatant) -> None:
    wounds.lift(fight, target, "concentrating")
    fight.set_state(target, "fled", use.me, "is sent far away")
    wounds.release_holds(fight)


def _survives_arrival(fight: Fight, use: Use, target: Combatant) -> bool:
    safe, above = _ARRIVAL[use.choice or "exact"]
    roll = fight.roll(Dice.of(1, 100), "Arrival", use.me)
    result = "safe" if roll.total <= safe else "too high" if roll.total <= above else "too low"
    roll.judge("at most", safe, result, "success" if result == "safe" else "failure")
    if result == "too low":
        wounds.land(fight, Result("slay", use.me.id, target.id, kind="reappears underground"))
    elif result == "too high":
        height = 10 * fight.roll(Dice.of(1, 10), "Tens of feet too high", use.me).total
        wounds.fall(fight, target, height, use.me)
    return target.present


def risky_teleport(fight: Fight, use: Use, target: Combatant) -> None:
    teleport(fight, use, target)
    _survives_arrival(fight, use, target)


def far_teleport(fight: Fight, use: Use, target: Combatant) -> None:
    if _survives_arrival(fight, use, target):
        depart(fight, use, target)


def lift(fight: Fight, use: Use, target: Combatant) -> None:
    terms: dict[str, int | str] = {"way": use.choice or "up", "level": use.me.level, "held": 1}
    wounds.deal(fight, Result("apply", use.me.id, target.id, _TELEKINESIS_ROUNDS, "lifted", terms))


def carry(fight: Fight, effect: Effect) -> None:
    """One round of Telekinesis."""
    me, caster = fight.by_id[effect.target], fight.by_id.get(effect.source or "")
    way = effect.params.get("way", "up")
    if way == "up" or caster is None:
        height = effect.params["height"] = int(effect.params.get("height", 0)) + _TELEKINESIS_FEET
        fight.note(f"{me.name} hangs {height} ft in the air", caster)
    else:
        put(fight, me, caster, _TELEKINESIS_FEET // 5, 1 if way == "away" else -1)
