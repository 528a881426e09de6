"""Taking damage in Elorea: Grit, and the three failures of Death's Door."""

from fracas.dice import Dice
from fracas.display import Meter
from fracas.events import Modifier
from fracas.questions import NO, Option, Question
from fracas_dc20 import checks, health
from fracas_dc20.gear import Attribute
from fracas_dc20.profile import Health
from fracas_dc20.statblocks import Block
from fracas_dc20.state import Combatant, Fight

DEATH_SAVES = "death-saves"
"""The pool of Death Saves that a hero has left to fail."""
_FATAL_FAILURES = 3
_DEATH_SAVE_DC = 10


def max_ap(me: Combatant) -> int:
    """Each failed Death Save takes one."""
    return max(0, me.stats.ap - _FATAL_FAILURES + me.pools.get(DEATH_SAVES, _FATAL_FAILURES))


def is_fatal(target: Combatant, amount: int) -> bool:
    """Damage alone never kills a hero."""
    return not target.present or (not target.stats.is_hero and amount >= target.pools["hp"])


def harm(
    fight: Fight, target: Combatant, amount: int, kind: str, by: Combatant | None, note: str = ""
) -> None:
    if health.on_deaths_door(target):
        fight.note(f"{target.name} is on Death’s Door, where damage does nothing more", by)
        return
    gritty = amount and target.present and target.pools.get("grit")
    if gritty and (cut := _grit(fight, target, amount)):
        note = f"{note + ': ' if note else ''}{amount}, less {cut} for Grit"
        amount = max(0, amount - cut)
    health.wound(fight, target, amount, kind, by, note)


def _grit(fight: Fight, me: Combatant, amount: int) -> int:
    """The points are committed first, then rolled together."""
    hp, left = me.pools["hp"], me.pools["grit"]
    # The app spends what a blow will not waste, and more to stay off Death's Door.
    advice = min(left, max(amount // 4, (amount - hp + 2) // 2))
    options = [Option(str(n), f"Spend {n} Grit", f"{n}d6 less damage") for n in range(1, left + 1)]
    question = Question(
        "grit",
        "Grit",
        f"{me.name} is about to take {amount} damage, with {hp} HP and {left} Grit left.",
        (*options, Option(NO, "No")),
        str(advice) if advice else NO,
    )
    if (answer := fight.ask(me, question)) == NO:
        return 0
    spent = -fight.change(me, "grit", -int(answer), "spends {} Grit")
    return fight.roll(Dice.of(spent, 6), "Grit", me).total if spent else 0


def death_save(fight: Fight, me: Combatant) -> None:
    scores = me.stats.attributes
    better: Attribute = "might" if scores.might >= scores.charisma else "charisma"
    check = checks.prepare(fight, me, "", [Modifier(better.title(), scores.of(better))], ("save",))
    passed = checks.judge(check.roll(fight, "Death Save"), "DC", _DEATH_SAVE_DC)
    if not passed and health.on_deaths_door(me):
        failed = _FATAL_FAILURES - me.pools[DEATH_SAVES] + 1
        phrase = f"has failed {failed} of {_FATAL_FAILURES} Death Saves, and loses 1 maximum AP"
        fight.change(me, DEATH_SAVES, -1, phrase)
        settle(fight, me)


def settle(fight: Fight, me: Combatant, by: Combatant | None = None) -> None:
    pools, hero = me.pools, me.stats.is_hero
    hp = pools["hp"]
    if hero and hp:
        pools[DEATH_SAVES] = _FATAL_FAILURES
    most = max_ap(me)
    _daze(fight, me)
    pools["ap"] = min(pools["ap"], max(0, most - me.ap_cut))
    alive = bool(hp or (hero and pools[DEATH_SAVES] and most))
    fight.set_state(me, "up" if alive else "dead", by)


def _daze(fight: Fight, me: Combatant) -> None:
    """Dazed takes 1 AP from a turn that it holds in, and gives it back if it ends in time."""
    in_turn = fight.flow.current == me.id
    dazed = in_turn and "dazed" in me.conditions
    if dazed and not me.ap_cut:
        me.ap_withheld = -fight.change(me, "ap", -1, "is Dazed, and loses {} AP")
    elif in_turn and me.ap_cut and not dazed:
        fight.change(me, "ap", me.ap_withheld, "regains {} AP")
    me.ap_cut = int(dazed)


def _pools(stats: Block) -> dict[str, int]:
    return {DEATH_SAVES: _FATAL_FAILURES} if stats.is_hero else {}


def _meters(fight: Fight, me: Combatant) -> list[Meter]:
    pools, found = me.pools, []
    if "sp" in pools:
        found.append(Meter("sp", "SP", pools["sp"], me.stats.numbers.sp, spendable=True))
    if DEATH_SAVES in pools:
        label = "Failed Death Saves"
        found.append(Meter(DEATH_SAVES, label, pools[DEATH_SAVES], _FATAL_FAILURES, marked=True))
    return found


HEALTH = Health(_pools, _meters, lambda _: 0, harm, settle, max_ap, grit_on_saves=False)
