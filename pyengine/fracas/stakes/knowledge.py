"""What one course of events has shown about the dice, and the chances that are left.

A quantity is a weighted sum of variables. Variables that depend on each other are columns of one
table, whose rows are the ways that they can still fall; separate tables are independent.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import reduce
from math import fsum, prod
from operator import mul
from typing import Any, NamedTuple

from fracas import odds
from fracas.dice import Term

FEW_ROWS, MANY_ROWS = 150, 6000
_CONTEST_ROWS = 2500


class Sum(NamedTuple):
    constant: float
    weights: dict[int, float]
    """Of each variable, by its number."""


class Derived(NamedTuple):
    """A variable that is a function of a sum, such as its half."""

    function: Callable[[Any], float]
    of: Sum


class Face(NamedTuple):
    """One die of a term that is followed only as a whole."""

    term: Term


class Tally(NamedTuple):
    """The scores of the faces of a term, added up."""

    term: Term
    of: int
    """The number of the term's variable."""
    scores: tuple[int, ...]


Variable = Term | Derived | Face | Tally | None
"""None is for one that is given its table outright."""


class Unfathomable(BaseException):
    """The rules did something that cannot be followed exactly, or not soon enough."""


class Coarse(BaseException):
    """More detail is needed: each die of the term; or with none, the parts of large sums."""

    def __init__(self, term: Term | None = None) -> None:
        self.term = term


