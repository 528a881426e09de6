"""Spells of levels 2 and 3 on built heroes, whose attacks are not those of a stat block."""

from dnd5e_casters import WEAK, Casting, mage
from dnd5e_heroes import hero

GREATSWORD = {"weapons": [{"weapon": "greatsword"}]}
DAGGERS = {"weapons": [{"weapon": "shortsword"}, {"weapon": "scimitar"}]}


def with_hero(spell, block, **more):
    """`pal2` stands beside both the mage and the foe."""
    return Casting(spell, others={"pal2": (block, (10, 11))}, **more)


def swing(table, weapon="greatsword"):
    before = table.lost("foe")
    table.play(f"pal2 use {weapon} foe")
    while table.question:
        table.play("answer no")
    return table.lost("foe") - before


def test_a_hasted_fighter_makes_three_attacks():
    table = with_hero("haste", hero("fighter", 5, **GREATSWORD)).cast("pal2").turn("pal2")
    one = swing(table)
    table.play("pal2 use hasted-action")
    assert [swing(table), swing(table)] == [one, one]
    table.refuses("pal2 use greatsword foe")


def test_magic_weapon_and_enlarge_add_to_a_heros_blow():
    def blow(spell, aim):
        table = with_hero(spell, hero("fighter", 1, **GREATSWORD))
        return swing((table.cast(aim) if aim else table).turn("pal2"))

    plain = blow("magic-weapon", "")
    assert (blow("magic-weapon", "pal2 slot=3"), blow("enlarge-reduce", "pal2")) == (
        plain + 2,
        plain + 2,
    )


def test_a_slowed_rogue_gets_no_attack_from_nick():
    table = with_hero(
        "blur", hero("rogue", 1, **DAGGERS, masteries=["scimitar", "shortsword"]), foe=mage("slow")
    )
    table.turn("foe").play("foe use slow 10,11", d20=[1])
    while table.question:
        table.play("answer no")
    swing(table.turn("pal2"), "shortsword")
    table.refuses("pal2 use off-hand-scimitar foe", "Slow")


def test_heat_metal_finds_a_magic_sword_but_no_bow():
    arms = [{"weapon": "longsword", "plus": 1}, {"weapon": "longbow", "plus": 1}]
    table = Casting("heat-metal", foe=hero("fighter", 1, weapons=arms, shield="none"), pal=WEAK)
    assert table.cast("foe").question == ("mage", ["armor", "longsword-1"])


def test_an_enfeebled_heros_blow_is_1d8_less():
    table = with_hero("ray-of-enfeeblement", hero("fighter", 1, **GREATSWORD))
    plain = swing(table.turn("pal2"))
    table.turn("mage").cast("pal2", d20=[1])
    while table.question:
        table.play("answer no")
    assert swing(table.turn("pal2")) == plain - 2
