"""Beta 0.10: maneuvers, spells, Sustain and the Spell Duel."""

import pytest
from dc20_scenes import (
    BETA,
    CHAMPION,
    OGRE,
    beta,
    block,
    caster,
    edge,
    ends,
    hp,
    left,
    log,
    party,
    refused,
)

RIVAL = {"spells": ["arcane-bolt"], "mp": 3, "level": 3, "attack": 4, "pd": 12, "ad": 12}


def test_the_published_costs():
    costs = dict.fromkeys(["heroic-bash", "savage-strike", "swift-strike"], "1 AP + 1 SP")
    costs |= {"cleave": "2 AP", "whirlwind": "2 AP + 1 SP"}
    costs |= dict.fromkeys(["parry", "brace", "side-step"], "1 AP")
    spells = dict.fromkeys(
        ["fire-bolt", "frost-bolt", "lightning-bolt", "arcane-bolt"], ("1 AP", 10)
    )
    spells |= {"fireball": ("2 AP", 5), "arcane-shield": ("1 AP", 1)}
    spells |= dict.fromkeys(["heal", "bless"], ("1 AP + 1 MP", 5))
    known = block(BETA, CHAMPION, maneuvers=list(costs), spells=list(spells)).techniques
    assert {key: str(known[key][0].price) for key in costs} == costs
    assert {key: (str(known[key][0].price), known[key][0].range) for key in spells} == spells


@pytest.mark.parametrize(("save", "x"), [(13, 3), (12, 4), (8, 5), (3, 6)])
def test_heroic_bash_pushes_one_more_for_each_five_failed_by(save, x):
    table = beta({"maneuvers": ["heroic-bash"]})
    table.play("mira use heroic-bash ogre", d20=[8, save])
    assert (hp(table, "ogre"), table["ogre"].at) == (28, (x, 2))


def test_a_maneuver_and_its_enhancements_share_the_sp_limit():
    table = beta({"maneuvers": ["heroic-bash"]})
    table.play("mira use heroic-bash ogre damage=1", d20=[8, 20])
    assert (hp(table, "ogre"), left(table, "mira", "ap", "sp")) == (27, (2, 1))


@pytest.mark.parametrize("kind", ["bleeding", "impaired"])
def test_savage_strike_lasts_until_a_repeated_save_succeeds(kind):
    table = beta({"maneuvers": ["savage-strike"]}, {"attributes": {"agility": 2}})
    table.play(f"mira use savage-strike ogre inflict={kind}", d20=[2, 10])
    table.play(*ends("mira", "ogre", "finn", "mira"), d20=[10])
    assert table["ogre"].conditions == (kind,)
    table.play("ogre end", d20=[11])
    assert table["ogre"].conditions == ()


def test_swift_strike_moves_with_an_attack_on_the_way():
    table = beta({"maneuvers": ["swift-strike"]}, {"martial": False}, ogre_at=(5, 3))
    table.play(
        "mira use swift-strike", "mira move 4,2", "mira use blade ogre", "mira move 7,2", d20=[8]
    )
    assert (hp(table, "ogre"), left(table, "mira", "ap", "sp")) == (28, (3, 1))


@pytest.mark.parametrize(("line", "behind"), [("cleave ogre", 30), ("whirlwind", 28)])
def test_cleave_sweeps_an_arc_and_whirlwind_all_round_against_ad(line, behind):
    table = beta({"maneuvers": ["cleave", "whirlwind"]}, {"pd": 30})
    table.add("beside", OGRE | {"ad": 7}, "foes", (3, 3))
    table.add("behind", OGRE, "foes", (1, 2))
    table.play(f"mira use {line}", d20=[8])
    assert [hp(table, each) for each in ("ogre", "beside", "behind")] == [28, 27, behind]


@pytest.mark.parametrize(
    ("attack", "reaction", "natural"), [("club", "parry", 12), ("arcane-bolt", "brace", 13)]
)
def test_parry_and_brace_add_five_after_the_roll(attack, reaction, natural):
    table = beta({"maneuvers": ["parry", "brace"]}, RIVAL, ogre_at=(3 + (attack != "club"), 2))
    table.play("mira end", f"ogre use {attack} mira", d20=[natural])
    assert (table.question, table.rolls[0].total) == (("mira", [reaction, "no"]), natural + 4)
    table.reload()
    table.play(f"answer {reaction}")
    assert (table.rolls[0].result, left(table, "mira", "hp", "ap")) == ("miss", (11, 3))


