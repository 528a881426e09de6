"""Writes the site to a folder."""

from contextlib import suppress
from pathlib import Path

from fracas import FracasError
from fracas_site.assembly import assemble
from fracas_site.files import Files

_RECORD = ".fracas-site"
"""Lists the files that a build wrote, which are all that a later build may replace or remove."""


def _written_before(out: Path) -> set[str]:
    if (out / _RECORD).is_file():
        listed = set((out / _RECORD).read_text(encoding="utf-8").splitlines())
        return listed & {path.relative_to(out).as_posix() for path in out.rglob("*")}
    if out.exists() and any(out.iterdir()):
        raise FracasError(f"{out} holds files that Fracas did not write; choose an empty folder")
    return set()


def _write(site: Files, out: Path, before: set[str]) -> None:
    for name in site.keys() - before:
        if (out / name).exists():
            raise FracasError(f"{out / name} was not written by Fracas; move it and try again")
    out.mkdir(parents=True, exist_ok=True)
    record = out / _RECORD
    record.write_text("\n".join(sorted(before | site.keys())), encoding="utf-8")
    # The folder may be being served, so the two files that point to the others go last.
    for name in sorted(site, key=lambda name: (name == "sw.js", name == "index.html")):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(site[name])
    for name in before - site.keys():
        (out / name).unlink()
        with suppress(OSError):  # the folder goes only once it is empty
            (out / name).parent.rmdir()
    record.write_text("\n".join(sorted(site)), encoding="utf-8")


def build(out: Path) -> None:
    """Write the static site to `out`: a new folder, an empty one, or an earlier build."""
    try:
        before = _written_before(out)
        _write(assemble(), out, before)
    except OSError as error:
        place = error.filename or out
        raise FracasError(f"cannot write the site: {place}: {error.strerror}") from None
