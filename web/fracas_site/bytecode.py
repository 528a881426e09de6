"""Turns sources into bytecode for the browser, and finds what they import."""

import json
from dataclasses import dataclass
from pathlib import Path

from fracas_site import programs
from fracas_site.files import Files, unzipped, zipped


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
    compiler = Path(__file__).with_name("precompile.py").read_bytes()
    inputs = pyodide | {"sources.zip": zipped(sources), "precompile.py": compiler}
    failure = "cannot compile Python for the browser"
    out = programs.script("precompile.mjs", inputs, kind=kind, failure=failure)
    compiled = unzipped(out["compiled.zip"])
    index = json.loads(compiled.pop("index.json"))
    return Compiled(
        compiled | {path: data for path, data in files.items() if not path.endswith(".py")},
        {module_name(path): names for path, names in index["imports"].items()},
        frozenset(index["built_in"]),
    )
