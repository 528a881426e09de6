"""The site as a host serves it: loading, its policy, offline use, updates and Python's parity."""

import json
import struct
from collections import Counter

import pytest
from harness import (
    START_TIMEOUT_MS,
    Server,
    Visitor,
    launch_options,
    python,
    reload,
    wait_until_offline_ready,
    wait_until_ready,
)
from player import Player, records
from playwright.sync_api import expect

import fracas
from fracas import registry
from fracas_site.assembly import assemble, page_sources
from fracas_site.files import read_tree

PLAY_SAMPLES = """
import json, fracas
from fracas import registry

def play_samples(game):
    found = {}
    for name, path in registry.samples(game).items():
        table = fracas.Table(fracas.parse(path.read_bytes()), seed=7)
        table.start()
        start = fracas.status(table)
        for _ in range(5000):
            if table.outcome:
                break
            table.do("auto")
        shared = fracas.Table(fracas.parse(fracas.link(table)))
        found[name] = {
            "start": start,
            "end": fracas.status(table),
            "shared": fracas.status(shared)["creatures"],
        }
    return json.dumps(found)
"""

IMPORT_ALL = """
import importlib, json, pathlib, site

def import_all():
    failures, count = {}, 0
    for root in map(pathlib.Path, ["/lib/stdlib", *site.getsitepackages()]):
        for path in root.rglob("*.pyc"):
            name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
            count += 1
            try:
                importlib.import_module(name)
            except ImportError as error:
                failures[name] = error.name
    return json.dumps([count, failures])
"""


def version(page):
    return page.locator("html").get_attribute("data-version")


def named(files, start):
    (name,) = [name for name in files if name.startswith(f"static/{start}.")]
    return name


def fetch_status(page, name):
    return page.evaluate("(name) => fetch(name).then((response) => response.status)", name)


def look_for_update(page):
    """Whether a new version took over ("activated") or was discarded ("redundant")."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state))
            await new Promise((changed) => (worker.onstatechange = changed));
        return worker.state;
    }""")


@pytest.fixture(scope="module")
def next_release(site):
    page = page_sources()
    page["loading.css"] += b"html { --release: next; }"
    page["interpreter.js"] += b"// next"
    return assemble(page)


def paused_fight(server):
    """A link to a fight that is waiting for a real die."""
    table = fracas.Table(fracas.load("the-barrow-oak"), seed=1)
    table.seats.app, table.seats.real_dice = [], list(table.fight.sides)
    while not table.asking:
        table.do("auto")
    return fracas.link(table, server.url)


def goes_on(page, saved):
    """The question is still open, over an untouched save, and its answer is saved in turn."""
    assert records(page) == saved
    player = Player(page)
    waiting = player.saved()
    player.press("Roll for me")
    waiting.do("answer roll")
    assert fracas.status(player.saved()) == fracas.status(waiting)


def styled_as_next(page):
    read = "getComputedStyle(document.documentElement).getPropertyValue('--release')"
    return page.evaluate(read) == "next"


@pytest.mark.parametrize("path", ["/", "/a/deep%20path/"])
def test_it_starts_under_any_path_and_leaves_no_request_unanswered(site, open_page, path):
    with Server(read_tree(site), path=path) as host:
        page = open_page(host.url + "index.html?from=chat")
        wait_until_offline_ready(page)

        assert set(host.requests) <= host.files.keys()
        expect(page.locator("#loading")).to_be_hidden()
        expect(page.locator("[data-sample]").first).to_be_visible()


def test_it_starts_in_a_tab_whose_allocations_chromium_samples(browser, server):
    """Chromium picks such tabs at random. Here it picks every one, and samples it often."""
    often = (
        "ProcessSamplingProbability/1.0/AllocationSamplingMultiplier/20/AllocationSamplingRange/1"
        "/MaxAllocations/4000/MaxMetadata/8000/TotalPages/16000"
    )
    options = launch_options()
    sampling = f"--enable-features=GwpAsanMalloc:{often},GwpAsanPartitionAlloc:{often}"
    with browser.browser_type.launch(**options | {"args": [*options["args"], sampling]}) as sampled:
        expect(Visitor(sampled, server.url)().locator("[data-sample]").first).to_be_visible()


