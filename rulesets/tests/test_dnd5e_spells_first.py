"""Spells of level 1. The mage has DC 15, +7 to hit and +4; a d20 shows 10, any other die 2."""

import pytest
from dnd5e_casters import PLAIN, TOUGH, WEAK, Casting, mage
from test_dnd5e_spells_cantrips import light, lit_by

from fracas import events
from fracas.testing import Scene
from fracas_dnd5e import Dnd5e, senses

HERO = WEAK | {"hero": True}

# The spell, its save (or the attack), its dice and type, and whether a success takes half.
HARMS = [
    ("burning-hands", "dex", 3, 6, "fire", True),
    ("chromatic-orb", "attack", 3, 8, "acid", False),
    ("dissonant-whispers", "wis", 3, 6, "psychic", True),
    ("guiding-bolt", "attack", 4, 6, "radiant", False),
    ("inflict-wounds", "con", 2, 10, "necrotic", True),
    ("ray-of-sickness", "attack", 2, 8, "poison", False),
    ("thunderwave", "con", 2, 8, "thunder", True),
]
# The spell, and how many it takes with a slot of level 1. Each level above adds one.
CROWDS = [
    ("animal-friendship", 1),
    ("bane", 3),
    ("bless", 3),
    ("charm-person", 1),
    ("command", 1),
    ("heroism", 1),
    ("hideous-laughter", 1),
    ("jump", 1),
    ("longstrider", 1),
    ("magic-missile", 3),
]


def settled(table):
    while table.question:
        table.play("answer no")
    return table


@pytest.mark.parametrize(("spell", "roll", "count", "die", "kind", "half"), HARMS)
def test_damage_on_a_failure_a_success_and_a_higher_slot(spell, roll, count, die, kind, half):
    for slot in (1, 3):
        table = Casting(spell, foe=WEAK | {"vulnerabilities": [kind]})
        settled(table.cast(f"foe slot={slot}"))
        (part,) = table.last("damage").parts
        assert (len(part.faces), part.sides) == (count + slot - 1, die)
        assert table.lost("foe") == 2 * 2 * len(part.faces)
        assert table["mage"].pools[f"slot-{slot}"] == 3
    assert table.rolls[0].purpose.lower().startswith(roll)
    resisted = Casting(spell, foe=TOUGH).cast("foe")
    assert (resisted.lost("foe"), resisted.badges("foe")) == (count * half, set())
    assert resisted["foe"].at == (11, 10)


@pytest.mark.parametrize(("spell", "count"), CROWDS)
def test_a_higher_slot_takes_more_targets(spell, count):
    offer = Casting(spell).offer("mage", spell)
    assert (offer.aim.count, offer.under({"slot": "3"}).aim.count) == (count, count + 2)


@pytest.mark.parametrize(("spell", "die"), [("cure-wounds", 8), ("healing-word", 4)])
def test_healing_is_two_dice_a_level_and_the_modifier(spell, die):
    for slot in (1, 3):
        table = Casting(spell, pal=HERO)
        table.play("gm damage pal 500")
        table.cast(f"pal slot={slot}", **{f"d{die}": [3] * 2 * slot})
        assert (table["pal"].pools["hp"], table["pal"].state) == (6 * slot + 4, "up")


@pytest.mark.parametrize(
    ("spell", "kind", "dice", "rounds"),
    [("animal-friendship", "beast", [14], 14400), ("charm-person", "humanoid", [14, 14], 600)],
)
def test_a_charm_takes_one_type_and_is_broken_by_your_side(spell, kind, dice, rounds):
    Casting(spell, foe=WEAK | {"type": "giant"}).refuses(f"mage use {spell} foe", kind.title())
    foe = PLAIN | {"type": kind, "immunities": ["slashing"]}
    table = Casting(spell, foe=foe, others={"pal-2": (WEAK, (12, 10))}).cast("foe", d20=dice)
    assert table.save.purpose == "Wisdom save"
    assert table.table.fight.state.effects[0].until.count == rounds
    table.turn("foe").refuses("foe use sword mage", "charmer")
    table.play("gm damage foe 3")
    assert table.turn("pal-2", "use sword foe").has("foe", "charmed")
    assert not table.turn("pal", "use bow foe").has("foe", "charmed")


@pytest.mark.parametrize(("spell", "change"), [("bane", -3), ("bless", 3)])
def test_bane_and_bless_change_attacks_and_saves_but_not_checks(spell, change):
    table = Casting(spell, foe=PLAIN).cast("foe").turn("foe", "use sword mage", d4=[3])
    assert table.last("attack").total == 20 + change
    table.play("gm use save foe", d4=[3])
    assert table.rolls[-1].total == 10 + change
    table.play("gm use check foe")
    assert table.rolls[-1].total == 10


def test_bane_is_resisted_with_charisma():
    table = Casting("bane", foe=PLAIN).cast("foe", d20=[15])
    assert (table.save.purpose, table.badges("foe")) == ("Charisma save", set())


@pytest.mark.parametrize("spell", ["burning-hands", "color-spray"])
def test_a_cone_of_15_ft(spell):
    table = Casting(spell, gap=3, others={"orc": (WEAK, (14, 10))}).cast("foe")
    assert [roll.by for roll in table.rolls if "save" in roll.purpose] == ["foe"]


def test_color_spray_blinds_until_the_end_of_your_next_turn():
    table = Casting("color-spray").cast("foe")
    assert table.save.purpose == "Constitution save" and table.turn("mage").has("foe", "blinded")
    assert not table.turn("foe").badges("foe")


