"""The sheet, rests, levels, and what carries from fight to fight."""

import pytest
from daggerheart_scenes import SWORD, having, left, member, next_fight, party_of, scene

import fracas
from fracas import registry
from fracas.questions import Pause

CARDS = ["twin-arc", "press-the-wound", "answering-cut", "chin-up", "cutting-remark"]
RULES = registry.ruleset("daggerheart")()


@pytest.mark.parametrize(
    ("level", "tier"), [(1, 1), (2, 2), (4, 2), (5, 3), (7, 3), (8, 4), (10, 4)]
)
def test_tiers_and_their_achievements(level, tier):
    made = RULES.generators[0].run(RULES.library(), {"level": level, "calling": "duelist"}, 1)
    hero = RULES.library().read("creatures", made)
    bought = sum(each.kind == "proficiency" for each in hero.advances)
    assert (hero.tier, hero.proficiency - bought, len(hero.experiences)) == (tier, tier, tier + 1)
    assert len(hero.advances) + bought == 2 * (level - 1)
    cards = hero.loadout + hero.vault
    assert len(cards) == level + 1 + sum(each.kind == "card" for each in hero.advances)
    assert all(card.level <= level and card.domain in ("blade", "grace") for card in cards)
    assert (hero.weapons[0].tier, hero.armor.tier, hero.gold) == (tier, tier, 1)


def test_a_new_hero_has_the_standard_traits_and_a_subclass_of_their_class():
    made = RULES.generators[0].run(RULES.library(), {"subclass": "skyreader"}, 1)
    hero = RULES.library().read("creatures", made)
    assert sorted(score for _, score in hero.traits) == [-1, 0, 0, 1, 1, 2]
    assert (hero.calling.id, hero.traits.knowledge, hero.stress) == ("stormcaller", 2, 6)
    assert hero.ancestry and hero.community
    with pytest.raises(fracas.BadInput, match="no subclass of Skald"):
        RULES.generators[0].run(RULES.library(), {"subclass": "fencer", "calling": "skald"}, 1)


@pytest.mark.parametrize(
    ("hero", "why"),
    [
        ({"weapons": ["battleaxe", "buckler"]}, "take 3 hands"),
        ({"loadout": [*CARDS, "hamstring"]}, "at most 5"),
        ({"hp": 13}, "12"),
        ({"stress": 13}, "12"),
        ({"level": 11}, "10"),
    ],
)
def test_a_sheet_keeps_to_its_limits(hero, why):
    with pytest.raises(fracas.BadInput, match=why):
        scene(hero).play()


def test_a_card_in_the_vault_does_nothing_until_its_recall_cost_is_marked():
    table = scene({"loadout": CARDS, "vault": ["ring-of-steel"]}, pools={"stress": 1})
    table.play()
    assert "ring-of-steel" not in [offer.id for offer in table.table.offers("mira")]
    assert table.offer("mira", "recall").why_not == "not enough Stress left"
    table.play("gm set mira stress 5", "mira use recall for=twin-arc")
    table.reload()
    ids = [offer.id for offer in table.table.offers("mira")]
    assert ("ring-of-steel" in ids, "twin-arc" in ids, left(table, "mira", "stress")) == (
        True,
        False,
        3,
    )
    party = party_of(table)
    assert [card.id for card in member(party, "mira").stats.vault] == ["twin-arc"]
    swapped = member(party.do("swap-cards", member="mira", answers=["chin-up"])[0], "mira")
    assert ([card.id for card in swapped.stats.vault], swapped.pools["stress"]) == (["chin-up"], 3)


@pytest.mark.parametrize(("new", "held"), [("dagger", ["dagger", "buckler"]), ("maul", ["maul"])])
def test_swapping_a_weapon_costs_a_stress_and_keeps_to_two_hands(new, held):
    table = scene({"weapons": [SWORD, "buckler"], "stowed": ["dagger", "maul"]})
    table.play(f"mira use swap-weapon weapon={new}")
    assert ([w.id for w in table["mira"].kit.weapons], left(table, "mira", "stress")) == (held, 5)


def test_a_consumable_is_used_up_for_good_and_can_wake_a_friend():
    table = scene({"items": ["mending-draught"] * 2}, friend=(2, 3))
    table.play("gm set finn hp 0", "mira use mending-draught finn", d4=[3])
    assert (table["finn"].state, left(table, "finn", "hp")) == ("up", 3)
    table = next_fight(party_of(table))
    table.do("mira use mending-draught finn")
    with pytest.raises(fracas.Refused, match="none left"):
        table.do("mira use mending-draught finn")


