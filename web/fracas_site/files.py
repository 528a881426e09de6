"""Trees of files held in memory, and the cache that keeps them between builds."""

import hashlib
import io
import os
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from fracas import FracasError

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""

CACHE_VARIABLE = "FRACAS_CACHE_DIR"
_KEPT_OF_A_KIND = 3


def read_tree(folder: Path, prefix: str = "") -> Files:
    """Every file in a folder, except hidden ones and Python's caches."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        prefix + name.as_posix(): path.read_bytes()
        for name, path in found.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def within(folder: str, files: Files) -> Files:
    """The files in one folder of a tree, named from there."""
    prefix = f"{folder}/"
    return {n.removeprefix(prefix): data for n, data in files.items() if n.startswith(prefix)}


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def digest(files: Mapping[str, bytes]) -> str:
    """A short hash of a tree's names and contents."""
    total = hashlib.sha256()
    for name, data in sorted(files.items()):
        total.update(f"{name}\0{len(data)}\0".encode())
        total.update(data)
    return total.hexdigest()[:12]


def zipped(files: Files) -> bytes:
    """An uncompressed zip with no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {e.filename: archive.read(e) for e in archive.infolist() if not e.is_dir()}


def tarred(files: Files) -> bytes:
    """A tar, in the plain form that assets/loader.js unpacks."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def cached(kind: str, inputs: Files, make: Callable[[], Files]) -> Files:
    """What `make` returns, kept on disk for as long as its inputs are the same.

    An entry is one file that appears by a rename, so builds that run at once need no lock.
    """
    folder = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("fracas"))
    entry = folder / f"fracas-{kind}-{digest(inputs)}.zip"
    with suppress(OSError, zipfile.BadZipFile):  # missing or damaged: make it again
        return unzipped(entry.read_bytes())
    files = dict(sorted(make().items()))  # in the order that a later read will give
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, entry.name)
            draft.write_bytes(zipped(files))
            draft.replace(entry)
    except OSError as error:
        raise FracasError(
            f"cannot write to the cache in {folder}: {error.strerror}; "
            f"set {CACHE_VARIABLE} to a folder that can be written to"
        ) from None
    with suppress(OSError):  # another build may be tidying up too
        entries = sorted(folder.glob(f"fracas-{kind}-*.zip"), key=lambda e: e.stat().st_mtime)
        for old in entries[:-_KEPT_OF_A_KIND]:
            old.unlink()
    return files
