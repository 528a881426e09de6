"""Saves, links and files: nothing is lost, and what is broken says why."""

import json
import re

import pytest
from harness import drop, python, reload, wait_until_ready
from player import Player, records
from playwright.sync_api import Error, expect

import fracas

SAMPLE = "the-barrow-oak"


@pytest.fixture
def player(open_page):
    made = Player(open_page(reduced_motion="reduce"))
    made.open_sample(SAMPLE)
    return made


def share(player):
    player.press("Share")
    link = player.page.get_by_label("Link to this fight").input_value()
    player.press("Close")
    return link


def go_home(player):
    player.press("Menu")
    player.page.get_by_role("dialog").get_by_role("button", name="Home").click()


def hurt(player, times=1):
    """A cheap command for the history: nudge a pool down and up."""
    for time in range(times):
        player.press("Lower Armor" if time % 2 == 0 else "Raise Armor")


def test_a_link_opens_the_same_fight_in_a_fresh_profile(player, open_page):
    for _ in range(4):
        player.step()
    here = player.my_move()
    guest = Player(open_page(share(player), reduced_motion="reduce"))
    assert guest.saved().view() == here.view()
    for each in (player, guest):  # the dice to come are the same too
        each.step()
    assert guest.my_move().view() == player.my_move().view()


def test_a_link_imports_once_and_leaves_other_saves_alone(player, server):
    page, before = player.page, records(player.page)
    page.goto(fracas.link(fracas.load("the-ossuary-gate"), server.url))
    expect(page).to_have_title(re.compile("Ossuary"))
    player.step()
    played = player.my_move().view()
    reload(page)
    assert player.saved().view() == played
    assert len(records(page)) == 2
    assert before.items() <= records(page).items()


def test_reopening_the_app_offers_to_continue(player, server):
    player.step()
    before = fracas.status(player.my_move())
    player.page.goto(server.url)
    wait_until_ready(player.page)
    player.page.get_by_role("button", name=re.compile("^Continue The Barrow Oak")).click()
    expect(player.button("End turn")).to_be_visible()
    assert fracas.status(player.saved()) == before


def test_a_long_history_survives_a_reload_while_the_save_stays_the_same_size(player):
    start = player.page.get_by_role("log").text_content()
    hurt(player, 40)
    size = len(*records(player.page).values())
    hurt(player, 20)
    assert len(*records(player.page).values()) < size * 1.05
    reload(player.page)
    expect(player.page.get_by_role("log")).to_contain_text("Armor")
    for _ in range(60):
        player.press("Undo")
    expect(player.button("Undo")).to_be_disabled()
    expect(player.page.get_by_role("log")).to_have_text(start)


BROKEN_FILES = {
    "Line 1": b'{"ruleset": "dnd5e",,}',
    "did you mean 'dnd5e'": {"ruleset": "dnd5"},
    "did you mean 'goblin-warrior'": {"from": "goblin-warior"},
    "off the 5x5 map": {"at": [9, 9]},
    "newer Fracas": {"format": 99},
}


def test_a_broken_file_or_link_names_its_cause_and_changes_nothing(player, server):
    page, link, before = player.page, share(player), records(player.page)
    go_home(player)
    for cause, fault in BROKEN_FILES.items():
        if isinstance(fault, dict):
            creature = {"id": "a", "from": "wolf", "side": "foes", "at": [0, 0]}
            written = {
                "ruleset": "dnd5e",
                "map": {"width": 5, "height": 5},
                "creatures": [creature],
            }
            (creature if fault.keys() <= creature.keys() else written).update(fault)
            fault = json.dumps(written).encode()
        player.press("Open")
        file = {"name": "fight.json", "mimeType": "application/json", "buffer": fault}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        player.press("OK")
    flipped = link[:-200] + link[-200:-1].swapcase() + link[-1]
    for cause, broken in {"cut short": link[:-300], "damaged": flipped}.items():
        page.goto(broken)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        player.press("OK")
    assert records(page) == before


