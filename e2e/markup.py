"""Puts markup and an address in every text field that will take them, and looks where they end up.

Each game's links, saves, parties, packs and backups are tried, and each importer's files.
"""

import argparse
import io
import json
import re
import sys
from collections import Counter
from contextlib import redirect_stdout, suppress
from html.parser import HTMLParser

import fuzz_imports
import trying
from fuzz_own import FIXTURES
from markdown_it import MarkdownIt
from mutating import json_in

import fracas
from fracas import chronicle, links, registry
from fracas.reports import import_report
from fracas_cli import tables
from fracas_web.backup import file as backup_file
from fracas_web.forecast import sheet
from fracas_web.widgets import markup

HOST = "o.invalid"
_LEAVING = {"delete", "home", "close", "camera", "go-on", "sample", "replay", "theme"}


def attack(host):
    """An address, and a way out of an attribute, an element and a style. It fits in a name."""
    return f"//{host}/\"'><img/src/onerror=ran=1>);mask:url(//{host})"


ATTACK = f"{attack(HOST)}![](x)\x1b[2J"


def _within(value, change, field=()):
    """A copy with `change(field, text)` for each text, also in JSON that is held as text."""
    if isinstance(value, dict):
        return {
            change((*field, "its keys"), key): _within(part, change, (*field, key))
            for key, part in value.items()
        }
    if isinstance(value, list):
        return [_within(part, change, field) for part in value]
    if not isinstance(value, str):
        return value
    inner = json_in(value)
    return change(field, value) if inner is None else json.dumps(_within(inner, change, field))


def marked(written, opens, text=ATTACK):
    """As much of it marked as still opens, and the counts of fields marked and refused.

    A field that names something is marked together with whatever else has that name.
    """
    fields, numbers, counts = {}, {}, Counter()

    def note(field, old):
        fields.setdefault(field, old)
        return old

    def mark(old):
        return old if text in old else f"{text}{numbers.setdefault(old, len(numbers))}"

    def ways(place, first):
        yield lambda field, old: mark(old) if field == place else old
        if "its keys" not in place:
            yield lambda _, old: mark(old) if old == first else old

    _within(written, note)
    for place, first in fields.items():
        for way in ways(place, first):
            with suppress(fracas.FracasError):
                opens(json.dumps(tried := _within(written, way)))
                written = tried
                counts["marked"] += 1
                break
        else:
            counts["refused"] += 1
    return written, counts


def marked_lines(written, text=ATTACK):
    """The same for pasted text, in which each run of words counts as a field."""
    counts = Counter()
    for found in [*re.finditer(r"[A-Za-z][A-Za-z ]{2,}", written)][::-1]:
        tried = f"{written[: found.start()]}{text}{counts.total()}{written[found.end() :]}"
        try:
            fracas.convert(tried)
        except fracas.FracasError:
            counts["refused"] += 1
        else:
            written, counts["marked"] = tried, counts["marked"] + 1
    return written, counts


def opens(text):
    """Refuses whatever the page would, and whatever a backup would bring in only as damaged."""
    if backup_file.is_backup(text):
        for record in backup_file.read(text).records:
            opens(record.document)
        return
    document = fracas.parse(text)
    if isinstance(document, fracas.Party):
        document.camp()
    elif isinstance(document, fracas.Pack):
        fracas.Imported("", document).entries()
    else:
        table = fracas.Table(document)
        table.start()
        fracas.status(table)


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.buttons = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        for name, value in given.items():
            assert not name.startswith("on"), f"<{tag}> has {name}"
            if name in ("src", "href", "style", "fill", "mask"):
                is_inner = name == "href" and value.startswith("#")
                assert is_inner or HOST not in value, f"<{tag}> has {name}={value[:200]}"
        if "data-do" in given and "disabled" not in given:
            self.buttons.append((given["data-do"], given.get("data-arg", "")))
        if "data-token" in given:
            self.buttons.append(("token", given["data-token"]))


