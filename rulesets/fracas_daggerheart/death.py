"""What follows the last Hit Point: defeat for an adversary, a death move for a hero."""

from fracas.dice import Dice
from fracas.questions import NO, Option, Question
from fracas_daggerheart import damage, resources
from fracas_daggerheart.duality import DUALITY
from fracas_daggerheart.statblocks import SQUARES, Hero
from fracas_daggerheart.state import Character, Fight

_MOVES = (
    Option("avoid-death", "Avoid Death", "Fall unconscious, and risk a scar"),
    Option("risk-it-all", "Risk It All", "Hope higher: fight on. Fear higher: die"),
    Option("blaze-of-glory", "Blaze of Glory", "One last critical strike, then die"),
)


def harm(
    fight: Fight,
    target: Character,
    amount: int,
    kind: str,
    by: Character | None,
    *,
    direct: bool = False,
) -> None:
    """Deal damage, with all that follows from it."""
    damage.mark_hit_points(fight, target, amount, kind, by, direct=direct)
    _fall_if_spent(fight, target, by)


def strain(fight: Fight, me: Character) -> None:
    """Mark a Stress, or a Hit Point if there is no Stress left to mark."""
    if me.pools["stress"]:
        resources.mark_stress(fight, me, 1)
    else:
        fight.change(me, "hp", -1, "has no Stress left, and marks {} HP")
        _fall_if_spent(fight, me, None)


def _fall_if_spent(fight: Fight, target: Character, by: Character | None) -> None:
    if target.pools["hp"] or target.state != "up":
        return
    if not isinstance(target.stats, Hero):
        fight.set_state(target, "dead", by, "is defeated")
        return
    text = f"{target.name} has marked their last Hit Point."
    move = fight.ask(target, Question("death-move", "Death move", text, _MOVES, "avoid-death"))
    if target.pools["hp"]:  # the game master healed them instead
        return
    if move == "avoid-death":
        _avoid_death(fight, target, target.stats, by)
    elif move == "risk-it-all":
        _risk_it_all(fight, target, by)
    else:
        _blaze_of_glory(fight, target, target.stats)


def _avoid_death(fight: Fight, me: Character, hero: Hero, by: Character | None) -> None:
    fight.set_state(me, "down", by, "falls unconscious")
    roll = fight.roll(Dice.of(1, 12, label="Hope"), "Avoid Death", me)
    if roll.total > hero.level:
        roll.judge("level", hero.level, "no scar", "success")
        return
    roll.judge("level", hero.level, "a scar", "failure")
    fight.change(me, "scars", 1, "gains a scar, and loses a Hope slot for good")
    me.pools["hope"] = min(me.pools["hope"], resources.hope_slots(me))
    if resources.hope_slots(me) <= 0:
        fight.set_state(me, "fled", None, "has no Hope slots left, and retires")


def _risk_it_all(fight: Fight, me: Character, by: Character | None) -> None:
    roll, stats = fight.roll(DUALITY, "Risk It All", me), me.stats
    hope, fear = (part.value for part in roll.parts)
    if fear > hope:
        roll.judge("", None, "Fear is higher", "failure")
        fight.set_state(me, "dead", by)
        return
    if hope == fear:
        roll.judge("", None, "matching dice", "critical")
        wounds, stress = stats.hp, stats.stress
    else:
        roll.judge("", None, "Hope is higher", "success")
        wounds = min(hope, stats.hp)
        least = max(1, min(wounds, hope - (stats.stress - me.pools["stress"])))
        if least < wounds:
            splits = tuple(
                Option(str(n), f"{n} HP, {hope - n} Stress") for n in range(wounds, least - 1, -1)
            )
            text = f"Share {hope} between Hit Points and Stress."
            wounds = int(fight.ask(me, Question("split", "Clear", text, splits, str(wounds))))
        stress = hope - wounds
    fight.restore(me, wounds, stats.hp, me)
    resources.clear_stress(fight, me, stress)


def _blaze_of_glory(fight: Fight, me: Character, hero: Hero) -> None:
    strikes = {
        enemy.id: (enemy, weapon)
        for weapon in reversed(hero.weapons)
        for enemy in fight.enemies(me)
        if enemy.pools["hp"] and not fight.out_of_reach(me, enemy, SQUARES[weapon.range])
    }
    options = [Option(key, enemy.name, weapon.name) for key, (enemy, weapon) in strikes.items()]
    if options:
        text = "Whom does the last strike hit?"
        choices = (*options, Option(NO, "Nobody"))
        question = Question("blaze", "Blaze of Glory", text, choices, options[0].id)
        if strike := strikes.get(fight.ask(me, question)):
            enemy, weapon = strike
            dice = weapon.damage.times(hero.proficiency)
            harm(fight, enemy, damage.roll_damage(fight, me, dice, critical=True), weapon.type, me)
    fight.set_state(me, "dead", me, "dies in a blaze of glory")
