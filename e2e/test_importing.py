"""Other tools' files, by drop, pick and paste."""

import json

from foreign_files import BFRPG, FOUNDRY_HERO, INITIATIVE, NOTE, TETRA
from harness import TABLET, drop
from player import Player
from playwright.sync_api import expect

_HAS_YAML = """async () => (await fracasLoader.python).runPython(
    "import importlib.util; bool(importlib.util.find_spec('yaml'))")"""


def preview(page, text):
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(text, timeout=60_000)
    return dialog


def test_a_dropped_monster_and_character_fight(open_page):
    player = Player(page := open_page(reduced_motion="reduce"))
    drop(page, json.dumps(TETRA), "stalker.monster")
    dialog = preview(page, "A creature from tetra-cube")
    expect(dialog.locator(".lone")).to_contain_text("HP 85")
    expect(dialog.locator(".lone").get_by_text("AC 15")).to_be_hidden()  # the card below has it
    expect(dialog.locator(".notes")).to_contain_text("Left to the game master: Reek")
    player.press("Add to my content")
    drop(page, json.dumps(INITIATIVE), "stalker.json")
    preview(page, "Replaces in your content: Mire Stalker")
    player.press("Cancel")
    drop(page, json.dumps(FOUNDRY_HERO), "ysolde.json")
    preview(page, "Second Wind")
    player.press("Add to my content")
    player.start_the_fight()
    assert player.step()
    assert {me.name for me in player.saved().fight.creatures} == {"Mire Stalker", "Ysolde"}
    assert not page.evaluate(_HAS_YAML)


def test_a_pasted_note_and_a_picked_backup(open_page):
    player = Player(page := open_page(**TABLET, reduced_motion="reduce"))
    a_pasted_note_fetches_yaml_and_its_text_stays_text(page, player)
    a_picked_backup_is_searched_and_kept(page, player)


def a_pasted_note_fetches_yaml_and_its_text_stays_text(page, player):
    name = "<img src=x onerror=alert(1)>"
    for text, shown in ((NOTE.replace("Mire Stalker", name), name), (BFRPG, "Read for B/X")):
        player.press("Open")
        page.get_by_label("Or paste a link or text").fill(text)
        player.press("Open this")
        expect(preview(page, shown).locator("img")).to_have_count(0)
        player.press("Cancel")
    assert page.evaluate(_HAS_YAML)


def a_picked_backup_is_searched_and_kept(page, player):
    stored = {
        f"ImprovedInitiative.Creatures.{n}": json.dumps(INITIATIVE | {"Name": f"Stalker {n}"})
        for n in range(70)
    }
    player.press("Open")
    file = {"name": "backup.json", "mimeType": "application/json"}
    page.locator("#dialog input[type=file]").set_input_files(
        file | {"buffer": json.dumps(stored).encode()}
    )
    rows = preview(page, "70 creatures").locator(".entries details")
    expect(page.get_by_role("button", name="Add to my content")).to_be_in_viewport()
    page.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(60)
    page.get_by_label("Find by name").fill("stalker 69")
    expect(rows).to_have_count(1)
    rows.locator("summary").click()
    expect(rows.get_by_text("Dogs will not follow")).to_be_visible()
    player.press("Add to my content")
    expect(page.get_by_text("70 entries added")).to_be_visible()
