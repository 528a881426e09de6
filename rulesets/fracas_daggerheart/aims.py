"""Whom a feature can reach, and whom it catches when no order says."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Cell, Cells, distance
from fracas.offers import Area, Targets
from fracas.questions import NO, Option, Question
from fracas_daggerheart import bonuses, duality, reactions, wording
from fracas_daggerheart.kit import Power
from fracas_daggerheart.options import Weapon
from fracas_daggerheart.statblocks import Adversary, Strike
from fracas_daggerheart.state import Blow, Character, Fight, Outcome, scene
from fracas_daggerheart.vocabulary import SQUARES, Gain, Spread

if TYPE_CHECKING:
    from fracas_daggerheart.duality import Extras

USUAL_DIFFICULTY = 10
"""Of a roll to move, and of a condition that no adversary caused."""
_ANYWHERE = 1000


@dataclass(slots=True)
class Use:
    """One use of a feature. With no `me` it is the environment's."""

    fight: Fight
    me: Character | None
    power: Power
    targets: list[Character]
    extras: "Extras" = field(default_factory=lambda: duality.Extras())
    cause: Blow | None = None
    """What a reaction answers."""
    action: bool = False
    """Whether a hero's roll in it is an action roll."""
    blaze: bool = False
    cell: Cell | None = None
    area: Cells = 0
    crowd: int = 1
    rolled: Outcome | None = None
    hit: dict[str, bool] = field(default_factory=dict)
    unscathed: list[str] = field(default_factory=list)
    """Those whose reaction roll was critical."""
    blows: dict[str, Blow] = field(default_factory=dict)

    @property
    def weapon(self) -> Weapon | Strike | None:
        return self.power.weapon or (self.me.kit.weapons[0] if self.me else None)

    @property
    def difficulty(self) -> int:
        """Of the rolls that it forces."""
        if self.me is None:
            place = scene(self.fight).environment
            blocks = [c.stats for c in self.fight.creatures if isinstance(c.stats, Adversary)]
            highest = max((block.difficulty for block in blocks), default=USUAL_DIFFICULTY)
            return (place and place.difficulty) or highest
        stats = self.me.stats
        if isinstance(stats, Adversary):
            return stats.difficulty
        return self.rolled.total if self.rolled else USUAL_DIFFICULTY + 2 * stats.tier


def reach(me: Character | None, power: Power) -> int:
    if me is None:
        return _ANYWHERE
    return SQUARES[power.feature.aim.range or (power.weapon or me.kit.weapons[0]).range]


def foes(fight: Fight, me: Character | None) -> list[Character]:
    if me:
        return fight.enemies(me)
    return [each for each in fight.creatures if each.stats.is_hero and each.state == "up"]


def unfit(fight: Fight, me: Character | None, power: Power, target: Character) -> str:
    """Why the feature is not for that creature, wherever it stands."""
    aim = power.feature.aim
    friend = target.side == me.side if me else not target.stats.is_hero
    if aim.whom == "allies":
        if not friend:
            return "no ally"
    elif target is me:
        return "the attacker"
    elif friend and aim.whom == "foes" and aim.at != "one":
        return "an ally"
    if target.state != "up":
        heals = any(isinstance(s, Gain) and s.pool.startswith("hp") for s in power.feature.steps)
        if not (heals and friend and aim.whom == "allies" and target.present):
            return "unconscious"
    if aim.needs and not bonuses.holds(fight, aim.needs, me, target):
        return f"no target for it: only {wording.tests(aim.needs)}"
    return ""


def why_not(fight: Fight, me: Character | None, power: Power, target: Character) -> str:
    if found := unfit(fight, me, power, target):
        return found
    return fight.out_of_reach(me, target, reach(me, power)) if me and me is not target else ""


def most_targets(fight: Fight, me: Character | None, power: Power) -> int:
    count = power.feature.aim.count
    if me and power.basic and "targets" in me.kit.bonuses:
        blow = Blow(me, None, power.weapon)
        return max(count, bonuses.total(fight, me, "targets", None, blow))
    return count


def _shape(me: Character | None, power: Power) -> Shape | None:
    aim, cells = power.feature.aim, reach(me, power)
    if aim.at == "group":
        return Shape("sphere", SQUARES[aim.radius])
    if me and aim.at in ("front", "line"):
        return Shape("cone" if aim.at == "front" else "line", cells)
    return None


def of(fight: Fight, me: Character | None, power: Power) -> Targets[Character] | Area | None:
    """What an order for it must name. The environment's bursts are centred on a creature."""
    at, cells = power.feature.aim.at, reach(me, power)
    if at == "none" or (at == "place" and (fight.theater or not me)):
        return None
    if at == "place":
        return Area(Shape("cube", 1), cells)
    if at == "one" or (me is None and at != "all"):
        count = 20 if fight.theater and at != "one" else most_targets(fight, me, power)
        return Targets(partial(why_not, fight, me, power), cells, count)
    if shape := _shape(me, power):
        return Area(shape, cells)
    drawn = me and (fight.theater or cells <= SQUARES["far"])
    return Area(Shape("emanation", cells)) if drawn else None


def candidates(fight: Fight, me: Character | None, power: Power) -> list[Character]:
    """Those that it is meant for and can reach, the nearest first."""
    aim = power.feature.aim
    among = foes(fight, me) if aim.whom == "foes" else [c for c in fight.creatures if c.present]
    found = [each for each in among if not why_not(fight, me, power, each)]
    if me and fight.theater and aim.at == "all" and aim.range:
        found = [each for each in found if bonuses.near(fight, me, each, aim.range)]
    return sorted(found, key=partial(distance, me)) if me else found


def further(
    fight: Fight, me: Character | None, power: Power, first: Character | None
) -> list[Character]:
    """Its candidates, but for the first target of an attack that it spreads."""
    spreads = any(isinstance(step, Spread) for step in power.feature.steps)
    return [each for each in candidates(fight, me, power) if not (spreads and each is first)]


def caught(
    fight: Fight, me: Character | None, power: Power, toward: Character
) -> tuple[list[Character], Cells]:
    """Whom it catches when it is aimed at that creature, and the cells that it covers."""
    at = power.feature.aim.at
    if at == "one" or (fight.theater and at != "all"):
        return [toward], 0
    if not (shape := _shape(me, power)):
        return candidates(fight, me, power), 0
    cells = area(fight.board, shape, me or toward, toward.at)
    return [each for each in fight.within(cells) if not unfit(fight, me, power, each)], cells


def aimed(
    fight: Fight,
    me: Character | None,
    power: Power,
    other: Character | None = None,
    cause: Blow | None = None,
) -> Use:
    """A use that no order aims. Its owner is asked only if there is a choice."""
    use, aim = Use(fight, me, power, [], cause=cause), power.feature.aim
    if aim.at in ("none", "place"):
        use.targets = [each for each in (other or me,) if each]
        return use
    left = further(fight, me, power, other)
    if aim.at == "all":
        use.targets = left
        return use
    left.sort(key=lambda each: each is not other)
    asked = me or reactions.game_master(fight)
    while left and len(use.targets) < aim.count:
        options = [Option(each.id, each.name) for each in left[:12]]
        options += [Option(NO, "Nobody else")] * bool(use.targets)
        question = Question("target", power.feature.name, "At whom?", tuple(options), left[0].id)
        picked = fight.ask(asked, question) if asked and left[1:] else left[0].id
        if picked not in fight.by_id:
            break
        left.remove(toward := fight.by_id[picked])
        if aim.at != "one":
            (use.targets, use.area), use.cell = caught(fight, me, power, toward), toward.at
            break
        use.targets.append(toward)
    return use
