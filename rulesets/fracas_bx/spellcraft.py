"""What a spell or a power is worth to the app, in hit points, and where it is best aimed."""

from collections.abc import Iterator
from functools import cached_property
from math import fsum
from typing import NamedTuple

from fracas import odds
from fracas.geometry.grid import Cell, Cells, Footprint, distance
from fracas.geometry.paths import Flood
from fracas_bx import casting, feats, means, powers, senses, steps, zones
from fracas_bx.means import Means
from fracas_bx.statblocks import Monster
from fracas_bx.state import Combatant, Deed, Fight
from fracas_bx.steps import Use
from fracas_bx.vocabulary import Apply, Attack, Conjure, Damage, End, Heal, Perform, Power, Summon

_AIMS_TRIED = 4
_FRIENDLY_FIRE = 2.0
_A_CALL_FOR_HELP, _MOST_FOR_A_SERVANT = 8.0, 30.0
_WALL_GAP = 3
"""In squares: a wall needs this much room between the caster and those that it shuts out."""
_RESISTED = {"fire-warded": "fire", "cold-warded": "cold"}


class Casting(NamedTuple):
    worth: float
    targets: tuple[Combatant, ...] = ()
    cell: Cell | None = None


def spells_left(fight: Fight, me: Combatant) -> int:
    """The highest level that it has yet to cast."""
    known = means.repertoire(fight, me).values() if me.casts else ()
    return max((m.spell.level for m in known if m.spell and means.left(me, m)), default=0)


def _looks_like_a_caster(me: Combatant) -> bool:
    """Nobody can tell what a foe has memorised."""
    return bool(me.tags & {"arcane", "cleric"}) and "mute" not in me.flags


def _actions(foe: Combatant) -> tuple[Attack | Power, ...]:
    return (*foe.body.attacks, *getattr(foe.nature, "powers", ()))


def _deals(action: Attack | Power, kind: str) -> bool:
    own = isinstance(action, Attack) and action.kind == kind
    return own or any(isinstance(step, Damage) and step.kind == kind for step in action.steps)


def _upshot(power: Power) -> str:
    last = power.steps[-1]
    return last.condition if isinstance(last, Apply) else power.id


def _shoots(foe: Combatant) -> bool:
    return any(each.missile and "boulder" not in each.qualities for each in foe.body.attacks)


