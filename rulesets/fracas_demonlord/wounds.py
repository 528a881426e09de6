"""Damage, healing, and the fate rolls of the incapacitated."""

from fracas.dice import Dice
from fracas.effects import Status, Until
from fracas.narration import count
from fracas_demonlord import fortune
from fracas_demonlord.state import ROUND_END, Character, Fight, Harmed, hooks

_D3, _D6 = Dice.of(1, 3), Dice.of(1, 6)
_ROUNDS_A_MINUTE = 6
_FATE_ROLLS = 3
FATES = ("disabled", "dying")


def harm(
    fight: Fight, target: Character, amount: int, by: Character | None, note: str = ""
) -> None:
    """Deal one blow."""
    if not target.present:
        return
    fight.hurt(target, amount, by, note=note)
    if amount:
        if not target.pools["hp"]:
            _fell(fight, target, amount, by)
        hooks.fire(fight, Harmed(target))


def _fell(fight: Fight, target: Character, amount: int, by: Character | None) -> None:
    if target.state == "down" or not target.stats.is_hero:
        fight.set_state(target, "dead", by)
    elif amount >= target.stats.health:
        fight.set_state(target, "dead", by, "is killed outright")
    else:
        _incapacitate(fight, target, by)


INJURED = Status(
    "Injured",
    "Its damage is half its Health or more. This is no penalty.",
    "bleeding-wound",
    lambda me: me.pools["hp"] * 2 <= me.stats.health,
)


def _incapacitate(fight: Fight, me: Character, by: Character | None) -> None:
    fight.set_state(me, "down", by, "is incapacitated")
    me.fate_rolls = 0
    fight.apply(me, "prone")
    fight.apply(me, "disabled")


def heal(fight: Fight, me: Character, amount: int, by: Character | None = None) -> None:
    if me.present:
        fight.restore(me, amount, me.stats.health, by)
        reconcile(fight, me)


def worth_of_healing(me: Character, amount: int) -> float:
    """For the app: a scratch can wait, and getting a friend up is worth a turn of theirs."""
    if me.state == "down":
        return amount + 8 if amount else 0
    return min(amount, me.stats.health - me.pools["hp"]) if INJURED.holds(me) else 0


def reconcile(fight: Fight, me: Character) -> None:
    if me.pools["hp"] and me.state != "up":
        fight.set_state(me, "up", phrase="is back in the fight")
        fight.clear(me, "disabled")
        fight.clear(me, "dying")
        for effect in fight.effects_on(me, "unconscious"):
            if "fate" in effect.params:
                fight.end(effect)
    elif not me.pools["hp"] and me.state == "up":
        if me.stats.is_hero:
            _incapacitate(fight, me, None)
        else:
            fight.set_state(me, "dead")


def roll_fate(fight: Fight, me: Character) -> None:
    if "dying" not in me.conditions and "disabled" not in me.conditions:
        return
    fight.acted(me, "Fate")
    roll = fight.roll(_D6, "Fate roll", me)
    for friend in (me, *fight.allies(me)):
        if roll.total < 6:
            fortune.raise_a_six(fight, friend, roll, "fate", worth_it=1 if friend is me else 5)
    if "dying" in me.conditions:
        if roll.total == 1:
            roll.judge("", None, "death", "failure")
            me.pools["hp"] = 0
            fight.set_state(me, "dead")
        elif roll.total == 6:
            roll.judge("", None, "no longer dying", "success")
            _pass(fight, me, "dying", "disabled")
        else:
            roll.judge("", None, "still dying", "")
    elif "disabled" not in me.conditions:  # the game master stepped in as the die was rolled
        return
    elif roll.total == 1:
        roll.judge("", None, "dying", "failure")
        _pass(fight, me, "disabled", "dying")
    elif roll.total == 6:
        roll.judge("", None, "recovers", "success")
        come_round(fight, me)
    else:
        me.fate_rolls += 1
        roll.judge("", None, f"still disabled ({me.fate_rolls} of {_FATE_ROLLS})", "")
        if me.fate_rolls >= _FATE_ROLLS:
            hours = count(fight.roll(_D3, "Hours unconscious", me).total, "hour")
            fight.note(f"{me.name} will live, but is out for {hours} unless healed", me)
            _pass(fight, me, "disabled", "unconscious")


def come_round(fight: Fight, me: Character) -> None:
    heal(fight, me, 1)
    fight.apply(me, "impaired", until=Until(ROUND_END, count=_ROUNDS_A_MINUTE))


def impose_fate(fight: Fight, me: Character, kind: str) -> None:
    """By the game master's hand. Only the incapacitated are disabled or dying, and never both."""
    if me.state == "up":
        fight.hurt(me, me.pools["hp"], None)
        _incapacitate(fight, me, None)
    if kind not in me.conditions:
        fight.clear(me, "unconscious")
        _pass(fight, me, "dying" if kind == "disabled" else "disabled", kind)


def lift_fate(fight: Fight, me: Character, kind: str) -> None:
    """By the game master's hand: one step back towards life, as a fate roll of 6 would be."""
    if kind == "dying":
        _pass(fight, me, "dying", "disabled")
    else:
        come_round(fight, me)


def _pass(fight: Fight, me: Character, old: str, new: str) -> None:
    me.fate_rolls = 0
    fight.clear(me, old)
    fight.apply(me, new, fate=1)
