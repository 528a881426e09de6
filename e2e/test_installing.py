"""The wheel, away from the checkout: in a clean environment, and in a stock Pyodide."""

import os
import re
import subprocess
import sys
import venv
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import pytest
from harness import Server

from fracas_site.downloads import PINS, browser_wheels, downloads
from fracas_site.files import digest, read_tree, within

ROOT = Path(__file__).parents[1]
(EXAMPLE,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
MICROPIP = (
    b"micropip==0.11.1"
    b" --hash=sha256:768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3\n"
)
NEEDED = ("annotated_types", "icepool", "pydantic", "typing_")
IN_PYODIDE = """async ({ installer, needed, wheel, example }) => {
    const { loadPyodide } = await import("./pyodide.mjs");
    const python = await loadPyodide();
    const address = (name) => new URL(name, location).href;
    await python.loadPackage(address(installer));
    const micropip = python.pyimport("micropip");
    await micropip.install.callKwargs(python.toPy(needed.map(address)), { deps: false });
    await micropip.install.callKwargs(address(wheel), { index_urls: address("no-index") });
    let printed = "";
    python.setStdout({ batched: (line) => (printed += line + "\\n") });
    python.runPython(example);
    return printed;
}"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    make = [sys.executable, "-m", "build", "--no-isolation", "--outdir", out, ROOT]
    subprocess.run(make, check=True, capture_output=True, cwd=out)  # by way of the sdist
    (made,) = out.glob("*-py3-none-any.whl")
    return made


@pytest.fixture(scope="module")
def printed():
    """What the README's example prints in the checkout: a fight's winner, and those of 20 more."""
    with redirect_stdout(StringIO()) as out:
        exec(EXAMPLE, found := {})
    assert found["table"].outcome
    assert sum(map(int, re.findall(r"\d+", out.getvalue().splitlines()[-1]))) == 20
    return out.getvalue()


def test_in_a_clean_environment_it_plays_and_builds_the_same_site(wheel, printed, site, tmp_path):
    def run(*command):
        clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return subprocess.check_output(command, cwd=tmp_path, env=clean, text=True)

    venv.create(tmp_path / "env")
    programs, pins = tmp_path / "env" / "bin", ROOT / "requirements" / "constraints.txt"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", "--constraint", pins, wheel)

    assert run(programs / "python", "-c", EXAMPLE) == printed
    run(programs / "fracas", "build", "out")
    assert digest(read_tree(tmp_path / "out")) == digest(read_tree(site))


def test_in_a_stock_pyodide_it_needs_only_pydantic_and_icepool(wheel, printed, open_page, tmp_path):
    wheels = browser_wheels((PINS / "wheels.txt").read_bytes() + MICROPIP, tmp_path)
    files = within("npm/pyodide", downloads()) | wheels | {wheel.name: wheel.read_bytes()}
    given = {
        "installer": next(name for name in wheels if name.startswith("micropip")),
        "needed": [name for name in wheels if name.startswith(NEEDED)],
        "wheel": wheel.name,
        "example": EXAMPLE,
    }
    with Server(files | {"index.html": b'<!doctype html><link rel="icon" href="data:,">'}) as host:
        page = open_page(host.url, wait=False)
        assert page.evaluate(IN_PYODIDE, given) == printed
