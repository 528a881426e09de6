"""Runs inside Pyodide, so that the bytecode is that of the browser's own Python."""

import ast
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name

_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""Marks bytecode as never to be checked against a source file (PEP 552)."""

_NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


def imports(node: ast.AST, package: str) -> Iterator[str]:
    """What a module may import, at any depth. `from a import b` gives both `a` and `a.b`."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        origin = resolve_name("." * node.level + (node.module or ""), package)
        yield origin
        yield from (f"{origin}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE:
        for child in node.orelse:
            yield from imports(child, package)
    else:
        for part in ast.iter_child_nodes(node):
            if not isinstance(part, ast.expr):
                yield from imports(part, package)


def drop_signatures(tree: ast.AST) -> None:
    """Each annotated function would carry a second one, which builds its annotations."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None


def main(sources_path: str, out_path: str) -> None:
    """Compile a zip of `<optimisation level>/<path>.py` into one of `<path>.pyc` and an index."""
    found = {}
    with zipfile.ZipFile(sources_path) as sources, zipfile.ZipFile(out_path, "w") as out:
        for entry in sources.namelist():
            level, _, path = entry.partition("/")
            tree = ast.parse(source := sources.read(entry), path)
            if "pyodide/" not in path and b"singledispatch" not in source:  # these read theirs
                drop_signatures(tree)
            found[path] = sorted(set(imports(tree, ".".join(path.split("/")[:-1]))))
            code = compile(tree, path, "exec", dont_inherit=True, optimize=int(level))
            out.writestr(f"{path}c", _HEADER + marshal.dumps(code))
        index = {"imports": found, "built_in": sys.builtin_module_names}
        out.writestr("index.json", json.dumps(index))
