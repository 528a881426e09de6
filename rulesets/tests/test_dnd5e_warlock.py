"""The Warlock. Expected numbers are worked from the SRD's tables."""

import pytest
from dnd5e_arcanists import (
    FAR,
    SURE,
    sheet,
    warlock,
    wizard,
)
from dnd5e_heroes import DUMMY, Duel, edge, go, hero, lost, proves
from dnd5e_scenes import block, caster, damage, refused, save, spell

from fracas import BadInput
from fracas_dnd5e import numbers


@proves("Eldritch Invocations")
def test_invocations_are_counted_and_have_prerequisites():
    def count(level):
        made = sheet(warlock(level))
        return dict(made.summary)["Options"].count("Invocation")

    assert [count(n) for n in (1, 2, 5, 7, 9, 12, 15, 18)] == [1, 3, 5, 6, 7, 8, 9, 10]
    with pytest.raises(BadInput, match="Thirsting Blade needs Pact of the Blade"):
        sheet(warlock(5, "thirsting-blade"))
    with pytest.raises(BadInput, match="Witch Sight needs level 15"):
        sheet(warlock(14, "witch-sight"))


@proves("Magical Cunning", "Eldritch Master")
@pytest.mark.parametrize(("level", "back"), [(2, 1), (11, 2), (17, 2), (20, 4)])
def test_magical_cunning(level, back):
    table = Duel(warlock(level), pools={"pact-slot": 0})
    assert "magical-cunning" not in [each.id for each in table.table.offers("ada")]
    go(table, "gm set foe hp 0", "ada use magical-cunning")
    assert (table["ada"].pools["pact-slot"], table["ada"].pools["magical-cunning"]) == (back, 0)


@proves("Contact Patron")
def test_contact_patron():
    table = Duel(warlock(9))
    go(table, "ada use contact-other-plane time=before")
    assert (table["ada"].pools["pact-slot"], lost(table, "ada")) == (2, 0)
    assert (table["ada"].pools["spell-contact-other-plane"], table.rolls) == (0, [])
    go(table, "ada use contact-other-plane time=before")
    assert (table["ada"].pools["pact-slot"], lost(table, "ada")) == (1, 6 * 2)


@proves("Mystic Arcanum")
def test_a_mystic_arcanum_is_cast_once_a_day_with_no_slot():
    table = Duel(warlock(13), at=FAR)
    go(table, "ada use finger-of-death foe", "ada end", "foe end")
    assert (lost(table), table["ada"].pools["pact-slot"]) == (7 * 2 + 30, 3)
    refused(table, "ada use finger-of-death foe", "none left")
    assert "power-word-stun" not in table["ada"].stats.spell_ids


@proves("Dark One’s Blessing")
@pytest.mark.parametrize(
    ("at", "line", "gained"),
    [
        (FAR, "ada use eldritch-blast foe", 4 + 3),
        ((4, 2), "gm damage foe 5", 4 + 3),
        ((5, 2), "gm damage foe 5", 0),
    ],
)
def test_dark_ones_blessing(at, line, gained):
    table = Duel(warlock(3), block(hp=1), at, ("orc", DUMMY, (9, 9)))
    go(table, line)
    assert table["ada"].temp_hp == gained


@proves("Fiend Spells")
def test_a_fiends_spells_are_cast_at_the_level_of_its_slots():
    table = Duel(warlock(9), at=FAR)
    go(table, "ada use fireball 12,2")
    assert (lost(table), table["ada"].pools["pact-slot"]) == (10 * 2, 1)


@proves("Dark One’s Own Luck")
def test_dark_ones_own_luck():
    table = Duel(warlock(6), block(spell(save(damage("9"), ability="int"))))
    table.roll(d10=[3]).play("ada end", "foe use hex ada", "answer dark-ones-own-luck")
    assert (lost(table, "ada"), table["ada"].pools["dark-ones-own-luck"]) == (0, 3)


@proves("Fiendish Resilience")
def test_fiendish_resilience():
    assert sheet(warlock(10, "radiant-resilience")).resistances == ("radiant", "poison")


@proves("Hurl Through Hell")
@pytest.mark.parametrize(("kind", "harm"), [("giant", 16), ("fiend", 0)])
def test_hurl_through_hell(kind, harm):
    table = Duel(warlock(14, weapons=["dagger"]), DUMMY | {"type": kind})
    table.play("ada use dagger foe", "answer hurl-through-hell")
    go(table, "ada end", "foe end", "ada use renew-hurl-through-hell")
    assert (lost(table), table["ada"].pools["pact-slot"]) == (2 + 2 + harm, 2)
    refused(table, "ada use dagger foe", "Foe is")
    go(table, "ada end")
    assert table["foe"].conditions == ()


