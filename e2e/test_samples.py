"""A newcomer taps a sample and plays it to the end."""

import re

import pytest
from by_keys import Typist
from harness import TABLET, reload, wait_until_offline_ready
from player import Player
from playwright.sync_api import expect

import fracas
from fracas_web.catalog import catalog

SAMPLES = {game["id"]: game["samples"][0]["id"] for game in catalog()["games"]}


def assert_ended(player, table):
    page = player.page
    assert table.outcome
    expect(page.locator("#banner")).to_contain_text(table.outcome, ignore_case=True)
    expect(player.button("End turn")).to_have_count(0)
    expect(page.locator("#actions")).to_contain_text("Play again")
    for me in table.fight.creatures:
        expect(player.token(me.id)).to_have_attribute("data-at", f"{me.at[0]},{me.at[1]}")
        expect(player.token(me.id)).to_have_class(re.compile(rf"\b{me.state}\b"))
    losers = [me for me in table.fight.creatures if me.side != table.outcome]
    assert losers and all(me.state != "up" or me.conditions for me in losers)


def test_there_is_a_sample_for_each_of_the_five_games():
    assert sorted(SAMPLES) == ["bx", "daggerheart", "dc20", "demonlord", "dnd5e"]


@pytest.mark.parametrize("game", SAMPLES)
def test_a_sample_plays_to_its_end_by_mouse(open_page, game):
    player = Player(open_page(reduced_motion="reduce"))
    player.open_sample(SAMPLES[game])
    assert_ended(player, player.finish())
    expect(player.page.get_by_role("log")).to_contain_text(re.compile(r"\d+ against \w+"))


def test_a_sample_plays_to_its_end_by_touch_on_a_tablet(open_page):
    player = Player(open_page(reduced_motion="reduce", **TABLET), touch=True)
    player.open_sample(SAMPLES["daggerheart"], seed=2)
    assert_ended(player, player.finish())
    player.press("Stat block and log")
    expect(player.page.get_by_role("log")).to_be_visible()


def test_with_the_server_stopped_a_fight_plays_on_and_unopened_games_start(open_page, server):
    """That fight is played from the home screen to its end by keyboard alone."""
    player = Typist(page := open_page(reduced_motion="reduce"))
    player.open_sample(SAMPLES["bx"])
    for _ in range(5):
        player.step()
    before = fracas.status(player.my_move())
    wait_until_offline_ready(page)
    server.stop()
    reload(page)
    assert fracas.status(player.saved()) == before
    assert_ended(player, player.finish())
    player = Player(page)
    for game in SAMPLES.keys() - {"bx"}:
        player.press("Menu")
        page.get_by_role("dialog").get_by_role("button", name="Home").click()
        player.open_sample(SAMPLES[game])
        assert player.step()
        assert player.my_move().rules.id == game
