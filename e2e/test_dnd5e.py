"""What only 5e does through the page: a dragon's turn, a pasted stat block and a new hero."""

import re
from pathlib import Path

from harness import reload
from player import Player
from playwright.sync_api import expect

import fracas
from fracas import commands, offers
from fracas.events import Roll
from fracas_dnd5e import Dnd5e

HOUND = Path(__file__).parents[1] / "rulesets/tests/dnd5e_blocks/barrow-hound-2014.txt"


def rolls(player):
    return [event for event in player.my_move().log if isinstance(event, Roll)]


def give(player, line):
    fight = player.saved().fight
    offers.check(fight, order := commands.order(fight, line.split()))
    player.give(order)


def test_an_adult_red_dragon_flies_breathes_recharges_and_acts_between_turns(open_page, server):
    sample = fracas.parse((Dnd5e.folder() / "samples/red-dragons-hoard.json").read_text("utf-8"))
    written = sample.model_dump(mode="json", exclude_defaults=True)
    order = {"dragon": 25, "brand": 15, "hilde": 10}
    written["creatures"] = [
        each | {"initiative": order[each["id"]]}
        for each in written["creatures"]
        if each["id"] in order
    ]
    table = fracas.Table(fracas.Encounter.model_validate(written | {"played_by_app": []}))
    table.start()
    table.do("gm place hilde 6,8")
    for line in ("dice d20 always 5", "dice d6 always 5", "dice d10 always 4", "dice d4 always 2"):
        table.do(line)
    player = Player(page := open_page(fracas.link(table, server.url), reduced_motion="reduce"))
    log = page.get_by_role("log")

    give(player, "dragon use rise feet=10")
    expect(player.token("dragon")).to_contain_text("10")
    give(player, "dragon move 13,7")
    expect(player.token("dragon")).to_have_attribute("data-at", "13,7")

    give(player, "dragon use fire-breath 6,8")
    # 17d6 is 85, and 5 + 2 fails a DC 21 Dexterity save.
    expect(player.token("hilde")).to_have_accessible_name(re.compile("HP 27/112"))
    assert player.saved()["dragon"].pools["fire-breath"] == 0
    player.press("End turn")

    player.press("End turn")
    player.choose("dragon", "pounce")
    give(player, "dragon move 8,7")
    give(player, "dragon use rend hilde")
    player.tap(page.locator('[data-arg="answer no"]'))  # to her Parry
    # 1d10+8 and 2d4. In its lair it has a fourth use.
    expect(player.token("hilde")).to_have_accessible_name(re.compile("HP 11/112"))
    assert player.saved()["dragon"].pools["legendary"] == 3
    for who in ("dragon", "hilde", "dragon"):
        give(player, f"{who} end")
    expect(log).to_contain_text(re.compile("Recharge Fire Breath.*recharged", re.I))
    dragon = player.saved()["dragon"]
    assert (dragon.pools["fire-breath"], dragon.pools["legendary"], dragon.height) == (1, 4, 2)


def test_a_pasted_stat_block_fights(open_page):
    player = Player(page := open_page(reduced_motion="reduce"))
    player.press("Open")
    page.get_by_label("Or paste a link or text").fill(HOUND.read_text("utf-8"))
    player.press("Open this")
    expect(page.get_by_role("dialog")).to_contain_text("Grave Breath")
    player.press("Add to my content")
    player.press("Foes")
    page.get_by_label("Search").fill("barrow")
    player.press("Add Barrow Hound")
    player.press("Party")
    page.get_by_label("Search").fill("knight")
    player.press("Add Knight")
    player.start_the_fight()
    while not any(roll.by == "barrow-hound" and "damage" in roll.purpose for roll in rolls(player)):
        assert player.step()
    expect(page.get_by_role("log")).to_contain_text(re.compile("Barrow Hound.*(Bite|Grave Breath)"))


def test_a_new_wizards_fireball_is_countered_across_a_reload(open_page, server):
    player = Player(page := open_page(reduced_motion="reduce"))
    player.press("New encounter")
    page.get_by_label("Game").select_option("dnd5e")
    player.press("Build a hero")
    form = page.get_by_role("dialog")
    form.get_by_label("Class").select_option("wizard")
    form.get_by_label("Species").select_option("gnome")
    form.get_by_label("Level").fill("5")
    form.get_by_label("Name").fill("Nim")
    player.press("Make it")
    player.press("Foes")
    page.get_by_label("Search").fill("mage")
    player.press("Add Mage")
    page.get_by_role("checkbox", name="Foes", exact=True).uncheck()
    player.start_the_fight()
    expect(page.get_by_role("log")).to_contain_text("Initiative")
    table = player.saved()
    table.do("dice d20 always 2")  # so that the save against Counterspell fails
    if table.acting[0].id == "mage":
        table.do("mage end")
    player = Player(page := open_page(fracas.link(table, server.url), reduced_motion="reduce"))

    player.choose("nim", "fireball")
    player.tap_cell(player.saved()["mage"].at)
    counter = page.locator('[data-arg^="answer "][data-arg*="counterspell"]')
    expect(counter).to_be_visible()
    reload(page)
    player.tap(counter)

    expect(page.get_by_role("log")).to_contain_text("Nim’s Fireball fails")
    nim, mage = (player.saved()[each].pools for each in ("nim", "mage"))
    # A countered spell costs the action, and not the slot.
    assert (nim["action"], nim["slot-3"], mage["reaction"], mage["hp"]) == (0, 2, 0, 81)
