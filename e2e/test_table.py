"""Acting at the table: previews, questions, undo, the keyboard, real dice and the game master."""

import re

import pytest
from harness import TABLET, reload
from player import Player
from playwright.sync_api import expect

import fracas

DUEL = {
    "ruleset": "dnd5e",
    "seed": 1,
    "map": {
        "width": 14,
        "height": 10,
        "blocked": [[1, 1]],
        "walls": [[0, 7, 3, 7], [4, 7, 14, 7]],
        "doors": [{"at": [3, 7, 4, 7]}],
    },
    "creatures": [
        {
            "id": "ada",
            "from": "knight",
            "name": "Ada",
            "side": "party",
            "at": [3, 4],
            "initiative": 20,
        },
        {
            "id": "gob",
            "from": "goblin-warrior",
            "name": "Snag",
            "side": "foes",
            "at": [4, 4],
            "initiative": 10,
        },
        {"id": "ogre", "from": "ogre", "side": "foes", "at": [10, 2], "initiative": 5},
    ],
}


@pytest.fixture
def duel(open_fight):
    def opened(*lines, encounter=DUEL, **options):
        return open_fight(encounter, *lines, **options)

    return opened


def test_an_attack_is_two_taps_with_the_odds_between_and_a_card_after(duel):
    player = duel("dice d20 14", "dice d6 2 1", "dice d8 1")
    page = player.page
    page.get_by_role("button", name=re.compile("^Snag")).click()
    expect(page.locator(".odds")).to_contain_text("55%")  # +5 against AC 15 needs a 10
    page.get_by_role("button", name=re.compile("^Snag")).click()
    expect(page.get_by_role("log")).to_contain_text(
        re.compile("14 \\+ 5 = 19 against AC 15 hit", re.I)
    )
    expect(player.token("gob")).to_have_accessible_name("Snag, HP 3/10")
    player.press("Undo")
    expect(player.token("gob")).to_have_accessible_name("Snag, HP 10/10")
    player.press("Redo")
    expect(player.token("gob")).to_have_accessible_name("Snag, HP 3/10")


def test_a_drag_shows_its_cost_and_provokes_and_a_reload_resumes_inside_the_parry(duel):
    player = duel("dice d20 15")
    page = player.page
    page.mouse.move(*player.point((3, 4)))
    page.mouse.down()
    page.mouse.move(*player.point((0, 4)), steps=4)
    expect(page.locator("#prompt")).to_contain_text("15 ft, with 30 ft to spend · provokes Snag")
    page.mouse.up()
    expect(page.get_by_role("alertdialog")).to_contain_text(re.compile("opportunity attack", re.I))
    page.locator('[data-arg="answer opportunity-attack"]').click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Parry")
    asked = page.get_by_role("alertdialog").inner_text()

    reload(page)
    assert page.get_by_role("alertdialog").inner_text() == asked
    page.locator('[data-arg="answer parry"]').click()  # 15 + 4 misses AC 18 + 2
    expect(player.token("ada")).to_have_attribute("data-at", "0,4")
    expect(player.token("ada")).to_have_accessible_name("Ada, HP 52/52")
    player.press("Undo")
    assert page.get_by_role("alertdialog").inner_text() == asked


def test_a_refused_move_says_why_and_can_be_waived(duel):
    player = duel("gm place gob 12,5")
    player.tap_cell((10, 6))
    expect(player.page.locator("#prompt")).to_contain_text("too far")
    player.press("Do it anyway")
    expect(player.token("ada")).to_have_attribute("data-at", "10,6")
    expect(player.page.get_by_role("log")).to_contain_text("Allowed by the game master")


def test_a_turn_can_be_played_by_keyboard_alone(duel):
    player = duel("dice d20 19", "dice d6 6 6")
    for key in (*["ArrowLeft"] * 3, "Enter", "Enter"):  # walk off, and Snag takes its chance
        player.page.keyboard.press(key)
    expect(player.page.locator('[data-arg="answer no"]')).to_be_focused()  # 23 beats a Parry's 20
    for key in ("Control+z", "Control+z"):
        player.page.keyboard.press(key)
    for key in ("1", "ArrowRight", "Enter"):
        player.page.keyboard.press(key)
    expect(player.token("gob")).to_have_class(re.compile("dead"))
    for key in ("ArrowDown", "ArrowDown", "Enter", "n"):
        player.page.keyboard.press(key)
    expect(player.token("ada")).to_have_attribute("data-at", "3,6")
    expect(player.page.locator("#who")).to_contain_text("Ogre")
    player.page.keyboard.press("Control+z")
    expect(player.page.locator("#who")).to_contain_text("Ada")
    player.page.keyboard.press("?")
    expect(player.page.get_by_role("dialog")).to_contain_text("End the turn")