def armor(player):
    return player.saved()["brannoc"].pools["armor"]


def opened_after(script, url, open_page, server):
    server.files["blank.html"] = b'<link rel="icon" href="data:,">'
    page = open_page(server.url + "blank.html", wait=False, reduced_motion="reduce")
    page.add_init_script(script)
    page.goto(url)
    wait_until_ready(page)
    return Player(page)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


HANG_IN_A_WRITE = """(moment) => {
    const [owner, name] =
        moment == "filing" ? [IDBObjectStore.prototype, "put"] : [Storage.prototype, "setItem"];
    const write = owner[name];
    owner[name] = function (...given) {
        if (moment != "before") write.apply(this, given);
        console.log("hung");
        for (;;);
    };
    setTimeout(() => document.querySelector("[aria-label='Lower Armor']").click(), 50);
}"""


def test_a_tab_killed_in_the_middle_of_a_write_loses_at_most_that_command(player):
    context, url = player.page.context, player.page.url
    hurt(player, 8)
    for moment, kept in (("before", {0}), ("saving", {0, 1}), ("filing", {1})):
        page, before = player.page, armor(player)
        devtools = context.new_cdp_session(page)
        with page.expect_console_message(lambda message: message.text == "hung"):
            page.evaluate(HANG_IN_A_WRITE, moment)
        page.on("crash", lambda crashed: crashed.close())
        with pytest.raises(Error):
            devtools.send("Page.crash")
        player = Player(context.new_page())
        player.page.goto(url)
        wait_until_ready(player.page)
        assert before - armor(player) in kept
    for _ in range(8 + 4 - armor(player)):
        player.press("Undo")
    expect(player.button("Undo")).to_be_disabled()
    assert armor(player) == 4


FILL = """(key) => {
    for (let size = 1 << 22, text = ""; size; size >>= 1)
        try {
            localStorage.setItem(key, text + "x".repeat(size));
            text = localStorage.getItem(key);
        } catch {}
}"""
BLOCK = """for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied", "SecurityError") } });
window.BroadcastChannel = function () {
    throw new DOMException("As in Firefox", "SecurityError") }"""


def test_with_storage_full_play_goes_on_under_a_warning_and_the_last_save_survives(player):
    page, warning = player.page, player.page.get_by_text("Not saved", exact=True)
    page.evaluate(FILL, "another-site")
    hurt(player)  # it fits once it is compressed
    expect(warning).to_be_hidden()
    page.evaluate(FILL, "yet-another-site")
    before = records(page)
    player.press("Lower Armor")
    file = downloaded(page, warning)
    assert fracas.Table(fracas.load(file))["brannoc"].pools["armor"] == 2
    go_home(player)
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    assert records(page) == before

    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    reload(page)
    page.get_by_role("button", name=re.compile("^Continue")).click()
    expect(page.get_by_role("log")).to_contain_text("Armor set to 3")
    assert asked == ["beforeunload"]


def test_with_storage_blocked_play_goes_on_and_can_be_backed_up(open_page, server):
    player = opened_after(BLOCK, fracas.link(fracas.load(SAMPLE), server.url), open_page, server)
    page = player.page
    hurt(player)
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    go_home(player)
    backup = json.loads(downloaded(page, player.button("Back up everything")).read_bytes())
    (record,) = backup["records"]
    assert fracas.Table(fracas.parse(record["document"]))["brannoc"].pools["armor"] == 3


AS_SAFARI = """{
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    navigator.storage.persist = async () => (window.askedToPersist = true);
}"""


