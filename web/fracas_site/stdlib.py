"""Chooses the part of the standard library that ships.

It follows every import statement, wherever it stands, from all the other code that ships. So a
module that is imported inside a function, on a path that no test takes, still comes along.
"""

from collections.abc import Iterable, Mapping

_WITHOUT_A_STATEMENT = (
    # Starting the interpreter, and Pyodide's JavaScript
    "site",
    "zipimport",
    "_pyodide._future_helper",
    "_pyodide.docstring",
    "_pyodide.jsbind",
    "pyodide._state",
    "pyodide.code",
    "pyodide.ffi",
    "pyodide.webloop",
    "pyodide._package_loader",
    "_sysconfigdata__emscripten_wasm32-emscripten",
    # Imported by C code when first needed
    "_pylong",
    "_strptime",
    "annotationlib",
    "copyreg",
    "traceback",
    "warnings",
    # Imported by pydantic's compiled core
    "dataclasses",
    "decimal",
    "enum",
    "fractions",
    "uuid",
    "zoneinfo",
    # Codecs are looked up by name
    *(f"encodings.{codec}" for codec in ("ascii", "cp437", "cp1252", "latin_1", "unicode_escape")),
    *(f"encodings.utf_{form}" for form in ("8", "8_sig", "16", "16_be", "16_le")),
    *(f"encodings.utf_{form}" for form in ("32", "32_be", "32_le")),
)

_DEAD_ENDS = frozenset(
    {
        # Command lines, self-tests and the interactive prompt
        *("_pyrepl", "argparse", "doctest", "getopt", "pdb", "pydoc", "rlcompleter", "unittest"),
        *("py_compile", "statistics", "tarfile", "tracemalloc"),
        # Other systems, other processes and sockets
        *("ftplib", "http", "multiprocessing", "plistlib", "urllib.request", "webbrowser"),
        *("concurrent.futures.process", "concurrent.futures.interpreter", "ctypes"),
        *("asyncio.windows_events", "asyncio.windows_utils"),
        # Reading the metadata of installed packages, of which the page has none
        *("email.message", "email.parser", "importlib.metadata._adapters"),
        # Python versions of modules that are built in
        *("_py_abc", "_pydatetime", "_threading_local"),
    }
)
"""Left out when it is only the standard library that imports them. No page takes those paths."""


def _with_parents(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[: depth + 1]) for depth in range(len(parts))]


def needed(wanted: Iterable[str], imports: Mapping[str, list[str]]) -> set[str]:
    """The modules of `imports`, the standard library, that importing `wanted` can lead to."""
    found: set[str] = set()
    waiting = [*wanted, *_WITHOUT_A_STATEMENT]
    while waiting:
        for module in _with_parents(waiting.pop()):
            if module in imports and module not in found:
                found.add(module)
                dead_ends = _DEAD_ENDS.difference(_with_parents(module))
                waiting += (n for n in imports[module] if dead_ends.isdisjoint(_with_parents(n)))
    return found
