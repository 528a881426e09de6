"""Short and Long Rests."""

from pydantic import Field

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.models import Model
from fracas.ruleset import Activity, NoValues
from fracas_dnd5e import damage
from fracas_dnd5e.state import Combatant, Fight


class ShortRest(Model):
    hit_dice: int = Field(
        default=20,
        ge=0,
        le=200,
        title="Most Hit Point Dice each",
        description="Each creature stops sooner once it is at full Hit Points",
    )


def _make_camp(fight: Fight) -> list[Combatant]:
    """Ruling: the party waits for anyone at 0 HP to wake, and picks up what it threw."""
    resting = [me for me in fight.creatures if me.present]
    for me in resting:
        if not me.pools["hp"]:
            damage.heal(fight, me, 1, None)
        for action in me.stats.actions:
            if count := action.carried:
                fight.change(me, action.id, count, f"recovers {{}} × {action.name}", maximum=count)
    return resting


def _short_rest(fight: Fight, values: ShortRest) -> None:
    for me in _make_camp(fight):
        if not me.stats.hit_dice:
            continue
        die = Dice.of(1, me.stats.hit_dice.terms[0].sides)
        constitution = Modifier("Constitution", me.stats.modifier("con"))
        for _ in range(min(values.hit_dice, me.pools["hit-dice"])):
            if me.pools["hp"] == me.stats.hp:
                break
            me.pools["hit-dice"] -= 1
            roll = fight.roll(die, "Hit Point Die", me, [constitution])
            damage.heal(fight, me, max(1, roll.total), me)


def _long_rest(fight: Fight, _: NoValues) -> None:
    for me in _make_camp(fight):
        if me.pools["hp"] < me.stats.hp:
            damage.heal(fight, me, me.stats.hp, me)
        if count := me.stats.hit_dice_count:
            fight.change(me, "hit-dice", count, "regains {} Hit Point Dice", maximum=count)


RESTS = (
    Activity(
        "short-rest",
        "Short Rest",
        "Spend Hit Point Dice; each heals its roll plus Constitution.",
        _short_rest,
        ShortRest,
    ),
    Activity("long-rest", "Long Rest", "Regain all Hit Points and Hit Point Dice.", _long_rest),
)
