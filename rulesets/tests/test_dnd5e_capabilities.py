"""The capability table claims nothing that no test shows."""

import re
from collections import Counter
from pathlib import Path

import pytest

from fracas_dnd5e import Dnd5e

HERE = Path(__file__).parent
TABLE = (HERE.parents[1] / "docs/games/dnd5e-capabilities.md").read_text(encoding="utf-8")


def test_every_row_that_claims_anything_names_tests_that_exist():
    sources = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_dnd5e_*.py"))
    written = set(re.findall(r"^def (test_\w+)", sources, re.MULTILINE))
    mechanics = TABLE[TABLE.index("## Combat loop") :]
    rows = [line.split("|") for line in mechanics.splitlines() if line.startswith("| ")]
    assert len(rows) > 60
    for _, mechanic, status, _, tests, _ in rows:
        named = set(re.findall(r"`(test_\w+)`", tests))
        assert named <= written, mechanic
        assert named or status.strip() in ("Status", "Not planned"), mechanic


@pytest.mark.parametrize(
    "kind",
    [
        "creatures",
        "spells",
        "classes",
        "subclasses",
        "species",
        "backgrounds",
        "feats",
        "options",
        "items",
    ],
)
def test_the_counts_are_those_that_fracas_lists(kind):
    library = Dnd5e().library()
    labels = Counter(library.get(kind, each).automation for each in library.ids(kind))
    counts = [labels.total(), *map(labels.__getitem__, ("full", "partial", "manual", "narrative"))]
    assert f"| `{kind}` | {' | '.join(map(str, counts))} |" in TABLE
