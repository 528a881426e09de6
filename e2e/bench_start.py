"""A later visit's start beside stock Pyodide's, and the size of the first visit."""

import argparse
import gzip
import tempfile
from statistics import median

from harness import (
    LAPTOP,
    START_TIMEOUT_MS,
    Server,
    launch_options,
    reload,
    wait_until_offline_ready,
    wait_until_ready,
)
from playwright.sync_api import BrowserContext, Page, sync_playwright

from fracas_site.assembly import assemble
from fracas_site.downloads import downloads
from fracas_site.files import Files, within

MAX_RATIO = 0.7
MAX_MEGABYTES = 8
WARM_UPS = 2
SETTLE_MS = 1500
LINGER_MS = 3000
"""A browser caches compiled WebAssembly only once a page has been open for a while."""

AS_ON_GITHUB_PAGES = "max-age=600"
STOCK_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.documentElement.dataset.ready = "";
</script>"""
STOPWATCH = """window.readyAt = new Promise((done) =>
    new MutationObserver(() => done(performance.now()))
        .observe(document, { subtree: true, attributeFilter: ["data-ready"] }))"""


def visit(profile: BrowserContext, url: str) -> Page:
    page = profile.new_page()
    page.goto(url)
    wait_until_ready(page)
    return page


def wait_for_fight(page: Page) -> None:
    page.get_by_role("button", name="Undo").first.wait_for(timeout=START_TIMEOUT_MS)


def later_visits(profile: BrowserContext, url: str, *, fight: bool) -> tuple[float, float]:
    """Milliseconds from navigation to `data-ready`: in a new tab, then on reloading that tab."""
    with visit(profile, url) as page:
        if fight and not page.get_by_role("button", name="Undo").count():
            raise SystemExit("The page was ready before the fight was back on it.")
        opened = page.evaluate("readyAt")
        page.wait_for_timeout(SETTLE_MS)
        reload(page)
        return opened, page.evaluate("readyAt")


def gzipped_megabytes(files: Files, requests: list[str]) -> float:
    return sum(len(gzip.compress(files[name], 6)) for name in requests if name in files) / 1e6


def verdict(value: float, limit: float) -> str:
    return f"target at most {limit}: {'met' if value <= limit else 'MISSED'}"


def main(runs: int) -> None:
    site = assemble()
    stock_files = within("npm/pyodide", downloads()) | {"index.html": STOCK_PAGE}
    # Each case has its own origin, in one profile on disk, as a user's is.
    with (
        Server(stock_files, cache=AS_ON_GITHUB_PAGES) as stock,
        Server(site, cache=AS_ON_GITHUB_PAGES) as home,
        Server(site, cache=AS_ON_GITHUB_PAGES) as playing,
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            folder, **LAPTOP, **launch_options()
        ) as profile,
    ):
        profile.add_init_script(STOPWATCH)
        with visit(profile, home.url) as page:
            wait_until_offline_ready(page)
        megabytes = gzipped_megabytes(site, home.requests)
        with visit(profile, playing.url) as page:
            wait_until_offline_ready(page)
            page.locator("[data-sample]").first.click()
            wait_for_fight(page)
            page.wait_for_timeout(1000)  # for the fight to be saved
            fight_url = page.url

        cases = {
            "stock Pyodide": stock.url,
            "Fracas, home screen": home.url,
            "Fracas, resuming a fight": fight_url,
        }
        for url in [*cases.values()] * WARM_UPS:
            with visit(profile, url) as page:
                page.wait_for_timeout(LINGER_MS)
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in cases}
        for _ in range(runs):  # in turns, so that a busy spell falls on all alike
            for name, url in cases.items():
                times[name].append(later_visits(profile, url, fight=url == fight_url))

    for column, how in enumerate(("in a new tab", "by reloading")):
        medians = {name: median(run[column] for run in taken) for name, taken in times.items()}
        baseline = medians.pop("stock Pyodide")
        print(f"A later visit {how}, median of {runs}")
        print(f"  {'stock Pyodide':26}{baseline:6.0f} ms")
        for name, taken in medians.items():
            ratio = taken / baseline
            print(f"  {name:26}{taken:6.0f} ms  {ratio:.2f} of stock, {verdict(ratio, MAX_RATIO)}")
    print("The first visit, with all that is kept for use offline")
    print(f"  {'gzipped':26}{megabytes:6.2f} MB  {verdict(megabytes, MAX_MEGABYTES)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    main(parser.parse_args().runs)