@proves("Agonizing Blast", "Repelling Blast")
@pytest.mark.parametrize(
    ("size", "setting", "x"), [("large", "", 10), ("huge", "", 6), ("large", "push=0", 6)]
)
def test_each_beam_adds_charisma_and_pushes(size, setting, x):
    mage = warlock(5, "agonizing-blast", "repelling-blast")
    table = Duel(mage, DUMMY | {"size": size}, (6, 2))
    go(table, f"ada use eldritch-blast foe {setting}")
    assert (lost(table), table["foe"].at[0]) == (2 * (2 + 4), x)


def test_a_repeated_invocation_goes_on_the_next_cantrip():
    twice = ["agonizing-blast"] * 2
    table = Duel(warlock(2, *twice, spells=["poison-spray", "chill-touch"]))
    go(table, "ada use chill-touch foe")
    assert lost(table) == 2 + 4
    with pytest.raises(BadInput, match="Agonizing Blast: it needs a cantrip"):
        sheet(warlock(2, *twice, "eldritch-mind", spells=["poison-spray", "mage-hand"]))


@proves("Eldritch Spear")
def test_eldritch_spear():
    assert Duel(warlock(3, "eldritch-spear")).offer("ada", "eldritch-blast").aim.reach == 210 // 5


@proves("Armor of Shadows", "Fiendish Vigor")
def test_armor_of_shadows_and_fiendish_vigor():
    table = Duel(warlock(2, "armor-of-shadows", "fiendish-vigor"))
    go(table, "ada use mage-armor", "ada end", "foe end", "ada use false-life")
    ada = table["ada"]
    assert (numbers.ac(table.table.fight, ada), ada.temp_hp, ada.pools["pact-slot"]) == (15, 12, 2)


@proves(
    *("Ascendant Step", "Mask of Many Faces", "Master of Myriad Forms", "Misty Visions"),
    *("Otherworldly Leap", "Visions of Distant Realms", "Whispers of the Grave"),
)
@pytest.mark.parametrize(
    ("option", "name"),
    [
        ("ascendant-step", "levitate"),
        ("mask-of-many-faces", "disguise-self"),
        ("master-of-myriad-forms", "alter-self"),
        ("misty-visions", "silent-image"),
        ("otherworldly-leap", "jump"),
        ("visions-of-distant-realms", "arcane-eye"),
        ("whispers-of-the-grave", "speak-with-dead"),
    ],
)
def test_a_spell_at_will_needs_no_slot(option, name):
    table = Duel(warlock(9, option), pools={"pact-slot": 0})
    go(table, f"ada use {name} {'5,5' * bool(table.offer('ada', name).aim)}")
    pools = table["ada"].pools
    assert pools["action"] + pools["bonus-action"] == 1


@proves("Devil’s Sight", "Witch Sight")
@pytest.mark.parametrize(("option", "found"), [("devils-sight", 1), ("armor-of-shadows", 0)])
def test_devils_sight(option, found):
    mage = warlock(2, option, "fiendish-vigor", "eldritch-mind", species="halfling")
    table = Duel(mage, DUMMY, FAR, map={"light": "dark"})
    assert edge(table, "ada", "eldritch-blast", "foe") == found
    assert sheet(warlock(15, "witch-sight")).senses.truesight == 30


@proves("Eldritch Mind")
def test_eldritch_mind():
    table = Duel(warlock(3, "eldritch-mind", spells=["hold-person"]))
    go(table, "ada use hold-person foe", "gm damage ada 1")
    assert len(table.rolls[-1].parts[0].faces) == 2


@proves("One with Shadows")
@pytest.mark.parametrize("light", ["dim", "bright"])
def test_one_with_shadows(light):
    table = Duel(warlock(5, "one-with-shadows"), map={"light": light})
    if light == "bright":
        refused(table, "ada use one-with-shadows", "dim or dark")
    else:
        go(table, "ada use one-with-shadows")
        assert ("invisible" in table["ada"].conditions, table["ada"].pools["pact-slot"]) == (
            True,
            2,
        )


