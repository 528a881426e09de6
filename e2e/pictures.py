"""Takes the screenshots in docs/pictures anew."""

from pathlib import Path

from drawing import idle
from harness import Server, Visitor, chromium, wait_until_ready
from player import Player
from playwright.sync_api import Page, expect

import fracas
from fracas.tactics import smart
from fracas_site.assembly import assemble

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
LOOK = {"color_scheme": "dark", "reduced_motion": "reduce"}


def keep(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    page.screenshot(path=FOLDER / f"{name}.jpg", quality=72, style="#toast { display: none }")


def preparing(visitor: Visitor) -> None:
    player = Player(page := visitor(**LOOK))
    player.press("New encounter")
    page.get_by_label("Game").select_option("dnd5e")
    idle(page)
    page.locator('[data-change="map"]').select_option("dnd5e/the-smugglers-mill")
    idle(page)
    player.tap(page.locator('[data-do="add-party"]').first)
    player.press("Foes")
    for name in ("Bandit Captain", "Bandit", "Bandit", "Bandit"):
        page.get_by_label("Search").fill("bandit")
        player.press(f"Add {name}")
    keep(page, "builder")
    player.press("Edit map")
    idle(page)
    player.press("Terrain")
    keep(page, "map-editor")


def playing(visitor: Visitor) -> None:
    player = Player(page := visitor(**LOOK))
    player.open_sample("ambush-at-the-ford", seed=3)
    while (table := player.my_move()).asking or table.fight.state.round < 2 or not attacks(table):
        player.step()
    player.press("Suggest")
    keep(page, "table")
    player.press("Cancel")
    player.press("Game master")
    player.press("Forecast")
    expect(page.locator(".forecast footer small")).to_have_text("1,000 fights", timeout=600_000)
    keep(page, "forecast")


def attacks(table: fracas.Table) -> bool:
    return table.rules.decide(table.fight, table.acting, smart).offer.role == "attack"


def watching(visitor: Visitor) -> None:
    Player(page := visitor(**LOOK)).open_sample("the-opened-tomb")
    (second := page.context.new_page()).goto(page.url.replace("#play/", "#watch/"))
    wait_until_ready(second)
    keep(second, "players")


if __name__ == "__main__":
    with Server(assemble()) as server, chromium() as browser:
        for take in (preparing, watching, playing):
            take(visitor := Visitor(browser, server.url))
            visitor.close()