def orbs():
    others = {"orc": (WEAK, (34, 10)), "elf": (WEAK, (34, 16)), "imp": (WEAK, (35, 17))}
    return Casting("chromatic-orb", gap=18, others=others)


def test_chromatic_orb_leaps_30_ft_only_on_matching_dice():
    assert not orbs().cast("foe", d8=[1, 2, 3]).question
    table = orbs().cast("foe option=cold", d8=[1, 3, 3])
    assert table.question == ("mage", ["orc", "elf", "no"])
    table.reload()
    table.play("answer orc")
    assert not table.question and table.lost("foe") == 7 and table.lost("orc")
    assert len(table.last("attack").parts[0].faces) == 1


def test_chromatic_orb_leaps_once_a_slot_level_and_never_back():
    table = orbs().cast("foe slot=2")
    table.play("answer elf")
    assert table.question == ("mage", ["orc", "imp", "no"])
    table.play("answer imp")
    assert not table.question
    assert [table.lost(who) for who in ("foe", "elf", "imp", "orc")] == [8, 8, 8, 0]


@pytest.mark.parametrize(
    ("word", "x", "badges"),
    [
        ("approach", 11, set()),
        ("drop", 15, {"empty-handed"}),
        ("flee", 27, set()),
        ("grovel", 15, {"prone"}),
        ("halt", 15, set()),
    ],
)
def test_command_takes_the_next_turn(word, x, badges):
    quick = {"name": "Quick", "cost": "bonus-action", "steps": [{"do": "temp-hp", "dice": "1"}]}
    foe = WEAK | {"actions": [*WEAK["actions"], quick], "gear": ["sword"]}
    table = Casting("command", foe=foe, gap=5).cast(f"foe option={word}").turn("foe")
    assert (table["foe"].at[0], table.save.purpose) == (x, "Wisdom save")
    for line in ("use dodge", "use quick", f"move {x + 1},{table['foe'].at[1]}", "use stand"):
        if line != "use stand" or word == "grovel":
            table.refuses(f"foe {line}")
    assert table.turn("pal").badges("foe") == badges
    table.turn("foe", "use quick", "use bow pal")


def test_one_told_to_approach_may_still_act_if_it_falls_short():
    table = Casting("command", gap=10).cast("foe option=approach").turn("foe", "use bow mage")
    assert (table["foe"].at[0], table.lost("mage")) == (14, 10)


def test_rain_puts_out_flames_and_fog_is_destroyed_in_a_cube_that_grows():
    table = Casting("create-or-destroy-water", "fog-cloud", gap=3)
    table.play("gm add foe burning", "gm add foe torchlit")
    assert not table.cast("11,8").badges("foe")
    table.turn("mage", "use fog-cloud 19,13")
    table.turn("mage").cast("15,9 option=destroy-fog")
    assert all(x >= 21 or y >= 15 for x, y in table.zones[0].cells)
    assert not table.turn("mage").cast("15,9 option=destroy-fog slot=3").zones


def test_dissonant_whispers_spends_the_reaction_on_a_flight_that_provokes():
    table = Casting("dissonant-whispers").cast("foe")
    assert table.question == ("mage", ["opportunity-attack", "no"])
    table.play("answer opportunity-attack")
    assert (table["foe"].at[0], table["foe"].pools["reaction"], table.lost("foe")) == (17, 0, 16)
    assert settled(table.turn("mage").cast("foe"))["foe"].at[0] == 23
    table = Casting("dissonant-whispers", gap=2)
    table["foe"].pools["reaction"] = 0
    assert table.cast("foe")["foe"].at == (12, 10)


def test_one_who_flees_the_whispers_keeps_out_of_a_deadly_cloud():
    table = Casting("dissonant-whispers", "cloudkill", gap=3)
    table.play("mage use cloudkill 20,10")
    table.turn("mage").cast("foe")
    assert table.lost("foe") == 6 and table["foe"].at != (13, 10)


def test_divine_favor_adds_radiant_to_weapons_only():
    table = Casting("divine-favor", "fire-bolt", foe=WEAK | {"vulnerabilities": ["radiant"]}).cast()
    table.play("mage use sword foe", d4=[3])
    assert table.lost("foe") == 16 and not table.has("mage", "concentrating")
    assert table.turn("mage", "use fire-bolt foe").lost("foe") == 18


@pytest.mark.parametrize(
    ("kind", "answer", "d20", "dice"),
    [
        ("giant", "divine-smite", 10, 2),
        ("undead", "divine-smite", 10, 3),
        ("fiend", "divine-smite-slot-3", 10, 5),
        ("fiend", "divine-smite", 20, 6),
    ],
)
def test_divine_smite_joins_the_hit(kind, answer, d20, dice):
    table = Casting("divine-smite", foe=WEAK | {"type": kind, "vulnerabilities": ["radiant"]})
    table.play("mage use sword foe", f"answer {answer}", d20=[d20], d8=[3] * dice)
    assert (table.lost("foe"), table["mage"].pools["bonus-action"]) == (10 + 6 * dice, 0)


@pytest.mark.parametrize("spell", ["divine-smite", "searing-smite"])
def test_no_smite_follows_a_miss_an_arrow_or_an_opportunity_attack(spell):
    assert not Casting(spell, foe=TOUGH).turn("mage", "use sword foe").question
    assert not Casting(spell).turn("mage", "use bow foe").question
    table = Casting(spell).turn("foe", "move 15,10")
    table.play("answer opportunity-attack")
    assert not table.question and table.lost("foe") == 10


