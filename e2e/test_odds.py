"""The odds of an action, in the dock and on the map."""

from player import Player
from playwright.sync_api import expect

import fracas
from fracas.testing import Scene


def test_a_blow_and_a_blast_show_their_odds(open_page, server):
    scene = Scene("dnd5e", played_by_app=[])
    scene.add("wyrmling", "red-dragon-wyrmling", "party", (2, 2), initiative=30)
    for number, at in enumerate([(3, 2), (4, 1), (4, 3), (5, 1), (5, 2), (5, 3)]):
        scene.add(f"c{number}", "commoner", "foes", at, initiative=1)
    scene.play()
    player = Player(page := open_page(fracas.link(scene.table, server.url)))

    player.choose("wyrmling", "rend")
    player.tap(player.token("c0"))
    # +6 against AC 10 needs a 4; 1d10+4 and 1d6 average 13, or 22 on a critical hit.
    expect(page.locator(".figures")).to_have_text("85%to hit5%to crit11.5damage85%to drop")

    player.choose("wyrmling", "fire-breath")
    page.mouse.move(*player.point((5, 2)))
    # DC 13 against +0; half of 7d6 falls short of 4 HP only when every die shows 1.
    expect(page.locator(".tag.staked").first).to_have_text("60%20>99%")
