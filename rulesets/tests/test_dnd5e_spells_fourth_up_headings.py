"""The heading of every spell of level 4 and up, against the SRD's own, where that is at hand."""

import re
from pathlib import Path

import pytest

import fracas
from fracas.models import slug
from fracas_dnd5e.terms import ROUNDS

SRD = Path(__file__).parents[2].parent / "shared/reference/dnd5e/spells.md"
LIBRARY = fracas.registry.ruleset("dnd5e")().library()
HEADING = re.compile(
    r"^#### (?P<name>.+)\s+_Level (?P<level>[4-9]) (?P<school>\w+) \((?P<classes>.+)\)_\s+"
    r"\*\*Casting Time:\*\* (?P<time>.+)\s+\*\*Range:\*\* (?P<range>.+)\s+"
    r"\*\*Components?:\*\* (?P<components>.+)\s+\*\*Duration:\*\* (?P<duration>.+)",
    re.MULTILINE,
)
PRINTED = {
    slug(found["name"].replace("'", "")): {k: v.strip() for k, v in found.groupdict().items()}
    for found in HEADING.finditer(SRD.read_text(encoding="utf-8") if SRD.exists() else "")
}
MINUTES = {"minute": 1, "hour": 60, "day": 1440, "round": 0.1}
FAR = 5280
"""No map is larger than a mile."""
REACHES_OTHERS = {"eyebite": 60, "etherealness": 10, "heroes-feast": 15}
"""Their range is Self, and their text says how far off the others may be."""

pytestmark = pytest.mark.skipif(not SRD.exists(), reason="the SRD is not on this machine")


def minutes(text):
    found = re.search(r"(\d+) (minute|hour|day|round)", text)
    return int(found[1]) * MINUTES[found[2]] if found else 0


def feet(text):
    if "mile" in text or text == "Sight":
        return FAR
    return 5 if text == "Touch" else int(text.split()[0]) if "feet" in text else 0


def test_all_are_present():
    levels = LIBRARY.glance("spells", "level")
    assert len(PRINTED) == 156
    assert {key for key, level in levels.items() if int(level) >= 4} == set(PRINTED)


@pytest.mark.parametrize("key", PRINTED)
def test_the_heading(key):
    spell, printed = LIBRARY.get("spells", key), PRINTED[key]
    assert spell.name.replace("’", "'") == printed["name"]
    assert (spell.level, spell.school) == (int(printed["level"]), printed["school"].lower())
    assert ", ".join(spell.classes) == printed["classes"].lower()

    assert spell.cost == ("bonus-action" if "Bonus" in printed["time"] else "action")
    assert (spell.minutes, spell.ritual) == (minutes(printed["time"]), "Ritual" in printed["time"])
    assert spell.furthest == REACHES_OTHERS.get(key, feet(printed["range"]))

    letters, _, material = printed["components"].partition(" (")
    prices = [int(each.replace(",", "")) for each in re.findall(r"([\d,]+)\+ GP", material)]
    assert ", ".join(each[0].upper() for each in spell.components) == letters
    assert spell.material_cost == sum(prices if "all of which" in material else prices[:1])
    assert spell.consumes == ("consumes" in material)


@pytest.mark.parametrize("key", PRINTED)
def test_the_duration(key):
    spell, printed = LIBRARY.get("spells", key), PRINTED[key]["duration"]
    rounds = round(10 * minutes(printed))
    leaves = [step for step in spell.every_step() if hasattr(step, "until")]
    assert ROUNDS.get(spell.concentration, 0) == rounds * printed.startswith("Concentration")
    if printed == "Instantaneous":
        assert spell.instantaneous or not leaves
    elif printed == "1 round":
        assert leaves[0].until == "end-of-your-next-turn"
    elif spell.duration:
        assert spell.duration == printed.lower() or printed == "Special"
    elif not spell.concentration:
        assert ROUNDS[spell.longer[0].lasts if spell.longer else leaves[0].until] == rounds
    assert printed == "Instantaneous" or not spell.instantaneous
