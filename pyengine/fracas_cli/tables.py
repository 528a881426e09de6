"""The log, the state of a fight, forecasts and lists, for people to read."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table as Columns
from rich.text import Text

from fracas import Forecast, Table, events, markers
from fracas.display import Meter
from fracas.movement import Walk
from fracas.narration import narrate
from fracas.offers import END, MOVE, Area, Offer, Targets, legal_targets
from fracas.ruleset import DRAW
from fracas_cli.terminal import harmless

_TONES = {"success": "green", "failure": "red", "critical": "bold yellow"}
_TARGETS_SHOWN = 6


def _console() -> Console:
    """Into a file or a pipe, nothing is wrapped or cut, so that it can be searched."""
    console = Console()
    return console if console.is_terminal else Console(width=10_000)


def _text(text: object, style: str = "") -> Text:
    """Rich reads markup and emoji codes in a string, and never in a `Text`."""
    return Text(harmless(text), style)


def _print_lines(lines: Iterable[Text]) -> None:
    if listed := list(lines):
        _console().print(Text("\n").join(listed), soft_wrap=True)


def _print_columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    columns = Columns(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        columns.add_column(_text(heading), overflow="fold")
    for row in rows:
        columns.add_row(*map(_text, row))
    _console().print(columns)


def print_log(table: Table, log: Iterable[events.Event]) -> None:
    names = {me.id: me.name for me in table.fight.creatures}

    def line(event: events.Event) -> Text:
        said = narrate(event, names)
        if isinstance(event, events.Phase):
            return _text(said, "bold")
        if isinstance(event, events.Roll):
            return _text(f"    {said}", _TONES.get(event.tone, ""))
        ruling = isinstance(event, events.Note) and event.ruling
        heads = ruling or isinstance(event, events.Acted | events.Moved)
        return _text(f"  {said}" if heads else f"    {said}")

    _print_lines(map(line, log))


def _meters(meters: Iterable[Meter]) -> str:
    """What is left of each, or what is marked where the game counts upward."""
    listed = (m for m in meters if m.maximum)
    return ", ".join(f"{m.label} {m.shown}/{m.maximum}{' marked' * m.marked}" for m in listed)


def print_status(table: Table) -> None:
    view = table.view()
    title = view.strip.title if table.started else "Not begun: any line but dice begins the fight"
    _print_lines([Text(), _text(" · ".join(filter(None, (title, _meters(view.meters)))), "bold")])
    _print_columns(
        ("", "Id", "Name", "Side", "At", "HP left", "Other pools", "State"),
        (
            (
                ">" if token.id in view.acting else "",
                token.id,
                token.name,
                view.sides[token.side],
                f"{token.at[0]},{token.at[1]}",
                f"{token.hp.value}/{token.hp.maximum}",
                _meters(
                    m
                    for m in table.rules.meters(table.fight, table[token.id])[1:]
                    if token.id in view.acting or not m.turn
                ),
                ", ".join([token.state, *(badge.id for badge in token.badges)]),
            )
            for token in view.tokens.values()
        ),
    )
    for report in table.rules.reports(table.fight) if table.started else ():
        if not report.file:
            _print_lines([Text(), *map(_text, report.write().splitlines())])
    _print_lines([Text(), *_what_next(table)])


def _what_next(table: Table) -> Iterable[Text]:
    if table.asking:
        who, question = table.asking.who, table.asking.question
        whose = f"{table[who].name}: " if who else ""
        yield _text(f"{whose}{question.title} — {question.text}", "bold")
        if question.dice:
            yield _text(f"  answer FACE ...  (what {question.dice} showed)")
        for option in question.options:
            detail = ": ".join(filter(None, (option.label, option.detail)))
            yield _text(f"  answer {option.id}  ({detail})")
        return
    if table.outcome:
        yield _text("A draw" if table.outcome == DRAW else f"Winner: {table.outcome}", "bold")
    usages: dict[str, list[str]] = {}
    for me, offer in table.open_offers():
        if (
            not offer.why_not
            and offer.group != markers.GROUP
            and (usage := _usage(table, me.side, offer))
        ):
            usages.setdefault(me.id, []).append(usage)
    for who, listed in usages.items():
        yield _text(f"{who}: ", "bold") + _text(" · ".join(listed))


def _usage(table: Table, side: str, offer: Offer[Any]) -> str:
    """How to write the offer after the creature's id; empty if it has nothing to aim at."""
    verb = offer.id if offer.id in (MOVE, END) else f"use {offer.id}"
    if isinstance(offer.aim, Targets):
        targets = legal_targets(table.fight, offer.aim)
        legal = [each.id for each in targets if offer.role != "attack" or each.side != side]
        shown = legal[:_TARGETS_SHOWN] + ["..."] * (len(legal) > _TARGETS_SHOWN)
        return f"{verb} {'|'.join(shown)}" if legal else ""
    return f"{verb} X,Y" if isinstance(offer.aim, Walk | Area) else verb


