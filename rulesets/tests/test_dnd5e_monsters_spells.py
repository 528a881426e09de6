"""Every monster casts every spell that it has. `it` ends at 9,8, beside a hurt `foe` and `pal`."""

import pytest
from dnd5e_casters import Casting
from dnd5e_lab import DUMMY, Lab

from fracas import events
from fracas.errors import BadInput
from fracas.offers import Area, Targets
from fracas_dnd5e import Dnd5e, deeds

LIBRARY = Dnd5e().library()
MONSTERS = [block for block in LIBRARY.all("creatures") if not block.hero]
CASTERS = [block for block in MONSTERS if block.spell_ids]
CASTS = [
    pytest.param(block.id, deed, id=f"{block.id} {deed.key}")
    for block in CASTERS
    for deed in deeds.of_block(LIBRARY, block)
    if deed.known and not (deed.action.trigger or deed.payer.trigger or deed.casting.requires)
]
FOE_IS = {
    "animal-friendship": {"type": "beast"},
    "animal-messenger": {"type": "beast", "size": "tiny", "cr": 0},
}
FIRST = {
    "lesser-restoration": ["gm add pal poisoned"],
    "greater-restoration": ["gm add pal exhaustion"],
    "raise-dead": ["gm damage pal 2000"],
    "resurrection": ["gm damage pal 2000"],
    "animate-dead": ["gm damage pal 2000"],
    "remove-curse": ["foe use bestow-curse pal"],
    "dispel-magic": ["foe use bestow-curse pal"],
}
NEEDS_A_FLAME = {"druidcraft", "elementalism", "prestidigitation", "thaumaturgy"}
"""In this bare scene they have nothing to light or put out."""
HEXER = DUMMY | {
    "spellcasting": [
        {"ability": "int", "dc": 30, "spells": [{"spell": "bestow-curse", "at_will": True}]}
    ]
}


def scene(monster, spell):
    others = {"pal": (DUMMY | {"type": "humanoid"}, (10, 9)), "orc": (DUMMY, (28, 18))}
    foe = HEXER | FOE_IS.get(spell, {"type": "humanoid"})
    lab = Lab(monster, foe, first="foe", others=others)
    lab.play("gm damage pal 100", *FIRST.get(spell, ()))
    while lab.table.asking:
        lab.play("answer no")
    return lab


def order(lab, deed):
    """The line that casts it on whom it is meant for."""
    offer, spell = lab.offer("it", deed.key), deed.action
    early = {"time": "before"} if spell.minutes else {}
    aim, at = offer.under(early).aim, ""
    if isinstance(aim, Targets):
        friendly = ("pal", "it", "foe") if offer.role != "attack" and spell.helpful else ("foe",)
        at = next((who for who in friendly if lab[who].present and not aim.why_not(lab[who])), "")
    elif isinstance(aim, Area) and aim.shape.kind != "emanation":
        empty = "11,4" if spell.teleports else "10,7"
        at = empty if spell.area and spell.area.shape == "space" else "10,8"
    return f"it use {deed.key} {at} {'time=before' * bool(early)}"


def standing(lab):
    """All that a spell might change, but for what it costs."""
    fight = lab.table.fight
    bodies = [(c.at, c.state, c.pools["hp"], c.stats.id) for c in fight.creatures]
    left = [(e.kind, e.target) for e in fight.state.effects if e.kind != "concentrating"]
    return bodies, left, len(fight.state.zones), len(fight.flow.interludes)


def test_at_least_315_monsters_are_full_with_their_spells():
    assert len(MONSTERS) == 330
    assert sum(block.automation == "full" for block in MONSTERS) >= 315
    assert {each for block in CASTERS for each in block.spell_ids} <= set(LIBRARY.ids("spells"))


