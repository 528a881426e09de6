import fcntl
import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import fracas
from fracas_site.build import build
from fracas_site.files import read_tree

sys.path.insert(0, str(Path(__file__).parent))  # so that tests can import harness, as scripts do

from harness import Server, Visitor, chromium
from player import Player

expect.set_options(timeout=30_000)  # as long as an action waits, so that a busy machine passes


def pytest_collection_modifyitems(items):
    """Playwright keeps an event loop running once it starts, so no later test could run its own."""
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site's folder. The first xdist worker to ask builds it for all."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder = shared / "site"
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            build(folder)
    return folder


@pytest.fixture
def server(site):
    with Server(read_tree(site)) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser, server):
    """`open_page(url=None, **context_options)` gives a ready page in a fresh profile.

    The test fails on any page error, console error, CSP violation or request to another origin.
    One that causes such a thing on purpose checks `open_page.problems`, then clears it.
    """
    visitor = Visitor(browser, server.url)
    yield visitor
    visitor.close()
    assert not visitor.problems, "\n".join(visitor.problems)


@pytest.fixture
def open_fight(open_page, server):
    """Plays those lines of an encounter on CPython, and gives a player who opens it from there."""

    def opened(encounter, *lines, **options):
        table = fracas.Table(fracas.Encounter.model_validate(encounter))
        for line in lines:
            table.do(line)
        page = open_page(fracas.link(table, server.url), reduced_motion="reduce", **options)
        return Player(page, touch="has_touch" in options)

    return opened
