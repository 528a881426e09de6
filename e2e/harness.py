"""What the browser tests and the benchmarks share: a server, a browser and watched pages."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from fracas_site.files import Files
from fracas_site.serve import SiteServer

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
START_TIMEOUT_MS = 90_000

_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP violation: ${event.effectiveDirective} ${event.blockedURI}`))"""


class Server(SiteServer):
    """Serves `files` under a sub-path until stopped. By default no HTTP cache may keep them."""

    def __init__(self, files: Files, *, path: str = "/some/path/", cache: str = "no-store") -> None:
        super().__init__(0)
        self.files = dict(files)
        self.url += path.removeprefix("/")
        self.requests: list[str] = []
        self._path, self._cache = path, cache
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def find(self, path: str) -> bytes | None:
        name = path.removeprefix(self._path) or "index.html"
        self.requests.append(name)
        return self.files.get(name)

    def cache_control(self, path: str) -> str:
        return self._cache

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def __exit__(self, *_: object) -> None:
        self.stop()


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, _CHROMIUM_NAMES)), None)


def launch_options() -> dict:
    """For a Chromium on PATH, or else Playwright's own."""
    found = chromium_on_path()
    return {"args": _QUIET, **({"executable_path": found} if found else {"channel": "chromium"})}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
        yield browser


def wait_until_ready(page: Page) -> None:
    """Wait until the app answers input. Fails at once, with the cause, if it cannot start."""
    page.wait_for_selector(
        "html[data-ready], html[data-failed]", state="attached", timeout=START_TIMEOUT_MS
    )
    if page.locator("html[data-failed]").count():
        raise AssertionError(page.locator("#loading-failure").text_content())


def wait_until_offline_ready(page: Page) -> None:
    page.wait_for_selector("html[data-offline]", state="attached", timeout=START_TIMEOUT_MS)


def reload(page: Page) -> None:
    page.reload()
    wait_until_ready(page)


def drop(page: Page, text: str, name: str = "dropped") -> None:
    """As a file."""
    page.evaluate(_DROP, [name, text])


def python(page: Page, code: str):
    """Run code in the page's own interpreter, and return its last expression."""
    run = """async (code) => {
        const python = await fracasLoader.python;
        return python.runPythonAsync(code, { globals: python.toPy({}) });
    }"""
    return page.evaluate(run, f"from fracas_web import bundles\n{code}")


class Visitor:
    """Opens pages, each in a fresh profile, and notes in `problems` all that goes wrong in them."""

    def __init__(self, browser: Browser, url: str) -> None:
        self.problems: list[str] = []
        self._browser, self._url = browser, url
        self._profiles: list[BrowserContext] = []

    def __call__(self, url: str | None = None, *, wait: bool = True, **context_options) -> Page:
        url = url or self._url
        origin = "{0.scheme}://{0.netloc}/".format(urlsplit(url))
        profile = self._browser.new_context(**LAPTOP | context_options)
        self._profiles.append(profile)

        def on_console(message) -> None:
            if message.type == "error":
                self.problems.append(f"console: {message.text} ({message.location['url']})")

        def on_request(request) -> None:
            if not request.url.removeprefix("blob:").startswith((origin, "data:")):
                self.problems.append(f"request to another origin: {request.url}")

        profile.add_init_script(_REPORT_VIOLATIONS)
        profile.on("console", on_console)
        profile.on("request", on_request)
        profile.on("weberror", lambda event: self.problems.append(f"page error: {event.error}"))
        page = profile.new_page()
        page.goto(url)
        if wait:
            wait_until_ready(page)
        return page

    def close(self) -> None:
        for profile in self._profiles:
            profile.close()