def test_a_closed_door_bars_the_way_until_it_is_opened(duel):
    player = duel("gm place ada 3,6")
    player.tap_cell((3, 9))
    expect(player.page.locator("#prompt")).to_contain_text("no way")
    player.press("Door 1, closed")
    player.tap_cell((3, 9))
    player.tap_cell((3, 9))
    expect(player.token("ada")).to_have_attribute("data-at", "3,9")


def test_real_dice_are_tapped_in_or_typed(duel):
    player = duel()
    page = player.page
    player.press("Menu")
    page.get_by_role("group", name="party: dice").get_by_role("button", name="Real dice").click()
    player.press("Close")
    player.token("gob").click()
    player.press("Confirm")
    player.press("12")
    while page.get_by_label("Faces").count():
        page.get_by_label("Faces").fill("1 " * page.locator(".die.empty").count())
        page.keyboard.press("Enter")
    expect(player.token("gob")).to_have_accessible_name("Snag, HP 4/10")  # 1 + 1 + 3, and 1


def test_the_game_master_changes_hit_points_conditions_and_places(duel):
    player = duel()
    page = player.page
    player.press("Show Ogre: 5")
    expect(page.get_by_role("region", name="Stat block")).to_contain_text("Greatclub")
    for typed in ("-20", "+5"):
        page.get_by_label("Amount").fill(typed)
        page.keyboard.press("Enter")
    player.press("Add a condition")
    page.get_by_role("button", name=re.compile("^Prone")).click()
    expect(player.token("ogre")).to_have_accessible_name("Ogre, HP 53/68, Prone")
    page.mouse.move(*player.point((11, 3)))
    page.mouse.down()
    page.mouse.move(*player.point((8, 1)), steps=3)
    page.mouse.up()
    player.press("Place")
    expect(player.token("ogre")).to_have_attribute("data-at", "7,0")


def test_undo_passes_over_the_apps_turns_and_holds_it(duel):
    player = duel(encounter=DUEL | {"played_by_app": ["foes"]})
    player.page.evaluate("localStorage.setItem('fracas:pace', 'quick')")
    reload(player.page)
    player.press("End turn")
    while (table := player.my_move()).asking:
        player.step()
    assert table["ogre"].at != (10, 2)
    while player.button("Undo").is_enabled():
        player.press("Undo")
    player.page.wait_for_timeout(300)
    expect(player.token("ogre")).to_have_attribute("data-at", "10,2")
    expect(player.button("End turn")).to_be_enabled()


def test_two_fingers_pinch_and_one_drags_a_token(duel):
    player = duel("gm place gob 12,5", **TABLET)
    touch = player.page.context.new_cdp_session(player.page)

    def gesture(*frames):
        for kind, points in zip(["touchStart", *["touchMove"] * 9], frames, strict=False):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    gesture([player.point((3, 4))], [player.point((4, 3))], [player.point((6, 2))])
    expect(player.token("ada")).to_have_attribute("data-at", "6,2")
    before = player.token("ada").bounding_box()["width"]
    gesture([(460, 400), (560, 400)], [(440, 400), (580, 400)], [(410, 400), (610, 400)])
    assert player.token("ada").bounding_box()["width"] == pytest.approx(2 * before, rel=0.1)


def test_an_area_follows_the_mouse_and_warns_of_allies(open_page, server):
    table = fracas.Table(fracas.load("the-burned-chapel"), seed=1)
    table.start()
    caster = next(
        me for me in table.acting if any(o.id == "fire-blast" for o in table.offers(me.id))
    )
    friend, foe = table.fight.allies(caster)[0], table.fight.enemies(caster)[0]
    for me, at in ((caster, "7,7"), (friend, "9,7"), (foe, "10,7")):
        table.do(f"gm place {me.id} {at}")
    player = Player(page := open_page(fracas.link(table, server.url), reduced_motion="reduce"))
    player.token(caster.id).click()
    player.choose(caster.id, "fire-blast")
    page.mouse.move(*player.point((11, 7)))
    expect(player.token(friend.id)).to_have_class(re.compile("warned"))
    expect(player.token(foe.id)).to_have_class(re.compile("target"))
    for key, mark in (("Shift+ArrowLeft", r"^(?!.*target)"), ("Shift+ArrowRight", "target")):
        page.keyboard.press(key)
        expect(player.token(foe.id)).to_have_class(re.compile(mark))
    player.tap_cell((11, 7))
    assert player.saved()[foe.id].pools["hp"] < table[foe.id].pools["hp"] or player.saved().asking
