"""Input from strangers. `fuzz.py`, `markup.py` and `bench_limits.py` are the long forms."""

import json
import zlib
from collections import Counter

import fuzz
import fuzz_imports
import markup
import pytest
from harness import Server, drop
from oversized import LIMITS
from player import Player, records
from playwright.sync_api import expect

import fracas
from fracas import pictures


def test_what_is_beyond_a_limit_is_refused_in_words_that_name_it():
    for limit in (each for each in LIMITS if not each.is_heavy):
        with pytest.raises(fracas.FracasError, match=limit.said):
            limit.read(limit.make())


def test_every_parser_reads_or_refuses_damaged_input():
    run = fuzz.Run()
    for parser in fuzz.parsers():
        for number in range(round(2 * parser.share)):
            run.attempt(parser, number)
    assert not run.failures, run.report()
    assert run.counts["opened"] and run.counts["refused"]


def test_markup_in_a_save_is_text_on_each_screen_in_the_terminal_and_in_markdown(monkeypatch):
    monkeypatch.setattr(markup.sheet, "FIGHTS", 1)
    seen = Counter()
    markup.show(markup.own("bx", "save")[0], seen)
    assert seen["shown"] > 10


def a_map_with_a_vast_picture(side=20_001):
    def chunk(data):
        return (len(data) - 4).to_bytes(4) + data + zlib.crc32(data).to_bytes(4)

    rows = zlib.compress(bytes(side * (side // 8 + 2)), 1)
    parts = (b"IHDR" + side.to_bytes(4) * 2 + b"\1\0\0\0\0", b"IDAT" + rows, b"IEND")
    picture = b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))
    return fuzz_imports.cellar(image=pictures.encoded(picture))


def test_nothing_opened_runs_a_script_or_fetches_from_elsewhere(open_page, server):
    """The page's security policy is off here, so that escaping alone is what holds."""
    with Server({}, path="/") as elsewhere:
        text = markup.attack(elsewhere.url.removeprefix("http://").rstrip("/"))
        link = markup.own("bx", "link", text)[0].partition("#")[2]
        page = open_page(f"{server.url}#{link}", reduced_motion="reduce", bypass_csp=True)
        player = Player(page)

        def shown():
            player.wait_while_busy()
            expect(page.locator("#app")).to_contain_text(text, ignore_case=True)
            assert not page.locator("[onerror]").count() and not page.evaluate("window.ran")

        def give(file):
            drop(page, file)
            shown()

        shown()
        give(markup.own("bx", "save", text)[0])
        page.goto(page.url.replace("#play/", "#watch/"))
        shown()
        for name in ("party", "pack", "backup"):
            give(markup.own("bx", name, text)[0])
        assert len(records(page)) > 2
        player.press("OK")
        shown()
        give(markup.foreign(fuzz_imports.bx.handoff(), text)[0])
        player.start_the_fight()
        shown()
        assert not elsewhere.requests
        drop(page, json.dumps(a_map_with_a_vast_picture()))
        expect(page.get_by_role("dialog")).to_contain_text("more than 400 million pixels")
        page.evaluate("(url) => fetch(url, { mode: 'no-cors' })", f"{elsewhere.url}heard")
        assert elsewhere.requests == ["heard"]
    assert all("heard" in each for each in open_page.problems)
    open_page.problems.clear()