@pytest.mark.parametrize(("monster", "deed"), CASTS)
def test_it_casts_the_spell_at_its_own_numbers(monster, deed):
    lab, spell = scene(monster, deed.action.id), deed.action
    if deed.payer.cost == "legendary":
        lab.until("pal")
        lab.play("pal end")
    else:
        lab.until("it")
    before, pools, began = standing(lab), dict(lab["it"].pools), len(lab.table.log)
    lab.play(order(lab, deed))
    while lab.table.asking:
        lab.play(f"answer {lab.table.asking.question.options[0].id}")

    spent = {key for key, had in pools.items() if lab["it"].pools.get(key, had) < had}
    owed = {f"spell-{spell.id}"} if deed.known.uses else set()
    owed |= {deed.payer.key} if deed.payer.stock else set()
    assert spent - {"hp", "legendary-resistance"} == owed | (
        set() if spell.minutes else {deed.payer.cost}
    )
    if spell.automation == "full" and spell.id not in NEEDS_A_FLAME:
        assert standing(lab) != before
    for roll in lab.events(events.Roll, began):
        if roll.by == "foe" and roll.purpose.endswith("save"):
            assert roll.number == deed.casting.dc
        if roll.by == "it" and roll.purpose == "Attack" and deed.casting.attack:
            assert roll.total == 10 + deed.casting.attack


@pytest.mark.parametrize(
    ("monster", "line", "healed"),
    [
        ("solar", "divine-aid option=cure-wounds", 8 + 10),
        ("unicorn", "unicorns-blessing pal option=cure-wounds", 4 + 3),
    ],
)
def test_an_action_with_a_choice_of_spells(monster, line, healed):
    lab = scene(monster, "cure-wounds")
    lab.until("it")
    lab.play(f"it use {line}")
    if lab.table.fight.flow.interludes:
        lab.play("it use cure-wounds pal")
    assert lab.lost("pal") == 100 - healed


@pytest.mark.parametrize("monster", ["mage", "archmage", "lich"])
def test_protective_magic_casts_counterspell(monster):
    lab = Lab(monster, HEXER, first="foe")
    lab.play("foe use bestow-curse it")
    lab.play(f"answer {lab.question[1][0]}")
    assert (lab.badges("it"), lab["it"].pools["reaction"]) == (set(), 0)


@pytest.mark.parametrize(
    "monster", [each.id for each in CASTERS if "shapechange" in each.spell_ids]
)
def test_its_shapechange_needs_no_concentration_and_gives_no_temporary_hp(monster):
    lab = Lab(monster)
    with pytest.raises(BadInput, match="unknown form"):
        lab.play("it use shapechange form=skeleton")
    lab.play("it use shapechange form=commoner")
    assert (lab["it"].stats.id, lab["it"].temp_hp) == ("commoner", 0)
    assert lab.badges("it") == {"transformed"}
    lab.play("it use revert")
    assert lab["it"].stats.id == monster


def test_a_dryad_charms_one_creature_at_a_time_for_24_hours():
    lab = Lab("dryad", others={"orc": (DUMMY, (10, 9))})
    lab.play("it use charm-monster foe")
    assert lab.table.fight.state.effects[0].until.count == 24 * 600
    lab.until("it")
    lab.play("it use charm-monster orc")
    assert (lab.badges("foe"), lab.badges("orc")) == (set(), {"charmed"})


def test_a_vampires_charm_outlasts_its_bite_but_not_its_blow():
    lab = Lab("vampire", DUMMY | {"type": "humanoid"})
    lab.play("it use charm foe", "it use bite foe")
    assert lab.lost("foe") and "charmed" in lab.badges("foe")
    lab.play("it use grave-strike foe")
    assert "charmed" not in lab.badges("foe")


def test_a_cloakers_phantasms_end_in_bright_light():
    lab = Lab("cloaker")
    lab.play("it use phantasms")
    assert "mirror-image" in lab.badges("it")
    lab.play("it end")
    assert not lab.badges("it")


@pytest.mark.parametrize(("hag", "dc"), [("green-hag", 11), ("night-hag", 14), ("sea-hag", 11)])
def test_three_hags_within_30_ft_have_coven_magic(hag, dc):
    others = {
        "pal2": ("green-hag", (20, 17)),
        "pal3": ("sea-hag", (20, 11)),
        "pal4": (hag, (20, 10)),
    }
    table = Casting(others=others).turn("pal4")
    table.refuses("pal4 use unseen-servant 21,10", "two hag allies")
    table.play("gm place pal2 20,16", "pal4 use unseen-servant 21,10")
    assert table.zones[-1].params["dc"] == dc
    table.turn("pal4").refuses("pal4 use unseen-servant 19,10", "none left")
    assert table.offer("pal4", "augury").cost.startswith("Action, 10 turns")
