"""The forecast in real workers, and the app's suggestions."""

import re

from harness import wait_until_offline_ready
from player import Player
from playwright.sync_api import expect

import fracas

SLOW = {"timeout": 90_000}


def test_a_forecast_runs_offline_stops_and_opens_its_worst_fight(open_page, server):
    player = Player(page := open_page(reduced_motion="reduce"))
    wait_until_offline_ready(page)
    server.stop()
    player.press("New encounter")
    page.get_by_label("Game").select_option("dnd5e")
    for side, name in (("Party", "Commoner"), ("Foes", "Ogre")):
        player.press(side)
        page.get_by_label("Search").fill(name)
        player.press(f"Add {name}")
    player.press("Forecast")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text(re.compile(r"\d\d of 1,000 fights"), **SLOW)
    player.press("Stop")
    stopped = sheet.locator("footer small").inner_text()
    assert re.fullmatch(r"\d+ fights", stopped)
    # With 4 HP against 2d8+4, and 68 to take off with a club.
    expect(sheet.locator(".headline > b")).to_have_text("0%")
    expect(sheet.get_by_role("row", name="Commoner").first).to_contain_text("100%100%")
    player.press("Play more")
    expect(sheet.locator("footer small")).not_to_contain_text(f"{stopped.split()[0]} ", **SLOW)

    player.press("Watch the worst")
    logged = len(player.saved().log)
    player.press("One move")
    assert len(player.saved().log) > logged
    player.press("Undo")
    assert len(player.saved().log) == logged
    player.press("Let the app play on")
    expect(page.locator("#banner")).to_have_text("Victory for the foes", **SLOW)


def test_a_fight_is_forecast_as_it_stands_and_a_move_is_suggested(open_page, server):
    encounter = fracas.load("smugglers-wharf").model_copy(update={"seed": 1, "played_by_app": ()})
    table = fracas.Table(encounter)
    heroes, foes = ([me for me in table.fight.creatures if me.side == s] for s in table.fight.sides)
    table.run("\n".join(f"gm dismiss {me.id}" for me in foes[1:]))
    player = Player(page := open_page(fracas.link(table, server.url), reduced_motion="reduce"))
    player.press("Game master")
    player.press("Forecast")
    sheet = page.get_by_role("dialog")
    expect(sheet.locator(".headline > b")).to_have_text("100%", **SLOW)
    expect(sheet).to_contain_text(heroes[0].name)
    expect(sheet).not_to_contain_text(foes[-1].name)
    player.press("Close")

    table = player.saved()
    table.do("auto")
    player.press("Suggest")
    player.press("Confirm")
    assert fracas.status(player.saved()) == fracas.status(table)
