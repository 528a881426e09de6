"""Many headless fights, run by the same rules and offers as a fight at the table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from time import perf_counter

from fracas import reminders
from fracas.arena import Arena, fresh_seed
from fracas.dice import draw
from fracas.encounter import Encounter
from fracas.errors import BadInput, look_up
from fracas.fight import AnyFight
from fracas.offers import carry_out
from fracas.ruleset import DRAW, Policy
from fracas.saves import Save
from fracas.table import Table
from fracas.tactics import POLICIES

MAX_ROUNDS = 100
STEPS_A_CREATURE = 2000


def play_out(fight: AnyFight, policy: Policy) -> str | None:
    """Play to the end and return the outcome, or None if the fight had to be cut off."""
    rules, state = fight.rules, fight.state
    if not state.step:
        fight.begin_step()
        rules.setup(fight)
    last_round = state.round + MAX_ROUNDS
    for _ in range(STEPS_A_CREATURE * len(fight.creatures)):
        if outcome := rules.outcome(fight):
            return outcome
        if state.round > last_round:
            break
        if actors := rules.acting(fight):
            order = rules.decide(fight, actors, policy)
            fight.begin_step()
            carry_out(fight, order)
        else:
            fight.begin_step()
            rules.advance(fight)
        if state.reminders:
            reminders.run_out(fight)
    return None


@dataclass(slots=True)
class Forecast:
    """Totals over some fights. Forecasts of separate batches add up."""

    fights: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    stalled: int = 0
    rounds: int = 0
    turns: int = 0
    attacks: int = 0
    seconds: float = 0.0

    def __add__(self, other: "Forecast") -> "Forecast":
        return Forecast(
            self.fights + other.fights,
            {s: self.wins.get(s, 0) + other.wins.get(s, 0) for s in self.wins | other.wins},
            self.stalled + other.stalled,
            self.rounds + other.rounds,
            self.turns + other.turns,
            self.attacks + other.attacks,
            self.seconds + other.seconds,
        )

    def report(self) -> dict[str, object]:
        """What `fracas simulate --json` prints: rounds, turns and attacks are means a fight."""
        fights = self.fights or 1
        return {
            "fights": self.fights,
            "wins": self.wins,
            "stalled": self.stalled,
            "rounds": self.rounds / fights,
            "turns": self.turns / fights,
            "attacks": self.attacks / fights,
            "seconds": self.seconds,
        }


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
        self.sides = self._arena.fight(0).sides
        if len(self.sides) < 2:
            raise BadInput("creatures: a simulation needs at least two sides")

    def _fights(self, numbers: Iterable[int]) -> Iterator[AnyFight]:
        for number in numbers:
            seed = draw(self.seed, -1, number, 2**48)
            if self._snapshot is None:
                yield self._arena.fight(seed)
            else:
                fight = self._arena.restore(self._snapshot)
                fight.state.seed, fight.state.dice = seed, {}
                yield fight

    def run(self, numbers: Iterable[int]) -> Forecast:
        total = Forecast(wins=dict.fromkeys([*self.sides, DRAW], 0))
        began = perf_counter()
        for fight in self._fights(numbers):
            if outcome := play_out(fight, self._policy):
                total.wins[outcome] += 1
            else:
                total.stalled += 1
            total.fights += 1
            total.rounds += fight.state.round
            total.turns += fight.turns
            total.attacks += fight.attacks
        total.seconds = perf_counter() - began
        return total


def simulate(
    source: Encounter | Save, fights: int = 100, *, seed: int | None = None, tactics: str = "smart"
) -> Forecast:
    return Simulation(source, seed=seed, tactics=tactics).run(range(fights))
