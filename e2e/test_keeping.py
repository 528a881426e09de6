"""Saves, links and files: nothing is lost, and what is broken says why."""

import json
import re

import pytest
from harness import reload, wait_until_ready
from player import Player, records
from playwright.sync_api import expect

import fracas

SAMPLE = "the-barrow-oak"


@pytest.fixture
def player(open_page):
    made = Player(open_page(reduced_motion="reduce"))
    made.open_sample(SAMPLE)
    return made


def share(player):
    player.press("Share")
    link = player.page.get_by_label("Link to this fight").input_value()
    player.press("Close")
    return link


def go_home(player):
    player.press("Menu")
    player.page.get_by_role("dialog").get_by_role("button", name="Home").click()


def hurt(player, times=1):
    """A cheap command for the history: nudge a pool down and up."""
    for time in range(times):
        player.press("Lower Armor" if time % 2 == 0 else "Raise Armor")


def test_a_link_opens_the_same_fight_in_a_fresh_profile(player, open_page):
    for _ in range(4):
        player.step()
    here = player.my_move()
    guest = Player(open_page(share(player), reduced_motion="reduce"))
    assert guest.saved().view() == here.view()
    for each in (player, guest):  # the dice to come are the same too
        each.step()
    assert guest.my_move().view() == player.my_move().view()


def test_a_link_imports_once_and_leaves_other_saves_alone(player, server):
    page, before = player.page, records(player.page)
    page.goto(fracas.link(fracas.load("the-ossuary-gate"), server.url))
    expect(page).to_have_title(re.compile("Ossuary"))
    player.step()
    played = player.my_move().view()
    reload(page)
    assert player.saved().view() == played
    assert len(records(page)) == 2
    assert before.items() <= records(page).items()


def test_reopening_the_app_offers_to_continue(player, server):
    player.step()
    before = fracas.status(player.my_move())
    player.page.goto(server.url)
    wait_until_ready(player.page)
    player.page.get_by_role("button", name=re.compile("^Continue The Barrow Oak")).click()
    expect(player.button("End turn")).to_be_visible()
    assert fracas.status(player.saved()) == before


def test_a_long_history_survives_a_reload_while_the_save_stays_the_same_size(player):
    hurt(player, 40)
    size = len(*records(player.page).values())
    hurt(player, 20)
    assert len(*records(player.page).values()) < size * 1.05
    reload(player.page)
    expect(player.page.get_by_role("log")).to_contain_text("Armor")
    for _ in range(60):
        player.press("Undo")
    expect(player.button("Undo")).to_be_disabled()
    expect(player.page.get_by_role("log")).to_have_text("The players’ spotlight")


BROKEN_FILES = {
    "Line 1": b'{"ruleset": "dnd5e",,}',
    "did you mean 'dnd5e'": {"ruleset": "dnd5"},
    "did you mean 'goblin-warrior'": {"from": "goblin-warior"},
    "off the 5x5 map": {"at": [9, 9]},
    "newer Fracas": {"format": 99},
}


def test_a_broken_file_or_link_names_its_cause_and_changes_nothing(player, server):
    page, link, before = player.page, share(player), records(player.page)
    go_home(player)
    for cause, fault in BROKEN_FILES.items():
        if isinstance(fault, dict):
            creature = {"id": "a", "from": "wolf", "side": "foes", "at": [0, 0]}
            written = {
                "ruleset": "dnd5e",
                "map": {"width": 5, "height": 5},
                "creatures": [creature],
            }
            (creature if fault.keys() <= creature.keys() else written).update(fault)
            fault = json.dumps(written).encode()
        player.press("Open")
        file = {"name": "fight.json", "mimeType": "application/json", "buffer": fault}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        player.press("OK")
    flipped = link[:-200] + link[-200:-1].swapcase() + link[-1]
    for cause, broken in {"cut short": link[:-300], "damaged": flipped}.items():
        page.goto(broken)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        player.press("OK")
    assert records(page) == before


def test_a_failed_save_is_shown_and_the_fight_can_be_downloaded(player):
    page, before = player.page, records(player.page)
    page.evaluate(
        "() => { Storage.prototype.setItem = () => {"
        " throw new DOMException('', 'QuotaExceededError') } }"
    )
    hurt(player)
    with page.expect_download() as download:
        page.get_by_text("Not saved").click()
    assert fracas.Table(fracas.load(download.value.path()))["brannoc"].pools["armor"] == 3
    assert records(page) == before


def test_a_second_tab_follows_the_first_and_never_overwrites_it(player):
    second = Player(player.page.context.new_page())
    second.page.goto(player.page.url)
    wait_until_ready(second.page)
    hurt(player)
    expect(second.page.get_by_role("log")).to_contain_text("Armor set to 3")
    second.press("Lower Armor")
    expect(player.page.get_by_role("log")).to_contain_text("Armor set to 2")
    assert len(records(player.page)) == 1


def test_names_stay_text(open_page, server):
    name = '<img src=x onerror="document.title=1">'
    written = fracas.load(SAMPLE).model_dump(mode="json") | {"name": name, "seed": 1}
    for creature in written["creatures"]:
        creature["name"] = name
    page = open_page(fracas.link(fracas.Encounter.model_validate(written), server.url))
    player = Player(page)
    for _ in range(3):
        player.step()
    expect(page.get_by_role("log")).to_contain_text(name)
    assert not page.locator("img").count()
    go_home(player)
    expect(page.locator("#fights")).to_contain_text(name)
    assert not page.locator("#fights img").count()