def test_a_searing_hit_lands_as_one_blow():
    table = Casting("searing-smite", foe=PLAIN)
    table.play("mage use sword foe", "answer searing-smite-slot-2")
    assert [event.amount for event in table.table.log if event.type == "damaged"] == [14]


def test_an_areas_card_lists_only_those_whom_it_affects():
    blast = {"name": "Blast", "area": {"shape": "emanation", "size": 30}, "affects": ["enemy"]}
    blast["steps"] = [{"do": "damage", "dice": "1", "type": "fire"}]
    table = Scene("dnd5e")
    table.add("ada", WEAK | {"actions": [blast]}, "party", (5, 5), initiative=20)
    table.add("pal", WEAK, "party", (6, 5), initiative=10)
    table.add("foe", WEAK, "foes", (7, 5), initiative=5)
    table.play("ada use blast")
    assert [event.targets for event in table.table.log if event.type == "acted"] == [["foe"]]


def test_shield_names_the_spell_that_it_stops():
    assert "if it is Magic Missile" in Dnd5e().library().get("spells", "shield").text


def test_searing_smite_burns_each_turn_until_a_constitution_save():
    table = Casting("searing-smite", foe=PLAIN)
    table.play("mage use sword foe", "answer searing-smite-slot-2")
    assert table.lost("foe") == 14 and not table.has("mage", "concentrating")
    assert table.turn("foe").lost("foe") == 18
    table.turn("mage", "end", d20=[15])
    assert (table.lost("foe"), table.badges("foe")) == (22, set())
    assert table.save.purpose == "Constitution save"


def test_ensnaring_strike_restrains_and_pierces_until_someone_tears_it_off():
    table = Casting("ensnaring-strike", gap=4, others={"orc": (WEAK, (15, 10))})
    table.play("mage use bow foe", "answer ensnaring-strike-slot-2")
    assert table.has("foe", "restrained") and table.save.purpose == "Strength save"
    assert table.turn("foe", "use escape", d20=[14]).lost("foe") == 14
    table.turn("orc", "use free foe", d20=[15])
    assert not table.badges("foe") and not table.badges("mage")


def test_the_large_resist_ensnaring_strike_with_advantage():
    table = Casting("ensnaring-strike", foe=PLAIN | {"size": "large"})
    table.play("mage use sword foe", "answer ensnaring-strike", d20=[10, 1, 15])
    assert not table.badges("foe") and not table.badges("mage")


def test_entangle_holds_only_those_there_at_first_and_never_its_caster():
    table = Casting("entangle", others={"orc": (WEAK, (15, 11))}).cast("10,9")
    assert (len(table.zones[0].cells), table.zones[0].difficult) == (16, True)
    assert table.has("foe", "restrained") and not table.has("mage", "restrained")
    assert table.save.purpose == "Strength save"
    assert not table.turn("foe", "use escape", d20=[15]).badges("foe")
    assert not table.turn("orc", "move 13,11").badges("orc")
    assert table["orc"].moved == 15


def test_expeditious_retreat_dashes_now_and_as_a_bonus_action_later():
    table = Casting("expeditious-retreat", gap=25).cast()
    table.play("mage move 22,10")
    table.turn("mage", "use retreat", "use dash", "move 4,10")
    table.turn("mage", "use drop-concentration")
    assert "retreat" not in [offer.id for offer in table.table.offers("mage")]


def test_faerie_fire_outlines_the_invisible_in_the_dark():
    others = {"orc": (TOUGH, (17, 13))}
    table = Casting("faerie-fire", gap=4, map={"light": "dark"}, others=others)
    table.play("gm add foe invisible")
    table.cast("14,10")
    assert table.save.purpose == "Dexterity save" and not table.badges("orc")
    assert senses.light_on(table.table.fight, table["foe"]) == "dim"
    assert table.edges("pal", "bow", "foe")["Target Faerie Fire"] == 1
    assert -1 not in table.edges("pal", "bow", "foe").values()
    table.play("gm add pal blinded")
    assert "Target Faerie Fire" not in table.edges("pal", "bow", "foe")


@pytest.mark.parametrize(("slot", "gained"), [(1, 9), (3, 19)])
def test_false_life(slot, gained):
    assert Casting("false-life").cast(f"slot={slot}", d4=[1, 4])["mage"].temp_hp == gained


def test_feather_fall_saves_five_for_one_slot():
    pals = {f"pal-{n}": (WEAK, (n, 5)) for n in range(1, 5)}
    table = Casting("feather-fall", others=pals)
    table.play(f"gm use fall mage pal {' '.join(pals)} feet=30", "answer feather-fall")
    table.play(*["answer slow-another-fall"] * 4)
    assert [table.lost(who) for who in ("mage", "pal", *pals)] == [0, 0, 0, 0, 0, 6]
    assert (table["mage"].pools["slot-1"], table["mage"].pools["reaction"]) == (3, 0)
    table.play("gm use fall pal feet=30")
    assert settled(table).lost("pal") == 6


def familiar(*more, form="owl", **scene):
    table = Casting("find-familiar", *more, **scene)
    return table.cast(f"10,12 form={form} option=fiend time=ritual-before")


def test_a_familiar_has_its_own_turn_cannot_attack_and_is_the_only_one():
    table = familiar()
    assert table.number("types", "owl-1")[0] == "fiend" and table["mage"].pools["slot-1"] == 4
    table.turn("owl-1", "move 11,11").refuses("owl-1 use talons foe", "Familiar")
    table.refuses("owl-1 use shove foe")
    table = familiar().cast("11,12 form=cat time=before")
    assert (table["owl-1"].present, table["cat-1"].present) == (False, True)
    table.play("gm damage cat-1 2")
    assert (table["cat-1"].state, table.badges("mage")) == ("fled", set())


