"""What only Daggerheart does through the page."""

import re

import pytest
from player import Player
from playwright.sync_api import expect

import fracas


@pytest.fixture
def glade(open_page, server):
    def opened(*lines, level="", **options):
        placed = [
            (f"tamsin{level}", "heroes", [3, 4]),
            (f"isaura{level}", "heroes", [1, 2]),
            ("barrow-oak", "foes", [4, 4]),
        ]
        encounter = {
            "ruleset": "daggerheart",
            "seed": 1,
            "map": {"width": 12, "height": 8},
            "scene": {"environment": "barrow-field", "countdowns": [{"name": "Moonrise"}]},
            "creatures": [
                {"id": block.removesuffix("-5"), "from": block, "side": side, "at": at}
                for block, side, at in placed
            ],
        }
        table = fracas.Table(fracas.Encounter.model_validate(encounter))
        for line in lines:
            table.do(line)
        return Player(open_page(fracas.link(table, server.url), reduced_motion="reduce", **options))

    return opened


def answer(player, option):
    player.tap(player.page.locator(f'[data-arg="answer {option}"]'))


def use(player, who, offer, target):
    if not player.page.locator(f'.token.actor[data-token="{who}"]').count():
        player.tap(player.page.locator(f'#roster [data-arg="{who}"]'))
    player.choose(who, offer)
    player.tap(player.token(target))
    if player.button("Confirm").count():
        player.press("Confirm")


def test_a_tag_team_an_armor_slot_a_fear_spend_and_a_death_move(glade):
    dice = ("dice d12 3 2 5 11 4 4 9", "dice d10 4", "dice d6 2", "dice d20 15 15")
    player = glade("gm set tamsin hope 3", "gm set tamsin hp 2", "gm set fear 0", *dice)
    log = player.page.get_by_role("log")

    use(player, "tamsin", "tag-team", "barrow-oak")
    answer(player, "no")  # her ancestry's reroll
    answer(player, "isaura")
    expect(log).to_contain_text("success with Fear")
    table = player.saved()
    assert (table["barrow-oak"].pools["hp"], table.fight.state.pools["fear"]) == (8, 2)

    use(player, "barrow-oak", "bough", "tamsin")
    expect(player.page.get_by_role("alertdialog", name="Mark an Armor Slot")).to_be_visible()
    answer(player, "armor-slot")
    assert [player.saved()["tamsin"].pools[pool] for pool in ("hp", "armor")] == [1, 2]

    use(player, "barrow-oak", "bough", "tamsin")
    expect(log).to_contain_text("The GM spends 1 Fear")
    answer(player, "no")
    expect(player.page.get_by_role("alertdialog", name="Death move")).to_be_visible()
    answer(player, "avoid-death")
    expect(log).to_contain_text("falls unconscious")
    assert player.saved()["tamsin"].state == "down"


def test_a_veteran_declares_an_experience_and_recalls_a_card(glade):
    player = glade("dice d12 9 5", level="-5")
    page = player.page
    player.choose("tamsin", "runed-longsword")
    player.press("Options")
    page.locator('select[data-arg="exp-salle-champion"]').select_option("yes")
    player.tap(page.locator('[data-do="options"]'))
    player.tap(player.token("barrow-oak"))
    player.press("Confirm")
    expect(page.get_by_role("log")).to_contain_text(re.compile("spends 1 Hope"))
    assert player.saved().fight.flow.countdowns[0].left == 3
    player.choose("tamsin", "recall")
    player.press("Confirm")
    expect(page.get_by_role("log")).to_contain_text("recalls")
