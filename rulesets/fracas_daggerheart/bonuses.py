"""What bears on a number now: features, lasting effects, the environment, and their tests."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas_daggerheart import conditions
from fracas_daggerheart.kit import Kit, Power
from fracas_daggerheart.statblocks import Adversary, Hero
from fracas_daggerheart.state import Blow, Character, Fight
from fracas_daggerheart.vocabulary import FACTS, SQUARES, TRAITS, Bonus, Range, Scale, Stat, Test

NOTHING, _NO_DICE = Blow(None, None), Dice()
_OF_ONE_WEAPON = frozenset(
    ("attack", "damage", "extra-die", "exploding", "ones-count-as", "direct", "targets")
)


class _Case(NamedTuple):
    fight: Fight
    me: Character
    other: Character
    source: str | None


def near(fight: Fight, a: Character, b: Character, band: Range) -> bool:
    """Distance alone, walls aside. Ruling: with no map, everyone is within Close range."""
    return distance(a, b) <= SQUARES[band] or (fight.theater and SQUARES[band] >= SQUARES["close"])


def _beside(c: _Case, among: Iterable[Character], band: Range) -> int:
    return sum(each is not c.other and near(c.fight, each, c.other, band) for each in among)


def _from_me(c: _Case, kind: Callable[[str], bool]) -> bool:
    mine = (e for e in c.fight.state.effects if e.target == c.other.id and e.source == c.me.id)
    return any(kind(effect.kind) for effect in mine)


def _within(band: Range) -> Callable[[_Case], bool]:
    return lambda c: near(c.fight, c.me, c.other, band)


_OF_CREATURES: dict[Test, Callable[[_Case], object]] = {
    "hero": lambda c: c.me.stats.is_hero,
    "adversary": lambda c: not c.me.stats.is_hero,
    "hidden": lambda c: "hidden" in c.me.conditions,
    "flying": lambda c: "grounded" not in c.me.conditions and "restrained" not in c.me.conditions,
    "wounded": lambda c: c.me.pools["hp"] < c.me.kit.hp,
    "half-marked": lambda c: c.me.pools["hp"] * 2 <= c.me.kit.hp,
    "above": lambda c: c.me.height > c.other.height,
    "within-melee": _within("melee"),
    "within-very-close": _within("very-close"),
    "within-close": _within("close"),
    "within-far": _within("far"),
    "within-very-far": _within("very-far"),
    "target-vulnerable": lambda c: "vulnerable" in c.other.conditions,
    "target-restrained": lambda c: "restrained" in c.other.conditions,
    "target-held": lambda c: _from_me(c, "restrained".__eq__),
    "target-marked": lambda c: _from_me(c, conditions.is_named),
    "target-hopeless": lambda c: c.other.pools.get("hope") == 0,
    "target-caster": lambda c: isinstance(c.other.stats, Hero) and c.other.stats.spellcast,
    "target-alone": lambda c: not _beside(c, c.fight.allies(c.me) + c.fight.enemies(c.me), "close"),
    "target-in-company": lambda c: _beside(c, c.fight.allies(c.other), "very-close") >= 2,
    "not-source": lambda c: c.other.id != c.source,
    "pack": lambda c: _beside(
        c, (each for each in c.fight.allies(c.me) if each.stats.id == c.me.stats.id), "melee"
    ),
    "flanked": lambda c: _beside(c, c.fight.allies(c.me), "melee"),
    "supported": lambda c: _beside(c, c.fight.allies(c.me), "very-close"),
    "crowded": lambda c: _beside(c, [c.me, *c.fight.allies(c.me)], "very-close") >= 2,
    "vulnerable": lambda c: "vulnerable" in c.me.conditions,
    "two-hp-left": lambda c: c.me.pools["hp"] <= 2,
    "one-hp-left": lambda c: c.me.pools["hp"] == 1,
    "two-hope": lambda c: c.me.pools.get("hope", 0) >= 2,
    "no-stress": lambda c: c.me.pools["stress"] == c.me.kit.stress,
    "full-stress": lambda c: not c.me.pools["stress"],
    "beyond-melee": lambda c: distance(c.me, c.other) > 1,
    "target-two-hp-left": lambda c: c.other.pools["hp"] <= 2,
    "sneaking": lambda c: "hidden" in c.me.conditions or _beside(c, c.fight.allies(c.me), "melee"),
}
_OF_BLOWS: dict[Test, Callable[[Blow], object]] = {
    "attack": lambda b: b.attack,
    "standard": lambda b: b.weapon,
    "primary": lambda b: b.by and b.weapon is b.by.kit.weapons[0],
    "melee-weapon": lambda b: b.weapon and b.weapon.range == "melee",
    "indirect": lambda b: not b.direct,
    "advantage": lambda b: b.edge > 0,
    "physical": lambda b: b.type != "magic",
    "magic": lambda b: b.type != "physical",
    "minor": lambda b: b.severity == 1,
    "major": lambda b: b.severity >= 2,
    "severe": lambda b: b.severity >= 3,
    "marks-hp": lambda b: b.marked,
    "marks-two": lambda b: b.marked >= 2,
    "marks-two-or-fewer": lambda b: b.marked <= 2,
    "marks-one-or-fewer": lambda b: b.marked <= 1,
    "armor-used": lambda b: b.armored,
    "no-armor-used": lambda b: not b.armored,
    "success": lambda b: b.outcome and b.outcome.success,
    "failure": lambda b: b.outcome and not b.outcome.success,
    "with-hope": lambda b: b.outcome and b.outcome.with_hope,
    "with-fear": lambda b: b.outcome and not b.outcome.with_hope,
    "critical": lambda b: b.outcome and b.outcome.critical,
}


def is_of_creatures(test: Test) -> bool:
    return test in _OF_CREATURES


def holds(
    fight: Fight,
    tests: tuple[Test, ...],
    me: Character | None,
    other: Character | None,
    blow: Blow = NOTHING,
    source: str | None = None,
) -> bool:
    """With no `me`, the feature is the environment's, and is near everyone."""
    for test in tests:
        if test in _OF_BLOWS:
            if not _OF_BLOWS[test](blow):
                return False
            continue
        if test in FACTS:
            if not (me and test in me.kit.facts):
                return False
            continue
        if (one := me or other) is None or (not other and test.startswith(("within", "target"))):
            return False
        if not _OF_CREATURES[test](_Case(fight, one, other or one, source)):
            return False
    return True


