"""What the fuzz run does with whatever opens: it draws it, plays it and saves it again."""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1]))
sys.path.append(str(Path(__file__).parents[1] / "rulesets" / "tests"))

from random_play import aimed
from web.tests.conftest import MemoryGallery, MemoryJournal, MemoryStore, Tab

import fracas
from fracas import chronicle, registry
from fracas.offers import END, check
from fracas.stakes import Reckoning
from fracas_web.catalog import catalog

ROOT = Path(__file__).parents[1]
_games = cache(catalog)
_MAP = {"width": 14, "height": 10, "blocked": [[5, 8]], "walls": [[11, 0, 11, 3]]}


def tests_own(path):
    """A module of the unit tests, for its example files."""
    return import_module(path.replace("/", "."))


def new_tab():
    return Tab(_games(), MemoryStore(), MemoryJournal(), MemoryGallery())


def _order(table, me, rng, favourite, tried):
    """One of its actions that it has not tried, with its odds worked out as the page does."""
    offers = [o for o in table.offers(me.id) if o.id not in tried and o.id != END]
    rng.shuffle(offers)
    offers.sort(key=lambda offer: (favourite not in offer.id, not offer.preview))
    for offer in offers[:3]:
        tried.add(offer.id)
        if order := aimed(table, me, offer, rng):
            order.waived = True
            line = order.line()
            check(table.fight, order)
            for _ in islice(
                Reckoning(table.arena, table.arena.snapshot(table.fight), order).work, 9
            ):
                pass
            return line
    return "auto"


def play(table, commands, star="", favourite=""):
    """The app plays, but `star` tries out its actions, those named like `favourite` first."""
    rng, tried = Random(0), set()
    with table.unseated():
        table.start()
        for _ in range(commands):
            if table.outcome:
                break
            free = not table.asking and len(tried) < 3
            me = next((each for each in table.acting if each.id == star and free), None)
            with suppress(fracas.FracasError):
                table.do(_order(table, me, rng, favourite, tried) if me else "auto")
    for me in table.fight.creatures:
        table.rules.sheet(table.rules.as_it_stands(table.fight, me))
    fracas.status(table)
    chronicle.markdown(table)
    reopened(table.save())


def reopened(document):
    """Whatever Fracas writes, it must read."""
    try:
        again = fracas.parse(fracas.dump(document))
        if isinstance(again, fracas.Save):
            fracas.Table(again)
    except fracas.FracasError as error:
        raise AssertionError(f"its own file does not open: {error}") from error
    return again


def duel(game, profile, homebrew, star, favourite="", scene=None):
    """That stat block fights its twin and a built-in creature."""
    other = next(iter(registry.ruleset(game)(profile).library().ids("creatures")))
    cast = [(star, "party", (0, 0)), (star, "foes", (4, 0)), (other, "foes", (0, 4))]
    placed = [
        {"id": f"c{number}", "from": block, "side": side, "at": at}
        for number, (block, side, at) in enumerate(cast)
    ]
    written = {"ruleset": game, "profile": profile, "seed": 1, "map": _MAP, "scene": scene or {}}
    table = fracas.Table(fracas.Encounter(**written, creatures=placed, homebrew=homebrew))
    play(table, 12, "c0", favourite)
    return table


def visit(tab, fragment):
    """Show a screen, and play on if it is a fight."""
    tab.visit(fragment)
    if hasattr(tab.app.screen, "table") and fragment.startswith("play/"):
        for line in ("undo", "redo"):
            tab.do("send", line)
        play(tab.table, 4)
        tab.do("send", "auto")
        tab.visit(fragment.replace("play/", "watch/"))


def give(data):
    """Open a file in a tab. A refusal is raised, once it is known to have stored nothing."""
    tab = new_tab()
    tab.store["fracas:party:earlier"] = "{}\n{}"
    before = dict(tab.store)
    page = tab.give("file", data)
    if "cannot be opened" in page:
        assert tab.store == before, f"a failed open changed {[*tab.store.keys() - before]}"
        raise fracas.BadInput("it cannot be opened")
    assert before.items() <= tab.store.items()
    return tab
