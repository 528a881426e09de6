"""How the app plays casters and heroes."""

import pytest
from dnd5e_features import company, number
from dnd5e_heroes import DUMMY, hero, lost
from dnd5e_scenes import block, caster, hp, weapon

import fracas
from fracas.geometry.grid import distance
from fracas.simulation import Simulation
from fracas_dnd5e import dropping

PAL = block(hero=True, hp=40)


def turn(table):
    """Let the app play Ada's turn, and give the names of what she used."""
    before = len(table.table.log)
    while table.acting == ["ada"] or table.question:
        table.play("auto")
    return [e.action for e in table.table.log[before:] if e.type == "acted" and e.by == "ada"]


def test_a_fireball_is_laid_behind_the_enemy_to_spare_a_friend():
    crowd = {"orc": (DUMMY, (11, 3)), "elf": (DUMMY, (12, 2)), "aid": (PAL, (10, 2))}
    table = company(caster("fireball"), at=(11, 2), **crowd)
    assert turn(table) == ["Fireball"]
    assert all(lost(table, each) for each in ("foe", "orc", "elf")) and not lost(table, "aid")


def test_a_homebrew_area_is_aimed_between_two_enemies():
    zap = {"do": "damage", "dice": "10", "type": "cold"}
    frost = {"name": "Frost", "range": 60, "area": {"shape": "sphere", "size": 10}, "steps": [zap]}
    table = company(block(frost), at=(10, 2), orc=(DUMMY, (10, 5)))
    turn(table)
    assert (lost(table), lost(table, "orc")) == (10, 10)


@pytest.mark.parametrize(("foe", "used"), [(DUMMY, "Fireball"), (block(hp=3), "Fire Bolt")])
def test_a_slot_is_not_spent_where_a_cantrip_will_do(foe, used):
    assert turn(company(caster("fireball", "fire-bolt"), foe, (12, 2))) == [used]


def test_a_crowd_is_worth_a_higher_slot():
    crowd = {f"orc{n}": (DUMMY, (12, 3 + n)) for n in range(3)}
    table = company(caster("fireball"), at=(12, 2), **crowd)
    turn(table)
    assert (table["ada"].pools["slot-3"], table["ada"].pools["slot-4"]) == (3, 0)


def test_the_fallen_are_healed_first_and_the_action_is_still_used():
    table = company(hero("cleric"), at=(12, 2), aid=(PAL, (2, 8), 1))
    table.play("gm damage aid 1")
    assert turn(table) == ["Healing Word", "Sacred Flame"]
    assert table["aid"].state == "up"


def test_a_paladin_walks_over_to_lay_on_hands():
    table = company(hero("paladin"), at=(18, 18), aid=(PAL, (2, 7), 1))
    table.play("gm damage aid 1")
    turn(table)
    assert hp(table, "aid") == 5


@pytest.mark.parametrize(("left", "healed"), [(21, False), (20, True)])
def test_only_the_bloodied_are_worth_a_healing_spell(left, healed):
    table = company(caster("healing-word"), at=(19, 19), aid=(PAL, (2, 3), left))
    turn(table)
    assert (hp(table, "aid") > left) == healed


def test_a_ranger_marks_before_shooting_and_keeps_the_mark():
    table = company(hero("ranger", 2), at=(14, 2))
    assert turn(table) == ["Hunter’s Mark", "Longbow"]
    table.play("foe end")
    assert turn(table) == ["Longbow"]


def test_a_paladin_keeps_the_bonus_action_for_a_smite():
    table = company(hero("paladin", 2))
    table.play("dice d20 always 15")
    assert turn(table) == ["Longsword", "Divine Smite"]


def test_a_moonbeam_follows_its_target():
    table = company(caster("moonbeam"), at=(12, 2))
    turn(table)
    table.play("foe move 12,8", "foe end")
    had = lost(table)
    assert turn(table)[0] == "Move Moonbeam" and lost(table) > had


def test_nobody_stops_in_a_friends_harmful_area():
    table = company(DUMMY, at=(12, 2), aid=(caster("insect-plague", slots=[1] * 5), (2, 15)))
    table.play("ada end", "foe end", "aid use insect-plague 9,3", "aid end")
    turn(table)
    assert not lost(table, "ada")