def test_hope_fear_wounds_and_scars_carry_over():
    table = scene(pools={"hp": 2, "stress": 3, "hope": 4, "armor": 1, "scars": 1})
    table.play("gm set fear 7")
    again = next_fight(party_of(table))
    assert again["mira"].pools == {"hp": 2, "stress": 3, "hope": 4, "armor": 1, "scars": 1}
    assert again.fight.state.pools["fear"] == 7


@pytest.mark.parametrize(
    ("per", "refreshed"),
    [
        ("scene", {"", "short-rest", "long-rest", "new-session"}),
        ("rest", {"short-rest", "long-rest"}),
        ("long-rest", {"long-rest"}),
        ("session", {"new-session"}),
    ],
)
def test_a_spent_feature_comes_back_when_it_says(per, refreshed):
    table = scene(having({"uses": 1, "per": per, "steps": [{"do": "gain", "pool": "hope"}]}))
    table.play("mira use trick")
    for activity in ("", "short-rest", "long-rest", "new-session"):
        party = party_of(table).do(activity)[0] if activity else party_of(table)
        offer = next(each for each in next_fight(party).offers("mira") if each.id == "trick")
        assert (not offer.why_not) == (activity in refreshed)


def test_an_effect_until_a_rest_and_a_rally_die_outlast_the_fight():
    keen = {"do": "apply", "until": ["rest"], "bonuses": [{"to": "attack", "amount": 1}]}
    table = scene(having({"steps": [keen, {"do": "rally"}]}))
    table.play("mira use trick")
    party = party_of(table)
    assert set(next_fight(party.do("gold", member="mira")[0])["mira"].conditions) == {
        "as-trick",
        "rally",
    }
    assert next_fight(party.do("short-rest")[0])["mira"].conditions == ("rally",)
    assert next_fight(party.do("new-session")[0])["mira"].conditions == ("as-trick",)


def worn(**hero):
    return party_of(
        scene({"hp": 12, "stress": 12} | hero, pools={"hp": 1, "stress": 1, "armor": 0})
    )


def d4s(log):
    return [event.natural for event in log if event.type == "roll"]


def test_a_short_rests_moves_clear_a_d4_and_the_tier():
    rested, log = worn(level=5).do(
        "short-rest", {"first": "tend-to-wounds", "second": "clear-stress"}
    )
    pools, (hp, stress, *_, feared) = rested.members[0].pools, d4s(log)
    assert (pools["hp"], pools["stress"], pools["armor"]) == (1 + hp + 3, 1 + stress + 3, 0)
    assert rested.pools["fear"] == 2 + feared


def test_a_long_rest_clears_all_that_its_moves_name_and_feeds_fear():
    rested, log = worn().do("long-rest", {"first": "repair-armor", "second": "prepare"})
    assert rested.members[0].pools == {"hp": 1, "stress": 1, "armor": 3, "hope": 4, "scars": 0}
    assert rested.pools["fear"] == 2 + d4s(log)[-1] + 2


def test_each_hero_may_choose_alone_twice_or_for_an_ally():
    mira = {"hero": "Mira", "first": "prepare", "second": "prepare"}
    finn = {"hero": "finn", "first": "tend-to-wounds", "second": "clear-stress", "ally": "mira"}
    pools = worn().do("long-rest", {"heroes": [mira, finn]})[0].members[0].pools
    assert (pools["hope"], pools["hp"], pools["stress"]) == (4, 12, 1)


def test_the_fourth_short_rest_in_a_row_is_refused():
    party = worn()
    for _ in range(3):
        party = party.do("short-rest")[0]
    with pytest.raises(fracas.Refused, match="three short rests"):
        party.do("short-rest")
    assert member(party.do("long-rest")[0].do("short-rest")[0], "mira").stats.short_rests == 1


def test_an_interrupted_rest_counts_for_less():
    party = worn()
    assert party.do("short-rest", {"interrupted": True})[0].members == party.members
    moves = {"interrupted": True, "first": "tend-to-wounds", "second": "prepare"}
    rested, log = party.do("long-rest", moves)
    assert rested.members[0].pools["hp"] == 1 + d4s(log)[0] + 1


