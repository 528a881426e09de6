"""The capability table claims nothing that no test shows."""

import re
from pathlib import Path

from fracas_dnd5e import Dnd5e

HERE = Path(__file__).parent
TABLE = (HERE.parents[1] / "docs/games/dnd5e-capabilities.md").read_text(encoding="utf-8")


def test_every_row_that_claims_anything_names_tests_that_exist():
    sources = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_dnd5e_*.py"))
    written = set(re.findall(r"^def (test_\w+)", sources, re.MULTILINE))
    rows = [line.split("|") for line in TABLE.splitlines() if line.startswith("| ")]
    assert len(rows) > 60
    for _, mechanic, status, _, tests, _ in rows:
        named = set(re.findall(r"`(test_\w+)`", tests))
        assert named <= written, mechanic
        assert named or status.strip() in ("Status", "Not there yet", "Not planned"), mechanic


def test_the_count_of_spells_is_the_packs():
    assert f"| {len(Dnd5e().library().ids('spells'))} of 339 |" in TABLE