def walk(tab, seen):
    """Press one button of each kind on the screen, and in whatever that opens."""
    start, pressed = tab.fragment, set()

    def look(page):
        seen.update(screens=1, shown=HOST in page)
        return _Page(page + markup(tab.app.screen.frame())).buttons

    buttons = look(tab.settle(None))
    while button := next((b for b in buttons if b[0] not in {*pressed, *_LEAVING}), None):
        pressed.add(button[0])
        buttons = look(tab.do(*button))
        if tab.fragment != start:
            buttons = look(tab.visit(start))
        elif all(verb in {*pressed, *_LEAVING} for verb, _ in buttons):
            buttons = look(tab.do("close", ""))


def is_plain_markdown(text):
    tokens = MarkdownIt().parse(text)
    kinds = {each.type for token in tokens for each in [token, *(token.children or ())]}
    return not kinds & {"html_block", "html_inline", "link_open", "image", "code_inline"}


def printed(work):
    with redirect_stdout(io.StringIO()) as out:
        work()
    assert "\x1b" not in out.getvalue(), "a control character reached the terminal"


def in_print(table):
    printed(lambda: (tables.print_log(table, table.log), tables.print_status(table)))
    for report in chronicle.reports(table):
        text = report.write()
        is_handed_back = report.file in table.arena.encounter.sources
        assert is_handed_back or is_plain_markdown(text), f"markup in {report.label}"


def show(text, seen):
    """Open it in a tab, and go through all that it leads to."""
    tab = trying.new_tab()
    fragment = links.is_link(text) and text.partition("#")[2]
    page = tab.visit(fragment) if fragment else tab.give("file", text.encode())
    assert "cannot be opened" not in page
    _Page(page)
    if 'data-do="accept"' in page:
        printed(lambda: tables.print_import(import_report(fracas.convert(text))))
        tab.do("accept", "")
    if tab.fragment.startswith("play/"):
        watch = tab.fragment.replace("play/", "watch/")
        walk(tab, seen)
        trying.play(tab.table, 8)
        in_print(tab.table)
        tab.do("send", "auto")
        walk(tab, seen)
        tab.visit(watch)
    walk(tab, seen)
    tab.visit("")
    walk(tab, seen)


def own(game, name, text=ATTACK):
    """One of a game's fixtures, marked. A link is made from the paused save."""
    path = next(FIXTURES.glob(f"*/{game}/{'save-paused' if name == 'link' else name}.json"))
    written = json.loads(path.read_text())
    if name == "link":
        del written["history"]
    written, counts = marked(written, opens, text)
    made = json.dumps(written)
    return links.pack(made.encode(), "https://example.org/") if name == "link" else made, counts


def foreign(seed, text=ATTACK):
    if not (written := json_in(seed)):
        return marked_lines(seed, text.replace("\x1b", ""))  # YAML refuses it
    written, counts = marked(written, fracas.convert, text)
    return json.dumps(written), counts


def cases():
    """By name, how to make each."""
    found = {
        f"{game}-{name}": lambda game=game, name=name: own(game, name)
        for game in registry.index()
        for name in ("link", "save", "party", "pack", "backup")
    }
    for parser in fuzz_imports.PARSERS:
        if parser.name.startswith("import-") and parser.name != "import-uvtt":
            for number, seed in enumerate([*dict.fromkeys(parser.seeds())][:11]):
                found[f"{parser.name}-{number}"] = lambda seed=seed: foreign(seed)
    return found


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--only", nargs="+", default=[""], help="the starts of cases' names")
    wanted, seen, sheet.FIGHTS = tuple(options.parse_args().only), Counter(), 1
    for name, make in cases().items():
        if name.startswith(wanted):
            text, counts = make()
            print(name, dict(counts), flush=True)
            seen.update(counts, files=1)
            show(text, seen)
    print(", ".join(f"{count:,} {what}" for what, count in seen.items()))


if __name__ == "__main__":
    sys.exit(main())
