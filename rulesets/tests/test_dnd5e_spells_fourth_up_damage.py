"""The spells of level 4 and up that deal damage on a save. Every damage die shows 2."""

import pytest
from dnd5e_casters import TOUGH, WEAK, Casting

from fracas import events

# The spell, its save, its dice by type, what a slot one higher adds, its range and its size.
SAVE_FOR_HALF = [
    ("blight", "con", {"necrotic": "8d8"}, 1, 30, None),
    ("conjure-woodland-beings", "wis", {"force": "5d8"}, 1, 0, 10),
    ("ice-storm", "dex", {"bludgeoning": "2d10", "cold": "4d6"}, 1, 300, 20),
    ("phantasmal-killer", "wis", {"psychic": "4d10"}, 1, 120, None),
    ("vitriolic-sphere", "dex", {"acid": "10d4"}, 2, 150, 20),
    ("wall-of-fire", "dex", {"fire": "5d8"}, 1, 120, 60),
    ("cloudkill", "con", {"poison": "5d8"}, 1, 120, 20),
    ("cone-of-cold", "con", {"cold": "8d8"}, 1, 0, 60),
    ("flame-strike", "dex", {"fire": "5d6", "radiant": "5d6"}, 2, 60, 10),
    ("insect-plague", "con", {"piercing": "4d10"}, 1, 300, 20),
    ("blade-barrier", "dex", {"force": "6d10"}, 0, 90, 100),
    ("chain-lightning", "dex", {"lightning": "10d8"}, 0, 150, None),
    ("circle-of-death", "con", {"necrotic": "8d8"}, 2, 150, 60),
    ("freezing-sphere", "con", {"cold": "10d6"}, 1, 300, 60),
    ("harm", "con", {"necrotic": "14d6"}, 0, 60, None),
    ("sunbeam", "con", {"radiant": "6d8"}, 0, 0, 60),
    ("wall-of-ice", "dex", {"cold": "10d6"}, 2, 120, 100),
    ("wall-of-thorns", "dex", {"piercing": "7d8"}, 1, 120, 60),
    ("conjure-celestial", "dex", {"radiant": "6d12"}, 1, 90, 10),
    ("finger-of-death", "con", {"necrotic": "7d8+30"}, 0, 60, None),
    ("fire-storm", "dex", {"fire": "7d10"}, 0, 150, 10),
    ("befuddlement", "int", {"psychic": "10d12"}, 0, 150, None),
    ("incendiary-cloud", "dex", {"fire": "10d8"}, 0, 150, 20),
    ("sunburst", "con", {"radiant": "12d6"}, 0, 150, 60),
    ("tsunami", "str", {"bludgeoning": "6d10"}, 0, 5280, 300),
    ("meteor-swarm", "dex", {"fire": "20d6", "bludgeoning": "20d6"}, None, 5280, 40),
    ("weird", "wis", {"psychic": "10d10"}, None, 120, 30),
]


def rolled(dice):
    count, _, rest = dice.partition("d")
    return 2 * int(count) + int(rest.partition("+")[2] or 0)


def cast(spell, size, slot="", **scene):
    table = Casting(spell, gap=2 if size == 10 else 6, **scene)
    aim = "" if spell == "conjure-woodland-beings" else "foe"
    return table.cast(f"{aim} {slot} {'time=before' * (spell == 'tsunami')}")


@pytest.mark.parametrize(("spell", "save", "dice", "more", "reach", "size"), SAVE_FOR_HALF)
def test_damage_on_a_failure_a_success_and_a_higher_slot(spell, save, dice, more, reach, size):
    whole = sum(map(rolled, dice.values()))
    table = cast(spell, size)
    entry = table.table.fight.library.get("spells", spell)
    assert table.lost("foe") == whole
    assert (entry.range or 0, entry.area and entry.area.size) == (reach, size)
    mine = [roll for roll in table.rolls if roll.by == "foe"]
    assert mine[0].purpose.lower().startswith(save)
    thrown = {
        r.purpose.split()[0].lower(): r.parts[0] for r in table.rolls if "damage" in r.purpose
    }
    assert {k: f"{len(p.faces)}d{p.sides}" for k, p in thrown.items()} == {
        kind: each.partition("+")[0] for kind, each in dice.items()
    }
    saved = cast(spell, size, foe=TOUGH)
    assert saved.lost("foe") == sum(rolled(each) // 2 for each in dice.values())
    assert not saved.badges("foe")
    assert len([e for e in saved.events(events.Damaged) if e.target == "foe"]) == 1
    if more is not None:
        assert cast(spell, size, f"slot={entry.level + 1}").lost("foe") == whole + 2 * more


@pytest.mark.parametrize(
    ("spell", "damage"),
    [("cloudkill", 10), ("insect-plague", 8), ("blade-barrier", 12), ("incendiary-cloud", 20)],
)
def test_an_area_strikes_once_in_a_turn_whoever_enters_or_stays(spell, damage):
    table = Casting(spell, gap=13).cast("18,10" if spell != "blade-barrier" else "21,10")
    assert table.lost("foe") == 0
    table.turn("foe", "move 21,10")
    assert table.lost("foe") == damage
    table.play("foe end")
    assert table.lost("foe") == damage
    table.play("mage use drop-concentration")
    assert not table.zones and not table.badges("mage")


@pytest.mark.parametrize("spell", ["cloudkill", "wall-of-fire"])
def test_an_area_that_appears_on_several_is_rolled_once(spell):
    table = Casting(spell, gap=8, others={"orc": (WEAK, (18, 11))}).cast("foe", d8=[7] * 5)
    assert table.lost("foe") == table.lost("orc") == 7 * 5
