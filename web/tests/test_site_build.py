"""Building and serving the site."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from threading import Barrier, Thread
from urllib.parse import urlsplit

import pytest

from fracas import FracasError, registry
from fracas_site import artwork, bundling, stdlib
from fracas_site.assembly import assemble
from fracas_site.build import build
from fracas_site.downloads import PINS, downloads
from fracas_site.files import CACHE_VARIABLE, cached, read_tree, within
from fracas_site.serve import SiteServer, serve


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def builds_as(monkeypatch, files):
    monkeypatch.setattr("fracas_site.build.assemble", lambda: files)


def test_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")

    with pytest.raises(FracasError, match="holds files that Fracas did not write"):
        build(tmp_path)

    assert read_tree(tmp_path) == {"index.html": b"mine"}


def test_a_file_is_no_place_for_the_site(tmp_path):
    (tmp_path / "notes").write_text("mine")

    with pytest.raises(FracasError, match="notes: Not a directory"):
        build(tmp_path / "notes")


def test_a_rebuild_replaces_its_own_files_and_keeps_the_rest(tmp_path, monkeypatch):
    builds_as(monkeypatch, {"index.html": b"1", "static/old/a.js": b"1"})
    build(tmp_path)
    (tmp_path / "CNAME").write_text("mine")

    builds_as(monkeypatch, {"index.html": b"2", "static/b.js": b"2"})
    build(tmp_path)
    builds_as(monkeypatch, {"index.html": b"3", "CNAME": b"3"})
    with pytest.raises(FracasError, match="CNAME was not written by Fracas"):
        build(tmp_path)

    assert read_tree(tmp_path) == {"index.html": b"2", "static/b.js": b"2", "CNAME": b"mine"}
    assert not (tmp_path / "static/old").exists()


def test_the_cache_makes_again_only_what_changed_or_was_damaged(empty_cache):
    assert cached("a", {"in": b"1"}, lambda: {"out": b"first"}) == {"out": b"first"}
    assert cached("a", {"in": b"1"}, lambda: {"out": b"second"}) == {"out": b"first"}

    (entry,) = empty_cache.iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"first", b"worst"))

    assert cached("a", {"in": b"1"}, lambda: {"out": b"third"}) == {"out": b"third"}
    assert cached("a", {"in": b"2"}, lambda: {"out": b"fourth"}) == {"out": b"fourth"}


def test_builds_that_run_at_once_all_get_whole_results(empty_cache):
    together, files = Barrier(4), {"big": bytes(5_000_000)}

    def make():
        together.wait()
        return files

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: cached("a", {}, make), range(4))) == [files] * 4
    assert cached("a", {}, dict) == files
    assert len(list(empty_cache.iterdir())) == 1


def test_a_failed_download_names_the_cause_and_writes_nothing(empty_cache, tmp_path, monkeypatch):
    with SiteServer(0) as has_no_packages:
        Thread(target=has_no_packages.serve_forever, daemon=True).start()
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", has_no_packages.url)

        with pytest.raises(FracasError, match="the first build needs the network"):
            build(tmp_path / "out")
        has_no_packages.shutdown()

    assert list(tmp_path.iterdir()) == []


def test_the_pins_name_no_host():
    assert [name for name, text in read_tree(PINS).items() if b"://" in text] == []


def test_the_library_follows_imports_through_packages_but_not_into_dead_ends():
    imports = {
        "tomllib": ["tomllib._parser"],
        "tomllib._parser": ["re", "re.compile"],
        "re": ["doctest"],
        "doctest": ["pdb"],
        "pdb": [],
        "wave": [],
    }

    assert stdlib.needed(["tomllib.loads"], imports) == {"tomllib", "tomllib._parser", "re"}
    assert stdlib.needed(["doctest"], imports) == {"doctest"}


def test_an_import_that_the_browser_lacks_fails_the_build_even_inside_a_function():
    sources = {"fracas/late.py": b"def later():\n    import typer\n"}

    with pytest.raises(FracasError, match=r"fracas\.late imports typer"):
        bundling.bundles(sources, downloads(), {}, "")


def test_an_unknown_icon_fails_the_build():
    npm = within("npm", downloads())

    assert '<symbol id="i-wolf-head"' in artwork.sprite({"wolf-head"}, npm)
    with pytest.raises(FracasError, match="unknown icon 'wolf-hed'; did you mean 'wolf-head'"):
        artwork.sprite({"wolf-hed"}, npm)


def test_the_site_has_a_bundle_for_each_game_and_the_licences():
    site = assemble()

    bundles = {Path(name).name.partition(".")[0] for name in site if name.endswith(".zst")}
    assert bundles == {"stdlib", "libraries", "app", "kernel", "qr", "yaml", *registry.index()}
    licences = site["licenses.txt"].decode()
    for name in (
        "python",
        "pyodide",
        "@pyscript/core",
        "pydantic",
        "icepool",
        "idiomorph",
        "segno",
    ):
        assert f"\n{name}\n====" in licences
    assert "SIL OPEN FONT LICENSE" in licences
    assert "Open Game License v 1.0" in licences
    assert "game-icons.net" in licences


def test_a_busy_port_is_named():
    with SiteServer(0) as other, pytest.raises(FracasError, match=f"{other.server_port} is in use"):
        serve(other.server_port, open_browser=False)


def test_serve_prints_its_address_and_serves_the_site_alone():
    command = [sys.executable, "-c", "from fracas_site.serve import serve; serve(0, False)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            (url,) = [word for word in server.stdout.readline().split() if "://" in word]
            assert url.startswith("http://127.0.0.1:")

            def get(path):
                connection = HTTPConnection(urlsplit(url).netloc)
                connection.request("GET", path)
                with connection.getresponse() as response:
                    return response.status, response.read()

            assert get("/") == (200, assemble()["index.html"])
            assert get("/../pyproject.toml")[0] == 404
        finally:
            server.terminate()


def test_an_icons_path_is_rounded_without_drifting():
    path = "M.4.4l.4 10.4h.4.4v-2.6a5.2 5.2 0 0 1 10 0zm2.2 2.2L7.7 7.7"
    assert artwork._rounded(path) == "m0 0l1 11l0 0l1 0l0-3a5 5 0 0 1 10 0zm3 3l5 5"
