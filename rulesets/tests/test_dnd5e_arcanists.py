"""The Wizard, Sorcerer and Warlock. Expected numbers are worked from the SRD.

Every hero here is a Dwarf Criminal with 18 in its casting ability (+4), whatever its level. Unless
told, a d20 shows 10 and any other die 2.
"""

import pytest
from dnd5e_heroes import DUMMY, Duel, built, edge, go, hero, lost, proves, unproven
from dnd5e_scenes import block, caster, damage, refused, save, spell

from fracas import BadInput
from fracas_dnd5e import numbers

_IMPROVEMENTS = (4, 8, 12, 16)
SURE = block(hp=200, ac=30, saves=dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 30))
FAR = (12, 2)


def mage(of, level, *spells, **choices):
    """Its increases go where they change nothing."""
    own = "int" if of == "wizard" else "cha"
    spare = ["str", "str", "wis", "wis"] * 3
    count = 2 * sum(level >= each for each in _IMPROVEMENTS)
    scores = {"str": 8, "dex": 12, "con": 12, "int": 10, "wis": 8, "cha": 10, own: 18}
    increases = ["dex", "dex", "con", *spare[:count], *["wis"] * (level >= 19)]
    return hero(of, level, abilities=scores, increases=increases, spells=[*spells]) | choices


def wizard(level, *spells, **choices):
    return mage("wizard", level, *spells, **choices)


def sorcerer(level, *spells, meta=(), **choices):
    return mage("sorcerer", level, *spells, options=[f"{m}-spell" for m in meta]) | choices


def warlock(level, *options, spells=(), **choices):
    return mage("warlock", level, *spells, options=[*options], **choices)


def sheet(written):
    return built(**{"of": written["class"]} | {k: v for k, v in written.items() if k != "class"})


def known(written):
    return [each for casting in sheet(written).spellcasting for each in casting.spells]


def points(table):
    return table["ada"].pools["sorcery-points"]


def settings(table, offer, key):
    found = (each for each in table.offer("ada", offer).settings if each.key == key)
    return [option.id for each in found for option in each.options]


def test_every_feature_that_works_in_a_fight_has_a_test():
    left = unproven(globals(), ("wizard", "sorcerer", "warlock"), ("metamagic", "invocation"))
    assert left == {"Memorize Spell", "Evocation Savant"}


# Spellcasting


