"""Runs the two programs that the build needs, pip and Deno. Both come from PyPI."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from deno import find_deno_bin  # type: ignore[import-untyped]

from fracas import FracasError
from fracas_site.files import Files, cached, read_tree

_LINES_SHOWN = 6


def _run(command: list[str], folder: Path, failure: str, **variables: str) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"NO_COLOR": "1", **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-_LINES_SHOWN:]
        raise FracasError("\n  ".join([f"{failure}:", *said]))


def pip(*arguments: str, folder: Path, failure: str) -> None:
    _run([sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments], folder, failure)


def deno(*arguments: str, folder: Path, failure: str) -> None:
    own_cache = str(folder / "deno")
    command = [find_deno_bin(), *arguments]
    _run(command, folder, failure, DENO_DIR=own_cache, DENO_NO_UPDATE_CHECK="1")


def script(name: str, inputs: Files, *, kind: str, failure: str) -> Files:
    """Run one of this package's scripts beside `inputs`, and return what it wrote to `out/`."""
    inputs = inputs | {name: Path(__file__).with_name(name).read_bytes()}

    def run() -> Files:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            (scratch / "out").mkdir()
            for path, data in inputs.items():
                (scratch / path).parent.mkdir(exist_ok=True)
                (scratch / path).write_bytes(data)
            rights = ("--allow-read", "--allow-write=out", "--allow-env")
            deno("run", "--no-config", *rights, name, folder=scratch, failure=failure)
            return read_tree(scratch / "out")

    return cached(kind, inputs, run)
