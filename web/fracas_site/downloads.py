"""Fetches the pinned npm packages and wheels, each checked against its hash."""

import tempfile
from pathlib import Path

from fracas_site import programs
from fracas_site.files import Files, cached, read_tree, under, unzipped

PINS = Path(__file__).with_name("pins")

_PYTHON = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_NPM_FILES = (
    "pyodide/pyodide*.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json",
    "pyodide/python_stdlib.zip",
    "@pyscript/core/dist/*.js",
    "@pyscript/core/src/stdlib/pyscript.js",
    "fzstd/umd/index.js",
    "idiomorph/dist/idiomorph.min.js",
    "@iconify-json/game-icons/icons.json",
    "@fontsource-variable/*/*.json",
    "@fontsource-variable/*/files/*-latin-*normal.woff2",
)


def _needs_network(what: str) -> str:
    return f"cannot download {what}; the first build needs the network, so check it and try again"


def _npm(pins: Files, scratch: Path) -> Files:
    for name in ("package.json", "deno.lock"):
        (scratch / name).write_bytes(pins[name])
    failure = _needs_network("the browser's runtime from npm")
    programs.deno("install", "--frozen", "--quiet", folder=scratch, failure=failure)
    modules = scratch / "node_modules"
    files = {
        f"npm/{path.relative_to(modules).as_posix()}": path.read_bytes()
        for pattern in _NPM_FILES
        for path in modules.glob(pattern)
    }
    # PyScript's own dependencies are compiled into it, so their licences ship too.
    for folder in modules.glob(".deno/*@*"):
        package = folder.name.rpartition("@")[0].replace("+", "/")
        for path in (folder / "node_modules" / package).glob("LICENSE*"):
            files[f"licenses/{package}"] = path.read_bytes()
    return files


def browser_wheels(requirements: bytes, scratch: Path) -> Files:
    """The wheels for Pyodide that a requirements file pins, by their file names."""
    (scratch / "wheels.txt").write_bytes(requirements)
    programs.pip(
        *("download", "--requirement=wheels.txt", "--require-hashes", "--no-deps"),
        *("--only-binary=:all:", f"--python-version={_PYTHON}", "--dest=wheels"),
        *(f"--platform={platform}" for platform in _PLATFORMS),
        folder=scratch,
        failure=_needs_network("the browser's wheels from PyPI"),
    )
    return read_tree(scratch / "wheels")


def _wheels(pins: Files, scratch: Path) -> Files:
    files: Files = {}
    for name, wheel in browser_wheels(pins["wheels.txt"], scratch).items():
        contents = unzipped(wheel)
        runnable = {n: d for n, d in contents.items() if n.endswith((".py", "-emscripten.so"))}
        files |= under("wheels", runnable)
        licenses = [data for n, data in contents.items() if ".dist-info/licenses/" in n]
        files[f"licenses/{name.partition('-')[0]}"] = b"\n".join(licenses)
    return files


def downloads() -> Files:
    """Three folders: `npm`, `wheels` (unpacked) and `licenses`."""
    pins = read_tree(PINS)

    def fetch() -> Files:
        with tempfile.TemporaryDirectory() as scratch:
            return _npm(pins, Path(scratch)) | _wheels(pins, Path(scratch))

    return cached("downloads", pins | {"downloads.py": Path(__file__).read_bytes()}, fetch)
