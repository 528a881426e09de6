"""Turns sources into bytecode for the browser, and finds what they import."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from fracas_site import programs
from fracas_site.files import Files, cached, unzipped, zipped


def module_name(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


@dataclass(frozen=True)
class Compiled:
    files: Files
    """Each `.py` has become a `.pyc`; other files are as they were."""
    imports: dict[str, list[str]]
    """By module, every name in its import statements, those inside functions too."""
    built_in: frozenset[str]
    """The modules that are part of the interpreter."""


def precompile(kind: str, files: Files, pyodide: Files, *, lean: tuple[str, ...] = ()) -> Compiled:
    """Paths that start with one of `lean` lose their docstrings and assertions."""
    sources = {
        f"{2 if path.startswith(lean) else 0}/{path}": data
        for path, data in files.items()
        if path.endswith(".py")
    }
    inputs = pyodide | {"sources.zip": zipped(sources)}
    for script in ("precompile.mjs", "precompile.py"):
        inputs[script] = Path(__file__).with_name(script).read_bytes()

    def run() -> Files:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            for path, data in inputs.items():
                (scratch / path).write_bytes(data)
            programs.deno(
                *("run", "--no-config", "--allow-read", "--allow-write=.", "--allow-env"),
                "precompile.mjs",
                folder=scratch,
                failure="cannot compile Python for the browser",
            )
            return unzipped(scratch / "compiled.zip")

    compiled = cached(kind, inputs, run)
    index = json.loads(compiled.pop("index.json"))
    return Compiled(
        compiled | {path: data for path, data in files.items() if not path.endswith(".py")},
        {module_name(path): names for path, names in index["imports"].items()},
        frozenset(index["built_in"]),
    )
