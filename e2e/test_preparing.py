"""New Encounter, a creature of your own, and a party that carries its wounds."""

import pytest
from harness import TABLET, reload
from player import Player
from playwright.sync_api import expect

from fracas import registry


def builder(open_page, game, **options):
    player = Player(open_page(reduced_motion="reduce", **options), touch=bool(options))
    player.press("New encounter")
    player.page.get_by_label("Game").select_option(game)
    first = registry.ruleset(game)().library().ids("creatures")[0]
    expect(player.page.locator(f"#block-{first}")).to_be_attached()
    return player


def test_pick_a_game_add_creatures_and_place_them_by_touch(open_page):
    player = builder(open_page, "dnd5e", **TABLET)
    page = player.page
    page.get_by_label("Search").fill("knight")
    player.press("Add Knight")
    player.start_the_fight()
    expect(page.locator("#toast")).to_contain_text("two sides")
    player.press("Foes")
    page.get_by_label("Search").fill("OG")
    player.press("Add Ogre")
    player.press("Add Ogre")
    player.tap(player.token("knight"))
    player.tap_cell((3, 2))
    reload(page)  # the draft is kept
    player.start_the_fight()
    table = player.saved()
    assert [me.name for me in table.fight.creatures] == ["Knight", "Ogre 1", "Ogre 2"]
    assert (table.arena.encounter.creatures[0].at, table.seats.app) == ((3, 2), ["foes"])


@pytest.mark.parametrize("game", sorted(registry.index()))
def test_any_games_creature_can_be_copied_in_its_form(open_page, game):
    block = registry.ruleset(game)().library().all("creatures")[0]
    player = builder(open_page, game)
    player.press(f"Customise {block.name}")
    player.page.get_by_role("dialog").get_by_label("Name", exact=True).first.fill("Old Grib")
    player.press("Save creature")
    player.press("Foes")
    player.press(f"Add {block.name}")
    player.start_the_fight()
    made = player.saved()["old-grib"].stats
    assert made == block.model_copy(update={"id": "old-grib", "name": "Old Grib"})


def test_a_form_names_the_field_that_is_wrong(open_page):
    player = builder(open_page, "daggerheart")
    form = player.page.get_by_role("dialog")
    player.press("Make a creature")
    form.get_by_label("Kind").select_option("adversary")
    form.get_by_label("Name").first.fill("Bog Hag")
    form.get_by_label("Difficulty").fill("13")
    form.get_by_label("Hit Points").fill("5")
    form.get_by_label("Name").last.fill("Claws")
    form.get_by_label("Damage", exact=True).fill("two dice")
    player.press("Save creature")
    expect(form.get_by_role("alert")).to_contain_text("is not dice")
    form.get_by_label("Damage", exact=True).fill("2d6")
    player.press("Save creature")
    expect(player.token("bog-hag")).to_have_accessible_name("Bog Hag, HP 5/5")


def test_a_party_keeps_its_wounds_rests_and_fights_again(open_page):
    player = Player(page := open_page(reduced_motion="reduce"))
    player.open_sample("the-barrow-oak")
    page.get_by_label("Amount").fill("=2")
    page.keyboard.press("Enter")
    player.press("Lower Armor")
    player.press("Menu")
    player.tap(player.button("Save as party").first)
    player.press("Open")
    brannoc = page.locator("#members li").first
    expect(brannoc.get_by_role("img", name="2/7")).to_be_visible()
    player.press("Long rest")
    page.get_by_label("Second downtime move").select_option("prepare")
    player.press("Go ahead")
    expect(brannoc.get_by_role("img", name="7/7")).to_be_visible()
    player.press("New encounter with this party")
    player.press("Foes")
    player.press("Add Barrow Oak")
    player.start_the_fight()
    assert player.saved()["brannoc"].pools == {
        "hp": 7,
        "stress": 6,
        "hope": 4,
        "armor": 3,
        "scars": 0,
    }
