"""Attack rolls on the matrix, missile ranges and cover, damage, and a ghoul's touch."""

from functools import lru_cache

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import Body, distance
from fracas.geometry.sight import Cover
from fracas.narration import signed
from fracas.offers import Preview
from fracas.questions import Option, Question
from fracas_bx import tables, traits, wounds
from fracas_bx.statblocks import Attack, Character, MonsterAttack
from fracas_bx.state import ArmourTested, AttackMade, Blow, Combatant, Fight, Strike, hooks

_D20 = Dice.of(1, 20)
_COVER = {Cover.HALF: -2, Cover.THREE_QUARTERS: -4}
_NEW_TARGETS_OFFERED = 8


def out_of_reach(fight: Fight, place: Body, attack: Attack, target: Combatant) -> str:
    if attack.ranges and distance(place, target) <= 1:
        return "too close for a missile (it must be more than 5 ft away)"
    return fight.out_of_reach(place, target, attack.reach)


def armour_class(fight: Fight, target: Combatant, attacker: Combatant) -> int:
    stats = target.stats
    bonuses = hooks.modifiers(fight, ArmourTested(attacker, target))
    found = stats.ac - sum(bonus.value for bonus in bonuses)
    if isinstance(stats, Character) and stats.shield:
        hands_full = any(target.attack(used).two_handed for used in target.used)
        found += hands_full or "retreating" in target.conditions
    return found


def _strength(me: Combatant, attack: Attack) -> list[Modifier]:
    stats = me.stats
    if isinstance(stats, Character) and stats.melee_modifier and not attack.ranges:
        return [Modifier("STR", stats.melee_modifier)]
    return []


def _modifiers(
    fight: Fight, me: Combatant, place: Body, attack: Attack, target: Combatant
) -> list[Modifier]:
    found = _strength(me, attack)
    if ranges := attack.ranges:
        if isinstance(me.stats, Character) and me.stats.missile_modifier:
            found.append(Modifier("DEX", me.stats.missile_modifier))
        feet = distance(place, target) * tables.FEET_A_SQUARE
        if feet <= ranges.short:
            found.append(Modifier("Short range", 1))
        elif feet > ranges.medium:
            found.append(Modifier("Long range", -1))
        if penalty := _COVER.get(fight.cover(place, target)):
            found.append(Modifier("Cover", penalty))
    return found + hooks.modifiers(fight, AttackMade(me, target, attack))


def _hits(natural: int, total: int, needed: int) -> bool:
    return natural == 20 or (natural != 1 and total >= needed)


@lru_cache(maxsize=1024)
def _chance(bonus: int, needed: int) -> float:
    return odds.expected(_D20, lambda natural: _hits(natural, natural + bonus, needed))


def preview(fight: Fight, me: Combatant, place: Body, attack: Attack, target: Combatant) -> Preview:
    dice = attack.damage + sum(modifier.value for modifier in _strength(me, attack))
    mean = max(1, odds.mean(dice))
    if target.helpless and not attack.ranges:
        return Preview(1.0, mean, f"Helpless: no roll needed · {dice}")
    modifiers, ac = _modifiers(fight, me, place, attack, target), armour_class(fight, target, me)
    bonus = sum(modifier.value for modifier in modifiers)
    needed = tables.attack_matrix(me.stats.thac0, ac)
    chance = _chance(bonus, needed)
    summary = f"{signed(bonus)}, needing {needed} for AC {ac} · {dice}"
    return Preview(chance, chance * mean, summary, modifiers)


def _roll_to_hit(fight: Fight, me: Combatant, attack: Attack, target: Combatant) -> bool:
    if target.helpless and not attack.ranges:
        fight.note(f"{target.name} is helpless, and is hit with no roll", me)
        return True
    fight.attacks += 1
    modifiers, ac = _modifiers(fight, me, me, attack, target), armour_class(fight, target, me)
    roll = fight.roll(_D20, "Attack", me, modifiers, target=target)
    needed = tables.attack_matrix(me.stats.thac0, ac)
    hit = _hits(roll.natural, roll.total, needed)
    roll.judge(
        f"AC {ac}, needing", needed, "hit" if hit else "miss", "success" if hit else "failure"
    )
    return hit


def _paralysis(fight: Fight, me: Combatant, turns: Dice, target: Combatant) -> int:
    """The rounds for which the touch paralyses, if it does."""
    if not target.able or any(b.paralysis and b.target == target.id for b in fight.flow.held):
        return 0
    if traits.immune_to_ghouls(target):
        fight.note(f"{target.name} is immune to the paralysis", target)
        return 0
    roll, needed = fight.roll(_D20, "Saving throw", target), target.stats.saves.paralysis
    saved = roll.total >= needed
    roll.judge(
        "Paralysis", needed, "saved" if saved else "failed", "success" if saved else "failure"
    )
    if saved:
        return 0
    return max(1, fight.roll(turns, "Turns of paralysis", me).total) * tables.ROUNDS_A_TURN


def make(fight: Fight, me: Combatant, attack: Attack, target: Combatant, *, tied: bool) -> None:
    """Make one attack. On `tied` initiative what it does is held back."""
    fight.acted(me, attack.name, [target])
    if not _roll_to_hit(fight, me, attack, target):
        return
    damage = max(1, fight.roll(attack.damage, "Damage", me, _strength(me, attack)).total)
    blow = Blow(me.id, target.id, damage)
    if isinstance(attack, MonsterAttack) and attack.paralysis and damage < target.pools["hp"]:
        blow.paralysis = _paralysis(fight, me, attack.paralysis, target)
    if tied:
        fight.flow.held.append(blow)
    else:
        wounds.land(fight, blow)


def resolve(fight: Fight, me: Combatant, strike: Strike, *, tied: bool) -> None:
    """Make a declared attack, on another foe if its own target is gone or out of reach."""
    attack, target = me.attack(strike.attack), fight.by_id[strike.target]
    if target.present and (strike.waived or not out_of_reach(fight, me, attack, target)):
        make(fight, me, attack, target, tied=tied)
        return
    why = f"{target.name} is " + (
        out_of_reach(fight, me, attack, target) if target.present else "out of the fight"
    )
    others = [foe for foe in fight.enemies(me) if not out_of_reach(fight, me, attack, foe)]
    if not others:
        fight.note(f"{me.name} loses the attack: {why}", me)
        return
    fight.note(f"{me.name} turns on another foe: {why}", me)
    target = _new_target(fight, me, attack, others, why)
    if me.able and target.present:
        make(fight, me, attack, target, tied=tied)


def _new_target(
    fight: Fight, me: Combatant, attack: Attack, foes: list[Combatant], why: str
) -> Combatant:
    foes.sort(key=lambda foe: (foe.helpless, distance(me, foe), foe.pools["hp"]))
    if len(foes) == 1 or not fight.tape:
        return foes[0]
    options = []
    for foe in foes[:_NEW_TARGETS_OFFERED]:
        chance = preview(fight, me, me, attack, foe).chance
        options.append(Option(foe.id, f"{foe.name} ({foe.pools['hp']} hp, {chance:.0%} to hit)"))
    text = f"{why}. Whom does {me.name} attack instead?"
    question = Question("new-target", "New target", text, tuple(options), foes[0].id)
    return fight.by_id[fight.ask(me, question)]
