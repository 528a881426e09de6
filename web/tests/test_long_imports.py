"""A long file is read between paints."""

import asyncio
import json

import pytest

from fracas_web.prepare import reading


def backup(hp):
    creatures = ({"Name": f"Rat {n}", "HP": {"Value": hp}, "AC": {"Value": 10}} for n in range(4))
    stored = {f"ImprovedInitiative.Creatures.{n}": json.dumps(e) for n, e in enumerate(creatures)}
    return json.dumps(stored)


@pytest.fixture
def tab(new_tab, monkeypatch):
    monkeypatch.setattr(reading, "_AT_ONCE", 0)
    monkeypatch.setattr(reading, "_SLICE", 0)
    return new_tab()


def test_each_paint_shows_more_of_it_read(tab):
    asyncio.run(tab.app.open(backup(3), "file"))
    for share in (25, 50, 75, 100):
        assert f'aria-valuenow="{share}"' in tab.app.dialog()
        asyncio.run(tab.app.chores.pop())
    assert "4 creatures from an Improved Initiative backup" in tab.app.dialog()
    assert "4 entries added" in tab.do("accept", "")


def test_cancel_stops_it(tab):
    asyncio.run(tab.app.open(backup(3), "file"))
    tab.do("close", "")
    assert (tab.app.dialog, tab.app.chores) == (None, [])


def test_a_failure_at_the_end_names_its_cause(tab):
    assert "Hit Points should be a number" in tab.give("backup.json", backup("lots").encode())
