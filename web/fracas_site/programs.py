"""Runs the two programs that the build needs, pip and Deno. Both come from PyPI."""

import os
import subprocess
import sys
from pathlib import Path

from deno import find_deno_bin  # type: ignore[import-untyped]

from fracas import FracasError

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
