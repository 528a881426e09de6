"""Elorea's other actions, its maneuvers and spells, and its variants."""

import pytest
from dc20_scenes import (
    BRUTE,
    HERO,
    NO_GRIT,
    SWORD,
    block,
    caster,
    edge,
    hp,
    idle,
    left,
    log,
    party,
    refused,
    scene,
)

from fracas.testing import Scene
from fracas_dc20 import DC20


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        *[("unarmed-strike", "1d4"), ("short-sword", "1d6"), ("longsword", "1d8")],
        *[("battleaxe", "1d8"), ("spear", "1d8"), ("quarterstaff", "1d10"), ("greatsword", "1d10")],
        *[("greatmaul", "1d10"), ("shortbow", "1d6"), ("longbow", "1d6")],
        ("light-crossbow", "1d10"),
    ],
)
def test_a_listed_weapon_rolls_the_die_of_its_kind_with_might_and_nothing_more(weapon, dice):
    table = scene({"weapons": [weapon], "attributes": {"might": 2, "agility": 3}})
    table.play()
    assert table.preview("mira", weapon, "brute").summary.startswith(f"+3 against PD 12 · {dice} d")
    assert (table.offer("mira", weapon).cost, table.offer("mira", weapon).settings) == ("2 AP", ())


def test_the_ten_actions_cost_what_the_table_says():
    table = scene(caster("fire-bolt", items=["healing-potion"]))
    table.play()
    cheap = ["help", "off-hand-knife", "dodge", "interact", "healing-potion", "disengage", "hide"]
    costs = dict.fromkeys(["sword", "fire-bolt"], "2 AP") | dict.fromkeys([*cheap, "ready"], "1 AP")
    assert {action: table.offer("mira", action).cost for action in costs} == costs


def test_doors_and_dropping_are_free_and_a_device_goes_to_the_game_master():
    table = scene(map={"doors": [{"at": [2, 2, 3, 2]}]})
    table.play("mira use door-1", "mira use drop weapon=knife")
    assert (left(table, "mira", "ap"), table["mira"].held) == ((4,), ["sword"])
    table.play("mira use interact")
    assert left(table, "mira", "ap") == (3,)
    assert "game master says" in log(table)


def test_drawing_takes_an_ap_and_stows_what_is_in_the_way():
    table = scene({"weapons": ["longsword", "shortbow"]})
    refused(table, "mira use shortbow brute", "not in hand")
    table.play("mira use draw", "mira use shortbow brute", d20=[1])
    assert (left(table, "mira", "ap"), table["mira"].held) == ((1,), ["shortbow"])


def test_a_disarmed_creature_has_its_fists_until_it_picks_its_weapon_up():
    table = scene()
    table.play("mira use sword brute", "answer disarm", "mira end", d20=[14], d8=[1])
    offered = [offer.id for offer in table.table.offers("brute") if offer.role == "attack"]
    assert offered == ["unarmed-strike"]
    table.play("brute use pick-up", "brute use club mira", d20=[1])
    assert left(table, "brute", "ap") == (1,)


def test_a_crossbow_needs_reloading():
    table = scene({"weapons": ["light-crossbow"]})
    table.play("mira use light-crossbow brute", d20=[1])
    refused(table, "mira use light-crossbow brute", "needs reloading")
    table.play("mira use reload pay=sp", "mira use light-crossbow brute", d20=[1])
    assert left(table, "mira", "ap", "sp") == (0, 1)


@pytest.mark.parametrize(
    ("potion", "healed"), [("healing-potion", 2), ("healing-potion-2", 4), ("healing-potion-3", 6)]
)
def test_a_potion_heals_two_a_level_and_stays_used_up(potion, healed):
    table = scene({"items": [potion]}, pools={"hp": 1})
    table.play(f"mira use {potion} mira")
    assert left(table, "mira", "hp", "ap") == (1 + healed, 3)
    assert potion not in [offer.id for offer in table.table.offers("mira")]
    assert party(table).do("long-rest")[0].members[0].pools[potion] == 0


@pytest.mark.parametrize(("natural", "hidden"), [(9, False), (10, True)])
def test_hide_is_stealth_against_the_best_passive_awareness(natural, hidden):
    table = scene({"skills": {"stealth": 1}}, {"skills": {"awareness": 3}})
    table.add("dull", BRUTE, "foes", (9, 9), initiative=1)
    table.play("mira use hide", d20=[natural])
    assert ("invisible" in table["mira"].conditions) == hidden