@proves("Gaze of Two Minds")
def test_gaze_of_two_minds_lends_senses_and_a_place_to_cast_from():
    aid = ("aid", DUMMY | {"senses": {"truesight": 30}}, (2, 3))
    table = Duel(warlock(5, "gaze-of-two-minds", spells=["chill-touch"]), DUMMY, FAR, aid)
    go(table, "ada use gaze-of-two-minds aid", "gm place aid 11,2")
    assert numbers.sense(table.table.fight, table["ada"], "truesight") == 30
    refused(table, "ada use chill-touch foe", "ft")
    go(table, "ada use chill-touch foe from=there", "ada end", "foe end", "aid end")
    assert (lost(table), table["ada"].at) == (2 * 2 + 4, (2, 2))  # it is Agonizing
    go(table, "ada use keep-the-gaze", "ada end", "foe end", "aid end")
    assert "shared-senses" in table["aid"].conditions
    go(table, "ada end")
    assert table["aid"].conditions == ()


@proves("Gift of the Depths", "Lessons of the First Ones")
def test_gifts_that_change_the_sheet():
    made = sheet(warlock(5, "gift-of-the-depths", "lessons-of-the-first-ones", feats=["skilled"]))
    assert (made.speeds.swim, made.pools["spell-water-breathing"].size) == (30, 1)
    assert len(made.skills) == 2 + 2 + 3


@proves("Pact of the Tome", "Gift of the Protectors")
def test_the_book_of_shadows():
    wanted = ["guidance", "druidcraft", "fire-bolt", "alarm", "purify-food-and-drink"]
    mage = warlock(9, "pact-of-the-tome", "gift-of-the-protectors", feature_spells=wanted)
    table = Duel(mage, DUMMY, FAR, ("aid", block(hero=True), (9, 9)))
    assert {*wanted} <= {each.spell for each in table["ada"].stats.spellcasting[0].spells}
    go(table, "gm damage aid 35")
    assert (table["aid"].pools["hp"], table["aid"].state) == (1, "up")
    go(table, "gm damage aid 5")
    assert table["aid"].state == "down"


@proves("Pact of the Blade", "Thirsting Blade", "Devouring Blade")
@pytest.mark.parametrize(("level", "attacks"), [(1, 1), (5, 2), (12, 3)])
def test_a_pact_weapon_uses_charisma_and_the_best_type(level, attacks):
    mage = warlock(level, "pact-of-the-blade", weapons=["greatsword", "dagger"])
    table = Duel(mage, DUMMY | {"immunities": ["slashing", "necrotic"]})
    while not table.offer("ada", "greatsword").why_not:
        go(table, "ada use greatsword foe")
    assert lost(table) == attacks * (4 + 4) + 2 * (level == 12)  # with its Lifedrinker
    refused(table, "ada use dagger foe", "action is spent")


@proves("Eldritch Smite")
def test_eldritch_smite():
    table = Duel(warlock(5, "pact-of-the-blade", "eldritch-smite"))
    table.play("ada use longsword foe", "answer eldritch-smite", "answer knock-prone")
    table.play("ada use longsword foe")
    assert (lost(table), table.question) == (2 * (2 + 4) + 4 * 2, None)
    assert (table["foe"].conditions, table["ada"].pools["pact-slot"]) == (("prone",), 1)


@proves("Lifedrinker")
def test_lifedrinker():
    table = Duel(warlock(9, "pact-of-the-blade", "lifedrinker"), pools={"hp": 10})
    table.play("ada use longsword foe", "answer lifedrinker", "answer no")
    go(table, "ada use longsword foe")
    pools = table["ada"].pools
    assert (lost(table), pools["hp"], pools["hit-dice"]) == (2 * 6 + 2, 10 + 2 + 1, 8)


def with_familiar(form, *options, answer=()):
    table = Duel(warlock(5, "pact-of-the-chain", *options), DUMMY | {"immunities": ["piercing"]})
    table.roll(d20=[1]).play(f"ada use find-familiar 3,3 form={form}", *answer)
    table.play("dice d20 always 10")
    while table["ada"].pools["action"] == 0:
        go(table, f"{table.acting[0]} end")
    return table, table.table.fight.creatures[-1]


@proves("Pact of the Chain")
def test_a_chained_familiar_attacks_with_its_reaction():
    table, imp = with_familiar(
        "imp", "eldritch-mind", "devils-sight", "misty-visions", "armor-of-shadows"
    )
    go(table, "ada use familiar-attack foe")
    assert (lost(table), imp.pools["reaction"], table["ada"].pools["pact-slot"]) == (2 * 2, 0, 2)


