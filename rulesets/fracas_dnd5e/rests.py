"""Short and Long Rests."""

from pydantic import Field

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.models import Model
from fracas.questions import NO, Option, Question
from fracas.ruleset import Activity, NoValues
from fracas_dnd5e import damage, lasting, numbers, triggers
from fracas_dnd5e.state import Combatant, Fight


class ShortRest(Model):
    hit_dice: int = Field(
        default=20,
        ge=0,
        le=200,
        title="Most Hit Point Dice each",
        description="Each creature stops sooner once it is at full Hit Points",
    )


def _make_camp(fight: Fight, *periods: str, only: Combatant | None = None) -> list[Combatant]:
    """Ruling: the party waits for anyone at 0 HP to wake, and picks up what it threw."""
    resting = [me for me in fight.creatures if me.present and only in (None, me)]
    for me in resting:
        if not me.pools["hp"]:
            damage.heal(fight, me, 1, None)
        for key, pool in me.stats.pools.items():
            whole = pool.per in ("carried", "recharge", "short-rest", "round", "turn", *periods)
            phrase = (
                f"recovers {{}} × {pool.label}"
                if pool.per == "carried"
                else f"regains {{}} {pool.label}"
            )
            fight.change(
                me, key, pool.size if whole else pool.short_rest, phrase, maximum=pool.size
            )
    return resting


def _ask_to_spend(fight: Fight, me: Combatant, sides: int) -> str:
    text = (
        f"{me.pools['hp']} of {numbers.max_hp(fight, me)} HP, and {me.pools['hit-dice']} Hit Point"
        " Dice left."
    )
    options = (
        Option("one", f"Spend one d{sides}", "Then decide again"),
        Option("all", "Spend until healed"),
        Option(NO, "Keep the rest"),
    )
    return fight.ask(me, Question("hit-dice", "Hit Point Dice", text, options, "all"))


def short_rest(fight: Fight, values: ShortRest, only: Combatant | None = None) -> None:
    """Ruling: of mixed Hit Point Dice, the largest are spent first."""
    for me in _make_camp(fight, only=only):
        terms = me.stats.hit_dice.terms if me.stats.hit_dice else ()
        dice = sorted(term.sides for term in terms for _ in range(term.number))
        constitution = Modifier("Constitution", me.stats.modifier("con"))
        answer = ""
        for _ in range(min(values.hit_dice, me.pools.get("hit-dice", 0))):
            if me.pools["hp"] >= numbers.max_hp(fight, me):
                break
            if answer != "all":
                answer = _ask_to_spend(fight, me, dice[me.pools["hit-dice"] - 1])
            if answer == NO:
                break
            me.pools["hit-dice"] -= 1
            roll = fight.roll(
                Dice.of(1, dice[me.pools["hit-dice"]]), "Hit Point Die", me, [constitution]
            )
            damage.heal(fight, me, max(1, roll.total), me)
        triggers.fire(fight, "short-rest", me)


def _long_rest(fight: Fight, _: NoValues) -> None:
    for me in _make_camp(fight, "day"):
        me.max_hp_change = me.temp_hp = 0
        me.memory.pop("drained", None)
        if me.pools["hp"] < (most := numbers.max_hp(fight, me)):
            damage.heal(fight, me, most, None)
        lasting.cure(fight, me, "exhaustion")
        if me.stats.exhaustion:
            me.stats = me.stats.revised(exhaustion=me.stats.exhaustion - 1)
            fight.note(f"{me.name}’s Exhaustion falls to {me.stats.exhaustion}", me)
        triggers.fire(fight, "long-rest", me)


RESTS = (
    Activity(
        "short-rest",
        "Short Rest",
        "Spend Hit Point Dice; each heals its roll plus Constitution.",
        short_rest,
        ShortRest,
    ),
    Activity(
        "long-rest",
        "Long Rest",
        "Regain all Hit Points, Hit Point Dice, slots and uses.",
        _long_rest,
    ),
)