def test_hiding_outlasts_a_free_move_and_ends_after_the_next_ap_action():
    table = scene()
    table.play("mira use hide", "mira move 2,3", "mira use sword brute", d20=[15, 1, 2])
    assert (table.rolls[-1].natural, table["mira"].conditions) == (2, ())
    table = scene()
    table.play("mira use hide", "mira use dodge", d20=[15])
    assert table["mira"].conditions == ("dodging",)


def test_a_free_opportunity_attack_does_not_end_hiding():
    table = scene()
    table.play("mira use hide", "mira end", d20=[15])
    table.play("brute move 5,2", "answer opportunity-attack", d20=[1, 1])
    assert "invisible" in table["mira"].conditions


def test_hiding_lasts_until_a_swift_strikes_attack_is_made():
    table = scene({"maneuvers": ["swift-strike"]})
    table.play("mira use hide", "mira use swift-strike", "mira use sword brute", d20=[15, 1, 2])
    assert (table.rolls[-1].natural, table["mira"].conditions) == (2, ())


def test_poisoned_hampers_checks_but_not_saves():
    table = scene({"maneuvers": ["heroic-bash"]})
    table.play("gm add brute poisoned", "mira use heroic-bash brute", d20=[9, 12], d8=[1])
    table.play("mira end", "brute use hide", d20=[20, 1])
    assert [roll.total for roll in table.rolls[-2:]] == [13, 1]


# Ready


def test_a_readied_attack_meets_an_enemy_as_it_comes_into_range_for_no_more_ap():
    table = scene(brute_at=(5, 3))
    table.play("mira use ready", "mira end", "brute move 2,3")
    assert (table.question, table["brute"].at) == (("mira", ["readied", "no"]), (3, 3))
    table.reload()
    table.play("answer readied", d20=[9], d8=[4])
    assert (hp(table, "brute"), table["brute"].at) == (26, (2, 3))
    assert (left(table, "mira", "ap"), table["mira"].conditions) == ((3,), ())


def test_a_readied_maneuver_pays_its_sp_on_firing_and_only_for_its_own_trigger():
    table = scene({"maneuvers": ["cleave"]})
    table.play("mira use ready action=cleave trigger=attacks")
    refused(table, "mira use ready", "only one")
    table.play("mira end", "brute move 3,3")
    assert (table.question, left(table, "mira", "sp")) == (None, (2,))
    table.play("brute use club mira", "answer readied", d20=[1, 1])
    assert left(table, "mira", "ap", "sp") == (3, 1)


def test_a_readied_heal_waits_for_an_ally_and_any_trigger_can_be_called_by_hand():
    table = scene(caster("heal"), pools={"hp": 5})
    table.play("mira use ready action=heal trigger=ally-attacked", "mira end")
    table.play("brute use club mira", "answer readied", d20=[1, 2])
    assert left(table, "mira", "hp", "mp") == (7, 5)
    table = scene()
    table.play(
        "mira use ready trigger=called", "mira end", "mira use readied brute", d20=[9], d8=[3]
    )
    assert (hp(table, "brute"), table.acting) == (27, ["brute"])


def test_a_readied_action_can_wait_for_a_spell_and_lapses_at_the_next_turn():
    table = scene(brute={"spells": ["fire-bolt"]})
    table.play("mira use ready trigger=casts", "mira end", "brute use fire-bolt mira", d20=[1])
    table.play("answer no", "brute end")
    assert table["mira"].conditions == ("readied",)
    table.play(*idle("finn"))
    assert table["mira"].conditions == ()


# Grappled, Frightened, Stunned


@pytest.mark.parametrize(("theirs", "held"), [(8, True), (9, False)])
def test_a_grapple_is_might_against_the_better_attribute_and_a_tie_fails(theirs, held):
    table = scene(brute={"attributes": {"might": 1, "agility": 3}})
    table.play("mira use grapple brute", d20=[10, theirs])
    assert ("grappled" in table["brute"].conditions, left(table, "mira", "ap")) == (held, (3,))


def test_the_grappled_cannot_move_and_a_tied_escape_changes_nothing():
    table = scene(brute={"attributes": {"agility": 3}})
    table.play("mira use grapple brute", "mira end", d20=[20, 1])
    refused(table, "brute move 4,2", "Grappled")
    table.play("brute use escape", d20=[9, 10])
    assert table["brute"].conditions == ("grappled",)
    table.play("brute use escape", d20=[10, 10])
    assert (table["brute"].conditions, left(table, "brute", "ap")) == ((), (2,))


@pytest.mark.parametrize(
    "lines", [["mira use release"], ["mira move 0,2", "answer no"], ["gm add mira stunned"]]
)
def test_a_grapple_ends_when_the_grappler_lets_go_leaves_or_is_stunned(lines):
    table = scene()
    table.play("mira use grapple brute", *lines, d20=[20, 1])
    assert table["brute"].conditions == ()