class Spellcraft:
    """One creature's powers at one moment. `foes` are the nearest first."""

    def __init__(self, fight: Fight, me: Combatant, foes: list[Combatant], engaged: bool) -> None:
        self.fight, self.me, self.foes, self.engaged = fight, me, foes, engaged
        self.friends = [me, *fight.allies(me)]

    def castings(self, each: Means) -> Iterator[Casting]:
        fight, me, power = self.fight, self.me, each.action
        assert isinstance(power, Power)
        use = Use(me, power, each.spell is not None)
        if not power.steps or (power.concentration and self.engaged):
            return
        if power is means.TURN_UNDEAD:
            undead = feats.turnable(fight, me, power.squares)[:3]
            yield Casting(fsum(f.pools["hp"] * min(1, (12.5 - n) / 10) for f, n in undead))
        elif isinstance(first := power.steps[0], Summon):
            yield from self._summonings(each, power, first)
        elif isinstance(last := power.steps[-1], Conjure):
            yield from self._zones(power, last.zone)
        elif isinstance(first, Perform) and first.feat in ("animate", "revive", "dispel"):
            yield from self._feats(power, first.feat)
        elif powers.of_the_place(power) or power.aim == "corpse":
            return
        elif power.aim in ("self", "around"):
            caught = [me] if power.aim == "self" else powers.around(fight, me, power)
            yield Casting(self._sum(use, power, caught))
        elif power.aim == "area":
            for cell, cells in self._areas(power, self.foes if power.hostile else self.friends):
                caught = powers.caught(fight, me, power, cells)
                yield Casting(self._sum(use, power, caught), tuple(caught), cell)
        else:
            yield from self._at_creatures(each, use, power)

    def _at_creatures(self, each: Means, use: Use, power: Power) -> Iterator[Casting]:
        fight, me, tried = self.fight, self.me, 0
        shots = casting.darts(me, power)
        heals = all(isinstance(step, Heal | End) for step in power.steps)
        for target in (self.foes if power.hostile else self.friends)[: 4 * _AIMS_TRIED]:
            if heals and target.pools["hp"] == target.max_hp and not target.conditions:
                continue
            alone = self._sum(use, power, [target])
            if alone <= 0 or casting.why_not_at(fight, me, each, target):
                continue
            if power.aim == "group":
                yield Casting(
                    self._sum(use, power, powers.group(fight, use, power, target)), (target,)
                )
            else:
                yield Casting(alone * shots, (target,) * shots)
            if (tried := tried + 1) == (2 if power.aim == "group" else _AIMS_TRIED):
                return

    def _areas(self, power: Power, among: list[Combatant]) -> Iterator[tuple[Cell, Cells]]:
        fight, me = self.fight, self.me
        placed = not powers.shape(fight, power).from_caster
        for target in among[:_AIMS_TRIED]:
            cell = powers.aim_at(fight, power, target)
            if fight.theater:
                yield cell, fight.board.grid.covered(target)
            elif not (placed and fight.out_of_reach(me, Footprint(cell), power.squares)):
                yield cell, powers.cover(fight, me, power, cell)

    def _sum(self, use: Use, power: Power, caught: list[Combatant]) -> float:
        fight, me = self.fight, self.me
        taken = self._spoken_for(power) if fight.flow.deeds else []
        total = 0.0
        for target in powers.limited(fight, use, power, caught, rolling=False):
            worth = steps.weigh(fight, use, target)[1] + self._timely(power, target)
            worth *= 0.3 * power.hostile if target.id in taken else 1
            wanted = (target.side == me.side) != power.hostile
            total += worth if wanted else -_FRIENDLY_FIRE * worth * power.hostile
        return total * (0.5 if power.touch else 1)

    @cached_property
    def _declared(self) -> list[tuple[Combatant, Deed, Power]]:
        fight, found = self.fight, []
        for deed in fight.flow.deeds:
            if (by := fight.by_id[deed.by]).side == self.me.side:
                each = means.repertoire(fight, by).get(deed.action)
                if each and isinstance(each.action, Power) and each.action.steps:
                    found.append((by, deed, each.action))
        return found

    def _spoken_for(self, power: Power) -> list[str]:
        """Those to whom its side is already about to do the same."""
        return [
            target
            for by, deed, other in self._declared
            if _upshot(other) == _upshot(power)
            for target in deed.targets or [by.id]
        ]

    def _timely(self, power: Power, friend: Combatant) -> float:
        """What a protection is worth against these foes in particular."""
        step, foes = power.steps[-1], self.foes[: 2 * _AIMS_TRIED]
        if power.hostile or not isinstance(step, Apply) or step.condition in friend.conditions:
            return 0
        match kind := step.condition:
            case "fire-warded" | "cold-warded":
                users = (f for f in foes if any(_deals(a, _RESISTED[kind]) for a in _actions(f)))
                return min(6.0, fsum(foe.rank / 2 for foe in users))
            case "missile-proof":
                return 1.5 * sum(map(_shoots, foes)) * (friend is self.me)
            case "protected":
                return self._warded_off() * ("ward-broken" not in friend.faced)
            case "true-sight":
                return 6.0 * any("invisible" in foe.conditions for foe in foes)
        return 0

    def _warded_off(self) -> float:
        enchanted = (f for f in self.foes if senses.is_any(self.fight, f, ("enchanted",)))
        return min(6.0, fsum(foe.rank for foe in enchanted))

    def _summonings(self, each: Means, power: Power, step: Summon) -> Iterator[Casting]:
        fight, me = self.fight, self.me
        if not self.foes or each.id in me.last_used:
            return
        worth = _A_CALL_FOR_HELP / (2 if step.delay and self.engaged else 1)
        if each.spell and isinstance(block := fight.library.creature(step.creature), Monster):
            servants = 2 * max(1, block.hit_dice) * odds.mean(step.count)
            worth = 3 if "illusory" in block.tags else min(_MOST_FOR_A_SERVANT, servants)
        if power.aim == "area":
            yield from (Casting(worth, (), at) for at, _ in self._areas(power, self.foes[:1]))
        elif power.aim in ("self", "around"):
            yield Casting(worth)

    def _feats(self, power: Power, feat: str) -> Iterator[Casting]:
        fight, me = self.fight, self.me
        if feat == "animate":
            dead = (c for c in fight.creatures if not feats.why_no_corpse(fight, feat, c))
            near = (c for c in dead if c.level < me.level and senses.near(fight, me, c, 12))
            yield Casting(2 * min(me.level, sum(c.level + 1 for c in near)))
        elif feat == "revive":
            fallen = casting.corpses(fight, me, power)[:1]
            yield from (Casting(6.0 + c.level) for c in fallen if c.home == me.side)
        elif power.aim == "area":
            spelled = [fight.by_id[e.target] for e in fight.state.effects if "level" in e.params]
            for cell, cells in self._areas(power, spelled):
                caught = fight.within(cells)
                yield Casting(fsum(map(self._undone, caught)), tuple(caught), cell)

    def _undone(self, other: Combatant) -> float:
        """What dispelling the spells on it would gain."""
        fight, side, total = self.fight, self.me.side, 0.0
        for effect in fight.state.effects:
            if effect.target == other.id and "level" in effect.params and effect.source:
                decisive = not other.able or effect.kind in ("charmed", "conjured", "webbed")
                worth = steps.whole_worth(other) if decisive else 2.0
                total += -worth if fight.by_id[effect.source].side == side else worth
        return total

    def _zones(self, power: Power, kind: str) -> Iterator[Casting]:
        fight, me = self.fight, self.me
        standing = any(zone.kind == kind and zone.source == me.id for zone in fight.state.zones)
        if standing or self._spoken_for(power):
            return
        if kind.startswith("wall-"):
            yield from self._walls(power, kind)
        elif power.aim == "self" and kind in ("ward", "banishing"):
            caught = fight.within(fight.board.grid.around(me, power.size // 5))
            worth = fsum(self._caught_in(kind, other) for other in caught)
            yield Casting(worth + self._warded_off() * (kind == "ward"))
        elif power.aim == "area" and kind in ("web", "cloudkill", "insects", "silence", "mud"):
            for cell, cells in self._areas(power, self.foes):
                caught = fight.within(cells)
                yield Casting(fsum(self._caught_in(kind, c) for c in caught), tuple(caught), cell)

    def _caught_in(self, kind: str, other: Combatant) -> float:
        friend, fight = other.side == self.me.side, self.fight
        whole = steps.whole_worth(other) * other.fighting
        match kind:
            case "ward":
                return 0.8 * friend
            case "banishing":
                return whole * (not friend and senses.is_any(fight, other, ("enchanted", "undead")))
            case "web":
                worth = whole * (0.3 if steps.rounds_in_web(other) else 1)
            case "cloudkill":
                breathes = not other.tags & {"proof-poison", "proof-gas"}
                worth = breathes * (0.6 * whole if other.rank < 5 else 1 + 4 * friend)
            case "insects":
                worth = whole * (other.rank <= 2)
            case "silence":
                casts = spells_left(fight, other) if friend else _looks_like_a_caster(other)
                worth = 2.0 * other.level * bool(casts)
            case _:  # mud holds back those who have yet to close, and cannot shoot
                held = friend or not (_shoots(other) or senses.in_melee_with(fight, other))
                worth = 0.2 * whole * (held and "flying" not in other.tags)
        return -_FRIENDLY_FIRE * worth if friend else worth

    def _walls(self, power: Power, kind: str) -> Iterator[Casting]:
        """A wall parts the foes, so that the nearer can be beaten first.

        One that will outlast the fight must leave a way round, or the fight could never end.
        """
        fight, me, grid = self.fight, self.me, self.fight.board.grid
        far = (foe for foe in self.foes[1:] if distance(me, foe) > _WALL_GAP)
        for foe in [] if fight.theater else list(far)[:_AIMS_TRIED]:
            apart = distance(me, foe)
            share = min(apart - 1, power.squares) / apart
            x, y = (round(me.at[i] + (foe.at[i] - me.at[i]) * share) for i in (0, 1))
            if fight.out_of_reach(me, Footprint((x, y)), power.squares):
                continue
            cells = powers.cover(fight, me, power, (x, y))
            if cells & fight.occupied():
                continue
            open_ = Flood(fight.board, grid.one(me.at), budget=2 * apart)
            walled = Flood(fight.board, grid.one(me.at), solid=cells)

            def cut_off(other: Combatant, walled: Flood = walled, open_: Flood = open_) -> bool:
                before, after = (f.cost_of(grid.covered(other)) for f in (open_, walled))
                return before is not None and (after is None or after > before + 2 * _WALL_GAP)

            beyond = [each for each in self.foes if cut_off(each)]
            sealed = any(not walled.reached & grid.covered(each) for each in beyond)
            if len(beyond) == len(self.foes) or any(map(cut_off, self.friends)):
                continue
            if power.concentration or not sealed:
                stopped = (each for each in beyond if not zones.passes(kind, each))
                yield Casting(0.3 * fsum(map(steps.whole_worth, stopped)), (), (x, y))
