"""Firefox and WebKitGTK as the system has them, behind the few WebDriver commands that we use.

Playwright drives only its own builds of these. Firefox needs no geckodriver, which Debian lacks.
"""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from harness import LAPTOP
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.remote.command import Command


class Driver(NamedTuple):
    capabilities: dict[str, Any]
    go: Callable[[str], object]
    run: Callable[[str], Any]
    perform: Callable[[list[dict]], object]
    screenshot: Callable[[], bytes]


def _program(*names: str) -> str:
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"no {names[0]} on PATH")


@contextmanager
def firefox() -> Iterator[Driver]:
    with TemporaryDirectory() as scratch:
        program = _program("firefox", "firefox-esr")
        fox = Marionette(
            app="fxdesktop",
            bin=program,
            port=0,
            headless=True,
            gecko_log=os.devnull,
            workspace=scratch,
        )
        try:
            capabilities = fox.start_session()
            fox.set_window_rect(**LAPTOP["viewport"])
            yield Driver(
                capabilities,
                fox.navigate,
                lambda script: fox.execute_script(script, sandbox=None),
                fox.actions.perform,
                lambda: fox.screenshot(format="binary", full=False),
            )
        finally:
            fox.cleanup()


@contextmanager
def webkit() -> Iterator[Driver]:
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as kit:
        kit.set_window_size(**LAPTOP["viewport"])
        yield Driver(
            kit.capabilities,
            kit.get,
            kit.execute_script,
            lambda actions: kit.execute(Command.W3C_ACTIONS, {"actions": actions}),
            kit.get_screenshot_as_png,
        )
