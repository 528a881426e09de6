"""What only DC20 does through the page."""

import re

import pytest
from harness import TABLET
from player import Player
from playwright.sync_api import expect


@pytest.fixture
def duel(open_fight):
    def opened(profile, hero, foe, *lines, **options):
        encounter = {
            "ruleset": "dc20",
            "profile": profile,
            "seed": 1,
            "map": {"width": 12, "height": 8},
            "creatures": [
                {"id": "hero", "from": hero, "side": "heroes", "at": [3, 4], "initiative": 20},
                {"id": "foe", "from": foe, "side": "foes", "at": [4, 4], "initiative": 10},
            ],
        }
        return open_fight(encounter, *lines, **options)

    return opened


def action(player, who, offer):
    button = player.page.locator(f'[data-do="action"][data-arg="{who} {offer}"]')
    if not button.count():
        player.press("More")
    player.tap(button)


def answer(player, option):
    player.tap(player.page.locator(f'[data-arg="answer {option}"]'))


def test_a_readied_attack_fires_on_its_trigger_after_grit_is_asked(duel):
    player = duel("elorea", "hadrek", "soldier", "dice d20 11 14", "dice d8 6", "dice d6 4")
    page = player.page
    action(player, "hero", "ready")
    player.press("Options")
    page.locator('select[data-arg="trigger"]').select_option("attacks")
    player.press("Confirm")
    expect(page.locator("#who").get_by_role("img", name="3/4")).to_be_visible()
    for pool in ("SP", "Grit"):
        expect(page.locator("#who")).to_contain_text(pool)
    player.press("End turn")
    player.tap(player.token("hero"))
    player.tap(player.token("hero"))
    expect(page.get_by_role("alertdialog")).to_contain_text("6 damage, with 13 HP and 3 Grit")
    answer(player, "1")
    expect(player.token("hero")).to_have_accessible_name(re.compile("HP 11/13"))
    answer(player, "readied")
    expect(page.get_by_role("log")).to_contain_text(re.compile("18 against PD 12 Heavy Hit", re.I))


def test_enhancements_change_the_price_and_the_odds_before_the_roll(duel):
    player = duel("beta-0.10", "brenna", "bog-strangler", "dice d20 3 8", **TABLET)
    page = player.page
    player.tap(player.token("foe"))
    expect(page.locator(".odds")).to_contain_text("65%")  # +4 against PD 12 needs an 8
    player.press("Options")
    page.locator('select[data-arg="adv"]').select_option("1")
    page.locator('select[data-arg="damage"]').select_option("1")
    expect(page.locator(".odds")).to_contain_text("88%")
    expect(page.locator("#prompt")).to_contain_text("2 AP + 1 SP")
    player.press("Confirm")
    expect(player.token("foe")).to_have_accessible_name(re.compile("HP 13/15"))
    expect(page.locator("#prompt")).to_contain_text("another attack has DisADV 1")


def test_a_published_monster_is_made_from_a_name_and_a_level(open_page):
    player = Player(page := open_page(reduced_motion="reduce"))
    player.press("New encounter")
    page.get_by_label("Game").select_option("dc20")
    page.locator('select[data-change="profile"]').select_option("beta-0.10")
    expect(page.locator("#block-brenna")).to_be_attached()
    player.press("Make a creature")
    form = page.get_by_role("dialog")
    form.get_by_label("Kind").select_option("monster")
    form.get_by_label("Name").first.fill("Bog Hag")
    form.get_by_label("Level").first.fill("5")
    player.press("Save creature")
    expect(player.token("bog-hag")).to_have_accessible_name("Bog Hag, HP 24/24")