@proves("Investment of the Chain Master")
def test_an_invested_familiar():
    table, pet = with_familiar("pseudodragon", answer=["answer swim"])
    go(table, "ada use quick-attack foe with=bite")
    assert (lost(table), numbers.speed(table.table.fight, pet, "swim")) == (2 + 2, 40)
    go(table, "ada use familiar-attack foe with=sting")
    assert next(r for r in table.rolls if "save" in r.purpose).number == 8 + 3 + 4
    table.play(f"gm damage {pet.id} 7", "answer ward-the-familiar")
    assert lost(table, pet.id) == 3


def test_true_strike_can_be_agonizing_and_potent():
    table = Duel(warlock(2, "agonizing-blast", spells=["true-strike"]))
    go(table, "ada use true-strike foe")
    assert lost(table) == 2 + 4 + 4
    table = Duel(wizard(3, "true-strike"), SURE)
    go(table, "ada use true-strike foe")
    assert lost(table) == (2 + 4) // 2


def test_only_one_of_two_like_weapons_is_the_pact_weapon():
    table = Duel(warlock(1, "pact-of-the-blade", weapons=[{"weapon": "scimitar", "count": 2}]))
    bonuses = [table.preview("ada", k, "foe").summary[:2] for k in ("scimitar", "second-scimitar")]
    assert bonuses == ["+6", "+2"]


def test_each_lesson_of_the_first_ones_is_a_different_feat():
    twice = ["lessons-of-the-first-ones"] * 2
    assert {"skilled", "magic-initiate"} <= {*sheet(warlock(2, *twice)).taken}
    with pytest.raises(BadInput, match="Skilled is more than"):
        sheet(warlock(2, *twice, feats=["skilled"] * 2))


def test_armor_of_shadows_is_not_for_the_armored():
    table = Duel(warlock(1, "armor-of-shadows", armor="leather-armor"))
    refused(table, "ada use mage-armor", "armor")


def test_a_ward_does_not_add_to_a_familiars_own_resistance():
    table, imp = with_familiar("imp", answer=["answer fly"])
    table.play(f"gm damage {imp.id} 8 cold", "answer ward-the-familiar")
    assert (lost(table, imp.id), "warded" in table[imp.id].conditions) == (4, False)


def test_no_beam_follows_a_creature_through_hell():
    table = Duel(warlock(14), at=FAR)
    table.play("ada use eldritch-blast foe", "answer hurl-through-hell")
    assert lost(table) == 2 + 4 + 8 * 2


@pytest.mark.parametrize(
    ("options", "drowns"), [(["gift-of-the-depths"], False), (["eldritch-mind"], True)]
)
def test_the_gift_of_the_depths_breathes_inside_a_water_elemental(options, drowns):
    table = Duel(hero("warlock", 5, options=options, hp=99), "water-elemental")
    go(table, "ada end", "foe move 2,2")
    go(table, "foe use whelm")
    assert "restrained" in table["ada"].conditions
    assert ("suffocating" in table["ada"].conditions) == drowns


def test_an_invested_familiar_has_the_warlocks_dc_on_its_own_turn():
    table, pet = with_familiar("quasit", answer=["answer fly"])
    while table.acting != [pet.id]:
        go(table, f"{table.acting[0]} end")
    go(table, f"{pet.id} use scare foe")
    assert table.rolls[-1].number == 8 + 3 + 4


@pytest.mark.parametrize(
    ("host", "line", "hidden"),
    [
        (warlock(2, "devils-sight"), "end", "darkness 6,2"),
        (caster("true-seeing", slots=[1] * 6), "use true-seeing ann", "invisibility foe"),
        (caster("see-invisibility"), "use see-invisibility", "invisibility foe"),
    ],
)
def test_the_gaze_shares_senses_that_come_from_spells_and_features(host, line, hidden):
    ada = warlock(
        5,
        "gaze-of-two-minds",
        "eldritch-mind",
        "pact-of-the-tome",
        "misty-visions",
        "mask-of-many-faces",
    )
    table = Duel(ada, caster("darkness", "invisibility"), (6, 2), ("ann", host, (2, 3)))
    for each in (
        "ada end",
        f"foe use {hidden}",
        "foe end",
        f"ann {line}",
        *["ann end"] * (line != "end"),
    ):
        go(table, each)
    before = edge(table, "ada", "eldritch-blast", "foe")
    go(table, "ada use gaze-of-two-minds ann")
    assert edge(table, "ada", "eldritch-blast", "foe") == before + 1
