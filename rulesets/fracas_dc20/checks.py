"""The d20: checks, saves and contests, with ADV, DisADV and every die that can be added."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from fracas import odds
from fracas.dice import Dice
from fracas.effects import Effect
from fracas.events import Modifier, Roll
from fracas.questions import NO, Option, Question
from fracas_dc20 import conditions
from fracas_dc20.gear import Attribute, Rider, Save
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import NO_DICE

ATTACK, SPELL = "attack", "spell"
ATTACK_TAGS = ("check", "attack")
SKILLS: dict[str, Attribute] = {
    "acrobatics": "agility",
    "athletics": "might",
    "influence": "charisma",
    "insight": "charisma",
    "intimidation": "might",
    "medicine": "intelligence",
    "stealth": "agility",
    "trickery": "agility",
}
_PAIRS: dict[str, tuple[Attribute, Attribute]] = {
    "physical": ("might", "agility"),
    "mental": ("charisma", "intelligence"),
}
_INSPIRATION = Dice.of(1, 6, label="Initiative d6")


class Boost(NamedTuple):
    """What the roller chose to put into a roll."""

    bought: int = 0
    inspired: bool = False
    keen: bool = False


PLAIN = Boost()


@dataclass(slots=True)
class Check:
    """A roll that is ready to be made. Making one changes nothing, so odds use it too."""

    me: Combatant
    kind: str
    """What it counts as for the Multiple Check Penalty; empty if it does not count."""
    modifiers: list[Modifier]
    extra: Dice
    uses: list[Effect]
    target: Combatant | None
    most_advantage: int

    @property
    def net(self) -> tuple[int, int]:
        """Its bonus, and its ADV, whose sources cancel one for one."""
        bonus, edge, most = 0, 0, self.most_advantage
        for modifier in self.modifiers:
            bonus += modifier.value
            edge += modifier.edge
        return bonus, most if edge > most else -most if edge < -most else edge

    @property
    def edge(self) -> int:
        return self.net[1]

    @property
    def bonus(self) -> int:
        return self.net[0]

    def chance(self, number: int) -> float:
        bonus, edge = self.net
        return _at_least(number - bonus, edge, self.extra)

    def boosted(self, fight: Fight, boost: Boost) -> "Check":
        me, modifiers, extra, uses = self.me, [*self.modifiers], self.extra, self.uses
        if boost.bought:
            modifiers.append(Modifier("AP spent", edge=boost.bought))
        if boost.keen:
            modifiers.append(Modifier("Head Start", edge=1))
            uses = uses + fight.effects_on(me, "keen")
        if boost.inspired:
            extra, uses = extra + _INSPIRATION, uses + fight.effects_on(me, "inspired")
        return Check(me, self.kind, modifiers, extra, uses, self.target, self.most_advantage)

    def roll(self, fight: Fight, purpose: str) -> Roll:
        dice = d20(self.edge) + self.extra
        rolled = fight.roll(dice, purpose, self.me, self.modifiers, target=self.target)
        conditions.end(fight, self.uses)
        if self.kind:
            self.me.checks.append(self.kind)
        return rolled


@lru_cache(maxsize=64)
def d20(edge: int) -> Dice:
    return Dice.of(1 + abs(edge), 20, keep=(edge > 0) - (edge < 0))


@lru_cache(maxsize=256)
def outcomes(edge: int, extra: Dice) -> tuple[tuple[int, int, float], ...]:
    """Each face kept and each sum of the added dice, with its probability."""
    added = odds.totals(extra).items()
    faces = odds.distribution(d20(edge).terms[0])
    return tuple((face, more, p * q) for face, p in faces for more, q in added)


@lru_cache(maxsize=1024)
def _at_least(needed: int, edge: int, extra: Dice) -> float:
    return fsum(share for die, more, share in outcomes(edge, extra) if die + more >= needed)


def prepare(
    fight: Fight,
    me: Combatant,
    kind: str,
    modifiers: list[Modifier],
    tags: tuple[str, ...],
    target: Combatant | None = None,
    boost: Boost = PLAIN,
    *,
    reaction: bool = False,
) -> Check:
    parts, in_turn = profile(fight), not reaction and fight.flow.current == me.id
    found, uses = conditions.edges(fight, me, tags, target) if me.conditions else ([], [])
    modifiers, extra, kind = modifiers + found, NO_DICE, kind if in_turn else ""
    if me.exhaustion:
        modifiers.append(Modifier("Exhaustion", -me.exhaustion))
    if kind and parts.check_penalty and (made := me.checks.count(kind)):
        modifiers.append(Modifier("Multiple Check Penalty", edge=-made))
    if "helped" in me.conditions:
        given = [e for e in fight.effects_on(me, "helped") if parts.helps(e, tags, target, in_turn)]
        extra, uses = extra + _largest(given, "Help"), uses + given
    if "blessed" in me.conditions:
        given = [e for e in fight.effects_on(me, "blessed") if e.params.get("to", ATTACK) in tags]
        extra += _largest(given, "Bless")
    check = Check(me, kind, modifiers, extra, uses, target, parts.most_advantage)
    return check if boost == PLAIN else check.boosted(fight, boost)


def _largest(given: list[Effect], label: str) -> Dice:
    sides = max((int(effect.params.get("sides", 4)) for effect in given), default=0)
    return Dice.of(1, sides, label=label) if sides else NO_DICE


def _nature(attribute: Attribute) -> str:
    return "physical" if attribute in _PAIRS["physical"] else "mental"


def skill(
    fight: Fight,
    me: Combatant,
    names: tuple[str, ...],
    target: Combatant | None = None,
    boost: Boost = PLAIN,
    *,
    reaction: bool = False,
) -> Check:
    """With the best of those skills. An attribute's name stands for the attribute alone."""

    def parts(name: str) -> list[Modifier]:
        attribute = SKILLS.get(name, name)
        found = [Modifier(attribute.title(), getattr(me.stats.attributes, attribute))]
        trained = getattr(me.stats.skills, name, 0)
        return [*found, Modifier(name.title(), trained)] if trained else found

    best = max(names, key=lambda name: sum(each.value for each in parts(name)))
    attribute = SKILLS.get(best, best)
    nature = "physical" if attribute in _PAIRS["physical"] else "mental"
    tags = ("check", "non-attack", f"{nature}-check")
    return prepare(fight, me, best, parts(best), tags, target, boost, reaction=reaction)


