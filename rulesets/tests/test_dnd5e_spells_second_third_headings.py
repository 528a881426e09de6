"""The heading of every spell of levels 2 and 3, against the SRD's own, where that is at hand."""

import re

import pytest
from test_dnd5e_spells_fourth_up_headings import HEADING, LIBRARY, SRD, feet, minutes

from fracas.models import slug
from fracas_dnd5e.terms import ROUNDS

PRINTED = {
    slug(found["name"].replace("'", "")): {k: v.strip() for k, v in found.groupdict().items()}
    for found in re.finditer(
        HEADING.pattern.replace("[4-9]", "[23]"),
        SRD.read_text(encoding="utf-8") if SRD.exists() else "",
        re.MULTILINE,
    )
}
AIMED = {"misty-step": 30, "vampiric-touch": 5, "meld-into-stone": 0}
"""Their text says how far they reach, or that they touch no creature."""
MANUAL = {"phantasmal-force", "suggestion"}

needs_the_srd = pytest.mark.skipif(not SRD.exists(), reason="the SRD is not on this machine")


def own_spells():
    levels = LIBRARY.glance("spells", "level")
    return {key: LIBRARY.get("spells", key) for key, n in levels.items() if int(n) in (2, 3)}


def test_all_are_present_and_two_need_a_ruling():
    spells = own_spells()
    assert len(spells) == 99 and (not PRINTED or set(spells) == set(PRINTED))
    assert {key for key, each in spells.items() if each.automation == "manual"} == MANUAL


@needs_the_srd
@pytest.mark.parametrize("key", PRINTED)
def test_the_heading(key):
    spell, printed = LIBRARY.get("spells", key), PRINTED[key]
    assert spell.name.replace("’", "'") == printed["name"]
    assert (spell.level, spell.school) == (int(printed["level"]), printed["school"].lower())
    assert ", ".join(spell.classes) == printed["classes"].lower()

    time = re.split("[,(]| or ", printed["time"])[0].strip()
    assert spell.cost == ("action" if minutes(time) else slug(time))
    assert (spell.minutes, spell.ritual) == (minutes(time), "Ritual" in printed["time"])
    assert spell.furthest == AIMED.get(key, feet(printed["range"]))

    letters, _, material = printed["components"].partition(" (")
    price = sum(map(int, re.findall(r"(\d+)\+ GP", material))) * (1 + ("pair" in material))
    assert ", ".join(each[0].upper() for each in spell.components) == letters
    assert (spell.material_cost, spell.consumes) == (price, "consumes" in material)

    duration, rounds = printed["duration"], round(10 * minutes(printed["duration"]))
    leaves = [step for step in spell.every_step() if hasattr(step, "until")]
    assert ROUNDS.get(spell.concentration, 0) == rounds * duration.startswith("Concentration")
    if duration == "Instantaneous":
        assert spell.instantaneous or not leaves
    elif spell.duration:
        assert spell.duration == duration.lower()
    elif not spell.concentration:
        assert ROUNDS[leaves[0].until] == rounds and not spell.instantaneous