def temper(table, word):
    table.play(f"gm temperament ada {word}")
    return table


STAB_OR_SHOOT = block(weapon(), weapon() | {"name": "Bow", "reach": None, "range": 80})


def test_a_brute_closes_in_and_a_skirmisher_backs_off():
    places = {}
    for word in ("brute", "skirmisher"):
        turn(table := temper(company(STAB_OR_SHOOT, at=(6, 2)), word))
        places[word] = distance(table["ada"], table["foe"])
    assert places["brute"] == 1 and places["skirmisher"] > 4


def test_a_frail_caster_does_not_walk_up_for_a_stronger_touch():
    for word, used in (("usual", "Fire Bolt"), ("brute", "Inflict Wounds")):
        table = company(caster("fire-bolt", "inflict-wounds"), at=(6, 2))
        assert turn(temper(table, word)) == [used]


@pytest.mark.parametrize(("left", "state"), [(16, "up"), (15, "fled")])
def test_a_coward_leaves_the_map_once_bloodied(left, state):
    table = temper(company(block(), at=(9, 2), pools={"hp": left}), "coward")
    table.play("dice d20 always 1")
    while table.acting == ["ada"] and not table.table.outcome:
        table.play("auto")
    assert table["ada"].state == state


def test_mage_armor_is_put_on_before_the_fight_and_leaves_the_action():
    table = company(caster("mage-armor", "fire-bolt"), at=(12, 2))
    assert turn(table) == ["Mage Armor", "Fire Bolt"]
    assert number(table, "ac", "ada") == 13


def test_shillelagh_is_not_cast_with_nobody_to_hit():
    staff = weapon() | {"name": "Quarterstaff"}
    druid = caster("shillelagh", "fire-bolt", actions=[staff], gear=["quarterstaff"])
    assert turn(company(druid, at=(15, 2))) == ["Fire Bolt"]


@pytest.mark.parametrize(("slots", "shaped"), [(1, False), (0, True)])
def test_a_druid_with_no_slot_left_takes_a_wild_shape(slots, shaped):
    table = company(hero("druid", 2), pools={"slot-1": slots})
    assert ("Wild Shape" in turn(table)) == shaped


def test_a_dome_shuts_in_the_toughest_until_the_rest_are_beaten():
    wizard = caster("wall-of-force", "fire-bolt", slots=[0, 0, 0, 0, 1])
    table = company(wizard, at=(12, 2), orc=(DUMMY, (4, 12), 120))
    assert turn(table) == ["Wall of Force"]
    table.play("foe end", "orc end", "gm damage orc 120")
    assert turn(table) == ["Drop Concentration", "Fire Bolt"]


def test_nobody_runs_alone_into_a_pack():
    pack = {f"orc{n}": (DUMMY, (9, 3 + n)) for n in range(3)}
    table = company(block(), at=(9, 2), aid=(PAL, (1, 2)), **pack)
    assert turn(table) == ["Ready"] and table["ada"].at == (2, 2)


def test_chain_lightning_starts_where_it_has_most_to_leap_to():
    crowd = {f"orc{n}": (DUMMY, (18, 15 + n)) for n in range(3)}
    table = company(caster("chain-lightning", slots=[0] * 5 + [1]), at=(5, 2), **crowd)
    turn(table)
    assert all(lost(table, each) for each in crowd) and not lost(table)


def test_a_spell_is_not_wasted_on_one_who_is_immune_to_it():
    salamander = block(hp=200, immunities=["fire"])
    table = company(caster("fireball", "fire-bolt", "ray-of-frost"), salamander, (12, 2))
    assert turn(table) == ["Ray of Frost"]


def test_a_fight_goes_the_same_whatever_the_app_has_already_worked_out():
    def fifth(*before):
        simulation = Simulation(fracas.load("the-hags-mire"), seed=3)
        simulation.run(before)
        return simulation.run([5]).creatures

    assert fifth() == fifth(1, 2)


def test_a_dropped_bow_is_fetched():
    table = company("scout", at=(19, 19))
    dropping.let_fall(table.table.fight, table["ada"])
    table.play("gm place ada 2,7")
    assert turn(table) == ["Longbow", "Longbow"]