def test_a_project_advances_only_in_a_long_rest():
    party = worn().do("project", {"name": "Map", "countdown": 3}, member="mira")[0]
    work = {
        "heroes": [{"hero": "mira", "first": "work-on-a-project", "second": "work-on-a-project"}]
    }
    with pytest.raises(fracas.Refused, match="only a long rest"):
        party.do("short-rest", work)
    party = party.do("long-rest", work)[0]
    assert member(party, "mira").stats.projects[0].left == 1
    work["heroes"][0]["second"] = "prepare"
    assert member(party.do("long-rest", work)[0], "mira").stats.projects == ()


def test_gold_is_handfuls_bags_and_one_chest():
    party, log = worn().do("gold", {"handfuls": 9, "bags": 9}, member="mira")
    assert log[-1].text.endswith("1 chest")
    for change, why in (({"chests": 1}, "second chest"), ({"handfuls": -101}, "too little")):
        with pytest.raises(fracas.Refused, match=why):
            party.do("gold", change, member="mira")


def test_equipment_is_limited_by_tier():
    with pytest.raises(fracas.Refused, match="tier 2"):
        worn().do("equip", {"armor": "tempered-leather"}, member="mira")
    party = worn(level=2).do(
        "equip", {"armor": "tempered-leather", "weapon": "maul"}, member="mira"
    )[0]
    hero = member(party, "mira").stats
    assert (hero.major, hero.weapons[0].id, hero.stowed[0].id) == (11, "maul", "sword")


def duelist(level, **more):
    known = [{"name": "One"}, {"name": "Two"}]
    return worn(
        calling="duelist", subclass="fencer", level=level, hp=6, stress=6, experiences=known, **more
    )


def asked(party, *answers):
    with pytest.raises(Pause) as pause:
        party.do("level-up", member="mira", answers=answers, ask=True)
    return {option.id for option in pause.value.question.options}


def levelled(party, *answers):
    return party.do("level-up", member="mira", answers=answers)[0]


def test_a_level_brings_two_advancements_a_card_and_higher_thresholds():
    party = levelled(duelist(1), "hp", "evasion", "answering-cut")
    mira = member(party, "mira")
    assert (mira.stats.hp, mira.pools["hp"], mira.stats.evasion) == (7, 2, 11)
    assert (mira.stats.major, mira.stats.severe, mira.stats.loadout[0].id) == (
        8,
        15,
        "answering-cut",
    )
    assert asked(party) == {"traits", "hp", "stress", "experiences", "card"}
    assert "hp" not in asked(party, "hp")
    hero = member(levelled(party, "stress", "experiences", "1", "3"), "mira").stats
    assert (hero.stress, [each.bonus for each in hero.experiences]) == (7, [3, 2, 3])


def test_raised_traits_stay_marked_until_the_next_tier():
    party = levelled(duelist(2), "traits", "agility", "finesse")
    assert member(party, "mira").stats.traits.agility == 2
    assert "agility" not in asked(party, "traits")
    assert "agility" in asked(levelled(party, "stress", "stress"), "traits")


def test_proficiency_and_multiclassing_come_at_level_five_and_take_both_picks():
    both = {"proficiency", "multiclass"}
    assert not (both | {"subclass"}) & asked(duelist(3))
    assert both <= asked(duelist(4))
    assert not both & asked(duelist(4), "hp")
    hero = member(levelled(duelist(4), "proficiency"), "mira").stats
    assert (hero.proficiency, len(hero.advances)) == (3, 1)


def test_a_second_class_brings_its_feature_a_foundation_and_a_domain_at_half_level():
    picks = ("multiclass", "skald", "war-drummer")
    assert {"wash-clean", "ring-of-steel"} <= asked(duelist(4), *picks)
    assert "high-noon" not in asked(duelist(4), *picks)
    party = levelled(duelist(4), *picks)
    powers = member(party, "mira").kit.powers
    assert {"rally", "marching-beat"} <= set(powers)
    assert "verse-of-the-fallen-foe" not in powers
    assert not {"multiclass", "subclass"} & asked(party)


def test_the_next_subclass_card_rules_out_multiclassing_in_that_tier():
    party = levelled(duelist(4), "subclass", "hp")
    assert "flourish" in member(party, "mira").kit.powers
    assert "multiclass" not in asked(party)


def test_level_ten_is_the_last():
    with pytest.raises(fracas.Refused, match="level 10"):
        levelled(duelist(10))
