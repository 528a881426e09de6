"""Links, QR codes and the system's share sheet."""

import pytest
import segno
from harness import TABLET, wait_until_offline_ready
from player import Player
from playwright.sync_api import expect

import fracas

_MODULES = """(path) => {
    const size = path.ownerSVGElement.viewBox.baseVal.width - 8, places = [...Array(size).keys()];
    const dark = (x, y) => +path.isPointInStroke(new DOMPoint(x + 0.5, y + 0.5));
    return places.map((y) => places.map((x) => dark(x, y)));
}"""


@pytest.fixture
def player(open_page, server):
    table = fracas.Table(fracas.load("the-barrow-oak"), seed=1)
    table.run("auto\n" * 6)
    table.held = True
    return Player(open_page(fracas.link(table, server.url), **TABLET), touch=True)


def link(player):
    return player.page.get_by_role("dialog").get_by_role("textbox").input_value()


def test_the_set_up_or_the_fight_goes_to_the_share_sheet(player):
    player.page.evaluate("() => { navigator.share = async (sent) => { window.sent = sent; }; }")
    player.press("Share")
    assert fracas.Table(fracas.load(link(player))).save().state == player.saved().save().state
    player.press("The set-up")
    assert fracas.load(link(player)) == fracas.load("the-barrow-oak")
    player.press("Send with…")
    sent = player.page.wait_for_function("() => window.sent").json_value()
    assert sent == {"title": fracas.load("the-barrow-oak").name, "url": link(player)}


def test_the_qr_code_is_the_links_and_needs_no_network(player, server):
    wait_until_offline_ready(player.page)
    server.stop()
    player.press("Share")
    player.press("The set-up")
    expected = segno.make_qr(link(player), error="L", mask=2, boost_error=False).matrix
    player.press("QR code")
    expect(code := player.page.get_by_role("img", name="QR code")).to_be_visible()
    assert code.locator("path").evaluate(_MODULES) == [list(row) for row in expected]
