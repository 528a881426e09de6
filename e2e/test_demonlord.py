"""Shadow of the Demon Lord through the page."""

import re

from player import Player
from playwright.sync_api import expect

import fracas


def choose(player, who, action, **settings):
    page = player.page
    if not page.locator(f'.token.actor[data-token="{who}"]').count():
        player.tap(page.locator(f'#roster [data-arg="{who}"]'))
    tile = page.locator(f'[data-do="action"][data-arg="{who} {action}"]')
    if not tile.count():
        player.press("More")
    player.tap(tile)
    for key, value in settings.items():
        choice = page.locator(f'select[data-arg="{key}"]')
        if not choice.count():
            page.get_by_role("button", name=re.compile("^Options")).click()
        choice.select_option(value)


def aim(player, *targets):
    for target in targets:
        player.tap_cell(target) if isinstance(target, tuple) else player.token(target).click()
    if player.button("Confirm").count():
        player.press("Confirm")


def roll(player, *throws):
    for faces in throws:
        player.page.get_by_label("Faces").fill(faces)
        player.page.keyboard.press("Enter")


def test_the_example_of_play_from_the_designers_preview_with_real_dice(open_page):
    player = Player(page := open_page(reduced_motion="reduce"))
    player.open_sample("the-example-of-play")
    player.press("Menu")
    for side in ("party", "cult"):
        dice = page.get_by_role("group", name=f"{side}: dice")
        dice.get_by_role("button", name="Real dice").click()
    player.press("Close")

    def act(who, action, targets=(), throws=(), **settings):
        choose(player, who, action, **settings)
        aim(player, *targets)
        roll(player, *throws)

    act("joe", "charge", ["a"], ["12", "5 5"])
    act("bobby", "mystic-darts", ["a", "a", "leader"], ["4 6", "2"])
    for who in ("mindy", "stacee", "leader"):
        act(who, "wait")
    act("b", "charge", ["joe"], ["8 2"], side="east")
    act("c", "charge", ["joe"], ["17 2", "3"], side="west")
    player.press("End turn")
    act("stacee", "prayer", ["mindy"])
    act("stacee", "charge", ["c"], ["5 3"], side="north-west")
    act("mindy", "move", [(11, 9)])
    act("mindy", "short-sword", ["leader"], ["9 6 2", "2"])
    player.press("End turn")
    act("leader", "withdraw", [(9, 9)])
    act("leader", "fire-blast", [(11, 9)], ["3 4 4", "10"])
    player.press("End turn")

    taken = {"joe": 5, "mindy": 11, "bobby": 0, "stacee": 0, "b": 0, "c": 0, "leader": 4}
    for who, damage in taken.items():
        expect(player.token(who)).to_have_accessible_name(re.compile(f"Damage {damage}/"))
    expect(player.token("a")).to_have_class(re.compile("dead"))
    expect(player.token("mindy")).to_have_accessible_name(re.compile("Injured"))
    expect(page.get_by_role("log")).to_contain_text("against Armor Rating 12")
    expect(page.locator("#who")).to_contain_text("Extra action")
    assert player.saved().fight.state.round == 2


def test_the_published_rules_show_their_own_resources_and_offer_fortune(open_page, server):
    encounter = {
        "ruleset": "demonlord",
        "profile": "core",
        "seed": 1,
        "map": {"width": 10, "height": 8},
        "creatures": [
            {"id": "sefa", "from": "sefa", "side": "party", "at": [3, 3]},
            {"id": "foe", "from": "cultist-core", "side": "cult", "at": [4, 3]},
        ],
    }
    table = fracas.Table(fracas.Encounter.model_validate(encounter))
    table.do("dice d20 2")
    player = Player(page := open_page(fracas.link(table, server.url), reduced_motion="reduce"))
    for resource in ("Action", "Move", "Triggered", "Minor", "Fortune"):
        expect(page.locator("#who")).to_contain_text(resource)
    choose(player, "sefa", "maneuver", kind="knock-down")
    aim(player, "foe")
    expect(page.get_by_role("alertdialog")).to_contain_text("Spend Fortune")
    page.locator('[data-arg="answer fortune-success"]').click()
    expect(player.token("foe")).to_have_accessible_name(re.compile("Prone"))
    player.tap_cell((1, 1))
    expect(page.locator("#prompt")).to_contain_text("an action or a move, not both")
