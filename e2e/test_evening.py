"""A game master's whole evening, with a mouse and by touch."""

import json

import pytest
from drawing import idle, picture, upload
from harness import TABLET, wait_until_ready
from player import Player
from playwright.sync_api import expect

from fracas import pictures

MIRE_RAT = """Mire Rat
Small Beast, Unaligned
AC 10
Initiative +0 (10)
HP 9 (2d6 + 2)
Speed 5 ft.
STR DEX CON INT WIS CHA
10 (+0) 10 (+0) 12 (+1) 2 (-4) 10 (+0) 4 (-3)
Senses Passive Perception 10
CR 1/8 (XP 25; PB +2)
Actions
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 4 (1d4 + 2) Piercing damage.
"""


def cellar(page) -> bytes:
    """Two rooms, with a shut door between them."""
    wall = [[{"x": 6, "y": top}, {"x": 6, "y": bottom}] for top, bottom in ((0, 3), (4, 8))]
    door = {"bounds": [{"x": 6, "y": 3}, {"x": 6, "y": 4}], "closed": True}
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 8}, "pixels_per_grid": 50}
    drawn = pictures.encoded(picture(page, 600, 400, 50, "#6b5d4a"))
    written = {"format": 0.3, "resolution": size, "line_of_sight": wall, "portals": [door]}
    return json.dumps(written | {"image": drawn.rpartition(",")[2]}).encode()


class Master(Player):
    def press(self, name):
        super().press(name)
        idle(self.page)

    def add(self, side, name):
        self.press(side)
        self.page.get_by_label("Search").fill(name)
        self.press(f"Add {name}")

    def put(self, creature_id, cell):
        self.tap(self.token(creature_id))
        self.tap_cell(cell)
        self.press("Done")


@pytest.mark.parametrize("options", [{}, TABLET], ids=["mouse", "touch"])
def test_the_whole_evening(open_page, options):
    gm = Master(page := open_page(reduced_motion="reduce", **options), touch=bool(options))
    page.evaluate("localStorage.setItem('fracas:pace', 'quick')")
    gm.fix_the_dice()
    gm.press("New encounter")
    page.get_by_label("Game").select_option("dnd5e")
    idle(page)

    gm.press("Import")
    page.locator('[data-file="file"]').set_input_files(upload("Cellar.dd2vtt", cellar(page)))
    gm.press("Use this map")
    gm.press("Import")
    page.get_by_label("Or paste a link or text").fill(MIRE_RAT)
    gm.press("Open this")
    gm.press("Add to my content")
    gm.add("Party", "Knight")
    gm.put("knight", (3, 3))
    gm.put("mire-rat", (10, 7))
    gm.press("Start the fight")
    drawn = gm.my_move().arena.encounter.map
    assert (drawn.width, len(drawn.doors), bool(drawn.picture)) == (12, 1, True)

    gm.press("Game master")
    with page.context.expect_page() as opened:
        gm.tap(page.get_by_role("link", name="Open in a window"))
    wait_until_ready(players := opened.value)
    expect(players.locator('[data-token="knight"]')).to_be_visible()
    assert "Mire Rat" not in players.content()
    page.bring_to_front()
    gm.press("Close")
    gm.tap(page.locator('#roster [data-arg="knight"]'))
    if options:
        gm.press("Stat block and log")
    page.get_by_label("Amount").fill("-20")
    gm.press("Damage")
    if options:
        gm.press("Close the panel")
    ended = gm.finish()
    assert ended.outcome == "party" and ended["knight"].pools["hp"] <= 52 - 20
    expect(players.locator("#banner")).to_have_text("Victory for the party")
    expect(players.locator("#log")).to_contain_text("Mire Rat dies")
    assert "/9" not in players.locator("main").inner_text()

    gm.press("Save this party")
    gm.press("Open")
    knight = page.locator("#members li").first
    expect(knight).to_contain_text(f"{ended['knight'].pools['hp']}/52")
    gm.press("Long Rest")
    gm.press("Go ahead")
    expect(knight).to_contain_text("52/52")
    gm.press("New encounter with this party")
    gm.press("Start the fight")
    again = gm.saved()
    assert again.arena.encounter.map == drawn
    assert (again["knight"].pools["hp"], again["mire-rat"].pools["hp"]) == (52, 9)