def for_another_weapon(power: Power, tests: tuple[Test, ...], blow: Blow) -> bool:
    """A weapon's feature is for attacks with that weapon, unless it names the primary one."""
    return power.weapon is not None and power.weapon is not blow.weapon and "primary" not in tests


def found(
    fight: Fight, me: Character, stat: Stat, other: Character | None = None, blow: Blow = NOTHING
) -> list[tuple[str, Bonus]]:
    """Each bonus to that number which holds now, with the name of its source."""
    listed = []
    for power, bonus in me.kit.bonuses.get(stat, ()):
        if stat in _OF_ONE_WEAPON and for_another_weapon(power, bonus.when, blow):
            continue
        if not bonus.when or holds(fight, bonus.when, me, other, blow):
            listed.append((power.feature.name, bonus))
    if me.conditions:
        for effect, rule in conditions.rules_on(fight, me):
            for bonus in rule.bonuses:
                if bonus.to == stat and holds(fight, bonus.when, me, other, blow, effect.source):
                    listed.append((conditions.label(effect), bonus))
    if place := fight.scene.environment:
        for power, bonus in place.kit.bonuses.get(stat, ()):
            if holds(fight, bonus.when, me, other, blow):
                listed.append((power.feature.name, bonus))
    for name, bonus in blow.extra:
        if bonus.to == stat and holds(fight, bonus.when, me, other, blow):
            listed.append((name, bonus))
    return listed


def score(me: Character, scale: Scale) -> int:
    return me.kit.hp - me.pools["hp"] if scale == "marked-hp" else _printed(me.stats, me.kit, scale)


def _printed(stats: Hero | Adversary, kit: Kit, scale: Scale) -> int:
    if scale == "marked-hp":
        return 0
    if scale == "armor-score":
        return kit.armor
    if scale == "finesse-or-agility":
        return max(_printed(stats, kit, "finesse"), _printed(stats, kit, "agility"))
    if scale == "tier" or not isinstance(stats, Hero):
        return stats.tier
    if scale == "level":
        return stats.level
    if scale == "proficiency":
        return stats.proficiency
    trait = scale if scale != "spellcast" else stats.spellcast or max(TRAITS, key=stats.traits.of)
    return stats.traits.of(trait) + kit.fixed(trait)


def _share(bonus: Bonus, number: int) -> int:
    """Halves are rounded up."""
    return {"whole": number, "half": -(-number // 2), "twice": 2 * number}[bonus.share]


def standing(hero: Hero, stat: Stat) -> int:
    """What is always added to a number on its sheet."""
    kit = hero.kit
    always = (bonus for _, bonus in kit.bonuses.get(stat, ()) if not bonus.when)
    scaled = (_share(bonus, _printed(hero, kit, bonus.plus)) for bonus in always if bonus.plus)
    return kit.fixed(stat) + sum(scaled)


def amount(me: Character, bonus: Bonus) -> Dice:
    dice = bonus.amount.times(max(1, score(me, bonus.times))) if bonus.times else bonus.amount
    return dice + _share(bonus, score(me, bonus.plus)) if bonus.plus else dice


def total(
    fight: Fight, me: Character, stat: Stat, other: Character | None = None, blow: Blow = NOTHING
) -> int:
    """The flat part of every bonus to that number."""
    listed = found(fight, me, stat, other, blow)
    return sum(amount(me, bonus).bonus for _, bonus in listed) if listed else 0


def split(me: Character, listed: Iterable[tuple[str, Bonus]]) -> tuple[Dice, list[Modifier]]:
    """Bonuses as dice to roll and modifiers to add."""
    dice, modifiers = _NO_DICE, []
    for name, bonus in listed:
        added = amount(me, bonus)
        if added.terms:
            dice += Dice(added.terms).labelled(name)
        if added.bonus or bonus.edge:
            modifiers.append(Modifier(name, added.bonus, bonus.edge))
    return dice, modifiers


def defence(fight: Fight, target: Character, blow: Blow = NOTHING) -> int:
    """Its Evasion or Difficulty."""
    number = target.stats.defence[1] + total(fight, target, "defence", blow.by, blow)
    pierced = blow.by and found(fight, blow.by, "halves-defence", target, blow)
    return -(-number // 2) if pierced or found(fight, target, "half-defence") else number


def thresholds(fight: Fight, me: Character) -> tuple[int | None, int | None]:
    major, severe, both = me.stats.major, me.stats.severe, total(fight, me, "thresholds")
    return major and major + both, severe and severe + both + total(fight, me, "severe-threshold")
