"""What follows the last Hit Point: defeat for an adversary, a death move for a hero."""

from fracas.dice import Dice
from fracas.questions import NO, Option, Question
from fracas_daggerheart import aims, conditions, duality, reactions, resources, steps
from fracas_daggerheart.statblocks import Hero
from fracas_daggerheart.state import Blow, Character, Fight

_MOVES = (
    Option("avoid-death", "Avoid Death", "Fall unconscious, and risk a scar"),
    Option("risk-it-all", "Risk It All", "Hope higher: fight on. Fear higher: die"),
    Option("blaze-of-glory", "Blaze of Glory", "One last critical success, then die"),
)


def fall_if_spent(fight: Fight, target: Character, by: Character | None) -> None:
    if target.pools["hp"] or target.state != "up":
        return
    if not isinstance(target.stats, Hero):
        fight.set_state(target, "dead", by, "is defeated")
        conditions.lapse(fight, "source-defeated", target)
        reactions.fire(fight, "defeated", target, by, Blow(by, target))
        reactions.fire_around(fight, "ally-defeated", target, Blow(by, target))
        return
    if (key := f"{target.id} dying") in fight.flow.busy:  # hurt again in a Blaze of Glory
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
        fight.flow.busy.append(key)
        _blaze_of_glory(fight, target)
        fight.flow.busy.remove(key)
    if target.state != "up":
        conditions.lapse(fight, "source-defeated", target)


def _avoid_death(fight: Fight, me: Character, hero: Hero, by: Character | None) -> None:
    fight.set_state(me, "down", by, "falls unconscious")
    roll = fight.roll(Dice.of(1, 12, label="Hope"), "Avoid Death", me)
    if roll.total > hero.level:
        roll.judge("level", hero.level, "no scar", "success")
        return
    roll.judge("level", hero.level, "a scar", "failure")
    if resources.hope_slots(me):  # the game master may have brought back one who had retired
        fight.change(me, "scars", 1, "gains a scar, and loses a Hope slot for good")
    me.pools["hope"] = min(me.pools["hope"], resources.hope_slots(me))
    if resources.hope_slots(me) <= 0:
        fight.set_state(me, "fled", None, "has no Hope slots left, and retires")


def _risk_it_all(fight: Fight, me: Character, by: Character | None) -> None:
    roll, stats = fight.roll(duality.DUALITY, "Risk It All", me), me.kit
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
    resources.gain(fight, me, "hp", wounds, me)
    resources.gain(fight, me, "stress", stress)


def _blaze_of_glory(fight: Fight, me: Character) -> None:
    """Any one action that has someone to reach. It rolls no Duality Dice."""
    able = {
        power.id: power
        for power in me.kit.actions
        if power.feature.rolls
        and not reactions.why_not_use(fight, me, power)
        and aims.candidates(fight, me, power)
    }
    if able:
        options = (*(Option(key, p.feature.name) for key, p in able.items()), Option(NO, "Nothing"))
        text = "The last action is a critical success."
        question = Question("blaze", "Blaze of Glory", text, options, options[0].id)
        if power := able.get(fight.ask(me, question)):
            use = aims.aimed(fight, me, power)
            use.blaze = True
            fight.acted(me, power.feature.name, use.targets)
            reactions.spend(fight, me, power)
            steps.run(use)
    fight.set_state(me, "dead", me, "dies in a blaze of glory")
