"""The game in docs/add-a-ruleset.md, built from that page's listings."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

import fracas
from fracas import registry
from fracas_web.catalog import catalog

PAGE = Path(__file__).parents[2] / "docs" / "add-a-ruleset.md"


@pytest.fixture
def games(tmp_path, monkeypatch):
    """In place of the five, as its entry point would register it."""
    listings = re.findall(
        r"`([\w/-]+\.\w+)`[^`]*?\n```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.S
    )
    for name, text in listings:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text())["project"]
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "_index", project["entry-points"]["fracas.rulesets"])
    yield catalog()
    del sys.modules["fracas_brawl"]


def test_it_is_played_by_taps_saved_and_forecast(new_tab):
    tab = new_tab()
    tab.do("sample", "brawl/closing-time")
    tab.do("token", "slim")
    tab.do("token", "slim")
    assert tab.table["jo"].at == (5, 2)
    assert "33%" in tab.do("token", "slim")  # a 5 or a 6
    tab.do("send", "dice d6 5")
    for _ in range(2):
        tab.do("token", "slim")
    again = new_tab()
    again.visit(tab.fragment)
    assert again.table["slim"].pools == {"hp": 1}
    assert "Victory for the regulars" in again.do("forecast", "")


def test_its_odds_are_those_of_its_rules(games):
    # Jo strikes first, needs 2 hits at 1 in 3, and falls to 4 hits at 2 in 3.
    def wins(mine, theirs):
        if not (mine and theirs):
            return float(not theirs)
        hit = 2 / 9 * (wins(mine - 1, theirs - 1) if theirs > 1 else 1) + wins(mine, theirs - 1) / 9
        return (hit + 4 / 9 * wins(mine - 1, theirs)) / (1 - 2 / 9)

    forecast = fracas.simulate(fracas.load("closing-time"), 2000, seed=1)
    assert forecast.wins["regulars"] / 2000 == pytest.approx(wins(4, 2), abs=0.035)


def test_its_creatures_have_forms(new_tab):
    tab = new_tab()
    tab.visit("new")
    assert "What a punch must roll" in tab.do("create", "docker")
    tab.do("form", '["name"]', "Bouncer")
    tab.do("form", '["grit"]', "9")
    tab.do("keep", "", {})
    assert tab.app.screen.draft.fight.by_id["bouncer"].pools == {"hp": 9}
