"""What the greater spells leave to their caster to pick."""

import pytest
from dnd5e_casters import WEAK, Casting, mage

from fracas import events


def test_the_caster_picks_whom_a_faithful_hound_bites():
    table = Casting("faithful-hound", gap=3, others={"orc": (WEAK, (13, 11))}).cast("12,10")
    table.turn("orc", "end")
    assert table.question == ("mage", ["the-weakest", "foe", "orc"])
    table.reload()
    table.play("answer orc")
    assert (table.lost("foe"), table.lost("orc")) == (0, 8)


def test_a_hound_with_nobody_to_bite_adds_nothing_to_the_log():
    table = Casting("faithful-hound", gap=8).cast("12,10")
    began = len(table.table.log)
    assert not table.turn("mage").events(events.Acted, began)


def test_the_caster_picks_among_more_than_six_hurt_for_mass_cure_wounds():
    pals = {f"pal{n}": (WEAK, (8, 8 + n)) for n in range(6)}
    table = Casting("mass-cure-wounds", others=pals)
    table.play(*(f"gm damage {who} 50" for who in pals), "gm damage pal 20")
    table.cast("10,10").play("answer pal", "answer the-most-hurt")
    assert table.lost("pal") == 6 and sorted(map(table.lost, pals)) == [*[36] * 5, 50]


def test_greater_restoration_finds_what_is_wrong_and_asks_only_among_several():
    table = Casting("greater-restoration")
    table.play("gm add pal petrified", "gm add pal exhaustion")
    assert table.cast("pal").question == ("mage", ["petrified", "exhaustion"])
    table.play("answer petrified")
    assert table.badges("pal") == {"exhaustion"}
    assert not table.turn("mage").cast("pal").badges("pal")
    assert "Pal has nothing that it cures" in table.turn("mage").cast("pal").notes


def test_a_wish_gives_resistance_for_good_at_the_cost_of_its_strain():
    table = Casting("wish").cast("option=resistance resist=slashing", d100=[34])
    assert table.turn("foe", "use sword mage").lost("mage") == 5
    assert table.has("pal", "resists-slashing") and not table.has("foe", "resists-slashing")
    assert table.number("score", "mage", "str") == 3
    assert not table.turn("mage").offer("mage", "wish").why_not


def test_a_wish_gives_immunity_to_one_spell_and_may_be_the_last():
    table = Casting("wish", foe=mage("blight", "harm"))
    table.cast("option=spell-immunity immune=blight", d100=[33])
    assert not table.turn("foe", "use blight pal").lost("pal")
    assert table.turn("foe", "use harm pal").lost("pal") == 28
    table.turn("mage").refuses("mage use wish", "never cast it again")


@pytest.mark.parametrize(("foe", "charmed"), [("wolf", False), ("ogre", True)])
def test_a_geas_binds_only_one_who_understands(foe, charmed):
    table = Casting("geas", foe=foe).cast("foe time=before")
    assert table.has("foe", "charmed") == charmed
