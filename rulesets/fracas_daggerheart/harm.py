"""Damage: its roll, then resistance, thresholds, an Armor Slot, and the Hit Points marked."""

from functools import lru_cache
from math import fsum

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas_daggerheart import bonuses, conditions, death, reactions
from fracas_daggerheart.state import Blow, Character, Fight, scene
from fracas_daggerheart.vocabulary import Bonus, Stat

SEVERITIES = ("No", "Minor", "Major", "Severe", "Massive")
_MOST_EXPLOSIONS = 10


def half(amount: int) -> int:
    return -(-amount // 2)


def severity(amount: int, major: int | None, severe: int | None, *, massive: bool = False) -> int:
    """The Hit Points that the damage marks."""
    if amount <= 0:
        return 0
    steps = (major, severe, severe and 2 * severe if massive else None)
    return 1 + sum(threshold is not None and amount >= threshold for threshold in steps)


@lru_cache(maxsize=2048)
def mean_severity(dice: Dice, major: int | None, severe: int | None) -> float:
    totals = odds.totals(dice)
    return fsum(share * severity(total, major, severe) for total, share in totals.items())


def damage_dice(fight: Fight, base: Dice, blow: Blow) -> tuple[Dice, list[Modifier]]:
    """The dice once features have replaced them or added to them."""
    me, target = blow.by, blow.target
    if me is None:
        return base, []
    if instead := bonuses.found(fight, me, "damage-instead", target, blow):
        base = instead[-1][1].amount
    if base.terms and (die := bonuses.found(fight, me, "damage-die", target, blow)):
        sides = max(2, min(100, die[-1][1].amount.bonus))
        base = Dice((base.terms[0]._replace(sides=sides), *base.terms[1:]), base.bonus)
    if base.terms and bonuses.found(fight, me, "extra-die", target, blow):
        first = base.terms[0]
        kept = first._replace(number=first.number + 1, keep=first.number)
        base = Dice((kept, *base.terms[1:]), base.bonus) if first.number < 12 else base
    added, modifiers = bonuses.split(me, bonuses.found(fight, me, "damage", target, blow))
    if scene(fight).extra_damage and not me.stats.is_hero:
        added += Dice.of(1, 4, label="Scene")
    return base + added, modifiers


def roll_damage(fight: Fight, dice: Dice, modifiers: list[Modifier], blow: Blow) -> int:
    """A critical adds the most that the dice could show; the flat bonus counts once."""
    me = blow.by
    if blow.attack and blow.outcome and blow.outcome.critical and dice.terms:
        modifiers = [*modifiers, Modifier("Critical", dice.maximum - dice.bonus)]
    roll = fight.roll(dice, "Damage", me, modifiers)
    if me and roll.parts:
        faces, sides = roll.parts[0].faces, roll.parts[0].sides
        for name, bonus in bonuses.found(fight, me, "reroll-up-to", blow.target, blow)[:1]:
            every = ((part.sides, face) for part in roll.parts for face in part.faces)
            if low := [(die, face) for die, face in every if face <= bonus.amount.bonus]:
                again = sum((Dice.of(1, die) for die, _ in low), Dice())
                gained = fight.roll(again, name, me).total - sum(face for _, face in low)
                roll.add(Modifier(name, gained))
        for name, bonus in bonuses.found(fight, me, "ones-count-as", blow.target, blow)[:1]:
            if 1 in faces:
                roll.add(Modifier(name, faces.count(1) * (bonus.amount.bonus - 1)))
        for name, _ in bonuses.found(fight, me, "exploding", blow.target, blow)[:1]:
            for _ in range(_MOST_EXPLOSIONS):
                if sides not in faces:
                    break
                more = fight.roll(Dice.of(faces.count(sides), sides), name, me)
                faces = more.parts[0].faces
                roll.add(Modifier(name, more.total))
    return max(0, roll.total)


def _strengthen(fight: Fight, me: Character, target: Character, blow: Blow) -> None:
    def has(stat: Stat) -> bool:
        return bool(bonuses.found(fight, me, stat, target, blow))

    if has("double-damage"):
        blow.amount *= 2
    if has("half-damage") or (fight.flow.half_damage and fight.flow.mover == me.id and blow.attack):
        blow.amount = half(blow.amount)
    if has("severe-damage"):
        blow.amount = bonuses.thresholds(fight, target)[1] or blow.amount
    blow.direct = blow.direct or has("direct")
    blow.type = "both" if has("both-types") else "magic" if has("all-magic") else blow.type


def guard(fight: Fight, target: Character, blow: Blow, kind: str) -> bool:
    """Whether it resists, or is immune to, the damage. Mixed damage needs both types."""
    stats: dict[str, tuple[Stat, Stat]] = {
        "resist": ("resist-physical", "resist-magic"),
        "immune": ("immune-physical", "immune-magic"),
    }
    needed = zip(stats[kind], (blow.type != "magic", blow.type != "physical"), strict=True)
    return all(bonuses.found(fight, target, stat, blow.by, blow) for stat, has in needed if has)


def _reduce(
    fight: Fight, target: Character, blow: Blow, notes: list[str], since: int | None
) -> None:
    """Halving comes before flat reductions. With `since`, only the later reactions count."""

    def listed(stat: Stat) -> list[tuple[str, Bonus]]:
        if since is None:
            return bonuses.found(fight, target, stat, blow.by, blow)
        return [each for each in blow.extra[since:] if each[1].to == stat]

    for name, _ in listed("halved")[:1]:
        blow.amount = half(blow.amount)
        notes.append(f"halved by {name}")
    for name, bonus in listed("reduction"):
        dice = bonuses.amount(target, bonus)
        less = fight.roll(dice, name, target).total if dice.terms else dice.bonus
        blow.amount = max(0, blow.amount - less)
        notes.append(f"{less} less for {name}")
    massive = "massive-damage" in fight.rules.chosen
    blow.severity = severity(blow.amount, *bonuses.thresholds(fight, target), massive=massive)


def deal(fight: Fight, blow: Blow) -> None:
    """Deal `blow.amount` to its target, with all that follows."""
    by, target = blow.by, blow.target
    if target is None or target.state != "up":
        return
    if by:
        _strengthen(fight, by, target, blow)
        heard = len(blow.extra)
        reactions.fire_around(fight, "foe-taking-damage", target, blow, but=by)
        for name, bonus in blow.extra[heard:]:
            if bonus.to == "damage":
                blow.amount += fight.roll(bonus.amount, name, by).total
    blow.severity = severity(blow.amount, *bonuses.thresholds(fight, target))
    if blow.amount:
        reactions.fire_around(fight, "ally-taking-damage", target, blow)
    if (target := blow.target) is None or target.state != "up":  # a friend may have stepped in
        return
    dealt, notes = blow.amount, []
    if guard(fight, target, blow, "immune"):
        blow.amount = 0
        notes.append("immune")
    elif guard(fight, target, blow, "resist"):
        blow.amount = half(blow.amount)
        notes.append(f"resisted, from {dealt}")
    _reduce(fight, target, blow, notes, None)
    if blow.severity:
        heard = len(blow.extra)
        reactions.fire(fight, "taking-damage", target, by, blow)
        if blow.extra[heard:]:
            _reduce(fight, target, blow, notes, heard)
    name = SEVERITIES[blow.severity]
    for source, _ in bonuses.found(fight, target, "lower-severity", by, blow):
        blow.severity = max(0, blow.severity - 1)
        notes.append(f"lowered by {source}")
    if _armor_slot(fight, target, blow):
        notes.append("lowered by armor")
    minion = bonuses.total(fight, target, "minion")
    blow.marked = target.pools["hp"] if minion and blow.amount else blow.severity
    blow.marked = min(blow.marked, target.pools["hp"])
    note = f"{', '.join([f'{name} damage', *notes])}: marks {blow.marked} HP"
    kind = "physical and magic" if blow.type == "both" else blow.type
    fight.hurt(target, blow.amount, by, "direct " * blow.direct + kind, note=note, lost=blow.marked)
    _aftermath(fight, target, blow)
    if minion > 0 and by and by.stats.is_hero:
        _fell_more_minions(fight, by, target, blow, blow.amount // minion)


def _armor_slot(fight: Fight, me: Character, blow: Blow) -> bool:
    """Mark one Armor Slot to lower the severity by one threshold."""
    if blow.direct or not blow.severity or not me.pools.get("armor"):
        return False
    if bonuses.found(fight, me, "no-armor", blow.by, blow):
        return False
    lowered = max(0, blow.severity - 1 - bonuses.total(fight, me, "armor-steps", blow.by, blow))
    stakes = (
        f"{blow.amount} damage is {SEVERITIES[blow.severity]}: {me.name} would mark"
        f" {blow.severity} of {me.pools['hp']} Hit Points left, or {lowered} with"
        f" one of {me.pools['armor']} Armor Slots."
    )
    if fight.confirm(me, "armor-slot", "Mark an Armor Slot", stakes):
        fight.change(me, "armor", -1, "marks an Armor Slot")
        blow.severity, blow.armored = lowered, True
    return blow.armored


def _aftermath(fight: Fight, target: Character, blow: Blow) -> None:
    if blow.marked:
        conditions.lapse(fight, "marks-hp", target)
    if blow.severity >= 2:
        conditions.lapse(fight, "source-major", target)
    if blow.severity >= 3:
        conditions.lapse(fight, "source-severe", target)
    death.fall_if_spent(fight, target, blow.by)
    if blow.amount:
        reactions.wounded(fight, target, blow)


def _fell_more_minions(
    fight: Fight, by: Character, first: Character, blow: Blow, more: int
) -> None:
    """Those within the attack's range that its roll would hit, the nearest to the first."""
    if not (blow.attack and blow.outcome):
        return
    others = [
        each
        for each in fight.allies(first)
        if "minion" in each.kit.bonuses
        and not fight.out_of_reach(by, each, blow.reach)
        and blow.outcome.beats(bonuses.defence(fight, each))
    ]
    for each in sorted(others, key=lambda other: distance(first, other))[:more]:
        fight.change(each, "hp", -each.pools["hp"], "is caught by the same blow")
        death.fall_if_spent(fight, each, by)
