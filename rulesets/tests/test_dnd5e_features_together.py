"""Where one of a hero's features meets another, or meets what the page shows."""

import re

import pytest
from dnd5e_features import number
from dnd5e_heroes import DUMMY, Duel, built, go, hero, lost
from dnd5e_scenes import block, damage, refused, scene, weapon

from fracas.errors import BadInput
from fracas.narration import narrate
from fracas_dnd5e import Dnd5e, cards, jumping

STRONG = {"abilities": {"str": 20, "dex": 14, "con": 14, "wis": 14}}
"""Strength +5."""
ORC = ("orc", DUMMY, (3, 3))


def told(table):
    names = {each.id: each.name for each in table.table.fight.creatures}
    return " ".join(narrate(event, names) for event in table.table.log)


def test_a_brutal_strike_is_not_carried_into_the_cleave():
    table = Duel(hero("barbarian", 9, **STRONG), DUMMY, (3, 2), ORC)
    go(table, "ada use reckless-attack", "ada use brutal-strike")
    table.play("ada use greataxe foe", "answer hamstring-blow", "answer orc")
    assert (lost(table), lost(table, "orc")) == (2 + 5 + 2, 2)
    assert ("hamstrung" in table["foe"].conditions, table["orc"].conditions) == (True, ())


def test_a_cleave_follows_a_forceful_blow():
    table = Duel(hero("barbarian", 9, **STRONG), DUMMY, (3, 2), ORC)
    go(table, "ada use reckless-attack", "ada use brutal-strike")
    table.play("ada use greataxe foe", "answer forceful-blow", "answer no", "answer orc")
    assert (table["foe"].at, lost(table, "orc")) == ((6, 2), 2)


def test_toppling_with_a_magic_weapon_is_not_magic():
    resistant = {"on": "save", "grant": "advantage", "when": ["magical"]}
    foe = block(hp=200, traits=[{"name": "Magic Resistance", "modifiers": [resistant]}])
    table = Duel(hero("fighter", weapons=[{"weapon": "maul", "plus": 1}], **STRONG), foe)
    go(table, "ada use maul-1 foe")
    assert (table.rolls[-1].number, len(table.rolls[-1].parts[0].faces)) == (8 + 2 + 5, 1)


def test_a_loading_weapon_breaks_no_horde():
    ranger = hero("ranger", 3, options=["horde-breaker"], weapons=["light-crossbow"])
    table = Duel(ranger, DUMMY, (8, 2), ("orc", DUMMY, (8, 3)))
    table.play("ada use light-crossbow foe")
    assert not table.question


def test_uncanny_dodge_rounds_once():
    table = Duel(hero("rogue", 5), block(weapon(damage("5"), damage("5", "fire"))))
    table.roll(d20=[19]).play("ada end", "foe use sword ada", "answer uncanny-dodge")
    assert lost(table, "ada") == 5


def test_a_disciplined_survivor_is_proficient_in_death_saves():
    table = Duel(hero("monk", 14), DUMMY, (3, 2), ("ann", DUMMY, (1, 1)))
    go(
        table.roll(d20=[5]),
        f"gm damage ada {table['ada'].stats.hp}",
        "ada end",
        "foe end",
        "ann end",
    )
    assert table["ada"].death_successes == 1  # 5 + 5


def test_vibrations_cannot_be_ended_from_another_plane():
    away = {"do": "apply", "name": "Gone", "away": True}
    ada = hero("monk", 17, actions=[{"name": "Send", "cost": "free", "reach": 5, "steps": [away]}])
    table = Duel(ada)
    table.play(
        "ada use unarmed-strike foe", "answer no", "answer quivering-palm", "ada use send foe"
    )
    refused(table, "ada use end-the-vibrations", "on its plane")


def test_punch_and_grab_is_for_the_attack_action_whatever_came_first():
    table = Duel(hero("monk", 4, feats=["grappler"]))
    table.play("ada use bonus-strike foe")
    assert not table.question
    go(table, "ada use unarmed-strike foe", "answer punch-and-grab")
    assert "grappled" in table["foe"].conditions


def test_a_light_weapons_bonus_attack_may_follow_blink_steps():
    table = Duel(hero("ranger", 19, weapons=["shortsword", "handaxe"]))
    go(table, "ada use shortsword foe", "ada use blink-steps 4,2")
    assert table.offer("ada", "shortsword").why_not and table.offer("ada", "blink-steps").why_not
    assert not table.offer("ada", "off-hand-handaxe").why_not


def test_a_recalled_slot_still_counts_for_the_life_domain():
    cleric = hero("cleric", 19, feats=["boon-of-spell-recall"], abilities={"wis": 20})
    table = Duel(
        cleric | {"increases": ["dex", "dex", "con"]}, DUMMY, (9, 2), ("ann", DUMMY, (2, 3))
    )
    go(table, "gm damage ann 100", "gm damage ada 50")
    go(table.roll(d4=[1]), "ada use cure-wounds ann slot=1")
    healed = 16 + table["ada"].stats.modifier("wis") + 3
    assert (lost(table, "ann"), lost(table, "ada"), table["ada"].pools["slot-1"]) == (
        100 - healed,
        47,
        4,
    )


