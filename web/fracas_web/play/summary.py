"""Who did how much, once the fight is over."""

import htpy as h
from markupsafe import Markup

from fracas import Table, chronicle
from fracas_web import reports
from fracas_web.widgets import dialog


def summary(table: Table, verdict: str) -> Markup:
    rows = [
        h.tr[h.th(scope="row")[str(name)], [h.td[str(n)] for n in rest]]
        for name, _, *rest in chronicle.tallies(table)
    ]
    first, _, *others = chronicle.HEADINGS
    body = [
        h.p(".muted")[table.view().strip.title],
        h.table(".tally")[h.thead[h.tr[[h.th[each] for each in (first, *others)]]], h.tbody[rows]],
        h.footer[reports.buttons(chronicle.reports(table))],
    ]
    return dialog(verdict or "So far", body, "wide")
