"""How the app plays casters and heroes."""

import pytest
from dnd5e_features import company
from dnd5e_heroes import DUMMY, hero, lost
from dnd5e_scenes import block, caster, hp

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
