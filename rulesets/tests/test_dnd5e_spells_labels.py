"""What `full`, `manual` and `narrative` promise, and what the manual says of them."""

import re
from collections import Counter
from pathlib import Path

import pytest
from dnd5e_casters import Casting

from fracas.offers import Area
from fracas_dnd5e import Dnd5e
from fracas_dnd5e.schema.actions import STEPS

TESTS = Path(__file__).parent
PAGE = (TESTS.parents[1] / "docs/games/dnd5e-spells.md").read_text(encoding="utf-8")
SPELLS = Dnd5e().library().all("spells")


def high(label):
    found = (each for each in SPELLS if each.level >= 4 and each.automation == label)
    return [pytest.param(each, id=each.id) for each in found]


def test_the_page_counts_them_and_none_is_partial():
    counts = Counter(each.automation for each in SPELLS)
    listed = {label: int(n) for label, n in re.findall(r"^\| `(\w+)` \| (\d+) \|", PAGE, re.M)}
    assert counts == listed and counts.total() == 339
    assert counts["manual"] <= 25 and "partial" not in counts


def test_the_page_names_the_manual_spells():
    listed = " ".join(re.search(r"The `manual` spells are ([^.]+)", PAGE)[1].split())
    *most, last = sorted(each.name for each in SPELLS if each.automation == "manual")
    assert listed == f"{', '.join(most)} and {last}"


def test_the_steps_that_the_page_names_exist():
    rows = re.findall(r"^\|.*", PAGE.partition("## Named steps")[2], re.M)
    assert set() < set(re.findall(r"`([\w-]+)`", " ".join(rows))) <= set(STEPS.all())


def test_every_full_spell_is_played_by_a_test():
    files = (each for each in TESTS.glob("test_dnd5e_spells_*.py") if "heading" not in each.name)
    written = " ".join(each.read_text(encoding="utf-8") for each in files)
    full = (each.id for each in SPELLS if each.automation == "full")
    assert [each for each in full if f'"{each}"' not in written] == []


@pytest.mark.parametrize("spell", high("narrative"))
def test_a_narrative_spell_spends_its_slot_and_touches_nobody(spell):
    table = Casting(spell.id).cast("time=before" * bool(spell.minutes))
    assert table["mage"].pools[f"slot-{spell.level}"] == 3 and spell.note in table.notes
    assert table.badges("mage") == ({"concentrating"} if spell.concentration else set())
    assert not (table.badges("foe") or table.badges("pal") or table.zones)


@pytest.mark.parametrize("spell", high("manual"))
def test_a_manual_spell_is_paid_for_marked_and_explained(spell):
    table = Casting(spell.id)
    if spell.id == "reincarnate":  # what it leaves is the one who comes back
        table.play("gm damage pal 999")
    aim = table.offer("mage", spell.id).under({"time": "before"}).aim
    at = "11,11" if isinstance(aim, Area) else "foe" * bool(aim)
    table.cast(f"{at} {'time=before' * bool(spell.minutes)}")
    assert table["mage"].pools[f"slot-{spell.level}"] == 3 and spell.manual[0] in table.notes
    assert table.has("mage", "concentrating") == bool(spell.concentration)
    marked = table.zones or table.badges("foe") or table.badges("mage") - {"concentrating"}
    assert marked or table.badges("pal")
