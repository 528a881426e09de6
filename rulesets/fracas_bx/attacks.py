"""Attack rolls on the matrix, missile ranges and cover, and what a hit does."""

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import Body, distance
from fracas.geometry.sight import Cover
from fracas.narration import signed
from fracas.offers import Preview
from fracas.questions import Option, Question
from fracas_bx import (
    conditions,
    gear,
    powers,
    saving,
    senses,
    steps,
    tables,
    translocation,
    weather,
    wounds,
    zones,
)
from fracas_bx.light import square
from fracas_bx.statblocks import Character
from fracas_bx.state import Combatant, Deed, Fight, Result
from fracas_bx.steps import Use
from fracas_bx.vocabulary import Attack, Perform
from fracas_bx.wounds import Harm

BACKSTAB = "backstab"
TOUCH = Attack.model_construct(name="Touch", qualities=("natural",))
_COVER = {Cover.HALF: -2, Cover.THREE_QUARTERS: -4}
_D6, _D8 = Dice.of(1, 6), Dice.of(1, 8)
_CHARGE_FEET, _SPITTING = 60, 10


def out_of_reach(
    fight: Fight, me: Combatant, place: Body, attack: Attack, target: Combatant
) -> str:
    if fight.state.inside.get(me.id) == target.id:
        return ""
    if (attack.ranges or attack.range > _SPITTING) and distance(place, target) <= 1:
        return "too close for a missile (it must be more than 5 ft away)"
    return "" if fight.theater else fight.out_of_reach(place, target, attack.squares)


def barred(fight: Fight, me: Combatant, attack: Attack, target: Combatant) -> str:
    """Why it may not attack that creature from anywhere."""
    if target is me:
        return "the attacker"
    if "on-the-held" in attack.qualities and target not in gear.holding(fight, me, "grabbed"):
        return "not in its grip"
    if "charmed" in me.conditions and target.side == me.side:
        return "its friend while the charm lasts"
    if unseen := senses.why_unseen(fight, me, target):
        return unseen
    return "" if attack.missile else gear.out_of_melee(fight, me, target)


def _backstabs(fight: Fight, me: Combatant, attack: Attack, target: Combatant, choice: str) -> bool:
    if "thief" not in me.tags or attack.missile:
        return False
    return choice == BACKSTAB or gear.unaware(fight, target, me)


def _damage_modifiers(me: Combatant, attack: Attack) -> list[Modifier]:
    found = [Modifier("Magic", gear.plus(me, attack))]
    if not attack.missile:
        found.append(Modifier("STR", me.modifier("strength")))
    return [each for each in found if each.value]


def _modifiers(
    fight: Fight, me: Combatant, place: Body, attack: Attack, target: Combatant, choice: str
) -> list[Modifier]:
    found, tags, its = _damage_modifiers(me, attack), me.tags, target.tags
    listed: list[tuple[str, int]] = []
    if attack.missile:
        listed += [("DEX", me.modifier("dexterity")), ("Halfling", "halfling" in tags)]
        listed.append(("Rain", -2 * (weather.over(fight, me) == "rain")))
        if not fight.theater:
            feet = distance(place, target) * tables.FEET_A_SQUARE
            if ranges := attack.ranges:
                listed += [
                    ("Short range", feet <= ranges.short),
                    ("Long range", -(feet > ranges.medium)),
                ]
            listed.append(("Cover", _COVER.get(fight.cover(place, target), 0)))
    if "hates-the-sun" in tags:
        listed.append(
            ("Daylight", -(fight.scene.daylight or senses.in_zone(fight, me, "daylight")))
        )
    if attack.qualities:
        tramples = "trample" in attack.qualities or "stampede" in attack.qualities
        clawed = "follows" in attack.qualities and f"claw {target.id}" in me.turn.hits
        listed += [
            ("Trample", 4 * (tramples and "large" not in its)),
            ("Held by a claw", 2 * clawed),
        ]
    listed += [
        ("Back-stab", 4 * _backstabs(fight, me, attack, target, choice)),
        ("Battle rage", 2 * ("rage" in tags and "person" in its and "large" not in its)),
        ("One eye", -2 * ("one-eyed" in tags)),
        ("Dive", 2 * ("dive" in tags and not me.rounds_attacking)),
        ("Displacement", -2 * ("displaced" in its)),
        ("Invisible", -2 * ("unseen" in its and not senses.sees_invisible(fight, me, target))),
    ]
    if fight.state.effects or fight.state.zones:
        found += conditions.modifiers(me.conditions, "hit")
        listed += _circumstances(fight, me, target)
    return found + [Modifier(label, int(value)) for label, value in listed if value]