@pytest.mark.parametrize(
    ("of", "level", "action"),
    [("druid", 2, "wild-companion-slot"), ("cleric", 10, "divine-intervention")],
)
@pytest.mark.parametrize("ban", ["cast", "verbal"])
def test_a_feature_that_casts_is_not_wasted_by_one_who_cannot(of, level, action, ban):
    gagged = {"name": "Gagged", "modifiers": [{"on": "cannot", "of": [ban]}]}
    refused(Duel(hero(of, level, traits=[gagged])), f"ada use {action}", "only while it can")


def test_unarmored_defense_goes_into_a_wild_shape():
    scores = {"abilities": {"wis": 16, "dex": 14}, "increases": ["con", "con", "int"]}
    table = Duel(hero("druid", 2, multiclass=[{"class": "monk"}], **scores))
    go(table, "ada use wild-shape form=wolf")
    assert number(table, "ac", "ada") == 10 + 2 + 3


def test_a_halfling_rerolls_the_1_of_an_indomitable_save():
    table = Duel(hero("fighter", 9, species="halfling"))
    table.roll(d20=[2, 1, 15]).play("gm use save ada ability=wis dc=20", "answer indomitable")
    assert next(r for r in table.rolls if r.number == 20).result == "success"


def test_dark_ones_own_luck_betters_a_very_low_initiative():
    table = scene(("foe", DUMMY, (3, 2)))
    table.add("ada", hero("warlock", 6), "party", (2, 2))
    table.play("answer dark-ones-own-luck", d20=[2], d10=[9])
    assert table["ada"].initiative == 2 + 9 + table["ada"].stats.initiative


SECRETS = ["fireball", "haste", "bless", "shield", "fly", "web", "blur"]


@pytest.mark.parametrize(("level", "most"), [(10, 2), (11, 4), (12, 5)])
def test_magical_secrets_are_the_spells_gained_or_replaced_since_level_9(level, most):
    spells = {"feature_spells": ["fire-bolt", "guiding-bolt"]}
    legal = built("bard", level, spells=SECRETS[:most], **spells)
    assert dict(legal.summary)["Magical Secrets"] == f"{most} of {most} spells from other lists"
    assert not legal.manual
    greedy = built("bard", level, spells=SECRETS[: most + 1], **spells)
    assert "1 more than the rules allow" in dict(greedy.summary)["Magical Secrets"]
    assert greedy.manual


@pytest.mark.parametrize(
    ("of", "pool", "lines"),
    [
        ("wizard", "overchannel", ["ada use magic-missile foe overchannel=yes"]),
        ("barbarian", "relentless-rage", ["ada use rage", "gm damage ada 160"]),
    ],
)
def test_a_counter_is_shown_counting_up(of, pool, lines):
    table = Duel(hero(of, 14, hp=100))

    def shown():
        found = next(m for m in Dnd5e().meters(table.table.fight, table["ada"]) if m.id == pool)
        return found.style, found.shown

    assert shown() == ("number", 0)
    go(table, *lines)
    assert shown() == ("number", 1)


def test_a_weapons_offer_says_what_it_does():
    table = Duel(hero("fighter", **STRONG))
    assert table.offer("ada", "greatsword").text.startswith("Reach 5 ft. +7 to hit: 2d6+5 slashing")


def test_every_feature_has_a_card_in_the_library():
    library = Dnd5e().library()
    for kind in ("classes", "subclasses", "species", "backgrounds", "feats", "options", "items"):
        for entry in library.all(kind):
            for name, text in cards.card(entry).sections[0][1]:
                assert text and not re.search(r"[{}]|depend on the hero", text), name


def test_a_light_weapons_extra_attack_outlasts_an_action_surge():
    arms = {"weapons": ["shortsword", "handaxe", "longsword"], "shield": "none"}
    table = Duel(hero("fighter", 2, **arms, **STRONG))
    go(table, "ada use shortsword foe", "ada use action-surge", "ada use longsword foe")
    go(table, "ada use off-hand-handaxe foe")
    assert lost(table) == 2 * (2 + 5) + 2


def test_fast_hands_read_a_scroll_as_a_bonus_action():
    table = Duel(hero("rogue", 13, scrolls=["magic-missile"]))
    go(table, "ada use fast-hands-scroll-of-magic-missile foe foe foe")
    pools = table["ada"].pools
    assert (pools["action"], pools["bonus-action"], pools["magic-missile-scrolls"]) == (1, 0, 0)
    assert lost(table) == 3 * (2 + 1)


