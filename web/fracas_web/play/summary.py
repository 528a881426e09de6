"""Who did how much, once the fight is over."""

import htpy as h
from markupsafe import Markup

from fracas import Table, chronicle
from fracas_web import reports
from fracas_web.board import tokens
from fracas_web.widgets import dialog

_PARTIAL = ". What happened before this browser’s log begins is not counted."


def summary(table: Table, verdict: str) -> Markup:
    view = table.view()
    rows = [
        h.tr[
            h.th(scope="row")[tokens.face(token), str(name)],
            [h.td(class_=None if n else "nil")[str(n)] for n in rest],
        ]
        for token, (name, _, *rest) in zip(
            view.tokens.values(), chronicle.tallies(table), strict=True
        )
    ]
    partial = (table.history.log_start or not table.log) and _PARTIAL
    first, _, *others = chronicle.HEADINGS
    body = [
        h.p(".muted")[f"{table.rules.rounds}: {table.fight.state.round}", partial],
        h.table(".tally")[h.thead[h.tr[[h.th[each] for each in (first, *others)]]], h.tbody[rows]],
        h.footer[reports.buttons(chronicle.reports(table))],
    ]
    return dialog(verdict or "So far", body, "wide")