def _circumstances(fight: Fight, me: Combatant, target: Combatant) -> list[tuple[str, int]]:
    mine, its = me.conditions, target.conditions
    listed = [
        ("Retreating foe", 2 * ("retreating" in its)),
        ("Dozing foe", 2 * ("dozing" in its)),
        ("Protection from Evil", -saving.warded_from(fight, target, me)),
        ("Foe’s eyes averted", 2 * ("averting" in its and powers.gazes(me))),
        ("Eyes averted", -4 * ("averting" in mine and powers.gazes(target))),
        ("Mirror", -("mirror" in mine and "own-gaze" in target.tags)),
        ("Deafened", -4 * gear.deafened(fight, me)),
        ("Holy light", -4 * ("sun-slain" in me.tags and senses.in_zone(fight, me, "daylight"))),
    ]
    for effect in fight.effects_on(me, "nauseated") if mine else ():
        kind = fight.by_id[effect.source].stats.id if effect.source else ""
        close = senses.in_melee_with(fight, me)
        listed.append(("Stench", -2 * any(not kind or foe.stats.id == kind for foe in close)))
    grips = (e.source for e in fight.effects_on(me, "constricted")) if mine else ()
    listed.append(("Tentacles", -sum("grip-hampers" in fight.by_id[s].tags for s in grips if s)))
    return listed


def _needed(fight: Fight, me: Combatant, ac: int) -> int:
    if {"thac0-direct", "ascending-ac"}.intersection(fight.rules.chosen):
        return me.thac0 - ac
    return tables.attack_matrix(me.thac0, ac)


def shown_ac(fight: Fight, ac: int) -> str:
    return f"AC {19 - ac}" if "ascending-ac" in fight.rules.chosen else f"AC {ac}"


def _no_roll(fight: Fight, attack: Attack, target: Combatant) -> bool:
    sure = "no-roll" in target.tags or "on-the-held" in attack.qualities
    return sure or ((target.helpless or "jarred" in target.conditions) and not attack.missile)


def _striking(me: Combatant, attack: Attack) -> bool:
    """Ruling: the spell is on the first weapon that is used after it is cast."""
    if "striking" not in me.conditions or attack.kind or "natural" in attack.qualities:
        return False
    return me.enchanted in ("", gear.weapon_id(attack))


def _dice(fight: Fight, me: Combatant, attack: Attack) -> Dice | None:
    dice = attack.damage
    if dice and "natural" not in attack.qualities:
        if "flat-d6" in fight.rules.chosen and isinstance(me.body, Character) and not attack.kind:
            dice = _D6
        if _striking(me, attack):
            dice += _D6
    return dice + _D8 if dice and "flaming" in me.conditions else dice


def _harm(me: Combatant, attack: Attack) -> Harm:
    magic = gear.plus(me, attack) > 0 or _striking(me, attack)
    oil = attack.kind == "fire" and attack.ranges is not None
    return Harm(attack.kind, magic, "silver" in attack.qualities, weapon=True, oil=oil)


def _doublings(
    fight: Fight, me: Combatant, attack: Attack, target: Combatant, choice: str
) -> list[str]:
    def charged(who: Combatant) -> bool:
        return who.turn.ran * square(fight) >= _CHARGE_FEET

    fresh = "first-charge" in attack.qualities and not me.rounds_attacking
    charges = fresh or "charge" in attack.qualities
    reasons = {
        "Back-stab": _backstabs(fight, me, attack, target, choice),
        "Charge": charges and charged(me),
        "Braced": "brace" in attack.qualities
        and not attack.missile
        and not me.turn.ran
        and charged(target),
        "Swoop": "swoop" in me.tags and "surprised" in target.conditions,
        "Great strength": "mighty" in me.conditions and not attack.missile,
    }
    return [reason for reason, holds in reasons.items() if holds]


def _turned_aside(me: Combatant, attack: Attack, target: Combatant) -> bool:
    small = attack.missile and "boulder" not in attack.qualities and not _harm(me, attack).magic
    return (small and "missile-proof" in target.conditions) or (
        attack.missile and "projected" in target.tags
    )