def test_a_familiar_delivers_a_touch_with_its_reaction():
    table = familiar("inflict-wounds", gap=9)
    table.turn("owl-1", "move 18,10").turn("mage", "use inflict-wounds foe")
    assert (table.lost("foe"), table["owl-1"].pools["reaction"]) == (4, 0)


def test_a_familiar_lends_its_senses_until_your_next_turn():
    table = familiar(gap=6, map={"light": "dark"})
    assert "Unseen target" in table.edges("mage", "bow", "foe")
    table.play("mage use see-through-familiar")
    assert table.number("sense", "mage", "darkvision") == 120
    assert "Unseen target" not in table.edges("mage", "bow", "foe")
    assert table.turn("mage").number("sense", "mage", "darkvision") == 0


def test_the_caster_sees_round_a_wall_through_its_familiar():
    table = familiar(gap=3, map={"walls": [[12, 5, 12, 11]]})
    fight = table.table.fight
    assert not senses.in_view(fight, table["mage"], table["foe"])
    table.play("mage use see-through-familiar")
    assert senses.in_view(fight, table["mage"], table["foe"])


def test_a_familiar_waits_in_a_pocket_and_comes_back_within_30_ft():
    table = familiar()
    table.play("mage use pocket-familiar")
    assert not table["owl-1"].present
    table.reload()
    table.turn("mage").refuses("mage use recall-familiar 10,17", "range")
    table.play("mage use recall-familiar 10,16")
    assert table["owl-1"].at == (10, 16) and table.turn("owl-1").has("owl-1", "familiar")
    table.turn("mage", "use release-familiar")
    assert not table["owl-1"].present and not table.badges("mage")


@pytest.mark.parametrize(("slot", "radius"), [(1, 4), (2, 8)])
def test_fog_cloud_blinds_and_grows_20_ft_a_level(slot, radius):
    table = Casting("fog-cloud", gap=10).cast(f"20,10 slot={slot}")
    assert max(x for x, _ in table.zones[0].cells) == 19 + radius
    assert table.edges("pal", "bow", "foe")["Unseen target"] == -1


def test_ten_goodberries_are_shared_and_eaten_one_a_turn():
    table = Casting("goodberry").cast()
    table.play("gm damage mage 5", "gm damage pal 5", "mage use eat-a-goodberry")
    table.refuses("mage use eat-a-goodberry", "Bonus Action")
    table.play("mage use share-goodberries pal count=2", "mage use share-goodberries pal count=7")
    assert (table.lost("mage"), table.badges("mage")) == (4, set())
    assert table.turn("pal", "use eat-a-goodberry").lost("pal") == 4
    assert table.offer("pal", "eat-a-goodberry").cost == "Bonus Action, 8 left"


def test_grease_trips_whoever_is_there_enters_or_stays():
    others = {"orc": (WEAK, (16, 11)), "elf": (PLAIN, (15, 10))}
    table = Casting("grease", gap=4, others=others).cast("14,10", d20=[10, 15])
    assert (len(table.zones[0].cells), table.zones[0].difficult) == (4, True)
    assert table.save.purpose == "Dexterity save" and not table.has("mage", "concentrating")
    assert (table.badges("foe"), table.badges("elf")) == ({"prone"}, set())
    assert table.turn("orc", "move 15,11").has("orc", "prone")
    assert table.turn("elf", "end").has("elf", "prone")


def test_guiding_bolt_aids_the_next_attack_before_the_end_of_your_next_turn():
    table = Casting("guiding-bolt", gap=3).cast("foe").turn("pal")
    assert table.edges("pal", "bow", "foe") == {"Target Guiding Bolt": 1}
    table.play("pal use bow foe")
    assert not table.badges("foe")
    table.turn("mage").cast("foe")
    assert table.turn("mage").badges("foe") and not table.turn("foe").badges("foe")


@pytest.mark.parametrize(
    ("foe", "answer", "dealt"),
    [(WEAK, "", 4), (WEAK, "-slot-3", 8), (TOUGH, "", 2)],
)
def test_hellish_rebuke_answers_damage(foe, answer, dealt):
    table = Casting("hellish-rebuke", foe=foe, gap=12).turn("foe", "use bow mage")
    table.reload()
    table.play(f"answer hellish-rebuke{answer}")
    assert (table.lost("foe"), table["mage"].pools["reaction"]) == (dealt, 0)
    assert (table.save.purpose, table.last("fire").parts[0].sides) == ("Dexterity save", 10)


def test_hellish_rebuke_needs_to_see_one_within_60_ft():
    assert not Casting("hellish-rebuke", gap=13).turn("foe", "use bow mage").question
    table = Casting("hellish-rebuke")
    table.play("gm add foe invisible", "gm damage mage 3")
    assert not table.turn("foe", "use sword mage").question


def test_heroism_holds_off_fear_and_renews_temporary_hit_points():
    table = Casting("heroism")
    table.play("gm add pal frightened")
    table.cast("pal").play("gm add pal frightened")
    assert (table.badges("pal"), table["pal"].temp_hp) == ({"heroism", "set-aside"}, 0)
    table.turn("pal").play("gm damage pal 3")
    assert (table["pal"].temp_hp, table.turn("pal")["pal"].temp_hp) == (1, 4)
    table.play("mage use drop-concentration")
    assert table.badges("pal") == {"frightened"}