def test_a_parry_is_not_offered_against_a_miss_or_without_ap():
    table = beta({"maneuvers": ["parry"]})
    table.play(
        "mira end", "ogre use club mira", "gm set mira ap 0", "ogre use club mira", d20=[2, 8, 8]
    )
    assert (table.question, hp(table, "mira")) == (None, 9)


def test_side_step_gives_disadv_and_a_step_within_the_attacks_range():
    table = beta({"maneuvers": ["side-step"]})
    table.play("mira end", "ogre use club mira", "answer side-step", d20=[19, 2])
    assert table.question == ("mira", ["north", "north-east", "south-east", "south", "no"])
    table.play("answer south")
    assert (table["mira"].at, left(table, "mira", "hp", "ap")) == ((2, 3), (11, 3))


def test_arcane_shield_covers_a_neighbour():
    table = beta(caster("arcane-shield"), RIVAL, pools={"mp": 0}, ogre_at=(6, 2))
    table.play(
        "mira end",
        "gm place finn 2,3",
        "ogre use arcane-bolt finn",
        "answer arcane-shield",
        d20=[13],
    )
    table.play("gm place finn 2,4", "ogre use arcane-bolt finn", d20=[13, 13])
    assert (hp(table, "finn"), left(table, "mira", "ap")) == (10, (3,))


@pytest.mark.parametrize(
    ("spell", "kind"),
    [("fire-bolt", "burning"), ("frost-bolt", "slowed"), ("lightning-bolt", "stunned")],
)
def test_each_bolt_deals_one_against_pd_and_buys_damage_or_a_condition_with_ap(spell, kind):
    table = beta(caster(spell), {"ad": 30}, ogre_at=(12, 2))
    table.play(f"mira use {spell} ogre damage=1 effect=1", d20=[8, 1])
    assert (hp(table, "ogre"), table["ogre"].conditions) == (28, (kind,))
    assert left(table, "mira", "ap", "mp") == (1, 6)


def test_one_mp_buys_two_ap_of_enhancements_up_to_the_limit():
    table = beta(caster("fire-bolt"), ogre_at=(9, 2))
    table.play()
    mixed = table.offer("mira", "fire-bolt").under({"damage": "3", "pay": "mp"})
    assert mixed.cost == "2 AP + 1 MP"
    table.play("mira use fire-bolt ogre damage=2 pay=mp", d20=[8])
    assert (hp(table, "ogre"), left(table, "mira", "ap", "mp")) == (27, (3, 5))
    rested = [
        party(table).do(rest)[0].members[0].pools["mp"] for rest in ("short-rest", "long-rest")
    ]
    assert rested == [5, 6]


@pytest.mark.parametrize(
    ("settings", "hps"), [("", [29, 10, 30]), ("damage=1", [28, 9, 30]), ("width=1", [29, 10, 29])]
)
def test_fireball_is_two_across_and_catches_friends(settings, hps):
    table = beta(caster("fireball"), ogre_at=(6, 2))
    table.add("imp", OGRE, "foes", (8, 2))
    table.play("gm place finn 7,3", f"mira use fireball 6,2 {settings}", d20=[9])
    assert [hp(table, each) for each in ("ogre", "finn", "imp")] == hps


@pytest.mark.parametrize(("natural", "healed"), [(10, 2), (11, 3), (15, 3), (16, 4), (20, 6)])
def test_heal(natural, healed):
    table = beta(caster("heal"), pools={"hp": 1})
    table.play("gm add mira bleeding", "mira use heal mira", d20=[natural])
    assert (hp(table, "mira"), table["mira"].conditions) == (1 + healed, ())


@pytest.mark.parametrize(("natural", "die"), [(10, "d6"), (11, "d8"), (15, "d8"), (16, "d10")])
def test_bless_adds_its_die_to_every_roll_of_the_chosen_kind(natural, die):
    table = beta(caster("bless"))
    table.play("mira use bless mira", "mira use blade ogre", d20=[natural, 2], **{die: [1]})
    table.play("mira use blade ogre", "mira use shove ogre", d20=[2, 2, 2, 20], **{die: [2]})
    assert [roll.total for roll in table.rolls[1:4]] == [7, 8, 5]


def test_bless_can_go_to_saves_instead():
    table = beta(caster("bless"))
    table.play("mira use bless mira to=save", "mira end", d20=[2])
    table.play("ogre use club mira effect=1", d20=[2, 5], d6=[5])
    assert table.rolls[-1].total == 14