def test_it_starts_where_service_workers_are_refused(open_page):
    page = open_page(service_workers="block")

    game = next(iter(registry.index()))
    loaded = f"await bundles.load({game!r})\nimport fracas\nfracas.registry.ruleset({game!r}).name"
    assert python(page, loaded) == registry.ruleset(game).name
    assert page.locator("html[data-offline]").count() == 0


def test_a_first_visit_downloads_each_file_once(site, open_page):
    with Server(read_tree(site), cache="max-age=600") as host:
        wait_until_offline_ready(open_page(host.url))

        assert Counter(host.requests) == Counter(list(host.files))


def test_with_no_http_cache_only_what_precedes_the_worker_comes_twice(open_page, server):
    wait_until_offline_ready(open_page())

    early = {"index.html", named(server.files, "loader"), named(server.files, "style")}
    twice = {name for name, count in Counter(server.requests).items() if count > 1}
    assert {name for name in twice if name.startswith("static/")} <= early


def test_the_policy_stops_other_origins_and_inline_scripts(open_page):
    page = open_page()
    with Server({"a.js": b"window.ran = true"}, path="/") as other:
        attempts = """async (url) => {
            const blocked = new Set();
            const all = new Promise((done) => addEventListener("securitypolicyviolation", (e) =>
                blocked.add(`${e.effectiveDirective} ${e.blockedURI == "inline"}`).size == 6
                && done()));
            const add = (tag, fields) =>
                document.body.append(Object.assign(document.createElement(tag), fields));
            fetch(url, { mode: "no-cors" }).catch(() => {});
            add("img", { src: url });
            add("iframe", { src: url });
            add("link", { rel: "stylesheet", href: url });
            add("script", { src: url });
            add("script", { textContent: "window.ran = true" });
            await Promise.race([all, new Promise((done) => setTimeout(done, 10000))]);
            return blocked.size;
        }"""
        assert page.evaluate(attempts, other.url + "a.js") == 6
        assert other.requests == []
    assert page.evaluate("window.ran") is None
    assert any("CSP violation" in problem for problem in open_page.problems)
    page.close()
    open_page.problems.clear()


def test_it_can_be_installed(open_page, server):
    page = open_page()
    devtools = page.context.new_cdp_session(page)

    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == server.url
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # as test profiles are
    icons = json.loads(manifest["data"])["icons"]
    for icon in icons:
        assert (
            "{}x{}".format(*struct.unpack(">II", server.files[icon["src"]][16:24])) == icon["sizes"]
        )
    assert "maskable" in [icon.get("purpose") for icon in icons]


def test_the_saved_theme_colours_the_loading_screen(open_page, server):
    del server.files[named(server.files, "app")]  # so that the interface cannot be what sets it
    theme = {"name": "fracas:theme", "value": "light"}
    origin = {"origin": f"http://127.0.0.1:{server.server_port}", "localStorage": [theme]}
    page = open_page(wait=False, storage_state={"origins": [origin]})

    expect(page.locator("#loading")).to_have_css("background-color", "rgb(244, 239, 228)")
    page.close()
    open_page.problems.clear()


@pytest.mark.parametrize("game", registry.index())
def test_a_game_never_opened_plays_offline_as_it_does_on_cpython(open_page, server, game):
    page = open_page()
    wait_until_offline_ready(page)
    server.stop()
    reload(page)

    played = python(page, f"await bundles.load({game!r})\n{PLAY_SAMPLES}\nplay_samples({game!r})")

    here = {}
    exec(PLAY_SAMPLES, here)
    expected = json.loads(here["play_samples"](game))
    assert expected
    assert all(sample["end"]["outcome"] for sample in expected.values())
    assert json.loads(played) == expected


def test_every_shipped_module_finds_what_it_imports(open_page):
    page = open_page()
    loads = "".join(f"await bundles.load({game!r})\n" for game in registry.index())

    count, failures = json.loads(python(page, f"{loads}{IMPORT_ALL}\nimport_all()"))

    assert count > 300
    assert failures == {}