def test_a_fear_that_heroism_holds_off_can_still_be_saved_against():
    fear = {"do": "apply", "condition": "frightened", "repeat_save": "turn-end"}
    save = {"do": "save", "ability": "wis", "dc": 15, "on_fail": [fear]}
    foe = WEAK | {"actions": [{"name": "Glare", "range": 30, "steps": [save]}]}
    table = Casting("heroism", foe=foe, pal=PLAIN).turn("foe", "use glare pal")
    table.turn("mage").cast("pal").turn("pal", "end", d20=[15]).play("mage use drop-concentration")
    assert not table.badges("pal")


def test_heroism_stops_a_rout_but_hands_no_weapon_back():
    armed = WEAK | {"gear": ["sword"]}
    table = Casting("heroism", foe=mage("fear"), pal=armed, caster={"saves": {"wis": 30}})
    table.turn("foe", "use fear 9,10").turn("mage")
    table.play("gm place pal 10,20", "gm place mage 10,19")
    assert table.cast("pal").turn("pal")["pal"].at == (10, 20)
    table.refuses("pal use sword mage", "dropped")


@pytest.mark.parametrize(("spell", "kind"), [("hex", "necrotic"), ("hunters-mark", "force")])
def test_a_mark_adds_1d6_to_your_hits_on_it_and_moves_once_it_has_fallen(spell, kind):
    foe = WEAK | {"vulnerabilities": [kind]}
    table = Casting(spell, "fire-bolt", foe=foe, others={"orc": (WEAK, (11, 11))}).cast("foe")
    table.play("mage use fire-bolt foe", d6=[3])
    assert table.lost("foe") == 8
    assert table.turn("pal", "use bow foe").lost("foe") == 18
    table.turn("mage", "use sword orc").refuses(f"mage use move-{spell} orc", "0 HP")
    assert table.lost("orc") == 10
    table.turn("pal").play("gm damage foe 500")
    table.turn("mage", f"use move-{spell} orc", "use sword orc", d6=[3, 3], d20=[20])
    assert (table.lost("orc"), table["mage"].pools["slot-1"]) == (26, 3)
    table.turn("mage").refuses(f"mage use move-{spell} orc", "0 HP")
    table.play("mage use drop-concentration")
    assert not table.badges("orc") and not table.badges("mage")


@pytest.mark.parametrize(("spell", "waits"), [("hex", True), ("hunters-mark", False)])
def test_only_hex_waits_a_turn_to_move_and_the_fallen_lose_the_mark(spell, waits):
    table = Casting(spell, foe=HERO, others={"orc": (WEAK, (11, 11))}).cast("foe").turn("mage")
    table.play("gm damage foe 500")
    assert bool(table.offer("mage", f"move-{spell}").why_not) == waits
    table.turn("mage", f"use move-{spell} orc")
    assert not {"hexed", "quarry"} & table.badges("foe")