def spell(
    fight: Fight,
    me: Combatant,
    boost: Boost = PLAIN,
    attribute: Attribute = "intelligence",
    *,
    reaction: bool = False,
) -> Check:
    tags, modifiers = ("check", "non-attack", "mental-check"), me.stats.to_hit(attribute)
    return prepare(fight, me, SPELL, modifiers, tags, None, boost, reaction=reaction)


def save_dc(me: Combatant) -> int:
    return me.stats.numbers.save_dc - me.exhaustion


def _attribute(me: Combatant, kind: Save) -> Attribute:
    if kind == "physical" or kind == "mental":
        return max(_PAIRS[kind], key=me.stats.attributes.of)
    return kind


def saving(fight: Fight, me: Combatant, kind: Save, boost: Boost = PLAIN) -> Check | None:
    """None if it fails without a roll."""
    attribute = _attribute(me, kind)
    if _nature(attribute) == "physical" and conditions.flagged(fight, me, conditions.FAILS_SAVES):
        return None
    modifiers = [
        Modifier(attribute.title(), me.stats.attributes.of(attribute)),
        Modifier("Combat Mastery", me.stats.mastery),
    ]
    tags = ("save", f"{_nature(attribute)}-save", f"{attribute}-save")
    return prepare(fight, me, "", modifiers, tags, None, boost)


def takes_hold(fight: Fight, me: Combatant, effect: Rider, target: Combatant) -> float:
    """The chance that the target fails its save against the effect."""
    check = saving(fight, target, effect.save or "physical")
    return max(0, 1 - check.chance(save_dc(me))) if check else 1


def save(fight: Fight, me: Combatant, kind: Save, dc: int, stake: str) -> int:
    """How far short of the DC it falls; 0 if it succeeds."""
    purpose = f"{kind.title()} Save"
    if (check := saving(fight, me, kind)) is None:
        fight.note(f"{me.name} fails the {purpose} without a roll", me)
        return 1
    return max(0, dc - roll_save(fight, check, kind, dc, stake).total)


def roll_save(fight: Fight, check: Check, kind: Save, dc: int, stake: str) -> Roll:
    me, purpose = check.me, f"{kind.title()} Save"
    answer = _ask_for_an_edge(fight, check, purpose, dc, stake)
    if answer != NO:
        boost = Boost(inspired=answer == "inspired", keen=answer == "keen")
        check = saving(fight, me, kind, boost) or check
    if answer == "grit":
        fight.change(me, "grit", -1, "spends {} Grit")
        check.modifiers.append(Modifier("Grit", edge=1))
    roll = check.roll(fight, purpose)
    judge(roll, "DC", dc)
    return roll


def _ask_for_an_edge(fight: Fight, check: Check, purpose: str, dc: int, stake: str) -> str:
    me, options = check.me, []
    if "keen" in me.conditions:
        options.append(Option("keen", "Use the Head Start", "ADV"))
    if "inspired" in me.conditions:
        options.append(Option("inspired", "Add the Initiative d6"))
    advice = options[0].id if options else "grit" if me.pools.get("grit", 0) > 2 else NO
    if profile(fight).health.grit_on_saves and me.pools.get("grit"):
        options.append(Option("grit", "Spend 1 Grit", "ADV"))
    if not options:
        return NO
    text = f"{me.name} is {check.chance(dc):.0%} to make DC {dc} against {stake}."
    return fight.ask(me, Question("save", purpose, text, (*options, Option(NO, "No")), advice))


def judge(roll: Roll, against: str, number: int) -> bool:
    if passed := roll.total >= number:
        roll.judge(against, number, "success", "success")
    else:
        roll.judge(against, number, "failure", "failure")
    return passed


def contest(
    fight: Fight, purpose: str, mine: Check, theirs: Check, save: Save | None = None
) -> int:
    """The first roller's lead. A tie is no win. `save` is the kind of save that `theirs` is."""
    roll = mine.roll(fight, purpose)
    if save:
        answer = roll_save(fight, theirs, save, roll.total, purpose)
    else:
        answer = theirs.roll(fight, f"Resist {purpose}")
    if (lead := roll.total - answer.total) > 0:
        roll.judge(theirs.me.name, answer.total, "success", "success")
    else:
        roll.judge(theirs.me.name, answer.total, "failure" if lead else "tie", "failure")
    return lead


def contest_chance(mine: Check, theirs: Check) -> float:
    return _lead_chance(mine.edge, mine.extra, theirs.edge, theirs.extra, mine.bonus - theirs.bonus)


@lru_cache(maxsize=512)
def _lead_chance(edge: int, extra: Dice, their_edge: int, their_extra: Dice, lead: int) -> float:
    gaps = odds.totals(d20(edge) + extra - d20(their_edge) - their_extra)
    return min(1, fsum(share for gap, share in gaps.items() if gap + lead > 0))
