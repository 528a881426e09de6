"""What a feature is worth against one creature, without working out the same odds twice.

Its rolls and damage depend only on the two stat blocks and on what `_bearing` lists, so they are
remembered under just that.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fracas.geometry.grid import distance
from fracas_daggerheart import aims, bonuses, conditions, forecast
from fracas_daggerheart.kit import Kit, Power
from fracas_daggerheart.state import Character, Fight, scene
from fracas_daggerheart.vocabulary import Bonus, Step, Test

if TYPE_CHECKING:
    from fracas_daggerheart.forecast import Outlook

_MOST_MARKED, _MOST_REMEMBERED = 3, 4096
_OFFENSIVE = ("attack", "damage", "damage-instead", "damage-die", "extra-die", "proficiency")
"""These are read only of the one who acts, and only against its target."""


class _Dependencies(NamedTuple):
    """The tests of creatures that some bonuses turn on."""

    offensive: tuple[Test, ...]
    other: tuple[Test, ...]
    wounds: bool
    """Whether any of them grows with its owner's wounds."""


def _depending(listed: Sequence[Bonus], steps: Sequence[Step] = ()) -> _Dependencies:
    def tests(among: Iterable[Bonus | Step]) -> tuple[Test, ...]:
        found = (test for each in among for test in each.when)
        return tuple(dict.fromkeys(filter(bonuses.is_of_creatures, found)))

    return _Dependencies(
        tests([*steps, *(bonus for bonus in listed if bonus.to in _OFFENSIVE)]),
        tests(bonus for bonus in listed if bonus.to not in _OFFENSIVE),
        any("marked-hp" in (bonus.plus, bonus.times) for bonus in listed),
    )


@lru_cache(maxsize=1024)
def _of_kit(kit: Kit, place: Kit | None) -> _Dependencies:
    kits = (kit, place) if place else (kit,)
    listed = [bonus for each in kits for found in each.bonuses.values() for _, bonus in found]
    listed += [bonus for power in kit.actions for bonus in power.feature.bonuses]
    return _depending(listed, [step for power in kit.actions for step in power.feature.steps])


@lru_cache(maxsize=256)
def _of_rule(written: str) -> _Dependencies:
    return _depending(conditions.read(written).bonuses)


def _bearing(
    fight: Fight, me: Character, other: Character, place: Kit | None, *, acts: bool
) -> Hashable:
    """All of a creature's circumstances that can change a roll between it and the other."""
    kit, held = me.kit, me.conditions
    found: list[Hashable] = [kit, not acts and "vulnerable" in held, not acts and "hidden" in held]
    sources: list[tuple[_Dependencies, str | None]] = [(_of_kit(kit, place), None)]
    for effect, rule in conditions.rules_on(fight, me) if held else ():
        if rule.bonuses:
            found.append(rule.written)
            sources.append((_of_rule(rule.written), effect.source))
    for (offensive, others, wounds), source in sources:
        for test in offensive if acts else ():
            found.append(bonuses.holds(fight, (test,), me, other, source=source))
        for test in others:
            found.append(bonuses.holds(fight, (test,), me, other, source=source))
            found.append(bonuses.holds(fight, (test,), me, None, source=source))
        if wounds:
            found.append(me.pools["hp"])
    return tuple(found)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _remembered(_: Hashable) -> "dict[tuple[str, int], Outlook]":
    return {}


class Appraisal:
    """One creature's features against another, as the two stand when it is made."""

    def __init__(self, fight: Fight, me: Character, target: Character) -> None:
        self.fight, self.me, self.target, self.at = fight, me, target, me.at
        settings = scene(fight)
        place = settings.environment.kit if settings.environment else None
        key = (
            _bearing(fight, me, target, place, acts=True),
            _bearing(fight, target, me, place, acts=False),
            place,
            settings.extra_damage,
            me.side == target.side,
            distance(me, target) > 1 and bool(fight.cover(me, target)),
            min(_MOST_MARKED, target.pools["hp"]),
        )
        self.known = _remembered(key)

    def worth(self, power: Power) -> float:
        me, target = self.me, self.target
        seen = self.known.get((power.id, 1))
        if seen and not seen.rest:
            return seen.preview.worth
        use = aims.Use(self.fight, me, power, [target], action=True)
        if power.feature.gathers:
            use.crowd = forecast.crowd(use, target)
        if (seen := self.known.get((power.id, use.crowd))) is None:
            home, me.at = me.at, self.at
            try:
                seen = self.known[power.id, use.crowd] = forecast.outlook(use, target)
            finally:
                me.at = home
        return forecast.worth(use, target, seen)