@pytest.mark.parametrize(
    ("spell", "hours"), [("hex", [1, 4, 8, 8, 24]), ("hunters-mark", [1, 1, 8, 8, 24])]
)
def test_a_mark_lasts_longer_with_a_higher_slot(spell, hours):
    tables = [Casting(spell).cast(f"foe slot={slot}") for slot in range(1, 6)]
    assert [each.table.fight.state.effects[0].until.count // 600 for each in tables] == hours


def test_a_mark_stays_on_one_that_is_kept_at_1_hp():
    table = Casting("hex", foe=mage("death-ward")).turn("foe", "use death-ward foe")
    table.turn("mage").cast("foe").play("gm damage foe 100")
    table.turn("mage").refuses("mage use move-hex foe", "0 HP")


def test_hex_hampers_checks_with_one_ability_but_not_saves():
    table = Casting("hex").cast("foe option=dexterity")
    for line, dice in (("check foe of=stealth", 2), ("check foe of=athletics", 1)):
        table.play(f"gm use {line}")
        assert len(table.rolls[-1].parts[0].faces) == dice
    table.play("gm use save foe ability=dex")
    assert len(table.save.parts[0].faces) == 1


def test_hunters_mark_helps_to_find_the_quarry():
    table = Casting("hunters-mark").cast("foe")
    table.play("gm use check mage of=perception", d20=[3])
    table.play("gm add foe invisible", "gm use check mage of=survival", d20=[3, 17])
    assert table.rolls[-1].total == 17


def test_hideous_laughter_is_saved_against_each_turn_and_with_advantage_on_damage():
    table = Casting("hideous-laughter", foe=PLAIN).cast("foe")
    assert {"prone", "incapacitated"} <= table.badges("foe")
    table.turn("foe").refuses("foe use stand", "Hideous Laughter")
    table.play("foe end", d20=[14])
    table.play("gm damage foe 1", d20=[1, 15])
    assert (table.badges("foe"), table.save.purpose) == ({"prone"}, "Wisdom save")
    table.turn("mage").cast("foe").turn("foe", "end", d20=[15])
    assert not table.has("foe", "incapacitated")


@pytest.mark.parametrize(("ac", "slot", "lost"), [(10, 1, 9), (30, 1, 4), (10, 3, 13)])
def test_ice_knife_bursts_hit_or_miss(ac, slot, lost):
    others = {"orc": (WEAK, (15, 11)), "elf": (TOUGH, (15, 9)), "imp": (WEAK, (16, 10))}
    table = Casting("ice-knife", foe=WEAK | {"ac": ac}, gap=4, others=others)
    table.cast(f"foe slot={slot}", **{"d10": [5]} if ac == 10 else {})
    assert [table.lost(who) for who in ("foe", *others)] == [lost, 2 + 2 * slot, 0, 0]
    assert (table.save.purpose, table.last("cold").parts[0].sides) == ("Dexterity save", 6)


def test_ice_knife_bursts_over_one_that_it_has_killed():
    table = Casting("ice-knife", foe=WEAK | {"hp": 1}, gap=4, others={"orc": (WEAK, (15, 11))})
    assert table.cast("foe").lost("orc") == 4


def test_jump_is_30_ft_for_10_ft_of_movement_once_a_turn():
    table = Casting("jump", gap=20).cast("mage")
    table.play("mage use magical-jump")
    table.refuses("mage move 17,10")
    table.play("mage move 16,10")
    table.refuses("mage use magical-jump", "none left")
    assert table["mage"].moved == 10
    table.turn("mage", "move 21,10").refuses("mage use magical-jump", "10 ft")


def test_longstrider():
    assert Casting("longstrider").cast("pal").number("speed", "pal") == 40


@pytest.mark.parametrize(
    ("pal", "ac"),
    [
        ({"ac": 12}, 15),
        ({"ac": 14, "gear": ["shield"]}, 17),
        ({"ac": 16}, 16),
    ],
)
def test_mage_armor_is_a_base_of_13_and_dexterity(pal, ac):
    table = Casting("mage-armor", pal=WEAK | {"abilities": {"dex": 14}} | pal)
    assert table.cast("pal").number("ac", "pal") == ac


def test_mage_armor_is_not_for_the_armored_and_keeps_what_a_ring_adds():
    Casting("mage-armor", pal="knight").refuses("mage use mage-armor pal", "armor")
    rogue = {"class": "rogue", "species": "dwarf", "armor": "no-armor"}
    table = Casting("mage-armor", pal=rogue | {"items": ["ring-of-protection"]})
    before = settled(table).number("ac", "pal")
    assert table.cast("pal").number("ac", "pal") == before + 3


def test_mage_armor_may_have_been_cast_before_the_fight():
    table = Casting("mage-armor", "magic-missile").cast("mage time=before")
    table.play("mage use magic-missile foe")
    assert (table.number("ac", "mage"), table["mage"].pools["slot-1"]) == (13, 2)


def test_magic_missile_never_misses_and_may_be_split():
    orc = TOUGH | {"vulnerabilities": ["force"]}
    table = Casting("magic-missile", foe=TOUGH, others={"orc": (orc, (20, 20))})
    table.cast("foe orc foe", d4=[1, 2, 4])
    assert (table.lost("foe"), table.lost("orc")) == (7, 6)


@pytest.mark.parametrize("kind", ["aberration", "celestial", "elemental", "fey", "fiend", "undead"])
def test_protection_from_evil_and_good_wards_off_six_types(kind):
    foe, others = mage("charm-person", type=kind), {"orc": (mage("charm-person"), (8, 10))}
    table = Casting("protection-from-evil-and-good", foe=foe, others=others).cast("pal")
    assert -1 in table.edges("foe", "sword", "pal").values()
    assert not table.edges("orc", "sword", "pal")
    assert not table.turn("foe", "use charm-person pal").has("pal", "charmed")
    assert table.turn("orc", "use charm-person pal").has("pal", "charmed")


def test_protection_from_evil_and_good_stops_possession_and_helps_the_frightened():
    table = Casting("protection-from-evil-and-good", foe="ghost").cast("mage")
    assert not table.turn("foe", "use possession mage").has("mage", "possessed")
    fear = {"do": "apply", "condition": "frightened", "repeat_save": "turn-end"}
    save = {"do": "save", "ability": "wis", "dc": 15, "on_fail": [fear]}
    foe = WEAK | {"type": "fiend", "actions": [{"name": "Glare", "range": 30, "steps": [save]}]}
    table = Casting("protection-from-evil-and-good", foe=foe, pal=PLAIN)
    table.turn("foe", "use glare pal").turn("mage").cast("pal").turn("pal", "end", d20=[1, 15])
    assert not table.has("pal", "frightened")


def test_ray_of_sickness_poisons_until_the_end_of_your_next_turn():
    table = Casting("ray-of-sickness").cast("foe")
    assert table.turn("mage").has("foe", "poisoned") and not table.turn("foe").badges("foe")


def test_sanctuary_turns_an_attack_aside_unless_a_wisdom_save_is_made():
    table = Casting("sanctuary", foe=PLAIN, gap=3).cast("pal").turn("foe", "use bow pal")
    assert table.question == ("foe", ["mage", "no"])
    table.play("answer mage")
    assert (table.lost("pal"), table.lost("mage"), table.save.purpose) == (0, 10, "Wisdom save")
    table.turn("foe", "use bow pal").play("answer no")
    assert (table.lost("pal"), table.lost("mage"), table["foe"].pools["action"]) == (0, 10, 0)
    assert table.turn("foe", "use bow pal", d20=[15, 10]).lost("pal") == 10


def test_sanctuary_stops_damaging_spells_but_not_areas_or_others():
    foe = mage("magic-missile", "burning-hands", "bane")
    table = Casting("sanctuary", foe=foe).cast("pal").turn("foe", "use magic-missile pal")
    assert settled(table).lost("pal") == 0 and table["foe"].pools["slot-1"] == 3
    assert table.turn("foe", "use burning-hands pal").lost("pal") == 6
    assert table.turn("foe", "use bane pal").has("pal", "bane")


@pytest.mark.parametrize("line", ["bow foe", "longstrider pal"])
def test_sanctuary_ends_on_an_attack_or_a_spell(line):
    table = Casting("sanctuary", foe=TOUGH, pal=mage("longstrider")).cast("pal")
    assert not table.turn("pal", f"use {line}").has("pal", "sanctuary")


def test_shield_turns_a_hit_and_lasts_until_your_next_turn():
    table = Casting("shield", caster={"ac": 16}).turn("foe", "use sword mage")
    table.play("answer shield")
    assert (table.lost("mage"), table.number("ac", "mage")) == (0, 21)
    assert table.turn("mage").number("ac", "mage") == 16
    table = Casting("shield", foe=mage("magic-missile")).turn("foe", "use magic-missile mage")
    table.play("answer shield")
    assert (table.question, table.lost("mage")) == (None, 0)


def test_shield_of_faith():
    assert Casting("shield-of-faith").cast("pal").number("ac", "pal") == 12


def test_a_silent_image_screens_moves_and_is_given_away_by_touch():
    table = Casting("silent-image", gap=7).cast("13,9")
    assert len(table.zones[0].cells) == 9
    assert table.edges("foe", "bow", "mage") == {"Unseen target": -1}
    assert table.edges("mage", "bow", "foe") == {"Unseen attacker": 1}
    table.turn("mage").refuses("mage use move-the-image 23,9", "range")
    table.play("mage use move-the-image 13,15")
    assert len(table.zones[0].cells) == 9 and not table.edges("foe", "bow", "mage")
    table.turn("mage", "use move-the-image 13,9").turn("foe", "move 15,10", "move 17,10")
    assert not table.edges("foe", "bow", "mage")
    table.play("mage use drop-concentration")
    assert not table.zones


def test_truesight_is_not_fooled_by_an_image():
    table = Casting("silent-image", foe=WEAK | {"senses": {"truesight": 60}}, gap=7).cast("13,9")
    assert not table.edges("foe", "bow", "mage")


def test_sleep_takes_two_failures_and_spares_friends():
    table = Casting("sleep", foe=PLAIN).cast("11,10")
    assert table.has("foe", "incapacitated") and table.badges("mage") == {"concentrating"}
    assert table.turn("pal").has("foe", "unconscious") and table.save.purpose == "Wisdom save"
    assert table.turn("pal").has("foe", "unconscious")
    table.play("gm damage foe 1")
    assert not {"unconscious", "incapacitated"} & table.badges("foe") and not table.badges("mage")
    table = Casting("sleep", foe=PLAIN).cast("11,10").turn("foe", "end", d20=[15])
    assert not table.badges("foe")


def test_a_sleeper_is_shaken_awake():
    table = Casting("sleep", gap=4, others={"orc": (WEAK, (15, 11))}).cast("14,10")
    assert not table.turn("orc", "use free foe").has("foe", "unconscious")


@pytest.mark.parametrize(
    "foe", [WEAK | {"tags": ["elf"]}, WEAK | {"condition_immunities": ["exhaustion"]}]
)
def test_elves_and_the_tireless_do_not_sleep(foe):
    assert not Casting("sleep", foe=foe).cast("11,10").badges("foe")


def test_thunderwave_pushes_10_ft_from_a_cube_beside_its_caster():
    table = Casting("thunderwave", others={"orc": (WEAK, (14, 9))})
    table.refuses("mage use thunderwave 12,9", "beside")
    table.cast("11,9")
    assert (table["foe"].at, table.lost("orc"), table.lost("mage")) == ((13, 10), 0, 0)


def test_an_unseen_servant_moves_15_ft_and_ends_on_damage():
    table = Casting("unseen-servant", "burning-hands", gap=9).cast("12,14")
    table.refuses("mage use command-the-servant 12,10", "at most 15 ft")
    table.play("mage use command-the-servant 12,11")
    assert table.zones[0].cells == [(12, 11)]
    table.turn("mage", "use burning-hands 12,11")
    assert not table.zones and not table.badges("mage")


def test_an_unseen_servant_stays_when_its_caster_walks_off():
    table = Casting("unseen-servant", gap=9).cast("22,12")
    table.play("mage move 5,11")
    table.refuses("mage use command-the-servant 23,12", "range")
    assert table.zones[0].cells == [(22, 12)]


def test_disguise_self_is_tracked_and_left_to_the_game_master():
    table = Casting("disguise-self").cast()
    assert table.has("mage", "disguised") and "Investigation" in " ".join(table.notes)


def test_goodberries_add_up_and_are_gone_with_the_last():
    table = Casting("goodberry").cast().turn("mage").cast()
    assert table.offer("mage", "eat-a-goodberry").cost == "Bonus Action, 20 left"
    table.play("mage use share-goodberries pal count=1")
    assert not table.turn("pal", "use eat-a-goodberry").badges("pal")


@pytest.mark.parametrize(
    ("size", "side", "hidden"), [("medium", 5, True), ("large", 5, False), ("large", 10, True)]
)
def test_an_image_hides_only_what_it_is_as_tall_as(size, side, hidden):
    table = Casting("silent-image", gap=9, others={"pal-2": (WEAK | {"size": size}, (13, 10))})
    table.cast(f"16,10 side={side}")
    assert bool(table.edges("foe", "bow", "pal-2")) == hidden


def test_shield_is_offered_once_for_a_whole_magic_missile():
    table = Casting("shield", foe=mage("magic-missile")).turn("foe", "use magic-missile mage")
    table.play("answer no")
    assert (table.question, table.lost("mage")) == (None, 9)


def test_the_prone_stand_up_to_flee():
    table = Casting("command", gap=5)
    table.play("gm add foe prone")
    table.cast("foe option=flee").turn("foe")
    assert (table["foe"].at[0], table.has("foe", "prone")) == (24, False)


@pytest.mark.parametrize(
    ("spell", "sensed", "missed"),
    [
        ("detect-evil-and-good", "zombie", "giant-venomous-snake"),
        ("detect-poison-and-disease", "giant-venomous-snake", "zombie"),
    ],
)
def test_a_detection_places_the_invisible_of_its_kind_within_30_ft(spell, sensed, missed):
    others = {"other": (missed, (13, 13)), "far": (sensed, (17, 12))}
    table = Casting(spell, foe=sensed, gap=6, others=others)
    table.play(*(f"gm add {who} invisible" for who in ("foe", *others)))
    fight = table.cast().table.fight
    found = [senses.notices(fight, table["mage"], table[who]) for who in ("foe", *others)]
    assert found == [True, False, False] and not senses.notices(fight, table["pal"], table["foe"])
    table.play("mage move 11,10")
    assert len([note for note in table.notes if "senses" in note]) == 2


@pytest.mark.parametrize(("spell", "badge"), [("grease", "prone"), ("entangle", "restrained")])
def test_it_lies_on_the_ground_under_a_flier(spell, badge):
    flier = WEAK | {"speeds": {"fly": 30}}
    table = Casting(spell, foe=flier, gap=4, others={"orc": (WEAK, (15, 11))})
    table.turn("foe", "use rise feet=30").turn("mage").cast("14,10")
    assert (table.badges("foe"), table.badges("orc")) == (set(), {badge})


def test_an_image_cut_by_a_wall_is_whole_again_once_moved():
    table = Casting("silent-image", gap=9, map={"walls": [[14, 0, 14, 9]]}).cast("12,4")
    assert len(table.zones[0].cells) < 9
    assert len(table.turn("mage", "use move-the-image 12,14").zones[0].cells) == 9


@pytest.mark.parametrize(("icon", "after"), [("campfire", "dark"), ("lantern-flame", "bright")])
def test_rain_puts_out_the_maps_exposed_flames(icon, after):
    table = Casting("create-or-destroy-water", map=lit_by(icon)).cast("12,11 option=rain")
    assert light(table, "foe") == after


def test_thunderwave_pushes_a_whole_file():
    table = Casting("thunderwave", others={"orc": (WEAK, (12, 10))}).cast("11,9")
    assert (table["foe"].at, table["orc"].at) == ((13, 10), (14, 10))


def test_an_ensnaring_hit_lands_as_one_blow():
    rider = {"on": "hit", "to": "other", "steps": [{"do": "damage", "dice": "3", "type": "cold"}]}
    step = {"do": "apply", "name": "Rime", "triggers": [rider]}
    rime = {"name": "Rime", "cost": "free", "steps": [step]}
    table = Casting("ensnaring-strike", caster={"actions": [*WEAK["actions"], rime]})
    table.play("mage use rime", "mage use sword foe", "answer ensnaring-strike")
    assert [each.amount for each in table.events(events.Damaged)] == [13]
    assert table.has("foe", "restrained")


def test_grease_trips_nobody_who_flies_over_it():
    table = Casting("grease", foe=WEAK | {"speeds": {"fly": 60}}, gap=10).cast("16,9")
    assert not table.turn("foe", "move 13,10 mode=fly").has("foe", "prone")
    assert table.turn("foe", "move 17,10 mode=walk").has("foe", "prone")


def test_what_came_before_the_fight_needs_nothing_of_this_turn():
    table = Casting("magic-missile", "find-familiar", "mage-armor", "healing-word").cast("foe")
    table.refuses("mage use mage-armor mage time=usual", "action is spent")
    table.play("mage use find-familiar 10,11 time=ritual-before")
    table.play("mage use mage-armor mage time=before")
    assert table.badges("mage") == {"familiar-bond", "mage-armor"}
    assert table["mage"].pools["slot-1"] == 2
    table.refuses("mage use healing-word pal", "already spent a spell slot")
    table.turn("mage", "use sword foe").refuses("mage use mage-armor pal", "action is spent")


def test_searing_smite_burns_before_the_save():
    table = Casting("searing-smite", foe=mage("bless", saves={"con": 4}))
    table.turn("foe", "use bless foe").turn("mage", "use sword foe").play("answer searing-smite")
    table.play("mage end", d20=[1, 10])  # the fire breaks its Concentration, so 14 has no Bless
    assert table.badges("foe") == {"searing-smite"}
    table.turn("mage").play("mage end", d20=[11])
    assert (table.badges("foe"), table.lost("foe")) == (set(), 16)


def test_an_image_has_one_size_to_pick():
    settings = Casting("silent-image").offer("mage", "silent-image").settings
    assert [each.key for each in settings].count("side") == 1


@pytest.mark.parametrize("spell", ["light", "longstrider", "invisibility", "continual-flame"])
def test_a_boon_of_an_hour_may_have_come_before_the_fight(spell):
    table = Casting(spell).cast("pal time=before")
    assert table.zones or table.badges("pal")
    assert table["mage"].pools["action"] == 1
    table.turn("mage").lacks(f"mage use {spell} pal time=before", "setting")