@pytest.mark.parametrize(("answer", "ap", "held"), [("sustain", 3, ("blessed",)), ("no", 4, ())])
def test_sustain_is_paid_as_each_turn_starts(answer, ap, held):
    table = beta(caster("bless"))
    table.play("mira use bless mira", *ends("mira", "ogre", "finn"), f"answer {answer}", d20=[2])
    assert (left(table, "mira", "ap"), table["mira"].conditions) == ((ap,), held)


@pytest.mark.parametrize(
    "line", ["gm add mira dazed", "gm add mira paralyzed", "gm damage mira 50"]
)
def test_a_sustained_spell_ends_with_its_casters_wits(line):
    table = beta(caster("bless"))
    table.play("gm place finn 2,3", "mira use bless finn", line, d20=[2])
    assert table["finn"].conditions == ()


@pytest.mark.parametrize(
    ("theirs", "cast", "wild"), [(7, True, False), (8, False, True), (9, False, False)]
)
def test_a_spell_duel_adds_two_for_each_mp_and_a_tie_stops_the_spell(theirs, cast, wild):
    table = beta(caster("heal"), RIVAL, pools={"hp": 1})
    table.play("mira use heal mira")
    assert table.question == ("ogre", ["1", "2", "no"])
    table.play("answer 2", d20=[10, theirs] + [2] * cast)
    assert [roll.total for roll in table.rolls[:2]] == [16, theirs + 8]
    assert (hp(table, "mira"), "wild magic" in log(table)) == (1 + 2 * cast, wild)
    assert (left(table, "mira", "ap", "mp"), left(table, "ogre", "ap", "mp")) == ((3, 5), (3, 1))


def test_a_duel_costs_the_spells_base_ap():
    table = beta(caster("fireball"), RIVAL)
    table.play("mira use fireball 3,2", "answer 1", d20=[1, 20])
    assert left(table, "ogre", "ap", "hp") == (2, 30)


@pytest.mark.parametrize(
    ("x", "target", "asked"), [(7, "mira", True), (8, "mira", False), (8, "finn", True)]
)
def test_a_duelist_must_be_within_five_of_the_caster_or_the_target(x, target, asked):
    table = beta(caster("heal"), RIVAL, ogre_at=(x, 2))
    table.play("gm place finn 3,2", f"mira use heal {target}")
    assert (table.question is not None) == asked


@pytest.mark.parametrize(
    ("line", "damage", "ap"),
    [("fireball 6,2 damage=5", 1 + 5, 2), ("fire-bolt ogre damage=13 pay=mp", 1 + 10 + 3, 0)],
)
def test_a_level_nine_caster_can_put_all_five_mp_into_damage(line, damage, ap):
    table = beta(caster("fireball", "fire-bolt", level=9), ogre_at=(6, 2))
    table.play(f"mira use {line}", d20=[4])
    assert (hp(table, "ogre"), left(table, "mira", "ap", "mp")) == (30 - damage, (ap, 1))


def test_with_no_combat_mastery_no_mp_can_be_spent():
    table = beta(ogre={"level": 0, "mp": 2, "spells": ["heal"]})
    table.play("mira end")
    refused(table, "ogre use heal ogre", "spend limit of 0")


def test_one_attack_sets_off_one_reaction_from_its_target():
    table = beta({"maneuvers": ["side-step", "parry"]})
    table.play("mira end", "ogre use club mira", "answer side-step", "answer no", d20=[8, 8])
    assert (table.question, left(table, "mira", "hp", "ap")) == (None, (9, 3))


def test_the_frightened_cannot_side_step_towards_the_source():
    table = beta({"maneuvers": ["side-step"]}, {"weapons": ["shortbow"]}, ogre_at=(6, 2))
    table.play("gm add mira frightened", "mira end", "ogre use shortbow mira")
    table.play("answer side-step", d20=[2, 2])
    assert table.question == ("mira", ["north", "south", "south-west", "west", "north-west", "no"])


def test_dazed_hampers_a_spell_check_and_impaired_does_not():
    table = beta(caster("heal"))
    table.play("gm add mira impaired")
    assert edge(table.preview("mira", "heal", "mira")) == 0
    table.play("gm add mira dazed")
    assert edge(table.preview("mira", "heal", "mira")) == -1


def test_an_area_has_adv_only_if_every_target_gives_it():
    table = beta({"maneuvers": ["whirlwind"]})
    table.add("imp", OGRE, "foes", (1, 2))
    table.play("gm add ogre exposed", "mira use whirlwind", d20=[2])
    assert table.rolls[0].parts[0].faces == [2]