def test_damaged_and_newer_saves_are_kept_and_one_file_takes_all_to_another_browser(
    open_page, server
):
    player = opened_after(AS_SAFARI, server.url, open_page, server)
    page = player.page
    player.open_sample(SAMPLE)
    hurt(player, 9)
    assert page.evaluate("window.askedToPersist")
    icon = {"name": "a.png", "mimeType": "", "buffer": server.files["icons/apple-touch-icon.png"]}
    page.locator("[data-do=handle]").first.click()
    page.locator("[data-file=portrait]").set_input_files(icon)
    expect(player.button("Remove the token picture")).to_be_visible()
    player.press("Close")
    (good,) = records(page).values()
    unreadable = {
        "not valid JSON": good.replace("The Barrow Oak", "Cut", 1)[:-99],
        "newer Fracas": good.replace("The Barrow Oak", "New", 1).replace(
            '"format":1', '"format":9'
        ),
    }
    for number, record in enumerate(unreadable.values()):
        record = record.replace('"revision": "', f'"revision": "{number}')
        page.evaluate("([n, text]) => localStorage['fracas:fight:' + n] = text", [number, record])
    before = records(page)
    go_home(player)
    for (cause, record), name in zip(unreadable.items(), ("Cut", "New"), strict=True):
        page.get_by_role("button", name=re.compile(f"^Continue {name}")).click()
        expect(page.get_by_role("alert")).to_contain_text(cause)
        file = downloaded(page, player.button("Download it"))
        assert file.read_text().startswith(record.partition("\n")[2][:1000])
        player.press("OK")
    assert records(page) == before

    player.press("Install")
    file = downloaded(page, page.get_by_role("dialog").get_by_text("Back up everything"))
    other = Player(open_page(reduced_motion="reduce"))
    drop(other.page, file.read_text())
    expect(other.page.get_by_role("dialog")).to_contain_text("Added 1 picture and 3 fights")
    other.press("OK")
    assert records(other.page) == before
    expect(other.page.get_by_text("Safari")).to_have_count(0)
    expect(other.page.get_by_text("Ready to play offline")).to_be_in_viewport()
    other.page.get_by_role("button", name=re.compile("^Continue The Barrow Oak")).click()
    other.page.wait_for_selector("#sprite symbol image[href^='blob:']", state="attached")
    for _ in range(9):
        other.press("Undo")
    expect(other.button("Undo")).to_be_disabled()


def test_a_second_tab_follows_the_first_and_never_overwrites_it(player):
    second = Player(player.page.context.new_page())
    second.page.goto(player.page.url)
    wait_until_ready(second.page)
    hurt(player)
    expect(second.page.get_by_role("log")).to_contain_text("Armor set to 3")
    second.press("Lower Armor")
    expect(player.page.get_by_role("log")).to_contain_text("Armor set to 2")
    assert (len(records(player.page)), armor(player)) == (1, 2)

    # A tab that was asleep, and so missed a change
    second.page.evaluate(
        "() => void Object.defineProperty(StorageEvent.prototype, 'key', {value: ''})"
    )
    player.press("Lower Armor")
    second.page.wait_for_function(
        "(text) => Object.values(localStorage).includes(text)",
        arg=next(iter(records(player.page).values())),
    )
    second.press("Raise Armor")
    expect(second.page.get_by_role("status").last).to_contain_text("goes on as a copy")
    assert (armor(player), armor(second)) == (1, 3)


BREAK_A_RULE = """
from fracas import registry
registry.ruleset("daggerheart").reconcile = lambda *_: 1 / 0
"""


def test_a_fault_in_a_rule_is_rolled_back_and_offers_a_report(player, open_page):
    page, before = player.page, player.my_move().save().state
    python(page, BREAK_A_RULE)
    player.press("Lower Armor")
    expect(page.get_by_role("dialog")).to_contain_text("The fight is as it was before")
    report = fracas.load(downloaded(page, player.button("Download a report")))
    assert report.state == player.saved().save().state == before
    assert report.fault.command == "gm set brannoc armor 3"
    player.press("OK")
    expect(player.button("End turn")).to_be_visible()
    assert "ZeroDivisionError" in open_page.problems.pop()