def print_forecast(forecast: Forecast, seed: int) -> None:
    fights = forecast.fights
    counts = [*forecast.wins.items(), *[("cut off", forecast.stalled)] * bool(forecast.stalled)]
    shares = (
        (side, count, f"{count / fights:.1%}", "{:.1%} to {:.1%}".format(*forecast.interval(count)))
        for side, count in counts
    )
    _print_columns(("Winner", "Fights", "Share", "95% interval"), shares)
    _print_lines([Text()])
    fates = (
        (
            *(fate.name, fate.side),
            *("" if fate.joined else f"{n / fights:.0%}" for n in (fate.dropped, fate.died)),
            *(f"{n / fights:.1f}" for n in (fate.dealt, fate.taken)),
            ", ".join(f"{each.label} {drop:.1f}" for each, drop in forecast.spent(fate.supplies)),
        )
        for fate in forecast.creatures.values()
    )
    _print_columns(("Creature", "Side", "Drops", "Dies", "Dealt", "Taken", "Spent"), fates)
    unplayed = [
        _text(f"{heading} ({name}): {'; '.join(each[part])}", "dim")
        for name, each in forecast.unplayed().items()
        for part, heading in (("manual", "Not played"), ("unused", "Never chosen"))
        if each[part]
    ]
    means = (
        f"A fight averages {forecast.rounds / fights:.1f} rounds, {forecast.turns / fights:.1f}"
        f" turns and {forecast.attacks / fights:.1f} attack rolls."
    )
    spent = f"Fights: {fights}, in {forecast.seconds:.2f} s, from seed {seed}."
    _print_lines([Text(), *unplayed, _text(means), _text(spent)])


def print_import(report: dict[str, Any]) -> None:
    game = f", for {report['ruleset']}: {report['kind']}" if report["ruleset"] else ""
    _print_lines([_text(report["what"] + game, "bold")])
    if report["map"]:
        counts = "{width} x {height} squares; walls: {walls}, doors: {doors}, lights: {lights}"
        _print_lines([_text(counts.format_map(report["map"]), "")])
    for rows in filter(None, (report["creatures"], *report["other"].values())):
        print_listing(rows)
    _print_lines(_text(f"Check: {warning}", "yellow") for warning in report["warnings"])


def print_listing(rows: list[dict[str, Any]]) -> None:
    figures = list(dict.fromkeys(key for row in rows for key in row["stats"]))
    figures = [key for key in figures if any(row["stats"].get(key) is not None for row in rows)]

    def cells(row: dict[str, Any]) -> list[object]:
        stats = ("" if (value := row["stats"].get(key)) is None else value for key in figures)
        return [row["id"], row["name"], *stats, row["automation"]]

    _print_columns(("id", "name", *figures, "automation"), map(cells, rows))