class Knowledge:
    """Lists are never changed in place, so a copy shares them."""

    def __init__(self, most_rows: int) -> None:
        self.variables: Sequence[Variable] = ()
        self.forgotten = 0
        """Nothing is known of the variables that are numbered below this."""
        self._most_rows = most_rows
        self._shares: dict[int, list[float]] = {}
        self._columns: dict[int, tuple[int, list[float]]] = {}
        self._folded: dict[int, tuple[dict[int, float], int, float, float]] = {}
        """Of a variable whose table gave way to a sum's: the sum, its number, and the bounds."""

    def _copy(self) -> "Knowledge":
        made = Knowledge(self._most_rows)
        made.forgotten, made._folded = self.forgotten, dict(self._folded)
        made._shares, made._columns = dict(self._shares), dict(self._columns)
        return made

    def tabulate(self, numbers: Sequence[int], rows: Mapping[tuple[float, ...], float]) -> None:
        """Give those variables a table of their own."""
        whole = fsum(rows.values())
        self._shares[numbers[0]] = [share / whole for share in rows.values()]
        for number, values in zip(numbers, zip(*rows, strict=True), strict=True):
            self._columns[number] = numbers[0], list(values)

    def _start(self, number: int, spread: odds.Spread) -> None:
        self._shares[number] = [share for _, share in spread]
        self._columns[number] = number, [value for value, _ in spread]

    def _meet(self, numbers: Mapping[int, float]) -> None:
        for number in numbers:
            if number in self._columns or number in self._folded:
                continue
            variable = self.variables[number]
            if number < self.forgotten or variable is None:
                raise Unfathomable
            if isinstance(variable, Face):
                raise Coarse(variable.term)
            if isinstance(variable, Derived):
                table, values = self._column(variable.of)
                self._columns[number] = table, list(map(variable.function, values))
            elif isinstance(variable, Tally):
                self._split(number, variable)
            else:
                self._start(number, odds.distribution(variable))

    def _split(self, number: int, tally: Tally) -> None:
        """Give the term's table a row for each tally that each of its totals allows."""
        self._meet({tally.of: 1})
        if tally.of in self._folded:
            raise Coarse(tally.term)
        given, (table, totals) = (
            odds.tallies(tally.term.number, tally.scores),
            self._columns[tally.of],
        )
        rows = [
            (row, *each)
            for row, total in enumerate(totals)
            for each in given[abs(int(total))].items()
        ]
        self._shares[table] = [self._shares[table][row] * share for row, _, share in rows]
        for each, (home, values) in self._columns.items():
            if home == table:
                self._columns[each] = table, [values[row] for row, _, _ in rows]
        self._columns[number] = table, [score for _, score, _ in rows]

    def _current(self, weights: dict[int, float]) -> dict[int, float]:
        """The same sum, in variables that still have a table."""
        self._meet(weights)
        while folded := [number for number in weights if number in self._folded]:
            first = max(folded, key=lambda number: self._folded[number][1])
            parts, whole, _, _ = self._folded[first]
            times = weights[first] / parts[first] if first in parts else 0
            if not times or any(weights.get(n) != times * each for n, each in parts.items()):
                raise Coarse
            weights = {n: each for n, each in weights.items() if n not in parts}
            weights[whole] = weights.get(whole, 0) + (int(times) if times % 1 == 0 else times)
        return weights

    def _by_table(self, weights: dict[int, float]) -> dict[int, list[float]]:
        found: dict[int, list[float]] = {}
        for number, weight in weights.items():
            table, values = self._columns[number]
            if weight != 1:
                values = [weight * value for value in values]
            if table in found:
                values = [a + b for a, b in zip(found[table], values, strict=True)]
            found[table] = values
        return found

    def _cross(self, table: int, other: int) -> int:
        """Make one table of two, with a row for each pair of rows."""
        mine, theirs = self._shares[table], self._shares.pop(other)
        if len(mine) * len(theirs) > MANY_ROWS:
            raise Unfathomable
        self._shares[table] = [a * b for a in mine for b in theirs]
        for number, (home, values) in self._columns.items():
            if home == table:
                self._columns[number] = table, [value for value in values for _ in theirs]
            elif home == other:
                self._columns[number] = table, values * len(mine)
        return table

    def _fold(self, weights: dict[int, float], tables: dict[int, list[float]]) -> int:
        """Keep only the sum of tables that are too large to cross."""
        whole = min(0, *self._columns, *self._folded) - 1
        spreads = [odds.spread(values, self._shares.pop(each)) for each, values in tables.items()]
        for number, (home, values) in list(self._columns.items()):
            if home in tables:
                self._folded[number] = weights, whole, min(values), max(values)
                del self._columns[number]
        self._start(whole, reduce(odds.added, spreads))
        return whole

    def _column(self, total: Sum) -> tuple[int, list[float]]:
        """The table that settles a sum, and its value in each row."""
        weights = self._current(total.weights)
        tables = self._by_table(weights)
        if len(tables) > 1:
            # One roll is set against another, and each is likely to be wanted again.
            is_contest = min(weights.values()) < 0 < max(weights.values())
            most = _CONTEST_ROWS if is_contest else 0
            if prod(map(len, tables.values())) <= max(most, self._most_rows):
                reduce(self._cross, tables)
            else:
                weights = {self._fold(weights, tables): 1}
            tables = self._by_table(weights)
        ((table, values),) = tables.items()
        constant = total.constant
        return table, [value + constant for value in values] if constant else values

    def bounds(self, total: Sum) -> tuple[float, float]:
        """It is no less than the one, and no more than the other."""
        self._meet(total.weights)
        least = most = total.constant
        for number, weight in total.weights.items():
            ends = self._columns[number][1] if number in self._columns else self._folded[number][2:]
            low, high = weight * min(ends), weight * max(ends)
            least, most = (least + low, most + high) if weight > 0 else (least + high, most + low)
        return least, most

    def cases(
        self, total: Sum, judge: Callable[[Any], Hashable]
    ) -> Iterator[tuple[Any, float, "Knowledge"]]:
        """Each thing that `judge` can make of the sum, its chance, and what is then known."""
        table, values = self._column(total)
        found: dict[Hashable, list[int]] = {}
        for row, verdict in enumerate(map(judge, values)):
            found.setdefault(verdict, []).append(row)
        if len(found) == 1:
            yield next(iter(found)), 1.0, self
            return
        shares = self._shares[table]
        for verdict, rows in found.items():
            chance, then = fsum([shares[row] for row in rows]), self._copy()
            then._shares[table] = [shares[row] / chance for row in rows]
            for number, (home, column) in self._columns.items():
                if home == table:
                    then._columns[number] = table, [column[row] for row in rows]
            yield verdict, chance, then

    def mean(self, total: Sum) -> float:
        tables = self._by_table(self._current(total.weights))
        means = (fsum(map(mul, values, self._shares[each])) for each, values in tables.items())
        return total.constant + fsum(means)

    def together(self, totals: Sequence[Sum]) -> tuple[int | None, dict[tuple[float, ...], float]]:
        """The table that settles them all, if any is open; and each way that they can fall."""
        unsettled = [total for total in totals if total.weights]
        if not unsettled:
            return None, {tuple(total.constant for total in totals): 1.0}
        for total in unsettled:
            self._column(total)
        table = reduce(self._cross, dict.fromkeys(self._column(each)[0] for each in unsettled))
        shares, rows = self._shares[table], dict[tuple[float, ...], float]()
        columns = [self._column(t)[1] if t.weights else [t.constant] * len(shares) for t in totals]
        for row, share in zip(zip(*columns, strict=True), shares, strict=True):
            rows[row] = rows.get(row, 0) + share
        return table, rows
