"""`fracas import`."""

import os
from pathlib import Path

import fracas
from fracas import documents
from fracas.models import reading
from fracas.reports import import_report
from fracas_cli.sources import read_bytes
from fracas_cli.terminal import print_json


def _party(name: str, ruleset: str | None) -> fracas.Party:
    data = read_bytes(name)
    with reading("--party"):
        own = documents.is_own(data)
        found = fracas.parse(data) if own else fracas.convert(data, ruleset).document
        if not isinstance(found, fracas.Party):
            raise fracas.BadInput(f"{name} is not a party")
    return found


def run(
    file: str, ruleset: str | None, out: Path | None, party: str | None, *, as_json: bool
) -> None:
    for source in filter(None, (file, party)):
        if out and os.path.realpath(out) == os.path.realpath(source):
            raise fracas.BadInput(f"--out would replace {source}; name another file")
    found = fracas.convert(read_bytes(file), ruleset, _party(party, ruleset) if party else None)
    if party and not found.takes_party:
        raise fracas.BadInput(f"--party: {file} has no place for a party")
    report = import_report(found)
    if out:
        documents.replace(out, fracas.dump(found.document).encode())
    if as_json:
        print_json(report)
    else:
        from fracas_cli.tables import print_import

        print_import(report)
