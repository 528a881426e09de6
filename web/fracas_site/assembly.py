"""Puts the site together in memory.

All that the page runs lies in `static/`, under a name that holds a hash of its contents. A page
therefore cannot be given a file of another version, by any cache.
"""

import hashlib
import json
from importlib import import_module, metadata
from pathlib import Path, PurePosixPath
from string import Template

from fracas import registry
from fracas_site import artwork, bundling
from fracas_site.downloads import downloads
from fracas_site.files import Files, cached, digest, read_tree, under, within, zipped

_HERE = Path(__file__).parent
_PYSCRIPT_CHUNKS = ("core.js", "core-", "error-")


def page_sources() -> Files:
    """index.html, the assets and the notices, from inside the wheel or else from the checkout."""
    root = _HERE / "page" if (_HERE / "page").is_dir() else _HERE.parents[1]
    files = {name: (root / name).read_bytes() for name in ("index.html", "LICENSE", "NOTICE.md")}
    return files | read_tree(root / "assets")


def _licenses(page: Files, sources: Files, downloaded: Files) -> bytes:
    texts = within("licenses", downloaded)
    texts |= {Path(name).stem: text for name, text in read_tree(_HERE / "licenses").items()}
    texts |= {name: text for name, text in sources.items() if "/LICENSE" in name}  # the games'
    sections = [("Fracas", page["LICENSE"] + b"\n" + page["NOTICE.md"]), *sorted(texts.items())]
    rule = "=" * 79
    return b"\n\n".join(f"{rule}\n{name}\n{rule}\n\n".encode() + text for name, text in sections)


class _Static:
    def __init__(self) -> None:
        self.files: Files = {}

    def add(self, name: str, data: bytes) -> str:
        path = PurePosixPath(name)
        hashed = f"{path.stem}.{digest({name: data})}{path.suffix}"
        self.files[hashed] = data
        return hashed

    def add_folder(self, name: str, files: Files) -> str:
        """For files that find each other by name."""
        hashed = f"{name}.{digest(files)}"
        self.files |= under(hashed, files)
        return hashed


def _runtime(npm: Files) -> Files:
    """Pyodide without its catalogue of packages, and without the library that a bundle replaces."""
    files = within("pyodide", npm) | {"python_stdlib.zip": zipped({})}
    lock = json.loads(files["pyodide-lock.json"]) | {"packages": {}}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def _assemble(page: Files, sources: Files) -> Files:
    interface = import_module("fracas_web.catalog")
    downloaded = downloads()
    npm = within("npm", downloaded)
    sprite = artwork.sprite(interface.widgets.ICONS, npm)
    icons = artwork.sprite(interface.icon_names(), npm)
    data = {"catalog.json": interface.catalog(), "rulesets.json": dict(registry.index())}

    static = _Static()
    bundles = {
        name: static.add(f"{name}.zst", archive)
        for name, archive in bundling.bundles(sources, downloaded, data, icons).items()
    }
    styles = [css for name, css in sorted(within("styles", page).items()) if name.endswith(".css")]
    sheet = [artwork.font_faces(npm, static.add).encode(), page["loading.css"], *styles]
    chunks = within("@pyscript/core/dist", npm)
    chunks = {name: code for name, code in chunks.items() if name.startswith(_PYSCRIPT_CHUNKS)}
    parts = {
        "pyodide": static.add_folder("pyodide", _runtime(npm)),
        "pyscript": static.add_folder("pyscript", chunks),
        "idiomorph": static.add("idiomorph.js", npm["idiomorph/dist/idiomorph.min.js"]),
        "interpreter": static.add("interpreter.js", page["interpreter.js"]),
    }
    decoder = npm["fzstd/umd/index.js"]
    parts["fzstd"] = static.add("fzstd.js", decoder)
    wanted = (*parts.values(), bundles["stdlib"], bundles["app"])
    to_start = {name: len(data) for name, data in static.files.items() if name.startswith(wanted)}
    parts["worker"] = static.add("worker.js", page["python.js"] + page["worker.js"])
    fields = {
        "style": static.add("style.css", b"\n".join(sheet)),
        "loader": static.add("loader.js", page["python.js"] + page["loader.js"]),
        "interpreter": parts["interpreter"],
        "layout": json.dumps({**parts, "bundles": bundles, "toStart": to_start}),
        "sprite": sprite,
    }

    site = under("static", static.files) | under("icons", within("icons", page))
    site["manifest.webmanifest"] = page["manifest.webmanifest"]
    site["licenses.txt"] = _licenses(page, sources, downloaded)
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in sorted(site.items())}
    templates = {name: page[name] for name in ("index.html", "sw.js")}
    version = digest(site | templates | {"sprite": sprite.encode()})
    html = Template(page["index.html"].decode()).substitute(fields, version=version)
    release = f"const RELEASE = {json.dumps({'version': version, 'hashes': hashes}, indent=2)};\n\n"
    worker = release.encode() + page["sw.js"] + b"\n" + decoder
    return site | {"index.html": html.encode(), "sw.js": worker}


def assemble(page: Files | None = None) -> Files:
    """The whole site. Only the first build on a machine needs the network."""
    page = page or page_sources()
    sources = bundling.own_sources()
    inputs = sources | under("page", page) | read_tree(_HERE, "fracas_site/")
    inputs["rulesets"] = json.dumps(dict(registry.index())).encode()
    inputs["version"] = metadata.version("fracas").encode()
    return cached("site", inputs, lambda: _assemble(page, sources))