def test_the_frightened_cannot_approach_the_source():
    table = scene(brute_at=(6, 2))
    table.play("gm add mira frightened")
    refused(table, "mira move 3,2", "cannot go nearer to Brute")
    table.play("mira move 2,4")
    assert table["mira"].at == (2, 4)


def test_the_stunned_cannot_react_with_a_maneuver():
    table = scene({"maneuvers": ["parry"]}, pools=NO_GRIT)
    table.play("gm add mira stunned", "mira end", "brute use club mira", d20=[9], d10=[3])
    assert hp(table, "mira") == 7


# Maneuvers and spells


def test_the_published_costs_are_converted():
    maneuvers = ["heroic-bash", "savage-strike", "swift-strike", "cleave", "whirlwind"]
    spells = ["fire-bolt", "frost-bolt", "lightning-bolt", "arcane-bolt", "fireball"]
    reactions = ["parry", "brace", "side-step"]
    hero = block(
        maneuvers=maneuvers + reactions, spells=[*spells, "heal", "bless", "arcane-shield"]
    )
    wanted = dict.fromkeys(maneuvers, "2 AP + 1 SP") | dict.fromkeys(reactions, "1 SP")
    wanted |= dict.fromkeys(spells, "2 AP") | dict.fromkeys(["heal", "bless"], "2 AP + 1 MP")
    wanted |= {"arcane-shield": "1 MP"}
    assert {key: str(hero.techniques[key][0].price) for key in wanted} == wanted
    against = {"cleave": "PD", "brace": "PD", "fireball": "MD", "arcane-shield": "MD"}
    against |= {"arcane-bolt": "MD", "fire-bolt": "PD"}
    assert {key: hero.techniques[key][0].against for key in against} == against


def test_sp_run_out_and_do_not_return_after_the_fight():
    table = scene({"maneuvers": ["cleave"]}, pools={"sp": 1})
    table.play("mira use cleave brute", d20=[1])
    refused(table, "mira use cleave brute", "1 SP, with 0 left")
    assert party(table).members[0].pools["sp"] == 0


@pytest.mark.parametrize(("level", "limit"), [(1, 1), (2, 1), (3, 2), (4, 2)])
def test_a_casting_may_spend_no_more_mp_than_combat_mastery(level, limit):
    table = scene(caster("fireball", level=level), brute_at=(5, 2))
    refused(table, f"mira use fireball 5,2 damage={limit + 1}", f"spend limit of {limit}")
    table.play(f"mira use fireball 5,2 damage={limit}", d20=[8], d6=[2] * (1 + limit))
    assert (hp(table, "brute"), left(table, "mira", "mp")) == (28 - 2 * limit, (6 - limit,))


def test_a_spell_uses_intelligence_has_no_partial_hit_and_a_critical_is_its_maximum():
    table = scene(caster("arcane-bolt"))
    table.play("mira use arcane-bolt brute", d20=[5])
    assert (table.rolls[0].total, table.rolls[0].against, hp(table, "brute")) == (7, "MD", 30)
    table.play("mira use arcane-bolt brute", "answer slowed", d20=[20])
    assert hp(table, "brute") == 24


@pytest.mark.parametrize(
    ("named", "wanted"), [({}, (4, "MD")), ({"against": "PD", "attribute": "might"}, (5, "PD"))]
)
def test_a_spell_is_intelligence_against_md_unless_it_names_others(named, wanted):
    table = scene(caster({"name": "Hex", "amount": 1, **named}))
    table.play("mira use hex brute", d20=[2])
    assert (table.rolls[0].total, table.rolls[0].against) == wanted


def test_one_check_and_one_damage_roll_serve_a_whole_area():
    table = scene({"maneuvers": ["whirlwind"]})
    table.add("tough", BRUTE | {"pd": 14}, "foes", (1, 1), initiative=1)
    table.play("gm place finn 2,3", "mira use whirlwind", d20=[9], d8=[5])
    assert [hp(table, each) for each in ("brute", "tough", "finn")] == [25, 27, 10]


@pytest.mark.parametrize(("faces", "at"), [([9, 12], 3), ([9, 11], 4), ([9, 7], 5), ([8], 3)])
def test_an_effect_needs_a_hit_and_then_a_failed_save(faces, at):
    table = scene({"maneuvers": ["heroic-bash"]})
    table.play("mira use heroic-bash brute", d20=faces, d8=[2])
    assert table["brute"].at == (at, 2)