def test_lazy_imports_work(open_page):
    game = next(iter(registry.index()))
    code = f"""
import asyncio
await asyncio.gather(*(bundles.load(name) for name in [{game!r}, "kernel", {game!r}, "nope"]))
import fracas
from fracas import registry
try:
    registry.ruleset({game + "x"!r})
except fracas.BadInput as error:
    advice = str(error)
import icepool
repr([advice, fracas.Encounter.model_json_schema()["type"], float((2 @ icepool.d6).mean())])
"""
    answer = python(open_page(), code)

    assert f"did you mean {game!r}?" in answer
    assert answer.endswith("'object', 7.0]")


def test_an_update_takes_effect_on_a_later_load_and_a_paused_fight_goes_on(
    open_page, server, next_release
):
    page = open_page(paused_fight(server))
    saved = records(page)
    wait_until_offline_ready(page)
    old, old_style = version(page), named(server.files, "style")
    foreign = ["fracas:/some/path/beta/:1", "fracas:/some/:1", "someone-else"]
    page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name)))", foreign)

    changed = next_release.keys() - server.files.keys()
    server.files, server.requests = next_release, []
    assert look_for_update(page) == "activated"
    server.stop()

    assert {name for name in server.requests if name.startswith("static/")} == changed
    assert not styled_as_next(page)
    second = page.context.new_page()
    second.goto(page.url)
    wait_until_offline_ready(second)
    assert version(second) != old
    assert styled_as_next(second)
    assert fetch_status(page, old_style) == 200  # the old page still has its own files
    assert python(page, "await bundles.load('qr')\nimport segno\nsegno.__name__") == "segno"
    expect(Player(page).button("Roll for me")).to_be_visible()
    goes_on(second, saved)
    expect(page.get_by_role("log")).to_have_text(second.get_by_role("log").text_content())

    page.close()
    second.reload()
    wait_until_offline_ready(second)
    ours = f"fracas:/some/path/:{version(second)}"
    assert sorted(second.evaluate("caches.keys()")) == sorted([*foreign, ours])


def test_a_plain_reload_finds_the_update(open_page, server, next_release):
    page = open_page()
    wait_until_offline_ready(page)
    server.files = next_release

    page.add_init_script("navigator.serviceWorker.oncontrollerchange = () => (window.updated = 1)")
    reload(page)
    page.wait_for_function("window.updated", timeout=START_TIMEOUT_MS)
    reload(page)

    assert styled_as_next(page)


@pytest.mark.parametrize("fault", ["missing", "cut short", "old page"])
def test_half_an_update_leaves_the_old_version_working(open_page, server, next_release, fault):
    page = open_page(paused_fight(server))
    saved = records(page)
    wait_until_offline_ready(page)
    old = version(page)
    broken, victim = dict(next_release), named(next_release, "interpreter")
    if fault == "missing":
        del broken[victim]
    elif fault == "cut short":
        broken[victim] = broken[victim][:20]
    else:
        broken["index.html"] = server.files["index.html"]

    server.files = broken
    assert look_for_update(page) == "redundant"
    server.stop()
    reload(page)

    assert version(page) == old
    assert not styled_as_next(page)
    goes_on(page, saved)


def test_a_failed_download_says_what_to_do_and_trying_again_works(open_page, server):
    (wasm,) = [name for name in server.files if name.endswith(".wasm")]
    withheld = server.files.pop(wasm)
    page = open_page(wait=False)

    advice = page.get_by_role("alert")
    expect(advice).to_contain_text("Check your connection", timeout=START_TIMEOUT_MS)
    expect(advice).to_contain_text("404")

    server.files[wasm] = withheld
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_ready(page)
    assert all("404" in problem for problem in open_page.problems)
    open_page.problems.clear()


def test_an_error_in_python_is_shown_on_the_loading_screen(open_page, server):
    html = server.files["index.html"]
    server.files["index.html"] = html.replace(b"await start()", b"raise KeyError('no table')")
    page = open_page(wait=False)

    advice = page.get_by_role("alert")
    expect(advice).to_contain_text("could not start", timeout=START_TIMEOUT_MS)
    expect(advice).to_contain_text("KeyError: 'no table'")
    page.close()
    open_page.problems.clear()
