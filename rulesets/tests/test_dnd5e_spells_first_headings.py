"""The heading of every cantrip and level 1 spell, against the SRD's own, where that is at hand."""

import re

import pytest
from dnd5e_casters import Casting
from test_dnd5e_spells_fourth_up_headings import HEADING, LIBRARY, SRD, feet, minutes

from fracas.models import slug
from fracas_dnd5e.terms import COSTS, ROUNDS

LOW = re.compile(
    HEADING.pattern.replace("_Level (?P<level>[4-9]) ", "_(?P<level>Level 1 )?").replace(
        r"(?P<school>\w+) ", r"(?P<school>[A-Za-z]+) (?(level)|Cantrip )"
    ),
    re.MULTILINE,
)
PRINTED = {
    slug(found["name"]): {key: (each or "").strip() for key, each in found.groupdict().items()}
    for found in LOW.finditer(SRD.read_text(encoding="utf-8") if SRD.exists() else "")
}
ENDS_SOONER = {
    "feather-fall": "end-of-this-turn",
    "guiding-bolt": "end-of-your-next-turn",
    "shield": "start-of-your-next-turn",
}
"""A fall takes no time, and the others' texts say when in the round they end."""
NARRATIVE = [
    *("mending", "message", "alarm", "comprehend-languages", "detect-magic"),
    *("floating-disk", "identify"),
    *("illusory-script", "purify-food-and-drink", "speak-with-animals"),
]
needs_the_srd = pytest.mark.skipif(not SRD.exists(), reason="the SRD is not on this machine")


@needs_the_srd
def test_all_are_present_and_only_the_listed_are_less_than_full():
    levels = LIBRARY.glance("spells", "level")
    assert len(PRINTED) == 84
    assert {key for key, level in levels.items() if int(level) <= 1} == set(PRINTED)
    less = {
        k: s.automation for k in PRINTED if (s := LIBRARY.get("spells", k)).automation != "full"
    }
    manual = dict.fromkeys(("disguise-self", "unseen-servant"), "manual")
    assert less == dict.fromkeys(NARRATIVE, "narrative") | manual


@needs_the_srd
@pytest.mark.parametrize("key", PRINTED)
def test_the_heading(key):
    spell, printed = LIBRARY.get("spells", key), PRINTED[key]
    assert spell.name.replace("’", "'") == printed["name"]
    assert (spell.level, spell.school) == (bool(printed["level"]), printed["school"].lower())
    assert ", ".join(spell.classes) == printed["classes"].lower()

    time = re.split(",| or ", printed["time"])[0]
    assert (spell.minutes, spell.ritual) == (minutes(time), "Ritual" in printed["time"])
    assert spell.minutes or COSTS[spell.cost] == time
    assert bool(spell.trigger) == ("which you take" in printed["time"])
    assert spell.furthest == feet(printed["range"])

    letters, _, material = printed["components"].partition(" (")
    assert ", ".join(each[0].upper() for each in spell.components) == letters
    assert spell.material_cost == sum(map(int, re.findall(r"(\d+)\+ GP", material)))
    assert spell.consumes == ("consumes" in material)

    duration, rounds = printed["duration"], round(10 * minutes(printed["duration"]))
    leaves = [step.until for step in spell.every_step() if hasattr(step, "until")]
    assert ROUNDS.get(spell.concentration, 0) == rounds * duration.startswith("Concentration")
    assert duration == "Instantaneous" or not spell.instantaneous
    if duration == "Instantaneous":
        assert spell.instantaneous or not leaves
    elif spell.duration:
        assert spell.duration == duration.lower()
    elif key in ENDS_SOONER:
        assert leaves[0] == ENDS_SOONER[key]
    elif not spell.concentration:
        assert ROUNDS[leaves[0]] == rounds


@pytest.mark.parametrize("key", NARRATIVE)
def test_a_narrative_spell_is_still_paid_for(key):
    spell = LIBRARY.get("spells", key)
    table = Casting(key).cast("time=before" * bool(spell.minutes))
    assert table["mage"].pools["slot-1"] == 4 - spell.level and spell.note in table.notes
    assert table.has("mage", "concentrating") == (key == "detect-magic")