def preview(
    fight: Fight, me: Combatant, place: Body, attack: Attack, target: Combatant, choice: str = ""
) -> Preview:
    dice, harm, mean = _dice(fight, me, attack), _harm(me, attack), 0.0
    if dice:
        dice += sum(modifier.value for modifier in _damage_modifiers(me, attack))
        mean = max(1, odds.mean(dice)) * attack.times / (1 + wounds.halved(target, harm))
        mean *= 1 + bool(_doublings(fight, me, attack, target, choice))
    what = str(dice or attack.name)
    if why := (dice and wounds.proof(target, harm)) or (
        "it is warded" * _turned_aside(me, attack, target)
    ):
        mean, what = 0.0, f"no damage: {why}"
    elif attack.steps:
        mean += steps.weigh(fight, Use(me, attack), target)[1] + any(
            isinstance(step, Perform) for step in attack.steps
        )
    if _no_roll(fight, attack, target):
        return Preview(1.0, mean, f"No roll needed · {what}")
    modifiers = _modifiers(fight, me, place, attack, target, choice)
    ac = gear.armour_class(fight, target, me, attack)
    bonus, needed = sum(modifier.value for modifier in modifiers), _needed(fight, me, ac)
    chance = max(1, min(19, 21 - needed + bonus)) / 20
    summary = f"{signed(bonus)}, needing {needed} for {shown_ac(fight, ac)} · {what}"
    return Preview(chance, chance * mean, summary, modifiers)


def roll_to_hit(fight: Fight, use: Use, attack: Attack, target: Combatant) -> bool:
    me = use.me
    for effect in fight.effects_on(target, "mirrored") if target.conditions else ():
        left = effect.params["amount"] = int(effect.params.get("amount", 1)) - 1
        fight.note(f"One of {target.name}’s images vanishes, leaving {left}", me)
        if not left:
            wounds.finish(fight, effect)
        return False
    if _no_roll(fight, attack, target):
        fight.note(f"{target.name} is hit with no roll", me)
        return True
    fight.attacks += 1
    modifiers = _modifiers(fight, me, me, attack, target, use.choice)
    ac = gear.armour_class(fight, target, me, attack)
    needed, against = _needed(fight, me, ac), f"AC {ac}, needing"
    if "ascending-ac" in fight.rules.chosen:
        modifiers.insert(0, Modifier("Attack bonus", 19 - me.thac0))
        needed, against = 19 - ac, "AC"
    roll = fight.roll(saving.D20, "Attack", me, modifiers, target=target)
    use.natural, use.margin = roll.natural, roll.total - needed
    hit = roll.natural == 20 or (roll.natural != 1 and roll.total >= needed)
    roll.judge(against, needed, *(("hit", "success") if hit else ("miss", "failure")))
    return hit


def reveal(fight: Fight, me: Combatant) -> None:
    """Attacking or casting gives it away, and frees those frozen at the sight of it."""
    for kind in ("invisible", "hidden"):
        wounds.lift(fight, me, kind)
    for effect in [e for e in fight.state.effects if e.kind == "terrified" and e.source == me.id]:
        wounds.finish(fight, effect)


def make(fight: Fight, me: Combatant, attack: Attack, target: Combatant, choice: str = "") -> None:
    fight.acted(me, attack.name, [target])
    use = Use(me, attack, choice=choice)
    if _striking(me, attack):
        me.enchanted = gear.weapon_id(attack)
    if not attack.missile and saving.keeps_out(fight, me, target):
        for friend in (me, *(c for c in fight.allies(me) if senses.in_zone(fight, c, "ward"))):
            friend.faced.append("ward-broken")
    if roll_to_hit(fight, use, attack, target):
        _hit(fight, use, attack, target)
    elif any(isinstance(step, Perform) and step.feat == "blink" for step in attack.steps):
        translocation.blink(fight, use, target)
    if "timid" in target.tags and target.fighting:
        wounds.deal(fight, Result("apply", me.id, target.id, kind="fleeing"))
    if fight.state.effects:
        reveal(fight, me)