def test_a_thief_jumps_by_the_better_of_dexterity_and_strength():
    scores = {"abilities": {"str": 8, "dex": 16}, "increases": ["dex", "dex", "con"]}
    table = Duel(hero("rogue", 3, items=[potion := "potion-of-storm-giant-strength"], **scores))

    def standing():
        return [jump(table.table.fight, table["ada"]) for jump in (jumping.long, jumping.high)]

    assert standing() == [18 // 2, (3 + 4) // 2]
    go(table, f"ada use {potion} ada")
    assert standing() == [29 // 2, (3 + 9) // 2]


def test_giant_strength_raises_the_dc_of_an_intimidating_presence():
    table = Duel(hero("barbarian", 14, items=[potion := "potion-of-storm-giant-strength"]))
    go(table, f"ada use {potion} ada", "ada end", "foe end", "ada use intimidating-presence")
    assert table.rolls[-1].number == 8 + 5 + 9


def test_one_who_has_dropped_its_weapon_retaliates_with_a_fist():
    table = Duel(hero("barbarian", 10, **STRONG))
    go(table, "ada end", "gm add ada empty-handed")
    table.roll(d20=[19]).play("foe use sword ada", "answer retaliation")
    assert lost(table) == 1 + 5


def test_a_monk_keeps_its_unarmed_strikes_in_wild_shape():
    scores = {"abilities": {"dex": 18, "wis": 16}}
    table = Duel(hero("monk", 5, multiclass=[{"class": "druid", "level": 2}], **scores))
    go(table, "ada use wild-shape form=wolf", "ada end", "foe end", "ada use flurry-of-blows")
    table.play("ada use unarmed-strike foe", "answer no")  # to the Open Hand Technique
    assert (table.rolls[0].total, lost(table)) == (10 + 2 + 3, 2 + 2)  # a Wolf has Dexterity 15
    assert table.question == ("ada", ["stunning-strike", "no"])


def test_a_wild_companion_is_fey():
    go(table := Duel(hero("druid", 2)), "ada use wild-companion 2,3")
    assert number(table, "types", "owl-1")[0] == "fey"
    with pytest.raises(BadInput, match="unknown option 'fiend'"):
        Duel(hero("druid", 2)).play("ada use wild-companion 2,3 option=fiend")


def test_the_log_names_the_feature_that_adds_dice_to_a_hit():
    table = Duel(hero("barbarian", 3))
    go(table, "ada use rage", "ada use reckless-attack", "ada use greataxe foe")
    assert table.rolls[-1].purpose == "Frenzy damage"


def test_the_log_of_a_cleave_adds_up():
    table = Duel(hero("barbarian", **STRONG), DUMMY, (3, 2), ORC)
    table.play("ada use greataxe foe", "answer orc")
    assert table.rolls[-1].total == lost(table, "orc") == 2
    assert "Cleave: Greataxe" in told(table)


def test_the_log_names_a_graze_and_spends_no_bow():
    table = Duel(hero("fighter", 5, weapons=["greatsword", "longbow"], **STRONG))
    go(table.roll(d20=[1]), "ada use greatsword foe", "ada use longbow foe")
    log = told(table)
    assert "Graze" in log and "uses up a piece of ammunition" in log


@pytest.mark.parametrize(("face", "why_not"), [(1, ""), (2, "already spent a spell slot")])
def test_a_recalled_slot_is_not_the_one_slot_of_the_turn(face, why_not):
    table = Duel(hero("cleric", 19, feats=["boon-of-spell-recall"]))
    go(table.roll(d4=[face]), "ada use cure-wounds ada slot=1")
    found = table.offer("ada", "healing-word").why_not
    assert why_not in found and bool(found) == bool(why_not)


@pytest.mark.parametrize(("face", "harm"), [(11, 0), (20, 2 * 2 + 3 - 2)])
def test_font_of_inspiration_fuels_cutting_words_in_an_enemys_turn(face, harm):
    table = Duel(hero("bard", 5), pools={"inspiration-dice": 0})
    table.roll(d20=[face]).play("ada end", "foe use sword ada", "answer font-of-inspiration-slot-2")
    table.play("answer cutting-words")
    assert (lost(table, "ada"), table["ada"].pools["slot-2"]) == (harm, 2)


@pytest.mark.parametrize(
    ("of", "pool", "action", "left"),
    [
        ("sorcerer", "sorcery-points", "slot-to-points", 1),
        ("bard", "inspiration-dice", "font-of-inspiration", 1),
        ("druid", "wild-shape-uses", "regain-wild-shape", 0),
    ],
)
def test_what_takes_no_action_may_come_in_anothers_turn_unless_it_says(of, pool, action, left):
    go(table := Duel(hero(of, 5), pools={pool: 0}), "ada end")
    if not table.offer("ada", action).why_not:
        go(table, f"ada use {action}")
    assert (table["ada"].pools[pool], table.acting) == (left, ["foe"])
