"""Splits the Python that the page runs into bundles: the app, the kernel and each game."""

import json
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from fracas import FracasError, registry
from fracas_site import programs, stdlib
from fracas_site.bytecode import Compiled, module_name, precompile
from fracas_site.files import Files, read_tree, tarred, under, unzipped, within

_SHARED = {
    "app": ("fracas_web", "htpy", "markupsafe"),
    "kernel": ("fracas",),
    # The kernel's dependencies stand apart, so that an update need not download them again.
    "libraries": (
        *("icepool", "pydantic", "pydantic_core"),
        *("annotated_types", "typing_extensions", "typing_inspection"),
    ),
    "qr": ("segno",),
    "yaml": ("yaml",),
}
_FOR_OTHER_TOOLS = (
    *("pydantic/v1/", "pydantic/mypy.py", "annotated_types/test_cases.py"),
    *("htpy/html2htpy.py", "htpy/django.py", "htpy/starlette.py"),
    *("segno/cli.py", "segno/helpers.py", "segno/utils.py", "segno/writers.py"),
    *("_yaml/", "yaml/cyaml.py"),
)
_READ_THEIR_DOCSTRINGS = ("pyodide/", "_pyodide/")
_FROM_JAVASCRIPT = ("js", "pyodide_js", "polyscript")

_SITE_PACKAGES = "lib/python3.14/site-packages"
_STDLIB = "lib/stdlib"
"""assets/loader.js puts this on the path."""


def _package_of(name: str) -> str:
    return module_name(name).partition(".")[0]


def _games() -> dict[str, tuple[str, ...]]:
    games = registry.index()
    if taken := games.keys() & {*_SHARED, "stdlib"}:
        raise FracasError(f"a game cannot have the id {min(taken)!r}")
    return {game: (_package_of(target.partition(":")[0]),) for game, target in games.items()}


def own_sources() -> Files:
    """The installed files of the kernel, the interface and each game, data included."""
    files: Files = {}
    for package in ("fracas", "fracas_web", *(name for (name,) in _games().values())):
        spec = find_spec(package)
        if not (spec and spec.submodule_search_locations):
            raise FracasError(f"cannot bundle {package}: it is not an installed package")
        files |= read_tree(Path(spec.submodule_search_locations[0]), f"{package}/")
    return files


def _pyscript_sources(npm: Files) -> Files:
    """PyScript's Python package, which it keeps as a JSON object in a JavaScript module."""
    script = npm["@pyscript/core/src/stdlib/pyscript.js"].decode()
    package = json.loads(script[script.index("{") : script.rindex("}") + 1])["pyscript"]
    return {f"pyscript/{name}": text.encode() for name, text in package.items()}


def _check_imports(own: Compiled, *others: Compiled) -> None:
    modules = [module for code in (own, *others) for module in code.imports]
    there = {*map(_package_of, modules), *own.built_in, *_FROM_JAVASCRIPT}
    for module, names in own.imports.items():
        if missing := sorted({_package_of(name) for name in names} - there):
            raise FracasError(f"{module} imports {missing[0]}, which the browser does not have")


def _archives(kind: str, trees: Mapping[str, Files]) -> Files:
    tars = {f"in/{name}": tarred(tree) for name, tree in trees.items()}
    return programs.script("compress.mjs", tars, kind=kind, failure="cannot compress the bundles")


def bundles(sources: Files, downloaded: Files, data: Mapping[str, object], icons: str) -> Files:
    """Archives by name, to unpack at the root. Each of `data` becomes a file in fracas_web."""
    npm = within("npm", downloaded)
    pyodide = within("pyodide", npm)
    library = unzipped(pyodide["python_stdlib.zip"])
    wheels = within("wheels", downloaded)
    wheels = {path: data for path, data in wheels.items() if not path.startswith(_FOR_OTHER_TOOLS)}
    # Only its encoder ships. Its writers would bring XML, ctypes and urllib.request along.
    wheels["segno/__init__.py"] = b""

    lean = tuple(path for path in library if not path.startswith(_READ_THEIR_DOCSTRINGS))
    standard = precompile("stdlib", library, pyodide, lean=lean)
    theirs = precompile("wheels", wheels | _pyscript_sources(npm), pyodide, lean=tuple(wheels))
    ours = precompile("sources", sources, pyodide)
    _check_imports(ours, theirs, standard)

    wanted = [name for names in (ours.imports | theirs.imports).values() for name in names]
    kept = stdlib.needed(wanted, standard.imports)
    shipped = {path: code for path, code in standard.files.items() if module_name(path) in kept}
    trees = {"stdlib": under(_STDLIB, shipped)}

    files = theirs.files | ours.files
    files |= {f"fracas_web/{name}": json.dumps(value).encode() for name, value in data.items()}
    for bundle, packages in (_SHARED | _games()).items():
        members = {path: data for path, data in files.items() if _package_of(path) in packages}
        trees[bundle] = under(_SITE_PACKAGES, members)
    trees["kernel"][f"{_SITE_PACKAGES}/fracas_web/icons.svg"] = icons.encode()
    # PyScript writes its sources to the home folder at each start. This saves compiling them.
    for path, code in within("pyscript", files).items():
        trees["app"][f"home/pyodide/pyscript/__pycache__/{Path(path).stem}.cpython-314.pyc"] = code
    steady = {name: trees.pop(name) for name in ("stdlib", "libraries")}
    return _archives("steady", steady) | _archives("changing", trees)