def test_burning_deals_a_d6_as_the_round_ends_and_then_expires():
    table = scene(caster("fire-bolt"))
    table.play("mira use fire-bolt brute effect=1", d20=[10, 1], d6=[1])
    assert left(table, "mira", "ap") == (1,)
    table.play("mira end", *idle("brute"))
    assert hp(table, "brute") == 29
    table.play(*idle("finn"), d6=[4])
    assert (hp(table, "brute"), table["brute"].conditions) == (25, ())


def test_a_parry_costs_no_ap_and_there_is_no_cap_on_reactions():
    table = scene({"maneuvers": ["parry"]}, pools=NO_GRIT)
    table.play(*idle("mira"))
    for _ in range(2):
        table.play("brute use club mira", "answer parry", d20=[9], d10=[4])
    assert left(table, "mira", "hp", "sp", "ap") == (6, 0, 3)


def test_grit_cuts_a_partial_hit_too():
    table = scene()
    table.play(*idle("mira"), "brute use club mira", "answer 1", d20=[8], d10=[9], d6=[2])
    assert hp(table, "mira") == 7


def test_swift_strike_adds_speed_and_pays_for_one_melee_attack():
    table = scene({"maneuvers": ["swift-strike"]}, brute_at=(11, 2))
    table.play("mira use swift-strike", "mira move 10,2", "mira use sword brute", d20=[1])
    assert (left(table, "mira", "ap", "sp"), table.offer("mira", "sword").cost) == ((2, 1), "2 AP")


# Variants


def test_the_variants_belong_to_their_profiles():
    assert list(DC20.variants_of("beta-0.10")) == ["easy-encounter", "hard-encounter"]
    assert len(DC20.variants_of("elorea")) == 7


def test_stacking_advantage_rolls_a_die_for_each():
    table = scene(variants=["stacking-advantage"])
    table.play("gm add brute exposed", "gm add brute prone", "mira use sword brute", d20=[1, 2, 3])
    assert table.rolls[0].natural == 3


@pytest.mark.parametrize(("variants", "penalty"), [([], 0), (["multiple-check-penalty"], -1)])
def test_a_second_attack_has_a_penalty_only_with_the_variant(variants, penalty):
    table = scene(variants=variants)
    table.play("mira use sword brute", d20=[1])
    assert edge(table.preview("mira", "sword", "brute")) == penalty
    assert edge(table.preview("mira", "off-hand-knife", "brute")) == 0


@pytest.mark.parametrize(("variants", "total"), [([], 4), (["flanking"], 6)])
def test_flanking_counts_only_with_the_variant(variants, total):
    table = scene(variants=variants)
    table.play("gm place finn 4,2", "mira use sword brute", d20=[1])
    assert table.rolls[0].total == total


def test_held_action_cost_pays_everything_at_once():
    table = scene({"maneuvers": ["cleave"]}, variants=["held-action-cost"])
    table.play("mira use ready action=cleave trigger=attacks")
    assert left(table, "mira", "ap", "sp") == (2, 1)
    table.play("mira end", "brute use club mira", "answer readied", d20=[1, 1])
    assert left(table, "mira", "ap", "sp") == (2, 1)


def test_team_initiative_has_only_the_heroes_roll():
    table = Scene("dc20", variants=["team-initiative"])
    table.add("mira", HERO | {"weapons": [SWORD]}, "heroes", (0, 0))
    table.add("brute", BRUTE, "foes", (1, 0))
    table.play(d20=[10])
    assert ([roll.total for roll in table.rolls], table.acting) == ([13], ["mira"])
    table.play("mira use sword brute d6=yes", d20=[1], d6=[2])
    assert table.rolls[-1].total == 6


@pytest.mark.parametrize(
    ("npc", "die", "lowest", "highest"),
    [("minion", 3, 3, 5), ("soldier", 5, 8, 12), ("champion", 11, 20, 30)],
)
def test_npc_hp_can_be_rolled_within_the_range(npc, die, lowest, highest):
    table = scene(variants=["rolled-hit-points"])
    table.add("low", npc, "foes", (7, 7), initiative=1)
    table.add("high", npc, "foes", (8, 8), initiative=1)
    table.add("set", npc, "foes", (9, 9), initiative=1, pools={"hp": 2})
    table.play(**{f"d{die}": [1, die]})
    meters = [table.table.view().tokens[each].hp for each in ("low", "high")]
    assert [(m.value, m.maximum) for m in meters] == [(lowest, lowest), (highest, highest)]
    assert hp(table, "set") == 2


def test_stowing_a_weapon_takes_an_ap_and_leaves_it_to_be_drawn():
    table = scene()
    table.play("mira use drop stow=yes", "mira use draw")
    assert (left(table, "mira", "ap"), table["mira"].held) == ((2,), ["knife", "sword"])
