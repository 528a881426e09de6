"""Draws a forecast."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.forecast import Fate, Forecast, Supply
from fracas.ruleset import DRAW
from fracas_web.board.tokens import portrait, side_class
from fracas_web.play.figures import percent
from fracas_web.widgets import button, dialog, markup, sentence

_MOST_ROWS, _MOST_COLUMNS = 10, 14


def _span(kind: str, share: float, start: float = 0) -> Node:
    return h.span(class_=kind, style=f"left:{start:.1%};width:{share:.1%}")


def _headline(forecast: Forecast) -> Node:
    won, fights = forecast.wins[forecast.heroes], forecast.fights
    low, high = forecast.interval(won)
    others = [
        f"{'a draw' if side == DRAW else side} {percent(count / fights)}"
        for side, count in list(forecast.wins.items())[1:]
        if count
    ] + [f"no end {percent(forecast.stalled / fights)}"] * bool(forecast.stalled)
    doubt = f"Between {percent(low)} and {percent(high)}, at 95% confidence"
    return h.section(".headline")[
        h.b[percent(won / fights)],
        h.div[
            h.strong[f"Victory for the {forecast.heroes.removeprefix('the ')}"],
            h.div(".track")[_span("won", won / fights), _span("doubt", high - low, low)],
            h.small[" · ".join([doubt, *others])],
        ],
    ]


@lru_cache(maxsize=256)
def _name(name: str, side: int, icon: str) -> Markup:
    return markup(h.th(scope="row")[portrait(side, icon), h.span[name]])


def _rows(forecast: Forecast, fates: Iterable[tuple[Fate, Node]]) -> Node:
    sides = list(forecast.wins)
    return h.tbody[
        [
            h.tr(class_=side_class(sides.index(fate.side)))[
                _name(fate.name, sides.index(fate.side), fate.icon), cells
            ]
            for fate, cells in fates
        ]
    ]


def _chart(title: str, headings: Iterable[str], rows: Node) -> Node:
    head = h.tr[h.th(colspan=2)[h.h3[title]], [h.th(scope="col")[each] for each in headings]]
    return h.table(".chart")[h.thead[head], rows]


def _perils(forecast: Forecast, heroes: list[Fate]) -> Node:
    def cells(fate: Fate) -> Node:
        drops, dies = fate.dropped / forecast.fights, fate.died / forecast.fights
        track = h.div(".track")[_span("drops", drops), _span("dies", dies)]
        return [h.td[track], h.td(".drops")[percent(drops)], h.td(".dies")[percent(dies)]]

    shown = sorted(heroes, key=lambda fate: -fate.dropped) if heroes[_MOST_ROWS:] else heroes
    rows = _rows(forecast, ((fate, cells(fate)) for fate in shown[:_MOST_ROWS]))
    return _chart("Who falls", ("Drops", "Dies"), rows)


def _damage(forecast: Forecast) -> Node:
    fates = sorted(forecast.creatures.values(), key=lambda fate: -fate.dealt)[:_MOST_ROWS]

    def cells(fate: Fate) -> Node:
        track = h.div(".track")[_span("dealt", fate.dealt / max(1, fates[0].dealt))]
        return [h.td[track], [h.td[f"{n / forecast.fights:.0f}"] for n in (fate.dealt, fate.taken)]]

    rows = _rows(forecast, ((fate, cells(fate)) for fate in fates))
    return _chart("Damage in a fight", ("Dealt", "Taken"), rows)


def _lengths(forecast: Forecast, unit: str) -> Node:
    """The rare long fights share the last column."""
    lengths, passed = forecast.lengths, 0
    for last in sorted(lengths):
        if (passed := passed + lengths[last]) >= 0.99 * forecast.fights:
            break
    first = min(lengths)
    width = (last - first) // _MOST_COLUMNS + 1
    columns = dict.fromkeys(range(first, last + 1, width), 0)
    for length, count in lengths.items():
        columns[first + (min(length, last) - first) // width * width] += count
    mean = forecast.rounds / forecast.fights
    drawn = [
        h.li(aria_label=f"{start}: {percent(count / forecast.fights)}")[
            h.span(style=f"height:{count / max(columns.values()):.0%}"),
            h.small[f"{start}{'+' * (start + width > last and max(lengths) > start)}"],
        ]
        for start, count in columns.items()
    ]
    heading = h.h3[unit, h.small[f" {mean:.1f} on average"]]
    return h.section[heading, h.ol(".columns")[drawn]]


def _spending(forecast: Forecast, heroes: list[Fate]) -> Node:
    def chips(supplies: dict[str, Supply]) -> list[Node]:
        return [
            h.span(".chip")[f"{each.label} ", h.b[f"{drop:.1f}"], f" of {each.start}"]
            for each, drop in forecast.spent(supplies)
        ]

    owners = [(fate.name, chips(fate.supplies)) for fate in heroes[:_MOST_ROWS]]
    owners.append(("The table", chips(forecast.supplies)))
    lines = [h.div[h.dt[name], h.dd[spent]] for name, spent in owners if spent]
    return bool(lines) and h.section[h.h3["Spent on average"], h.dl(".spent")[lines]]


def _unplayed(forecast: Forecast) -> Node:
    unplayed = forecast.unplayed()
    count = sum(len(part) for each in unplayed.values() for part in each.values())
    lines = [
        h.li[
            h.b[f"{name}. "],
            [f"{sentence(part)} " for part in each["manual"]],
            bool(each["unused"]) and h.span(".muted")[f"Never chose {', '.join(each['unused'])}."],
        ]
        for name, each in unplayed.items()
    ]
    title = f"{count} {'ability was' if count == 1 else 'abilities were'} not played"
    return bool(lines) and h.details(".unplayed")[h.summary[title], h.ul[lines]]


def sheet(
    forecast: Forecast, wanted: int | None, failure: str, unit: str, *, midway: bool, fault: bool
) -> Markup:
    """`wanted` is how many fights it is running to; None once it has stopped."""
    fights, charts = forecast.fights, list[Node]()
    if fights:
        heroes = forecast.party
        left = [_perils(forecast, heroes), _spending(forecast, heroes)]
        charts = [
            _headline(forecast),
            h.div(".charts")[h.div[left], h.div[_lengths(forecast, unit), _damage(forecast)]],
            _unplayed(forecast),
        ]
    if wanted is None:
        played = f"{fights:,} fight{'s' * (fights != 1)}"
        status = [h.small[played], button("Play more", "go-on", id="go-on")]
    else:
        done = 100 * fights // wanted
        status = [
            h.small[f"{fights:,} of {wanted:,} fights" if fights else "Starting…"],
            h.div(".track", role="progressbar", aria_label="Fights played", aria_valuenow=done)[
                _span("drops", done / 100)
            ],
            button("Stop", "stop", id="go-on"),
        ]
    body = [
        h.p(".muted")[
            f"The app plays every side {'from here' if midway else 'from the start'}, by the real"
            " rules. Players who plan well will do better."
        ],
        failure and h.p(".cause", role="alert")[f"The forecast stopped. {sentence(failure)}"],
        h.div(".results")[charts],
        h.footer[
            status,
            fault and button("Download a report", "report-fault"),
            button("Watch a typical fight", "replay", "typical", disabled=not fights),
            button("Watch the worst", "replay", "worst", disabled=not fights),
        ],
    ]
    return dialog("Forecast", body, "forecast")
