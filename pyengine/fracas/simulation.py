"""Many headless fights, run by the same rules and offers as a fight at the table."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from time import perf_counter
from typing import Any

from pydantic_core import from_json

from fracas import reminders
from fracas.arena import Arena, fresh_seed
from fracas.dice import draw
from fracas.display import Meter
from fracas.documents import dump, parse
from fracas.encounter import Encounter
from fracas.errors import BadInput, FracasError, look_up
from fracas.faults import Fault
from fracas.fight import AnyFight
from fracas.forecast import Fate, Forecast, Repertoire, Supply
from fracas.offers import END, MOVE, carry_out, own_offers
from fracas.policies import POLICIES
from fracas.ruleset import DRAW, Policy
from fracas.saves import Save
from fracas.stalemate import Lull
from fracas.state import Creature
from fracas.table import Table

MAX_ROUNDS = 100
STEPS_A_CREATURE = 2000
_GRADES = 20
"""Of hit points lost, in telling one fight's harm from another's."""


def play_out(
    fight: AnyFight, policy: Policy, used: set[tuple[str, str]] | None = None
) -> str | None:
    """Play to the end and return the outcome, or None if the fight had to be cut off.

    `used` gains the stat block's name and the offer's id for each action.
    """
    rules, state, used = fight.rules, fight.state, set() if used is None else used
    if not state.step:
        fight.begin_step()
        rules.setup(fight)
    last_round, begin_step, lull = state.round + MAX_ROUNDS, fight.begin_step, Lull()
    outcome_of, acting, decide, advance = rules.outcome, rules.acting, rules.decide, rules.advance
    for _ in range(STEPS_A_CREATURE * len(fight.creatures)):
        if outcome := outcome_of(fight):
            return outcome
        if state.round > last_round:
            break
        if actors := acting(fight):
            if state.round > lull.round and lull.is_hopeless(fight):
                begin_step()
                rules.call_off(fight)
                continue
            order = decide(fight, actors, policy)
            if (key := order.offer.id) != END and key != MOVE:
                used.add((order.actor.stats.name, key))
                if lull.quiet:
                    lull.count(order)
            begin_step()
            carry_out(fight, order)
        else:
            begin_step()
            advance(fight)
        if state.reminders:
            reminders.run_out(fight)
    return None


def _supplies(meters: Sequence[Meter], pools: dict[str, int]) -> dict[str, Supply]:
    lasting = (each for each in meters if each.id in pools and each.id != "hp" and not each.turn)
    return {each.id: Supply(each.label, pools[each.id]) for each in lasting}


def _count_left(supplies: dict[str, Supply], pools: dict[str, int]) -> None:
    for key, (label, start, left) in supplies.items():
        supplies[key] = Supply(label, start, left + pools.get(key, start))


def _repertoire(fight: AnyFight, me: Creature[Any]) -> Repertoire:
    """Its own actions are those that its sheet names, as against what anyone can do."""
    sheet = fight.rules.sheet(me.stats)
    named = " ".join(words for part in sheet.sections for item in part.items for words in item)
    own = (o for o in own_offers(fight, me) if o.role in ("attack", "aid", "other"))
    return Repertoire(me.stats.manual, {o.id: o.label for o in own if o.label in named})


class Simulation:
    """Fight number n always has the same seed, so any split into batches gives the same sum."""

    def __init__(
        self, source: Encounter | Save, *, seed: int | None = None, tactics: str = "smart"
    ) -> None:
        self._policy = look_up("tactics", tactics, POLICIES)
        self._snapshot: bytes | None = None
        if isinstance(source, Save):
            table = Table(source)
            while table.asking:
                table.do("auto")
            self._arena, self._snapshot = table.arena, table.arena.snapshot(table.fight)
        else:
            self._arena = Arena(source)
        if seed is None:
            seed = self._arena.encounter.seed
        self.seed = fresh_seed() if seed is None else seed
        self.rules, self.sides = self._arena.rules, self._arena.sides
        if len(self.sides) < 2:
            raise BadInput("creatures: a simulation needs at least two sides")

    def _fight(self, number: int) -> AnyFight:
        seed = draw(self.seed, -1, number, 2**48)
        if self._snapshot is None:
            return self._arena.fight(seed)
        fight = self._arena.restore(self._snapshot)
        fight.state.seed, fight.state.dice = seed, {}
        return fight

    def replay(self, number: int) -> Table:
        """That fight at its start. With `smart`, the app plays it again as it went."""
        state = from_json(self._arena.snapshot(self._fight(number)))
        table = Table(Save.model_construct(encounter=self._arena.encounter, state=state))
        table.seats.app = list(self.sides)
        return table

    @cached_property
    def _outset(self) -> AnyFight:
        """Only read."""
        return self._fight(0)

    @cached_property
    def _repertoires(self) -> dict[str, Repertoire]:
        fight = self._fight(0)
        if not fight.state.step:
            fight.begin_step()
            fight.rules.setup(fight)
        kinds = {me.stats.name: me for me in fight.creatures if me.present}
        return {name: _repertoire(fight, me) for name, me in kinds.items()}

    def _blank(self) -> Forecast:
        fight, total = self._outset, Forecast(wins=dict.fromkeys([*self.sides, DRAW], 0))
        total.supplies = _supplies(fight.rules.shared_meters(fight), fight.state.pools)
        for me in (me for me in fight.creatures if me.present):
            supplies = _supplies(fight.rules.meters(fight, me), me.pools)
            total.creatures[me.id] = Fate(me.name, me.side, me.stats.icon, supplies=supplies)
        return total

    def _count(self, total: Forecast, fight: AnyFight, number: int, outcome: str | None) -> None:
        if outcome:
            total.wins[outcome] += 1
        else:
            total.stalled += 1
        state, outset, heroes = fight.state, self._outset, self.sides[0]
        rounds = state.round - max(0, outset.state.round - 1)
        total.fights += 1
        total.rounds += rounds
        total.turns += fight.turns
        total.attacks += fight.attacks
        total.lengths[rounds] = total.lengths.get(rounds, 0) + 1
        _count_left(total.supplies, state.pools)
        deaths = falls = had = left = 0
        for me in fight.creatures:
            if not (before := outset.by_id.get(me.id)):
                joined = Fate(me.stats.name, me.side, me.stats.icon, joined=True)
                fate = total.creatures.setdefault(f"{me.side} {me.stats.id}", joined)
            elif before.present:
                fate, fell = total.creatures[me.id], me.id in fight.fallen or me.state == "down"
                fate.dropped += fell
                fate.died += me.state == "dead"
                if fate.supplies:
                    _count_left(fate.supplies, me.pools)
                if me.side == heroes:
                    deaths, falls = deaths + (me.state == "dead"), falls + fell
                    had, left = had + max(0, before.pools["hp"]), left + max(0, me.pools["hp"])
            else:
                continue
            fate.dealt += fight.dealt[me.id]
            fate.taken += fight.taken[me.id]
        harm = (outcome != heroes) * 1000 + deaths
        harm = (harm * 1000 + falls) * 1000 + max(0, had - left) * _GRADES // max(1, had)
        total.harms[harm] = total.harms.get(harm, 0) + 1
        total.examples.setdefault(harm, number)

    def run(self, numbers: Iterable[int]) -> Forecast:
        total, used = self._blank(), set[tuple[str, str]]()
        began = perf_counter()
        for number in numbers:
            fight = self._fight(number)
            try:
                self._count(total, fight, number, play_out(fight, self._policy, used))
            except FracasError:
                raise
            except Exception as error:
                save = dump(self.replay(number).save())
                raise Fault.of(error, save, "", f" in fight {number + 1}") from error
            fight.kept.clear()  # it refers back to the fight, which would be slow to free
        total.seconds = perf_counter() - began
        for name, whole in self._repertoires.items():
            unused = {key: label for key, label in whole.unused.items() if (name, key) not in used}
            total.repertoires[name] = Repertoire(whole.manual, unused)
        return total


def simulate(
    source: Encounter | Save, fights: int = 100, *, seed: int | None = None, tactics: str = "smart"
) -> Forecast:
    return Simulation(source, seed=seed, tactics=tactics).run(range(fights))


def run_batch(document: str, seed: int, tactics: str, numbers: range) -> Forecast:
    """For another process, or a worker, that is given one batch after another."""
    return _simulation(document, seed, tactics).run(numbers)


@lru_cache(maxsize=1)
def _simulation(document: str, seed: int, tactics: str) -> Simulation:
    source = parse(document)
    assert isinstance(source, Encounter | Save)
    return Simulation(source, seed=seed, tactics=tactics)
