"""Find Steed and Phantom Steed, and riding them. A d20 shows 10, and any other die 2."""

import pytest
from dnd5e_casters import Casting


def steed(kind, slot=2, *spells, **more):
    table = Casting("find-steed", *spells, **{"gap": 9} | more).cast(f"10,11 slot={slot}")
    table.play(f"answer otherworldly-steed-{kind}")
    return table, f"otherworldly-steed-{kind}-1"


@pytest.mark.parametrize(("slot", "ac", "hp", "fly"), [(2, 12, 25, 0), (4, 14, 45, 60)])
def test_the_steed_grows_with_the_slot(slot, ac, hp, fly):
    table, it = steed("fey", slot, gap=1)
    assert (table.number("ac", it), table[it].pools["hp"]) == (ac, hp)
    assert (table.number("speed", it), table.number("speed", it, "fly")) == (60, fly)
    table.turn(it, "use otherworldly-slam foe")
    assert (table.lost("foe"), table.last("attack").total) == (2 + slot, 17)


def test_each_kind_has_one_bonus_action_a_day():
    table, it = steed("celestial", 3)
    table.play("gm damage mage 20")
    assert table.turn(it, "use healing-touch mage").lost("mage") == 20 - 4 - 3
    table.turn(it).refuses(f"{it} use healing-touch mage", "none left")
    table, it = steed("fiend")
    assert table.turn(it, "use fell-glare foe").save.number == 15
    assert table.turn("mage").has("foe", "frightened") and not table.turn(it).badges("foe")


def test_a_fey_steed_teleports_with_its_rider():
    table, it = steed("fey")
    table.play("mage use mount-1")
    table.turn(it, "use fey-step 10,22")
    assert table["mage"].at[1] >= 21 and table.has("mage", "riding")


def test_life_bond_shares_a_spells_healing():
    table, it = steed("fey", 2, "cure-wounds")
    table.play("gm damage mage 20", f"gm damage {it} 20")
    table.turn("mage", "use cure-wounds mage")
    assert (table.lost("mage"), table.lost(it)) == (12, 12)


@pytest.mark.parametrize("line", ["gm damage {} 25", "gm damage mage 100"])
def test_the_steed_vanishes(line):
    table, it = steed("fey")
    table.play(line.format(it))
    assert table[it].state == "fled"


def test_a_new_steed_replaces_the_old():
    table, it = steed("fey")
    table.turn("mage").cast("14,14").play("answer otherworldly-steed-fiend")
    assert (table[it].state, table["otherworldly-steed-fiend-1"].state) == ("fled", "up")


def test_a_rider_moves_at_the_steeds_speed_and_spends_its_action():
    table, it = steed("fey")
    table.play("mage use mount-1", "mage move 10,22", "mage use spur-the-steed option=dash")
    table.play("mage move 22,22")
    table.reload()
    assert max(abs(each - 22) for each in table[it].at) <= 2
    table.play("mage use dismount")
    assert table.offer("mage", "move").cost == "0 ft"
    table.turn(it).refuses(f"{it} use otherworldly-slam foe", "Ridden")


@pytest.mark.parametrize(("face", "stays"), [(19, True), (18, False)])
def test_a_rider_saves_when_the_steed_is_knocked_prone(face, stays):
    table, it = steed("fey", caster={"saves": {"dex": -9}})
    table.play("mage use mount-1", f"gm add {it} prone", "mage end", d20=[face])
    assert (table.has("mage", "riding"), table.has("mage", "prone")) == (stays, not stays)


def test_a_phantom_steed_runs_100_ft_and_fades_once_hurt():
    table, it = Casting("phantom-steed", gap=9).cast("10,11 time=before"), "phantom-steed-1"
    table.turn("pal", "use mount-1")
    assert table.number("speed", "pal") == 100
    table.play(f"gm damage {it} 1")
    for _ in range(10):
        assert table[it].state == "up"
        table.until("mage")
    assert table[it].state == "fled" and table.number("speed", "pal") == 30