def _hit(fight: Fight, use: Use, attack: Attack, target: Combatant) -> None:
    me, harm = use.me, _harm(use.me, attack)
    target.turn.jolted = True
    if _turned_aside(me, attack, target):
        fight.note(f"The missile is turned aside from {target.name}", target)
        return
    if "illusory" in target.tags or "projected" in target.tags:
        wounds.deal(fight, Result("slay", me.id, target.id, kind="vanishes"))
        return
    me.turn.hits.append(f"{attack.id} {target.id}")
    dice = _dice(fight, me, attack)
    cuts = not attack.missile and not {"blunt", "natural"}.intersection(attack.qualities)
    if not dice or not wounds.shrugs_off(fight, target, harm):
        if cuts and dice and "asleep" in target.conditions:
            wounds.deal(fight, Result("slay", me.id, target.id, kind="is killed in its sleep"))
        elif dice:
            _wound(fight, use, attack, dice, target)
        steps.take(fight, use, target)
        if (
            "hug" in me.tags
            and attack.id == "claw"
            and me.turn.hits.count(me.turn.hits[-1]) == 2
            and target.present
        ):
            fight.note(f"{me.name} hugs {target.name}", me)
            wounds.strike(fight, me, target, Dice.of(2, 8), harm)
        if dice:
            for when in ("hurt", "cut")[: 1 + cuts]:
                powers.answer(fight, target, when, me, attack)
    if not attack.missile:
        powers.answer(fight, target, "struck", me, attack)
    if attack.kind == "fire" and fight.state.zones:
        zones.ignite(fight, fight.board.grid.covered(target))


def _wound(fight: Fight, use: Use, attack: Attack, dice: Dice, target: Combatant) -> None:
    me = use.me
    modifiers = _damage_modifiers(me, attack) + conditions.modifiers(me.conditions, "damage")
    amount, faces = wounds.roll_damage(fight, me, dice, modifiers)
    amount *= attack.times
    if reasons := _doublings(fight, me, attack, target, use.choice):
        amount *= 2
        fight.note(f"{reasons[0]}: double damage", me)
    amount = wounds.rated(target, _harm(me, attack), amount, faces)
    if fight.state.effects and not attack.missile and "blunt" not in attack.qualities:
        _sever(fight, me, target, amount)
    if "subduing" in me.conditions and not attack.missile:
        wounds.deal(fight, Result("subdue", me.id, target.id, amount))
        return
    params: dict[str, int | str] = {"natural": 1} if "natural" in attack.qualities else {}
    wounds.deal(fight, Result("damage", me.id, target.id, amount, attack.kind or "", params))


def _sever(fight: Fight, me: Combatant, foe: Combatant, amount: int) -> None:
    """A heavy enough cut takes off a gripping tentacle, the striker's own first."""
    grips = [e for e in fight.state.effects if e.source == foe.id and e.kind == "constricted"]
    for effect in sorted(grips, key=lambda e: e.target != me.id):
        if amount >= int(effect.params.get("amount", amount + 1)):
            limb = f"severed-{effect.params['limb']}"
            foe.spent[limb] = foe.spent.get(limb, 0) + 1
            fight.note(f"{me.name} severs a tentacle", me)
            wounds.finish(fight, effect)
            return


def new_target(fight: Fight, me: Combatant, foes: list[Combatant], why: str) -> Combatant:
    foes = sorted(foes, key=lambda foe: (not foe.fighting, distance(me, foe), foe.pools["hp"]))
    if len(foes) == 1 or not fight.tape:
        return foes[0]
    options = tuple(Option(foe.id, f"{foe.name} ({foe.pools['hp']} hp)") for foe in foes[:8])
    text = f"{why}. Whom does {me.name} pick instead?"
    return fight.by_id[
        fight.ask(me, Question("new-target", "New target", text, options, foes[0].id))
    ]


def target_now(fight: Fight, me: Combatant, attack: Attack, deed: Deed) -> Combatant | None:
    """The declared target; or another foe, if that one is down or out of reach."""

    def why_not(foe: Combatant) -> str:
        if not foe.present:
            return "out of the fight"
        return barred(fight, me, attack, foe) or out_of_reach(fight, me, me, attack, foe)

    target = fight.by_id[deed.targets[0]]
    why = "" if deed.waived and target.present else why_not(target)
    # Whoever has just felled or paralysed its victim turns to those who still fight.
    felled = not target.fighting and any(hit.endswith(f" {target.id}") for hit in me.turn.hits)
    if not why and not felled:
        return target
    others = [foe for foe in fight.enemies(me) if not why_not(foe) and (why or foe.fighting)]
    if others:
        return new_target(fight, me, others, f"{target.name} is {why or 'helpless'}")
    if why and (target.present or not me.turn.hits):
        fight.note(f"{me.name} loses the attack: {target.name} is {why}", me)
    return None if why else target
