"""Taking damage: Grit, Bloodied, Death's Door and its saves."""

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.questions import NO, Option, Question
from fracas_dc20 import checks, economy
from fracas_dc20.statblocks import Attribute
from fracas_dc20.state import DEATH_SAVES, FATAL_FAILURES, Combatant, Fight

_DEATH_SAVE_DC = 10


def on_deaths_door(me: Combatant) -> bool:
    return not me.pools["hp"] and me.present


def is_fatal(target: Combatant, amount: int) -> bool:
    """Damage alone never kills a hero."""
    return not target.present or (not target.stats.is_hero and amount >= target.pools["hp"])


def harm(
    fight: Fight, target: Combatant, amount: int, by: Combatant | None, note: str = ""
) -> None:
    if on_deaths_door(target):
        fight.note(f"{target.name} is on Death’s Door, where damage does nothing more", by)
        return
    if (
        amount
        and target.present
        and target.pools.get("grit")
        and (cut := _grit(fight, target, amount))
    ):
        note = f"{note + ': ' if note else ''}{amount}, less {cut} for Grit"
        amount = max(0, amount - cut)
    if target.present:
        fight.hurt(target, amount, by, note=note)
        settle(fight, target, by)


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
    roll = checks.roll(fight, me, "Death Save", [Modifier(better.title(), scores.of(better))])
    if roll.total >= _DEATH_SAVE_DC:
        roll.judge("DC", _DEATH_SAVE_DC, "success", "success")
        return
    roll.judge("DC", _DEATH_SAVE_DC, "failure", "failure")
    if on_deaths_door(me):
        failed = FATAL_FAILURES - me.pools[DEATH_SAVES] + 1
        phrase = f"has failed {failed} of {FATAL_FAILURES} Death Saves, and loses 1 maximum AP"
        fight.change(me, DEATH_SAVES, -1, phrase)
        settle(fight, me)


def settle(fight: Fight, me: Combatant, by: Combatant | None = None) -> None:
    """Bring life and death into line with the pools."""
    pools, hero = me.pools, me.stats.is_hero
    hp = pools["hp"]
    if hero and hp:
        pools[DEATH_SAVES] = FATAL_FAILURES
    most = economy.max_ap(me)
    pools["ap"] = min(pools["ap"], most)
    alive = bool(hp or (hero and pools[DEATH_SAVES] and most))
    fight.set_state(me, "up" if alive else "dead", by)