@pytest.mark.parametrize(
    ("of", "level", "cantrips", "prepared", "slots"),
    [
        ("wizard", 1, 3, 4, (2,)),
        ("wizard", 5, 4, 9, (4, 3, 2)),
        ("wizard", 16, 5, 21, (4, 3, 3, 3, 2, 1, 1, 1)),
        ("wizard", 20, 5, 25 + 2 + 2, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
        ("sorcerer", 1, 4, 2, (2,)),
        ("sorcerer", 3, 4, 6 + 4, (4, 2)),
        ("sorcerer", 11, 6, 16 + 10, (4, 3, 3, 3, 2, 1)),
        ("sorcerer", 20, 6, 22 + 10, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
    ],
)
def test_a_default_caster_has_all_its_spells(of, level, cantrips, prepared, slots):
    table = Duel(hero(of, level))
    ids = {k.spell for k in known(hero(of, level)) if not k.ritual_only}
    levels = [table.table.fight.library.get("spells", each).level for each in ids]
    assert (levels.count(0), len(levels) - levels.count(0)) == (cantrips, prepared)
    assert (table["ada"].stats.spellcasting[0].slots, max(levels)) == (slots, len(slots))


@pytest.mark.parametrize(
    ("level", "count", "slot"), [(1, 1, 1), (2, 2, 1), (5, 2, 3), (11, 3, 5), (17, 4, 5)]
)
def test_pact_slots_come_back_on_a_short_rest(level, count, slot):
    table = Duel(warlock(level), pools={"pact-slot": 0})
    assert table["ada"].stats.spellcasting[0].pact_level == slot
    assert table.rested("short-rest")["pact-slot"] == count


def test_multiclass_slots_are_shared_and_pact_slots_cast_any_spell():
    others = [{"class": "sorcerer", "level": 2}, {"class": "warlock", "level": 3}]
    table = Duel(hero("wizard", 3, multiclass=others, spells=["magic-missile"]))
    assert [table["ada"].pools[f"slot-{n}"] for n in (1, 2, 3)] == [4, 3, 2]
    go(table, "ada use magic-missile foe slot=pact")
    assert (lost(table), table["ada"].pools["pact-slot"]) == (4 * 3, 1)
    with pytest.raises(BadInput, match="Fireball is of level 3, which it cannot prepare yet"):
        built("wizard", 3, multiclass=others[:1], spells=["fireball"])


# Wizard


@proves("Ritual Adept", "Scholar")
def test_a_wizard_reads_rituals_from_its_book_and_is_an_expert():
    table = Duel(wizard(2))
    assert settings(table, "detect-magic", "time") == ["ritual", "ritual-before"]
    go(table, "ada use detect-magic time=ritual-before")
    assert (table["ada"].pools["slot-1"], table["ada"].stats.skills["arcana"]) == (3, 4 + 2 * 2)


@proves("Arcane Recovery")
def test_arcane_recovery_gives_half_its_level_once_a_day():
    table = Duel(wizard(13), pools={"slot-6": 0, "slot-5": 0, "slot-2": 0, "slot-1": 0})
    pools = table.rested("short-rest", "slot-5", "slot-1", "slot-1")
    assert [pools[f"slot-{n}"] for n in (1, 2, 5, 6)] == [2, 0, 1, 0]
    assert table.rested("short-rest")["slot-2"] == 0


@proves("Spell Mastery")
def test_spell_mastery_is_free_only_at_the_lowest_level():
    table = Duel(wizard(18, feature_spells=["magic-missile"]))
    go(table, "ada use magic-missile foe", "ada end", "foe end")
    assert (lost(table), table["ada"].pools["slot-1"]) == (3 * 3 + 4, 4)
    go(table, "ada use magic-missile-spell foe slot=2")
    assert (lost(table), table["ada"].pools["slot-2"]) == (13 + 4 * 3 + 4, 2)
    with pytest.raises(BadInput, match="room for Shield"):
        sheet(wizard(18, feature_spells=["shield"]))


@proves("Signature Spells")
def test_a_signature_spell_is_free_once_between_rests():
    table = Duel(wizard(20), at=FAR)
    go(table, "ada use fireball 12,2", "ada end", "foe end")
    assert (table["ada"].pools["slot-3"], settings(table, "fireball", "slot")[0]) == (3, "3")
    assert table.rested("short-rest")["spell-fireball"] == 1


@proves("Potent Cantrip")
@pytest.mark.parametrize(
    ("level", "cantrip", "aim", "harm"),
    [(2, "fire-bolt", "foe", 0), (5, "ray-of-frost", "foe", 2), (5, "acid-splash", "12,2", 2)],
)
def test_potent_cantrip_deals_half_and_nothing_else(level, cantrip, aim, harm):
    table = Duel(wizard(level, cantrip), SURE, FAR)
    go(table, f"ada use {cantrip} {aim}")
    assert (lost(table), table["foe"].conditions) == (harm, ())


@proves("Sculpt Spells")
def test_sculpt_spells_spares_one_more_than_the_spells_level():
    allies = [(f"a{n}", DUMMY, (3 + n, 2)) for n in range(3)]
    table = Duel(wizard(6, "burning-hands", "fireball"), DUMMY, (5, 3), *allies)
    table.play("ada use burning-hands 5,2", "answer a0", "answer a2")
    assert [lost(table, each) for each in ("a0", "a1", "a2")] == [0, 6, 0]
    table = Duel(wizard(6, "fireball"), DUMMY, FAR, ("aid", DUMMY, (12, 3)))
    assert table.preview("ada", "fireball", "aid").worth == 0
    go(table, "ada use fireball 12,2")
    assert (lost(table), lost(table, "aid")) == (16, 0)


@proves("Empowered Evocation")
@pytest.mark.parametrize(
    ("name", "aim", "harm"),
    [("fireball", "12,2", 16 + 4), ("magic-missile", "foe", 9 + 4), ("poison-spray", "foe", 4)],
)
def test_empowered_evocation_adds_to_one_roll_of_an_evocation(name, aim, harm):
    table = Duel(wizard(10, name), at=FAR if name == "fireball" else (5, 2))
    go(table, f"ada use {name} {aim}")
    assert lost(table) == harm


@proves("Overchannel")
def test_overchannel_deals_the_most_and_then_hurts():
    table, hurt = Duel(wizard(14, "fireball", hp=99), at=FAR), []
    refused(table, "ada use fireball 12,2 slot=6 overchannel=yes", "level 1 to 5")
    for _ in range(3):
        go(table, "ada use fireball 12,2 overchannel=yes", "ada end", "foe end")
        hurt.append(lost(table, "ada"))
    assert (lost(table), hurt) == (3 * (48 + 4), [0, 6 * 2, 6 * 2 + 9 * 2])


# Sorcerer


@proves("Innate Sorcery")
def test_innate_sorcery_helps_only_sorcerer_spells():
    table = Duel(sorcerer(1, "fire-bolt", background="acolyte", increases=[]), at=(6, 2))

    def dc(name):
        return table.preview("ada", name, "foe").summary[:5]

    before = dc("burning-hands"), dc("sacred-flame")
    go(table, "ada use innate-sorcery")
    assert (before, dc("burning-hands"), dc("sacred-flame")) == (("DC 15",) * 2, "DC 16", "DC 15")
    assert (edge(table, "ada", "fire-bolt", "foe"), edge(table, "ada", "dagger", "foe")) == (1, 0)


@proves("Font of Magic")
def test_font_of_magic_turns_points_into_slots_and_back():
    table = Duel(sorcerer(5))
    assert settings(table, "create-a-slot", "level") == ["1", "2", "3"]
    go(table, "ada use create-a-slot level=3", "ada use slot-to-points level=2")
    pools = table["ada"].pools
    assert (pools["slot-3"], pools["slot-2"], points(table), pools["bonus-action"]) == (3, 2, 2, 0)
    assert table.rested("short-rest")["slot-3"] == 3
    assert table.rested("long-rest")["slot-3"] == 2


@proves("Sorcerous Restoration")
def test_sorcerous_restoration():
    table = Duel(sorcerer(7), pools={"sorcery-points": 0})
    assert [table.rested("short-rest")["sorcery-points"] for _ in range(2)] == [3, 3]


@proves("Metamagic", "Careful Spell")
def test_careful_spell():
    table = Duel(sorcerer(5, "fireball", meta=["careful"]), DUMMY, FAR, ("aid", DUMMY, (12, 3)))
    go(table, "ada use fireball 12,2 metamagic=careful")
    assert (lost(table), lost(table, "aid"), points(table)) == (16, 0, 4)


@proves("Distant Spell")
@pytest.mark.parametrize(("name", "x"), [("poison-spray", 14), ("shocking-grasp", 8)])
def test_distant_spell(name, x):
    table = Duel(sorcerer(3, name, "misty-step", meta=["distant"]), at=(x, 2))
    refused(table, f"ada use {name} foe", "ft")
    assert "distant" not in settings(table, "misty-step", "metamagic")
    go(table, f"ada use {name} foe metamagic=distant")
    assert (lost(table), points(table)) == (2, 2)


@proves("Empowered Spell")
def test_empowered_spell_rerolls_as_many_dice_as_charisma_allows():
    table = Duel(sorcerer(5, "fireball", meta=["empowered", "quickened"]), at=FAR)
    faces = [1, 1, 2, 2, 3, 6, 6, 6, *[5] * 4]
    table.roll(d6=faces).play("ada use fireball 12,2 metamagic=quickened", "answer empowered")
    assert (lost(table), points(table)) == (3 + 18 + 20, 5 - 2 - 1)


@proves("Extended Spell")
def test_extended_spell():
    table = Duel(sorcerer(3, "hold-person", meta=["extended"]))
    go(table, "ada use hold-person foe metamagic=extended", "gm damage ada 1")
    assert table.table.fight.effects_on(table["ada"], "concentrating")[0].until.count == 20
    assert len(table.rolls[-1].parts[0].faces) == 2


@proves("Heightened Spell")
def test_heightened_spell_hinders_one_target_on_every_save():
    mage = sorcerer(5, "hold-person", meta=["heightened"])
    table = Duel(mage, DUMMY, (3, 2), ("orc", DUMMY, (4, 2)))
    table.play("ada use hold-person foe orc slot=3 metamagic=heightened", "answer foe")
    table.reload()
    go(table, "ada end", "foe end", "orc end")
    saves = [(r.by, len(r.parts[0].faces)) for r in table.rolls if "save" in r.purpose]
    assert (saves, points(table)) == ([("foe", 2), ("orc", 1)] * 2, 3)


def test_a_reaction_can_be_heightened():
    table = Duel(sorcerer(5, "counterspell", meta=["heightened"]), caster("fire-bolt"), FAR)
    table.play("ada end", "foe use fire-bolt ada", "answer counterspell", "answer heightened")
    assert (len(table.rolls[-1].parts[0].faces), points(table), lost(table, "ada")) == (2, 3, 0)


@proves("Quickened Spell")
def test_quickened_spell_allows_only_cantrips_in_its_turn():
    mage = sorcerer(5, "fire-bolt", "fireball", meta=["quickened"])
    table = Duel(mage, at=FAR)
    go(table, "ada use fire-bolt foe metamagic=quickened")
    assert (table["ada"].pools["action"], table["ada"].pools["bonus-action"]) == (1, 0)
    refused(table, "ada use fireball 12,2", "only cantrips")
    go(table, "ada end", "foe end", "ada use fireball 12,2")
    refused(table, "ada use fire-bolt foe", "action is spent")
    table = Duel(mage, at=FAR)
    go(table, "ada use fire-bolt foe", "ada use fireball 12,2 metamagic=quickened")
    assert (lost(table), points(table)) == (4 + 16, 3)


@proves("Seeking Spell")
def test_seeking_spell():
    table = Duel(sorcerer(2, "fire-bolt", meta=["seeking"]), at=FAR)
    table.roll(d20=[2, 15]).play("ada use fire-bolt foe", "answer seeking")
    assert (lost(table), points(table)) == (2, 1)


@proves("Subtle Spell")
def test_a_subtle_spell_cannot_be_countered():
    table = Duel(sorcerer(2, "fire-bolt", meta=["subtle"]), caster("counterspell"), FAR)
    table.play("ada use fire-bolt foe metamagic=subtle")
    assert (table.question, lost(table), points(table)) == (None, 2, 1)


@proves("Transmuted Spell")
def test_transmuted_spell():
    foe = DUMMY | {"immunities": ["fire"], "vulnerabilities": ["cold"]}
    table = Duel(sorcerer(5, "fireball", meta=["transmuted"]), foe, FAR)
    go(table, "ada use fireball 12,2 metamagic=transmuted-cold")
    assert (lost(table), points(table)) == (32, 4)


@proves("Twinned Spell")
def test_twinned_spell_adds_a_creature_but_no_ray():
    mage = sorcerer(3, "hold-person", "magic-missile", meta=["twinned"])
    table = Duel(mage, DUMMY, (3, 2), ("orc", DUMMY, (4, 2)))
    assert "twinned" not in settings(table, "magic-missile", "metamagic")
    go(table, "ada use hold-person foe orc metamagic=twinned")
    assert all("paralyzed" in table[each].conditions for each in ("foe", "orc"))
    assert (table["ada"].pools["slot-2"], points(table)) == (1, 2)


@proves("Sorcery Incarnate")
def test_sorcery_incarnate():
    mage = sorcerer(7, "hold-person", meta=["subtle", "heightened"])
    table = Duel(mage, pools={"innate-sorcery": 0})
    assert not settings(table, "hold-person", "and")
    go(
        table,
        "ada use sorcery-incarnate",
        "ada use hold-person foe metamagic=subtle and=heightened",
    )
    assert (points(table), table.rolls[-1].number) == (7 - 2 - 1 - 2, 8 + 3 + 4 + 1)


@proves("Arcane Apotheosis")
def test_arcane_apotheosis_pays_once_a_turn():
    table = Duel(sorcerer(20, "fire-bolt", meta=["quickened", "subtle"]), at=FAR)
    go(table, "ada use innate-sorcery", "ada end", "foe end")
    go(table, "ada use fire-bolt foe metamagic=quickened", "ada use fire-bolt foe metamagic=subtle")
    assert points(table) == 19


@proves("Draconic Resilience", "Draconic Spells")
def test_draconic_resilience_and_spells():
    made = sheet(sorcerer(5))
    assert (made.ac, made.hp) == (10 + 2 + 4, 6 + 4 * 4 + 5 * (1 + 1 + 1))
    assert {"command", "dragons-breath", "fear", "fly"} <= {*made.spell_ids}
    assert "charm-monster" not in made.spell_ids


@proves("Elemental Affinity")
@pytest.mark.parametrize(("kind", "harm"), [("fire", 16 + 4), ("cold", 16)])
def test_elemental_affinity(kind, harm):
    table = Duel(sorcerer(6, "fireball", options=[f"{kind}-affinity"]), at=FAR)
    go(table, "ada use fireball 12,2", f"gm damage ada 10 {kind}")
    assert (lost(table), lost(table, "ada")) == (harm, 5)


@proves("Dragon Wings")
def test_dragon_wings():
    table = Duel(sorcerer(14))
    go(table, "ada use dragon-wings", "ada use renew-wings")
    assert (numbers.speed(table.table.fight, table["ada"], "fly"), points(table)) == (60, 11)


@proves("Dragon Companion")
@pytest.mark.parametrize(
    ("key", "minds"), [("summon-dragon", True), ("summon-dragon-spell", False)]
)
def test_dragon_companion(key, minds):
    table = Duel(sorcerer(18))
    go(table, f"ada use {key} 8,8")
    fight, pools = table.table.fight, table["ada"].pools
    until = fight.effects_on(fight.creatures[-1], "summoned")[0].until
    assert ("concentrating" in table["ada"].conditions, until and until.count) == (
        minds,
        None if minds else 10,
    )
    assert (pools["slot-5"], pools["spell-summon-dragon"]) == (3, 0)


# Warlock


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


def test_elemental_affinity_reaches_a_spell_whose_type_is_chosen():
    table = Duel(sorcerer(6), at=FAR)
    go(table.roll(d8=[1, 2, 3]), "ada use chromatic-orb foe option=fire")
    assert lost(table) == 6 + 4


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


def test_a_breath_can_be_transmuted_to_the_type_that_it_lacks():
    table = Duel(sorcerer(3, meta=["transmuted"]), DUMMY | {"vulnerabilities": ["thunder"]})
    go(table, "ada use dragons-breath ada metamagic=transmuted-thunder")
    go(table, "ada use exhale 3,2")
    assert lost(table) == 3 * 2 * 2
